"""The same call again never has a second effect."""

import pytest

from tests.proxy.answers import verdict, verdicts
from tests.proxy.wire import hang_up
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", mount: /}
"""


@pytest.fixture
def replicas(proxy, replica):
    return proxy, replica


def test_a_retry_gets_the_first_answer(proxy, upstream, case):
    upstream.script(f"/{case}", answer(201, {"id": "ch_1"}, {"Location": "/charges/ch_1"}))

    first, retry = (proxy.post(f"/{case}", workflow=case, json={"amount": 5}) for _ in range(2))

    assert (retry.status_code, retry.content) == (201, first.content)
    assert retry.headers["location"] == "/charges/ch_1"
    assert retry.headers["idempotent-replayed"] == "true"
    assert "idempotent-replayed" not in first.headers
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.real_process
def test_fifty_duplicates_across_two_replicas_have_one_effect(replicas, upstream, case):
    hold = Hold(answer(201, {"id": "ch_1"}))
    upstream.script(f"/{case}", hold)

    with clock.thread_pool(50) as callers:
        calls = [callers.submit(replicas[n % 2].post, f"/{case}", workflow=case, json={}) for n in range(50)]
        upstream.wait_for(f"/{case}")
        hold.release()
    answers = [call.result() for call in calls]

    assert {(each.status_code, each.text) for each in answers} == {(201, '{"id": "ch_1"}')}
    assert sum("idempotent-replayed" not in each.headers for each in answers) == 1
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.real_process
def test_fifty_different_writes_to_one_workflow_all_go_through(replicas, upstream, case):
    def write(n):
        return replicas[n % 2].post(f"/{case}", workflow=case, json={"n": n})

    with clock.thread_pool(50) as callers:
        answers = list(callers.map(write, range(50)))

    assert [each.status_code for each in answers] == [200] * 50
    assert sorted(each.json()["n"] for each in upstream.arrivals(f"/{case}")) == list(range(50))


@pytest.mark.real_process
def test_a_lost_reply_is_never_followed_by_a_second_send(replicas, upstream, case):
    upstream.script(f"/{case}", drop())

    answers = [proxy.post(f"/{case}", workflow=case, json={}) for proxy in replicas]

    assert [refusal(each) for each in answers] == [(409, "outcome_unknown", "unknown")] * 2
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize("retried_at", [0, 1], ids=["same replica", "other replica"])
@pytest.mark.real_process
def test_a_caller_that_hangs_up_cancels_nothing(replicas, upstream, case, retried_at):
    hold = Hold(answer(201, {"id": "ch_1"}))
    upstream.script(f"/{case}", hold)

    with replicas[0].posting(f"/{case}", workflow=case) as connection:
        upstream.wait_for(f"/{case}")
        hang_up(connection)
    (op,) = replicas[0].operations(workflow=case)
    hold.release()
    replicas[0].operation_when(op["id"], state="succeeded")
    retry = replicas[retried_at].post(f"/{case}", workflow=case, json={})

    assert (verdict(retry), retry.status_code, retry.json()) == ("replayed", 201, {"id": "ch_1"})
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_callers_that_keep_hanging_up_have_one_effect(replicas, upstream, case):
    for n in range(20):
        with replicas[n % 2].posting(f"/{case}", workflow=case):
            pass

    assert replicas[0].post(f"/{case}", workflow=case, json={}).json() == {"n": 1}
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_duplicates_that_wait_on_a_lost_reply_all_hear_that_it_is_unknown(replicas, upstream, case):
    hold = Hold(drop())
    upstream.script(f"/{case}", hold)

    with clock.thread_pool(10) as callers:
        calls = [callers.submit(replicas[n % 2].post, f"/{case}", workflow=case) for n in range(10)]
        upstream.wait_for(f"/{case}")
        hold.release()

    assert verdicts(call.result() for call in calls) == ["outcome_unknown"] * 10
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_duplicates_that_wait_on_a_call_which_is_turned_away_send_it_once_more(replicas, upstream, case):
    hold = Hold(answer(429))
    upstream.script(f"/{case}", hold, answer(201))

    with clock.thread_pool(10) as callers:
        calls = [callers.submit(replicas[n % 2].post, f"/{case}", workflow=case) for n in range(10)]
        upstream.wait_for(f"/{case}")
        hold.release()

    assert sorted(call.result().status_code for call in calls) == [201] * 9 + [429]
    assert len(upstream.arrivals(f"/{case}")) == 2
