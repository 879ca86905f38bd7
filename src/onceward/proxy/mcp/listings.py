"""Learns about a server's tools from the replies and the notifications that pass through to its clients."""

from collections.abc import Callable
from contextlib import suppress

from onceward.model.replies import Reply, Stream
from onceward.upstream.mcp.hints import HintCache
from onceward.upstream.mcp.session import McpError, Tool, tools_in
from onceward.wire.completeness import is_event_stream
from onceward.wire.json_members import members_or_none, text_in
from onceward.wire.sse import EventReader

_CHANGED = b"list_changed"
"""Sought in the raw bytes, since a false alarm costs only one more request for the list."""


class ListWatcher:
    """Reads a reply on its way to the client, and learns from each chunk before the client has it."""

    def __init__(
        self, reply: Reply, hints: HintCache, learn: Callable[[list[Tool]], None] | None, limit_bytes: int
    ) -> None:
        """`learn` is given for the reply to a request for the first page of the list."""
        assert reply.response
        self._rest: Stream | None = reply.rest
        self._hints = hints
        self._learn = learn if reply.response.status == 200 else None
        self._room_bytes = limit_bytes
        self._events = EventReader() if is_event_stream(reply.response) else None
        self._body = bytearray()
        self._tail = b""
        self._see(reply.response.body, is_last=reply.rest is None)

    async def read(self, timeout_s: float) -> bytes:
        chunk = await self._rest.read(timeout_s) if self._rest else b""
        self._see(chunk, is_last=not chunk)
        return chunk

    def close(self) -> None:
        if self._rest:
            self._rest.close()

    def _see(self, chunk: bytes, *, is_last: bool) -> None:
        if self._events:
            if _CHANGED in (seen := self._tail + chunk):
                self._hints.forget()
            self._tail = seen[1 - len(_CHANGED) :]
        self._room_bytes -= len(chunk)
        if self._learn is None or self._room_bytes < 0:
            return
        if self._events:
            messages = [event.data for event in self._events.feed(chunk)]
        else:
            self._body += chunk
            messages = [bytes(self._body)] if is_last else []
        for message in messages:
            page = members_or_none((members_or_none(message) or {}).get("result", ""))
            if page and not text_in(page, "nextCursor"):
                with suppress(McpError):
                    self._learn(tools_in(page))
