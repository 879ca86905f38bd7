"""`require`, `before`, `after`, `max_repeats` and the sequence: what they stop, and what they say."""

import pytest

from tests.gates.calls import at_once, message, workflow_url
from tests.proxy.answers import verdict, verdicts
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      bank:
        url: ${UPSTREAM}
        routes:
          pay: {match: "POST /pay/{case}"}
      shop:
        url: ${UPSTREAM}
        mount: /
        routes:
          order:
            match: POST /order/{case}
            require:
              - {that: args.currency == "usd", message: Order in usd.}
              - {that: args.count <= 10}
          greet:
            match: POST /greet/{case}
            require: [{that: size(workflow.operations) == 0, message: Greet before anything else.}]
          lookup:
            match: POST /lookup/{case}
            kind: read
            require: [{that: args.limit <= 50, message: Ask for at most 50.}]
          rename:
            match: PUT /name/{case}
            before:
              path: /current/{{ path.case }}
              that: reply.status == 200 && !reply.body.locked
              message: Unlock it first.
            require: [{that: before.body.name != args.name, message: Choose another name.}]
            undo: {method: POST, path: "/restore/{{ path.case }}", json: {name: "{{ before.body.name }}"}}
          pack: {match: "POST /pack/{case}"}
          ship: {match: "POST /ship/{case}", after: [pack, bank.pay]}
          track: {match: "GET /track/{case}", after: [pack]}
          search: {match: "GET /search/{case}", max_repeats: 3}
