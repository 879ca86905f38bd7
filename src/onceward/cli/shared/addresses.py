"""`HOST:PORT` options, and the sockets behind them."""

import os
import re
import socket
from ipaddress import ip_address
from typing import NamedTuple, NoReturn

from onceward.cli.shared.output import BAD_USAGE, fail

BACKLOG = 4096

_ADDRESS = re.compile(r"\[?(?P<host>[\w.:-]+?)\]?:(?P<port>[0-9]{1,5})", re.ASCII)
_MAX_PORT = 65535


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        """How a client on this machine reaches it."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://{Address(host, self.port)}"

    def url_with(self, *, tls: bool) -> str:
        return self.url.replace("http", "https", 1) if tls else self.url

    def resolve(self) -> "Address":
        """With the numeric address of a name, IPv4 for preference."""
        try:
            found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            fail(f"Cannot listen on {self}: no such host.")
        return Address(str(min(found, key=lambda each: each[0] != socket.AF_INET)[4][0]), self.port)

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.resolve().host).is_loopback


def read_address(text: str, option: str) -> Address:
    found = _ADDRESS.fullmatch(text)
    if not found or int(found["port"]) > _MAX_PORT:
        fail(f"{option} takes HOST:PORT, such as 127.0.0.1:8470, not {text!r}.", BAD_USAGE)
    return Address(found["host"], int(found["port"]))


def listen_on(address: Address) -> socket.socket:
    numeric = address.resolve()
    try:
        family = socket.AF_INET6 if ":" in numeric.host else socket.AF_INET
        return socket.create_server(numeric, family=family, backlog=BACKLOG)
    except OSError as error:
        cannot_listen(address, error)


def cannot_listen(address: Address, error: OSError) -> NoReturn:
    fail(f"Cannot listen on {address}: {os.strerror(error.errno or 0).lower()}.")


def bound_to(listener: socket.socket) -> Address:
    return Address(*listener.getsockname()[:2])
