"""Finds out what became of an `unknown` operation, by probing for it and by resending it where that is safe.

Recovery runs in rounds. `start_recovery_round` claims the operation, so that two replicas never recover it at
once. The engine then runs the probe, and submits `ApplyProbeFinding`, which may start a resend. A round that
settles nothing stores its backoff, and any replica may take the next round.
"""

from contextlib import suppress
from dataclasses import dataclass

from onceward.model.messages import Request, Response
from onceward.model.records import Claim, Operation
from onceward.model.snapshot import OPERATION, WORKFLOW, Lookup, Snapshot
from onceward.model.states import UNSENT, State
from onceward.policy.problems import PolicyError
from onceward.rules import holds, pauses, trees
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
from onceward.rules.payloads import attach_response, stored_request
from onceward.rules.protocols.outcomes import Outcome

_OVERRULED_BY_A_MATCH = UNSENT | {State.UNKNOWN, State.NOT_EXECUTED, State.CANCELLED}
"""The states that a probe's match turns into `succeeded`.

They go beyond `unknown` because an operator or another replica may rule the effect out while the probe runs.
"""


@dataclass(frozen=True, slots=True)
class RecoveryPermit:
    """Permission to run one round of recovery."""

    op: Operation
    request: Request
    began_at: float
    """When the round began, on the watched clock."""


def put_off_if_paused(snapshot: Snapshot, policy: ActivePolicy, op: Operation, jitter: float) -> bool:
    """Put off an operation's next try if it would go to a paused upstream, and return whether it was."""
    wait_s = pauses.left_s(snapshot, op.upstream)
    if op.state is State.UNKNOWN and op.has_probe:
        with suppress(PolicyError):  # The round itself reports that the probe cannot be made.
            pinned = policy.pinned(snapshot, op)
            if pinned and pinned.probe and pinned.probe.upstream:
                # Unless the round watches an undo, its probe can go ahead, and only its resend has to wait.
                wait_s = max(pauses.left_s(snapshot, pinned.probe.upstream), wait_s if op.undo_pending else 0)
    if wait_s:
        back_off(snapshot, op, jitter, wait_s)
        if op.state is State.QUEUED:
            op.reason = "It is waiting, because its upstream has asked for a pause."
        save(snapshot, op)
    return bool(wait_s)


def start_recovery_round(snapshot: Snapshot, op: Operation, claim: Claim) -> RecoveryPermit:
    """Give an `unknown` operation to the claim, and return the permit for one round."""
    op.owner, op.claim = claim
    # A clock step that is noticed late sets the watched clock back, which can leave `settle_starts_at` far
    # ahead. No attempt outlasts its timeout, so that is the latest time that it needs to be.
    op.settle_starts_at = op.settle_starts_at and min(
        op.settle_starts_at, snapshot.watched_now + op.timeout_s
    )
    save(snapshot, op)
    return RecoveryPermit(op, stored_request(snapshot, op), snapshot.watched_now)


