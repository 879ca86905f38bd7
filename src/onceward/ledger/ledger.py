"""The ledger as the engine uses it: it commits commands, answers questions, and reports its health.

Commands and questions both run against a `Snapshot` (see `model/snapshot.py`). This file only routes
them to one of three batchers, which do the loading and committing (see `batching/`).
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from onceward.ledger.batching.batcher import Batcher
from onceward.ledger.batching.decision import BULKY_BYTES, BatchDecision, QueuedCommand
from onceward.ledger.batching.long_payloads import make_room
from onceward.ledger.batching.recent_rows import RecentRows
from onceward.ledger.store import Store
from onceward.logs import Log
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.snapshot import PAYLOAD, SHORT_PAYLOAD, Changes, Command, Lookup, Missing, Snapshot
from onceward.wire.budget import LEASE

T = TypeVar("T")

log = Log(__name__)

_EMPTY_SNAPSHOT = Snapshot((), (), now=0, taken_at=0)


class Ledger:
    """One process's access to the ledger."""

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
        """The monotonic time of the first commit since the last outage. None until there has been one."""
        self._clock = clock
        self._was_down = False
        self._listeners: list[Callable[[Changes], None]] = []
        recent = RecentRows(clock)
        self.clock_watch = recent.clock_watch
        self._writer = Batcher(store, clock, self, recent)
        # Large bodies and questions have batchers of their own, so that neither holds up other writes.
        self._bulky_writer = Batcher(store, clock, self, recent, gives_way_to=self._writer)
        self._reader = Batcher(store, clock, self, recent)
        self._deferred: dict[asyncio.Task[None], None] = {}
        """The tasks of the commands that have left their batch, and are yet to be queued again."""

    def submit(
        self, command: Command[T], size_bytes: int = 0, *, may_skip_load: bool = False, first: bool = False
    ) -> asyncio.Future[T]:
        """Decide a command and commit its changes. The future gives its answer once they are durable.

        `size_bytes` is the size of the body that the command stores. `may_skip_load` lets the command be
        decided on rows that this process has just committed: see `QueuedCommand`. `first` puts it ahead of
        the commands that are waiting.
        """
        batcher = self._bulky_writer if size_bytes > BULKY_BYTES else self._writer
        extended = self._extend(command) if self._extend else command
        return batcher.submit(extended, size_bytes, may_skip_load=may_skip_load, first=first)

    def read(self, question: Callable[[Snapshot], T], *lookups: Lookup) -> asyncio.Future[T]:
        """Answer a question that changes nothing. `lookups` are the rows that it is expected to read."""
        short = [(SHORT_PAYLOAD if index is PAYLOAD else index, value) for index, value in lookups]
        return self._reader.submit(_Question(question, short))

    async def evaluate(self, question: Callable[[Snapshot], T]) -> T:
        """Answer a question that seldom needs a row, going to the database only if it asks for one.

        The question must not read the snapshot's clocks, because the first try has none.
        """
        try:
            return question(_EMPTY_SNAPSHOT)
        except Missing as missing:
            return await self.read(question, *missing.lookups)

    async def dry_run(self, command: Command[T]) -> T:
        """Return what a command would answer now, without committing its changes."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        queued = QueuedCommand(command, future, lease=LEASE.get())
        while True:
            deferred: list[QueuedCommand] = []
            await BatchDecision([queued], self._clock, RecentRows(self._clock), deferred.append).decide(
                self.store
            )
            if not deferred:
                queued.deliver_answer()
                return await future
            await make_room(self.store, queued)

    def listen(self, listener: Callable[[Changes], None]) -> None:
        """Call `listener` with the changes of each commit that this process makes."""
        self._listeners.append(listener)

    @property
    def queued(self) -> int:
        """How many commands are waiting for their turn to be committed."""
        return len(self._writer)

    async def idle(self) -> None:
        """Wait until the commands and questions that are queued have been dealt with."""
        for batcher in (self._writer, self._bulky_writer, self._reader):
            await batcher.idle()

    def deferred(self, queued: QueuedCommand, batcher: Batcher) -> None:
        """Called by a batcher with a command that has left its batch. It is queued again when it fits."""
        task = asyncio.create_task(self._queue_when_there_is_room(queued, batcher))
        self._deferred[task] = None
        task.add_done_callback(self._deferred.pop)
        queued.future.add_done_callback(lambda _: task.cancel())

    async def _queue_when_there_is_room(self, queued: QueuedCommand, batcher: Batcher) -> None:
        try:
            await make_room(self.store, queued)
        except Exception as error:
            queued.fail(error)
        else:
            (self._bulky_writer if queued.size_bytes > BULKY_BYTES else batcher).enqueue(queued)

    def committed(self, changes: Changes) -> None:
        """Called by a batcher after each commit."""
        if self.well_since is None:
            self.well_since = self._clock()
            if self._was_down:
                log.info("The ledger is available again.")
        for listener in self._listeners:
            listener(changes)

    def failed(self, error: LedgerUnavailable) -> None:
        """Called by a batcher that could not reach the database. An outage is logged once."""
        if self.well_since is not None:
            log.error(f"{error} No guarded write is sent until it is back.")
            self._was_down = True
        self.well_since = None


@dataclass(slots=True)
class _Question(Generic[T]):
    """A function of a snapshot, wrapped as a `Command` so that a batcher can run it."""

    question: Callable[[Snapshot], T]
    lookups: Iterable[Lookup]

    def needs(self) -> Iterable[Lookup]:
        return self.lookups

    def decide(self, snapshot: Snapshot) -> T:
        return self.question(snapshot)
