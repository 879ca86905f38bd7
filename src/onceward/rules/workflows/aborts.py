"""Putting the world back: cancel what was not sent, wait for what may have been, undo the rest in reverse.

A workflow is `compensated` only when no effect is left. Whatever cannot be undone is passed over,
so that all the rest still is, and then leaves the workflow `failed`.
"""

from collections import defaultdict

from onceward.model.records import Operation, ReviewCode, Workflow
from onceward.model.snapshot import BY_HELD_INTENT, OPERATION, Snapshot
from onceward.model.states import UNSENT, UNSETTLED, State, WorkflowState
from onceward.policy.problems import PolicyError
from onceward.policy.schema import Undo
from onceward.rules import delegation, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations.lifecycle import PROXY, change_state, flag_for_review, save
from onceward.rules.operations.outbox import cancel_as_aborted
from onceward.rules.operations.stored_call import undo_of
from onceward.rules.trees import describe, is_in_hand, operations_of, sent_order
from onceward.rules.workflows import follow_ups
from onceward.rules.workflows.follow_ups import Draft, Impossible

UNDOS_AT_A_TIME = 100
CALLERS_CHECKED_EVERY_S = 0.5


def abort(snapshot: Snapshot, workflow: Workflow, actor: str, reason: str) -> None:
    """Close the workflow and all its descendants to new writes, and cancel what has not been sent."""
    closing = [
        each for each in trees.subtree(snapshot, workflow) if each.state is not WorkflowState.COMPENSATED
    ]
    for each in closing:
        if each.approval == "requested":
            each.approval = None
            trees.note(snapshot, each, "approval_denied", actor, reason)
        if each.state is not WorkflowState.COMPENSATING:
            why = reason if each is workflow else "A workflow that it is part of was aborted."
            trees.move(snapshot, each, WorkflowState.COMPENSATING, actor, why)
    delegation.note_given_up(snapshot, workflow)
    _cancel_unsent(snapshot, operations_of(snapshot, closing))
    trees.wake(snapshot, workflow)


def compensate(snapshot: Snapshot, policy: ActivePolicy, head: Workflow) -> None:
    """Take the next step for a compensating workflow and those below it."""
    family = trees.subtree(snapshot, head)
    members = [each for each in family if each.state is WorkflowState.COMPENSATING]
    # A recorded call has no effect, and an aborted workflow may go on making them for ever.
    ops = [op for op in operations_of(snapshot, members) if not op.record_only]
    _cancel_unsent(snapshot, ops)
    if awaited := list(filter(is_in_hand, ops)):
        # One that only its caller can recover wakes nobody when it becomes unknown.
        if any(op.needs_callers_credentials for op in awaited):
            trees.wake(snapshot, head, CALLERS_CHECKED_EVERY_S)
        return
    ops = [op for op in ops if not _is_harmless_to_leave(snapshot, policy, op)]
    _flag_tool_errors(snapshot, ops)
    _flag_withheld_undos(snapshot, ops)
    _link_late_confirms(snapshot, ops)
    if _queue_undos(snapshot, policy, ops):
        return
    remaining: defaultdict[str, list[str]] = defaultdict(list)
    for op in ops:
        if why := _remains(snapshot, policy, op):
            remaining[op.workflow_id].append(f"{describe(op)}: {why}")
    for each in reversed(family):
        if each.state is WorkflowState.COMPENSATING:
            _finish(snapshot, each, remaining[each.id])
        if each.state is WorkflowState.FAILED and each.ancestors:
            remaining[each.ancestors[-1]].append(f"its child {each.name!r} has failed")


def _cancel_unsent(snapshot: Snapshot, ops: list[Operation]) -> None:
    for op in ops:
        if op.state in UNSENT and op.undoes is None:
            cancel_as_aborted(snapshot, op)


