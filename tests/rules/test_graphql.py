"""The selected operation is found by parsing, and a request with no single reading is refused."""

import gzip
import json
from urllib.parse import urlencode

import pytest

from onceward.model.messages import Request
from onceward.model.refusals import Code, Refusal
from onceward.policy.schema import Limits
from onceward.rules.arguments import read_arguments
from onceward.rules.protocols.graphql import selected_operation

BOTH = "query Look { shop } mutation Pay { pay }"


def select(body=b"", content_type="application/json", coding="identity", **url):
    """Return the selected operation's type and top-level fields as one line. `url` is the query string."""
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = [("content-type", content_type), ("content-encoding", coding)]
    request = Request("POST" if content else "GET", "/graphql", urlencode(url, doseq=True), headers, content)
    selected = selected_operation(request, read_arguments(request, Limits()))
    return " ".join([selected["type"], *selected["fields"]])


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ("{ shop { name } cart }", "query shop cart"),
        ('# mutation\nquery mutation { find(text: "mutation { pay }") }', "query find"),
        ("# query\n,mutation { look: pay again: pay }", "mutation pay"),
        ("subscription { events }", "subscription events"),
        (
            "fragment F on M { pay ...G } mutation { ...F ... { a } } fragment G on M { b }",
            "mutation pay b a",
        ),
        ("mutation { pay @skip(if: true) }", "mutation pay"),
    ],
)
def test_the_type_and_the_real_names_of_the_top_fields(document, expected):
    assert select({"query": document}) == expected


def test_operation_name_selects_in_every_transport():
    pay = {"query": BOTH, "operationName": "Pay"}
    assert select(pay | {"operationName": "Look"}) == "query shop"
    assert {
        select(pay),
        select(pay, operationName="Pay"),
        select(**pay),
        select(urlencode(pay).encode(), "application/x-www-form-urlencoded"),
        select(BOTH.encode(), "application/graphql; charset=utf-8", operationName="Pay"),
        select(gzip.compress(json.dumps(pay).encode()), coding="gzip"),
    } == {"mutation pay"}


def test_a_bare_document_may_look_like_json():
    assert select(b"{ shop }", "application/graphql") == "query shop"


def test_a_batch_is_a_mutation_if_any_part_is():
    assert select([{"query": "{ a }"}, {"query": "{ b a }", "operationName": None}]) == "query a b"
    assert select([{"query": "{ a }"}, {"query": "mutation { pay }"}]) == "mutation a pay"


def chained(levels, spreads):
    """Return a document with a chain of fragments, each of which spreads the next `spreads` times."""
    fragments = "".join(f"fragment F{n} on Q {{ {f'...F{n + 1} ' * spreads}}}" for n in range(levels))
    return f"{{ ...F0 }} {fragments} fragment F{levels} on Q {{ a }}"


def test_a_fragment_bomb_is_read_once():
    assert select({"query": chained(60, spreads=10)}) == "query a"


@pytest.mark.parametrize(
    ("body", "url", "says"),
    [
        ({"query": "query { a"}, {}, "does not parse"),
        ({"query": "{" + "a{" * 3000 + "a" + "}" * 3001}, {}, "does not parse"),
        ({"query": "{ a } type T { a: Int }"}, {}, "more than operations"),
        ({"query": "fragment F on Q { a }"}, {}, "no operation"),
        ({"query": BOTH}, {}, "no `operationName` picks one"),
        ({"query": BOTH, "operationName": "Z"}, {}, "no operation named `Z`"),
        ({"query": "query A { a } mutation A { b }", "operationName": "A"}, {}, "several operations named"),
        ({"query": "{ ...F }"}, {}, "`F` is not defined"),
        ({"query": "{ ...F } fragment F on Q { ...F }"}, {}, "`F` spreads itself"),
        ({"query": "{ ...F } fragment F on Q { a } fragment F on Q { b }"}, {}, "the same name"),
        ({"query": chained(70, spreads=1)}, {}, "64 levels"),
        ({"extensions": {"persistedQuery": {"sha256Hash": "a"}}}, {}, "persisted query"),
        ({"query": "{ a }", "documentId": "pay"}, {}, "persisted query"),
        ({"query": "{ a }", "Query": "mutation { pay }"}, {}, "must be spelt `query`"),
        ({"query": "{ a }"}, {"query": "mutation { pay }"}, "disagree on `query`"),
        ({"query": BOTH}, {"operationName": "Look"}, "disagree on `operationName`"),
        (b"", {"query": ["{ a }", "mutation { pay }"]}, "one text"),
        (b'{"query": "mutation { pay }", "query": "{ a }"}', {}, "is repeated"),
        (b"", {}, "no document"),
        ([], {}, "1 to 100"),
        ([{"query": "{ a }"}] * 101, {}, "1 to 100"),
        ([{"query": "{ a }"}, "mutation { pay }"], {}, "not a JSON object"),
        ([{"query": "{" + " a" * 8000 + "}"}] * 2, {}, "15,000 tokens"),
        ({"query": "{ a }" + " " * 300_000}, {}, "262,144 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_or_ambiguous_request_is_refused_with_the_cause(body, url, says):
    with pytest.raises(Refusal) as raised:
        select(body, **url)
    assert raised.value.code is Code.BAD_REQUEST
    assert says in raised.value.message
