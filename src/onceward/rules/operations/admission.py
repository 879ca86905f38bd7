"""The first commit of a write, which decides whether the write is new, a retry, or a reworded retry.

`Admit` looks for a recorded operation that the write repeats, and answers from that operation if there is
one. It hands any other write to `new_writes.py`. "Which calls are the same" in docs/guarantees.md gives the
rules as a user sees them.
"""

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
from onceward.rules import payloads, trees, wording
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.display import views
from onceward.rules.gates import restrictions
from onceward.rules.gates.gate import ReadBefore, Wait
from onceward.rules.gates.order import count_replayed_sequence, count_shared_success
from onceward.rules.gates.registry import find_block
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Write
from onceward.rules.identity.matching import (
    accepts_credentials,
    ambiguous_secrets_differ,
    blocks_other_arguments,
    find_recorded_operations,
    operation_to_answer_from,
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
from onceward.rules.protocols.mcp import request_state_to_echo


@dataclass(slots=True)
class Replay:
    """The write is a retry, and gets the response that is stored for its operation."""

    op: Operation
    state: State
    response: Response
    caller_was_unaware: bool
    """No caller had received this outcome before."""


@dataclass(frozen=True, slots=True)
class Accepted:
    """The write is delayed and has been queued, so its caller gets a 202."""

    operation: dict[str, Any]
    """The operation as the caller is shown it."""


Verdict = SendPermit | ReadBefore | RecoveryPermit | Replay | Accepted | Wait | Refusal


@dataclass(slots=True)
class Admit:
    """Decides what happens to a caller's write. The engine submits this until the caller has an answer.

    The command returns one of these verdicts:

    - `SendPermit`: the operation is committed as being sent, and the engine must send it.
    - `Replay`, `Accepted` or `Refusal`: this is the caller's answer. A refusal may also be raised.
    - `Wait`, `ReadBefore` or `RecoveryPermit`: the engine must do that first, and then submit `Admit` again.
    """

    policy: ActivePolicy
    write: Write
    claim: Claim
    """The claim under which this call sends or recovers the operation, if it comes to that."""
    arrived_at: float
    """When the call arrived, on this process's monotonic clock."""
    will_wait: bool
    """The caller will wait for a result that is not there yet."""
    joined_id: str | None
    """The operation that this call has sent or waited for. The call gets its result, whatever came since."""
    has_caller_left: Callable[[int], bool]
    """Given the number of one of this process's claims, says whether that claim's caller has hung up."""

    def needs(self) -> list[Lookup]:
        identity, route = self.write.identity, self.write.route
        lookups: list[Lookup] = [
            (WORKFLOW, identity.workflow_id),
            (UPSTREAM, self.write.upstream.name),
            *identity.lookups,
            (BY_HELD_INTENT, identity.intent),
            # The response is usually the second payload of the key's first operation. Loading it with the
            # rest saves a replay a second load.
            (PAYLOAD, payload_id(keys.operation_id(identity.key, 0), 2)),
        ]
        if identity.has_no_step_or_intent:
            lookups.append((BY_OPEN_TARGET, identity.target))
        if route.pinned:
            lookups.append((PAYLOAD, definition_id(route.pinned)))
        if self.joined_id:
            lookups.append((OPERATION, self.joined_id))
        return lookups

    def decide(self, snapshot: Snapshot) -> Verdict:
        try:
            return self._find_verdict(snapshot)
        except UndecryptableRow:
            raise wording.ledger_unreadable() from None

    def _find_verdict(self, snapshot: Snapshot) -> Verdict:
        write = self.write
        if write.options.subject:
            self._check_subject(snapshot)

        # 1. Has this call already sent or waited for an operation? A restore may have lost that one.
        joined = snapshot.get(OPERATION, self.joined_id) if self.joined_id else None
        if joined and joined.state is not State.NOT_EXECUTED:
            return self._answer_from(snapshot, joined)

        # 2. Is it a retry of a recorded call?
        recorded = find_recorded_operations(snapshot, write)
        known = operation_to_answer_from(snapshot, recorded, write)
        if known and self._had_no_effect_at_another_origin(known):
            known = None
        if known and not self._may_run_again(known):
            return self._answer_from(snapshot, known)

        # 3. Does another operation hold its intent?
        holder = snapshot.get(BY_HELD_INTENT, write.identity.intent)
        if (
            holder
            and blocks_other_arguments(snapshot, holder, write.route.key)
            and not self._had_no_effect_at_another_origin(holder)
        ):
            if holder.arguments_hash == write.identity.arguments_hash:
                return self._answer_from(snapshot, holder)
            return self._refuse_as_changed(snapshot, holder, once=False)

        # 4. With no step and no `key.intent` to identify it, may it be a reworded retry?
        could_be_reworded = write.identity.has_no_step_or_intent and not write.record_only
        if could_be_reworded and (wait_or_refusal := self._check_rewording(snapshot, known)):
            return wait_or_refusal

        # 5. It is a new write, or a retry of one that had no effect.
        new_write = NewWrite(snapshot, self.policy, write, known, lapsed=[] if known else recorded)
        verdict = new_write.admit(self.claim, self.will_wait)
        return self._answer_from(snapshot, verdict) if isinstance(verdict, Operation) else verdict

    def _check_subject(self, snapshot: Snapshot) -> None:
        """Raise a `Refusal` if the workflow is bound to a different end user than the write names."""
        write = self.write
        if workflow := snapshot.get(WORKFLOW, write.identity.workflow_id):
            try:
                restrictions.check_subject(trees.lineage(snapshot, workflow), write.options.subject)
            except Refusal as refusal:
                # This user learns no details of an earlier try, but must not be told that it had no effect.
                raise (
                    wording.maybe_a_retry(refusal) if find_recorded_operations(snapshot, write) else refusal
                ) from None

    def _may_run_again(self, op: Operation) -> bool:
        """Whether a retry sends the operation again, instead of being answered from it."""
        retries_failure = self.write.route.key.retry_failed
        return op.state is State.NOT_EXECUTED or (op.state is State.FAILED and retries_failure)

    def _had_no_effect_at_another_origin(self, op: Operation) -> bool:
        """Whether the operation was answered, with no effect, when the upstream's `url` led to another API.

        Such an answer says nothing about today's API, so a retry is sent there and is not replayed.
        """
        had_no_effect = op.state is State.FAILED or (op.record_only and op.state is State.SUCCEEDED)
        return had_no_effect and self.policy.former_origin(op, op.upstream) is not None

    def _answer_from(self, snapshot: Snapshot, op: Operation) -> Verdict:
        """Answer the write from its recorded operation: with the result, or else with the present state."""
        if refusal := self._refusal_to_answer_from(snapshot, op):
            return refusal
        is_shared = op.workflow_id != self.write.identity.workflow_id
        if is_shared and (wait_or_refusal := self._share_across_workflows(snapshot, op)):
            return wait_or_refusal
        cancel_if_overdue(snapshot, op)
        match op.state:
            case State.UNKNOWN if op.reply_is_the_answer:
                return self._answer_from_tool_error(snapshot, op)
            case State.SUCCEEDED | State.FAILED:
                return self._replay(snapshot, op)
            case State.QUEUED if op.delayed:
                return Accepted(self.policy.with_shown_names(views.accepted_write_view(op, self.write)))
            case State.QUEUED if op.needs_callers_credentials:
                return self._start_approved(snapshot, op)
            case State.QUEUED | State.IN_FLIGHT:
                return Wait(op, op.stage) if self.will_wait else wording.in_progress(op)
            case State.UNKNOWN:
                return self._answer_from_unknown(snapshot, op)
        return wording.without_result(op)

    def _refusal_to_answer_from(self, snapshot: Snapshot, op: Operation) -> Refusal | None:
        """The refusal for a write that must not get this operation's result, or None if it may.

        An operation answers only for the API that it went to, and only to the credential that made it.
        """
        upstream = self.write.upstream
        if old_origin := self.policy.former_origin(op, op.upstream):
            return log_refusal(snapshot, op, wording.done_at_former_origin(op, old_origin, upstream.origin))
        is_same_credential = accepts_credentials(op, upstream, self.write.credentials)
        if not is_same_credential or ambiguous_secrets_differ(snapshot, op, self.write):
            return log_refusal(snapshot, op, wording.credential_changed(op))
        return None

    def _share_across_workflows(self, snapshot: Snapshot, op: Operation) -> Verdict | None:
        """Record that the write relies on another workflow's operation, as `scope: global` allows.

        An abort of that other workflow must then not undo the operation. If an undo may already be taking
        effect, this returns a wait or a refusal. Otherwise it returns None.
        """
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
            workflow = trees.get_or_new(
                snapshot, rules, workflow_id, write.names.caller, write.names.workflow
            )
            count_shared_success(workflow, op, write.options.sequence)
            trees.save(snapshot, workflow)
        return None

    def _replay(self, snapshot: Snapshot, op: Operation) -> Replay | Refusal:
        """Answer with the stored response, unless that was too long to store or has expired."""
        response = stored_response(snapshot, op)
        caller_was_unaware = mark_caller_told(snapshot, op)
        if (sequence := self.write.options.sequence) and op.state is State.SUCCEEDED:
            count_replayed_sequence(snapshot, self.write.identity.workflow_id, sequence)
        if response is None:
            return wording.result_unavailable(op)
        return Replay(op, op.state, response, caller_was_unaware)

    def _answer_from_tool_error(self, snapshot: Snapshot, op: Operation) -> Verdict:
        """Answer a retry of a call that is `unknown` because its tool reported an error or asked for input.

        The retry gets that same answer. It is sent instead if it brings the input that the tool asked for, or
        if the call only sets a state and so is harmless to repeat.
        """
        write, response = self.write, stored_response(snapshot, op)
        asked_state = response and request_state_to_echo(response)
        is_next_round = asked_state is not None and asked_state == write.options.request_state
        may_repeat = write.is_safe_to_repeat and not is_overdue(snapshot, op)
        # A call that has itself sent or waited for the attempt gets its answer, and does not send again.
        if (is_next_round or may_repeat) and self.joined_id != op.id:
            try:
                if wait := self._check_send(snapshot, op):
                    return wait
                return start_resend(snapshot, self.policy, op, stored_request(snapshot, op), self.claim)
            except Refusal as refusal:
                return wording.about_earlier_call(refusal, op)
        if response is None:
            return wording.result_unavailable(op)
        return Replay(op, op.state, response, mark_caller_told(snapshot, op))

    def _answer_from_unknown(self, snapshot: Snapshot, op: Operation) -> Verdict:
        """Let a waiting caller run or await a round of recovery. Any other caller gets `outcome_unknown`."""
        needs_operator = flag_if_unrecoverable(snapshot, op)
        next_round_in_s = None if needs_operator else max(0, (op.retry_at or 0) - snapshot.timer_now)
        if next_round_in_s is None or not self.will_wait:
            return wording.outcome_unknown(
                op, views.quoted_response(snapshot, op, self.policy), next_round_in_s
            )
        # A round of recovery is under way if the operation has an owner.
        if op.owner is not None:
            return Wait(op, op.stage)
        if next_round_in_s > 0:
            return Wait(op, op.stage, at_most_s=next_round_in_s)
        return start_recovery_round(snapshot, op, self.claim)

    def _start_approved(self, snapshot: Snapshot, op: Operation) -> Verdict:
        """Start an approved write that needs the caller's own credentials, which no worker has."""
        if wait := self._check_send(snapshot, op):
            return wait
        return start_attempt(snapshot, self.policy, op, stored_request(snapshot, op), self.claim, CALLER)

    def _check_send(self, snapshot: Snapshot, op: Operation) -> Wait | None:
        """Return None if a recorded operation may be sent now. Otherwise return a wait or raise `Refusal`."""
        workflow = snapshot.one(WORKFLOW, op.workflow_id)
        restrictions.check_open(trees.lineage(snapshot, workflow), snapshot.now)
        blocked = find_block(snapshot, self.policy, op.upstream, workflow)
        return blocked.wait_or_refuse(self.will_wait) if blocked else None

    def _check_rewording(self, snapshot: Snapshot, known: Operation | None) -> Verdict | None:
        """Return a refusal or a wait if the write may be a reworded retry, and None if it is not one."""
        if not (open_ops := snapshot.find(BY_OPEN_TARGET, self.write.identity.target)):
            return None
        arrival = CallArrival(self.claim.process, self.arrived_at, self.has_caller_left)
        # A success at the upstream's earlier origin does not hold back a different call to today's.
        open_ops = [
            op for op in open_ops if op.state in UNSETTLED or not self.policy.former_origin(op, op.upstream)
        ]
        original = likely_original(snapshot, open_ops, known, self.write.route.key, arrival)
        if original is None or isinstance(original, Wait):
            return original
        if original.state is not State.SUCCEEDED:
            return log_refusal(snapshot, original, wording.maybe_reworded(original))
        return self._refuse_as_changed(snapshot, original, once=True)

    def _refuse_as_changed(self, snapshot: Snapshot, op: Operation, *, once: bool) -> Refusal:
        """Refuse with `arguments_changed`, which names the changed fields and quotes the first response.

        `once` means that the write was refused only because its caller had missed the operation's success.
        This refusal tells the caller of it, so the same write is admitted the next time.
        """
        write = self.write
        if refusal := self._refusal_to_answer_from(snapshot, op):
            return refusal
        original = payloads.stored_arguments(snapshot, op, self.policy.limits)
        rules = write.route.key
        if original:
            changed = write.call.arguments.changed_from(original, rules.ignore, rules.normalize)
        else:
            changed = ["body"]
        response = views.quoted_response(snapshot, op, self.policy)
        if op.state is State.SUCCEEDED:
            mark_caller_told(snapshot, op)
        return log_refusal(snapshot, op, wording.arguments_changed(op, changed, response, once=once))
