"""Writes that were observed count as recorded once observing is switched off."""

from contextlib import suppress

import httpx
import pytest

from tests.process.ledgers import age_operations, only_on
from tests.support import clock
from tests.support.proxy import post_and_lose, refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.virtual_clock

OBSERVING = {"observe": True}
RECOVERED = {
    "match": "POST /charges",
    "stamp": "stamp",
    "provider_key": {"header": "Idempotency-Key", "ttl": "24h"},
    "probe": {
        "path": "/found",
        "found": "reply.body.filter(each, each.stamp == op.id)",
        "absent": "true",
        "settle": "100ms",
    },
}


def test_a_retry_is_replayed(serve, policy, ledger_url, upstream):
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    assert [proxy.post("/pay", workflow="w", json={"a": 1}).json()["n"] for _ in range(2)] == [1, 2]
    proxy.restart(policy())
    replay = proxy.post("/pay", workflow="w", json={"a": 1})
    assert (replay.json(), replay.headers["idempotent-replayed"]) == ({"n": 2}, "true")
    assert [op["observed"] for op in proxy.operations()] == [True, True]


def test_only_the_route_with_the_setting_is_observed(serve, policy, ledger_url, upstream):
    routes = {
        "small": {"match": "POST /pay", "when": "args.amount < 10", "observe": True},
        "large": {"match": "POST /pay"},
        "denied": {"match": "POST /wipe", "kind": "deny", "observe": True},
    }
    proxy = serve(policy(routes=routes, unlisted="deny"), ledger_url)

    def twice(path, amount):
        return [proxy.post(path, workflow="w", json={"amount": amount}).json().get("n") for _ in range(2)]

    assert (twice("/pay", 5), twice("/pay", 50), twice("/wipe", 0)) == ([1, 2], [3, 3], [1, 2])
    assert refusal(proxy.post("/other", workflow="w"))[1] == "denied"
    assert refusal(proxy.post("/pay", workflow="w", json={}))[1] == "bad_request"


@pytest.mark.parametrize("route", [RECOVERED, {"match": "POST /charges", "safe_to_resend": True}])
def test_an_unknown_write_is_never_probed_or_resent(serve, policy, ledger_url, upstream, route):
    upstream.script("/charges", drop(), answer())
    upstream.script("/found", answer(body=[]))
    proxy = serve(policy(defaults=OBSERVING, routes={"charge": route}), ledger_url)
    post_and_lose(proxy, "/charges", workflow="w", json={})
    clock.sleep(1.5)
    proxy.restart(policy(routes={"charge": route}))
    clock.sleep(1.5)
    assert refusal(proxy.post("/charges", workflow="w", json={})) == (409, "outcome_unknown", "unknown")
    [op] = proxy.operations(needs_review=True)
    assert proxy.post(f"/_onceward/v1/operations/{op['id']}/verify").json()["present"] is None
    assert [each.path for each in upstream.all_arrivals if each.method == "POST"] == ["/charges"]

    proxy.decide(op["id"], "resolve", outcome="not_executed").raise_for_status()
    assert proxy.post("/charges", workflow="w", json={}).status_code == 200
    assert proxy.operation(op["id"])["observed"] is False
    assert ("stamp" in upstream.arrivals("/charges")[1].json()) == ("stamp" in route)


@pytest.mark.parametrize("status", [400, 429])
@pytest.mark.parametrize("step", [None, "pay"])
def test_a_duplicate_that_came_to_nothing_frees_nothing(serve, policy, ledger_url, upstream, status, step):
    upstream.script("/pay", answer(body={"id": "first"}), answer(status))
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    key = {"Idempotency-Key": "rent"}
    for amount in (174, 174, 174, "174.00"):
        proxy.post("/pay", workflow="w", step=step, json={"amount": amount}, headers=key)
    proxy.restart(policy())

    def pay(amount, **options):
        return proxy.post("/pay", **{"workflow": "w", "step": step} | options, json={"amount": amount})

    assert pay(174).json() == pay(174, workflow="other", headers=key).json() == {"id": "first"}
    assert pay("$174").status_code in (409, 422)
    assert len(upstream.all_arrivals) == 4


