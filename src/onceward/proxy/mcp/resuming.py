"""A client picks up a write whose stream broke, perhaps because the replica that was sending it died."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from typing import Self

from onceward.model import refusals
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.messages import Response
from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.states import Effect, State
from onceward.proxy.mcp.messages import OWN_ID_PREFIX
from onceward.proxy.mcp.request import McpRequest
from onceward.proxy.mcp.response_writer import ResponseWriter
from onceward.proxy.mcp.results import ResultEncoder, stored_error
from onceward.rules import wording
from onceward.rules.identity.refused_retries import with_unknown_effect
from onceward.upstream.mcp.rpc import RpcRequest, discard_overflow
from onceward.wire.json_members import Members, members_or_none
from onceward.wire.sse import SseEvent

_WRITTEN = re.compile(rf"{OWN_ID_PREFIX}([0-9a-f-]{{36}}):([1-9][0-9]{{0,8}}):([\w=-]+):(.+)", re.ASCII)
_RESULTS = ResultEncoder(is_sessionless=False, asked_for_task=True)
"""Only the revisions with sessions resume, and a handle is stored only for a call that asked for one."""


@dataclass(frozen=True, slots=True)
class ResumePoint:
    operation: str
    attempt: int
    caller_id: str
    """The id of the client's request, as JSON text."""
    event_id: bytes = b""
    """The server's own."""

    @classmethod
    def read(cls, last_event_id: str) -> Self | None:
        found = _WRITTEN.fullmatch(last_event_id)
        if found is None:
            return None
        try:
            caller_id = urlsafe_b64decode(found[3]).decode()
        except ValueError:
            return None
        if members_or_none(f'{{"id":{caller_id}}}') != {"id": caller_id}:
            return None
        return cls(found[1], int(found[2]), caller_id, found[4].encode("latin-1"))

    @property
    def upstream_id(self) -> str:
        """The id under which the attempt is sent, as JSON text.

        An answer to it speaks for this attempt whichever stream brings it, so a bookmark need not be trusted.
        """
        return f'"{self._name}"'

    def mark(self, event: SseEvent) -> SseEvent:
        if not event.id:
            return event
        parts = (self._name.encode(), urlsafe_b64encode(self.caller_id.encode()), event.id)
        return replace(event, id=b":".join(parts))

    @property
    def _name(self) -> str:
        return f"{OWN_ID_PREFIX}{self.operation}:{self.attempt}"


class Resumption:
    def __init__(self, visit: McpRequest, bookmark: ResumePoint) -> None:
        self._visit = visit
        self._bookmark = bookmark
        self._in_flight = visit.engine.in_flight
        self._outlet = ResponseWriter(visit.send, bookmark.caller_id)

    async def run(self) -> None:
        self._outlet.pass_on(SseEvent(), [])
        try:
            op, response = await self._stored()
        except LedgerUnavailable:
            await self._refuse(wording.ledger_unavailable())
        except Refusal as refusal:
            await self._refuse(refusal)
        else:
            if error := stored_error(response, op.state, replayed=False):
                await self._outlet.error(error, 200, [])
            else:
                await self._outlet.result(_RESULTS.stored(response, op.id, op.state, replayed=False), [])
        finally:
            self._outlet.close()

    async def _stored(self) -> tuple[Operation, Response]:
        op = await self._operation()
        if op.state is State.IN_FLIGHT or op.attempt_ends_at is not None:
            await self._in_flight.wait_for([op])  # Its own replica is still reading, or will be found dead.
            op = await self._operation()
        # With no response, whatever denies its effect is only a probe's word or an operator's.
        is_denied = op.state.effect is Effect.NONE and op.response_status is None
        if is_denied or (op.state is State.UNKNOWN and not op.tool_error):
            await self._fetch(op)
        return await self._visit.engine.operations.response(op.id, self._visit.incoming.asker)

    async def _refuse(self, refusal: Refusal) -> None:
        refusal = with_unknown_effect(refusal)
        self._visit.engine.note_refusal(refusal)
        await self._outlet.result(_RESULTS.refused(refusal), [])

    async def _operation(self) -> Operation:
        visit = self._visit
        op = await visit.engine.operations.find(self._bookmark.operation, visit.incoming.asker)
        if op.upstream != visit.upstream.name or self._bookmark.attempt > op.attempts:
            raise refusals.no_such_operation()
        return op

    async def _fetch(self, op: Operation) -> None:
        visit, endpoint, bookmark = self._visit, self._visit.endpoint, self._bookmark
        ends_at = endpoint.clock() + op.timeout_s
        question = RpcRequest(
            bookmark.upstream_id, visit.query, visit.headers(), ends_at, self._hear, discard_overflow
        )
        answer = await endpoint.resume(question, bookmark.event_id)
        if answer.result is not None or answer.error is not None:
            await self._in_flight.settle_late(op, bookmark.attempt, answer.as_reply())

    async def _hear(self, _head: Response, event: SseEvent, _message: Members) -> None:
        self._outlet.pass_on(self._bookmark.mark(event), [])
