"""Decides what a worker does with an operation that is due: send, recover, cancel or flag it.

These are the operations for which no caller has to be waiting: delayed and approved writes, undos, confirms,
webhooks, and anything `unknown`. `lifecycle.next_due_at` says when each is due.
"""

from dataclasses import dataclass

from onceward.model.records import Claim, Delivery, Operation, Workflow
from onceward.model.snapshot import OPERATION, PAYLOAD, WORKFLOW, Lookup, Snapshot
from onceward.model.states import State
from onceward.rules import holds, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import traffic
from onceward.rules.gates.gate import Blocked
from onceward.rules.gates.registry import find_block
from onceward.rules.operations.attempts import (
    SendPermit,
    back_off,
    cancel_if_overdue,
    is_out_of_time,
    start_attempt,
)
from onceward.rules.operations.lifecycle import (
    PROXY,
    change_state,
    flag_for_review,
    next_due_at,
    rows_needed_for,
    save,
)
from onceward.rules.operations.recovery import (
    RecoveryPermit,
    flag_if_unrecoverable,
    put_off_if_paused,
    start_recovery_round,
)
from onceward.rules.payloads import stored_request

LONGEST_WAIT_FOR_A_SLOT_S = 2.0
LEFT_TO_ITS_WRAPPER_S = 600.0
"""How long a due operation is left to its own wrapper, before another notes that it is waiting."""


@dataclass(slots=True)
class HandleDueOperation:
    """Takes the next step for one due operation. The dispatcher submits this for each that it finds.

    The command returns a permit if the worker must send the operation or run a round of recovery. It returns
    `Blocked` if nothing may be sent to the whole upstream, and the operation then stays due and keeps its
    place. It returns None if the worker has nothing more to do.
    """

    policy: ActivePolicy
    op: Operation
    claim: Claim
    jitter: float

    def needs(self) -> list[Lookup]:
        return [*rows_needed_for(self.op), (PAYLOAD, self.op.request_payload)]

    def decide(self, snapshot: Snapshot) -> SendPermit | RecoveryPermit | Blocked | None:
        op = snapshot.one(OPERATION, self.op.id)
        if (
            not self._is_due(snapshot, op)
            or cancel_if_overdue(snapshot, op)
            or _flag_if_given_up(snapshot, op)
        ):
            return None
        if self._leave_to_its_program(snapshot, op):
            return None
        origin_problem = self.policy.why_not_to_reach(op, op.upstream)
        if origin_problem or not self.policy.can_reach(op.upstream):
            # During a rollout, another replica may have a policy that can reach the upstream.
            back_off(snapshot, op, self.jitter)
            op.reason = f"It is waiting, because {origin_problem}." if origin_problem else op.reason
            save(snapshot, op)
            return None
        if op.state is State.UNKNOWN:
            if op.needs_callers_retry or put_off_if_paused(snapshot, self.policy, op, self.jitter):
                return None
            return start_recovery_round(snapshot, op, self.claim)
        return self._start_delivery(snapshot, op, snapshot.one(WORKFLOW, op.workflow_id))

    def _is_due(self, snapshot: Snapshot, op: Operation) -> bool:
        is_anothers = self.policy.is_another_launch(op) or self.policy.lacks_credentials(op)
        if (
            op.due_at is None
            or op.due_at + (LEFT_TO_ITS_WRAPPER_S if is_anothers else 0) > snapshot.timer_now
        ):
            return False
        if (next_due_at(snapshot, op) or 0) > snapshot.timer_now:
            # A step of the clock has put off what was due. Saving stores the new time.
            save(snapshot, op)
            return False
        return True

    def _leave_to_its_program(self, snapshot: Snapshot, op: Operation) -> bool:
        """Whether the operation is a function's. An undo that no program takes is flagged in the end."""
        if op.is_function and op.state is State.QUEUED and op.give_up_at is None:
            op.give_up_at = snapshot.steady_now + op.give_up_after_s
            op.reason = "It is waiting for a program that has registered its function."
            save(snapshot, op)
        return op.is_function

    def _start_delivery(
        self, snapshot: Snapshot, op: Operation, workflow: Workflow
    ) -> SendPermit | Blocked | None:
        """Start an attempt for a queued operation, unless it has to be cancelled or has to wait."""
        if op.undoes is None and is_aborted_or_past_deadline(snapshot, workflow):
            cancel_as_aborted(snapshot, op)
            return None
        if op.undoes and (reason := why_not_to_undo(snapshot.one(OPERATION, op.undoes))):
            change_state(snapshot, op, State.CANCELLED, PROXY, reason)
            return None
        if _waits_for_an_operator(snapshot, op, workflow):
            op.retry_at = None  # Resuming the workflow makes the operation due again.
            save(snapshot, op)
            return None
        if put_off_if_paused(snapshot, self.policy, op, self.jitter):
            return None
        blocked = find_block(snapshot, self.policy, op.upstream, workflow)
        if blocked is None:
            op.caller_unaware = not op.delayed
            return start_attempt(snapshot, self.policy, op, stored_request(snapshot, op), self.claim, PROXY)
        if not blocked.blocks_upstream:
            op.retry_at = snapshot.timer_now + _pause_for_a_slot_s(snapshot, workflow)
            save(snapshot, op)
        elif op.give_up_at is None and not blocked.clears_soon:
            op.give_up_at = snapshot.steady_now + op.give_up_after_s
            save(snapshot, op)
        return blocked if blocked.blocks_upstream else None


