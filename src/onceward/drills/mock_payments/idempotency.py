"""The mock's handling of `Idempotency-Key`, which it ignores until told to honour it.

A POST that repeats a key gets the first response again, instead of being carried out a second time.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel, Field
from starlette.responses import Response

from onceward.drills.mock_payments.messages import ApiError, ApiRequest, json_response

DEFAULT_TTL_S = 24 * 60 * 60

_REMEMBERED_STATUSES = (200, 402)
"""A request that was refused before any attempt to pay leaves its key free for a corrected request."""

Perform = Callable[[], Response]
"""Carries out a request, and returns the response that it would get if no fault interfered."""


class KeySettings(BaseModel, extra="forbid", allow_inf_nan=False):
    """Whether the mock honours keys, and for how long it remembers each. The body of `PUT /_mock/keys`."""

    honour: bool
    ttl_s: float = Field(DEFAULT_TTL_S, ge=0)


class IdempotencyKeys:
    """The keys whose requests are in progress, and the responses that finished requests got."""

    def __init__(self, settings: KeySettings) -> None:
        self.settings = settings
        self._in_progress: set[str] = set()
        self._first_uses: dict[str, _FirstUse] = {}

    @contextmanager
    def guard(self, request: ApiRequest, perform: Perform) -> Iterator[Perform]:
        """Yield the function to run in place of `perform`, which may replay a response or refuse the key.

        A new key counts as in progress until the block ends. A fault runs inside the block but outside the
        yielded function, so the key keeps the true result even if the fault loses or replaces the response.
        """
        key = request.idempotency_key
        if not (self.settings.honour and key and request.method == "POST"):
            yield perform
        elif key in self._in_progress:
            message = "Another request with this Idempotency-Key is in progress."
            yield ApiError("idempotency_key_in_use", message).response
        elif (first := self._first_uses.get(key)) and time.monotonic() - first.at < self.settings.ttl_s:
            yield partial(first.answer_retry, request)
        else:
            self._in_progress.add(key)
            try:
                yield partial(self._perform_and_remember, key, request, perform)
            finally:
                self._in_progress.remove(key)

    def _perform_and_remember(self, key: str, request: ApiRequest, perform: Perform) -> Response:
        response = perform()
        if response.status_code in _REMEMBERED_STATUSES:
            body = bytes(response.body)
            self._first_uses[key] = _FirstUse(request, response.status_code, body, time.monotonic())
        return response


@dataclass(frozen=True)
class _FirstUse:
    """The request that first used a key, its response, and the monotonic time at which it was carried out."""

    request: ApiRequest
    status: int
    body: bytes
    at: float

    def answer_retry(self, retry: ApiRequest) -> Response:
        if (retry.path, retry.params) != (self.request.path, self.request.params):
            message = "This Idempotency-Key was first used for a different request."
            return ApiError("idempotency_key_mismatch", message).response()
        return json_response(json.loads(self.body), self.status, {"Idempotent-Replayed": "true"})
