"""A LangGraph agent that is killed and resumed charges once. Without Onceward it charges twice."""

import signal

import pytest

from tests.frameworks.processes import agent_process


@pytest.fixture
def live_until_killed(proxy_without_routes, payments, case, tmp_path):
    """Starts the agent on this test's checkpoints, sends SIGKILL once it speaks, and gives what it said."""

    def live(is_proxy, cents, **options):
        url = proxy_without_routes.url if is_proxy else payments.url
        request = f"Charge {case} {cents} Annual plan"
        settings = {"url": url, "is_proxy": is_proxy, "order": case, "request": request}
        with agent_process("langgraph_process", tmp_path, **settings, **options) as agent:
            said = agent.stdout.readline().strip()
        assert agent.returncode == -signal.SIGKILL
        return said

    return live


@pytest.mark.parametrize(
    ("is_proxy", "charges"),
    [(True, 1), pytest.param(False, 2, marks=pytest.mark.slow)],
    ids=["onceward", "control"],
)
def test_killed_after_its_charge_and_before_its_checkpoint(
    live_until_killed, payments, case, is_proxy, charges
):
    assert live_until_killed(is_proxy, 1250, stops_after_charge=True) == "charged with 200"
    assert payments.count_effects(case) == 1

    reply = live_until_killed(is_proxy, 1250)

    effects = payments.effects(case)
    assert [each["amount"] for each in effects] == [1250] * charges
    assert effects[-1]["id"] in reply


@pytest.mark.slow
def test_killed_on_each_side_of_an_interrupt_it_charges_once(live_until_killed, payments, case):
    assert live_until_killed(True, 25000) == "Ship it?"
    assert live_until_killed(True, 25000, answer="yes", stops_after_charge=True) == "charged with 200"

    reply = live_until_killed(True, 25000, answer="yes")

    [charge] = payments.effects(case)
    assert charge["id"] in reply
    assert "a person said: yes" in reply


@pytest.mark.slow
def test_without_onceward_one_kill_at_an_interrupt_charges_twice(live_until_killed, payments, case):
    assert live_until_killed(False, 25000) == "Ship it?"

    reply = live_until_killed(False, 25000, answer="yes")

    assert reply.endswith("a person said: yes")
    assert payments.count_effects(case) == 2
