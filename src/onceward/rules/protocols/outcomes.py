"""What a reply says about the effect."""

from dataclasses import dataclass, replace

from onceward.model.replies import Failure, Reply
from onceward.model.states import State
from onceward.policy.expressions import ExpressionError, Variables
from onceward.policy.schema import OutcomeRules
from onceward.wire.completeness import is_finished, reports_failure

REFUSAL_STATUSES = frozenset({307, 308, 401, 403, 404, 405, 407, 421, 425, 429})
"""Statuses with which a request is refused before anything is done about it."""
HANDLER_TIMEOUT_STATUSES = frozenset({408, 460, 499})
"""Servers and load balancers send these when they give up on a handler, which may have acted."""
_AFTER_A_HANDLER = (302, 406)
"""A handler that has acted sends these too: Rails gives a 406 when it then lacks a view for the answer."""


@dataclass(slots=True)
class Outcome:
    state: State
    reason: str
    declared: bool = False
    """The route's own `outcome` said so."""
    unmet: str | None = None
    """The expectation that an apparent success failed."""
    unsafe_to_undo: str | None = None
    """Why only an operator may let this success be undone."""
    tool_error: bool = False
    """The outcome is unknown because an MCP tool reported an error, perhaps after it had acted."""
    pending: bool = False
    """The outcome is unknown because the upstream has accepted an undo and not finished it."""
    interim: bool = False
    """The success meets the route's `key.interim`."""
    redirects_past_proxy: bool = False
    """The outcome is unknown because the reply tells the caller to repeat the call around the proxy."""


def outcome_of_failure(reply: Reply) -> Outcome:
    state = State.NOT_EXECUTED if reply.failure is Failure.UNREACHABLE else State.UNKNOWN
    return Outcome(state, f"{reply.cause[:1].upper()}{reply.cause[1:]}.")


def declared_outcome(status: int, rules: OutcomeRules, variables: Variables) -> Outcome | None:
    """What the route's own `outcome` makes of a reply, if any of its conditions holds."""
    answered = f"The upstream answered {status}"
    for state, expression in rules.in_order:
        try:
            if expression.holds(variables):
                return Outcome(state, f"{answered}, which matches outcome.{state}.", declared=True)
        except ExpressionError as error:
            return Outcome(State.UNKNOWN, f"{answered}, and outcome.{state} could not be evaluated: {error}.")
    return None


def record_only_outcome(outcome: Outcome, reply: Reply, *, whole: bool, is_step: bool) -> Outcome:
    """Of a call that is recorded only for its answer, nothing but a complete success is kept.

    It had no effect either way. A plan's step may also fail, which ends the plan.
    """
    if outcome.state is State.SUCCEEDED and not (whole and reply.response and is_finished(reply.response)):
        outcome = Outcome(State.FAILED, "Its answer was incomplete, or longer than limits.response.")
    elif outcome.state is State.SUCCEEDED and reply.response and reports_failure(reply.response):
        outcome = Outcome(State.FAILED, "Its answer says that it failed.")
    elif outcome.unmet or outcome.tool_error:
        outcome = replace(outcome, state=State.FAILED, tool_error=False)
    if outcome.state is State.SUCCEEDED or (is_step and outcome.state is State.FAILED):
        return outcome
    return replace(outcome, state=State.NOT_EXECUTED)


def state_for_status(status: int) -> State:
    if 200 <= status < 300 or status == 303:
        return State.SUCCEEDED
    if status in REFUSAL_STATUSES:
        return State.NOT_EXECUTED
    if status in _AFTER_A_HANDLER or status in HANDLER_TIMEOUT_STATUSES or status >= 500:
        return State.UNKNOWN
    return State.FAILED
