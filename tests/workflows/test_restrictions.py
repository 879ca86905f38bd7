"""A caller can add restrictions, which reach all descendants. Only an operator can lift them."""

import pytest

from tests.support.proxy import refusal
from tests.support.upstream import Hold, drop
from tests.workflows.shop import outcome, policy

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = policy()
DENIED = (403, "denied")
SMALL = {"that": "args.amount < 100", "message": "Spend less than 100."}


def test_constraints_accumulate_and_reach_descendants_until_they_are_lifted(flow):
    no_logs = {"that": "op.route != 'log'", "message": "Write no log."}
    flow.define(constraints=[SMALL])
    flow.define(constraints=[no_logs, SMALL])
    flow.define(constraints=[])
    child = flow.child("child")

    denied = child.write("book a", json={"amount": 100})

    assert refusal(denied) == (403, "denied", "none")
    assert SMALL["message"] in denied.json()["message"]
    assert outcome(child.write("book a")) == outcome(flow.write("log a", json={"amount": 1})) == DENIED
    assert child.view()["constraints"] == [SMALL, no_logs]
    child.write("book b", json={"amount": 99}).raise_for_status()
    assert outcome(flow.ask("lift")) == (404, "not_found")

    flow.operate("lift").raise_for_status()
    child.do("log a")
    assert flow.effects() == ["book b", "log a"]


def test_a_constraint_does_not_stop_an_undo(flow):
    flow.do("book a")
    flow.define(constraints=[{"that": "false"}])

    assert outcome(flow.ask("abort")) == (200, "compensated")
    assert flow.effects() == ["book a", "cancel a"]


def test_reversible_only_denies_what_could_not_be_undone(flow):
    flow.define(reversible_only=True)
    child = flow.child("child")

    assert outcome(flow.define(reversible_only=False)) == outcome(child.write("final a")) == DENIED
    child.do("book a", "mail a", "log a")
    assert flow.effects() == ["book a", "log a"]


@pytest.mark.real_process
def test_a_pause_stops_new_and_queued_writes_until_an_operator_resumes(flow, shop):
    hold = Hold(shop.act())
    flow.script("book a", hold)
    child = flow.child("child")
    for call in ("book a", "book b"):
        child.write(call, headers={"Prefer": "respond-async"})
    flow.wait_for("book a")

    assert flow.ask("pause").json()["paused"]
    hold.release()

    assert refusal(child.write("book c")) == (409, "workflow_paused", "none")
    assert outcome(flow.ask("resume")) == (404, "not_found")
    waiting = child.view()["operations"][1]["id"]
    assert outcome(flow.proxy.get(f"/_onceward/v1/operations/{waiting}", wait=1)) == (200, "queued")

    flow.operate("resume").raise_for_status()
    flow.proxy.operation_when(waiting, state="succeeded")
    assert flow.effects() == ["book a", "book b"]


def test_a_pause_stops_neither_probes_nor_undos(flow, shop):
    flow.script("book a", shop.act(drop()))
    flow.write("book a", wait=0)
    flow.ask("pause")

    assert outcome(flow.ask("abort")) == (200, "compensated")
    assert flow.effects() == ["book a", "cancel a"]


def test_the_first_writes_subject_binds_the_tree(flow):
    ann, bob = {"Onceward-Subject": "ann"}, {"Onceward-Subject": "bob"}
    flow.write("book a", headers=ann).raise_for_status()
    child = flow.child("child")

    assert outcome(flow.write("book a", headers=bob)) == outcome(flow.write("book b")) == DENIED
    assert outcome(child.write("book b", headers=bob)) == DENIED
    child.write("book b", headers=ann).raise_for_status()
    assert flow.effects() == ["book a", "book b"]


def test_a_bad_definition_is_refused_with_its_cause_and_changes_nothing(flow):
    bad_definitions = [
        ({"constraints": [SMALL, {"that": "args.amount <"}]}, "constraints.1"),
        ({"constraints": [{"that": "['x']" + ".map(s, s+s)" * 24 + " == []"}]}, "`map` is not allowed"),
        ({"constraints": [{"that": "1 + 1"}]}, "true or false"),
        ({"constraints": [{"that": f"args.amount != {n}"} for n in range(33)]}, "32"),
        ({"deadline": "tomorrow"}, "RFC 3339"),
        ({"on_deadline": "ignore"}, "on_deadline"),
        ({"parent": ""}, "`parent`"),
        ({"paused": False}, "paused"),
    ]
    for definition, cause in bad_definitions:
        refused = flow.define(**definition)

        assert refused.is_client_error
        assert cause in refused.json()["message"]
    assert outcome(flow.api("PUT", content=b"{")) == (400, "bad_request")
    assert outcome(flow.api("GET")) == (404, "not_found")


def test_constraints_past_their_allowance_deny_the_write_and_name_the_limit(flow):
    many = flow.other("many")
    flow.define(constraints=[{"that": "args.items.all(each, each > 0)"}])
    many.define(constraints=[{"that": f"args.items.all(each, each > -{n})"} for n in range(32)])

    assert flow.write("book a", json={"items": [1] * 2000}).status_code == 200
    for each, count in ((flow, 10_001), (many, 2000)):
        denied = each.write("book b", json={"items": [1] * count})
        assert outcome(denied) == DENIED
        assert "10,000 iterations" in denied.json()["message"]


def test_the_brief_says_what_is_done_unknown_waiting_and_forbidden(flow):
    flow.script("blind b", drop())
    flow.define(constraints=[SMALL])
    for call in ("book a", "blind b", "mail c"):
        flow.write(call, json={"amount": 1})

    lines = flow.view()["brief"].splitlines()

    under = {lines[at - 1].split()[0]: line for at, line in enumerate(lines) if line.startswith("- ")}
    assert SMALL["message"] in under["FORBIDDEN:"]
    for heading, route in {"DONE": "shop.book", "UNKNOWN": "shop.blind", "WAITING": "shop.mail"}.items():
        assert route in under[heading]
