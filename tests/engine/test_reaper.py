"""Many abandoned claims are freed a few at a time, and one that cannot be freed holds up no other."""

import asyncio

import pytest
from msgspec.structs import replace

from onceward.engine.workers.liveness import FREED_AT_ONCE
from onceward.ledger.search import Search
from onceward.model.states import State
from onceward.rules.upkeep.claims import ReleaseClaim
from tests.engine.test_duties import counted, until
from tests.engine.test_handle import handle
from tests.ledger.rows import changes

CLAIMS = 3 * FREED_AT_ONCE


@pytest.mark.quick_on_sqlite
async def test_abandoned_claims_are_freed_in_steps_and_past_one_that_fails(opened, case, monkeypatch):
    async with opened() as engine:
        store, decide, queued = engine.ledger.store, ReleaseClaim.decide, []
        await asyncio.gather(*(handle(engine, f"{case}-{n}", f"/{case}/refund") for n in range(CLAIMS)))
        ops = await store.search_operations(Search(CLAIMS))

        def decide_but_for_one(release, snapshot):
            queued.append(engine.ledger.queued)
            if release.operation_id == ops[0].id:
                raise RuntimeError("a fault")
            decide(release, snapshot)

        monkeypatch.setattr(ReleaseClaim, "decide", decide_but_for_one)
        abandoned = {"state": State.IN_FLIGHT, "owner": store.history.process, "claim": 10**6, "due_at": None}
        await store.commit(changes(*(replace(op, version=op.version + 1, **abandoned) for op in ops)))
        await until(lambda: counted(engine, "free abandoned operations") >= 2)

        assert [each.operation for each in await store.claims()] == [ops[0].id]
        assert len(await store.search_operations(Search(CLAIMS, State.UNKNOWN))) == CLAIMS - 1
        assert max(queued) < FREED_AT_ONCE
        assert engine.status == "ready"
