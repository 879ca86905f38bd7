"""`Idempotency-Key`, honoured only when switched on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from aiohttp import web
from pydantic import BaseModel, Field

from onceward.drills.mock_payments.messages import ApiError, ApiRequest

DEFAULT_TTL_S = 24 * 60 * 60
# A request that was refused before any attempt to pay leaves its key free for a corrected one.
_REMEMBERED_STATUSES = (200, 402)

Perform = Callable[[], web.Response]


class KeySettings(BaseModel, extra="forbid", allow_inf_nan=False):
    honour: bool
    ttl_s: float = Field(DEFAULT_TTL_S, ge=0)


@dataclass(frozen=True)
class _FirstUse:
    call: ApiRequest
    status: int
    text: str | None
    at: float

    def answer(self, retry: ApiRequest) -> web.Response:
        if (retry.path, retry.params) != (self.call.path, self.call.params):
            message = "This Idempotency-Key was first used for a different request."
            return ApiError("idempotency_key_mismatch", message).response()
        return web.json_response(text=self.text, status=self.status, headers={"Idempotent-Replayed": "true"})


class IdempotencyKeys:
    def __init__(self, settings: KeySettings) -> None:
        self.settings = settings
        self._in_progress: set[str] = set()
        self._used: dict[str, _FirstUse] = {}

    @contextmanager
    def guard(self, call: ApiRequest, perform: Perform) -> Iterator[Perform]:
        """Yield what to run in place of `perform`. A new key is in progress until the block ends.

        Faults act inside the block but outside what is yielded, so the key keeps the true result
        whatever becomes of the reply.
        """
        if not (self.settings.honour and call.key and call.method == "POST"):
            yield perform
        elif call.key in self._in_progress:
            message = "Another request with this Idempotency-Key is in progress."
            yield ApiError("idempotency_key_in_use", message).response
        elif (first := self._used.get(call.key)) and time.monotonic() - first.at < self.settings.ttl_s:
            yield partial(first.answer, call)
        else:
            self._in_progress.add(call.key)
            try:
                yield partial(self._remember, call.key, call, perform)
            finally:
                self._in_progress.remove(call.key)

    def _remember(self, key: str, call: ApiRequest, perform: Perform) -> web.Response:
        response = perform()
        if response.status in _REMEMBERED_STATUSES:
            self._used[key] = _FirstUse(call, response.status, response.text, time.monotonic())
        return response
