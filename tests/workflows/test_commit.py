"""A commit confirms reservations and then sends what waited for it."""

import pytest

from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually
from tests.workflows.shop import in_seconds, outcome, policy

pytestmark = [pytest.mark.virtual_clock, pytest.mark.usefixtures("page_size")]

POLICY = policy(
    """
    brief:
      match: POST /brief/{flow}/{item}
      undo: {method: POST, path: "/release/{{ path.flow }}/{{ path.item }}"}
      confirm: {method: POST, path: "/capture/{{ path.flow }}/{{ path.item }}", within: 1ms}
    large: {match: "POST /large/{flow}/{item}", undo: not_needed}
    unpaid: {match: "POST /unpaid/{flow}/{item}", undo: not_needed}
    """,
    """
    workflows:
      invariants:
        - that: "!workflow.operations.exists(each, each.route == 'unpaid')"
          message: Every order must be paid.
      approval:
        when: workflow.operations.exists(each, each.route == 'large')
    """,
)
COMMITTED, WRONG_STATE = (200, "committed"), (409, "wrong_state")


@pytest.mark.real_process
def test_confirms_go_in_order_and_then_each_mail_goes_once(flow):
    queued = flow.write("mail first")
    flow.do("hold a", "book b", "hold c", "mail second")
    assert outcome(queued) == outcome(flow.write("mail first")) == (202, "queued")
    assert flow.effects() == ["hold a", "book b", "hold c"]

    assert outcome(flow.ask("commit")) == outcome(flow.ask("commit")) == COMMITTED

    assert flow.write("mail first").headers["idempotent-replayed"] == "true"
    assert flow.effects()[3:] == ["capture a", "capture c", "mail first", "mail second"]
    assert outcome(flow.write("book d")) == (409, "workflow_closed")
    assert outcome(flow.ask("abort")) == outcome(flow.operate("abort")) == WRONG_STATE


def test_a_refused_second_confirm_reverses_the_first_and_no_mail_goes(flow):
    flow.script("capture c", answer(402))
    flow.do("hold a", "book b", "hold c", "mail a")

    refused = flow.ask("commit")

    assert (outcome(refused), refused.json()["workflow_state"]) == (WRONG_STATE, "compensated")
    assert flow.effects()[3:] == ["capture a", "release c", "cancel b", "refund a"]
    assert refusal(flow.write("mail a")) == (410, "cancelled", "none")


def test_a_reservation_that_comes_to_light_after_the_commit_is_flagged(flow, proxy):
    flow.script("hold a", answer(402))
    refused = operation_id(flow.write("hold a"))
    assert outcome(flow.ask("commit")) == COMMITTED

    resolved = proxy.decide(refused, "resolve", outcome="succeeded").json()

    assert (resolved["state"], resolved["needs_review"]) == ("succeeded", True)
    assert flow.arrivals("capture a") == []


def test_a_refused_confirm_that_did_take_effect_is_not_called_compensated(flow, proxy):
    flow.script("capture a", answer(402))
    flow.do("hold a")
    flow.ask("commit")
    confirm = next(op for op in flow.when("compensated")["operations"] if op["confirms"])

    proxy.decide(confirm["id"], "resolve", outcome="succeeded").raise_for_status()

    assert confirm["id"] in flow.when("failed")["reason"]


def test_a_release_that_was_under_way_does_not_count_as_the_undo_of_a_confirm(flow, proxy, shop):
    hold = Hold(shop.act())
    flow.script("capture a", shop.act(answer(402)))
    flow.script("release a", hold)
    flow.do("hold a")
    flow.ask("commit", wait=0)
    flow.wait_for("release a")
    confirm = flow.view()["operations"][1]["id"]

    proxy.decide(confirm, "resolve", outcome="succeeded").raise_for_status()
    hold.release()

    assert outcome(flow.ask("abort")) == WRONG_STATE
    assert confirm in flow.when("failed")["reason"]
    assert flow.states() == ["undone", "succeeded", "succeeded"]
    proxy.decide(confirm, "resolve", outcome="undone").raise_for_status()
    flow.operate("retry")
    flow.when("compensated")


@pytest.mark.parametrize("vain_retries", [0, 1])
def test_a_confirm_that_comes_to_light_after_a_refused_release_is_reversed(flow, proxy, shop, vain_retries):
    flow.script("capture a", shop.act(answer(402)))
    flow.script("release a", answer(409))
    flow.do("hold a")
    flow.ask("commit")
    for _ in range(vain_retries):
        flow.operate("retry").raise_for_status()
    confirm = flow.when("failed")["operations"][1]["id"]

    proxy.decide(confirm, "resolve", outcome="succeeded", response={"json": {"item": "a"}})
    flow.operate("retry").raise_for_status()

    assert outcome(flow.ask("abort")) == (200, "compensated")
    assert flow.effects() == ["hold a", "capture a", "refund a"]
    assert flow.states()[:2] == ["undone", "undone"]


