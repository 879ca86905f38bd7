"""`PUT /workflows/{id}`: creating a workflow, or adding to what it is. Restrictions only ever accumulate."""

from dataclasses import dataclass
from hashlib import sha256

from msgspec.structs import replace

from onceward.model.records import Constraint, Payload, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.model.states import UNDECIDED, WorkflowState
from onceward.rules import delegation, trees, wording
from onceward.rules.trees import operations_of
from onceward.rules.workflows import plans
from onceward.rules.workflows.actions import Action

MOST_CONSTRAINTS = 32


@dataclass(slots=True, kw_only=True)
class Define(Action):
    creates = True

    parent: str | None = None
    deadline_at: float | None = None
    on_deadline: str | None = None
    reversible_only: bool | None = None
    constraints: tuple[Constraint, ...] = ()
    plan: bytes | None = None
    """Its steps, as JSON that `read_plan` has accepted."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        wanted = self._merged(workflow)
        if wanted == workflow and workflow.version and self.parent in (None, workflow.parent):
            return
        is_newly_planned = wanted.plan != workflow.plan
        # A heartbeat must not seem to succeed for work that has been given up.
        if trees.is_past_deadline(workflow, snapshot.now):
            raise wording.workflow_cannot(workflow, "its deadline has passed")
        if workflow.state not in UNDECIDED and (workflow.approval != "requested" or is_newly_planned):
            raise wording.workflow_cannot(workflow, "so it can no longer be changed")
        parent = delegation.new_parent(snapshot, self.policy, workflow, self.parent)
        if is_newly_planned and self.plan:
            if workflow.running or not all(op.record_only for op in operations_of(snapshot, [workflow])):
                raise wording.workflow_cannot(workflow, "it has begun, so it can be given no steps")
            above = trees.lineage(snapshot, parent) if parent else trees.lineage(snapshot, workflow)[:-1]
            plans.check(snapshot, self.policy, [*above, wanted], plans.steps_in(self.plan))

        self._change(snapshot, workflow, wanted)
        if parent:
            delegation.adopt(snapshot, workflow, parent, self.actor)
        if is_newly_planned and self.plan and wanted.plan:
            if snapshot.get(PAYLOAD, wanted.plan) is None:
                snapshot.attach(Payload(wanted.plan, self.plan))
            if workflow.state is WorkflowState.OPEN:
                trees.move(snapshot, workflow, WorkflowState.PLANNED, self.actor)

    def _merged(self, workflow: Workflow) -> Workflow:
        if self.reversible_only is False and workflow.reversible_only:
            raise Refusal(Code.DENIED, "Nothing was changed: only an operator can lift reversible_only.")
        constraints = list(workflow.constraints)
        for each in self.constraints:
            if each not in constraints:
                constraints.append(each)
        if len(constraints) > MOST_CONSTRAINTS:
            raise wording.too_many_constraints(MOST_CONSTRAINTS)
        return replace(
            workflow,
            deadline_at=workflow.deadline_at if self.deadline_at is None else self.deadline_at,
            on_deadline=self.on_deadline or workflow.on_deadline,
            reversible_only=workflow.reversible_only or bool(self.reversible_only),
            constraints=constraints,
            plan=f"{workflow.id}/plan/{sha256(self.plan).hexdigest()[:16]}" if self.plan else workflow.plan,
        )

    def _change(self, snapshot: Snapshot, workflow: Workflow, wanted: Workflow) -> None:
        added = wanted.constraints[len(workflow.constraints) :]
        is_restricted = bool(added) or wanted.reversible_only != workflow.reversible_only
        if wanted.deadline_at != workflow.deadline_at and workflow.state in UNDECIDED:
            workflow.needs_review, workflow.reason, workflow.review_code = False, "", None
        workflow.deadline_at, workflow.on_deadline = wanted.deadline_at, wanted.on_deadline
        workflow.reversible_only, workflow.constraints = wanted.reversible_only, wanted.constraints
        workflow.plan = wanted.plan
        trees.save(snapshot, workflow)
        if is_restricted:
            trees.note(
                snapshot,
                workflow,
                "restricted",
                self.actor,
                constraints=added,
                reversible_only=wanted.reversible_only,
            )
