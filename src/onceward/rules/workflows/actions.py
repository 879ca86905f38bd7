"""What a caller or an operator may ask of a workflow. Each is safe to repeat."""

from dataclasses import dataclass
from typing import ClassVar

from onceward.model.records import Operation, ReviewCode, Workflow, needs_review_for
from onceward.model.snapshot import BY_ROOT, OPERATION, PAYLOAD, WORKFLOW, Lookup, Snapshot
from onceward.model.states import LIVE, UNDECIDED, UNSETTLED, State, WorkflowState
from onceward.rules import trees, wording
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.gates import restrictions
from onceward.rules.identity import keys
from onceward.rules.operations import create
from onceward.rules.operations.attempts import can_recover, renew_provider_key, restart_retries
from onceward.rules.operations.lifecycle import CALLER, change_state, log_event, save
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.trees import operations_of
from onceward.rules.workflows import aborts, after_restore, commits
from onceward.rules.workflows.progress import finish_what_can_be


@dataclass(slots=True)
class Action:
    creates: ClassVar = False
    """Whether it may come before the workflow's first write, which it then binds."""

    policy: ActivePolicy
    caller: str
    name: str
    actor: str = CALLER
    reason: str = ""

    def needs(self) -> list[Lookup]:
        workflow_id = keys.workflow_id(self.caller, self.name)
        return [(WORKFLOW, workflow_id), (BY_ROOT, workflow_id)]

    def decide(self, snapshot: Snapshot) -> Workflow:
        workflow_id = keys.workflow_id(self.caller, self.name)
        if not self.creates and snapshot.get(WORKFLOW, workflow_id) is None:
            raise wording.no_such_workflow()
        workflow = trees.draft(snapshot, self.policy.workflows, workflow_id, self.caller, self.name)
        self._apply(snapshot, workflow)
        return workflow

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        raise NotImplementedError

    def _hurry(self, snapshot: Snapshot, workflow: Workflow) -> None:
        """Take the first step in this commit, rather than leave it to a worker."""
        finish_what_can_be(snapshot, self.policy, trees.subtree(snapshot, trees.root_of(snapshot, workflow)))


class Abort(Action):
    creates = True

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if trees.is_aborted(workflow):
            return
        # Nothing is confirmed before an approval. After a failed commit, going back is a person's choice.
        is_stuck = workflow.state is WorkflowState.FAILED and self.actor != CALLER
        if workflow.state not in UNDECIDED and workflow.approval != "requested" and not is_stuck:
            raise wording.workflow_cannot(workflow, "so it can no longer be aborted")
        aborts.abort(snapshot, workflow, self.actor, self.reason or "It was aborted.")
        self._hurry(snapshot, workflow)


class Commit(Action):
    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if workflow.state in (WorkflowState.COMMITTING, WorkflowState.COMMITTED):
            return
        if workflow.state is not WorkflowState.OPEN:
            raise wording.workflow_cannot(workflow, "only one that is open can be committed")
        if workflow.running:
            raise wording.workflow_cannot(workflow, "its plan is still running, and will commit it")
        commits.commit(snapshot, self.policy, workflow, self.actor)
        self._hurry(snapshot, workflow)


@dataclass(slots=True)
class Run(Action):
    subject: str | None = None
    """The end user for whom its steps are sent."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if workflow.plan is None:
            raise wording.workflow_cannot(workflow, "it has no steps to run")
        if workflow.state is WorkflowState.PLANNED:
            restrictions.check_subject(trees.lineage(snapshot, workflow), self.subject)
            workflow.running, workflow.subject = True, self.subject
            trees.move(snapshot, workflow, WorkflowState.OPEN, self.actor)


class Pause(Action):
    creates = True

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if not workflow.paused:
            workflow.paused = True
            trees.note(snapshot, workflow, "paused", self.actor, self.reason)


class Resume(Action):
    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        after_restore.clear(snapshot, workflow, self.actor, self.reason)
        if not workflow.paused:
            return
        workflow.paused = False
        trees.note(snapshot, workflow, "resumed", self.actor, self.reason)
        after_restore.unpark(snapshot, trees.subtree(snapshot, workflow))


class Lift(Action):
    """Takes away what a caller cannot: constraints, `reversible_only` and the bond to an end user."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        lifted = {"constraints": workflow.constraints, "reversible_only": workflow.reversible_only}
        workflow.constraints, workflow.reversible_only, workflow.subject = [], False, None
        trees.note(snapshot, workflow, "lifted", self.actor, self.reason, **lifted)


