"""Turns one `tools/call` into a call for the engine, and the engine's answer into a JSON-RPC response."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from onceward.engine.calls import Answer, Caller, CallerGone, Hints, ReadResult, WriteResult, never_done
from onceward.model.messages import Request, Response
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply
from onceward.model.states import State
from onceward.policy.schema import OutcomeRules, Route
from onceward.proxy.mcp.again_argument import split_token
from onceward.proxy.mcp.messages import TOOL_CALL, ClientMessage
from onceward.proxy.mcp.results import ResultEncoder, stored_error
from onceward.proxy.stdio.commands import add_commands
from onceward.proxy.stdio.wrapper import Wrapper
from onceward.rules import wording
from onceward.rules.identity.calls import Call, Options
from onceward.rules.identity.keys import ANONYMOUS, Names
from onceward.rules.identity.refused_retries import with_unknown_effect
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.retries import Accepted
from onceward.upstream.mcp.rpc import RpcRequest, RpcResponse, discard_overflow, ignore_event
from onceward.upstream.mcp.session import LIST_TIMEOUT_S, McpSession
from onceward.upstream.stdio.connection import NotSent
from onceward.wire import mcp
from onceward.wire.budget import leased
from onceward.wire.json_members import members_or_none, text_in


class ToolCall:
    """Serves one `tools/call`. It is also the engine's `Session` for that call."""

    def __init__(self, wrapper: Wrapper, message: ClientMessage) -> None:
        self.gone = never_done()
        """This is done once nobody may hear the answer."""
        self.sent = never_done()
        """This is done once the call is on its way to the server, or has ended without being sent."""
        self.is_cancelled = False
        """The client has cancelled the request, so nothing more may be sent about it."""
        self.is_write = False
        """This is set once the call is being sent as a write."""
        self.progress_token = mcp.normal_id(message.meta.get("progressToken", ""))
        self.note_missed: Callable[[], None] = lambda: None
        """Records that the client never took the outcome that this call told it."""
        self.wrapper, self.message = wrapper, message
        self._is_sessionless = mcp.is_sessionless(message.meta)
        self._results = ResultEncoder(self._is_sessionless, "task" in message.params)

    async def run(self) -> None:
        with leased(self.wrapper.engine.budget, self.gone):
            try:
                answer = await self._ask_engine()
            except CallerGone:
                answer = wording.client_has_left()
            finally:
                self.sent.cancel()
        await self._respond(answer)

    def cancel(self) -> None:
        """Take the client's cancellation. A write goes on, and is stored."""
        self.is_cancelled = True
        self.gone.cancel()
        # An answer that is on its way counts as missed now, since the client's next call may follow at once.
        self._note_missed_once()

    def _note_missed_once(self) -> None:
        note_missed, self.note_missed = self.note_missed, lambda: None
        note_missed()

    async def _respond(self, answer: Answer) -> None:
        """Send the answer. If it is how a caller learns an outcome, record whether the client took it."""
        client, operations = self.wrapper.client, self.wrapper.engine.operations
        response = self._response_for(answer)
        if isinstance(answer, Refusal) and answer.warns and answer.operation:
            note_warning = partial(operations.note_warning, answer.operation, answer.warns)
            self.note_missed = partial(note_warning, was_heard=False)
            # This is noted first, since the client may call again before it is seen to have read the refusal.
            note_warning(was_heard=True)
            if not await self._deliver(response):
                self._note_missed_once()
        elif isinstance(answer, WriteResult | Refusal) and answer.is_news and answer.operation:
            self.note_missed = partial(operations.note_missed, answer.operation)
            if await self._deliver(response):
                operations.note_delivered(answer.operation)
            else:
                self._note_missed_once()
        elif not self.is_cancelled:
            await client.send(response)

    async def _deliver(self, response: bytes) -> bool:
        """Return whether the client has taken the response."""
        client = self.wrapper.client
        return not self.is_cancelled and await client.deliver(response, self.gone) and not self.is_cancelled

    async def hints(self, timeout_s: float) -> Hints | None:
        wrapper, tool = self.wrapper, self.message.tool
        try:
            await wrapper.server.connect(wrapper.server.clock() + timeout_s)
        except NotSent:
            return None
        ends_at = wrapper.server.clock() + min(LIST_TIMEOUT_S, timeout_s)
        listed = await wrapper.hints.get(wrapper.process_key, lambda: self.server_session(ends_at))
        return Hints(tool in listed.read_only, tool in listed.idempotent) if listed.is_known else None

    def transport(self, route: Route, permit: SendPermit | None) -> "_Sender":
        self.is_write = permit is not None
        return _Sender(self, route, permit)

    def server_session(self, ends_at: float) -> McpSession:
        """Return the client's session at the server, for requests that Onceward itself makes in it."""
        return McpSession(self.wrapper.server, [], "", ends_at, self._is_sessionless)

    async def _ask_engine(self) -> Answer:
        wrapper, message, policy = self.wrapper, self.message, self.wrapper.engine.policy
        try:
            arguments, caller = self._read_message()
        except Refusal as refusal:
            if not policy.observe:
                return wrapper.engine.note_refusal(with_unknown_effect(refusal))
            arguments, caller = message.arguments, Caller(Names(ANONYMOUS, None, None), fault=refusal)
        caller.gone, caller.session = self.gone, self
        launch = [(mcp.LAUNCH_HEADER, policy.launch or "")] if caller.options.workflow_is_inferred else []
        post = Request("POST", mcp.tool_path(message.tool), "", [mcp.JSON_TYPE, *launch], arguments)
        try:
            call = Call(policy.router.locate_in(wrapper.upstream, "POST", post.path), post, policy.limits)
        except Refusal as refusal:
            return wrapper.engine.note_refusal(with_unknown_effect(refusal))
        return await wrapper.engine.handle(call, caller)

    def _read_message(self) -> tuple[bytes, Caller]:
        """Return the tool's own arguments, and what the message says to Onceward. Raises `Refusal`."""
        message = self.message
        workflow, is_inferred = self.wrapper.naming.workflow_of(message)
        step, within = message.name_in_meta("onceward/step"), message.name_in_meta("onceward/within")
        names = Names(ANONYMOUS, workflow, step, within)
        arguments, token = split_token(message.arguments)
        options = Options(
            run=message.name_in_meta("onceward/run"),
            workflow_is_inferred=is_inferred,
            confirms_delivery=True,
            again=token,
            request_state=text_in(message.params, "requestState"),
        )
        return arguments, Caller(names, options)

    def _response_for(self, answer: Answer) -> bytes:
        results = self._results
        match answer:
            case ReadResult(reply=Reply(original=RpcResponse() as read)):
                result, error = read.result_text, read.error
            case WriteResult(original=RpcResponse(is_partial=True)):
                return self._response_for(_result_too_long(answer))
            case WriteResult(operation, state, original=RpcResponse() as fresh):
                result, error = results.fresh(fresh.result or {}, operation, state), fresh.error
            case WriteResult(operation, response=response) if task := self._lost_task_in(response):
                return self._response_for(wording.task_of_ended_process(operation, task, answer.again))
            case WriteResult(operation, state, response, replayed, again=again):
                result = results.stored(response, operation, state, replayed=replayed, again=again)
                error = stored_error(response, state, replayed=replayed, again=again)
            case Accepted(operation_view):
                result = results.queued(operation_view)
                error = results.as_error_for_task(result)
            case _:
                assert isinstance(answer, Refusal)
                add_commands(answer, self.wrapper.ledger_flag)
                result = results.refused(answer)
                error = results.as_error_for_task(result)
        return mcp.response(self.message.id, "error" if error else "result", error or result)

    def _lost_task_in(self, stored: Response) -> str | None:
        """Return the id of the task that a stored result is the handle of, if another process started it."""
        task = mcp.task_id(members_or_none(stored.body) or {})
        return None if (self.wrapper.process_key, task) in self.wrapper.tasks else task