"""


@pytest.mark.real_process
def test_require_denies_with_its_message_and_stores_nothing(proxy, upstream, case):
    def order(**fields):
        return proxy.post(f"/order/{case}", workflow=case, step="order", json=fields)

    wrong, many, missing = order(currency="eur", count=1), order(currency="usd", count=11), order(count=1)

    assert {refusal(each) for each in (wrong, many, missing)} == {(403, "denied", "none")}
    assert "Order in usd." in message(wrong)
    assert wrong.json()["rule"] == 'args.currency == "usd"'
    assert "args.count <= 10" in message(many)
    assert "could not be checked" in message(missing)
    assert proxy.operations(workflow=case) == []
    assert verdict(order(currency="usd", count=10)) == "sent"
    assert len(upstream.arrivals(f"/order/{case}")) == 1


def test_a_rule_on_the_workflow_holds_in_a_race_and_blocks_no_replay(replicas, upstream, case):
    def greet(n):
        return replicas[n % 2].post(f"/greet/{case}", workflow=case, step=f"greet-{n}", json={})

    first, again = verdicts(at_once(20, greet)), verdicts(at_once(20, greet))

    assert sorted(first) == ["denied"] * 19 + ["sent"]
    assert again[first.index("sent")] == "replayed"
    assert len(upstream.arrivals(f"/greet/{case}")) == 1


def test_require_guards_a_read(proxy, upstream, case):
    greedy, modest = (proxy.post(f"/lookup/{case}", json={"limit": limit}) for limit in (51, 50))

    assert verdicts([greedy, modest]) == ["denied", "sent"]
    assert [each.json() for each in upstream.arrivals(f"/lookup/{case}")] == [{"limit": 50}]


def test_before_is_asked_each_time_until_the_write_is_sent_and_never_for_a_replay(proxy, upstream, case):
    upstream.script(
        f"/current/{case}",
        answer(body={"locked": True, "name": "old"}),
        answer(body={"locked": False, "name": "new"}),
        answer(body=b"<html>"),
        answer(500),
        answer(body={"locked": False, "name": "old"}),
        answer(body={"locked": True, "name": "new"}),
    )

    answers = [proxy.request("PUT", f"/name/{case}", workflow=case, json={"name": "new"}) for _ in range(6)]

    assert verdicts(answers) == ["denied"] * 4 + ["sent", "replayed"]
    assert "Unlock it first." in message(answers[0])
    assert "Choose another name." in message(answers[1])
    assert len(upstream.arrivals(f"/current/{case}")) == 5
    assert len(upstream.arrivals(f"/name/{case}")) == 1


def test_a_write_whose_before_is_not_answered_is_not_sent(proxy, upstream, case):
    upstream.script(f"/current/{case}", drop())

    refused = proxy.request("PUT", f"/name/{case}", workflow=case, json={"name": "new"})

    assert refusal(refused) == (502, "upstream_unreachable", "none")
    assert upstream.arrivals(f"/name/{case}") == []


def test_an_undo_restores_the_value_that_before_read(proxy, upstream, case):
    upstream.script(f"/current/{case}", answer(body={"locked": False, "name": "old"}))
    proxy.request("PUT", f"/name/{case}", workflow=case, json={"name": "new"})

    assert proxy.post(workflow_url(case, "abort")).json()["state"] == "compensated"
    assert [each.json() for each in upstream.arrivals(f"/restore/{case}")] == [{"name": "old"}]


def test_after_needs_a_success_of_each_route_in_this_workflow(proxy, upstream, case):
    upstream.script(f"/pay/{case}", answer(402), answer(500), answer(200))

    def ship(workflow=case):
        return proxy.post(f"/ship/{case}", workflow=workflow, json={})

    assert refusal(early := ship()) == (409, "out_of_order", "none")
    assert "shop.pack and bank.pay" in message(early)
    assert verdict(proxy.get(f"/track/{case}", workflow=case)) == "out_of_order"
    proxy.post(f"/pack/{case}", workflow=case)
    assert verdict(proxy.get(f"/track/{case}", workflow=case)) == "sent"
    for step in ("declined", "unknown", "paid"):
        assert ship().json()["missing"] == ["bank.pay"]
        proxy.post(f"/bank/pay/{case}", workflow=case, step=step)

    assert verdicts([ship(), ship(f"{case}-other")]) == ["sent", "out_of_order"]
    assert verdict(proxy.post(f"/ship/{case}", headers={"Idempotency-Key": case})) == "identity_missing"
    assert len(upstream.arrivals(f"/ship/{case}")) == 1


def test_max_repeats_counts_the_identical_read_across_replicas(replicas, upstream, case):
    spellings = ("q=tea&page=1", "page=1&q=t%65a")

    answers = at_once(12, lambda n: replicas[n % 2].get(f"/search/{case}?{spellings[n // 6]}", workflow=case))

    assert sorted(verdicts(answers)) == ["loop_detected"] * 9 + ["sent"] * 3
    assert len(upstream.arrivals(f"/search/{case}")) == 3
    stopped = next(each for each in answers if each.status_code == 403)
    assert "max_repeats (3)" in message(stopped)
    assert stopped.headers["x-should-retry"] == "false"
    assert verdict(replicas[0].get(f"/search/{case}?q=tea&page=2", workflow=case)) == "sent"
    assert verdict(replicas[0].get(f"/search/{case}?q=tea&page=1", workflow=f"{case}-other")) == "sent"


def numbered(proxy, case, number, method="POST", **options):
    headers = {"Onceward-Sequence": str(number)}
    return proxy.request(method, f"/{case}?n={number}", workflow=case, headers=headers, **options)


def test_steps_sent_as_3_1_2_arrive_as_1_2_3(replicas, upstream, case):
    first = Hold()
    upstream.script(f"/{case}", first, answer())

    with clock.thread_pool(3) as callers:
        calls = [callers.submit(numbered, replicas[n % 2], case, n) for n in (3, 1)]
        upstream.wait_for(f"/{case}")
        calls.append(callers.submit(numbered, replicas[0], case, 2))
        assert verdict(numbered(replicas[1], case, 2, wait=1)) == "out_of_order"
        first.release()

    assert verdicts(call.result() for call in calls) == ["sent"] * 3
    assert [each.target[-1] for each in upstream.arrivals(f"/{case}")] == ["1", "2", "3"]


def test_a_step_that_is_a_replay_moves_the_sequence_on_only_in_its_turn(proxy, upstream, case):
    def first_again(number):
        return proxy.post(f"/{case}?n=1", workflow=case, headers={"Onceward-Sequence": str(number)})

    assert verdicts([first_again(1), first_again(3)]) == ["sent", "replayed"]
    assert verdict(numbered(proxy, case, 4, wait=0)) == "out_of_order"
    assert verdicts([first_again(2), numbered(proxy, case, 3, wait=0)]) == ["replayed", "sent"]


def test_only_a_success_moves_the_sequence_on_and_a_read_can_be_a_step(proxy, upstream, case):
    upstream.script(f"/{case}", answer(404), answer())

    assert numbered(proxy, case, 1, "GET").status_code == 404
    early = numbered(proxy, case, 2, wait=0)
    assert refusal(early) == (409, "out_of_order", "none")
    assert "call 1 has not succeeded" in message(early)
    assert verdict(numbered(proxy, case, 3, "GET", wait=0)) == "out_of_order"

    in_order = [numbered(proxy, case, n, method) for n, method in ((1, "GET"), (2, "POST"), (3, "GET"))]
    assert verdicts([*in_order, numbered(proxy, case, 2)]) == ["sent", "sent", "sent", "replayed"]
    assert {verdict(numbered(proxy, case, bad)) for bad in (0, -1, "1.5", "two", 10**30)} == {"bad_request"}
