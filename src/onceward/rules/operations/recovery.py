"""Finding out what became of an `unknown` operation: probe it, else send it again where that is safe.

One round is one claim, so two replicas never recover an operation at once. A round that settles
nothing stores its backoff, and any replica may take the next.
"""

from dataclasses import dataclass

from onceward.model.messages import Request, Response
from onceward.model.records import Claim, Operation
from onceward.model.snapshot import OPERATION, WORKFLOW, Lookup, Snapshot
from onceward.model.states import UNSENT, State
from onceward.rules import holds, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates.registry import find_block
from onceward.rules.operations.attempts import (
    SendPermit,
    back_off,
    can_recover,
    is_out_of_time,
    may_resend,
    record_outcome,
    start_resend,
)
from onceward.rules.operations.lifecycle import PROXY, flag_for_review, log_event, rows_needed_for, save
from onceward.rules.operations.probes import ProbeFinding
from onceward.rules.payloads import keep_response, stored_request
from onceward.rules.protocols.outcomes import Outcome

_OVERRULED_BY_A_MATCH = UNSENT | {State.UNKNOWN, State.NOT_EXECUTED, State.CANCELLED}
"""While a probe is out, an operator or another replica may conclude that there was no effect."""


@dataclass(frozen=True, slots=True)
class RecoveryPermit:
    """Leave to run one round of recovery."""

    op: Operation
    request: Request
    began_at: float
    """On the watched clock."""


def flag_if_unrecoverable(snapshot: Snapshot, op: Operation) -> bool:
    """Flag an unknown operation that nothing will settle now. True if it is left to a person."""
    if op.needs_review or op.owner is not None:
        return op.needs_review
    if not can_recover(snapshot, op):
        restored = "The ledger was restored from a backup. " if op.restored_from else ""
        flag_for_review(
            snapshot, op, f"{restored}It has no probe, and it is no longer safe to send it again."
        )
    elif is_out_of_time(snapshot, op):
        late = "It was still pending after" if op.undo_pending else "Its outcome was not found within"
        flag_for_review(snapshot, op, f"{late} give_up_after.")
    return op.needs_review


def start_recovery_round(snapshot: Snapshot, op: Operation, claim: Claim) -> RecoveryPermit:
    op.owner, op.claim = claim
    # A step that is noticed late sets the watched clock back, but no attempt outlasts its timeout.
    op.settle_starts_at = op.settle_starts_at and min(
        op.settle_starts_at, snapshot.watched_now + op.timeout_s
    )
    save(snapshot, op)
    return RecoveryPermit(op, stored_request(snapshot, op), snapshot.watched_now)


def has_settle_time_passed(op: Operation, probe_began_at: float) -> bool:
    """Whether every attempt would have shown by then, so that "absent" can be believed."""
    if op.settle_s is None or op.attempt_ends_at is not None:
        return False
    return probe_began_at >= (op.settle_starts_at or 0) + op.settle_s