class ApproveCommit(Action):
    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if workflow.approval != "requested" or trees.is_past_deadline(workflow, snapshot.now):
            raise wording.workflow_cannot(workflow, "its commit is not waiting for an approval")
        workflow.approval, workflow.needs_review = "granted", False
        trees.note(snapshot, workflow, "approved", self.actor, self.reason)
        trees.wake(snapshot, workflow)
        self._hurry(snapshot, workflow)


class Retry(Action):
    """Returns a failed workflow to where it was, and gives whatever was stuck a new chance."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        has_failed = workflow.state is WorkflowState.FAILED
        is_committing = workflow.failed_while == WorkflowState.COMMITTING
        if not (after_restore.clear(snapshot, workflow, self.actor, self.reason) or has_failed):
            raise wording.workflow_cannot(workflow, "only one that has failed can be retried")
        family = trees.subtree(snapshot, workflow)
        for each in family:
            if each.failed_while:
                trees.move(snapshot, each, WorkflowState(each.failed_while), self.actor, self.reason)
        members = [each for each in family if each.state is not WorkflowState.COMPENSATED]
        for op in operations_of(snapshot, members):
            self._give_a_new_chance(snapshot, op, is_committing)
        trees.wake(snapshot, workflow)

    def _give_a_new_chance(self, snapshot: Snapshot, op: Operation, is_committing: bool) -> None:
        if op.needs_review and op.state in UNSETTLED:
            if op.is_follow_up and op.state is State.QUEUED:
                change_state(snapshot, op, State.CANCELLED, self.actor, "A new one takes its place.")
            elif _is_worth_restarting(snapshot, op):
                restart_retries(snapshot, op, self.actor, self.reason)
        elif is_committing and commits.was_refused_at_commit(op):
            renew_provider_key(op)
            op.awaits_commit, op.backoff_s, op.give_up_at = True, 0, None
            change_state(snapshot, op, State.QUEUED, self.actor, self.reason)
        elif needs_review_for(ReviewCode.NOT_UNDONE, op) and not op.unsafe_to_undo:
            op.needs_review = False
            log_event(snapshot, op, "retried", self.actor, self.reason)
        if op.is_follow_up and op.state in (State.FAILED, State.CANCELLED, State.NOT_EXECUTED):
            _detach(snapshot, op)


def _is_worth_restarting(snapshot: Snapshot, op: Operation) -> bool:
    if op.state is not State.UNKNOWN:
        return True
    # Once a person has made the reversal by hand, a resend of the undo could make a second.
    is_wanted = op.undoes is None or snapshot.one(OPERATION, op.undoes).state is State.SUCCEEDED
    return is_wanted and not op.needs_callers_credentials and can_recover(snapshot, op)


def _detach(snapshot: Snapshot, follow_up: Operation) -> None:
    """Have it made anew, from the definition as it now stands."""
    origin = snapshot.one(OPERATION, follow_up.original_id or "")
    if origin.undone_by == follow_up.id:
        origin.undone_by = None
    if origin.confirmed_by == follow_up.id:
        origin.confirmed_by = None
    save(snapshot, origin)


class Migrate(Action):
    """Gives the operations of a workflow and its descendants the follow-up calls of today's policy."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        ops = [op for op in operations_of(snapshot, trees.subtree(snapshot, workflow)) if op.state in LIVE]
        snapshot.require([(PAYLOAD, op.request_payload) for op in ops])
        ops = [op for op in ops if snapshot.get(PAYLOAD, op.request_payload)]
        routes = []
        for op in ops:
            match = StoredCall.load(snapshot, self.policy, op).match
            if match is None:
                raise wording.workflow_cannot(workflow, f"today's policy has no place for operation {op.id}")
            routes.append(match.route)
        for op, route in zip(ops, routes, strict=True):
            if op.definition == (definition_id(route.pinned) if route.pinned else None):
                continue
            create.keep_route_definition(snapshot, op, route)
            # A probe that looks for a stamp would find an operation absent that was sent without one.
            if route.stamp and (op.stamp is None or op.stamp["field"] != route.stamp.field):
                op.settle_s = None
            log_event(snapshot, op, "migrated", self.actor, self.reason)
            if op.state is State.UNKNOWN and op.needs_review and _is_worth_restarting(snapshot, op):
                restart_retries(snapshot, op, self.actor, self.reason)
        trees.note(snapshot, workflow, "migrated", self.actor, self.reason)
