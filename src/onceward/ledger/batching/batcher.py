"""Queues commands and commits them in batches. Whatever queued during one commit goes into the next.

A batch is loaded at one instant, decided in order against one snapshot, so that its commands see each
other's changes, and committed atomically. No lock is held in between: if another process changed one of
the batch's rows meanwhile, the commit fails, and the batch is loaded and decided again.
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
from onceward.wire.budget import LEASE

BATCH_COMMANDS = 96
"""Larger batches keep many callers in step, so that the process is idle while they all wait for an upstream.
Smaller ones would limit the rate on a database whose commits are slow."""
BATCH_BYTES = 8 * 1024 * 1024
"""Only a batch of one command is larger. A commit copies its bodies several times."""
TRIES_BEFORE_LOCKING = 3
"""A batch that has conflicted this often takes a lock that keeps every other commit out."""
LONGEST_ANSWER_DELAY_S = 0.01
"""How long the answers of a committed batch may wait for the next batch to start its commit."""
LONGEST_GIVING_WAY_S = 0.25
FOLLOWS_AT_ONCE_S = 0.02
"""A quick upstream answers within this time, and the write's second commit follows."""

T = TypeVar("T")


class CommitObserver(Protocol):
    """Is told of each commit, and of each failure to reach the database."""

    def committed(self, changes: Changes) -> None: ...

    def failed(self, error: LedgerUnavailable) -> None: ...

    def deferred(self, queued: QueuedCommand, batcher: "Batcher") -> None:
        """Take over a command that has left its batch because it needs long payloads, or a long scan."""


class Batcher:
    """A queue of commands, with a task that commits one batch after another while the queue has any."""

    def __init__(
        self,
        store: Store,
        clock: Callable[[], float],
        observer: CommitObserver,
        recent: RecentRows,
        gives_way_to: "Batcher | None" = None,
    ) -> None:
        """After each batch, this batcher lets `gives_way_to` have the database for a while."""
        self._gives_way_to = gives_way_to
        self._store = store
        self._clock = clock
        self._observer = observer
        self._recent = recent
        self._queue: deque[QueuedCommand] = deque()
        self._task: asyncio.Task[None] | None = None
        self._unanswered: list[QueuedCommand] = []
        """The last batch, if it is committed and its callers have yet to get their answers."""
        self._answer_timer: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._queue)

    def submit(
        self, command: Command[T], size_bytes: int = 0, *, may_skip_load: bool = False, first: bool = False
    ) -> asyncio.Future[T]:
        """Queue a command. Its answer comes once its changes, and those that it saw, are durable."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.enqueue(QueuedCommand(command, future, size_bytes, may_skip_load, LEASE.get()), first=first)
        return future

    def enqueue(self, queued: QueuedCommand, *, first: bool = False) -> None:
        if first:
            self._queue.appendleft(queued)
        else:
            self._queue.append(queued)
        if self._task is None:
            self._task = asyncio.create_task(self._drain())

    async def idle(self) -> None:
        """Wait until the queue is empty."""
        if self._task:
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        try:
            while self._queue:
                began_at = self._clock()
                await self._commit_or_fail(self._take_batch())
                if self._gives_way_to is not None:
                    await self._gives_way_to.go_ahead(min(self._clock() - began_at, LONGEST_GIVING_WAY_S))
        finally:
            self._task = None

    async def go_ahead(self, at_most_s: float) -> None:
        """Wait until this batcher has no work, and none has followed at once.

        SQLite does one thing at a time, and a small write is several steps. Without this, each of them would
        wait for a large commit.
        """
        ends_at = self._clock() + at_most_s
        while self._task and (left_s := ends_at - self._clock()) > 0:
            await asyncio.wait([self._task], timeout=left_s)
            await asyncio.sleep(FOLLOWS_AT_ONCE_S)

    def _take_batch(self) -> list[QueuedCommand]:
        batch: list[QueuedCommand] = []
        size_bytes = 0
        while self._queue and len(batch) < BATCH_COMMANDS:
            size_bytes += self._queue[0].size_bytes
            if batch and size_bytes > BATCH_BYTES:
                break
            batch.append(self._queue.popleft())
        return batch

    async def _commit_or_fail(self, batch: list[QueuedCommand]) -> None:
        """Commit a batch, or else pass the error to the callers that it concerns."""
        try:
            await self._commit_with_retries(batch)
        except Exception as error:
            if isinstance(error, LedgerUnavailable) and not isinstance(error, CorruptRow):
                self._recent.suspend()
                self._observer.failed(error)
            # A refused value, a corrupt row, or a conflict even under the lock is the fault of a single
            # command. Running each command by itself lets the others succeed.
            if isinstance(error, Rejected | CorruptRow | Conflict) and len(batch) > 1:
                for queued in batch:
                    await self._commit_or_fail([queued])
            else:
                for queued in batch:
                    queued.fail(error)

    async def _commit_with_retries(self, batch: list[QueuedCommand]) -> None:
        """Try a few times without a lock, and then once with every other commit kept out."""
        decision = BatchDecision(batch, self._clock, self._recent, self._defer)
        for _ in range(TRIES_BEFORE_LOCKING):
            try:
                await self._decide_and_commit(self._store, batch, decision)
                return
            except Conflict:
                if decision.used_recent_rows:
                    self._recent.suspend()
            except Restored:
                self._recent.suspend()
                await hold_if_restored(self._store)
        async with self._store.exclusive() as session:
            await self._decide_and_commit(session, batch, decision)

    def _defer(self, queued: QueuedCommand) -> None:
        self._observer.deferred(queued, self)

    async def _decide_and_commit(
        self, session: StoreSession, batch: list[QueuedCommand], decision: BatchDecision
    ) -> None:
        changes = await decision.decide(session)
        self._answer_last_batch()
        if changes:
            await session.commit(changes)
            self._recent.committed(changes)
            self._observer.committed(changes)
        self._unanswered = batch
        if changes and self._queue:
            # The callers get their answers when the next batch starts its commit. They then run while the
            # database works, so that the two are busy at the same time rather than in turns.
            loop = asyncio.get_running_loop()
            self._answer_timer = loop.call_later(LONGEST_ANSWER_DELAY_S, self._answer_last_batch)
        else:
            self._answer_last_batch()

    def _answer_last_batch(self) -> None:
        if self._answer_timer:
            self._answer_timer.cancel()
        for queued in self._unanswered:
            queued.deliver_answer()
        self._unanswered, self._answer_timer = [], None
