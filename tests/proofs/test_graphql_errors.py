"""What the errors of a GraphQL mutation make of its operation, with no policy file."""

import gzip
import json

import pytest

from tests.support.proxy import refusal
from tests.support.upstream import answer

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

AT = [{"line": 1, "column": 12}]
UNKNOWN = (409, "outcome_unknown", "unknown")

REFUSALS = {
    "syntax": {"message": "Syntax Error: Expected Name", "locations": AT},
    "graphql-js": {"message": "Cannot query field 'x' on type 'Mutation'.", "locations": AT},
    "graphql-ruby": {
        "path": ["mutation Pay", "x"],
        "extensions": {"code": "undefinedField"},
        "locations": AT,
    },
    "Apollo": {"message": "no", "extensions": {"code": "GRAPHQL_VALIDATION_FAILED"}},
    "Hasura": {"message": "no", "extensions": {"path": "$", "code": "validation-failed"}},
    "sign in": {"message": "no", "extensions": {"code": "UNAUTHENTICATED"}},
    "rate": {"type": "RATE_LIMITED", "message": "no"},
    "throttled": {"message": "Throttled"},
}
FAULTS = {
    "no code": {"errors": [{"message": "Something went wrong while executing your query."}]},
    "plain text": {"errors": "Internal error"},
    "internal": {"errors": [{"extensions": {"code": "INTERNAL_SERVER_ERROR"}, "locations": AT}]},
    "from a resolver": {"errors": [{"type": "FORBIDDEN", "path": ["pay"], "locations": AT}]},
    "only a place": {"errors": [{"message": "SMTP connection timed out", "locations": AT}]},
    "after a webhook": {"errors": [{"extensions": {"code": "parse-failed"}}]},
    "after its cost was known": {"errors": [{"extensions": {"code": "COST_ACTUAL_TOO_EXPENSIVE"}}]},
    "a bad response": {"errors": [{"extensions": {"code": "RESPONSE_VALIDATION_FAILED"}}]},
    "one of two": {"errors": [REFUSALS["rate"], {"message": "timeout"}]},
    "null data": {"data": None, "errors": [{"message": "boom", "path": ["pay"]}]},
    "null result": {"data": {"pay": None}, "errors": [{"message": "boom", "path": ["pay"]}]},
    "batch": [{"data": {"pay": 1}}, {"errors": [{"message": "boom"}]}],
}
ANSWERS = {
    "batch": [{"data": {"pay": 1}}, {"errors": [REFUSALS["syntax"]]}],
    "a field of the result": {"data": {"pay": {"id": 1, "fee": None}}, "errors": [{"path": ["pay", "fee"]}]},
    "no such object": {"data": {"pay": None}, "errors": [{"type": "NOT_FOUND", "path": ["pay"]}]},
}


@pytest.fixture
def mutate(proxy, case):
    return lambda field="pay": proxy.post(
        f"/{case}", workflow=case, json={"query": f"mutation {{ {field} }}"}
    )


@pytest.mark.parametrize("status", [200, 400])
@pytest.mark.parametrize("error", REFUSALS.values(), ids=REFUSALS)
def test_a_refused_mutation_blocks_nothing_and_can_be_sent_again(mutate, upstream, case, status, error):
    upstream.script(f"/{case}", answer(status, {"errors": [error]}), answer(body={"data": {"pay": 1}}))

    answers = [mutate("pya"), mutate(), mutate("pya")]

    assert answers[0].json() == {"errors": [error]}
    assert [each.headers["onceward-state"] for each in answers] == ["not_executed", "succeeded", "succeeded"]
    assert len(upstream.arrivals(f"/{case}")) == 3


@pytest.mark.parametrize("status", [200, 400])
@pytest.mark.parametrize("body", FAULTS.values(), ids=FAULTS)
def test_an_error_that_may_follow_the_change_is_unknown(mutate, upstream, case, status, body):
    upstream.script(f"/{case}", answer(status, body))

    assert [refusal(each) for each in (mutate(), mutate(), mutate("reworded"))] == [UNKNOWN] * 3
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize("status", [200, 403])
@pytest.mark.parametrize("body", ANSWERS.values(), ids=ANSWERS)
def test_errors_beside_data_reach_the_caller_and_are_no_success(proxy, mutate, upstream, case, body, status):
    upstream.script(f"/{case}", answer(status, body), answer(body={"data": {"other": 1}}))

    first, retry, other = mutate(), mutate(), mutate("other")

    assert [(each.json(), each.headers["onceward-state"]) for each in (first, retry)] == [
        (body, "unknown")
    ] * 2
    assert (other.headers["onceward-state"], proxy.operation(first)["needs_review"]) == ("succeeded", False)
    assert len(upstream.arrivals(f"/{case}")) == 2


