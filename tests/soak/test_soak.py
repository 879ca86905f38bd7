"""The soak catches what is planted in real replicas, and its command ends as it says."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.soak import plan, replicas
from tests.soak.books import BROKEN, DOUBLED, UNTRUE
from tests.soak.storm import Storm

ROOT = Path(__file__).parents[2]
ERRORS_AFTER_THE_EFFECT = plan.Mix({plan.ERROR_AFTER: 1}, first_chance=1, further_chance=0)
LAST_ROUTE = "defaults: {timeout"


@pytest.mark.parametrize(
    ("wrong_setting", "caught"),
    [
        ("safe_to_resend: true", {DOUBLED}),
        ("outcome: {not_executed: response.status == 500}", {UNTRUE, BROKEN}),
        pytest.param("give_up_after: 1h", set(), marks=pytest.mark.slow, id="nothing wrong"),
    ],
)
async def test_a_wrong_policy_is_caught(postgres, monkeypatch, wrong_setting, caught):
    planted = plan.POLICY.replace(LAST_ROUTE, f"defaults: {{{wrong_setting}, timeout")
    monkeypatch.setattr(replicas, "POLICY", planted)
    monkeypatch.setattr(replicas, "COUNT", 1)

    async with Storm(postgres.create_database(), 1, ERRORS_AFTER_THE_EFFECT) as storm:
        await storm.make_writes(lambda: storm.books.begun < 9)
        await storm.check(repeats=9)

    assert set(storm.books.violations) == caught
    assert all("`neither`" in each for each in storm.books.examples)


def soak(writes, *, before=""):
    script = f"{before}\nimport runpy; runpy.run_module('tests.soak', run_name='__main__')"
    command = [sys.executable, "-c", script, f"--writes={writes}", "--seed=1"]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def count(printed, row):
    return int(re.search(rf"\| {re.escape(row)} \| ([\d,]+) \|", printed)[1].replace(",", ""))


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.usefixtures("postgres_programs")
class TestTheCommand:
    def test_a_short_run_meets_every_fault(self):
        with soak(3000) as run:
            printed = run.stdout.read()

        assert run.returncode == 0, printed
        assert count(printed, "Of those, writes that met an injected fault") == 3000
        assert all(count(printed, fault) for fault in plan.EVERY_FAULT.weights)
        assert (count(printed, "Replicas killed"), count(printed, "Postgres killed")) == (3, 1)

    def test_a_violation_ends_it_with_status_1(self):
        planted = "plan.POLICY.replace('defaults: {', 'defaults: {safe_to_resend: true, ')"
        with soak(10**6, before=f"from tests.soak import plan; plan.POLICY = {planted}") as run:
            printed = run.stdout.read()

        assert run.returncode == 1
        assert count(printed, "Doubled effects") > 0

    def test_an_interruption_prints_the_counts_and_leaves_no_process(self):
        with soak(10**6) as run:
            next(line for line in run.stdout if "a second" in line)
            started = psutil.Process(run.pid).children()
            run.send_signal(signal.SIGINT)
            printed = run.stdout.read()

        assert run.returncode == 130
        assert count(printed, "Writes finished") > 0
        assert [each for each in started if each.is_running()] == []
