"""The agent of a drill: makes one call of a scenario, and retries it as a careless agent would."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Coroutine
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from onceward.drills.drill.errors import TrialError
from onceward.drills.drill.relay import LARGEST_BODY_BYTES, MARK_HEADER, InterceptedRequest, Relay
from onceward.drills.drill.targets import Target
from onceward.model.messages import Request, Response, header
from onceward.model.states import UNSENT, State
from onceward.policy.schema import Policy, Route
from onceward.upstream.sender import Sender

RETRY_AFTER_S = 0.2
WAIT_S = 2
MOST_SETBACKS = 3
"""How often a call is tried while it gets no answer, or one that says that it was not carried out."""

_CODE = re.compile(rb'"code":\s*"(\w+)"')


@dataclass(frozen=True, slots=True)
class DrillContext:
    """What all the trials of a drill share."""

    policy: Policy
    relay: Relay
    sender: Sender

    def route_of(self, op: dict[str, Any]) -> Route:
        upstream = self.policy.upstreams[op["upstream"]]
        return upstream.routes.get(op["route"], upstream.defaults)


@dataclass(frozen=True, slots=True)
class PlannedCall:
    workflow: str
    step: str
    upstream: str
    request: Request
    within_s: float


class Agent:
    def __init__(self, rig: DrillContext, stage: Target, errand: PlannedCall, random: Random) -> None:
        self._rig = rig
        self._stage = stage
        self._errand = errand
        self._random = random
        self._mark = f"{errand.workflow}/{errand.step}"
        self._tasks: list[asyncio.Task[Any]] = []
        self._retrying: asyncio.Task[Response | None] | None = None
        self.answers: list[Response] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def deliveries(self) -> int:
        return self._rig.relay.deliveries[self._mark]

    def spawn(self, work: Coroutine[Any, Any, Response | None]) -> asyncio.Task[Response | None]:
        self._tasks.append(asyncio.create_task(work))
        return self._tasks[-1]

    async def call(self, wait_s: int = WAIT_S, upload: AsyncIterator[bytes] | None = None) -> Response | None:
        """One try. None if the connection broke."""
        errand = self._errand
        own = [
            ("onceward-workflow", errand.workflow),
            ("onceward-step", errand.step),
            (MARK_HEADER, self._mark),
        ]
        headers = [*errand.request.headers, *own, ("prefer", f"wait={wait_s}")]
        reply = await self._rig.sender.send(
            await self._stage.url_of(errand.upstream),
            replace(errand.request, headers=headers, body=b"" if upload else errand.request.body),
            ends_at=time.monotonic() + errand.within_s,
            buffer_bytes=LARGEST_BODY_BYTES,
            upload=upload,
        )
        reply.close()
        if reply.failure or reply.response is None:
            return None
        self.answers.append(reply.response)
        return reply.response

    async def call_without_end(self) -> Response | None:
        """A try whose body never finishes."""

        async def upload() -> AsyncIterator[bytes]:
            yield self._errand.request.body
            await asyncio.Event().wait()

        return await self.call(upload=upload())

    async def call_and_intercept(self) -> InterceptedRequest:
        """Start calling, and answer with the request once the relay has it."""
        arrival = self._rig.relay.intercept(self._mark)
        retrying = self.start_over()
        either: list[asyncio.Future[Any]] = [arrival, retrying]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not arrival.done():
            raise TrialError(
                f"the call never reached the upstream: the agent got {describe_answer(await retrying)}"
            )
        return arrival.result()

    def start_over(self) -> asyncio.Task[Response | None]:
        """Hang up, forget any answer, and call again."""
        if self._retrying:
            self._retrying.cancel()
        self._retrying = self.spawn(self._retry())
        return self._retrying

    async def finish(self) -> Response | None:
        """The last answer, once there is nothing more to wait for or the time is up."""
        return await (self._retrying or self.start_over())

    async def pause(self, shortest_s: float, longest_s: float) -> None:
        await asyncio.sleep(self._random.uniform(shortest_s, longest_s))

    async def crash(self) -> None:
        """Returns once the proxy has been killed and is back."""
        await self._stage.crash(self._errand.workflow)

    async def operation(self) -> dict[str, Any] | None:
        return await self._stage.operation(self._errand.workflow, self._errand.step)

    async def route_allows_resending(self) -> bool:
        if (op := await self.operation()) is None:
            return False
        route = self._rig.route_of(op)
        return route.safe_to_resend or route.provider_key is not None

    async def _retry(self) -> Response | None:
        ends_at, setbacks = time.monotonic() + self._errand.within_s, 0
        # The first try waits for no recovery, so that which try gets the result does not depend on timing.
        answer = await self.call(wait_s=0)
        while time.monotonic() < ends_at:
            state = header(answer.headers, "onceward-state") if answer else ""
            if answer and state == State.AWAITING_APPROVAL:
                await self._stage.approve(header(answer.headers, "onceward-operation"))
            elif answer is None or state == State.NOT_EXECUTED or (not state and answer.status >= 500):
                if (setbacks := setbacks + 1) == MOST_SETBACKS:
                    break
            elif not await self._is_pending(state):
                break
            await asyncio.sleep(RETRY_AFTER_S)
            answer = await self.call()
        return answer

    async def _is_pending(self, state: str) -> bool:
        if state == State.UNKNOWN and (op := await self.operation()):
            return op["state"] != State.UNKNOWN or not op["needs_review"]
        if state == State.QUEUED and (op := await self.operation()):
            return self._rig.route_of(op).deliver != "on_commit"  # A drill never commits.
        return state in UNSENT or state == State.IN_FLIGHT


def is_success(answer: Response | None) -> bool:
    return answer is not None and 200 <= answer.status < 300


def describe_answer(answer: Response | None) -> str:
    """Such as `200`, `200 replayed` or `409 outcome_unknown`."""
    if answer is None:
        return "no answer"
    if header(answer.headers, "idempotent-replayed") and header(answer.headers, "onceward-operation"):
        return f"{answer.status} replayed"
    code = _CODE.search(answer.body) if "problem+json" in header(answer.headers, "content-type") else None
    return f"{answer.status} {code[1].decode()}" if code else str(answer.status)
