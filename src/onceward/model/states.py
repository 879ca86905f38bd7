"""The life of an operation, as one table.

A new operation starts from `not_executed`. It is committed as `in_flight` before it is sent, and its
reply moves it on. When no reply says what happened it is `unknown`, and only evidence takes it out of
that state: a late reply, a probe, an answered resend or an operator. Proof of an effect overrules any
state that denies one. Restoring a backup makes even an unsent operation `unknown`. The rules change a
state only along this table.
"""

from enum import StrEnum


class Effect(StrEnum):
    """Whether the world has changed."""

    NONE = "none"
    DONE = "done"
    UNKNOWN = "unknown"


class State(StrEnum):
    AWAITING_APPROVAL = "awaiting_approval"
    QUEUED = "queued"
    IN_FLIGHT = "in_flight"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    NOT_EXECUTED = "not_executed"
    UNKNOWN = "unknown"
    CANCELLED = "cancelled"
    UNDONE = "undone"

    @property
    def effect(self) -> Effect:
        return _EFFECTS.get(self, Effect.NONE)


_EFFECTS = {State.IN_FLIGHT: Effect.UNKNOWN, State.UNKNOWN: Effect.UNKNOWN, State.SUCCEEDED: Effect.DONE}

_ADMITTED = {State.AWAITING_APPROVAL, State.QUEUED, State.IN_FLIGHT, State.CANCELLED}
_ANSWERED = {State.SUCCEEDED, State.FAILED, State.NOT_EXECUTED}

TRANSITIONS: dict[State, set[State]] = {
    State.NOT_EXECUTED: _ADMITTED | {State.SUCCEEDED},
    State.AWAITING_APPROVAL: {State.QUEUED, State.CANCELLED, State.SUCCEEDED, State.UNKNOWN},
    State.QUEUED: {State.IN_FLIGHT, State.CANCELLED, State.SUCCEEDED, State.UNKNOWN},
    State.IN_FLIGHT: _ANSWERED | {State.UNKNOWN, State.QUEUED},
    State.UNKNOWN: _ANSWERED | {State.QUEUED, State.AWAITING_APPROVAL, State.UNDONE},
    State.FAILED: _ADMITTED | {State.SUCCEEDED, State.NOT_EXECUTED},
    State.CANCELLED: {State.SUCCEEDED, State.NOT_EXECUTED},
    State.SUCCEEDED: {State.UNDONE},
    State.UNDONE: set(),
}

UNSENT = frozenset({State.AWAITING_APPROVAL, State.QUEUED})
UNSETTLED = UNSENT | {State.IN_FLIGHT, State.UNKNOWN}
LIVE = UNSETTLED | {State.SUCCEEDED}
"""The states of an operation that has had, or may yet have, an effect."""


# The life of a workflow, as one table.
#
# A workflow is `open` from its first write, and most never need more. `committing` and `compensating`
# are the states in which the proxy is working through its follow-up calls. `failed` means that effects
# remain and a person is needed; an operator's `retry` returns it to where it was.


class WorkflowState(StrEnum):
    PLANNED = "planned"
    OPEN = "open"
    COMMITTING = "committing"
    COMMITTED = "committed"
    COMPENSATING = "compensating"
    COMPENSATED = "compensated"
    FAILED = "failed"


_W = WorkflowState

WORKFLOW_TRANSITIONS: dict[WorkflowState, set[WorkflowState]] = {
    _W.OPEN: {_W.PLANNED, _W.COMMITTING, _W.COMPENSATING},
    _W.PLANNED: {_W.OPEN, _W.COMPENSATING},
    _W.COMMITTING: {_W.COMMITTED, _W.COMPENSATING, _W.FAILED},
    _W.COMMITTED: {_W.COMPENSATING},
    _W.COMPENSATING: {_W.COMPENSATED, _W.FAILED},
    _W.COMPENSATED: {_W.COMPENSATING},
    _W.FAILED: {_W.COMMITTING, _W.COMPENSATING},
}

UNDECIDED = frozenset({_W.PLANNED, _W.OPEN})
MOVING = frozenset({_W.COMMITTING, _W.COMPENSATING})
