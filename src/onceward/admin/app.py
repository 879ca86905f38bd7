"""The operator port's ASGI application: health, the operator API and the console."""

from collections.abc import Mapping

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from onceward.admin.access import Access
from onceward.admin.console.app import Console
from onceward.admin.openapi import openapi
from onceward.admin.operations import OperationsApi
from onceward.admin.workflows import WorkflowsApi
from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.wire.http.json_api import Handler, json_api


def admin_app(engine: Engine, access: Access, extra: Mapping[str, Handler] = {}) -> ASGIApp:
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
