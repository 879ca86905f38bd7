"""The counts of retries, and the report's notes, survive a stop that comes while they are being stored."""

import asyncio
import time

from onceward.engine.findings import FindingLog
from onceward.engine.workers.duplicates import DuplicateCounter
from onceward.ledger import retry_counts
from onceward.ledger.ledger import Ledger
from onceward.ledger.retry_counts import RetryAnswer
from onceward.model.refusals import Code, Refusal
from onceward.rules.findings import MISSED
from tests.engine.test_handle import call_to
from tests.ledger import rows


async def test_a_cancelled_round_loses_no_count(ledger_url):
    async with rows.opened(ledger_url) as store:
        await store.commit(rows.changes(rows.operation("op")))
        counter = DuplicateCounter(Ledger(store, time.monotonic), time.monotonic)
        refusal = Refusal(Code.IN_PROGRESS, "", operation="op")
        refusal.is_retry = True
        counter.count(refusal, None)

        async with store.exclusive():  # This keeps SQLite's round waiting.
            duty_round = asyncio.create_task(counter.store())
            await asyncio.sleep(0)
            duty_round.cancel()
        await counter.store()

        assert (await retry_counts.read(store, ["op"]))["op", RetryAnswer.REFUSED].count == 1


async def test_a_cancelled_round_loses_no_note(opened):
    async with opened() as engine:
        notes = FindingLog(engine.ledger, "process")
        notes.note(call_to(engine, "/pay"), None, {"decision": MISSED})

        duty_round = asyncio.create_task(notes.store())
        await asyncio.sleep(0)
        duty_round.cancel()
        await notes.store()

        assert [each["count"] async for each in engine.ledger.store.findings_since(0)] == [1]
