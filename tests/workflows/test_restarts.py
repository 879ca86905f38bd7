"""What a workflow keeps through a restart and an edit of the policy."""

import time

import pytest

from tests.support.upstream import answer, drop
from tests.workflows.shop import Flow, in_seconds, outcome, policy
from tests.workflows.stored import stored_bytes

pytestmark = pytest.mark.quick_on_sqlite

UNDO = """
    lamp:
      match: POST /lamp/{flow}/{item}
      undo:
        method: POST
        path: /VERB/{{ path.flow }}/{{ path.item }}
        headers: {X-Undo-Key: "${UNDO_KEY}"}
"""
POLICY = policy(UNDO.replace("VERB", "old"))
EDITED = policy(
    UNDO.replace("VERB", "new")
    + """
    final:
      match: POST /final/{flow}/{item}
      probe: *probe
      undo: {method: POST, path: "/new/{{ path.flow }}/{{ path.item }}"}
"""
)


def test_a_constraint_outlives_a_restart_and_is_in_the_brief(own_proxy, shop, case):
    flow = Flow(own_proxy, shop, case)
    flow.define(constraints=[{"that": "op.route != 'book'", "message": "Book nothing."}])

    own_proxy.kill()
    own_proxy.start()

    assert outcome(flow.write("book a")) == (403, "denied")
    assert "Book nothing." in flow.view()["brief"]
    assert flow.effects() == []


@pytest.mark.slow
def test_a_deadline_that_passed_while_no_proxy_ran_stops_queued_writes_too(own_proxy, shop, case):
    flow = Flow(own_proxy, shop, case)
    child = flow.child("child")
    child.script("final a", answer(429, headers={"Retry-After": "8"}), shop.act())
    queued = child.write("final a", headers={"Prefer": "respond-async"})
    own_proxy.operation_when(queued, state="queued", attempts=1)
    # So many fall due at once that the write's turn comes before its workflow's.
    for each in (*map(flow.other, range(70)), flow):
        each.define(deadline=in_seconds(8)).raise_for_status()

    own_proxy.kill()
    time.sleep(8)
    own_proxy.start()

    flow.when("compensated")
    assert (child.states(), flow.effects()) == (["cancelled"], [])


def test_an_operation_keeps_its_undo_until_it_is_migrated(own_proxy, shop, case):
    kept, migrated, stuck, lost = (Flow(own_proxy, shop, f"{case}-{number}") for number in range(4))
    stuck.script("old a", answer(400))
    lost.script("final a", shop.act(drop()))
    for flow in (kept, migrated.child("child"), stuck):
        flow.do("lamp a")
    stuck.ask("abort")
    unknown = lost.write("final a")

    own_proxy.restart(EDITED)

    for flow in (migrated, stuck, lost):
        flow.operate("migrate").raise_for_status()
    own_proxy.operation_when(unknown, state="succeeded")
    stuck.operate("retry").raise_for_status()
    for flow in (kept, migrated, stuck, lost):
        assert outcome(flow.ask("abort")) == (200, "compensated")
    assert kept.effects() == ["lamp a", "old a"]
    assert migrated.effects() == stuck.effects() == ["lamp a", "new a"]
    assert lost.effects() == ["final a", "new a"]


def test_an_undos_secret_header_is_sent_but_never_stored(own_proxy, shop, case, environment, ledger_url):
    flow = Flow(own_proxy, shop, case)
    flow.do("lamp a")

    flow.ask("abort")

    stored = stored_bytes(ledger_url)
    assert flow.arrivals("old a")[0].headers["x-undo-key"] == environment["UNDO_KEY"]
    assert b"${UNDO_KEY}" in stored
    assert environment["UNDO_KEY"].encode() not in stored
