"""Aborts a workflow: cancels what was not sent, waits for what may have been, and undoes the rest in reverse.

`begin` makes the workflow and its descendants `compensating`, and `advance` then runs each time that the
workflow is woken. A workflow becomes `compensated` only when no effect is left. An effect that cannot be
undone is skipped, so that all the others are still undone, and it leaves the workflow `failed` at the end.
"""

from collections import defaultdict
from functools import partial
from itertools import compress

from onceward.model.progress import EffectsLeft, Phase
from onceward.model.records import Operation, ReviewCode, Workflow
from onceward.model.snapshot import OPERATION, WORKFLOW, Snapshot, for_each
from onceward.model.states import UNSENT, UNSETTLED, State, WorkflowState
from onceward.policy.problems import PolicyError
from onceward.policy.schema import Undo
from onceward.rules import scans, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations.lifecycle import PROXY, change_state, flag_for_review, lets_queue_pass, save
from onceward.rules.operations.outbox import cancel_as_aborted
from onceward.rules.operations.stored_call import undo_of
from onceward.rules.trees import describe_operation, is_worth_waiting_for, sent_order
from onceward.rules.workflows import follow_ups, ordered_lists, surveys
from onceward.rules.workflows.follow_ups import NeedsOperator, PreparedFollowUp

UNDOS_AT_ONCE = 50
UNDO_COST = 4
"""Preparing an undo takes about as long as scanning this many operations."""
MAX_EFFECTS_IN_REASON = 5
CALLERS_WRITE_POLL_S = 0.5
"""How often an abort looks again at a write that was made with its caller's own credentials."""


class LeftToAnotherWrapper(Exception):
    """This wrapper or launch lacks what the next undos need, so the workflow must stay due."""


def begin(snapshot: Snapshot, workflow: Workflow, actor: str, reason: str) -> None:
    """Close the workflow and all its descendants to new writes, and cancel what has not been sent."""
    closing = [
        each for each in trees.subtree(snapshot, workflow) if each.state is not WorkflowState.COMPENSATED
    ]
    for each in closing:
        if each.approval == "requested":
            each.approval = None
            trees.log_event(snapshot, each, "approval_denied", actor, reason)
        if each.state is not WorkflowState.COMPENSATING:
            own_reason = reason if each is workflow else "A workflow that it is part of was aborted."
            trees.change_state(snapshot, each, WorkflowState.COMPENSATING, actor, own_reason)
    # `advance` cancels what is beyond the first page. The outbox sends none of that meanwhile.
    _cancel_unsent(snapshot, scans.next_page(snapshot, closing, None).ops)
    trees.wake_lineage(snapshot, workflow)


def advance(snapshot: Snapshot, policy: ActivePolicy, top: Workflow) -> None:
    """Take the next step for the compensating workflow `top` and its descendants: wait, undo or finish."""
    if surveys.is_working(top):
        surveys.work_on_list(snapshot, top, UNDOS_AT_ONCE, partial(_undo_listed, snapshot, policy))
        return
    page = surveys.next_page(snapshot, top, _is_compensating)
    # `record` calls are not waited for: they have no effect, and an aborted workflow may keep making them.
    ops = [op for op in page.ops if not op.record_only]
    _load_linked(snapshot, ops)
    _cancel_unsent(snapshot, ops)
    # The abort may have to wait at any page, so it first goes through all of them to cancel.
    if surveys.end_page_if_cancelling(snapshot, top, page):
        return

    awaited = [op for op in ops if is_worth_waiting_for(op)]
    if any(_holds_back_undos(snapshot, op) for op in awaited):
        # A write that only its caller can recover does not wake the abort when it becomes unknown.
        if any(op.is_sent_by_its_caller for op in awaited):
            trees.wake(snapshot, top, CALLERS_WRITE_POLL_S)
        return

    ops = [op for op in ops if not _is_harmless_tool_error(snapshot, policy, op)]
    _flag_tool_errors(snapshot, ops)
    _flag_unsafe_with_cancelled_undo(snapshot, ops)
    _link_late_confirms(snapshot, ops)
    to_undo = _needing_an_undo(snapshot, policy, ops)
    # The abort cannot end while an undo is pending. That undo wakes it when it has settled.
    if not surveys.is_only_page(top, page):
        _end_page(snapshot, policy, top, page, ops, to_undo)
    elif to_undo:
        _queue_undos(snapshot, policy, to_undo[:UNDOS_AT_ONCE], page.ops)
    elif not awaited:
        _finish(snapshot, policy, top, _count_effects_left(snapshot, policy, ops, {}))


