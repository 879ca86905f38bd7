"""What a rule sees of the ledger, and how it records a decision.

A command names the rows that it expects to need. The ledger reads them at one instant into a
`Snapshot`, and the command decides: it reads and changes rows in memory and returns an answer.
Reading a row that was not loaded raises `Missing`; the ledger then loads again, with that row too,
and asks anew. So a decision may run several times, and must touch nothing but its snapshot.
It raises a `Refusal` only before it has changed anything; after that it returns one.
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
    Process,
    Record,
    Tally,
    Workflow,
)

Row = Record | Payload | Control
R = TypeVar("R", bound=Row)
Answer_co = TypeVar("Answer_co", covariant=True)


@dataclass(frozen=True, eq=False, slots=True)
class Index(Generic[R]):
    """A column by which rows can be looked up."""

    kind: type[R]
    column: str = "id"


OPERATION = Index(Operation)
BY_KEY = Index(Operation, "key")
BY_FINGERPRINT = Index(Operation, "fingerprint")
BY_HELD_INTENT = Index(Operation, "held_intent")
BY_OPEN_TARGET = Index(Operation, "open_target")
BY_WORKFLOW = Index(Operation, "workflow_id")
WORKFLOW = Index(Workflow)
BY_ROOT = Index(Workflow, "root_id")
TALLY = Index(Tally)
PROCESS = Index(Process)
UPSTREAM = Index(KnownUpstream)
PAYLOAD = Index(Payload)
CONTROL = Index(Control)
THE_CONTROL = (CONTROL, "ledger")

INDEXES: tuple[Index[Any], ...] = (
    OPERATION,
    BY_KEY,
    BY_FINGERPRINT,
    BY_HELD_INTENT,
    BY_OPEN_TARGET,
    BY_WORKFLOW,
    WORKFLOW,
    BY_ROOT,
    TALLY,
    PROCESS,
    UPSTREAM,
    PAYLOAD,
    CONTROL,
)
_BY_OTHER_COLUMNS = {
    index.kind: [other for other in INDEXES if other.kind is index.kind and other.column != "id"]
    for index in INDEXES
}

Lookup = tuple[Index[Any], str]


class Missing(Exception):
    """A decision needs rows that its snapshot does not hold."""

    def __init__(self, *lookups: Lookup) -> None:
        self.lookups = lookups


class UndecryptableRow(Exception):
    """A decision needs a row that this process's secret keys do not open."""


@dataclass(slots=True)
class Changes:
    """What one commit writes."""

    records: dict[tuple[type, str], Record] = field(default_factory=dict)
    payloads: list[Payload] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    at: float = 0
    """On the timer clock."""
    expired: list[str] = field(default_factory=list)
    """Payloads to remove."""
    control_version: int | None = None
    """As it was read."""

    def __bool__(self) -> bool:
        return bool(self.records or self.payloads or self.events)


