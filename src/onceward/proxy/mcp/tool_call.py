"""Turns one `tools/call` into a call for the engine, and the engine's answer into a JSON-RPC response."""

import asyncio
import json
from contextlib import nullcontext
from dataclasses import replace

from onceward.engine.calls import Answer, CallerGone, DryRunResult, ReadResult, WriteResult
from onceward.engine.routing import PARSED_IN_PLACE_BYTES
from onceward.model.messages import Headers, Request, header, without_parameters_of
from onceward.model.names import bad_request
from onceward.model.refusals import Refusal
from onceward.model.states import State
from onceward.policy.router import Match
from onceward.proxy.caller_request import HeaderCaller
from onceward.proxy.mcp.again_argument import split_token
from onceward.proxy.mcp.messages import ClientMessage
from onceward.proxy.mcp.request import McpRequest
from onceward.proxy.mcp.response_writer import ResponseWriter, relayable_headers
from onceward.proxy.mcp.results import ResultEncoder, stored_error
from onceward.proxy.mcp.session_sender import CallerSession
from onceward.proxy.responses import operation_headers
from onceward.rules.identity.calls import Call
from onceward.rules.identity.refused_retries import with_unknown_effect
from onceward.rules.identity.writes import Write, as_write
from onceward.rules.operations.retries import Accepted
from onceward.upstream.mcp.rpc import RpcResponse
from onceward.wire import mcp
from onceward.wire.http.asgi import WatchedSend
from onceward.wire.json_members import text_in

_CANCELLED_ERROR = json.dumps(
    {
        "code": mcp.ErrorCode.REQUEST_CANCELLED,
        "message": "Onceward has stopped waiting, as asked. The call may already have succeeded.",
    }
)