def _end_page(
    snapshot: Snapshot,
    policy: ActivePolicy,
    top: Workflow,
    page: scans.Page,
    ops: list[Operation],
    to_undo: list[Operation],
) -> None:
    """Move a long abort's scan past a page. `ops` are the page's operations that may have an effect."""
    progress = surveys.progress_of(top)
    if not to_undo:
        has_pending_undo = any(map(is_worth_waiting_for, ops))
        if has_pending_undo and progress.only_awaits_undos:
            return
        progress.has_pending_undo |= has_pending_undo
        if progress.has_pending_undo and progress.phase is Phase.LOOKING and not page.next:
            surveys.begin_again(snapshot, top, only_awaits_undos=True)
            return
        _count_effects_left(snapshot, policy, ops, progress.effects_left)
    work = ((ordered_lists.rank(sent_order(op), is_reversed=True), op) for op in to_undo)
    if surveys.end_page(snapshot, policy, top, page, work):
        _finish(snapshot, policy, top, progress.effects_left)


def _is_compensating(workflow: Workflow) -> bool:
    return workflow.state is WorkflowState.COMPENSATING


def _holds_back_undos(snapshot: Snapshot, op: Operation) -> bool:
    return is_worth_waiting_for(op) and not (op.undoes and lets_queue_pass(snapshot, op))


def _load_linked(snapshot: Snapshot, ops: list[Operation]) -> None:
    """Ask in one load for the operations that these refer to, which may be on other pages."""
    links = (
        each for op in ops for each in (op.original_id, op.undone_by, op.confirmed_by, op.ahead, op.behind)
    )
    snapshot.require([(OPERATION, each) for each in links if each])


# Before any undo is queued.


def _cancel_unsent(snapshot: Snapshot, ops: list[Operation]) -> None:
    """Cancel every operation that is waiting to be sent, other than an undo."""
    unsent = [op for op in ops if op.state in UNSENT and op.undoes is None]
    for_each(unsent, partial(cancel_as_aborted, snapshot))


