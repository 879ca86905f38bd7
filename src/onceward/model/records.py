"""The rows of the ledger. Each class with a `table` is one table.

A record is stored as one JSON document, and a field that has its default is left out. So a default is part of
the ledger's format and must never change, and neither may a stored name: `field(name=…)` keeps the stored
name of a field that has a plainer one in the code. The fields in `columns` are also copied into columns of
the table, for queries.

`version` counts the commits that changed a row. A commit fails if a row has changed since it was read.

Times are Unix seconds on the ledger's clock, which can be stepped. A time that must not follow such a step is
on one of the corrected clocks of `Snapshot`, which says which times use which clock.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, NotRequired, TypedDict
from urllib.parse import unquote

from msgspec import Struct, field

from onceward.model.progress import Progress, Sweep
from onceward.model.states import UNSETTLED, State, WorkflowState

Stage = tuple[object, ...]
"""The fields of a record that a waiting caller watches. The caller is woken when they change."""

Totals = dict[str, list[Any]]
"""For each name, a pair: a number of calls, and the exact sum of their amounts as text."""


RECEIVER_PREFIX = "notify:"
"""A webhook's `upstream` is the name of a receiver, which begins with this."""
FUNCTIONS = "functions"
"""The upstream of guarded functions, unless a policy gives this name a `url` or a `command`."""


class OperationKind(Enum):
    WRITE = auto()
    RECORD = auto()
    """A call with no effect whose answer is stored, such as a call to a model or a read in a plan."""
    UNDO = auto()
    CONFIRM = auto()
    WEBHOOK = auto()


class Delivery(StrEnum):
    """When a call is sent. The values are those of a route's `deliver`."""

    DIRECT = "direct"
    ASYNC = "async"
    ON_COMMIT = "on_commit"


class ReviewCode(StrEnum):
    """The causes for a review that an operator's `retry` or `resume` can remove."""

    NOT_UNDONE = "not_undone"
    """An abort could not make the operation's undo."""
    RESTORED = "restored"
    """The workflow was stopped because the ledger was restored from a backup."""


# Format 1 had no review code. No migration can add one, because a reason may be encrypted.
_FORMAT_1_REASONS = {
    ReviewCode.NOT_UNDONE: "It was not undone, because",
    ReviewCode.RESTORED: "The ledger was restored from a backup, and more may have been sent",
}


class OwnKeyUse(StrEnum):
    """What becomes of the idempotency key that a caller sent."""

    PROVIDER_KEY = "provider_key"
    """It is where the route's `provider_key` goes, so no key is derived."""
    PASSED_ON = "passed_on"
    """It is sent as it came, beside any derived key."""
    REPLACED = "replaced"
    """The provider knows it from an earlier operation and would replay that, so a derived key is sent."""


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
    """For a budget with `per`, the end of the slice of time in which the call is counted, in ms."""


class LastDecision(TypedDict):
    """An operator's latest decision on an operation, by which a repeat of it is recognised."""

    verdict: str
    """`approved`, `denied`, or `resolved as` and an outcome."""
    actor: str
    attempts: int


class Descendants(TypedDict):
    """What a workflow must know of those below it to take another child without reading them all."""

    count: int
    given_up: list[str]
    """The children that are being aborted or have failed. Format 1 left finished ones in the list too."""


class Constraint(TypedDict):
    that: str
    message: str


class Finding(TypedDict):
    """What Onceward decided about a call, or would have. `rules.findings` makes these."""

    decision: str
    """`send`, `replay`, `missed`, or the code of a refusal."""
    rule: NotRequired[str]
    """The rule for repeats, the expression or the budget that decided."""
    earlier: NotRequired[str]
    """The id of the operation that the call repeats, or may."""
    changed: NotRequired[list[str]]
    is_duplicate: NotRequired[bool]
    """The call is a retry of one that had, or may have had, an effect."""


class CountedFinding(TypedDict):
    """A finding about one or more calls to the same place."""

    finding: Finding
    upstream: str
    route: str | None
    method: str
    path: str
    observed: bool
    """The calls were sent all the same."""
    count: int
    first_at: float
    last_at: float


FINDINGS_PREFIX = "findings/"
"""The id of a `Tally` with findings is this, the minute since 1970 in ten digits, a slash and a process."""


