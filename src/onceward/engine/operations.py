"""What the APIs and the console do with operations: list, show, wait for and decide on them."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

from onceward.engine.recovery import Recovery
from onceward.engine.runtime import Runtime
from onceward.engine.search import WordSearch
from onceward.ledger import retry_counts
from onceward.ledger.retry_counts import RetryAnswer
from onceward.ledger.search import Cursor, Search
from onceward.model import refusals
from onceward.model.ledger_errors import CorruptRow, Rejected
from onceward.model.messages import Response
from onceward.model.records import Event, Operation
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import OPERATION, Command, Snapshot
from onceward.model.states import State
from onceward.rules import wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import views
from onceward.rules.identity.calls import ApiCaller
from onceward.rules.identity.credential_checks import may_see_operation, stores_other_credentials
from onceward.rules.identity.credentials import api_callers_credentials, with_query_secrets_from_headers
from onceward.rules.operations.operators import OperatorDecision
from onceward.rules.operations.recovery import has_settle_time_passed
from onceward.rules.operations.settlement import (
    AnswerDelivered,
    AnswerMissed,
    CallerLeft,
    CallerTold,
    RecordWarning,
)
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.payloads import stored_request, stored_response
from onceward.wire.budget import never_refuse_for_room

MAX_DECISIONS = 1000
"""The most operations that one bulk action takes."""
DECISIONS_PER_COMMIT = 25
"""A bulk action queues this many at a time, so that callers' writes get into every commit."""
EVENTS_PER_PAGE = 500

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class DecisionResult:
    """What became of one item of a bulk action."""

    id: str
    result: Literal["done", "already", "refused"]
    state: State | None
    """The operation's state afterwards, or None if it could not be read."""
    decided_by: str | None
    """The actor who made the decision, now or earlier. It is None for a refusal."""
    message: str


