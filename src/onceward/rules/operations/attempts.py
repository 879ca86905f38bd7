"""Starts an attempt to send an operation, records the operation's outcome, and schedules the next try.

Nothing here sends. Starting an attempt changes the operation in the snapshot and returns a `SendPermit`,
which reaches the engine only after that change is committed. So a write is always in the ledger before it is
sent.

There are two kinds of attempt. `start_attempt` is for an operation that is known to have had no effect.
`start_resend` is for one that is `unknown`, and needs a reason why a repeat can do no harm.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from onceward.model.messages import Request, quoted_like, without_headers
from onceward.model.records import Claim, Delivery, Operation, OwnKeyUse
from onceward.model.snapshot import PAYLOAD, WORKFLOW, Snapshot
from onceward.model.states import UNSENT, State
from onceward.rules import holds, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments import with_field
from onceward.rules.gates.gate import Attempt
from onceward.rules.gates.registry import WITH_ON_SEND
from onceward.rules.identity import keys
from onceward.rules.identity.idempotency_keys import KEY_HEADER
from onceward.rules.operations.lifecycle import (
    PROXY,
    change_state,
    flag_for_review,
    log_event,
    overdue_at,
    save,
    timer_deadline,
)
from onceward.rules.repeats import inferred

LONGEST_BACKOFF_S = 60.0


@dataclass(slots=True)
class SendPermit:
    """Permission to send an operation once. The engine gets it only after the attempt is committed."""

    op: Operation
    attempt: int
    """The number of this attempt, from 1."""
    request: Request
    """The request as it is stored."""
    outgoing: Request
    """The request with its stamp and provider key. `StoredCall.request_to_send` adds the secrets."""
    began_at: float
    """When the attempt began, as a date on the ledger's clock."""
    ends_at: float
    """When the attempt times out, on this process's monotonic clock.

    This is never later than the timeout that the ledger holds.
    """
    follows_tool_error: bool = False
    """An earlier attempt got a tool's error or question. That answer stands if this attempt is refused."""
    ancestors: Sequence[str] = ()
    """The ids of the workflow's ancestors, which `Settle` can then load together with the workflow."""


def start_attempt(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, request: Request, claim: Claim, actor: str
) -> SendPermit:
    """Put an operation that has had no effect in flight, and return the permit to send it."""
    # The operation has had no effect, so a provider key that is too old can safely be replaced.
    # The caller's own key is kept, since the caller may use it again without Onceward. It allows no resend.
    if op.provider_key and not _key_covers_an_attempt(snapshot, op):
        if op.provider_key_expires_at is not None and op.own_key_use is not OwnKeyUse.PROVIDER_KEY:
            renew_provider_key(op)
        if op.provider_key_expires_at is None:
            op.provider_key_expires_at = snapshot.timer_now + op.provider_key["ttl_s"]
    permit = _issue_permit(snapshot, policy, op, request, claim)
    op.first_attempt = op.attempts
    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    root, permit.ancestors = trees.root_of(snapshot, workflow), workflow.ancestors
    # Within a workflow tree these times strictly increase, so they give the order of the sends.
    op.sent_at = root.last_sent_at = max(snapshot.timer_now, root.last_sent_at + 1e-6)
    change_state(snapshot, op, State.IN_FLIGHT, actor, attempt=op.attempts)
    return permit


def start_resend(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, request: Request, claim: Claim
) -> SendPermit:
    """Return a permit to send an `unknown` operation again. The operation stays `unknown` meanwhile.

    Call this only where a repeat can do no harm, as when `may_resend` says so.
    """
    permit = _issue_permit(snapshot, policy, op, request, claim)
    permit.follows_tool_error = op.reply_is_the_answer
    op.reply_is_the_answer = False
    op.caller_unaware |= not (permit.follows_tool_error or op.delayed)
    op.retry_at = op.retry_at or snapshot.timer_now
    log_event(snapshot, op, "resent", PROXY, attempt=op.attempts)
    return permit


