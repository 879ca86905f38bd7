"""Starting an attempt, and what an operation becomes when its outcome is known, or is not."""

from dataclasses import dataclass

from onceward.model.messages import Request, without_headers
from onceward.model.records import Claim, Delivery, Operation
from onceward.model.snapshot import PAYLOAD, WORKFLOW, Snapshot
from onceward.model.states import UNSENT, State
from onceward.rules import holds, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments import with_field
from onceward.rules.gates.gate import Attempt
from onceward.rules.gates.registry import WITH_ON_SEND
from onceward.rules.identity import keys
from onceward.rules.operations.lifecycle import (
    PROXY,
    change_state,
    flag_for_review,
    log_event,
    overdue_at,
    save,
    timer_deadline,
)

LONGEST_BACKOFF_S = 60.0


@dataclass(slots=True)
class SendPermit:
    """Leave to make one attempt, given only once that attempt is committed."""

    op: Operation
    attempt: int
    request: Request
    """As stored."""
    outgoing: Request
    """With its stamp and provider key."""
    began_at: float
    ends_at: float
    """On this process's monotonic clock, and no later than the timeout that the ledger holds."""
    follows_tool_error: bool = False
    """The tool has answered an earlier attempt, and that answer stands if this one does not reach it."""


def start_attempt(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, request: Request, claim: Claim, actor: str
) -> SendPermit:
    """Put an operation that has had no effect in flight."""
    if op.provider_key and not _key_covers_an_attempt(snapshot, op):
        if op.provider_key_expires_at is not None:
            renew_provider_key(op)
        op.provider_key_expires_at = snapshot.timer_now + op.provider_key["ttl_s"]
    attempt = _begin(snapshot, policy, op, request, claim)
    op.first_attempt = op.attempts
    root = trees.root_of(snapshot, snapshot.one(WORKFLOW, op.workflow_id))
    op.sent_at = root.last_sent_at = max(snapshot.timer_now, root.last_sent_at + 1e-6)
    change_state(snapshot, op, State.IN_FLIGHT, actor, attempt=op.attempts)
    return attempt


def start_resend(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, request: Request, claim: Claim
) -> SendPermit:
    """Send an operation again while it stays `unknown`. Only where a repeat can do no harm."""
    attempt = _begin(snapshot, policy, op, request, claim)
    attempt.follows_tool_error, op.tool_error = op.tool_error, False
    op.caller_unaware |= not (attempt.follows_tool_error or op.delayed)
    op.retry_at = op.retry_at or snapshot.timer_now
    log_event(snapshot, op, "resent", PROXY, attempt=op.attempts)
    return attempt


def may_resend(snapshot: Snapshot, op: Operation) -> bool:
    in_time = (until := timer_deadline(snapshot, op)) is None or snapshot.timer_now < until
    if not in_time or op.restored_from or op.tool_error or op.undo_pending:
        return False
    return op.safe_to_resend or _key_covers_an_attempt(snapshot, op)


def can_recover(snapshot: Snapshot, op: Operation) -> bool:
    return op.undo_pending or (op.has_probe and not op.tool_error) or may_resend(snapshot, op)


def renew_provider_key(op: Operation) -> None:
    """Only for an operation known to have had no effect, since the provider will take it for a new one."""
    op.provider_key_round += 1
    op.provider_key_expires_at = None


def outgoing_request(op: Operation, request: Request) -> Request:
    """The stored request as it is sent. It is the same for every attempt under one provider key."""
    if op.stamp:
        request = with_field(request, op.stamp["field"], op.stamp["text"], append=op.stamp["append"])
    if op.provider_key is None:
        return request
    name, field = op.provider_key["header"], op.provider_key["field"]
    headers = without_headers(request.headers, {"idempotency-key", name or ""})
    if name:
        headers.append((name, keys.provider_key(op)))
    request = request.with_headers_and_body(headers, request.body)
    return with_field(request, field, keys.provider_key(op)) if field else request


