"""A ledger that turns out to have been restored holds itself, as `ledger hold --restored` would."""

from dataclasses import replace

import structlog

from onceward.ledger import control
from onceward.ledger.clock import ClockWatch
from onceward.ledger.store import Store
from onceward.model.ledger_errors import Conflict, LedgerUnavailable, Restored

ACTOR = "onceward"

log = structlog.get_logger()


async def hold_if_restored(store: Store) -> None:
    """Of several processes that notice at once, one holds it. Any running proxy then marks its operations."""
    for _ in range(control.RACES):
        # The row is read first, so that a hold which comes after the look below makes this one fail.
        now, row = await control.read(store)
        try:
            await store.load(())
        except Restored as restored:
            reason = str(restored)
        else:
            return
        await ClockWatch().catch_up(store)
        # Other processes know a new hold by its later time, so it must follow any that the restore lost.
        caught_up = (await control.read(store))[1]
        restored_at = max(
            control.next_time(caught_up, now), store.history.seen.restored_at + control.INSTANT_S
        )
        held = replace(row, held=True, restoring=True, restored_at=restored_at)
        try:
            async with store.transaction("exclusive") as transaction:
                await control.record(transaction, held, now, ACTOR, "held", restored=True, cause=reason)
        except Conflict:
            continue
        log.error(
            f"{reason} It is now on hold, and all that is unsettled becomes unknown. A write that it lacks "
            'would be sent again by its retry: see "Restoring a backup" in the runbook, and then run '
            "`onceward ledger release`.",
            ledger=store.place,
        )
        return
    raise LedgerUnavailable("The ledger was restored, and kept changing, so it could not be put on hold.")
