"""An MCP server on stdio, which is started when it is first needed and again whenever it has died.

Its client does not notice a restart: the new process gets the client's handshake before anything else.
"""

import asyncio
import json
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from onceward.logs import Log
from onceward.model.messages import Headers, Request
from onceward.model.replies import Failure
from onceward.upstream.mcp.rpc import RpcRequest, RpcResponse, ignore_event
from onceward.upstream.stdio import roots
from onceward.upstream.stdio.connection import Connection, NotSent, OnMessage, OnResponse
from onceward.upstream.stdio.handshake import INITIALIZED, Handshake
from onceward.upstream.stdio.messages import Message
from onceward.upstream.stdio.process import CannotStart, Command, ServerProcess
from onceward.wire import mcp
from onceward.wire.json_members import Members, join_members
from onceward.wire.mcp import NO_ID

T = TypeVar("T")

START_TIMEOUT_S = 60.0
LAST_OUTPUT_S = 1.0
"""How long the output of a process that has exited may hold up the next start, or a stop."""
OWN_IDS = range(2_000_000_000, 2**31)
"""The ids of Onceward's requests. Clients count from 0, and some servers take only 32-bit numbers."""
NO_ROOTS = "the MCP server has not been given its client's roots"

log = Log(__name__)


class StdioServer:
    """It is an `Endpoint`, so an `McpSession` can use it. A client's own requests go through `forward`."""

    def __init__(self, command: Command, clock: Callable[[], float], limit_bytes: int) -> None:
        self.clock = clock
        self.handshake = Handshake()
        self.roots = roots.Roots(clock)
        self.on_message: OnMessage | None = None
        """Gets the server's notifications and requests. Without it, a request is declined."""
        self.starts = 0
        self._command, self._limit_bytes = command, limit_bytes
        self._requests_made = 0
        self._connections: list[Connection] = []
        """The current one is last. Any before it still has its output held open."""
        self._starting: asyncio.Task[None] | None = None
        self._watching: asyncio.Task[None] | None = None
        self._asked: dict[str, str] = {}
        """The ids of the server's unanswered requests, by the id that the client was given for each."""
        self._failed_start: asyncio.Future[str] | None = None
        self._why_closed: str | None = None

    # The process.

    def adopt(self, process: ServerProcess) -> asyncio.Future[str]:
        """Use this as the first process. If it ends without having answered anything, no other is started.

        The future then gets a clause that says how it ended.
        """
        self._attach(process)
        self._failed_start = asyncio.get_running_loop().create_future()
        return self._failed_start

    async def connect(self, ends_at: float) -> Connection:
        """Return a process that is ready, and start one if need be. Raises `NotSent`."""
        if self._why_closed:
            raise NotSent(self._why_closed)
        if self._starting is None or self._starting.done():
            if self._connections and self._connections[-1].is_open:
                return self._connections[-1]
            self._starting = asyncio.create_task(self._start())
            self._starting.add_done_callback(self._log_failed_start)
        starting = self._starting
        await asyncio.wait([starting], timeout=min(ends_at - self.clock(), 2 * START_TIMEOUT_S))
        if not starting.done() or starting.cancelled():
            raise NotSent("the MCP server has not finished starting")
        starting.result()
        return self._connections[-1]

    async def close(self) -> None:
        """End the server's process, and start no other."""
        self._why_closed = "the MCP server is being stopped"
        if self._starting:
            self._starting.cancel()
        if self._watching:
            await self._connections[-1].process.stop()
            await asyncio.wait([self._watching], timeout=2 * LAST_OUTPUT_S)
        for connection in self._connections:
            connection.reading.cancel()

    # A client's messages.

    def note(self, method: str, params: Members) -> None:
        """Take note of a message that the server's one client is sending, for a restart."""
        self.handshake.note(method, params)
        if method == INITIALIZED and self.handshake.offers_roots:
            self.roots.note_handshake()

    async def forward(
        self, request_id: str, text: bytes, on_response: OnResponse, ends_at: float = math.inf
    ) -> None:
        """Send a request. Raises `NotSent`."""
        await self._on_process(ends_at, lambda to: to.request(request_id, text, on_response, ends_at))

    def forget(self, request_id: str) -> bool:
        """Drop the response to a forwarded request. Returns whether one was still awaited."""
        return any(each.forget(request_id) for each in self._connections)

    async def notify(self, text: bytes, ends_at: float = math.inf) -> bool:
        """Send a notification, and return whether it was sent. Only a process that is ready gets one."""
        if self._connections and (self._starting is None or self._starting.done()):
            with suppress(NotSent):
                await self._connections[-1].send(text, ends_at)
                return True
        return False

    async def answer(self, response: Members) -> None:
        """Send a response to the process that asked for it, if that is still running."""
        if own_id := self._asked.pop(mcp.normal_id(response.get("id", NO_ID)), None):
            await self._connections[-1].send_if_open(join_members(response | {"id": own_id}).encode())
            self.roots.note_answer(own_id)

    async def decline_requests(self) -> None:
        """Decline all that the server has asked or will ask, since a tool may be waiting for the answer."""
        self.on_message = None
        while self._asked:
            await self._connections[-1].send_if_open(mcp.nobody_to_ask(self._asked.popitem()[1], ""))

    # The `Endpoint`.

    def new_id(self) -> str:
        self._requests_made += 1
        return str(OWN_IDS[self._requests_made % len(OWN_IDS)])

    def with_new_keys(self, headers: Headers) -> Headers:
        return headers

    async def call(self, request: RpcRequest, body: bytes, *, repeatable: bool) -> RpcResponse:
        try:
            return await self._on_process(request.ends_at, lambda to: to.call(request, body))
        except NotSent as error:
            return RpcResponse(failure=Failure.UNREACHABLE, cause=str(error))

    async def send_one_way(self, request: Request, ends_at: float) -> bool:
        return await self.notify(request.body, ends_at)

    async def _on_process(self, ends_at: float, send: Callable[[Connection], Awaitable[T]]) -> T:
        """A process that has only just died takes no byte of a request, which then goes to the next one."""
        connection = await self.connect(ends_at)
        try:
            return await send(connection)
        except NotSent:
            if connection.is_open:
                raise
        return await send(await self.connect(ends_at))

    async def _start(self) -> None:
        """Start a process, and set it up as the client set up the first. Raises `NotSent`."""
        if self._watching:  # Two processes of one server must not run at once.
            await self._connections[-1].process.stop()
            await asyncio.wait([self._watching])
        if self._why_closed:
            raise NotSent(self._why_closed)
        try:
            connection = self._attach(ServerProcess(self._command))
        except CannotStart as error:
            raise NotSent(str(error)) from None
        try:
            await self._repeat_handshake(connection)
        except NotSent:
            connection.is_open = False
            connection.process.kill()
            raise

    def _log_failed_start(self, starting: asyncio.Task[None]) -> None:
        if not starting.cancelled() and (error := starting.exception()) and not self._why_closed:
            log.warning(f"The MCP server is not running: {error}.")

    async def _repeat_handshake(self, connection: Connection) -> None:
        ends_at = self.clock() + START_TIMEOUT_S
        for method, params in self.handshake.messages:
            if method == INITIALIZED:
                self.note(method, {})
                await connection.send(mcp.INITIALIZED_MESSAGE, ends_at)
                continue
            request = RpcRequest(self.new_id(), "", [], ends_at, ignore_event)
            response = await connection.call(request, mcp.request(request.id, method, params))
            if response.failure or (method == "initialize" and response.result is None):
                raise NotSent(f"the MCP server could not be started again, because {response.why_no_result}")
        if self.roots.were_ever_asked_for and not (self.on_message and await self.roots.wait()):
            raise NotSent(NO_ROOTS)

    def _attach(self, process: ServerProcess) -> Connection:
        self.starts += 1
        connection = Connection(process, self.clock, self._limit_bytes, self._pass_on)
        self._connections = [*(each for each in self._connections if not each.reading.done()), connection]
        self._watching = asyncio.create_task(self._watch(connection))
        return connection

    async def _watch(self, connection: Connection) -> None:
        """Wait until the process or its output ends, and clear up after it."""
        either: list[asyncio.Future[Any]] = [connection.reading, connection.process.exited()]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        connection.is_open = False
        status = await connection.process.stop()
        await asyncio.wait([connection.reading], timeout=LAST_OUTPUT_S)
        asked, self._asked = self._asked, {}
        for request_id in asked:
            await self._tell_client(mcp.cancellation(request_id, "The MCP server has ended."))
        is_as_asked = status == 0 or connection.has_answered or connection.process.was_killed
        if not (self._why_closed and is_as_asked):
            self._report_exit(status, is_failed_start=self.starts == 1 and not connection.has_answered)

    def _report_exit(self, status: int, *, is_failed_start: bool) -> None:
        program = self._command.words[0]
        how = f"was killed by signal {-status}" if status < 0 else f"exited with the status {status}"
        if is_failed_start and self._failed_start:
            self._why_closed = f"`{program}` {how} before it answered anything"
            self._failed_start.set_result(self._why_closed)
        else:
            log.warning(f"The MCP server {how}.", program=program)

    # The server's own messages.

    async def _pass_on(self, message: Message) -> None:
        """Hand on a notification or a request of the server's."""
        if self.on_message is None:
            if message.is_request:
                await self._connections[-1].send_if_open(mcp.nobody_to_ask(message.id, message.method or ""))
        elif message.is_request:
            if message.method == roots.METHOD:
                self.roots.note_request(message.id)
            clients_id = self._clients_id(message.id)
            self._asked[clients_id] = message.id
            await self._tell_client(join_members(message.members | {"id": clients_id}).encode())
        elif message.method == mcp.CANCELLED and (own_id := message.params.get("requestId")):
            # In 2026-07-28 a server can end a client's subscription this way, and that id is the client's.
            was_asked = self._asked.pop(self._clients_id(own_id), "")
            params = message.params | {"requestId": self._clients_id(own_id) if was_asked else own_id}
            await self._tell_client(join_members(message.members | {"params": join_members(params)}).encode())
        else:
            await self.on_message(message)

    async def _tell_client(self, text: bytes) -> None:
        if self.on_message:
            await self.on_message(Message.of(text))

    def _clients_id(self, own_id: str) -> str:
        """A restarted server counts its ids anew, and must not get the answer to an earlier question."""
        own_id = mcp.normal_id(own_id)
        return own_id if self.starts == 1 else json.dumps(f"{self.starts}:{own_id}")
