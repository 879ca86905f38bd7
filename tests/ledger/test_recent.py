"""Deciding from recently committed rows saves a load, and never gives another result than a load would."""

import asyncio
from dataclasses import dataclass

import pytest

from onceward.ledger import control
from onceward.ledger.batching.decision import BULKY_BYTES
from onceward.ledger.batching.recent_rows import KEPT_S, SUSPENSION_S, RecentRows
from onceward.ledger.forgetting import forget
from onceward.ledger.keyring import Keyring
from onceward.ledger.ledger import Ledger
from onceward.model.ledger_errors import CommitInDoubt
from onceward.model.records import Workflow
from onceward.model.snapshot import OPERATION, WORKFLOW
from onceward.rules import holds
from tests.ledger.rows import bare, changes, stored
from tests.ledger.test_engine import running
from tests.process.ledgers import connected
from tests.process.steps import effects
from tests.support.upstream import Hold, answer

__all__ = ["running"]


@dataclass
class Count:
    """Adds `step` to a counter, and answers with `seen(snapshot)` if given, or else with the count."""

    step: int = 1
    seen: object = None

    def needs(self):
        return [(WORKFLOW, "counter")]

    def decide(self, snapshot):
        counter = snapshot.get(WORKFLOW, "counter") or bare(Workflow, id="counter", version=0)
        if self.step:
            counter.operations += self.step
            snapshot.put(counter)
        return self.seen(snapshot) if self.seen else counter.operations


class Replica:
    """A ledger whose loads are counted, on a clock that moves only when it is told to."""

    def __init__(self, store, monkeypatch):
        self.store, self.now, self.loads = store, 0.0, []
        self.ledger = Ledger(store, lambda: self.now)
        load = store.load

        async def watched(lookups):
            self.loads.append(list(lookups))
            return await load(lookups)

        monkeypatch.setattr(store, "load", watched)

    async def recalling(self, command):
        """Submit a command that may use recent rows. Return its answer, and how many loads it took."""
        self.loads.clear()
        return await self.ledger.submit(command, may_skip_load=True), len(self.loads)


@pytest.fixture
def ledger_url(module_ledger_url):
    """These tests share one ledger, since creating one takes longer than any of them."""
    yield module_ledger_url
    with connected(module_ledger_url) as run:
        run("DELETE FROM onceward_workflows WHERE id = 'counter'")
        run("UPDATE onceward_control SET held = FALSE, keyring = NULL")


@pytest.fixture
async def ours(store, monkeypatch):
    """A replica that has just counted to 1, and so has the counter among its recent rows."""
    replica = Replica(store, monkeypatch)
    await replica.ledger.submit(Count())
    return replica


@pytest.fixture
async def theirs(open_store):
    """Another process on the same ledger."""
    return Ledger(await open_store(), lambda: 0)


@pytest.fixture
def without_expiry(monkeypatch):
    monkeypatch.setattr(RecentRows, "drop_expired", lambda _: None)


async def count_in(store):
    return (await stored(store, Workflow, "counter")).operations


@pytest.mark.usefixtures("without_expiry")
@pytest.mark.parametrize(("status", "loads"), [(200, 0), (402, 1), (500, 1)])
async def test_only_a_success_is_settled_without_a_load(
    store, running, monkeypatch, upstream, case, status, loads
):
    upstream.script(f"/{case}", answer(status))
    watched = Replica(store, monkeypatch)
    commit, before_commits = store.commit, {}

    async def noting(changes):
        for event in changes.events:
            before_commits[event.state] = sum(OPERATION in dict(each) for each in watched.loads)
        await commit(changes)

    monkeypatch.setattr(store, "commit", noting)
    async with running(store) as (_, write):
        state = (await write(case)).headers["onceward-state"]

    assert before_commits[state] - before_commits["in_flight"] == loads


@pytest.mark.usefixtures("without_expiry")
async def test_a_success_does_not_undo_what_another_replica_did_during_its_call(
    open_store, running, upstream, case
):
    upstream.script(f"/{case}", hold := Hold(), answer())
    store = await open_store()
    async with running(store) as (_, write), running(await open_store()) as (_, write_elsewhere):
        first = asyncio.create_task(write(case, n=1))
        await asyncio.to_thread(upstream.wait_for, f"/{case}")
        (await write_elsewhere(case, n=2)).raise_for_status()
        hold.release()

        [op] = (await store.load([(OPERATION, (await first).headers["onceward-operation"])])).rows
        retries = [await write(case, n=n) for n in (1, 2)]

    assert (op.state, (await stored(store, Workflow, op.workflow_id)).operations) == ("succeeded", 2)
    assert ([each.headers["idempotent-replayed"] for each in retries], effects(upstream, case)) == (
        ["true", "true"],
        2,
    )


async def test_a_row_is_recalled_as_either_batcher_last_committed_it(ours):
    assert await ours.recalling(Count()) == (2, 0)
    await ours.ledger.submit(Count(), BULKY_BYTES + 1)

    assert (await ours.recalling(Count()), await count_in(ours.store)) == ((4, 0), 4)


