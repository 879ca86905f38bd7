"""Passes messages between a client on stdio and its server, and hands each `tools/call` to the engine.

Two things could stop a write halfway, and do not reach the server while one is under way: the client's
cancellation, and its leaving. The list of tools is the one message that is changed: see `again_argument`.

One task reads the client, and another passes its requests on in their order. So the client's answers and
cancellations are still read while a request waits, as one does for a restart of the server.
"""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from onceward.engine.engine import Engine
from onceward.engine.routing import PARSED_IN_PLACE_BYTES
from onceward.logs import Log
from onceward.proxy.mcp.again_argument import is_confirmable, with_argument
from onceward.proxy.mcp.messages import TOOL_CALL, ClientMessage, MalformedMessage, check_size, parse_message
from onceward.proxy.stdio.client import Client
from onceward.proxy.stdio.naming import Naming
from onceward.proxy.stdio.tool_call import ToolCall
from onceward.proxy.stdio.wrapper import Wrapper
from onceward.upstream.mcp.hints import HintCache
from onceward.upstream.mcp.session import McpError, Tool, tools_in
from onceward.upstream.stdio.connection import ENDED, TOO_LONG, NotSent
from onceward.upstream.stdio.messages import Message
from onceward.upstream.stdio.process import ServerProcess
from onceward.upstream.stdio.transport import CommandTransport
from onceward.wire import mcp
from onceward.wire.json_members import members_of, members_or_none, text_in
from onceward.wire.lines import Line
from onceward.wire.mcp import NO_ID, ErrorCode

MAX_QUEUED = 64
ORDER_KEPT_FOR_S = 1.0
"""How long a message waits for the tool calls before it to be sent. One of those may wait for minutes."""
LEAVING_GRACE_S = 1.0
"""How long a client that has left may still take an answer."""
ANSWERS_REMEMBERED = 64
"""For this many of the latest calls, a cancellation that crossed the answer is still noticed."""

log = Log(__name__)


class _Queued(NamedTuple):
    message: ClientMessage
    text: bytes
    arrived_at: float


