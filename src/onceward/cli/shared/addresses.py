"""Parses the `HOST:PORT` that an option such as `--listen` takes, and opens a listening socket on it."""

import os
import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple, NoReturn

from onceward.cli.shared.output import BAD_USAGE, fail

BACKLOG = 4096
"""How many connections may wait to be accepted."""

_HOST_AND_PORT = re.compile(r"\[?(?P<host>[\w.:-]+?)\]?:(?P<port>[0-9]{1,5})", re.ASCII)
_MAX_PORT = 65535
_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Address(NamedTuple):
    """A host and port that a server listens on. An IPv6 host has no brackets here."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def client_url(self, *, tls: bool) -> str:
        """Return the URL at which a client on this machine reaches the server."""
        host = _LOOPBACK_FOR_WILDCARD.get(self.host, self.host)
        return f"{'https' if tls else 'http'}://{Address(host, self.port)}"

    def resolve(self) -> "Address":
        """Return this address with a numeric host, preferring IPv4. Exits if there is no such host."""
        try:
            found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            fail(f"Cannot listen on {self}: no such host.")
        ipv4 = [address for family, *_, address in found if family == socket.AF_INET]
        host, *_ = ipv4[0] if ipv4 else found[0][-1]
        return Address(str(host), self.port)

    def resolves_to_loopback(self) -> bool:
        """Exits if there is no such host."""
        return ip_address(self.resolve().host).is_loopback


def parse_address(text: str, option: str) -> Address:
    """Parse `HOST:PORT`, or exit with a message that names `option`."""
    found = _HOST_AND_PORT.fullmatch(text)
    if not found or int(found["port"]) > _MAX_PORT:
        fail(f"{option} takes HOST:PORT, such as 127.0.0.1:8470, not {text!r}.", BAD_USAGE)
    return Address(found["host"], int(found["port"]))


def listen_on(address: Address) -> socket.socket:
    """Return a socket that listens on the address. Exits if it cannot, as when the port is in use."""
    from onceward.wire.http.asgi import PIECE_BYTES

    numeric = address.resolve()
    family = socket.AF_INET6 if ":" in numeric.host else socket.AF_INET
    try:
        listener = socket.create_server(numeric, family=family, backlog=BACKLOG)
        # Otherwise the kernel queues megabytes for a caller, and one who reads slowly seems to have stalled.
        with suppress(OSError):  # Not every kernel has the option.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, PIECE_BYTES)
        return listener
    except OSError as error:
        fail_to_listen(address, error)


def fail_to_listen(address: Address, error: OSError) -> NoReturn:
    fail(f"Cannot listen on {address}: {os.strerror(error.errno or 0).lower()}.")


def bound_address(listener: socket.socket) -> Address:
    """Return where a socket listens, which includes the port that the system chose for port 0."""
    return Address(*listener.getsockname()[:2])
