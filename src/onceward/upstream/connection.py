"""One HTTP/1.1 connection to an upstream, and the parser for the replies that arrive on it.

A connection carries one request at a time. `sender` writes the request, attaches a new `ReplyParser`, and
waits until that has as much of the reply as it needs. The parsing itself is done by llhttp, through
httptools.
"""

import asyncio
import ssl
from typing import cast

import httptools

from onceward.model.messages import Headers
from onceward.model.replies import Failure
from onceward.wire.certificates import CLIENT_CERTIFICATE_REFUSED, is_client_certificate_refusal

MAX_HEAD_BYTES = 256 * 1024
MAX_UNREAD_BYTES = 256 * 1024
"""Reading from the socket pauses while more than this much of a body is waiting to be taken."""

_CONTROLS_TO_SPACES = bytes.maketrans(bytes([*range(9), *range(10, 32), 127]), b" " * 32)


class ReplyParser:
    """Collects one reply as its bytes arrive. llhttp calls `on_message_begin` and the methods after it."""

    def __init__(self, *, is_head: bool) -> None:
        self.status = 0
        """The final status. It is 0 until all the headers have arrived."""
        self.headers: Headers = []
        self.chunks: list[bytes] = []
        self.unread_bytes = 0
        self.received_bytes = 0
        self.is_complete = False
        self.failure: tuple[Failure, str] | None = None
        """The kind of failure, and a clause that gives its cause."""
        self.leaves_connection_clean = False
        """Whether the connection can be used for another request."""
        self._is_head = is_head
        self._llhttp = httptools.HttpResponseParser(self)
        # Refusing a slightly malformed reply would turn a known outcome into an unknown one.
        self._llhttp.set_dangerous_leniencies(
            lenient_headers=True, lenient_optional_cr_before_lf=True, lenient_spaces_after_chunk_size=True
        )

    @property
    def is_over(self) -> bool:
        return self.is_complete or self.failure is not None

    @property
    def is_framed(self) -> bool:
        """Whether the headers say where the body ends, so that a body that is cut off can be noticed."""
        return any(
            name == "content-length" or (name == "transfer-encoding" and "chunked" in value.lower())
            for name, value in self.headers
        )

    def feed(self, data: bytes) -> None:
        self.received_bytes += len(data)
        try:
            self._llhttp.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            self.fail(Failure.BROKEN, "the upstream's reply was not valid HTTP")
        if not self.status and self.received_bytes > MAX_HEAD_BYTES:
            self.fail(Failure.BROKEN, "the headers of the upstream's reply were too long")

    def fail(self, failure: Failure, cause: str) -> None:
        """Rule out reusing the connection, and record the failure unless the reply is already over."""
        self.leaves_connection_clean = False
        if not self.is_over:
            self.failure = failure, cause

    def on_connection_closed(self, *, cleanly: bool) -> None:
        """End the reply. A clean close completes an unframed body, and any other unfinished reply fails."""
        if self.status and cleanly and not self.is_framed and not self.failure:
            self.is_complete = True
        cause = (
            "the upstream's reply was cut off"
            if self.status
            else "the connection to the upstream was dropped"
        )
        self.fail(Failure.BROKEN, cause)

    def take_body(self) -> bytes:
        """Return the part of the body that has arrived since the last call."""
        data, self.chunks, self.unread_bytes = b"".join(self.chunks), [], 0
        return data

    def discard(self) -> None:
        """Break the reference cycle with llhttp, so that the body is freed without the garbage collector."""
        del self._llhttp

    def on_message_begin(self) -> None:
        if self.is_complete:
            raise ValueError("a second reply to one request")
        self.headers = []

    def on_header(self, name: bytes, value: bytes) -> None:
        if not self.status:  # Once the status is set, this is a trailer, and is ignored.
            # No HTTP server would send a control character on, so the caller could never get this reply.
            text = value.translate(_CONTROLS_TO_SPACES).strip().decode("latin-1")
            self.headers.append((name.lower().decode("latin-1"), text))

    def on_headers_complete(self) -> None:
        status = self._llhttp.get_status_code()
        if not 100 <= status <= 599:
            raise ValueError("not a status")
        if status >= 200:  # An interim 1xx reply is skipped.
            self.status = status
            self.is_complete = self._is_head

    def on_body(self, chunk: bytes) -> None:
        if not self.is_complete:
            self.chunks.append(chunk)
            self.unread_bytes += len(chunk)

    def on_message_complete(self) -> None:
        if self.status and not self.is_complete:
            self.is_complete = True
            self.leaves_connection_clean = self._llhttp.should_keep_alive()


class UpstreamConnection(asyncio.Protocol):
    """The asyncio protocol of one connection. It feeds what arrives to the current `reply`."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.reply: ReplyParser | None = None
        """The reply that is expected or arriving. It is None while the connection is idle."""
        self.idle_since = 0.0
        self.reusable_until = 0.0
        self.is_writable = True
        self.tls_context: ssl.SSLContext | None = None
        self.lost_error: OSError | None = None
        self._has_received_data = False
        self._waiter: asyncio.Future[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._has_received_data = True
        reply = self.reply
        if reply is None or reply.is_over:
            # Data that nobody asked for, such as a parting 408, must never be taken for the next reply.
            self.transport.abort()
            return
        reply.feed(data)
        if reply.unread_bytes > MAX_UNREAD_BYTES:
            self.transport.pause_reading()
        self._wake()

    def connection_lost(self, error: Exception | None) -> None:
        self.lost_error = error if isinstance(error, OSError) else None
        if self.reply:
            # In TLS 1.3 a client's handshake ends before the server has judged its certificate, so the
            # refusal comes after the request was written. The server has read none of it.
            if not self._has_received_data and is_client_certificate_refusal(error):
                self.reply.fail(Failure.UNREACHABLE, CLIENT_CERTIFICATE_REFUSED)
            self.reply.on_connection_closed(cleanly=error is None)
        self._wake()

    def pause_writing(self) -> None:
        self.is_writable = False

    def resume_writing(self) -> None:
        self.is_writable = True
        self._wake()

    def time_out(self) -> None:
        """Fail the current reply as timed out, and drop the connection."""
        if self.reply:
            self.reply.fail(Failure.TIMEOUT, "the upstream did not answer in time")
        self.transport.abort()
        self._wake()

    def wait_for_progress(self) -> asyncio.Future[None]:
        """Return a future that completes when data arrives, there is room to write, or the reply fails."""
        if not self.transport.is_closing():
            self.transport.resume_reading()
        self._waiter = asyncio.get_running_loop().create_future()
        return self._waiter

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
