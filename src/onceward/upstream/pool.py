"""The connections to one origin: opening them, and keeping idle ones for a moment."""

import asyncio
import socket
import struct
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from onceward.upstream.connection import Connection
from onceward.upstream.dialling import EgressProxy, dial
from onceward.wire.certificates import Certificates, system_context

IDLE_S = 4.0

_RESET_ON_CLOSE = struct.pack("ii", 1, 0)
"""Otherwise the kernel goes on sending a request after its timeout, or after this process has died."""
_CLOSE_IN_ORDER = struct.pack("ii", 0, 0)


@dataclass(frozen=True, slots=True)
class Egress:
    """How an origin is reached, where that is not directly and by the system's authorities."""

    certificates: Certificates | None = None
    proxy: EgressProxy | None = None


class Pool:
    def __init__(
        self, host: str, port: int, egress: Egress, *, secure: bool, clock: Callable[[], float]
    ) -> None:
        self._host, self._port, self._secure = host, port, secure
        self._certificates, self._proxy = egress.certificates, egress.proxy
        self._clock = clock
        self._idle: deque[Connection] = deque()
        self._sweep: asyncio.TimerHandle | None = None

    def reuse(self, idle_for_at_most_s: float) -> Connection | None:
        while self._idle and self._clock() - self._idle[-1].idle_since <= idle_for_at_most_s:
            connection = self._idle.pop()
            if not connection.transport.is_closing():
                return connection
        return None

    async def connect(self) -> Connection:
        """Raises `OSError`."""
        context = None
        if self._secure:
            context = self._certificates.context if self._certificates else system_context()
        if self._proxy:
            connected = await self._proxy.tunnel(self._host, self._port)
        else:
            connected = await dial(self._host, self._port)
        try:
            connected.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
            _, connection = await asyncio.get_running_loop().create_connection(
                Connection, sock=connected, ssl=context, server_hostname=self._host if context else None
            )
        except BaseException:
            connected.close()
            raise
        if connection.transport.is_closing():
            raise connection.lost_to or ConnectionResetError()
        connection.context = context
        return connection

    def release(self, connection: Connection) -> None:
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


def _close_idle(connection: Connection) -> None:
    """Its last request has been answered, so a reset would only put an error in the server's log."""
    transport = connection.transport
    if not transport.is_closing():
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _CLOSE_IN_ORDER)
        transport.close()