class ToolCall:
    """Serves one `tools/call` request."""

    def __init__(self, request: McpRequest, message: ClientMessage) -> None:
        self._request = request
        self._message = message
        self._send = WatchedSend(request.send, request.gone)
        self._writer = ResponseWriter(self._send, message.id)
        revision = text_in(message.meta, mcp.REVISION_META) or header(
            request.http.headers, mcp.REVISION_HEADER
        )
        self._is_sessionless = revision >= mcp.SESSIONLESS_REVISION
        self._results = ResultEncoder(self._is_sessionless, "task" in message.params)
        # A client with a session cancels by sending a message. Any other cancels by hanging up.
        self._cancels_by_message = not self._is_sessionless and request.has_client_scope

    async def run(self) -> None:
        request = self._request
        try:
            with (
                request.track_tool_call(self._message.id)
                if self._cancels_by_message
                else nullcontext(request.gone) as gone
            ):
                await self._respond(await self._ask_engine(gone))
        except CallerGone:  # After a cancellation, the client's connection may still be open.
            await self._writer.send_error(_CANCELLED_ERROR, 200, [])
        finally:
            self._writer.close()

    async def _ask_engine(self, gone: asyncio.Future[None]) -> Answer:
        """Return the engine's answer to the call. `gone` is done once the client hangs up or cancels."""
        request, http = self._request, self._request.http
        try:
            run, arguments, token = None, self._message.arguments, None
            try:
                self._take_names_from_meta()
                run = self._name_in_meta("onceward/run", http.run)
                arguments, token = await self._split_token()
            except Refusal as refusal:
                http.refuse(refusal)
            if not request.engine.policy.observe:
                http.continue_trace(text_in(self._message.meta, "traceparent") or "")
                http.forwarded_headers = http.without_own_preferences(http.forwarded_headers)
            caller = _McpCaller(http, gone)
            caller.is_dry_run, caller.run, caller.again = http.is_dry_run(), run, token
            call = self._build_call(arguments)
        except Refusal as refusal:
            return request.engine.note_refusal(with_unknown_effect(refusal))
        caller.request_state = text_in(self._message.params, "requestState")
        caller.session = CallerSession(request, self._message, self._writer, gone, self._is_sessionless)
        return await request.engine.handle(call, caller)

    def _take_names_from_meta(self) -> None:
        http = self._request.http
        http.workflow = self._name_in_meta("onceward/workflow", http.workflow)
        http.step = self._name_in_meta("onceward/step", http.step)
        http.within = self._name_in_meta("onceward/within", http.within)

    def _name_in_meta(self, member: str, outside: str | None) -> str | None:
        """Return the name in a member of `_meta`. It must agree with `outside`, from a header or URL."""
        if (name := self._message.name_in_meta(member)) is None:
            return outside
        if outside not in (None, name):
            raise bad_request(f"`{member}` in `_meta` disagrees with the request's header or URL")
        return name

    async def _split_token(self) -> tuple[bytes, str | None]:
        arguments = self._message.arguments
        if len(arguments) > PARSED_IN_PLACE_BYTES:
            return await asyncio.to_thread(split_token, arguments)
        return split_token(arguments)

    def _build_call(self, arguments: bytes) -> Call:
        """Return the tool call as the engine sees it: a POST to `/TOOL`, with the arguments as its body."""
        request, path = self._request, mcp.tool_path(self._message.tool)
        policy, upstream = request.engine.policy, request.upstream
        headers = [pair for pair in request.http.forwarded_headers if not mcp.is_transport_header(pair[0])]
        if self._cancels_by_message:
            headers.append((mcp.REQUEST_NAME_HEADER, request.request_name(self._message.id)))
        query = without_parameters_of(upstream.query, request.query)
        post = Request("POST", path, query, [*headers, mcp.JSON_TYPE], arguments)
        return Call(policy.router.locate_in(upstream.name, "POST", path), post, policy.limits)

    async def _respond(self, answer: Answer) -> None:
        results = self._results
        match answer:
            case WriteResult():
                await self._respond_to_write(answer)
            case ReadResult():
                original = answer.reply.original
                assert isinstance(original, RpcResponse)
                await self._relay(original, original.result_text, [])
            case Accepted(operation):
                await self._send_own(
                    results.queued(operation), operation_headers(operation["id"], operation["state"])
                )
            case DryRunResult(decision):
                await self._send_own(results.dry_run(decision), [])
            case Refusal(operation=str(operation_id), state=State() as state):
                await self._send_own(results.refused(answer), operation_headers(operation_id, state))
            case Refusal():
                await self._send_own(results.refused(answer), [])

    async def _send_own(self, result: str, own_headers: Headers) -> None:
        if error := self._results.as_error_for_task(result):
            await self._writer.send_error(error, 200, own_headers)
        else:
            await self._writer.send_result(result, own_headers)

    async def _respond_to_write(self, result: WriteResult) -> None:
        await self._send_write_result(result)
        if not self._send.is_delivered:
            result.note_undelivered()

    async def _send_write_result(self, result: WriteResult) -> None:
        operation, state, replayed, again = result.operation, result.state, result.replayed, result.again
        own_headers = operation_headers(operation, state, replayed=replayed, again=again)
        if isinstance(original := result.original, RpcResponse):
            await self._relay(
                original, self._results.fresh(original.result or {}, operation, state), own_headers
            )
        elif error := stored_error(result.response, state, replayed=replayed, again=again):
            # The error's original status is not repeated, as it may tell the client to drop its session.
            await self._writer.send_error(error, 200, own_headers)
        else:
            stored = self._results.stored(result.response, operation, state, replayed=replayed, again=again)
            await self._writer.send_result(stored, own_headers)

    async def _relay(self, response: RpcResponse, result: str, own_headers: Headers) -> None:
        """Pass on what the server has just answered. `result` is the JSON text to send as its result."""
        assert response.http_response
        headers = relayable_headers(response.http_response.headers) + own_headers
        if response.is_partial:
            await self._writer.end_long_result(result, headers)
        elif response.result is not None:
            await self._writer.send_result(result, headers)
        elif response.error is not None:
            await self._writer.send_error(response.error, response.http_response.status, headers)
        else:
            await self._writer.send_http_response(response.http_response, own_headers)


class _McpCaller(HeaderCaller):
    request_state: str | None = None
    """The `requestState` that a client echoes when it answers a tool's request for input."""
    run: str | None = None
    again: str | None = None
    """These two come from the message, or else from the headers."""

    def make_write(self, call: Call, match: Match) -> Write:
        options = self.request.options()
        if self.request_state is not None or self.run or self.again:
            options = replace(
                options,
                request_state=self.request_state,
                run=self.run or options.run,
                again=self.again or options.again,
            )
        return as_write(call, match, self.names_for_write(), options)
