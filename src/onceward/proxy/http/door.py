"""One proxied request: routed, then streamed through as a read or handed to the engine as a write."""

import asyncio
from contextlib import suppress

from starlette.types import Receive, Scope, Send

from onceward.engine.engine import Engine
from onceward.model.messages import Headers, Request, Response, header, without
from onceward.model.refusals import Code, Refusal
from onceward.model.replies import Stream
from onceward.policy.matching import Location, Match
from onceward.proxy.body_budget import BodyLease
from onceward.proxy.caller_api.operations import operation_url
from onceward.proxy.incoming import Incoming
from onceward.proxy.links import Links, without_held_parameters
from onceward.proxy.responses import Presenter, stream, write_headers
from onceward.rules import wording
from onceward.rules.identity.calls import Call, Read, Write
from onceward.rules.identity.keys import Names
from onceward.rules.operations.admission import Accepted, Replay
from onceward.rules.protocols.redirects import destination_of
from onceward.wire.http.asgi import Body, caller_gone, respond
from onceward.wire.http.preferences import Preferences

PARSED_IN_PLACE_BYTES = 64 * 1024
"""A longer body, or a compressed one, is parsed on a thread so that other callers do not wait for it."""
GRAPHQL_IN_PLACE_BYTES = 2 * 1024


class Exchange:
    def __init__(
        self,
        engine: Engine,
        location: Location,
        incoming: Incoming,
        scope: Scope,
        receive: Receive,
        send: Send,
        share: BodyLease | None,
    ) -> None:
        self._engine = engine
        self._incoming = incoming
        self._scope = scope
        self._send = send
        self._share = share
        self._limits = engine.runtime.policy.limits
        self._body = Body(receive, incoming.headers)
        self._has_body = self._is_bulky = False
        self._wait_s: float | None = None
        query = scope["query_string"].decode("latin-1")
        self._call = Call(
            location,
            Request(scope["method"], location.raw_path, query, incoming.forwarded, b""),
            self._limits,
        )

    async def run(self) -> None:
        try:
            if self._incoming.is_dry_run():
                await respond(self._send, Response.of_json(200, await self._dry_run()))
                return
            match = await self._match()
            write = None if match.kind == "read" else await self._as_write(match)
        except Refusal as refusal:
            raise await self._with_recorded_effect(refusal) from None
        await (self._write(write) if write else self._read(match))

    async def _with_recorded_effect(self, refusal: Refusal) -> Refusal:
        if not self._has_body and refusal.code not in (Code.TOO_LARGE, Code.OVERLOADED):
            with suppress(Refusal):
                await self._read_body()
        call = self._call if self._has_body else None
        return await with_recorded_effect(self._engine, refusal, self._incoming, call)

    async def _match(self) -> Match:
        """Also reads the body, unless the call is a read whose body no gate or signature needs."""
        call = self._call
        if call.location.needs_args:
            await self._read_body()
            match = call.match_route()
        else:
            match = call.match_route()
            route = match.route
            is_gated = route.require or route.expect or route.max_repeats
            if match.kind != "read" or is_gated or call.location.upstream.sign:
                await self._read_body()
        if not call.may_show_a_read(match):
            return match
        if len(call.request.body) + len(call.request.query) > GRAPHQL_IN_PLACE_BYTES:
            return await asyncio.to_thread(call.with_kind_it_shows, match)
        return call.with_kind_it_shows(match)

    async def _read_body(self) -> None:
        call = self._call
        body = await self._body.whole(self._limits.request, "limits.request")
        call.request = call.request.carrying(call.request.headers, body)
        self._has_body = True
        is_compressed = bool(body and header(call.request.headers, "content-encoding"))
        self._is_bulky = is_compressed or len(body) > PARSED_IN_PLACE_BYTES
        if self._is_bulky:
            await asyncio.to_thread(lambda: call.arguments.canonical())
        if is_compressed and self._share:
            self._share.grow_to(len(call.arguments.readings[1].content))
        if len(body) + len(call.request.query) > GRAPHQL_IN_PLACE_BYTES and any(
            route.reads_graphql for route in (*call.location.routes, call.location.upstream.defaults)
        ):
            await asyncio.to_thread(call.read_graphql)

    async def _dry_run(self) -> dict[str, object]:
        try:
            await self._match()
            preferences = self._incoming.take_preferences()
        except Refusal as refusal:
            return _refused(refusal)
        return await decision_on(self._engine, self._call, self._incoming, preferences)

    async def _read(self, match: Match) -> None:
        call = self._call
        body = await self._body.within(self._limits.request)
        call.request = call.request.carrying(call.request.headers, body or b"")
        if body is None and self._body.declared_bytes:
            call.request.headers.append(("content-length", str(self._body.declared_bytes)))
        upload = self._body.stream() if body is None else None
        reply = await self._engine.reader.read(
            as_read(call, match, self._incoming), self._incoming.preferences().wait_s, upload
        )
        try:
            if reply.response and self._presenter().rewrites_body(reply.response):
                await reply.gather(self._limits.response, lambda: match.route.timeout)
            if reply.failure or reply.response is None:
                raise wording.failed_read(reply.failure, reply.cause)
            await self._pass_on(reply.response, reply.rest, [], match)
        finally:
            reply.close()

    async def _write(self, write: Write) -> None:
        answer = await self._engine.write(write, self._wait_s, caller_gone(self._scope))
        if isinstance(answer, Accepted):
            await respond(self._send, _accepted(answer))
        else:
            own_headers = write_headers(answer.operation, answer.state, replayed=answer.replayed)
            await self._pass_on(answer.response, answer.rest, own_headers, write.match)

    async def _as_write(self, match: Match) -> Write:
        call, incoming = self._call, self._incoming
        preferences = incoming.take_preferences()
        self._wait_s = preferences.wait_s
        if match.kind == "record":
            # Whether a stream is complete cannot be seen through compression.
            headers = [*without(call.request.headers, {"accept-encoding"}), ("accept-encoding", "identity")]
            call.request = call.request.carrying(headers, call.request.body)
        names, options = incoming.names(), incoming.options(preferences)
        if self._is_bulky:  # A route's `key` settings have it go through the arguments again.
            return await asyncio.to_thread(call.as_write, match, names, options)
        return call.as_write(match, names, options)

    async def _pass_on(
        self, response: Response, rest: Stream | None, own_headers: Headers, match: Match
    ) -> None:
        if 300 <= response.status < 400:
            response = self._through_the_proxy(response)
        if own_query := self._call.location.upstream.query:
            response = without_held_parameters(response, own_query, is_whole=rest is None)
        if rest:
            response = self._presenter().head(response, own_headers)
        else:
            response, rest = self._presenter().whole(response, own_headers)
        if rest:
            await stream(caller_gone(self._scope), self._send, response, rest, match.route.timeout)
        else:
            await respond(self._send, response, to_head=self._scope["method"] == "HEAD")

    def _through_the_proxy(self, redirect: Response) -> Response:
        """A client that followed the upstream's own address would make its next call unrecorded."""
        destination = destination_of(self._call.location.upstream.url, self._call.request, redirect)
        if destination is None or not destination.url:
            return redirect
        location = destination.url
        if (within := destination.within_upstream) is not None:
            path = "/" + f"{self._incoming.prefix}{self._call.location.upstream.mount}{within}".lstrip("/")
            is_absolute = "://" in header(redirect.headers, "location").partition("?")[0]
            location = self._proxy_origin() + path if is_absolute else path
        headers = [*without(redirect.headers, {"location"}), ("location", location)]
        return Response(redirect.status, headers, redirect.body)

    def _proxy_origin(self) -> str:
        """As this caller reaches it. Whoever claims `https` falsely misleads only itself."""
        headers = self._incoming.headers
        scheme = "https" if header(headers, "x-forwarded-proto") == "https" else self._scope["scheme"]
        return f"{scheme}://{host}" if (host := header(headers, "host")) else ""

    def _presenter(self) -> Presenter:
        incoming, upstream = self._incoming, self._call.location.upstream
        links = None
        if upstream.rewrite_urls and header(incoming.headers, "host"):
            links = Links(
                upstream.url.partition("?")[0], f"{self._proxy_origin()}{incoming.prefix}{upstream.mount}"
            )
        return Presenter(incoming.headers, self._limits.response, links)


