"""`concurrency` caps the writes in flight across replicas, whoever sends them."""

import threading
from contextlib import contextmanager

import pytest

from onceward.rules.operations.admission import Admit
from tests.gates.calls import ASYNC, at_once, commits_during, message, workflow_url
from tests.proxy.answers import verdict, verdicts
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    workflows: {concurrency: 2}
    upstreams:
      three: {url: "${UPSTREAM}", concurrency: 3}
      free: {url: "${UPSTREAM}"}
      one:
        url: ${UPSTREAM}
        concurrency: 1
        routes:
          keyed: {match: "POST /{case}/keyed", provider_key: {header: Idempotency-Key, ttl: 1h}}
          make: {match: "POST /{case}/make", undo: {method: POST, path: "/{{ path.case }}/unmake"}}
"""


class Gauge:
    """Measures how many requests are at the upstream together. Each stays a while, for others to overlap."""

    def __init__(self, cap):
        self.most = 0
        self._cap, self._present = cap, 0
        self._lock, self._is_full = threading.Lock(), threading.Event()

    def __call__(self, handler, arrival):
        with self._lock:
            self._present += 1
            self.most = max(self.most, self._present)
            if self.most >= self._cap:
                self._is_full.set()
        clock.wait(self._is_full, 10)
        clock.sleep(0.01)
        with self._lock:
            self._present -= 1
        answer()(handler, arrival)


@contextmanager
def occupied(proxy, upstream, name, workflow, slots=1):
    """That many writes are in flight until the block ends."""
    hold, path = Hold(), f"/{workflow}/held"
    upstream.script(path, hold)
    with clock.thread_pool(slots) as callers:
        try:
            for n in range(slots):
                callers.submit(proxy.post, f"/{name}{path}", workflow=workflow, step=f"held-{n}")
            upstream.wait_for(path, slots)
            yield
        finally:
            hold.release()


@pytest.mark.parametrize(("name", "workflows", "cap"), [("three", 50, 3), ("free", 1, 2)])
@pytest.mark.real_process
def test_fifty_racing_writes_reach_a_cap_and_never_pass_it(replicas, upstream, case, name, workflows, cap):
    gauge = Gauge(cap)
    upstream.script(f"/{case}", gauge)

    def write(n):
        headers = ASYNC if n % 5 == 0 else {}
        workflow = f"{case}-{n % workflows}"
        return replicas[n % 2].post(f"/{name}/{case}", workflow=workflow, step=f"s{n}", headers=headers)

    assert sorted(each.status_code for each in at_once(50, write)) == [200] * 40 + [202] * 10
    assert len(upstream.wait_for(f"/{case}", 50)) == 50
    assert gauge.most == cap


def test_a_full_cap_turns_away_new_writes_but_no_read_or_replay(replicas, upstream, case):
    one, other = replicas
    one.post(f"/one/{case}/done", workflow=case)

    with occupied(one, upstream, "one", f"{case}-busy"):
        refused = other.post(f"/one/{case}", workflow=case, wait=0)
        passed = [other.post(f"/one/{case}/done", workflow=case), other.get(f"/one/{case}/read")]

    assert refusal(refused) == (503, "overloaded", "none")
    assert "`concurrency` allows one 1 writes at a time" in message(refused)
    assert "retry-after" in refused.headers
    assert verdicts([*passed, other.post(f"/one/{case}", workflow=case)]) == ["replayed", "sent", "sent"]


def test_a_slot_comes_back_whatever_the_outcome(proxy, upstream, case):
    upstream.script(f"/{case}", answer(402), answer(429), answer(500), drop(), answer())

    answers = [proxy.post(f"/one/{case}", workflow=case, step=f"s{n}", wait=0) for n in range(5)]

    assert [each.status_code for each in answers] == [402, 429, 409, 409, 200]


@pytest.mark.parametrize(("name", "slots", "most_commits"), [("one", 1, 0), ("free", 2, 6)])
def test_queued_writes_wait_quietly_and_keep_their_order(
    replicas, upstream, module_ledger_url, case, name, slots, most_commits
):
    with occupied(replicas[0], upstream, name, case, slots):
        for n in range(6):
            replicas[n % 2].post(f"/{name}/{case}", workflow=case, headers=ASYNC, json={"n": n})
        # The first period may see the last commits of earlier work.
        assert any(commits_during(module_ledger_url, 2) <= most_commits for _ in range(3))
        assert upstream.arrivals(f"/{case}") == []

    assert [each.json()["n"] for each in upstream.wait_for(f"/{case}", 6)] == list(range(6))


def test_resends_and_undos_wait_for_a_slot(proxy, upstream, module_ledger_url, case):
    proxy.post(f"/one/{case}/make", workflow=f"{case}-undone")
    # Retry-After keeps the resend back until the slot has been taken.
    upstream.script(f"/{case}/keyed", answer(503, headers={"Retry-After": "2"}), answer())
    unknown = proxy.post(f"/one/{case}/keyed", workflow=case, wait=0)
    assert verdict(unknown) == "outcome_unknown"

    with occupied(proxy, upstream, "one", f"{case}-busy"):
        sent = len(upstream.arrivals(f"/{case}/keyed"))
        proxy.post(workflow_url(f"{case}-undone", "abort"), wait=0)
        commits_during(module_ledger_url, 2.5)
        assert len(upstream.arrivals(f"/{case}/keyed")) == sent
        assert upstream.arrivals(f"/{case}/unmake") == []

    proxy.operation_when(unknown, state="succeeded")
    assert proxy.post(workflow_url(f"{case}-undone", "abort")).json()["state"] == "compensated"


def test_callers_who_wait_for_a_slot_submit_nothing_and_go_in_turn(proxy, upstream, case, monkeypatch):
    decided, decide = [], Admit.decide
    monkeypatch.setattr(Admit, "decide", lambda *given: decided.append(1) or decide(*given))
    paths = [f"/{case}/{number}" for number in range(6)]

    with clock.thread_pool(len(paths)) as callers:
        with occupied(proxy, upstream, "one", case):
            for path in paths:
                callers.submit(proxy.post, f"/one{path}", workflow=path)
                clock.sleep(0.2)
            decided.clear()
            clock.sleep(1)
            assert not decided
        upstream.wait_for(paths[-1])

    assert [each.path for each in upstream.all_arrivals if each.path in paths] == paths
