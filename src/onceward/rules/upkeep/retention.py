"""What may expire. Nothing does that is unsettled, flagged, or needed for an undo, a confirm or a plan."""

from dataclasses import dataclass

import orjson

from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import BY_ROOT, BY_WORKFLOW, OPERATION, PAYLOAD, WORKFLOW, Lookup, Snapshot
from onceward.model.states import COMMITTING_OR_COMPENSATING, LIVE, UNDECIDED, WorkflowState
from onceward.rules import trees
from onceward.rules.operations.lifecycle import PROXY, log_event
from onceward.rules.payloads import payload_id
from onceward.rules.trees import operations_of


@dataclass(frozen=True, slots=True)
class RetentionCutoff:
    """An operation is old only if it is so on both clocks, so a step forward does not age it."""

    date: float
    steady: float

    def is_too_recent(self, op: Operation) -> bool:
        return op.changed_at >= self.date or op.steady_changed_at >= self.steady


@dataclass(slots=True)
class ExpireBodies:
    """Answers with whether the operation's request and responses were removed."""

    operation_id: str
    workflow_id: str
    cutoff: RetentionCutoff

    def needs(self) -> list[Lookup]:
        return [(OPERATION, self.operation_id), (WORKFLOW, self.workflow_id)]

    def decide(self, snapshot: Snapshot) -> bool:
        op = snapshot.get(OPERATION, self.operation_id)
        if op is None or op.retained_from is None or op.retained_from >= self.cutoff.date:
            return False
        workflow = snapshot.one(WORKFLOW, op.workflow_id)
        if self.cutoff.is_too_recent(op) or _is_needed(snapshot, op, workflow):
            # So it is looked at once a period, and not at every pass.
            op.retained_from = max(snapshot.now, self.cutoff.date)
            snapshot.put(op)
            return False
        for number in range(op.expired_payloads + 1, op.payload_count + 1):
            snapshot.expire(payload_id(op.id, number))
        if workflow.plan:
            snapshot.expire(workflow.plan)
        op.expired_payloads = op.payload_count
        log_event(snapshot, op, "expired", PROXY, payloads=op.payload_count)
        return True


@dataclass(frozen=True, slots=True)
class ForgettableTree:
    workflows: list[Workflow]
    """The root first."""
    operations: list[Operation]


def forgettable_tree(workflow_id: str, cutoff: RetentionCutoff, snapshot: Snapshot) -> ForgettableTree | None:
    """The workflow's tree, if all of it may go. Its rows refer to each other, so it goes only whole."""
    workflow = snapshot.get(WORKFLOW, workflow_id)
    if workflow is None:
        return None
    root = trees.root_of(snapshot, workflow)
    if root.last_sent_at - snapshot.stepped_back_s >= cutoff.date:
        return None
    snapshot.require([(BY_ROOT, root.id), (BY_WORKFLOW, root.id)])
    family = trees.subtree(snapshot, root)
    if any(each.changed_at >= cutoff.date or _is_busy(each) or _still_binds(each) for each in family):
        return None
    ops = operations_of(snapshot, family)
    for op in ops:
        if cutoff.is_too_recent(op) or _is_needed(snapshot, op, snapshot.one(WORKFLOW, op.workflow_id)):
            return None
    return ForgettableTree(family, ops)


def _is_needed(snapshot: Snapshot, op: Operation, workflow: Workflow) -> bool:
    lineage = trees.lineage(snapshot, workflow)
    follow_ups = [snapshot.one(OPERATION, name) for name in (op.undone_by, op.confirmed_by) if name]
    if any(map(_is_open, (op, *follow_ups))) or any(map(_is_busy, lineage)):
        return True
    can_be_aborted = workflow.name is not None and lineage[0].state in UNDECIDED
    return can_be_aborted and op.state in LIVE and _has_follow_ups(snapshot, op)


def _is_open(op: Operation) -> bool:
    return op.is_unsettled or op.needs_review or op.owner is not None


def _is_busy(workflow: Workflow) -> bool:
    is_under_way = (
        workflow.state in COMMITTING_OR_COMPENSATING
        or workflow.state is WorkflowState.PLANNED
        or workflow.running
    )
    return is_under_way or workflow.needs_review or workflow.state is WorkflowState.FAILED


def _still_binds(workflow: Workflow) -> bool:
    """Only an operator lifts a restriction, and time does not."""
    is_restricted = workflow.paused or bool(workflow.constraints) or workflow.deadline_at is not None
    return is_restricted and workflow.state in UNDECIDED


def _has_follow_ups(snapshot: Snapshot, op: Operation) -> bool:
    # From the stored text: compiling it would need the policy's upstreams and variables.
    definition = orjson.loads(snapshot.one(PAYLOAD, op.definition).data) if op.definition else {}
    return isinstance(definition.get("undo"), dict) or bool(definition.get("confirm"))
