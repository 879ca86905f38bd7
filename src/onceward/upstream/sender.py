"""Sends a request once, and says whether a failed one can have arrived.

General clients resend on a dropped connection, and their errors do not say how far a request got.
Here a write is put on one connection, one time, and one that got no connection was never sent.
Nothing is added, followed or decoded.
"""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import urlsplit

from onceward.model.messages import Request, Response, end_to_end, header, with_parameters_of
from onceward.model.replies import Failure, Reply, StreamBroken
from onceward.upstream.connection import ReplyParser, UpstreamConnection
from onceward.upstream.pool import IDLE_S, Egress, TunnelError, UpstreamPool
from onceward.wire.certificates import CLIENT_CERTIFICATE_REFUSED, is_client_certificate_refusal
from onceward.wire.completeness import is_streamed

WRITE_IDLE_S = 0.5
"""A write on a connection that the server is just closing becomes a needless `unknown`."""

_WITHOUT_BODY = ("GET", "HEAD", "OPTIONS", "TRACE")


class Sender(Protocol):
    async def send(
        self,
        base_url: str,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Reply:
        """Make one attempt, which neither starts nor goes on after the monotonic time `ends_at`.

        Reads the body until it passes `buffer_bytes`; with 0, only what came with the headers.
        Of a write's reply that streams it reads no more than that either: the rest has no deadline.
        `repeatable` marks a read. `upload` takes the place of a body that is too long to hold.
        """


@dataclass(frozen=True, slots=True)
class _Base:
    pool: UpstreamPool
    host: str
    path: str
    query: str


class HttpSender:
    def __init__(self, clock: Callable[[], float], egress: Mapping[str, Egress] | None = None) -> None:
        """`egress` is by base URL."""
        self._clock = clock
        self._egress = egress or {}
        self._bases: dict[str, _Base] = {}

    async def close(self) -> None:
        for base in self._bases.values():
            base.pool.close()

    async def send(
        self,
        base_url: str,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Reply:
        try:
            base = self._bases.get(base_url) or self._add(base_url)
            head = _head(base, request, is_upload=upload is not None)
        except ValueError:
            return Reply(failure=Failure.UNREACHABLE, cause="its address or headers could not be encoded")
        reused = base.pool.reuse(IDLE_S if repeatable and upload is None else WRITE_IDLE_S)
        while True:
            try:
                connection = reused or await self._connect(base.pool, ends_at)
                # Timers fire late in a process that was frozen, so look at the clock itself.
                if (left_s := ends_at - self._clock()) <= 0:
                    base.pool.release(connection)
                    raise TimeoutError
            except Exception as error:  # Whatever went wrong, no byte of the request has been written.
                return Reply(failure=Failure.UNREACHABLE, cause=_why_unreachable(error))
            body = _Body(base.pool, connection, ReplyParser(is_head=request.method == "HEAD"), self._clock)
            reply = await body.exchange_for(
                head, request, upload, left_s, buffer_bytes, repeatable=repeatable
            )
            # A read that met a connection just as the server closed it may go again, on a new one.
            if not (reused and repeatable and upload is None and body.met_a_closed_connection):
                return reply
            reused = None

    async def _connect(self, pool: UpstreamPool, ends_at: float) -> UpstreamConnection:
        async with asyncio.timeout(ends_at - self._clock()):
            return await pool.connect()

    def _add(self, base_url: str) -> _Base:
        url = urlsplit(base_url)
        secure = url.scheme == "https"
        port, egress = url.port or (443 if secure else 80), self._egress.get(base_url, Egress())
        name = (url.hostname or "").encode("idna").decode()
        host = (f"[{name}]" if ":" in name else name) + ("" if url.port is None else f":{url.port}")
        pool = UpstreamPool(name, port, egress, secure=secure, clock=self._clock)
        base = self._bases[base_url] = _Base(pool, host, url.path, url.query)
        return base


class _Timer:
    """Never fires early. A busy loop's own timers do, since they count from the start of its turn."""

    def __init__(self, clock: Callable[[], float], after_s: float, fire: Callable[[], None]) -> None:
        self._clock, self._at, self._fire = clock, clock() + after_s, fire
        self._handle = asyncio.get_running_loop().call_later(after_s, self._ring)

    def cancel(self) -> None:
        self._handle.cancel()

    def _ring(self) -> None:
        if (left_s := self._at - self._clock()) > 0:
            self._handle = asyncio.get_running_loop().call_later(left_s, self._ring)
        else:
            self._fire()


class _Body:
    """An exchange on its connection, and afterwards the stream of whatever has not been read."""

    def __init__(
        self,
        pool: UpstreamPool,
        connection: UpstreamConnection,
        exchange: ReplyParser,
        clock: Callable[[], float],
    ) -> None:
        self._clock = clock
        self._pool = pool
        self._connection = connection
        self._exchange = connection.exchange = exchange

    @property
    def met_a_closed_connection(self) -> bool:
        failure = self._exchange.failure
        return failure is not None and failure[0] is Failure.BROKEN and not self._exchange.received_bytes

    async def exchange_for(
        self,
        head: bytes,
        request: Request,
        upload: AsyncIterator[bytes] | None,
        left_s: float,
        buffer_bytes: int,
        *,
        repeatable: bool,
    ) -> Reply:
        connection, exchange = self._connection, self._exchange
        timer = _Timer(self._clock, left_s, connection.time_out)
        try:
            connection.transport.writelines((head, request.body))
            if upload:
                await self._upload(upload, chunked=not header(request.headers, "content-length"))
            while not (exchange.is_over or exchange.status):
                await connection.news()
            head_heard = Response(exchange.status, end_to_end(exchange.headers), b"")
            streams = is_streamed(head_heard)
            if streams and not repeatable:
                buffer_bytes = 0
            while buffer_bytes and not exchange.is_over and exchange.unread_bytes <= buffer_bytes:
                await connection.news()
        except BaseException:
            self.close()
            raise
        finally:
            timer.cancel()
        reply = Reply(streams=streams, is_unframed=streams and not exchange.is_framed)
        if exchange.status:
            reply.response = Response(exchange.status, head_heard.headers, exchange.take())
        if exchange.failure:
            reply.failure, reply.cause = exchange.failure
        if exchange.is_over:
            self.close()
        else:
            reply.rest = self
        return reply

    async def read(self, timeout_s: float) -> bytes:
        connection, exchange = self._connection, self._exchange
        if not (exchange.chunks or exchange.is_over):
            timer = _Timer(self._clock, timeout_s, connection.time_out)
            try:
                while not (exchange.chunks or exchange.is_over):
                    await connection.news()
            finally:
                timer.cancel()
        if exchange.failure and not exchange.chunks:
            raise StreamBroken
        return exchange.take()

    def close(self) -> None:
        if self._connection.exchange is self._exchange:
            if not self._exchange.is_over:
                self._connection.time_out()
            self._pool.release(self._connection)

    async def _upload(self, chunks: AsyncIterator[bytes], *, chunked: bool) -> None:
        connection, exchange = self._connection, self._exchange
        async for chunk in chunks:
            while not (connection.is_writable or exchange.is_over):
                await connection.news()
            if exchange.is_over or connection.transport.is_closing():
                connection.transport.abort()
                return
            if chunk:
                connection.transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk) if chunked else chunk)
        if chunked and not connection.transport.is_closing():
            connection.transport.write(b"0\r\n\r\n")