class Document(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A stored record. One with an unknown field is refused, so an older release never drops a field."""


class ClockReading(Document):
    """A comparison of the ledger's clock with a host's uptime. A later one shows any step in between."""

    boot: str | None
    """The id of the host's current boot."""
    at: float
    """The host's uptime."""
    least_s: float
    most_s: float
    """The ledger's clock was ahead of the uptime by something between these two."""
    stepped_back_s: float
    stepped_forward_s: float
    unwatched_s: float
    padded_s: float = 0


class Operation(Document, kw_only=True):
    """One call that the ledger records, with every attempt to send it."""

    table: ClassVar = "onceward_operations"
    columns: ClassVar = (
        *("state", "needs_review", "created_at", "changed_at", "caller", "workflow_id", "position"),
        *("upstream", "route", "key", "fingerprint", "held_intent", "undone_by", "owner", "claim"),
        *("open_target", "due_at", "retained_from"),
    )

    # Status.
    id: str
    version: int = 0
    state: State = State.NOT_EXECUTED
    reason: str = ""
    """The reason explains the state to a person."""
    needs_review: bool = False
    review_code: ReviewCode | None = None
    """Rules read this through `needs_review_for`."""
    created_at: float
    changed_at: float
    stepped_back_s: float = 0
    stepped_forward_s: float = 0
    """These two are the control row's totals of clock steps at `changed_at`."""

    # Who made the call, and where it goes.
    caller: str = ""
    workflow_id: str
    workflow: str | None
    workflow_is_inferred: bool = False
    step: str | None
    position: int = 0
    """The position counts a workflow's operations, from 1."""
    upstream: str
    route: str | None
    method: str
    path: str
    traceparent: str | None = None
    origins: dict[str, str] | None = None
    """The origin of each upstream that had left its first origin when the call was recorded."""
    launch: str | None = None
    """The `Policy.launch` of the process that recorded the call. No other may send, probe or undo it."""
    is_function: bool = False
    """The call is carried out by a program that has the function. See `rules.functions`."""
    observed: bool = False
    """The call was sent as it came, whatever Onceward would have decided."""
    finding: Finding | None = None
    """For an observed call, what Onceward would have decided."""
    stand_ins: list[str] | None = None
    """The ids of the observed tries that were sent although this operation had their intent or own key."""

    # Identity: which calls are retries of this one. `rules.identity.keys` explains these hashes.
    key: str | None
    """The key is cleared when the same call runs again. So is the fingerprint, but see `other_accounts`."""
    generation: int = 0
    """The generation counts the earlier operations that had this key."""
    fingerprint: str | None = None
    key_headers: dict[str, str] | None = None
    arguments_hash: str = field(default="", name="arguments")
    intent: str = ""
    held_intent: str | None = None
    """This repeats `intent`, in a unique column, while the operation has or may have an effect."""
    target: str = ""
    credentials_hash: str | None = field(default=None, name="credential")
    """A salted hash of the credentials that the caller sent for the upstream, which are never stored."""
    credentials_kept: bool = False
    """A launch of `onceward run` kept those credentials in memory, so its workers can use them."""
    secrets_withheld: bool = False
    """The stored request has placeholders for its secrets, unless it is a plan's step or from format 1."""
    caller_unaware: bool = field(default=False, name="untold")
    """The caller has hung up, or was last told `unknown`."""
    answering: str | None = None
    """The process that has stored the outcome, and has yet to confirm that its caller got it.

    Only the door on stdio confirms this, because there the next conversation has no key to retry with.
    """
    refusal_count: int = field(default=0, name="refusals")
    """The number of refused retries that the audit trail records."""

    # What tells a retry from a new action. `rules.repeats` explains these.
    run: str | None = None
    """The run that made the call."""
    answered_runs: list[str] = []
    """The hashes of the latest other runs that have had the answer."""
    rule: str | None = None
    """The rule by which the call was sent, although the ledger had one like it."""
    repeats: str | None = None
    """The id of the identical, earlier operation in spite of which this one was confirmed."""
    token: str | None = None
    """The token that confirmed the call."""
    headers_hash: str | None = None
    """The hash of the headers that a retry must keep. A call from format 1 or from a plan has none."""
    own_key: str | None = None
    """The caller's own idempotency key, as it was written."""
    own_key_use: OwnKeyUse | None = None
    later_key_count: int = 0
    """The number of other keys that retries have brought, and that now name this operation too."""
    successes_seen: int = 0
    """The workflow's `successes` when the operation succeeded or failed, counting its own."""
    result_unfetched: bool = False
    """The caller was told only that the call is waiting, and has not asked for the result since."""
    field_hashes: dict[str, str] | None = None
    """The hashes of the fields that a restarted model would not reword, by the hashes of their names."""
    list_places: dict[str, int] | None = None
    """The operation's index in each list in which a later run looks for twins."""
    likeness: list[str] | None = None
    """In an inferred workflow: the `action`, `wording` and `qualifiers` of the call's `Likeness`."""
    warned: list[str] = []
    """The ids of the conversations that heard of this missed success when they made a different call."""

    # The request and the response. Their bytes are in payloads, whose ids are kept here.
    payload_count: int = field(default=0, name="payloads")
    request_payload: str = ""
    request_bytes: int = 0
    response_bytes: int = 0
    """Format 1 did not record this."""
    response_payload: str | None = None
    response_status: int | None = None
    response_sha256: str | None = None
    before_payload: str | None = None
    last_resend_payload: str | None = None
    """The reply to the latest resend that settled nothing."""
    expired_payloads: int = 0
    """The number of payloads, counted from the first, that retention has removed."""

    # The route's settings when the call was admitted. A later edit of the policy does not change them.
    record_only: bool = field(default=False, name="harmless")
    """The call has no effect. It is recorded for its answer, and may be sent any number of times."""
    delayed: bool = False
    """A worker sends the call, and no caller waits for the reply."""
    on_commit: bool = False
    timeout_s: float = 0
    give_up_after_s: float = 0
    safe_to_resend: bool = False
    definition: str | None = None
    """The id of the payload that holds the route's probe, undo and confirm."""
    settle_s: float | None = None
    """The probe's `settle`."""
    stamp: StampMark | None = None
    stamp_withheld: bool = False
    """The stamp is not sent, because the provider may know the caller's own key from a call without it."""
    provider_key: ProviderKeyMark | None = None
    spend: Spend | None = None
    sequence: int | None = None

    # Undos and confirms. The first four hold the ids of other operations.
    undoes: str | None = None
    confirms: str | None = None
    undone_by: str | None = None
    confirmed_by: str | None = None
    follow_up_count: int = field(default=0, name="follow_ups")
    awaits_commit: bool = field(default=False, name="held")
    """The call is delivered on commit, and its workflow's commit has not released it yet."""
    unsafe_to_undo: str | None = None
    """A clause that says why only an operator may let the operation be undone."""

    # Attempts.
    attempts: int = 0
    first_attempt: int = 0
    """The attempt that last put the operation in flight. Any later attempt is a resend."""
    sent_at: float | None = None
    """When that attempt began. Within a workflow tree these times strictly increase."""
    last_replied_attempt: int = field(default=0, name="last_heard")
    attempt_ends_at: float | None = None
    """When the attempt that is under way times out. It is None between attempts."""
    settle_starts_at: float | None = field(default=None, name="quiet_from")
    """When the last attempt that may have had an effect ended. A probe's `settle` is counted from here."""
    provider_key_round: int = 0
    """The round is part of the provider key, and goes up when the provider must see a new key."""
    provider_key_expires_at: float | None = None
    owner: str | None = None
    """The process that is sending or recovering the operation."""
    claim: int | None = None
    """The number of that process's claim."""
    has_slots: bool = False
    """The attempt counts against a `concurrency` limit."""

    # What is known about the outcome, beyond the state.
    restored_from: str | None = None
    """The state that a restored backup showed. It is set while the restore keeps the operation `unknown`."""
    reply_is_the_answer: bool = field(default=False, name="tool_error")
    """The operation is `unknown`, but the upstream's reply is the caller's answer, and no recovery runs.

    The usual case is an MCP tool's error, which may come after the tool has acted.
    """
    undo_pending: bool = field(default=False, name="pending")
    """The operation is an `unknown` undo that the upstream has accepted but not finished."""
    interim: bool = False
    """The success met the route's `key.interim`, so the same call may follow as a new operation."""
    ruled_out_attempt: int | None = None
    """The last attempt that an operator resolved as `not_executed`."""
    last_decision: LastDecision | None = None

    # Timers and the queue.
    backoff_s: float = 0
    retry_at: float | None = None
    give_up_at: float | None = None
    deadline_at: float | None = None
    approval_expires_at: float | None = None
    held_by: str | None = None
    """The rule that asked for the approval, in words."""
    ahead: str | None = None
    behind: str | None = None
    """These two are the operation's neighbours in a queue of delayed writes, or of undos."""

    # Columns that `rules.operations.lifecycle.save` derives from the rest, so that a store can index them.
    open_target: str | None = None
    """This repeats `target` while a different call to that target may be a reworded retry."""
    due_at: float | None = None
    """When a worker should next look at the operation."""
    retained_from: float | None = None
    """When `retention.bodies` began to count for the operation."""

    private: str | None = None
    """With a secret key, the store keeps the fields that can quote an argument here, encrypted."""

    @property
    def kind(self) -> OperationKind:
        if self.undoes:
            return OperationKind.UNDO
        if self.confirms:
            return OperationKind.CONFIRM
        if self.upstream.startswith(RECEIVER_PREFIX):
            return OperationKind.WEBHOOK
        return OperationKind.RECORD if self.record_only else OperationKind.WRITE

    @property
    def delivery(self) -> Delivery:
        if not self.delayed:
            return Delivery.DIRECT
        return Delivery.ON_COMMIT if self.on_commit else Delivery.ASYNC

    @delivery.setter
    def delivery(self, delivery: Delivery) -> None:
        self.delayed, self.on_commit = delivery is not Delivery.DIRECT, delivery is Delivery.ON_COMMIT

    @property
    def shown_path(self) -> str:
        """The path for people to read, which for a function is its name."""
        return unquote(self.path[1:]) if self.is_function else self.path

    @property
    def revision(self) -> str:
        """A text that changes with the facts on which an operator decides. It begins with `attempts`."""
        facts = f"{self.id} {self.state} {float(self.changed_at)} {self.needs_review}"
        return f"{self.attempts}-{sha256(facts.encode()).hexdigest()[:12]}"

    @property
    def original_id(self) -> str | None:
        """The id of the operation that this one undoes or confirms."""
        return self.undoes or self.confirms

    @property
    def is_undo_or_confirm(self) -> bool:
        return self.undoes is not None or self.confirms is not None

    @property
    def stored_bytes(self) -> int:
        return self.request_bytes + self.response_bytes

    @property
    def has_probe(self) -> bool:
        return self.settle_s is not None

    @property
    def needs_callers_credentials(self) -> bool:
        """Whether the call can be sent or probed only with secrets that its caller gave."""
        return self.credentials_hash is not None

    @property
    def is_sent_by_its_caller(self) -> bool:
        """Whether the caller's retry sends the call once it is approved."""
        return self.needs_callers_credentials or self.is_function

    @property
    def needs_callers_retry(self) -> bool:
        """Whether only a retry by the caller can send or probe the call, since no worker has the secrets.

        A function is run only for a caller too, but any program that has it can probe or undo it.
        """
        if self.is_function:
            return not (self.delayed or (self.state is State.UNKNOWN and self.has_probe))
        return self.needs_callers_credentials and not self.credentials_kept

    @property
    def is_unsettled(self) -> bool:
        """Whether a send, a recovery or an operator's decision is still to come."""
        return self.state in UNSETTLED and (self.needs_review or not self.reply_is_the_answer)

    @property
    def keeps_commit_waiting(self) -> bool:
        """`ledger/pages.py` has this condition in SQL."""
        return self.is_unsettled and not (self.awaits_commit or self.record_only)

    @property
    def is_being_answered(self) -> bool:
        """Whether an attempt is under way whose caller has missed no answer, as in a tool's next round."""
        is_resent = self.state is State.UNKNOWN and self.attempt_ends_at is not None
        return self.state is State.IN_FLIGHT or (is_resent and not (self.caller_unaware or self.delayed))

    @property
    def timer_created_at(self) -> float:
        """`created_at` on the timer clock. It is late by any step back that came before `changed_at`."""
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
    def stage(self) -> Stage:
        return self.state, self.attempts, self.owner, self.needs_review

    def is_held_by(self, claim: "Claim") -> bool:
        return (self.owner, self.claim) == claim


class ListEntry(Struct, array_like=True, frozen=True, gc=False):
    """One operation in a list of possible twins, with enough to pass over most without reading them."""

    operation: str
    run: str = ""
    """The hash of the run that made the call."""
    wording: str = ""
    qualifiers: str = ""
    """These two are those of the call's `Likeness`."""


class Workflow(Document, kw_only=True):
    """A task that an agent carries out. A write that names no workflow gets a nameless one.

    Workflows form trees. Every change to an operation or a workflow also rewrites the root of its tree, so
    the changes to one tree are serial, even across replicas.
    """

    table: ClassVar = "onceward_workflows"
    columns: ClassVar = (
        *("caller", "name", "state", "needs_review", "created_at", "root_id", "approval", "due_at"),
    )

    # Status.
    id: str
    version: int = 0
    caller: str
    name: str | None
    state: WorkflowState = WorkflowState.OPEN
    reason: str = ""
    needs_review: bool = False
    review_code: ReviewCode | None = None
    """Rules read this through `needs_review_for`."""
    created_at: float
    changed_at: float

    # The workflow's place in its tree.
    parent: str | None = None
    """The parent's name."""
    ancestors: list[str] = []
    """The ancestors' ids, from the root down."""
    root_id: str | None = None
    """This is None on a root."""
    descendants: Descendants | None = None

    # Restrictions, which apply to the descendants too.
    paused: bool = False
    reversible_only: bool = False
    constraints: list[Constraint] = []
    subject: str | None = None
    """The only end user for whom the workflow may write."""

    # How the workflow ends.
    deadline_at: float | None = None
    on_deadline: str = "abort"
    approval: str | None = None
    """The approval of the commit is `requested`, and then `granted`."""
    failed_while: str | None = None
    """The state to which a retry returns a failed workflow."""
    plan: str | None = None
    """The id of the payload that holds the plan's steps."""
    plan_operations: list[str] = []
    running: bool = False
    """The plan is being run."""
    progress: Progress | None = None
    wake_at: float | None = None
    """When a worker should next try to move the workflow on."""
    cleared_at: float = 0
    """No restore up to this time puts the workflow in doubt: an operator checked it, or it began later."""

    # Running totals, so that a write never has to read the operations before it.
    operations: int = 0
    """The number of calls recorded. An operation that is recorded again, after no effect, counts again."""
    recorded_again: int = 0
    """How many of those calls were recorded in an operation that they already had."""
    succeeded: dict[str, int] = {}
    """The number of succeeded operations for each `upstream.route`."""
    sequence: int = 0
    """The highest `Onceward-Sequence` that has succeeded."""
    slots: list[str] = []
    """The ids of the operations being sent, where `concurrency` limits them."""
    last_writes: dict[str, str] = {}
    """The id of the operation last admitted to each upstream."""
    upstreams_by_origin: dict[str, dict[str, str]] | None = None
    """For each origin that a launch has written to, that launch's entry of `Policy.upstreams_by_origin`."""
    successes: int = 0
    """The number of writes that have succeeded. It gives each success a number."""
    last_successes: dict[str, int] = {}
    """The number of the last success at each upstream."""
    last_successes_of_runs: dict[str, int] = {}
    """The same for each of the latest pairs of a run and an upstream."""
    late_successes: dict[str, int] | None = None
    """By the hash of a path, the number of its last success that came after a later write was admitted."""
    last_delete: int = 0
    """The position of the last DELETE."""
    first_entries: dict[str, ListEntry] | None = None
    """The first operation's entry in each list of twins. Many workflows have no other, and need no list."""
    last_in_queue: str | None = field(default=None, name="last_in_line")
    """The id of the last delayed write that is still queued."""

    # Totals for the whole tree, which only the root keeps.
    size: int = 0
    """Format 1 counted the tree's rows here. Nothing reads it."""
    spent: Totals = {}
    last_sent_at: float = 0
    sweeps: list[Sweep] = []
    tree_cleared_at: float = 0
    """No restore up to this time puts any workflow of the tree in doubt, so they need not all be read."""

    due_at: float | None = None
    """The earlier of `wake_at` and the deadline. `rules.trees.save` derives it for a store to index."""

    private: str | None = None

    @property
    def operation_count(self) -> int:
        return self.operations - self.recorded_again

    @property
    def stage(self) -> Stage:
        return self.state, self.running


def needs_review_for(code: ReviewCode, record: Operation | Workflow) -> bool:
    """Whether the record waits for a person for this cause."""
    if not record.needs_review:
        return False
    if record.review_code is not None:
        return record.review_code is code
    return record.reason.startswith(_FORMAT_1_REASONS[code])


class Process(Document, kw_only=True):
    """The heartbeat of one running proxy process."""

    table: ClassVar = "onceward_processes"
    columns: ClassVar = ("beat_at",)

    id: str
    version: int = 0
    beat_at: float
    stepped_forward_s: float = 0
    unwatched_s: float = 0
    """These two are the control row's totals at `beat_at`."""
    clock: ClockReading | None = None
    """With this, the next process on the same host can measure a step that came while neither ran."""

    @property
    def steady_beat_at(self) -> float:
        return self.beat_at - self.stepped_forward_s


class KnownUpstream(Document, kw_only=True):
    """What all replicas share about an upstream: its breaker, its `concurrency` slots and its pause."""

    table: ClassVar = "onceward_upstreams"
    columns: ClassVar = ()

    id: str
    version: int = 0
    slots: list[str] = []
    """The ids of the operations being sent, where `concurrency` limits them."""
    failures: int = 0
    """The number of failures in a row."""
    open_until: float | None = None
    """This is set while the breaker is open. After this time one call may go, as a trial."""
    trial_owner: str | None = None
    trial_claim: int | None = None
    trial_ends_at: float | None = None
    paused_until: float = 0
    """The upstream has asked not to be called before this time, on the timer clock."""
    redact: list[str] = []
    """Every field that a policy's `redact` has named on any of the upstream's routes."""
    has_credentials: bool = False
    """A policy has given the upstream credentials, which its responses may repeat."""


class Tally(Document, kw_only=True):
    """Counts kept outside any workflow: a budget with `per`, a read's repeats, duplicates or findings."""

    table: ClassVar = "onceward_tallies"
    columns: ClassVar = ("changed_at", "needed_until")

    id: str
    version: int = 0
    totals: Totals = {}
    findings: list[CountedFinding] = []
    changed_at: float = 0
    needed_until: float = 0
    """Retention leaves the tally alone until this time."""
    private: str | None = None


class LaunchEntry(Document, kw_only=True):
    """A launch of `onceward run` that is still running, or that left its task for a later one to continue."""

    process: str
    workflow: str
    ended_at: float | None = None
    """When it ended, on the timer clock. This stays None if its process was killed."""
    is_superseded: bool = False
    """Another launch of the command has finished its own task since this one ended."""


class Pointer(Document, kw_only=True):
    """Leads from a hash, such as that of a token or of a caller's own key, to operations.

    A pointer has a bounded size and is found by its id, so following one costs the same in any workflow.
    `rules.repeats.pointers` lists the kinds.
    """

    table: ClassVar = "onceward_pointers"
    columns: ClassVar = ("workflow_id",)

    id: str
    version: int = 0
    workflow_id: str
    """Retention deletes the pointer with this workflow."""
    operation: str | None = None
    entries: list[ListEntry] = []
    """One page of a list of operations."""
    full_pages: int = 0
    """The number of pages before this one, which is then the list's last."""
    reached: dict[str, int] = {}
    """How far through the list, or through a key's generations, each of the latest runs has come."""
    launches: list[LaunchEntry] = []


@dataclass(slots=True)
class Control:
    """The one row about the whole ledger. Every commit fails if it has changed since the commit's read."""

    table: ClassVar = "onceward_control"

    id: str
    version: int
    held: bool
    restoring: bool
    """The ledger was restored, and not every unsettled operation has been marked `unknown` yet."""
    restored_at: float
    hold_released_at: float
    keyring: str | None
    """Every secret key that the ledger has been under, encrypted with the newest."""

    # These record the steps of the ledger's clock. They only grow, and they change without the version.
    stepped_back_s: float = 0
    stepped_forward_s: float = 0
    unwatched_s: float = 0
    """The time during which no proxy is known to have run."""
    provider_keys_void_before: float = 0
    """A provider key that was first used before this time is of unknown age."""
    stepped_at: float = 0
    """When, on the timer clock, the latest step was noticed."""
    padded_s: float = 0
    """The part of `stepped_forward_s` that was no step, and was added to keep the steady clock still."""

    token_secret: str = ""
    """The random key that signs the tokens for confirmations. It is made with the table."""


class Claim(NamedTuple):
    """The right to send or recover an operation, held by one task of one process."""

    process: str
    number: int


Record = Operation | Workflow | Process | KnownUpstream | Tally | Pointer

RECORDS: tuple[type[Record], ...] = (KnownUpstream, Tally, Workflow, Operation, Pointer, Process)
"""A commit writes the tables in this order."""


class Payload(Struct, gc=False):
    """Bytes that never change: a packed request or response, or a route's follow-up calls."""

    table: ClassVar = "onceward_payloads"

    id: str
    data: bytes

    @property
    def hash(self) -> str:
        """The audit trail records this hash when the payload is stored."""
        return sha256(self.data).hexdigest()[:32]


class Event(Struct, gc=False):
    """One line of the audit trail."""

    subject: str
    """The id of the operation, workflow or upstream that the event is about."""
    at: float
    actor: str
    type: str
    state: str
    """The subject's state afterwards."""
    detail: dict[str, Any]
