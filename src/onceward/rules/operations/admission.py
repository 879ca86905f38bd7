"""The first commit: whether a write is new, a retry, or a retry in other words, and what follows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from onceward.model.messages import Response
from onceward.model.records import Claim, Operation
from onceward.model.refusals import Refusal
from onceward.model.snapshot import (
    BY_HELD_INTENT,
    BY_OPEN_TARGET,
    OPERATION,
    PAYLOAD,
    UPSTREAM,
    WORKFLOW,
    Lookup,
    Snapshot,
    UndecryptableRow,
)
from onceward.model.states import UNSETTLED, State
from onceward.rules import trees, views, wording
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.gates import restrictions
from onceward.rules.gates.gate import ReadBefore, Wait
from onceward.rules.gates.order import count_replayed_sequence, count_shared_success
from onceward.rules.gates.registry import find_block
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Write
from onceward.rules.identity.matching import (
    answers_to,
    best_known,
    blocks_others,
    has_another_token,
    recorded_as,
)
from onceward.rules.operations.attempts import (
    SendPermit,
    cancel_if_overdue,
    is_overdue,
    start_attempt,
    start_resend,
)
from onceward.rules.operations.lifecycle import CALLER, log_refusal, mark_caller_told, save
from onceward.rules.operations.new_writes import NewWrite
from onceward.rules.operations.recovery import RecoveryPermit, flag_if_unrecoverable, start_recovery_round
from onceward.rules.operations.rewording import CallArrival, likely_original
from onceward.rules.payloads import payload_id, stored_request, stored_response
from onceward.rules.protocols.mcp import state_asked_back


@dataclass(slots=True)
class Replay:
    op: Operation
    state: State
    response: Response
    caller_was_unaware: bool
    """No caller had been told."""


@dataclass(frozen=True, slots=True)
class Accepted:
    """A delayed write is queued."""

    operation: dict[str, Any]


Verdict = SendPermit | ReadBefore | RecoveryPermit | Replay | Accepted | Wait | Refusal


@dataclass(slots=True)
class Admit:
    policy: ActivePolicy
    write: Write
    claim: Claim
    arrived_at: float
    """On this process's monotonic clock."""
    will_wait: bool
    """The caller will wait for a result that is not there yet."""
    joined_id: str | None
    """The operation that it has been waiting for. It gets that result, whatever has happened since."""
    has_caller_left: Callable[[int], bool]
    """Whether the caller behind one of this process's claims has hung up."""

    def needs(self) -> list[Lookup]:
        identity, route = self.write.identity, self.write.route
        lookups: list[Lookup] = [
            (WORKFLOW, identity.workflow_id),
            (UPSTREAM, self.write.upstream.name),
            *identity.lookups,
            (BY_HELD_INTENT, identity.intent),
            # Where the usual operation has its response, so that the usual replay takes one load.
            (PAYLOAD, payload_id(keys.operation_id(identity.key, 0), 2)),
        ]
        if identity.loose:
            lookups.append((BY_OPEN_TARGET, identity.target))
        if route.pinned:
            lookups.append((PAYLOAD, definition_id(route.pinned)))
        if self.joined_id:
            lookups.append((OPERATION, self.joined_id))
        return lookups

    def decide(self, snapshot: Snapshot) -> Verdict:
        try:
            return self._verdict(snapshot)
        except UndecryptableRow:
            raise wording.unreadable() from None

    def _verdict(self, snapshot: Snapshot) -> Verdict:
        write = self.write
        if write.options.subject and (workflow := snapshot.get(WORKFLOW, write.identity.workflow_id)):
            try:
                restrictions.check_subject(trees.lineage(snapshot, workflow), write.options.subject)
            except Refusal as refusal:
                # Another end user is told nothing of an earlier try, but neither that there was none.
                raise wording.maybe_a_retry(refusal) if recorded_as(snapshot, write) else refusal from None
        joined = (
            snapshot.get(OPERATION, self.joined_id) if self.joined_id else None
        )  # A restore may have lost it.
        if joined and joined.state is not State.NOT_EXECUTED:
            return self._answer_from(snapshot, joined)

        recorded = recorded_as(snapshot, write)
        known = best_known(snapshot, recorded, write)
        if known and self._is_another_apis_answer(known):
            known = None
        if known and not self._may_run_again(known):
            return self._answer_from(snapshot, known)

        holder = snapshot.get(BY_HELD_INTENT, write.identity.intent)
        if (
            holder
            and blocks_others(snapshot, holder, write.route.key)
            and not self._is_another_apis_answer(holder)
        ):
            if holder.arguments_hash == write.identity.arguments:
                return self._answer_from(snapshot, holder)
            return self._refuse_as_changed(snapshot, holder, once=False)

        if (
            write.identity.loose
            and not write.record_only
            and (doubt := self._check_for_rewording(snapshot, known))
        ):
            return doubt

        new_write = NewWrite(snapshot, self.policy, write, known, lapsed=[] if known else recorded)
        verdict = new_write.admit(self.claim, self.will_wait)
        return self._answer_from(snapshot, verdict) if isinstance(verdict, Operation) else verdict

    def _may_run_again(self, op: Operation) -> bool:
        retries_failure = self.write.route.key.retry_failed
        return op.state is State.NOT_EXECUTED or (op.state is State.FAILED and retries_failure)

    def _is_another_apis_answer(self, op: Operation) -> bool:
        """A call that had no effect at an earlier origin says nothing about today's, and is sent there."""
        had_no_effect = op.state is State.FAILED or (op.record_only and op.state is State.SUCCEEDED)
        return had_no_effect and self.policy.other_origin(op, op.upstream) is not None

    def _why_not_to_answer(self, snapshot: Snapshot, op: Operation) -> Refusal | None:
        """An operation answers only for the API that it went to, and only to the credential that made it."""
        upstream = self.write.upstream
        if then := self.policy.other_origin(op, op.upstream):
            return log_refusal(snapshot, op, wording.done_elsewhere(op, then, upstream.origin))
        if not answers_to(op, upstream, self.write.credentials) or has_another_token(
            snapshot, op, self.write
        ):
            return log_refusal(snapshot, op, wording.credential_changed(op))
        return None

    def _answer_from(self, snapshot: Snapshot, op: Operation) -> Verdict:
        """The same call again gets the operation's result, or its present state."""
        if refusal := self._why_not_to_answer(snapshot, op):
            return refusal
        if op.workflow_id != self.write.identity.workflow_id and (doubt := self._rely_on(snapshot, op)):
            return doubt
        cancel_if_overdue(snapshot, op)
        match op.state:
            case State.UNKNOWN if op.tool_error:
                return self._answer_from_tool_error(snapshot, op)
            case State.SUCCEEDED | State.FAILED:
                response = stored_response(snapshot, op)
                caller_was_unaware = mark_caller_told(snapshot, op)
                if self.write.options.sequence and op.state is State.SUCCEEDED:
                    count_replayed_sequence(
                        snapshot, self.write.identity.workflow_id, self.write.options.sequence
                    )
                return (
                    Replay(op, op.state, response, caller_was_unaware)
                    if response
                    else wording.result_unavailable(op)
                )
            case State.QUEUED if op.delayed:
                return Accepted(self.policy.with_shown_names(views.accepted(op, self.write)))
            case State.QUEUED if op.needs_callers_credentials:
                return self._send_approved(snapshot, op)
            case State.QUEUED | State.IN_FLIGHT:
                return Wait(op, op.stage) if self.will_wait else wording.in_progress(op)
            case State.UNKNOWN:
                return self._answer_from_unknown(snapshot, op)
        return wording.without_result(op)

    def _rely_on(self, snapshot: Snapshot, op: Operation) -> Verdict | None:
        """Under `scope: global` the operation is another workflow's, whose abort must now leave it alone."""
        undo = snapshot.one(OPERATION, op.undone_by) if op.undone_by else None
        if undo and undo.state in (State.IN_FLIGHT, State.UNKNOWN):
            return (
                Wait(undo, undo.stage, is_same_call=False) if self.will_wait else wording.being_undone(undo)
            )
        if op.state is not State.SUCCEEDED and not (op.state is State.QUEUED and op.delayed):
            return None
        write = self.write
        if op.unsafe_to_undo is None:
            op.unsafe_to_undo = "another workflow has relied on it"
            save(snapshot, op)
        if op.state is State.SUCCEEDED and write.names.workflow:
            rules, workflow_id = self.policy.workflows, write.identity.workflow_id
            workflow = trees.draft(snapshot, rules, workflow_id, write.names.caller, write.names.workflow)
            count_shared_success(workflow, op, write.options.sequence)
            trees.save(snapshot, workflow)
        return None

    def _send_approved(self, snapshot: Snapshot, op: Operation) -> Verdict:
        """It was made with the caller's own credentials, so only this call can send it."""
        return self._wait_to_send(snapshot, op) or start_attempt(
            snapshot, self.policy, op, stored_request(snapshot, op), self.claim, CALLER
        )

    def _wait_to_send(self, snapshot: Snapshot, op: Operation) -> Wait | None:
        """None if a recorded operation may be sent now. Raises the refusal if it may not."""
        workflow = snapshot.one(WORKFLOW, op.workflow_id)
        restrictions.check_open(trees.lineage(snapshot, workflow), snapshot.now)
        blocked = find_block(snapshot, self.policy, op.upstream, workflow)
        return blocked.wait_or_refuse(self.will_wait) if blocked else None

    def _answer_from_tool_error(self, snapshot: Snapshot, op: Operation) -> Verdict:
        """The same call gets the same answer, unless it is the tool's next round or only sets a state."""
        write, response = self.write, stored_response(snapshot, op)
        asked = response and state_asked_back(response)
        is_next_round = asked is not None and asked == write.options.request_state
        may_repeat = write.sets_state and not is_overdue(snapshot, op)
        if (is_next_round or may_repeat) and self.joined_id != op.id:
            try:
                return self._wait_to_send(snapshot, op) or start_resend(
                    snapshot, self.policy, op, stored_request(snapshot, op), self.claim
                )
            except Refusal as refusal:
                return wording.about_earlier_call(refusal, op)
        if response is None:
            return wording.result_unavailable(op)
        return Replay(op, op.state, response, mark_caller_told(snapshot, op))

    def _answer_from_unknown(self, snapshot: Snapshot, op: Operation) -> Verdict:
        next_round_in_s = (
            None if flag_if_unrecoverable(snapshot, op) else max(0, (op.retry_at or 0) - snapshot.timer_now)
        )
        if next_round_in_s is None or not self.will_wait:
            return wording.outcome_unknown(
                op, views.quoted_response(snapshot, op, self.policy), next_round_in_s
            )
        if op.owner is not None:
            return Wait(op, op.stage)
        if next_round_in_s > 0:
            return Wait(op, op.stage, at_most_s=next_round_in_s)
        return start_recovery_round(snapshot, op, self.claim)

    def _check_for_rewording(self, snapshot: Snapshot, known: Operation | None) -> Verdict | None:
        if not (open_ones := snapshot.find(BY_OPEN_TARGET, self.write.identity.target)):
            return None
        arrival = CallArrival(self.claim.process, self.arrived_at, self.has_caller_left)
        open_ones = [
            op for op in open_ones if op.state in UNSETTLED or not self.policy.other_origin(op, op.upstream)
        ]
        op = likely_original(snapshot, open_ones, known, self.write.route.key, arrival)
        if not isinstance(op, Operation):
            return op
        if op.state is not State.SUCCEEDED:
            return log_refusal(snapshot, op, wording.maybe_reworded(op))
        return self._refuse_as_changed(snapshot, op, once=True)

    def _refuse_as_changed(self, snapshot: Snapshot, op: Operation, *, once: bool) -> Refusal:
        write = self.write
        if refusal := self._why_not_to_answer(snapshot, op):
            return refusal
        first = views.stored_arguments(snapshot, op, self.policy.limits)
        rules = write.route.key
        changed = (
            write.call.arguments.changed_from(first, rules.ignore, rules.normalize) if first else ["body"]
        )
        response = views.quoted_response(snapshot, op, self.policy)
        if op.state is State.SUCCEEDED:
            mark_caller_told(snapshot, op)
        return log_refusal(snapshot, op, wording.arguments_changed(op, changed, response, once=once))
