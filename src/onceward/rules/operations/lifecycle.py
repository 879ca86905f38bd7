"""The functions through which rules change an operation, so that its events, timers and workflow keep step.

Each builds on the next: `change_state` checks the state table and logs the change, `log_event` adds to the
audit trail and saves, and `save` derives the indexed columns and has the operation committed.
`rules/trees.py` has the same three for a workflow.

Operations that must be sent in order, such as a workflow's delayed writes, form a queue. They are linked
through `ahead` and `behind`, and only the one at the head is sent.
"""

from onceward.model.records import Event, Operation, ReviewCode, Workflow
from onceward.model.refusals import Refusal
from onceward.model.snapshot import BY_HELD_INTENT, OPERATION, UPSTREAM, WORKFLOW, Lookup, Snapshot
from onceward.model.states import LIVE, TRANSITIONS, UNSENT, State, WorkflowState
from onceward.rules import trees
from onceward.rules.gates.registry import WITH_ON_CHANGE, WITH_ON_RELEASE
from onceward.rules.repeats import history, stand_ins

CALLER = "caller"
PROXY = "onceward"
"""`CALLER` and `PROXY` are the actors that an event names when no operator caused it."""
REFUSALS_KEPT = 5
"""The most refused retries that the audit trail records for one operation."""
CHANGED_FIELDS_KEPT = 50
"""The most names of changed fields that the event of one refusal lists."""
PENDING_UNDO_BLOCKS_QUEUE_S = 5.0
"""How long an undo that the upstream has not finished holds back the undos behind it."""


def change_state(
    snapshot: Snapshot, op: Operation, state: State, actor: str, reason: str = "", **detail: object
) -> None:
    """Move the operation to a state that the state table allows, log the change, and save the operation.

    This clears any flag for review, lets the gates update their totals, and takes or frees the operation's
    intent. `detail` goes into the event.
    """
    previous = op.state
    if state not in TRANSITIONS[previous]:
        raise AssertionError(f"operation {op.id} cannot go from {previous} to {state}")
    op.state, op.reason, op.changed_at, op.needs_review = state, reason, snapshot.now, False
    op.review_code = None
    # A stored record leaves out the default, which is the integer 0, but not 0.0.
    op.stepped_back_s, op.stepped_forward_s = snapshot.stepped_back_s or 0, snapshot.stepped_forward_s or 0
    if state is not State.UNKNOWN:
        op.restored_from, op.reply_is_the_answer, op.undo_pending = None, False, False
    log_event(snapshot, op, "changed", actor, reason, was=previous, **detail)

    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    for gate in WITH_ON_CHANGE:
        gate.on_change(snapshot, op, previous, workflow)
    if state not in LIVE:
        stand_ins.free_intent(snapshot, op)
    elif previous not in LIVE or (op.observed and op.held_intent is None):
        _take_intent(snapshot, op)
    if state in (State.SUCCEEDED, State.FAILED):
        history.note_outcome(op, workflow)
    if state is State.SUCCEEDED:
        _after_success(snapshot, op, workflow, actor)


def flag_for_review(snapshot: Snapshot, op: Operation, reason: str, code: ReviewCode | None = None) -> None:
    """Mark the operation as needing an operator's review."""
    op.needs_review, op.reason, op.review_code = True, reason, code
    log_event(snapshot, op, "needs_review", PROXY, reason)
    trees.reopen_if_compensated(snapshot, snapshot.one(WORKFLOW, op.workflow_id), PROXY)


def log_event(
    snapshot: Snapshot, op: Operation, event: str, actor: str, reason: str = "", **detail: object
) -> None:
    """Add an event to the operation's audit trail, and save the operation.

    The event also carries the hashes of the payloads that were stored since the operation's last event.
    """
    if reason:
        detail["reason"] = reason
    detail.update(snapshot.unlogged.pop(op.id, ()))
    snapshot.log(Event(op.id, snapshot.now, actor, event, op.state, detail))
    save(snapshot, op)


def log_refusal(snapshot: Snapshot, op: Operation, refusal: Refusal) -> Refusal:
    """Log that a retry of the operation was refused, and return the refusal.

    Only the first few are logged, so that an agent in a loop cannot fill the ledger.
    """
    if op.refusal_count < REFUSALS_KEPT:
        op.refusal_count += 1
        changed = refusal.members.get("changed", [])[:CHANGED_FIELDS_KEPT]
        rule = {"rule": refusal.members["rule"]} if "rule" in refusal.members else {}
        log_event(snapshot, op, "refused", CALLER, code=refusal.code, changed=changed, **rule)
    return refusal


