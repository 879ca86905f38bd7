"""The rules for the upstream `functions`: what a program's report on a function says about the effect.

A report is presented as a `Response`, so that it is stored, shown and counted like any upstream's reply.
"""

from collections.abc import Callable

from onceward.model.messages import Response
from onceward.model.records import Operation
from onceward.model.replies import Reply
from onceward.model.states import State
from onceward.rules.protocols.outcomes import Outcome
from onceward.rules.protocols.protocol import ProtocolRules, SentCall

_STATUSES = {State.SUCCEEDED: 200, State.FAILED: 400, State.NOT_EXECUTED: 422, State.UNKNOWN: 500}
_STATES = {status: state for state, status in _STATUSES.items()}
_REASONS = {
    State.SUCCEEDED: "The function returned.",
    State.FAILED: "Its program could not call it.",
    State.NOT_EXECUTED: "Its program says that nothing happened.",
    State.UNKNOWN: "The function raised an error, perhaps after it had acted.",
}


class FunctionRules(ProtocolRules):
    has_own_keys = True

    def classify(
        self, call: SentCall, reply: Reply, op: Operation, declared: Callable[[], Outcome | None]
    ) -> Outcome:
        assert reply.response
        state = _STATES[reply.response.status]
        return Outcome(state, _REASONS[state])


def reply_for(state: State, body: bytes) -> Reply:
    """The reply that stands for a report. `body` is the function's result or its error, as JSON."""
    return Reply(Response(_STATUSES[state], [("content-type", "application/json")], body))
