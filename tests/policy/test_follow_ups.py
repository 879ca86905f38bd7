"""A value cannot change the structure of a follow-up call, and a pinned probe outlives its policy."""

import json
from urllib.parse import parse_qsl, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onceward.model.messages import Request
from onceward.policy.expressions import ExpressionError
from onceward.policy.loading import PolicyError
from onceward.policy.loading.pinning import read_pinned
from onceward.policy.router import Router
from onceward.policy.schema import FollowUp
from tests.policy.writing import route, upstream

X = "{{ args.x }}"


def render(x=None, **call):
    return FollowUp.model_validate({"path": "/a", **call}).render({"args": {"x": x}}.get)


def test_a_call_is_a_get_unless_it_says_otherwise():
    request = render("é", path=f"/café/{X}.txt", query={"q": X, "n": 1, "all": True}, headers={"X-Who": X})
    assert request == Request("GET", "/caf%C3%A9/%C3%A9.txt", "q=%C3%A9&n=1&all=true", [("x-who", "Ã©")], b"")


def test_json_keeps_types():
    request = render(
        {"n": [1, None]}, method="post", json={"whole": X, "text": "{{ args.x.n[0] }}!", "z": None}
    )
    assert (request.method, request.headers) == ("POST", [("content-type", "application/json")])
    assert json.loads(request.body) == {"whole": {"n": [1, None]}, "text": "1!", "z": None}


def test_a_written_content_type_is_the_only_one():
    assert render(method="POST", json={}, headers={"Content-Type": "a/b"}).headers == [
        ("content-type", "a/b")
    ]


def test_forms_and_queries_nest():
    fields = {"a": {"b": 1}, "tags[]": ["p", "q"], "items": [{"n": 1}]}
    pairs = [("a[b]", "1"), ("tags[]", "p"), ("tags[]", "q"), ("items[0][n]", "1")]
    request = render({"k": "v"}, method="POST", query=fields, form={**fields, "x": X})
    assert parse_qsl(request.query) == pairs
    assert parse_qsl(request.body.decode()) == [*pairs, ("x[k]", "v")]
    assert request.headers == [("content-type", "application/x-www-form-urlencoded")]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("aé/?#&=%+; \\\r\n[]{}\"'", min_size=1))
def test_a_value_adds_no_segment_or_parameter(value):
    request = render(value, method="POST", path=f"/a/{X}/b", query={"q": X}, form={"f": X})
    assert [unquote(segment) for segment in request.path.split("/")] == ["", "a", value, "b"]
    assert not set(request.path) & set("?#;\\ \r\n")
    assert parse_qsl(request.query) == [("q", value)]
    assert parse_qsl(request.body.decode()) == [("f", value)]


@pytest.mark.parametrize(
    ("call", "values"),
    [
        ({"path": f"/a/{X}"}, [None, "", ".", "..", "../b", "%2e%2e", "..;", ["a"], "a\0", 2**64 + 1]),
        ({"query": {"q": X}}, [None, {"ne": "a"}, ["a", "b"], "\ud800", 2**64 + 1]),
        ({"headers": {"h": X}}, [None, "a\r\nb: c", "a\n", {}]),
        ({"method": "POST", "form": {"f": X}}, [None, {"a][b": 1}, {"": 1}]),
        ({"method": "POST", "json": {"j": X}}, [10**400, ["a\0"], {"\ud800": 1}]),
    ],
)
def test_a_value_that_cannot_be_sent_as_it_is_fails_the_call(call, values):
    for value in values:
        with pytest.raises(ExpressionError):
            render(value, **call)


RECORDED = upstream("""\
    defaults:
      stamp: op
      key: {ignore: [note]}
    routes:
      r:
        match: POST /users/{user}/{rest:path}
        probe:
          path: /users/{{ path.user }}
          headers: {X-Key: "${KEY}"}
          found: reply.body.filter(x, x.op == op.id)
          settle: 5s
    """)


def pinned_text(policy):
    return policy.upstreams["api"].routes["r"].pinned


