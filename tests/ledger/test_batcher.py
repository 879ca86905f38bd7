"""Group commit on real stores: what the commands of a batch see, and what failures and races do."""

import asyncio
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import pytest

from onceward.ledger.batching.batcher import BATCH_BYTES, BATCH_COMMANDS, Batcher
from onceward.ledger.batching.decision import BULKY_BYTES
from onceward.ledger.batching.recent_rows import RecentRows
from onceward.ledger.ledger import Ledger
from onceward.model.ledger_errors import Conflict, Rejected
from onceward.model.records import Event, Operation, Workflow
from onceward.model.snapshot import BY_KEY, WORKFLOW
from tests.ledger.rows import bare, changes, operation, stored


@dataclass
class Observed:
    commits: list = field(default_factory=list)

    def committed(self, changes):
        self.commits.append(changes)

    def failed(self, error):
        raise AssertionError(error)


@dataclass
class Decide:
    """A command that declares no needs, so that every row it reads is found missing first."""

    decide: Callable

    def needs(self):
        return []


class Count:
    """A command that adds 1 to a counter, logs an event, and answers with the count."""

    def needs(self):
        return [(WORKFLOW, "counter")]

    def decide(self, snapshot):
        counter = snapshot.get(WORKFLOW, "counter") or bare(Workflow, id="counter", version=0)
        counter.operations += 1
        snapshot.put(counter)
        snapshot.log(Event("counter", snapshot.now, "test", "counted", str(counter.operations), {}))
        return counter.operations


def count_and(then):
    return Decide(lambda snapshot: (Count().decide(snapshot), then(snapshot)))


def batcher_on(store, observed=None):
    return Batcher(store, time.monotonic, observed or Observed(), RecentRows(time.monotonic))


async def together(batcher, *commands):
    return await asyncio.gather(*map(batcher.submit, commands), return_exceptions=True)


async def counted(store):
    """Return the counter's value, after checking that each step left exactly one event."""
    total = (await stored(store, Workflow, "counter")).operations
    assert [int(event.state) for event in await store.events("counter")] == list(range(1, total + 1))
    return total


async def test_commands_of_one_batch_see_each_other_and_share_one_commit(store):
    observed = Observed()

    answers = await together(batcher_on(store, observed), *(Count() for _ in range(20)))

    assert answers == list(range(1, 21))
    assert (len(observed.commits), await counted(store)) == (1, 20)


async def test_a_command_can_go_ahead_of_a_long_queue(store):
    batcher = batcher_on(store)
    waiting = [batcher.submit(Count()) for _ in range(2 * BATCH_COMMANDS)]

    assert await batcher.submit(Count(), first=True) == 1
    assert await asyncio.gather(*waiting) == list(range(2, len(waiting) + 2))


async def test_a_key_that_is_taken_or_given_up_in_a_batch_is_seen_by_the_rest_of_it(store):
    def take(name):
        def decide(snapshot):
            if snapshot.get(BY_KEY, "key") is None:
                snapshot.put(operation(name, version=0, key="key"))
            return snapshot.one(BY_KEY, "key").id

        return Decide(decide)

    def give_up(snapshot):
        holder = snapshot.one(BY_KEY, "key")
        holder.key = None
        snapshot.put(holder)

    answers = await together(batcher_on(store), take("a"), take("b"), Decide(give_up), take("c"))

    assert answers == ["a", "a", None, "c"]
    assert [op.id for op in (await store.load([(BY_KEY, "key")])).rows] == ["c"]


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        pytest.param(lambda snapshot: 1 / 0, ZeroDivisionError, id="raises"),
        pytest.param(
            lambda snapshot: snapshot.put(operation("x", version=0, reason="\ud800")), Rejected, id="bad-text"
        ),
        pytest.param(
            lambda snapshot: snapshot.put(operation("x", version=0, upstream=None)), Rejected, id="null"
        ),
        pytest.param(
            lambda snapshot: snapshot.put(operation("x", version=0, key="taken")), Conflict, id="blind"
        ),
        pytest.param(
            lambda snapshot: snapshot.get(WORKFLOW, str(time.monotonic())), Rejected, id="insatiable"
        ),
    ],
)
async def test_a_bad_command_fails_alone_and_leaves_no_trace(store, fault, error):
    await store.commit(changes(operation("holder", key="taken")))

    before, bad, after = await together(batcher_on(store), Count(), count_and(fault), Count())

    assert isinstance(bad, error)
    assert (before, after, await counted(store)) == (1, 2, 2)
    assert await stored(store, Operation, "x") is None


async def test_a_lookup_that_the_database_rejects_fails_alone(store):
    looks = Decide(lambda snapshot: snapshot.get(WORKFLOW, "\ud800"))

    before, bad, after = await together(batcher_on(store), Count(), looks, Count())

    assert isinstance(bad, Exception)
    assert (before, after, await counted(store)) == (1, 2, 2)


async def test_a_command_that_is_cancelled_before_its_turn_changes_nothing(store):
    batcher = batcher_on(store)
    first, second = batcher.submit(Count()), batcher.submit(Count())

    first.cancel()

    assert (await second, await counted(store)) == (1, 1)


async def test_a_question_commits_nothing(store):
    observed = Observed()

    assert (
        await batcher_on(store, observed).submit(Decide(lambda snapshot: snapshot.get(WORKFLOW, "x"))) is None
    )
    assert observed.commits == []


async def test_a_batch_is_bounded_in_commands_and_in_bytes(store):
    observed = Observed()
    batcher = batcher_on(store, observed)

    await together(batcher, *(Count() for _ in range(BATCH_COMMANDS + 1)))
    await asyncio.gather(*(batcher.submit(Count(), BATCH_BYTES // 2) for _ in range(3)))

    assert [len(commit.events) for commit in observed.commits] == [BATCH_COMMANDS, 1, 2, 1]


async def test_other_commands_are_committed_while_a_large_one_is_being_decided(store):
    ledger, begun, may_end = Ledger(store, time.monotonic), threading.Event(), threading.Event()
    slow = Decide(lambda _: (begun.set(), may_end.wait(30))[1])

    large = ledger.submit(slow, BULKY_BYTES + 1)
    await asyncio.to_thread(begun.wait, 30)
    assert (await ledger.submit(Count()), large.done()) == (1, False)
    may_end.set()

    assert await large


async def test_batchers_that_race_on_one_row_lose_no_update_and_all_finish(open_store):
    stores = [await open_store() for _ in range(4)]

    async def count(batcher):
        return [await batcher.submit(Count()) for _ in range(50)]

    answers = await asyncio.gather(*(count(batcher_on(store)) for store in stores))

    assert sorted(n for each in answers for n in each) == list(range(1, 201))
    assert await counted(stores[0]) == 200


async def test_a_batcher_that_loses_every_race_gets_its_turn(open_store):
    store, rival = await open_store(), batcher_on(await open_store())

    class AlwaysOvertaken:
        load, exclusive = store.load, store.exclusive

        async def commit(self, changes):
            await rival.submit(Count())
            await store.commit(changes)

    answer = await batcher_on(AlwaysOvertaken()).submit(Count())

    assert 1 < answer == await counted(store)
