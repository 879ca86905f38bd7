"""The faults that the mock can inject, and the rules that choose which requests they strike.

`POST /_mock/faults` adds a `FaultRule`, which pairs one fault with a description of the requests to strike.
To add a kind of fault, subclass `MockFault`, write its `apply`, and list the class in `_AnyFault`.
"""

import asyncio
import contextlib
import random
from abc import abstractmethod
from collections.abc import Awaitable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field, TypeAdapter
from starlette.responses import Response

from onceward.drills.mock_payments.idempotency import Perform
from onceward.drills.mock_payments.messages import ApiError, ApiRequest, validate_params

PauseMoment = Literal["before", "after"]
"""Whether a request pauses before its effect or after it."""


class MockFault(BaseModel, extra="forbid", allow_inf_nan=False):
    """One way for a request to go wrong. The fields are the fault's settings in `POST /_mock/faults`."""

    fault: str
    """The name of the fault."""
    strikes_only_lists: ClassVar[bool] = False

    @abstractmethod
    async def apply(self, context: "FaultContext") -> Response | None:
        """Handle the request, and return the response to send, or None to drop the connection."""


class LostRequest(MockFault):
    """The request has no effect, and the connection is dropped."""

    fault: Literal["lost_request"]

    async def apply(self, context: "FaultContext") -> None:
        return None


class LostReply(MockFault):
    """The request takes effect, and the connection is dropped."""

    fault: Literal["lost_reply"]

    async def apply(self, context: "FaultContext") -> None:
        context.perform()


class ErrorAfterEffect(MockFault):
    """The request takes effect, but the caller gets a 500."""

    fault: Literal["error_after_effect"]

    async def apply(self, context: "FaultContext") -> Response:
        context.perform()
        return ApiError("internal_error", "Something went wrong at the payment provider.").response()


class RateLimit(MockFault):
    """The request has no effect, and the caller gets a 429."""

    fault: Literal["rate_limit"]
    retry_after_s: int = Field(1, ge=0)

    async def apply(self, context: "FaultContext") -> Response:
        return ApiError("rate_limit", "Too many requests.").response({"Retry-After": str(self.retry_after_s)})


class LateReply(MockFault):
    """The request pauses for a fixed time."""

    fault: Literal["delay"]
    delay_s: float = Field(ge=0)
    when: PauseMoment = "after"

    async def apply(self, context: "FaultContext") -> Response:
        return await context.perform_with_pause(self.when, asyncio.sleep(self.delay_s))


class Hold(MockFault):
    """The request pauses until `DELETE /_mock/holds` releases it."""

    fault: Literal["hold"]
    when: PauseMoment = "after"

    async def apply(self, context: "FaultContext") -> Response:
        return await context.perform_with_pause(self.when, context.held.hold(context.request))


class LaggingList(MockFault):
    """A list leaves out the objects that were created in the last `lag_s` seconds."""

    fault: Literal["lagging_list"]
    lag_s: float = Field(ge=0)
    strikes_only_lists = True

    async def apply(self, context: "FaultContext") -> Response:
        context.request.list_lag_s = self.lag_s
        return context.perform()


_AnyFault = Annotated[
    LostRequest | LostReply | ErrorAfterEffect | RateLimit | LateReply | Hold | LaggingList,
    Field(discriminator="fault"),
]


@dataclass(frozen=True)
class FaultContext:
    """What a fault works with: the request that it strikes, and the means to carry it out or to hold it."""

    request: ApiRequest
    perform: Perform
    held: "HeldRequests"

    async def perform_with_pause(self, when: PauseMoment, pause: Awaitable[None]) -> Response:
        if when == "before":
            await pause
            return self.perform()
        response = self.perform()
        await pause
        return response


class HeldRequests:
    """The requests that the `hold` fault keeps waiting, so that a test can act at an exact moment."""

    def __init__(self) -> None:
        self._held: dict[asyncio.Event, ApiRequest] = {}
        """Each held request, under the event that releases it."""
        self._changed = asyncio.Condition()

    async def hold(self, request: ApiRequest) -> None:
        """Wait until the request is released."""
        released = asyncio.Event()
        async with self._changed:
            self._held[released] = request
            self._changed.notify_all()
        await released.wait()

    async def wait_for(self, count: int, customer: str | None, timeout_s: float) -> list[ApiRequest]:
        """Return the held requests once there are `count` of them, or else when the time is up."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout_s), self._changed:
                await self._changed.wait_for(lambda: len(self._held_for(customer)) >= count)
        return list(self._held_for(customer).values())

    async def release(self, customer: str | None) -> int:
        """Release the held requests, wait for their effects, and return how many there were."""
        matching = self._held_for(customer)
        for released in matching:
            del self._held[released]
            released.set()
        # A released request reaches its effect without awaiting, so one turn of the loop is enough for all.
        await asyncio.sleep(0)
        return len(matching)

    def _held_for(self, customer: str | None) -> dict[asyncio.Event, ApiRequest]:
        """Return the held requests of one customer, or all of them if `customer` is None."""
        return {event: each for event, each in self._held.items() if customer in (None, each.customer)}


class FaultRule:
    """A fault, together with the choice of which requests it strikes."""

    def __init__(self, params: dict[str, Any]) -> None:
        """Build a rule from the body of `POST /_mock/faults`. Raises ApiError if that is invalid."""
        fault_settings = {name: value for name, value in params.items() if name not in _Trigger.model_fields}
        self.fault = validate_params(_FAULT, fault_settings)
        self._trigger = validate_params(_TRIGGER, params)
        self._random = random.Random(self._trigger.seed)
        self._times_struck = 0

    def strikes(self, request: ApiRequest) -> bool:
        """Decide whether the fault strikes this request. A strike uses up one of the rule's `times`."""
        if self._times_struck == self._trigger.times or not self._trigger.match.covers(request):
            return False
        if self.fault.strikes_only_lists and (request.method != "GET" or request.object_id):
            return False
        if self._random.random() >= self._trigger.rate:
            return False
        self._times_struck += 1
        return True

    def describe(self) -> dict[str, Any]:
        """Return the rule as `GET /_mock/faults` shows it."""
        return {**self.fault.model_dump(), **self._trigger.model_dump(), "struck": self._times_struck}


class _Match(BaseModel, extra="forbid"):
    """The requests that a rule applies to. `path` may hold wildcards."""

    method: str | None = None
    path: str = "*"
    customer: str | None = None

    def covers(self, request: ApiRequest) -> bool:
        return (
            (self.method is None or self.method.upper() == request.method)
            and self.customer in (None, request.customer)
            and fnmatchcase(request.path, self.path)
        )


class _Trigger(BaseModel):
    """When a rule strikes: on requests that `match`, with the probability `rate`, at most `times` times."""

    match: _Match = _Match()
    times: int | None = Field(None, ge=1)
    rate: float = Field(1, ge=0, le=1)
    seed: int = 0


_TRIGGER = TypeAdapter(_Trigger)
_FAULT: TypeAdapter[MockFault] = TypeAdapter(_AnyFault)
