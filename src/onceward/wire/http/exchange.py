"""One request and its response, as an ASGI application sees them."""

import asyncio
import socket
import struct
from contextlib import suppress
from http import HTTPStatus
from typing import Protocol

from starlette.types import Message, Scope

from onceward.wire.http.asgi import BODYLESS_STATUSES

UNREAD_BYTES = 64 * 1024
COALESCED_BYTES = 16 * 1024

_PHRASES = {each.value: each.phrase.encode() for each in HTTPStatus}
STATUS_LINES = {code: b"HTTP/1.1 %d %b\r\n" % (code, _PHRASES.get(code, b"")) for code in range(100, 600)}
_ALL_BUT_CONTROLS = b"\t" + bytes(range(0x20, 0x7F)) + bytes(range(0x80, 0x100))


class ExchangeOwner(Protocol):
    """The connection that a cycle is on."""

    transport: asyncio.Transport
    gone: asyncio.Future[None]
    congestion: asyncio.Future[None] | None
    """Set while the caller reads more slowly than it is written to."""

    def read_on(self) -> None: ...

    def answered(self) -> None: ...


class AsgiExchange:
    def __init__(
        self, line: ExchangeOwner, scope: Scope, *, keep_alive: bool, expects_continue: bool
    ) -> None:
        self.scope = scope
        self.keep_alive = keep_alive
        self.has_more_body = True
        self.has_begun_answer = self.is_answered = False
        self._line = line
        self._expects_continue = expects_continue
        self._unread: list[bytes] = []
        self._unread_bytes = 0
        self._has_news = False
        self._waiters: list[asyncio.Future[None]] = []
        self._head = b""
        """Held back, so that it goes in one system call with a short body."""
        self._left_bytes: int | None = None
        self._is_chunked = self._is_bodyless = self._ends_with_connection = False

    def take_body(self, chunk: bytes) -> None:
        if not self.is_answered:
            self._unread.append(chunk)
            self._unread_bytes += len(chunk)
            if self._unread_bytes > UNREAD_BYTES:
                self._line.transport.pause_reading()
            self.wake()

    def wake(self) -> None:
        self._has_news = True
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def receive(self) -> Message:
        line = self._line
        if self._expects_continue and not line.transport.is_closing():
            self._expects_continue = False
            line.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        while not (self.is_answered or line.gone.done()):
            if self._has_news:
                body = b"".join(self._unread)
                self._unread, self._unread_bytes, self._has_news = [], 0, False
                return {"type": "http.request", "body": body, "more_body": self.has_more_body}
            line.read_on()
            self._waiters.append(waiter := asyncio.get_running_loop().create_future())
            try:
                await waiter
            finally:
                self._waiters.remove(waiter)
        return {"type": "http.disconnect"}

    async def send(self, message: Message) -> None:
        line = self._line
        if line.congestion:
            await asyncio.shield(line.congestion)
        if line.gone.done() or line.transport.is_closing():
            return
        if self.is_answered or (message["type"] == "http.response.body") != self.has_begun_answer:
            raise RuntimeError(f"{message['type']} is out of turn")
        if self.has_begun_answer:
            self._send_body(message.get("body", b""), is_last=not message.get("more_body"))
        else:
            self._send_head(message["status"], message.get("headers", ()))

    def break_off(self) -> None:
        """Leave the response unfinished, which its caller can see."""
        transport = self._line.transport
        if self._ends_with_connection:
            transport.abort()
            return
        if self._head and not transport.is_closing():
            transport.write(self._head)
        transport.close()

    def _send_head(self, status: int, headers: list[tuple[bytes, bytes]]) -> None:
        lines = [STATUS_LINES[status]]
        for pair in headers:
            lines.append(b"%b: %b\r\n" % pair)
            if pair[0] == b"content-length":
                self._left_bytes = int(pair[1])
        self._is_bodyless = status in BODYLESS_STATUSES or self.scope["method"] == "HEAD"
        if self._left_bytes is None and not self._is_bodyless:
            if self.scope["http_version"] == "1.0":
                self._ends_with_connection = True
                self._reset_when_closed(True)
            else:
                self._is_chunked = True
                lines.append(b"transfer-encoding: chunked\r\n")
        # A caller that was never told to continue may send its body or not, so nothing more can be read.
        if not self.keep_alive or (self._expects_continue and self.has_more_body):
            self.keep_alive = False
            lines.append(b"connection: close\r\n")
        lines.append(b"\r\n")
        head = b"".join(lines)
        if len(head.translate(None, _ALL_BUT_CONTROLS)) != 2 * len(lines):
            self._left_bytes, self._is_chunked = None, False
            raise RuntimeError("a control character in a response's head")
        self.has_begun_answer, self._expects_continue = True, False
        if self._left_bytes is not None and self._left_bytes <= COALESCED_BYTES:
            self._head = head
        else:
            self._line.transport.write(head)

    def _send_body(self, body: bytes, *, is_last: bool) -> None:
        if self._is_bodyless:
            body = b""
        elif self._is_chunked:
            body = (body and b"%x\r\n%b\r\n" % (len(body), body)) + (b"0\r\n\r\n" if is_last else b"")
        elif self._left_bytes is not None:
            self._left_bytes -= len(body)
            if self._left_bytes < 0 or (is_last and self._left_bytes):
                raise RuntimeError("a response's body is not of the length that its head gave")
        elif is_last:
            self._reset_when_closed(False)
        data, self._head = self._head + body, b""
        self._line.transport.write(data)
        if is_last:
            self.is_answered, self._unread = True, []
            self.wake()
            self._line.answered()

    def _reset_when_closed(self, resets: bool) -> None:
        """Where a body ends with its connection, only a reset shows that it was cut short."""
        connection = self._line.transport.get_extra_info("socket")
        with suppress(OSError):  # macOS refuses once the caller has reset it.
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))
