"""Operations that must be sent in order stand in a line. Only the one at its head is ever due."""

from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import OPERATION, Snapshot


def join(snapshot: Snapshot, op: Operation, workflow: Workflow) -> None:
    """Put a delayed write at the end of its workflow's line."""
    if workflow.last_in_queue:
        stand_behind(snapshot, op, snapshot.one(OPERATION, workflow.last_in_queue))
    workflow.last_in_queue = op.id


def stand_behind(snapshot: Snapshot, op: Operation, ahead: Operation) -> None:
    op.ahead, ahead.behind = ahead.id, op.id
    snapshot.put(ahead)


def leave(snapshot: Snapshot, op: Operation, workflow: Workflow) -> Operation | None:
    """Close the gap. Answers with the operation that stood behind it, which has yet to be saved."""
    if workflow.last_in_queue == op.id:
        workflow.last_in_queue = op.ahead
    if op.ahead:
        ahead = snapshot.one(OPERATION, op.ahead)
        ahead.behind = op.behind
        snapshot.put(ahead)
    behind = snapshot.one(OPERATION, op.behind) if op.behind else None
    if behind:
        behind.ahead = op.ahead
    op.ahead = op.behind = None
    return behind
