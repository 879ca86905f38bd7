"""An abort puts the world back, or says what is left."""

import json

import pytest

from tests.support import clock
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually
from tests.workflows.shop import Flow, in_seconds, outcome, policy

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite, pytest.mark.usefixtures("page_size")]

POLICY = policy("""
    seat:
      match: POST /seat/{flow}/{item}
      budget: {max_calls: 1, per: 1h}
      key: {scope: global}
      undo: {method: POST, path: "/unseat/{{ path.flow }}/{{ path.item }}", done: reply.status == 404}
    room:
      match: POST /room/{flow}/{item}
      key: {scope: global}
      undo: {method: POST, path: "/unroom/{{ path.flow }}/{{ path.item }}"}
    vague:
      match: POST /vague/{flow}/{item}
      probe: {path: /effects, query: {path: "{{ op.path }}"}, found: reply.body.data}
      undo: {method: POST, path: "/cancel/{{ path.flow }}/{{ path.item }}"}
    locked:
      match: POST /locked/{flow}/{item}
      undo:
        method: POST
        path: /unlock/{{ path.flow }}/{{ path.item }}
        headers: {X-Undo-Key: "${UNDO_KEY}"}
    unlock: {match: "POST /unlock/{flow}/{item}", give_up_after: 2s}
    keyed:
      match: POST /keyed/{flow}/{item}
      undo: {method: POST, path: "/unkey/{{ path.flow }}/{{ path.item }}"}
    unkey:
      match: POST /unkey/{flow}/{item}
      provider_key: {header: Idempotency-Key, ttl: 1h}
      give_up_after: 500ms
    think: {match: "POST /think/{flow}/{item}", kind: record}
    own: {match: "POST /own/{flow}/{item}", undo: not_needed, safe_to_resend: true}
    join:
      match: POST /join/{flow}/{item}
      key: {intent: [user]}
      undo: {method: POST, path: "/leave/{{ path.flow }}/{{ path.item }}", json: {user: "{{ args.user }}"}}
    leave: {match: "POST /leave/{flow}/{item}", key: {intent: [user]}, undo: not_needed}
    on:
      match: POST /on/{flow}/{item}
      key: {intent: [user]}
      undo: {method: POST, path: "/off/{{ path.flow }}/{{ path.item }}", json: {user: "{{ args.user }}"}}
    off:
      match: POST /off/{flow}/{item}
      key: {intent: [user]}
      undo: {method: POST, path: "/on/{{ path.flow }}/{{ path.item }}", json: {user: "{{ args.user }}"}}
""")
STEPS = [f"book {number}" for number in range(5)]
COMPENSATED, WRONG_STATE = (200, "compensated"), (409, "wrong_state")


@pytest.mark.parametrize("failing", range(5))
def test_a_failure_at_any_of_five_steps_leaves_nothing_behind(flow, failing):
    flow.script(STEPS[failing], answer(422))
    flow.do(*STEPS[:failing])
    assert flow.write(STEPS[failing]).status_code == 422

    assert outcome(flow.ask("abort")) == outcome(flow.ask("abort")) == COMPENSATED

    assert flow.effects() == STEPS[:failing] + [f"cancel {number}" for number in reversed(range(failing))]


def test_an_undo_is_an_operation_and_the_old_success_is_never_replayed(flow, proxy):
    booked, _ = flow.do("book a", "log a")
    flow.write("mail a")

    view = flow.ask("abort", json={"reason": "no courier"}).json()

    undo = view["operations"][-1]
    assert (view["reason"], flow.states()) == (
        "no courier",
        ["undone", "succeeded", "cancelled", "succeeded"],
    )
    assert (undo["undoes"], undo["route"]) == (operation_id(booked), "cancel")
    assert [each["state"] for each in proxy.operation(undo["id"])["events"]][-2:] == [
        "in_flight",
        "succeeded",
    ]
    assert [each["state"] for each in flow.events()] == ["compensating", "compensated"]
    assert refusal(flow.write("book a")) == (410, "undone", "none")
    assert refusal(flow.write("book b")) == (409, "workflow_closed", "none")
    assert flow.write("log a").headers["idempotent-replayed"] == "true"
    assert outcome(flow.ask("commit")) == WRONG_STATE
    assert flow.effects() == ["book a", "log a", "cancel a"]