@dataclass(slots=True)
class ApplyProbeFinding:
    """Records what a round's probe found, and decides what follows.

    The engine submits this once in every round of recovery, even if there was no probe to run. The command
    returns a permit if the operation is to be resent, and None if the round is over.
    """

    policy: ActivePolicy
    permit: RecoveryPermit
    claim: Claim
    finding: ProbeFinding | None
    """This is None if the operation has no probe and is not a pending undo."""
    still_safe_to_resend: bool
    """Today's policy declares the route `safe_to_resend`. Removing that declaration stops the resends."""
    jitter: float

    def needs(self) -> list[Lookup]:
        return rows_needed_for(self.permit.op)

    def decide(self, snapshot: Snapshot) -> SendPermit | None:
        op = snapshot.one(OPERATION, self.permit.op.id)
        has_claim = op.is_held_by(self.claim)
        if has_claim:
            op.owner = op.claim = None
            op.safe_to_resend &= self.still_safe_to_resend
            save(snapshot, op)
        if self.finding and self.finding.unfinished_undo:
            if op.state is State.UNKNOWN:
                self._record_unfinished_undo(
                    snapshot, op, self.finding.unfinished_undo, self.finding.matches[0]
                )
        elif self.finding and self.finding.matches and op.state in _OVERRULED_BY_A_MATCH:
            _record_match(snapshot, op, self.finding)
        elif has_claim and op.state is State.UNKNOWN:
            return self._continue_without_a_match(snapshot, op)
        return None

    def _record_unfinished_undo(
        self, snapshot: Snapshot, op: Operation, outcome: Outcome, match: bytes
    ) -> None:
        """Record that the upstream shows the undo as failed, or as still pending."""
        if outcome.state is State.FAILED:
            attach_response(snapshot, op, _as_response(match))
            record_outcome(
                snapshot, op, State.FAILED, PROXY, outcome.reason, response_sha256=op.response_sha256
            )
            return
        if not op.undo_pending:
            op.undo_pending, op.reason = True, outcome.reason
            attach_response(snapshot, op, _as_response(match))
            log_event(
                snapshot, op, "probe_inconclusive", PROXY, op.reason, response_sha256=op.response_sha256
            )
        if not flag_if_unrecoverable(snapshot, op):
            back_off(snapshot, op, self.jitter)
            save(snapshot, op)

    def _continue_without_a_match(self, snapshot: Snapshot, op: Operation) -> SendPermit | None:
        """Rule the effect out if the probe proves that. Otherwise resend, flag, or schedule another round."""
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
        if may_resend(snapshot, op) and self._is_free_to_send(snapshot, op):
            return start_resend(snapshot, self.policy, op, self.permit.request, self.claim)
        if not flag_if_unrecoverable(snapshot, op):
            back_off(snapshot, op, self.jitter)
            if absent:
                # Probe again as soon as `settle` has passed, when the same finding will count.
                settles_in_s = (op.settle_starts_at or 0) + (op.settle_s or 0) - snapshot.watched_now
                op.retry_at = min(op.retry_at or 0, snapshot.timer_now + settles_in_s)
            save(snapshot, op)
        return None

    def _may_have_been_undone(self, snapshot: Snapshot, op: Operation) -> bool:
        """Whether a restore may have lost both the operation's success and its undo.

        To a probe, an effect that was undone can look like one that never happened.
        """
        if not op.restored_from or op.is_undo_or_confirm or op.workflow is None:
            return False
        pinned = self.policy.pinned(snapshot, op)
        can_be_undone = pinned is not None and bool(pinned.undo not in (None, "not_needed") or pinned.confirm)
        return can_be_undone and holds.predates_restore(snapshot, snapshot.one(WORKFLOW, op.workflow_id))

    def _is_free_to_send(self, snapshot: Snapshot, op: Operation) -> bool:
        """Whether no pause, hold, breaker or `concurrency` limit stops a resend now."""
        workflow = snapshot.one(WORKFLOW, op.workflow_id)
        # A resend can cause the effect, so a pause stops it. The exception is an aborted workflow, which has
        # to learn the outcome in order to undo it.
        is_workflow_paused = not trees.is_aborted(workflow) and trees.is_paused(snapshot, workflow)
        if is_workflow_paused or pauses.left_s(snapshot, op.upstream):
            return False
        return find_block(snapshot, self.policy, op.upstream, workflow) is None


def flag_if_unrecoverable(snapshot: Snapshot, op: Operation) -> bool:
    """Flag an `unknown` operation if no way or time is left to recover it. Returns whether it is flagged."""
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


def has_settle_time_passed(op: Operation, probe_began_at: float) -> bool:
    """Whether every attempt would have shown when the probe began, so that its `absent` can be believed."""
    if op.settle_s is None or op.attempt_ends_at is not None:
        return False
    return probe_began_at >= (op.settle_starts_at or 0) + op.settle_s


def _record_match(snapshot: Snapshot, op: Operation, finding: ProbeFinding) -> None:
    """Record the success that a probe found, with the first matching object as the response."""
    was_cancelled = op.state is State.CANCELLED
    # A function's probe may find the effect, and have no result that can be stored.
    attach_response(snapshot, op, _as_response(finding.matches[0]), whole=bool(finding.matches[0]))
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


def _as_response(match: bytes) -> Response:
    return Response(200, [("content-type", "application/json")], match)
