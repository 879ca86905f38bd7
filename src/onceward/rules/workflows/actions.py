"""The commands by which a caller or an operator acts on a workflow, such as `abort`, `commit` and `retry`.

Each is safe to repeat. A command only begins an abort, a commit or a plan, and the workflow worker then
carries it on with `progress.AdvanceTree`.
"""

from dataclasses import dataclass
from typing import ClassVar

from onceward.model.records import Operation, ReviewCode, Workflow, needs_review_for
from onceward.model.snapshot import BY_ROOT, OPERATION, PAYLOAD, WORKFLOW, Lookup, Snapshot
from onceward.model.states import LIVE, UNDECIDED, UNSETTLED, State, WorkflowState
from onceward.policy.schema import Route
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
from onceward.rules.workflows.progress import advance_commits_and_aborts


@dataclass(slots=True)
class Action:
    """A command for the workflow that `caller` calls `name`. It returns the workflow as it leaves it."""

    may_create_workflow: ClassVar = False
    """The action may come before the workflow's first write, and then applies to the writes that follow."""

    policy: ActivePolicy
    caller: str
    name: str
    actor: str = CALLER
    """Who acts, for the audit trail: the caller or an operator."""
    reason: str = ""

    def needs(self) -> list[Lookup]:
        workflow_id = keys.workflow_id(self.caller, self.name)
        return [(WORKFLOW, workflow_id), (BY_ROOT, workflow_id)]

    def decide(self, snapshot: Snapshot) -> Workflow:
        workflow_id = keys.workflow_id(self.caller, self.name)
        if not self.may_create_workflow and snapshot.get(WORKFLOW, workflow_id) is None:
            raise wording.no_such_workflow()
        workflow = trees.get_or_new(snapshot, self.policy.workflows, workflow_id, self.caller, self.name)
        self._apply(snapshot, workflow)
        return workflow

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        raise NotImplementedError

    def _advance_at_once(self, snapshot: Snapshot, workflow: Workflow) -> None:
        """Take the next step of a commit or an abort within this command, without waiting for a worker."""
        advance_commits_and_aborts(snapshot, self.policy, trees.whole_tree(snapshot, workflow))


class Abort(Action):
    """Close the workflow and its descendants, and begin to undo their writes."""

    may_create_workflow = True

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if trees.is_aborted(workflow):
            return
        may_abort = (
            workflow.state in UNDECIDED
            # A commit that waits for its approval has confirmed nothing yet.
            or workflow.approval == "requested"
            # Only an operator may choose to go back after a commit has failed.
            or (workflow.state is WorkflowState.FAILED and self.actor != CALLER)
        )
        if not may_abort:
            raise wording.workflow_in_wrong_state(workflow, "so it can no longer be aborted")
        aborts.begin(snapshot, workflow, self.actor, self.reason or "It was aborted.")
        self._advance_at_once(snapshot, workflow)


class Commit(Action):
    """Begin the commit of an open workflow."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if workflow.state in (WorkflowState.COMMITTING, WorkflowState.COMMITTED):
            return
        if workflow.state is not WorkflowState.OPEN:
            raise wording.workflow_in_wrong_state(workflow, "only one that is open can be committed")
        if workflow.running:
            raise wording.workflow_in_wrong_state(workflow, "its plan is still running, and will commit it")
        commits.begin(snapshot, self.policy, workflow, self.actor)
        self._advance_at_once(snapshot, workflow)


@dataclass(slots=True)
class Run(Action):
    """Start the workflow's plan, unless it has been started already."""

    subject: str | None = None
    """The end user for whom the plan's steps are sent."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if workflow.plan is None:
            raise wording.workflow_in_wrong_state(workflow, "it has no steps to run")
        if workflow.state is WorkflowState.PLANNED:
            restrictions.check_subject(trees.lineage(snapshot, workflow), self.subject)
            workflow.running, workflow.subject = True, self.subject
            trees.change_state(snapshot, workflow, WorkflowState.OPEN, self.actor)


class Pause(Action):
    """Stop the writes and commits of the workflow and its descendants until an operator resumes it."""

    may_create_workflow = True

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if not workflow.paused:
            workflow.paused = True
            trees.log_event(snapshot, workflow, "paused", self.actor, self.reason)


class Resume(Action):
    """End a pause. After a restore, this also says that the operator has checked the workflow's tree."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        after_restore.mark_as_checked(snapshot, workflow, self.actor, self.reason)
        if not workflow.paused:
            return
        workflow.paused = False
        trees.log_event(snapshot, workflow, "resumed", self.actor, self.reason)
        after_restore.resume_sending(snapshot, trees.subtree(snapshot, workflow))


class Lift(Action):
    """Remove the restrictions that a caller can only add: constraints, `reversible_only` and the end user."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        lifted = {"constraints": workflow.constraints, "reversible_only": workflow.reversible_only}
        workflow.constraints, workflow.reversible_only, workflow.subject = [], False, None
        trees.log_event(snapshot, workflow, "lifted", self.actor, self.reason, **lifted)


class ApproveCommit(Action):
    """Let a commit go ahead that is waiting for an operator's approval."""

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        if workflow.approval != "requested" or trees.is_aborted_by_deadline(workflow, snapshot.now):
            raise wording.workflow_in_wrong_state(workflow, "its commit is not waiting for an approval")
        workflow.approval, workflow.needs_review = "granted", False
        trees.log_event(snapshot, workflow, "approved", self.actor, self.reason)
        trees.wake(snapshot, workflow)
        self._advance_at_once(snapshot, workflow)


