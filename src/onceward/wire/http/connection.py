"""A caller's HTTP/1.1 connection, parsed by llhttp.

It takes the place of Uvicorn's own, which changes some requests, holds unbounded input, and tells an
application of a hang-up only if it is asking for more of the body.
"""

import asyncio
from collections import deque
from typing import Any, cast
from urllib.parse import unquote

import httptools
import structlog
from uvicorn.config import Config
from uvicorn.server import ServerState

from onceward.model.refusals import Code, Refusal
from onceward.wire.http.asgi import GONE, start_response
from onceward.wire.http.exchange import STATUS_LINES, AsgiExchange
from onceward.wire.http.problems import problem

HEAD_BYTES = 256 * 1024
PIPELINED_REQUESTS = 8
"""With more than these unanswered, a connection is not read, and so a hang-up is not seen."""
KEEP_ALIVE_S = 75
"""Longer than clients and load balancers keep an idle connection, so that they close it first."""

log = structlog.get_logger()


class ServerConnection(asyncio.Protocol):
    """The parser calls the `on_` methods."""

    transport: asyncio.Transport

    def __init__(self, config: Config, server_state: ServerState, **_: object) -> None:
        self._loop = asyncio.get_running_loop()
        self.gone: asyncio.Future[None] = self._loop.create_future()
        self.congestion: asyncio.Future[None] | None = None
        self._app: Any = config.loaded_app
        self._server: Any = server_state
        self._parser = self._new_parser()
        self._url = b""
        self._headers: list[tuple[bytes, bytes]] = []
        self._head_bytes = 0
        self._expects_continue = False
        self._reading: AsgiExchange | None = None
        """The one whose body is arriving."""
        self._cycles: deque[AsgiExchange] = deque()
        """Those yet to be answered. The first is running."""
        self._was_busy = self._is_lingering = False
        self._unsent_bytes = 0
        """When the idle timer last looked."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._server.connections.add(self)
        self._idle_timer = self._loop.call_later(KEEP_ALIVE_S, self._close_if_idle)
        self._scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.3"},
            "scheme": "https" if transport.get_extra_info("sslcontext") else "http",
            "server": (transport.get_extra_info("sockname") or ())[:2] or None,
            "client": (transport.get_extra_info("peername") or ())[:2] or None,
            "root_path": "",
            GONE: self.gone,
        }

    def connection_lost(self, error: Exception | None) -> None:
        self._server.connections.discard(self)
        self._idle_timer.cancel()
        self.gone.set_result(None)
        self.resume_writing()
        while self._cycles:
            self._cycles.pop().wake()
        self._reading = None
        del self._parser  # It and this refer to each other.

    def pause_writing(self) -> None:
        self.congestion = self.congestion or self._loop.create_future()

    def resume_writing(self) -> None:
        if self.congestion:
            self.congestion.set_result(None)
        self.congestion, self._was_busy = None, True

    def shutdown(self) -> None:
        """Uvicorn calls this when it stops."""
        if self._cycles:
            self._cycles[0].keep_alive = False
        else:
            self.transport.close()

    def data_received(self, data: bytes) -> None:
        if self._is_lingering:
            return
        self._was_busy = True
        self._head_bytes += len(data)
        try:
            while data:
                try:
                    self._parser.feed_data(data)
                    break
                except httptools.HttpParserUpgrade as upgrade:
                    data = self._head_without_upgrade() + data[upgrade.args[0] :]
        except httptools.HttpParserError:
            self._refuse(Code.BAD_REQUEST, "the request is not valid HTTP/1.1")
        if self._head_bytes > HEAD_BYTES and not self.transport.is_closing():
            self._refuse(Code.TOO_LARGE, f"the headers are longer than {HEAD_BYTES} bytes")

    def on_message_begin(self) -> None:
        self._url, self._headers, self._expects_continue = b"", [], False

    def on_url(self, url: bytes) -> None:
        self._url += url

    def on_header(self, name: bytes, value: bytes) -> None:
        if self._reading:
            return  # A trailer, which must not pass for a header.
        name, value = name.lower(), value.rstrip(b" \t")
        if name == b"expect":
            self._expects_continue |= value.lower() == b"100-continue"
        elif name == b"transfer-encoding" and value.lower() != b"chunked":
            raise ValueError("only the chunked transfer coding can be passed on")
        self._headers.append((name, value))

    def on_headers_complete(self) -> None:
        self._head_bytes, parser = 0, self._parser
        if parser.should_upgrade():
            return
        url, scope = httptools.parse_url(self._url), self._scope.copy()
        scope["http_version"] = version = parser.get_http_version()
        scope["method"], scope["headers"] = parser.get_method().decode(), self._headers
        scope["raw_path"] = path = url.path or b"/"
        scope["path"], scope["query_string"] = unquote(path.decode("ascii")), url.query or b""
        keep_alive = version != "1.0" and parser.should_keep_alive()
        expects_continue = self._expects_continue and version != "1.0"
        self._reading = AsgiExchange(self, scope, keep_alive=keep_alive, expects_continue=expects_continue)
        self._cycles.append(self._reading)
        if len(self._cycles) == 1:
            self._start()
        elif len(self._cycles) > PIPELINED_REQUESTS:
            self.transport.pause_reading()

    def on_body(self, chunk: bytes) -> None:
        self._head_bytes = 0
        if self._reading:
            self._reading.take_body(chunk)

    def on_message_complete(self) -> None:
        if cycle := self._reading:
            self._reading, cycle.has_more_body = None, False
            cycle.wake()
            self.read_on()  # A long body pauses it, and a hang-up would go unseen.

    def read_on(self) -> None:
        if len(self._cycles) <= PIPELINED_REQUESTS and not self.transport.is_closing():
            self.transport.resume_reading()

    def answered(self) -> None:
        self._was_busy = True
        cycle = self._cycles.popleft()
        if cycle.keep_alive:
            self.read_on()
            if self._cycles:
                self._start()
        elif cycle.has_more_body and self.transport.can_write_eof():
            # To close on a body that is still coming would reset the connection, and lose the answer.
            self._is_lingering = True
            self.transport.write_eof()
            self.read_on()
        else:
            self.transport.close()

    def _start(self) -> None:
        self._server.tasks.add(self._loop.create_task(self._run(self._cycles[0])))

    async def _run(self, cycle: AsgiExchange) -> None:
        try:
            await self._app(cycle.scope, cycle.receive, cycle.send)
        except Exception as error:
            log.error("A request failed.", exc_info=error)
            if not cycle.has_begun_answer:
                cycle.keep_alive = False
                await start_response(cycle.send, 500, [("content-type", "text/plain")])
                await cycle.send({"type": "http.response.body", "body": b"Internal Server Error"})
        finally:
            self._server.tasks.discard(asyncio.current_task())
            if not cycle.is_answered:
                cycle.break_off()

    def _close_if_idle(self) -> None:
        """An upload or a download that has stalled is idle too. A call that is being worked on is not."""
        self._idle_timer = self._loop.call_later(KEEP_ALIVE_S, self._close_if_idle)
        unsent_before, self._unsent_bytes = self._unsent_bytes, self.transport.get_write_buffer_size()
        if self._was_busy:
            self._was_busy = False
        elif self._unsent_bytes:
            if self._unsent_bytes == unsent_before:
                self.transport.abort()  # `close` would wait for those bytes to go.
        elif not self._cycles or self._cycles[0].has_more_body:
            self.transport.close()

    def _new_parser(self) -> httptools.HttpRequestParser:
        parser = httptools.HttpRequestParser(self)
        parser.set_dangerous_leniencies(lenient_data_after_close=True)  # Or its answer would be lost.
        return parser

    def _head_without_upgrade(self) -> bytes:
        """The parser skips the body of a request that offers an upgrade, as those of Java's client do."""
        method, version = self._parser.get_method(), self._parser.get_http_version()
        if method == b"CONNECT":
            raise httptools.HttpParserError
        self._parser = self._new_parser()
        lines = [b"%b: %b\r\n" % pair for pair in self._headers if pair[0] != b"upgrade"]
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self._url, version.encode(), b"".join(lines))

    def _refuse(self, code: Code, cause: str) -> None:
        # Behind a call that has yet to be answered, "nothing was sent" would be taken for that call's answer.
        running = self._cycles[0] if self._cycles else self._reading
        if running is None or (running.has_more_body and not running.has_begun_answer):
            response = problem(Refusal(code, f"Nothing was sent: {cause}."), [])
            headers = [*response.headers, ("content-length", len(response.body)), ("connection", "close")]
            head = "".join(f"{name}: {value}\r\n" for name, value in headers)
            self.transport.write(STATUS_LINES[response.status] + head.encode() + b"\r\n" + response.body)
        self.transport.close()
