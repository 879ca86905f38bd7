"""The store: what a database must do to hold a ledger, and all that the two databases do alike.

A store reads rows at one instant and changes them atomically. It holds no rules, and takes no lock
between a load and the commit that follows: the commit carries the version of each row, and fails as a
whole if any has changed. `postgres/` and `sqlite/` each implement the abstract methods.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, Literal, NamedTuple, Protocol

from onceward.ledger.documents import Listed, decode_readable, event_from
from onceward.ledger.encryption import Encryption
from onceward.ledger.history import History
from onceward.ledger.search import Search, search_statements
from onceward.model.records import FINDINGS_PREFIX, CountedFinding, Event, Operation, Tally, Workflow
from onceward.model.snapshot import Changes, Lookup, Row

PAGE_ROWS = 500
FIRST_EVENTS = 100
LAST_EVENTS = 900
"""Of a subject that has more events than these two together, `Store.events` gives the first and the last."""
EVENTS_OMITTED = "omitted"
"""The type of the entry that stands for the events between. It is never stored."""

Access = Literal["reading", "shared", "exclusive", "alone"]
"""The kinds of transaction:

- `reading` sees one instant for as long as it likes, and holds up no other process.
- `shared` writes beside other commits, but never beside an `exclusive` one. It must be brief.
- `exclusive` keeps every other commit out, so it must be brief.
- `alone` keeps them out with no time limit, and is for a ledger that no proxy is using.
"""

ChainLink = tuple[int, int, str | None, bytes]
"""A row of the audit chain: its position, the id of its event, the id of its secret key, and its hash."""


class Loaded(NamedTuple):
    """The result of a load."""

    now: float
    """The ledger's clock."""
    rows: list[Row]
    undecryptable: Mapping[tuple[type, str], Exception]
    """The error for each row that could not be decrypted, by the row's type and id."""


class Claimed(NamedTuple):
    """An operation that a process is sending or recovering."""

    operation: str
    owner: str
    claim: int


class StoreSession(Protocol):
    """What a batch is loaded from and committed to: a `Store` itself, or its `ExclusiveSession`."""

    def load(self, lookups: Collection[Lookup], /) -> Awaitable[Loaded]: ...

    def commit(self, changes: Changes, /) -> Awaitable[None]: ...


@dataclass(slots=True)
class ExclusiveSession:
    """A store's `load` and `commit`, bound to a transaction that keeps every other commit out."""

    load: Callable[[Collection[Lookup]], Awaitable[Loaded]]
    commit: Callable[[Changes], Awaitable[None]]


class Transaction(ABC):
    """Runs named queries in one database transaction."""

    @abstractmethod
    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        """Run a statement of the shared `queries.sql`, or of the database's own, and return its rows."""

    @abstractmethod
    async def for_each(self, name: str, rows: Sequence[Sequence[object]]) -> None:
        """Run a named statement once for each row of values."""

    async def pages(self, name: str, after: object) -> AsyncIterator[list[tuple[Any, ...]]]:
        """Read a whole table a page at a time, so that its size does not matter to memory.

        The named query takes a value of its first column to start after, and a limit.
        """
        while page := await self.query(name, after, PAGE_ROWS):
            yield page
            after = page[-1][0]


