"""Background work goes on after a failure, and a process whose essential work keeps failing is not ready."""

import asyncio

import pytest

from onceward.engine.duties import FAILURES_UNTIL_UNREADY, Duty
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.rules.heartbeats import RecordHeartbeat


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110 - the engine offers no event for this
            await asyncio.sleep(0.01)


@pytest.mark.quick_on_sqlite
@pytest.mark.parametrize("duty", ["dispatcher", "heartbeat"])
async def test_a_failing_duty_makes_the_engine_unready_until_it_works_again(opened, monkeypatch, duty):
    def broken(*_, **__):
        raise RuntimeError("a bug")

    async with opened() as engine:
        assert engine.status == "ready"
        with monkeypatch.context() as patch:
            if duty == "dispatcher":
                patch.setattr(engine.ledger.store, "due_operations", broken)
            else:
                patch.setattr(RecordHeartbeat, "decide", broken)
            await until(lambda: engine.status != "ready")
            assert engine.status == "duty_failing"
        await until(lambda: engine.status == "ready")


@pytest.mark.parametrize(("error", "is_failing"), [(RuntimeError, True), (LedgerUnavailable, False)])
async def test_a_duty_is_tried_again_and_an_outage_is_not_its_failure(error, is_failing):
    rounds = []

    async def work():
        rounds.append(None)
        raise error

    duty = Duty("work", work, pause_s=0.001)
    task = asyncio.create_task(duty.run())
    await until(lambda: len(rounds) > FAILURES_UNTIL_UNREADY)
    task.cancel()

    assert duty.is_failing == is_failing
