"""`retention.keys` where a caller's own call, in another workflow or on another page, counts as an undo."""

import pytest

from onceward.model.pages import PAGE_ROWS
from tests.support import clock
from tests.support.upstream import drop
from tests.support.waiting import eventually
from tests.workflows.shop import Flow, policy

pytestmark = pytest.mark.virtual_clock

POLICY = policy(
    """
    pay:
      match: POST /pay/{flow}/{item}
      undo: {method: POST, path: "/back/{{ path.flow }}/{{ path.item }}", json: {charge: c1}}
    back: {match: "POST /back/{flow}/{item}", key: {intent: [charge], scope: global}, undo: not_needed}
    """,
    "retention: {keys: 10s}\n",
)


def test_it_stays_with_its_own_workflow(own_proxy, shop, case):
    aborted = Flow(own_proxy, shop, case)
    kept = aborted.other("kept")
    aborted.do("pay 0")
    kept.write("back 0", json={"charge": "c1"}).raise_for_status()
    kept.script("blind 0", drop())
    kept.write("blind 0")
    aborted.ask("abort")
    aborted.when("compensated")

    clock.sleep(10)
    eventually(lambda: aborted.api("GET").status_code == 404)

    kept.write("back 0", json={"charge": "c1"}).raise_for_status()
    assert kept.effects() == ["pay 0", "back 0"]


def test_it_may_go_before_the_write_that_it_undid(own_proxy, shop, case):
    parent = Flow(own_proxy, shop, case)
    child = parent.child("child")
    child.do("pay 0")
    parent.write("back 0", json={"charge": "c1"}).raise_for_status()
    child.ask("abort")
    child.when("compensated")
    parent.do(*(f"log {number}" for number in range(PAGE_ROWS)))
    parent.ask("commit").raise_for_status()

    clock.sleep(10)

    eventually(lambda: parent.api("GET").status_code == child.api("GET").status_code == 404)
