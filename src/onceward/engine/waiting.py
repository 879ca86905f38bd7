"""Lets a caller wait for an operation or a workflow to change.

A waiting caller holds no database connection. This process's own commits wake it at once. One poll, shared
by all waiting callers, notices the commits of other replicas.
"""

import asyncio
from contextlib import suppress

from onceward.ledger.ledger import Ledger
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.records import Operation, Stage, Workflow
from onceward.model.snapshot import OPERATION, WORKFLOW, Changes, Lookup, Snapshot

POLL_S = 0.05


class Watcher:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._waiters: dict[Lookup, dict[asyncio.Future[None], Stage]] = {}
        """For each watched record, the futures of its waiters and the stage that each of them last saw."""
        self._poller: asyncio.Task[None] | None = None
        ledger.listen(self._committed)

    def __len__(self) -> int:
        return len(self._waiters)

    async def wait(
        self,
        record: Operation | Workflow,
        stage: Stage,
        timeout_s: float,
        caller_gone: asyncio.Future[None] | None = None,
    ) -> None:
        """Return when the record has left `stage`, the time is up or the caller has gone."""
        if record.stage != stage:  # A later command in the same batch has moved it already.
            return
        moved: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        waiters = self._waiters.setdefault(_lookup(record), {})
        waiters[moved] = stage
        self._poller = self._poller or asyncio.create_task(self._poll())
        try:
            signals = [moved, caller_gone] if caller_gone else [moved]
            await asyncio.wait(signals, timeout=timeout_s, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del waiters[moved]
            if not waiters:
                del self._waiters[_lookup(record)]

    def wake_all(self) -> None:
        for waiters in self._waiters.values():
            for moved in waiters:
                if not moved.done():
                    moved.set_result(None)

    def _committed(self, changes: Changes) -> None:
        if self._waiters:
            for record in changes.records.values():
                if isinstance(record, Operation | Workflow):
                    self._wake_if_changed(record)

    def _wake_if_changed(self, record: Operation | Workflow) -> None:
        for moved, stage in self._waiters.get(_lookup(record), {}).items():
            if stage != record.stage and not moved.done():
                moved.set_result(None)

    async def _poll(self) -> None:
        try:
            await asyncio.sleep(POLL_S)
            while self._waiters:
                with suppress(LedgerUnavailable):
                    await self._poll_once(list(self._waiters))
                await asyncio.sleep(POLL_S)
        finally:
            self._poller = None

    async def _poll_once(self, lookups: list[Lookup]) -> None:
        def records(snapshot: Snapshot) -> list[Operation | Workflow]:
            # A record is missing if a restore has lost it.
            return [row for lookup in lookups if (row := snapshot.get(*lookup))]

        for record in await self._ledger.read(records, *lookups):
            self._wake_if_changed(record)


def _lookup(record: Operation | Workflow) -> Lookup:
    return OPERATION if isinstance(record, Operation) else WORKFLOW, record.id
