"""Turns one HTTP request into a call for the engine, and the engine's answer into an HTTP response."""

from starlette.types import Receive, Scope, Send

from onceward.engine.calls import DryRunResult, ReadResult, WriteResult
from onceward.engine.engine import Engine
from onceward.model.messages import Headers, Request, Response, header, without_headers
from onceward.model.refusals import Refusal
from onceward.model.replies import Stream
from onceward.policy.router import Location, Match
from onceward.proxy.body_budget import BodyLease
from onceward.proxy.caller_api.operations import operation_url
from onceward.proxy.caller_request import CallerRequest, HeaderCaller
from onceward.proxy.responses import (
    LinkRewriter,
    ResponseRewriter,
    operation_headers,
    stream_response,
    without_policy_query,
)
from onceward.rules import wording
from onceward.rules.identity.calls import Call, Write
from onceward.rules.operations.admission import Accepted
from onceward.rules.protocols.redirects import destination_of
from onceward.wire.http.asgi import Body, caller_gone, respond
from onceward.wire.http.problems import problem


class HttpExchange:
    def __init__(
        self, engine: Engine, location: Location, incoming: CallerRequest, scope: Scope, send: Send
    ) -> None:
        self._engine = engine
        self._incoming = incoming
        self._scope = scope
        self._send = send
        query = scope["query_string"].decode("latin-1")
        request = Request(scope["method"], location.raw_path, query, incoming.forwarded, b"")
        self._call = Call(location, request, engine.policy.limits)

    async def run(self, receive: Receive, lease: BodyLease | None) -> None:
        """Raises `Refusal` for a refusal of the door's own, which `CallerApp` sends."""
        call, incoming = self._call, self._incoming
        call.unread_body = _LeasedBody(receive, incoming.headers, lease)
        caller = _HttpCaller(incoming, caller_gone(self._scope))
        try:
            caller.is_dry_run = incoming.is_dry_run()
        except Refusal as refusal:
            raise await self._engine.with_recorded_effect(refusal, call, caller) from None

        match answer := await self._engine.handle(call, caller):
            case WriteResult():
                own_headers = operation_headers(answer.operation, answer.state, replayed=answer.replayed)
                await self._pass_on(answer.response, answer.rest, own_headers, answer.timeout_s)
            case ReadResult():
                await self._pass_on_read(answer)
            case Accepted():
                await respond(self._send, _accepted(answer))
            case DryRunResult():
                await respond(self._send, Response.of_json(200, answer.decision))
            case Refusal():
                await respond(self._send, problem(answer, incoming.headers))

    async def _pass_on_read(self, result: ReadResult) -> None:
        reply = result.reply
        try:
            if reply.response and self._presenter().rewrites_body(reply.response):
                await reply.gather(self._call.limits.response, lambda: result.timeout_s)
            if reply.failure or reply.response is None:
                raise wording.failed_read(reply.failure, reply.cause)
            await self._pass_on(reply.response, reply.rest, [], result.timeout_s)
        finally:
            reply.close()

    async def _pass_on(
        self, response: Response, rest: Stream | None, own_headers: Headers, timeout_s: float
    ) -> None:
        """Send the upstream's response to the caller. `rest` is the part of the body still to come."""
        if 300 <= response.status < 400:
            response = self._redirect_through_the_proxy(response)
        if own_query := self._call.location.upstream.query:
            response = without_policy_query(response, own_query, is_whole=rest is None)
        if rest:
            response = self._presenter().head(response, own_headers)
        else:
            response, rest = self._presenter().whole(response, own_headers)
        if rest:
            await stream_response(caller_gone(self._scope), self._send, response, rest, timeout_s)
        else:
            await respond(self._send, response, to_head=self._scope["method"] == "HEAD")

    def _redirect_through_the_proxy(self, redirect: Response) -> Response:
        """Point `Location` at the proxy, or a client that followed it would make an unrecorded call."""
        destination = destination_of(self._call.location.upstream.url, self._call.request, redirect)
        if destination is None or not destination.url:
            return redirect
        location = destination.url
        if (within := destination.within_upstream) is not None:
            path = "/" + f"{self._incoming.prefix}{self._call.location.upstream.mount}{within}".lstrip("/")
            is_absolute = "://" in header(redirect.headers, "location").partition("?")[0]
            location = self._proxy_origin() + path if is_absolute else path
        headers = [*without_headers(redirect.headers, {"location"}), ("location", location)]
        return Response(redirect.status, headers, redirect.body)

    def _proxy_origin(self) -> str:
        """The origin at which this caller reaches the proxy. A false `https` misleads only that caller."""
        headers = self._incoming.headers
        scheme = "https" if header(headers, "x-forwarded-proto") == "https" else self._scope["scheme"]
        return f"{scheme}://{host}" if (host := header(headers, "host")) else ""

    def _presenter(self) -> ResponseRewriter:
        incoming, upstream = self._incoming, self._call.location.upstream
        links = None
        if upstream.rewrite_urls and header(incoming.headers, "host"):
            links = LinkRewriter(
                upstream.url.partition("?")[0], f"{self._proxy_origin()}{incoming.prefix}{upstream.mount}"
            )
        return ResponseRewriter(incoming.headers, self._call.limits.response, links)


class _HttpCaller(HeaderCaller):
    def make_write(self, call: Call, match: Match) -> Write:
        headers = self.incoming.without_own_preferences(call.request.headers)
        if match.kind == "record":
            # Only a complete stream is stored, and compression would hide whether a stream is complete.
            headers = [*without_headers(headers, {"accept-encoding"}), ("accept-encoding", "identity")]
        if headers is not call.request.headers:
            call.request = call.request.with_headers_and_body(headers, call.request.body)
        return super().make_write(call, match)


class _LeasedBody(Body):
    """A request's body, as the `UnreadBody` of a call."""

    def __init__(self, receive: Receive, headers: Headers, lease: BodyLease | None) -> None:
        super().__init__(receive, headers)
        self._lease = lease

    def note_decoded_size(self, size_bytes: int) -> None:
        if self._lease:
            self._lease.grow_to(size_bytes)


def _accepted(answer: Accepted) -> Response:
    operation = answer.operation
    headers = [
        ("location", operation_url(operation["id"])),
        *operation_headers(operation["id"], operation["state"]),
    ]
    return Response.of_json(202, operation, headers)
