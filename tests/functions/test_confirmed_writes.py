"""A confirmed function repeats each of the writes that it makes, and only once."""

import asyncio
import json
from contextlib import contextmanager, suppress

import httpx
import pytest

from onceward.client import AlreadyDone, again, step, workflow
from tests.functions.guards import guarding
from tests.support.upstream import Hold, answer

pytestmark = pytest.mark.quick_on_sqlite


@pytest.fixture(scope="module")
def guard(tmp_path_factory, module_ledger_url, upstream):
    routes = {"last": {"match": "POST /never-again/*", "key": {"again": False}}}
    policy = json.dumps({"version": 1, "upstreams": {"shop": {"url": upstream.url, "routes": routes}}})
    with guarding("sidecar", tmp_path_factory.mktemp("confirmed"), module_ledger_url, policy) as setting:
        yield setting.guard


@pytest.fixture
def confirming(guard, case):
    """Call a function, and confirm a second call of it for the length of the block."""

    @contextmanager
    def confirm(call):
        with workflow(case):
            call()
            guard.once(lambda: None, name=f"{case}.later")()
            with pytest.raises(AlreadyDone) as held:
                call()
            with again(held.value):
                yield

    return confirm


def test_each_write_is_repeated_once(guard, confirming, case, upstream):
    attached = guard.attach(httpx.Client(base_url=guard.base_url))
    inner = guard.once(lambda: attached.post(f"/shop/{case}").status_code, name=f"{case}.inner")

    @guard.once(name=case)
    def buy():
        inner()
        for _ in range(2):
            guard.post(f"/shop/{case}")

    with attached, confirming(buy):
        buy()
        buy()

    assert len(upstream.arrivals(f"/{case}")) == 2


def test_a_write_whose_answer_is_lost_is_not_repeated_by_its_retry(guard, confirming, case, upstream):
    slow_answer, attached = Hold(), guard.attach(httpx.Client(base_url=guard.base_url))

    @guard.once(name=case)
    def buy():
        if upstream.arrivals(f"/{case}"):
            upstream.script(f"/{case}", slow_answer)
            with suppress(httpx.ReadTimeout):
                attached.post(f"/shop/{case}", timeout=0.2)
            slow_answer.release()
        attached.post(f"/shop/{case}")

    with attached, confirming(buy):
        buy()

    assert len(upstream.arrivals(f"/{case}")) == 2


def test_a_twin_of_the_functions_own_write_is_still_held(guard, confirming, case, upstream):
    @guard.once(name=case)
    def buy():
        guard.post(f"/shop/{case}", json={"amount": 5, "note": "for the lamp that was ordered"})
        with pytest.raises(AlreadyDone):
            guard.post(f"/shop/{case}", json={"amount": 5, "note": "a payment for one new lamp"})

    with confirming(buy):
        buy()

    assert len(upstream.arrivals(f"/{case}")) == 2


def test_a_second_attempt_makes_the_repeat_that_the_first_did_not(guard, confirming, case, upstream):
    errors = []

    @guard.once(name=case, not_executed=ConnectionRefusedError)
    def buy():
        if errors:
            raise errors.pop()
        guard.post(f"/shop/{case}")

    with confirming(buy):
        errors.append(ConnectionRefusedError())
        with pytest.raises(ConnectionRefusedError):
            buy()
        buy()

    assert len(upstream.arrivals(f"/{case}")) == 2


def test_identical_calls_at_once_share_one_repeat(guard, confirming, case):
    ran = []

    @guard.once(name=f"{case}.pay")
    async def pay():
        ran.append("pay")

    @guard.once(name=case)
    async def buy():
        await asyncio.gather(pay(), pay(), pay())

    with confirming(lambda: asyncio.run(buy())):
        asyncio.run(buy())

    assert ran == ["pay", "pay"]


def test_a_declined_repeat_is_not_answered_with_the_first_receipt(guard, confirming, case, upstream):
    @guard.once(name=case)
    def buy():
        return [guard.post(f"/shop/{case}").status_code for _ in range(2)]

    with confirming(buy):
        upstream.script(f"/{case}", answer(402))
        assert buy() == [402, 402]


def test_a_restarted_program_repeats_the_writes_once(guard, case, upstream):
    @guard.once(name=case)
    def buy():
        guard.post(f"/shop/{case}", json={"item": "lamp-1", "note": "for the lamp that was ordered"})

    with workflow(case):
        buy()
        guard.once(lambda: None, name=f"{case}.later")()
        with pytest.raises(AlreadyDone) as held:
            buy()
    for _ in range(2):
        with workflow(case), again(held.value):
            buy()

    assert len(upstream.arrivals(f"/{case}")) == 2


def test_a_write_that_names_its_action_is_not_repeated(guard, confirming, case, upstream):
    @guard.once(name=case)
    def buy():
        guard.post(f"/shop/{case}", json={"by": "key"}, headers={"Idempotency-Key": "order-17"})
        with step("charge"):
            guard.post(f"/shop/{case}", json={"by": "step"})
        with workflow(f"{case}-setup"):
            guard.post(f"/shop/{case}", json={"by": "workflow"})

    with confirming(buy):
        buy()

    assert len(upstream.arrivals(f"/{case}")) == 3


def test_a_write_that_may_not_be_confirmed_is_not_repeated(guard, confirming, case, upstream):
    @guard.once(name=case)
    def buy():
        with suppress(AlreadyDone):
            guard.post(f"/shop/never-again/{case}")

    with confirming(buy):
        buy()

    assert len(upstream.arrivals(f"/never-again/{case}")) == 1


def test_a_write_of_the_confirmed_call_alone_is_not_sent_again_outside_it(guard, case, upstream):
    calls = []

    @guard.once(name=case)
    def buy():
        calls.append("buy")
        guard.post(f"/shop/{case}", json={"order": len(calls)})

    with workflow(case):
        buy()
        guard.once(lambda: None, name=f"{case}.later")()
        with pytest.raises(AlreadyDone) as held:
            buy()
        with again(held.value):
            buy()
        with pytest.raises(AlreadyDone):
            guard.post(f"/shop/{case}", json={"order": 2})

    assert len(upstream.arrivals(f"/{case}")) == 2
