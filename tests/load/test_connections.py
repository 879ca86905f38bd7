"""Descriptors, the choice between a new connection and a used one, and the lifetime of connections."""

import asyncio
import resource
import shutil
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from benchmarks.programs import HOW_TO_INSTALL
from benchmarks.upstream import own_nginx
from onceward.model.messages import Request
from onceward.upstream.pool import LIFETIME_S
from onceward.upstream.sender import HttpSender
from tests.proxy.wire import read_answer, write
from tests.support.parts import missing
from tests.support.proxy import refusal
from tests.support.upstream import Hold, Upstream
from tests.support.waiting import eventually

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        breaker: {failures: 2}
        routes:
          safe: {match: "POST /safe/{case}", safe_to_resend: true}
"""

pytestmark = pytest.mark.quick_on_sqlite


@pytest.fixture
def start(serve, ledger_url, upstream):
    return lambda url=upstream.url, **options: serve(
        POLICY, ledger_url, environment={"UPSTREAM": url}, **options
    )


def limit_files(soft, hard):
    return partial(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))


def test_a_low_soft_limit_on_descriptors_is_raised(start, upstream, case):
    proxy = start(before_exec=limit_files(64, 1024))
    upstream.script(f"/{case}", hold := Hold())
    with ExitStack() as stack:
        lines = [stack.enter_context(proxy.connect()) for _ in range(64)]
        for number, line in enumerate(lines):
            line.sendall(write(f"/{case}", f"{case}-{number}"))
        upstream.wait_for(f"/{case}", len(lines))
        hold.release()

        assert {read_answer(line).status_code for line in lines} == {200}


def test_at_the_hard_limit_calls_are_overloaded_and_the_breaker_stays_closed(start, upstream, case):
    proxy = start(before_exec=limit_files(128, 128))
    upstream.script(f"/{case}", hold := Hold())
    with ExitStack() as stack:
        lines = [stack.enter_context(proxy.connect()) for _ in range(70)]
        for number, line in enumerate(lines):
            line.sendall(write(f"/{case}", f"{case}-{number}"))
        eventually(lambda: len(proxy.operations(state="not_executed")) > 2)
        with proxy.connect() as late:
            assert refusal(read_answer(late)) == (503, "overloaded", "unknown")
        hold.release()
        answers = [read_answer(line) for line in lines]

    outcomes = Counter(refusal(each) for each in answers)
    del outcomes[503, "overloaded", "unknown"]  # These were turned away before their requests were read.
    assert set(outcomes) == {(200, None, None), (503, "overloaded", "none")}
    assert outcomes[200, None, None] == len(upstream.arrivals(f"/{case}"))
    assert eventually(lambda: proxy.post(f"/{case}", workflow=case).status_code == 200, 5)


def test_only_a_write_that_can_be_recovered_shares_a_connection(start, upstream, case):
    proxy = start()

    def ports(path):
        for number in range(10):
            proxy.post(path, workflow=case, json=number)
        return {arrival.client_port for arrival in upstream.arrivals(path)}

    shared, own = ports(f"/safe/{case}"), ports(f"/{case}")

    assert (len(shared) < 10, len(own), shared & own) == (True, 10, set())


@pytest.mark.slow
def test_no_write_becomes_unknown_while_nginx_reloads(start, case):
    if not (shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        missing("nginx", HOW_TO_INSTALL)
    ended = threading.Event()

    def keep_writing(caller):
        statuses = {}
        with proxy.connect() as line:
            while not ended.is_set():
                name = f"{case}-{caller}-{len(statuses)}"
                line.sendall(write("/charges", name, f"Idempotency-Key: {name}"))
                statuses[name] = read_answer(line).status_code
        return statuses

    with own_nginx() as nginx, ThreadPoolExecutor(16) as threads:
        proxy = start(nginx.url)
        callers = threads.map(keep_writing, range(16))
        for _ in range(40):
            time.sleep(0.2)
            nginx.reload()
        ended.set()
        statuses = {name: status for each in callers for name, status in each.items()}

        assert set(statuses.values()) == {200}
        assert sorted(nginx.take_effects()) == sorted(statuses)


async def test_a_busy_connection_follows_a_change_of_address(case, monkeypatch):
    now_s = 0.0
    with Upstream() as old, Upstream() as new:
        current = old

        async def look_up(*_, **__):
            return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", current.server_port))]

        monkeypatch.setattr(asyncio.get_running_loop(), "getaddrinfo", look_up)
        sender, request = HttpSender(lambda: now_s), Request("GET", f"/{case}", "", [], b"")
        while now_s < LIFETIME_S + 5:
            await sender.send(
                "http://localhost", request, ends_at=now_s + 20, buffer_bytes=100, repeatable=True
            )
            now_s, current = now_s + 1, new
        await sender.close()

        assert (len(old.arrivals(f"/{case}")), len(new.arrivals(f"/{case}"))) == (LIFETIME_S, 5)
