"""A child is a sub-agent's share of the work, and stands or falls with its parent."""

import pytest

from tests.support.upstream import Hold, answer
from tests.support.waiting import eventually
from tests.workflows.shop import in_seconds, outcome, policy

pytestmark = [pytest.mark.virtual_clock, pytest.mark.usefixtures("page_size")]

POLICY = policy()
COMMITTED, COMPENSATED, WRONG_STATE = (200, "committed"), (200, "compensated"), (409, "wrong_state")


@pytest.mark.real_process
def test_a_childs_abort_spares_its_siblings_and_the_parent_delegates_again(flow):
    sibling, first = flow.child("sibling"), flow.other("first")
    sibling.do("hold s", "mail s")
    first.write("book a", headers={"Onceward-Parent": flow.name}).raise_for_status()
    assert outcome(sibling.ask("commit")) == COMMITTED
    assert outcome(flow.ask("commit")) == WRONG_STATE

    assert outcome(first.ask("abort")) == COMPENSATED
    second = flow.child("second")
    second.do("book a")
    second.ask("commit")
    assert flow.effects() == ["hold s", "book a", "cancel a", "book a"]

    committed = flow.ask("commit")
    assert outcome(committed) == COMMITTED
    assert [each["state"] for each in committed.json()["children"]] == [
        "committed",
        "compensated",
        "committed",
    ]
    assert flow.effects()[4:] == ["capture s", "mail s"]


def test_a_parents_abort_undoes_its_whole_tree_in_reverse_order_of_sending(flow):
    child = flow.child("child")
    grandchild = child.child("grandchild")
    for each, call in ((child, "book 1"), (flow, "book 2"), (grandchild, "hold 3"), (child, "book 4")):
        each.do(call)
    grandchild.do("mail a")
    assert outcome(grandchild.ask("commit")) == COMMITTED
    assert outcome(grandchild.ask("abort")) == WRONG_STATE

    assert outcome(flow.ask("abort")) == COMPENSATED

    assert flow.effects()[4:] == ["cancel 4", "release 3", "cancel 2", "cancel 1"]
    assert grandchild.view()["state"] == "compensated"
    assert outcome(child.write("book 5")) == (409, "workflow_closed")
    assert outcome(flow.other("late").define(parent=flow.name)) == (409, "workflow_closed")


def test_a_parent_cannot_delegate_or_end_while_a_childs_effects_may_remain(flow, shop):
    hold = Hold(answer(400))
    flow.script("cancel a", hold, hold, shop.act())
    child = flow.child("child")
    child.do("book a")

    child.ask("abort", wait=0)
    assert outcome(flow.other("next").define(parent=flow.name)) == WRONG_STATE
    hold.release()
    child.when("failed")
    assert outcome(flow.other("next").write("book b", headers={"Onceward-Parent": flow.name})) == WRONG_STATE
    assert outcome(flow.ask("commit")) == outcome(flow.ask("abort")) == WRONG_STATE
    assert child.name in flow.when("failed")["reason"]

    flow.script("cancel a", shop.act())
    flow.operate("retry")
    flow.when("compensated")
    assert flow.effects() == ["book a", "cancel a"]


def test_a_late_effect_of_a_compensated_child_stops_delegation_again(flow, proxy):
    middle = flow.child("middle")
    child = middle.child("child")
    child.script("final a", answer(422))
    failed = child.write("final a")
    assert outcome(child.ask("abort")) == COMPENSATED
    middle.child("second")

    proxy.decide(failed, "resolve", outcome="succeeded").raise_for_status()

    assert outcome(flow.other("third").define(parent=middle.name)) == WRONG_STATE
    assert outcome(flow.other("third").define(parent=flow.name)) == (200, "open")


def test_a_tree_that_is_adopted_comes_under_its_new_root(flow):
    middle = flow.other("middle")
    leaf = middle.child("leaf")
    leaf.do("book a")
    flow.do("book b")

    middle.define(parent=flow.name).raise_for_status()

    flow.define(constraints=[{"that": "op.route != 'log'"}])
    assert outcome(leaf.write("log a")) == (403, "denied")
    assert outcome(flow.ask("abort")) == COMPENSATED
    assert flow.effects() == ["book a", "book b", "cancel b", "cancel a"]


def test_a_parent_is_set_once_and_makes_no_cycle_and_no_tree_past_eight_deep(flow):
    line = [flow]
    for depth in range(2, 9):
        line.append(line[-1].child(depth))

    too_deep = flow.other("9").define(parent=line[-1].name)

    assert outcome(too_deep) == (413, "too_large")
    assert "8 workflows deep" in too_deep.json()["message"]
    assert outcome(flow.define(parent=flow.name)) == (400, "bad_request")
    assert outcome(flow.define(parent=line[3].name)) == (400, "bad_request")
    assert outcome(line[1].define(parent=flow.name)) == (200, "open")
    assert outcome(line[2].define(parent=flow.name)) == WRONG_STATE
    assert outcome(flow.other("9").api("GET")) == (404, "not_found")


def test_many_children_whose_plans_wait_for_one_resume_all_finish(flow):
    children = [flow.other(number) for number in range(70)]
    for number, child in enumerate(children):
        child.define(parent=flow.name, steps=[flow.step("only", f"book {number}")]).raise_for_status()
    flow.ask("pause")
    for child in children:
        child.ask("run", wait=0).raise_for_status()

    flow.operate("resume")

    eventually(lambda: {each["state"] for each in flow.view()["children"]} == {"committed"}, 90)
    assert sorted(flow.effects()) == sorted(f"book {number}" for number in range(70))


def test_a_child_that_misses_its_heartbeat_is_undone_alone(flow):
    flow.do("book a")
    child = flow.child("child")
    child.do("book b")

    child.define(deadline=in_seconds(0.2))

    child.when("compensated")
    assert outcome(flow.ask("commit")) == COMMITTED
    assert flow.effects() == ["book a", "book b", "cancel b"]


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_tree_holds_a_thousand_workflows_and_is_still_aborted_whole(flow):
    # The second hundred is a tree of its own at first, and joins below the root.
    parents = {100: None, **dict.fromkeys(range(101, 200), flow.other(100).name)}
    for number in range(999):
        named = {"Onceward-Parent": parent} if (parent := parents.get(number, flow.name)) else {}
        flow.other(number).write(f"book {number}", headers=named).raise_for_status()
    flow.other(100).define(parent=flow.other(0).name).raise_for_status()

    assert outcome(flow.other("more").define(parent=flow.name)) == (413, "too_large")

    assert outcome(flow.ask("abort", wait=50)) in (COMPENSATED, (202, "compensating"))
    eventually(lambda: len(flow.effects()) == 2 * 999, 400)
    flow.when("compensated")
    assert flow.effects()[999:] == [f"cancel {number}" for number in reversed(range(999))]
