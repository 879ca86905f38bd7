"""The operator port's ASGI application: health, the operator API and the console."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from onceward.admin.access import OperatorAccess
from onceward.admin.api import OperationsApi, WorkflowsApi
from onceward.admin.backlog import Backlog, read_backlog
from onceward.admin.console.app import Console
from onceward.admin.openapi import openapi
from onceward.engine.engine import Engine
from onceward.model.ledger_errors import LedgerError
from onceward.model.messages import Response
from onceward.wire.http.json_api import Handler, json_api


def admin_app(engine: Engine, access: OperatorAccess, extra: Mapping[str, Handler] = {}) -> ASGIApp:
    """`extra` mounts further handlers, each under its `METHOD /path`."""

    async def health(request: Request) -> Response:
        return Response.of_json(200, {"status": "ok"})

    async def readiness(request: Request) -> Response:
        status = engine.status
        return Response.of_json(200 if status == "ready" else 503, {"status": status})

    api = json_api(
        {"GET /healthz": health, "GET /readyz": readiness, "GET /openapi.json": openapi}
        | OperationsApi(engine, access).handlers()
        | WorkflowsApi(engine, access).handlers()
        | Console(engine, access).handlers()
        | dict(extra)
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await api({**scope, "path": scope["raw_path"].decode("latin-1")}, receive, send)

    return app


# `GET /metrics`. It needs no token, so its labels hold only the policy's names and fixed words.

LEDGER_PATIENCE_S = 3.0
"""Well within the 10 s after which Prometheus gives up on a scrape."""


class MetricsEndpoint:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._reading: asyncio.Task[Backlog | None] | None = None

    async def scrape(self, request: Request) -> Response:
        from onceward.admin.exposition import CONTENT_TYPE, exposition

        backlog = await self._backlog()
        body = exposition(self._engine.policy, self._engine.counts, backlog)
        return Response(200, [("content-type", CONTENT_TYPE)], body)

    async def _backlog(self) -> Backlog | None:
        """None while the ledger is away. Scrapes that overlap share one reading of it."""
        if self._engine.ledger.well_since is None:
            return None
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read())
        reading = self._reading
        await asyncio.wait([reading], timeout=LEDGER_PATIENCE_S)
        return reading.result() if reading.done() else None

    async def _read(self) -> Backlog | None:
        with suppress(LedgerError):
            return await read_backlog(self._engine)
        return None
