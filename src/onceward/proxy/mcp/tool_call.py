"""One `tools/call`: put in the ledger's terms, handed to the engine, and answered in the protocol's."""

import asyncio
import json
from contextlib import nullcontext
from typing import Any

from starlette.requests import ClientDisconnect

from onceward.engine.writes import CallerGone, Result
from onceward.model.messages import Headers, Request, header, without_parameters_of
from onceward.model.names import bad_request, read_name
from onceward.model.refusals import Refusal
from onceward.policy.matching import Match
from onceward.policy.schema import OutcomeRules
from onceward.proxy.http.door import PARSED_IN_PLACE_BYTES, as_read, decision_on, with_recorded_effect
from onceward.proxy.mcp.hinted_call import HintedCall
from onceward.proxy.mcp.messages import Message
from onceward.proxy.mcp.request import McpRequest
from onceward.proxy.mcp.response_writer import ResponseWriter, relayed
from onceward.proxy.mcp.results import Results, stored_error
from onceward.proxy.mcp.session_sender import SessionSender
from onceward.proxy.responses import write_headers
from onceward.rules.identity.calls import Call
from onceward.rules.identity.refused_retries import with_unknown_effect
from onceward.rules.operations.admission import Accepted
from onceward.upstream.mcp.answers import RpcResponse
from onceward.wire import mcp
from onceward.wire.json_members import text_in

_NAMES_IN_META = ("onceward/workflow", "onceward/step")
_GIVEN_UP = json.dumps(
    {
        "code": mcp.ErrorCode.REQUEST_CANCELLED,
        "message": "Onceward has stopped waiting, as asked. The call may already have succeeded.",
    }
)


