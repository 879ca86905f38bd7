"""Sorts the requests to an MCP upstream, and refuses in the protocol's own terms those that are malformed."""

import asyncio
import json
from contextlib import suppress

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from onceward.engine.engine import Engine
from onceward.engine.routing import PARSED_IN_PLACE_BYTES
from onceward.model.messages import Headers, Response, header, without_headers
from onceward.model.refusals import Code, Refusal
from onceward.policy.router import Location
from onceward.proxy.caller_request import CallerRequest, without_workflow_prefix
from onceward.proxy.mcp.messages import (
    TOOL_CALL,
    ClientMessage,
    MalformedMessage,
    check_size,
    find_id,
    read_message,
)
from onceward.proxy.mcp.passthrough import end_session, pass_message, pass_through
from onceward.proxy.mcp.request import McpRequest, RunningRequests
from onceward.proxy.mcp.resuming import ResumePoint, Resumption
from onceward.proxy.mcp.session_ids import SessionIdCipher
from onceward.proxy.mcp.tool_call import ToolCall
from onceward.rules.identity.refused_retries import with_unknown_effect
from onceward.wire import mcp
from onceward.wire.http.asgi import Body, caller_gone, respond
from onceward.wire.http.problems import problem
from onceward.wire.mcp import ErrorCode

_NOT_ALLOWED = Response(405, [("allow", "GET, POST, DELETE, OPTIONS")], b"")


class McpDoor:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._limits = engine.policy.limits
        self._requests: RunningRequests = {}
        self._seals = {name: SessionIdCipher(each.token) for name, each in engine.policy.callers.items()}

    async def serve(
        self, location: Location, incoming: CallerRequest, scope: Scope, receive: Receive, send: Send
    ) -> None:
        visit = McpRequest(
            self._engine,
            location.upstream,
            incoming,
            scope["method"],
            scope["query_string"].decode("latin-1"),
            caller_gone(scope),
            send,
            self._requests,
        )
        body = b""
        try:
            try:
                body = await Body(receive, incoming.headers).whole(self._limits.request, "limits.request")
                self._admit(visit, location)
            except Refusal as refusal:  # The message may be the retry of a tool call.
                raise with_unknown_effect(refusal) from None
            await self._sort(visit, body)
        except MalformedMessage as error:
            answer = mcp.error(find_id(body), error.code, f"This message was not sent: {error}.")
            await respond(send, Response(error.status, [mcp.JSON_TYPE], answer))
        except Refusal as refusal:
            self._engine.note_refusal(refusal)
            await respond(send, _as_error(refusal, body))

    def is_target_of(self, scope: Scope) -> bool:
        """Whether a request that was refused before it was routed came from an MCP client."""
        path = without_workflow_prefix(scope["raw_path"].decode("latin-1"))
        try:
            location = self._engine.policy.router.locate("POST", path)
        except Refusal:
            return False
        return location.upstream.speaks_mcp and location.path == "/"

    async def refuse(self, refusal: Refusal, headers: Headers, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect):
            body = await Body(receive, headers).within(PARSED_IN_PLACE_BYTES)
            await respond(send, _as_error(refusal, body or b""))

    def _admit(self, visit: McpRequest, location: Location) -> None:
        if location.path != "/":
            raise Refusal(Code.NOT_FOUND, "Nothing was sent: an MCP server is at its mount, not below it.")
        if seal := self._seals.get(visit.incoming.caller):
            # Event ids can be guessed, and a server may keep every session's events in one store.
            visit.incoming.forwarded = seal.opened(
                without_headers(visit.incoming.forwarded, {"last-event-id"})
            )
            visit.send = seal.sealing(visit.send)

    async def _sort(self, visit: McpRequest, body: bytes) -> None:
        match visit.method:
            case "POST":
                message = await self._read(body, visit.incoming.headers)
                if message.method == TOOL_CALL:
                    await ToolCall(visit, message).run()
                else:
                    await pass_message(visit, message, body)
            case "GET" if bookmark := ResumePoint.read(header(visit.incoming.headers, "last-event-id")):
                await Resumption(visit, bookmark).run()
            case "GET" | "OPTIONS":
                await pass_through(visit, is_standing=True)
            case "DELETE":
                await end_session(visit)
            case _:
                await respond(visit.send, _NOT_ALLOWED)

    async def _read(self, body: bytes, headers: Headers) -> ClientMessage:
        if len(body) <= PARSED_IN_PLACE_BYTES:
            return read_message(body, headers)
        await asyncio.to_thread(check_size, body, self._limits)
        return await asyncio.to_thread(read_message, body, headers)


def _as_error(refusal: Refusal, body: bytes) -> Response:
    """For a refusal of something other than a tool call, which no model will read."""
    document = problem(refusal, [])
    code = ErrorCode.INVALID_REQUEST if document.status < 500 else ErrorCode.INTERNAL_ERROR
    error = {"code": code, "message": refusal.message, "data": json.loads(document.body)}
    headers = [mcp.JSON_TYPE, *without_headers(document.headers, {"content-type"})]
    return Response(document.status, headers, mcp.response(find_id(body), "error", json.dumps(error)))
