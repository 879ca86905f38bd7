"""The caller port's ASGI application."""

from urllib.parse import unquote

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from onceward.engine.engine import Engine
from onceward.engine.writes import CallerGone
from onceward.model.messages import Headers
from onceward.model.refusals import Refusal
from onceward.proxy import api
from onceward.proxy.exchange import Exchange
from onceward.proxy.gatekeeper import Gatekeeper
from onceward.proxy.intake import Intake, Share
from onceward.proxy.mcp.door import McpDoor
from onceward.web.asgi import headers_of, respond
from onceward.web.names import bad_request
from onceward.web.problems import problem


class CallerApp:
    def __init__(self, engine: Engine, *, on_loopback: bool) -> None:
        self._engine = engine
        self._gatekeeper = Gatekeeper(engine.runtime.policy, on_loopback=on_loopback)
        self._intake = Intake(engine.runtime.policy.limits.request)
        self._api = api.caller_api(engine)
        self._mcp = McpDoor(engine)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = headers_of(scope)
        try:
            if self._intake.has_to_count(headers):
                with Share(self._intake, receive) as share:
                    await self._handle(headers, scope, share.receive, send, share)
            else:
                await self._handle(headers, scope, receive, send)
        except (ClientDisconnect, CallerGone):
            pass
        except Refusal as refusal:
            self._engine.runtime.meter.refused(refusal)
            if self._mcp.is_behind(scope):
                await self._mcp.refuse(refusal, headers, receive, send)
            else:
                await respond(send, problem(refusal, headers))

    async def _handle(
        self, headers: Headers, scope: Scope, receive: Receive, send: Send, share: Share | None = None
    ) -> None:
        incoming = self._gatekeeper.admit(scope["raw_path"].decode("latin-1"), headers)
        if unquote(incoming.path.lstrip("/").partition("/")[0]) == api.ROOT[1:]:
            if incoming.is_dry_run() and scope["method"] != "GET":
                raise bad_request("Onceward-Dry-Run is for calls to an upstream, not for this API")
            await self._api({**scope, "path": incoming.path, "onceward.incoming": incoming}, receive, send)
            return
        location = self._engine.runtime.book.locate(scope["method"], incoming.path)
        self._gatekeeper.check_upstream(incoming, location.upstream)
        if location.upstream.speaks_mcp:
            await self._mcp.serve(location, incoming, scope, receive, send)
        else:
            await Exchange(self._engine, location, incoming, scope, receive, send, share).run()
