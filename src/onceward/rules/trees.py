"""How a workflow changes, and how it stands to the rest of its tree."""

from onceward.model.records import Event, Operation, Workflow
from onceward.model.snapshot import BY_ROOT, BY_WORKFLOW, WORKFLOW, Snapshot
from onceward.model.states import (
    COMMITTING_OR_COMPENSATING,
    UNDECIDED,
    WORKFLOW_TRANSITIONS,
    State,
    WorkflowState,
)
from onceward.policy.schema import WorkflowRules
from onceward.rules import holds

SMALL_TREE = 200
WAKE_DELAY_PER_ROW_S = 0.0002
"""Looking at a tree means reading all of it, so a large one is looked at less often."""


def draft(
    snapshot: Snapshot, rules: WorkflowRules, workflow_id: str, caller: str, name: str | None
) -> Workflow:
    """The workflow, or a new one that is not in the ledger until it is saved."""
    return snapshot.get(WORKFLOW, workflow_id) or Workflow(
        id=workflow_id,
        caller=caller,
        name=name,
        created_at=snapshot.now,
        changed_at=snapshot.now,
        reversible_only=rules.reversible_only,
        deadline_at=snapshot.now + rules.deadline if name and rules.deadline else None,
        on_deadline=rules.on_deadline,
        # After a step back, `created_at` may lie before a restore that came first.
        cleared_at=holds.cleared_at_now(snapshot)
        if snapshot.now < holds.control_row(snapshot).restored_at
        else 0,
    )


def root_of(snapshot: Snapshot, workflow: Workflow) -> Workflow:
    return snapshot.one(WORKFLOW, workflow.root_id) if workflow.root_id else workflow


def lineage(snapshot: Snapshot, workflow: Workflow) -> list[Workflow]:
    """From the root down to the workflow itself."""
    if not workflow.ancestors:
        return [workflow]
    snapshot.require([(WORKFLOW, ancestor) for ancestor in workflow.ancestors])
    return [*(snapshot.one(WORKFLOW, ancestor) for ancestor in workflow.ancestors), workflow]


def subtree(snapshot: Snapshot, workflow: Workflow) -> list[Workflow]:
    """The workflow and its descendants, each after its parent."""
    below = [
        each
        for each in snapshot.find(BY_ROOT, workflow.root_id or workflow.id)
        if workflow.id in each.ancestors
    ]
    return [workflow, *sorted(below, key=lambda each: (len(each.ancestors), each.created_at, each.id))]


def children(snapshot: Snapshot, workflow: Workflow) -> list[Workflow]:
    return [each for each in subtree(snapshot, workflow)[1:] if each.ancestors[-1] == workflow.id]


def is_paused(snapshot: Snapshot, workflow: Workflow) -> bool:
    return any(each.paused for each in lineage(snapshot, workflow))


def has_expired(workflow: Workflow, now: float) -> bool:
    expires_at = _expires_at(workflow)
    return expires_at is not None and now >= expires_at


def is_past_deadline(workflow: Workflow, now: float) -> bool:
    """As good as aborted, though a worker may take a moment to get to it."""
    return workflow.on_deadline == "abort" and has_expired(workflow, now)


def is_aborted(workflow: Workflow) -> bool:
    undoing = (WorkflowState.COMPENSATING, WorkflowState.COMPENSATED)
    return workflow.state in undoing or workflow.failed_while == WorkflowState.COMPENSATING


def move(snapshot: Snapshot, workflow: Workflow, state: WorkflowState, actor: str, reason: str = "") -> None:
    previous = workflow.state
    if state not in WORKFLOW_TRANSITIONS[previous]:
        raise AssertionError(f"workflow {workflow.id} cannot go from {previous} to {state}")
    workflow.state, workflow.reason, workflow.changed_at = state, reason, snapshot.now
    workflow.needs_review, workflow.review_code = state is WorkflowState.FAILED, None
    workflow.failed_while = previous if state is WorkflowState.FAILED else None
    workflow.running &= state is WorkflowState.OPEN
    note(snapshot, workflow, "changed", actor, reason, was=previous)
    if any(each.running or each.state in COMMITTING_OR_COMPENSATING for each in lineage(snapshot, workflow)):
        wake(snapshot, workflow)


def note(
    snapshot: Snapshot, workflow: Workflow, event: str, actor: str, reason: str = "", **detail: object
) -> None:
    if reason:
        detail["reason"] = reason
    snapshot.log(Event(workflow.id, snapshot.now, actor, event, workflow.state, detail))
    save(snapshot, workflow)


def save(snapshot: Snapshot, workflow: Workflow) -> None:
    expires_at, wake_at = _expires_at(workflow), workflow.wake_at
    expires_at = expires_at and expires_at + snapshot.stepped_back_s
    workflow.due_at = min(expires_at, wake_at) if expires_at and wake_at else expires_at or wake_at
    snapshot.put(workflow)
    if workflow.root_id:
        snapshot.put(root_of(snapshot, workflow))


def wake(snapshot: Snapshot, workflow: Workflow, in_s: float = 0) -> None:
    """Have a worker look at the workflow's tree."""
    root = root_of(snapshot, workflow)
    at = snapshot.timer_now + in_s + max(0, root.size - SMALL_TREE) * WAKE_DELAY_PER_ROW_S
    root.wake_at = min(at, root.wake_at or at)
    save(snapshot, root)


def wake_if_waiting(snapshot: Snapshot, workflow: Workflow) -> None:
    """One of its operations has come to rest, which an abort, a commit or a plan may be waiting for."""
    if (
        workflow.state in COMMITTING_OR_COMPENSATING
        or workflow.running
        or root_of(snapshot, workflow).state is WorkflowState.COMMITTING
    ):
        wake(snapshot, workflow)


def reopen_if_compensated(snapshot: Snapshot, workflow: Workflow, actor: str) -> None:
    """An effect has come to light. Neither the workflow nor an ancestor may be called compensated."""
    if workflow.state is WorkflowState.COMPENSATED:
        for each in lineage(snapshot, workflow):
            if each.state is WorkflowState.COMPENSATED:
                move(snapshot, each, WorkflowState.COMPENSATING, actor, "An effect came to light late.")
        wake(snapshot, workflow)


def _expires_at(workflow: Workflow) -> float | None:
    is_undecided = workflow.state in UNDECIDED or workflow.approval == "requested"
    return workflow.deadline_at if is_undecided else None


def operations_of(snapshot: Snapshot, workflows: list[Workflow]) -> list[Operation]:
    """Each workflow's operations in its order."""
    snapshot.require([(BY_WORKFLOW, each.id) for each in workflows])
    return [
        op
        for each in workflows
        for op in sorted(snapshot.find(BY_WORKFLOW, each.id), key=lambda op: op.position)
    ]


def sent_order(op: Operation) -> tuple[float, int]:
    return op.sent_at or op.created_at, op.position


def is_in_hand(op: Operation) -> bool:
    """Whether it will still move on without a person, and so is worth waiting for."""
    if op.owner is not None:
        return True
    needs_its_caller = op.state is State.UNKNOWN and op.needs_callers_credentials
    return op.is_unsettled and not op.needs_review and not needs_its_caller


def describe(op: Operation) -> str:
    return f"operation {op.id} ({op.upstream} {op.route or op.method})"