def cancel_as_aborted(snapshot: Snapshot, op: Operation) -> None:
    """Cancel an unsent operation because its workflow was aborted.

    Under `scope: global` another workflow may be counting on the delivery, so the operation is then flagged.
    """
    change_state(snapshot, op, State.CANCELLED, PROXY, "Its workflow was aborted.")
    if op.unsafe_to_undo:
        flag_for_review(
            snapshot, op, f"Its workflow was aborted, so it was not sent, although {op.unsafe_to_undo}."
        )


def _waits_for_an_operator(snapshot: Snapshot, op: Operation, workflow: Workflow) -> bool:
    """Whether a restore or a pause holds the operation back. A pause does not hold back an undo."""
    is_paused = op.undoes is None and trees.is_paused(snapshot, workflow)
    return is_paused or waits_after_restore(snapshot, op, workflow)


def waits_after_restore(snapshot: Snapshot, op: Operation, workflow: Workflow) -> bool:
    is_part_of_ending = op.is_undo_or_confirm or op.delivery is Delivery.ON_COMMIT
    return is_part_of_ending and holds.predates_restore(snapshot, workflow)


def _pause_for_a_slot_s(snapshot: Snapshot, workflow: Workflow) -> float:
    """How long to wait before looking again for a free `concurrency` slot in the workflow.

    Each look costs a commit, so the pause grows with the time that the writes in flight have taken.
    """
    snapshot.require([(OPERATION, name) for name in workflow.slots])
    holders = [snapshot.one(OPERATION, name) for name in workflow.slots]
    began_at = max((each.attempt_ends_at or 0) - each.timeout_s for each in holders)
    return min(max(snapshot.watched_now - began_at, traffic.SLOT_CHECKED_EVERY_S), LONGEST_WAIT_FOR_A_SLOT_S)


def is_aborted_or_past_deadline(snapshot: Snapshot, workflow: Workflow) -> bool:
    lineage = trees.lineage(snapshot, workflow)
    return trees.is_aborted(workflow) or any(
        trees.is_aborted_by_deadline(each, snapshot.now) for each in lineage
    )


def why_not_to_undo(undone: Operation) -> str | None:
    """The reason for cancelling a queued undo of this operation, or None if the undo may be sent."""
    if undone.state is not State.SUCCEEDED:
        return f"What it would undo is {undone.state}."
    return f"It was not sent, because {undone.unsafe_to_undo}." if undone.unsafe_to_undo else None


def _flag_if_given_up(snapshot: Snapshot, op: Operation) -> bool:
    """Flag an operation that can no longer be delivered or recovered. Returns whether it needs review."""
    if op.state is State.UNKNOWN:
        return flag_if_unrecoverable(snapshot, op)
    if is_out_of_time(snapshot, op):
        flag_for_review(snapshot, op, f"It could not be delivered within give_up_after. {op.reason}".strip())
    return op.needs_review
