"""The caller port's ASGI application."""

from urllib.parse import unquote

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from onceward.engine.engine import Engine
from onceward.engine.writes import CallerGone
from onceward.model.messages import Headers
from onceward.model.names import bad_request
from onceward.model.refusals import Code, Refusal
from onceward.policy.matching import Location
from onceward.proxy.access import Gatekeeper
from onceward.proxy.body_budget import BodyBudget, BodyLease
from onceward.proxy.caller_api import operations
from onceward.proxy.http.door import Exchange, with_recorded_effect
from onceward.proxy.incoming import Incoming, only_names, without_prefix
from onceward.proxy.mcp.door import McpDoor
from onceward.rules.identity.refused_retries import with_unknown_effect
from onceward.wire.http.asgi import headers_of, respond
from onceward.wire.http.problems import problem


class CallerApp:
    def __init__(self, engine: Engine, *, on_loopback: bool) -> None:
        self._engine = engine
        self._gatekeeper = Gatekeeper(engine.runtime.policy, on_loopback=on_loopback)
        self._intake = BodyBudget(engine.runtime.policy.limits.request)
        self._api = operations.caller_api(engine)
        self._mcp = McpDoor(engine)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = headers_of(scope)
        try:
            if self._intake.has_to_count(headers):
                with BodyLease(self._intake, receive) as share:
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
        self, headers: Headers, scope: Scope, receive: Receive, send: Send, share: BodyLease | None = None
    ) -> None:
        raw_path = scope["raw_path"].decode("latin-1")
        try:
            incoming = self._gatekeeper.admit(raw_path, headers)
            location = None if _is_for_the_api(incoming.path) else self._locate(scope["method"], incoming)
        except Refusal as refusal:
            raise await self._with_recorded_effect(refusal, raw_path, headers) from None
        if location is None:
            if incoming.is_dry_run() and scope["method"] != "GET":
                raise bad_request("Onceward-Dry-Run is for calls to an upstream, not for this API")
            await self._api({**scope, "path": incoming.path, "onceward.incoming": incoming}, receive, send)
        elif location.upstream.speaks_mcp:
            await self._mcp.serve(location, incoming, scope, receive, send)
        else:
            await Exchange(self._engine, location, incoming, scope, receive, send, share).run()

    async def _with_recorded_effect(self, refusal: Refusal, raw_path: str, headers: Headers) -> Refusal:
        if _is_for_the_api(without_prefix(raw_path)):
            return refusal
        try:
            incoming = self._gatekeeper.admit(raw_path, only_names(headers))
        except Refusal as again:
            # No call is recorded under a name that cannot be read, and a stranger is told of none.
            return refusal if again.code is Code.BAD_REQUEST else with_unknown_effect(refusal)
        return await with_recorded_effect(self._engine, refusal, incoming)

    def _locate(self, method: str, incoming: Incoming) -> Location:
        location = self._engine.runtime.policy.locate(method, incoming.path)
        self._gatekeeper.check_upstream(incoming, location.upstream)
        incoming.forwards_prefer = location.upstream.forward_prefer
        return location


def _is_for_the_api(path: str) -> bool:
    return unquote(path.lstrip("/").partition("/")[0]) == operations.ROOT[1:]