def test_what_is_pinned_is_what_was_written_with_no_secret(load):
    assert pinned_text(load(RECORDED, KEY="hunter2")) == (
        '{"key":{"intent":null},"match":"POST /users/{user}/{rest:path}","probe":{'
        '"found":"reply.body.filter(x, x.op == op.id)","headers":{"X-Key":"${KEY}"},'
        '"path":"/users/{{ path.user }}","settle":"5s"},"stamp":"op"}'
    )


def test_a_pinned_probe_works_after_its_route_is_gone_and_its_key_renewed(load):
    old = load(RECORDED, KEY="old")
    location = Router(old).locate("POST", "/api/users/%C3%A9%2F%2541/a//b")
    pinned = read_pinned(pinned_text(old), load(upstream(), KEY="new"))
    params = pinned.params(location.path)
    assert params == location.choose({}.get).params == {"user": "é/%41", "rest": "a/b"}
    request = pinned.probe.render({"path": params}.get)
    assert (request.path, request.headers) == ("/users/%C3%A9%2F%2541", [("x-key", "new")])
    assert pinned.probe.settle == 5


def test_a_probe_for_unlisted_calls_is_pinned_too(load):
    policy = load(upstream("defaults: {probe: {path: /a, found: reply.body}}"))
    assert read_pinned(policy.upstreams["api"].defaults.pinned, policy).params("/any") == {}


@pytest.mark.parametrize(
    ("probe", "intent", "identifies"),
    [
        ("found: 'reply.body.filter(x, x.op == op.id)'", "null", True),
        ("found: 'reply.body.filter(x, x.order == args.order.id)'", "[order.id]", True),
        ("found: reply.body, query: {o: '{{ args.order }}', n: '{{ args.line }}'}", "[order, line]", True),
        ("found: reply.body, query: {o: \"{{ args['order-id'] }}\"}", "[order-id]", True),
        ("found: reply.body, query: {o: '{{ args.order }}'}", "[order, line]", False),
        ("found: reply.body, query: {o: '{{ args.order.shop }}'}", "[order.id]", False),
        ("found: reply.body, absent: args.order == reply.text", "[order]", False),
        ("found: reply.body", "[order]", False),
        ("found: reply.body", "[]", False),
        ("found: \"reply.body.filter(x, x.op.id == 'op.id' && x.at > op.created_at)\"", "null", False),
    ],
)
def test_a_probe_identifies_by_the_operation_s_id_or_by_its_whole_intent(load, probe, intent, identifies):
    policy = load(route(f"key: {{intent: {intent}}}, probe: {{path: /a, {probe}}}"))
    assert read_pinned(pinned_text(policy), policy).identifies is identifies


def test_a_pinned_probe_that_cannot_be_rebuilt_says_why(load):
    text = pinned_text(load(RECORDED, KEY="old"))
    elsewhere = text.replace('"settle"', '"upstream":"gone","settle"').replace("${KEY}", "k")
    for broken, says in [
        (text, "KEY is not set"),
        (elsewhere, "no longer has"),
        ("{", "not JSON"),
        ("1", "mapping"),
    ]:
        with pytest.raises(PolicyError, match=says):
            read_pinned(broken, load(upstream()))


@pytest.mark.parametrize(
    "part", ["query: {version: 2.10}", "form: {fee: {value: 10.00}}", "json: [0.12345678901234567891]"]
)
def test_a_number_that_would_not_be_sent_as_written_stops_the_load(refusal, part):
    assert "would lose digits" in refusal(route(f"undo: {{method: POST, path: /a, {part}}}"))


def test_other_numbers_are_sent_as_they_are_meant(load):
    policy = load(route("undo: {method: POST, path: /a, query: {a: 2.5, b: '2.10'}, json: [10.50]}"))
    request = read_pinned(policy.upstreams["api"].routes["r"].pinned, policy).undo.render({}.get)
    assert (request.query, request.body) == ("a=2.5&b=2.10", b"[10.5]")
