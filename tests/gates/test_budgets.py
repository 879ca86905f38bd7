"""A budget counts whatever has, or may yet have, an effect, and nothing else."""

from datetime import datetime
from itertools import count

import pytest

from tests.gates.calls import at_once, message, workflow_url
from tests.proxy.answers import verdict, verdicts
from tests.support.proxy import refusal
from tests.support.upstream import answer
from tests.support.waiting import eventually

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          pay:
            match: POST /pay/{case}
            budget: {name: money, sum: args.amount, max_sum: 100}
            approval: {when: has(args.risky)}
            undo: {method: POST, path: "/refund/{{ path.case }}"}
          tip: {match: "POST /tip/{case}", budget: {name: money, sum: args.amount, max_sum: 100}}
          cents: {match: "POST /cents/{case}", budget: {sum: args.amount, max_sum: 0.3}}
          mail: {match: "POST /mail/{case}", budget: {max_calls: 7}}
          daily: {match: "POST /daily/{case}", budget: {max_calls: 5, per: 24h}}
          brief: {match: "POST /brief/{case}", budget: {max_calls: 1, per: 1s}}
"""
STEPS = count()


@pytest.fixture
def pay(proxy, case):
    """Each call is a new step."""

    def call(amount, route="pay", workflow=case, headers=None, **fields):
        body = {"amount": amount, **fields}
        return proxy.post(
            f"/{route}/{case}", workflow=workflow, step=f"s{next(STEPS)}", headers=headers, json=body
        )

    return call


@pytest.mark.parametrize(("route", "allowed"), [("pay", 6), ("mail", 7)])
@pytest.mark.real_process
def test_fifty_racing_writes_in_one_tree_never_exceed_its_budget(replicas, upstream, case, route, allowed):
    def write(n):
        return replicas[n % 2].post(
            f"/{route}/{case}",
            workflow=f"{case}-{n % 5}",
            step=f"s{n}",
            headers={"Onceward-Parent": case},
            json={"amount": 15},
        )

    first, again = verdicts(at_once(50, write)), verdicts(at_once(50, write))

    assert sorted(first) == ["budget_exceeded"] * (50 - allowed) + ["sent"] * allowed
    assert again == ["replayed" if each == "sent" else each for each in first]
    assert len(upstream.arrivals(f"/{route}/{case}")) == allowed


def test_a_budget_with_per_holds_over_all_of_a_callers_workflows(replicas, upstream, case):
    upstream.script(f"/daily/{case}", answer(402), answer())
    assert replicas[0].post(f"/daily/{case}", workflow=case).status_code == 402

    answers = at_once(50, lambda n: replicas[n % 2].post(f"/daily/{case}", workflow=f"{case}-{n}"))

    assert sorted(verdicts(answers)) == ["budget_exceeded"] * 45 + ["sent"] * 5
    assert len(upstream.arrivals(f"/daily/{case}")) == 1 + 5


def test_a_call_stops_counting_once_its_period_is_over(pay, proxy, case):
    pay(1, "brief")

    eventually(lambda: verdict(pay(1, "brief")) == "sent")

    first, second = (op["created_at"] for op in proxy.operations(workflow=case))
    assert (datetime.fromisoformat(second) - datetime.fromisoformat(first)).total_seconds() >= 0.999


def test_routes_share_a_budget_by_name_and_a_refusal_says_what_is_left(pay):
    pay(60)
    refused = pay(40.5, "tip")

    assert refusal(refused) == (403, "budget_exceeded", "none")
    assert refused.json()["budget"] == "money"
    assert "max_sum 100 in this workflow; 40 is left, and this needs 40.5" in message(refused)
    assert verdicts([pay(40, "tip"), pay(0), pay(0.01)]) == ["sent", "sent", "budget_exceeded"]


def test_sums_are_exact_decimals(pay):
    answers = [pay(amount, "cents") for amount in (0.1, "0.1", 0.1, "0.00000000000000000000000000000001")]

    assert verdicts(answers) == ["sent", "sent", "sent", "budget_exceeded"]


def test_no_odd_amount_frees_or_dodges_a_budget(pay, proxy, upstream, case):
    odd = [-1, -0.5, "-1", None, True, "", "ten", "NaN", "Infinity", "1e2", " 1", "\u0663", [1], {"n": 1}]
    as_written = [b"{}", b'{"amount": 1e999}', b'{"amount": -1e-999}', b'{"amount": NaN}']
    as_written.append(b'{"amount": 1, "amount": 500}')
    json = {"Content-Type": "application/json"}

    answers = [pay(amount) for amount in odd]
    written = [proxy.post(f"/pay/{case}", workflow=case, headers=json, content=each) for each in as_written]

    assert verdicts(answers) == ["denied"] * len(odd)
    assert "the budget `money` needs an amount" in message(answers[0])
    assert verdicts(written) == ["denied"] * 3 + ["bad_request"] * 2
    assert verdicts([pay(10**30), pay(100), pay(1)]) == ["budget_exceeded", "sent", "budget_exceeded"]
    assert len(upstream.arrivals(f"/pay/{case}")) == 1


def test_only_a_call_that_is_known_to_have_had_no_effect_gives_its_share_back(pay, proxy, upstream, case):
    upstream.script(f"/pay/{case}", answer(402), answer(429), answer(500), answer())

    assert [pay(100).status_code for _ in range(2)] == [402, 429]
    unknown = pay(100)
    assert verdicts([unknown, pay(1)]) == ["outcome_unknown", "budget_exceeded"]

    proxy.decide(unknown, "resolve", outcome="not_executed").raise_for_status()
    assert verdicts([pay(100), pay(1)]) == ["sent", "budget_exceeded"]


def test_a_write_that_waits_counts_until_it_is_cancelled(pay, proxy):
    waiting = pay(100, risky=True)
    assert verdicts([waiting, pay(1)]) == ["approval_required", "budget_exceeded"]

    proxy.decide(waiting, "deny").raise_for_status()

    assert verdicts([pay(100), pay(1)]) == ["sent", "budget_exceeded"]


def test_an_undo_returns_its_share_to_the_tree(pay, proxy, case):
    pay(30)
    pay(70, workflow=f"{case}-child", headers={"Onceward-Parent": case})
    assert verdict(pay(1)) == "budget_exceeded"

    assert proxy.post(workflow_url(f"{case}-child", "abort")).json()["state"] == "compensated"

    assert verdicts([pay(71), pay(70)]) == ["budget_exceeded", "sent"]


def test_a_workflow_that_joins_a_tree_brings_what_it_has_spent(pay, case):
    child = {"workflow": f"{case}-child", "headers": {"Onceward-Parent": case}}
    pay(30)
    pay(60, workflow=f"{case}-child")

    assert verdicts([pay(11, **child), pay(10, **child), pay(1)]) == [
        "budget_exceeded",
        "sent",
        "budget_exceeded",
    ]
