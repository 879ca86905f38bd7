"""The states of an operation and of a workflow, each with a table of the changes that are allowed.

A new operation starts from `not_executed`. It is committed as `in_flight` before it is sent, and the reply
decides its next state. If no reply says what happened, the operation is `unknown`, and only evidence takes it
out of that state: a late reply, a probe, an answered resend or an operator. Proof of an effect overrules any
state that denies one. Restoring a backup makes even an unsent operation `unknown`.

A workflow is `open` from its first write, and most never leave that state. While it is `committing` or
`compensating`, the proxy is working through its follow-up calls. `failed` means that effects remain and a
person is needed; an operator's `retry` returns the workflow to the state in which it failed.

The rules change a state only as these tables allow.
"""

from enum import StrEnum


class Effect(StrEnum):
    """Whether an operation has changed anything at its upstream."""

    NONE = "none"
    DONE = "done"
    UNKNOWN = "unknown"


class State(StrEnum):
    """The state of an operation. docs/reference/api.md says what a retry gets in each."""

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
"""The states in which a call can be put when it is admitted, for the first time or again."""
_ANSWERED = {State.SUCCEEDED, State.FAILED, State.NOT_EXECUTED}
"""The states in which a definite outcome leaves an operation."""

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
"""For each state of an operation, the states that may follow it."""

UNSENT = frozenset({State.AWAITING_APPROVAL, State.QUEUED})
"""The states of an operation that is waiting to be sent."""
UNSETTLED = UNSENT | {State.IN_FLIGHT, State.UNKNOWN}
"""The states of an operation whose outcome is still open."""
LIVE = UNSETTLED | {State.SUCCEEDED}
"""The states of an operation that has had, or may yet have, an effect."""


class WorkflowState(StrEnum):
    """The state of a workflow. A `planned` one has a plan that has not been run."""

    PLANNED = "planned"
    OPEN = "open"
    COMMITTING = "committing"
    COMMITTED = "committed"
    COMPENSATING = "compensating"
    COMPENSATED = "compensated"
    FAILED = "failed"


WORKFLOW_TRANSITIONS: dict[WorkflowState, set[WorkflowState]] = {
    WorkflowState.OPEN: {WorkflowState.PLANNED, WorkflowState.COMMITTING, WorkflowState.COMPENSATING},
    WorkflowState.PLANNED: {WorkflowState.OPEN, WorkflowState.COMPENSATING},
    WorkflowState.COMMITTING: {WorkflowState.COMMITTED, WorkflowState.COMPENSATING, WorkflowState.FAILED},
    WorkflowState.COMMITTED: {WorkflowState.COMPENSATING},
    WorkflowState.COMPENSATING: {WorkflowState.COMPENSATED, WorkflowState.FAILED},
    WorkflowState.COMPENSATED: {WorkflowState.COMPENSATING},
    WorkflowState.FAILED: {WorkflowState.COMMITTING, WorkflowState.COMPENSATING},
}
"""For each state of a workflow, the states that may follow it."""

UNDECIDED = frozenset({WorkflowState.PLANNED, WorkflowState.OPEN})
"""The states of a workflow that has been neither committed nor aborted."""
COMMITTING_OR_COMPENSATING = frozenset({WorkflowState.COMMITTING, WorkflowState.COMPENSATING})
GIVEN_UP = frozenset({WorkflowState.COMPENSATING, WorkflowState.FAILED})
"""The states of a workflow whose effects are not wanted, but may remain."""
