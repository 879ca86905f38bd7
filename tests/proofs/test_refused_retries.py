"""A retry that a changed policy refuses is never told that nothing happened."""

import pytest

from tests.support.proxy import operation_id, refusal
from tests.support.upstream import drop

pytestmark = pytest.mark.virtual_clock

BEFORE = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", defaults: {key: {ignore: [note]}}}
      moved: {url: "${UPSTREAM}"}
"""
AFTER = """
    version: 1
    limits: {request: 1KiB, depth: 3}
    upstreams:
      api:
        url: ${UPSTREAM}
        defaults: {key: {ignore: [note]}}
        routes:
          denied: {match: "POST /denied/{case}", kind: deny}
          intent: {match: "POST /intent/{case}", key: {intent: [customer]}}
          chosen: {match: "POST /chosen/{case}", when: args.customer == 'a'}
          named: {match: "POST /named/{case}", key: {require_workflow: true}}
      moved: {url: "${UPSTREAM}", mount: /elsewhere}
"""
BODY = {"amount": 5, "note": "first"}
CALLS = {
    "/api/denied": (BODY, (403, "denied", "done")),
    "/api/intent": (BODY, (400, "identity_missing", "done")),
    "/api/chosen": (BODY, (400, "bad_request", "done")),
    "/api/long": ({"text": "x" * 2000}, (413, "too_large", "unknown")),
    "/api/deep": ({"a": [[[[1]]]]}, (413, "too_large", "unknown")),
    "/moved/any": (BODY, (404, "not_found", "unknown")),
}


def test_a_refusal_has_the_effect_of_the_recorded_call_or_says_unknown(serve, ledger_url, upstream, case):
    proxy = serve(BEFORE, ledger_url, environment={"UPSTREAM": upstream.url})
    upstream.script(f"/denied/{case}-lost", drop())

    def post(path, body=BODY, **options):
        return proxy.post(f"{path}/{case}", json=body, **{"workflow": case} | options)

    def post_with_a_key():
        return post("/api/named", workflow=None, headers={"Idempotency-Key": case})

    def post_the_lost_one():
        return proxy.post(f"/api/denied/{case}-lost", workflow=case, json=BODY)

    made = {path: post(path, body).raise_for_status() for path, (body, _) in CALLS.items()}
    post_with_a_key().raise_for_status()
    post_the_lost_one()
    sent = len(upstream.all_arrivals)
    proxy.restart(AFTER)

    retries = {path: post(path, body) for path, (body, _) in CALLS.items()}

    assert {path: refusal(each) for path, each in retries.items()} == {path: CALLS[path][1] for path in CALLS}
    assert operation_id(retries["/api/denied"]) == operation_id(made["/api/denied"])
    assert "already succeeded" in retries["/api/denied"].json()["message"]
    assert refusal(post("/api/denied", BODY | {"note": "ignored"}))[2] == "done"
    assert refusal(post_with_a_key()) == (400, "identity_missing", "done")
    assert refusal(post_the_lost_one()) == (403, "denied", "unknown")
    assert refusal(post("/api/long", headers={"Onceward-Colour": "red"})) == (400, "bad_request", "unknown")
    assert refusal(post("/api/denied", {"amount": 6}))[2] == "none"
    assert {refusal(post(path, body, workflow="new"))[2] for path, (body, _) in CALLS.items()} == {"none"}
    assert len(upstream.all_arrivals) == sent
