"""Every reason for which Onceward answers in an upstream's place, and its HTTP status."""

from enum import StrEnum
from typing import Any, Self

from onceward.model.states import Effect, State


class Code(StrEnum):
    """The two paragraphs under each code are its cause and its cure. `make docs` puts them in the manual."""

    status: int

    def __new__(cls, value: str, status: int) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.status = status
        return member

    @property
    def docs(self) -> str:
        """Where the manual has this code's cause and cure."""
        return f"docs/reference/refusals.md#{self.value}"

    BAD_REQUEST = "bad_request", 400
    """A header, the path or the body is malformed or ambiguous, or a token was given for another call.

    Correct what the message names, and make the call again.
    """
    IDENTITY_MISSING = "identity_missing", 400
    """The write names no workflow, or lacks a field of its `key.intent`, so its retry could not be
    recognised.

    Send `Onceward-Workflow` or put `/_w/NAME` before the path, and give the missing field.
    """
    CREDENTIALS_NOT_HELD = "credentials_not_held", 400
    """The call needs a queue, an undo or a confirm, but Onceward does not store a caller's credentials.

    Put the credential in the upstream's `headers` in the policy.
    """
    UNAUTHENTICATED = "unauthenticated", 401
    """The caller's or the operator's token is missing or wrong.

    Send a caller's token as `Onceward-Token`, and an operator's as `Authorization: Bearer`.
    """
    DENIED = "denied", 403
    """The policy, a restriction on the workflow, or the token's role forbids the call.

    Change the call as the message says, or ask an operator to change the rule.
    """
    CREDENTIAL_CHANGED = "credential_changed", 403
    """The same call was made before with another credential.

    Use the first credential. If one caller's credentials change between tries, set `credentials_rotate`.
    """
    BUDGET_EXCEEDED = "budget_exceeded", 403
    """The call would pass a `budget`.

    Stop, or have an operator raise the budget.
    """
    LOOP_DETECTED = "loop_detected", 403
    """The workflow has already made this read `max_repeats` times.

    Use the earlier results, or make a different read.
    """
    NOT_FOUND = "not_found", 404
    """There is no such upstream, operation or workflow, or it belongs to another caller.

    Check the name. Under a policy, a path begins with the upstream's name, unless that has a `mount`.
    """
    IN_PROGRESS = "in_progress", 409
    """The first try of this call has not finished, or an earlier call that it may repeat has not.

    Make the identical call later. A retry then gets the first try's result.
    """
    OUTCOME_UNKNOWN = "outcome_unknown", 409
    """This call, or one that it may repeat, was sent, and no reply says what happened.

    Do not repeat it in other words. Wait for recovery, or have an operator check the upstream and run
    `onceward operations resolve`. Then make the identical call. If this is a different action and `again`
    has a token, you may confirm it.
    """
    ALREADY_DONE = "already_done", 409
    """The call may repeat an earlier one, so it was held. Or it was made before at the upstream's old
    address.

    Check `effect`, since the earlier call may only be queued, and use its `response`. If you mean a second
    effect, confirm the call with the token in `again`.
    """
    APPROVAL_REQUIRED = "approval_required", 409
    """The write is stored, and waits for an operator.

    Have an operator run `onceward operations approve`, and then make the identical call.
    """
    OUT_OF_ORDER = "out_of_order", 409
    """A call that `after` or `Onceward-Sequence` requires has not succeeded.

    Make that call first.
    """
    WORKFLOW_PAUSED = "workflow_paused", 409
    """The workflow or one of its ancestors is paused.

    Have an operator run `onceward workflows resume`.
    """
    WORKFLOW_CLOSED = "workflow_closed", 409
    """The workflow is not open. Usually it has been committed or aborted.

    Use a new workflow for a new task.
    """
    WRONG_STATE = "wrong_state", 409
    """The action does not fit the present state of the operation or the workflow.

    Look at its state again, and decide anew.
    """
    CANCELLED = "cancelled", 410
    """The write was denied, aborted or overdue before it had any effect.

    Read the reason. If the action is still wanted, make it under another step or workflow.
    """
    UNDONE = "undone", 410
    """The write succeeded, and has since been reversed.

    Do not count on its effect. To do it anew, use a new workflow.
    """
    RESULT_UNAVAILABLE = "result_unavailable", 410
    """The call was made before, but its response was too long to store, or has expired.

    Go by `effect`, and look the result up at the upstream. Raise `limits.response` or `retention.bodies` for
    later calls.
    """
    TOO_LARGE = "too_large", 413
    """The request is past a limit, which the message names.

    Send less, or raise the limit if it is one of the policy's `limits`.
    """
    ARGUMENTS_CHANGED = "arguments_changed", 422
    """The same action was already made with other arguments. Or, if `rule` is `beside_unknown`, an earlier
    call to this path succeeded and its answer was lost.

    Use the earlier `response`. Give a separate action its own step, and list harmless fields in `key.ignore`.
    After `beside_unknown`, just make a separate action's call again.
    """
    UPSTREAM_UNREACHABLE = "upstream_unreachable", 502
    """No connection could be made, or the reply to a read broke off.

    Check the upstream, and make the call again.
    """
    INVALID_RESULT = "invalid_result", 502
    """The reply to a call with no effect failed its route's `expect`.

    Treat the call as failed. It is safe to repeat.
    """
    CIRCUIT_OPEN = "circuit_open", 503
    """The upstream kept failing, so its breaker is open.

    Make the call again after `Retry-After`.
    """
    LEDGER_UNAVAILABLE = "ledger_unavailable", 503
    """The ledger is down, or the secret key does not open it, so this call was not sent.

    Make the identical call once an operator has mended that.
    """
    ON_HOLD = "on_hold", 503
    """The ledger is on hold, by an operator's order or because it was restored.

    Have an operator run `onceward ledger release` when that is safe.
    """
    OVERLOADED = "overloaded", 503
    """A `concurrency` cap or another limit is reached, or Onceward is stopping or has failed.

    Make the identical call after `Retry-After`. If this lasts, read the log, and add workers or replicas.
    """
    UPSTREAM_TIMEOUT = "upstream_timeout", 504
    """A read got no reply within its route's `timeout`.

    Make it again, or raise the `timeout`.
    """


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
        """How often the operation has been sent, for a door that tells its user how to resolve it."""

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