def _is_harmless_to_leave(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> bool:
    """Whether a tool's error needs nobody, since whatever the tool did would need no undo."""
    try:
        return (
            op.tool_error
            and not op.is_follow_up
            and undo_of(snapshot, op, policy.pinned(snapshot, op)) == "not_needed"
        )
    except PolicyError:
        return False


def _flag_tool_errors(snapshot: Snapshot, ops: list[Operation]) -> None:
    for op in ops:
        if op.tool_error and not op.needs_review:
            flag_for_review(
                snapshot, op, f"{op.reason} It may have acted first, and its workflow was aborted."
            )


def _flag_withheld_undos(snapshot: Snapshot, ops: list[Operation]) -> None:
    """An effect can become unsafe to undo while its undo is queued, which cancels that."""
    for op in ops:
        is_unsafe = op.state is State.SUCCEEDED and op.unsafe_to_undo and not op.needs_review
        if is_unsafe and op.undone_by and snapshot.one(OPERATION, op.undone_by).state is State.CANCELLED:
            _flag_as_not_undone(snapshot, op, op.unsafe_to_undo or "")


def _link_late_confirms(snapshot: Snapshot, ops: list[Operation]) -> None:
    """A confirm that was given up may prove to have succeeded. Its reservation then needs `confirm.undo`."""
    for op in ops:
        if op.confirms and op.state is State.SUCCEEDED:
            reservation = snapshot.one(OPERATION, op.confirms)
            if reservation.state is State.SUCCEEDED and not (
                reservation.confirmed_by or reservation.undone_by
            ):
                reservation.confirmed_by = op.id
                save(snapshot, reservation)


def _queue_undos(snapshot: Snapshot, policy: ActivePolicy, ops: list[Operation]) -> bool:
    """Put the next undos in a line. False if there are none left to make."""
    done = [
        op
        for op in ops
        if op.state is State.SUCCEEDED and not (op.is_follow_up or op.undone_by or op.needs_review)
    ]
    wanted = [op for op in sorted(done, key=sent_order, reverse=True) if _wants_undo(snapshot, policy, op)]
    chosen = wanted[:UNDOS_AT_A_TIME]
    snapshot.require(follow_ups.payloads_of(chosen))
    drafts = [each for op in chosen if (each := _draft(snapshot, policy, op))]
    snapshot.require([(BY_HELD_INTENT, each.intent) for each in drafts if each.intent])
    # From the earliest, so that a caller's own reversal is known for one before it is itself undone.
    needed = [
        each
        for each in drafts[::-1]
        if not (each.origin.is_follow_up or _was_made_by_a_caller(snapshot, each))
    ]
    last = None
    for each in needed[::-1]:
        follow_ups.enqueue(snapshot, each, behind=last)
        last = each.op
    return bool(chosen)


def _wants_undo(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> bool:
    """False where it needs none, has none, or it is not yet known whether it was confirmed."""
    if op.confirmed_by and snapshot.one(OPERATION, op.confirmed_by).state is State.UNKNOWN:
        return False
    try:
        return isinstance(undo_of(snapshot, op, policy.pinned(snapshot, op)), Undo)
    except PolicyError:
        return True


def _draft(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> Draft | None:
    try:
        if op.unsafe_to_undo:
            raise Impossible(op.unsafe_to_undo)
        pinned = policy.pinned(snapshot, op)
        undo = undo_of(snapshot, op, pinned)
        if pinned is None or not isinstance(undo, Undo):
            raise Impossible("it has no undo")
        return follow_ups.draft(snapshot, policy, op, pinned, undo)
    except (Impossible, PolicyError) as error:
        _flag_as_not_undone(snapshot, op, str(error))
        return None


def _was_made_by_a_caller(snapshot: Snapshot, each: Draft) -> bool:
    holder = follow_ups.made_by_a_caller(snapshot, each)
    if holder is None:
        return False
    if follow_ups.stand_in(snapshot, each, holder):
        change_state(
            snapshot, each.origin, State.UNDONE, PROXY, f"Operation {holder.id} had already undone it."
        )
    else:
        _flag_as_not_undone(
            snapshot, each.origin, f"operation {holder.id} may be the same action as its undo"
        )
    return True


def _remains(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> str | None:
    """Why the operation stands between its workflow and `compensated`, if it does."""
    if op.undoes and op.state in UNSETTLED:
        return (
            None if snapshot.one(OPERATION, op.undoes).state is State.SUCCEEDED else "its outcome is unknown"
        )
    if op.state is State.UNKNOWN:
        return "its outcome is unknown"
    if op.needs_review and op.state in (State.SUCCEEDED, State.UNDONE):
        return op.reason.rstrip(".")
    if op.confirms and op.state is State.SUCCEEDED:
        reservation = snapshot.one(OPERATION, op.confirms)
        was_undone_before = (
            reservation.state is State.UNDONE and reservation.timer_changed_at < op.timer_changed_at
        )
        if was_undone_before or reservation.confirmed_by != op.id:
            return "it came to light after it had been taken to have had no effect"
    if op.state is not State.SUCCEEDED or op.is_follow_up:
        return None
    if op.undone_by:
        undo = snapshot.one(OPERATION, op.undone_by)
        return f"its undo is {undo.state} ({undo.reason.rstrip('.')})"
    undo_rule = undo_of(snapshot, op, policy.pinned(snapshot, op))
    if undo_rule is None:
        return "it has no undo"
    return None if undo_rule == "not_needed" else "it is not known whether it was confirmed"


def _finish(snapshot: Snapshot, workflow: Workflow, remaining: list[str]) -> None:
    if not remaining:
        trees.move(snapshot, workflow, WorkflowState.COMPENSATED, PROXY, workflow.reason)
        return
    more = f"; and {len(remaining) - 5} more" if len(remaining) > 5 else ""
    trees.move(
        snapshot,
        workflow,
        WorkflowState.FAILED,
        PROXY,
        f"Effects may remain: {'; '.join(remaining[:5])}{more}.",
    )


def _flag_as_not_undone(snapshot: Snapshot, op: Operation, cause: str) -> None:
    flag_for_review(snapshot, op, f"It was not undone, because {cause}.", ReviewCode.NOT_UNDONE)
