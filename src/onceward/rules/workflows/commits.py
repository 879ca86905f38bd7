"""Making a workflow final: confirm its reservations in order, then send the writes that waited for this.

A child's commit is provisional, so all of this happens once, for the whole tree, at the root's.
"""

from onceward.model.records import Delivery, Operation, Workflow
from onceward.model.snapshot import OPERATION, Snapshot
from onceward.model.states import UNSENT, UNSETTLED, State, WorkflowState
from onceward.policy.expressions import ExpressionError
from onceward.policy.loading.pinning import PinnedDefinition
from onceward.policy.problems import PolicyError
from onceward.policy.schema import Confirm
from onceward.rules import trees, variables, wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import conditions, restrictions
from onceward.rules.operations.lifecycle import PROXY, save
from onceward.rules.trees import describe, is_in_hand, operations_of, sent_order
from onceward.rules.variables import Variables
from onceward.rules.workflows import aborts, follow_ups
from onceward.rules.workflows.follow_ups import Impossible


def commit(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow, actor: str) -> None:
    """Begin the commit of an open workflow. Raises a `Refusal`, with nothing changed, if it may not."""
    if trees.is_past_deadline(workflow, snapshot.now):
        raise wording.workflow_cannot(workflow, "its deadline has passed, so it is being aborted")
    restrictions.check_not_paused(trees.lineage(snapshot, workflow))
    _check_all_is_settled(snapshot, workflow)
    rules = policy.workflows
    values = Variables(workflow=variables.of_workflow(snapshot, workflow.id, workflow.name, policy.limits))
    for rule in rules.invariants:
        conditions.require(rule.that, rule.message, values, opening="Nothing was committed")
    try:
        needs_approval = rules.approval is not None and (
            rules.approval.when is None or rules.approval.when.holds(values)
        )
    except ExpressionError:
        needs_approval = True

    trees.move(snapshot, workflow, WorkflowState.COMMITTING, actor)
    if needs_approval:
        workflow.approval, workflow.needs_review = "requested", True
        trees.note(snapshot, workflow, "approval_requested", actor)
    trees.wake(snapshot, workflow)


def carry_on(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> None:
    """Take the next step for a committing workflow."""
    if workflow.approval == "requested":
        return
    if workflow.root_id:
        trees.move(snapshot, workflow, WorkflowState.COMMITTED, PROXY, "It stands or falls with its parent.")
        return
    family = trees.subtree(snapshot, workflow)
    ops = operations_of(
        snapshot, [each for each in family if each is workflow or each.state is WorkflowState.COMMITTED]
    )
    try:
        if _confirm_next(snapshot, policy, workflow, ops) or _release_next(snapshot, ops):
            return
    except (Impossible, PolicyError) as error:
        trees.move(snapshot, workflow, WorkflowState.FAILED, PROXY, f"The commit needs a person: {error}.")
    else:
        trees.move(snapshot, workflow, WorkflowState.COMMITTED, PROXY)


def _check_all_is_settled(snapshot: Snapshot, workflow: Workflow) -> None:
    for op in operations_of(snapshot, [workflow]):
        if op.is_unsettled and not (op.awaits_commit or op.record_only):
            raise wording.workflow_cannot(workflow, f"it cannot commit while {describe(op)} is {op.state}")
    for child in trees.subtree(snapshot, workflow)[1:]:
        if child.state not in (WorkflowState.COMMITTED, WorkflowState.COMPENSATED):
            raise wording.workflow_cannot(
                workflow, f"it cannot commit while its child {child.name!r} is {child.state}"
            )


def _confirm_next(snapshot: Snapshot, policy: ActivePolicy, root: Workflow, ops: list[Operation]) -> bool:
    """False once every reservation is confirmed."""
    waiting = _unconfirmed(snapshot, policy, ops)
    if not waiting:
        return False
    op, pinned, confirm = waiting[0]
    if op.confirmed_by:
        _await_confirm(snapshot, root, op, snapshot.one(OPERATION, op.confirmed_by))
    elif expired := [
        each for each, _, rule in waiting if snapshot.timer_now >= (_expires_at(each, rule) or float("inf"))
    ]:
        aborts.abort(snapshot, root, PROXY, f"The reservation of {describe(expired[0])} has expired.")
    else:
        try:
            draft = follow_ups.draft(snapshot, policy, op, pinned, confirm)
        except Impossible as error:
            raise Impossible(f"{describe(op)}: {error}") from None
        _enqueue_confirm(snapshot, draft, _expires_at(op, confirm))
    return True


def _unconfirmed(
    snapshot: Snapshot, policy: ActivePolicy, ops: list[Operation]
) -> list[tuple[Operation, PinnedDefinition, Confirm]]:
    waiting = []
    for op in sorted(ops, key=sent_order):
        pinned = policy.pinned(snapshot, op) if op.state is State.SUCCEEDED and not op.is_follow_up else None
        is_confirmed = op.confirmed_by and snapshot.one(OPERATION, op.confirmed_by).state is State.SUCCEEDED
        if pinned and pinned.confirm and not is_confirmed:
            waiting.append((op, pinned, pinned.confirm))
    return waiting


def _await_confirm(snapshot: Snapshot, root: Workflow, op: Operation, confirm: Operation) -> None:
    if is_in_hand(confirm):
        return
    if confirm.state in UNSETTLED:
        raise Impossible(f"the confirm of {describe(op)} is {confirm.state} ({confirm.reason.rstrip('.')})")
    aborts.abort(snapshot, root, PROXY, f"The confirm of {describe(op)} is {confirm.state}. {confirm.reason}")


def _enqueue_confirm(snapshot: Snapshot, draft: follow_ups.Draft, expires_at: float | None) -> None:
    holder = follow_ups.made_by_a_caller(snapshot, draft)
    if holder is None:
        follow_ups.enqueue(snapshot, draft, deadline_at=expires_at)
    elif not follow_ups.stand_in(snapshot, draft, holder):
        raise Impossible(
            f"operation {holder.id} may be the same action as the confirm of {describe(draft.origin)}"
        )


def _expires_at(op: Operation, confirm: Confirm) -> float | None:
    return None if confirm.within is None else sent_order(op)[0] + confirm.within


def _release_next(snapshot: Snapshot, ops: list[Operation]) -> bool:
    """False once every `on_commit` write is done. One that was denied, or missed its deadline, is done."""
    for op in sorted(ops, key=lambda op: (op.created_at, op.position)):
        if op.delivery is Delivery.ON_COMMIT and op.state in UNSENT and op.awaits_commit:
            op.awaits_commit, op.retry_at = False, snapshot.timer_now
            save(snapshot, op)
            return True
        if op.delivery is Delivery.ON_COMMIT and is_in_hand(op):
            return True
        if op.delivery is Delivery.ON_COMMIT and (op.state in UNSETTLED or was_refused_at_commit(op)):
            raise Impossible(f"{describe(op)} is {op.state} ({op.reason.rstrip('.')})")
    return False


def was_refused_at_commit(op: Operation) -> bool:
    """An `on_commit` write that was sent and had no effect. It is still owed."""
    return (
        op.delivery is Delivery.ON_COMMIT
        and op.attempts > 0
        and op.state in (State.FAILED, State.NOT_EXECUTED)
    )
