"""Which two calls are the same, with no `key` settings."""

import gzip
from uuid import UUID, uuid4

import pytest

from tests.proxy.answers import verdict, verdicts
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import answer

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", mount: /}
      twin: {url: "${UPSTREAM}"}
"""


def call(body="", content_type="application/json", rest="", **headers):
    return rest, {"content": body, "headers": {"Content-Type": content_type, **headers}}


def form(body):
    return call(body, "application/x-www-form-urlencoded")


def upload(boundary, content):
    head = 'Content-Disposition: form-data; name="file"; filename="a.txt"'
    body = f"--{boundary}\r\n{head}\r\n\r\n{content}\r\n--{boundary}--\r\n"
    return call(body, f"multipart/form-data; boundary={boundary}")


def zipped(content, mtime):
    return call(gzip.compress(content, mtime=mtime), **{"Content-Encoding": "gzip"})


SAME = {
    "order and spacing": (call('{"a":{"x":1,"y":2},"b":3}'), call('{ "b": 3,\n"a": {"y": 2, "x": 1} }')),
    "escapes": (call('["é/😀"]'), call(r'["\u00e9\/\ud83d\ude00"]')),
    "numbers": (call("[100, 0.5, 0]"), call("[1.00e2, 5E-1, -0.0]")),
    "a charset": (call("{}"), call("{}", "Application/JSON; charset=utf-8")),
    "a model's own key": (call('{"a":1,"idempotency_key":"x"}'), call('{"a":1,"idempotencyKey":"y"}')),
    "form order": (form("a=1&b[c]=x+y"), form("b%5Bc%5D=x%20y&a=1")),
    "query order": (call(rest="?a=1&b=2&a=3"), call(rest="?b=2&a=1&a=3")),
    "boundary": (upload("one", "hello"), upload("two", "hello")),
    "compressed twice": (zipped(b'{"a":1}', 1), zipped(b'{"a": 1}', 2)),
    "compressed and plain": (zipped(b'{"a":1}', 1), call('{"a":1}')),
    "malformed": (call('{"a":'), call('{"a":')),
    "path spelling": (call(rest="/a/b%2Fc"), call(rest="//%61//b%2fc/")),
    "other headers": (call(**{"X-Trace": "1"}), call(**{"X-Trace": "2"})),
    "an SDK's key": (call(**{"Idempotency-Key": "1"}), call(**{"Idempotency-Key": uuid4().hex * 10})),
}
DIFFERENT = {
    "array order": (call("[1,2]"), call("[2,1]")),
    "big integers": (call("[18446744073709551616]"), call("[18446744073709551617]")),
    "long decimals": (call(f"[0.{'1' * 40}]"), call(f"[0.{'1' * 39}2]")),
    "number and truth": (call("[1]"), call("[true]")),
    "a nested key": (call('{"a":{"idempotency_key":"x"}}'), call('{"a":{"idempotency_key":"y"}}')),
    "repeated members": (call('{"a":1,"a":2}'), call('{"a":1, "a":2}')),
    "malformed": (call('{"a":'), call('{"a": ')),
    "repeated values": (form("a=1&a=2"), form("a=2&a=1")),
    "bytes that are not UTF-8": (form("a=%fe"), form("a=%ff")),
    "query": (call(rest="?a=1"), call(rest="?a=2")),
    "query and body": (call('{"b":"2"}', rest="?a=1"), call('{"a":"1"}', rest="?b=2")),
    "upload": (upload("one", "hello"), upload("one", "hello ")),
    "encoded slash": (call(rest="/a/b"), call(rest="/a%2Fb")),
    "path case": (call(rest="/a"), call(rest="/A")),
}


def outcomes(proxy, upstream, case, calls):
    answers = [proxy.post(f"/{case}{rest}", workflow=case, **options) for rest, options in calls]
    return verdicts(answers), sum(case in each.target for each in upstream.all_arrivals)


@pytest.mark.parametrize("pair", SAME)
def test_calls_that_mean_the_same_are_one(proxy, upstream, case, pair):
    assert outcomes(proxy, upstream, case, SAME[pair]) == (["sent", "replayed"], 1)


@pytest.mark.parametrize("pair", DIFFERENT)
def test_calls_that_differ_are_two(proxy, upstream, case, pair):
    assert outcomes(proxy, upstream, case, DIFFERENT[pair]) == (["sent", "sent"], 2)


@pytest.mark.real_process
def test_another_workflow_step_method_or_upstream_is_another_operation(proxy, upstream, case):
    answers = [
        proxy.post(f"/{case}", workflow=case),
        proxy.post(f"/{case}", workflow=case.upper()),
        proxy.post(f"/{case}", workflow=case, step="first"),
        proxy.post(f"/{case}", workflow=case, step="third"),
        proxy.post(f"/{case}", headers={"Idempotency-Key": case}),
        proxy.request("PUT", f"/{case}", workflow=case),
        proxy.post(f"/twin/{case}", workflow=case),
    ]

    assert len({operation_id(each) for each in answers}) == len(upstream.arrivals(f"/{case}")) == 7


def test_an_operation_has_the_same_version_4_id_on_any_ledger(proxy):
    got = proxy.post("/v1/charges", workflow="order-1", step="pay", json={"amount": 5})

    assert operation_id(got) == "29fd8066-61a3-494b-a228-a44987f9697d"
    assert UUID(operation_id(got)).version == 4


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Onceward-Workflow": ""},
        {"Onceward-Step": "pay"},
        {"Idempotency-Key": ""},
        {"Idempotency-Key": '""'},
    ],
    ids=["nothing", "blank workflow", "only a step", "blank key", "blank quoted key"],
)
def test_a_write_with_no_name_is_refused(proxy, upstream, case, headers):
    newest = proxy.operations(limit=1)

    got = proxy.post(f"/{case}", headers=headers, json={"idempotency_key": "x"})

    assert refusal(got) == (400, "identity_missing", "none")
    assert "Onceward-Workflow" in got.json()["message"]
    assert proxy.operations(limit=1) == newest
    assert upstream.arrivals(f"/{case}") == []


def test_with_no_workflow_an_idempotency_key_is_the_step_and_is_forwarded(proxy, upstream, case):
    calls = [(f'"{case}"', 5), (case, 5), (case, 6), (f"{case}-2", 5)]

    answers = [proxy.post(f"/{case}", headers={"Idempotency-Key": key}, json={"n": n}) for key, n in calls]

    assert verdicts(answers) == ["sent", "replayed", "arguments_changed", "sent"]
    forwarded = [each.headers["idempotency-key"] for each in upstream.arrivals(f"/{case}")]
    assert forwarded == [f'"{case}"', f"{case}-2"]


@pytest.mark.parametrize(("status", "first_again"), [(402, "replayed"), (429, "arguments_changed")])
def test_a_call_with_no_effect_leaves_its_step_to_corrected_arguments(
    proxy, upstream, case, status, first_again
):
    upstream.script(f"/{case}", answer(status), answer(201))

    first, corrected, again = (proxy.post(f"/{case}", workflow=case, step="pay", json=[n]) for n in (1, 2, 1))

    assert (corrected.status_code, verdict(again)) == (201, first_again)
    assert operation_id(first) != operation_id(corrected)
    assert len(upstream.arrivals(f"/{case}")) == 2
