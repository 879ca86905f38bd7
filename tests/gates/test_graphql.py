"""Queries and mutations on one URL are told apart by parsing. Nothing doubtful passes for a read."""

import pytest

from tests.proxy.answers import verdicts

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          wipe: {match: "POST /{case}", when: '"deleteRepo" in graphql.fields', kind: deny}
          query: {match: "POST /{case}", when: graphql.type == "query", kind: read}
          mutation: {match: "POST /{case}", when: graphql.type == "mutation"}
          by_url: {match: "GET /{case}", require: [{that: graphql.type == "query"}]}
"""
BOTH = "query Look { issue { id } } mutation Close { closeIssue { id } }"


@pytest.fixture
def twice(proxy, case):
    return lambda **options: verdicts(proxy.post(f"/{case}", workflow=case, **options) for _ in range(2))


def test_a_query_is_sent_each_time(twice):
    queries = [
        {"query": "{ issue { id } }"},
        {"query": '# mutation\nquery { mutation: issue(title: "mutation { deleteRepo }") { deleteRepo } }'},
        {"query": "{ deleteRepo: issue { id } }"},
        {"query": BOTH, "operationName": "Look"},
        [{"query": "{ a }"}, {"query": "{ b }"}],
    ]

    assert [twice(json=each) for each in queries] == [["sent", "sent"]] * len(queries)


@pytest.mark.real_process
def test_a_mutation_is_sent_once_however_it_is_wrapped(twice, upstream, case):
    mutations = [
        {"query": "# query\nmutation { query: closeIssue { id } }"},
        {"query": "fragment F on Mutation { closeIssue { id } } mutation { ...F }"},
        {"query": BOTH, "operationName": "Close"},
        [{"query": "{ a }"}, {"query": "mutation { b }"}],
    ]

    assert [twice(json=each) for each in mutations] == [["sent", "replayed"]] * len(mutations)
    assert twice(content="mutation { c }", headers={"Content-Type": "application/graphql"})[1] == "replayed"
    assert len(upstream.arrivals(f"/{case}")) == len(mutations) + 1


def test_no_alias_or_fragment_hides_a_denied_field(twice, upstream, case):
    documents = [
        "mutation { harmless: deleteRepo }",
        "mutation { ...A } fragment A on Mutation { ...B } fragment B on Mutation { deleteRepo }",
        "mutation { closeIssue ... on Mutation { deleteRepo @skip(if: true) } }",
    ]

    assert [twice(json={"query": each}) for each in documents] == [["denied"] * 2] * len(documents)
    assert upstream.arrivals(f"/{case}") == []


def test_a_request_with_no_single_reading_is_refused(twice, upstream, case):
    json = {"Content-Type": "application/json"}
    requests = [
        {"json": {"query": "{ issue "}},
        {"json": {"query": BOTH}},
        {"json": {"query": BOTH, "operationName": "Other"}},
        {"json": {"query": "{ ...A } fragment A on Query { ...A }"}},
        {"json": {"query": "{ a }", "Query": "mutation { b }"}},
        {"json": {"query": "{ a }"}, "params": {"query": "mutation { b }"}},
        {"json": {"extensions": {"persistedQuery": {"sha256Hash": "ab"}}}},
        {"json": [{"query": "{ a }"}, {"query": "mutation {"}]},
        {"json": []},
        {"json": {"query": "{ a " * 3000 + "}" * 3000}},
        {"content": '{"query": "mutation { b }", "query": "{ a }"}', "headers": json},
    ]

    assert [twice(**each) for each in requests] == [["bad_request"] * 2] * len(requests)
    assert upstream.arrivals(f"/{case}") == []


def test_a_mutation_in_a_url_can_be_denied(proxy, case):
    answers = [proxy.get(f"/{case}", params={"query": each}) for each in ("{ a }", "mutation { a }")]

    assert verdicts(answers) == ["sent", "denied"]
