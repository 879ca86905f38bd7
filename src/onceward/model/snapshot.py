"""What a rule sees of the ledger, and how it records a decision.

A command names the rows that it expects to need. The ledger reads them at one instant into a
`Snapshot`, and the command decides: it reads and changes rows in memory and returns an answer.
Reading a row that was not loaded raises `Missing`. The ledger then loads again, with that row too,
and runs the command again. So a command may run several times, and must touch nothing but its snapshot.
A command may raise a `Refusal` only before it has changed anything. After that it must return the refusal.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from onceward.model.records import (
    Control,
    Event,
    KnownUpstream,
    Operation,
    Payload,
    Pointer,
    Process,
    Record,
    Tally,
    Workflow,
)

Row = Record | Payload | Control
R = TypeVar("R", bound=Row)
Answer_co = TypeVar("Answer_co", covariant=True)
Item = TypeVar("Item")
StepResult = TypeVar("StepResult")


@dataclass(frozen=True, eq=False, slots=True)
class Index(Generic[R]):
    """A column by which rows can be looked up."""

    kind: type[R]
    column: str = "id"
    most_bytes: int | None = None
    """For payloads: a longer one is left out, and reading it through `PAYLOAD` raises `Missing`."""


OPERATION = Index(Operation)
BY_KEY = Index(Operation, "key")
BY_FINGERPRINT = Index(Operation, "fingerprint")
BY_HELD_INTENT = Index(Operation, "held_intent")
BY_OPEN_TARGET = Index(Operation, "open_target")
BY_WORKFLOW = Index(Operation, "workflow_id")
WORKFLOW = Index(Workflow)
BY_ROOT = Index(Workflow, "root_id")
POINTER = Index(Pointer)
TALLY = Index(Tally)
PROCESS = Index(Process)
UPSTREAM = Index(KnownUpstream)
PAYLOAD = Index(Payload)
SHORT_PAYLOAD = Index(Payload, most_bytes=64 * 1024)
CONTROL = Index(Control)
THE_CONTROL = (CONTROL, "ledger")
"""The lookup for the ledger's one control row."""
A_LATER_BATCH = (CONTROL, "a later batch")
"""This is no row. A command that is missing it goes to the back of the queue: see `Snapshot.scan`."""
SCANNED_PER_BATCH = 500

INDEXES: tuple[Index[Any], ...] = (
    OPERATION,
    BY_KEY,
    BY_FINGERPRINT,
    BY_HELD_INTENT,
    BY_OPEN_TARGET,
    BY_WORKFLOW,
    WORKFLOW,
    BY_ROOT,
    POINTER,
    TALLY,
    PROCESS,
    UPSTREAM,
    PAYLOAD,
    SHORT_PAYLOAD,
    CONTROL,
)

OPERATIONS_AFTER = Index(Operation, "operations_after")
NEWEST_OPERATIONS = Index(Operation, "newest_operations")
OPERATIONS_IN_STATE = Index(Operation, "operations_in_state")
OPERATIONS_IN_FLIGHT = Index(Operation, "operations_in_flight")
UNFINISHED_WRITES = Index(Operation, "unfinished_writes")
POINTERS_BETWEEN = Index(Pointer, "pointers_between")
PAGES: tuple[Index[Any], ...] = (
    OPERATIONS_AFTER,
    NEWEST_OPERATIONS,
    OPERATIONS_IN_STATE,
    OPERATIONS_IN_FLIGHT,
    UNFINISHED_WRITES,
    POINTERS_BETWEEN,
)
"""These find a bounded number of rows, and name a query in place of a column. `pages.py` reads them."""

_SECONDARY_INDEXES = {
    index.kind: [other for other in INDEXES if other.kind is index.kind and other.column != "id"]
    for index in INDEXES
}

Lookup = tuple[Index[Any], str]
"""A request for the rows that have this value in the index's column."""


class Missing(Exception):
    """A decision needs rows that its snapshot does not hold."""

    def __init__(self, *lookups: Lookup) -> None:
        self.lookups = lookups


