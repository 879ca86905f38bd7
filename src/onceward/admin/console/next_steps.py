"""Says in words what becomes of an operation from here: whether it will be sent, and what to do about it."""

from dataclasses import dataclass

from onceward.model.records import Operation, OperationKind, Workflow
from onceward.model.snapshot import OPERATION, WORKFLOW, Snapshot
from onceward.model.states import UNSENT, State, WorkflowState
from onceward.rules import holds, pauses, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates.registry import find_block
from onceward.rules.operations import outbox
from onceward.rules.operations.attempts import is_overdue

HOLD = "the ledger's hold is released"
CHECKABLE = (State.SUCCEEDED, State.UNDONE, State.NOT_EXECUTED)
"""The settled states in which an operator can clear a flag and leave the state as it is."""


@dataclass(frozen=True, slots=True)
class Sending:
    """Whether and when an operation that has had no effect is sent."""

    clause: str
    is_never: bool = False

    @property
    def sentence(self) -> str:
        return f"{self.clause[0].upper()}{self.clause[1:]}."


def when_sent(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> Sending:
    """The operation must be `awaiting_approval`, `queued` or `not_executed`."""
    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    again = " again" if op.attempts else ""
    if cause := _why_never_sent(snapshot, op, workflow):
        return Sending(f"it is not sent{again}, because {cause}", is_never=True)
    if conditions := _conditions(snapshot, policy, op, workflow):
        return Sending(f"it is not sent{again} until {' and '.join(conditions)}")
    return Sending(f"Onceward sends it{again} now")


def next_step(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> str:
    """Return one sentence that tells an operator what to do about the operation."""
    place = "in its program's records" if op.is_function else "at its upstream"
    if op.state in UNSENT:
        return _next_step_if_unsent(op, when_sent(snapshot, policy, op))
    if op.state is State.IN_FLIGHT:
        return "Wait: it has been sent, and its reply has yet to come."
    if op.state is State.UNKNOWN:
        if op.needs_review or op.reply_is_the_answer:
            return f"Look for it {place}, and then record whether it happened."
        if op.needs_callers_retry:
            return f"Have its caller retry it, or look for it {place} and record whether it happened."
        return "Wait: Onceward is still finding out whether it happened."
    if op.needs_review and op.state in CHECKABLE:
        return f"Check {place} what it was flagged for, and then clear the flag."
    return _next_step_if_settled(snapshot, policy, op)


def _next_step_if_unsent(op: Operation, sending: Sending) -> str:
    if sending.is_never:
        return f"There is nothing to do: {sending.clause}."
    if op.state is State.AWAITING_APPROVAL:
        return "Check what it asks for, and then approve or deny it."
    if op.needs_review:
        return "Remove what kept it from being delivered and then keep trying, or deny it."
    return f"It is queued, and {sending.clause}."


def _next_step_if_settled(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> str:
    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    has_failed = workflow.state is WorkflowState.FAILED
    if op.state is State.UNDONE:
        return "There is nothing to do: it happened, and has been reversed."
    if op.state is State.SUCCEEDED:
        if has_failed and trees.is_aborted(workflow) and op.kind is OperationKind.WRITE:
            return (
                "Its workflow's abort has failed, so see on that page whether this is still to be reversed."
            )
        return "There is nothing to do: it succeeded."
    if has_failed and (op.is_undo_or_confirm or (op.on_commit and op.attempts)):
        return "Remove the cause and then retry its workflow, or do it by hand and record that here."
    if op.state is State.NOT_EXECUTED:
        return f"It had no effect, and {when_sent(snapshot, policy, op).clause}."
    if op.needs_review:
        return "It was not sent although another workflow relied on it, so do it by hand if it is needed."
    return "There is nothing to do unless it is still wanted: it had no effect."


def _why_never_sent(snapshot: Snapshot, op: Operation, workflow: Workflow) -> str | None:
    """Follows the outbox for a queued operation, and admission for one that its caller has to make again."""
    if op.state is State.NOT_EXECUTED:
        if op.kind not in (OperationKind.WRITE, OperationKind.RECORD):
            return "no caller retries it"
    elif is_overdue(snapshot, op):
        return "its deadline or its time for approval has passed"
    if op.undoes:
        has_cause = outbox.why_not_to_undo(snapshot.one(OPERATION, op.undoes))
        return "what it would undo is no longer to be undone" if has_cause else None
    if op.record_only and op.state is State.NOT_EXECUTED:
        return None
    if outbox.is_aborted_or_past_deadline(snapshot, workflow):
        return "its workflow was aborted"
    is_closed = any(each.state is not WorkflowState.OPEN for each in trees.lineage(snapshot, workflow))
    if is_closed and op.state is State.NOT_EXECUTED and not _is_owed_by_commit(snapshot, op, workflow):
        return "its workflow takes no new writes"
    return None


def _conditions(snapshot: Snapshot, policy: ActivePolicy, op: Operation, workflow: Workflow) -> list[str]:
    """Return a clause for each thing that must happen before the operation is sent."""
    is_queued, is_held = op.state is State.QUEUED, holds.is_held(snapshot)
    is_made_again = op.state is State.NOT_EXECUTED and not _is_owed_by_commit(snapshot, op, workflow)
    is_by_caller = is_made_again or op.needs_callers_retry
    is_unreachable = policy.why_not_to_reach(op, op.upstream) or not policy.can_reach(op.upstream)
    blocked = None if is_held else find_block(snapshot, policy, op.upstream, workflow)
    is_barred = pauses.left_s(snapshot, op.upstream) or (blocked and not blocked.clears_soon)
    conditions = {
        HOLD: is_held,
        "its workflow is resumed": op.undoes is None and trees.is_paused(snapshot, workflow),
        "its workflow is checked after the restore": outbox.waits_after_restore(snapshot, op, workflow),
        "its workflow commits": op.awaits_commit,
        "its workflow's commit is retried": op.state is State.NOT_EXECUTED and not is_made_again,
        "the calls queued before it are done": op.ahead,
        "its caller makes the call again": is_by_caller,
        "it is approved" + (" again" if is_made_again else ""): not is_queued and op.approval_expires_at,
        "a program that has its function takes it": op.is_function and not is_by_caller,
        "a process that can reach its upstream takes it": is_unreachable
        and not (is_by_caller or op.is_function),
        "its upstream takes calls again": is_barred and not is_by_caller,
    }
    return [clause for clause, applies in conditions.items() if applies]


def _is_owed_by_commit(snapshot: Snapshot, op: Operation, workflow: Workflow) -> bool:
    return bool(op.on_commit and op.attempts and trees.root_of(snapshot, workflow).failed_while)