class Snapshot:
    """Rows as they stood at one instant, with the changes of the commands that have decided so far."""

    def __init__(
        self,
        lookups: Iterable[Lookup],
        rows: Sequence[Row],
        now: float,
        taken_at: float,
        unreadable: Mapping[tuple[type, str], Exception] | None = None,
    ) -> None:
        """Of a row that is given twice, the first counts."""
        self.now = now
        """The ledger's wall clock. It is for dates: whatever people, callers and providers see or set."""
        self.taken_at = taken_at
        """This process's monotonic time, no later than `now`."""
        self.edits = 0
        self.unlogged: dict[str, dict[str, Any]] = {}
        """For each operation, the hashes that its next event is to carry."""
        self._asked = frozenset(lookups)
        self._rows: dict[tuple[type, str], Any] = {(type(row), row.id): row for row in reversed(rows)}
        self._unreadable = unreadable
        self._found: dict[Lookup, dict[str, Any]] = {}
        self._unindexed = dict(reversed(self._rows.items()))
        """Indexed only when someone looks, since a decision puts one row several times."""
        self.control: Control | None = self._rows.get((Control, THE_CONTROL[1]))
        control = self.control
        self.stepped_back_s = control.stepped_back_s if control else 0
        self.stepped_forward_s = control.stepped_forward_s if control else 0
        self.unwatched_s = control.unwatched_s if control else 0
        self.timer_now = now + self.stepped_back_s
        """Follows a step forward and none back, for what must not come late or out of order: `due_at`,
        `retry_at`, `wake_at`, `sent_at`, `beat_at`, breakers, holds, and the expiry of provider keys,
        approvals and confirms."""
        self.steady_now = self.timer_now - self.stepped_forward_s
        """Follows no step, for what must not come early: `give_up_at`, `key.window`, budgets, retention."""
        self.watched_now = self.steady_now - self.unwatched_s
        """Runs only while a proxy does, for `settle`: `attempt_ends_at` and `quiet_from`."""
        self.changes = Changes(at=self.timer_now, control_version=control.version if control else None)

    def require(self, lookups: list[Lookup]) -> None:
        """Ask for many rows at once, where reading them one by one would cost a load for each."""
        missing = [
            (index, value)
            for index, value in lookups
            if (index, value) not in self._asked
            and not (index.column == "id" and (index.kind, value) in self._rows)
        ]
        if missing:
            raise Missing(*missing)

    def find(self, index: Index[R], value: str) -> list[R]:
        if index.column == "id":
            row = self.get(index, value)
            return [row] if row else []
        lookup = index, value
        if lookup not in self._asked:
            raise Missing(lookup)
        if self._unindexed:
            self._index()
        found = self._found.get(lookup)
        if found is None:
            return []
        rows = [row for row in found.values() if getattr(row, index.column) == value]
        if self._unreadable:
            self._check_readable(rows)
        return rows

    def get(self, index: Index[R], value: str) -> R | None:
        """The one row with this value in a unique column, if there is one."""
        if index.column != "id":
            rows = self.find(index, value)
            return rows[0] if rows else None
        row: R | None = self._rows.get((index.kind, value))
        if row is None:
            if (index, value) not in self._asked:
                raise Missing((index, value))
        elif self._unreadable:
            self._check_readable([row])
        return row

    def one(self, index: Index[R], value: str) -> R:
        """A row that another row refers to."""
        row = self.get(index, value)
        if row is None:
            raise LookupError(f"{index.kind.table} has no row with {index.column} {value}")
        return row

    def put(self, record: Record) -> None:
        """Have a new or changed record committed."""
        self.edits += 1
        identity = type(record), record.id
        if identity not in self.changes.records:
            record.version += 1
            self.changes.records[identity] = self._rows[identity] = record
        self._unindexed[identity] = record

    def attach(self, payload: Payload) -> None:
        self.changes.payloads.append(payload)
        self._rows[Payload, payload.id] = payload

    def expire(self, payload_id: str) -> None:
        self.changes.expired.append(payload_id)

    def log(self, event: Event) -> None:
        self.changes.events.append(event)

    def _check_readable(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if self._unreadable and (error := self._unreadable.get((type(row), row.id))):
                raise error

    def _index(self) -> None:
        asked, found = self._asked, self._found
        for (kind, name), row in self._unindexed.items():
            for index in _BY_OTHER_COLUMNS[kind]:
                if (value := getattr(row, index.column)) is not None and (lookup := (index, value)) in asked:
                    found.setdefault(lookup, {})[name] = row
        self._unindexed.clear()


class Command(Protocol[Answer_co]):
    """A decision to be made against the ledger and committed."""

    def needs(self) -> Iterable[Lookup]:
        """The rows that it usually reads. This saves round trips, and need not be complete."""

    def decide(self, snapshot: Snapshot) -> Answer_co: ...


Item = TypeVar("Item")

StepResult = TypeVar("StepResult")


def for_each(items: Iterable[Item], step: Callable[[Item], StepResult]) -> list[StepResult]:
    """Ask for the rows that all the steps lack at once, since a decision may load only so many times."""
    results = []
    missing: list[Lookup] = []
    for item in items:
        try:
            results.append(step(item))
        except Missing as more:
            missing += more.lookups
        except Exception:
            if not missing:  # Otherwise an unfinished step has spoilt the snapshot, and it is thrown away.
                raise
    if missing:
        raise Missing(*missing)
    return results
