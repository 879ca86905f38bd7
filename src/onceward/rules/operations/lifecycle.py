"""How an operation changes: along the state table, with an event, and in step with its workflow."""

from onceward.model.records import Event, Operation, ReviewCode, Workflow
from onceward.model.refusals import Refusal
from onceward.model.snapshot import BY_HELD_INTENT, OPERATION, UPSTREAM, WORKFLOW, Lookup, Snapshot
from onceward.model.states import LIVE, TRANSITIONS, UNSENT, State, WorkflowState
from onceward.rules import trees
from onceward.rules.gates.registry import WITH_ON_CHANGE, WITH_ON_RELEASE

CALLER = "caller"
PROXY = "onceward"
REFUSALS_KEPT = 5
CHANGED_FIELDS_KEPT = 50
PENDING_UNDO_BLOCKS_QUEUE_S = 5.0


def rows_needed_for(op: Operation) -> list[Lookup]:
    """What a command that changes `op` is likely to need."""
    rows: list[Lookup] = [(OPERATION, op.id), (WORKFLOW, op.workflow_id), (UPSTREAM, op.upstream)]
    return rows + [(OPERATION, other) for other in (op.ahead, op.behind, op.original_id) if other]


def change_state(
    snapshot: Snapshot, op: Operation, state: State, actor: str, reason: str = "", **detail: object
) -> None:
    previous = op.state
    if state not in TRANSITIONS[previous]:
        raise AssertionError(f"operation {op.id} cannot go from {previous} to {state}")
    op.state, op.reason, op.changed_at, op.needs_review = state, reason, snapshot.now, False
    op.review_code = None
    op.stepped_back_s, op.stepped_forward_s = snapshot.stepped_back_s, snapshot.stepped_forward_s
    if state is not State.UNKNOWN:
        op.restored_from, op.tool_error, op.undo_pending = None, False, False
    log_event(snapshot, op, "changed", actor, reason, was=previous, **detail)

    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    for gate in WITH_ON_CHANGE:
        gate.on_change(snapshot, op, previous, workflow)
    if state not in LIVE:
        op.held_intent = None
    elif previous not in LIVE:
        _take_intent(snapshot, op)
    if state is State.SUCCEEDED:
        _follow_success(snapshot, op, workflow, actor)


def flag_for_review(snapshot: Snapshot, op: Operation, reason: str, code: ReviewCode | None = None) -> None:
    """Mark the operation as needing an operator's review."""
    op.needs_review, op.reason, op.review_code = True, reason, code
    log_event(snapshot, op, "needs_review", PROXY, reason)
    trees.reopen_if_compensated(snapshot, snapshot.one(WORKFLOW, op.workflow_id), PROXY)


def log_event(
    snapshot: Snapshot, op: Operation, event: str, actor: str, reason: str = "", **detail: object
) -> None:
    """Save the operation, with an event."""
    if reason:
        detail["reason"] = reason
    detail.update(snapshot.unlogged.pop(op.id, ()))
    snapshot.log(Event(op.id, snapshot.now, actor, event, op.state, detail))
    save(snapshot, op)


def log_refusal(snapshot: Snapshot, op: Operation, refusal: Refusal) -> Refusal:
    """Keep the first few refused retries, so that an agent in a loop cannot fill the ledger."""
    if op.refusal_count < REFUSALS_KEPT:
        op.refusal_count += 1
        changed = refusal.members.get("changed", [])[:CHANGED_FIELDS_KEPT]
        log_event(snapshot, op, "refused", CALLER, code=refusal.code, changed=changed)
    return refusal


def save(snapshot: Snapshot, op: Operation) -> None:
    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    is_unsettled = op.is_unsettled
    is_done = not is_unsettled or (op.undoes is not None and _steps_aside(snapshot, op))
    if is_done and op.delayed and (next_in_line := leave_queue(snapshot, op, workflow)):
        save(snapshot, next_in_line)
    is_open = op.state in (State.IN_FLIGHT, State.UNKNOWN) or (
        op.state is State.SUCCEEDED and op.caller_unaware
    )
    op.open_target = (
        op.target if is_open and not (op.is_follow_up or op.record_only or op.tool_error) else None
    )
    op.due_at = next_due_at(snapshot, op)
    can_expire = not is_unsettled and op.payload_count > op.expired_payloads
    op.retained_from = op.changed_at if can_expire else None
    snapshot.put(op)
    trees.save(snapshot, workflow)
    if op.owner is None and (is_done or op.needs_review):
        trees.wake_if_waiting(snapshot, workflow)


