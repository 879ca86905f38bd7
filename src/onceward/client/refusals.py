"""The exceptions for refusals: the answers that Onceward gives in an upstream's place.

Each refusal code has a class of the same name. Those under `NotYet` may pass if the call is made again later.
"""

from collections.abc import Mapping
from typing import Any, Literal


class Refusal(Exception):
    """Onceward answered the call itself, in place of the upstream.

    A refusal does not always mean that nothing happened, so check `effect`. `str(refusal)` is a message
    written for a model to read, which says whether the action happened and what to do next. A code that this
    client does not know is raised as a plain `Refusal`, or as a `NotYet` if it comes with `Retry-After`.
    """

    code: str
    """The reason for the refusal, such as `"outcome_unknown"`."""

    def __init__(
        self, problem: Mapping[str, Any], *, should_retry: bool = False, retry_after_s: float | None = None
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        """The whole problem document, which is the response's JSON body."""
        self.code = problem["code"]
        self.effect: Literal["done", "none", "unknown"] = problem["effect"]
        """Whether the action has happened, by this call or by an earlier one."""
        self.operation: str | None = problem.get("operation")
        """The id of the operation that the refusal is about, or None."""
        self.should_retry = should_retry
        """Whether the proxy invites you to make the identical call again."""
        self.retry_after_s = retry_after_s
        """How many seconds the proxy asks you to wait before a retry, or None."""
        self.again: str | None = problem.get("again")
        """The token that confirms the call as a second effect, or None. Use `with again(refusal):`."""
        self.rule: str | None = problem.get("rule")
        """The name of the rule that linked the call to an earlier one, such as `"reworded"`, or None."""
        self.response: Mapping[str, Any] | None = problem.get("response")
        """The earlier call's response, as its `status` and a redacted excerpt of its `body`, or None."""

    def __str__(self) -> str:
        return str(self.problem["message"])


class _Compared:
    """Adds `changed` to the refusals that can come of comparing the call with an earlier one."""

    problem: Mapping[str, Any]

    @property
    def changed(self) -> list[str]:
        """The dotted names of the fields that differ, or the names of the headers. It may be empty."""
        return list(self.problem.get("changed", ()))


class BadRequest(Refusal):
    """The request is malformed, or servers could read it in more than one way."""

    code = "bad_request"


class IdentityMissing(Refusal):
    """The write has no workflow, or lacks a field that its route's `key.intent` names."""

    code = "identity_missing"


class CredentialsNotHeld(Refusal):
    """The call would have to be sent or undone later, with credentials that only the caller has."""

    code = "credentials_not_held"


class Unauthenticated(Refusal):
    """The caller's token is missing or wrong."""

    code = "unauthenticated"


class NotFound(Refusal):
    """There is no such upstream, workflow or operation."""

    code = "not_found"


class Denied(Refusal):
    """The policy, or a restriction on the workflow, forbids the call."""

    code = "denied"


class CredentialChanged(Refusal):
    """The same call was first made with other credentials."""

    code = "credential_changed"


class BudgetExceeded(Refusal):
    """The call would exceed a budget in the policy."""

    code = "budget_exceeded"


class LoopDetected(Refusal):
    """The workflow has made this same read too often."""

    code = "loop_detected"


class WorkflowClosed(Refusal):
    """The workflow takes no new writes."""

    code = "workflow_closed"


class Cancelled(Refusal):
    """The write was denied, expired or aborted before it was sent."""

    code = "cancelled"


class Undone(Refusal):
    """The write took effect and was then undone."""

    code = "undone"


class ResultUnavailable(Refusal):
    """The write has ended, but its result could not be kept, or has expired."""

    code = "result_unavailable"


class TooLarge(Refusal):
    """The request exceeds one of the proxy's limits."""

    code = "too_large"


class AlreadyDone(_Compared, Refusal):
    """The call was not sent, because it may repeat an earlier one. `response` is that one's answer.

    If a second effect is meant, make the same call inside `with again(refusal):`.
    """

    code = "already_done"


class ArgumentsChanged(_Compared, Refusal):
    """An earlier call for the same action had other arguments. `changed` names the fields that differ."""

    code = "arguments_changed"


class InvalidResult(Refusal):
    """The reply to a call with no effect failed its route's `expect`."""

    code = "invalid_result"


class NotYet(Refusal):
    """A refusal that may pass: the same call may succeed later. A transaction never aborts on one."""


class InProgress(_Compared, NotYet):
    """The same call is still running, or a commit or abort has not finished."""

    code = "in_progress"


class OutcomeUnknown(_Compared, NotYet):
    """The write may or may not have taken effect. Retry it only as the identical call."""

    code = "outcome_unknown"


class ApprovalRequired(NotYet):
    """The write is waiting for an operator's approval. It has not been sent, and may still be."""

    code = "approval_required"


class OutOfOrder(NotYet):
    """Another call must succeed first."""

    code = "out_of_order"


class WorkflowPaused(NotYet):
    """The workflow is paused until an operator resumes it."""

    code = "workflow_paused"


class WrongState(NotYet):
    """The state of the workflow or operation forbids this, as in a commit while a write is unsettled."""

    code = "wrong_state"


class UpstreamUnreachable(NotYet):
    """No connection to the upstream was made, or a read broke off."""

    code = "upstream_unreachable"


class UpstreamTimeout(NotYet):
    """The upstream did not answer a read in time."""

    code = "upstream_timeout"


class LedgerUnavailable(NotYet):
    """The proxy cannot reach its ledger."""

    code = "ledger_unavailable"


class CircuitOpen(NotYet):
    """The upstream's circuit breaker is open, so calls to that upstream are not being sent."""

    code = "circuit_open"


class Overloaded(NotYet):
    """Onceward is at one of its limits, is stopping, or has failed unexpectedly."""

    code = "overloaded"


class OnHold(NotYet):
    """The ledger is on hold, so no write is sent."""

    code = "on_hold"


REFUSAL_CLASSES: dict[str, type[Refusal]] = {
    kind.code: kind for kind in (*Refusal.__subclasses__(), *NotYet.__subclasses__()) if kind is not NotYet
}
"""The exception class for each refusal code."""