class Retry(Action):
    """Return a failed workflow to the commit or the abort in which it failed, and retry what was stuck.

    After a restore, this also says that the operator has checked the workflow's tree.
    """

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        # These two come first, because `mark_as_checked` may change the workflow's state.
        had_failed = workflow.state is WorkflowState.FAILED
        is_commit = workflow.failed_while == WorkflowState.COMMITTING
        was_restored = after_restore.mark_as_checked(snapshot, workflow, self.actor, self.reason)
        if not (was_restored or had_failed):
            raise wording.workflow_in_wrong_state(workflow, "only one that has failed can be retried")
        subtree = trees.subtree(snapshot, workflow)
        for each in subtree:
            if each.failed_while:
                trees.change_state(snapshot, each, WorkflowState(each.failed_while), self.actor, self.reason)
        not_compensated = [each for each in subtree if each.state is not WorkflowState.COMPENSATED]
        for op in operations_of(snapshot, not_compensated):
            self._retry_operation(snapshot, op, is_commit)
        trees.wake(snapshot, workflow)

    def _retry_operation(self, snapshot: Snapshot, op: Operation, is_commit: bool) -> None:
        if op.needs_review and op.state in UNSETTLED:
            # The operation's delivery or recovery was given up.
            if op.is_undo_or_confirm and op.state is State.QUEUED:
                change_state(snapshot, op, State.CANCELLED, self.actor, "A new one takes its place.")
            elif _is_worth_restarting(snapshot, op):
                restart_retries(snapshot, op, self.actor, self.reason)
        elif is_commit and commits.is_failed_on_commit_write(op):
            # The write waits for the commit again, which releases it in its turn.
            renew_provider_key(op)
            op.awaits_commit, op.backoff_s, op.give_up_at = True, 0, None
            change_state(snapshot, op, State.QUEUED, self.actor, self.reason)
        elif needs_review_for(ReviewCode.NOT_UNDONE, op) and not op.unsafe_to_undo:
            # Once the flag is gone, the abort tries again to make the operation's undo.
            op.needs_review = False
            log_event(snapshot, op, "retried", self.actor, self.reason)
        if op.is_undo_or_confirm and op.state in (State.FAILED, State.CANCELLED, State.NOT_EXECUTED):
            _unlink_from_original(snapshot, op)


class Migrate(Action):
    """Give the operations of a workflow and its descendants the follow-up calls of the current policy.

    An operation otherwise keeps the probe, undo and confirm that its route had when it was recorded.
    """

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        ops = [op for op in operations_of(snapshot, trees.subtree(snapshot, workflow)) if op.state in LIVE]
        snapshot.require([(PAYLOAD, op.request_payload) for op in ops])
        # An operation whose request has expired cannot be matched to a route.
        ops = [op for op in ops if snapshot.get(PAYLOAD, op.request_payload)]
        # Every route is found first, because a command may refuse only before it has changed anything.
        routes = [self._current_route(snapshot, workflow, op) for op in ops]
        for op, route in zip(ops, routes, strict=True):
            self._migrate_operation(snapshot, op, route)
        trees.log_event(snapshot, workflow, "migrated", self.actor, self.reason)

    def _current_route(self, snapshot: Snapshot, workflow: Workflow, op: Operation) -> Route:
        match = StoredCall.load(snapshot, self.policy, op).match
        if match is None:
            raise wording.workflow_in_wrong_state(
                workflow, f"today's policy has no place for operation {op.id}"
            )
        return match.route

    def _migrate_operation(self, snapshot: Snapshot, op: Operation, route: Route) -> None:
        current_definition = definition_id(route.pinned) if route.pinned else None
        if op.definition == current_definition:
            return
        create.keep_route_definition(snapshot, op, route)
        # A probe that looks for a stamp would report an operation absent that was sent without that stamp.
        # Such an operation gets no probe.
        if route.stamp and (op.stamp is None or op.stamp["field"] != route.stamp.field):
            op.settle_s = None
        log_event(snapshot, op, "migrated", self.actor, self.reason)
        if op.state is State.UNKNOWN and op.needs_review and _is_worth_restarting(snapshot, op):
            restart_retries(snapshot, op, self.actor, self.reason)


def _is_worth_restarting(snapshot: Snapshot, op: Operation) -> bool:
    """Whether a worker can, and should, get further with an unsettled operation that was given up."""
    if op.state is not State.UNKNOWN:
        return True
    # If a person has reversed the original by hand, a resend of its undo could reverse it a second time.
    is_wanted = op.undoes is None or snapshot.one(OPERATION, op.undoes).state is State.SUCCEEDED
    return is_wanted and not op.needs_callers_credentials and can_recover(snapshot, op)


def _unlink_from_original(snapshot: Snapshot, follow_up: Operation) -> None:
    """Make the original forget an undo or a confirm that had no effect, so that a new one is made.

    The new one comes from the original's definition as it is then, which `Migrate` may have replaced.
    """
    original = snapshot.one(OPERATION, follow_up.original_id or "")
    if original.undone_by == follow_up.id:
        original.undone_by = None
    if original.confirmed_by == follow_up.id:
        original.confirmed_by = None
    save(snapshot, original)
