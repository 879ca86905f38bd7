"""Shows other replicas that this one is alive, and this one that the ledger is."""

import asyncio
from contextlib import suppress

from onceward.engine.runtime import Runtime
from onceward.model.ledger_errors import LedgerError
from onceward.rules.heartbeats import Beat

IDLE_PERIOD_S = 1.0
BUSY_PERIOD_S = 0.2
"""A call on another replica may be waiting for a sign of life from one that is sending."""


async def begin_beating(runtime: Runtime) -> None:
    await runtime.ledger.clock_watch.catch_up(runtime.ledger.store)
    await _beat(runtime)


async def keep_beating(runtime: Runtime) -> None:
    beat_at = runtime.clock()
    while True:
        await asyncio.sleep(BUSY_PERIOD_S)
        if runtime.claims or runtime.clock() - beat_at >= IDLE_PERIOD_S:
            beat_at = runtime.clock()
            with suppress(LedgerError):
                await _beat(runtime)


async def _beat(runtime: Runtime) -> None:
    await runtime.ledger.submit(Beat(runtime.claims.process, runtime.ledger.clock_watch.reference))
