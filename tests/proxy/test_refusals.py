"""Refusals are documents that SDKs can show and that models can act on."""

import pytest

from tests.support.proxy import operation_id
from tests.support.upstream import Hold, answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    limits: {request: 1KiB, response: 1KiB}
    upstreams:
      closed: {url: "${CLOSED}"}
      api:
        url: ${UPSTREAM}
        routes:
          forbidden: {match: POST /forbidden, kind: deny}
          brief: {match: "GET /{case}", timeout: 50ms}
"""
# For each code: its status, its effect, whether it is about an operation, and whether waiting helps.
REFUSALS = {
    "bad_request": (400, "none", False, False),
    "identity_missing": (400, "none", False, False),
    "unauthenticated": (401, "none", False, False),
    "denied": (403, "none", False, False),
    "credential_changed": (403, "done", True, False),
    "not_found": (404, "none", False, False),
    "in_progress": (409, "unknown", True, True),
    "outcome_unknown": (409, "unknown", True, False),
    "wrong_state": (409, "done", True, False),
    "undone": (410, "none", True, False),
    "result_unavailable": (410, "done", True, False),
    "too_large": (413, "none", False, False),
    "arguments_changed": (422, "done", True, False),
    "upstream_unreachable": (502, "none", True, True),
    "upstream_timeout": (504, "none", False, True),
}


@pytest.fixture
def provoke(proxy, upstream, case):
    path, hold = f"/api/{case}", Hold()

    def write(target=path, **options):
        return proxy.post(target, **{"workflow": case, "step": "pay", "json": {}} | options)

    def after(reply, **options):
        upstream.script(f"/{case}", reply)
        write()
        return write(**options)

    def in_progress():
        upstream.script(f"/{case}", hold)
        with proxy.posting(path, workflow=case, step="pay"):
            upstream.wait_for(f"/{case}")
            return write(wait=0)

    def undone():
        proxy.decide(write(), "resolve", outcome="undone")
        return write()

    def upstream_timeout():
        upstream.script(f"/{case}", hold)
        return proxy.get(path)

    ways = {
        "bad_request": lambda: write(headers={"Onceward-Nonsense": "1"}),
        "identity_missing": lambda: write(workflow=None),
        "unauthenticated": lambda: proxy.admin("GET", "/v1/operations", headers={}),
        "denied": lambda: write("/api/forbidden"),
        "credential_changed": lambda: after(answer(), headers={"Authorization": "Bearer other"}),
        "not_found": lambda: write("/nowhere"),
        "in_progress": in_progress,
        "outcome_unknown": lambda: after(drop()),
        "wrong_state": lambda: proxy.decide(write(), "resolve", outcome="not_executed"),
        "undone": undone,
        "result_unavailable": lambda: after(answer(200, bytes(2000))),
        "too_large": lambda: write(json="x" * 2000),
        "arguments_changed": lambda: after(answer(), json={"amount": 6}),
        "upstream_unreachable": lambda: write("/closed/pay"),
        "upstream_timeout": upstream_timeout,
    }
    yield lambda code: ways[code]()
    hold.release()


@pytest.mark.parametrize("code", REFUSALS)
def test_a_refusal_is_a_whole_problem_document(proxy, provoke, case, code):
    status, effect, has_operation, waiting_helps = REFUSALS[code]

    got = provoke(code)

    problem = got.json()
    assert (got.status_code, got.headers["content-type"]) == (status, "application/problem+json")
    assert (problem["status"], problem["code"], problem["effect"], problem["ok"]) == (
        status,
        code,
        effect,
        False,
    )
    assert all(isinstance(problem[name], str) for name in ("type", "title", "detail", "message"))
    assert problem["error"] == {"type": "onceward_error", "code": code, "message": problem["message"]}
    assert got.headers["stripe-should-retry"] == got.headers["x-should-retry"] == str(waiting_helps).lower()
    assert (int(got.headers.get("retry-after", 0)) > 0) == waiting_helps
    assert ("operation" in problem) == has_operation
    if has_operation:
        (op,) = proxy.operations(workflow=case)
        assert problem["operation"] == operation_id(got) == op["id"]
        assert got.headers["onceward-state"] == op["state"]


@pytest.mark.parametrize("code", ["outcome_unknown", "in_progress"])
def test_doubt_says_that_it_may_have_succeeded_and_how_to_check(proxy, provoke, code):
    got = provoke(code)

    message, check = got.json()["message"], f"/_onceward/v1/operations/{operation_id(got)}"
    assert "may already have succeeded" in message
    assert not any(words in message.lower() for words in ("try again", "retry"))
    assert check in message
    assert proxy.get(check).json()["state"] == got.headers["onceward-state"]


@pytest.mark.parametrize(
    "code", ["bad_request", "identity_missing", "denied", "too_large", "upstream_unreachable"]
)
def test_when_nothing_happened_the_message_says_so(provoke, code):
    assert "Nothing was sent" in provoke(code).json()["message"]


def test_an_upstreams_invitation_to_try_again_is_kept_out_of_the_message(proxy, upstream, case):
    upstream.script(f"/{case}", answer(500, b"Please try again \xff", {"Stripe-Should-Retry": "true"}))

    got = proxy.post(f"/api/{case}", workflow=case)

    assert "try again" not in got.json()["message"]
    assert got.headers["stripe-should-retry"] == "false"


def test_retry_after_is_jittered(proxy, case):
    assert len({proxy.get(f"/closed/{case}").headers["retry-after"] for _ in range(60)}) > 1


@pytest.mark.parametrize(
    ("accept", "content_type"),
    [
        ("application/json", "application/json"),
        ("Application/JSON; charset=utf-8", "application/json"),
        ("application/json, application/problem+json", "application/problem+json"),
        ("application/json, */*", "application/problem+json"),
        ("text/html", "application/problem+json"),
    ],
)
def test_a_caller_that_accepts_only_json_gets_that_type(proxy, accept, content_type):
    assert proxy.post("/api/forbidden", headers={"Accept": accept}).headers["content-type"] == content_type


@pytest.mark.parametrize("name", ["\\ud800", "\\u0000", '\\"', "😀"])
def test_any_field_name_can_be_reported_as_changed(proxy, case, name):
    def write(amount):
        body = f'{{"{name}": {amount}}}'
        headers = {"Content-Type": "application/json"}
        return proxy.post(f"/api/{case}", workflow=case, step="pay", content=body, headers=headers)

    write(1)

    assert len(write(2).json()["changed"]) == 1
