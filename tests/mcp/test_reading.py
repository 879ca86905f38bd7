"""The parts that need no server: policies that name tools, JSON members and event streams."""

import json

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from onceward.policy.loading import PolicyError, load_policy
from onceward.policy.router import Router
from onceward.policy.schema.json_schema import json_schema
from onceward.wire.json_members import join_members, members_of, members_or_none
from onceward.wire.sse import EventReader, SseEvent

SEEDED = settings(derandomize=True, deadline=None, max_examples=40)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


@pytest.fixture
def load(tmp_path):
    def loaded(routes, protocol="mcp"):
        upstream = f"{{url: 'http://localhost/mcp', protocol: {protocol}, routes: {{{routes}}}}}"
        (tmp_path / "policy.yaml").write_text(f"version: 1\nupstreams:\n  shop: {upstream}\n")
        return load_policy(tmp_path / "policy.yaml", {})

    return loaded


def test_the_most_specific_route_takes_a_tool_and_an_unlisted_one_is_a_write(load, tmp_path):
    router = Router(load("reads: {tool: 'get*', kind: read}, paid: {tool: get/paid, undo: {tool: refund}}"))

    matches = [
        router.locate_in("shop", "POST", path).choose({}.get) for path in ("/get_a", "/get%2Fpaid", "/x")
    ]

    assert [(each.route.name, each.kind) for each in matches] == [
        ("reads", "read"),
        ("paid", "write"),
        (None, "write"),
    ]
    jsonschema.validate(YAML().load(tmp_path / "policy.yaml"), json_schema())


@pytest.mark.parametrize(
    ("protocol", "route", "words"),
    [
        ("mcp", "match: POST /a", "write `tool: NAME`"),
        ("http", "tool: a", "give it `protocol: mcp`"),
        ("mcp", "tool: a, match: POST /a", "either `match` or `tool`"),
        ("mcp", "tool: 'a?'", "only wildcard"),
        ("mcp", "tool: a, undo: {method: POST, path: /b}", "write `tool` and `arguments`"),
        ("http", "match: POST /a, undo: {tool: b}", "has no tools"),
        ("mcp", "tool: a, undo: {tool: b, json: {}}", "has no `json`"),
        ("mcp", "tool: a, undo: {tool: '{{ args.b }}'}", "the tool's name"),
        ("http", "match: POST /a, undo: {method: POST, path: /b, arguments: {}}", "add `tool`"),
        ("mcp", "tool: a, kind: read, stamp: b", "this is for writes"),
    ],
)
def test_a_policy_that_mixes_up_the_protocols_is_refused(load, protocol, route, words):
    with pytest.raises(PolicyError, match=words):
        load(f"a: {{{route}}}", protocol)


@SEEDED
@given(st.dictionaries(st.text(), VALUES), st.sampled_from([None, 1]), st.booleans())
def test_an_object_is_taken_apart_and_put_together_with_its_meaning_and_no_part_of_it_passes(
    value, indent, escaped
):
    text = json.dumps(value, indent=indent, ensure_ascii=escaped)

    assert json.loads(join_members(members_of(text))) == value
    assert [members_or_none(each) for each in (text[:-1], text + "}", text[:-1] + ",}")] == [None] * 3


@SEEDED
@given(st.sampled_from([b"\n", b"\r", b"\r\n"]), st.integers(1, 30))
def test_events_are_the_same_however_their_lines_end_and_their_chunks_fall(line_end, size):
    events = [SseEvent(id=b"1", retry_ms=5), SseEvent(b'{\n"a": 1}', b"2"), SseEvent(), SseEvent(b"{}")]
    body = b"".join(event.encode() for event in events).replace(b"\n", line_end) + b"data: unfinished"
    reader = EventReader()

    read = [event for start in range(0, len(body), size) for event in reader.feed(body[start : start + size])]

    assert read == events
