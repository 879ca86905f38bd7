"""Sends one JSON-RPC request to an MCP server, and reads until its response has come.

A server may answer with a single JSON body, or with an event stream in which other messages come first. It
may also close the stream early and expect the client to resume it. This module hides those differences, and
returns an `RpcResponse` in every case. It knows nothing of handshakes or tools; see `session` for those.
"""

import asyncio
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import urlsplit
from uuid import uuid4

from onceward.model.messages import (
    Headers,
    Request,
    Response,
    header,
    quoted_like,
    with_parameters_of,
    without_headers,
)
from onceward.model.replies import Failure, Reply, Stream, StreamBroken
from onceward.upstream.mcp import rejections
from onceward.upstream.mcp.rpc import RpcRequest, RpcResponse
from onceward.upstream.mcp.skimming import MessageTooLong, Skimmer
from onceward.upstream.transport import Transport
from onceward.wire import mcp
from onceward.wire.budget import UNCOUNTED_REPLY_BYTES
from onceward.wire.completeness import is_event_stream
from onceward.wire.gathering import Collector, gather
from onceward.wire.json_members import Members, members_or_none, text_in
from onceward.wire.sse import EventReader, SseEvent

MIN_RESUME_PAUSE_S = 0.1
"""The pause before a closed stream is resumed, unless the server asks for a longer one."""
RESULT_COPIES = 6
"""How often a result is held: as it came, as text, taken apart, as stored, and as it is passed on."""

_EVENT_ENDS = (b"\n\n", b"\n\r", b"\r\r")
_SKIM_CHUNK_BYTES = 2**16
_TOO_LONG = "the upstream's reply was longer than limits.response"
_NOT_FOR_RESUMING = frozenset({"content-type", "last-event-id", "mcp-method", "mcp-name"})
"""The headers of the original POST that are left out of the GET that resumes its stream."""


