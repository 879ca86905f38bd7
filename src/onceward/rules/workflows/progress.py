"""Moving a tree on: deadlines, plans, commits and compensation, each by one step."""

from dataclasses import dataclass

from onceward.model.records import Workflow
from onceward.model.snapshot import BY_ROOT, BY_WORKFLOW, WORKFLOW, Lookup, Snapshot, for_each
from onceward.model.states import WorkflowState
from onceward.rules import trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations.lifecycle import PROXY
from onceward.rules.workflows import aborts, after_restore, commits, plans
from onceward.rules.workflows.plans import RunStep


@dataclass(slots=True)
class Progress:
    """For a workflow that is due. Answers with the plan steps that are to be offered."""

    policy: ActivePolicy
    workflow: Workflow

    def needs(self) -> list[Lookup]:
        workflow = self.workflow
        root_id = workflow.root_id or workflow.id
        return [(WORKFLOW, workflow.id), (WORKFLOW, root_id), (BY_ROOT, root_id), (BY_WORKFLOW, workflow.id)]

    def decide(self, snapshot: Snapshot) -> list[RunStep]:
        workflow = snapshot.one(WORKFLOW, self.workflow.id)
        if workflow.due_at is None or workflow.due_at > snapshot.timer_now:
            return []
        root = trees.root_of(snapshot, workflow)
        root.wake_at = None
        trees.save(snapshot, root)
        trees.save(snapshot, workflow)  # A step of the clock may have put off its deadline.
        family = trees.subtree(snapshot, root)
        for_each(family, lambda each: _meet_deadline(snapshot, each))
        if after_restore.halt(snapshot, family):
            return []
        running = (each for each in family if each.running)
        steps = for_each(running, lambda each: plans.carry_on(snapshot, self.policy, each))
        finish_what_can_be(snapshot, self.policy, family)
        return [step for step in steps if step]


def finish_what_can_be(snapshot: Snapshot, policy: ActivePolicy, family: list[Workflow]) -> None:
    if after_restore.halt(snapshot, family):
        return
    for each in family:
        if each.state is WorkflowState.COMMITTING:
            commits.carry_on(snapshot, policy, each)
    compensating = {each.id for each in family if each.state is WorkflowState.COMPENSATING}
    heads = [
        each
        for each in reversed(family)
        if each.id in compensating and not compensating.intersection(each.ancestors[-1:])
    ]
    for_each(heads, lambda head: aborts.compensate(snapshot, policy, head))


def _meet_deadline(snapshot: Snapshot, workflow: Workflow) -> None:
    if not trees.has_expired(workflow, snapshot.now):
        return
    if workflow.on_deadline == "abort":
        aborts.abort(snapshot, workflow, PROXY, "Its deadline passed.")
    else:
        workflow.deadline_at, workflow.needs_review, workflow.reason = None, True, "Its deadline passed."
        workflow.review_code = None
        trees.note(snapshot, workflow, "needs_review", PROXY, workflow.reason)
