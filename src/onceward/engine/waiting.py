"""Lets a caller wait for a row of the ledger to change: for an operation, a workflow, or its turn at a gate.

A waiting caller holds no database connection and submits nothing. This process's own commits wake it at once.
One poll, shared by all waiting callers, notices the commits of other replicas.
"""

import asyncio
import math
from bisect import insort
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from onceward.ledger.ledger import Ledger
from onceward.model.records import KnownUpstream, Operation, Stage, Workflow
from onceward.model.snapshot import OPERATION, UPSTREAM, WORKFLOW, Changes, Index, Lookup, Snapshot
from onceward.rules.gates.gate import Turn

POLL_S = 0.05
POLLED_AT_ONCE = 200
"""With more rows than this to watch, each poll takes the ones that have gone longest without one."""

_INDEXES: dict[type, Index[Any]] = {Operation: OPERATION, Workflow: WORKFLOW, KnownUpstream: UPSTREAM}

Waiter = tuple[float, asyncio.Future[None]]
"""When a call arrived, which is its place in a queue, and the future that wakes it."""


@dataclass(frozen=True, slots=True)
class _NextStage:
    row: Lookup
    stage: Stage

    def calls_let_through(self, row: Operation | Workflow) -> float:
        return 0 if row.stage == self.stage else math.inf


class Watcher:
    def __init__(self, ledger: Ledger, on_failure: Callable[[Exception], None]) -> None:
        self._ledger = ledger
        self._on_failure = on_failure
        self._queues: dict[Lookup, dict[Turn, list[Waiter]]] = {}
        """For each watched row, the queue for each turn. The row that is next to be polled comes first."""
        self._poller: asyncio.Task[None] | None = None
        ledger.listen(self._committed)

    def __len__(self) -> int:
        return len(self._queues)

    async def wait(
        self,
        record: Operation | Workflow,
        stage: Stage,
        timeout_s: float,
        caller_gone: asyncio.Future[None] | None = None,
    ) -> None:
        """Return when the record has left `stage`, the time is up or the caller has gone."""
        if record.stage == stage:  # Otherwise a later command in the same batch has moved it already.
            turn = _NextStage((_INDEXES[type(record)], record.id), stage)
            await self.wait_for_turn(turn, 0, timeout_s, caller_gone)

    async def wait_for_turn(
        self, turn: Turn, arrived_at: float, timeout_s: float, caller_gone: asyncio.Future[None] | None
    ) -> None:
        """Return when it is the call's turn, the time is up or the caller has gone.

        Calls are woken in the order of `arrived_at`, so one that was woken in vain keeps its place.
        """
        woken: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        queue = self._queues.setdefault(turn.row, {}).setdefault(turn, [])
        insort(queue, (arrived_at, woken), key=lambda waiter: waiter[0])
        self._poller = self._poller or asyncio.create_task(self._poll())
        try:
            signals = [woken, caller_gone] if caller_gone else [woken]
            await asyncio.wait(signals, timeout=timeout_s, return_when=asyncio.FIRST_COMPLETED)
        finally:
            queue.remove((arrived_at, woken))
            if not queue:
                del self._queues[turn.row][turn]
            if not self._queues[turn.row]:
                del self._queues[turn.row]

    def wake_all(self) -> None:
        for queues in self._queues.values():
            for queue in queues.values():
                _wake(queue, math.inf)

    def _committed(self, changes: Changes) -> None:
        if self._queues:
            for record in changes.records.values():
                if index := _INDEXES.get(type(record)):
                    self._row_seen((index, record.id), record)

    def _row_seen(self, lookup: Lookup, row: object) -> None:
        for turn, queue in self._queues.get(lookup, {}).items():
            _wake(queue, turn.calls_let_through(row))

    async def _poll(self) -> None:
        try:
            await asyncio.sleep(POLL_S)
            while self._queues:
                try:
                    await self._poll_once(list(islice(self._queues, POLLED_AT_ONCE)))
                except Exception as error:
                    self._on_failure(error)
                await asyncio.sleep(POLL_S)
        finally:
            self._poller = None

    async def _poll_once(self, lookups: list[Lookup]) -> None:
        def rows(snapshot: Snapshot) -> list[object]:
            return [snapshot.get(*lookup) for lookup in lookups]

        for lookup in lookups:
            self._queues[lookup] = self._queues.pop(lookup)
        for lookup, row in zip(lookups, await self._ledger.read(rows, *lookups), strict=True):
            if row:  # A workflow may not have begun yet, and a restore may have lost any row.
                self._row_seen(lookup, row)


def _wake(queue: list[Waiter], count: float) -> None:
    for _, woken in queue[: int(max(0, min(count, len(queue))))]:
        if not woken.done():
            woken.set_result(None)