def outgoing_request(op: Operation, request: Request) -> Request:
    """Add the stamp and the provider key to the stored request.

    Raises `Refusal` if the body cannot take them. The result is the same for every attempt under one provider
    key.
    """
    if op.stamp and not op.stamp_withheld:
        request = with_field(request, op.stamp["field"], op.stamp["text"], append=op.stamp["append"])
    if op.provider_key is None:
        return _with_replaced_own_key(op, request) if op.own_key_use is OwnKeyUse.REPLACED else request
    key_header, key_field = op.provider_key["header"], op.provider_key["field"]
    passes_own_key = op.own_key_use in (OwnKeyUse.PROVIDER_KEY, OwnKeyUse.PASSED_ON)
    headers = without_headers(request.headers, {key_header or "", "" if passes_own_key else KEY_HEADER})
    if key_header:
        headers.append((key_header, keys.provider_key(op)))
    request = request.with_headers_and_body(headers, request.body)
    return with_field(request, key_field, keys.provider_key(op)) if key_field else request


def renew_provider_key(op: Operation) -> None:
    """Give the operation a new provider key.

    The provider will take the next attempt for a new call, so the operation must be known to have had no
    effect.
    """
    op.provider_key_round += 1
    op.provider_key_expires_at = None
    if op.own_key_use is OwnKeyUse.PROVIDER_KEY:
        op.own_key_use = OwnKeyUse.REPLACED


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
    """Give an operation the state that a reply, a probe or an operator has shown, and plan what follows.

    An `unknown` operation is scheduled for recovery, or flagged for review if nothing can recover it. A
    delayed or approved write that was not executed goes back to the queue. `detail` goes into the event.
    """
    # A call that is recorded only for its answer has no effect, so its outcome is never in doubt.
    if state is State.UNKNOWN and op.record_only:
        state = State.NOT_EXECUTED
    needs_recovery = state is State.UNKNOWN and not op.reply_is_the_answer
    if needs_recovery:
        op.caller_unaware = not op.delayed
        op.backoff_s = 0
        back_off(snapshot, op, jitter, retry_after_s)
    elif state is State.NOT_EXECUTED and _goes_back_to_queue(snapshot, op):
        # An operation that a restore found awaiting approval has still not been approved.
        state = State.AWAITING_APPROVAL if op.restored_from == State.AWAITING_APPROVAL else State.QUEUED
        back_off(snapshot, op, jitter, retry_after_s)
        # An abort that was waiting for this operation can now cancel it.
        trees.wake_if_waiting(snapshot, snapshot.one(WORKFLOW, op.workflow_id))
    change_state(snapshot, op, state, actor, reason, **detail)
    if needs_recovery and not can_recover(snapshot, op):
        lack = "It has no probe" if op.is_function else "Its route gives no way"
        flag_for_review(snapshot, op, f"{reason} {lack} to find out what happened.")
    elif op.reply_is_the_answer and (op.is_undo_or_confirm or op.delivery is Delivery.ON_COMMIT):
        # A tool's error usually needs no operator, but an abort or a commit depends on this outcome.
        flag_for_review(snapshot, op, f"{reason} It may have acted first.")


def may_resend(snapshot: Snapshot, op: Operation) -> bool:
    """Whether an `unknown` operation can be sent again now without the risk of a second effect."""
    deadline = timer_deadline(snapshot, op)
    is_too_late = deadline is not None and snapshot.timer_now >= deadline
    if is_too_late or op.restored_from or op.reply_is_the_answer or op.undo_pending:
        return False
    return op.safe_to_resend or _key_covers_an_attempt(snapshot, op)


def can_recover(snapshot: Snapshot, op: Operation) -> bool:
    """Whether Onceward still has a way to settle an `unknown` operation: a watch, a probe or a resend."""
    return op.undo_pending or (op.has_probe and not op.reply_is_the_answer) or may_resend(snapshot, op)


