"""The pass over every unsettled operation, after `ledger hold --restored` or the ledger's own hold."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import structlog

from onceward.engine.duties import Duty
from onceward.ledger import control
from onceward.ledger.ledger import Ledger
from onceward.ledger.self_hold import ACTOR
from onceward.ledger.store import Cursor, Search
from onceward.model.ledger_errors import Conflict, LedgerError
from onceward.model.states import State
from onceward.rules import holds
from onceward.rules.upkeep.restoring import Doubt

AT_ONCE = 200
PERIOD_S = 0.2

log = structlog.get_logger()

_IN_TURN = (State.AWAITING_APPROVAL, State.IN_FLIGHT, State.QUEUED, State.UNKNOWN)
"""A proxy that is running meanwhile moves an operation on to a later one of these, where it is still met."""


def restore_duty(ledger: Ledger) -> Duty:
    async def check() -> None:
        if ledger.well_since is None:
            # Look at the ledger as soon as it is back, since the other replicas wait for that.
            with suppress(LedgerError):
                await ledger.read(holds.is_held)
        await finish_restore_if_due(ledger)

    return Duty("finish a restore", check, PERIOD_S, is_essential=True)


async def finish_restore_if_due(ledger: Ledger) -> None:
    """Make the pass if one is due, whoever began it. The ledger stays on hold until one has ended."""
    if ledger.store.history.is_restoring:
        with suppress(LedgerError):
            doubted = await doubt_all(ledger, ACTOR, lambda _: None)
            log.warning(
                "The ledger is on hold after a restore, until `onceward ledger release`.", unknown=doubted
            )


async def doubt_all(ledger: Ledger, actor: str, on_progress: Callable[[int], None]) -> int:
    """For a ledger that is held as restored. Several processes may do this at once, and each counts all."""
    doubted: set[str] = set()
    passed_for = None
    while True:
        row = await ledger.read(holds.control)
        if row.restored_at != passed_for:  # It is the first pass, or there was another restore during it.
            passed_for = row.restored_at
            await _pass(ledger, actor, doubted, on_progress)
        elif row.restoring:
            await ledger.store.mark_identity()
            with suppress(Conflict):
                await control.finish_restoring(ledger.store, actor, len(doubted))
        else:
            return len(doubted)


async def _pass(ledger: Ledger, actor: str, doubted: set[str], on_progress: Callable[[int], None]) -> None:
    for state in _IN_TURN:
        after = None
        while ops := await ledger.store.search_operations(Search(AT_ONCE, state, after=after)):
            answers = await asyncio.gather(*(ledger.submit(Doubt(op, actor)) for op in ops))
            doubted.update(op.id for op, is_in_doubt in zip(ops, answers, strict=True) if is_in_doubt)
            after = Cursor(ops[-1].created_at, ops[-1].position, ops[-1].id)
            on_progress(len(doubted))
