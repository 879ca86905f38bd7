"""Decides what `retention` may remove from the ledger.

`retention.bodies` removes an operation's request and responses. `retention.keys` removes whole workflow
trees, after which a retry is a new call. Neither removes anything that is unsettled, flagged for review, or
needed for an undo, a confirm or a plan.
"""

from dataclasses import dataclass

import orjson

from onceward.model.progress import Place
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import OPERATION, PAYLOAD, WORKFLOW, Lookup, Snapshot
from onceward.model.states import COMMITTING_OR_COMPENSATING, LIVE, UNDECIDED, WorkflowState
from onceward.rules import scans, trees
from onceward.rules.operations.lifecycle import PROXY, log_event
from onceward.rules.payloads import payload_id


@dataclass(frozen=True, slots=True)
class RetentionCutoff:
    """The start of a retention period, on the ledger's wall clock and on its steady clock.

    An operation is old enough only if it is so on both, so that a step forward of the clock does not age it.
    """

    date: float
    steady: float

    def is_too_recent(self, op: Operation) -> bool:
        return op.changed_at >= self.date or op.steady_changed_at >= self.steady


@dataclass(slots=True)
class ExpireBodies:
    """Removes an old operation's request and responses, unless they are still needed.

    The pruner submits this for each operation that is due. The command returns whether it removed them.
    """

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
            # Start the period again, so that the operation is looked at once a period and not at every pass.
            op.retained_from = max(snapshot.now, self.cutoff.date)
            snapshot.put(op)
            return False
        for number in range(op.expired_payloads + 1, op.payload_count + 1):
            snapshot.expire(payload_id(op.id, number))
        if workflow.plan:
            snapshot.expire(workflow.plan)
        op.expired_payloads, op.field_hashes = op.payload_count, None
        log_event(snapshot, op, "expired", PROXY, payloads=op.payload_count)
        return True


@dataclass(frozen=True, slots=True)
class ForgettablePage:
    """The workflows of a tree and a page of its operations, none of which is needed any more."""

    workflows: list[Workflow]
    """The root comes first."""
    operations: list[Operation]
    """The page's operations, and the undos and confirms that Onceward made for them."""
    next: Place | None


def forgettable_page(
    workflow_id: str, cutoff: RetentionCutoff, after: Place | None, snapshot: Snapshot
) -> ForgettablePage | None:
    """A page of the workflow's whole tree, or None if the page shows that the tree must stay.

    The rows of a tree refer to each other, so nothing is deleted until every page has been checked.
    """
    workflow = snapshot.get(WORKFLOW, workflow_id)
    if workflow is None:
        return None
    root = trees.root_of(snapshot, workflow)
    if root.last_sent_at - snapshot.stepped_back_s >= cutoff.date:
        return None
    family = trees.subtree(snapshot, root)
    if any(each.changed_at >= cutoff.date or _is_busy(each) or _is_still_restricted(each) for each in family):
        return None
    page = scans.next_page(snapshot, family, after)
    follow_up_ids = [each for op in page.ops for each in (op.undone_by, op.confirmed_by) if each]
    snapshot.require([(OPERATION, each) for each in follow_up_ids])
    for op in page.ops:
        if cutoff.is_too_recent(op) or _is_needed(snapshot, op, snapshot.one(WORKFLOW, op.workflow_id)):
            return None
    # A caller's own call can count as a follow-up. It may be in another tree, and goes with its own page.
    follow_ups = [each for op in page.ops for each in _follow_ups_of(snapshot, op) if _is_own_follow_up(each)]
    return ForgettablePage(family, list({op.id: op for op in (*page.ops, *follow_ups)}.values()), page.next)


def _is_needed(snapshot: Snapshot, op: Operation, workflow: Workflow) -> bool:
    """Whether the operation is unfinished, or an abort, a commit or a plan may still read it."""
    lineage = trees.lineage(snapshot, workflow)
    if any(map(_is_unfinished, (op, *_follow_ups_of(snapshot, op)))) or any(map(_is_busy, lineage)):
        return True
    can_be_aborted = workflow.name is not None and lineage[0].state in UNDECIDED
    return can_be_aborted and op.state in LIVE and _has_follow_ups(snapshot, op)


def _follow_ups_of(snapshot: Snapshot, op: Operation) -> list[Operation]:
    """The operation's undo and confirm, unless retention has already removed them."""
    found = [snapshot.get(OPERATION, each) for each in (op.undone_by, op.confirmed_by) if each]
    return [each for each in found if each]


def _is_own_follow_up(op: Operation) -> bool:
    """Whether Onceward made the undo or the confirm. It gives those a key and no fingerprint."""
    return op.key is not None and op.fingerprint is None


def _is_unfinished(op: Operation) -> bool:
    return op.is_unsettled or op.needs_review or op.owner is not None


def _is_busy(workflow: Workflow) -> bool:
    """Whether the workflow has work under way or planned, or is waiting for an operator."""
    is_under_way = (
        workflow.state in COMMITTING_OR_COMPENSATING
        or workflow.state is WorkflowState.PLANNED
        or workflow.running
        or bool(workflow.sweeps)
    )
    return is_under_way or workflow.needs_review or workflow.state is WorkflowState.FAILED


def _is_still_restricted(workflow: Workflow) -> bool:
    """Whether deleting the workflow would end a pause, or remove constraints or a deadline."""
    is_restricted = workflow.paused or bool(workflow.constraints) or workflow.deadline_at is not None
    return is_restricted and workflow.state in UNDECIDED


def _has_follow_ups(snapshot: Snapshot, op: Operation) -> bool:
    """Whether the operation was recorded with an undo or a confirm."""
    # Read the stored text, because compiling it would need the policy's upstreams and variables.
    definition = orjson.loads(snapshot.one(PAYLOAD, op.definition).data) if op.definition else {}
    return isinstance(definition.get("undo"), dict) or bool(definition.get("confirm"))
