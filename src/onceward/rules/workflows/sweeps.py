"""Applies an operator's `resume`, `retry` or `migrate` to each operation of a workflow and its descendants.

The action itself deals with the first page of operations. If there are more, it leaves a `Sweep` in the root
of the tree, and the workflow worker takes a page at a time. Commits and aborts in that tree wait for it.
"""

from dataclasses import dataclass

from onceward.model.progress import Sweep, SweepKind
from onceward.model.records import Operation, ReviewCode, Workflow, needs_review_for
from onceward.model.snapshot import OPERATION, PAYLOAD, WORKFLOW, Snapshot, for_each
from onceward.model.states import LIVE, UNSETTLED, State, WorkflowState
from onceward.policy.schema import Route
from onceward.rules import scans, trees, wording
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.operations import create
from onceward.rules.operations.attempts import can_recover, renew_provider_key, restart_retries
from onceward.rules.operations.lifecycle import change_state, log_event, save
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.workflows import commits


def begin(snapshot: Snapshot, policy: ActivePolicy, sweep: Sweep, reason: str) -> None:
    """Raises a `Refusal`, with nothing changed, if a `migrate` has no route for a call of the first page."""
    top = snapshot.one(WORKFLOW, sweep.workflow_id)
    root = trees.root_of(snapshot, top)
    _Sweeper(snapshot, policy, sweep, reason).take_page()
    if sweep.scanned_to:
        others = [each for each in root.sweeps if (each.kind, each.workflow_id) != (sweep.kind, top.id)]
        root.sweeps = [*others, sweep]
        trees.wake(snapshot, root)
    trees.wake_those_under_way(snapshot, trees.lineage(snapshot, top) + trees.subtree(snapshot, top))


def advance(snapshot: Snapshot, policy: ActivePolicy, root: Workflow) -> None:
    """Take the next page of the tree's oldest sweep."""
    # The operator's reason is in the workflow's event. It may hold a secret, so the sweep does not keep it.
    _Sweeper(snapshot, policy, root.sweeps[0], reason="").take_page()
    if root.sweeps[0].scanned_to is None:
        del root.sweeps[0]
    if root.sweeps:
        trees.wake(snapshot, root)
    else:
        trees.wake_those_under_way(snapshot, trees.subtree(snapshot, root))


@dataclass(slots=True)
class _Sweeper:
    snapshot: Snapshot
    policy: ActivePolicy
    sweep: Sweep
    reason: str

    def take_page(self) -> None:
        snapshot, sweep = self.snapshot, self.sweep
        top = snapshot.one(WORKFLOW, sweep.workflow_id)
        page = scans.next_page(snapshot, trees.subtree(snapshot, top), sweep.scanned_to, self._is_included)
        if sweep.kind is SweepKind.MIGRATE:
            for_each(self._current_routes(top, page.ops), lambda pair: self._migrate(*pair))
        else:
            for_each(page.ops, self._resume if sweep.kind is SweepKind.RESUME else self._retry)
        sweep.scanned_to = page.next

    def _is_included(self, workflow: Workflow) -> bool:
        is_retry = self.sweep.kind in (SweepKind.RETRY_COMMIT, SweepKind.RETRY_ABORT)
        return not (is_retry and workflow.state is WorkflowState.COMPENSATED)

    def _resume(self, op: Operation) -> None:
        """After a restore, and also during a pause, the outbox makes a call wait by clearing `retry_at`."""
        if op.state is State.QUEUED and op.retry_at is None:
            op.retry_at, op.give_up_at = self.snapshot.timer_now, None
            save(self.snapshot, op)

    def _retry(self, op: Operation) -> None:
        snapshot, actor = self.snapshot, self.sweep.actor
        if op.needs_review and op.state in UNSETTLED:
            # The operation's delivery or recovery was given up.
            if op.is_undo_or_confirm and op.state is State.QUEUED:
                change_state(snapshot, op, State.CANCELLED, actor, "A new one takes its place.")
            elif _is_worth_restarting(snapshot, op):
                restart_retries(snapshot, op, actor, self.reason)
        elif self.sweep.kind is SweepKind.RETRY_COMMIT and commits.is_failed_on_commit_write(op):
            # The write waits for the commit again, which releases it in its turn.
            renew_provider_key(op)
            op.awaits_commit, op.backoff_s, op.give_up_at = True, 0, None
            change_state(snapshot, op, State.QUEUED, actor, self.reason)
        elif needs_review_for(ReviewCode.NOT_UNDONE, op) and not op.unsafe_to_undo:
            # Once the flag is gone, the abort tries again to make the operation's undo.
            op.needs_review = False
            log_event(snapshot, op, "retried", actor, self.reason)
        if op.is_undo_or_confirm and op.state in (State.FAILED, State.CANCELLED, State.NOT_EXECUTED):
            _unlink_from_original(snapshot, op)

    def _current_routes(self, top: Workflow, ops: list[Operation]) -> list[tuple[Operation, Route]]:
        """Every route is found first, because a command may refuse only before it has changed anything."""
        snapshot, live = self.snapshot, [op for op in ops if op.state in LIVE]
        snapshot.require([(PAYLOAD, op.request_payload) for op in live])
        routes = []
        for op in live:
            if snapshot.get(PAYLOAD, op.request_payload) is None:
                continue  # An operation whose request has expired cannot be matched to a route.
            if match := StoredCall.load(snapshot, self.policy, op).match:
                routes.append((op, match.route))
            elif self.sweep.scanned_to is None:
                raise wording.workflow_in_wrong_state(
                    top, f"today's policy has no place for operation {op.id}"
                )
        return routes

    def _migrate(self, op: Operation, route: Route) -> None:
        snapshot, actor = self.snapshot, self.sweep.actor
        current_definition = definition_id(route.pinned) if route.pinned else None
        # A function's probe comes from its program, and so does its undo unless the policy has one.
        if op.definition == current_definition or (op.is_function and not route.undo):
            return
        if op.is_function:
            route = route.model_copy(update={"function_settle_s": op.settle_s})
        create.keep_route_definition(snapshot, op, route)
        # A probe that looks for a stamp would report an operation absent that was sent without that stamp.
        # Such an operation gets no probe.
        if route.stamp and (op.stamp is None or op.stamp["field"] != route.stamp.field):
            op.settle_s = None
        log_event(snapshot, op, "migrated", actor, self.reason)
        if op.state is State.UNKNOWN and op.needs_review and _is_worth_restarting(snapshot, op):
            restart_retries(snapshot, op, actor, self.reason)


def _is_worth_restarting(snapshot: Snapshot, op: Operation) -> bool:
    """Whether a worker can, and should, get further with an unsettled operation that was given up."""
    if op.state is not State.UNKNOWN:
        return True
    # If a person has reversed the original by hand, a resend of its undo could reverse it a second time.
    is_wanted = op.undoes is None or snapshot.one(OPERATION, op.undoes).state is State.SUCCEEDED
    return is_wanted and not op.needs_callers_retry and can_recover(snapshot, op)


def _unlink_from_original(snapshot: Snapshot, follow_up: Operation) -> None:
    """Make the original forget an undo or a confirm that had no effect, so that a new one is made.

    The new one comes from the original's definition as it is then, which `Migrate` may have replaced.
    """
    if (original := snapshot.get(OPERATION, follow_up.original_id or "")) is None:
        return  # Retention has removed it.
    if original.undone_by == follow_up.id:
        original.undone_by = None
    if original.confirmed_by == follow_up.id:
        original.confirmed_by = None
    save(snapshot, original)
