"""Counts a request's body against the memory budget while it arrives."""

import asyncio

from starlette.types import Message, Receive

from onceward.model.messages import Headers, header
from onceward.wire.budget import REQUEST, UNCOUNTED_REQUEST_BYTES, Lease

RESERVED_S = 2.0
"""Room for a whole body is kept this long. A slower upload then holds only what has arrived."""


def must_count(headers: Headers, http_version: str, limit_bytes: int) -> bool:
    """Whether a request's body may be long enough to count.

    One that is declared to be past the limit is refused or streamed, and never held in memory.
    """
    for name, value in headers:
        if name == "transfer-encoding" or (
            name == "content-length" and UNCOUNTED_REQUEST_BYTES < int(value) <= limit_bytes
        ):
            return True
    return not http_version.startswith("1")  # From HTTP/2 on, a body needs no header to announce it.


class CountedBody:
    """Wraps an ASGI `receive`, so that it reads no more of a body than there is room for."""

    def __init__(self, lease: Lease, receive: Receive, headers: Headers, limit_bytes: int) -> None:
        self._lease, self._receive, self._limit_bytes = lease, receive, limit_bytes
        declared_bytes = int(header(headers, "content-length") or 0)
        self._to_reserve_bytes = declared_bytes if declared_bytes <= limit_bytes else 0
        self._received_bytes = 0
        self._reservation: asyncio.TimerHandle | None = None

    async def receive(self) -> Message:
        """Raises `overloaded` if the wait for room is too long."""
        lease = self._lease
        if self._to_reserve_bytes > UNCOUNTED_REQUEST_BYTES:
            # Uploads that all began at once would fill the budget with halves of bodies.
            size_bytes, self._to_reserve_bytes = self._to_reserve_bytes, 0
            await lease.requests.hold(REQUEST, size_bytes * lease.request_copies)
            self._reservation = asyncio.get_running_loop().call_later(RESERVED_S, self._end_reservation)
        message = await self._receive()
        self._received_bytes = min(self._received_bytes + len(message.get("body", b"")), self._limit_bytes)
        has_more = message.get("more_body", False)
        if self._reservation and not has_more:
            self._reservation.cancel()
            self._reservation = None
        is_long = self._received_bytes > UNCOUNTED_REQUEST_BYTES
        if is_long and not self._reservation and message["type"] == "http.request":
            await lease.requests.hold(
                REQUEST, self._received_bytes * (1 if has_more else lease.request_copies)
            )
        return message

    def _end_reservation(self) -> None:
        self._reservation = None
        if self._lease.is_open:
            self._lease.requests.shrink(REQUEST, self._received_bytes)