class UndecryptableRow(Exception):
    """A decision needs a row that this process's secret keys cannot decrypt."""


@dataclass(slots=True)
class Changes:
    """What one commit writes."""

    records: dict[tuple[type, str], Record] = field(default_factory=dict)
    """The new and changed records, by their type and id."""
    payloads: list[Payload] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    at: float = 0
    """When the changes were decided, as `Snapshot.timer_now`."""
    expired: list[str] = field(default_factory=list)
    """The ids of the payloads to remove."""
    control_version: int | None = None
    """The version of the control row that the decisions saw. The commit fails if the row has another."""

    def __bool__(self) -> bool:
        return bool(self.records or self.payloads or self.events)


class Snapshot:
    """Rows as they stood at one instant, with the changes of the commands that have decided so far.

    The ledger's clock can be stepped back or forward (see `ledger/clock.py`), so a snapshot has four
    clocks: `now`, `timer_now`, `steady_now` and `watched_now`. Compare a stored time only with its own clock.
    """

    def __init__(
        self,
        lookups: Iterable[Lookup],
        rows: Sequence[Row],
        now: float,
        taken_at: float,
        undecryptable: Mapping[tuple[type, str], Exception] | None = None,
    ) -> None:
        """`rows` are what `lookups` found. If a row is given twice, the first counts.

        `undecryptable` has the error to raise when a rule reads a row that could not be decrypted.
        """
        self.now = now
        """The ledger's wall clock. It is for dates: whatever people, callers and providers see or set."""
        self.taken_at = taken_at
        """This process's monotonic time, no later than `now`."""
        self.edits = 0
        """How often `put` has been called, which shows whether a command has changed anything."""
        self.scanned = 0
        """How many operations the commands have scanned."""
        self.scanned_by_others = 0
        """How many of those were scanned before the present command began."""
        self.unlogged: dict[str, dict[str, Any]] = {}
        """The hashes of newly stored payloads that each operation's next event is to carry, by its id."""
        self._loaded_lookups = frozenset(lookups)
        self._rows: dict[tuple[type, str], Any] = {(type(row), row.id): row for row in reversed(rows)}
        self._undecryptable = undecryptable
        self._by_lookup: dict[Lookup, dict[str, Any]] = {}
        """For each lookup by a column other than the id, the rows that have or once had its value."""
        self._unindexed = dict(reversed(self._rows.items()))
        """The rows that `_by_lookup` does not yet reflect. They are added only when `find` is called,
        since a decision often puts one row several times."""
        self.control: Control | None = self._rows.get((Control, THE_CONTROL[1]))
        control = self.control
        self.stepped_back_s = control.stepped_back_s if control else 0
        self.stepped_forward_s = control.stepped_forward_s if control else 0
        self.unwatched_s = control.unwatched_s if control else 0
        self.timer_now = now + self.stepped_back_s
        """This clock follows steps forward and ignores steps back. It is for what must not come late or
        out of order: `due_at`, `retry_at`, `wake_at`, `sent_at`, `beat_at`, breakers, holds, and the expiry
        of provider keys, approvals and confirms."""
        self.steady_now = self.timer_now - self.stepped_forward_s
        """This clock ignores all steps. It is for what must not come early: `give_up_at`, `key.window`,
        budgets and retention."""
        self.watched_now = self.steady_now - self.unwatched_s
        """This clock ignores all steps, and runs only while some proxy does. It is for the times that a
        probe's `settle` is measured from: `attempt_ends_at` and `settle_starts_at`."""
        self.changes = Changes(at=self.timer_now, control_version=control.version if control else None)

    def require(self, lookups: list[Lookup]) -> None:
        """Raise one `Missing` for all of these that are not loaded, so that one load fetches them all."""
        missing = [
            (index, value)
            for index, value in lookups
            if (index, value) not in self._loaded_lookups
            and not (index.column == "id" and (index.kind, value) in self._rows)
        ]
        if missing:
            raise Missing(*missing)

    def find(self, index: Index[R], value: str) -> list[R]:
        """Return the rows that have this value now. Raises `Missing` if the lookup was not loaded."""
        if index.column == "id":
            row = self.get(index, value)
            return [row] if row else []
        lookup = index, value
        if lookup not in self._loaded_lookups:
            raise Missing(lookup)
        if self._unindexed:
            self._index_new_rows()
        found = self._by_lookup.get(lookup)
        if found is None:
            return []
        rows = [row for row in found.values() if getattr(row, index.column) == value]
        if self._undecryptable:
            self._check_decrypted(rows)
        return rows

    def get(self, index: Index[R], value: str) -> R | None:
        """Return the row with this value in a unique column, or None if there is none. Raises `Missing`."""
        if index.column != "id":
            rows = self.find(index, value)
            return rows[0] if rows else None
        row: R | None = self._rows.get((index.kind, value))
        if row is None:
            if (index, value) not in self._loaded_lookups:
                raise Missing((index, value))
        elif self._undecryptable:
            self._check_decrypted([row])
        return row

    def one(self, index: Index[R], value: str) -> R:
        """Return a row that must exist, such as one that another row refers to. Raises `Missing`."""
        row = self.get(index, value)
        if row is None:
            raise LookupError(f"{index.kind.table} has no row with {index.column} {value}")
        return row

    def scan(self, operations: int) -> None:
        """Call this before going through many operations, so that no batch takes long.

        If earlier commands have used up the batch's share, this raises, and the command joins a later batch.
        """
        if self.scanned_by_others >= SCANNED_PER_BATCH:
            raise Missing(A_LATER_BATCH)
        self.scanned += operations

    def all_rows(self, kind: type[R]) -> list[R]:
        """Return every row of this kind that is in the snapshot, whichever lookup found it."""
        return [row for row in self._rows.values() if type(row) is kind]

    def put(self, record: Record) -> None:
        """Add a new or changed record to the commit. Its version goes up once, however often it is put."""
        self.edits += 1
        identity = type(record), record.id
        if identity not in self.changes.records:
            record.version += 1
            self.changes.records[identity] = self._rows[identity] = record
        self._unindexed[identity] = record

    def attach(self, payload: Payload) -> None:
        """Add a new payload to the commit."""
        self.changes.payloads.append(payload)
        self._rows[Payload, payload.id] = payload

    def expire(self, payload_id: str) -> None:
        """Have the commit remove a payload."""
        if (payload := self._rows.get((Payload, payload_id))) and payload in self.changes.payloads:
            self.changes.payloads.remove(payload)
        self.changes.expired.append(payload_id)

    def log(self, event: Event) -> None:
        """Add an event to the commit."""
        self.changes.events.append(event)

    def _check_decrypted(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if self._undecryptable and (error := self._undecryptable.get((type(row), row.id))):
                raise error

    def _index_new_rows(self) -> None:
        loaded, found = self._loaded_lookups, self._by_lookup
        for (kind, name), row in self._unindexed.items():
            for index in _SECONDARY_INDEXES[kind]:
                if (value := getattr(row, index.column)) is not None and (lookup := (index, value)) in loaded:
                    found.setdefault(lookup, {})[name] = row
        self._unindexed.clear()


class Command(Protocol[Answer_co]):
    """A decision to be made against the ledger and committed."""

    def needs(self) -> Iterable[Lookup]:
        """Return the rows that `decide` usually reads. This saves loads, and need not be complete."""

    def decide(self, snapshot: Snapshot) -> Answer_co:
        """Read and change the snapshot, and return the answer for whoever submitted the command."""


def for_each(items: Iterable[Item], step: Callable[[Item], StepResult]) -> list[StepResult]:
    """Return the result of `step` for each item, or raise one `Missing` for all the rows that the steps lack.

    A plain loop would cost a load for each item, and a decision may load only a limited number of times.
    """
    results = []
    missing: list[Lookup] = []
    for item in items:
        try:
            results.append(step(item))
        except Missing as more:
            missing += more.lookups
        except Exception:
            # After a `Missing`, the error may come from a half-changed snapshot, which is thrown away.
            if not missing:
                raise
    if missing:
        raise Missing(*missing)
    return results
