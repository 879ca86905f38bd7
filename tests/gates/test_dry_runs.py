"""A dry run changes no row and sends no write, and its decision is the real call's."""

from collections import Counter
from random import Random

import pytest

from tests.gates.calls import ASYNC, DRY_RUN, tables, workflow_url
from tests.proxy.answers import verdict
from tests.support.upstream import answer

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

# Nothing here moves in the background, so only a call can change a row.
POLICY = """
    version: 1
    upstreams:
      shop:
        url: ${UPSTREAM}
        routes:
          pay:
            match: POST /pay
            require: [{that: args.n != 1}]
            budget: {sum: args.n, max_sum: 8}
            approval: {when: args.n == 4}
          ship: {match: POST /ship, after: [pay], before: {path: /stock, that: args.n <= reply.body.left}}
          mail: {match: POST /mail, deliver: on_commit, budget: {max_calls: 3, per: 1h}}
          chat: {match: POST /chat, kind: record}
          search: {match: GET /search, max_repeats: 1}
          wipe: {match: POST /wipe, kind: deny}
      fragile: {url: "${UPSTREAM}", breaker: {failures: 2, cooldown: 1h}}
"""
CALLS = [
    *[("POST", f"/shop/{name}") for name in ("pay", "pay", "pay", "ship", "ship", "mail", "chat", "wipe")],
    ("GET", "/shop/search"),
    ("POST", "/fragile/flaky"),
    ("GET", "/fragile/flaky"),
]
RARE_HEADERS = [
    {"Onceward-Sequence": "1"},
    {"Onceward-Sequence": "2"},
    {"Onceward-Deadline": "2001-01-01T00:00:00Z"},
    {"Onceward-Parent": "parent"},
]


def random_call(random, workflow):
    method, path = random.choice(CALLS)
    return {
        "method": method,
        "path": path,
        "workflow": workflow,
        "step": random.choice([None, None, "a", "b"]),
        "wait": 0,
        "headers": random.choice([{}] * 12 + RARE_HEADERS),
        "json": {"n": random.randrange(1, 6)} if method == "POST" else None,
    }


def decision_of(real, was_sent):
    if was_sent:
        return "send"
    return "queue" if real.status_code == 202 else verdict(real).replace("replayed", "replay")


def test_a_dry_run_foretells_any_call_and_leaves_no_trace(proxy, upstream, module_ledger_url):
    random, seen = Random(5), Counter()
    upstream.script("/stock", answer(body={"left": 3}))

    def sends():
        return sum(each.path != "/stock" for each in upstream.all_arrivals)

    for number in range(240):
        workflow = f"order-{number // 40}"
        if number % 40 == 34:
            proxy.post(workflow_url(workflow, "pause")).raise_for_status()
        call = random_call(random, workflow)
        reply = answer(random.choice([200] * 6 + [402, 429, 500]))
        upstream.script("/pay", reply)
        upstream.script("/flaky", answer(200 if number < 160 else 500))
        rows, sent = tables(module_ledger_url), sends()

        dry = proxy.request(**call | {"headers": call["headers"] | DRY_RUN})

        assert (dry.status_code, sends()) == (200, sent), call
        assert tables(module_ledger_url) == rows, call
        real = proxy.request(**call)
        assert dry.json()["decision"] == decision_of(real, sends() > sent), call
        seen[dry.json()["decision"]] += 1

    assert set(seen) >= {
        *("send", "replay", "queue", "denied", "budget_exceeded", "out_of_order", "loop_detected"),
        *("circuit_open", "approval_required", "arguments_changed", "outcome_unknown", "workflow_paused"),
    }


@pytest.mark.real_process
def test_a_dry_run_names_the_operation_or_the_reason(proxy, upstream, case):
    def call(headers, n=2):
        return proxy.post("/shop/pay", workflow=case, headers=headers, json={"n": n})

    assert call(DRY_RUN | ASYNC).json()["decision"] == "queue"
    assert "args.n != 1" in call(DRY_RUN, n=1).json()["message"]
    assert verdict(call({"Onceward-Dry-Run": "yes"})) == "bad_request"
    assert call(DRY_RUN).json()["operation"] == call({}).headers["onceward-operation"]
