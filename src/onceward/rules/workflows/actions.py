"""What a caller or an operator may ask of a workflow. Each is safe to repeat."""

from dataclasses import dataclass
from typing import ClassVar

from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import BY_ROOT, OPERATION, PAYLOAD, WORKFLOW, Lookup, Snapshot
from onceward.model.states import LIVE, UNDECIDED, UNSETTLED, State, WorkflowState
from onceward.rules import trees, wording
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.gates import restrictions
from onceward.rules.identity import keys
from onceward.rules.operations import create
from onceward.rules.operations.attempts import can_recover, renew_provider_key, restart
from onceward.rules.operations.lifecycle import CALLER, move, note, save
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.trees import operations_of
from onceward.rules.workflows import commitment, compensation, follow_ups, quarantine
from onceward.rules.workflows.progress import finish_what_can_be


@dataclass(slots=True)
class Action:
    creates: ClassVar = False
    """Whether it may come before the workflow's first write, which it then binds."""

    book: ActivePolicy
    caller: str
    name: str
    actor: str = CALLER
    reason: str = ""

    def needs(self) -> list[Lookup]:
        workflow_id = keys.workflow_id(self.caller, self.name)
        return [(WORKFLOW, workflow_id), (BY_ROOT, workflow_id)]

    def decide(self, ledger: Snapshot) -> Workflow:
        workflow_id = keys.workflow_id(self.caller, self.name)
        if not self.creates and ledger.get(WORKFLOW, workflow_id) is None:
            raise wording.no_such_workflow()
        workflow = trees.draft(ledger, self.book.policy.workflows, workflow_id, self.caller, self.name)
        self._apply(ledger, workflow)
        return workflow

    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        raise NotImplementedError

    def _hurry(self, ledger: Snapshot, workflow: Workflow) -> None:
        """Take the first step in this commit, rather than leave it to a worker."""
        finish_what_can_be(ledger, self.book, trees.subtree(ledger, trees.root_of(ledger, workflow)))


class Abort(Action):
    creates = True

    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        if trees.is_aborted(workflow):
            return
        # Nothing is confirmed before an approval. After a failed commit, going back is a person's choice.
        is_stuck = workflow.state is WorkflowState.FAILED and self.actor != CALLER
        if workflow.state not in UNDECIDED and workflow.approval != "requested" and not is_stuck:
            raise wording.workflow_cannot(workflow, "so it can no longer be aborted")
        compensation.abort(ledger, workflow, self.actor, self.reason or "It was aborted.")
        self._hurry(ledger, workflow)


class Commit(Action):
    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        if workflow.state in (WorkflowState.COMMITTING, WorkflowState.COMMITTED):
            return
        if workflow.state is not WorkflowState.OPEN:
            raise wording.workflow_cannot(workflow, "only one that is open can be committed")
        if workflow.running:
            raise wording.workflow_cannot(workflow, "its plan is still running, and will commit it")
        commitment.commit(ledger, self.book, workflow, self.actor)
        self._hurry(ledger, workflow)


@dataclass(slots=True)
class Run(Action):
    subject: str | None = None
    """The end user for whom its steps are sent."""

    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        if workflow.plan is None:
            raise wording.workflow_cannot(workflow, "it has no steps to run")
        if workflow.state is WorkflowState.PLANNED:
            restrictions.check_subject(trees.lineage(ledger, workflow), self.subject)
            workflow.running, workflow.subject = True, self.subject
            trees.move(ledger, workflow, WorkflowState.OPEN, self.actor)


class Pause(Action):
    creates = True

    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        if not workflow.paused:
            workflow.paused = True
            trees.note(ledger, workflow, "paused", self.actor, self.reason)


class Resume(Action):
    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        quarantine.clear(ledger, workflow, self.actor, self.reason)
        if not workflow.paused:
            return
        workflow.paused = False
        trees.note(ledger, workflow, "resumed", self.actor, self.reason)
        quarantine.unpark(ledger, trees.subtree(ledger, workflow))


class Lift(Action):
    """Takes away what a caller cannot: constraints, `reversible_only` and the bond to an end user."""

    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        lifted = {"constraints": workflow.constraints, "reversible_only": workflow.reversible_only}
        workflow.constraints, workflow.reversible_only, workflow.subject = [], False, None
        trees.note(ledger, workflow, "lifted", self.actor, self.reason, **lifted)