class Store(ABC):
    """A ledger in one database. Its methods raise the errors of `model/ledger_errors.py`."""

    def __init__(self, place: str) -> None:
        self.place = place
        """Where the ledger is, without any password, for use in messages."""
        self.encryption = Encryption()
        self.history = History()

    # What each database does in its own way.

    @abstractmethod
    async def open(self, *, migrate: bool = True) -> bool:
        """Connect, create or migrate the tables, and return whether this call created the ledger.

        Without `migrate`, raise `NotReady` unless the ledger exists and is up to date.
        """

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def load(self, lookups: Collection[Lookup]) -> Loaded:
        """Return every row that matches a lookup, all as of one instant. A row may come more than once.

        Raises `Restored` if the ledger has gone back in time, and has not been put on hold since.
        """

    @abstractmethod
    async def commit(self, changes: Changes) -> None:
        """Make all the changes durable, or none of them.

        Raises `Conflict` if one of the records or the control row has changed since it was loaded, or if
        the ledger lacks an event that this process has seen. After `CommitInDoubt` the result is unknown.
        """

    @abstractmethod
    def exclusive(self) -> AbstractAsyncContextManager[StoreSession]:
        """Open a session during which no one else can commit, for a batch that keeps conflicting."""

    @abstractmethod
    def transaction(self, access: Access) -> AbstractAsyncContextManager[Transaction]:
        """Open a transaction, which is committed if its block ends without an exception."""

    @abstractmethod
    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        """Run one named statement by itself, as `Transaction.query` would."""

    @abstractmethod
    async def fetch(self, postgres_sql: str, sqlite_sql: str, *values: object) -> list[tuple[Any, ...]]:
        """Run whichever of the two statements is in this store's dialect. It must change nothing."""

    @abstractmethod
    async def extend_chain(self, links: list[ChainLink], batches: Collection[int]) -> None:
        """Append links to the audit chain, and mark these batches of the query `unsealed_events` as sealed.

        Raises `Conflict` if another process has extended the chain first.
        """

    @abstractmethod
    async def mark_identity(self) -> None:
        """Make a ledger that was restored from a dump count as the original, so that it can be used again.

        Dumps that are taken from it afterwards are recognised as copies in their turn.
        """

    @property
    def was_replaced(self) -> bool:
        """Whether the ledger's file was removed or replaced under this process, and is yet to be put right.

        Only a SQLite ledger has a file.
        """
        return False

    # What is the same in both. The listings leave out any row that is corrupt.

    async def due_operations(
        self, limit: int, except_upstreams: Collection[str] = (), *, only_unknown: bool = False
    ) -> list[Operation]:
        """Return the operations whose `due_at` has come, the longest overdue first."""
        name = "due_unknown_operations" if only_unknown else "due_operations"
        return self._decode_listing(Operation, await self.query(name, limit, list(except_upstreams)))

    async def waiting_functions(self, caller: str) -> AsyncIterator[Operation]:
        """Yield the caller's calls and undos of functions that are queued or unknown, and not flagged."""
        after = ""
        while rows := await self.query("waiting_functions_after", caller, after, PAGE_ROWS):
            for op in self._decode_listing(Operation, [row[1:] for row in rows]):
                yield op
            if len(rows) < PAGE_ROWS:
                return
            after = rows[-1][0]

    async def due_workflows(self, limit: int) -> list[Workflow]:
        """Return the workflows whose `due_at` has come, the longest overdue first."""
        return self._decode_listing(Workflow, await self.query("due_workflows", limit))

    async def search_operations(self, search: Search) -> list[Operation]:
        """Return one page of operations, the newest first."""
        return await self._search(Operation, search)

    async def with_fixed_times(self, search: Search) -> Search:
        """Return the search with any age in `since` or `until` turned into a time on the ledger's clock."""
        if not isinstance(search.since, timedelta) and not isinstance(search.until, timedelta):
            return search
        [(now, *_)] = await self.query("control")
        since, until = (
            now - each.total_seconds() if isinstance(each, timedelta) else each
            for each in (search.since, search.until)
        )
        return replace(search, since=since, until=until)

    async def search_workflows(self, search: Search) -> list[Workflow]:
        """Return one page of the workflows that have a name, the newest first."""
        return await self._search(Workflow, search)

    async def claims(self) -> list[Claimed]:
        """Return every operation that some process has claimed."""
        return [Claimed(*row) for row in await self.query("claims")]

    async def events(self, subject: str) -> list[Event]:
        """Return the events about a subject, such as an operation's id, in the order written.

        In a long history, one entry of the type `EVENTS_OMITTED` stands for the middle, and has its `count`.
        """
        most = FIRST_EVENTS + LAST_EVENTS
        rows = await self.query("first_events_of_subject", subject, most + 1)
        omitted = 0
        if len(rows) > most and (last := await self.query("last_events_of_subject", subject, LAST_EVENTS)):
            omitted = last[0][0] - most
            rows[FIRST_EVENTS:] = [row[1:] for row in reversed(last)]
        events = [event_from(*row) for row in rows]
        self.encryption.decrypt_events(events)
        if omitted:
            events.insert(FIRST_EVENTS, _omitted_after(events[FIRST_EVENTS - 1], omitted))
        return events

    async def findings_since(self, since: float) -> AsyncIterator[CountedFinding]:
        """Yield the findings that were last noted at or after this time. Raises `MissingKey`."""
        after = f"{FINDINGS_PREFIX}{max(0, int(since // 60)):010}"
        while rows := await self.query("findings_after", after, PAGE_ROWS // 10):
            after, tallies = rows[-1][0], decode_readable(Tally, [row[1:] for row in rows])
            for error in self.encryption.decrypt_rows(tallies).values():
                raise error
            for finding in (each for tally in tallies for each in tally.findings):
                if finding["last_at"] >= since:
                    yield finding

    async def forget_processes(self, silent_for_s: float) -> None:
        """Delete the heartbeats that are older than this."""
        await self.query("forget_silent_processes", silent_for_s)

    async def _search(self, kind: type[Listed], search: Search) -> list[Listed]:
        for_postgres, for_sqlite, values = search_statements(kind, await self.with_fixed_times(search))
        return self._decode_listing(kind, await self.fetch(for_postgres, for_sqlite, *values))

    def _decode_listing(self, kind: type[Listed], rows: list[tuple[Any, ...]]) -> list[Listed]:
        """A record that cannot be decrypted is still listed, with its private fields blank."""
        records = decode_readable(kind, rows)
        self.encryption.decrypt_rows(records)
        return records


def _omitted_after(event: Event, count: int) -> Event:
    reason = (
        f"Only the first {FIRST_EVENTS} and the last {LAST_EVENTS} events are shown, which leaves out "
        f"{count:,} here. `onceward audit export` has them all."
    )
    return Event(
        event.subject, event.at, "onceward", EVENTS_OMITTED, event.state, {"reason": reason, "count": count}
    )
