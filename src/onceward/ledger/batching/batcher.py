"""Group commit: whatever queued during the last commit goes into the next, with no timer.

A batch is loaded in one statement, decided in order against one snapshot, so that its commands see
each other, and committed in one statement. If another process changed one of its rows meanwhile,
it is loaded and decided again.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Protocol, TypeVar

from onceward.ledger.batching.decision import BatchDecision, QueuedCommand
from onceward.ledger.batching.recent_rows import RecentRows
from onceward.ledger.control import hold_if_restored
from onceward.ledger.store import Store, StoreSession
from onceward.model.ledger_errors import Conflict, CorruptRow, LedgerUnavailable, Rejected, Restored
from onceward.model.snapshot import Changes, Command

BATCH_COMMANDS = 256
BATCH_BYTES = 8 * 1024 * 1024
RACES_BEFORE_LOCKING = 3
LONGEST_OVERLAP_S = 0.01

T = TypeVar("T")


class Observer(Protocol):
    def committed(self, changes: Changes) -> None: ...

    def failed(self, error: LedgerUnavailable) -> None: ...


class Batcher:
    def __init__(
        self, store: Store, clock: Callable[[], float], observer: Observer, recent: RecentRows
    ) -> None:
        self._store = store
        self._clock = clock
        self._observer = observer
        self._recent = recent
        self._queue: deque[QueuedCommand] = deque()
        self._task: asyncio.Task[None] | None = None
        self._undelivered: list[QueuedCommand] = []
        self._delivery: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._queue)

    def submit(
        self, command: Command[T], size_bytes: int = 0, *, recalling: bool = False
    ) -> asyncio.Future[T]:
        """Queue a command. Its answer comes once its changes, and those that it saw, are durable."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(QueuedCommand(command, future, size_bytes, recalling))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return future

    async def idle(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        try:
            while self._queue:
                await self._run(self._take())
        finally:
            self._task = None

    def _take(self) -> list[QueuedCommand]:
        batch: list[QueuedCommand] = []
        size_bytes = 0
        while self._queue and len(batch) < BATCH_COMMANDS and size_bytes < BATCH_BYTES:
            batch.append(self._queue.popleft())
            size_bytes += batch[-1].size_bytes
        return batch

    async def _run(self, batch: list[QueuedCommand]) -> None:
        try:
            await self._contend(batch)
        except Exception as error:
            if isinstance(error, LedgerUnavailable) and not isinstance(error, CorruptRow):
                self._recent.distrust()
                self._observer.failed(error)
            # Some one command is at fault if the database objects, a row is spoilt, or there is no rival.
            if isinstance(error, Rejected | CorruptRow | Conflict) and len(batch) > 1:
                for entry in batch:
                    await self._run([entry])
            else:
                for entry in batch:
                    entry.fail(error)

    async def _contend(self, batch: list[QueuedCommand]) -> None:
        deliberation = BatchDecision(batch, self._clock, self._recent)
        for _ in range(RACES_BEFORE_LOCKING):
            try:
                await self._commit(self._store, batch, deliberation)
                return
            except Conflict:
                if deliberation.rests_on_recall:
                    self._recent.distrust()
            except Restored:
                self._recent.distrust()
                await hold_if_restored(self._store)
        async with self._store.exclusive() as session:
            await self._commit(session, batch, deliberation)

    async def _commit(
        self, session: StoreSession, batch: list[QueuedCommand], deliberation: BatchDecision
    ) -> None:
        changes = await deliberation.decide(session)
        self._deliver()
        if changes:
            await session.commit(changes)
            self._recent.committed(changes)
            self._observer.committed(changes)
        self._undelivered = batch
        if changes and self._queue:
            # Callers go back to work when the next commit is on its way, so that the database and this
            # process are busy at the same time rather than in turns.
            self._delivery = asyncio.get_running_loop().call_later(LONGEST_OVERLAP_S, self._deliver)
        else:
            self._deliver()

    def _deliver(self) -> None:
        if self._delivery:
            self._delivery.cancel()
        for entry in self._undelivered:
            entry.deliver()
        self._undelivered, self._delivery = [], None