def test_a_rewording_that_succeeded_keeps_the_step(serve, policy, ledger_url, upstream):
    upstream.script("/pay", drop(), answer(body={"id": "second"}))
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    post_and_lose(proxy, "/pay", workflow="w", step="pay", json={"memo": "a"})
    proxy.post("/pay", workflow="w", step="pay", json={"memo": "b"})
    proxy.restart(policy())
    first, second = proxy.operations()
    assert (first["state"], second["state"], second["needs_review"]) == ("unknown", "succeeded", False)
    proxy.decide(first["id"], "resolve", outcome="not_executed").raise_for_status()
    assert proxy.post("/pay", workflow="w", step="pay", json={"memo": "b"}).json() == {"id": "second"}
    for memo in "ac":
        assert (
            refusal(proxy.post("/pay", workflow="w", step="pay", json={"memo": memo}))[1]
            == "arguments_changed"
        )
    assert len(upstream.all_arrivals) == 2


@pytest.mark.parametrize("outcome", ["succeeded", "not_executed"])
def test_a_lost_write_can_be_settled_after_its_retry_was_sent(serve, policy, ledger_url, upstream, outcome):
    upstream.script("/pay", drop(), answer(body={"id": "second"}))
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    post_and_lose(proxy, "/pay", workflow="w")
    proxy.post("/pay", workflow="w")
    proxy.restart(policy())
    assert proxy.decide(proxy.operations()[0]["id"], "resolve", outcome=outcome).json()["state"] == outcome
    assert proxy.operations(needs_review=True) == []
    assert proxy.post("/pay", workflow="w").json() == {"id": "second"}


def test_a_rewording_may_succeed_after_its_own_retry_has_taken_its_key(serve, policy, ledger_url, upstream):
    upstream.script("/pay", drop(), hold := Hold(), answer(429))
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    post_and_lose(proxy, "/pay", workflow="w", step="pay", json={"memo": "a"})
    with proxy.posting("/pay", workflow="w", step="pay", body={"memo": "b"}):
        upstream.wait_for("/pay", 2)
        eventually(lambda: len(proxy.operations()) == 2)  # Calls that overlap may be recorded in any order.
        proxy.post("/pay", workflow="w", step="pay", json={"memo": "b"})
        hold.release()
        eventually(
            lambda: [op["state"] for op in proxy.operations()] == ["unknown", "succeeded", "not_executed"]
        )


def test_a_success_after_a_failure_is_what_a_retry_gets(serve, policy, ledger_url, upstream):
    upstream.script("/pay", answer(402), answer(body={"id": "paid"}))
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    assert [proxy.post("/pay", workflow="w").status_code for _ in range(2)] == [402, 200]
    proxy.restart(policy())
    assert proxy.post("/pay", workflow="w").json() == {"id": "paid"}


def test_a_retry_at_an_enforcing_replica_waits_for_an_observed_write(serve, policy, ledger_url, upstream):
    upstream.script("/pay", hold := Hold(answer(body={"id": "paid"})))
    observing, enforcing = serve(policy(defaults=OBSERVING), ledger_url), serve(policy(), ledger_url)
    with observing.posting("/pay", workflow="w"):
        upstream.wait_for("/pay")
        clock.sleep(0.5)
    assert refusal(enforcing.post("/pay", workflow="w", wait=0, json={}))[1] == "in_progress"
    hold.release()
    assert enforcing.post("/pay", workflow="w", json={}).json() == {"id": "paid"}
    assert len(upstream.all_arrivals) == 1


def test_observed_writes_count_against_a_budget(serve, policy, ledger_url, upstream):
    routes = {"pay": {"match": "POST /pay", "budget": {"name": "calls", "max_calls": 2}}}
    proxy = serve(policy(defaults=OBSERVING, routes=routes), ledger_url)
    assert [proxy.post("/pay", workflow="w", json={"to": n}).status_code for n in range(3)] == [200] * 3
    proxy.restart(policy(routes=routes))
    assert refusal(proxy.post("/pay", workflow="w", json={"to": 3}))[1] == "budget_exceeded"


@pytest.mark.parametrize("step", [None, "pay"])
@only_on("sqlite")
def test_a_retry_that_has_gained_a_name_is_held(serve, policy, ledger_url, upstream, step):
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    proxy.post("/pay", json={"a": 1}).raise_for_status()
    proxy.restart(policy())

    def pay(workflow, **options):
        return proxy.post("/pay", workflow=workflow, step=step, json={"a": 1}, **options)

    held = pay("w")
    assert (refusal(held)[1:], held.json()["rule"]) == (("already_done", "done"), "observed_nameless")
    assert len(upstream.all_arrivals) == 1

    confirmed = pay("w", headers={"Onceward-Again": held.json()["again"]})
    assert [confirmed.json(), pay("w").json()] == [{"n": 2}] * 2

    age_operations(ledger_url, 601)
    assert pay("later").json() == {"n": 3}


