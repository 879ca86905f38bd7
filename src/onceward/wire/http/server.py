"""Uvicorn on a socket that is already bound."""

import asyncio
import contextlib
from collections.abc import Iterator

import uvicorn
from starlette.types import ASGIApp

from onceward.wire.certificates import Certificates
from onceward.wire.http.connection import ServerConnection

LAST_ANSWERS_S = 5


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, tls: Certificates | None = None) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                http=ServerConnection,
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
        """The process has two servers, and stops them in its own order."""
        yield

    async def finish(self, serving: asyncio.Task[None]) -> None:
        """Give the last answers a moment, then cut off what is left: endless reads and stalled uploads."""
        self.should_exit = True
        await asyncio.wait([serving], timeout=LAST_ANSWERS_S)
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)
        for task in self.server_state.tasks:
            task.cancel()
        await serving
