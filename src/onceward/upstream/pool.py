"""The connections to one origin: opening them, and keeping idle ones for a moment."""

import asyncio
import re
import socket
import struct
from base64 import b64encode
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes, urlsplit

import aiohappyeyeballs

from onceward.upstream.connection import UpstreamConnection
from onceward.wire.certificates import Certificates, system_context

IDLE_S = 4.0
HAPPY_EYEBALLS_DELAY_S = 0.25
ANSWER_BYTES = 64 * 1024

_RESET_ON_CLOSE = struct.pack("ii", 1, 0)
"""Otherwise the kernel goes on sending a request after its timeout, or after this process has died."""
_CLOSE_IN_ORDER = struct.pack("ii", 0, 0)
_ANSWER = re.compile(rb"HTTP/1\.[01] ([0-9]{3})\b.*?\n\r?\n", re.DOTALL)


class UpstreamPool:
    def __init__(
        self, host: str, port: int, egress: "Egress", *, secure: bool, clock: Callable[[], float]
    ) -> None:
        self._host, self._port, self._secure = host, port, secure
        self._certificates, self._proxy = egress.certificates, egress.proxy
        self._clock = clock
        self._idle: deque[UpstreamConnection] = deque()
        self._sweep: asyncio.TimerHandle | None = None

    def reuse(self, idle_for_at_most_s: float) -> UpstreamConnection | None:
        while self._idle and self._clock() - self._idle[-1].idle_since <= idle_for_at_most_s:
            connection = self._idle.pop()
            if not connection.transport.is_closing():
                return connection
        return None

    async def connect(self) -> UpstreamConnection:
        """Raises `OSError`."""
        context = None
        if self._secure:
            context = self._certificates.context if self._certificates else system_context()
        if self._proxy:
            connected = await self._proxy.tunnel(self._host, self._port)
        else:
            connected = await open_socket(self._host, self._port)
        try:
            connected.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
            _, connection = await asyncio.get_running_loop().create_connection(
                UpstreamConnection,
                sock=connected,
                ssl=context,
                server_hostname=self._host if context else None,
            )
        except BaseException:
            connected.close()
            raise
        if connection.transport.is_closing():
            raise connection.lost_to or ConnectionResetError()
        connection.context = context
        return connection

    def release(self, connection: UpstreamConnection) -> None:
        """Keep the connection if its exchange ended cleanly, and else drop it with whatever is unsent."""
        exchange, connection.exchange = connection.exchange, None
        if exchange:
            exchange.forget()
        transport = connection.transport
        if (
            exchange
            and exchange.leaves_connection_clean
            and not (transport.is_closing() or transport.get_write_buffer_size())
            # One that is always busy would otherwise go on under a certificate that was replaced.
            and (not self._certificates or connection.context is self._certificates.context)
        ):
            transport.resume_reading()
            connection.idle_since = self._clock()
            self._idle.append(connection)
            self._sweep = self._sweep or asyncio.get_running_loop().call_later(IDLE_S, self._close_stale)
        else:
            transport.abort()

    def close(self) -> None:
        if self._sweep:
            self._sweep.cancel()
        while self._idle:
            _close_idle(self._idle.pop())

    def _close_stale(self) -> None:
        while self._idle and self._clock() - self._idle[0].idle_since >= IDLE_S:
            _close_idle(self._idle.popleft())
        self._sweep = asyncio.get_running_loop().call_later(IDLE_S, self._close_stale) if self._idle else None


@dataclass(frozen=True, slots=True)
class Egress:
    """How an origin is reached, where that is not directly and by the system's authorities."""

    certificates: Certificates | None = None
    proxy: "EgressProxy | None" = None


class EgressProxy:
    """Plain HTTP is tunnelled too. A proxy that was handed a request could repeat it, or answer it itself."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self._host, self._port = parts.hostname or "", parts.port or 80
        self._authorization = ""
        if parts.username is not None:
            pair = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
            self._authorization = f"proxy-authorization: Basic {b64encode(pair).decode()}\r\n"

    async def tunnel(self, host: str, port: int) -> socket.socket:
        """The proxy resolves `host`. Raises `NoTunnel`."""
        try:
            connected = await open_socket(self._host, self._port)
        except OSError:
            raise TunnelError("no connection to the egress proxy could be made") from None
        try:
            await self._ask(connected, f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
        except BaseException:
            connected.close()
            raise
        return connected

    async def _ask(self, connected: socket.socket, target: str) -> None:
        loop, received = asyncio.get_running_loop(), b""
        request = f"CONNECT {target} HTTP/1.1\r\nhost: {target}\r\n{self._authorization}\r\n"
        try:
            await loop.sock_sendall(connected, request.encode())
            while not (answer := _ANSWER.match(received)) and len(received) < ANSWER_BYTES:
                if not (data := await loop.sock_recv(connected, ANSWER_BYTES)):
                    break
                received += data
        except OSError:
            raise TunnelError("the egress proxy dropped the connection") from None
        if answer and not answer[1].startswith(b"2"):
            raise TunnelError(f"the egress proxy refused the tunnel, with status {answer[1].decode()}")
        # Whatever came after the answer would pass for the upstream's reply.
        if not answer or answer.end() < len(received):
            raise TunnelError("the egress proxy gave no valid answer to CONNECT")


class TunnelError(OSError):
    """Says why, in words that quote neither the proxy's URL nor its answer."""


async def open_socket(host: str, port: int) -> socket.socket:
    addresses = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return await aiohappyeyeballs.start_connection(addresses, happy_eyeballs_delay=HAPPY_EYEBALLS_DELAY_S)


def _close_idle(connection: UpstreamConnection) -> None:
    """Its last request has been answered, so a reset would only put an error in the server's log."""
    transport = connection.transport
    if not transport.is_closing():
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _CLOSE_IN_ORDER)
        transport.close()
