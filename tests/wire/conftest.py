"""The proxy's own server, on the loop that it runs on, around applications that the tests write."""

import asyncio
import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvloop

from onceward.wire.http.server import Server


class Site:
    def __init__(self, app, tls):
        self.server = Server(app, tls)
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
def new_site():
    """`new_site(app)` serves it until the module's tests have ended."""
    with ExitStack() as sites:
        yield lambda app, tls=None: sites.enter_context(Site(app, tls).running())
