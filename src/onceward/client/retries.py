"""Whether the identical call may be made again, and after how long."""

import random

import httpx

from onceward.client.refusals import Refusal

FIRST_BACKOFF_S = 0.5
LONGEST_PAUSE_S = 30

RETRIED = (Refusal, httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError)


class Retries:
    """The retries that are left to one call."""

    def __init__(self, request: httpx.Request, count: int) -> None:
        self._request = request
        self._left = count
        self._backoff_s = FIRST_BACKOFF_S

    def pause_s(self, error: Refusal | httpx.RequestError) -> float:
        """How long to wait before the next try. Raises `error` if there is to be none."""
        if isinstance(error, Refusal):
            is_safe, asked_s = error.should_retry, error.retry_after_s or 0
        else:
            # A redirect may have taken the call past the proxy, to where nothing would know it again.
            is_safe, asked_s = _is_named(self._request) and error.request.url == self._request.url, 0
        if not is_safe or self._left == 0 or asked_s > LONGEST_PAUSE_S:
            raise error
        pause_s = asked_s + self._backoff_s * random.uniform(0.5, 1.5)
        self._left -= 1
        self._backoff_s = min(2 * self._backoff_s, LONGEST_PAUSE_S)
        return pause_s


def _is_named(request: httpx.Request) -> bool:
    """Whether the proxy will know the call again. Calls to its own API are all safe to repeat."""
    in_a_header = any(request.headers.get(name) for name in ("onceward-workflow", "idempotency-key"))
    return in_a_header or request.url.raw_path.startswith((b"/_w/", b"/_onceward/"))
