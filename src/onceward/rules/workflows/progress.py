"""Moves a tree of workflows on by one step: first its deadlines, then its plans, its commits and its aborts.

The workflow worker submits `AdvanceTree` whenever a workflow is due. A step that leaves work to do sees to it
that the tree is woken again, either at a set time or when an operation settles.
"""

from dataclasses import dataclass

from onceward.model.records import Workflow
from onceward.model.snapshot import BY_ROOT, BY_WORKFLOW, WORKFLOW, Lookup, Snapshot, for_each
from onceward.model.states import WorkflowState
from onceward.rules import trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations.lifecycle import PROXY
from onceward.rules.workflows import aborts, after_restore, commits, plans
from onceward.rules.workflows.plans import PreparedStep

_DEADLINE_PASSED = "Its deadline passed."


@dataclass(slots=True)
class AdvanceTree:
    """Move on the tree of a workflow that is due. Returns the plan steps whose calls the worker must make."""

    policy: ActivePolicy
    workflow: Workflow

    def needs(self) -> list[Lookup]:
        workflow = self.workflow
        root_id = workflow.root_id or workflow.id
        return [(WORKFLOW, workflow.id), (WORKFLOW, root_id), (BY_ROOT, root_id), (BY_WORKFLOW, workflow.id)]

    def decide(self, snapshot: Snapshot) -> list[PreparedStep]:
        workflow = snapshot.one(WORKFLOW, self.workflow.id)
        if workflow.due_at is None or workflow.due_at > snapshot.timer_now:
            return []  # Another command has dealt with the workflow since the worker found it due.
        root = trees.root_of(snapshot, workflow)
        root.wake_at = None
        trees.save(snapshot, root)
        # Saving works out `due_at` again, since a step of the clock may have put off the deadline.
        trees.save(snapshot, workflow)

        tree = trees.subtree(snapshot, root)
        for_each(tree, lambda each: _enforce_deadline(snapshot, each))
        if after_restore.stop_if_unchecked(snapshot, tree):
            return []
        # This must stay lazy: a plan that aborts its workflow also stops the plans of the descendants.
        running = (each for each in tree if each.running)
        steps = for_each(running, lambda each: plans.advance(snapshot, self.policy, each))
        advance_commits_and_aborts(snapshot, self.policy, tree)
        return [step for step in steps if step]


def advance_commits_and_aborts(snapshot: Snapshot, policy: ActivePolicy, tree: list[Workflow]) -> None:
    """Take the next step of each commit in the tree, and then of each abort, which a commit may begin."""
    if after_restore.stop_if_unchecked(snapshot, tree):
        return
    for workflow in tree:
        if workflow.state is WorkflowState.COMMITTING:
            commits.advance(snapshot, policy, workflow)
    for_each(_tops_of_aborts(tree), lambda top: aborts.advance(snapshot, policy, top))


def _tops_of_aborts(tree: list[Workflow]) -> list[Workflow]:
    """Return the compensating workflows whose parent is not compensating too, deepest first."""
    compensating = [each for each in reversed(tree) if each.state is WorkflowState.COMPENSATING]
    compensating_ids = {each.id for each in compensating}
    return [each for each in compensating if not each.ancestors or each.ancestors[-1] not in compensating_ids]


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
