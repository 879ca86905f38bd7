"""What each reply makes of an operation, and what the same call then gets."""

import gzip

import pytest

from tests.proxy.answers import verdict, verdicts
from tests.proxy.wire import read_answer
from tests.support import clock
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop, raw

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      closed: {url: "${CLOSED}"}
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          brief: {match: "POST /brief/{case}", timeout: 500ms}
          impatient: {match: "POST /impatient/{case}", wait: 100ms}
          ordered:
            match: POST /ordered/{case}
            outcome:
              succeeded: '"succeeded" in response.body.is'
              failed: '"failed" in response.body.is'
              not_executed: '"not_executed" in response.body.is'
              unknown: '"unknown" in response.body.is'
          plain:
            match: POST /plain/{case}
            outcome:
              not_executed: response.headers["x-verdict"] == "busy" && response.text.startsWith("Later")
          echo:
            match: POST /echo/{case}
            outcome:
              failed: >-
                response.body.amount == args.amount && response.body.case == path.case
                && workflow.id == path.case && op.step == "pay" && op.id.size() == 36
                && op.created_at > 1700000000 && op.created_at < 17000000000
          history:
            match: POST /history/{case}
            outcome:
              succeeded: workflow.operations.exists(o, o.state == "succeeded" && o.args.item == args.item)
