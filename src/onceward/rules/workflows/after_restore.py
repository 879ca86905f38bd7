"""Stops the workflows that predate the restore of a backup, until an operator has checked them.

The ledger does not know what was sent after its backup was taken. An abort, a commit or a plan that carried
on from the restored rows could miss an effect, or send an undo twice. So no tree that holds such a workflow
moves by itself. An operator's `retry` or `resume` says that the whole tree has been checked.
"""

from onceward.model.records import ReviewCode, Workflow, needs_review_for
from onceward.model.snapshot import Snapshot
from onceward.model.states import COMMITTING_OR_COMPENSATING, State, WorkflowState
from onceward.rules import delegation, holds, trees
from onceward.rules.operations.lifecycle import PROXY, save
from onceward.rules.trees import operations_of

_REASON = (
    "The ledger was restored from a backup, and more may have been sent for this workflow than it shows. "
    "Check at the upstream, record what you find, and then retry or resume it."
)


def stop_if_unchecked(snapshot: Snapshot, tree: list[Workflow]) -> bool:
    """If the tree needs an operator's check, fail its commits and aborts, and flag its running plans.

    Returns whether the tree needs that check, in which case nothing in it may move on.
    """
    if not _needs_check(snapshot, tree):
        return False
    for workflow in tree:
        if workflow.state in COMMITTING_OR_COMPENSATING and workflow.approval != "requested":
            trees.change_state(snapshot, workflow, WorkflowState.FAILED, PROXY, _REASON)
            workflow.review_code = ReviewCode.RESTORED
            delegation.record_given_up(snapshot, workflow)
        elif workflow.running and not needs_review_for(ReviewCode.RESTORED, workflow):
            workflow.needs_review, workflow.reason, workflow.review_code = True, _REASON, ReviewCode.RESTORED
            trees.log_event(snapshot, workflow, "needs_review", PROXY, _REASON)
    return True


def mark_as_checked(snapshot: Snapshot, workflow: Workflow, actor: str, reason: str) -> bool:
    """Record that an operator has checked the workflow's whole tree, and let what was stopped go on.

    Returns False, with nothing changed, if the tree needed no check.
    """
    tree = trees.whole_tree(snapshot, workflow)
    if not _needs_check(snapshot, tree):
        return False
    for each in tree:
        each.cleared_at = holds.cleared_at_now(snapshot)
        trees.log_event(snapshot, each, "cleared", actor, reason)
        if not needs_review_for(ReviewCode.RESTORED, each):
            continue
        if each.failed_while:
            trees.change_state(snapshot, each, WorkflowState(each.failed_while), actor, reason)
        else:
            each.needs_review, each.reason, each.review_code = False, "", None
    resume_sending(snapshot, tree)
    return True


def resume_sending(snapshot: Snapshot, subtree: list[Workflow]) -> None:
    """Make the queued operations due that were waiting for an operator, and wake the tree.

    After a restore, and also during a pause, the outbox makes an operation wait by clearing its `retry_at`.
    """
    for op in operations_of(snapshot, subtree):
        if op.state is State.QUEUED and op.retry_at is None:
            op.retry_at, op.give_up_at = snapshot.timer_now, None
            save(snapshot, op)
    trees.wake(snapshot, subtree[0])


def _needs_check(snapshot: Snapshot, tree: list[Workflow]) -> bool:
    return any(holds.predates_restore(snapshot, workflow) for workflow in tree)
