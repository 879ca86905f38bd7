"""Delegation: giving a workflow a parent, which makes it a sub-agent's share of the parent's work.

A caller names the parent in a `PUT` of the child, or in `Onceward-Parent` on a write. A command may refuse
only before it has changed anything, so delegating has two steps. `check_new_parent` only reads, and `adopt`
makes the change once the command's other checks have passed too.
"""

from onceward.model.records import Descendants, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import WORKFLOW, Snapshot
from onceward.model.states import GIVEN_UP, UNDECIDED
from onceward.rules import holds, trees, wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import budgets, restrictions
from onceward.rules.identity import keys

MAX_TREE_DEPTH = 8
MAX_TREE_WORKFLOWS = 1000


def check_new_parent(
    snapshot: Snapshot, policy: ActivePolicy, child: Workflow, name: str | None
) -> Workflow | None:
    """Return the workflow called `name` if it may become the child's parent, and raise a `Refusal` if not.

    Returns None if there is nothing to change: no parent is named, or the child already has this one.
    """
    if name is None or name == child.parent:
        return None
    if child.parent is not None:
        raise wording.workflow_in_wrong_state(child, "it has another parent, which is set only once")
    if child.state not in UNDECIDED:
        raise wording.workflow_in_wrong_state(child, "so it can no longer be given a parent")
    parent_id = keys.workflow_id(child.caller, name)
    parent = trees.get_or_new(snapshot, policy.workflows, parent_id, child.caller, name)
    if parent.id == child.id or child.id in parent.ancestors:
        raise Refusal(
            Code.BAD_REQUEST, "Nothing was changed: with that parent the workflow would be its own ancestor."
        )
    restrictions.check_open(trees.lineage(snapshot, parent), snapshot.now)
    _check_given_up_children(snapshot, parent)
    _check_tree_limits(snapshot, child, parent)
    return parent


def adopt(snapshot: Snapshot, child: Workflow, parent: Workflow, actor: str) -> None:
    """Put the child and all its descendants below the parent that `check_new_parent` returned."""
    trees.save(snapshot, parent)  # The parent may be new.

    # The child has been the root of its own tree, so it hands the totals that a root keeps to the new root.
    root = trees.root_of(snapshot, parent)
    budgets.merge_totals(root.spent, child.spent)
    root.last_sent_at = max(root.last_sent_at, child.last_sent_at)
    root.sweeps += child.sweeps
    child.spent, child.sweeps = {}, []

    child.parent = parent.name
    joining = trees.subtree(snapshot, child)
    for ancestor in trees.lineage(snapshot, parent):
        ancestor.descendants = _descendants_of(ancestor)
        ancestor.descendants["count"] += len(joining)
        trees.save(snapshot, ancestor)
    for workflow in joining:
        if holds.predates_restore(snapshot, workflow):
            root.tree_cleared_at = 0
        workflow.ancestors = [*parent.ancestors, parent.id, *workflow.ancestors]
        workflow.root_id = root.id
        trees.save(snapshot, workflow)
    trees.log_event(snapshot, child, "delegated", actor, parent=parent.name)
    if root.sweeps:
        trees.wake(snapshot, root)


def _descendants_of(workflow: Workflow) -> Descendants:
    return workflow.descendants or Descendants(count=0, given_up=[])


def _check_given_up_children(snapshot: Snapshot, parent: Workflow) -> None:
    """Refuse a new child while the effects of one that was given up may remain."""
    child_ids = _descendants_of(parent)["given_up"]
    snapshot.require([(WORKFLOW, child_id) for child_id in child_ids])
    for child_id in child_ids:
        child = snapshot.one(WORKFLOW, child_id)
        if child.state in GIVEN_UP:
            raise Refusal(
                Code.WRONG_STATE,
                f"Nothing was changed: the parent cannot delegate again while its child {child.name!r} is "
                f"{child.state}, since that child's effects may remain.",
            )


def _check_tree_limits(snapshot: Snapshot, child: Workflow, parent: Workflow) -> None:
    """Refuse the child if the joined tree would be too deep, or would hold too many workflows."""
    joining = trees.subtree(snapshot, child)
    depth = _level_of(parent) + _level_of(joining[-1])  # The last workflow of a subtree is its deepest.
    size = 1 + _descendants_of(trees.root_of(snapshot, parent))["count"] + len(joining)
    if depth > MAX_TREE_DEPTH or size > MAX_TREE_WORKFLOWS:
        raise Refusal(
            Code.TOO_LARGE,
            f"Nothing was changed: a tree may be {MAX_TREE_DEPTH} workflows deep and hold "
            f"{MAX_TREE_WORKFLOWS}, and this one would be {depth} deep and hold {size}.",
        )


def _level_of(workflow: Workflow) -> int:
    """A root is at level 1."""
    return len(workflow.ancestors) + 1
