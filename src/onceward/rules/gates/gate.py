"""The base class of all gates, and the values that a gate receives and returns.

A gate overrides only the methods that it needs. They run inside a ledger command, so they may run more than
once, and must touch nothing but the snapshot. The two `check` methods must not change the snapshot either,
because a later gate may still refuse the call.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from onceward.model.messages import Request
from onceward.model.records import Claim, Operation, Spend, Stage, Workflow
from onceward.model.refusals import Refusal
from onceward.model.snapshot import Lookup, Snapshot
from onceward.model.states import State
from onceward.policy.expressions import Variables
from onceward.policy.schema import Route, Upstream
from onceward.policy.schema.gates import Approval
from onceward.rules import trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Read
from onceward.rules.identity.keys import Names
from onceward.rules.identity.writes import Write


class Turn(Protocol):
    """Something in one row for which calls queue, such as a free slot. Equal turns share a queue."""

    @property
    def row(self) -> Lookup: ...

    def calls_let_through(self, row: Any) -> float:
        """How many of the waiting calls may try again, now that the row is like this."""


@dataclass(frozen=True, slots=True)
class Wait:
    """The call cannot be decided yet, so the engine waits and then asks again."""

    op: Operation | None
    """If this is set, the wait ends when this operation leaves `stage`."""
    stage: Stage = ()
    is_same_call: bool = True
    """The waiting call is a retry of `op`, and will get its result."""
    at_most_s: float | None = None
    turn: Turn | None = None
    """A wait for no operation has this, and ends when it is the call's turn."""


def wait_for(turn: Turn) -> Wait:
    return Wait(None, is_same_call=False, turn=turn)


@dataclass(frozen=True, slots=True)
class ReadBefore:
    """The engine must make the route's `before` request, and then ask again with the response."""

    upstream: str
    request: Request


@dataclass(frozen=True, slots=True)
class Blocked:
    """Nothing may be sent just now, for a reason that will pass."""

    refusal: Refusal
    for_s: float
    """How long to wait before looking again."""
    blocks_upstream: bool
    """The block applies to everything for the upstream, and not to one workflow alone."""
    turn: Turn | None = None
    """What a caller can wait for. A `concurrency` limit has this, and a hold or an open breaker has not."""

    @property
    def clears_soon(self) -> bool:
        return self.turn is not None

    def wait_or_refuse(self, will_wait: bool) -> Wait:
        """A caller who is willing waits for a block that clears soon. Any other gets the refusal."""
        if not (will_wait and self.turn):
            raise self.refusal
        return wait_for(self.turn)


@dataclass(slots=True)
class GatedCall:
    """A new call on its way through the gates."""

    snapshot: Snapshot
    policy: ActivePolicy
    call: Write | Read
    values: Variables
    """The variables that the route's expressions see."""
    will_wait: bool
    """The caller would rather wait than be refused."""
    lineage: list[Workflow] = field(default_factory=list)
    """For a write, its workflow's ancestors from the root down, and then the workflow itself."""
    is_ledger_down: bool = False
    """The call is a read that goes on without the ledger, so the snapshot is empty."""

    # The gates set these, and the write's operation keeps them.
    spend: Spend | None = None
    approval: Approval | None = None
    held_by: str | None = None

    @property
    def route(self) -> Route:
        return self.call.match.route

    @property
    def workflow(self) -> Workflow:
        return (
            self.lineage[-1] if self.lineage else named_workflow(self.snapshot, self.policy, self.call.names)
        )


@dataclass(slots=True)
class Attempt:
    """One attempt to send an operation or a read. A probe or a `before` has neither `op` nor `read`."""

    snapshot: Snapshot
    policy: ActivePolicy
    upstream: Upstream
    claim: Claim
    timeout_s: float
    op: Operation | None = None
    read: Read | None = None


class Gate:
    """Every gate sees every operation. It sees a read only if `applies_to_read` says so."""

    route_setting: ClassVar[str | None] = None
    """If `check` acts only under one of a route's settings, its name. Writes without it skip the check."""
    needs_ledger: ClassVar = True
    """A gate that sets this to false checks reads without a commit, and even while the ledger is down."""

    def applies_to_read(self, upstream: Upstream, read: Read | None) -> bool:
        """`read` is None for a probe or a `before`."""
        return False

    def check(self, gated: GatedCall) -> Wait | ReadBefore | None:
        """Check a new call, once. Raise a `Refusal` to stop it, or return what has to happen first."""
        return None

    def check_send(
        self, snapshot: Snapshot, policy: ActivePolicy, upstream: str, workflow: Workflow | None
    ) -> Blocked | None:
        """Check before every send, also of a queued write, an undo or a resend. A read has no `workflow`."""
        return None

    def on_send(self, attempt: Attempt) -> None:
        """Record that an attempt starts."""

    def on_settle(self, attempt: Attempt, *, succeeded: bool, upstream_failed: bool) -> None:
        """Record how an attempt ended. An upstream that declines a call has not failed."""

    def on_release(self, snapshot: Snapshot, op: Operation) -> None:
        """Free what `on_send` took for an operation. This also runs if the sending process has died."""

    def on_change(self, snapshot: Snapshot, op: Operation, previous: State, workflow: Workflow) -> None:
        """Update running totals after an operation has changed its state."""


def named_workflow(snapshot: Snapshot, policy: ActivePolicy, names: Names) -> Workflow:
    """The workflow that a read names. It is a new one if the ledger does not have it yet."""
    workflow_id = keys.workflow_id(names.caller, names.workflow or "")
    return trees.get_or_new(snapshot, policy.workflows, workflow_id, names.caller, names.workflow)
