"""Reads and changes workflows, which form trees: a workflow that has a parent is a share of that parent.

Every change to a workflow ends in `save`, which also rewrites the root of its tree. Two changes to one tree
therefore always conflict on the root's version, and are made one after the other, even across replicas.
A workflow whose plan, commit or abort can take a step is woken, which makes it due for a worker.

`change_state`, `log_event` and `save` have counterparts for operations in `operations.lifecycle`.
"""

from onceward.model.pages import recorded_order
from onceward.model.progress import Phase
from onceward.model.records import Event, Operation, Workflow
from onceward.model.snapshot import BY_ROOT, BY_WORKFLOW, WORKFLOW, Snapshot
from onceward.model.states import (
    COMMITTING_OR_COMPENSATING,
    GIVEN_UP,
    UNDECIDED,
    WORKFLOW_TRANSITIONS,
    State,
    WorkflowState,
)
from onceward.policy.schema import WorkflowRules
from onceward.rules import holds

WORKFLOWS_PER_SCANNED_OPERATION = 4
"""Reading this many workflows takes about as long as scanning one operation."""


# Finding workflows.


def get_or_new(
    snapshot: Snapshot, rules: WorkflowRules, workflow_id: str, caller: str, name: str | None
) -> Workflow:
    """Return the workflow with this id, or else a new one, which is not in the ledger until it is saved."""
    return snapshot.get(WORKFLOW, workflow_id) or Workflow(
        id=workflow_id,
        caller=caller,
        name=name,
        created_at=snapshot.now,
        changed_at=snapshot.now,
        reversible_only=rules.reversible_only,
        deadline_at=snapshot.now + rules.deadline if name and rules.deadline else None,
        on_deadline=rules.on_deadline,
        # If the clock was stepped back after a restore, `created_at` alone would date the workflow before it.
        cleared_at=holds.cleared_at_now(snapshot)
        if snapshot.now < holds.control_row(snapshot).restored_at
        else 0,
    )


def root_of(snapshot: Snapshot, workflow: Workflow) -> Workflow:
    return snapshot.one(WORKFLOW, workflow.root_id) if workflow.root_id else workflow


def lineage(snapshot: Snapshot, workflow: Workflow) -> list[Workflow]:
    """Return the workflow's ancestors from the root down, and then the workflow itself."""
    if not workflow.ancestors:
        return [workflow]
    snapshot.require([(WORKFLOW, ancestor) for ancestor in workflow.ancestors])
    return [*(snapshot.one(WORKFLOW, ancestor) for ancestor in workflow.ancestors), workflow]


