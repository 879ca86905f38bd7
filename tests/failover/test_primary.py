"""Which host the store settles on, and what it will not take for committed."""

import asyncio

import pytest

from onceward.model.ledger_errors import CommitInDoubt, LedgerError, LedgerUnavailable
from onceward.model.records import Operation
from tests.failover.load import with_hosts
from tests.ledger.rows import changes, opened, operation, stored
from tests.process.steps import reserved_port
from tests.support.postgres_pooler import pooler
from tests.support.waiting import eventually

WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


def at(port):
    return f"postgresql://127.0.0.1:{port}"


async def test_the_primary_is_found_behind_a_silent_host_a_closed_one_and_a_standby(primary, standby):
    with reserved_port(listening=True) as silent, reserved_port(listening=False) as closed:
        async with opened(with_hosts(at(silent), at(closed), standby.url(), primary.url())) as store:
            await store.commit(changes(operation("x")))

        with pytest.raises(
            LedgerUnavailable, match=rf"{closed}, the .* refused; .*{standby.port}, it is a standby"
        ):
            async with opened(with_hosts(at(closed), standby.url())):
                pass

    assert standby.execute(standby.url(), "SELECT pg_is_in_recovery()") == [(True,)]
    assert primary.execute(primary.url(), "SELECT id FROM onceward_operations") == [("x",)]


@pytest.mark.slow
async def test_an_old_primary_that_still_runs_is_passed_over(primary, standby):
    standby.promote()

    async with opened(with_hosts(primary.url(), standby.url())) as store:
        await store.commit(changes(operation("x")))

    assert standby.execute(standby.url(), "SELECT id FROM onceward_operations") == [("x",)]
    assert primary.execute(primary.url(), "SELECT to_regclass('onceward_operations')") == [(None,)]


@pytest.mark.parametrize("hosts", ["127.0.0.1:1,/db", "/db?host=127.0.0.1,127.0.0.1"])
async def test_hosts_that_are_listed_in_another_way_are_refused(hosts):
    with pytest.raises(LedgerError, match="List the ledger's hosts"):
        async with opened(f"postgresql://{hosts}"):
            pass


@pytest.mark.parametrize(
    "way", ["cancelled", *(pytest.param(way, marks=pytest.mark.slow) for way in ("pooled", "restarted"))]
)
async def test_a_commit_that_the_standby_lacks_is_not_read_until_it_has_it(primary, standby, way):
    with pooler(primary) as through_pooler:
        async with opened(through_pooler(primary.url()) if way == "pooled" else primary.url()) as store:
            standby.stop("immediate")
            commit = asyncio.create_task(store.commit(changes(operation("x"))))
            await asyncio.to_thread(eventually, lambda: primary.execute(primary.url(), f"SELECT {WAITING}"))
            if way == "restarted":
                primary.kill()
                primary.start()
            else:
                primary.execute(primary.url(), f"SELECT pg_cancel_backend(pid) {WAITING}")

            with pytest.raises(CommitInDoubt):
                await commit
            assert primary.execute(primary.url(), "SELECT id FROM onceward_operations") == [("x",)]
            reads = [asyncio.create_task(stored(store, Operation, "x")) for _ in range(3)]
            refused, held = await asyncio.wait(reads, return_when="FIRST_COMPLETED")
            assert all("standby has not confirmed" in str(each.exception()) for each in refused)
            assert len(primary.execute(primary.url(), f"SELECT {WAITING}")) == 1
            standby.start()

            await asyncio.gather(*held, return_exceptions=True)
            assert await stored(store, Operation, "x") == operation("x")