def mark_caller_told(snapshot: Snapshot, op: Operation, answering: str | None = None) -> bool:
    """Record that a caller has received the outcome. Returns True if a caller had missed it, or may have.

    `answering` is a process that has yet to confirm the delivery.
    """
    was_unaware = op.caller_unaware or op.answering is not None
    if was_unaware or op.result_unfetched:
        op.caller_unaware = op.result_unfetched = False
        op.answering = answering if was_unaware else None
        save(snapshot, op)
    return was_unaware


def save(snapshot: Snapshot, op: Operation) -> None:
    """Have the operation and its workflow committed, after updating what is derived from the operation.

    An operation that is done leaves its queue. The columns by which workers and retries find an operation are
    set. A workflow that may be waiting for the operation is woken.
    """
    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    is_unsettled = op.is_unsettled
    is_done = not is_unsettled or (op.undoes is not None and lets_queue_pass(snapshot, op))
    next_in_queue = _leave_queue(snapshot, op, workflow) if is_done and op.delayed else None
    if next_in_queue:
        save(snapshot, next_in_queue)

    op.open_target = op.target if _may_be_retried_under_another_key(op) else None
    op.due_at = next_due_at(snapshot, op)
    can_expire = not is_unsettled and op.payload_count > op.expired_payloads
    op.retained_from = op.changed_at if can_expire else None

    snapshot.put(op)
    trees.save(snapshot, workflow)
    if workflow.state is not WorkflowState.OPEN and not op.record_only:
        trees.note_change(snapshot, workflow)
    # An abort has nothing to do until the last of its queued undos is done.
    if op.owner is None and (is_done or op.needs_review) and not (op.undoes and next_in_queue):
        trees.wake_if_waiting(snapshot, workflow)


def _may_be_retried_under_another_key(op: Operation) -> bool:
    """Whether no caller may have the operation's outcome.

    A retry may then be reworded, or under inferred workflows come from a later conversation.
    """
    if op.is_undo_or_confirm or op.record_only:
        return False
    may_be_unheard = op.caller_unaware or op.answering is not None
    if op.reply_is_the_answer:
        return op.workflow_is_inferred and may_be_unheard
    if op.state in UNSENT:
        return op.workflow_is_inferred
    return op.state in (State.IN_FLIGHT, State.UNKNOWN) or (op.state is State.SUCCEEDED and may_be_unheard)


def end_claim(snapshot: Snapshot, op: Operation) -> None:
    """Take the operation from the process that was sending or recovering it, and free its slots."""
    op.owner = op.claim = op.attempt_ends_at = None
    for gate in WITH_ON_RELEASE:
        gate.on_release(snapshot, op)


def rows_needed_for(op: Operation) -> list[Lookup]:
    """The rows that a command which changes this operation is likely to read."""
    rows: list[Lookup] = [(OPERATION, op.id), (WORKFLOW, op.workflow_id), (UPSTREAM, op.upstream)]
    return rows + [(OPERATION, other) for other in (op.ahead, op.behind, op.original_id) if other]


def next_due_at(snapshot: Snapshot, op: Operation) -> float | None:
    """When a worker should next look at the operation, on the timer clock. None means no worker has to."""
    if op.state is State.UNKNOWN and op.owner is None and not (op.needs_review or op.reply_is_the_answer):
        return _unrecoverable_at(snapshot, op) if op.needs_callers_retry or op.is_function else op.retry_at
    if op.state not in UNSENT:
        return None
    is_ready = op.state is State.QUEUED and not (
        op.ahead or op.awaits_commit or op.needs_callers_retry or op.needs_review
    )
    if is_ready and op.is_function and op.give_up_at:  # Until then it waits for a program to take it.
        return op.give_up_at + snapshot.stepped_forward_s
    return _earliest(overdue_at(snapshot, op), op.retry_at if is_ready else None)


def overdue_at(snapshot: Snapshot, op: Operation) -> float | None:
    """When the operation is cancelled if it has not been sent, on the timer clock."""
    return _earliest(timer_deadline(snapshot, op), op.approval_expires_at)


def timer_deadline(snapshot: Snapshot, op: Operation) -> float | None:
    """The operation's deadline on the timer clock.

    A confirm's deadline is stored on that clock already, and a caller's as the date that the caller gave.
    """
    if op.deadline_at is None or op.confirms:
        return op.deadline_at
    return op.deadline_at + snapshot.stepped_back_s


