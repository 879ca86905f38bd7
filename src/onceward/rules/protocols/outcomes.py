"""`Outcome`, which is what one reply says about the effect, and the ways to derive it for any protocol.

An outcome denies an effect only where the reply proves that there was none. In doubt it is `unknown`.
`docs/explanation/guarantees.md` lists the usual proofs.
"""

from dataclasses import dataclass, replace

from onceward.model.replies import Failure, Reply
from onceward.model.states import State
from onceward.policy.expressions import ExpressionError, Variables
from onceward.policy.schema import OutcomeRules
from onceward.wire.completeness import is_finished, reports_failure

REFUSAL_STATUSES = frozenset({307, 308, 401, 403, 404, 405, 407, 421, 425, 429})
"""With these statuses an upstream refuses a request before acting on it."""
HANDLER_TIMEOUT_STATUSES = frozenset({408, 460, 499})
"""Servers and load balancers send these when they give up on a handler, which may have acted."""
_SENT_AFTER_ACTING = (302, 406)
"""A handler that has acted may send these. Rails, for example, sends 406 if it then lacks a view."""


@dataclass(slots=True)
class Outcome:
    """The state that one reply gives an operation, with the reason in words for a person."""

    state: State
    reason: str
    declared: bool = False
    """The policy decided this outcome, as with a route's `outcome`, and no default did."""
    unmet: str | None = None
    """A clause that says which of the route's expectations an apparent success failed."""
    unsafe_to_undo: str | None = None
    """A clause that says why only an operator may let this success be undone."""
    reply_is_the_answer: bool = False
    """The outcome is unknown, but the reply is still the caller's answer, and no recovery runs.

    An MCP tool's error is the usual case. Some GraphQL errors and some 307 redirects are treated alike.
    """
    refuses_stamp: bool = False
    """The outcome is unknown because the provider knows the caller's own key from a call with no stamp."""
    pending: bool = False
    """The outcome is unknown because the upstream has accepted an undo and not finished it."""
    interim: bool = False
    """The success meets the route's `key.interim`."""
    redirects_past_proxy: bool = False
    """The outcome is unknown because a redirect tells the caller to repeat the call without the proxy."""


def state_for_status(status: int) -> State:
    """Return the state that an HTTP status implies by itself."""
    if 200 <= status < 300 or status == 303:
        return State.SUCCEEDED
    if status in REFUSAL_STATUSES:
        return State.NOT_EXECUTED
    if status in _SENT_AFTER_ACTING or status in HANDLER_TIMEOUT_STATUSES or status >= 500:
        return State.UNKNOWN
    return State.FAILED


def outcome_of_failure(reply: Reply) -> Outcome:
    """Return the outcome of an attempt with no complete response. It is unknown unless nothing was sent."""
    state = State.NOT_EXECUTED if reply.failure is Failure.UNREACHABLE else State.UNKNOWN
    return Outcome(state, f"{reply.cause[:1].upper()}{reply.cause[1:]}.")


def declared_outcome(status: int, rules: OutcomeRules, variables: Variables) -> Outcome | None:
    """Apply the route's own `outcome` conditions in order. Return None if none of them holds.

    A condition that cannot be evaluated makes the outcome unknown.
    """
    answered = f"The upstream answered {status}"
    for state, expression in rules.in_order:
        try:
            if expression.holds(variables):
                return Outcome(state, f"{answered}, which matches outcome.{state}.", declared=True)
        except ExpressionError as error:
            return Outcome(State.UNKNOWN, f"{answered}, and outcome.{state} could not be evaluated: {error}.")
    return None


def record_only_outcome(outcome: Outcome, reply: Reply, *, whole: bool, is_step: bool) -> Outcome:
    """Adjust the outcome of a call that has no effect, and is recorded only for its answer.

    Only a complete success is worth replaying, so anything else becomes `not_executed` and can be sent again.
    The exception is a plan's step (`is_step`), which may fail and so end the plan. `whole` says whether the
    response could be kept in full.
    """
    if outcome.state is State.SUCCEEDED and not (whole and reply.response and is_finished(reply.response)):
        outcome = Outcome(State.FAILED, "Its answer was incomplete, or longer than limits.response.")
    elif outcome.state is State.SUCCEEDED and reply.response and reports_failure(reply.response):
        outcome = Outcome(State.FAILED, "Its answer says that it failed.")
    elif outcome.unmet or outcome.reply_is_the_answer:
        outcome = replace(outcome, state=State.FAILED, reply_is_the_answer=False)
    if outcome.state is State.SUCCEEDED or (is_step and outcome.state is State.FAILED):
        return outcome
    return replace(outcome, state=State.NOT_EXECUTED)
