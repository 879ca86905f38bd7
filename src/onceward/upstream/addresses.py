"""Opens TCP sockets to a host, and tells this machine's own faults from the upstream's."""

import asyncio
import errno
import socket
from collections.abc import Callable, Sequence

import aiohappyeyeballs

from onceward.wire.descriptors import KEPT_FROM_UPSTREAMS, is_among_the_last

ADDRESSES_KEPT_S = 1.0
"""How long a host's addresses are reused. A look-up costs more than a connection, as it runs on a thread."""
HAPPY_EYEBALLS_DELAY_S = 0.25
"""How long one of a host's addresses is tried before the next is tried beside it (RFC 8305)."""

_LOCAL_FAULTS = frozenset(
    {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM, errno.EADDRNOTAVAIL, errno.EADDRINUSE}
)
"""No descriptor, no memory for a socket, or no free port."""

Addresses = Sequence[aiohappyeyeballs.AddrInfoType]


def is_local_fault(error: BaseException) -> bool:
    """Whether a connection failed for want of something on this machine, which says nothing of the host."""
    is_system_error = type(error) is OSError  # The errors of TLS and of look-ups have numbers of their own.
    return is_system_error and getattr(error, "errno", None) in _LOCAL_FAULTS


class Host:
    """A host and port, with the addresses that it had a moment ago."""

    def __init__(self, name: str, port: int, clock: Callable[[], float]) -> None:
        self._name, self._port, self._clock = name, port, clock
        self._addresses: Addresses = ()
        self._expires_at = 0.0
        self._looking_up: asyncio.Task[Addresses] | None = None

    @property
    def only_address(self) -> str | None:
        """The host's address, if it has just one and that is still fresh."""
        is_known = len(self._addresses) == 1 and self._clock() < self._expires_at
        return self._addresses[0][4][0] if is_known else None

    async def open_socket(self) -> socket.socket:
        """Return a socket to the first of the addresses that connects. Raises `OSError`."""
        addresses = self._addresses
        if not addresses or self._clock() >= self._expires_at:
            # Calls share one look-up, so that a slow resolver cannot occupy every thread.
            self._looking_up = self._looking_up or asyncio.create_task(self._look_up())
            self._looking_up.add_done_callback(lambda task: task.cancelled() or task.exception())
            addresses = await asyncio.shield(self._looking_up)
        try:
            if len(addresses) == 1:
                return await _connect(addresses[0])
            return await aiohappyeyeballs.start_connection(
                addresses, happy_eyeballs_delay=HAPPY_EYEBALLS_DELAY_S, socket_factory=_new_socket
            )
        except OSError:
            self._addresses = ()  # The host may have moved.
            raise

    async def _look_up(self) -> Addresses:
        try:
            loop = asyncio.get_running_loop()
            self._addresses = await loop.getaddrinfo(self._name, self._port, type=socket.SOCK_STREAM)
        except socket.gaierror:
            # A resolver that can open no file may report an unknown name. This raises the real cause.
            socket.socket().close()
            raise
        finally:
            self._looking_up = None
        self._expires_at = self._clock() + ADDRESSES_KEPT_S
        return self._addresses


async def _connect(address: aiohappyeyeballs.AddrInfoType) -> socket.socket:
    sock = _new_socket(address)
    try:
        sock.setblocking(False)
        await asyncio.get_running_loop().sock_connect(sock, address[4])
    except BaseException:
        sock.close()
        raise
    return sock


def _new_socket(address: aiohappyeyeballs.AddrInfoType) -> socket.socket:
    sock = socket.socket(*address[:3])
    if is_among_the_last(sock.fileno(), KEPT_FROM_UPSTREAMS):
        sock.close()
        raise OSError(errno.EMFILE, "the last descriptors are kept for the ledger")
    return sock
