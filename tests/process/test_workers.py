"""`--workers 2`: two replicas behind one pair of ports."""

import signal
from contextlib import suppress

import psutil
import pytest

from tests.process.ledgers import only_on, quick_on, states
from tests.process.steps import effects, has_ended, is_replay, policy, readiness, write
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer
from tests.support.waiting import eventually

NEW_CONNECTION = {"Connection": "close"}


def workers_of(proxy):
    return {child for child in psutil.Process(proxy.pid).children() if not has_ended(child)}


@pytest.fixture
def proxy(serve, upstream, ledger_url):
    started = serve(policy(upstream), ledger_url, "--workers", "2")
    workers = workers_of(started)
    yield started
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            worker.kill()


@quick_on("sqlite")
def test_duplicates_that_reach_both_workers_have_one_effect(proxy, upstream, callers, case):
    hold = Hold(answer(201))
    upstream.script(f"/{case}", hold)

    calls = [callers.submit(write, proxy, case, headers=NEW_CONNECTION) for _ in range(30)]
    upstream.wait_for(f"/{case}")
    hold.release()

    assert {call.result().status_code for call in calls} == {201}
    assert sum(not is_replay(call.result()) for call in calls) == 1
    assert (len(workers_of(proxy)), effects(upstream, case)) == (2, 1)


@quick_on("postgres")
def test_killed_workers_are_replaced(proxy, upstream, case):
    write(proxy, case, headers=NEW_CONNECTION).raise_for_status()
    killed = workers_of(proxy)

    for worker in killed:
        worker.kill()
    eventually(lambda: len(workers_of(proxy) - killed) == 2)

    assert is_replay(write(proxy, case))
    assert "replaced" in proxy.log()
    assert proxy.stop() == 0


@pytest.mark.slow
def test_the_call_of_a_killed_worker_becomes_unknown(proxy, upstream, case):
    upstream.script(f"/{case}", Hold(), answer())
    with proxy.posting(f"/{case}", workflow=case):
        upstream.wait_for(f"/{case}")
        for worker in workers_of(proxy):
            worker.kill()

    assert refusal(write(proxy, case)) == (409, "outcome_unknown", "unknown")
    assert effects(upstream, case) == 1


@quick_on("sqlite")
def test_sigterm_stores_what_is_in_flight_and_exits_0(proxy, upstream, ledger_url, callers, case):
    hold = Hold(answer(201))
    upstream.script(f"/{case}", hold)
    workers = workers_of(proxy)
    call = callers.submit(write, proxy, case)
    upstream.wait_for(f"/{case}")

    proxy.send_signal(signal.SIGTERM)
    eventually(lambda: any(map(has_ended, workers)))
    assert readiness(proxy) == 503
    hold.release()

    assert (call.result().status_code, proxy.stop()) == (201, 0)
    assert states(ledger_url) == ["succeeded"]
    assert all(map(has_ended, workers))


@quick_on("sqlite")
def test_a_killed_supervisor_leaves_no_orphan(proxy, upstream, ledger_url, callers, case):
    hold = Hold(answer(201))
    upstream.script(f"/{case}", hold)
    workers = workers_of(proxy)
    call = callers.submit(write, proxy, case)
    upstream.wait_for(f"/{case}")

    proxy.kill()
    hold.release()

    eventually(lambda: all(map(has_ended, workers)))
    assert (call.result().status_code, states(ledger_url)) == (201, ["succeeded"])


@pytest.mark.slow
@only_on("sqlite")
def test_a_signal_to_every_process_at_once_exits_0(proxy):
    """As Ctrl-C and systemd send it."""
    supervisor = psutil.Process(proxy.pid)
    for process in (*workers_of(proxy), supervisor):
        process.send_signal(signal.SIGINT)

    eventually(lambda: has_ended(supervisor))
    assert proxy.stop() == 0


@pytest.mark.slow
def test_a_worker_killed_during_an_outage_is_replaced_after_it(serve, upstream, own_postgres, case):
    proxy = serve(policy(upstream), own_postgres.url(), "--workers", "2")
    own_postgres.stop()

    for worker in workers_of(proxy):
        worker.kill()
    eventually(lambda: proxy.log().count("replaced") >= 4)
    own_postgres.start()

    assert (write(proxy, case).status_code, effects(upstream, case)) == (200, 1)
