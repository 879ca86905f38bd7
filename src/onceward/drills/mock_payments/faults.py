"""The faults. To add one, subclass `Fault`, write its `apply`, and list it in `AnyFault`."""

import asyncio
import contextlib
import random
from abc import abstractmethod
from collections.abc import Awaitable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Annotated, Any, ClassVar, Literal

from aiohttp import web
from pydantic import BaseModel, Field, TypeAdapter

from onceward.drills.mock_payments.idempotency import Perform
from onceward.drills.mock_payments.messages import ApiError, ApiRequest, validate_params

Moment = Literal["before", "after"]


@dataclass(frozen=True)
class FaultContext:
    """What a fault has to work with. `perform` makes the effect and gives the true reply."""

    call: ApiRequest
    perform: Perform
    holds: "HeldRequests"

    async def perform_with_pause(self, when: Moment, pause: Awaitable[None]) -> web.Response:
        if when == "before":
            await pause
            return self.perform()
        response = self.perform()
        await pause
        return response


class MockFault(BaseModel, extra="forbid", allow_inf_nan=False):
    fault: str
    lists_only: ClassVar[bool] = False

    @abstractmethod
    async def apply(self, exchange: FaultContext) -> web.Response | None:
        """Return the reply to send, or None to drop the connection."""


class LostRequest(MockFault):
    fault: Literal["lost_request"]

    async def apply(self, exchange: FaultContext) -> None:
        return None


class LostReply(MockFault):
    fault: Literal["lost_reply"]

    async def apply(self, exchange: FaultContext) -> None:
        exchange.perform()


class ErrorAfterEffect(MockFault):
    fault: Literal["error_after_effect"]

    async def apply(self, exchange: FaultContext) -> web.Response:
        exchange.perform()
        return ApiError("internal_error", "Something went wrong at the payment provider.").response()


class RateLimit(MockFault):
    fault: Literal["rate_limit"]
    retry_after_s: int = Field(1, ge=0)

    async def apply(self, exchange: FaultContext) -> web.Response:
        return ApiError("rate_limit", "Too many requests.").response({"Retry-After": str(self.retry_after_s)})


class LateReply(MockFault):
    fault: Literal["delay"]
    delay_s: float = Field(ge=0)
    when: Moment = "after"

    async def apply(self, exchange: FaultContext) -> web.Response:
        return await exchange.perform_with_pause(self.when, asyncio.sleep(self.delay_s))


class Hold(MockFault):
    fault: Literal["hold"]
    when: Moment = "after"

    async def apply(self, exchange: FaultContext) -> web.Response:
        return await exchange.perform_with_pause(self.when, exchange.holds.hold(exchange.call))


class LaggingList(MockFault):
    fault: Literal["lagging_list"]
    lag_s: float = Field(ge=0)
    lists_only = True

    async def apply(self, exchange: FaultContext) -> web.Response:
        exchange.call.lag_s = self.lag_s
        return exchange.perform()


AnyFault = Annotated[
    LostRequest | LostReply | ErrorAfterEffect | RateLimit | LateReply | Hold | LaggingList,
    Field(discriminator="fault"),
]


class HeldRequests:
    def __init__(self) -> None:
        self._held: dict[asyncio.Event, ApiRequest] = {}
        self._changed = asyncio.Condition()

    async def hold(self, call: ApiRequest) -> None:
        released = asyncio.Event()
        async with self._changed:
            self._held[released] = call
            self._changed.notify_all()
        await released.wait()

    async def wait_for(self, count: int, customer: str | None, timeout_s: float) -> list[ApiRequest]:
        """Return the held calls once there are `count` of them, or else when the time is up."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout_s), self._changed:
                await self._changed.wait_for(lambda: len(self._matching(customer)) >= count)
        return list(self._matching(customer).values())

    async def release(self, customer: str | None) -> int:
        """Return how many were released, once their effects have happened."""
        matching = self._matching(customer)
        for released in matching:
            del self._held[released]
            released.set()
        # Nothing awaits between a hold and its effect, so one turn of the loop sees them all done.
        await asyncio.sleep(0)
        return len(matching)

    def _matching(self, customer: str | None) -> dict[asyncio.Event, ApiRequest]:
        return {event: call for event, call in self._held.items() if customer in (None, call.customer)}


class _Match(BaseModel, extra="forbid"):
    method: str | None = None
    path: str = "*"
    customer: str | None = None

    def covers(self, call: ApiRequest) -> bool:
        return (
            (self.method is None or self.method.upper() == call.method)
            and self.customer in (None, call.customer)
            and fnmatchcase(call.path, self.path)
        )


class _Trigger(BaseModel):
    match: _Match = _Match()
    times: int | None = Field(None, ge=1)
    rate: float = Field(1, ge=0, le=1)
    seed: int = 0


_TRIGGER = TypeAdapter(_Trigger)
_FAULT: TypeAdapter[MockFault] = TypeAdapter(AnyFault)


class FaultRule:
    def __init__(self, spec: dict[str, Any]) -> None:
        settings = {name: value for name, value in spec.items() if name not in _Trigger.model_fields}
        self.fault = validate_params(_FAULT, settings)
        self._trigger = validate_params(_TRIGGER, spec)
        self._random = random.Random(self._trigger.seed)
        self._struck = 0

    def strikes(self, call: ApiRequest) -> bool:
        """Decide for one call. A yes uses up one of the rule's `times`."""
        if self._struck == self._trigger.times or not self._trigger.match.covers(call):
            return False
        if self.fault.lists_only and (call.method != "GET" or call.object_id):
            return False
        if self._random.random() >= self._trigger.rate:
            return False
        self._struck += 1
        return True

    def describe(self) -> dict[str, Any]:
        return {**self.fault.model_dump(), **self._trigger.model_dump(), "struck": self._struck}
