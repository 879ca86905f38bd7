"""The ASGI `receive` and `send` of one HTTP/1.1 request.

`connection` parses the bytes that arrive, and creates an `AsgiExchange` for each request. The exchange
buffers the request's body for the application, and frames and writes the application's response. In both
directions it makes the faster side wait, so memory stays bounded.
"""

import asyncio
import socket
import struct
from contextlib import suppress
from http import HTTPStatus
from typing import Protocol

from starlette.types import Message, Scope

from onceward.wire.http.asgi import BODYLESS_STATUSES

MAX_UNREAD_BYTES = 64 * 1024
"""Reading from the socket pauses while the application has more than this much of a body to take."""
COALESCED_BYTES = 16 * 1024
"""A body of up to this length is written in one system call with the response's head."""

_PHRASES = {each.value: each.phrase.encode() for each in HTTPStatus}
STATUS_LINES = {code: b"HTTP/1.1 %d %b\r\n" % (code, _PHRASES.get(code, b"")) for code in range(100, 600)}
_ALL_BUT_CONTROLS = b"\t" + bytes(range(0x20, 0x7F)) + bytes(range(0x80, 0x100))


class ExchangeOwner(Protocol):
    """What an exchange needs from the connection that it is on. `ServerConnection` implements this."""

    transport: asyncio.Transport
    gone: asyncio.Future[None]
    """This future completes when the connection is lost."""
    congestion: asyncio.Future[None] | None
    """While the caller reads too slowly, this is a future that completes once writing can go on."""

    def resume_reading(self) -> None:
        """Read from the socket again, unless too many requests are waiting."""

    def on_answered(self) -> None:
        """Move on to the next request, or close, because the current response is complete."""


class AsgiExchange:
    """One request and its response. The application calls `receive` and `send`, the connection the rest."""

    def __init__(
        self, connection: ExchangeOwner, scope: Scope, *, keep_alive: bool, expects_continue: bool
    ) -> None:
        self.scope = scope
        self.keep_alive = keep_alive
        self.has_more_body = True
        self.has_begun_answer = self.is_answered = False
        self.received_bytes = self.checked_bytes = self.awaited_checks = self.silent_checks = 0
        """The connection keeps these to hold the body to its deadlines."""
        self._connection = connection
        self._expects_continue = expects_continue
        self._unread: list[bytes] = []
        self._unread_bytes = 0
        self._has_update = False
        """Whether `receive` has something to report: more of the body, or its end."""
        self._waiters: list[asyncio.Future[None]] = []
        self._held_head = b""
        """The response's head, while it is held back to be written together with a short body."""
        self._left_bytes: int | None = None
        """How much of the response's `Content-Length` is still to be sent, if it has one."""
        self._is_chunked = self._is_bodyless = self._ends_with_connection = False

    @property
    def is_body_awaited(self) -> bool:
        """Whether the rest of the body is up to the caller, and is not held up by the application."""
        return self.has_more_body and (self.is_answered or bool(self._waiters))

    def add_body(self, chunk: bytes) -> None:
        """Buffer a chunk of the request's body. After an early response, the chunk is dropped."""
        self.received_bytes += len(chunk)
        if not self.is_answered:
            self._unread.append(chunk)
            self._unread_bytes += len(chunk)
            if self._unread_bytes > MAX_UNREAD_BYTES:
                self._connection.transport.pause_reading()
            self.wake()

    def wake(self) -> None:
        """Wake any `receive` that is waiting, because the request or the connection has changed."""
        self._has_update = True
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def receive(self) -> Message:
        connection = self._connection
        if self._expects_continue and not connection.transport.is_closing():
            self._expects_continue = False
            connection.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        while not (self.is_answered or connection.gone.done()):
            if self._has_update:
                body = b"".join(self._unread)
                self._unread, self._unread_bytes, self._has_update = [], 0, False
                return {"type": "http.request", "body": body, "more_body": self.has_more_body}
            connection.resume_reading()
            self._waiters.append(waiter := asyncio.get_running_loop().create_future())
            try:
                await waiter
            finally:
                self._waiters.remove(waiter)
        return {"type": "http.disconnect"}

    async def send(self, message: Message) -> None:
        connection = self._connection
        if connection.congestion:
            await asyncio.shield(connection.congestion)
        if connection.gone.done() or connection.transport.is_closing():
            return
        if self.is_answered or (message["type"] == "http.response.body") != self.has_begun_answer:
            raise RuntimeError(f"{message['type']} is out of turn")
        if self.has_begun_answer:
            self._send_body(message.get("body", b""), is_last=not message.get("more_body"))
        else:
            self._send_head(message["status"], message.get("headers", ()))

    def break_off(self) -> None:
        """Close the connection in a way that shows the caller that the response is unfinished."""
        transport = self._connection.transport
        if self._ends_with_connection:
            transport.abort()
            return
        if self._held_head and not transport.is_closing():
            transport.write(self._held_head)
        transport.close()

    def _send_head(self, status: int, headers: list[tuple[bytes, bytes]]) -> None:
        """Choose how the body is framed, and write the status line and headers or hold them back."""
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
        # A caller that never got its `100 Continue` may or may not send the body, so there is no telling
        # where its next request would begin.
        if not self.keep_alive or (self._expects_continue and self.has_more_body):
            self.keep_alive = False
            lines.append(b"connection: close\r\n")
        lines.append(b"\r\n")
        head = b"".join(lines)
        # The only control characters may be each line's CR and LF, or a header could inject another.
        if len(head.translate(None, _ALL_BUT_CONTROLS)) != 2 * len(lines):
            self._left_bytes, self._is_chunked = None, False
            raise RuntimeError("a control character in a response's head")
        self.has_begun_answer, self._expects_continue = True, False
        if self._left_bytes is not None and self._left_bytes <= COALESCED_BYTES:
            self._held_head = head
        else:
            self._connection.transport.write(head)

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
        data, self._held_head = self._held_head + body, b""
        self._connection.transport.write(data)
        if is_last:
            self.is_answered, self._unread = True, []
            self.wake()
            self._connection.on_answered()

    def _reset_when_closed(self, resets: bool) -> None:
        """Choose whether closing the socket resets the connection.

        In HTTP/1.0 a body of unknown length ends with its connection, so only a reset shows that it was cut
        short.
        """
        sock = self._connection.transport.get_extra_info("socket")
        with suppress(OSError):  # macOS refuses this once the caller has reset the connection.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))
