"""Making one workflow a share of another."""

from onceward.model.records import Descendants, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import WORKFLOW, Snapshot
from onceward.model.states import UNDECIDED, WorkflowState
from onceward.rules import trees, wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import budgets, restrictions
from onceward.rules.identity import keys

DEEPEST_TREE = 8
LARGEST_TREE = 1000


def new_parent(
    snapshot: Snapshot, policy: ActivePolicy, child: Workflow, name: str | None
) -> Workflow | None:
    """The parent that `child` may be given. None if none is named, or it is the child's already."""
    if name is None or name == child.parent:
        return None
    if child.parent is not None:
        raise wording.workflow_cannot(child, "it has another parent, which is set only once")
    if child.state not in UNDECIDED:
        raise wording.workflow_cannot(child, "so it can no longer be given a parent")
    parent = trees.draft(snapshot, policy.workflows, keys.workflow_id(child.caller, name), child.caller, name)
    if parent.id == child.id or child.id in parent.ancestors:
        raise Refusal(
            Code.BAD_REQUEST, "Nothing was changed: with that parent the workflow would be its own ancestor."
        )
    restrictions.check_open(trees.lineage(snapshot, parent), snapshot.now)
    _check_siblings(snapshot, parent)
    _check_size(snapshot, child, parent)
    return parent


def adopt(snapshot: Snapshot, child: Workflow, parent: Workflow, actor: str) -> None:
    """The child was the root of a tree, if only of itself. That tree now hangs from the parent."""
    trees.save(snapshot, parent)
    root = trees.root_of(snapshot, parent)
    budgets.merge_totals(root.spent, child.spent)
    root.size += child.size + 1
    root.last_sent_at = max(root.last_sent_at, child.last_sent_at)
    was_awaited = child.wake_at is not None
    child.spent, child.size, child.wake_at, child.parent = {}, 0, None, parent.name
    joining = trees.subtree(snapshot, child)
    for each in trees.lineage(snapshot, parent):
        each.descendants = _descendants(each)
        each.descendants["count"] += len(joining)
        trees.save(snapshot, each)
    for each in joining:
        each.ancestors = [*parent.ancestors, parent.id, *each.ancestors]
        each.root_id = root.id
        trees.save(snapshot, each)
    trees.note(snapshot, child, "delegated", actor, parent=parent.name)
    if was_awaited:
        trees.wake(snapshot, child)


def note_given_up(snapshot: Snapshot, workflow: Workflow) -> None:
    """For one that is aborted or has failed: its parent must look at it before delegating again."""
    if workflow.ancestors:
        parent = snapshot.one(WORKFLOW, workflow.ancestors[-1])
        parent.descendants = _descendants(parent)
        if workflow.id not in parent.descendants["given_up"]:
            parent.descendants["given_up"].append(workflow.id)
            trees.save(snapshot, parent)


def _descendants(workflow: Workflow) -> Descendants:
    return workflow.descendants or Descendants(count=0, given_up=[])


def _check_siblings(snapshot: Snapshot, parent: Workflow) -> None:
    given_up = _descendants(parent)["given_up"]
    snapshot.require([(WORKFLOW, each) for each in given_up])
    for sibling in (snapshot.one(WORKFLOW, each) for each in given_up):
        if sibling.state in (WorkflowState.COMPENSATING, WorkflowState.FAILED):
            raise Refusal(
                Code.WRONG_STATE,
                f"Nothing was changed: the parent cannot delegate again while its child {sibling.name!r} is "
                f"{sibling.state}, since that child's effects may remain.",
            )


def _check_size(snapshot: Snapshot, child: Workflow, parent: Workflow) -> None:
    joining = trees.subtree(snapshot, child)
    depth = len(parent.ancestors) + len(joining[-1].ancestors) + 2
    size = 1 + _descendants(trees.root_of(snapshot, parent))["count"] + len(joining)
    if depth > DEEPEST_TREE or size > LARGEST_TREE:
        raise Refusal(
            Code.TOO_LARGE,
            f"Nothing was changed: a tree may be {DEEPEST_TREE} workflows deep and hold {LARGEST_TREE}, "
            f"and this one would be {depth} deep and hold {size}.",
        )
