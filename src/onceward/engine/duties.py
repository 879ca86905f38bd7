"""The one loop that runs all background work, and keeps it running when it fails."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import structlog

from onceward.ledger.ledger import Ledger
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import Changes

FAILURES_UNTIL_UNREADY = 3

log = structlog.get_logger()


@dataclass(slots=True)
class Duty:
    """A piece of work that is done over and over, with a pause after each round."""

    name: str
    """The name appears in the log."""
    work: Callable[[], Awaitable[object]]
    pause_s: float
    first_pause_s: float | None = None
    """The pause before the first round, if it differs from the others."""
    is_essential: bool = False
    """Writes depend on this duty, so the process is not ready while the duty keeps failing."""
    runs_while_stopping: bool = False
    _failures: int = field(default=0, init=False)
    _woken: asyncio.Event = field(default_factory=asyncio.Event, init=False)

    @property
    def is_failing(self) -> bool:
        return self._failures >= FAILURES_UNTIL_UNREADY

    def wake(self) -> None:
        """End the pause. If a round is under way, the next one follows it at once."""
        self._woken.set()

    def wake_on_commits(self, ledger: Ledger, kind: type[Operation | Workflow]) -> None:
        """Wake the duty whenever this process commits a record of this kind that is already due."""

        def committed(changes: Changes) -> None:
            for record in changes.records.values():
                if isinstance(record, kind) and record.due_at and record.due_at <= changes.at:
                    self.wake()
                    return

        ledger.listen(committed)

    async def run(self) -> None:
        """Run until cancelled."""
        await self._pause(self.pause_s if self.first_pause_s is None else self.first_pause_s)
        while True:
            self._woken.clear()
            await self._round()
            await self._pause(self.pause_s)

    async def _round(self) -> None:
        try:
            await self.work()
        except LedgerError:
            return  # The ledger reports its own outages.
        except Exception:
            if not self._failures:
                log.exception("A background duty failed, and will be tried again.", duty=self.name)
            self._failures += 1
        else:
            self._failures = 0

    async def _pause(self, for_s: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(for_s):
                await self._woken.wait()