class ApproveCommit(Action):
    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        if workflow.approval != "requested" or trees.is_past_deadline(workflow, ledger.now):
            raise wording.workflow_cannot(workflow, "its commit is not waiting for an approval")
        workflow.approval, workflow.needs_review = "granted", False
        trees.note(ledger, workflow, "approved", self.actor, self.reason)
        trees.wake(ledger, workflow)
        self._hurry(ledger, workflow)


class Retry(Action):
    """Returns a failed workflow to where it was, and gives whatever was stuck a new chance."""

    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        has_failed = workflow.state is WorkflowState.FAILED
        is_committing = workflow.failed_while == WorkflowState.COMMITTING
        if not (quarantine.clear(ledger, workflow, self.actor, self.reason) or has_failed):
            raise wording.workflow_cannot(workflow, "only one that has failed can be retried")
        family = trees.subtree(ledger, workflow)
        for each in family:
            if each.failed_while:
                trees.move(ledger, each, WorkflowState(each.failed_while), self.actor, self.reason)
        members = [each for each in family if each.state is not WorkflowState.COMPENSATED]
        for op in operations_of(ledger, members):
            self._give_a_new_chance(ledger, op, is_committing)
        trees.wake(ledger, workflow)

    def _give_a_new_chance(self, ledger: Snapshot, op: Operation, is_committing: bool) -> None:
        if op.needs_review and op.state in UNSETTLED:
            if op.follows and op.state is State.QUEUED:
                move(ledger, op, State.CANCELLED, self.actor, "A new one takes its place.")
            elif _is_worth_restarting(ledger, op):
                restart(ledger, op, self.actor, self.reason)
        elif is_committing and commitment.was_refused_at_commit(op):
            renew_provider_key(op)
            op.held, op.backoff_s, op.give_up_at = True, 0, None
            move(ledger, op, State.QUEUED, self.actor, self.reason)
        elif op.needs_review and op.reason.startswith(follow_ups.NOT_UNDONE) and not op.unsafe_to_undo:
            op.needs_review = False
            note(ledger, op, "retried", self.actor, self.reason)
        if op.follows and op.state in (State.FAILED, State.CANCELLED, State.NOT_EXECUTED):
            _detach(ledger, op)


def _is_worth_restarting(ledger: Snapshot, op: Operation) -> bool:
    if op.state is not State.UNKNOWN:
        return True
    # Once a person has made the reversal by hand, a resend of the undo could make a second.
    is_wanted = op.undoes is None or ledger.one(OPERATION, op.undoes).state is State.SUCCEEDED
    return is_wanted and op.credential is None and can_recover(ledger, op)


def _detach(ledger: Snapshot, follow_up: Operation) -> None:
    """Have it made anew, from the definition as it now stands."""
    origin = ledger.one(OPERATION, follow_up.follows or "")
    if origin.undone_by == follow_up.id:
        origin.undone_by = None
    if origin.confirmed_by == follow_up.id:
        origin.confirmed_by = None
    save(ledger, origin)


class Migrate(Action):
    """Gives the operations of a workflow and its descendants the follow-up calls of today's policy."""

    def _apply(self, ledger: Snapshot, workflow: Workflow) -> None:
        ops = [op for op in operations_of(ledger, trees.subtree(ledger, workflow)) if op.state in LIVE]
        ledger.require([(PAYLOAD, op.request_payload) for op in ops])
        ops = [op for op in ops if ledger.get(PAYLOAD, op.request_payload)]
        routes = []
        for op in ops:
            match = StoredCall.load(ledger, self.book, op).match
            if match is None:
                raise wording.workflow_cannot(workflow, f"today's policy has no place for operation {op.id}")
            routes.append(match.route)
        for op, route in zip(ops, routes, strict=True):
            if op.definition == (definition_id(route.pinned) if route.pinned else None):
                continue
            create.pin(ledger, op, route)
            # A probe that looks for a stamp would find an operation absent that was sent without one.
            if route.stamp and (op.stamp is None or op.stamp["field"] != route.stamp.field):
                op.settle_s = None
            note(ledger, op, "migrated", self.actor, self.reason)
            if op.state is State.UNKNOWN and op.needs_review and _is_worth_restarting(ledger, op):
                restart(ledger, op, self.actor, self.reason)
        trees.note(ledger, workflow, "migrated", self.actor, self.reason)
