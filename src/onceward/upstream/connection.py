"""One HTTP/1.1 connection to an upstream, parsed by llhttp. It carries one exchange at a time."""

import asyncio
import ssl
from typing import cast

import httptools

from onceward.model.messages import Headers
from onceward.model.replies import Failure
from onceward.wire.certificates import CLIENT_CERTIFICATE_REFUSED, is_client_certificate_refusal

HEAD_BYTES = 256 * 1024
UNREAD_BYTES = 256 * 1024

_CONTROLS_TO_SPACES = bytes.maketrans(bytes([*range(9), *range(10, 32), 127]), b" " * 32)


class ReplyParser:
    """What has arrived of one reply. The parser calls the `on_` methods."""

    def __init__(self, *, is_head: bool) -> None:
        self.status = 0
        """Set once the head is complete."""
        self.headers: Headers = []
        self.chunks: list[bytes] = []
        self.unread_bytes = 0
        self.received_bytes = 0
        self.is_complete = False
        self.failure: tuple[Failure, str] | None = None
        self.leaves_connection_clean = False
        self._is_head = is_head
        self._parser = httptools.HttpResponseParser(self)
        # Refusing a slightly malformed reply would turn a known outcome into an unknown one.
        self._parser.set_dangerous_leniencies(
            lenient_headers=True, lenient_optional_cr_before_lf=True, lenient_spaces_after_chunk_size=True
        )

    @property
    def is_over(self) -> bool:
        return self.is_complete or self.failure is not None

    @property
    def is_framed(self) -> bool:
        return any(
            name == "content-length" or (name == "transfer-encoding" and "chunked" in value.lower())
            for name, value in self.headers
        )

    def feed(self, data: bytes) -> None:
        self.received_bytes += len(data)
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            self.fail(Failure.BROKEN, "the upstream's reply was not valid HTTP")
        if not self.status and self.received_bytes > HEAD_BYTES:
            self.fail(Failure.BROKEN, "the headers of the upstream's reply were too long")

    def fail(self, failure: Failure, cause: str) -> None:
        self.leaves_connection_clean = False
        if not self.is_over:
            self.failure = failure, cause

    def end(self, *, cleanly: bool) -> None:
        """The connection has closed. That ends a body with no length of its own, unless it was reset."""
        if self.status and cleanly and not self.is_framed and not self.failure:
            self.is_complete = True
        cause = (
            "the upstream's reply was cut off"
            if self.status
            else "the connection to the upstream was dropped"
        )
        self.fail(Failure.BROKEN, cause)

    def take(self) -> bytes:
        data, self.chunks, self.unread_bytes = b"".join(self.chunks), [], 0
        return data

    def forget(self) -> None:
        """The parser and this refer to each other, which would leave the body to the garbage collector."""
        del self._parser

    def on_message_begin(self) -> None:
        if self.is_complete:
            raise ValueError("a second reply to one request")
        self.headers = []

    def on_header(self, name: bytes, value: bytes) -> None:
        if not self.status:  # Or it is a trailer.
            # No server would pass a control character on, so the reply could never be given.
            text = value.translate(_CONTROLS_TO_SPACES).strip().decode("latin-1")
            self.headers.append((name.lower().decode("latin-1"), text))

    def on_headers_complete(self) -> None:
        status = self._parser.get_status_code()
        if not 100 <= status <= 599:
            raise ValueError("not a status")
        if status >= 200:
            self.status = status
            self.is_complete = self._is_head

    def on_body(self, chunk: bytes) -> None:
        if not self.is_complete:
            self.chunks.append(chunk)
            self.unread_bytes += len(chunk)

    def on_message_complete(self) -> None:
        if self.status and not self.is_complete:
            self.is_complete = True
            self.leaves_connection_clean = self._parser.should_keep_alive()


class UpstreamConnection(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self) -> None:
        self.exchange: ReplyParser | None = None
        self.idle_since = 0.0
        self.is_writable = True
        self.context: ssl.SSLContext | None = None
        self.lost_to: OSError | None = None
        self._has_answered = False
        self._waiter: asyncio.Future[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._has_answered = True
        exchange = self.exchange
        if exchange is None or exchange.is_over:
            # Whatever a server says unasked, such as a parting 408, must never pass for the next reply.
            self.transport.abort()
            return
        exchange.feed(data)
        if exchange.unread_bytes > UNREAD_BYTES:
            self.transport.pause_reading()
        self._wake()

    def connection_lost(self, error: Exception | None) -> None:
        self.lost_to = error if isinstance(error, OSError) else None
        if self.exchange:
            # In TLS 1.3 a client's handshake ends before the server has judged its certificate, so the
            # refusal comes after the request was written. The server has read none of it.
            if not self._has_answered and is_client_certificate_refusal(error):
                self.exchange.fail(Failure.UNREACHABLE, CLIENT_CERTIFICATE_REFUSED)
            self.exchange.end(cleanly=error is None)
        self._wake()

    def pause_writing(self) -> None:
        self.is_writable = False

    def resume_writing(self) -> None:
        self.is_writable = True
        self._wake()

    def time_out(self) -> None:
        if self.exchange:
            self.exchange.fail(Failure.TIMEOUT, "the upstream did not answer in time")
        self.transport.abort()
        self._wake()

    def news(self) -> asyncio.Future[None]:
        """Done when something more has arrived, there is room to write, or the exchange has failed."""
        if not self.transport.is_closing():
            self.transport.resume_reading()
        self._waiter = asyncio.get_running_loop().create_future()
        return self._waiter

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
