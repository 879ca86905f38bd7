"""The ledger as the engine uses it: commands to commit, questions to ask, and whether it is well."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import structlog

from onceward.ledger.batching.batcher import Batcher
from onceward.ledger.batching.decision import BULKY_BYTES, dry_run
from onceward.ledger.batching.recent_rows import RecentRows
from onceward.ledger.store import Store
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.snapshot import Changes, Command, Lookup, Missing, Snapshot

T = TypeVar("T")

log = structlog.get_logger()

_NOTHING_LOADED = Snapshot((), (), now=0, taken_at=0)


@dataclass(slots=True)
class _Question(Generic[T]):
    question: Callable[[Snapshot], T]
    lookups: Iterable[Lookup]

    def needs(self) -> Iterable[Lookup]:
        return self.lookups

    def decide(self, snapshot: Snapshot) -> T:
        return self.question(snapshot)


class Ledger:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], float],
        extend: Callable[[Command[Any]], Command[Any]] | None = None,
    ) -> None:
        """`extend` is applied to every command. The engine uses it to add the webhooks that are due."""
        self._extend = extend
        self.store = store
        self.well_since: float | None = None
        """Since when, on the monotonic clock, every commit has gone through."""
        self._clock = clock
        self._was_down = False
        self._listeners: list[Callable[[Changes], None]] = []
        recent = RecentRows(clock)
        self.clock_watch = recent.clock_watch
        self._writer = Batcher(store, clock, self, recent)
        # Large bodies and questions have batchers of their own, so that neither holds up other writes.
        self._bulky = Batcher(store, clock, self, recent)
        self._reader = Batcher(store, clock, self, recent)

    def submit(
        self, command: Command[T], size_bytes: int = 0, *, recalling: bool = False
    ) -> asyncio.Future[T]:
        """Decide a command and commit its changes.

        With `recalling`, it may be decided on rows that this process has just committed: see `Entry`.
        """
        batcher = self._bulky if size_bytes > BULKY_BYTES else self._writer
        return batcher.submit(
            self._extend(command) if self._extend else command, size_bytes, recalling=recalling
        )

    def read(self, question: Callable[[Snapshot], T], *lookups: Lookup) -> asyncio.Future[T]:
        """Ask a question that changes nothing."""
        return self._reader.submit(_Question(question, lookups))

    async def evaluate(self, question: Callable[[Snapshot], T]) -> T:
        """The same, for a question that seldom needs the ledger, and never its clock."""
        try:
            return question(_NOTHING_LOADED)
        except Missing as missing:
            return await self.read(question, *missing.lookups)

    async def dry_run(self, command: Command[T]) -> T:
        return await dry_run(self.store, command, self._clock)

    def listen(self, listener: Callable[[Changes], None]) -> None:
        """Be told of each commit that this process makes."""
        self._listeners.append(listener)

    @property
    def queued(self) -> int:
        """How many commands are waiting for their turn to be committed."""
        return len(self._writer)

    async def idle(self) -> None:
        for batcher in (self._writer, self._bulky, self._reader):
            await batcher.idle()

    def committed(self, changes: Changes) -> None:
        if self.well_since is None:
            self.well_since = self._clock()
            if self._was_down:
                log.info("The ledger is available again.")
        for listener in self._listeners:
            listener(changes)

    def failed(self, error: LedgerUnavailable) -> None:
        if self.well_since is not None:
            log.error(f"{error} No write is sent until it is back.")
            self._was_down = True
        self.well_since = None
