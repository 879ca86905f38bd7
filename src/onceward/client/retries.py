"""Decides whether the client may make the identical call again, and how long it waits first.

A refusal is retried if the proxy invites that. A timeout or a broken connection is retried only if the proxy
will recognise the retry, since otherwise it could repeat the effect.
"""

import random

import httpx

from onceward.client.refusals import Refusal

FIRST_BACKOFF_S = 0.5
LONGEST_PAUSE_S = 30
"""The most that the backoff grows to. A refusal whose `Retry-After` is longer than this is not retried."""

RETRYABLE_ERRORS = (Refusal, httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError)
"""The errors that may be retried. `Retries.pause_s` decides for each one."""


class Retries:
    """The retries that one call has left, and its backoff, which doubles with each of them."""

    def __init__(self, count: int, request: httpx.Request | None = None) -> None:
        """A function's call has no `request`, and the proxy always recognises its retry."""
        self._request = request
        self._left = count
        self._backoff_s = FIRST_BACKOFF_S

    def pause_s(self, error: Refusal | httpx.RequestError) -> float:
        """Use up one retry and return how long to wait before it. Raises `error` if none is allowed."""
        if isinstance(error, Refusal):
            is_safe = error.should_retry
            asked_s = error.retry_after_s or 0
        else:
            # A redirect may have taken the call past the proxy, where nothing would recognise a retry.
            request = self._request
            is_safe = not request or (_proxy_recognises_retry(request) and error.request.url == request.url)
            asked_s = 0
        if not is_safe or self._left == 0 or asked_s > LONGEST_PAUSE_S:
            raise error
        pause_s = asked_s + self._backoff_s * random.uniform(0.5, 1.5)
        self._left -= 1
        self._backoff_s = min(2 * self._backoff_s, LONGEST_PAUSE_S)
        return pause_s


def _proxy_recognises_retry(request: httpx.Request) -> bool:
    """Whether the call is named, by a header or by `/_w/`, or is one to the proxy's own API.

    All calls to that API are safe to repeat.
    """
    in_a_header = any(request.headers.get(name) for name in ("onceward-workflow", "idempotency-key"))
    return in_a_header or request.url.raw_path.startswith((b"/_w/", b"/_onceward/"))
