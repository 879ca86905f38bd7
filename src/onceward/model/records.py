"""The rows of the ledger. Each class is a table.

A record is stored as one JSON document, from which a field that has its default is left out. So a default
is part of the ledger's format, and must never change. The fields that queries use are copied into `columns`.

Times are Unix seconds on the ledger's clock, which may be stepped. Those that must not follow a step are on
one of the corrected clocks of `Snapshot`, which lists them. `version` counts the commits that changed a row:
a commit fails if a row has changed since it was read.
"""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, TypedDict

from msgspec import Struct

from onceward.model.states import UNSETTLED, State, WorkflowState

Stage = tuple[object, ...]
"""What someone waiting on a record watches: they look again when it changes."""

Totals = dict[str, list[Any]]
"""Under each name, a number of calls and their exact sum as text."""


class StampMark(TypedDict):
    """The text that a route's `stamp` writes into every attempt."""

    field: str
    text: str
    append: bool


class ProviderKeyMark(TypedDict):
    """Where every attempt carries its provider key, and for how long the provider honours it."""

    header: str | None
    field: str | None
    ttl_s: float


class Spend(TypedDict):
    """What an operation counts against a budget while it has, or may yet have, an effect."""

    name: str
    amount: str
    per_s: float | None
    bucket: str | None


class Descendants(TypedDict):
    """What a workflow must know of those below it to take another child without reading them all."""

    count: int
    given_up: list[str]
    """The children that have ever been aborted or have failed."""


class Constraint(TypedDict):
    that: str
    message: str


