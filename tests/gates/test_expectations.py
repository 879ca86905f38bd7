"""A success that is empty or of the wrong shape never reaches an agent as a success."""

import gzip

import pytest

from tests.gates.calls import message, workflow_url
from tests.proxy.answers import verdict, verdicts
from tests.support.proxy import refusal
from tests.support.upstream import answer, raw

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    limits: {response: 64KiB}
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        defaults: {expect: {not_empty: true}}
        routes:
          item:
            match: GET /item/{case}
            expect:
              schema: {type: object, required: [id], properties: {id: {type: string}}}
              that: response.body.id == args.id
              max_size: 1KiB
          make:
            match: POST /make/{case}
            undo: {method: DELETE, path: "/made/{{ path.case }}"}
          keyed:
            match: POST /keyed/{case}
            provider_key: {header: Idempotency-Key, ttl: 1h}
"""


def reads(proxy, upstream, path, *actions, **options):
    upstream.script(path, *actions)
    return [proxy.get(path, **options) for _ in actions]


def test_an_empty_success_is_a_failed_read(proxy, upstream, case):
    empty = [answer(body=body) for body in (b"", b" \n", b"null", b'""', b"[ ]", b"{}")]
    empty.append(answer(body=gzip.compress(b"[]"), headers={"Content-Encoding": "gzip"}))

    answers = reads(proxy, upstream, f"/{case}", *empty)

    assert {refusal(each) for each in answers} == {(502, "invalid_result", "none")}
    assert "`expect` rejects its answer: the body is empty" in message(answers[0])


def test_any_other_answer_is_passed_on_as_it_is(proxy, upstream, case):
    sent = [(200, b"0"), (200, b"false"), (200, b"[[]]"), (200, b"text"), (404, b""), (500, b"{}")]

    answers = reads(proxy, upstream, f"/{case}", *(answer(*each) for each in sent))

    assert [(each.status_code, each.content) for each in answers] == sent


def test_each_expectation_that_fails_is_named(proxy, upstream, case):
    bodies = [{"id": 7}, b"<html>", {"id": "b"}, {"id": "a", "pad": "x" * 1024}, b"1" * 10**6, {"id": "a"}]

    *failed, good = reads(
        proxy, upstream, f"/item/{case}", *(answer(body=body) for body in bodies), params={"id": "a"}
    )

    assert verdicts(failed) == ["invalid_result"] * 5
    causes = ["the schema", "as JSON", "response.body.id == args.id", "max_size", "limits.response"]
    assert [cause in message(each) for cause, each in zip(causes, failed, strict=True)] == [True] * 5
    assert good.json() == {"id": "a"}


def test_a_read_that_is_cut_off_is_not_judged_by_its_first_part(proxy, upstream, case):
    (cut,) = reads(proxy, upstream, f"/{case}", raw(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n[1]"))

    assert verdict(cut) == "upstream_unreachable"


@pytest.mark.real_process
def test_an_empty_success_leaves_a_write_unknown_and_is_not_sent_again(proxy, upstream, case):
    upstream.script(f"/make/{case}", answer(201, {}))

    first, retry = (proxy.post(f"/make/{case}", workflow=case) for _ in range(2))

    assert refusal(first) == refusal(retry) == (409, "outcome_unknown", "unknown")
    assert "the body is empty" in message(first)
    assert len(upstream.arrivals(f"/make/{case}")) == 1


def test_such_a_write_is_recovered_like_any_other(proxy, upstream, case):
    upstream.script(f"/keyed/{case}", answer(201, {}), answer(201, {"id": "ch_1"}))

    assert proxy.post(f"/keyed/{case}", workflow=case).json() == {"id": "ch_1"}
    assert len({each.headers["Idempotency-Key"] for each in upstream.arrivals(f"/keyed/{case}")}) == 1


def test_an_undo_is_not_held_to_the_expectations_of_its_route(proxy, upstream, case):
    upstream.script(f"/made/{case}", answer(204, b""))
    proxy.post(f"/make/{case}", workflow=case)

    assert proxy.post(workflow_url(case, "abort")).json()["state"] == "compensated"
