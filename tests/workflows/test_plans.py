"""A plan is checked whole, and then sent a step at a time."""

import pytest

from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually
from tests.workflows.shop import outcome, policy

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite, pytest.mark.usefixtures("page_size")]

POLICY = policy("""
    small:
      match: POST /small/{flow}/{item}
      require: [{that: args.amount < 10, message: Keep it small.}]
    large: {match: "POST /large/{flow}/{item}", approval: {when: "true"}, undo: not_needed}
    ship: {match: "POST /ship/{flow}/{item}", after: [hold]}
    wipe: {match: "POST /wipe/{flow}/{item}", kind: deny}
    think: {match: "POST /think/{flow}/{item}", kind: record}
    room:
      match: POST /room/{flow}/{item}
      key: {scope: global}
      undo: {method: POST, path: "/unroom/{{ path.flow }}/{{ path.item }}"}
""")
COMMITTED, WRONG_STATE = (200, "committed"), (409, "wrong_state")


@pytest.mark.real_process
def test_steps_go_in_order_with_earlier_results_and_the_plan_commits(flow):
    flow.script("price a", answer(body={"amount": 7}))
    steps = [
        flow.step("price", "price a", method="GET"),
        flow.step("mail", "mail a"),
        flow.step("hold", "hold a", json={"amount": "{{ steps.price.body.amount }}", "rate": 0.1}),
        flow.step("book", "book {{steps.hold.body.item}}"),
    ]

    assert outcome(flow.define(steps=steps)) == outcome(flow.define(steps=steps)) == (200, "planned")
    assert outcome(flow.write("book b")) == (409, "workflow_closed")
    assert outcome(flow.ask("commit")) == WRONG_STATE
    assert flow.arrivals("price a") == []

    assert outcome(flow.ask("run")) == outcome(flow.ask("run")) == COMMITTED
    assert flow.effects() == ["hold a", "book a", "capture a", "mail a"]
    assert flow.arrivals("hold a")[0].json() == {"amount": 7, "rate": 0.1}


@pytest.mark.parametrize(
    ("call", "settings"),
    [
        pytest.param("book refused", {}, id="the upstream refuses it"),
        pytest.param("small a", {"json": {"amount": "{{ steps.first.status }}"}}, id="a gate denies it"),
        pytest.param("ship a", {}, id="it is out of order"),
        pytest.param("book c", {"json": "{{ steps.first.body.missing }}"}, id="its template fails"),
    ],
)
def test_the_first_failure_aborts_the_plan(flow, call, settings):
    flow.script("book refused", answer(422))
    steps = [
        flow.step("first", "book a"),
        flow.step("second", call, **settings),
        flow.step("third", "book b"),
    ]
    flow.define(steps=steps).raise_for_status()

    assert outcome(flow.ask("run")) == WRONG_STATE

    assert "'second'" in flow.when("compensated")["reason"]
    assert flow.effects() == ["book a", "cancel a"]


def test_a_step_that_stays_unknown_fails_the_plan_after_the_rest_is_undone(flow):
    flow.script("blind b", drop())
    flow.define(steps=[flow.step("first", "book a"), flow.step("second", "blind b")])

    assert outcome(flow.ask("run")) == WRONG_STATE

    assert (flow.view()["state"], flow.effects()) == ("failed", ["book a", "cancel a"])


def test_a_plan_waits_for_the_approval_of_a_step(flow, proxy):
    flow.define(steps=[flow.step("first", "large a"), flow.step("second", "book b")])

    assert outcome(flow.ask("run", wait=0)) == (202, "open")
    eventually(lambda: flow.states() == ["awaiting_approval"])
    assert outcome(flow.ask("commit")) == WRONG_STATE
    proxy.decide(flow.view()["operations"][0]["id"], "approve")

    assert outcome(flow.ask("run")) == COMMITTED
    assert flow.effects() == ["large a", "book b"]


