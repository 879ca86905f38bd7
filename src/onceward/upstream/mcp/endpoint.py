"""One MCP server's URL: sends it a request, and reads on to the answer, across resumed streams."""

import asyncio
import json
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
from onceward.model.replies import Failure, Reply, StreamBroken
from onceward.upstream.mcp import rejections
from onceward.upstream.mcp.rpc import RpcRequest, RpcResponse
from onceward.upstream.mcp.skimming import MessageTooLong, Skimmer
from onceward.upstream.transport import Transport
from onceward.wire import mcp
from onceward.wire.completeness import is_event_stream
from onceward.wire.json_members import Members, members_or_none, text_in
from onceward.wire.sse import EventReader, SseEvent

RESUMED_AFTER_S = 0.1
"""Unless the server asks for longer."""


_SKIMMED_AT_A_TIME_BYTES = 2**16
_TOO_LONG = "the upstream's answer was longer than limits.response"
_NOT_FOR_RESUMING = frozenset({"content-type", "last-event-id", "mcp-method", "mcp-name"})


class McpEndpoint:
    def __init__(
        self,
        http: Transport,
        url: str,
        clock: Callable[[], float],
        limit_bytes: int,
        holds_idempotency_key: Callable[[str], bool] = lambda _name: False,
    ) -> None:
        """`limit_bytes` bounds an answer that is kept, and all that comes before it.

        `holds_idempotency_key` is given the name of a header.
        """
        self.clock = clock
        self.limit_bytes = limit_bytes
        self._holds_idempotency_key = holds_idempotency_key
        self._http = http
        self._url = url
        self._path = ""
        self._query = urlsplit(url).query

    def with_new_keys(self, headers: Headers) -> Headers:
        """For any request but the tool call, since a server spends an idempotency key on the first it gets.

        A key is replaced and not left out, since a server may demand one on every request.
        """
        return [
            (name, quoted_like(value, str(uuid4())) if self._holds_idempotency_key(name) else value)
            for name, value in headers
        ]

    async def send(
        self, method: str, query: str, headers: Headers, body: bytes, *, ends_at: float, repeatable: bool
    ) -> Reply:
        """`query` is the caller's. The reply's body is unread, and it has to be closed."""
        query = with_parameters_of(self._query, query)

        async def send_to(path: str) -> Reply:
            request = Request(method, path, query, headers, body)
            return await self._http.send(request, ends_at=ends_at, buffer_bytes=0, repeatable=repeatable)

        reply = await send_to(path := self._path)
        if not path and reply.response and self._wants_a_slash(reply.response):
            reply.close()
            self._path = "/"
            return await send_to(self._path)
        return reply

    async def ask(self, question: RpcRequest, body: bytes, *, repeatable: bool) -> RpcResponse:
        reply = await self.send(
            "POST", question.query, question.headers, body, ends_at=question.ends_at, repeatable=repeatable
        )
        try:
            if reply.response is None:
                return RpcResponse(failure=reply.failure, cause=reply.cause)
            if reply.response.status == 200 and is_event_stream(reply.response):
                return await _Following(self, question).from_reply(reply)
            if reply.rest:
                await reply.gather(self.limit_bytes, lambda: question.ends_at - self.clock())
            if reply.response.status == 200 and not (reply.failure or reply.fits(self.limit_bytes)):
                return await self.skim(question, reply, reply.response.body)
            return self._answer_in(reply, question)
        finally:
            reply.close()

    async def resume(self, question: RpcRequest, last_event_id: bytes) -> RpcResponse:
        """Take up the stream of a request that was sent earlier, perhaps by another process."""
        return await _Following(self, question, last_event_id, had_begun=True).resumed()

    async def skim(self, question: RpcRequest, reply: Reply, start: bytes) -> RpcResponse:
        """Read on through a message that has passed the limit. In a stream it must be on one line."""
        if question.overflow is None or reply.response is None:
            return self.unanswered(question, _TOO_LONG)
        head, skimmer = replace(reply.response, body=b""), Skimmer(self.limit_bytes)
        unread = memoryview(start)
        try:
            while not skimmer.has_ended:
                if not unread and reply.rest:
                    unread = memoryview(await reply.rest.read(question.ends_at - self.clock()))
                chunk, unread = bytes(unread[:_SKIMMED_AT_A_TIME_BYTES]), unread[_SKIMMED_AT_A_TIME_BYTES:]
                if not chunk or self.clock() >= question.ends_at:
                    raise StreamBroken
                line = chunk.splitlines()[0] if is_event_stream(head) else chunk
                if piece := skimmer.feed(line):
                    await question.overflow(head, piece)
                if line != chunk and not skimmer.has_ended:
                    raise MessageTooLong
                await asyncio.sleep(0)
        except MessageTooLong:
            return self.unanswered(question, _TOO_LONG)
        except StreamBroken:
            return self.unanswered(question, "the upstream's reply was cut off")
        answer = _answer_to(question, head, skimmer.message())
        if answer is None or answer.result is None:
            return self.unanswered(question, _TOO_LONG)
        return replace(answer, is_partial=True)

    def unanswered(self, question: RpcRequest, cause: str) -> RpcResponse:
        if self.clock() >= question.ends_at:
            return RpcResponse(failure=Failure.TIMEOUT, cause="the upstream did not answer in time")
        return RpcResponse(failure=Failure.BROKEN, cause=cause)

    def _wants_a_slash(self, response: Response) -> bool:
        """A policy's URL has no trailing slash, and some servers insist on one."""
        if response.status not in (307, 308):
            return False
        return header(response.headers, "location").partition("?")[0].endswith(urlsplit(self._url).path + "/")

    def _answer_in(self, reply: Reply, question: RpcRequest) -> RpcResponse:
        head = reply.response
        if head is None or reply.failure:
            return self.unanswered(question, reply.cause)
        if not reply.fits(self.limit_bytes):
            return self.unanswered(question, _TOO_LONG)
        message = members_or_none(head.body) or {}
        # An error in a body of its own can only be about this request, though it may not know the id.
        code = None if "result" in message else mcp.error_code(message.get("error", ""))
        if code is not None or head.status >= 300:
            is_rejected = "result" not in message and rejections.is_http_rejection(
                head.status,
                code,
                has_id=_is_same_id(message.get("id", "null"), question.id),
                in_session=bool(header(question.headers, mcp.SESSION_HEADER)),
            )
            rejection = f"it refused the request with the status {head.status}" if is_rejected else ""
            return RpcResponse(head, error=None if code is None else message["error"], rejection=rejection)
        return _answer_to(question, head, message) or self.unanswered(
            question, f"the upstream's {head.status} held no answer to the call"
        )


