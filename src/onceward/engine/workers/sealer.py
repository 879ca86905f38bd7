"""Chains the events that commits have left unsealed."""

import asyncio
from contextlib import suppress

from onceward.engine.runtime import Runtime
from onceward.ledger.audit.chain import seal_all
from onceward.model.ledger_errors import LedgerError

PERIOD_S = 1.0


async def keep_sealing(runtime: Runtime) -> None:
    while True:
        await asyncio.sleep(PERIOD_S)
        with suppress(LedgerError):
            await seal_all(runtime.ledger.store)
