"""Workflows from before a restore. Any may have moved on since its backup, so none moves by itself."""

from onceward.model.records import Workflow
from onceward.model.snapshot import Snapshot
from onceward.model.states import MOVING, State, WorkflowState
from onceward.rules import delegation, holds, trees
from onceward.rules.operations.lifecycle import PROXY, save
from onceward.rules.trees import operations_of

REASON = (
    "The ledger was restored from a backup, and more may have been sent for this workflow than it shows. "
    "Check at the upstream, record what you find, and then retry or resume it."
)


def halt(ledger: Snapshot, family: list[Workflow]) -> bool:
    """Hand whatever would move in a tree of that time to an operator. False for any other tree."""
    if not any(holds.predates_restore(ledger, each) for each in family):
        return False
    for each in family:
        if each.state in MOVING and each.approval != "requested":
            trees.move(ledger, each, WorkflowState.FAILED, PROXY, REASON)
            delegation.note_given_up(ledger, each)
        elif each.running and each.reason != REASON:
            each.needs_review, each.reason = True, REASON
            trees.note(ledger, each, "needs_review", PROXY, REASON)
    return True


def clear(ledger: Snapshot, workflow: Workflow, actor: str, reason: str) -> bool:
    """An operator vouches for the workflow's whole tree. False if that was not needed."""
    family = trees.subtree(ledger, trees.root_of(ledger, workflow))
    if not any(holds.predates_restore(ledger, each) for each in family):
        return False
    for each in family:
        each.cleared_at = holds.cleared_now(ledger)
        trees.note(ledger, each, "cleared", actor, reason)
        if each.reason == REASON and each.failed_while:
            trees.move(ledger, each, WorkflowState(each.failed_while), actor, reason)
        elif each.reason == REASON:
            each.needs_review, each.reason = False, ""
    unpark(ledger, family)
    return True


def unpark(ledger: Snapshot, family: list[Workflow]) -> None:
    """Make the queued writes due that were set aside until an operator's word."""
    for op in operations_of(ledger, family):
        if op.state is State.QUEUED and op.retry_at is None:
            op.retry_at, op.give_up_at = ledger.timer_now, None
            save(ledger, op)
    trees.wake(ledger, family[0])
