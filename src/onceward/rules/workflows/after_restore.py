"""Stops the workflows that predate the restore of a backup, until an operator has checked them.

The ledger does not know what was sent after its backup was taken. An abort, a commit or a plan that carried
on from the restored rows could miss an effect, or send an undo twice. So no tree that holds such a workflow
moves by itself. An operator's `retry` or `resume` says that the whole tree has been checked.
"""

from onceward.model.progress import Sweep, SweepKind
from onceward.model.records import ReviewCode, Workflow, needs_review_for
from onceward.model.snapshot import Snapshot
from onceward.model.states import COMMITTING_OR_COMPENSATING, WorkflowState
from onceward.rules import holds, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations.lifecycle import PROXY
from onceward.rules.workflows import sweeps

_REASON = (
    "The ledger was restored from a backup, and more may have been sent for this workflow than it shows. "
    "Check at the upstream, record what you find, and then retry or resume it."
)


def stop_if_unchecked(snapshot: Snapshot, member: Workflow) -> bool:
    """If a workflow's tree needs an operator's check, fail its commits and aborts, and flag its plans.

    Returns whether the tree needs that check, in which case nothing in it may move on.
    """
    tree = _tree_if_unchecked(snapshot, member)
    root, restored_at = trees.root_of(snapshot, member), holds.control_row(snapshot).restored_at
    if not tree and root.tree_cleared_at < restored_at:
        root.tree_cleared_at = restored_at
        trees.save(snapshot, root)
    for workflow in tree:
        if workflow.state in COMMITTING_OR_COMPENSATING and workflow.approval != "requested":
            trees.change_state(snapshot, workflow, WorkflowState.FAILED, PROXY, _REASON)
            workflow.review_code = ReviewCode.RESTORED
        elif workflow.running and not needs_review_for(ReviewCode.RESTORED, workflow):
            workflow.needs_review, workflow.reason, workflow.review_code = True, _REASON, ReviewCode.RESTORED
            trees.log_event(snapshot, workflow, "needs_review", PROXY, _REASON)
    return bool(tree)


def mark_as_checked(
    snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow, actor: str, reason: str
) -> bool:
    """Record that an operator has checked the workflow's whole tree, and let what was stopped go on.

    Returns False, with nothing changed, if the tree needed no check.
    """
    if not (tree := _tree_if_unchecked(snapshot, workflow)):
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
    sweeps.begin(snapshot, policy, Sweep(SweepKind.RESUME, tree[0].id, actor), reason)
    return True


def _tree_if_unchecked(snapshot: Snapshot, member: Workflow) -> list[Workflow]:
    """Return the whole tree that a workflow belongs to if it needs the check, and otherwise nothing."""
    if trees.root_of(snapshot, member).tree_cleared_at >= holds.control_row(snapshot).restored_at:
        return []
    tree = trees.whole_tree(snapshot, member)
    return tree if any(holds.predates_restore(snapshot, each) for each in tree) else []