class StdioDoor:
    def __init__(
        self, engine: Engine, process: ServerProcess, client: Client, naming: Naming, ledger_flag: str
    ) -> None:
        """`process` is the first of the server's, which has just been started."""
        upstream = engine.policy.wrapped or ""
        transport = engine.transports[upstream]
        assert isinstance(transport, CommandTransport)
        self._server = transport.server
        self._server.on_message = self._from_server
        self.failed_start = self._server.adopt(process)
        """This gets a clause that says why, if that process ends without having answered anything."""
        self._client, self._limits = client, engine.policy.limits
        # One process keeps its tools until it says otherwise, or the client lists them anew.
        self._hints = HintCache(self._server.clock, kept_s=math.inf)
        self._wrapper = Wrapper(engine, upstream, self._server, client, self._hints, naming, ledger_flag)
        self._wants_argument = partial(is_confirmable, engine.policy, upstream)
        self._queue: asyncio.Queue[_Queued] = asyncio.Queue(MAX_QUEUED)
        self._calls: dict[asyncio.Task[None], ToolCall] = {}
        self._answered: dict[str, Callable[[], None]] = {}
        """For the id of each recent call, what records that the client never took its answer."""

    async def serve(self, stop: asyncio.Future[None]) -> None:
        """Serve until the client leaves, `stop` is done or the server fails to start. Writes are finished."""
        async with asyncio.TaskGroup() as tasks:
            reading, passing = (
                tasks.create_task(self._read_client()),
                tasks.create_task(self._pass_on_queue()),
            )
            endings: list[asyncio.Future[Any]] = [reading, stop, self.failed_start]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            reading.cancel()
            await self._note_leaving()
            passing.cancel()
            await self._finish_writes()

    # From the client.

    async def _read_client(self) -> None:
        async for line in self._client.lines(self._limits.request):
            try:
                if line.text:
                    await self._take(await self._parse(line), line.text)
            except MalformedMessage as error:
                await self._refuse(line.text, error)

    async def _parse(self, line: Line) -> ClientMessage:
        if line.is_too_long:
            cause = f"it is longer than limits.request, which is {self._limits.request:,} bytes"
            raise MalformedMessage(ErrorCode.INVALID_REQUEST, cause)
        if len(line.text) <= PARSED_IN_PLACE_BYTES:
            return parse_message(line.text)
        await asyncio.to_thread(check_size, line.text, self._limits)
        return await asyncio.to_thread(parse_message, line.text)

    async def _refuse(self, text: bytes, error: MalformedMessage) -> None:
        """Tell whoever waits under the message's id: for a response, that is the server."""
        if mcp.begins_as_response(text):
            refusal = mcp.error(mcp.find_id(text), error.code, f"The client's answer was dropped: {error}.")
            await self._server.answer(members_of(refusal.decode()))
        else:
            await self._client.send(_not_sent(mcp.find_id(text), error.code, error))

    async def _take(self, message: ClientMessage, text: bytes) -> None:
        if message.method is None:
            await self._server.answer(members_of(text.decode()))
        elif not (message.method == mcp.CANCELLED and self._cancel_tool_call(message)):
            await self._queue.put(_Queued(message, text, self._server.clock()))

    async def _pass_on_queue(self) -> None:
        while True:
            await self._pass_on(await self._queue.get())
            self._queue.task_done()

    async def _pass_on(self, queued: _Queued) -> None:
        message, text, arrived_at = queued
        # A server that works through its input in turn must not get a read before the write that preceded it.
        if earlier := [call.sent for call in self._calls.values() if not call.sent.done()]:
            await asyncio.wait(earlier, timeout=arrived_at + ORDER_KEPT_FOR_S - self._server.clock())
        self._server.note(message.method or "", message.params)
        if message.method == TOOL_CALL:
            call = ToolCall(self._wrapper, message)
            task = asyncio.create_task(self._run(call))
            self._calls[task] = call
            task.add_done_callback(self._calls.pop)
        elif message.method == mcp.CANCELLED:
            if not self._cancel_tool_call(message) and self._server.forget(_cancelled_id(message)):
                await self._server.notify(text)
        elif message.id == NO_ID:
            await self._server.notify(text)
        else:
            await self._forward(message, text)

    async def _run(self, call: ToolCall) -> None:
        try:
            await call.run()
        except Exception:
            log.exception("A tool call could not be answered.", tool=call.message.tool)
            text = "Onceward failed while serving this call, which may have succeeded. Do not change it."
            await self._client.send(mcp.error(call.message.id, ErrorCode.INTERNAL_ERROR, text))
        self._answered[mcp.normal_id(call.message.id)] = call.note_missed
        if len(self._answered) > ANSWERS_REMEMBERED:
            del self._answered[next(iter(self._answered))]

    def _cancel_tool_call(self, cancellation: ClientMessage) -> bool:
        """Returns whether the request is a running tool call. If it is a write, it goes on and is stored."""
        request_id = _cancelled_id(cancellation)
        running = [call for task, call in self._calls.items() if not task.done()]
        calls = [call for call in running if mcp.normal_id(call.message.id) == request_id]
        for call in calls:
            call.cancel()
        if not calls and (note_missed := self._answered.pop(request_id, None)):
            note_missed()
        return bool(calls)

    async def _forward(self, request: ClientMessage, text: bytes) -> None:
        """Pass on a request that is no tool call. Its response is passed back when it comes."""
        try:
            await self._server.connect(math.inf)
            asks_for_list = request.method == "tools/list" and not text_in(request.params, "cursor")
            on_list = self._hints.expect_list(self._wrapper.process_key) if asks_for_list else None
            await self._server.forward(request.id, text, partial(self._pass_back, request, on_list))
        except NotSent as error:
            await self._client.send(_not_sent(request.id, ErrorCode.INTERNAL_ERROR, error))

    # From the server.

    async def _pass_back(
        self, request: ClientMessage, on_list: Callable[[list[Tool]], None] | None, response: Message | None
    ) -> None:
        if response is None or response.is_too_long:
            text = f"This message was sent, but {TOO_LONG if response else ENDED}."
            await self._client.send(mcp.error(request.id, ErrorCode.INTERNAL_ERROR, text))
        elif request.method == "tools/list":
            page = members_or_none(response.members.get("result", ""))
            if on_list and page and not text_in(page, "nextCursor"):
                with suppress(McpError):
                    on_list(tools_in(page))
            await self._client.send(with_argument(response.text, self._wants_argument))
        else:
            await self._client.send(response.text)

    async def _from_server(self, message: Message) -> None:
        if message.method == mcp.TOOLS_CHANGED:
            self._hints.clear()
        if message.method == mcp.PROGRESS:
            token = mcp.normal_id(message.params.get("progressToken", NO_ID))
            owners = [call for call in self._calls.values() if call.progress_token == token]
            if owners and all(call.is_cancelled for call in owners):
                return
        await self._client.send(message.text)

    # When the client has left.

    async def _note_leaving(self) -> None:
        """Give the calls a moment, since a script closes its output at once and then reads its answers.

        A client that leaves during a write is no such script, and will not hear that write's answer.
        """
        self._client.note_left()
        for call in self._calls.values():
            if call.is_write:
                call.gone.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(LEAVING_GRACE_S):
                await self._server.decline_requests()
                await self._queue.join()
                if self._calls:
                    await asyncio.wait(self._calls)

    async def _finish_writes(self) -> None:
        while not self._queue.empty():
            if (request_id := self._queue.get_nowait().message.id) != NO_ID:
                await self._client.send(
                    _not_sent(request_id, ErrorCode.INTERNAL_ERROR, "the client has left")
                )
        for call in self._calls.values():
            call.gone.cancel()
        if writes := [call.message.tool for call in self._calls.values() if call.is_write]:
            log.info("The client has left, and its writes are being finished.", tools=writes)
        if self._calls:
            await asyncio.wait(self._calls)


def _cancelled_id(cancellation: ClientMessage) -> str:
    return mcp.normal_id(cancellation.params.get("requestId", NO_ID))


def _not_sent(request_id: str, code: ErrorCode, cause: object) -> bytes:
    return mcp.error(request_id, code, f"This message was not sent: {cause}.")