def test_an_expired_reservation_aborts_before_anything_is_confirmed(flow):
    flow.do("hold a", "brief b", "log c")

    assert outcome(flow.ask("commit")) == WRONG_STATE

    assert "expired" in flow.when("compensated")["reason"]
    assert flow.effects()[3:] == ["release b", "release a"]


def test_a_confirm_that_is_not_executed_is_tried_again_and_cannot_be_aborted(flow, shop):
    hold = Hold(shop.act())
    flow.script("capture a", answer(429), hold)
    flow.do("hold a")

    assert outcome(flow.ask("commit", wait=0)) == (202, "committing")
    flow.wait_for("capture a", 2)
    assert outcome(flow.ask("abort")) == WRONG_STATE
    hold.release()

    assert outcome(flow.ask("commit")) == COMMITTED
    assert flow.effects() == ["hold a", "capture a"]


@pytest.mark.parametrize(
    ("action", "state", "then"), [("retry", "committed", "mail a"), ("abort", "compensated", "refund a")]
)
def test_an_unknown_confirm_is_left_to_an_operator(flow, proxy, shop, action, state, then):
    flow.script("capture a", shop.act(drop()))
    flow.do("hold a", "mail a")

    assert refusal(flow.ask("commit")) == (409, "wrong_state", "unknown")
    assert outcome(flow.ask("abort")) == WRONG_STATE

    confirm = flow.when("failed")["operations"][-1]
    proxy.decide(confirm["id"], "resolve", outcome="succeeded", response={"json": {"item": "a"}})
    flow.operate(action).raise_for_status()
    flow.when(state)
    assert flow.effects() == ["hold a", "capture a", then]


@pytest.mark.parametrize("resolved", [False, True])
def test_a_mail_that_fails_undoes_nothing_and_goes_after_a_retry(flow, proxy, shop, resolved):
    flow.script("mail a", answer(422), shop.act())
    _, mail, _ = flow.do("book a", "mail a", "mail b")

    assert outcome(flow.ask("commit")) == WRONG_STATE
    assert (flow.view()["state"], flow.effects()) == ("failed", ["book a"])

    if resolved:
        proxy.decide(mail, "resolve", outcome="not_executed").raise_for_status()
    flow.operate("retry")
    flow.when("committed")
    assert flow.effects() == ["book a", "mail a", "mail b"]


def test_a_commit_is_refused_while_a_write_is_unsettled_or_an_invariant_fails(flow):
    flow.script("blind a", drop())
    flow.write("blind a")
    unpaid = flow.other("unpaid")
    unpaid.do("hold a", "unpaid a")

    denied = unpaid.ask("commit")

    assert outcome(flow.ask("commit")) == WRONG_STATE
    assert outcome(denied) == (403, "denied")
    assert "Every order must be paid." in denied.json()["message"]
    assert flow.view()["state"] == unpaid.view()["state"] == "open"
    assert flow.arrivals("capture a") == []


def test_a_commit_waits_for_an_operators_approval(flow):
    flow.do("hold a", "large a")
    assert outcome(flow.operate("approve")) == WRONG_STATE

    assert outcome(flow.ask("commit", wait=1)) == (202, "committing")
    assert flow.view()["awaiting_approval"]
    assert outcome(flow.ask("approve")) == (404, "not_found")
    assert flow.effects() == ["hold a", "large a"]

    flow.operate("approve").raise_for_status()
    flow.when("committed")
    assert flow.effects()[2:] == ["capture a"]


@pytest.mark.parametrize("how", ["abort", "deadline", "parent"])
def test_a_commit_that_awaits_approval_can_still_be_given_up(flow, how):
    child = flow.child("child")
    child.do("hold a", "large a")
    child.ask("commit", wait=0)

    if how == "deadline":
        child.define(deadline=in_seconds(0)).raise_for_status()
    else:
        (child if how == "abort" else flow).ask("abort").raise_for_status()

    assert not child.when("compensated")["awaiting_approval"]
    assert outcome(child.operate("approve")) == WRONG_STATE
    assert flow.effects()[2:] == ["release a"]


def test_a_pause_holds_a_commit_between_two_confirms(flow, shop):
    hold = Hold(shop.act())
    flow.script("capture a", hold)
    flow.do("hold a", "hold b")
    flow.ask("commit", wait=0)
    flow.wait_for("capture a")

    flow.ask("pause")
    hold.release()
    eventually(lambda: flow.states()[2:] == ["succeeded", "queued"])
    assert outcome(flow.ask("commit", wait=1)) == (202, "committing")

    flow.operate("resume")
    flow.when("committed")
    assert flow.effects()[2:] == ["capture a", "capture b"]


def test_a_write_that_waits_for_a_commit_needs_a_workflow(flow, proxy):
    for call in ("mail a", "hold a"):
        refused = proxy.post(flow.path(call), headers={"Idempotency-Key": flow.case})
        assert outcome(refused) == (400, "identity_missing")
