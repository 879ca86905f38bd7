"""Serves one HTTP/1.1 connection: parses its requests with llhttp, and runs the application for each in turn.

This replaces uvicorn's own protocol class, which changes some requests, buffers input without a bound, and
reports a hang-up only to an application that is asking for more of the body.

Uvicorn does not document what it expects of a protocol class: the constructor's arguments, `server_state` and
`shutdown`. That is why pyproject.toml bounds its version.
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

MAX_HEAD_BYTES = 256 * 1024
PIPELINED_REQUESTS = 8
"""With more unanswered requests than this, the connection is not read, so a hang-up goes unseen."""
KEEP_ALIVE_S = 75
"""How often a connection is checked for being idle.

This is longer than clients and load balancers keep an idle connection, so that they close it first.
"""

log = structlog.get_logger()


class ServerConnection(asyncio.Protocol):
    """The asyncio protocol of one client's connection.

    llhttp calls the methods from `on_message_begin` to `on_message_complete` as it parses a request.
    """

    transport: asyncio.Transport

    def __init__(self, config: Config, server_state: ServerState, **_: object) -> None:
        self._loop = asyncio.get_running_loop()
        self.gone: asyncio.Future[None] = self._loop.create_future()
        self.congestion: asyncio.Future[None] | None = None
        self._app: Any = config.loaded_app
        self._server_state: Any = server_state
        self._parser = self._new_parser()
        self._url = b""
        self._headers: list[tuple[bytes, bytes]] = []
        self._head_bytes = 0
        self._expects_continue = False
        self._reading: AsgiExchange | None = None
        """The request whose body is arriving."""
        self._exchanges: deque[AsgiExchange] = deque()
        """The requests that have yet to be answered, in order. Only the first is running."""
        self._was_busy = False
        """Whether anything has moved since the idle timer last fired."""
        self._is_lingering = False
        """Whether the last response has been sent, and what still arrives is being discarded."""
        self._unsent_bytes = 0
        """The size of the write buffer when the idle timer last fired."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._server_state.connections.add(self)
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
        self._server_state.connections.discard(self)
        self._idle_timer.cancel()
        self.gone.set_result(None)
        self.resume_writing()
        while self._exchanges:
            self._exchanges.pop().wake()
        self._reading = None
        del self._parser  # This breaks a reference cycle, so no garbage collection is needed.

    def pause_writing(self) -> None:
        self.congestion = self.congestion or self._loop.create_future()

    def resume_writing(self) -> None:
        if self.congestion:
            self.congestion.set_result(None)
        self.congestion, self._was_busy = None, True

    def shutdown(self) -> None:
        """Close the connection once the running request is answered. Uvicorn calls this when it stops."""
        if self._exchanges:
            self._exchanges[0].keep_alive = False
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
        if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self._refuse(Code.TOO_LARGE, f"the headers are longer than {MAX_HEAD_BYTES} bytes")

    def on_message_begin(self) -> None:
        self._url, self._headers, self._expects_continue = b"", [], False

    def on_url(self, url: bytes) -> None:
        self._url += url

    def on_header(self, name: bytes, value: bytes) -> None:
        if self._reading:
            return  # This is a trailer, which must not be taken for a header.
        name, value = name.lower(), value.rstrip(b" \t")
        if name == b"expect":
            self._expects_continue |= value.lower() == b"100-continue"
        elif name == b"transfer-encoding" and value.lower() != b"chunked":
            raise ValueError("only the chunked transfer coding can be passed on")
        self._headers.append((name, value))

    def on_headers_complete(self) -> None:
        self._head_bytes, parser = 0, self._parser
        if parser.should_upgrade():
            return  # `data_received` parses this request again, without its `Upgrade` header.
        url, scope = httptools.parse_url(self._url), self._scope.copy()
        scope["http_version"] = version = parser.get_http_version()
        scope["method"], scope["headers"] = parser.get_method().decode(), self._headers
        scope["raw_path"] = path = url.path or b"/"
        scope["path"], scope["query_string"] = unquote(path.decode("ascii")), url.query or b""
        keep_alive = version != "1.0" and parser.should_keep_alive()
        expects_continue = self._expects_continue and version != "1.0"
        self._reading = AsgiExchange(self, scope, keep_alive=keep_alive, expects_continue=expects_continue)
        self._exchanges.append(self._reading)
        if len(self._exchanges) == 1:
            self._start_next()
        elif len(self._exchanges) > PIPELINED_REQUESTS:
            self.transport.pause_reading()

    def on_body(self, chunk: bytes) -> None:
        self._head_bytes = 0
        if self._reading:
            self._reading.add_body(chunk)

    def on_message_complete(self) -> None:
        if exchange := self._reading:
            self._reading, exchange.has_more_body = None, False
            exchange.wake()
            self.resume_reading()  # A long body may have paused reading, which would hide a hang-up.

    def resume_reading(self) -> None:
        if len(self._exchanges) <= PIPELINED_REQUESTS and not self.transport.is_closing():
            self.transport.resume_reading()

    def on_answered(self) -> None:
        self._was_busy = True
        exchange = self._exchanges.popleft()
        if exchange.keep_alive:
            self.resume_reading()
            if self._exchanges:
                self._start_next()
        elif exchange.has_more_body and self.transport.can_write_eof():
            # Closing while the body is still arriving would reset the connection and lose the response.
            self._is_lingering = True
            self.transport.write_eof()
            self.resume_reading()
        else:
            self.transport.close()

    def _start_next(self) -> None:
        self._server_state.tasks.add(self._loop.create_task(self._run(self._exchanges[0])))

    async def _run(self, exchange: AsgiExchange) -> None:
        try:
            await self._app(exchange.scope, exchange.receive, exchange.send)
        except Exception as error:
            log.error("A request failed.", exc_info=error)
            if not exchange.has_begun_answer:
                exchange.keep_alive = False
                await start_response(exchange.send, 500, [("content-type", "text/plain")])
                await exchange.send({"type": "http.response.body", "body": b"Internal Server Error"})
        finally:
            self._server_state.tasks.discard(asyncio.current_task())
            if not exchange.is_answered:
                exchange.break_off()

    def _close_if_idle(self) -> None:
        """Close the connection if nothing has moved since the last check.

        An upload or a download that has stalled counts as idle. A call that the application is still working
        on does not.
        """
        self._idle_timer = self._loop.call_later(KEEP_ALIVE_S, self._close_if_idle)
        unsent_before, self._unsent_bytes = self._unsent_bytes, self.transport.get_write_buffer_size()
        if self._was_busy:
            self._was_busy = False
        elif self._unsent_bytes:
            if self._unsent_bytes == unsent_before:
                self.transport.abort()  # `close` would wait for those bytes to go.
        elif not self._exchanges or self._exchanges[0].has_more_body:
            self.transport.close()

    def _new_parser(self) -> httptools.HttpRequestParser:
        parser = httptools.HttpRequestParser(self)
        # Otherwise data behind a `Connection: close` request is an error, and that request goes unanswered.
        parser.set_dangerous_leniencies(lenient_data_after_close=True)
        return parser

    def _head_without_upgrade(self) -> bytes:
        """Start a new parser, and return the current request's head without `Upgrade` for it to parse.

        Upgrades are ignored, but llhttp skips the body of a request that offers one, as Java's client does.
        """
        method, version = self._parser.get_method(), self._parser.get_http_version()
        if method == b"CONNECT":
            raise httptools.HttpParserError
        self._parser = self._new_parser()
        lines = [b"%b: %b\r\n" % pair for pair in self._headers if pair[0] != b"upgrade"]
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self._url, version.encode(), b"".join(lines))

    def _refuse(self, code: Code, cause: str) -> None:
        """Close the connection because of input that cannot be parsed, with a refusal if that is safe.

        No refusal is sent while an earlier call awaits its response, because the caller would take "nothing
        was sent" for the answer to that call.
        """
        running = self._exchanges[0] if self._exchanges else self._reading
        if running is None or (running.has_more_body and not running.has_begun_answer):
            response = problem(Refusal(code, f"Nothing was sent: {cause}."), [])
            headers = [*response.headers, ("content-length", len(response.body)), ("connection", "close")]
            head = "".join(f"{name}: {value}\r\n" for name, value in headers)
            self.transport.write(STATUS_LINES[response.status] + head.encode() + b"\r\n" + response.body)
        self.transport.close()
