"""Runs Onceward's HTTP server on uvloop, as in production, around applications that the tests supply."""

import asyncio
import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvloop

from onceward.wire.http.server import Server


class ServerThread:
    """A server on a loopback port, in its own thread. An error on its event loop fails the test."""

    def __init__(self, app, tls, **options):
        self.server = Server(app, tls, **options)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._address = self._listener.getsockname()
        self._stop = threading.Event()
        self._faults = []

    def connect(self):
        return socket.create_connection(self._address, timeout=10)

    @property
    def connections(self):
        return len(self.server.server_state.connections)

    def begin_stopping(self):
        self._stop.set()

    @contextmanager
    def running(self):
        thread = threading.Thread(target=lambda: uvloop.run(self._serve()), daemon=True)
        thread.start()
        yield self
        self._stop.set()
        thread.join(10)
        assert (thread.is_alive(), self._faults) == (False, [])

    async def _serve(self):
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: self._faults.append(fault))
        serving = asyncio.create_task(self.server.serve([self._listener]))
        await asyncio.to_thread(self._stop.wait)
        await self.server.finish(serving)


@pytest.fixture(scope="module")
def start_server():
    """`start_server(app)` serves the application until the module's tests have ended."""
    with ExitStack() as servers:
        yield lambda app, tls=None, **options: servers.enter_context(
            ServerThread(app, tls, **options).running()
        )