def mark_caller_told(snapshot: Snapshot, op: Operation) -> bool:
    """Note that a caller now knows the outcome. True if it is the first."""
    if not op.caller_unaware:
        return False
    op.caller_unaware = False
    save(snapshot, op)
    return True


def end_claim(snapshot: Snapshot, op: Operation) -> None:
    op.owner = op.claim = op.attempt_ends_at = None
    for gate in WITH_ON_RELEASE:
        gate.on_release(snapshot, op)


def timer_deadline(snapshot: Snapshot, op: Operation) -> float | None:
    """On the timer clock. A confirm's is stored on that clock, and a caller's as the date that it gave."""
    return (
        op.deadline_at if op.deadline_at is None or op.confirms else op.deadline_at + snapshot.stepped_back_s
    )


def overdue_at(snapshot: Snapshot, op: Operation) -> float | None:
    """When, on the timer clock, the operation is cancelled if it has not been sent."""
    return _earliest(timer_deadline(snapshot, op), op.approval_expires_at)


def _steps_aside(snapshot: Snapshot, undo: Operation) -> bool:
    """An undo that is stuck, or stays pending for long, lets the undos behind it go first."""
    waited_s = snapshot.steady_now - undo.steady_changed_at
    return undo.needs_review or (undo.undo_pending and waited_s >= PENDING_UNDO_BLOCKS_QUEUE_S)


def next_due_at(snapshot: Snapshot, op: Operation) -> float | None:
    """When a worker should next look at the operation."""
    if op.state is State.UNKNOWN and op.owner is None and not (op.needs_review or op.tool_error):
        return op.retry_at if not op.needs_callers_credentials else _hopeless_at(snapshot, op)
    if op.state not in UNSENT:
        return None
    ready = op.state is State.QUEUED and not (
        op.ahead or op.awaits_commit or op.needs_callers_credentials or op.needs_review
    )
    return _earliest(overdue_at(snapshot, op), op.retry_at if ready else None)


def _hopeless_at(snapshot: Snapshot, op: Operation) -> float | None:
    """When an operation that only its own caller can recover is left to a person."""
    times = [op.give_up_at and op.give_up_at + snapshot.stepped_forward_s]
    if not op.has_probe:
        times.append(timer_deadline(snapshot, op))
        if op.provider_key_expires_at is not None and not op.safe_to_resend:
            times.append(op.provider_key_expires_at - op.timeout_s + 0.001)
    return _earliest(*times)


def _earliest(*times: float | None) -> float | None:
    return min((at for at in times if at is not None), default=None)


def _take_intent(snapshot: Snapshot, op: Operation) -> None:
    """Reserve the intent of an operation that may have an effect, so that no other call can have it."""
    if not op.intent:
        return
    holder = snapshot.get(BY_HELD_INTENT, op.intent)
    if holder is None:
        op.held_intent = op.intent
        snapshot.put(op)
    else:
        flag_for_review(
            snapshot, op, f"It had an effect after all, and operation {holder.id} has the same intent."
        )


def _follow_success(snapshot: Snapshot, op: Operation, workflow: Workflow, actor: str) -> None:
    if op.undoes:
        undone = snapshot.one(OPERATION, op.undoes)
        confirm = snapshot.one(OPERATION, undone.confirmed_by) if undone.confirmed_by else None
        for each in (confirm, undone):
            if each and each.state is State.SUCCEEDED:
                doubt, code = each.reason if each.needs_review else None, each.review_code
                change_state(snapshot, each, State.UNDONE, actor, f"Operation {op.id} undid it.")
                if doubt:
                    flag_for_review(snapshot, each, doubt, code)
    elif not op.record_only:
        trees.reopen_if_compensated(snapshot, workflow, actor)
        if trees.root_of(snapshot, workflow).state is WorkflowState.COMMITTED:
            flag_for_review(
                snapshot,
                op,
                "It came to light after its workflow's commit, which neither checked nor confirmed it.",
            )


def join_queue(snapshot: Snapshot, op: Operation, workflow: Workflow) -> None:
    """Put a delayed write at the end of its workflow's line."""
    if workflow.last_in_queue:
        queue_behind(snapshot, op, snapshot.one(OPERATION, workflow.last_in_queue))
    workflow.last_in_queue = op.id


def queue_behind(snapshot: Snapshot, op: Operation, ahead: Operation) -> None:
    op.ahead, ahead.behind = ahead.id, op.id
    snapshot.put(ahead)


def leave_queue(snapshot: Snapshot, op: Operation, workflow: Workflow) -> Operation | None:
    """Close the gap. Answers with the operation that stood behind it, which has yet to be saved."""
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
