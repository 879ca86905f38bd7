"""The ASGI application behind the forward proxy.

A request to a guarded host goes to the door that `serve` would give it to, in the launch's workflow and run.
Any other is passed on as it came, and nothing of it is stored.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from onceward.engine.calls import CallerGone
from onceward.engine.engine import Engine
from onceward.model.messages import Headers, Request, Response, header
from onceward.model.refusals import Refusal
from onceward.policy.router import Location
from onceward.proxy.body_budget import CountedBody, must_count
from onceward.proxy.caller_api.operations import ROOT, caller_api
from onceward.proxy.caller_request import CallerRequest
from onceward.proxy.forward.connection import ORIGIN, WEBSOCKET
from onceward.proxy.forward.outbound import Address
from onceward.proxy.forward.passing import Passage, base_url_in, open_websocket
from onceward.proxy.http.door import HttpExchange
from onceward.proxy.mcp.door import McpDoor
from onceward.rules.identity.calls import Call, Options
from onceward.rules.identity.credentials import credentials_in, with_credentials
from onceward.rules.identity.keys import Names
from onceward.rules.identity.refused_retries import with_unknown_effect
from onceward.upstream.pool import Egress
from onceward.wire.budget import leased
from onceward.wire.http.asgi import caller_gone, headers_of, respond
from onceward.wire.http.problems import problem

UNGUARDED_HOSTS_NOTED = 5


@dataclass(frozen=True, slots=True)
class LaunchNames:
    workflow: str
    is_inferred: bool
    run: str


class ForwardDoor:
    def __init__(
        self, engine: Engine, names: LaunchNames, egress: Mapping[str, Egress], passage: Passage
    ) -> None:
        """`egress` says how each upstream is reached, and `passage` takes the requests for other hosts."""
        self._engine, self._names, self._egress, self._passage = engine, names, egress, passage
        self._api, self._mcp = caller_api(engine), McpDoor(engine, {})
        self.outer = passage.outer
        upstreams = [each for each in engine.policy.upstreams.values() if each.url]
        self.guarded = {Address.of(each.url): each.origin for each in upstreams}
        self._hosts = {each.name: urlsplit(each.url).netloc.lower() for each in upstreams}
        self.guarded_calls = 0
        self.unguarded: list[Address] = []
        """The first few other hosts that the command has called, one of which its user may have meant."""
        self.has_refused_a_client = False
        """A connection came without the proxy's password."""
        self.failed_handshakes: set[str] = set()
        """The guarded origins for which a client did not finish TLS, as when it does not trust the CA."""

    def note_unguarded(self, address: Address) -> None:
        if len(self.unguarded) < UNGUARDED_HOSTS_NOTED and address not in self.unguarded:
            self.unguarded.append(address)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = headers_of(scope)
        try:
            if origin := scope[ORIGIN] or self._guarded_origin_in(scope):
                await self._guard(origin, headers, scope, receive, send)
            else:
                await self._passage.pass_on(headers, scope, receive, send)
        except (ClientDisconnect, CallerGone):
            pass  # The command has hung up, so there is nobody to answer.
        except Refusal as refusal:
            await respond(send, problem(self._engine.note_refusal(refusal), headers))

    def _guarded_origin_in(self, scope: Scope) -> str | None:
        url = base_url_in(scope)
        origin = self.guarded.get(address := Address.of(url))
        if origin and origin.partition(":")[0] == url.partition(":")[0]:
            return origin
        self.note_unguarded(address)
        return None

    async def _guard(self, origin: str, headers: Headers, scope: Scope, receive: Receive, send: Send) -> None:
        engine = self._engine
        self.guarded_calls += 1
        try:
            request = _LaunchRequest(
                scope["raw_path"].decode("latin-1"), headers, self._names, engine.policy.observe
            )
            location = engine.policy.router.locate_at(origin, scope["method"], request.path)
        except Refusal as refusal:  # It may be the retry of a call that took effect.
            raise with_unknown_effect(refusal) from None
        upstream, query = location.upstream, scope["query_string"].decode("latin-1")
        request.forwards_prefer = upstream.forward_prefer
        # The client's `Host` may not be the one in the URL. It may be signed, or choose a virtual host.
        if (host := header(headers, "host")) and host != self._hosts[upstream.name]:
            request.forwarded_headers.append(("host", host))
        outgoing = Request(scope["method"], location.raw_path, query, request.forwarded_headers, b"")
        engine.policy.kept_credentials.keep(upstream, credentials_in(upstream, outgoing))
        if not upstream.speaks_mcp:  # A message's `_meta` may yet name another.
            request.workflow = request.workflow or self._names.workflow

        with leased(engine.budget, caller_gone(scope)) as lease:
            if must_count(headers, scope["http_version"], engine.policy.limits.request):
                receive = CountedBody(lease, receive, headers, engine.policy.limits.request).receive
            if request.path.startswith(f"{ROOT}/"):
                await self._api(request.scope_for_api(scope), receive, send)
            elif scope[WEBSOCKET]:
                await self._pass_websocket(location, outgoing, scope)
            elif upstream.speaks_mcp:
                await self._mcp.serve(location, request, scope, receive, send)
            else:
                await _Exchange(engine, location, request, scope, send).run(receive)

    async def _pass_websocket(self, location: Location, request: Request, scope: Scope) -> None:
        """Its messages are not guarded, but the policy may deny its path."""
        call = Call(location, request, self._engine.policy.limits)
        if not await self._engine.observes(call):
            call.find_route()
        upstream = location.upstream
        request = with_credentials(upstream, request, [])
        await open_websocket(upstream.url.partition("?")[0], request, self._egress[upstream.url], scope)


class _LaunchRequest(CallerRequest):
    """A request that is in the launch's workflow and run, unless it names its own."""

    def __init__(self, raw_path: str, headers: Headers, launch: LaunchNames, is_observed: bool) -> None:
        super().__init__(raw_path, headers, is_observed=is_observed)
        self._launch, self._has_own_workflow = launch, self.workflow is not None

    def names(self) -> Names:
        return Names(self.caller, self.workflow or self._launch.workflow, self.step, self.within)

    def options(self) -> Options:
        launch, options = self._launch, super().options()
        is_in_launchs_workflow = not self._has_own_workflow and self.workflow in (None, launch.workflow)
        return replace(
            options,
            run=options.run or launch.run,
            workflow_is_inferred=launch.is_inferred and is_in_launchs_workflow,
            is_from_launch=True,
        )


class _Exchange(HttpExchange):
    def _redirect_through_the_proxy(self, redirect: Response) -> Response:
        """The command calls the real URLs, so a redirect that it follows comes through the proxy as it is."""
        return redirect
