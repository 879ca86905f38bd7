"""Moves a workflow on by one step: first its deadline, then its plan, its commit or its abort.

The workflow worker submits `AdvanceWorkflow` whenever a workflow is due. A step that leaves work to do sees
to it that the workflow is woken again, either at a set time or when an operation settles.
"""

from dataclasses import dataclass

from onceward.model.records import Workflow
from onceward.model.snapshot import BY_WORKFLOW, OPERATION, WORKFLOW, Lookup, Snapshot
from onceward.model.states import WorkflowState
from onceward.rules import trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations.lifecycle import PROXY
from onceward.rules.workflows import aborts, after_restore, commits, plans, sweeps
from onceward.rules.workflows.plans import PreparedStep

PRELOADED_OPERATIONS = 20
"""The operations of a workflow this short are loaded with it, which saves a second load."""

_DEADLINE_PASSED = "Its deadline passed."


@dataclass(slots=True)
class AdvanceWorkflow:
    """Move on a workflow that is due. Returns its plan's next step, if the worker must make that call."""

    policy: ActivePolicy
    workflow: Workflow

    def needs(self) -> list[Lookup]:
        workflow = self.workflow
        rows: list[Lookup] = [(WORKFLOW, each) for each in (*workflow.ancestors, workflow.id)]
        rows += [(OPERATION, each) for each in workflow.progress.in_hand] if workflow.progress else []
        return [*rows, (BY_WORKFLOW, workflow.id)] if workflow.operations <= PRELOADED_OPERATIONS else rows

    def decide(self, snapshot: Snapshot) -> PreparedStep | None:
        workflow = snapshot.one(WORKFLOW, self.workflow.id)
        if workflow.due_at is None or workflow.due_at > snapshot.timer_now:
            return None  # Another command has dealt with the workflow since the worker found it due.
        workflow.wake_at = None
        # Saving works out `due_at` again, since a step of the clock may have put off the deadline.
        trees.save(snapshot, workflow)

        _enforce_deadline(snapshot, workflow)
        if workflow.sweeps:
            sweeps.advance(snapshot, self.policy, workflow)
        elif workflow.progress is None:
            # Format 1 woke only the root of a tree, whichever workflow in it had a step to take.
            trees.wake_those_under_way(snapshot, trees.subtree(snapshot, workflow)[1:])
        if after_restore.stop_if_unchecked(snapshot, workflow):
            return None
        step = plans.advance(snapshot, self.policy, workflow) if workflow.running else None
        advance_commit_or_abort(snapshot, self.policy, workflow)
        return step


def advance_commit_or_abort(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> None:
    """Take the next step of the workflow's commit, and then of its abort, which a commit may begin."""
    # An operator's action must reach all the operations first. It wakes the tree when it has.
    if trees.root_of(snapshot, workflow).sweeps or after_restore.stop_if_unchecked(snapshot, workflow):
        return
    if workflow.state is WorkflowState.COMMITTING:
        commits.advance(snapshot, policy, workflow)
    if trees.is_top_of_abort(snapshot, workflow):
        aborts.advance(snapshot, policy, workflow)


def _enforce_deadline(snapshot: Snapshot, workflow: Workflow) -> None:
    """If the workflow's deadline has passed, abort the workflow or flag it, as its `on_deadline` says."""
    if not trees.has_deadline_passed(workflow, snapshot.now):
        return
    if workflow.on_deadline == "abort":
        aborts.begin(snapshot, workflow, PROXY, _DEADLINE_PASSED)
    else:
        workflow.deadline_at = None
        workflow.needs_review, workflow.reason, workflow.review_code = True, _DEADLINE_PASSED, None
        trees.log_event(snapshot, workflow, "needs_review", PROXY, _DEADLINE_PASSED)
