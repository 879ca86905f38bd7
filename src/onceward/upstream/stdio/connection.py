"""The JSON-RPC messages to and from one process of a server, and which response belongs to which request."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from email.utils import formatdate

from onceward.model.messages import Response
from onceward.model.replies import Failure
from onceward.upstream.mcp.rpc import RpcRequest, RpcResponse
from onceward.upstream.stdio.messages import Message, messages_in
from onceward.upstream.stdio.process import ServerProcess
from onceward.wire import mcp
from onceward.wire.json_members import members_or_none
from onceward.wire.lines import Written, from_thread
from onceward.wire.mcp import NO_ID, ErrorCode

ENDED = "the MCP server ended before it answered"
TOO_LONG = "the MCP server's reply was longer than limits.response"

OnMessage = Callable[[Message], Awaitable[None]]
OnResponse = Callable[[Message | None], Awaitable[None]]
"""Gets the response to one request, or None if the process's output has ended without it."""


class NotSent(Exception):
    """No byte of a message reached the server, and none will. Its text is a clause that says why."""


class Connection:
    """Hands each response to whoever waits for it, and the server's other messages to `on_message`.

    The next message is not read until a handler has returned, so their order is kept.
    """

    def __init__(
        self, process: ServerProcess, clock: Callable[[], float], limit_bytes: int, on_message: OnMessage
    ) -> None:
        self.process = process
        self.has_answered = False
        self.is_open = True
        """Whether it takes new messages. Responses are awaited for as long as anything holds the output open,
        because the real server may have outlived the command that started it."""
        self._clock, self._limit_bytes, self._on_message = clock, limit_bytes, on_message
        self._waiting: dict[str, OnResponse] = {}
        self._calls: dict[str, RpcRequest] = {}
        self.reading = asyncio.create_task(self._read())
        """When this ends or is cancelled, those who still wait are told."""

    async def send(self, text: bytes, ends_at: float = math.inf) -> None:
        """Send a message, or at least a part of it. Raises `NotSent`."""
        left_s, written = ends_at - self._clock(), Written.CLOSED
        if left_s <= 0:
            written = Written.TOO_LATE
        elif self.is_open:
            written = await self.process.input.write(text, None if left_s == math.inf else left_s)
        if written is Written.TOO_LATE:
            raise NotSent("the MCP server did not take it in time")
        if written is Written.CLOSED:
            self.is_open = False
            raise NotSent("the MCP server has ended")

    async def send_if_open(self, text: bytes) -> None:
        """Send a response, which is of no use to any other process."""
        with suppress(NotSent):
            await self.send(text)

    async def request(self, request_id: str, text: bytes, on_response: OnResponse, ends_at: float) -> None:
        """Send a request. Unless this raises `NotSent`, `on_response` is called once."""
        if mcp.normal_id(request_id) in self._waiting:
            raise NotSent("an earlier request with the same id has not been answered")
        self._waiting[mcp.normal_id(request_id)] = on_response
        try:
            await self.send(text, ends_at)
        except NotSent:
            if self.forget(request_id):  # Otherwise `on_response` has been told that the process has ended.
                raise

    def forget(self, request_id: str) -> bool:
        """Drop the request's response when it comes. Returns whether one was still awaited."""
        return self._waiting.pop(mcp.normal_id(request_id), None) is not None

    async def call(self, request: RpcRequest, body: bytes) -> RpcResponse:
        """Send a request and return its response, or the failure that came instead. Raises `NotSent`."""
        answer: asyncio.Future[Message | None] = asyncio.get_running_loop().create_future()

        async def on_response(message: Message | None) -> None:
            answer.set_result(message)

        await self.request(request.id, body, on_response, request.ends_at)
        self._calls[request.id] = request
        try:
            while not answer.done() and self._clock() < request.ends_at:
                await asyncio.wait([answer], timeout=request.ends_at - self._clock())
        finally:
            self._calls.pop(request.id, None)
            self.forget(request.id)
        if not answer.done():
            return RpcResponse(failure=Failure.TIMEOUT, cause="the MCP server did not answer in time")
        return _as_response(answer.result(), may_be_partial=request.overflow is not None)

    async def _read(self) -> None:
        try:
            async for message in from_thread(messages_in(self.process.output, self._limit_bytes)):
                await self._handle(message)
        finally:
            self.is_open = False
            while self._waiting:
                await self._waiting.popitem()[1](None)

    async def _handle(self, message: Message) -> None:
        if message.is_request or message.method == mcp.PROGRESS:
            # A server's request does not say which call it belongs to, so every call gets more time.
            for request in self._calls.values():
                request.extend_deadline(self._clock())
        if message.is_request and (message.is_too_long or not self.is_open):
            too_long = mcp.error(message.id, ErrorCode.INVALID_REQUEST, "It is longer than limits.response.")
            await self.send_if_open(too_long)
        elif message.method or message.id == NO_ID:
            await self._on_message(message)
        elif on_response := self._waiting.pop(mcp.normal_id(message.id), None):
            self.has_answered = True
            await on_response(message)


def _as_response(message: Message | None, *, may_be_partial: bool) -> RpcResponse:
    """Give a response the HTTP status and date that the engine expects of every reply."""
    if message is None:
        return RpcResponse(failure=Failure.BROKEN, cause=ENDED)
    result_text, error = message.members.get("result", ""), message.members.get("error", "")
    result, code = members_or_none(result_text), mcp.error_code(error)
    if message.is_too_long and not (may_be_partial and result is not None):
        return RpcResponse(failure=Failure.BROKEN, cause=TOO_LONG)
    status = 400 if result is None and code == ErrorCode.UNSUPPORTED_REVISION else 200
    head = Response(status, [("date", formatdate(usegmt=True))], b"")
    if result is not None:
        return RpcResponse(head, result, result_text, is_partial=message.is_too_long)
    if code is not None:
        return RpcResponse(head, error=error)
    return RpcResponse(
        failure=Failure.BROKEN, cause="the MCP server's reply had neither a result nor an error"
    )
