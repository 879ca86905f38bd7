"""Tests the order in which the memory budget gives room, and the collecting of replies within it."""

import asyncio
import os
import random
import tempfile
from contextlib import ExitStack

import pytest

from onceward.model.messages import Response
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply
from onceward.wire import budget as budgets
from onceward.wire import gathering
from onceward.wire.budget import REPLIES_BYTES, REPLY, REQUEST, REQUESTS_BYTES, Lease, MemoryBudget, leased

MIB = 2**20


@pytest.fixture
def budget():
    return MemoryBudget()


async def asking(lease, size_bytes):
    task = asyncio.create_task(lease.requests.hold(REQUEST, size_bytes))
    await settled()
    return task


async def holders_of(budget, share, part, size_bytes):
    """Two, since one call cannot fill a share."""
    leases = [Lease(budget), Lease(budget)]
    for lease in leases:
        await getattr(lease, share).hold(part, size_bytes // 2)
    holders = ExitStack()
    for lease in leases:
        holders.callback(lease.close)
    return holders


async def settled():
    for _ in range(5):
        await asyncio.sleep(0)


async def test_room_goes_to_the_first_in_line_although_a_later_one_would_fit(budget):
    holder = await holders_of(budget, "requests", REQUEST, REQUESTS_BYTES - 4 * MIB)
    first, second, medium = (Lease(budget) for _ in range(3))

    tasks = [await asking(first, 8 * MIB), await asking(second, 2 * MIB), await asking(medium, MIB)]
    assert [task.done() for task in tasks] == [False, False, True]

    holder.close()
    await asyncio.gather(*tasks)
    assert budget.requests.used_bytes == 11 * MIB


async def test_holders_who_all_need_more_go_ahead_one_at_a_time(budget):
    leases = [Lease(budget), Lease(budget)]
    for lease in leases:
        await lease.requests.hold(REQUEST, REQUESTS_BYTES // 2)

    younger, older = await asking(leases[1], REQUESTS_BYTES), await asking(leases[0], REQUESTS_BYTES)
    assert (older.done(), younger.done()) == (True, False)

    leases[0].close()
    await younger


async def test_only_a_call_that_has_sent_nothing_is_refused_when_its_wait_is_over(budget, monkeypatch):
    monkeypatch.setattr(budgets, "WAIT_FOR_ROOM_S", 0.01)
    holder = await holders_of(budget, "requests", REQUEST, REQUESTS_BYTES)
    unsent, sent = Lease(budget), Lease(budget)
    sent.must_finish = True
    patient = await asking(sent, 2 * MIB)

    with pytest.raises(Refusal, match=r"within 0\.01 seconds") as refused:
        await unsent.requests.hold(REQUEST, 2 * MIB)
    assert (refused.value.code, refused.value.effect, patient.done()) == ("overloaded", "unknown", False)

    holder.close()
    await patient


@pytest.mark.parametrize("seed", range(10))
async def test_any_mix_of_work_ends_and_gives_all_its_room_back(budget, seed):
    chance, peaks = random.Random(seed), []

    async def work():
        with leased(budget) as lease:
            for holding in (lease.requests, lease.requests, lease.replies, lease.replies):
                await holding.hold(
                    chance.choice("ab"), chance.choice([MIB // 4, MIB // 2, 3 * MIB, 12 * MIB])
                )
                peaks.append(budget.requests.main.used_bytes)
                for _ in range(chance.randrange(5)):
                    await asyncio.sleep(0)

    tasks = [asyncio.create_task(work()) for _ in range(100)]
    for task in chance.sample(tasks, 20):
        await asyncio.sleep(0)
        task.cancel()
    results = await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 10)

    assert [each for each in results if isinstance(each, Exception)] == []
    assert max(peaks) <= REQUESTS_BYTES + 24 * MIB
    assert (budget.requests.used_bytes, budget.replies.used_bytes) == (0, 0)


class Chunks:
    def __init__(self, content):
        self.left = content

    async def read(self, timeout_s):
        chunk, self.left = self.left[:100_000], self.left[100_000:]
        return chunk

    def close(self):
        self.left = b""


@pytest.mark.parametrize("disk", ["usable", "missing", "used up"])
async def test_a_reply_with_no_room_is_whole_in_the_end_whatever_the_disk(
    budget, monkeypatch, tmp_path, disk
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing" if disk == "missing" else tmp_path))
    monkeypatch.setattr(gathering, "SPOOLED_BYTES", MIB if disk == "used up" else 100 * MIB)
    content, holder = os.urandom(4 * MIB), await holders_of(budget, "replies", REPLY, REPLIES_BYTES)
    reply = Reply(Response(200, [], b""), rest := Chunks(content))

    with leased(budget):
        reading = asyncio.create_task(gathering.gather(reply, 16 * MIB, lambda: 1))
        while not budget.replies.main.line:  # noqa: ASYNC110 - joining the line sets no event
            await asyncio.sleep(0.001)
        assert (rest.left == b"") == (disk == "usable")
        holder.close()
        await reading

        assert reply.response.body == content
        assert (budget.replies.used_bytes, budget.spooled_bytes) == (len(content), 0)
