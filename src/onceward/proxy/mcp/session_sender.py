"""Sends a caller's tool call in the caller's own session, with what comes before the result passed live."""

import json
import math
from collections.abc import AsyncIterator
from dataclasses import replace

from onceward.model.messages import Request, Response, header, without
from onceward.model.replies import Reply
from onceward.proxy.mcp.bookmarks import Bookmark
from onceward.proxy.mcp.messages import TOOL_CALL, Message
from onceward.proxy.mcp.request import McpRequest
from onceward.proxy.mcp.response_writer import ResponseWriter
from onceward.rules.operations.attempts import Send
from onceward.upstream.mcp.answers import RpcResponse
from onceward.upstream.mcp.endpoint import OverflowSink, RpcRequest
from onceward.upstream.mcp.session import Session
from onceward.wire import mcp
from onceward.wire.json_members import Members, joined, text_in
from onceward.wire.sse import Event


class SessionSender:
    """A `Sender` that puts the caller's envelope back around the call that the ledger has."""

    def __init__(
        self, visit: McpRequest, message: Message, outlet: ResponseWriter, *, is_sessionless: bool
    ) -> None:
        self.may_overflow = False
        """Whether a result that is too long to hold may go to the client as it comes."""
        self._endpoint = visit.endpoint
        self._hints = visit.hints
        self._message = message
        self._session = [pair for pair in visit.headers() if mcp.is_transport_header(pair[0])]
        """The headers that the stored call leaves out."""
        self._is_sessionless = is_sessionless
        self._outlet = outlet
        self._bookmark: Bookmark | None = None
        self._gives_up_at = math.inf
        self._last: tuple[Reply, RpcResponse] | None = None

    def for_attempt(self, send: Send) -> "SessionSender":
        self._bookmark = Bookmark(send.op.id, send.attempt, self._message.id)
        self._gives_up_at = send.ends_at + send.op.give_up_after_s
        return self

    def answer_behind(self, response: Response | None) -> RpcResponse | None:
        """What the server said, if this response came from it just now rather than from the ledger."""
        return self._last[1] if self._last and self._last[0].response is response else None

    async def send(
        self,
        base_url: str,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Reply:
        request_id = self._bookmark.upstream_id if self._bookmark else self._message.id
        headers = without(request.headers, {mcp.REQUEST_NAME_HEADER, mcp.UNLISTED_HEADER})
        headers += without(self._session, {name for name, _ in headers})
        body = mcp.request(request_id, TOOL_CALL, self._params(request))
        self._outlet.give_up_long_result()  # An earlier attempt's.
        question = RpcRequest(request_id, request.query, headers, ends_at, self._hear)
        question.silence_s, question.gives_up_at = ends_at - self._endpoint.clock(), self._gives_up_at
        question.overflow = self._overflow(question) if self.may_overflow else None
        answer = await self._endpoint.ask(question, body, repeatable=repeatable)
        if not repeatable and answer.error_text is not None:
            session = Session.of_caller(
                self._endpoint, headers, request.query, ends_at, is_sessionless=self._is_sessionless
            )
            answer = await session.checked_against_list(
                answer, self._message.tool, request.body.decode(), headers
            )
        reply = answer.as_reply()
        self._last = reply, answer
        return reply

    def _params(self, request: Request) -> str:
        params, meta = self._message.params | {"arguments": request.body.decode()}, self._message.meta
        if "traceparent" in meta and (traceparent := header(request.headers, "traceparent")):
            meta = meta | {"traceparent": json.dumps(traceparent)}  # With tracing on, it is the attempt's.
        if meta:
            params["_meta"] = joined({name: meta[name] for name in meta if not name.startswith("onceward/")})
        return joined(params)

    def _overflow(self, question: RpcRequest) -> OverflowSink:
        """A slow client may take as much time as it leaves for learning the outcome."""
        clock, waited_s = self._endpoint.clock, 0.0

        async def spill(head: Response, piece: bytes) -> None:
            nonlocal waited_s
            began_at = clock()
            patience_s = (question.ends_at - began_at - waited_s) / 2
            await self._outlet.pass_long_result(piece, head.headers, patience_s)
            waited_s += clock() - began_at

        return spill

    async def _hear(self, head: Response, event: Event, message: Members) -> None:
        if text_in(message, "method") == "notifications/tools/list_changed":
            self._hints.forget()
        # A read has no bookmark: resumed by the client, its result would pass by the route's `expect`.
        marked = self._bookmark.mark(event) if self._bookmark else replace(event, id=None)
        self._outlet.pass_on(marked, head.headers)