def test_an_abort_closes_a_workflow_that_has_not_been_seen(flow):
    assert outcome(flow.api("GET")) == outcome(flow.ask("commit")) == (404, "not_found")

    assert outcome(flow.ask("abort")) == COMPENSATED

    assert outcome(flow.write("book a")) == (409, "workflow_closed")
    assert flow.effects() == []


@pytest.mark.parametrize("name", ["a/b/abort", "50% ü?#", "a%2Fb"])
def test_a_name_may_hold_any_character(flow, name):
    odd = flow.other(name)
    odd.write("book a", headers={"Onceward-Workflow": odd.name.encode()}).raise_for_status()

    assert odd.ask("abort").json()["id"] == odd.name
    assert odd.events()
    assert flow.effects() == ["book a", "cancel a"]


def test_an_undo_never_overtakes_the_call_in_flight(flow, shop):
    hold = Hold(shop.act())
    flow.script("book b", hold)
    flow.do("book a")

    with flow.proxy.posting(flow.path("book b"), workflow=flow.name):
        flow.wait_for("book b")
        assert outcome(flow.ask("abort", wait=1)) == (202, "compensating")
        assert outcome(flow.write("book c")) == (409, "workflow_closed")
        assert flow.effects() == ["book a"]
        hold.release()

    flow.when("compensated")
    assert flow.effects() == ["book a", "book b", "cancel b", "cancel a"]


@pytest.mark.parametrize("took_effect", [True, False])
def test_an_unknown_step_is_settled_before_it_is_undone(flow, shop, took_effect):
    flow.script("book a", shop.act(drop()) if took_effect else drop())
    assert outcome(flow.write("book a", wait=0)) == (409, "outcome_unknown")

    assert outcome(flow.ask("abort")) == COMPENSATED

    assert flow.effects() == (["book a", "cancel a"] if took_effect else [])


def test_an_undo_recovers_like_any_write_of_its_route(flow, shop):
    flow.script("cancel a", shop.act(drop()))
    flow.script("cancel b", drop(), answer(429), shop.act())
    flow.do("book a", "book b")

    assert outcome(flow.ask("abort")) == COMPENSATED

    assert flow.effects() == ["book a", "book b", "cancel b", "cancel a"]


@pytest.mark.real_process
def test_an_abort_that_races_writes_on_another_replica_leaves_no_effect(flow, shop, replica):
    for round_number in range(4):
        case = f"{flow.case}-{round_number}"
        here, there = Flow(flow.proxy, shop, case), Flow(replica, shop, case)
        with clock.thread_pool(6) as callers:
            writes = [callers.submit(there.write, f"book {number}") for number in range(18)]
            writes[3 * round_number].result()
            assert outcome(here.ask("abort")) == COMPENSATED

        done = [number for number, each in enumerate(writes) if each.result().status_code == 200]
        assert sorted(here.effects()) == sorted(f"{verb} {n}" for n in done for verb in ("book", "cancel"))


def test_what_cannot_be_undone_fails_the_workflow_after_all_the_rest_is_undone(flow, proxy):
    flow.script("blind lost", drop())
    flow.script("cancel refused", answer(400))
    _, final, refused, _ = flow.do("book first", "final a", "book refused", "book last")
    lost = flow.write("blind lost")

    aborted = flow.ask("abort")

    view = flow.view()
    assert refusal(aborted) == (409, "wrong_state", "unknown")
    assert (view["state"], view["needs_review"]) == ("failed", True)
    assert all(operation_id(each) in view["reason"] for each in (final, refused, lost))
    assert flow.effects()[4:] == ["cancel last", "cancel first"]

    for left, finding in ((final, "undone"), (lost, "succeeded")):
        proxy.decide(left, "resolve", outcome=finding).raise_for_status()
        flow.operate("retry").raise_for_status()
        flow.when("failed")
    flow.script("cancel refused", flow.shop.act())
    flow.operate("retry")
    assert not flow.when("compensated")["needs_review"]
    assert sorted(flow.effects()[6:]) == ["cancel refused", "unblind lost"]
    assert outcome(flow.operate("retry")) == WRONG_STATE


