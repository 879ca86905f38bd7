"""Follow-up calls go to their write's account, and only a probe has the write's idempotency key."""

import pytest

from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    upstreams:
      shop:
        url: ${UPSTREAM}
        mount: /
        routes:
          pay:
            match: POST /{name}/pay
            key: {headers: [Idempotency-Key, X-Account]}
            undo: {method: POST, path: "/{{ path.name }}/refund", json: {all: true}}
          refund:
            match: POST /{name}/refund
            key: {headers: [Idempotency-Key, X-Account]}
            safe_to_resend: true
          checked:
            match: POST /{name}/checked
            key: {headers: [Idempotency-Key, X-Account]}
            before: {path: "/{{ path.name }}/check", that: reply.status == 200, message: Closed.}
            probe: {path: "/{{ path.name }}/look", found: "[reply.body]"}
"""
HEADERS = {"Idempotency-Key": "own", "X-Account": "acct_1"}


def roll_back(proxy, workflow):
    proxy.post(f"/_onceward/v1/workflows/{workflow}/abort")
    eventually(lambda: proxy.get(f"/_onceward/v1/workflows/{workflow}").json()["state"] == "compensated")


def test_a_refund_is_not_answered_with_the_result_of_its_charge(proxy, upstream, case):
    effects = {}

    def once_for_each_key(arrival):
        effects.setdefault(arrival.headers["Idempotency-Key"], (arrival.path, arrival.headers["X-Account"]))
        return {"status": "succeeded"}

    paths = [f"/{case}/pay", f"/{case}/refund"]
    for path in paths:
        upstream.script(path, answer(body=once_for_each_key))
    proxy.post(paths[0], workflow=case, json={}, headers=HEADERS)

    roll_back(proxy, case)

    assert list(effects.values()) == [(path, "acct_1") for path in paths]


def test_a_check_does_not_spend_the_key_and_a_probe_can_look_by_it(proxy, upstream, case):
    upstream.script(f"/{case}/checked", drop())

    proxy.post(f"/{case}/checked", workflow=case, json={}, headers=HEADERS)

    (check,) = upstream.arrivals(f"/{case}/check")
    (probe,) = eventually(lambda: upstream.arrivals(f"/{case}/look"))
    assert check.headers["Idempotency-Key"] not in (None, "own")
    assert (check.headers["X-Account"], probe.headers["Idempotency-Key"]) == ("acct_1", "own")


def test_an_undo_that_is_sent_again_keeps_its_own_key(proxy, upstream, case):
    upstream.script(f"/{case}/refund", drop(), answer())
    proxy.post(f"/{case}/pay", workflow=case, json={}, headers=HEADERS)

    roll_back(proxy, case)

    first, second = (each.headers["Idempotency-Key"] for each in upstream.arrivals(f"/{case}/refund"))
    assert first == second not in (None, "own")


def test_an_agents_own_refund_still_counts_as_the_undo(proxy, upstream, case):
    proxy.post(f"/{case}/pay", workflow=case, json={}, headers=HEADERS)
    proxy.post(f"/{case}/refund", workflow=case, json={"all": True}, headers=HEADERS)

    roll_back(proxy, case)

    assert len(upstream.arrivals(f"/{case}/refund")) == 1
