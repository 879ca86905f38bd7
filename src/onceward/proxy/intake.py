"""A bound on the request bodies that one process holds at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.types import Message, Receive

from onceward.model.messages import Headers
from onceward.rules import wording

HELD_BYTES = 128 * 1024 * 1024
UNCOUNTED_BYTES = 8 * 1024
"""So much of each body is always taken, so that large calls cannot crowd out ordinary ones."""


class Intake:
    def __init__(self, body_limit_bytes: int) -> None:
        self._body_limit_bytes = body_limit_bytes
        self._room_bytes = max(HELD_BYTES, 2 * body_limit_bytes)

    def has_to_count(self, headers: Headers) -> bool:
        """A body that is declared past its limit is never held: it is refused, or streamed."""
        for name, value in headers:
            if name == "content-length":
                return UNCOUNTED_BYTES < int(value) <= self._body_limit_bytes
            if name == "transfer-encoding":
                return True
        return False

    @contextmanager
    def counting(self, receive: Receive) -> Iterator[Receive]:
        """Bytes count as they arrive, not as they are declared, and until their call has been answered."""
        received_bytes = counted_bytes = 0

        async def counted_receive() -> Message:
            nonlocal received_bytes, counted_bytes
            message = await receive()
            received_bytes = min(received_bytes + len(message.get("body", b"")), self._body_limit_bytes)
            if (more_bytes := received_bytes - UNCOUNTED_BYTES - counted_bytes) > 0:
                if more_bytes > self._room_bytes:
                    raise wording.overloaded("is holding too many large requests")
                self._room_bytes -= more_bytes
                counted_bytes += more_bytes
            return message

        try:
            yield counted_receive
        finally:
            self._room_bytes += counted_bytes
