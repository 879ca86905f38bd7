"""What a token is good for, and what it is not."""

import pytest

from tests.repeats.agent import outcome, token_of
from tests.support.proxy import refusal
from tests.support.upstream import answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    callers:
      ann: {token: the-token-of-ann-and-only-for-these-tests}
      bob: {token: the-token-of-bob-and-only-for-these-tests}
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          final: {match: "POST /*/final", key: {again: false}}
          shared: {match: "POST /*/shared", key: {scope: global}}
          capped: {match: "POST /*/capped", budget: {name: capped, max_calls: 1}}
          approved: {match: "POST /*/approved", approval: {when: "true"}}
"""
CHARGE = "POST charges", {"amount": 5}


@pytest.fixture(autouse=True)
def _as_ann(proxy):
    proxy.http.headers["Onceward-Token"] = "the-token-of-ann-and-only-for-these-tests"


def offer(agent, *call):
    """Make the call, and return the replay that offers to make it again."""
    agent.call(*call)
    return agent.call(*call)


def test_a_token_that_was_forged_or_altered_is_refused_and_the_earlier_effect_is_not_denied(agent):
    token = token_of(offer(agent, *CHARGE))
    flipped = [token[:at] + ("1" if token[at] == "0" else "0") + token[at + 1 :] for at in range(len(token))]

    for forged in (*flipped, token[:-1], token + "0", "yes", "é".encode(), "x" * 5000):
        assert refusal(agent.call(*CHARGE, again=forged)) == (400, "bad_request", "done")
    assert len(agent.arrivals("charges")) == 1


def test_a_token_is_good_for_no_other_call_workflow_or_caller(agent):
    replay = offer(agent, *CHARGE)
    bob = {"Onceward-Token": "the-token-of-bob-and-only-for-these-tests"}

    answers = [
        agent.confirm(replay, "POST charges", {"amount": 6}),
        agent.confirm(replay, "POST refunds", {"amount": 5}),
        agent.confirm(replay, *CHARGE, step="pay"),
        agent.in_workflow("other").confirm(replay, *CHARGE),
        agent.confirm(replay, *CHARGE, headers=bob),
    ]

    assert [refusal(each) for each in answers] == [(400, "bad_request", "none")] * 5
    assert (len(agent.arrivals("charges")), agent.arrivals("refunds")) == (1, [])


def test_an_old_token_keeps_its_own_answer_after_later_confirmations(agent):
    first = offer(agent, *CHARGE)
    agent.confirm(first, *CHARGE)
    agent.confirm(agent.call(*CHARGE), *CHARGE)

    assert agent.confirm(first, *CHARGE).json() == {"n": 2}
    assert len(agent.arrivals("charges")) == 3


@pytest.mark.parametrize("status", [429, 402])
def test_a_confirmation_with_no_effect_leaves_the_first_call_standing(agent, status):
    agent = agent.in_run(None)
    agent.script("charges", answer(201), answer(status), answer(201))
    replay = offer(agent, *CHARGE)
    assert agent.confirm(replay, *CHARGE).status_code == status

    plain = agent.call(*CHARGE)
    retried = agent.confirm(replay, *CHARGE)

    assert (outcome(plain), plain.status_code) == ("replayed", 201)
    if status == 402:
        assert (outcome(retried), retried.status_code) == ("replayed", 402)
        retried = agent.confirm(retried, *CHARGE)
    assert (outcome(retried), retried.status_code, len(agent.arrivals("charges"))) == ("sent", 201, 3)


def test_a_confirmation_whose_reply_is_lost_is_not_sent_again(agent):
    agent.script("charges", answer(), drop())
    replay = offer(agent, *CHARGE)

    answers = [agent.confirm(replay, *CHARGE), agent.confirm(replay, *CHARGE), agent.call(*CHARGE)]

    assert [(outcome(each), token_of(each)) for each in answers] == [("outcome_unknown", None)] * 3
    assert len(agent.arrivals("charges")) == 2


def test_each_failure_can_be_confirmed_once(agent):
    agent.script("charges", answer(402))
    first = offer(agent, *CHARGE)

    assert [outcome(agent.confirm(first, *CHARGE)) for _ in range(2)] == ["sent", "replayed"]
    assert outcome(agent.confirm(agent.call(*CHARGE), *CHARGE)) == "sent"
    assert len(agent.arrivals("charges")) == 3


def test_a_route_can_offer_no_token(agent):
    replay = offer(agent, "POST final", {"v": "A"})
    twin = agent.call("POST final", {"v": "a"})

    assert [(outcome(each), token_of(each)) for each in (replay, twin)] == [
        ("replayed", None),
        ("formatting", None),
    ]
    assert "onfirm" not in twin.json()["message"]


def test_a_confirmed_call_meets_its_budget(agent):
    assert outcome(agent.confirm(offer(agent, "POST capped"), "POST capped")) == "budget_exceeded"
    assert len(agent.arrivals("capped")) == 1


def test_a_confirmed_call_needs_its_own_approval(agent, proxy):
    waiting = agent.call("POST approved", {"v": "A"}, wait=0)
    twin = agent.call("POST approved", {"v": "a"}, wait=0)
    assert refusal(twin) == (409, "already_done", "none")
    proxy.decide(waiting, "approve")
    proxy.operation_when(waiting, state="succeeded")

    second = agent.confirm(agent.call("POST approved", {"v": "A"}), "POST approved", {"v": "A"}, wait=0)

    assert (outcome(second), len(agent.arrivals("approved"))) == ("approval_required", 1)


def test_a_read_ignores_a_token(agent):
    assert agent.call("GET charges", again="anything").status_code == 200


def test_a_token_for_a_failure_makes_no_second_effect_once_the_call_has_succeeded(agent):
    agent.script("charges", answer(402), answer(201))
    declined = offer(agent, *CHARGE)
    assert agent.play("POST cards", CHARGE) == ["sent", "sent"]

    assert (outcome(agent.confirm(declined, *CHARGE)), len(agent.arrivals("charges"))) == ("replayed", 2)


def test_a_token_is_good_for_no_other_value_of_a_header(agent):
    agent.call(*CHARGE)
    held = agent.call(*CHARGE, headers={"X-Region": "b"})

    assert outcome(agent.confirm(held, *CHARGE, headers={"X-Region": "c"})) == "bad_request"


def test_a_confirmation_with_no_effect_hides_the_first_call_from_no_workflow_or_credential(agent):
    mine, rotated = ({"Authorization": f"Bearer {token}"} for token in ("old", "new"))
    for path in ("shared", "charges"):
        agent.script(path, answer(201), answer(402))
        replay = [agent.call(f"POST {path}", headers=mine) for _ in range(2)][1]
        assert agent.confirm(replay, f"POST {path}", headers=mine).status_code == 402

    assert agent.in_workflow("other").call("POST shared", headers=mine).status_code == 201
    assert outcome(agent.call("POST charges", headers=rotated)) == "credential_changed"
    assert (len(agent.arrivals("shared")), len(agent.arrivals("charges"))) == (2, 2)


def test_a_confirmation_that_was_cancelled_can_be_made_anew(agent):
    too_late = {"Onceward-Deadline": "2001-01-01T00:00:00Z"}
    cancelled = agent.confirm(offer(agent, *CHARGE), *CHARGE, headers=too_late)

    assert [outcome(cancelled), outcome(agent.confirm(cancelled, *CHARGE))] == ["cancelled", "sent"]
    assert len(agent.arrivals("charges")) == 2


def test_a_confirmed_twin_that_failed_can_be_confirmed_again(agent):
    agent.script("charges", answer(201), answer(402), answer(201))
    twin = "POST charges", {"amount": "$5"}
    agent.call(*CHARGE)
    agent.confirm(agent.call(*twin), *twin)

    assert agent.confirm(agent.call(*twin), *twin).status_code == 201


def test_a_confirmation_is_told_of_an_unknown_call_to_its_target_before_it_is_sent(agent):
    agent.script("charges", answer(), drop(), answer())
    replay = offer(agent, *CHARGE)
    agent.call("POST charges", {"amount": 6})

    doubt = agent.confirm(replay, *CHARGE)

    assert (outcome(doubt), doubt.json()["rule"]) == ("outcome_unknown", "beside_unknown")
    assert [outcome(agent.confirm(doubt, *CHARGE)) for _ in range(2)] == ["sent", "replayed"]
    assert len(agent.arrivals("charges")) == 3
