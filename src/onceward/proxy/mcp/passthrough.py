"""The messages that pass by the ledger, but for those that would stop a write in the middle."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.messages import Response, without_headers
from onceward.model.refusals import Code, Refusal
from onceward.model.replies import Failure, Reply, Stream, StreamBroken
from onceward.model.states import Effect
from onceward.proxy.mcp.messages import NO_ID, ClientMessage
from onceward.proxy.mcp.request import McpRequest
from onceward.proxy.responses import ResponseRewriter, stream_response
from onceward.rules import wording
from onceward.upstream.mcp.hints import HintCache
from onceward.upstream.mcp.session import McpError, Tool, tools_in
from onceward.wire import mcp
from onceward.wire.completeness import is_event_stream
from onceward.wire.http.asgi import respond
from onceward.wire.json_members import members_or_none, text_in
from onceward.wire.sse import EventReader

STANDING_SILENCE_S = 3600.0
"""A stream that only waits for the server's news may rightly be quiet for long."""

_READING_METHODS = frozenset(
    {
        "completion/complete",
        "initialize",
        "ping",
        "prompts/get",
        "prompts/list",
        "resources/list",
        "resources/read",
        "resources/templates/list",
        "server/discover",
        "subscriptions/listen",
        "tasks/get",
        "tasks/list",
        "tasks/result",
        "tools/list",
    }
)
"""Any other message may have an effect, as an answer to an elicitation or an extension's request can."""
_CHANGED = b"list_changed"
"""Sought in the raw bytes, since a false alarm costs only one more request for the list."""


async def pass_message(visit: McpRequest, message: ClientMessage, body: bytes) -> None:
    if message.method == "notifications/cancelled":
        await _cancel(visit, message.params.get("requestId", NO_ID), body)
    elif message.method and message.id != NO_ID:
        with visit.running(message.id):
            await pass_through(visit, body, message, is_standing=message.method == "subscriptions/listen")
    else:
        await pass_through(visit, body)


async def pass_through(
    visit: McpRequest, body: bytes = b"", request: ClientMessage | None = None, *, is_standing: bool = False
) -> None:
    engine = visit.engine
    is_read = request.method in _READING_METHODS if request else visit.method in ("GET", "OPTIONS")
    asks_for_list = request and request.method == "tools/list" and not text_in(request.params, "cursor")
    learn = visit.hints.expect_list(visit.audience()) if asks_for_list else None
    reply = await _send(visit, body, repeatable=is_read)
    try:
        if reply.failure or reply.response is None:
            raise wording.failed_read(reply.failure, reply.cause) if is_read else _failed_message(reply)
        rest = _ToolListWatcher(reply, visit.hints, learn, engine.policy.limits.response)
        head = ResponseRewriter(visit.incoming.headers, engine.policy.limits.response).head(
            reply.response, []
        )
        head = Response(head.status, without_headers(head.headers, {"location"}), head.body)
        if reply.rest is None:
            await respond(visit.send, head)
        elif is_standing and is_event_stream(head):
            standing = _Standing(rest, engine.stopping)
            await stream_response(visit.gone, visit.send, head, standing, STANDING_SILENCE_S)
        else:
            await stream_response(visit.gone, visit.send, head, rest, visit.upstream.defaults.timeout)
    finally:
        reply.close()


async def end_session(visit: McpRequest) -> None:
    """A server cancels a session's tools when it ends, and a client that has timed out ends it at once.

    The ledger knows no sessions, so the end waits for all the caller's writes under way to this upstream.
    """
    in_flight = visit.engine.in_flight

    async def send_the_end() -> None:
        (await _send(visit, b"", repeatable=True)).close()

    try:
        writes = await in_flight.find(visit.upstream.name, visit.incoming.caller)
    except LedgerUnavailable:
        raise wording.ledger_unavailable() from None
    if writes:
        in_flight.run_after(writes, send_the_end)
        await respond(visit.send, Response(200, [], b""))
    else:
        await pass_through(visit)


async def _cancel(visit: McpRequest, request_id: str, body: bytes) -> None:
    """A write goes on. Its caller will ignore the result, which is the same as having hung up."""
    name = visit.request_name(request_id)
    if given_up := visit.requests.get(name):
        given_up.cancel()
    elif name in visit.requests:
        await pass_through(visit, body)
        return
    else:
        with suppress(LedgerUnavailable):
            await visit.engine.in_flight.note_hang_up(
                visit.upstream.name, visit.incoming.caller, (mcp.REQUEST_NAME_HEADER, name)
            )
    await respond(visit.send, Response(202, [], b""))


async def _send(visit: McpRequest, body: bytes, *, repeatable: bool) -> Reply:
    ends_at = visit.endpoint.clock() + visit.upstream.defaults.timeout
    return await visit.endpoint.send(
        visit.method, visit.query, visit.headers(), body, ends_at=ends_at, repeatable=repeatable
    )


def _failed_message(reply: Reply) -> Refusal:
    if reply.failure is Failure.UNREACHABLE:
        return Refusal(
            Code.UPSTREAM_UNREACHABLE, f"This message was not sent: {reply.cause}.", retry_after_s=1
        )
    return Refusal(
        Code.UPSTREAM_TIMEOUT if reply.failure is Failure.TIMEOUT else Code.UPSTREAM_UNREACHABLE,
        f"This message was sent, and the server may have acted on it: {reply.cause}.",
        effect=Effect.UNKNOWN,
    )


class _ToolListWatcher:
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


@dataclass(slots=True)
class _Standing:
    """A stream with no end of its own. It ends politely when the proxy stops, and its client reconnects."""

    rest: Stream
    told_to_stop: asyncio.Event

    async def read(self, timeout_s: float) -> bytes:
        reading, stop = (
            asyncio.create_task(self._read(timeout_s)),
            asyncio.create_task(self.told_to_stop.wait()),
        )
        try:
            await asyncio.wait([reading, stop], return_when=asyncio.FIRST_COMPLETED)
            return reading.result() if reading.done() else b""
        finally:
            reading.cancel()
            stop.cancel()

    def close(self) -> None:
        self.rest.close()

    async def _read(self, timeout_s: float) -> bytes:
        try:
            return await self.rest.read(timeout_s)
        except StreamBroken:
            return b""