def join_queue(snapshot: Snapshot, op: Operation, workflow: Workflow) -> None:
    """Put a delayed write at the end of its workflow's queue."""
    if workflow.last_in_queue:
        queue_behind(snapshot, op, snapshot.one(OPERATION, workflow.last_in_queue))
    workflow.last_in_queue = op.id


def queue_behind(snapshot: Snapshot, op: Operation, ahead: Operation) -> None:
    """Link the operation behind `ahead`, so that it is not sent until `ahead` has left the queue."""
    op.ahead, ahead.behind = ahead.id, op.id
    snapshot.put(ahead)


def _leave_queue(snapshot: Snapshot, op: Operation, workflow: Workflow) -> Operation | None:
    """Unlink the operation from its queue. Returns the operation behind it, which has yet to be saved."""
    if workflow.last_in_queue == op.id:
        workflow.last_in_queue = op.ahead
    if op.ahead:
        ahead = snapshot.one(OPERATION, op.ahead)
        ahead.behind = op.behind
        snapshot.put(ahead)
    behind = snapshot.one(OPERATION, op.behind) if op.behind else None
    if behind:
        behind.ahead = op.ahead
    op.ahead = op.behind = None
    return behind


def lets_queue_pass(snapshot: Snapshot, undo: Operation) -> bool:
    """Whether an undo is flagged or has been pending for so long that the undos behind it go first."""
    waited_s = snapshot.steady_now - undo.steady_changed_at
    return undo.needs_review or (undo.undo_pending and waited_s >= PENDING_UNDO_BLOCKS_QUEUE_S)


def _take_intent(snapshot: Snapshot, op: Operation) -> None:
    """Reserve the intent of an operation that may have an effect, so that no other call can have it."""
    if not op.intent:
        return
    holder = snapshot.get(BY_HELD_INTENT, op.intent)
    if holder and op.observed:
        # It was sent in spite of the holder. A success takes the intent, so that retries get its result.
        if op.state is not State.SUCCEEDED or holder.state is State.SUCCEEDED:
            return
        holder.held_intent, op.stand_ins = None, [*(holder.stand_ins or ()), holder.id]
        save(snapshot, holder)
        holder = None
    if holder is None:
        op.held_intent = op.intent
        snapshot.put(op)
    else:
        reason = f"It had an effect after all, and operation {holder.id} has the same intent."
        flag_for_review(snapshot, op, reason)


def _after_success(snapshot: Snapshot, op: Operation, workflow: Workflow, actor: str) -> None:
    """Apply what a success means for others.

    The success of an undo marks the original operation, and its confirm, as undone. Any other effect may have
    come to light late: it reopens a compensated workflow, and is flagged in a committed one.
    """
    if op.undoes:
        undone = snapshot.one(OPERATION, op.undoes)
        confirm = snapshot.one(OPERATION, undone.confirmed_by) if undone.confirmed_by else None
        for each in (confirm, undone):
            if each and each.state is State.SUCCEEDED:
                # A change of state clears the flag for review, but an undo does not remove its cause.
                review_reason = each.reason if each.needs_review else None
                review_code = each.review_code
                change_state(snapshot, each, State.UNDONE, actor, f"Operation {op.id} undid it.")
                if review_reason:
                    flag_for_review(snapshot, each, review_reason, review_code)
    elif not op.record_only:
        is_part_of_commit = (op.confirms or op.on_commit) and not trees.is_aborted(workflow)
        if workflow.state is not WorkflowState.OPEN and not is_part_of_commit:
            trees.note_change(snapshot, workflow, is_new_effect=True)
        trees.reopen_if_compensated(snapshot, workflow, actor)
        if trees.root_of(snapshot, workflow).state is WorkflowState.COMMITTED:
            reason = "It came to light after its workflow's commit, which neither checked nor confirmed it."
            flag_for_review(snapshot, op, reason)


def _unrecoverable_at(snapshot: Snapshot, op: Operation) -> float | None:
    """When to flag an `unknown` operation that only its caller, or its function's program, can recover."""
    times = [op.give_up_at and op.give_up_at + snapshot.stepped_forward_s]
    if not op.has_probe:
        times.append(timer_deadline(snapshot, op))
        if op.provider_key_expires_at is not None and not op.safe_to_resend:
            # Just after this time, an attempt would outlast the provider key.
            times.append(op.provider_key_expires_at - op.timeout_s + 0.001)
    return _earliest(*times)


def _earliest(*times: float | None) -> float | None:
    return min((at for at in times if at is not None), default=None)
