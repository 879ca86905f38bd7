"""`/metrics` says what the upstream saw, whatever happens to workers and to the ledger."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from onceward.ledger.reports import unfinished_work
from tests.ledger.test_indexes import ROWS, large_ledger, work_of  # noqa: F401 - a fixture
from tests.process.steps import has_ended
from tests.support.forking import run_onceward
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually
from tests.telemetry.watching import NEW_CONNECTION, POLICY, Scrape
from tests.workflows.shop import Flow

pytestmark = [pytest.mark.long_module, pytest.mark.quick_on_sqlite]

ROOT = Path(__file__).parents[2]
ALERTS = ROOT / "monitoring" / "alerts.yaml"


@pytest.fixture
def start(serve, shop):
    return lambda ledger_url, *flags: serve(POLICY, ledger_url, *flags, environment={"UPSTREAM": shop.url})


def test_counters_equal_the_counts_at_the_upstream(start, ledger_url, shop, case):
    proxy = start(ledger_url)
    flow = Flow(proxy, shop, case)
    flow.script("log declined", answer(402))
    flow.script("log limited", answer(429))
    flow.script("again lost", drop(), answer())

    flow.do("book a", "book b", "book a", "book a", "again lost")
    flow.write("log declined")
    flow.write("log limited")
    flow.write("book c", step="s", json={"n": 1})
    flow.write("book c", step="s", json={"n": 2})
    proxy.post(flow.path("book d"))
    flow.ask("abort", wait=20)

    scrape = Scrape(proxy)
    arrived = [each.path.split("/")[1] for each in shop.all_arrivals if case in each.path]
    for route in ("book", "cancel", "log", "again"):
        assert scrape("attempts_total", route=route) == arrived.count(route) > 0
        assert scrape("attempt_duration_seconds_count", route=route) == arrived.count(route)
    outcomes = {
        (each.labels["route"], each.labels["outcome"]): each.value
        for each in scrape.samples
        if each.name == "onceward_operations_total" and each.value
    }
    assert outcomes == {
        ("book", "succeeded"): 3,
        ("book", "undone"): 3,
        ("cancel", "succeeded"): 3,
        ("log", "failed"): 1,
        ("log", "not_executed"): 1,
        ("again", "unknown"): 1,
        ("again", "succeeded"): 1,
    }
    assert scrape("attempts_total", result="broken") == 1
    assert scrape("replays_total", upstream="shop", route="book") == scrape("replays_total") == 2
    assert [scrape("refusals_total", code=code) for code in ("arguments_changed", "identity_missing")] == [
        1,
        1,
    ]
    assert scrape("refusals_total") == 2
    assert scrape("write_duration_seconds_bucket", le="60.0") == scrape("write_duration_seconds_count") == 9
    assert scrape("write_duration_seconds_sum") > 0
    assert scrape("workflows_total", outcome=flow.view()["state"]) == scrape("workflows_total") == 1


@pytest.mark.virtual_clock
def test_gauges_follow_the_ledger_and_outlive_a_restart(start, ledger_url, shop, case):
    proxy = start(ledger_url)
    flow, hold = Flow(proxy, shop, case), Hold()
    flow.script("blind lost", drop())
    flow.script("log slow", hold)
    shop.script(f"/{case}", answer(503))

    lost = flow.write("blind lost")
    flow.do("mail a", "mail b")
    flow.write("large a", wait=0)
    stuck = flow.other("stuck")
    stuck.do("other a")
    stuck.ask("abort", wait=20)
    failures = [proxy.get(f"/flaky/{case}").status_code for _ in range(2)]
    proxy.restart()
    with proxy.posting(flow.path("log slow"), workflow=case):
        flow.wait_for("log slow")
        scrape = Scrape(proxy)
        hold.release()

    names = ("ledger_up", "queue_depth", "in_flight_operations", "unknown_operations", "awaiting_approval")
    assert [scrape(name) for name in names] == [1, 2, 1, 1, 1]
    assert scrape("needs_review", kind="operation") == len(proxy.operations(needs_review=True)) > 0
    assert scrape("needs_review", kind="workflow") == 1
    assert 0 < scrape("oldest_unknown_age_seconds") < Scrape(proxy)("oldest_unknown_age_seconds") < 120
    assert failures == [503, 503]
    assert scrape("breaker_state", upstream="flaky", state="open") == scrape("breaker_state") == 1

    proxy.decide(lost, "resolve", outcome="not_executed").raise_for_status()
    assert Scrape(proxy)("oldest_unknown_age_seconds") == 0


def test_the_queue_lags_while_an_upstream_has_no_room(serve, sqlite_url, shop, case):
    proxy = serve(f"version: 1\nupstreams: {{shop: {{url: '{shop.url}', concurrency: 1}}}}", sqlite_url)
    hold = Hold()
    shop.script(f"/{case}", hold)

    for workflow in ("first", "second"):
        proxy.post(f"/shop/{case}", workflow=workflow, headers={"Prefer": "respond-async"})
    eventually(lambda: Scrape(proxy)("queue_lag_seconds") > 0.5)
    hold.release()

    eventually(lambda: Scrape(proxy)("operations_total", outcome="succeeded") == 2)
    assert Scrape(proxy)("queue_lag_seconds") == 0


def test_a_hold_shows(start, sqlite_url):
    proxy = start(sqlite_url)
    before = Scrape(proxy)

    run_onceward("ledger", "hold", "--ledger", sqlite_url).check_returncode()

    assert (before("on_hold"), Scrape(proxy)("on_hold")) == (0, 1)


def test_every_worker_gives_the_totals_also_after_all_are_replaced(start, sqlite_url, shop, case):
    proxy = start(sqlite_url, "--workers", "2")
    flow = Flow(proxy, shop, case)

    def workers():
        return {child for child in psutil.Process(proxy.pid).children() if not has_ended(child)}

    def totals():
        scrapes = [Scrape(proxy) for _ in range(10)]
        return {(each("operations_total", outcome="succeeded"), each("replays_total")) for each in scrapes}

    def write_twice_each(items):
        with ThreadPoolExecutor(8) as callers:
            list(callers.map(lambda n: flow.write(f"log {n}", headers=NEW_CONNECTION), [*items, *items]))

    write_twice_each(range(30))
    assert totals() == {(len(flow.effects()), 30)} == {(30, 30)}

    killed = workers()
    for worker in killed:
        worker.kill()
    eventually(lambda: len(workers() - killed) == 2)
    write_twice_each(range(30, 50))

    assert totals() == {(len(flow.effects()), 50)} == {(50, 50)}
    assert proxy.stop() == 0


def test_it_answers_while_the_ledger_is_down(start, own_postgres, shop, case):
    proxy = start(own_postgres.url())
    flow = Flow(proxy, shop, case)
    flow.do("log a")

    own_postgres.stop()
    at_once = Scrape(proxy)
    flow.write("log b")
    later = Scrape(proxy)

    for scrape in (at_once, later):
        assert (scrape("ledger_up"), scrape("queue_depth"), scrape("operations_total")) == (0, None, 1)
    assert later("refusals_total", code="ledger_unavailable") == 1
    own_postgres.start()
    eventually(lambda: Scrape(proxy)("ledger_up") == 1)


def test_no_caller_can_add_a_series_and_promtool_accepts_them(start, sqlite_url, case, promtool):
    proxy = start(sqlite_url)
    proxy.post(f"/{case}", workflow=case)
    before = Scrape(proxy)

    for n in range(20):
        proxy.post(f"/{case}/{n}?q={n}", workflow=f'{case}"}} {n}', step=f"{case}-{n}")
    after = Scrape(proxy)

    assert [each[:2] for each in after.samples] == [each[:2] for each in before.samples]
    assert after("operations_total", route="(unlisted)") == 21
    assert case not in after.text
    promtool("check", "metrics", text=after.text)


def test_the_alerts_and_the_docs_name_the_metrics_that_there_are(start, sqlite_url):
    served = set(re.findall(r"^# TYPE (\w+)", Scrape(start(sqlite_url)).text, re.MULTILINE))
    docs = (ROOT / "docs/how-to/monitoring.md").read_text()

    assert set(re.findall(r"onceward_\w+", ALERTS.read_text())) <= served
    assert set(re.findall(r"onceward_\w+", docs)) == served
    assert set(re.findall(r"alert: (\w+)", ALERTS.read_text())) == set(re.findall(r"Onceward[A-Z]\w+", docs))


def test_promtool_accepts_the_alert_rules_and_each_fires_when_it_should(promtool):
    assert "SUCCESS" in promtool("check", "rules", ALERTS)
    assert "SUCCESS" in promtool("test", "rules", Path(__file__).with_name("alerts.test.yaml"))


def test_a_scrape_reads_no_table_through(large_ledger, monkeypatch):  # noqa: F811
    work, answer = work_of(large_ledger, unfinished_work, monkeypatch)

    assert answer.unknown == 3
    assert 0 < work < ROWS / 2
