"""Connections in memory, between the proxy's asyncio protocols and the blocking code of a test.

The proxy has the `_Transport` end of each connection, and a caller or an upstream has the `MemorySocket`.
"""

import asyncio
import io
import socket
from contextlib import suppress

import httpcore
import httpx
import pytest

from tests.simulation.loop import VirtualLoop
from tests.support import clock
from tests.support.upstream import Upstream

READ_BYTES = 64 * 1024
"""The most that the proxy gets in one read, so that a long body arrives in pieces."""
LATENCY_S = 0.0005
DISK_LATENCY_S = 0.0002
"""Nothing is instant, so that events have an order and racing calls interleave."""


class NetworkLoop(VirtualLoop):
    """Adds what the real store and HTTP client ask of a loop. It can reach only a running `Upstream`."""

    def __init__(self):
        super().__init__()
        self._dialled = {}

    def create_task(self, coro, **options):
        task = super().create_task(coro, **options)
        task.add_done_callback(_pass_on_test_timeout)
        return task

    async def run_in_executor(self, executor, function, *arguments):
        await asyncio.sleep(DISK_LATENCY_S)
        return function(*arguments)

    async def getaddrinfo(self, host, port, **_):
        if host not in ("127.0.0.1", "localhost"):
            raise socket.gaierror(socket.EAI_NONAME, f"{host} is not on the virtual network")
        return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", ("127.0.0.1", port))]

    async def sock_connect(self, sock, address):
        await asyncio.sleep(LATENCY_S)
        if address[1] not in Upstream.by_port:
            raise ConnectionRefusedError
        self._dialled[sock] = Upstream.by_port[address[1]]

    async def create_connection(self, protocol_factory, *address, sock=None, ssl=None, server_hostname=None):
        assert not ssl, "The virtual network has no TLS."
        if sock is None:
            with socket.socket() as sock:
                await self.sock_connect(sock, address)
        sock.close()
        upstream, protocol = self._dialled[sock], protocol_factory()
        connection, client = MemorySocket(protocol), ("127.0.0.1", len(self._dialled))

        def serve():
            with connection, suppress(Exception):  # As `Upstream.handle_error` does.
                upstream.finish_request(connection, client)

        self.create_task(clock.current().call_blocking(serve))
        return connection.transport, protocol


def _pass_on_test_timeout(task):
    """pytest-timeout raises in whichever task is running, and the test would go on without that task."""
    if isinstance(task._exception, pytest.fail.Exception):
        task.result()


class MemorySocket:
    """The blocking end of a new connection to `protocol`. It must be made on the loop."""

    def __init__(self, protocol, server_address=None):
        self._clock = clock.current()
        self._protocol = protocol
        self._timeout_s = None
        self._resets_on_close = False
        self._incoming = asyncio.StreamReader()
        self.transport = _Transport(protocol, self._incoming, server_address)
        protocol.connection_made(self.transport)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def settimeout(self, timeout_s):
        self._timeout_s = timeout_s

    def setsockopt(self, level, option, value):
        self._resets_on_close |= (level, option) == (socket.SOL_SOCKET, socket.SO_LINGER)

    def recv(self, most_bytes):
        async def read():
            async with asyncio.timeout(self._timeout_s):
                return await self._incoming.read(most_bytes)

        return self._clock.run(read())

    def sendall(self, data):
        for start in range(0, len(data), READ_BYTES):
            self.transport.arrive(self._protocol.data_received, bytes(data[start : start + READ_BYTES]))

    def shutdown(self, how):
        """The proxy closes a connection as soon as the other end has stopped writing."""
        self.close()

    def makefile(self, mode, buffering=-1):
        return io.BufferedReader(_SocketReader(self))

    def close(self):
        self.transport.arrive(self.transport.close, ConnectionResetError() if self._resets_on_close else None)


class _SocketReader(io.RawIOBase):
    def __init__(self, connection):
        self._connection = connection

    def readable(self):
        return True

    def readinto(self, buffer):
        data = self._connection.recv(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class _Transport(asyncio.Transport):
    """Its buffers have no limit, so it never slows a sender down."""

    def __init__(self, protocol, outgoing, server_address):
        super().__init__({"socket": self, "sockname": server_address})
        self._loop = asyncio.get_running_loop()
        self._protocol, self._outgoing = protocol, outgoing
        self._is_closing = False

    def arrive(self, handle, what):
        """Have the proxy's end handle something from the other end, unless it has closed by then."""
        self._loop.call_later(LATENCY_S, lambda: self._is_closing or handle(what))

    def fileno(self):
        return 0

    def write(self, data):
        if not self._is_closing:
            self._loop.call_later(LATENCY_S, self._outgoing.feed_data, bytes(data))

    def close(self, error=None):
        if not self._is_closing:
            self._is_closing = True
            self._loop.call_soon(self._protocol.connection_lost, error)
            self._loop.call_later(LATENCY_S, self._outgoing.feed_eof)

    abort = close

    def is_closing(self):
        return self._is_closing

    def can_write_eof(self):
        return False

    def get_write_buffer_size(self):
        return 0

    def _do_nothing(self, *_):
        pass

    pause_reading = resume_reading = setsockopt = _do_nothing


class HttpxTransport(httpx.HTTPTransport):
    """Makes each request of an httpx client on the new `MemorySocket` that `connect(port)` returns."""

    def __init__(self, connect):
        self._pool = httpcore.ConnectionPool(
            max_connections=None, max_keepalive_connections=0, network_backend=_Backend(connect)
        )


class _Backend(httpcore.NetworkBackend):
    def __init__(self, connect):
        self._connect = connect

    def connect_tcp(self, host, port, **_):
        return _Stream(self._connect(port))


class _Stream(httpcore.NetworkStream):
    def __init__(self, connection):
        self._connection = connection

    def read(self, max_bytes, timeout=None):
        self._connection.settimeout(timeout)
        try:
            return self._connection.recv(max_bytes)
        except TimeoutError as error:
            raise httpcore.ReadTimeout from error

    def write(self, buffer, timeout=None):
        self._connection.sendall(buffer)

    def close(self):
        self._connection.close()
