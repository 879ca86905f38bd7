"""The ASGI application of the caller port. It finds out who is calling, and hands the request to a door."""

from urllib.parse import unquote

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from onceward.engine.calls import CallerGone
from onceward.engine.engine import Engine
from onceward.model.messages import Headers
from onceward.model.refusals import Code, Refusal
from onceward.policy.router import Location
from onceward.proxy.access import CallerAccess
from onceward.proxy.body_budget import CountedBody, must_count
from onceward.proxy.caller_api.operations import ROOT, caller_api
from onceward.proxy.caller_request import (
    CallerRequest,
    HeaderCaller,
    without_refusable_headers,
    without_workflow_prefix,
)
from onceward.proxy.http.door import HttpExchange
from onceward.proxy.mcp.door import McpDoor
from onceward.proxy.mcp.request import RunningRequests
from onceward.rules.identity.refused_retries import with_unknown_effect
from onceward.wire.budget import LEASE, Lease
from onceward.wire.http.asgi import GONE, headers_of, respond, run_watching_for_hang_up
from onceward.wire.http.problems import problem


class CallerApp:
    """Serves the caller port, on any ASGI server. The engine must already run on the same event loop."""

    def __init__(self, engine: Engine, *, on_loopback: bool, running: RunningRequests | None = None) -> None:
        """The apps of successive policies share `running`, so that an MCP cancellation finds its request."""
        self._engine = engine
        self._access = CallerAccess(engine.policy, on_loopback=on_loopback)
        self._body_limit_bytes = engine.policy.limits.request
        self._api = caller_api(engine)
        self._mcp = McpDoor(engine, {} if running is None else running)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if GONE not in scope:  # This is not Onceward's own server, so hang-ups have to be watched for.
            if scope["type"] == "http":
                await run_watching_for_hang_up(self, scope, receive, send)
            return
        headers = headers_of(scope)
        # This is `leased` written out, which saves every small call the cost of a context manager.
        lease = Lease(self._engine.budget, scope[GONE])
        token = LEASE.set(lease)
        try:
            if must_count(headers, scope["http_version"], self._body_limit_bytes):
                body = CountedBody(lease, receive, headers, self._body_limit_bytes)
                await self._dispatch(headers, scope, body.receive, send)
            else:
                await self._dispatch(headers, scope, receive, send)
        except (ClientDisconnect, CallerGone):
            pass  # The caller has hung up, so there is nobody to answer.
        except Refusal as refusal:
            self._engine.note_refusal(refusal)
            if self._mcp.is_target_of(scope):
                await self._mcp.refuse(refusal, headers, receive, send)
            else:
                await respond(send, problem(refusal, headers))
        finally:
            LEASE.reset(token)
            lease.close()

    async def _dispatch(self, headers: Headers, scope: Scope, receive: Receive, send: Send) -> None:
        raw_path = scope["raw_path"].decode("latin-1")
        try:
            request = self._access.authenticate(raw_path, headers)
            location = None if _is_for_the_api(request.path) else self._locate(scope["method"], request)
        except Refusal as refusal:
            raise await self._with_recorded_effect(refusal, raw_path, headers) from None
        if location is None:
            await self._api(request.scope_for_api(scope), receive, send)
        elif location.upstream.speaks_mcp:
            with self._engine.open_work.using(self._engine.transports[location.upstream.name]):
                await self._mcp.serve(location, request, scope, receive, send)
        else:
            await HttpExchange(self._engine, location, request, scope, send).run(receive)

    def _locate(self, method: str, request: CallerRequest) -> Location:
        location = self._engine.policy.locate(method, request.path)
        self._access.check_upstream(request, location.upstream)
        request.forwards_prefer = location.upstream.forward_prefer
        return location

    async def _with_recorded_effect(self, refusal: Refusal, raw_path: str, headers: Headers) -> Refusal:
        """Return the refusal with the `effect` of any earlier try of the same call.

        A request that is refused before it is routed may still be the retry of a write that succeeded, and
        its caller must not be told that nothing has happened.
        """
        if _is_for_the_api(without_workflow_prefix(raw_path)):
            return refusal
        try:
            request = self._access.authenticate(raw_path, without_refusable_headers(headers))
        except Refusal as second_refusal:
            # No call is recorded under an unreadable name. An unknown caller is not told what is recorded.
            return refusal if second_refusal.code is Code.BAD_REQUEST else with_unknown_effect(refusal)
        return await self._engine.with_recorded_effect(refusal, None, HeaderCaller(request))


def _is_for_the_api(path: str) -> bool:
    return unquote(path.lstrip("/").partition("/")[0]) == ROOT[1:]