@dataclass(slots=True)
class Operations:
    """A caller sees only its own operations, and passes itself as `api_caller`.

    It must also present the credentials with which the operation was made. An operator passes none.
    """

    runtime: Runtime

    async def search(self, searches: list[Search]) -> list[Operation]:
        """One page of the operations that match any of the searches, newest first."""
        ledger = self.runtime.ledger
        if searches[0].words:
            found = await WordSearch(ledger, self.runtime.policy, self.runtime.clock).pages(searches)
        else:
            found = [await ledger.store.search_operations(each) for each in searches]
        distinct = {op.id: op for page in found for op in page}
        return sorted(distinct.values(), key=Cursor.at, reverse=True)[: searches[0].limit]

    async def changed_after(self, position: int | None) -> tuple[list[str], int]:
        """The ids of some operations that changed after a position in the audit chain, and the next position.

        Times and event ids can commit out of order. Positions cannot, so a reader of these misses nothing.
        """
        store = self.runtime.ledger.store
        if position is None:
            head = await store.query("chain_head")
            return [], head[0][0] if head else 0
        links = await store.query("changed_operations_after", position, EVENTS_PER_PAGE)
        return list(dict.fromkeys(each for _, each in links if each)), links[-1][0] if links else position

    async def list_views(self, ops: list[Operation]) -> list[dict[str, Any]]:
        """The operations as a list in the operator API shows them."""
        policy = self.runtime.policy
        listed = await self.runtime.ledger.evaluate(
            lambda snapshot: views.operation_list(snapshot, ops, policy)
        )
        return await self._with_operators_fields(ops, listed)

    async def find(self, operation_id: str, api_caller: ApiCaller) -> Operation:
        return await self._read_operation(operation_id, api_caller, lambda _, op: op)

    async def view(self, operation_id: str, api_caller: ApiCaller | None = None) -> dict[str, Any]:
        policy = self.runtime.policy
        return await self._read_operation(
            operation_id, api_caller, lambda snapshot, op: views.operation_view(snapshot, op, policy)
        )

    async def decide(self, decision: Command[Operation | Refusal]) -> dict[str, Any]:
        """Commit an operator's decision, and show the operation as it stood right after that commit."""
        op = await self.runtime.ledger.submit(decision)
        if isinstance(op, Refusal):
            raise op
        never_refuse_for_room()
        return await self.runtime.ledger.evaluate(
            lambda snapshot: views.operation_view(snapshot, op, self.runtime.policy)
        )

    async def decide_each(self, decisions: Sequence[OperatorDecision]) -> list[DecisionResult]:
        """Commit each decision on its own merits, and return their results in the same order.

        If the ledger becomes unavailable, this raises with some committed. It is safe to submit all again.
        """
        if len(decisions) > MAX_DECISIONS:
            message = f"Nothing was changed: one action takes at most {MAX_DECISIONS:,} operations."
            raise Refusal(Code.BAD_REQUEST, message)
        results: list[DecisionResult] = []
        for start in range(0, len(decisions), DECISIONS_PER_COMMIT):
            some = decisions[start : start + DECISIONS_PER_COMMIT]
            answers = await asyncio.gather(*map(self.runtime.ledger.submit, some), return_exceptions=True)
            results += map(_result_of, some, answers)
        return results

    def note_delivered(self, operation_id: str) -> None:
        """Record that a caller whose door `confirms_delivery` has read an answer about the operation."""
        self.runtime.submit_unwatched(AnswerDelivered(operation_id, self.runtime.claims.process))

    def note_missed(self, operation_id: str) -> None:
        """Record that such a caller did not take an answer that told it the operation's outcome."""
        self.runtime.submit_unwatched(AnswerMissed(operation_id))

    def note_warning(self, operation_id: str, conversation_id: str, *, was_heard: bool) -> None:
        self.runtime.submit_unwatched(RecordWarning(operation_id, conversation_id, was_heard))

    def note_undelivered(self, op: Operation) -> None:
        """Record that the caller who asked for the operation's response did not get it."""
        self.runtime.submit_unwatched(CallerLeft(op))

    async def view_with_events(self, operation_id: str) -> dict[str, Any]:
        """The operator's view, which adds the response's body, the key headers and the audit trail."""
        policy = self.runtime.policy

        def with_bodies(snapshot: Snapshot, op: Operation) -> tuple[Operation, dict[str, Any]]:
            return op, views.operation_view(snapshot, op, policy) | {
                "response": views.response_view(snapshot, op, policy),
                "key_headers": views.account_view(snapshot, op, policy),
            }

        op, view = await self._read_operation(operation_id, None, with_bodies)
        [view] = await self._with_operators_fields([op], [view])
        return view | {"events": [views.event_view(each) for each in await self.events(op)]}

    async def events(self, op: Operation) -> list[Event]:
        """The operation's events, without the hidden values that their reasons quote."""
        ledger, policy = self.runtime.ledger, self.runtime.policy
        events = await ledger.store.events(op.id)
        return await ledger.evaluate(lambda snapshot: views.redacted_events(snapshot, op, policy, events))

    async def wait_until_settled(self, operation_id: str, api_caller: ApiCaller, wait_s: float) -> None:
        """Wait until the operation is settled or needs a person, but for `wait_s` at most."""
        runtime = self.runtime
        ends_at = runtime.clock() + wait_s
        while (left_s := runtime.time_left_s(ends_at)) > 0:
            op = await self.find(operation_id, api_caller)
            if not op.is_unsettled or op.needs_review:
                return
            await runtime.watcher.wait(op, op.stage, left_s)

    async def response(self, operation_id: str, api_caller: ApiCaller) -> tuple[Operation, Response]:
        """The operation and its stored response. If it has none, this raises the refusal that says why."""
        op, response = await self._read_operation(
            operation_id, api_caller, partial(_response_for, self.runtime.policy, api_caller)
        )
        if op.caller_unaware or op.result_unfetched:
            await self.runtime.ledger.submit(CallerTold(op))
        return op, response

    async def verify(self, operation_id: str, api_caller: ApiCaller) -> dict[str, object]:
        """Run the operation's probe and report whether the effect is present. The ledger is not changed."""
        op, request, began_at = await self._read_operation(
            operation_id,
            api_caller,
            lambda snapshot, op: (op, stored_request(snapshot, op), snapshot.watched_now),
        )
        finding = None
        if upstream := self.runtime.policy.upstreams.get(op.upstream):
            credentials = with_query_secrets_from_headers(
                request, api_callers_credentials(upstream, api_caller.headers), api_caller.headers
            )
            finding = await Recovery(self.runtime).probe(
                StoredCall(self.runtime.policy, op, request, credentials)
            )
        present, reason = None, finding.reason if finding else "The operation has no probe."
        if finding and finding.matches:
            present = True
        elif finding and finding.absent and has_settle_time_passed(op, began_at):
            present, reason = False, "The probe found no trace of it after its time to settle."
        return {"operation": op.id, "state": op.state, "present": present, "reason": reason}

    async def _with_operators_fields(
        self, ops: list[Operation], shown: list[dict[str, Any]]
    ) -> list[dict[str, Any]]:
        """Add what no caller or webhook is told. A caller who knew `held_by` could word its way around it."""
        counts = await retry_counts.read(self.runtime.ledger.store, [op.id for op in ops])
        for op, view in zip(ops, shown, strict=True):
            view["held_by"] = op.held_by
            for name, answer in (("replays", RetryAnswer.REPLAYED), ("refusals", RetryAnswer.REFUSED)):
                found = counts[op.id, answer]
                last_at = found.last_at and views.iso_timestamp(found.last_at)
                view[name] = {"count": found.count, "last_at": last_at}
        return shown

    async def _read_operation(
        self, operation_id: str, api_caller: ApiCaller | None, question: Callable[[Snapshot, Operation], T]
    ) -> T:
        """Load the operation, check that the caller may see it, and return `question`'s answer about it."""

        def checked(snapshot: Snapshot) -> T:
            op = snapshot.get(OPERATION, operation_id)
            if op is None or (api_caller and op.caller != api_caller.caller):
                raise refusals.no_such_operation()
            if api_caller and not may_see_operation(op, self.runtime.policy, api_caller.headers):
                raise wording.credential_changed(op)
            return question(snapshot, op)

        return await self.runtime.ledger.read(checked, (OPERATION, operation_id))


