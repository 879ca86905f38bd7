"""What one server's list says of its tools, kept briefly for each audience that may get a list of its own."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from onceward.model.replies import Failure
from onceward.upstream.mcp.session import McpError, McpSession, Tool

KEPT_S = 10.0
"""A server may be redeployed without notice, and an outdated hint would let a write pass unrecorded."""
MOST_KEPT_BYTES = 16 * 2**20
LONGEST_LIST_BYTES = 2**20

_LIST_OVERHEAD_BYTES = 1000
_NAME_OVERHEAD_BYTES = 100


@dataclass(slots=True)
class ListHints:
    """The names of the tools that have each hint."""

    expires_at: float
    is_known: bool = True
    """False if the list could not be had."""
    read_only: set[str] = field(default_factory=set)
    idempotent: set[str] = field(default_factory=set)
    size_bytes: int = _LIST_OVERHEAD_BYTES

    def add(self, tool: Tool) -> None:
        """Past `LONGEST_LIST_BYTES` a tool gets no hint, which leaves it a plain write."""
        name, annotations = tool["name"], tool.get("annotations")
        for hint, names in (("readOnlyHint", self.read_only), ("idempotentHint", self.idempotent)):
            if not (isinstance(annotations, dict) and annotations.get(hint) is True):
                names.discard(name)  # An earlier entry may have had the same name.
            elif self.size_bytes + len(name) < LONGEST_LIST_BYTES:
                names.add(name)
                self.size_bytes += len(name) + _NAME_OVERHEAD_BYTES


class HintCache:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._kept: dict[str, ListHints] = {}
        """By audience, oldest first."""
        self._size_bytes = 0
        self._asking: dict[str, asyncio.Task[ListHints]] = {}
        self._changes = 0

    async def get(self, audience: str, session: Callable[[], McpSession]) -> ListHints:
        """Asks the server if need be, once for all the calls that are waiting."""
        hints = self._kept.get(audience)
        if hints and self._clock() < hints.expires_at:
            return hints
        if audience not in self._asking:
            self._asking[audience] = asyncio.create_task(self._ask(audience, session()))
        return await asyncio.shield(self._asking[audience])

    def expect_list(self, audience: str) -> Callable[[list[Tool]], None]:
        """For a client's own request. Gives the function that takes the whole list when it has come."""
        hints, changes = ListHints(self._clock() + KEPT_S), self._changes

        def learn(tools: list[Tool]) -> None:
            for tool in tools:
                hints.add(tool)
            self._keep(audience, hints, changes)

        self._drop(audience)  # The client may get a newer list in pages, which are not put together.
        return learn

    def forget(self) -> None:
        """The server says that its list has changed. Lists that are on their way may be outdated too."""
        self._kept.clear()
        self._asking.clear()
        self._size_bytes = 0
        self._changes += 1

    async def _ask(self, audience: str, session: McpSession) -> ListHints:
        hints, changes = ListHints(self._clock() + KEPT_S), self._changes
        try:
            async for tool in session.tools():
                hints.add(tool)
        except McpError as error:
            # A server that is down says nothing about its list, so it is asked again as soon as it is back.
            kept_s = 0 if error.failure is Failure.UNREACHABLE else KEPT_S
            hints = ListHints(self._clock() + kept_s, is_known=False)
        finally:
            if self._asking.get(audience) is asyncio.current_task():
                del self._asking[audience]
        self._keep(audience, hints, changes)
        return hints

    def _keep(self, audience: str, hints: ListHints, changes_before: int) -> None:
        if changes_before != self._changes:
            return
        self._drop(audience)
        self._kept[audience] = hints
        self._size_bytes += hints.size_bytes
        while self._size_bytes > MOST_KEPT_BYTES:
            self._drop(next(iter(self._kept)))

    def _drop(self, audience: str) -> None:
        if hints := self._kept.pop(audience, None):
            self._size_bytes -= hints.size_bytes