def test_a_queued_mutation_with_a_typo_fails_and_lets_the_next_one_go(proxy, upstream, case):
    upstream.script(f"/{case}", answer(body={"errors": [REFUSALS["graphql-js"]]}), answer(body={"data": {}}))

    typo, following = (
        proxy.post(f"/{case}", workflow=case, json={"query": query}, headers={"Prefer": "respond-async"})
        for query in ("mutation { pya }", "mutation { pay }")
    )

    proxy.operation_when(following, state="succeeded")
    assert (proxy.operation(typo)["state"], len(upstream.arrivals(f"/{case}"))) == ("failed", 2)


@pytest.mark.parametrize("endpoint", ["graphql/v1", "graphql/Pay", "api"])
def test_a_persisted_mutation_that_is_not_found_did_not_run(proxy, upstream, case, endpoint):
    path, request = f"/{case}/{endpoint}", {"extensions": {"persistedQuery": {"sha256Hash": "a"}}}
    upstream.script(path, answer(body={"errors": [{"extensions": {"code": "PERSISTED_QUERY_NOT_FOUND"}}]}))

    assert proxy.post(path, workflow=case, json=request).headers["onceward-state"] == "not_executed"


@pytest.mark.parametrize(
    ("endpoint", "body"),
    [
        ("graphql/2030-01", {"documentId": "a"}),
        ("graphql/Pay", {"id": "Pay", "query": "mutation Pay { pay }"}),
        ("graphql/batch", [{"id": "Pay", "query": "mutation Pay { pay }"}]),
        ("graphql", [{"id": "a", "variables": {}}]),
        ("graphql/v1.0", {"query": "mutation"}),
    ],
)
def test_errors_are_seen_in_the_reply_to_each_form_of_request(proxy, upstream, case, endpoint, body):
    upstream.script(f"/{case}/{endpoint}", answer(body=FAULTS["no code"]))

    assert refusal(proxy.post(f"/{case}/{endpoint}", workflow=case, json=body)) == UNKNOWN


@pytest.mark.parametrize("member", ["variables", "documentId", "operations"])
def test_the_errors_of_a_call_that_only_resembles_graphql_prove_nothing(proxy, upstream, case, member):
    path = f"/{case}/graphql/pipelines"
    upstream.script(path, answer(201, {"id": 7, "errors": [{"code": "validation_failed"}]}))

    answers = [proxy.post(path, workflow=case, json={"ref": "main", member: "a"}) for _ in range(2)]

    assert ([refusal(each) for each in answers], len(upstream.arrivals(path))) == ([UNKNOWN] * 2, 1)


def test_errors_are_seen_through_compression(mutate, upstream, case):
    compressed = gzip.compress(json.dumps(FAULTS["no code"]).encode())
    upstream.script(f"/{case}", answer(200, compressed, {"Content-Encoding": "gzip"}))

    assert refusal(mutate()) == UNKNOWN


def test_errors_are_seen_under_an_escaped_name(mutate, upstream, case):
    upstream.script(f"/{case}", answer(200, rb'{"\u0065rrors": [{"message": "boom"}]}'))

    assert refusal(mutate()) == UNKNOWN


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/imports", {"query": "a"}),
        ("/graphql-docs/imports", {"query": "a"}),
        ("/teams/graphql/imports", {"query": "a"}),
        ("/teams/graphql/invites", ["ann", "bob"]),
        ("/teams/graphql", ["ann", "bob"]),
    ],
)
def test_the_errors_of_a_call_that_is_not_graphql_mean_nothing(proxy, upstream, case, path, body):
    upstream.script(f"/{case}{path}", answer(body={"imported": 9, "errors": [{"code": "forbidden"}]}))

    made = proxy.post(f"/{case}{path}", workflow=case, json=body)

    assert made.headers["onceward-state"] == "succeeded"
