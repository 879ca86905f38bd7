"""What a database must do to be a ledger: read rows at one instant, and change them atomically.

A store holds no rules. It takes no lock between a read and the commit that follows: the commit
carries the version of each row, and fails whole if any has moved.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from onceward.ledger.search import Search
from onceward.model.records import Event, Operation, Workflow
from onceward.model.snapshot import Changes, Lookup, Row

if TYPE_CHECKING:
    from onceward.ledger.encryption import Encryption
    from onceward.ledger.history import History

Link = tuple[int, int, str | None, bytes]
"""A position in the audit chain, its event, the id of its key and its hash."""

Access = Literal["reading", "exclusive", "alone"]
"""`reading` sees one instant for as long as it likes, and holds nobody up. `exclusive` keeps every commit
out, so it must be brief. `alone` does that at length, for a ledger that no proxy is using."""


class Loaded(NamedTuple):
    now: float
    rows: list[Row]
    unreadable: Mapping[tuple[type, str], Exception]
    """Those of the rows that are still encrypted, and why."""


class Claimed(NamedTuple):
    """An operation that a process is sending or recovering."""

    operation: str
    owner: str
    claim: int


class StoreSession(Protocol):
    async def load(self, lookups: Collection[Lookup]) -> Loaded:
        """Every row that matches a lookup, all as of one instant. A row may come more than once.

        Raises `Restored`.
        """

    async def commit(self, changes: Changes) -> None:
        """Make all the changes durable, or raise."""


class Transaction(Protocol):
    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        """Run a statement from `upkeep.sql`, or from the store's own `queries.sql`."""

    async def for_each(self, name: str, rows: Sequence[Sequence[object]]) -> None: ...


class Store(StoreSession, Protocol):
    encryption: "Encryption"
    history: "History"

    @property
    def was_replaced(self) -> bool:
        """Whether the ledger's file was removed or replaced under this process, and nobody has seen to it."""

    @property
    def place(self) -> str:
        """Where the ledger is, without any password."""

    async def open(self, *, migrate: bool = True) -> bool:
        """Connect. True if the ledger is new. Without `migrate`, it must be there and up to date."""

    async def close(self) -> None: ...

    async def mark_identity(self) -> None:
        """Make a ledger that was restored from a dump the original, whose own dumps will be told from it."""

    def exclusive(self) -> AbstractAsyncContextManager[StoreSession]:
        """A session during which no one else can commit, for a batch that keeps losing its race."""

    def transaction(self, access: Access) -> AbstractAsyncContextManager[Transaction]:
        """Commits when its block ends well."""

    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        """One named statement by itself."""

    async def extend_chain(self, links: list[Link], batches: Collection[int]) -> None:
        """Seal these batches of `unsealed_events`. Raises `Conflict` if another sealer was first."""

    async def due_operations(
        self, limit: int, except_upstreams: Collection[str] = (), *, only_unknown: bool = False
    ) -> list[Operation]:
        """Those whose `due_at` has come, the longest overdue first."""

    async def due_workflows(self, limit: int) -> list[Workflow]: ...

    async def claims(self) -> list[Claimed]: ...

    async def search_operations(self, search: Search) -> list[Operation]: ...

    async def search_workflows(self, search: Search) -> list[Workflow]:
        """Only those that have a name."""

    async def events(self, subject: str) -> list[Event]: ...

    async def fetch(self, postgres_sql: str, sqlite_sql: str, *values: object) -> list[tuple[Any, ...]]:
        """Run whichever query is in this store's dialect. It must change nothing."""

    async def upstream_names(self) -> list[str]: ...

    async def forget_processes(self, silent_for_s: float) -> None: ...