class ToolCall:
    def __init__(self, visit: McpRequest, message: Message) -> None:
        self._visit = visit
        self._message = message
        self._outlet = ResponseWriter(visit.send, message.id)
        revision = text_in(message.meta, mcp.REVISION_META) or header(
            visit.incoming.headers, mcp.REVISION_HEADER
        )
        self._is_sessionless = is_sessionless = revision >= mcp.SESSIONLESS_REVISION
        self._results = Results(is_sessionless, "task" in message.params)
        self._cancels_by_message = not is_sessionless and visit.is_told_apart
        self._line = SessionSender(visit, message, self._outlet, is_sessionless=is_sessionless)

    async def run(self) -> None:
        visit, request_id = self._visit, self._message.id
        try:
            with (
                visit.running_write(request_id)
                if self._cancels_by_message
                else nullcontext(visit.gone) as gone
            ):
                await self._answer(gone)
        except Refusal as refusal:
            self._visit.engine.runtime.meter.refused(refusal)
            about = refusal.operation and refusal.state and write_headers(refusal.operation, refusal.state)
            await self._outlet.result(self._results.refused(refusal), about or [])
        except CallerGone:  # After a cancellation its connection may still be open.
            await self._outlet.error(_GIVEN_UP, 200, [])
        finally:
            self._outlet.close()

    async def _answer(self, gone: asyncio.Future[None]) -> None:
        """`gone` is done once the caller has hung up or cancelled."""
        engine, incoming = self._visit.engine, self._visit.incoming
        try:
            self._take_names()
            incoming.continue_trace(text_in(self._message.meta, "traceparent") or "")
            preferences, is_dry_run = incoming.take_preferences(), incoming.is_dry_run()
            call = await self._call()
        except Refusal as refusal:
            raise with_unknown_effect(refusal) from None
        await call.look_up_hints(self._visit, self._message.tool, is_sessionless=self._is_sessionless)
        if is_dry_run:
            decision = await decision_on(engine, call, incoming, preferences)
            await self._outlet.result(self._results.dry_run(decision), [])
            return
        try:
            match = call.match()
            is_read = match.kind == "read"
            write = None if is_read else call.as_write(match, incoming.names(), incoming.options(preferences))
        except Refusal as refusal:
            raise await with_recorded_effect(engine, refusal, incoming, call) from None
        self._line.may_overflow = match.route.expect is None and match.route.outcome == OutcomeRules()
        if write is None:
            if gone.done():
                raise CallerGone
            await self._read(call, match, preferences.wait_s)
            return
        answer = await engine.write(write, preferences.wait_s, gone, self._line.for_attempt)
        if isinstance(answer, Accepted):
            about = write_headers(answer.operation["id"], answer.operation["state"])
            await self._outlet.result(self._results.queued(answer.operation), about)
        else:
            await self._give(answer)

    def _take_names(self) -> None:
        incoming, meta = self._visit.incoming, self._message.meta
        if any(name.startswith("onceward/") and name not in _NAMES_IN_META for name in meta):
            raise bad_request(f"in `_meta` this Onceward knows only {' and '.join(_NAMES_IN_META)}")
        incoming.workflow = self._name("onceward/workflow", incoming.workflow)
        incoming.step = self._name("onceward/step", incoming.step)

    def _name(self, member: str, outside: str | None) -> str | None:
        """`outside` is the name in the headers or the URL."""
        if self._message.meta.get(member, "null") in ("null", '""'):
            return outside
        text = text_in(self._message.meta, member)
        if text is None:
            raise bad_request(f"`{member}` in `_meta` must be a string")
        name = read_name(text.encode(errors="surrogatepass"), f"`{member}` in `_meta`")
        if outside not in (None, name):
            raise bad_request(f"`{member}` in `_meta` disagrees with the request's header or URL")
        return name

    async def _call(self) -> HintedCall:
        visit, path = self._visit, mcp.tool_path(self._message.tool)
        policy = visit.engine.runtime.policy
        headers = [pair for pair in visit.incoming.forwarded if not mcp.is_transport_header(pair[0])]
        if self._cancels_by_message:
            headers.append((mcp.REQUEST_NAME_HEADER, visit.request_name(self._message.id)))
        request = Request(
            "POST",
            path,
            without_parameters_of(visit.upstream.query, visit.query),
            [*headers, mcp.JSON_TYPE],
            self._message.arguments,
        )
        call = HintedCall(policy.router.locate_in(visit.upstream.name, "POST", path), request, policy.limits)
        call.request_state = text_in(self._message.params, "requestState")
        if len(request.body) > PARSED_IN_PLACE_BYTES:
            await asyncio.to_thread(lambda: call.arguments.canonical())
        return call

    async def _read(self, call: Call, match: Match, wait_s: float | None) -> None:
        visit = self._visit
        read = as_read(call, match, visit.incoming)
        with visit.running(self._message.id):
            reading = asyncio.create_task(visit.engine.reader.read(read, wait_s, sender=self._line))
            either: list[asyncio.Future[Any]] = [reading, visit.gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if reading.cancel():  # In 2026-07-28, hanging up is how a client cancels.
            raise ClientDisconnect
        answer = self._line.answer_behind(reading.result().response)
        assert answer
        await self._relay(answer, answer.result_text, [])

    async def _give(self, result: Result) -> None:
        operation, state = result.operation, result.state
        about = write_headers(operation, state, replayed=result.replayed)
        if answer := self._line.answer_behind(result.response):
            await self._relay(answer, self._results.fresh(answer.result or {}, operation, state), about)
        elif error := stored_error(result.response, state, replayed=result.replayed):
            # Its first status may have told the client to drop its session, or to try again.
            await self._outlet.error(error, 200, about)
        else:
            stored = self._results.stored(result.response, operation, state, replayed=result.replayed)
            await self._outlet.result(stored, about)

    async def _relay(self, answer: RpcResponse, result: str, about: Headers) -> None:
        assert answer.head
        if answer.is_partial:
            await self._outlet.end_long_result(result, relayed(answer.head.headers) + about)
        elif answer.result is not None:
            await self._outlet.result(result, relayed(answer.head.headers) + about)
        elif answer.error is not None:
            await self._outlet.error(answer.error, answer.head.status, relayed(answer.head.headers) + about)
        else:
            await self._outlet.plain(answer.head, about)
