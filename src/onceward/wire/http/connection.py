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
from uvicorn.config import Config
from uvicorn.server import ServerState

from onceward.logs import Log
from onceward.model.refusals import Code, Refusal
from onceward.model.states import Effect
from onceward.wire.descriptors import KEPT_FROM_CALLERS, KEPT_FROM_UPSTREAMS, is_among_the_last
from onceward.wire.http.asgi import GONE, SLOWEST_BYTES_PER_S, STALL_S, respond
from onceward.wire.http.exchange import STATUS_LINES, AsgiExchange
from onceward.wire.http.problems import problem

MAX_HEAD_BYTES = 256 * 1024
PIPELINED_REQUESTS = 8
"""With more unanswered requests than this, the connection is not read, so a hang-up goes unseen."""
KEEP_ALIVE_S = 75
"""How often a connection is checked for being idle.

This is longer than clients and load balancers keep an idle connection, so that they close it first.
"""
HEAD_S = 10
"""How long a request's line and headers may take, from their first byte."""
CHECK_S = 1.0
"""How often an unfinished request is checked against its deadlines.

The deadlines count checks and not time, so a pause of this process is never held against a caller.
"""

MAX_CALLER_CONNECTIONS = 16_384
REFUSED_LINGER_S = 0.1

_MAY_BE_A_RETRY = "If this call was made before, that earlier try may have succeeded."

log = Log(__name__)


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
        self._is_in_head = False
        self._head_checks = 0
        self._deadline_timer: asyncio.TimerHandle | None = None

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
        if self._deadline_timer:
            self._deadline_timer.cancel()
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
        if (self._reading or self._head_bytes or self._is_in_head) and not self._deadline_timer:
            self._deadline_timer = self._loop.call_later(CHECK_S, self._check_deadlines)

    def on_message_begin(self) -> None:
        self._url, self._headers, self._expects_continue = b"", [], False
        self._is_in_head = True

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
        self._is_in_head, self._head_checks = False, 0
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
            self._reading, self._head_bytes, exchange.has_more_body = None, 0, False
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
                message = (
                    "Onceward failed unexpectedly, and has logged why. This call may have taken effect, so "
                    "do not change it: the identical call is safe to make later."
                )
                refusal = Refusal(Code.OVERLOADED, message, effect=Effect.UNKNOWN, retry_after_s=1)
                await respond(exchange.send, problem(refusal, []))
        finally:
            self._server_state.tasks.discard(asyncio.current_task())
            if not exchange.is_answered:
                exchange.break_off()

    def _check_deadlines(self) -> None:
        """Refuse a head or a body that is taking too long. Only time spent reading counts."""
        self._deadline_timer, body = None, self._reading
        if self.transport.is_closing() or not (body or self._head_bytes or self._is_in_head):
            return
        self._deadline_timer = self._loop.call_later(CHECK_S, self._check_deadlines)
        if body is None and not self._exchanges:
            self._head_checks += 1
            if self._head_checks >= HEAD_S and not self._is_in_head:
                self.transport.close()  # Only blank lines have come, so there is no request to answer.
            elif self._head_checks >= HEAD_S:
                self._refuse_as_late(f"the headers took more than {HEAD_S} seconds to arrive")
        elif body and body.is_body_awaited:
            body.awaited_checks += 1
            body.silent_checks = body.silent_checks + 1 if body.checked_bytes == body.received_bytes else 0
            body.checked_bytes = body.received_bytes
            if body.silent_checks >= STALL_S:
                self._refuse_as_late(f"the body stopped arriving for {STALL_S} seconds")
            elif body.awaited_checks > STALL_S + 1 + body.received_bytes / SLOWEST_BYTES_PER_S:
                self._refuse_as_late(f"the body came at under {SLOWEST_BYTES_PER_S} bytes a second")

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
            self._write_refusal(Refusal(code, f"Nothing was sent: {cause}."))
        self.transport.close()

    def _refuse_as_late(self, cause: str) -> None:
        """Like `_refuse`, but for a request that may be the sound retry of a call that took effect."""
        if not (self._reading and self._reading.has_begun_answer):
            message = f"Nothing was sent: {cause}. {_MAY_BE_A_RETRY}"
            self._write_refusal(Refusal(Code.BAD_REQUEST, message, effect=Effect.UNKNOWN, retry_after_s=1))
        self.transport.close()

    def _write_refusal(self, refusal: Refusal) -> None:
        response = problem(refusal, [])
        headers = [*response.headers, ("content-length", len(response.body)), ("connection", "close")]
        head = "".join(f"{name}: {value}\r\n" for name, value in headers)
        self.transport.write(STATUS_LINES[response.status] + head.encode() + b"\r\n" + response.body)


class CallerConnection(ServerConnection):
    """A connection to the caller port. It is refused if there are too many, or too few descriptors."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        descriptor = transport.get_extra_info("socket").fileno()
        is_one_too_many = len(self._server_state.connections) > MAX_CALLER_CONNECTIONS
        if is_one_too_many or is_among_the_last(descriptor, KEPT_FROM_CALLERS):
            self._is_lingering = True
            limit = f"{MAX_CALLER_CONNECTIONS} connections" if is_one_too_many else "open files"
            message = f"Nothing was sent: Onceward is at its limit of {limit}. {_MAY_BE_A_RETRY}"
            self._write_refusal(Refusal(Code.OVERLOADED, message, effect=Effect.UNKNOWN, retry_after_s=1))
            # Closing before the request has been read resets the connection, which may lose the refusal. But
            # the ledger's descriptors matter more.
            linger_s = 0 if is_among_the_last(descriptor, KEPT_FROM_UPSTREAMS) else REFUSED_LINGER_S
            self._deadline_timer = self._loop.call_later(linger_s, self.transport.close)
