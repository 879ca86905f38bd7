"""Commits a workflow: confirms its reservations in order, and then sends its `on_commit` writes in order.

`begin` makes the workflow `committing`, and `advance` then runs each time that it is woken. A confirm
that is refused or too late aborts the workflow. Whatever else goes wrong leaves it `failed`, for an operator.

A child's commit is provisional and sends nothing. The root's commit does the work for the whole tree.
"""

from functools import partial
from typing import NamedTuple

from onceward.model import pages
from onceward.model.pages import recorded_order
from onceward.model.records import Delivery, Operation, Workflow
from onceward.model.snapshot import OPERATION, Snapshot
from onceward.model.states import UNSENT, UNSETTLED, State, WorkflowState
from onceward.policy.expressions import ExpressionError
from onceward.policy.loading.pinning import PinnedDefinition
from onceward.policy.problems import PolicyError
from onceward.policy.schema import Confirm, WorkflowRules
from onceward.rules import scans, trees, wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.evaluation import variables
from onceward.rules.evaluation.variables import MAX_OPERATIONS_AT_COMMIT, LazyVariables
from onceward.rules.gates import conditions, restrictions
from onceward.rules.operations.lifecycle import PROXY, save
from onceward.rules.trees import describe_operation, is_worth_waiting_for, operations_of, sent_order
from onceward.rules.workflows import aborts, follow_ups, ordered_lists, surveys
from onceward.rules.workflows.follow_ups import NeedsOperator

LISTED_AT_ONCE = 10
"""Confirms are sent one at a time, and each step reads this many of the listed operations."""


def begin(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow, actor: str) -> None:
    """Begin the commit of an open workflow. Raises a `Refusal`, with nothing changed, if it cannot commit."""
    if trees.is_aborted_by_deadline(workflow, snapshot.now):
        raise wording.workflow_in_wrong_state(workflow, "its deadline has passed, so it is being aborted")
    restrictions.check_not_paused(trees.lineage(snapshot, workflow))
    _check_nothing_is_unfinished(snapshot, workflow)
    values = LazyVariables(
        workflow=variables.workflow_variable(
            snapshot, workflow.id, workflow.name, policy.limits, MAX_OPERATIONS_AT_COMMIT
        )
    )
    for invariant in policy.workflows.invariants:
        conditions.require(invariant.that, invariant.message, values, opening="Nothing was committed")
    needs_approval = _needs_approval(policy.workflows, values)

    trees.change_state(snapshot, workflow, WorkflowState.COMMITTING, actor)
    if needs_approval:
        workflow.approval, workflow.needs_review = "requested", True
        trees.log_event(snapshot, workflow, "approval_requested", actor)


