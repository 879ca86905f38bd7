"""A model that retries in other words does not repeat the effect, on one replica or across two."""

import pytest

from tests.proxy.answers import verdict, verdicts
from tests.proxy.wire import hang_up, read_answer
from tests.support import clock
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          intent: {match: "POST /intent/{case}", key: {intent: [to]}}
          global: {match: "POST /global/{case}", key: {intent: [to], scope: global}}
"""
FIRST, REWORDED = {"text": "Hello"}, {"text": "Hi"}


@pytest.fixture(params=["same replica", "other replica"])
def second(request, proxy, replica):
    return proxy if request.param == "same replica" else replica


@pytest.fixture
def abandoned(proxy, upstream, case):
    """Leaves a call in flight whose caller has hung up. Gives its id, and what holds its reply."""

    def start(reply):
        hold = Hold(reply)
        upstream.script(f"/{case}", hold, answer())
        with proxy.posting(f"/{case}", workflow=case, body=FIRST) as connection:
            upstream.wait_for(f"/{case}")
            hang_up(connection)
        return proxy.operations(workflow=case)[0]["id"], hold

    return start


@pytest.mark.parametrize("by", ["step", "intent", "global"])
@pytest.mark.real_process
def test_of_twenty_racing_rewordings_one_is_sent(proxy, second, upstream, case, by):
    def write(n):
        names = {
            "workflow": f"{case}-{n}" if by == "global" else case,
            "step": "mail" if by == "step" else None,
        }
        return (proxy, second)[n % 2].post(f"/{by}/{case}", json={"to": "ann", "text": n}, **names)

    with clock.thread_pool(20) as callers:
        answers = list(callers.map(write, range(20)))

    assert sorted(verdicts(answers)) == ["arguments_changed"] * 19 + ["sent"]
    assert len({operation_id(each) for each in answers}) == 1
    assert len(upstream.arrivals(f"/{by}/{case}")) == 1


def test_a_rewording_is_told_what_changed_and_how_the_first_call_ended(proxy, second, upstream, case):
    upstream.script(f"/{case}", answer(201, {"id": "m_1"}))
    first = proxy.post(f"/{case}", workflow=case, step="mail", json={"to": "a", "mail": FIRST, "cc": "b"})

    got = second.post(f"/{case}", workflow=case, step="mail", json={"to": "a", "mail": REWORDED, "bcc": "b"})

    assert refusal(got) == (422, "arguments_changed", "done")
    assert sorted(got.json()["changed"]) == ["bcc", "cc", "mail.text"]
    assert got.json()["operation"] == operation_id(first)
    assert got.json()["response"] == {"status": 201, "body": {"id": "m_1"}}
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_a_rewording_of_an_unknown_call_names_it_and_is_not_sent(proxy, second, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    first = proxy.post(f"/{case}", workflow=case, json=FIRST)

    answers = [second.post(f"/{case}", workflow=case, json=REWORDED) for _ in range(2)]

    assert [refusal(each) for each in answers] == [(409, "outcome_unknown", "unknown")] * 2
    assert answers[0].json()["operation"] == operation_id(first)
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_an_unknown_call_holds_back_no_other_target_workflow_or_step(proxy, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    proxy.post(f"/{case}", workflow=case, json=FIRST)

    answers = [
        proxy.post(f"/{case}/other", workflow=case, json=REWORDED),
        proxy.request("PUT", f"/{case}", workflow=case, json=REWORDED),
        proxy.post(f"/{case}", workflow=f"{case}-2", json=REWORDED),
        proxy.post(f"/{case}", workflow=case, step="another", json=REWORDED),
    ]

    assert verdicts(answers) == ["sent"] * 4


def test_a_rewording_after_a_hang_up_is_refused_and_then_told_the_outcome_once(
    proxy, second, upstream, case, abandoned
):
    first_id, hold = abandoned(answer(201, {"id": "m_1"}))

    meanwhile = second.post(f"/{case}", workflow=case, json=REWORDED)
    hold.release()
    proxy.operation_when(first_id, state="succeeded")
    afterwards = second.post(f"/{case}", workflow=case, json=REWORDED)

    assert refusal(meanwhile) == (409, "outcome_unknown", "unknown")
    assert refusal(afterwards) == (422, "arguments_changed", "done")
    assert [each.json()["operation"] for each in (meanwhile, afterwards)] == [first_id] * 2
    assert afterwards.json()["response"]["body"] == {"id": "m_1"}
    assert len(upstream.arrivals(f"/{case}")) == 1
    assert verdict(second.post(f"/{case}", workflow=case, json=REWORDED)) == "sent"


def test_a_replay_counts_as_being_told(proxy, second, case, abandoned):
    _, hold = abandoned(answer(201))
    hold.release()

    answers = [second.post(f"/{case}", workflow=case, json=body) for body in (FIRST, REWORDED)]

    assert verdicts(answers) == ["replayed", "sent"]


def test_an_operators_look_does_not_count_as_being_told(proxy, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    first = proxy.post(f"/{case}", workflow=case, json=FIRST)
    proxy.decide(first, "resolve", outcome="succeeded")

    answers = [proxy.post(f"/{case}", workflow=case, json=REWORDED) for _ in range(2)]

    assert verdicts(answers) == ["arguments_changed", "sent"]


@pytest.mark.parametrize(("status", "state"), [(402, "failed"), (429, "not_executed")])
def test_an_abandoned_call_that_had_no_effect_holds_nothing_back(proxy, case, abandoned, status, state):
    first_id, hold = abandoned(answer(status))
    hold.release()
    proxy.operation_when(first_id, state=state)

    assert verdict(proxy.post(f"/{case}", workflow=case, json=REWORDED)) == "sent"


def test_a_call_whose_caller_is_still_waiting_holds_back_no_parallel_call(proxy, second, upstream, case):
    hold = Hold()
    upstream.script(f"/{case}", hold, answer())

    with proxy.posting(f"/{case}", workflow=case, body=FIRST) as connection:
        upstream.wait_for(f"/{case}")
        parallel = second.post(f"/{case}", workflow=case, json=REWORDED)
        hold.release()

        assert verdicts([read_answer(connection), parallel]) == ["sent", "sent"]


@pytest.mark.parametrize("step", [None, "mail"])
def test_a_call_that_was_turned_away_is_not_sent_after_its_rewording_was_lost(proxy, upstream, case, step):
    upstream.script(f"/{case}", answer(429), drop(), answer())

    answers = [
        proxy.post(f"/{case}", workflow=case, step=step, json=body) for body in (FIRST, REWORDED, FIRST)
    ]

    assert verdicts(answers) == [
        "sent",
        "outcome_unknown",
        "arguments_changed" if step else "outcome_unknown",
    ]
    assert len(upstream.arrivals(f"/{case}")) == 2
