"""After a restore from a backup, marks every unsettled operation as `unknown`.

The backup does not show what was sent after it was taken. This pass follows `ledger hold --restored`, or the
hold that the ledger puts on itself when it finds that it has gone back in time.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from onceward.engine.duties import Duty
from onceward.ledger import control
from onceward.ledger.control import SYSTEM_ACTOR
from onceward.ledger.ledger import Ledger
from onceward.ledger.search import Cursor, Search
from onceward.logs import Log
from onceward.model.ledger_errors import Conflict, LedgerError
from onceward.model.states import State
from onceward.rules import holds
from onceward.rules.upkeep.restoring import MarkUnknownAfterRestore

AT_ONCE = 200
PERIOD_S = 0.2

log = Log(__name__)

_UNSETTLED_IN_ORDER = (State.AWAITING_APPROVAL, State.IN_FLIGHT, State.QUEUED, State.UNKNOWN)
"""A running proxy moves operations only forward in this order, so a pass in this order misses none."""


def restore_duty(ledger: Ledger) -> Duty:
    async def check() -> None:
        if ledger.well_since is None:
            # This process may be the only one that knows of commits which the ledger has lost. The other
            # replicas wait for it to check, so it reads the ledger as soon as that is back.
            with suppress(LedgerError):
                await ledger.read(holds.is_held)
        await _finish_restore_if_due(ledger)

    return Duty("finish a restore", check, PERIOD_S, is_essential=True, has_time_limit=False)


async def finish_restore_if_due(ledger: Ledger) -> None:
    """Make the pass as a process starts. If it fails, the duty tries again and reports why."""
    with suppress(LedgerError):
        await _finish_restore_if_due(ledger)


async def _finish_restore_if_due(ledger: Ledger) -> None:
    """Make the pass if the ledger still needs it, even if another process began it and then died."""
    if ledger.store.history.is_restoring:
        doubted = await doubt_all(ledger, SYSTEM_ACTOR, lambda _: None)
        log.warning(
            "The ledger is on hold after a restore, until `onceward ledger release`.", unknown=doubted
        )


async def doubt_all(ledger: Ledger, actor: str, on_progress: Callable[[int], None]) -> int:
    """Make the pass on a ledger that is held as restored, and return how many operations are in doubt.

    Several processes may do this at once. Each of them returns the full number.
    """
    doubted: set[str] = set()
    handled_restore = None
    while True:
        row = await ledger.read(holds.control_row)
        # It is the first pass, or there was another restore during it.
        if row.restored_at != handled_restore:
            handled_restore = row.restored_at
            await _mark_all(ledger, actor, doubted, on_progress)
        elif row.restoring:
            await ledger.store.mark_identity()
            with suppress(Conflict):
                await control.finish_restoring(ledger.store, actor, len(doubted))
        else:
            return len(doubted)


async def _mark_all(
    ledger: Ledger, actor: str, doubted: set[str], on_progress: Callable[[int], None]
) -> None:
    for state in _UNSETTLED_IN_ORDER:
        after = None
        while ops := await ledger.store.search_operations(Search(AT_ONCE, state, after=after)):
            answers = await asyncio.gather(*(ledger.submit(MarkUnknownAfterRestore(op, actor)) for op in ops))
            doubted.update(op.id for op, is_in_doubt in zip(ops, answers, strict=True) if is_in_doubt)
            after = Cursor.at(ops[-1])
            on_progress(len(doubted))