@dataclass(slots=True)
class ApplyProbeFinding:
    """Ends a round's probe, if it had one. Answers with a resend, if one is to follow."""

    policy: ActivePolicy
    permit: RecoveryPermit
    claim: Claim
    finding: ProbeFinding | None
    still_safe_to_resend: bool
    """Whether today's policy says so too: that declaration can be withdrawn."""
    jitter: float

    def needs(self) -> list[Lookup]:
        return rows_needed_for(self.permit.op)

    def decide(self, snapshot: Snapshot) -> SendPermit | None:
        op = snapshot.one(OPERATION, self.permit.op.id)
        on_time = op.is_held_by(self.claim)
        if on_time:
            op.owner = op.claim = None
            op.safe_to_resend &= self.still_safe_to_resend
            save(snapshot, op)
        if self.finding and self.finding.unfinished_undo:
            if op.state is State.UNKNOWN:
                self._found_unfinished(snapshot, op, self.finding.unfinished_undo, self.finding.matches[0])
        elif self.finding and self.finding.matches and op.state in _OVERRULED_BY_A_MATCH:
            _found(snapshot, op, self.finding)
        elif on_time and op.state is State.UNKNOWN:
            return self._not_found(snapshot, op)
        return None

    def _found_unfinished(self, snapshot: Snapshot, op: Operation, outcome: Outcome, match: bytes) -> None:
        if outcome.state is State.FAILED:
            keep_response(snapshot, op, _as_response(match))
            record_outcome(
                snapshot, op, State.FAILED, PROXY, outcome.reason, response_sha256=op.response_sha256
            )
            return
        if not op.undo_pending:
            op.undo_pending, op.reason = True, outcome.reason
            keep_response(snapshot, op, _as_response(match))
            log_event(
                snapshot, op, "probe_inconclusive", PROXY, op.reason, response_sha256=op.response_sha256
            )
        if not flag_if_unrecoverable(snapshot, op):
            back_off(snapshot, op, self.jitter)
            save(snapshot, op)

    def _not_found(self, snapshot: Snapshot, op: Operation) -> SendPermit | None:
        if self.finding and self.finding.cannot_be_watched:
            flag_for_review(snapshot, op, f"{op.reason} {self.finding.reason}")
            return None
        absent = self.finding is not None and self.finding.absent and not op.undo_pending
        if absent and has_settle_time_passed(op, self.permit.began_at):
            reason = "A probe found no trace of it after its time to settle."
            if self._may_have_been_undone(snapshot, op):
                flag_for_review(
                    snapshot, op, f"{reason} It may have been sent and undone after the backup was taken."
                )
            else:
                record_outcome(snapshot, op, State.NOT_EXECUTED, PROXY, reason, jitter=self.jitter)
            return None
        if self.finding:
            log_event(snapshot, op, "probe_inconclusive", PROXY, self.finding.reason)
        if may_resend(snapshot, op) and self._may_go_now(snapshot, op):
            return start_resend(snapshot, self.policy, op, self.permit.request, self.claim)
        if not flag_if_unrecoverable(snapshot, op):
            back_off(snapshot, op, self.jitter)
            if absent:
                settles_in_s = (op.settle_starts_at or 0) + (op.settle_s or 0) - snapshot.watched_now
                op.retry_at = min(op.retry_at or 0, snapshot.timer_now + settles_in_s)
            save(snapshot, op)
        return None

    def _may_have_been_undone(self, snapshot: Snapshot, op: Operation) -> bool:
        """To a probe, an effect that was undone can look like one that was never made."""
        if not op.restored_from or op.is_follow_up or op.workflow is None:
            return False
        pinned = self.policy.pinned(snapshot, op)
        can_be_undone = pinned is not None and bool(pinned.undo not in (None, "not_needed") or pinned.confirm)
        return can_be_undone and holds.predates_restore(snapshot, snapshot.one(WORKFLOW, op.workflow_id))

    def _may_go_now(self, snapshot: Snapshot, op: Operation) -> bool:
        workflow = snapshot.one(WORKFLOW, op.workflow_id)
        # A resend can make the effect, so a pause stops it, unless an abort has to know.
        is_paused = not trees.is_aborted(workflow) and trees.is_paused(snapshot, workflow)
        return not is_paused and find_block(snapshot, self.policy, op.upstream, workflow) is None


def _as_response(match: bytes) -> Response:
    return Response(200, [("content-type", "application/json")], match)


def _found(snapshot: Snapshot, op: Operation, finding: ProbeFinding) -> None:
    was_cancelled = op.state is State.CANCELLED
    keep_response(snapshot, op, _as_response(finding.matches[0]))
    if not finding.identifies:
        op.unsafe_to_undo = (
            "what its probe found rests on neither op.id nor key.intent, and may be someone else's"
        )
    record_outcome(
        snapshot, op, State.SUCCEEDED, PROXY, "A probe found it.", response_sha256=op.response_sha256
    )
    if len(finding.matches) > 1:
        flag_for_review(
            snapshot, op, f"A probe found {len(finding.matches)} matching objects, where there should be one."
        )
    elif was_cancelled:
        flag_for_review(snapshot, op, "A probe found it late, when it was recorded as cancelled.")
