"""The commands with which an operator approves, denies or resolves an operation.

The operator API and the console submit them. Each returns the changed operation, or a `Refusal` if the
operation does not exist, is in the wrong state, or has changed since the operator looked. If the same
decision has been made already, the refusal names who made it in `decided_by`.
"""

from dataclasses import KW_ONLY, dataclass
from hashlib import sha256

from onceward.model import refusals
from onceward.model.messages import Response
from onceward.model.records import LastDecision, Operation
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
class OperatorDecision:
    """The steps that all decisions share. `actor` and `reason` go into the audit trail."""

    operation_id: str
    actor: str
    reason: str
    _: KW_ONLY
    seen: str | None = None
    """The operation's `revision` when the operator looked. The decision applies to no other."""

    @property
    def verdict(self) -> str:
        """The words that complete "The operation was …"."""
        raise NotImplementedError

    def needs(self) -> list[Lookup]:
        return [(OPERATION, self.operation_id)]

    def decide(self, snapshot: Snapshot) -> Operation | Refusal:
        op = snapshot.get(OPERATION, self.operation_id)
        if op is None:
            return refusals.no_such_operation()
        cancel_if_overdue(snapshot, op)
        obstacle = self._obstacle(snapshot, op)
        last = op.last_decision
        if obstacle and last and last["verdict"] == self.verdict and self._repeats(op, last):
            refusal = wording.wrong_state(op, f"it was already {self.verdict} by {last['actor']}")
            refusal.members["decided_by"] = last["actor"]
            return refusal
        if obstacle := self.change_since_seen(op) or obstacle:
            return wording.wrong_state(op, obstacle)
        op.last_decision = {"verdict": self.verdict, "actor": self.actor, "attempts": op.attempts}
        self._apply(snapshot, op)
        return op

    def _obstacle(self, snapshot: Snapshot, op: Operation) -> str | None:
        """A clause that says why the operation, as it stands, cannot take this decision."""
        raise NotImplementedError

    def _apply(self, snapshot: Snapshot, op: Operation) -> None:
        raise NotImplementedError

    def _repeats(self, op: Operation, last: LastDecision) -> bool:
        """Whether this decision adds nothing to the last one, which had the same verdict."""
        return True

    def change_since_seen(self, op: Operation) -> str | None:
        """A clause that says why what the operator saw no longer holds, or None if it does."""
        if not self._saw_attempts(op.attempts):
            return "it has been sent again since you looked"
        return None if self.seen in (None, op.revision) else "it has changed since you looked"

    def _saw_attempts(self, attempts: int) -> bool:
        return self.seen is None or self.seen.startswith(f"{attempts}-")


class Approve(OperatorDecision):
    """Queues a write that is awaiting approval."""

    verdict = "approved"

    def _obstacle(self, snapshot: Snapshot, op: Operation) -> str | None:
        is_awaiting = op.state is State.AWAITING_APPROVAL
        return None if is_awaiting else "only one that is awaiting_approval can be approved"

    def _apply(self, snapshot: Snapshot, op: Operation) -> None:
        op.retry_at = snapshot.timer_now
        change_state(snapshot, op, State.QUEUED, self.actor, self.reason or "An operator approved it.")

    def _repeats(self, op: Operation, last: LastDecision) -> bool:
        return op.state is not State.CANCELLED


class Deny(OperatorDecision):
    """Cancels a write that is awaiting approval or queued."""

    verdict = "denied"

    def _obstacle(self, snapshot: Snapshot, op: Operation) -> str | None:
        return None if op.state in UNSENT else "only one that is awaiting_approval or queued can be denied"

    def _apply(self, snapshot: Snapshot, op: Operation) -> None:
        change_state(snapshot, op, State.CANCELLED, self.actor, self.reason or "An operator denied it.")

    def _repeats(self, op: Operation, last: LastDecision) -> bool:
        return op.state is State.CANCELLED


@dataclass(slots=True)
class Resolve(OperatorDecision):
    """Records an outcome that an operator has established, usually by looking at the upstream.

    Resolving a flagged operation as the state that it already has only clears the flag.
    """

    outcome: State
    """One of the keys of `RESOLVABLE`."""
    response: Response | None
    """The response that retries get after a success. Without one they get a placeholder."""
    attempts: int | None = None
    """The number of attempts that the operator saw. A verdict on those says nothing about a later one."""

    @property
    def verdict(self) -> str:
        return f"resolved as {self.outcome}"

    def _repeats(self, op: Operation, last: LastDecision) -> bool:
        if self.response and sha256(self.response.body).hexdigest() != op.response_sha256:
            return False
        return (
            self._saw_attempts(last["attempts"]) if self._names_attempt else op.attempts == last["attempts"]
        )

    def change_since_seen(self, op: Operation) -> str | None:
        # A success overrules an operator who has meanwhile said that the same attempt had no effect.
        if self._corrects(op) and self._saw_attempts(op.attempts):
            return None
        return OperatorDecision.change_since_seen(self, op)

    def _saw_attempts(self, attempts: int) -> bool:
        return self.attempts in (None, attempts) and OperatorDecision._saw_attempts(self, attempts)

    @property
    def _names_attempt(self) -> bool:
        return self.attempts is not None or self.seen is not None

    def _corrects(self, op: Operation) -> bool:
        return self.outcome is State.SUCCEEDED and can_be_corrected(op)

    def _only_clears_flag(self, op: Operation) -> bool:
        return op.state is self.outcome and op.needs_review

    def _restarts_delivery(self, op: Operation) -> bool:
        """Resolving a delivery that was given up on as `not_executed` has it tried again."""
        return op.state is State.QUEUED and op.needs_review and self.outcome is State.NOT_EXECUTED

    def _apply(self, snapshot: Snapshot, op: Operation) -> None:
        if self._only_clears_flag(op):
            self._mark_reviewed(snapshot, op)
        elif self._restarts_delivery(op):
            restart_retries(snapshot, op, self.actor, self.reason)
        else:
            self._record_outcome(snapshot, op)

    def _record_outcome(self, snapshot: Snapshot, op: Operation) -> None:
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

    def _obstacle(self, snapshot: Snapshot, op: Operation) -> str | None:
        if self._only_clears_flag(op) or self._restarts_delivery(op) or self._corrects(op):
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
        if allows_a_new_attempt and not self._names_attempt and op.first_attempt > 1:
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
    waits_to_be_sent_again = op.state in UNSENT and op.attempts > 0
    return op.ruled_out_attempt == op.attempts and (op.state is State.NOT_EXECUTED or waits_to_be_sent_again)