def test_an_undo_that_keeps_failing_backs_off_parks_and_resumes(flow, proxy, environment):
    flow.script("unlock a", answer(401))
    flow.do("book a", "locked a")

    assert outcome(flow.ask("abort")) == WRONG_STATE

    view = flow.view()
    undo = proxy.operation(next(op["id"] for op in view["operations"] if op["route"] == "unlock"))
    assert undo["needs_review"]
    assert len(flow.arrivals("unlock a")) <= 6
    assert "401" in view["reason"]
    assert flow.effects()[2:] == ["cancel a"]

    flow.script("unlock a", flow.shop.act())
    flow.operate("retry")
    flow.when("compensated")
    assert flow.effects()[2:] == ["cancel a", "unlock a"]
    assert {each.headers["x-undo-key"] for each in flow.arrivals("unlock a")} == {environment["UNDO_KEY"]}
    assert environment["UNDO_KEY"] not in json.dumps([undo, flow.view()]) + proxy.log()


def test_a_retry_does_not_resend_an_undo_whose_work_a_person_has_done(flow, proxy, shop):
    flow.script("unkey a", drop())
    (made,) = flow.do("keyed a")
    flow.ask("abort")
    undo = flow.when("failed")["operations"][-1]
    flow.script("unkey a", shop.act())

    proxy.decide(made, "resolve", outcome="undone").raise_for_status()
    flow.operate("retry")

    assert undo["id"] in flow.when("failed")["reason"]
    proxy.decide(undo["id"], "resolve", outcome="not_executed").raise_for_status()
    flow.operate("retry")
    flow.when("compensated")
    assert flow.effects() == ["keyed a"]


def test_an_undo_that_finds_it_gone_is_done_and_frees_the_intent_and_the_budget(flow):
    flow.script("unseat a", answer(404))
    flow.do("seat a")
    assert outcome(flow.other("early").write("seat b")) == (403, "budget_exceeded")

    assert outcome(flow.ask("abort")) == COMPENSATED

    later = flow.other("later")
    later.do("seat a")
    assert flow.effects() == ["seat a", "seat a"]
    assert outcome(later.ask("abort")) == COMPENSATED  # The next test needs the budget.


def test_an_effect_that_comes_to_light_late_is_undone_too(flow, proxy):
    child = flow.child("child")
    child.script("blind a", answer(422))
    failed = child.write("blind a")
    assert outcome(flow.ask("abort")) == COMPENSATED

    proxy.decide(failed, "resolve", outcome="succeeded").raise_for_status()

    flow.when("compensated")
    assert flow.effects() == ["unblind a"]
    for each in (flow, child):
        changes = [event["state"] for event in each.events() if event["type"] == "changed"]
        assert changes == ["compensating", "compensated"] * 2


def test_an_effect_that_another_workflow_relied_on_is_flagged_and_left(flow, proxy):
    (booked,) = flow.do("room a")
    assert flow.other("second").write("room a").headers["idempotent-replayed"] == "true"

    assert outcome(flow.ask("abort")) == WRONG_STATE

    assert proxy.operation(booked)["needs_review"]
    assert flow.effects() == ["room a"]


def test_an_undo_is_withheld_if_its_effect_is_relied_on_while_it_waits(flow, proxy, shop):
    hold = Hold(shop.act())
    flow.script("cancel a", hold)
    booked, _ = flow.do("room a", "book a")
    flow.ask("abort", wait=0)
    flow.wait_for("cancel a")

    flow.other("second").do("room a")
    hold.release()

    flow.when("failed")
    assert proxy.operation(booked)["needs_review"]
    assert flow.effects() == ["room a", "book a", "cancel a"]