def record_outcome(
    snapshot: Snapshot,
    op: Operation,
    state: State,
    actor: str,
    reason: str,
    *,
    jitter: float = 0,
    retry_after_s: float = 0,
    **detail: object,
) -> None:
    """Record what became of an operation that was sent, and plan whatever has to follow."""
    if state is State.UNKNOWN and op.record_only:
        state = State.NOT_EXECUTED
    needs_recovery = state is State.UNKNOWN and not op.tool_error
    if needs_recovery:
        op.caller_unaware = not op.delayed
        op.backoff_s = 0
        back_off(snapshot, op, jitter, retry_after_s)
    elif state is State.NOT_EXECUTED and _is_ours_to_deliver(snapshot, op):
        # One that a restore found waiting for its approval has still not been given it.
        state = State.AWAITING_APPROVAL if op.restored_from == State.AWAITING_APPROVAL else State.QUEUED
        back_off(snapshot, op, jitter, retry_after_s)
        trees.wake_if_waiting(snapshot, snapshot.one(WORKFLOW, op.workflow_id))  # An abort can now cancel it.
    change_state(snapshot, op, state, actor, reason, **detail)
    if needs_recovery and not can_recover(snapshot, op):
        flag_for_review(snapshot, op, f"{reason} Its route gives no way to find out what happened.")
    elif op.tool_error and (
        op.is_follow_up or op.delivery is Delivery.ON_COMMIT
    ):  # An abort or a commit depends on it.
        flag_for_review(snapshot, op, f"{reason} It may have acted first.")


def back_off(snapshot: Snapshot, op: Operation, jitter: float, at_least_s: float = 0) -> None:
    """Plan the next try: within a second at first, and then at most twice as long as the last time."""
    # Each resend restarts `settle`, so the pauses must be able to outgrow it.
    longest_s = max(LONGEST_BACKOFF_S, (op.settle_s or 0) + 1) * (1 + jitter / 5)
    op.backoff_s = min(op.backoff_s * (1.5 + jitter / 2), longest_s) if op.backoff_s else 0.2 + jitter * 0.3
    if op.give_up_at is None:
        op.give_up_at = snapshot.steady_now + op.give_up_after_s
    op.retry_at = snapshot.timer_now + min(max(op.backoff_s, at_least_s), op.give_up_at - snapshot.steady_now)


def is_out_of_time(snapshot: Snapshot, op: Operation) -> bool:
    """Whether `give_up_after` has passed. If a hold took some of it, it begins again."""
    if op.give_up_at is None or snapshot.steady_now < op.give_up_at:
        return False
    if not holds.lost_time_to_hold(snapshot, op):
        return True
    op.give_up_at = snapshot.steady_now + op.give_up_after_s
    save(snapshot, op)
    return False


def restart_retries(snapshot: Snapshot, op: Operation, actor: str, reason: str) -> None:
    """Take up the delivery or the recovery of an operation that had been given up on."""
    op.needs_review, op.backoff_s, op.retry_at = False, 0, snapshot.timer_now
    op.give_up_at = snapshot.steady_now + op.give_up_after_s
    log_event(snapshot, op, "retried", actor, reason)


def is_overdue(snapshot: Snapshot, op: Operation) -> bool:
    """Whether its deadline has passed, or its time for approval has run out."""
    return (until := overdue_at(snapshot, op)) is not None and snapshot.timer_now >= until


def cancel_if_overdue(snapshot: Snapshot, op: Operation) -> bool:
    if op.state not in UNSENT or not is_overdue(snapshot, op):
        return False
    is_deadline = overdue_at(snapshot, op) == timer_deadline(snapshot, op)
    reason = "Its deadline passed." if is_deadline else "Its time for approval ran out."
    change_state(snapshot, op, State.CANCELLED, PROXY, reason)
    return True


def _begin(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, request: Request, claim: Claim
) -> SendPermit:
    op.attempts += 1
    op.owner, op.claim = claim
    if upstream := policy.upstreams.get(op.upstream):  # A webhook has none.
        attempt = Attempt(snapshot, policy, upstream, claim, op.timeout_s, op)
        for gate in WITH_ON_SEND:
            gate.on_send(attempt)
    op.attempt_ends_at = snapshot.watched_now + op.timeout_s
    return SendPermit(
        op,
        op.attempts,
        request,
        outgoing_request(op, request),
        snapshot.now,
        snapshot.taken_at + op.timeout_s,
    )


def _key_covers_an_attempt(snapshot: Snapshot, op: Operation) -> bool:
    if op.provider_key is None or op.provider_key_expires_at is None:
        return False
    first_used_at = op.provider_key_expires_at - op.provider_key["ttl_s"]
    is_of_known_age = first_used_at >= holds.control_row(snapshot).provider_keys_void_before
    return is_of_known_age and snapshot.timer_now + op.timeout_s <= op.provider_key_expires_at


def _is_ours_to_deliver(snapshot: Snapshot, op: Operation) -> bool:
    if op.expired_payloads and snapshot.get(PAYLOAD, op.request_payload) is None:
        return False  # That of a tool's error can expire. Its caller's retry brings it again.
    return op.state in (State.IN_FLIGHT, State.UNKNOWN) and (op.delayed or op.approval_expires_at is not None)
