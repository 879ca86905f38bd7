"""Real replicas on Postgres under real Patroni, with the configuration that the manual gives."""

import asyncio
import time
from collections import Counter

import pytest
from ruamel.yaml import YAML

from tests.docs.pages import the_block
from tests.soak import report
from tests.soak.callers import CHARGED, ON_HOLD, UNAVAILABLE
from tests.soak.plan import A_FIFTH_OF_REPLIES_LOST, LOST_REPLY, Mix
from tests.soak.replicas import COUNT, uninterrupted
from tests.soak.storm import Storm
from tests.support import patroni
from tests.support.parts import missing
from tests.support.waiting import eventually
from tests.upkeep.restores import holds

pytestmark = pytest.mark.slow

WRITES = 20_000
NO_FAULTS = Mix({}, first_chance=0, further_chance=0)


@pytest.fixture
def documented():
    if not patroni.is_installed():
        missing("Patroni, with an etcd that has the v2 API,", patroni.INSTALL_COMMAND)
    return YAML(typ="safe").load(the_block("postgres.md", "synchronous_mode", "yaml").text)


@pytest.fixture
def synchronous(documented, postgres_programs):
    with patroni.PatroniCluster(documented, postgres_programs) as cluster:
        yield cluster


@pytest.fixture
def asynchronous(documented, postgres_programs):
    settings = documented | {"synchronous_mode": False, "synchronous_mode_strict": False}
    with patroni.PatroniCluster(settings, postgres_programs) as cluster:
        yield cluster


# How each disruption begins, and how the old primary comes back once writes have resumed on the new one.
DISRUPTIONS = {
    "killed with its Patroni": (lambda _, leader: leader.kill(), patroni.Member.start),
    "switched over": (patroni.PatroniCluster.switch_over, None),
    "frozen with its Patroni": (lambda _, leader: leader.freeze(), patroni.Member.thaw),
    "killed alone": (lambda _, leader: leader.kill_postgres(), None),
}
TEN_DISRUPTIONS = [*DISRUPTIONS, *DISRUPTIONS, *list(DISRUPTIONS)[:3:2]]


def timeline(leader):
    """It grows by one with each promotion."""
    [(file,)] = leader.execute("SELECT pg_walfile_name(pg_current_wal_lsn())")
    return int(file[:8], 16)


async def until_every_replica_answers(storm):
    for replica in range(COUNT):
        while await storm.callers.call(storm.plan(0), replica) == UNAVAILABLE:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def replace_the_primary(storm, cluster, leader, way):
    begin, bring_back = DISRUPTIONS[way]
    began_at, under_way = time.monotonic(), len(storm.books.open)
    beginning = asyncio.create_task(uninterrupted(begin, cluster, leader))
    await uninterrupted(cluster.until_replaced, leader)
    promoted_s = time.monotonic() - began_at
    await until_every_replica_answers(storm)
    resumed_s = time.monotonic() - began_at
    await beginning
    print(f"{way}, {under_way} writes open: promoted in {promoted_s:.1f} s, resumed in {resumed_s:.1f} s")
    assert under_way
    if bring_back:
        await uninterrupted(bring_back, leader)
    return await uninterrupted(cluster.until_healthy)


@pytest.mark.timeout(1800)
async def test_a_storm_survives_ten_failovers_and_switchovers(synchronous):
    cluster, share = synchronous, WRITES // len(TEN_DISRUPTIONS)
    leader, allowed = cluster.leader(), 0
    first_timeline = timeline(leader)

    async with Storm(cluster.url, 1, A_FIFTH_OF_REPLIES_LOST, calls_at_once=100, writes_at_once=400) as storm:
        books = storm.books
        # Each share of the writes waits for a healthy cluster, so that every disruption meets a full load.
        for way in TEN_DISRUPTIONS:
            allowed += share
            async with asyncio.TaskGroup() as tasks:
                making = tasks.create_task(storm.make_writes(lambda limit=allowed: books.begun < limit))
                await storm.until_begun(allowed - share // 2, making)
                assert books.examples == []
                leader = await replace_the_primary(storm, cluster, leader, way)
            assert books.examples == []
        await storm.check(repeats=WRITES)

    print(report.counts(storm, Counter(f"Primary {way}" for way in TEN_DISRUPTIONS)))
    assert books.examples == []
    assert books.finished == storm.repeated == books.endings.total() == WRITES
    assert timeline(leader) >= first_timeline + 10
    assert books.faults[LOST_REPLY] / storm.provider.writes == pytest.approx(0.2, abs=0.02)
    assert (await asyncio.to_thread(holds, leader.url), books.answers[ON_HOLD]) == ([], 0)


@pytest.mark.timeout(600)
async def test_an_asynchronous_failover_that_loses_commits_holds_the_ledger(asynchronous):
    cluster, kept, lost = asynchronous, range(30), range(30, 60)
    old = cluster.leader()

    def recorded_at(member):
        return sorted(int(name[6:]) for (name,) in member.execute("SELECT name FROM onceward_workflows"))

    async with Storm(cluster.url, 1, NO_FAULTS) as storm:
        await storm.make_writes(lambda: storm.books.begun < kept.stop)
        for member in cluster.members:
            await uninterrupted(eventually, lambda member=member: recorded_at(member) == [*kept])
        old.stop_sending_to_standbys()
        await storm.make_writes(lambda: storm.books.begun < lost.stop)
        assert recorded_at(old) == [*kept, *lost]
        old.kill()

        async def retry_until_held(number, replica):
            while (answer := await storm.callers.call(storm.plan(number), replica)) == UNAVAILABLE:  # noqa: ASYNC110
                await asyncio.sleep(0.25)
            return answer

        # The retries begin before the promotion, so that they race with the hold.
        retries = [retry_until_held(number, replica) for number in lost for replica in range(COUNT)]
        assert set(await asyncio.gather(*retries)) == {ON_HOLD}
        new = await uninterrupted(cluster.until_replaced, old)
        assert recorded_at(new) == [*kept]
        replays = [write for write in map(storm.plan, kept) if not write.is_delayed]
        assert {await storm.callers.call(write, 0) for write in replays} == {CHARGED}
        storm.replicas.check_logs()

    [(_, cause)] = await asyncio.to_thread(holds, new.url)
    assert "has lost commits" in cause
    assert (list(storm.books.effects), storm.books.examples) == ([1] * lost.stop, [])