"""
UNKNOWN = (409, "outcome_unknown", "unknown")
LOST_REPLIES = {
    "closed": drop(),
    "reset": drop(reset=True),
    "cut-off head": raw(b"HTTP/1.1 200 OK\r\nContent-Le"),
    "cut-off body": raw(b"HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\n{}"),
    "cut-off chunks": raw(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n"),
    "cut-off refusal": raw(b"HTTP/1.1 429 X\r\nContent-Length: 10\r\n\r\n{}"),
    "only an interim reply": raw(b"HTTP/1.1 100 Continue\r\n\r\n"),
    "a change of protocol": raw(b"HTTP/1.1 101 X\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"),
    "no such status": raw(b"HTTP/1.1 999 X\r\nContent-Length: 0\r\n\r\n"),
    "not HTTP": raw(b"OK\r\n\r\n"),
}


def twice(proxy, path, case, **options):
    return [proxy.post(path, workflow=case, **options) for _ in range(2)]


def states(answers):
    return [each.headers["onceward-state"] for each in answers]


@pytest.mark.parametrize(
    ("status", "state"),
    [(status, "succeeded") for status in (200, 201, 202, 299, 303)]
    + [(status, "failed") for status in (300, 301, 400, 402, 409, 410, 422)],
)
def test_a_success_or_a_failure_is_passed_on_and_replayed(proxy, upstream, case, status, state):
    upstream.script(f"/{case}", answer(status, {"said": 1}, {"Location": f"/{case}"}))

    answers = twice(proxy, f"/{case}", case)

    assert [(each.status_code, each.json()) for each in answers] == [(status, {"said": 1})] * 2
    assert (verdicts(answers), states(answers)) == (["sent", "replayed"], [state] * 2)
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize("status", [307, 308, 401, 403, 404, 405, 407, 421, 425, 429])
def test_a_call_that_was_turned_away_is_sent_again(proxy, upstream, case, status):
    headers = {"Location": f"/{case}", "Retry-After": "7"}
    upstream.script(f"/{case}", answer(status, {"said": 1}, headers), answer(201))

    first, retry = twice(proxy, f"/{case}", case)

    assert (first.status_code, first.json(), first.headers["retry-after"]) == (status, {"said": 1}, "7")
    assert (verdict(retry), states([first, retry])) == ("sent", ["not_executed", "succeeded"])
    assert operation_id(first) == operation_id(retry)
    assert len(upstream.arrivals(f"/{case}")) == 2


@pytest.mark.parametrize("name", ["Stripe-Should-Retry", "X-Should-Retry"])
@pytest.mark.parametrize(("status", "arrivals"), [(400, 2), (422, 2), (408, 1), (409, 1), (500, 1)])
def test_advice_to_retry_counts_only_on_a_refusal(proxy, upstream, case, name, status, arrivals):
    upstream.script(f"/{case}", answer(status, {}, {name: "true"}), answer(201))

    twice(proxy, f"/{case}", case)

    assert len(upstream.arrivals(f"/{case}")) == arrivals


@pytest.mark.real_process
def test_a_call_that_made_no_connection_is_tried_again(proxy, case):
    answers = twice(proxy, f"/closed/{case}", case)

    assert [refusal(each) for each in answers] == [(502, "upstream_unreachable", "none")] * 2
    assert (states(answers), proxy.operation(answers[0])["attempts"]) == (["not_executed"] * 2, 2)


@pytest.mark.parametrize("status", [302, 406, 408, 460, 499, 500, 501, 502, 503, 504, 599])
def test_an_ambiguous_status_is_unknown_and_is_quoted(proxy, upstream, case, status):
    upstream.script(f"/{case}", answer(status, {"said": 1}, {"Location": f"/{case}"}))

    answers = twice(proxy, f"/{case}", case)

    assert [refusal(each) for each in answers] == [UNKNOWN] * 2
    assert [each.json()["response"] for each in answers] == [{"status": status, "body": {"said": 1}}] * 2
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize("reply", LOST_REPLIES)
@pytest.mark.real_process
def test_a_reply_that_is_lost_in_any_part_is_unknown(proxy, upstream, case, reply):
    upstream.script(f"/{case}", LOST_REPLIES[reply])

    assert [refusal(each) for each in twice(proxy, f"/{case}", case)] == [UNKNOWN] * 2
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.real_process
def test_a_body_that_only_a_close_can_end_is_cut_off_by_a_reset(proxy, upstream, case):
    def begin_and_reset(handler, arrival):
        handler.wfile.write(b'HTTP/1.1 200 OK\r\n\r\n{"id": "ch')
        proxy.get(f"/{case}/meanwhile")
        drop(reset=True)(handler, arrival)

    upstream.script(f"/{case}", begin_and_reset)

    assert proxy.post(f"/{case}", workflow=case).headers["onceward-state"] == "unknown"


@pytest.mark.parametrize(
    "silence",
    [Hold(), raw(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{", close=False)],
    ids=["head", "body"],
)
def test_a_timeout_is_unknown(proxy, upstream, case, silence):
    upstream.script(f"/brief/{case}", silence)

    assert [refusal(each) for each in twice(proxy, f"/brief/{case}", case)] == [UNKNOWN] * 2
    assert len(upstream.arrivals(f"/brief/{case}")) == 1


def test_with_no_way_to_recover_a_caller_is_not_kept_waiting(proxy, upstream, case):
    upstream.script(f"/{case}", drop())

    answers = twice(proxy, f"/{case}", case, wait=3600)

    assert [refusal(each) for each in answers] == [UNKNOWN] * 2
    assert proxy.operation(answers[0])["needs_review"] is True


@pytest.mark.parametrize(("route", "wait"), [("/impatient", None), ("", 0)], ids=["wait", "Prefer"])
def test_a_duplicate_gets_in_progress_after_its_wait_while_the_first_caller_waits_on(
    proxy, upstream, case, route, wait
):
    hold, path = Hold(answer(201)), f"{route}/{case}"
    upstream.script(path, hold)

    with clock.thread_pool(1) as caller:
        first = caller.submit(proxy.post, path, workflow=case, wait=wait)
        upstream.wait_for(path)
        duplicate = proxy.post(path, workflow=case, wait=wait)
        hold.release()

    assert (refusal(duplicate), states([duplicate])) == ((409, "in_progress", "unknown"), ["in_flight"])
    assert (first.result().status_code, len(upstream.arrivals(path))) == (201, 1)


def test_prefer_lengthens_the_routes_wait(proxy, upstream, case):
    hold, path = Hold(answer(201)), f"/impatient/{case}"
    upstream.script(path, hold)

    with proxy.posting(path, workflow=case) as first, clock.thread_pool(1) as caller:
        upstream.wait_for(path)
        patient = caller.submit(proxy.post, path, workflow=case, json={}, wait=60)
        assert verdicts(twice(proxy, path, case, json={})) == ["in_progress"] * 2
        hold.release()

        assert verdicts([read_answer(first), patient.result()]) == ["sent", "replayed"]


@pytest.mark.parametrize(
    ("status", "holding", "state"),
    [
        (200, ["unknown", "not_executed", "failed", "succeeded"], "unknown"),
        (200, ["not_executed", "failed", "succeeded"], "not_executed"),
        (200, ["failed", "succeeded"], "failed"),
        (500, ["failed"], "failed"),
        (500, ["succeeded"], "succeeded"),
        (200, [], "succeeded"),
        (429, [], "not_executed"),
    ],
)
def test_outcome_rules_are_tried_in_order_before_the_status(proxy, upstream, case, status, holding, state):
    upstream.script(f"/ordered/{case}", answer(status, {"is": holding}))

    answers = twice(proxy, f"/ordered/{case}", case)

    assert states(answers) == [state] * 2
    assert [each.status_code for each in answers] == [409 if state == "unknown" else status] * 2
    assert len(upstream.arrivals(f"/ordered/{case}")) == (2 if state == "not_executed" else 1)


@pytest.mark.parametrize(
    "body", [b"{}", b"", b"<html>", b'{"is": 7}', b'{"is": [], "is": ["failed"]}', b"[" * 100_000], ids=len
)
@pytest.mark.parametrize("status", [200, 429])
def test_an_outcome_rule_that_fails_makes_the_outcome_unknown(proxy, upstream, case, status, body):
    upstream.script(f"/ordered/{case}", answer(status, body))

    assert [refusal(each) for each in twice(proxy, f"/ordered/{case}", case)] == [UNKNOWN] * 2
    assert len(upstream.arrivals(f"/ordered/{case}")) == 1


def test_an_outcome_rule_reads_headers_and_compressed_text(proxy, upstream, case):
    headers = {"X-Verdict": "busy", "Content-Encoding": "gzip"}
    upstream.script(f"/plain/{case}", answer(503, gzip.compress(b"Later, please"), headers))

    got = proxy.post(f"/plain/{case}", workflow=case)

    assert (got.status_code, got.text, states([got])) == (503, "Later, please", ["not_executed"])


@pytest.mark.parametrize(("amount", "state"), [(2**63 - 1, "failed"), (2**63 - 2, "succeeded")])
def test_an_outcome_rule_reads_args_path_op_and_workflow(proxy, upstream, case, amount, state):
    upstream.script(f"/echo/{case}", answer(200, {"amount": 2**63 - 1, "case": case}))

    assert states([proxy.post(f"/echo/{case}", workflow=case, step="pay", json={"amount": amount})]) == [
        state
    ]


def test_a_body_that_an_outcome_rule_could_not_read_is_refused_before_it_is_sent(proxy, upstream, case):
    got = proxy.post(
        f"/echo/{case}", workflow=case, content=b"{", headers={"Content-Type": "application/json"}
    )

    assert (verdict(got), upstream.arrivals(f"/echo/{case}")) == ("bad_request", [])


def test_an_outcome_rule_reads_the_workflows_earlier_operations(proxy, upstream, case):
    upstream.script(f"/history/{case}", answer(409))
    proxy.post(f"/{case}", workflow=case, json={"item": "a"})

    answers = [proxy.post(f"/history/{case}", workflow=case, json={"item": item}) for item in "ab"]

    assert states(answers) == ["succeeded", "failed"]