def test_a_queued_write_that_another_workflow_was_promised_is_not_cancelled_in_silence(flow, proxy):
    flow.script("room a", answer(425, headers={"Retry-After": "600"}))
    queued, relying = (
        each.write("room a", headers={"Prefer": "respond-async"}) for each in (flow, flow.other("second"))
    )
    assert (relying.status_code, operation_id(relying)) == (202, operation_id(queued))

    assert outcome(flow.ask("abort")) == COMPENSATED

    assert "relied on it" in proxy.operation_when(queued, 0, state="cancelled", needs_review=True)["reason"]


def test_a_recorded_call_in_flight_holds_up_no_undo(flow):
    hold = Hold()
    flow.script("think a", hold)
    flow.do("book a")
    with clock.thread_pool(1) as caller:
        thought = caller.submit(flow.write, "think a")
        flow.wait_for("think a")
        aborted = flow.ask("abort", wait=10)
        hold.release()

    assert (outcome(aborted), flow.effects()) == (COMPENSATED, ["book a", "cancel a"])
    assert (thought.result().status_code, flow.view()["state"]) == (200, "compensated")


def test_a_doubtful_probe_match_is_undone_only_on_an_operators_word(flow, proxy, shop):
    flow.script("vague a", shop.act(drop()))
    (found,) = flow.do("vague a")

    assert outcome(flow.ask("abort")) == WRONG_STATE
    flow.operate("retry").raise_for_status()
    flow.when("failed")
    assert flow.effects() == ["vague a"]

    proxy.decide(found, "resolve", outcome="succeeded").raise_for_status()
    flow.operate("retry")
    flow.when("compensated")
    assert flow.effects() == ["vague a", "cancel a"]


@pytest.mark.parametrize(
    ("calls", "step", "undos"),
    [
        pytest.param(["join a", "leave a"], None, [], id="the caller has reversed it"),
        pytest.param(["join a", "leave a"], "named", [], id="under a step name"),
        pytest.param(["on a", "off a"], None, [], id="by a call that has an undo itself"),
        pytest.param(["leave a", "join a"], None, ["leave a"], id="an earlier call reverses nothing"),
    ],
)
def test_a_callers_own_reversal_counts_as_the_undo(flow, calls, step, undos):
    for call in calls:
        flow.write(call, step=step, json={"user": "ann"}).raise_for_status()

    assert outcome(flow.ask("abort")) == COMPENSATED

    assert flow.effects() == calls + undos


def test_a_write_on_the_callers_own_credentials_may_need_no_follow_up(flow):
    for call in ("book a", "hold a", "mail a"):
        refused = flow.write(call, headers={"Authorization": "Bearer mine"})
        assert refusal(refused) == (400, "credentials_not_held", "none")
        assert flow.arrivals(call) == []


def test_an_abort_does_not_wait_for_a_caller_who_alone_could_recover_a_write(flow):
    hold = Hold(drop())
    flow.script("own a", hold)
    with clock.thread_pool(1) as caller:
        caller.submit(flow.write, "own a", wait=0, headers={"Authorization": "Bearer mine"})
        flow.wait_for("own a")
        assert outcome(flow.ask("abort", wait=1)) == (202, "compensating")
        hold.release()

    assert "unknown" in flow.when("failed")["reason"]


def test_a_missed_deadline_aborts_and_a_heartbeat_puts_that_off(flow, shop):
    flow.script("book a", shop.act(drop()))
    beating, watched = flow.other("beating"), flow.other("watched")
    beating.define(deadline=in_seconds(3))
    beating.define(deadline=in_seconds(600)).raise_for_status()
    watched.define(deadline=in_seconds(3), on_deadline="review")
    watched.do("log a")
    flow.write("book a", wait=0)
    flow.define(deadline=in_seconds(3))

    assert "deadline" in flow.when("compensated")["reason"]

    assert flow.effects() == ["log a", "book a", "cancel a"]
    assert outcome(flow.define(deadline=in_seconds(600))) == WRONG_STATE
    assert beating.view()["state"] == "open"
    assert eventually(lambda: watched.view()["needs_review"])
    assert outcome(watched.ask("commit")) == (200, "committed")
