"""One decision on several operations applies to each as the operator saw it, and only once."""

import uuid

import pytest

from tests.support.clock import thread_pool
from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          guarded: {match: "POST /guarded/{case}", approval: {when: "true"}}
"""


@pytest.fixture
def proxy(serve, ledger_url, upstream):
    return serve(POLICY, ledger_url, environment={"UPSTREAM": upstream.url})


def write(proxy, path, number=0):
    return operation_id(proxy.post(path, workflow=f"{path}-{number}", json={"amount": number}))


def seen(proxy, *ids):
    return [{"id": each, "revision": proxy.operation(each)["revision"]} for each in ids]


def act(proxy, action, items, **body):
    response = proxy.admin(
        "POST", f"/v1/operations/{action}", json={"items": items, "reason": "checked", **body}
    )
    assert response.status_code == 200, response.text
    assert [each["id"] for each in response.json()["data"]] == [each["id"] for each in items]
    return response.json()["data"]


def results(*arguments, **body):
    return [each["result"] for each in act(*arguments, **body)]


def test_racing_approvals_send_each_write_once(proxy, upstream, case):
    ids = [write(proxy, f"/guarded/{case}", number) for number in range(30)]
    items = seen(proxy, *ids)

    with thread_pool(2) as pool:
        answers = list(pool.map(lambda name: act(proxy, "approve", items, on_behalf_of=name), ["U1", "U2"]))

    for first, second in zip(*answers, strict=True):
        assert {first["result"], second["result"]} == {"done", "already"}
        events = proxy.operation_when(first["id"], state="succeeded")["events"]
        [actor] = [each["actor"] for each in events if each["state"] == "queued"]
        assert actor == first["decided_by"] == second["decided_by"]
        assert actor.startswith("operator:")
        assert actor.endswith((" on behalf of U1", " on behalf of U2"))
    assert len(upstream.arrivals(f"/guarded/{case}")) == 30


def test_each_item_has_its_own_result(proxy, case):
    fresh, denied = (write(proxy, f"/guarded/{case}", number) for number in range(2))
    items = [*seen(proxy, fresh, denied, fresh), {"id": str(uuid.uuid4()), "revision": "0-" + "0" * 12}]
    proxy.decide(denied, "deny")

    assert results(proxy, "approve", items) == ["done", "refused", "already", "refused"]
    assert proxy.operation(denied)["state"] == "cancelled"


def test_a_verdict_on_one_attempt_does_not_rule_out_the_next(proxy, upstream, case):
    upstream.script(f"/guarded/{case}", drop(), drop(), answer())
    op = write(proxy, f"/guarded/{case}")
    awaiting = seen(proxy, op)
    act(proxy, "approve", awaiting)
    proxy.operation_when(op, state="unknown")
    first_attempt = seen(proxy, op)
    assert results(proxy, "resolve", first_attempt, outcome="not_executed") == ["done"]
    proxy.operation_when(op, state="unknown", attempts=2)

    [again] = act(proxy, "resolve", first_attempt, outcome="not_executed")

    assert (again["result"], again["state"]) == ("refused", "unknown")
    assert "sent again since you looked" in again["message"]
    assert results(proxy, "approve", awaiting) == ["refused"]
    assert len(upstream.arrivals(f"/guarded/{case}")) == 2
    assert results(proxy, "resolve", seen(proxy, op), outcome="not_executed") == ["done"]


def test_an_approval_does_not_apply_to_a_later_request_for_one(proxy, upstream, case):
    op = write(proxy, f"/guarded/{case}")
    awaiting = seen(proxy, op)
    proxy.decide(op, "deny")
    proxy.decide(op, "resolve", outcome="not_executed", reason="It may ask again.")
    assert write(proxy, f"/guarded/{case}") == op

    single = proxy.admin("POST", f"/v1/operations/{op}/approve", json={"revision": awaiting[0]["revision"]})

    assert results(proxy, "approve", awaiting) == results(proxy, "deny", awaiting) == ["refused"]
    assert single.json()["code"] == "wrong_state"
    assert (proxy.operation(op)["state"], upstream.arrivals(f"/guarded/{case}")) == ("awaiting_approval", [])


def test_a_success_overrules_not_executed_and_a_different_response_is_no_repeat(proxy, upstream, case):
    upstream.script(f"/{case}", drop())
    op = write(proxy, f"/{case}")
    items = seen(proxy, op)
    outcomes = ["not_executed", "not_executed", "succeeded", "succeeded", "not_executed"]

    given = [results(proxy, "resolve", items, outcome=each)[0] for each in outcomes]

    assert given == ["done", "already", "done", "already", "refused"]
    body = {"outcome": "succeeded", "reason": "seen", "response": {"json": {"id": "ch_1"}}}
    problem = proxy.admin("POST", f"/v1/operations/{op}/resolve", json=body).json()
    assert (problem["code"], problem.get("decided_by")) == ("wrong_state", None)


def test_bad_input_changes_nothing_and_a_workflow_keeps_both_names(proxy, case):
    op = operation_id(proxy.post(f"/guarded/{case}", workflow=case, json={}))
    items = seen(proxy, op)

    for body, cause in [
        ({"items": items * 1001}, "at most 1000"),
        ({"items": []}, "at least 1"),
        ({"items": [*items, {"id": op}]}, "items.1.revision"),
        ({"items": items, "on_behalf_of": "a\nb"}, "on_behalf_of"),
    ]:
        response = proxy.admin("POST", "/v1/operations/approve", json=body)
        assert (response.status_code, cause in response.json()["message"]) == (400, True), response.text
    assert proxy.operation(op)["state"] == "awaiting_approval"

    proxy.admin("POST", f"/v1/workflows/{case}/pause", json={"on_behalf_of": "U1"})
    assert (
        proxy.admin("GET", f"/v1/workflows/{case}").json()["events"][-1]["actor"].endswith(" on behalf of U1")
    )