class Document(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One with a field that this release does not know is refused, and so is never misread or cut short."""


class ClockReading(Document):
    """How far the ledger's clock was ahead of a host's uptime, and the steps that were known by then."""

    boot: str | None
    at: float
    """The uptime."""
    least_s: float
    most_s: float
    stepped_back_s: float
    stepped_forward_s: float
    unwatched_s: float


class Operation(Document, kw_only=True):
    """One write, with every attempt to send it."""

    table: ClassVar = "onceward_operations"
    columns: ClassVar = (
        *("state", "needs_review", "created_at", "changed_at", "caller", "workflow_id", "position"),
        *("upstream", "route", "key", "fingerprint", "held_intent", "undone_by", "owner", "claim"),
        *("open_target", "due_at", "retained_from"),
    )

    id: str
    version: int = 0
    state: State = State.NOT_EXECUTED
    reason: str = ""
    """Why it is in this state, for people."""
    needs_review: bool = False
    created_at: float
    changed_at: float
    stepped_back_s: float = 0
    stepped_forward_s: float = 0
    """The control row's totals at `changed_at`."""

    # Whose it is, and where it goes.
    caller: str = ""
    workflow_id: str
    workflow: str | None
    step: str | None
    position: int = 0
    """Its place in the workflow's order, from 1."""
    upstream: str
    route: str | None
    method: str
    path: str
    traceparent: str | None = None
    """The trace of the call that made it."""
    origins: dict[str, str] | None = None
    """For each upstream that had left its first origin when this was recorded, the origin that it had."""

    # Which calls are the same; see `rules.keys`.
    key: str | None
    """Given up, with the fingerprint, when a route lets the same call run anew."""
    generation: int = 0
    fingerprint: str | None = None
    key_headers: dict[str, str] | None = None
    arguments: str = ""
    held_intent: str | None = None
    intent: str = ""
    target: str = ""
    credential: str | None = None
    """A salted hash of the caller's own credentials. With one, only that caller can have it sent."""
    secrets_withheld: bool = False
    """Its stored request has marks in place of its secrets. Otherwise see `rules.stored_credentials`."""
    untold: bool = False
    """Its caller has left, or was last told `unknown`."""
    refusals: int = 0
    """How many refused retries its events record."""

    # What was asked and answered. The bytes are payloads.
    payloads: int = 0
    request_payload: str = ""
    request_bytes: int = 0
    response_payload: str | None = None
    response_status: int | None = None
    response_sha256: str | None = None
    before_payload: str | None = None
    expired_payloads: int = 0
    """How many of them, from the first, retention has removed."""

    # The terms under which it was admitted, whatever the policy says later.
    timeout_s: float = 0
    give_up_after_s: float = 0
    safe_to_resend: bool = False
    definition: str | None = None
    """The payload that holds its follow-up calls."""
    settle_s: float | None = None
    """Set if, and only if, it has a probe."""
    stamp: StampMark | None = None
    provider_key: ProviderKeyMark | None = None
    spend: Spend | None = None
    sequence: int | None = None
    harmless: bool = False
    """It is recorded only for its answer: it has no effect, and may be sent any number of times."""

    # Its part in a saga.
    undoes: str | None = None
    confirms: str | None = None
    undone_by: str | None = None
    confirmed_by: str | None = None
    follow_ups: int = 0
    on_commit: bool = False
    held: bool = False
    """It is still waiting for that commit."""
    unsafe_to_undo: str | None = None
    """Why only an operator may let it be undone."""

    # Attempts.
    attempts: int = 0
    first_attempt: int = 0
    """The attempt that last put it in flight. Any later one is a resend."""
    sent_at: float | None = None
    """When that attempt began. No two in a tree are equal, and they never go back."""
    last_heard: int = 0
    """The last attempt whose reply was recorded."""
    attempt_ends_at: float | None = None
    """The timeout of an attempt that is under way."""
    quiet_from: float | None = None
    """When the last attempt that may have had an effect ended. A probe's `settle` runs from here."""
    provider_key_round: int = 0
    provider_key_expires_at: float | None = None
    owner: str | None = None
    """The process that is sending or recovering it."""
    claim: int | None = None
    """Which of that process's tasks is doing so."""
    has_slots: bool = False
    restored_from: str | None = None
    """Its state in a restored backup, for as long as it is `unknown` on that account."""
    tool_error: bool = False
    """It is `unknown` because the tool reported an error, perhaps after acting. That error is its answer."""
    pending: bool = False
    """It is an `unknown` undo that the upstream has accepted and not finished. It is never sent again."""
    interim: bool = False
    """Its success met the route's `key.interim`, so the same call may follow as a new operation."""
    ruled_out_attempt: int | None = None
    """The last attempt that an operator said had no effect. Until the next, that can be corrected."""

    # Waiting.
    backoff_s: float = 0
    retry_at: float | None = None
    give_up_at: float | None = None
    deadline_at: float | None = None
    approval_expires_at: float | None = None
    delayed: bool = False
    ahead: str | None = None
    behind: str | None = None
    """Its neighbours in a line of delayed writes, or of undos."""

    # Worked out from the rest by `rules.lifecycle.save`, so that a store can index them.
    open_target: str | None = None
    due_at: float | None = None
    retained_from: float | None = None
    """When `retention.bodies` began to run for it."""

    private: str | None = None
    """Only inside a store: with a secret key, the fields that can quote an argument, encrypted."""

    def is_held_by(self, claim: "Claim") -> bool:
        return (self.owner, self.claim) == claim

    @property
    def is_unsettled(self) -> bool:
        """Whether a send, a recovery or a person's verdict is still to come."""
        return self.state in UNSETTLED and (self.needs_review or not self.tool_error)

    @property
    def is_being_answered(self) -> bool:
        """Whether an attempt is under way whose caller has missed no answer, as in a tool's next round."""
        is_resent = self.state is State.UNKNOWN and self.attempt_ends_at is not None
        return self.state is State.IN_FLIGHT or (is_resent and not (self.untold or self.delayed))

    @property
    def timer_created_at(self) -> float:
        """Late by any step back between `created_at` and `changed_at`."""
        return self.created_at + self.stepped_back_s

    @property
    def timer_changed_at(self) -> float:
        return self.changed_at + self.stepped_back_s

    @property
    def steady_changed_at(self) -> float:
        return self.timer_changed_at - self.stepped_forward_s

    @property
    def wall_sent_at(self) -> float | None:
        """`sent_at` as a date, for people."""
        return self.sent_at and self.sent_at - self.stepped_back_s

    @property
    def follows(self) -> str | None:
        """The operation that it undoes or confirms."""
        return self.undoes or self.confirms

    @property
    def stage(self) -> Stage:
        return self.state, self.attempts, self.owner, self.needs_review


class Workflow(Document, kw_only=True):
    """A task. A write that names none gets a nameless one.

    Every change to an operation or a workflow rewrites the root of its tree, so a tree's changes are serial.
    """

    table: ClassVar = "onceward_workflows"
    columns: ClassVar = (
        *("caller", "name", "state", "needs_review", "created_at", "root_id", "approval", "due_at"),
    )

    id: str
    version: int = 0
    caller: str
    name: str | None
    state: WorkflowState = WorkflowState.OPEN
    reason: str = ""
    needs_review: bool = False
    created_at: float
    changed_at: float

    # Its place in a tree.
    parent: str | None = None
    ancestors: list[str] = []
    """Their ids, from the root down."""
    root_id: str | None = None
    """Not set on a root."""
    descendants: Descendants | None = None

    # What binds it, and its descendants too.
    paused: bool = False
    reversible_only: bool = False
    constraints: list[Constraint] = []
    subject: str | None = None

    # How it ends.
    deadline_at: float | None = None
    on_deadline: str = "abort"
    approval: str | None = None
    """For its commit: `requested`, then `granted`."""
    failed_while: str | None = None
    plan: str | None = None
    """The payload that holds its steps."""
    plan_operations: list[str] = []
    running: bool = False
    cleared_at: float = 0
    """No restore up to this time casts doubt on it: an operator vouched for it, or it began later."""

    # Running totals, so that a write never has to read the operations before it.
    operations: int = 0
    succeeded: dict[str, int] = {}
    """How many operations stand as succeeded, by `upstream.route`."""
    sequence: int = 0
    slots: list[str] = []
    """The operations being sent, where `concurrency` caps them."""
    last_writes: dict[str, str] = {}
    """The operation last admitted to each upstream."""
    last_in_line: str | None = None

    # Kept on the root, for the whole tree.
    size: int = 0
    spent: Totals = {}
    last_sent_at: float = 0
    wake_at: float | None = None

    # Worked out from the rest by `rules.trees.save`.
    due_at: float | None = None

    private: str | None = None

    @property
    def stage(self) -> Stage:
        return self.state, self.running


class Process(Document, kw_only=True):
    """A running proxy, by its heartbeat."""

    table: ClassVar = "onceward_processes"
    columns: ClassVar = ("beat_at",)

    id: str
    version: int = 0
    beat_at: float
    stepped_forward_s: float = 0
    unwatched_s: float = 0
    """The control row's totals at `beat_at`."""
    clock: ClockReading | None = None
    """Lets the next process on its host measure a step that comes between the two."""

    @property
    def steady_beat_at(self) -> float:
        return self.beat_at - self.stepped_forward_s


class KnownUpstream(Document, kw_only=True):
    """What replicas share about an upstream, by its name."""

    table: ClassVar = "onceward_upstreams"
    columns: ClassVar = ()

    id: str
    version: int = 0
    slots: list[str] = []
    """The operations being sent, where `concurrency` caps them."""
    failures: int = 0
    open_until: float | None = None
    """Set while its breaker is open. After this time one trial call may go."""
    trial_owner: str | None = None
    trial_claim: int | None = None
    trial_ends_at: float | None = None


class Tally(Document, kw_only=True):
    """Counts that belong to no workflow's row: a caller's budget by slice of time, or one read's repeats."""

    table: ClassVar = "onceward_tallies"
    columns: ClassVar = ("changed_at", "needed_until")

    id: str
    version: int = 0
    totals: Totals = {}
    changed_at: float = 0
    needed_until: float = 0
    private: str | None = None


@dataclass(slots=True)
class Control:
    """The one row about the whole ledger. Every commit fails if it has changed since the commit's read."""

    table: ClassVar = "onceward_control"

    id: str
    version: int
    held: bool
    restoring: bool
    """`hold --restored` has yet to reach every unsettled operation."""
    restored_at: float
    released_at: float
    keyring: str | None
    """Every secret key that the ledger has been under, encrypted with the newest."""

    # These only grow, and change without the version: see `ledger.clock`.
    stepped_back_s: float = 0
    stepped_forward_s: float = 0
    unwatched_s: float = 0
    """The time during which no proxy is known to have run."""
    provider_keys_void_before: float = 0
    """A provider key that was first used before this time is of unknown age."""
    stepped_at: float = 0
    """When, on the timer clock, the latest step was noticed."""


class Claim(NamedTuple):
    """The right to send or recover an operation, held by one task of one process."""

    process: str
    number: int


Record = Operation | Workflow | Process | KnownUpstream | Tally

RECORDS: tuple[type[Record], ...] = (KnownUpstream, Tally, Workflow, Operation, Process)
"""In the order in which a commit writes them."""


class Payload(Struct, gc=False):
    """Bytes that never change: a packed request or response, or a route's follow-up calls."""

    table: ClassVar = "onceward_payloads"

    id: str
    data: bytes

    @property
    def hash(self) -> str:
        """As the event that tells of it records it."""
        return sha256(self.data).hexdigest()[:32]


class Event(Struct, gc=False):
    """One line of the audit trail."""

    subject: str
    at: float
    actor: str
    type: str
    state: str
    """The subject's state afterwards."""
    detail: dict[str, Any]