def subtree(snapshot: Snapshot, workflow: Workflow) -> list[Workflow]:
    """Return the workflow and then its descendants, level by level, and oldest first within a level."""
    if not workflow.descendants:
        return [workflow]
    snapshot.scan(workflow.descendants["count"] // WORKFLOWS_PER_SCANNED_OPERATION)
    below_root = snapshot.find(BY_ROOT, workflow.root_id or workflow.id)
    descendants = [each for each in below_root if workflow.id in each.ancestors]
    return [workflow, *sorted(descendants, key=lambda each: (len(each.ancestors), each.created_at, each.id))]


def whole_tree(snapshot: Snapshot, workflow: Workflow) -> list[Workflow]:
    """Return every workflow of the tree that this one belongs to, beginning with the root."""
    return subtree(snapshot, root_of(snapshot, workflow))


def children(snapshot: Snapshot, workflow: Workflow) -> list[Workflow]:
    return [each for each in subtree(snapshot, workflow)[1:] if each.ancestors[-1] == workflow.id]


# Questions about a workflow.


def is_paused(snapshot: Snapshot, workflow: Workflow) -> bool:
    """Whether the workflow or any of its ancestors is paused."""
    return any(each.paused for each in lineage(snapshot, workflow))


def is_aborted(workflow: Workflow) -> bool:
    """Whether an abort of the workflow is under way, has finished or has failed."""
    undoing = (WorkflowState.COMPENSATING, WorkflowState.COMPENSATED)
    return workflow.state in undoing or workflow.failed_while == WorkflowState.COMPENSATING


def is_top_of_abort(snapshot: Snapshot, workflow: Workflow) -> bool:
    """Whether the workflow is being aborted, and not as part of its parent's abort."""
    if workflow.state is not WorkflowState.COMPENSATING:
        return False
    parent = snapshot.one(WORKFLOW, workflow.ancestors[-1]) if workflow.ancestors else None
    return parent is None or parent.state is not WorkflowState.COMPENSATING


def is_aborted_by_deadline(workflow: Workflow, now: float) -> bool:
    """Whether the workflow's deadline has passed and aborts it, although no worker has changed its state."""
    return workflow.on_deadline == "abort" and has_deadline_passed(workflow, now)


def has_deadline_passed(workflow: Workflow, now: float) -> bool:
    deadline_at = _deadline_in_force(workflow)
    return deadline_at is not None and now >= deadline_at


def _deadline_in_force(workflow: Workflow) -> float | None:
    """A deadline applies until the workflow is aborted, or until its commit needs no further approval."""
    is_undecided = workflow.state in UNDECIDED or workflow.approval == "requested"
    return workflow.deadline_at if is_undecided else None


# Changing a workflow.


def change_state(
    snapshot: Snapshot, workflow: Workflow, state: WorkflowState, actor: str, reason: str = ""
) -> None:
    """Put the workflow in a state that the state table allows, log the change and save the workflow."""
    previous = workflow.state
    if state not in WORKFLOW_TRANSITIONS[previous]:
        raise AssertionError(f"workflow {workflow.id} cannot go from {previous} to {state}")
    workflow.state, workflow.reason, workflow.changed_at = state, reason, snapshot.now
    workflow.needs_review, workflow.review_code = state is WorkflowState.FAILED, None
    workflow.failed_while = previous if state is WorkflowState.FAILED else None
    if state is not WorkflowState.OPEN:
        workflow.running = False
    log_event(snapshot, workflow, "changed", actor, reason, was=previous)
    _list_if_given_up(snapshot, workflow)
    # A commit or an abort, of this workflow or of an ancestor, now has other operations to see to.
    for each in lineage(snapshot, workflow):
        if each.progress:
            each.progress = None
            save(snapshot, each)
    wake_lineage(snapshot, workflow)


def _list_if_given_up(snapshot: Snapshot, workflow: Workflow) -> None:
    """Keep the list that an open parent checks before it delegates again."""
    parent = snapshot.one(WORKFLOW, workflow.ancestors[-1]) if workflow.ancestors else None
    if parent is None or parent.descendants is None or parent.state not in UNDECIDED:
        return
    listed = parent.descendants["given_up"]
    if (workflow.state in GIVEN_UP) != (workflow.id in listed):
        (listed.append if workflow.state in GIVEN_UP else listed.remove)(workflow.id)
        save(snapshot, parent)


def log_event(
    snapshot: Snapshot, workflow: Workflow, event: str, actor: str, reason: str = "", **detail: object
) -> None:
    """Add an event about the workflow to the audit trail, and save the workflow."""
    if reason:
        detail["reason"] = reason
    snapshot.log(Event(workflow.id, snapshot.now, actor, event, workflow.state, detail))
    save(snapshot, workflow)


def save(snapshot: Snapshot, workflow: Workflow) -> None:
    """Work out when the workflow is next due, and have it written together with the root of its tree."""
    deadline_at, wake_at = _deadline_in_force(workflow), workflow.wake_at
    if deadline_at:
        deadline_at += snapshot.stepped_back_s  # A deadline is a date, and `due_at` is on the timer clock.
    workflow.due_at = min(deadline_at, wake_at) if deadline_at and wake_at else deadline_at or wake_at
    snapshot.put(workflow)
    if workflow.root_id:
        snapshot.put(root_of(snapshot, workflow))


def wake(snapshot: Snapshot, workflow: Workflow, in_s: float = 0) -> None:
    """Have a worker look at the workflow in `in_s` seconds, unless it is due sooner already."""
    wake_at = snapshot.timer_now + in_s
    workflow.wake_at = min(wake_at, workflow.wake_at or wake_at)
    save(snapshot, workflow)


def wake_lineage(snapshot: Snapshot, workflow: Workflow) -> None:
    """Wake each plan, commit or abort that is under way in the workflow or in one of its ancestors."""
    wake_those_under_way(snapshot, lineage(snapshot, workflow))


def wake_those_under_way(snapshot: Snapshot, workflows: list[Workflow]) -> None:
    for each in workflows:
        if each.running or each.state is WorkflowState.COMMITTING or is_top_of_abort(snapshot, each):
            wake(snapshot, each)


def wake_if_waiting(snapshot: Snapshot, workflow: Workflow) -> None:
    """Wake any abort, commit or plan that may be waiting for one of the workflow's operations."""
    if (
        workflow.state in COMMITTING_OR_COMPENSATING
        or workflow.running
        or root_of(snapshot, workflow).state is WorkflowState.COMMITTING
    ):
        wake_lineage(snapshot, workflow)


def note_change(snapshot: Snapshot, workflow: Workflow, *, is_new_effect: bool = False) -> None:
    """Tell each long commit or abort that covers a closed workflow that one of its operations has changed.

    A scan that has passed the operation must be repeated. A new effect also ends the work on a list, which
    lacks it.
    """
    for each in lineage(snapshot, workflow):
        if each.progress is None:
            continue
        if is_new_effect and each.progress.phase is Phase.WORKING:
            each.progress = None
        else:
            each.progress.is_outdated = True
        save(snapshot, each)


def reopen_if_compensated(snapshot: Snapshot, workflow: Workflow, actor: str) -> None:
    """Resume a finished abort, because one of the workflow's operations may have an effect after all.

    `compensated` promises that no effect is left, so compensated ancestors go back to `compensating` too.
    """
    if workflow.state is not WorkflowState.COMPENSATED:
        return
    for each in lineage(snapshot, workflow):
        if each.state is WorkflowState.COMPENSATED:
            change_state(snapshot, each, WorkflowState.COMPENSATING, actor, "An effect came to light late.")


# The operations of a tree.


def operations_of(snapshot: Snapshot, workflows: list[Workflow]) -> list[Operation]:
    """Return all the operations of one workflow after another. Check first that `operations` counts few."""
    snapshot.require([(BY_WORKFLOW, each.id) for each in workflows])
    return [
        op for each in workflows for op in sorted(snapshot.find(BY_WORKFLOW, each.id), key=recorded_order)
    ]


def sent_time(op: Operation) -> float:
    """When the operation was sent, or when it was recorded if it has no time of sending."""
    return op.sent_at or op.created_at


def sent_order(op: Operation) -> tuple[float, int]:
    """A sort key that puts the operations of a tree in the order in which they were sent."""
    return sent_time(op), op.position


def is_worth_waiting_for(op: Operation) -> bool:
    """Whether the operation will move on by itself, with no operator and no retry from its caller."""
    if op.owner is not None:
        return True
    needs_its_caller = op.state is State.UNKNOWN and op.needs_callers_retry
    return op.is_unsettled and not op.needs_review and not needs_its_caller


def describe_operation(op: Operation) -> str:
    """Name the operation for a workflow's `reason` or a refusal's message."""
    called = op.shown_path if op.is_function else f"{op.upstream} {op.route or op.method}"
    return f"operation {op.id} ({called})"