class McpEndpoint:
    """Sends requests to one MCP server. All sessions with that server share it."""

    def __init__(
        self,
        http: Transport,
        url: str,
        clock: Callable[[], float],
        limit_bytes: int,
        holds_idempotency_key: Callable[[str], bool] = lambda _name: False,
    ) -> None:
        """`limit_bytes` bounds a response that is held in memory, and also the events before it.

        `holds_idempotency_key` says whether the header with a given name carries an idempotency key.
        """
        self.clock = clock
        self.limit_bytes = limit_bytes
        self._holds_idempotency_key = holds_idempotency_key
        self._http = http
        self._url = url
        self._path = ""
        """This becomes `/` once the server has asked for a trailing slash."""
        self._query = urlsplit(url).query

    def new_id(self) -> str:
        return f'"{secrets.token_hex(8)}"'

    def with_new_keys(self, headers: Headers) -> Headers:
        """Return the headers with a random value in place of each idempotency key.

        Every request but the tool call itself needs this, because a server spends a key on the first request
        that has it. The key is replaced and not removed, since a server may demand one on every request.
        """
        return [
            (name, quoted_like(value, str(uuid4())) if self._holds_idempotency_key(name) else value)
            for name, value in headers
        ]

    async def send(
        self, method: str, query: str, headers: Headers, body: bytes, *, ends_at: float, repeatable: bool
    ) -> Reply:
        """Send one HTTP request, and return the reply with its body unread. The reply must be closed.

        `query` is the caller's, and is added to the query in the server's URL.
        """
        query = with_parameters_of(self._query, query)

        async def send_to(path: str) -> Reply:
            request = Request(method, path, query, headers, body)
            return await self._http.send(request, ends_at=ends_at, buffer_bytes=0, repeatable=repeatable)

        reply = await send_to(path := self._path)
        if not path and reply.response and self._redirects_to_trailing_slash(reply.response):
            reply.close()
            self._path = "/"
            return await send_to(self._path)
        return reply

    async def call(self, request: RpcRequest, body: bytes, *, repeatable: bool) -> RpcResponse:
        """POST a JSON-RPC request and return its response. A failure is returned, not raised."""
        reply = await self.send(
            "POST", request.query, request.headers, body, ends_at=request.ends_at, repeatable=repeatable
        )
        try:
            if reply.response is None:
                return RpcResponse(
                    failure=reply.failure, cause=reply.cause, is_local_fault=reply.is_local_fault
                )
            if reply.response.status == 200 and is_event_stream(reply.response):
                return await _StreamFollower(self, request).follow(reply)
            if reply.rest:
                request.ends_at += await gather(
                    reply, self.limit_bytes, lambda: request.ends_at - self.clock(), copies=RESULT_COPIES
                )
            if reply.response.status == 200 and not (reply.failure or reply.fits(self.limit_bytes)):
                return await self.skim(request, reply, reply.response.body)
            return self._response_in_body(reply, request)
        finally:
            reply.close()

    async def send_one_way(self, request: Request, ends_at: float) -> bool:
        reply = await self.send(
            request.method, request.query, request.headers, request.body, ends_at=ends_at, repeatable=True
        )
        reply.close()
        return reply.response is not None and reply.response.status < 300

    async def resume(self, request: RpcRequest, last_event_id: bytes) -> RpcResponse:
        """Resume the stream of a request that was sent earlier, perhaps by another process."""
        return await _StreamFollower(self, request, last_event_id, had_begun=True).resume()

    async def skim(self, request: RpcRequest, reply: Reply, start: bytes) -> RpcResponse:
        """Read a message that has passed the limit, giving its long members to `request.overflow`.

        `start` is the part that has been read. Returns a partial result, or a failure if the message is
        anything but the result of this request. In an event stream, the message must be on one line.
        """
        if request.overflow is None or reply.response is None:
            return self.failure(request, _TOO_LONG)
        head, skimmer = replace(reply.response, body=b""), Skimmer(self.limit_bytes)
        unread = memoryview(start)
        try:
            while not skimmer.has_ended:
                if not unread and reply.rest:
                    unread = memoryview(await reply.rest.read(request.ends_at - self.clock()))
                chunk, unread = bytes(unread[:_SKIM_CHUNK_BYTES]), unread[_SKIM_CHUNK_BYTES:]
                if not chunk or self.clock() >= request.ends_at:
                    raise StreamBroken
                line = chunk.splitlines()[0] if is_event_stream(head) else chunk
                if piece := skimmer.feed(line):
                    await request.overflow(head, piece)
                if line != chunk and not skimmer.has_ended:
                    raise MessageTooLong
                await asyncio.sleep(0)  # Let other tasks run between chunks.
        except MessageTooLong:
            return self.failure(request, _TOO_LONG)
        except StreamBroken:
            return self.failure(request, "the upstream's reply was cut off")
        response = _response_to(request, head, skimmer.message())
        if response is None or response.result is None:
            return self.failure(request, _TOO_LONG)
        return replace(response, is_partial=True)

    def failure(self, request: RpcRequest, cause: str) -> RpcResponse:
        """Return the failure for a request that got no response: a timeout if its time is up."""
        if self.clock() >= request.ends_at:
            return RpcResponse(failure=Failure.TIMEOUT, cause="the upstream did not answer in time")
        return RpcResponse(failure=Failure.BROKEN, cause=cause)

    def _redirects_to_trailing_slash(self, response: Response) -> bool:
        """Whether the server insists on a trailing slash, which a policy's URL never has."""
        path = urlsplit(self._url).path
        if response.status not in (307, 308) or not path:  # With no path, the request went to `/` already.
            return False
        return header(response.headers, "location").partition("?")[0].endswith(f"{path}/")

    def _response_in_body(self, reply: Reply, request: RpcRequest) -> RpcResponse:
        """Interpret a reply that is not an event stream."""
        head = reply.response
        if head is None or reply.failure:
            return self.failure(request, reply.cause)
        if not reply.fits(self.limit_bytes):
            return self.failure(request, _TOO_LONG)
        message = members_or_none(head.body) or {}
        # An error that is the whole body can only be about this request, even if it lacks the id.
        code = None if "result" in message else mcp.error_code(message.get("error", ""))
        if code is not None or head.status >= 300:
            is_rejected = "result" not in message and rejections.is_http_rejection(
                head.status,
                code,
                has_id=_is_same_id(message.get("id", "null"), request.id),
                in_session=bool(header(request.headers, mcp.SESSION_HEADER)),
            )
            rejection = f"it refused the request with the status {head.status}" if is_rejected else ""
            return RpcResponse(head, error=None if code is None else message["error"], rejection=rejection)
        return _response_to(request, head, message) or self.failure(
            request, f"the upstream's {head.status} held no answer to the call"
        )


