"""Callers: how they prove who they are, and that each has a world of its own."""

import json

import pytest
from typer.testing import CliRunner

from onceward.cli import app
from onceward.client import Client
from tests.access.console import ROOT, signed_in
from tests.access.people import ANN, API, BOB, UPSTREAM_KEY, VIEWER, bearer, token
from tests.support.proxy import operation_id, refusal

pytestmark = pytest.mark.quick_on_sqlite


def test_nothing_is_routed_without_a_callers_token(proxy, upstream, case):
    wrong = [{}, token(ANN[:-1]), token(ANN + "0"), token(b"\xff" * 40), {"Authorization": f"Basic {ANN}"}]
    wrong += [token(proxy.token), bearer(VIEWER), token("wrong") | bearer(ANN)]
    paths = [f"/held/{case}", f"/_w/w/own/{case}", "/nowhere", "/_w/", f"{API}/nothing"]

    answers = [
        proxy.request(method, path, workflow=case, headers=headers | {"Onceward-Nonsense": "1"})
        for headers in wrong
        for path in paths
        for method in ("GET", "POST")
    ]

    assert {refusal(answer)[:2] for answer in answers} == {(401, "unauthenticated")}
    assert upstream.arrivals(f"/{case}") == []


def test_a_bearer_token_counts_only_where_the_proxy_holds_the_upstreams(proxy, upstream, case):
    held = proxy.post(f"/held/{case}", workflow=case, headers=bearer(ANN))
    again = proxy.post(f"/held/{case}", workflow=case, headers=token(ANN))
    own = proxy.post(f"/own/{case}", workflow=case, headers=bearer(ANN))

    assert (held.status_code, again.headers["idempotent-replayed"]) == (200, "true")
    assert proxy.get(f"{API}/operations/{operation_id(held)}", headers=bearer(ANN)).status_code == 200
    assert refusal(own) == (401, "unauthenticated", "unknown")
    assert "Onceward-Token" in own.json()["message"]
    assert [each.headers["Authorization"] for each in upstream.arrivals(f"/{case}")] == [
        f"Bearer {UPSTREAM_KEY}"
    ]


def test_the_token_is_not_forwarded_in_any_header_but_the_callers_own_credential_is(proxy, upstream, case):
    proxy.post(f"/own/{case}", workflow=case, headers=token(ANN) | bearer("mine") | {"X-Key": ANN})
    proxy.get(f"/own/{case}", headers=token(ANN) | bearer(ANN))
    proxy.get(f"/own/{case}", headers=token(ANN) | bearer(BOB))

    arrivals = upstream.arrivals(f"/{case}")
    assert [each.headers["Authorization"] for each in arrivals] == ["Bearer mine", None, None]
    assert not any(ANN in str(each.headers) for each in arrivals)


def test_each_caller_has_its_own_keys_intents_and_budgets(proxy, upstream, case):
    def calls(headers):
        return [
            proxy.post(f"/held/{case}", workflow=case, headers=headers),
            proxy.post(f"/held/{case}", headers=headers | {"Idempotency-Key": case}),
            proxy.post(f"/held/orders/{case}", json={"order": case}, headers=headers),
            proxy.post(f"/held/capped/{case}", workflow=case, headers=headers),
        ]

    answers = calls(token(ANN)) + calls(token(BOB))
    over_budget = proxy.post(f"/held/capped/{case}", workflow=f"{case}-2", headers=token(BOB))

    assert [answer.json() for answer in answers] == [{"n": n} for n in (1, 2, 1, 1, 3, 4, 2, 2)]
    assert refusal(over_budget) == (403, "budget_exceeded", "none")


def test_anothers_work_looks_like_none_and_cannot_be_steered(proxy, upstream, case):
    made = operation_id(proxy.post(f"/held/bookings/{case}", workflow=case, headers=token(ANN)))

    theirs = proxy.get(f"{API}/operations/{made}", headers=token(BOB))
    nobodys = proxy.get(f"{API}/operations/00000000-0000-4000-8000-000000000000", headers=token(BOB))
    proxy.post(f"/held/{case}", workflow=f"{case}-child", headers=token(BOB) | {"Onceward-Parent": case})
    proxy.post(f"{API}/workflows/{case}/abort", wait=0, headers=token(BOB))

    assert (theirs.status_code, theirs.json()) == (404, nobodys.json())
    workflow = proxy.get(f"{API}/workflows/{case}", headers=token(ANN)).json()
    assert (workflow["state"], workflow["children"], len(workflow["operations"])) == ("open", [], 1)
    assert upstream.arrivals(f"/cancel/{case}") == []


