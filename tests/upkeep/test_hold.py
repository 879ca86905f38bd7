"""`ledger hold` stops every send, and `release` loses none."""

import asyncio
import json
import time

import pytest

from onceward.ledger import control
from onceward.model.ledger_errors import Conflict
from onceward.model.records import Operation
from tests.ledger.rows import changes, opened, operation, stored
from tests.process.ledgers import connected, only_on, query, quick_on
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually
from tests.upkeep.shop import LATER, act, start, succeeds, workflow_when


@quick_on("postgres")
def test_under_a_hold_nothing_is_sent_or_given_up_and_replays_reads_and_probes_go_on(
    serve, upstream, ledger_url, case
):
    proxy = start(serve, upstream, ledger_url)
    endings = {"keyed": drop(), "probed": drop(), "brief": answer(429)}
    attempts = {route: Hold(ending) for route, ending in endings.items()}
    booked = proxy.post(f"/book/{case}", workflow=case)
    waiting = {}
    for route, attempt in attempts.items():
        upstream.script(f"/{route}/{case}", attempt, answer())
        waiting[route] = proxy.post(f"/{route}/{case}", workflow=f"{case}-{route}", headers=LATER)
        upstream.wait_for(f"/{route}/{case}")
    upstream.script(f"/find/{case}", answer(body={"data": [waiting["probed"].json()["id"]]}))

    assert "will finish: 3" in succeeds("ledger", "hold", ledger=ledger_url)
    for attempt in attempts.values():
        attempt.release()
    act(proxy, case, "abort", wait=0)

    for headers in ({}, LATER):
        assert refusal(proxy.post(f"/new/{case}", workflow="new", headers=headers)) == (
            503,
            "on_hold",
            "none",
        )
    assert proxy.post(f"/book/{case}", workflow=case).content == booked.content
    assert proxy.get(f"/read/{case}").status_code == 200
    proxy.operation_when(waiting["probed"], state="succeeded")
    proxy.operation_when(waiting["brief"], state="queued")
    [(record,)] = query(ledger_url, "SELECT record FROM onceward_operations WHERE route = 'brief'")
    eventually(lambda: time.time() > json.loads(record)["give_up_at"])
    assert [len(upstream.arrivals(f"/{route}/{case}")) for route in ("keyed", "brief", "cancel")] == [1, 1, 0]

    succeeds("ledger", "release", ledger=ledger_url)

    for route in ("keyed", "brief"):
        proxy.operation_when(waiting[route], state="succeeded", attempts=2)
    workflow_when(proxy, case, state="compensated")
    assert len(upstream.arrivals(f"/cancel/{case}")) == 1
    assert proxy.post(f"/new/{case}", workflow="new").status_code == 200
    assert len(upstream.arrivals(f"/new/{case}")) == 1


async def test_a_commit_that_was_decided_before_a_hold_does_not_land_after_it(ledger_url):
    async with opened(ledger_url) as proxy, opened(ledger_url) as operator:
        decided = changes(operation("x"))
        decided.control_version = (await control.read(proxy))[1].version

        await control.hold(operator, "test", restored=False)

        with pytest.raises(Conflict):
            await proxy.commit(decided)
        assert await stored(proxy, Operation, "x") is None


@only_on("postgres")
async def test_nor_does_one_whose_statement_began_while_the_hold_was_being_written(ledger_url):
    def until_it_waits():
        with connected(ledger_url) as run:
            eventually(lambda: run("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"))

    async with opened(ledger_url) as proxy, opened(ledger_url) as operator:
        now, row = await control.read(proxy)
        decided = changes(operation("x"))
        decided.control_version, row.held = row.version, True

        async with operator.transaction("exclusive") as holding:
            commit = asyncio.ensure_future(proxy.commit(decided))
            await asyncio.to_thread(until_it_waits)
            await control.record(holding, row, now, "test", "held")

        with pytest.raises(Conflict):
            await commit
