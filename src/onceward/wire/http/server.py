"""Runs an ASGI application on uvicorn, with Onceward's own HTTP protocol from `connection`.

The process binds its sockets itself and passes them to `serve`. It also handles signals itself, and stops
each server with `finish`.
"""

import asyncio
import contextlib
from collections.abc import Iterator

import uvicorn
from starlette.types import ASGIApp

from onceward.wire.certificates import Certificates
from onceward.wire.http.connection import ServerConnection

SHUTDOWN_GRACE_S = 5


class Server(uvicorn.Server):
    """The server for one port. It serves TLS if it is given certificates."""

    def __init__(
        self,
        app: ASGIApp,
        tls: Certificates | None = None,
        connection: type[ServerConnection] = ServerConnection,
    ) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                http=connection,
                ws="none",
                interface="asgi3",
                lifespan="off",
                log_config=None,
                log_level="error",
                access_log=False,
                proxy_headers=False,
                server_header=False,
                date_header=False,
                ssl_context_factory=(lambda *_: tls.for_listening()) if tls else None,
            )
        )

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals alone, because the process has two servers and stops them in its own order."""
        yield

    async def finish(self, serving: asyncio.Task[None]) -> None:
        """Stop the server. `serving` is the task that is running `serve`.

        Running requests get `SHUTDOWN_GRACE_S` to finish. Whatever is left then, such as an endless stream or
        a stalled upload, is cut off.
        """
        self.should_exit = True
        await asyncio.wait([serving], timeout=SHUTDOWN_GRACE_S)
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)
        for task in self.server_state.tasks:
            task.cancel()
        await serving
