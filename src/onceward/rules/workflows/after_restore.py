"""Workflows from before a restore. Any may have moved on since its backup, so none moves by itself."""

from onceward.model.records import ReviewCode, Workflow, needs_review_for
from onceward.model.snapshot import Snapshot
from onceward.model.states import COMMITTING_OR_COMPENSATING, State, WorkflowState
from onceward.rules import delegation, holds, trees
from onceward.rules.operations.lifecycle import PROXY, save
from onceward.rules.trees import operations_of

REASON = (
    "The ledger was restored from a backup, and more may have been sent for this workflow than it shows. "
    "Check at the upstream, record what you find, and then retry or resume it."
)


def halt(snapshot: Snapshot, family: list[Workflow]) -> bool:
    """Hand whatever would move in a tree of that time to an operator. False for any other tree."""
    if not any(holds.predates_restore(snapshot, each) for each in family):
        return False
    for each in family:
        if each.state in COMMITTING_OR_COMPENSATING and each.approval != "requested":
            trees.move(snapshot, each, WorkflowState.FAILED, PROXY, REASON)
            each.review_code = ReviewCode.RESTORED
            delegation.note_given_up(snapshot, each)
        elif each.running and not needs_review_for(ReviewCode.RESTORED, each):
            each.needs_review, each.reason, each.review_code = True, REASON, ReviewCode.RESTORED
            trees.note(snapshot, each, "needs_review", PROXY, REASON)
    return True


def clear(snapshot: Snapshot, workflow: Workflow, actor: str, reason: str) -> bool:
    """An operator vouches for the workflow's whole tree. False if that was not needed."""
    family = trees.subtree(snapshot, trees.root_of(snapshot, workflow))
    if not any(holds.predates_restore(snapshot, each) for each in family):
        return False
    for each in family:
        each.cleared_at = holds.cleared_at_now(snapshot)
        trees.note(snapshot, each, "cleared", actor, reason)
        if not needs_review_for(ReviewCode.RESTORED, each):
            continue
        if each.failed_while:
            trees.move(snapshot, each, WorkflowState(each.failed_while), actor, reason)
        else:
            each.needs_review, each.reason, each.review_code = False, "", None
    unpark(snapshot, family)
    return True


def unpark(snapshot: Snapshot, family: list[Workflow]) -> None:
    """Make the queued writes due that were set aside until an operator's word."""
    for op in operations_of(snapshot, family):
        if op.state is State.QUEUED and op.retry_at is None:
            op.retry_at, op.give_up_at = snapshot.timer_now, None
            save(snapshot, op)
    trees.wake(snapshot, family[0])
