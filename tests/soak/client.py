"""The least HTTP client that can call a replica: httpx would take more CPU than the replicas do."""

import asyncio
from typing import NamedTuple

import httptools


class Answer(NamedTuple):
    status: int
    state: bytes | None
    """The `Onceward-State` header."""
    body: bytes


class Client:
    """Keeps connections to one replica, and opens one whenever none is idle."""

    def __init__(self, port):
        self._port = port
        self._idle = []

    async def connect(self):
        """Returns None if the replica is down."""
        while self._idle:
            if not (connection := self._idle.pop()).transport.is_closing():
                return connection
        try:
            _, connection = await asyncio.get_running_loop().create_connection(
                lambda: Connection(self._idle), "127.0.0.1", self._port
            )
        except OSError:
            return None
        return connection

    def close(self):
        while self._idle:
            self._idle.pop().transport.abort()


class Connection(asyncio.Protocol):
    def __init__(self, idle):
        self._idle = idle
        self._parser = httptools.HttpResponseParser(self)
        self._answer = None

    async def send(self, request):
        """Returns None if the connection ends before the answer does."""
        if self.transport.is_closing():
            return None
        self._answer, self._state, self._body = asyncio.get_running_loop().create_future(), None, b""
        self.transport.write(request)
        try:
            return await self._answer
        except asyncio.CancelledError:
            self.transport.abort()
            raise

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, _):
        self._parser = None
        if self._answer and not self._answer.done():
            self._answer.set_result(None)

    def data_received(self, data):
        self._parser.feed_data(data)

    def on_header(self, name, value):
        if name.lower() == b"onceward-state":
            self._state = value

    def on_body(self, part):
        self._body += part

    def on_message_complete(self):
        if not self._answer.done():
            self._answer.set_result(Answer(self._parser.get_status_code(), self._state, self._body))
        if self._parser.should_keep_alive():
            self._idle.append(self)