def back_off(snapshot: Snapshot, op: Operation, jitter: float, at_least_s: float = 0) -> None:
    """Set `retry_at` for the next try, and start the `give_up_after` period if it has not begun.

    The first pause is up to half a second, and each later one is 1.5 to 2 times as long as the last. `jitter`
    is a random number from 0 to 1. `at_least_s` is the upstream's `Retry-After`. No pause runs past
    `give_up_at`.
    """
    # Each resend restarts `settle`, so the pauses must be able to outgrow it.
    longest_s = max(LONGEST_BACKOFF_S, (op.settle_s or 0) + 1) * (1 + jitter / 5)
    if op.backoff_s:
        op.backoff_s = min(op.backoff_s * (1.5 + jitter / 2), longest_s)
    else:
        op.backoff_s = 0.2 + jitter * 0.3
    if op.give_up_at is None:
        op.give_up_at = snapshot.steady_now + op.give_up_after_s
    op.retry_at = snapshot.timer_now + min(max(op.backoff_s, at_least_s), op.give_up_at - snapshot.steady_now)


def is_out_of_time(snapshot: Snapshot, op: Operation) -> bool:
    """Whether `give_up_after` has passed. If a hold used up some of it, this starts a new period instead."""
    if op.give_up_at is None or snapshot.steady_now < op.give_up_at:
        return False
    if not holds.lost_time_to_hold(snapshot, op):
        return True
    op.give_up_at = snapshot.steady_now + op.give_up_after_s
    save(snapshot, op)
    return False


def restart_retries(snapshot: Snapshot, op: Operation, actor: str, reason: str) -> None:
    """Resume the delivery or the recovery of an operation that Onceward had given up on."""
    op.needs_review, op.backoff_s, op.retry_at = False, 0, snapshot.timer_now
    op.give_up_at = snapshot.steady_now + op.give_up_after_s
    log_event(snapshot, op, "retried", actor, reason)


def is_overdue(snapshot: Snapshot, op: Operation) -> bool:
    """Whether the operation's deadline has passed, or its time for approval has run out."""
    return (until := overdue_at(snapshot, op)) is not None and snapshot.timer_now >= until


def cancel_if_overdue(snapshot: Snapshot, op: Operation) -> bool:
    """Cancel an unsent operation that is overdue, and return whether it was cancelled."""
    if op.state not in UNSENT or not is_overdue(snapshot, op):
        return False
    is_deadline = overdue_at(snapshot, op) == timer_deadline(snapshot, op)
    reason = "Its deadline passed." if is_deadline else "Its time for approval ran out."
    change_state(snapshot, op, State.CANCELLED, PROXY, reason)
    return True


def _with_replaced_own_key(op: Operation, request: Request) -> Request:
    key = quoted_like(op.own_key or "", keys.provider_key(op))
    headers = [*without_headers(request.headers, {KEY_HEADER}), (KEY_HEADER, key)]
    return request.with_headers_and_body(headers, request.body)


def _issue_permit(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, request: Request, claim: Claim
) -> SendPermit:
    """Count a new attempt, give the operation to the claim, and tell the gates."""
    op.attempts += 1
    op.owner, op.claim = claim
    if upstream := policy.upstreams.get(op.upstream):  # A webhook has none.
        attempt = Attempt(snapshot, policy, upstream, claim, op.timeout_s, op)
        for gate in WITH_ON_SEND:
            gate.on_send(attempt)
    inferred.note_attempt(snapshot, op)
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
    """Whether the provider is sure to remember the operation's key until an attempt that starts now ends."""
    if op.provider_key is None or op.provider_key_expires_at is None:
        return False
    first_used_at = op.provider_key_expires_at - op.provider_key["ttl_s"]
    is_of_known_age = first_used_at >= holds.control_row(snapshot).provider_keys_void_before
    return is_of_known_age and snapshot.timer_now + op.timeout_s <= op.provider_key_expires_at


def _goes_back_to_queue(snapshot: Snapshot, op: Operation) -> bool:
    """Whether an operation that was not executed is queued again, and not left for its caller to retry."""
    # The request of a call that ended in a tool's error can expire. Only a retry brings it again.
    if op.expired_payloads and snapshot.get(PAYLOAD, op.request_payload) is None:
        return False
    return op.state in (State.IN_FLIGHT, State.UNKNOWN) and (op.delayed or op.approval_expires_at is not None)