@dataclass(slots=True)
class _Following:
    """A server may close a stream before its answer, for the client to fetch the rest."""

    endpoint: McpEndpoint
    question: RpcRequest
    last_event_id: bytes | None = None
    had_begun: bool = False
    pause_s: float = RESUMED_AFTER_S
    size_bytes: int = 0
    """Of the lines that have ended."""

    async def from_reply(self, reply: Reply) -> RpcResponse:
        if answer := await self._read(reply):
            return answer
        await self._pause()
        return await self.resumed()

    async def resumed(self) -> RpcResponse:
        endpoint, question = self.endpoint, self.question
        while self.last_event_id and self._may_go_on():
            headers = endpoint.with_new_keys(without_headers(question.headers, _NOT_FOR_RESUMING))
            headers.append(("last-event-id", self.last_event_id.decode("latin-1")))
            reply = await endpoint.send(
                "GET", question.query, headers, b"", ends_at=question.ends_at, repeatable=True
            )
            head = reply.response
            if head is None or head.status != 200 or not is_event_stream(head):
                reply.close()
                break
            if answer := await self._read(reply):
                return answer
            await self._pause()
        if self.size_bytes > endpoint.limit_bytes:
            return endpoint.unanswered(question, "the upstream's stream was longer than limits.response")
        return endpoint.unanswered(question, "the upstream's stream ended with no answer")

    async def _read(self, reply: Reply) -> RpcResponse | None:
        assert reply.response
        reader, chunk, line = EventReader(), reply.response.body, bytearray()
        head = Response(reply.response.status, reply.response.headers, b"")
        try:
            while True:
                for event in reader.feed(chunk):
                    if answer := await self._take(head, event):
                        return answer
                if ends := max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1:
                    self.size_bytes += len(line) + ends
                    line.clear()
                line += chunk[ends:]
                if len(line) > self.endpoint.limit_bytes:
                    return await self.endpoint.skim(self.question, reply, bytes(line).removeprefix(b"data:"))
                if not (reply.rest and self._may_go_on()):
                    return None
                if not (chunk := await reply.rest.read(self._time_left_s())):
                    return None
        except StreamBroken:
            return None
        finally:
            reply.close()

    async def _take(self, head: Response, event: SseEvent) -> RpcResponse | None:
        message = members_or_none(event.data) or {}
        if answer := _answer_to(self.question, head, message):
            answer.had_begun = self.had_begun
            return answer
        self.last_event_id = event.id or self.last_event_id
        if event.retry_ms is not None:
            self.pause_s = max(RESUMED_AFTER_S, event.retry_ms / 1000)
        method = text_in(message, "method")
        if method:
            self.had_begun = True
            self.question.extend(self.endpoint.clock())
        if method or not event.data:
            await self.question.listener(head, event, message)
        return None

    async def _pause(self) -> None:
        if self.last_event_id and self._may_go_on():
            await asyncio.sleep(min(self.pause_s, self._time_left_s()))

    def _may_go_on(self) -> bool:
        return self._time_left_s() > 0 and self.size_bytes <= self.endpoint.limit_bytes

    def _time_left_s(self) -> float:
        return self.question.ends_at - self.endpoint.clock()


def _answer_to(question: RpcRequest, head: Response, message: Members) -> RpcResponse | None:
    """A server numbers its own requests as it likes, so an equal id alone proves nothing."""
    if "method" in message or not _is_same_id(message.get("id", "null"), question.id):
        return None
    result, error = message.get("result", "null"), message.get("error", "null")
    if result == "null" and error != "null":
        return RpcResponse(head, error=error)
    members = members_or_none(result) if error == "null" else None
    return None if members is None else RpcResponse(head, members, result)


def _is_same_id(heard: str, asked: str) -> bool:
    return heard == asked or (heard[0] == asked[0] == '"' and json.loads(heard) == json.loads(asked))
