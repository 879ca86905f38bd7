"""What expires, what does not, and that the record still holds afterwards."""

import json

import pytest

from onceward.model.pages import PAGE_ROWS
from tests.process.ledgers import quick_on
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually
from tests.upkeep.shop import LATER, act, count, start, succeeds, workflow_when

KEY = "k" * 32


def has_bodies(ledger_url, reply):
    return count(ledger_url, "payloads", f"id LIKE '{operation_id(reply)}/%'") > 0


@quick_on("postgres")
def test_bodies_expire_by_themselves_unless_something_still_needs_them(serve, upstream, ledger_url, case):
    proxy = start(serve, upstream, ledger_url, more="retention: {bodies: 1s}")
    upstream.script(f"/lost/{case}", drop())
    needed = [
        proxy.post(f"/{name}/{case}", workflow=name) for name in ("book", "reserve", "lost", "approved")
    ]
    plain = proxy.post(f"/plain/{case}", workflow="book", step="s", json={"n": 1})

    eventually(lambda: not has_bodies(ledger_url, plain))

    retry, reworded = (proxy.post(f"/plain/{case}", workflow="book", step="s", json={"n": n}) for n in (1, 2))
    assert refusal(retry) == (410, "result_unavailable", "done")
    assert refusal(reworded) == (422, "arguments_changed", "done")
    assert len(upstream.arrivals(f"/plain/{case}")) == 1
    assert proxy.operation(plain)["args"] is None
    for method, action in (("GET", "response"), ("POST", "verify")):
        asked = proxy.request(method, f"/_onceward/v1/operations/{operation_id(plain)}/{action}")
        assert refusal(asked) == (410, "result_unavailable", "done")
    assert proxy.admin("POST", "/v1/workflows/book/migrate").status_code == 200
    assert all(has_bodies(ledger_url, each) for each in needed)

    act(proxy, "reserve", "commit")
    act(proxy, "book", "abort")
    assert upstream.wait_for(f"/cancel/{case}")[0].json() == {"id": 1}
    workflow_when(proxy, "reserve", state="committed")
    eventually(lambda: not has_bodies(ledger_url, needed[1]))
    succeeds("audit", "verify", ledger=ledger_url)


@pytest.mark.virtual_clock
def test_a_queued_call_whose_request_expired_is_freed_for_its_callers_retry(
    serve, upstream, ledger_url, case
):
    proxy = start(serve, upstream, ledger_url, more="retention: {bodies: 1s}")
    upstream.script(
        f"/{case}", answer(body={"data": {"pay": None}, "errors": [{"type": "NOT_FOUND"}]}), answer()
    )
    call = {"workflow": case, "json": {"query": "mutation { pay }"}}
    accepted = proxy.post(f"/{case}", headers=LATER, **call)
    eventually(lambda: not has_bodies(ledger_url, accepted))

    verdict = {"outcome": "not_executed", "reason": "Checked."}
    resolved = proxy.admin("POST", f"/v1/operations/{operation_id(accepted)}/resolve", json=verdict)

    assert resolved.json()["state"] == "not_executed"
    assert proxy.post(f"/{case}", **call).headers["onceward-state"] == "succeeded"
    assert len(upstream.arrivals(f"/{case}")) == 2


@pytest.mark.quick_on_sqlite
def test_prune_with_keys_removes_whole_workflows_and_an_earlier_head_still_holds(
    serve, upstream, ledger_url, case
):
    counted = "      counted: {match: GET /counted, max_repeats: 5}"
    proxy = start(serve, upstream, ledger_url, more=counted, key=KEY)
    upstream.script(f"/lost/{case}", drop())
    for name in ("plain", "book", "lost"):
        proxy.post(f"/{name}/{case}", workflow=name)
    proxy.post(f"/book/{case}", workflow="child", headers={"Onceward-Parent": "plain"})
    proxy.get("/counted", workflow="plain")
    step = {"step": "a", "upstream": "api", "method": "POST", "path": "/x"}
    proxy.request("PUT", "/_onceward/v1/workflows/plan", json={"steps": [step]})
    for name, action in (("child", "abort"), ("plan", "run"), ("paused", "pause")):
        act(proxy, name, action).raise_for_status()
    eventually(lambda: count(ledger_url, "chain") == count(ledger_url, "events"))
    head = json.loads(succeeds("audit", "verify", "--json", ledger=ledger_url, key=KEY))["head"]

    printed = succeeds("ledger", "prune", "--keys", "1ms", ledger=ledger_url, key=KEY)

    assert printed.splitlines()[1:] == ["Operations removed: 4", "Workflows removed: 3", "Tallies removed: 1"]
    assert [op["workflow"] for op in proxy.operations()] == ["book", "lost"]
    assert count(ledger_url, "workflows", "name = 'paused'") == 1
    assert count(ledger_url, "payloads", "id NOT LIKE 'definition/%'") == 3
    assert "idempotent-replayed" not in proxy.post(f"/plain/{case}", workflow="plain").headers
    report = json.loads(succeeds("audit", "verify", "--json", "--head", head, ledger=ledger_url, key=KEY))
    assert report["pruned"] > 0


@pytest.mark.quick_on_sqlite
def test_a_workflow_of_many_pages_goes_whole_or_stays_whole(serve, upstream, ledger_url, case):
    proxy = start(serve, upstream, ledger_url)
    upstream.script(f"/lost/{case}", drop())
    for workflow in ("goes", "stays"):
        proxy.post(f"/reserve/{case}", workflow=workflow).raise_for_status()
        for number in range(PAGE_ROWS + 5):
            proxy.post(f"/plain/{case}", workflow=workflow, step=str(number)).raise_for_status()
    proxy.post(f"/lost/{case}", workflow="stays")
    act(proxy, "goes", "commit")
    workflow_when(proxy, "goes", state="committed")
    proxy.stop()

    succeeds("ledger", "prune", "--keys", "1ms", ledger=ledger_url)

    assert count(ledger_url, "workflows") == 1
    assert count(ledger_url, "operations") == PAGE_ROWS + 7
    assert count(ledger_url, "pointers", "workflow_id NOT IN (SELECT id FROM onceward_workflows)") == 0
    succeeds("audit", "verify", ledger=ledger_url)
