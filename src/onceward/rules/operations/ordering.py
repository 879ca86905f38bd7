"""Operations that must be sent in order stand in a line. Only the one at its head is ever due."""

from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import OPERATION, Snapshot


def join(ledger: Snapshot, op: Operation, workflow: Workflow) -> None:
    """Put a delayed write at the end of its workflow's line."""
    if workflow.last_in_line:
        stand_behind(ledger, op, ledger.one(OPERATION, workflow.last_in_line))
    workflow.last_in_line = op.id


def stand_behind(ledger: Snapshot, op: Operation, ahead: Operation) -> None:
    op.ahead, ahead.behind = ahead.id, op.id
    ledger.put(ahead)


def leave(ledger: Snapshot, op: Operation, workflow: Workflow) -> Operation | None:
    """Close the gap. Answers with the operation that stood behind it, which has yet to be saved."""
    if workflow.last_in_line == op.id:
        workflow.last_in_line = op.ahead
    if op.ahead:
        ahead = ledger.one(OPERATION, op.ahead)
        ahead.behind = op.behind
        ledger.put(ahead)
    behind = ledger.one(OPERATION, op.behind) if op.behind else None
    if behind:
        behind.ahead = op.ahead
    op.ahead = op.behind = None
    return behind
