"""A call stays in flight while its process lives, whatever else times out, restarts or goes down.

Most calls here pause before their effect, and have a probe. If one were wrongly given up, the probe would
find no trace, and a retry would make a second effect.
"""

import sqlite3
import time
from contextlib import ExitStack, closing

import httpx
import psutil
import pytest

from onceward.client import LedgerUnavailable, OutcomeUnknown
from onceward.rules.heartbeats import DEAD_AFTER_S
from tests.functions.deployment import MODES, deployed
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]

DEFAULT_TIMEOUT_S = 30
"""A route's `timeout`, and so its `wait` too."""
PAST_BEING_TAKEN_FOR_DEAD_S = DEAD_AFTER_S + 3


def assert_state_lasts(program, order, state, seconds):
    ends_at = time.monotonic() + seconds
    while time.monotonic() < ends_at:
        assert program.operation(order)["state"] == state
        time.sleep(0.2)


def assert_one_effect(deployment, order, *calls):
    results = [each.result() for each in calls]
    [receipt] = deployment.effects.receipts(order)
    assert results == [receipt] * len(calls)
    assert deployment.effects.count(order, "run") == 1


def suspend(program, ledger_url):
    """Send SIGSTOP between two commits, since a process that is stopped within one keeps SQLite locked."""
    process = psutil.Process(program.pid)
    with ExitStack() as locks:
        if ledger_url.startswith("sqlite:"):
            ledger = sqlite3.connect(ledger_url.removeprefix("sqlite:///"), timeout=30)
            locks.enter_context(closing(ledger)).execute("BEGIN IMMEDIATE")
        process.suspend()
        eventually(lambda: process.status() == psutil.STATUS_STOPPED)
    return process


@pytest.mark.parametrize("mode", MODES)
def test_a_call_that_outlasts_every_timeout_stays_in_flight(tmp_path, ledger_url, mode):
    with deployed(tmp_path, ledger_url, mode) as deployment:
        caller, other = deployment.start_program(), deployment.start_program()
        call = deployment.begin_and_pause(caller, "probed_mail", "order", "before")
        retry = other.begin("probed_mail", "order")

        assert_state_lasts(other, "order", "in_flight", DEFAULT_TIMEOUT_S + PAST_BEING_TAKEN_FOR_DEAD_S)
        deployment.effects.resume("order")

        assert_one_effect(deployment, "order", call, retry)
        assert other.operation("order")["state"] == "succeeded"
        assert deployment.effects.count("order", "probe") == 0


@pytest.mark.parametrize(("ending", "down_s"), [("stop", 0), ("kill", PAST_BEING_TAKEN_FOR_DEAD_S)])
def test_a_call_stays_in_flight_while_its_sidecar_is_replaced(tmp_path, ledger_url, ending, down_s):
    with deployed(tmp_path, ledger_url, "sidecar") as deployment:
        caller, other = deployment.start_program(), deployment.start_program()
        call = deployment.begin_and_pause(caller, "probed_mail", "order", "before")
        assert_state_lasts(other, "order", "in_flight", 2)

        getattr(deployment.sidecar, ending)()
        time.sleep(down_s)
        deployment.sidecar.start()

        retry = other.begin("probed_mail", "order")
        assert_state_lasts(other, "order", "in_flight", PAST_BEING_TAKEN_FOR_DEAD_S)
        deployment.effects.resume("order")

        assert_one_effect(deployment, "order", call, retry)
        assert other.operation("order")["state"] == "succeeded"
        assert deployment.effects.count("order", "probe") == 0


@pytest.mark.parametrize("mode", MODES)
def test_a_suspended_program_that_continues_within_settle_s_makes_the_only_effect(tmp_path, ledger_url, mode):
    settle_s = 8
    with deployed(tmp_path, ledger_url, mode) as deployment:
        caller, other = (deployment.start_program(settle_s=settle_s) for _ in range(2))
        effects = deployment.effects
        probed = deployment.begin_and_pause(caller, "probed_mail", "probed", "before")
        unprobed = deployment.begin_and_pause(caller, "row", "unprobed", "before")

        suspended = suspend(caller, ledger_url)
        other.wait_for_state("probed", "unknown")
        retry = other.begin("probed_mail", "probed")
        with pytest.raises(OutcomeUnknown):
            other.call("row", "unprobed")
        eventually(lambda: effects.count("probed", "probe"))
        suspended.resume()

        # The program shows signs of life again, so "no trace" is not believed even after `settle_s`.
        assert_state_lasts(other, "probed", "unknown", settle_s + 3)
        effects.resume("probed")
        effects.resume("unprobed")

        assert_one_effect(deployment, "probed", probed, retry)
        other.wait_for_state("unprobed", "succeeded")
        assert_one_effect(deployment, "unprobed", unprobed, other.begin("row", "unprobed"))
        assert not other.operation("unprobed")["needs_review"]


@pytest.fixture(params=["embedded-postgres", "sidecar-postgres", "sidecar-itself"])
def outage(request, tmp_path):
    """A deployment, the server that is to go down under it, and the error that a call then raises."""
    mode, _, what_stops = request.param.partition("-")
    postgres = request.getfixturevalue("own_postgres") if what_stops == "postgres" else None
    ledger_url = postgres.create_database() if postgres else f"sqlite:///{tmp_path / 'ledger.db'}"
    with deployed(tmp_path, ledger_url, mode) as deployment:
        yield (
            deployment,
            postgres or deployment.sidecar,
            LedgerUnavailable if postgres else httpx.ConnectError,
        )


def test_no_function_runs_while_the_ledger_is_out_of_reach(outage):
    deployment, server, error = outage
    started_before = deployment.start_program()
    started_before.call("mail", "earlier")

    server.stop()
    programs = started_before, deployment.start_program()
    for call in [each.begin("mail", "order") for each in programs]:
        with pytest.raises(error):
            call.result()
    assert deployment.effects.count("order", "run") == 0

    server.start()
    assert_one_effect(deployment, "order", *[each.begin("mail", "order") for each in programs])


def test_calls_outlive_an_outage_and_one_that_ends_in_it_returns_and_is_recorded_later(outage):
    deployment, server, _ = outage
    caller, other, effects = deployment.start_program(), deployment.start_program(), deployment.effects
    short = deployment.begin_and_pause(caller, "mail", "short", "before")
    long = deployment.begin_and_pause(caller, "probed_mail", "long", "before")
    assert_state_lasts(other, "short", "in_flight", 2)

    server.kill()
    effects.resume("short")
    assert_one_effect(deployment, "short", short)
    time.sleep(PAST_BEING_TAKEN_FOR_DEAD_S)
    server.start()

    other.wait_for_state("short", "succeeded")
    assert_one_effect(deployment, "short", short, other.begin("mail", "short"))
    retry = other.begin("probed_mail", "long")
    assert_state_lasts(other, "long", "in_flight", PAST_BEING_TAKEN_FOR_DEAD_S)
    effects.resume("long")
    assert_one_effect(deployment, "long", long, retry)
