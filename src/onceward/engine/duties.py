"""The one loop that runs all background work, and keeps it running when it fails or hangs."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from onceward.engine.telemetry.failures import Failures
from onceward.ledger.ledger import Ledger
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import Changes

FAILURES_UNTIL_UNREADY = 3
LONGEST_ROUND_S = 60.0
"""A round is mostly a few calls to the ledger, each of which gives up within seconds."""
LONGEST_ROUND_IN_PAUSES = 20
"""A duty that seldom runs has more to do in each round, so it may take this many of its pauses instead."""


class RoundTooLong(Exception):
    """A round was cancelled at its time limit. The cause's traceback shows what it was waiting for."""


class UninterruptedWork:
    """Work that runs to its end even if its caller is cancelled, and only after its earlier runs have ended.

    A stop cancels the duties. A round that is taking counts from memory to the ledger would lose them.
    """

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work, self._turn = work, asyncio.Lock()

    async def __call__(self) -> None:
        await asyncio.shield(self._run_in_turn())

    async def _run_in_turn(self) -> None:
        async with self._turn:
            await self._work()


@dataclass(slots=True)
class Duty:
    """A piece of work that is done over and over, with a pause after each round."""

    name: str
    """The name appears in the log, and in the metrics if `DUTIES` in `telemetry/counts.py` lists it."""
    work: Callable[[], Awaitable[object]]
    pause_s: float
    first_pause_s: float | None = None
    """The pause before the first round, if it differs from the others."""
    is_essential: bool = False
    """Writes depend on this duty, so the process is not ready while the duty keeps failing."""
    runs_while_stopping: bool = False
    has_time_limit: bool = True
    """Turn this off for work that may be long, and would have to start from its beginning if cancelled."""
    _failures: Failures | None = field(default=None, init=False)
    _failures_in_a_row: int = field(default=0, init=False)
    _woken: asyncio.Event = field(default_factory=asyncio.Event, init=False)

    @property
    def is_failing(self) -> bool:
        return self._failures_in_a_row >= FAILURES_UNTIL_UNREADY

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

    def note_failure(self, error: BaseException) -> None:
        """Report an error without failing the round, as when one of many items could not be dealt with."""
        if self._failures:
            self._failures.note(error)

    async def run(self, failures: Failures | None = None) -> None:
        """Run until cancelled, and report to `failures` each round that fails."""
        self._failures = failures
        await self._pause(self.pause_s if self.first_pause_s is None else self.first_pause_s)
        while True:
            self._woken.clear()
            await self._round()
            await self._pause(self.pause_s)

    async def _round(self) -> None:
        try:
            await self._work_within_limit()
        except (Exception, asyncio.CancelledError) as error:
            # A round also gets `CancelledError` by awaiting something that another task has cancelled.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from error
            self.note_failure(error)
            if isinstance(error, RoundTooLong):
                self._failures_in_a_row = FAILURES_UNTIL_UNREADY
            elif not isinstance(error, LedgerError):
                # Every replica would meet the same error of the ledger, so none could take over the calls.
                self._failures_in_a_row += 1
        else:
            self._failures_in_a_row = 0
            if self._failures:
                self._failures.note_success()

    async def _work_within_limit(self) -> None:
        limit_s = max(LONGEST_ROUND_S, LONGEST_ROUND_IN_PAUSES * self.pause_s)
        try:
            async with asyncio.timeout(limit_s if self.has_time_limit else None) as limit:
                await self.work()
        except TimeoutError as error:
            if limit.expired():
                raise RoundTooLong(f"The round did not end within {limit_s:g} s.") from error
            raise

    async def _pause(self, for_s: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(for_s):
                await self._woken.wait()