def _is_harmless_tool_error(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> bool:
    """Whether a write ended in a tool's error, and would need no undo even if the tool had acted first."""
    if not op.reply_is_the_answer or op.is_undo_or_confirm:
        return False
    try:
        return undo_of(snapshot, op, policy.pinned(snapshot, op)) == "not_needed"
    except PolicyError:
        return False


def _flag_tool_errors(snapshot: Snapshot, ops: list[Operation]) -> None:
    """No recovery runs after a tool's error, so only a person can tell whether there is an effect to undo."""
    for op in ops:
        if op.reply_is_the_answer and not op.needs_review:
            flag_for_review(
                snapshot, op, f"{op.reason} It may have acted first, and its workflow was aborted."
            )


def _flag_unsafe_with_cancelled_undo(snapshot: Snapshot, ops: list[Operation]) -> None:
    """Flag each write that became unsafe to undo while its undo was queued, which cancelled that undo."""
    for op in ops:
        is_unflagged_effect = op.state is State.SUCCEEDED and not op.needs_review
        if not (is_unflagged_effect and op.unsafe_to_undo and op.undone_by):
            continue
        if snapshot.one(OPERATION, op.undone_by).state is State.CANCELLED:
            _flag_as_not_undone(snapshot, op, op.unsafe_to_undo)


def _link_late_confirms(snapshot: Snapshot, ops: list[Operation]) -> None:
    """Link a confirm to its reservation again, if it was given up and then proved to have succeeded.

    The reservation is then undone by `confirm.undo`, and not by its plain `undo`.
    """
    for op in ops:
        if not (op.confirms and op.state is State.SUCCEEDED):
            continue
        reservation = snapshot.get(OPERATION, op.confirms)  # Retention may have removed it.
        if reservation is None:
            continue
        if reservation.state is State.SUCCEEDED and not (reservation.confirmed_by or reservation.undone_by):
            reservation.confirmed_by = op.id
            save(snapshot, reservation)


# Undoing.


def _undo_listed(snapshot: Snapshot, policy: ActivePolicy, listed: list[Operation]) -> bool:
    """Wait for the undos of these writes, or queue them. Returns False if there is neither to do."""
    if any(
        _holds_back_undos(snapshot, snapshot.one(OPERATION, op.undone_by)) for op in listed if op.undone_by
    ):
        return True
    snapshot.require([(WORKFLOW, op.workflow_id) for op in listed])
    ops = [op for op in listed if _is_compensating(snapshot.one(WORKFLOW, op.workflow_id))]
    if to_undo := _needing_an_undo(snapshot, policy, ops):
        _queue_undos(snapshot, policy, to_undo, None)
    return bool(to_undo)


def _needing_an_undo(snapshot: Snapshot, policy: ActivePolicy, ops: list[Operation]) -> list[Operation]:
    """Return the writes that need an undo and have none yet, the last sent first."""
    succeeded = [
        op
        for op in ops
        if op.state is State.SUCCEEDED and not (op.is_undo_or_confirm or op.undone_by or op.needs_review)
    ]
    latest_first = sorted(succeeded, key=sent_order, reverse=True)
    return list(compress(latest_first, for_each(latest_first, partial(_should_undo, snapshot, policy))))


def _should_undo(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> bool:
    """Whether the write's definition gives an undo that can be tried now."""
    if op.confirmed_by and snapshot.one(OPERATION, op.confirmed_by).state is State.UNKNOWN:
        return False  # Which undo is right depends on whether the confirm succeeded.
    try:
        return isinstance(undo_of(snapshot, op, policy.pinned(snapshot, op)), Undo)
    except PolicyError:
        return True  # `_prepare_undo` meets the same error, and flags the write with it.


def _queue_undos(
    snapshot: Snapshot, policy: ActivePolicy, originals: list[Operation], all_ops: list[Operation] | None
) -> None:
    """Queue an undo for each write, one behind another, so that they are sent one at a time in this order.

    A write gets no undo if a caller has already reversed it, or if it has to be flagged instead. `all_ops` is
    as `follow_ups.find_callers_equivalent` takes it.
    """
    if policy.shares_ledger and _are_another_policys(snapshot, policy, originals):
        raise LeftToAnotherWrapper
    snapshot.scan(UNDO_COST * len(originals))
    snapshot.require(follow_ups.rows_needed_for(originals))
    for_each(originals, lambda op: trees.lineage(snapshot, snapshot.one(WORKFLOW, op.workflow_id)))
    undos = list(filter(None, for_each(originals, partial(_prepare_undo, snapshot, policy))))
    snapshot.require([each for undo in undos for each in follow_ups.equivalent_lookups(undo, all_ops)])

    # A caller's own reversal, such as a refund, may be one of these writes, and must not be undone in turn.
    # Going from the earliest write makes the reversal a follow-up of that write before its own turn comes.
    is_needed = for_each(reversed(undos), lambda undo: _is_still_needed(snapshot, undo, all_ops))
    previous = None
    for undo in compress(undos, reversed(is_needed)):
        follow_ups.enqueue(snapshot, undo, behind=previous)
        previous = undo.op


def _are_another_policys(snapshot: Snapshot, policy: ActivePolicy, originals: list[Operation]) -> bool:
    """Whether a process with another policy has to undo these writes.

    Every policy has the upstream `functions`, so calls of functions decide this only if there are no others.
    """
    if sent := [op for op in originals if not op.is_function]:
        return not any(op.upstream in policy.upstreams and not policy.lacks_credentials(op) for op in sent)
    try:
        for op in originals:
            policy.pinned(snapshot, op)
    except PolicyError:
        return True
    return any(map(policy.is_another_launch, originals))


def _is_still_needed(snapshot: Snapshot, undo: PreparedFollowUp, all_ops: list[Operation] | None) -> bool:
    """Whether to queue the undo. If a caller may have made it already, this deals with its original."""
    if undo.original.is_undo_or_confirm:
        return False
    try:
        callers_op = follow_ups.find_callers_equivalent(snapshot, undo, all_ops)
    except NeedsOperator as error:
        _flag_as_not_undone(snapshot, undo.original, str(error))
        return False
    if callers_op:
        _accept_or_flag_reversal(snapshot, undo, callers_op)
    return callers_op is None


def _prepare_undo(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> PreparedFollowUp | None:
    """Return the write's undo. If none can be made, flag the write with the cause and return None."""
    try:
        if op.unsafe_to_undo:
            raise NeedsOperator(op.unsafe_to_undo)
        pinned = policy.pinned(snapshot, op)
        undo_rule = undo_of(snapshot, op, pinned)
        if pinned is None or not isinstance(undo_rule, Undo):
            raise NeedsOperator("it has no undo")
        return follow_ups.prepare(snapshot, policy, op, pinned, undo_rule)
    except (NeedsOperator, PolicyError) as error:
        _flag_as_not_undone(snapshot, op, str(error))
        return None


def _accept_or_flag_reversal(snapshot: Snapshot, undo: PreparedFollowUp, callers_op: Operation) -> None:
    """Count a caller's operation as the undo if it surely was one, and otherwise leave that to a person."""
    original = undo.original
    if follow_ups.count_as_follow_up(snapshot, undo, callers_op):
        change_state(
            snapshot, original, State.UNDONE, PROXY, f"Operation {callers_op.id} had already undone it."
        )
    else:
        cause = f"operation {callers_op.id} may be the same action as its undo"
        _flag_as_not_undone(snapshot, original, cause)


def _flag_as_not_undone(snapshot: Snapshot, op: Operation, cause: str) -> None:
    flag_for_review(snapshot, op, f"It was not undone, because {cause}.", ReviewCode.NOT_UNDONE)


# Finishing.


def _count_effects_left(
    snapshot: Snapshot, policy: ActivePolicy, ops: list[Operation], found: dict[str, EffectsLeft]
) -> dict[str, EffectsLeft]:
    """Add the operations whose effect may remain to `found`, under the id of their workflow."""
    for op in compress(ops, for_each(ops, partial(_why_effect_may_remain, snapshot, policy))):
        left = found.setdefault(op.workflow_id, EffectsLeft(0, []))
        left.count += 1
        left.first_ids = [*left.first_ids, op.id][:MAX_EFFECTS_IN_REASON]
    return found


def _finish(snapshot: Snapshot, policy: ActivePolicy, top: Workflow, found: dict[str, EffectsLeft]) -> None:
    """Make each compensating workflow `compensated`, or `failed` if an effect of its subtree may remain."""
    snapshot.require([(OPERATION, each) for left in found.values() for each in left.first_ids])
    named = [snapshot.one(OPERATION, each) for left in found.values() for each in left.first_ids]
    _load_linked(snapshot, named)
    effects_by_workflow: defaultdict[str, list[str]] = defaultdict(list)
    for op in named:
        cause = _why_effect_may_remain(snapshot, policy, op) or "it was not undone"
        effects_by_workflow[op.workflow_id].append(f"{describe_operation(op)}: {cause}")
    # Children come before their parents, because a child that fails makes its parent fail too.
    for workflow in reversed(trees.subtree(snapshot, top)):
        if workflow.state is WorkflowState.COMPENSATING:
            if effects := effects_by_workflow[workflow.id]:
                left = found.get(workflow.id)
                reason = _failure_reason(effects, left.count - len(left.first_ids) if left else 0)
                trees.change_state(snapshot, workflow, WorkflowState.FAILED, PROXY, reason)
            else:
                trees.change_state(snapshot, workflow, WorkflowState.COMPENSATED, PROXY, workflow.reason)
        if workflow.state is WorkflowState.FAILED and workflow.ancestors:
            effects_by_workflow[workflow.ancestors[-1]].append(f"its child {workflow.name!r} has failed")


def _why_effect_may_remain(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> str | None:
    """Return a clause that says why the operation keeps its workflow from being `compensated`, or None."""
    if op.undoes and op.state in UNSETTLED:
        # An original that still stands reports its stuck undo itself, further down.
        original = snapshot.one(OPERATION, op.undoes)
        return None if original.state is State.SUCCEEDED else "its outcome is unknown"
    if op.state is State.UNKNOWN:
        return "its outcome is unknown"
    if op.needs_review and op.state in (State.SUCCEEDED, State.UNDONE):
        return op.reason.rstrip(".")
    if _is_overlooked_confirm(snapshot, op):
        return "it came to light after it had been taken to have had no effect"
    if op.state is not State.SUCCEEDED or op.is_undo_or_confirm:
        return None

    # The operation is a write that has succeeded and still stands.
    if op.undone_by:
        undo = snapshot.one(OPERATION, op.undone_by)
        return f"its undo is {undo.state} ({undo.reason.rstrip('.')})"
    undo_rule = undo_of(snapshot, op, policy.pinned(snapshot, op))
    if undo_rule is None:
        return "it has no undo"
    if undo_rule == "not_needed":
        return None
    return "it is not known whether it was confirmed"  # `_should_undo` holds an undo back for no other cause.


def _is_overlooked_confirm(snapshot: Snapshot, op: Operation) -> bool:
    """Whether the operation is a confirm that succeeded, and that its reservation's undo did not cover."""
    if not (op.confirms and op.state is State.SUCCEEDED):
        return False
    if (reservation := snapshot.get(OPERATION, op.confirms)) is None:
        return False
    was_undone_before = (
        reservation.state is State.UNDONE and reservation.timer_changed_at < op.timer_changed_at
    )
    return was_undone_before or reservation.confirmed_by != op.id


def _failure_reason(effects: list[str], unnamed: int) -> str:
    listed, others = effects[:MAX_EFFECTS_IN_REASON], len(effects[MAX_EFFECTS_IN_REASON:]) + unnamed
    more = f"; and {others} more" if others else ""
    return f"Effects may remain: {'; '.join(listed)}{more}."