async def test_batchers_that_race_on_a_recalled_row_lose_no_update(ours):
    counts = [ours.ledger.submit(Count(), n % 2 * (BULKY_BYTES + 1), may_skip_load=True) for n in range(20)]

    assert (sorted(await asyncio.gather(*counts)), await count_in(ours.store)) == (list(range(2, 22)), 21)


async def test_a_row_that_another_store_changed_is_neither_overwritten_nor_misread(ours, theirs):
    await theirs.submit(Count(10))

    assert (await ours.recalling(Count()), await count_in(ours.store)) == ((12, 1), 12)


async def test_after_a_lost_race_nothing_is_recalled_for_a_while(ours, theirs):
    await theirs.submit(Count())
    await ours.recalling(Count())

    assert await ours.recalling(Count()) == (4, 1)
    ours.now += SUSPENSION_S
    assert [await ours.recalling(Count()) for _ in range(2)] == [(5, 1), (6, 0)]


async def test_a_recalled_row_that_is_only_read_is_loaded(ours, theirs):
    await theirs.submit(Count(10))

    assert await ours.recalling(Count(0)) == (11, 1)


async def test_a_fault_that_comes_of_a_stale_row_is_not_the_answer(ours, theirs):
    await theirs.submit(Count(10))
    divide = Count(seen=lambda snapshot: 10 // (snapshot.one(WORKFLOW, "counter").operations - 2))

    assert await ours.recalling(divide) == (1, 1)


async def test_a_neighbour_in_the_batch_is_not_shown_a_stale_row(ours, theirs):
    await theirs.submit(Count(10))

    answers = await asyncio.gather(
        ours.ledger.submit(Count(0)), ours.ledger.submit(Count(), may_skip_load=True)
    )

    assert answers == [11, 12]


async def test_a_decision_that_was_thrown_away_leaves_no_mark_on_what_is_recalled(ours):
    with pytest.raises(ZeroDivisionError):
        await ours.recalling(Count(10, seen=lambda _: 1 / 0))

    assert await ours.recalling(Count()) == (2, 0)


@pytest.mark.parametrize("landed", [False, True])
async def test_after_a_commit_in_doubt_the_row_is_loaded(ours, monkeypatch, landed):
    commit = ours.store.commit

    async def lose_the_result(changes):
        if landed:
            await commit(changes)
        raise CommitInDoubt("The line went dead.")

    with monkeypatch.context() as patch:
        patch.setattr(ours.store, "commit", lose_the_result)
        with pytest.raises(CommitInDoubt):
            await ours.recalling(Count())

    assert await ours.recalling(Count()) == (2 + landed, 1)


async def test_a_hold_in_between_is_noticed(ours, theirs):
    await control.hold(theirs.store, "test", restored=False)

    assert await ours.recalling(Count(seen=holds.is_held)) == (True, 1)


async def test_a_new_secret_key_in_between_is_noticed(ours, theirs):
    await control.adopt_keys(theirs.store, Keyring.from_environment({"ONCEWARD_SECRET_KEY": "k" * 32}))

    assert await ours.recalling(Count(seen=lambda snapshot: bool(snapshot.control.keyring))) == (True, 1)


@pytest.mark.parametrize("has_loaded_since", [False, True])
async def test_a_row_that_retention_removed_in_between_is_not_put_back(ours, theirs, has_loaded_since):
    await forget(theirs.store, [await stored(theirs.store, Workflow, "counter")], [])
    if has_loaded_since:
        await ours.ledger.read(holds.is_held)

    assert await ours.recalling(Count()) == (1, 1)


@pytest.mark.parametrize(("pauses_s", "loads"), [([1.1], 0), ([2.1], 1), ([0.7] * 3, 1), ([10_000], 1)])
async def test_rows_are_forgotten_after_their_time(ours, pauses_s, loads):
    for pause_s in pauses_s:
        ours.now += pause_s * KEPT_S
        await ours.ledger.read(holds.is_held)

    assert await ours.recalling(Count()) == (2, loads)


async def test_the_time_without_a_load_moves_on_with_the_process_clock(ours):
    loaded_at = await ours.ledger.submit(Count(seen=lambda snapshot: snapshot.now))
    ours.now += KEPT_S / 2

    at, loads = await ours.recalling(Count(seen=lambda snapshot: snapshot.now))

    assert (at - loaded_at, loads) == (pytest.approx(KEPT_S / 2, abs=1e-4), 0)


async def test_a_load_that_was_slow_to_come_back_does_not_date_a_result_before_its_call(store):
    """A key's `window` runs from the date of the result, so an early date would shorten it."""
    recent, (_, row) = RecentRows(lambda: 0), await control.read(store)
    admitted = changes()
    admitted.at = 1000

    recent.committed(admitted)
    recent.loaded(996, row)

    assert recent.without_a_load().now == 1000
