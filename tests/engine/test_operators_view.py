"""What an operator is shown about one operation, and what its caller is not."""

import json
import os

import pytest

from tests.support.clock import sleep
from tests.support.forking import run_onceward
from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.virtual_clock

KEY = "a-key-that-only-the-policy-has"
POLICY = """
    version: 1
    upstreams:
      shop:
        url: ${SHOP_URL}
        routes:
          charge:
            match: POST /{case}
            redact: [card]
            approval: {when: "args.amount > 500 && args.card != '${KEY}'"}
      bank:
        url: ${SHOP_URL}
        headers: {Authorization: "Bearer ${KEY}"}
"""


@pytest.fixture
def environment(upstream):
    return {"SHOP_URL": upstream.url, "KEY": KEY}


@pytest.fixture
def proxy(serve, ledger_url, environment):
    return serve(POLICY, ledger_url, environment=environment)


def charge(proxy, case, amount=5, upstream="shop"):
    return proxy.post(
        f"/{upstream}/{case}", workflow=case, step="pay", json={"amount": amount, "card": "visa"}
    )


def test_twenty_retries_at_two_replicas_show_as_twenty(serve, ledger_url, environment, proxy, upstream, case):
    other = serve(POLICY, ledger_url, environment=environment)
    first = charge(proxy, case)
    assert proxy.operation(first)["replays"] == {"count": 0, "last_at": None}

    for replica in (proxy, other) * 10:
        charge(replica, case)
        charge(replica, case, amount=6)
    other.stop()
    proxy.restart()

    shown = proxy.operation(first)
    assert (shown["replays"]["count"], shown["refusals"]["count"]) == (20, 20)
    assert shown["replays"]["last_at"] >= shown["changed_at"]
    assert [op["replays"] for op in proxy.operations()] == [shown["replays"]]
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_retention_removes_the_counts_with_their_operation(serve, ledger_url, environment, case):
    proxy = serve(POLICY + "    retention: {keys: 3s, bodies: 3s}\n", ledger_url, environment=environment)
    first = charge(proxy, case)
    charge(proxy, case)
    proxy.post(f"/_onceward/v1/workflows/{case}/commit")
    eventually(lambda: proxy.operation(first)["replays"]["count"] == 1)
    eventually(lambda: proxy.operations() == [])

    again = charge(proxy, case)

    assert operation_id(again) == operation_id(first)
    assert proxy.operation(again)["replays"]["count"] == 0


def test_only_an_operator_sees_the_body_and_the_rule(proxy, upstream, case):
    upstream.script(f"/{case}", answer(200, {"id": "ch_1", "card": "visa", "notes": "x " * 4000}))
    held = charge(proxy, case, 900)
    proxy.decide(held, "approve")
    shown = proxy.operation_when(held, state="succeeded")
    sleep(1.5)

    callers = proxy.get(f"/_onceward/v1/operations/{operation_id(held)}").json()

    assert shown["response"]["body"] == {"id": "ch_1", "card": "[redacted]", "notes": "x " * 4000}
    rule = "args.amount > 500 && args.card != '${KEY}'"
    assert shown["held_by"] == f"The route `charge` asks for approval when `{rule}`."
    assert proxy.operation(held)["refusals"]["count"] == 0
    assert callers["response"].keys() == proxy.operations()[0]["response"].keys() == {"status", "sha256"}
    assert not callers.keys() & {"held_by", "replays", "refusals"}


def test_a_rule_that_cannot_be_evaluated_says_so_without_the_argument(proxy, case):
    held_by = proxy.operation(charge(proxy, case, "lots"))["held_by"]

    assert held_by.endswith("which could not be evaluated for this call.")
    assert "lots" not in held_by


@pytest.mark.real_process
@pytest.mark.quick_on_sqlite
def test_the_ledger_alone_gives_the_body_and_the_same_duplicates(
    proxy, ledger_url, environment, upstream, case
):
    upstream.script(f"/{case}", answer(200, {"id": "ch_1", "card": "visa"}))
    upstream.script(f"/{case}-bank", answer(200, {"id": "ch_2", "note": f"paid with {KEY}"}))
    upstream.script(f"/{case}-lost", drop())
    approved, keyed = charge(proxy, case, 900), charge(proxy, f"{case}-bank", upstream="bank")
    proxy.decide(approved, "approve")
    proxy.operation_when(approved, state="succeeded")
    for _ in range(2):  # In each pair only the second call is a duplicate.
        charge(proxy, case, 900)
        charge(proxy, f"{case}-lost")
    proxy.stop()

    def run(*arguments):
        done = run_onceward(*arguments, "--ledger", ledger_url, "--json", env=os.environ | environment)
        return json.loads(done.stdout)

    def response(op, *flags):
        return run("operations", "show", operation_id(op), *flags)["response"]

    withheld = response(keyed)
    assert response(approved)["body"] == {"id": "ch_1", "card": "[redacted]"}
    assert withheld["body"] is None
    assert "--policy" in withheld["body_withheld"]
    assert response(keyed, "--policy", str(proxy.policy_file))["body"]["note"] == "paid with [redacted]"
    assert run("report")["duplicates"] == 2