def _result_of(decision: OperatorDecision, answer: Operation | BaseException) -> DecisionResult:
    result = partial(DecisionResult, decision.operation_id)
    match answer:
        case Operation():
            return result("done", answer.state, decision.actor, f"It was {decision.verdict}.")
        case Refusal():
            decided_by = answer.members.get("decided_by")
            return result("already" if decided_by else "refused", answer.state, decided_by, answer.message)
        case Rejected() | CorruptRow():
            return result("refused", None, None, str(answer))
    raise answer


def _response_for(
    policy: ActivePolicy, api_caller: ApiCaller, snapshot: Snapshot, op: Operation
) -> tuple[Operation, Response]:
    upstream = policy.upstreams.get(op.upstream)
    # A delayed write is exempt: its caller has no other way to get the result, and sent no credentials.
    if (
        upstream
        and not op.delayed
        and stores_other_credentials(
            snapshot, op, upstream, api_callers_credentials(upstream, api_caller.headers)
        )
    ):
        raise wording.credential_changed(op)
    match op.state:
        case _ if op.state in (State.SUCCEEDED, State.FAILED) or op.reply_is_the_answer:
            response = stored_response(snapshot, op)
            if response is None:
                raise wording.result_unavailable(op)
            return op, response
        case State.QUEUED | State.IN_FLIGHT:
            raise wording.in_progress(op)
        case State.UNKNOWN:
            raise wording.outcome_unknown(
                op, views.quoted_response(snapshot, op, policy), None if op.needs_review else 1
            )
    raise wording.without_result(op)
