"""A bound on the request bodies that one process holds at once."""

import asyncio
import gc
from typing import Self

from starlette.types import Message, Receive

from onceward.model.messages import Headers
from onceward.rules import wording

HELD_BYTES = 64 * 1024 * 1024
UNCOUNTED_BYTES = 8 * 1024
"""So much of each body is always taken, so that large calls cannot crowd out ordinary ones."""
COLLECTED_AFTER_BYTES = 32 * 1024 * 1024


class BodyBudget:
    def __init__(self, body_limit_bytes: int) -> None:
        self.body_limit_bytes = body_limit_bytes
        self._room_bytes = max(HELD_BYTES, 2 * body_limit_bytes)
        self._uncollected_bytes = 0

    def has_to_count(self, headers: Headers) -> bool:
        """A body that is declared past its limit is never held: it is refused, or streamed."""
        for name, value in headers:
            if name in ("transfer-encoding", "content-encoding") or (
                name == "content-length" and UNCOUNTED_BYTES < int(value) <= self.body_limit_bytes
            ):
                return True
        return False

    def take(self, size_bytes: int) -> None:
        if size_bytes > self._room_bytes:
            self._let_go(size_bytes)
            raise wording.overloaded("is holding too many large requests")
        self._room_bytes -= size_bytes

    def give_back(self, size_bytes: int) -> None:
        self._room_bytes += size_bytes
        self._let_go(size_bytes)

    def _let_go(self, size_bytes: int) -> None:
        """A refusal's traceback keeps its body in a cycle, and the collector counts objects, not bytes."""
        self._uncollected_bytes += size_bytes
        if self._uncollected_bytes >= COLLECTED_AFTER_BYTES:
            self._uncollected_bytes = 0
            asyncio.get_running_loop().call_soon(gc.collect)


class BodyLease:
    """One call's part of the intake. Bytes count as they arrive, and until the call has been answered."""

    def __init__(self, intake: BodyBudget, receive: Receive) -> None:
        self._intake, self._receive = intake, receive
        self._received_bytes = self._counted_bytes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._intake.give_back(self._counted_bytes)

    async def receive(self) -> Message:
        message = await self._receive()
        self._received_bytes += len(message.get("body", b""))
        self.grow_to(self._received_bytes)
        return message

    def grow_to(self, size_bytes: int) -> None:
        """Raises `overloaded`. A compressed body counts as its content does."""
        counted_bytes = min(size_bytes, self._intake.body_limit_bytes) - UNCOUNTED_BYTES
        if counted_bytes > self._counted_bytes:
            self._intake.take(counted_bytes - self._counted_bytes)
            self._counted_bytes = counted_bytes
