"""The command behind `PUT /workflows/{id}`, which creates a workflow or changes its settings.

A caller can give the workflow a parent, a deadline, restrictions and a plan. A setting that the request
leaves out stays as it is. Restrictions only accumulate, since removing them takes an operator's `Lift`.
"""

from dataclasses import dataclass
from hashlib import sha256

from msgspec.structs import replace

from onceward.model.records import Constraint, Payload, ReviewCode, Workflow, needs_review_for
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.model.states import UNDECIDED, WorkflowState
from onceward.rules import delegation, trees, wording
from onceward.rules.workflows import plans
from onceward.rules.workflows.actions import Action

MAX_CONSTRAINTS = 32


@dataclass(slots=True, kw_only=True)
class Define(Action):
    """Create the workflow or change its settings. A request that would change nothing is never refused."""

    may_create_workflow = True

    parent: str | None = None
    deadline_at: float | None = None
    on_deadline: str | None = None
    reversible_only: bool | None = None
    constraints: tuple[Constraint, ...] = ()
    plan: bytes | None = None
    """The plan's steps, as JSON that `read_plan` has accepted."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        wanted = self._copy_with_settings(workflow)
        is_in_ledger = workflow.version > 0
        if is_in_ledger and wanted == workflow and self.parent in (None, workflow.parent):
            return
        new_plan = self.plan if wanted.plan != workflow.plan else None

        # Every check comes first, because a command may refuse only before it has changed anything.
        _check_can_change(snapshot, workflow, has_new_plan=new_plan is not None)
        new_parent = delegation.check_new_parent(snapshot, self.policy, workflow, self.parent)
        if new_plan:
            _check_has_not_begun(workflow)
            if new_parent:
                ancestors = trees.lineage(snapshot, new_parent)
            else:
                ancestors = trees.lineage(snapshot, workflow)[:-1]
            plans.check(snapshot, self.policy, [*ancestors, wanted], plans.steps_in(new_plan))

        self._save_settings(snapshot, workflow, wanted)
        if new_parent:
            delegation.adopt(snapshot, workflow, new_parent, self.actor)
        if new_plan:
            self._store_plan(snapshot, workflow, new_plan)

    def _copy_with_settings(self, workflow: Workflow) -> Workflow:
        """Return a copy of the workflow that has every requested setting but the parent."""
        if self.reversible_only is False and workflow.reversible_only:
            raise Refusal(Code.DENIED, "Nothing was changed: only an operator can lift reversible_only.")
        constraints = list(workflow.constraints)
        for constraint in self.constraints:
            if constraint not in constraints:
                constraints.append(constraint)
        if len(constraints) > MAX_CONSTRAINTS:
            raise wording.too_many_constraints(MAX_CONSTRAINTS)
        return replace(
            workflow,
            deadline_at=workflow.deadline_at if self.deadline_at is None else self.deadline_at,
            on_deadline=self.on_deadline or workflow.on_deadline,
            reversible_only=workflow.reversible_only or bool(self.reversible_only),
            constraints=constraints,
            plan=_plan_payload_id(workflow, self.plan) if self.plan else workflow.plan,
        )

    def _save_settings(self, snapshot: Snapshot, workflow: Workflow, wanted: Workflow) -> None:
        added_constraints = wanted.constraints[len(workflow.constraints) :]
        adds_restriction = bool(added_constraints) or wanted.reversible_only != workflow.reversible_only
        has_new_deadline = wanted.deadline_at != workflow.deadline_at and workflow.state in UNDECIDED
        if has_new_deadline and not needs_review_for(ReviewCode.RESTORED, workflow):
            # A new deadline clears the flag that `on_deadline: review` set when the old one passed. Only an
            # operator clears the flag that a restore set.
            workflow.needs_review, workflow.reason, workflow.review_code = False, "", None
        workflow.deadline_at, workflow.on_deadline = wanted.deadline_at, wanted.on_deadline
        workflow.reversible_only, workflow.constraints = wanted.reversible_only, wanted.constraints
        workflow.plan = wanted.plan
        trees.save(snapshot, workflow)
        if adds_restriction:
            trees.log_event(
                snapshot,
                workflow,
                "restricted",
                self.actor,
                constraints=added_constraints,
                reversible_only=wanted.reversible_only,
            )

    def _store_plan(self, snapshot: Snapshot, workflow: Workflow, plan: bytes) -> None:
        payload_id = _plan_payload_id(workflow, plan)
        if snapshot.get(PAYLOAD, payload_id) is None:
            snapshot.attach(Payload(payload_id, plan))
        if workflow.state is WorkflowState.OPEN:
            trees.change_state(snapshot, workflow, WorkflowState.PLANNED, self.actor)


def _check_can_change(snapshot: Snapshot, workflow: Workflow, *, has_new_plan: bool) -> None:
    # A sub-agent moves its deadline forward as a heartbeat. That must fail once its work has been given up.
    if trees.is_aborted_by_deadline(workflow, snapshot.now):
        raise wording.workflow_in_wrong_state(workflow, "its deadline has passed")
    awaits_approval = workflow.approval == "requested"
    if not (workflow.state in UNDECIDED or (awaits_approval and not has_new_plan)):
        raise wording.workflow_in_wrong_state(workflow, "so it can no longer be changed")


def _check_has_not_begun(workflow: Workflow) -> None:
    """Refuse a new plan if a plan is running, or if the workflow has made anything but `record` calls."""
    if workflow.running or workflow.last_writes:
        raise wording.workflow_in_wrong_state(workflow, "it has begun, so it can be given no steps")


def _plan_payload_id(workflow: Workflow, plan: bytes) -> str:
    return f"{workflow.id}/plan/{sha256(plan).hexdigest()[:16]}"
