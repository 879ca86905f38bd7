"""SIGTERM: stop being ready, finish and store what is in flight, and exit 0."""

import select
import signal
import time
from contextlib import suppress

import psutil
import pytest

from onceward.app import STORING_GRACE_S
from tests.process.ledgers import locked, only_on, quick_on, states
from tests.process.steps import effects, has_ended, is_replay, policy, readiness, write
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer
from tests.support.waiting import eventually


def begin_to_stop(proxy, number=signal.SIGTERM):
    proxy.send_signal(number)
    eventually(lambda: readiness(proxy) == 503)


def exit_status(proxy):
    """Of a proxy that has had its signal, and gets no second one."""
    with suppress(psutil.NoSuchProcess):  # The fork server reaps a process at once.
        eventually(lambda: has_ended(psutil.Process(proxy.pid)))
    return proxy.stop()


@quick_on("postgres")
@pytest.mark.parametrize("number", [signal.SIGTERM, pytest.param(signal.SIGINT, marks=pytest.mark.slow)])
def test_what_is_in_flight_is_answered_and_stored(serve, upstream, ledger_url, callers, case, number):
    hold = Hold(answer(201, {"id": "ch_1"}))
    upstream.script(f"/{case}", hold)
    proxy = serve(policy(upstream), ledger_url)
    present = callers.submit(write, proxy, case, step="present")
    with proxy.posting(f"/{case}", workflow=case, step="hung-up"):
        upstream.wait_for(f"/{case}", 2)

    begin_to_stop(proxy, number)
    assert proxy.admin("GET", "/healthz").status_code == 200
    hold.release()

    assert (present.result().status_code, present.result().headers["onceward-state"]) == (201, "succeeded")
    assert exit_status(proxy) == 0
    assert states(ledger_url) == ["succeeded"] * 2
    assert effects(upstream, case) == 2


@pytest.mark.slow
def test_a_call_whose_caller_has_left_alone_keeps_the_proxy_up(serve, upstream, ledger_url, case):
    hold = Hold(answer(201))
    upstream.script(f"/{case}", hold)
    proxy = serve(policy(upstream), ledger_url)
    with proxy.posting(f"/{case}", workflow=case):
        upstream.wait_for(f"/{case}")

    begin_to_stop(proxy)
    proxy.send_signal(signal.SIGTERM)  # A second signal hurries nothing.
    hold.release()

    assert exit_status(proxy) == 0
    proxy.start()
    assert is_replay(write(proxy, case))
    assert effects(upstream, case) == 1


@pytest.mark.slow
def test_a_caller_who_waits_for_another_replica_is_let_go(serve, upstream, ledger_url, callers, case):
    hold = Hold()
    upstream.script(f"/{case}", hold)
    owner, leaving = (serve(policy(upstream), ledger_url) for _ in range(2))
    first = callers.submit(write, owner, case)
    upstream.wait_for(f"/{case}")

    with leaving.posting(f"/{case}", workflow=case) as waiter:
        assert refusal(write(leaving, case, wait=0))[1] == "in_progress"
        assert leaving.stop() == 0
        assert waiter.recv(1024).startswith(b"HTTP/1.1 409")
    hold.release()

    assert (first.result().status_code, effects(upstream, case)) == (200, 1)


@pytest.mark.slow
def test_a_result_is_stored_if_the_ledger_returns_during_the_stop(serve, upstream, ledger_url, callers, case):
    hold = Hold(answer(201))
    upstream.script(f"/{case}", hold)
    proxy = serve(policy(upstream), ledger_url)
    first = callers.submit(write, proxy, case, wait=0)
    upstream.wait_for(f"/{case}")

    with locked(ledger_url):
        begin_to_stop(proxy)
        hold.release()
        assert first.result().headers["onceward-state"] == "unrecorded"

    assert exit_status(proxy) == 0
    assert states(ledger_url) == ["succeeded"]


@pytest.mark.slow
def test_a_result_that_could_not_be_stored_makes_the_exit_status_1(
    serve, upstream, own_postgres, callers, case
):
    hold = Hold(answer(201))
    upstream.script(f"/{case}", hold)
    proxy = serve(policy(upstream, timeout="3s"), own_postgres.url())
    first = callers.submit(write, proxy, case, wait=0)
    upstream.wait_for(f"/{case}")
    own_postgres.stop("immediate")
    hold.release()
    assert first.result().headers["onceward-state"] == "unrecorded"

    assert proxy.stop() == 1
    assert "could not be stored" in proxy.log()


@pytest.mark.slow
@only_on("postgres")
def test_an_idle_proxy_stops_though_its_ledger_is_silent(serve, upstream, relay):
    proxy = serve(policy(upstream), relay.url)
    relay.go_silent()

    assert proxy.stop() == 0


@pytest.mark.slow
@only_on("sqlite")
def test_an_endless_read_and_a_stalled_upload_do_not_spoil_the_stop(serve, upstream, ledger_url, case):
    def tick_for_ever(handler, _):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
        while True:
            handler.wfile.write(b"data: tick\n\n")
            time.sleep(0.1)

    upstream.script(f"/{case}/events", tick_for_ever)
    proxy = serve(policy(upstream, timeout="1s"), ledger_url)
    with proxy.connect() as reader, proxy.connect() as uploader:
        head = f"HTTP/1.1\r\nHost: localhost\r\nOnceward-Workflow: {case}\r\n"
        uploader.sendall(f"POST /{case} {head}Content-Length: 2\r\n\r\n{{".encode())
        reader.sendall(f"GET /{case}/events {head}\r\n".encode())
        assert reader.recv(1024).startswith(b"HTTP/1.1 200")

        assert proxy.stop() == 0

    assert "Traceback" not in proxy.log()
    assert effects(upstream, case) == 0


@pytest.mark.slow
@only_on("sqlite")
def test_an_upload_that_ends_late_in_the_stop_is_not_cut_off_in_flight(serve, upstream, ledger_url, case):
    upstream.script(f"/{case}", Hold())
    proxy = serve(policy(upstream, timeout="5s"), ledger_url)
    grace_s = 2 * 5 + STORING_GRACE_S
    head = f"POST /{case} HTTP/1.1\r\nHost: localhost\r\nOnceward-Workflow: {case}\r\nContent-Length: 2\r\n"
    with proxy.connect() as connection:
        connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert b" 100 " in connection.recv(1024)
        proxy.send_signal(signal.SIGTERM)
        if not select.select([connection], [], [], grace_s - 1)[0]:
            connection.sendall(b"{}")

        assert exit_status(proxy) == 0

    assert "in_flight" not in states(ledger_url)