async def with_recorded_effect(
    engine: Engine, refusal: Refusal, incoming: Incoming, call: Call | None = None
) -> Refusal:
    try:
        names = incoming.names()
    except Refusal:  # No call can have been recorded under a name that cannot be read.
        return refusal
    return await engine.with_recorded_effect(refusal, names, call)


async def decision_on(
    engine: Engine, call: Call, incoming: Incoming, preferences: Preferences
) -> dict[str, object]:
    """The answer to a dry run."""
    try:
        match = call.match()
        if match.kind == "read":
            await engine.reader.dry_run(as_read(call, match, incoming))
            return {"decision": "send"}
        verdict = await engine.dry_run(call.as_write(match, incoming.names(), incoming.options(preferences)))
    except Refusal as refusal:
        return _refused(refusal)
    if isinstance(verdict, Accepted):
        return {"decision": "queue", "operation": verdict.operation["id"]}
    return {"decision": "replay" if isinstance(verdict, Replay) else "send", "operation": verdict.op.id}


def as_read(call: Call, match: Match, incoming: Incoming) -> Read:
    return call.as_read(match, Names(incoming.caller, incoming.workflow, incoming.step), incoming.sequence())


def _refused(refusal: Refusal) -> dict[str, object]:
    return {"decision": refusal.code, "message": refusal.message}


def _accepted(answer: Accepted) -> Response:
    operation = answer.operation
    headers = [
        ("location", operation_url(operation["id"])),
        *write_headers(operation["id"], operation["state"]),
    ]
    return Response.of_json(202, operation, headers)