def advance(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> None:
    """Take the next step for a committing workflow: wait, confirm, release a write or finish."""
    if workflow.approval == "requested":
        return
    if workflow.root_id:
        reason = "It stands or falls with its parent."
        trees.change_state(snapshot, workflow, WorkflowState.COMMITTED, PROXY, reason)
        return
    try:
        if surveys.is_working(workflow):
            step = partial(_take_step, snapshot, policy, workflow, all_ops=None)
            surveys.work_on_list(snapshot, workflow, LISTED_AT_ONCE, step)
        elif _scan_shows_nothing_to_do(snapshot, policy, workflow):
            trees.change_state(snapshot, workflow, WorkflowState.COMMITTED, PROXY)
    except (NeedsOperator, PolicyError) as error:
        reason = f"The commit needs a person: {error}."
        trees.change_state(snapshot, workflow, WorkflowState.FAILED, PROXY, reason)


def _scan_shows_nothing_to_do(snapshot: Snapshot, policy: ActivePolicy, root: Workflow) -> bool:
    """Look at the tree's next page of operations, and take the next step if that page is the only one."""
    page = surveys.next_page(
        snapshot, root, lambda each: each is root or each.state is WorkflowState.COMMITTED
    )
    if surveys.is_only_page(root, page):
        return not _take_step(snapshot, policy, root, page.ops, all_ops=page.ops)

    reservations, progress = _unconfirmed_reservations(snapshot, policy, page.ops), surveys.progress_of(root)
    without_confirm = [each for each in reservations if not each.op.confirmed_by]
    if _abort_if_expired(snapshot, root, without_confirm):
        return False
    times = (progress.expires_at, *(each.expires_at for each in without_confirm))
    progress.expires_at = min(filter(None, times), default=None)
    # The first digit of a rank puts all the confirms before all the `on_commit` writes.
    work = [(f"1{ordered_lists.rank(sent_order(each.op))}", each.op) for each in reservations]
    work += [(f"2{ordered_lists.rank(recorded_order(op))}", op) for op in _owed_on_commit_writes(page.ops)]
    return surveys.end_page(snapshot, policy, root, page, work)


def _take_step(
    snapshot: Snapshot,
    policy: ActivePolicy,
    root: Workflow,
    ops: list[Operation],
    all_ops: list[Operation] | None,
) -> bool:
    """See to the first of the operations that the commit is not done with. Returns False if there is none.

    `all_ops` is as `follow_ups.find_callers_equivalent` takes it.
    """
    if reservations := _unconfirmed_reservations(snapshot, policy, ops):
        _advance_confirms(snapshot, policy, root, reservations, all_ops)
    elif writes := _owed_on_commit_writes(ops):
        _advance_on_commit_write(snapshot, writes[0])
    else:
        return False
    return True


def is_failed_on_commit_write(op: Operation) -> bool:
    """Whether the operation is an `on_commit` write that was sent and had no effect, and so is still owed."""
    return (
        op.delivery is Delivery.ON_COMMIT
        and op.attempts > 0
        and op.state in (State.FAILED, State.NOT_EXECUTED)
    )


# Before the commit begins.


def _check_nothing_is_unfinished(snapshot: Snapshot, workflow: Workflow) -> None:
    """Refuse the commit while one of the workflow's writes is unsettled, or a descendant has not ended."""
    if workflow.operations > scans.PAGE_OPERATIONS:
        unfinished = pages.unfinished_writes(snapshot, workflow.id)
    else:
        unfinished = [op for op in operations_of(snapshot, [workflow]) if op.keeps_commit_waiting]
    if unfinished:
        raise wording.workflow_in_wrong_state(
            workflow, f"it cannot commit while {describe_operation(unfinished[0])} is {unfinished[0].state}"
        )
    for child in trees.subtree(snapshot, workflow)[1:]:
        if child.state not in (WorkflowState.COMMITTED, WorkflowState.COMPENSATED):
            raise wording.workflow_in_wrong_state(
                workflow, f"it cannot commit while its child {child.name!r} is {child.state}"
            )


def _needs_approval(rules: WorkflowRules, values: LazyVariables) -> bool:
    """Whether `workflows.approval` applies to this commit. It does if its `when` cannot be evaluated."""
    if rules.approval is None:
        return False
    try:
        return rules.approval.when is None or rules.approval.when.holds(values)
    except ExpressionError:
        return True


# Confirming reservations.


class _Reservation(NamedTuple):
    """A write that has succeeded, and whose route had a `confirm` when the write was recorded."""

    op: Operation
    pinned: PinnedDefinition
    confirm_rule: Confirm

    @property
    def expires_at(self) -> float | None:
        """When `confirm.within` runs out, on the timer clock."""
        within_s = self.confirm_rule.within
        return None if within_s is None else trees.sent_time(self.op) + within_s

    def has_expired(self, timer_now: float) -> bool:
        return self.expires_at is not None and timer_now >= self.expires_at


def _unconfirmed_reservations(
    snapshot: Snapshot, policy: ActivePolicy, ops: list[Operation]
) -> list[_Reservation]:
    """Return the reservations whose confirm has not succeeded, in the order in which they were sent."""
    snapshot.require([(OPERATION, op.confirmed_by) for op in ops if op.confirmed_by])
    reservations = []
    for op in sorted(ops, key=sent_order):
        pinned = (
            policy.pinned(snapshot, op) if op.state is State.SUCCEEDED and not op.is_undo_or_confirm else None
        )
        is_confirmed = op.confirmed_by and snapshot.one(OPERATION, op.confirmed_by).state is State.SUCCEEDED
        if pinned and pinned.confirm and not is_confirmed:
            reservations.append(_Reservation(op, pinned, pinned.confirm))
    return reservations


def _advance_confirms(
    snapshot: Snapshot,
    policy: ActivePolicy,
    root: Workflow,
    unconfirmed: list[_Reservation],
    all_ops: list[Operation] | None,
) -> None:
    """Look at the first reservation's confirm, or queue it. None is queued once any reservation expires."""
    first = unconfirmed[0]
    if first.op.confirmed_by:
        _wait_for_confirm(snapshot, root, first.op, snapshot.one(OPERATION, first.op.confirmed_by))
    elif root.progress and root.progress.expires_at and snapshot.timer_now >= root.progress.expires_at:
        surveys.begin_again(snapshot, root)  # A scan shows whether that reservation was confirmed in time.
    elif not _abort_if_expired(snapshot, root, unconfirmed):
        _queue_confirm(snapshot, policy, first, all_ops)


def _abort_if_expired(snapshot: Snapshot, root: Workflow, reservations: list[_Reservation]) -> bool:
    if expired := [each.op for each in reservations if each.has_expired(snapshot.timer_now)]:
        aborts.begin(
            snapshot, root, PROXY, f"The reservation of {describe_operation(expired[0])} has expired."
        )
    return bool(expired)


def _wait_for_confirm(snapshot: Snapshot, root: Workflow, original: Operation, confirm: Operation) -> None:
    """Do nothing while the confirm may yet succeed. Fail if it is stuck, and abort if it had no effect."""
    if is_worth_waiting_for(confirm):
        return
    status = f"confirm of {describe_operation(original)} is {confirm.state}"
    if confirm.state in UNSETTLED:
        raise NeedsOperator(f"the {status} ({confirm.reason.rstrip('.')})")
    aborts.begin(snapshot, root, PROXY, f"The {status}. {confirm.reason}")


def _queue_confirm(
    snapshot: Snapshot, policy: ActivePolicy, reservation: _Reservation, all_ops: list[Operation] | None
) -> None:
    """Queue the reservation's confirm, unless a caller has already made that call itself."""
    op, pinned, confirm_rule = reservation
    snapshot.require(follow_ups.rows_needed_for([op]))
    try:
        confirm = follow_ups.prepare(snapshot, policy, op, pinned, confirm_rule)
        callers_op = follow_ups.find_callers_equivalent(snapshot, confirm, all_ops)
    except NeedsOperator as error:
        raise NeedsOperator(f"{describe_operation(op)}: {error}") from None
    if callers_op is None:
        follow_ups.enqueue(snapshot, confirm, deadline_at=reservation.expires_at)
    elif not follow_ups.count_as_follow_up(snapshot, confirm, callers_op):
        raise NeedsOperator(
            f"operation {callers_op.id} may be the same action as the confirm of {describe_operation(op)}"
        )


# Sending the `on_commit` writes.


def _owed_on_commit_writes(ops: list[Operation]) -> list[Operation]:
    """Return the `on_commit` writes that the commit is not done with, the earliest first.

    The commit is done with a write that was cancelled because it was denied or missed its deadline.
    """
    writes = sorted((op for op in ops if op.delivery is Delivery.ON_COMMIT), key=recorded_order)
    return [
        op
        for op in writes
        if op.state in UNSETTLED or is_worth_waiting_for(op) or is_failed_on_commit_write(op)
    ]


def _advance_on_commit_write(snapshot: Snapshot, op: Operation) -> None:
    """Release the write to the outbox, or wait for it. Raises `NeedsOperator` if it failed or is stuck."""
    if op.state in UNSENT and op.awaits_commit:
        op.awaits_commit, op.retry_at = False, snapshot.timer_now
        save(snapshot, op)
    elif not is_worth_waiting_for(op):
        raise NeedsOperator(f"{describe_operation(op)} is {op.state} ({op.reason.rstrip('.')})")
