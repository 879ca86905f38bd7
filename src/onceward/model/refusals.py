"""Every reason for which Onceward answers in an upstream's place, and its HTTP status."""

from enum import StrEnum
from typing import Any, Self

from onceward.model.states import Effect, State


class Code(StrEnum):
    status: int

    def __new__(cls, value: str, status: int) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.status = status
        return member

    BAD_REQUEST = "bad_request", 400
    IDENTITY_MISSING = "identity_missing", 400
    CREDENTIALS_NOT_HELD = "credentials_not_held", 400
    UNAUTHENTICATED = "unauthenticated", 401
    DENIED = "denied", 403
    CREDENTIAL_CHANGED = "credential_changed", 403
    BUDGET_EXCEEDED = "budget_exceeded", 403
    LOOP_DETECTED = "loop_detected", 403
    NOT_FOUND = "not_found", 404
    IN_PROGRESS = "in_progress", 409
    OUTCOME_UNKNOWN = "outcome_unknown", 409
    ALREADY_DONE = "already_done", 409
    APPROVAL_REQUIRED = "approval_required", 409
    OUT_OF_ORDER = "out_of_order", 409
    WORKFLOW_PAUSED = "workflow_paused", 409
    WORKFLOW_CLOSED = "workflow_closed", 409
    WRONG_STATE = "wrong_state", 409
    CANCELLED = "cancelled", 410
    UNDONE = "undone", 410
    RESULT_UNAVAILABLE = "result_unavailable", 410
    TOO_LARGE = "too_large", 413
    ARGUMENTS_CHANGED = "arguments_changed", 422
    UPSTREAM_UNREACHABLE = "upstream_unreachable", 502
    INVALID_RESULT = "invalid_result", 502
    CIRCUIT_OPEN = "circuit_open", 503
    LEDGER_UNAVAILABLE = "ledger_unavailable", 503
    ON_HOLD = "on_hold", 503
    OVERLOADED = "overloaded", 503
    UPSTREAM_TIMEOUT = "upstream_timeout", 504


class Refusal(Exception):
    """An answer of Onceward's own. Models read `message`, so it says plainly what did and did not happen."""

    def __init__(
        self,
        code: Code,
        message: str,
        *,
        operation: str | None = None,
        state: State | None = None,
        effect: Effect | None = None,
        retry_after_s: float | None = None,
        **members: Any,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.operation = operation
        self.state = state
        self.effect = effect or (state.effect if state else Effect.NONE)
        self.retry_after_s = retry_after_s
        """This is set only if the identical call may get a better answer after a wait."""
        self.members = members
        """Further members of the problem document."""
        self.is_news = False
        """The ledger counts this refusal as the answer from which a caller learns a missed outcome."""
        self.is_retry = True
        """This is false for an operation's first call, and for one that asks after a waiting write."""
        self.warns: str | None = None
        """The id of the conversation that this tells of another call's missed success."""
        self.attempts = 0
        """How often the operation has been sent, for a door that tells its user how to settle it."""

    def drop_tracebacks(self) -> None:
        """Free the call's body at once.

        A traceback and the frames in it refer to each other. The garbage collector would free them, but
        it counts objects and not bytes, so large bodies could pile up before it runs.
        """
        error: BaseException | None = self
        while error is not None:
            error.__traceback__ = None
            error = error.__context__

    @property
    def should_retry(self) -> bool:
        """Whether an SDK should retry by itself. It should not for an approval, which takes too long."""
        return self.retry_after_s is not None and self.code is not Code.APPROVAL_REQUIRED


class ReplyLost(Refusal):
    """The upstream broke off an observed call. A door that can do the same to its caller does so."""


def no_such_operation() -> Refusal:
    return Refusal(Code.NOT_FOUND, "There is no such operation.")
