"""A proxy that is killed in the middle of a saga. One kill strikes many workflows, each at its own point."""

import time
from itertools import product

import pytest

from tests.support.upstream import Hold, answer, drop
from tests.workflows.shop import Flow, policy

pytestmark = pytest.mark.long_module

TIMEOUT_S = 8
POLICY = policy().replace("timeout: 20s", f"timeout: {TIMEOUT_S}s")
STEPS = [f"book {number}" for number in range(5)]
MOMENTS = ("backing off", "request lost", "request lands late", "reply lost")

EVERY_POINT = [
    (done, undo, moment) for done, undo, moment in product(range(1, 6), range(5), MOMENTS) if undo < done
]
"""How many steps succeed before one fails, which undo the kill strikes, and when."""


def stall(shop, moment):
    """What the upstream does with the call until the proxy is dead, and what must then be released."""
    arrived_at = []

    def land(handler, arrival):
        # On a busy machine the kill can come so late that landing now would break the route's `settle`.
        is_in_time = time.monotonic() - arrived_at[0] < TIMEOUT_S - 1
        (shop.act(drop()) if is_in_time else drop())(handler, arrival)

    def arrive(handler, arrival):
        arrived_at.append(time.monotonic())
        hold(handler, arrival)

    hold = Hold(land if moment == "request lands late" else drop())
    actions = {"backing off": answer(429, headers={"Retry-After": "3"}), "reply lost": shop.act(hold)}
    return actions.get(moment, arrive), hold


def kill_and_restart(proxy, holds):
    proxy.kill()
    for hold in holds:
        hold.release()
    proxy.start()


@pytest.mark.parametrize(
    "points",
    [
        pytest.param([(4, 2, moment) for moment in MOMENTS], id="one undo"),
        pytest.param(EVERY_POINT, id="every undo", marks=pytest.mark.slow),
    ],
)
@pytest.mark.quick_on_sqlite
def test_a_kill_during_compensation_leaves_nothing_and_undoes_each_step_once(own_proxy, shop, case, points):
    flows, holds = [Flow(own_proxy, shop, f"{case}-{number}") for number in range(len(points))], []
    for flow, (done, undo, moment) in zip(flows, points, strict=True):
        action, hold = stall(shop, moment)
        holds.append(hold)
        flow.script(f"cancel {undo}", action, shop.act())
        flow.do(*STEPS[:done])
        for failing in STEPS[done : done + 1]:
            flow.script(failing, answer(422))
            flow.write(failing)
    for flow in flows:
        flow.ask("abort", wait=0)
    for flow, (_, undo, _) in zip(flows, points, strict=True):
        flow.wait_for(f"cancel {undo}")

    kill_and_restart(own_proxy, holds)

    for flow, (done, _, _) in zip(flows, points, strict=True):
        flow.when("compensated")
        assert flow.effects() == STEPS[:done] + [f"cancel {number}" for number in reversed(range(done))]


@pytest.mark.slow
def test_a_kill_during_a_plans_step_neither_doubles_it_nor_stops_the_plan_or_its_abort(own_proxy, shop, case):
    points = list(product(range(5), MOMENTS, ("run", "abort")))
    flows, holds = [Flow(own_proxy, shop, f"{case}-{number}") for number in range(len(points))], []
    for flow, (struck, moment, _) in zip(flows, points, strict=True):
        action, hold = stall(shop, moment)
        holds.append(hold)
        flow.script(STEPS[struck], action, shop.act())
        flow.define(steps=[flow.step(call, call) for call in STEPS])
    for flow in flows:
        flow.ask("run", wait=0)
    for flow, (struck, _, then) in zip(flows, points, strict=True):
        flow.wait_for(STEPS[struck])
        flow.ask(then, wait=0)

    kill_and_restart(own_proxy, holds)

    for flow, (struck, _, then) in zip(flows, points, strict=True):
        flow.when("committed" if then == "run" else "compensated")
        done = sum(each.startswith("book") for each in flow.effects())
        undos = [f"cancel {number}" for number in reversed(range(done))]
        assert done >= struck
        assert flow.effects() == (STEPS if then == "run" else STEPS[:done] + undos)