@only_on("sqlite")
def test_an_unknown_call_with_no_name_holds_its_named_retry_until_resolved(
    serve, policy, ledger_url, upstream
):
    upstream.script("/pay", drop(), answer())
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    post_and_lose(proxy, "/pay")
    proxy.restart(policy())
    age_operations(ledger_url, 601)

    held = proxy.post("/pay", workflow="w")
    assert (refusal(held)[1], len(upstream.all_arrivals)) == ("outcome_unknown", 1)

    proxy.decide(held.json()["operation"], "resolve", outcome="not_executed").raise_for_status()
    assert proxy.post("/pay", workflow="w").status_code == 200


def test_a_call_with_no_name_still_holds_its_retry_after_a_named_try_came_to_nothing(
    serve, policy, ledger_url, upstream
):
    upstream.script("/pay", answer(), answer(429), answer())
    proxy = serve(policy(defaults=OBSERVING), ledger_url)
    assert [proxy.post("/pay", workflow=name).status_code for name in (None, "w")] == [200, 429]
    proxy.restart(policy())

    assert (refusal(proxy.post("/pay", workflow="w"))[1], len(upstream.all_arrivals)) == ("already_done", 2)


def test_a_call_with_no_name_does_not_answer_another_account_or_credential(
    serve, policy, ledger_url, upstream
):
    routes = {"pay": {"match": "POST /pay", "key": {"headers": ["X-Shop"]}}}
    ann = {"X-Shop": "a", "Authorization": "Bearer ann"}
    proxy = serve(policy(defaults=OBSERVING, routes=routes), ledger_url)
    for shop in "az":
        proxy.post("/pay", headers=ann | {"X-Shop": shop}).raise_for_status()
    proxy.restart(policy(routes=routes))

    other_shop = proxy.post("/pay", workflow="b", headers=ann | {"X-Shop": "b"})
    other_user = proxy.post("/pay", workflow="c", headers=ann | {"Authorization": "Bearer bob"})

    assert (other_shop.json(), refusal(other_user)[1]) == ({"n": 3}, "credential_changed")
    assert refusal(proxy.post("/pay", workflow="a", headers=ann))[1] == "already_done"


def test_no_deadline_undoes_an_observed_write(serve, policy, ledger_url, upstream):
    routes = {"pay": {"match": "POST /pay", "undo": {"method": "POST", "path": "/refunds"}}}
    proxy = serve(policy({"workflows": {"deadline": "200ms"}}, defaults=OBSERVING, routes=routes), ledger_url)
    proxy.post("/pay", workflow="w").raise_for_status()
    clock.sleep(2)
    assert [each.path for each in upstream.all_arrivals] == ["/pay"]


def test_going_back_to_observing_does_not_send_a_waiting_write_beside_its_retry(
    serve, policy, ledger_url, upstream
):
    routes = {"pay": {"match": "POST /pay", "approval": {}}}
    proxy = serve(policy(routes=routes), ledger_url)
    waiting = proxy.post("/pay", workflow="w", wait=0).json()["operation"]
    proxy.restart(policy(defaults=OBSERVING, routes=routes))
    assert proxy.post("/pay", workflow="w").json() == {"n": 1}
    assert proxy.decide(waiting, "approve").status_code == 409
    proxy.restart(policy(routes=routes))
    assert proxy.post("/pay", workflow="w").json() == {"n": 1}


@pytest.mark.real_process
def test_a_write_is_unknown_if_the_observing_proxy_is_killed(serve, policy, ledger_url, upstream):
    upstream.script("/pay", hold := Hold())
    proxy = serve(policy(), ledger_url, "--observe")
    with proxy.posting("/pay", workflow="w"):
        upstream.wait_for("/pay")
        eventually(proxy.operations)
        proxy.kill()
    hold.release()
    retry = serve(policy(), ledger_url).post("/pay", workflow="w", json={})
    assert (refusal(retry), len(upstream.all_arrivals)) == ((409, "outcome_unknown", "unknown"), 1)


