"""Repeats and headers beside undos, queues, approvals and plans."""

import pytest

from tests.repeats.agent import outcome
from tests.support.proxy import operation_id
from tests.support.upstream import answer

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          charge:
            match: POST /{case}/charges
            undo: {method: POST, path: "/{{ path.case }}/refunds", json: {charge: "{{ response.body.n }}"}}
          order:
            match: POST /{case}/orders
            undo: {method: POST, path: "/{{ path.case }}/returns", json: {order: "{{ response.body.n }}"}}
          shared:
            match: POST /{case}/shared
            key: {scope: global}
            undo: {method: POST, path: "/{{ path.case }}/refunds", json: {charge: "{{ response.body.n }}"}}
          return: {match: "POST /*/returns", key: {intent: [order]}}
          invoice: {match: "POST /*/invoices", key: {scope: global, intent: [number]}}
          approved: {match: "POST /*/approved", approval: {}}
          light: {match: "PUT /*/light", approval: {when: "args.on"}}
          later: {match: "PUT /*/later", deliver: on_commit}
          mail: {match: "POST /*/mails", deliver: on_commit}
"""
CHARGE = "POST charges", {"amount": 5}
ACME, OTHER = {"Stripe-Account": "acme"}, {"Stripe-Account": "other"}


def end(agent, action):
    """Commit, abort or run the agent's workflow, and return the state that it ends in."""
    path = f"/_onceward/v1/workflows/{agent.workflow}"
    agent.proxy.post(f"{path}/{action}", wait=20)
    return agent.proxy.get(path).json()["state"]


@pytest.mark.parametrize(
    ("of_charge", "of_refund", "state", "refunds"),
    [
        (ACME, ACME, "compensated", 1),
        (ACME, {}, "failed", 1),
        ({}, ACME, "failed", 1),
        (ACME, OTHER, "failed", 2),  # It is another call, which has no undo of its own.
    ],
)
def test_the_agents_own_refund_is_not_made_again_unless_it_was_for_another_account(
    agent, of_charge, of_refund, state, refunds
):
    agent.call(*CHARGE, headers=of_charge)
    agent.call("POST refunds", {"charge": 1}, headers=of_refund)

    assert (end(agent, "abort"), len(agent.arrivals("refunds"))) == (state, refunds)


@pytest.mark.parametrize(("order", "returns"), [(1, 1), (7, 2)])
def test_a_partial_return_without_the_account_header_is_left_to_a_person(agent, order, returns):
    agent.call("POST orders", {"items": 2}, headers=ACME)
    agent.call("POST returns", {"order": order, "items": 1})

    assert (end(agent, "abort"), len(agent.arrivals("returns"))) == ("failed", returns)


def test_undoing_a_confirmed_repeat_leaves_the_first_call_standing(agent):
    call = "POST shared", {"amount": 5}
    second, third = agent.in_workflow("second"), agent.in_workflow("third")
    agent.call(*call)
    second.confirm(second.call(*call), *call)

    assert (end(second, "abort"), agent.bodies("refunds")) == ("compensated", [{"charge": 2}])
    assert third.call(*call).json() == {"n": 1}
    assert len(agent.arrivals("shared")) == 2


@pytest.mark.parametrize("action", ["approve", "deny"])
def test_several_repeats_that_came_to_nothing_leave_the_first_call_standing(agent, proxy, action):
    def call(region, **options):
        return agent.call("POST approved", {"amount": 5}, headers={"X-Region": region}, wait=0, **options)

    agent.script("approved", answer(body={"n": 1}), answer(402))
    first = call("a")
    proxy.decide(first, "approve")
    proxy.operation_when(first, state="succeeded")
    call("a")
    repeats = [call(region, again=call(region).json()["again"]) for region in "bcd"]
    for each in repeats:
        proxy.decide(each, action)
        proxy.operation_when(each, state="failed" if action == "approve" else "cancelled")

    retry = call("a")

    assert (outcome(retry), operation_id(retry)) == ("replayed", operation_id(first))


