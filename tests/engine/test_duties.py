"""Background work goes on after a failure or a hang, which is counted, logged and shown by readiness."""

import asyncio
from itertools import cycle

import pytest
from structlog.testing import capture_logs

from onceward.admin.exposition import metrics_response
from onceward.engine import duties
from onceward.engine.claims import Claims
from onceward.engine.duties import FAILURES_UNTIL_UNREADY, Duty, RoundTooLong
from onceward.engine.telemetry import failures
from onceward.engine.telemetry.counts import DUTIES, OTHER_WORK
from onceward.model.ledger_errors import CorruptRow, LedgerUnavailable, Rejected
from onceward.rules.heartbeats import RecordHeartbeat
from onceward.rules.operations.operators import Approve
from onceward.rules.operations.outbox import HandleDueOperation
from tests.engine.test_handle import handle

pytestmark = pytest.mark.quick_on_sqlite


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110 - the engine offers no event for this
            await asyncio.sleep(0.01)


def counted(engine, duty):
    """Read the duty's failures as a scrape would."""
    series = f'onceward_duty_failures_total{{duty="{duty}"}} '
    lines = metrics_response(engine.policy, engine.counts, None).body.decode().splitlines()
    [line] = [each for each in lines if each.startswith(series)]
    return float(line.removeprefix(series))


def raising(error):
    def broken(*_, **__):
        raise error("a fault")

    return broken


async def queue_a_write(engine, case):
    held = await handle(engine, case, f"/{case}/refund", amount=5)
    await engine.operations.decide(Approve(held.operation, "operator", ""))


@pytest.mark.parametrize("duty", ["dispatch", "heartbeat"])
async def test_a_failing_duty_makes_the_engine_unready_until_it_works_again(opened, monkeypatch, duty):
    async with opened() as engine:
        assert (engine.status, counted(engine, duty)) == ("ready", 0)
        with monkeypatch.context() as patch:
            if duty == "dispatch":
                patch.setattr(engine.ledger.store, "due_operations", raising(RuntimeError))
            else:
                patch.setattr(RecordHeartbeat, "decide", raising(RuntimeError))
            await until(lambda: engine.status != "ready")
            assert engine.status == "duty_failing"
        await until(lambda: engine.status == "ready")
        assert counted(engine, duty) >= FAILURES_UNTIL_UNREADY


@pytest.mark.parametrize(
    ("error", "is_ready"),
    [(RuntimeError, False), (asyncio.CancelledError, False), (Rejected, True), (CorruptRow, True)],
)
async def test_a_queued_write_is_sent_once_the_dispatcher_works_again(
    opened, upstream, case, monkeypatch, error, is_ready
):
    async with opened() as engine:
        with monkeypatch.context() as patch:
            patch.setattr(engine.ledger.store, "due_operations", raising(error))
            await queue_a_write(engine, case)
            await until(lambda: counted(engine, "dispatch") >= FAILURES_UNTIL_UNREADY)
            assert (engine.status == "ready", upstream.arrivals(f"/{case}/refund")) == (is_ready, [])
        await until(lambda: upstream.arrivals(f"/{case}/refund"))

    assert len(upstream.arrivals(f"/{case}/refund")) == 1


async def test_failures_that_come_and_go_are_all_counted_and_logged_once(opened, monkeypatch):
    async with opened() as engine:
        store = engine.ledger.store
        turns = cycle([raising(RuntimeError), store.due_workflows])
        with capture_logs() as lines:
            monkeypatch.setattr(store, "due_workflows", lambda limit: next(turns)(limit))
            await until(lambda: counted(engine, "move workflows on") > FAILURES_UNTIL_UNREADY)

        assert engine.status == "ready"
        assert [(each["duty"], each["log_level"]) for each in lines] == [("move workflows on", "error")]


async def test_a_query_that_keeps_failing_is_counted_but_an_outage_is_not(opened, monkeypatch):
    monkeypatch.setattr(failures, "OUTAGE_SHOWS_WITHIN_S", 0.3)
    async with opened() as engine:
        store, rounds = engine.ledger.store, []

        async def unavailable(*_, **__):
            rounds.append(None)
            raise LedgerUnavailable("It timed out.")

        with monkeypatch.context() as outage:
            outage.setattr(store, "commit", unavailable)
            await until(lambda: engine.status == "ledger_unavailable")
            monkeypatch.setattr(store, "due_operations", unavailable)
            await until(lambda: len(rounds) > 10)
            assert counted(engine, "dispatch") == 0
        await until(lambda: counted(engine, "dispatch"))

        assert engine.status == "ready"


async def test_a_round_that_hangs_is_cancelled_and_the_next_one_works(opened, upstream, case, monkeypatch):
    monkeypatch.setattr(duties, "LONGEST_ROUND_S", 1)
    monkeypatch.setattr(duties, "LONGEST_ROUND_IN_PAUSES", 0)
    async with opened() as engine:
        with monkeypatch.context() as patch, capture_logs() as lines:
            patch.setattr(engine.ledger.store, "due_operations", lambda *_, **__: asyncio.Future())
            await queue_a_write(engine, case)
            await until(lambda: counted(engine, "dispatch"))
            assert engine.status == "duty_failing"
        await until(lambda: upstream.arrivals(f"/{case}/refund") and engine.status == "ready")

    assert [type(each["exc_info"]) for each in lines if each.get("duty") == "dispatch"] == [RoundTooLong]


async def test_a_duty_without_a_time_limit_finishes_a_long_round(monkeypatch):
    monkeypatch.setattr(duties, "LONGEST_ROUND_S", 0)
    finished = asyncio.Event()

    async def work():
        await asyncio.sleep(0.05)
        finished.set()

    task = asyncio.create_task(Duty("work", work, pause_s=0, has_time_limit=False).run())
    await until(finished.is_set)
    task.cancel()
    await asyncio.wait([task])

    assert task.cancelled()


async def test_a_task_that_fails_on_one_operation_is_counted_and_leaves_the_engine_ready(
    opened, upstream, case, monkeypatch
):
    async with opened() as engine:
        with monkeypatch.context() as patch, capture_logs() as lines:
            patch.setattr(HandleDueOperation, "decide", raising(RuntimeError))
            await queue_a_write(engine, case)
            await until(lambda: counted(engine, OTHER_WORK) > FAILURES_UNTIL_UNREADY)
            assert engine.status == "ready"
        await until(lambda: upstream.arrivals(f"/{case}/refund"))

    assert [each["duty"] for each in lines if each["log_level"] == "error"] == [OTHER_WORK]


async def test_every_duty_has_a_series_of_its_own(opened, monkeypatch):
    names, run = [], Duty.run
    monkeypatch.setattr(Duty, "run", lambda duty, *rest: names.append(duty.name) or run(duty, *rest))

    async with opened():
        assert sorted(names) == sorted(DUTIES)


async def test_a_claim_lives_until_the_last_of_its_tasks_ends():
    claims, ends = Claims("process"), [asyncio.Event(), asyncio.Event()]
    tasks = [asyncio.create_task(each.wait()) for each in ends]
    with claims.hold() as claim:
        for task in tasks:
            claims.hand_on(claim, task)

    lives = []
    for end, task in zip(ends, tasks, strict=True):
        end.set()
        await asyncio.wait([task])
        lives.append(claims.is_live(claim.number))

    assert (lives, len(claims)) == ([True, False], 0)