@dataclass(slots=True)
class _Sender:
    """The `Transport` for one attempt of a write. A read and an observed call have no permit."""

    call: ToolCall
    route: Route
    permit: SendPermit | None

    async def send(
        self,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Reply:
        message, permit = self.call.message, self.permit
        # A write outlasts its cancellation, after which the client may use its id again.
        request_id = self.call.wrapper.server.new_id() if permit else message.id
        rpc = RpcRequest(request_id, "", [], ends_at, ignore_event)
        rpc.silence_s = ends_at - self.call.wrapper.server.clock()
        rpc.gives_up_at = permit.ends_at + permit.op.give_up_after_s if permit else math.inf
        body = mcp.request(request_id, TOOL_CALL, message.params_to_send(request))
        self.call.sent.cancel()
        response = await (self._write(rpc, body, request) if permit else self._pass_on(rpc, body, repeatable))
        reply = response.as_reply()
        reply.original = response
        return reply

    async def _write(self, rpc: RpcRequest, body: bytes, request: Request) -> RpcResponse:
        message = self.call.message
        if self.route.expect is None and self.route.outcome == OutcomeRules():
            rpc.overflow = discard_overflow  # No rule has to read a long result to tell the outcome.
        response = await self.call.wrapper.server.call(rpc, body, repeatable=False)
        if task := mcp.task_id(response.result or {}):
            self.call.wrapper.tasks.append((self.call.wrapper.process_key, task))
        revision = [(mcp.REVISION_HEADER, text_in(message.meta, mcp.REVISION_META) or "")]
        session = self.call.server_session(rpc.ends_at)
        return await session.check_for_rejection(response, message.tool, request.body.decode(), revision)

    async def _pass_on(self, rpc: RpcRequest, body: bytes, repeatable: bool) -> RpcResponse:
        """Unlike a guarded write, this call ends with `CallerGone` once nobody waits for it."""
        server = self.call.wrapper.server
        calling = asyncio.create_task(server.call(rpc, body, repeatable=repeatable))
        either: list[asyncio.Future[Any]] = [calling, self.call.gone]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if calling.cancel():
            await server.notify(mcp.cancellation(rpc.id, "The client has given up."), rpc.ends_at)
            raise CallerGone
        return calling.result()


def _result_too_long(result: WriteResult) -> Refusal:
    has_succeeded = result.state == State.SUCCEEDED
    return wording.result_too_long(result.operation, State.SUCCEEDED if has_succeeded else State.UNKNOWN)
