"""The commands with which an operator approves, denies or resolves an operation.

The operator API and the console submit them. Each returns the changed operation, or a `Refusal` if the
operation does not exist or is in the wrong state.
"""

from dataclasses import dataclass

from onceward.model import refusals
from onceward.model.messages import Response
from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.snapshot import OPERATION, Lookup, Snapshot
from onceward.model.states import UNSENT, State
from onceward.rules import wording
from onceward.rules.operations.attempts import (
    cancel_if_overdue,
    record_outcome,
    renew_provider_key,
    restart_retries,
)
from onceward.rules.operations.lifecycle import change_state, log_event
from onceward.rules.payloads import attach_response

_IN_DOUBT = (State.UNKNOWN, State.FAILED, State.CANCELLED)
RESOLVABLE = {
    State.SUCCEEDED: _IN_DOUBT,
    State.NOT_EXECUTED: _IN_DOUBT,
    State.UNDONE: (State.SUCCEEDED, State.UNKNOWN),
}
"""For each outcome that an operator may record, the states that it may replace."""


@dataclass(slots=True)
class _Decision:
    """The steps that all decisions share. `actor` and `reason` go into the audit trail."""

    operation_id: str
    actor: str
    reason: str

    def needs(self) -> list[Lookup]:
        return [(OPERATION, self.operation_id)]

    def decide(self, snapshot: Snapshot) -> Operation | Refusal:
        op = snapshot.get(OPERATION, self.operation_id)
        if op is None:
            return refusals.no_such_operation()
        cancel_if_overdue(snapshot, op)
        obstacle = self._apply(snapshot, op)
        return wording.wrong_state(op, obstacle) if obstacle else op

    def _apply(self, snapshot: Snapshot, op: Operation) -> str | None:
        """Make the change and return None, or return a clause that says why it cannot be made."""
        raise NotImplementedError


class Approve(_Decision):
    """Queues a write that is awaiting approval."""

    def _apply(self, snapshot: Snapshot, op: Operation) -> str | None:
        if op.state is not State.AWAITING_APPROVAL:
            return "only one that is awaiting_approval can be approved"
        op.retry_at = snapshot.timer_now
        change_state(snapshot, op, State.QUEUED, self.actor, self.reason or "An operator approved it.")
        return None


class Deny(_Decision):
    """Cancels a write that is awaiting approval or queued."""

    def _apply(self, snapshot: Snapshot, op: Operation) -> str | None:
        if op.state not in UNSENT:
            return "only one that is awaiting_approval or queued can be denied"
        change_state(snapshot, op, State.CANCELLED, self.actor, self.reason or "An operator denied it.")
        return None


@dataclass(slots=True)
class Resolve(_Decision):
    """Records an outcome that an operator has established, usually by looking at the upstream.

    Resolving a flagged operation as the state that it already has only clears the flag.
    """

    outcome: State
    """One of the keys of `RESOLVABLE`."""
    response: Response | None
    """The response that retries get after a success. Without one they get a placeholder."""
    attempts: int | None = None
    """The number of attempts that the operator saw. A verdict on those says nothing about a later one."""

    def _apply(self, snapshot: Snapshot, op: Operation) -> str | None:
        if self.attempts not in (None, op.attempts):
            return "it has been sent again since you looked"
        if op.state is self.outcome and op.needs_review:
            self._mark_reviewed(snapshot, op)
            return None
        # Resolving a delivery that was given up on as `not_executed` has it tried again.
        if op.state is State.QUEUED and op.needs_review and self.outcome is State.NOT_EXECUTED:
            restart_retries(snapshot, op, self.actor, self.reason)
            return None
        if obstacle := self._obstacle(snapshot, op):
            return obstacle
        op.ruled_out_attempt = op.attempts if self.outcome is State.NOT_EXECUTED else None
        if self.outcome is State.SUCCEEDED:
            placeholder = {"operation": op.id, "state": "succeeded", "resolved_by_operator": True}
            # A function's caller would take the placeholder for the function's own result.
            has_body = self.response is not None or not op.is_function
            attach_response(snapshot, op, self.response or Response.of_json(200, placeholder), whole=has_body)
        elif op.state is State.FAILED:
            renew_provider_key(op)  # Under the old key the provider would replay its refusal.
        op.backoff_s, op.give_up_at = 0, None
        record_outcome(
            snapshot, op, self.outcome, self.actor, self.reason, response_sha256=op.response_sha256
        )
        confirm = snapshot.one(OPERATION, op.confirmed_by) if op.confirmed_by else None
        if self.outcome is State.UNDONE and confirm and confirm.state is State.SUCCEEDED:
            change_state(snapshot, confirm, State.UNDONE, self.actor, self.reason)
        return None

    def _obstacle(self, snapshot: Snapshot, op: Operation) -> str | None:
        """A clause that says why the operation cannot take this outcome, or None if it can."""
        if self.outcome is State.SUCCEEDED and can_be_corrected(op):
            return None
        if op.state not in RESOLVABLE[self.outcome]:
            return (
                f"only one that is {' or '.join(RESOLVABLE[self.outcome])} can be resolved as {self.outcome}"
            )
        if self.outcome is not State.SUCCEEDED and op.attempt_ends_at is not None:
            return "a resend is under way, and may yet take effect"
        is_running = op.is_function and (op.settle_starts_at or 0) > snapshot.watched_now
        if self.outcome is not State.SUCCEEDED and is_running:
            return "its function is still running, and may yet take effect"
        allows_a_new_attempt = self.outcome is State.NOT_EXECUTED and op.state is State.UNKNOWN
        if allows_a_new_attempt and self.attempts is None and op.first_attempt > 1:
            return (
                "it has been sent more than once, so this verdict may be about an earlier attempt. "
                f"If you have checked the latest, give `attempts` as {op.attempts}"
            )
        return None

    def _mark_reviewed(self, snapshot: Snapshot, op: Operation) -> None:
        """Clear the flag and allow an undo, leaving the state as it is.

        Where a probe found several objects, the operator's response says which is the right one.
        """
        op.needs_review, op.reason, op.unsafe_to_undo = False, self.reason, None
        if self.response and op.state is State.SUCCEEDED:
            attach_response(snapshot, op, self.response)
        log_event(snapshot, op, "reviewed", self.actor, self.reason, response_sha256=op.response_sha256)


def can_be_corrected(op: Operation) -> bool:
    """Whether an operator has said that the operation had no effect, and it has not been sent since."""
    return op.ruled_out_attempt == op.attempts and (op.state is State.NOT_EXECUTED or op.state in UNSENT)
