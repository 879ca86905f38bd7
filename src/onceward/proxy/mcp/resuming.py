"""Lets a client pick up a write whose event stream broke, for example because the replica sending it died.

Each event id on a write's stream is rewritten to hold a `ResumePoint`. The client sends the last id back in
`Last-Event-ID`, to any replica, and `Resumption` answers from the ledger. If the ledger lacks the result, the
server's stream is resumed first, and the result is recorded.
"""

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
from onceward.wire.http.asgi import WatchedSend
from onceward.wire.json_members import Members, members_or_none
from onceward.wire.sse import SseEvent

_EVENT_ID = re.compile(rf"{OWN_ID_PREFIX}([0-9a-f-]{{36}}):([1-9][0-9]{{0,8}}):([\w=-]+):(.+)", re.ASCII)
"""Matches `onceward:<operation>:<attempt>:<client's request id, in base64>:<server's event id>`."""
_RESULTS = ResultEncoder(is_sessionless=False, asked_for_task=True)
"""Only revisions with sessions can resume, and a task handle is stored only if the call asked for one."""


@dataclass(frozen=True, slots=True)
class ResumePoint:
    """A place in the stream of one attempt, with all that a replica needs to go on from there."""

    operation: str
    attempt: int
    client_request_id: str
    """The id of the client's request, as JSON text."""
    event_id: bytes = b""
    """The id that the server gave to the last event that the client received."""

    @classmethod
    def parse(cls, last_event_id: str) -> Self | None:
        """Return the point in a `Last-Event-ID` header, or None if the header is not in Onceward's form."""
        found = _EVENT_ID.fullmatch(last_event_id)
        if found is None:
            return None
        try:
            client_request_id = urlsafe_b64decode(found[3]).decode()
        except ValueError:
            return None
        if members_or_none(f'{{"id":{client_request_id}}}') != {"id": client_request_id}:
            return None
        return cls(found[1], int(found[2]), client_request_id, found[4].encode("latin-1"))

    @property
    def upstream_id(self) -> str:
        """The JSON-RPC id under which the attempt is sent to the server, as JSON text.

        A response with this id belongs to this attempt, whichever stream brings it. So a client that forges a
        resume point cannot get another call's result recorded for this one.
        """
        return f'"{self._attempt_name}"'

    def with_resumable_id(self, event: SseEvent) -> SseEvent:
        """Return a server's event with its id, if it has one, rewritten into the form that `parse` reads."""
        if not event.id:
            return event
        parts = (self._attempt_name.encode(), urlsafe_b64encode(self.client_request_id.encode()), event.id)
        return replace(event, id=b":".join(parts))

    @property
    def _attempt_name(self) -> str:
        return f"{OWN_ID_PREFIX}{self.operation}:{self.attempt}"


class Resumption:
    """Serves one GET that resumes a write. The response is always an event stream."""

    def __init__(self, request: McpRequest, point: ResumePoint) -> None:
        self._request = request
        self._point = point
        self._in_flight = request.engine.in_flight
        self._send = WatchedSend(request.send, request.gone)
        self._writer = ResponseWriter(self._send, point.client_request_id)

    async def run(self) -> None:
        await self._writer.send_event(SseEvent(), [])  # An empty event opens the stream at once.
        try:
            op, response = await self._final_response()
        except LedgerUnavailable:
            await self._refuse(wording.ledger_unavailable())
        except Refusal as refusal:
            await self._refuse(refusal)
        else:
            if error := stored_error(response, op.state, replayed=False):
                await self._writer.send_error(error, 200, [])
            else:
                await self._writer.send_result(_RESULTS.stored(response, op.id, op.state, replayed=False), [])
            if not self._send.is_delivered:
                self._request.engine.operations.note_undelivered(op)
        finally:
            self._writer.close()

    async def _final_response(self) -> tuple[Operation, Response]:
        """Wait for the attempt to end, and return the operation with its response. Raises `Refusal`."""
        op = await self._load_operation()
        if op.state is State.IN_FLIGHT or op.attempt_ends_at is not None:
            # The replica that sent the call is still reading the result, or will be found dead.
            await self._in_flight.wait_for([op])
            op = await self._load_operation()
        # With no response, only a probe or an operator has said that the call had no effect. The server
        # may know better.
        is_presumed_not_run = op.state.effect is Effect.NONE and op.response_status is None
        if is_presumed_not_run or (op.state is State.UNKNOWN and not op.reply_is_the_answer):
            await self._fetch_from_server(op)
        return await self._request.engine.operations.response(op.id, self._request.http.api_caller)

    async def _refuse(self, refusal: Refusal) -> None:
        refusal = with_unknown_effect(refusal)
        self._request.engine.note_refusal(refusal)
        await self._writer.send_result(_RESULTS.refused(refusal), [])

    async def _load_operation(self) -> Operation:
        request = self._request
        op = await request.engine.operations.find(self._point.operation, request.http.api_caller)
        if op.upstream != request.upstream.name or self._point.attempt > op.attempts:
            raise refusals.no_such_operation()
        return op

    async def _fetch_from_server(self, op: Operation) -> None:
        """Resume the server's stream, and record the attempt's response if the stream still has it."""
        request, endpoint, point = self._request, self._request.endpoint, self._point
        ends_at = endpoint.clock() + op.timeout_s
        rpc = RpcRequest(
            point.upstream_id,
            request.query,
            request.upstream_headers(),
            ends_at,
            self._pass_on_event,
            discard_overflow,
        )
        response = await endpoint.resume(rpc, point.event_id)
        if response.result is not None or response.error is not None:
            await self._in_flight.settle_late(op, point.attempt, response.as_reply())

    async def _pass_on_event(self, _head: Response, event: SseEvent, _message: Members) -> None:
        await self._writer.send_event(self._point.with_resumable_id(event), [])
