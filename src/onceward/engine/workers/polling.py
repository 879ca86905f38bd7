"""The loop of a worker that takes its work from the ledger."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from onceward.engine.runtime import Runtime
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import Changes

POLL_S = 0.25


class Poller:
    """Looks for work a few times a second, and at once when this process's own commit makes some."""

    def __init__(self, runtime: Runtime, kind: type[Operation | Workflow]) -> None:
        self._kind = kind
        self._wake = asyncio.Event()
        runtime.ledger.listen(self._committed)

    def wake(self) -> None:
        self._wake.set()

    async def run(self, look: Callable[[], Awaitable[None]]) -> None:
        while True:
            self._wake.clear()
            with suppress(LedgerError):
                await look()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_S):
                    await self._wake.wait()

    def _committed(self, changes: Changes) -> None:
        for record in changes.records.values():
            if isinstance(record, self._kind) and record.due_at and record.due_at <= changes.at:
                self._wake.set()
                return