def test_upstreams_bind_calls_plans_and_the_listing(proxy, upstream, case):
    first = {"step": "a", "upstream": "held", "method": "POST", "path": f"/{case}"}
    second = {"step": "b", "upstream": "own", "method": "POST", "path": "/x/{{ steps.a.body.n }}"}

    answers = [
        proxy.post(f"/own/{case}", workflow=case, headers=token(BOB)),
        proxy.get(f"/own/{case}", headers=token(BOB)),
        proxy.request("PUT", f"{API}/workflows/{case}", json={"steps": [first, second]}, headers=token(BOB)),
    ]

    assert [refusal(answer)[:2] for answer in answers] == [(403, "denied")] * 3
    assert upstream.arrivals(f"/{case}") == []
    listed = [proxy.get(f"{API}/upstreams", headers=token(each)).json()["data"] for each in (ANN, BOB)]
    assert [[each["name"] for each in listing] for listing in listed] == [["own", "held"], ["held"]]


def test_an_undo_is_the_policys_call_and_may_go_to_any_upstream(proxy, upstream, case):
    proxy.post(f"/held/bookings/{case}", workflow=case, headers=token(BOB))

    workflow = proxy.post(f"{API}/workflows/{case}/abort", headers=token(BOB)).json()

    assert workflow["state"] == "compensated"
    assert [op["caller"] for op in workflow["operations"]] == ["bob", "bob"]
    assert len(upstream.arrivals(f"/cancel/{case}")) == 1


def test_a_token_takes_the_place_of_the_loopback_check(proxy, case):
    assert proxy.get(f"/held/{case}", headers=token(ANN) | {"Host": "onceward.test"}).status_code == 200


def test_operators_see_whose_it_is_and_filter_by_that(proxy, case):
    for each in (ANN, BOB):
        proxy.post(f"/held/{case}", workflow=case, headers=token(each))

    def run(*arguments):
        environment = {"ONCEWARD_OPERATOR_TOKEN": proxy.token, "ONCEWARD_ADMIN_LISTEN": proxy.admin_url}
        return CliRunner().invoke(app, arguments, env=environment).output

    assert [op["caller"] for op in proxy.operations(workflow=case, caller="bob")] == ["bob"]
    assert [op["caller"] for op in proxy.operations(workflow=case)] == ["ann", "bob"]
    assert proxy.operations(caller="nobody") == []
    for noun in ("operations", "workflows"):
        listing = json.loads(run(noun, "list", "--caller", "ann", "--json"))
        assert {each["caller"] for each in listing["data"]} == {"ann"}
        assert [line.split()[0] for line in run(noun, "list").splitlines()[:3]] == ["CALLER", "bob", "ann"]
    for path in ("/v1/operations", "/v1/workflows", f"/v1/workflows/{case}"):
        assert proxy.admin("GET", path, params={"caller": "a\0"}).json()["code"] == "bad_request"


def test_the_console_lists_a_workflows_operations_whichever_caller_made_them(proxy, case):
    made = [
        operation_id(proxy.post(f"/held/{case}", workflow=case, headers=token(each))) for each in (ANN, BOB)
    ]

    with signed_in(proxy, VIEWER) as browser:
        page = browser.get(f"{ROOT}/operations", params={"workflow": case}).text

    assert [each in page for each in made] == [True, True]


def test_an_operator_must_say_whose_workflow_is_meant_only_where_several_have_the_name(proxy, case):
    def pause(**query):
        return proxy.admin("POST", f"/v1/workflows/{case}/pause", params=query).json()

    assert proxy.admin("POST", f"/v1/workflows/{case}/abort").json()["code"] == "not_found"
    proxy.post(f"/held/{case}", workflow=case, headers=token(ANN))
    assert pause()["caller"] == "ann"
    assert pause(caller="anne")["code"] == "not_found"
    proxy.post(f"/held/{case}", workflow=case, headers=token(BOB))
    assert pause()["message"].endswith("ann, bob.")
    assert pause(caller="bob")["caller"] == "bob"


def test_the_python_client_signs_in_with_its_token(proxy, case):
    with Client(proxy.url, token=ANN) as client:
        assert client.post(f"/_w/{case}/held/{case}").json() == {"n": 1}