@pytest.mark.parametrize("run", ["1", None])
def test_a_state_is_set_again_after_an_earlier_write_has_been_approved(agent, proxy, run):
    agent = agent.in_run(run)
    on = agent.call("PUT light", {"on": True}, wait=0)
    agent.call("PUT light", {"on": False})
    proxy.decide(on, "approve")
    proxy.operation_when(on, state="succeeded")
    assert outcome(agent.call("PUT light", {"on": True})) == "replayed"

    assert agent.play(("PUT light", {"on": False}), ("PUT light", {"on": False})) == ["sent", "replayed"]
    assert [each["on"] for each in agent.bodies("light")] == [False, True, False]


@pytest.mark.parametrize("run", ["1", None])
def test_on_off_on_is_held_while_the_first_two_are_still_queued(agent, run):
    agent = agent.in_run(run)
    first, retry, _, third = (agent.call("PUT later", {"on": value}) for value in (True, True, False, True))

    assert (retry.status_code, operation_id(retry)) == (202, operation_id(first))
    assert outcome(third) == "overtaken"
    assert agent.confirm(third, "PUT later", {"on": True}).status_code == 202
    assert end(agent, "commit") == "committed"
    assert [each["on"] for each in agent.bodies("later")] == [True, False, True]


def test_a_restart_finds_its_queued_writes_and_then_goes_on(agent):
    mail = "POST mails", {"to": "ann", "body": "the first mail"}
    calls = [mail, ("PUT later", {"on": True}), ("PUT later", {"on": False})]
    first_run, second_run = (
        [operation_id(each.call(*call)) for call in calls] for each in (agent, agent.in_run("2"))
    )

    assert second_run == first_run
    assert agent.in_run("2").call("POST mails", {"to": "ann", "body": "the second mail"}).status_code == 202


def pay_by_plan(agent, number, **more):
    step = {"step": "pay", "upstream": "api", "method": "POST", "path": f"/{agent.case}/invoices"}
    plan = {"steps": [step | {"json": {"number": number}} | more]}
    agent.proxy.request("PUT", f"/_onceward/v1/workflows/{agent.workflow}", json=plan)
    return end(agent, "run")


def test_a_plans_step_and_a_callers_write_can_be_twins(agent):
    assert pay_by_plan(agent.in_workflow("first"), "INV-1") == "committed"
    assert agent.play(*[("POST invoices", {"number": each}) for each in ("inv-1", "INV-2")]) == [
        "formatting",
        "sent",
    ]
    assert pay_by_plan(agent.in_workflow("second"), "inv-2") != "committed"
    assert agent.bodies("invoices") == [{"number": "INV-1"}, {"number": "INV-2"}]


def test_the_response_to_a_plans_step_is_not_shown_across_an_unknown_header(agent):
    pay_by_plan(agent.in_workflow("ann"), "INV-1", headers={"X-User": "ann"})
    bodies = {"number": "INV-1"}, {"number": "inv-1"}, {"number": "INV-1", "amount": 6}

    answers = [agent.call("POST invoices", each, headers={"X-User": "bob"}) for each in bodies]

    assert [outcome(each) for each in answers] == ["other_header", "formatting", "arguments_changed"]
    assert [each.json().get("response") for each in answers] == [None] * 3
    assert agent.call("POST invoices", bodies[0], headers={"X-User": "ann"}).json() == {"n": 1}


def test_a_restart_that_confirms_its_queued_writes_again_queues_no_more(agent):
    for run in "12":
        for value in (True, False, True, False):
            call = "PUT later", {"on": value}
            if (held := agent.in_run(run).call(*call)).status_code == 409:
                agent.in_run(run).confirm(held, *call)

    assert end(agent, "commit") == "committed"
    assert [each["on"] for each in agent.bodies("later")] == [True, False, True, False]


@pytest.mark.parametrize("key", [None, "order-1"])
def test_a_repeat_that_was_undone_by_hand_can_be_confirmed_anew(agent, proxy, key):
    agent.call(*CHARGE, key=key)
    offer = agent.call(*CHARGE, key=key)
    proxy.decide(agent.confirm(offer, *CHARGE, key=key), "resolve", outcome="undone").raise_for_status()

    undone = agent.confirm(offer, *CHARGE, key=key)

    assert outcome(undone) == "undone"
    assert [outcome(agent.confirm(undone, *CHARGE, key=key)) for _ in range(2)] == ["sent", "replayed"]
    assert len(agent.arrivals("charges")) == 3
