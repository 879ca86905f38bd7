"""Serves an ASGI application that can drop connections. The mock payment API and the drill's relay use it.

Both run on Onceward's own HTTP server, because that server does two things which their faults rely on:

- It closes the connection, without sending a byte, when the application returns without a response.
- It lets the application finish a request whose caller has hung up, as a real upstream would.
"""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.types import ASGIApp

from onceward.wire.http.server import Server

_BACKLOG = 1024
_SHUTDOWN_GRACE_S = 0.05


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, on a free port if `port` is 0. Raises OSError if the address is unusable."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    # Accepted connections inherit this. Without it a body can wait for the caller to acknowledge the headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@asynccontextmanager
async def serve_asgi(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    """Serve `app` on the running event loop until the block ends, and then drop every connection."""
    server = _AbruptServer(app)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving


class _AbruptServer(Server):
    """A server that stops without waiting for its requests, since a fault may hold one back for ever."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        await asyncio.sleep(_SHUTDOWN_GRACE_S)
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)  # An aborted connection closes its socket on the loop's next turn.
        unfinished = list(self.server_state.tasks)
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
