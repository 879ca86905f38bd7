"""The commands by which a caller or an operator acts on a workflow, such as `abort`, `commit` and `retry`.

Each is safe to repeat. A command only begins an abort, a commit or a plan, and the workflow worker then
carries it on with `progress.AdvanceWorkflow`.
"""

from dataclasses import dataclass
from typing import ClassVar

from onceward.model.progress import Sweep, SweepKind
from onceward.model.records import Workflow
from onceward.model.snapshot import WORKFLOW, Lookup, Snapshot
from onceward.model.states import UNDECIDED, WorkflowState
from onceward.rules import trees, wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import restrictions
from onceward.rules.identity import keys
from onceward.rules.operations.lifecycle import CALLER
from onceward.rules.workflows import aborts, after_restore, commits, sweeps
from onceward.rules.workflows.progress import advance_commit_or_abort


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
        return [(WORKFLOW, keys.workflow_id(self.caller, self.name))]

    def decide(self, snapshot: Snapshot) -> Workflow:
        workflow_id = keys.workflow_id(self.caller, self.name)
        # A new workflow takes its deadline and restrictions from the policy.
        may_create = self.may_create_workflow and not self.policy.is_absent
        if not may_create and snapshot.get(WORKFLOW, workflow_id) is None:
            raise wording.no_such_workflow()
        workflow = trees.get_or_new(snapshot, self.policy.workflows, workflow_id, self.caller, self.name)
        self._apply(snapshot, workflow)
        return workflow

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        raise NotImplementedError

    def _advance_at_once(self, snapshot: Snapshot, workflow: Workflow) -> None:
        """Take the next step of a commit or an abort within this command, without waiting for a worker."""
        # Undos and confirms are built from the policy's upstreams. On a shared ledger, an abort may need
        # another policy's, so it is left to the workers, each of which can pass it by.
        if not (self.policy.is_absent or (self.policy.shares_ledger and trees.is_aborted(workflow))):
            advance_commit_or_abort(snapshot, self.policy, workflow)

    def _sweep(self, snapshot: Snapshot, workflow: Workflow, kind: SweepKind) -> None:
        sweeps.begin(snapshot, self.policy, Sweep(kind, workflow.id, self.actor), self.reason)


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
        after_restore.mark_as_checked(snapshot, self.policy, workflow, self.actor, self.reason)
        if not workflow.paused:
            return
        workflow.paused = False
        trees.log_event(snapshot, workflow, "resumed", self.actor, self.reason)
        self._sweep(snapshot, workflow, SweepKind.RESUME)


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
        was_restored = after_restore.mark_as_checked(snapshot, self.policy, workflow, self.actor, self.reason)
        if not (was_restored or had_failed):
            raise wording.workflow_in_wrong_state(workflow, "only one that has failed can be retried")
        for each in trees.subtree(snapshot, workflow):
            if each.failed_while:
                trees.change_state(snapshot, each, WorkflowState(each.failed_while), self.actor, self.reason)
        self._sweep(snapshot, workflow, SweepKind.RETRY_COMMIT if is_commit else SweepKind.RETRY_ABORT)


class Migrate(Action):
    """Give the operations of a workflow and its descendants the follow-up calls of the current policy.

    An operation otherwise keeps the probe, undo and confirm that its route had when it was recorded.
    """

    def _apply(self, snapshot: Snapshot, workflow: Workflow) -> None:
        self._sweep(snapshot, workflow, SweepKind.MIGRATE)
        trees.log_event(snapshot, workflow, "migrated", self.actor, self.reason)
