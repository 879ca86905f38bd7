"""The first commit: whether a write is new, a retry, or a retry in other words, and what follows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from onceward.model.messages import Response
from onceward.model.records import Claim, Operation
from onceward.model.refusals import Refusal
from onceward.model.snapshot import (
    BY_FINGERPRINT,
    BY_HELD_INTENT,
    BY_KEY,
    BY_OPEN_TARGET,
    OPERATION,
    PAYLOAD,
    UPSTREAM,
    WORKFLOW,
    Lookup,
    Snapshot,
    Unreadable,
)
from onceward.model.states import UNSETTLED, State
from onceward.rules import trees, views, wording
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.gates import restrictions, traffic
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Write
from onceward.rules.identity.matching import (
    answers_to,
    best_known,
    blocks_others,
    has_another_token,
    recorded_as,
)
from onceward.rules.operations.attempts import Send, cancel_if_overdue, is_overdue, resend, send
from onceward.rules.operations.entry import Entry, ReadBefore
from onceward.rules.operations.lifecycle import CALLER, credit, note_refusal, save, tell
from onceward.rules.operations.recovery import Recover, begin_round, give_up_if_hopeless
from onceward.rules.operations.rewording import Arrival, likely_original
from onceward.rules.payloads import payload_id, stored_request, stored_response
from onceward.rules.protocols.mcp import state_asked_back
from onceward.rules.waits import Wait, wait_out


@dataclass(slots=True)
class Replay:
    op: Operation
    state: State
    response: Response
    is_news: bool
    """No caller had been told."""


@dataclass(frozen=True, slots=True)
class Accepted:
    """A delayed write is queued."""

    operation: dict[str, Any]


Verdict = Send | ReadBefore | Recover | Replay | Accepted | Wait | Refusal


@dataclass(slots=True)
class Admit:
    book: ActivePolicy
    write: Write
    claim: Claim
    arrived_at: float
    """On this process's monotonic clock."""
    patient: bool
    """The caller will wait for a result that is not there yet."""
    joined: str | None
    """The operation that it has been waiting for. It gets that result, whatever has happened since."""
    has_left: Callable[[int], bool]
    """Whether the caller behind one of this process's claims has hung up."""

    def needs(self) -> list[Lookup]:
        identity, route = self.write.identity, self.write.route
        lookups: list[Lookup] = [
            (WORKFLOW, identity.workflow_id),
            (UPSTREAM, self.write.upstream.name),
            (BY_KEY, identity.key),
            (BY_FINGERPRINT, identity.fingerprint),
            (BY_FINGERPRINT, identity.global_fingerprint),
            (BY_HELD_INTENT, identity.intent),
            # Where the usual operation has its response, so that the usual replay takes one load.
            (PAYLOAD, payload_id(keys.operation_id(identity.key, 0), 2)),
        ]
        if identity.loose:
            lookups.append((BY_OPEN_TARGET, identity.target))
        if route.pinned:
            lookups.append((PAYLOAD, definition_id(route.pinned)))
        if self.joined:
            lookups.append((OPERATION, self.joined))
        return lookups

    def decide(self, ledger: Snapshot) -> Verdict:
        try:
            return self._verdict(ledger)
        except Unreadable:
            raise wording.unreadable() from None

    def _verdict(self, ledger: Snapshot) -> Verdict:
        write = self.write
        if write.options.subject and (workflow := ledger.get(WORKFLOW, write.identity.workflow_id)):
            try:
                restrictions.check_subject(trees.lineage(ledger, workflow), write.options.subject)
            except Refusal as refusal:
                # Another end user is told nothing of an earlier try, but neither that there was none.
                raise wording.maybe_a_retry(refusal) if recorded_as(ledger, write) else refusal from None
        joined = ledger.get(OPERATION, self.joined) if self.joined else None  # A restore may have lost it.
        if joined and joined.state is not State.NOT_EXECUTED:
            return self._answer_from(ledger, joined)

        recorded = recorded_as(ledger, write)
        known = best_known(ledger, recorded, write)
        if known and self._is_another_apis_answer(known):
            known = None
        if known and not self._may_run_again(known):
            return self._answer_from(ledger, known)

        holder = ledger.get(BY_HELD_INTENT, write.identity.intent)
        if (
            holder
            and blocks_others(ledger, holder, write.route.key)
            and not self._is_another_apis_answer(holder)
        ):
            if holder.arguments == write.identity.arguments:
                return self._answer_from(ledger, holder)
            return self._refuse_as_changed(ledger, holder, once=False)

        if (
            write.identity.loose
            and not write.harmless
            and (doubt := self._check_for_rewording(ledger, known))
        ):
            return doubt

        entry = Entry(ledger, self.book, write, known, lapsed=[] if known else recorded)
        entered = entry.enter(self.claim, self.patient)
        return self._answer_from(ledger, entered) if isinstance(entered, Operation) else entered

    def _may_run_again(self, op: Operation) -> bool:
        retries_failure = self.write.route.key.retry_failed
        return op.state is State.NOT_EXECUTED or (op.state is State.FAILED and retries_failure)

    def _is_another_apis_answer(self, op: Operation) -> bool:
        """A call that had no effect at an earlier origin says nothing about today's, and is sent there."""
        had_no_effect = op.state is State.FAILED or (op.harmless and op.state is State.SUCCEEDED)
        return had_no_effect and self.book.other_origin(op, op.upstream) is not None

    def _why_not_to_answer(self, ledger: Snapshot, op: Operation) -> Refusal | None:
        """An operation answers only for the API that it went to, and only to the credential that made it."""
        upstream = self.write.upstream
        if then := self.book.other_origin(op, op.upstream):
            return note_refusal(ledger, op, wording.done_elsewhere(op, then, upstream.origin))
        if not answers_to(op, upstream, self.write.credentials) or has_another_token(ledger, op, self.write):
            return note_refusal(ledger, op, wording.credential_changed(op))
        return None

    def _answer_from(self, ledger: Snapshot, op: Operation) -> Verdict:
        """The same call again gets the operation's result, or its present state."""
        if refusal := self._why_not_to_answer(ledger, op):
            return refusal
        if op.workflow_id != self.write.identity.workflow_id and (doubt := self._rely_on(ledger, op)):
            return doubt
        cancel_if_overdue(ledger, op)
        match op.state:
            case State.UNKNOWN if op.tool_error:
                return self._answer_from_tool_error(ledger, op)
            case State.SUCCEEDED | State.FAILED:
                response = stored_response(ledger, op)
                is_news = tell(ledger, op)
                if self.write.options.sequence and op.state is State.SUCCEEDED:
                    self._take_turn(ledger, self.write.options.sequence)
                return Replay(op, op.state, response, is_news) if response else wording.result_unavailable(op)
            case State.QUEUED if op.delayed:
                return Accepted(self.book.policy.with_shown_names(views.accepted(op, self.write)))
            case State.QUEUED if op.credential is not None:
                return self._send_approved(ledger, op)
            case State.QUEUED | State.IN_FLIGHT:
                return Wait(op, op.stage) if self.patient else wording.in_progress(op)
            case State.UNKNOWN:
                return self._answer_from_unknown(ledger, op)
        return wording.without_result(op)

    def _take_turn(self, ledger: Snapshot, sequence: int) -> None:
        """A step that repeats an earlier one has succeeded too, and the next must not wait for it."""
        workflow = ledger.get(WORKFLOW, self.write.identity.workflow_id)
        if workflow and sequence == workflow.sequence + 1:
            workflow.sequence = sequence
            trees.save(ledger, workflow)

    def _rely_on(self, ledger: Snapshot, op: Operation) -> Verdict | None:
        """Under `scope: global` the operation is another workflow's, whose abort must now leave it alone."""
        undo = ledger.one(OPERATION, op.undone_by) if op.undone_by else None
        if undo and undo.state in (State.IN_FLIGHT, State.UNKNOWN):
            return Wait(undo, undo.stage, is_same_call=False) if self.patient else wording.being_undone(undo)
        if op.state is not State.SUCCEEDED and not (op.state is State.QUEUED and op.delayed):
            return None
        write = self.write
        if op.unsafe_to_undo is None:
            op.unsafe_to_undo = "another workflow has relied on it"
            save(ledger, op)
        if op.state is State.SUCCEEDED and write.names.workflow:
            rules, workflow_id = self.book.policy.workflows, write.identity.workflow_id
            workflow = trees.draft(ledger, rules, workflow_id, write.names.caller, write.names.workflow)
            credit(workflow, op, write.options.sequence)
            trees.save(ledger, workflow)
        return None

    def _send_approved(self, ledger: Snapshot, op: Operation) -> Verdict:
        """It was made with the caller's own credentials, so only this call can send it."""
        return self._wait_to_send(ledger, op) or send(
            ledger, self.book, op, stored_request(ledger, op), self.claim, CALLER
        )

    def _wait_to_send(self, ledger: Snapshot, op: Operation) -> Wait | None:
        """None if a recorded operation may be sent now. Raises the refusal if it may not."""
        workflow = ledger.one(WORKFLOW, op.workflow_id)
        restrictions.check_open(trees.lineage(ledger, workflow), ledger.now)
        jam = traffic.jam(ledger, self.book, op.upstream, workflow)
        return wait_out(jam, self.patient) if jam else None

    def _answer_from_tool_error(self, ledger: Snapshot, op: Operation) -> Verdict:
        """The same call gets the same answer, unless it is the tool's next round or only sets a state."""
        write, response = self.write, stored_response(ledger, op)
        asked = response and state_asked_back(response)
        is_next_round = asked is not None and asked == write.options.request_state
        may_repeat = write.sets_state and not is_overdue(ledger, op)
        if (is_next_round or may_repeat) and self.joined != op.id:
            try:
                return self._wait_to_send(ledger, op) or resend(
                    ledger, self.book, op, stored_request(ledger, op), self.claim
                )
            except Refusal as refusal:
                return wording.about_earlier_call(refusal, op)
        if response is None:
            return wording.result_unavailable(op)
        return Replay(op, op.state, response, tell(ledger, op))

    def _answer_from_unknown(self, ledger: Snapshot, op: Operation) -> Verdict:
        next_round_in_s = (
            None if give_up_if_hopeless(ledger, op) else max(0, (op.retry_at or 0) - ledger.timer_now)
        )
        if next_round_in_s is None or not self.patient:
            return wording.outcome_unknown(op, views.quoted_response(ledger, op, self.book), next_round_in_s)
        if op.owner is not None:
            return Wait(op, op.stage)
        if next_round_in_s > 0:
            return Wait(op, op.stage, at_most_s=next_round_in_s)
        return begin_round(ledger, op, self.claim)

    def _check_for_rewording(self, ledger: Snapshot, known: Operation | None) -> Verdict | None:
        if not (open_ones := ledger.find(BY_OPEN_TARGET, self.write.identity.target)):
            return None
        arrival = Arrival(self.claim.process, self.arrived_at, self.has_left)
        open_ones = [
            op for op in open_ones if op.state in UNSETTLED or not self.book.other_origin(op, op.upstream)
        ]
        op = likely_original(ledger, open_ones, known, self.write.route.key, arrival)
        if not isinstance(op, Operation):
            return op
        if op.state is not State.SUCCEEDED:
            return note_refusal(ledger, op, wording.maybe_reworded(op))
        return self._refuse_as_changed(ledger, op, once=True)

    def _refuse_as_changed(self, ledger: Snapshot, op: Operation, *, once: bool) -> Refusal:
        write = self.write
        if refusal := self._why_not_to_answer(ledger, op):
            return refusal
        first = views.stored_arguments(ledger, op, self.book.limits)
        rules = write.route.key
        changed = (
            write.call.arguments.changed_from(first, rules.ignore, rules.normalize) if first else ["body"]
        )
        response = views.quoted_response(ledger, op, self.book)
        if op.state is State.SUCCEEDED:
            tell(ledger, op)
        return note_refusal(ledger, op, wording.arguments_changed(op, changed, response, once=once))
