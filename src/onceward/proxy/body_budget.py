"""Limits the memory that request bodies take up in one process, so that large calls cannot exhaust it."""

from typing import Self

from starlette.types import Message, Receive

from onceward.model.messages import Headers
from onceward.rules import wording

BUDGET_BYTES = 64 * 1024 * 1024
UNCOUNTED_BYTES = 8 * 1024
"""This much of each body is always accepted, so that large calls cannot crowd out ordinary ones."""


class BodyBudget:
    """Counts the bytes that all request bodies may still take up. Calls draw on it through `BodyLease`."""

    def __init__(self, body_limit_bytes: int) -> None:
        self.body_limit_bytes = body_limit_bytes
        self._free_bytes = max(BUDGET_BYTES, 2 * body_limit_bytes)

    def must_count(self, headers: Headers, http_version: str) -> bool:
        """Whether a request's body may be large enough to need a lease.

        A body that is declared to be past the limit needs none. It is refused or streamed, and never held in
        memory.
        """
        for name, value in headers:
            if name in ("transfer-encoding", "content-encoding") or (
                name == "content-length" and UNCOUNTED_BYTES < int(value) <= self.body_limit_bytes
            ):
                return True
        return not http_version.startswith("1")  # From HTTP/2 on, a body needs no header to announce it.

    def take(self, size_bytes: int) -> None:
        if size_bytes > self._free_bytes:
            raise wording.overloaded("is holding too many large requests")
        self._free_bytes -= size_bytes

    def give_back(self, size_bytes: int) -> None:
        self._free_bytes += size_bytes


class BodyLease:
    """One call's part of the budget. Bytes count from their arrival until the call has been answered."""

    def __init__(self, budget: BodyBudget, receive: Receive) -> None:
        self._budget, self._receive = budget, receive
        self._received_bytes = self._counted_bytes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._budget.give_back(self._counted_bytes)

    async def receive(self) -> Message:
        """The ASGI `receive`, which also counts what arrives."""
        message = await self._receive()
        self._received_bytes += len(message.get("body", b""))
        self.grow_to(self._received_bytes)
        return message

    def grow_to(self, size_bytes: int) -> None:
        """Count the body as having this size. Raises `overloaded` if the budget has no room for that."""
        counted_bytes = min(size_bytes, self._budget.body_limit_bytes) - UNCOUNTED_BYTES
        if counted_bytes > self._counted_bytes:
            self._budget.take(counted_bytes - self._counted_bytes)
            self._counted_bytes = counted_bytes