@pytest.mark.parametrize("second", [drop(), answer()], ids=["lost", "succeeded"])
@pytest.mark.parametrize("name", ["step", "key"])
def test_a_name_stays_taken_until_every_try_has_had_no_effect(
    serve, policy, ledger_url, upstream, name, second
):
    upstream.script("/pay", drop(), drop(), second, answer())
    proxy = serve(policy(defaults=OBSERVING), ledger_url)

    def pay(number):
        if name == "step":
            return proxy.post("/pay", workflow="w", step="pay", json={"memo": number})
        return proxy.post("/pay", workflow=f"w{number}", headers={"Idempotency-Key": "rent"})

    for number in range(3):
        with suppress(httpx.TransportError):
            pay(number)
    proxy.restart(policy())
    unknown = proxy.operations(state="unknown")
    for op in unknown:
        pay(3)
        assert len(upstream.all_arrivals) == 3
        proxy.decide(op["id"], "resolve", outcome="not_executed").raise_for_status()
    pay(3)
    assert len(upstream.all_arrivals) == (4 if len(unknown) == 3 else 3)


@pytest.mark.parametrize("name", [{"step": "pay"}, {"headers": {"Idempotency-Key": "rent"}}])
def test_a_reworded_retry_cancels_a_waiting_write(serve, policy, ledger_url, upstream, name):
    routes = {"pay": {"match": "POST /pay", "approval": {}}}
    proxy = serve(policy(routes=routes), ledger_url)
    waiting = proxy.post("/pay", workflow="w", wait=0, json={"memo": "a"}, **name).json()["operation"]
    proxy.restart(policy(defaults=OBSERVING, routes=routes))
    assert proxy.post("/pay", workflow="w", json={"memo": "b"}, **name).json() == {"n": 1}
    assert proxy.decide(waiting, "approve").status_code == 409
    proxy.restart(policy(routes=routes))
    assert refusal(proxy.post("/pay", workflow="w", json={"memo": "c"}, **name))[1] == "arguments_changed"


def test_an_abort_undoes_neither_a_duplicate_nor_a_later_write(serve, policy, ledger_url, upstream):
    routes = {"pay": {"match": "POST /pay", "undo": {"method": "POST", "path": "/credits"}}}
    proxy = serve(policy(defaults=OBSERVING, routes=routes), ledger_url)
    for _ in range(2):
        proxy.post("/pay", workflow="twice", headers={"Idempotency-Key": "rent"})
    proxy.post("/pay", workflow="late", json={"to": 1})
    for workflow in ("twice", "late"):
        proxy.post(f"/_onceward/v1/workflows/{workflow}/abort", json={})
    upstream.wait_for("/credits", 2)
    proxy.post("/pay", workflow="late", json={"to": 2}).raise_for_status()
    eventually(lambda: len(proxy.operations(needs_review=True)) == 2)
    clock.sleep(2)
    assert len(upstream.arrivals("/credits")) == 2


def test_an_undo_leaves_the_intent_to_a_try_that_stands(serve, policy, ledger_url, upstream):
    key, undo = {"intent": ["order"], "scope": "global"}, {"method": "POST", "path": "/credits"}
    routes = {"pay": {"match": "POST /pay", "key": key, "undo": undo}}
    proxy = serve(policy(defaults=OBSERVING, routes=routes), ledger_url)
    for workflow in "ab":
        proxy.post("/pay", workflow=workflow, json={"order": 1, "memo": workflow})
    proxy.restart(policy(routes=routes))
    assert proxy.post("/_onceward/v1/workflows/a/abort", json={}).json()["state"] == "compensated"
    assert refusal(proxy.post("/pay", workflow="b", json={"order": 1, "memo": "c"}))[1] == "arguments_changed"


def test_a_restart_sets_a_state_that_an_observed_duplicate_has_changed(serve, policy, ledger_url, upstream):
    proxy = serve(policy(defaults=OBSERVING), ledger_url)

    def launch(run, *states):
        for state in states:
            headers = {"Onceward-Workflow": "w", "Onceward-Run": run}
            proxy.http.put(f"{proxy.url}/light", json={"to": state}, headers=headers).raise_for_status()

    launch("first", "on", "off")
    launch("second", "on")
    proxy.restart(policy())
    launch("third", "on", "off")
    assert [each.json()["to"] for each in upstream.all_arrivals] == ["on", "off", "on", "off"]
