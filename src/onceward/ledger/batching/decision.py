"""Deciding a batch of commands against one snapshot, and loading again for whatever it turns out to lack."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import DecodeError

from onceward.ledger.batching.recent_rows import RecentRows
from onceward.ledger.documents import report_corrupt_row
from onceward.ledger.store import Store, StoreSession
from onceward.model.ledger_errors import Rejected
from onceward.model.records import Control, Record
from onceward.model.refusals import Refusal
from onceward.model.snapshot import THE_CONTROL, Changes, Command, Lookup, Missing, Snapshot

LOADS_PER_DECISION = 64
BULKY_BYTES = 256 * 1024
"""Commands with a larger body are batched only with each other."""

T = TypeVar("T")


@dataclass(slots=True)
class QueuedCommand:
    """A command, and whoever waits for its answer."""

    command: Command[Any]
    future: asyncio.Future[Any]
    size_bytes: int = 0
    recalling: bool = False
    """It rewrites the operation and the workflow that it names, and a time a little early does no harm."""
    answer: object = None
    refusal: Refusal | None = None

    def decide(self, snapshot: Snapshot) -> None:
        if self.future.done():
            return
        edits = snapshot.edits
        try:
            self.answer, self.refusal = self.command.decide(snapshot), None
        except Refusal as refusal:
            if snapshot.edits != edits:
                raise
            self.refusal = refusal

    def deliver(self) -> None:
        if self.refusal:
            self.fail(self.refusal)
        elif not self.future.done():
            self.future.set_result(self.answer)

    def fail(self, error: Exception) -> None:
        if not self.future.done():
            self.future.set_exception(error)


class BatchDecision:
    """One batch. Only its first pass uses recent rows: whatever goes wrong with that, the next loads all."""

    def __init__(self, batch: list[QueuedCommand], clock: Callable[[], float], recent: RecentRows) -> None:
        self._batch, self._clock, self._recent = batch, clock, recent
        # Dicts, not sets: their order is the same on every run, and so is the order of rows.
        self._lookups: dict[Lookup, None] = {}
        self._recalled: dict[Lookup, Record] = {}
        self.rests_on_recall = False
        self._is_bulky = batch[0].size_bytes > BULKY_BYTES
        recent.age()
        for entry in batch:
            for lookup in entry.command.needs():
                if entry.recalling and (row := recent.recall(lookup)):
                    self._recalled[lookup] = row
                else:
                    self._lookups[lookup] = None

    async def decide(self, session: StoreSession) -> Changes:
        """Load and decide until a pass runs clean. A pass that does not is thrown away whole."""
        for _ in range(LOADS_PER_DECISION + len(self._batch)):
            recalled, self._recalled = self._recalled, {}
            self.rests_on_recall = bool(recalled)
            snapshot = await self._snapshot(session, list(recalled.values()))
            self._lookups.update(dict.fromkeys(recalled))
            if await self._runs_clean(snapshot):
                changed = snapshot.changes.records
                if all((index.kind, name) in changed for index, name in recalled):
                    return snapshot.changes
        raise Rejected(f"A decision needed more than {LOADS_PER_DECISION} reads of the ledger.")

    async def _snapshot(self, session: StoreSession, recalled: list[Record]) -> Snapshot:
        taken_at, lookups = self._clock(), self._lookups
        if recalled and not lookups:
            now, rows, unreadable = self._recent.without_a_load()
            return Snapshot(lookups, [*rows, *recalled], now, taken_at, unreadable)
        lookups[THE_CONTROL] = None
        recalled_under = self._recent.control_version
        watch = self._recent.clock_watch
        reference, began_at = watch.reference, watch.uptime_s()
        try:
            now, rows, unreadable = await session.load(lookups)
        except DecodeError as error:
            raise report_corrupt_row(str(error)) from None
        for row in rows:
            if type(row) is Control:
                watch.correct(row, now, began_at, reference)
        await watch.record_steps(session)
        snapshot = Snapshot(lookups, [*rows, *recalled], now, taken_at, unreadable)
        if recalled:  # If retention has removed them since, the commit must fail rather than put them back.
            snapshot.changes.control_version = recalled_under
        if snapshot.control:
            self._recent.loaded(now, snapshot.control)
        return snapshot

    async def _runs_clean(self, snapshot: Snapshot) -> bool:
        if self._is_bulky:  # Hashing, stamping and comparing a large body would hold up the event loop.
            mishaps = await asyncio.to_thread(self._decide_each, snapshot)
        else:
            mishaps = self._decide_each(snapshot)
        for number, (entry, error) in enumerate(mishaps):
            if isinstance(error, Missing):
                self._lookups.update(dict.fromkeys(error.lookups))
            # The fault may lie in a recalled row, or in what an unfinished decision left behind.
            elif number == 0 and not self.rests_on_recall:
                entry.fail(error)
        return not mishaps

    def _decide_each(self, snapshot: Snapshot) -> list[tuple[QueuedCommand, Exception]]:
        mishaps = []
        for entry in self._batch:
            try:
                entry.decide(snapshot)
            except Exception as error:
                mishaps.append((entry, error))
        return mishaps


async def dry_run(store: Store, command: Command[T], clock: Callable[[], float]) -> T:
    """What a command would answer now. Its changes are thrown away."""
    future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    entry = QueuedCommand(command, future)
    await BatchDecision([entry], clock, RecentRows(clock)).decide(store)
    entry.deliver()
    return await future