def _head(base: _Base, request: Request, *, is_upload: bool) -> bytes:
    query = with_parameters_of(base.query, request.query) if base.query else request.query
    lines = [
        f"{request.method} {base.path + request.path or '/'}{'?' if query else ''}{query} HTTP/1.1",
        f"host: {base.host}",
    ]
    lines += [f"{name}: {value}" for name, value in request.headers]
    if is_upload:
        lines += [] if header(request.headers, "content-length") else ["transfer-encoding: chunked"]
    elif request.body or request.method not in _WITHOUT_BODY:
        lines.append(f"content-length: {len(request.body)}")
    head = "\r\n".join(lines)
    # Every value has been checked where it came in. This is the backstop.
    if not head.count("\n") == head.count("\r") == len(lines) - 1:
        raise ValueError("a line break in a request's head")
    return f"{head}\r\n\r\n".encode("latin-1")


def _why_unreachable(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "no connection to the upstream was made in time"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"the upstream's certificate failed to verify ({error.verify_message.rstrip('.')})"
    if is_client_certificate_refusal(error):
        return CLIENT_CERTIFICATE_REFUSED
    if isinstance(error, TunnelError):
        return str(error)
    if isinstance(error, ssl.SSLError):
        return "the TLS handshake with the upstream failed"
    if isinstance(error, socket.gaierror):
        return "the upstream's name did not resolve"
    return "no connection to the upstream could be made"