@dataclass(slots=True)
class _StreamFollower:
    """Reads a request's event stream until the response, resuming it whenever the server closes it early."""

    endpoint: McpEndpoint
    request: RpcRequest
    last_event_id: bytes | None = None
    had_begun: bool = False
    pause_s: float = MIN_RESUME_PAUSE_S
    size_bytes: int = 0
    """The size of all the complete lines so far, over every stream of this request."""

    async def follow(self, reply: Reply) -> RpcResponse:
        """Read the stream in the reply to the POST, and resume it if it ends without the response."""
        if response := await self._read_stream(reply):
            return response
        await self._pause()
        return await self.resume()

    async def resume(self) -> RpcResponse:
        """Reopen the stream after the last event, for as long as time and the limit allow."""
        endpoint, request = self.endpoint, self.request
        while self.last_event_id and self._may_go_on():
            headers = endpoint.with_new_keys(without_headers(request.headers, _NOT_FOR_RESUMING))
            headers.append(("last-event-id", self.last_event_id.decode("latin-1")))
            reply = await endpoint.send(
                "GET", request.query, headers, b"", ends_at=request.ends_at, repeatable=True
            )
            head = reply.response
            if head is None or head.status != 200 or not is_event_stream(head):
                reply.close()
                break
            if response := await self._read_stream(reply):
                return response
            await self._pause()
        if self.size_bytes > endpoint.limit_bytes:
            return endpoint.failure(request, "the upstream's stream was longer than limits.response")
        return endpoint.failure(request, "the upstream's stream ended with no answer")

    async def _read_stream(self, reply: Reply) -> RpcResponse | None:
        """Read one stream, and close it. Returns None if it ends without the response."""
        assert reply.response
        reader, chunk, line = EventReader(), reply.response.body, bytearray()
        head = Response(reply.response.status, reply.response.headers, b"")
        event_bytes = 0
        try:
            while True:
                event_bytes += len(chunk)
                for event in reader.feed(chunk):
                    event_bytes = 0
                    if response := await self._handle_event(head, event):
                        return response
                # `line` keeps the unfinished last line, in case that grows too long and must be skimmed.
                if whole_lines_bytes := max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1:
                    self.size_bytes += len(line) + whole_lines_bytes
                    line.clear()
                line += chunk[whole_lines_bytes:]
                if len(line) > self.endpoint.limit_bytes:
                    return await self.endpoint.skim(self.request, reply, bytes(line).removeprefix(b"data:"))
                if not (reply.rest and self._may_go_on()):
                    return None
                if not (chunk := await self._read(reply.rest, chunk, event_bytes)):
                    return None
        except StreamBroken:
            return None
        finally:
            reply.close()

    async def _read(self, rest: Stream, last_chunk: bytes, event_bytes: int) -> bytes:
        """Return the next chunk. After `event_bytes` of a long event, that is all the rest of the event."""
        if event_bytes <= UNCOUNTED_REPLY_BYTES:
            return await rest.read(self._time_left_s())
        room_bytes, tail = max(0, self.endpoint.limit_bytes - event_bytes), last_chunk[-2:]
        event = Collector(room_bytes, RESULT_COPIES)
        try:
            while chunk := await rest.read(self._time_left_s() + event.waited_s):
                await event.add(chunk)
                seen = tail + chunk
                if any(end in seen for end in _EVENT_ENDS) or event.size_bytes > room_bytes:
                    break
                tail = seen[-2:]
            return await event.finish()
        finally:
            self.request.ends_at += event.waited_s
            event.close()

    async def _handle_event(self, head: Response, event: SseEvent) -> RpcResponse | None:
        """Return the response if the event holds it. Otherwise note the event, and tell the listener."""
        message = members_or_none(event.data) or {}
        if response := _response_to(self.request, head, message):
            response.had_begun = self.had_begun
            return response
        self.last_event_id = event.id or self.last_event_id
        if event.retry_ms is not None:
            self.pause_s = max(MIN_RESUME_PAUSE_S, event.retry_ms / 1000)
        method = text_in(message, "method")
        if method:
            self.had_begun = True
            self.request.extend_deadline(self.endpoint.clock())
        if method or not event.data:
            await self.request.listener(head, event, message)
        return None

    async def _pause(self) -> None:
        if self.last_event_id and self._may_go_on():
            await asyncio.sleep(min(self.pause_s, self._time_left_s()))

    def _may_go_on(self) -> bool:
        return self._time_left_s() > 0 and self.size_bytes <= self.endpoint.limit_bytes

    def _time_left_s(self) -> float:
        return self.request.ends_at - self.endpoint.clock()


def _response_to(request: RpcRequest, head: Response, message: Members) -> RpcResponse | None:
    """Return the message as the response to this request, or None if it is something else.

    A server numbers its own requests as it likes, so an equal id alone does not make a message the response.
    """
    if "method" in message or not _is_same_id(message.get("id", "null"), request.id):
        return None
    result, error = message.get("result", "null"), message.get("error", "null")
    if result == "null" and error != "null":
        return RpcResponse(head, error=error)
    members = members_or_none(result) if error == "null" else None
    return None if members is None else RpcResponse(head, members, result)


def _is_same_id(received: str, sent: str) -> bool:
    """Compare two ids that are given as JSON text. The same string may be escaped in different ways."""
    return received == sent or (received[0] == sent[0] == '"' and json.loads(received) == json.loads(sent))