def test_a_plan_that_is_aborted_before_it_runs_sends_nothing(flow):
    flow.define(steps=[flow.step("first", "book a")])

    assert outcome(flow.ask("abort")) == (200, "compensated")

    assert outcome(flow.ask("run")) == WRONG_STATE
    assert flow.effects() == []


def test_a_step_does_not_take_another_workflows_undo_for_its_own_success(flow, shop):
    hold = Hold(shop.act())
    flow.script("unroom a", hold)
    other = flow.other("other")
    other.do("room a")
    other.ask("abort", wait=0)
    flow.wait_for("unroom a")
    flow.define(steps=[flow.step("first", "room a")])

    assert outcome(flow.ask("run", wait=1)) == (202, "open")
    hold.release()

    flow.when("committed")
    assert flow.effects() == ["room a", "unroom a", "room a"]


def test_a_plan_in_a_tree_that_is_bound_to_a_user_runs_only_for_that_user(flow):
    flow.write("log a", headers={"Onceward-Subject": "ann"})
    child = flow.child("child", steps=[flow.step("first", "book a")])

    assert outcome(child.ask("run")) == (403, "denied")
    assert outcome(child.ask("run", headers={"Onceward-Subject": "bob"})) == (403, "denied")
    assert outcome(child.ask("run", headers={"Onceward-Subject": "ann"})) == COMMITTED


def test_a_plan_with_one_bad_step_is_refused_whole_and_names_it(flow):
    doubling = "['x']" + ".map(s, s+s)" * 24
    bad_steps = [
        (flow.step("faulty", "book b", json="{{ steps.nowhere.body }}"), 400, "nowhere"),
        (flow.step("fine", "book b"), 400, "same name"),
        (flow.step("faulty", "book b", json="{{ 1 + }}"), 400, "compile"),
        (flow.step("faulty", "book b", json=f"{{{{ {doubling} }}}}"), 400, "`map` is not allowed"),
        (flow.step("faulty", "book b", upstream="elsewhere"), 400, "elsewhere"),
        (flow.step("faulty", "book b", headers={"Authorization": "Bearer mine"}), 400, "credential"),
        (flow.step("faulty", "wipe b"), 403, "denies"),
        (flow.step("faulty", "small b", json={"amount": 50}), 403, "Keep it small."),
        (flow.step("faulty", "final b"), 403, "reversible_only"),
    ]
    for step, status, cause in bad_steps:
        refused = flow.define(steps=[flow.step("fine", "book a"), step], reversible_only=True)

        message = refused.json()["message"]
        assert (refused.status_code, step["step"] in message, cause in message) == (status, True, True), (
            message
        )
    assert outcome(flow.api("GET")) == (404, "not_found")


def test_a_plan_past_a_limit_or_with_an_inexact_number_is_refused(flow):
    too_many = flow.define(steps=[flow.step(f"step-{number}", "book a") for number in range(101)])
    assert (too_many.status_code, "100 steps" in too_many.text) == (400, True)

    for number in ("0.12345678901234567891", "1e999", "NaN", "1" + "0" * 30):
        step = f'{{"step": "s", "upstream": "shop", "method": "POST", "path": "/a", "json": [{number}]}}'
        assert outcome(flow.api("PUT", content=f'{{"steps": [{step}]}}')) == (400, "bad_request"), number


def test_a_workflow_that_has_begun_takes_no_plan(flow):
    flow.do("book a")

    assert outcome(flow.define(steps=[flow.step("first", "book b")])) == WRONG_STATE
    assert outcome(flow.ask("run")) == WRONG_STATE


def test_the_recorded_call_that_thought_of_a_plan_does_not_stand_in_its_way(flow):
    flow.do("think a")

    assert outcome(flow.define(steps=[flow.step("first", "book a")])) == (200, "planned")
    assert outcome(flow.ask("run")) == COMMITTED


def test_a_plan_cannot_read_the_proxys_environment(flow):
    flow.define(steps=[flow.step("first", "book a", json={"note": "${UNDO_KEY}"})])

    assert outcome(flow.ask("run")) == COMMITTED

    assert flow.arrivals("book a")[0].json() == {"note": "${UNDO_KEY}"}
