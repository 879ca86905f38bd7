"""The client, the wrapper and the server each die before, during and after a write's effect."""

import signal
import sys
import time

import psutil
import pytest

from tests.process.ledgers import query
from tests.stdio.bank import PROBED, is_running
from tests.stdio.wrapping import Result, conversation
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

FIRST, NEXT = conversation("first"), conversation("next")
PAID = [{"tool": "pay", "amount": 5}]
WITH_CHILD = {"BANK_HAS_CHILD": "1"}


@pytest.fixture
def ledger(data_home):
    return f"sqlite:///{data_home}/onceward/ledger.db"


def states(ledger):
    return [state for (state,) in query(ledger, "SELECT state FROM onceward_operations")]


def held_write(wrapper, bank, moment):
    bank.hold(moment)
    number = wrapper.begin_call("pay", FIRST, amount=5)
    bank.wait_until_held(moment)
    return number


def family_of(wrapper):
    return [each.pid for each in psutil.Process(wrapper.process.pid).children(recursive=True)]


def assert_all_end(pids):
    assert len(pids) >= 2
    eventually(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("ending", ["dies", "SIGTERM"])
def test_a_write_outlives_its_client_and_the_next_conversation_gets_its_result(wrap, bank, moment, ending):
    wrapper = wrap(env=WITH_CHILD)
    held_write(wrapper, bank, moment)
    family = family_of(wrapper)

    wrapper.die() if ending == "dies" else wrapper.process.send_signal(signal.SIGTERM)
    later = wrap()
    retry = later.begin_call("pay", NEXT, amount=5)
    later.request("ping")
    bank.release()

    assert later.result_of(retry).verdict == "replayed"
    assert later.call("pay", NEXT, amount=5).verdict == "replayed"
    assert (bank.effects, wrapper.process.wait(30)) == (PAID, 0)
    assert_all_end(family)


@pytest.mark.parametrize("victim", ["client", "wrapper"])
def test_an_answer_that_was_stored_but_never_read_goes_to_the_next_conversation(wrap, bank, ledger, victim):
    wrapper = wrap()
    wrapper.begin_call("pay", FIRST, amount=5)
    eventually(lambda: states(ledger) == ["succeeded"])
    family = family_of(wrapper)

    wrapper.die() if victim == "client" else wrapper.kill()

    assert wrap().call("pay", NEXT, amount=5).verdict == "replayed"
    assert bank.effects == PAID
    assert_all_end(family)


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_write_whose_wrapper_is_killed_is_unknown_to_the_next_conversation(wrap, bank, moment):
    wrapper = wrap(env=WITH_CHILD)
    held_write(wrapper, bank, moment)
    family = family_of(wrapper)

    wrapper.kill()
    retry = wrap().call("pay", NEXT, amount=5)

    assert (retry.verdict, retry.problem["effect"]) == ("outcome_unknown", "unknown")
    assert_all_end(family)
    bank.release()
    assert (len(bank.got("tools/call")), bank.effects) == (1, PAID if moment == "after" else [])


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_write_whose_server_dies_is_unknown_and_the_server_is_started_again(wrap, bank, moment):
    wrapper = wrap(env=WITH_CHILD)
    wrapper.request("logging/setLevel", level="debug")
    number = held_write(wrapper, bank, moment)
    child = bank.records("pids")[0]

    bank.kill()
    bank.release()

    assert wrapper.result_of(number).verdict == "outcome_unknown"
    assert wrapper.call("pay", FIRST, amount=5).verdict == "outcome_unknown"
    assert wrapper.call("pay", NEXT, amount=5).verdict == "outcome_unknown"
    assert wrapper.call("payments")["structuredContent"]["found"] == (PAID if moment == "after" else [])
    for method in ("initialize", "notifications/initialized", "logging/setLevel"):
        first, second = bank.got(method)
        assert first.get("params", {}) == second.get("params", {})
    assert not is_running(child)


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_probe_on_the_restarted_server_leaves_exactly_one_effect(wrap, bank, moment):
    wrapper = wrap(upstream=PROBED)
    number = held_write(wrapper, bank, moment)

    bank.kill()
    bank.release()

    assert wrapper.result_of(number)["_meta"]["onceward/operation"]["state"] == "succeeded"
    assert bank.effects == PAID


def test_a_server_that_died_while_idle_costs_the_next_write_nothing(wrap, bank):
    wrapper = wrap()
    assert wrapper.call("pay", amount=4).verdict == "sent"

    bank.kill()

    assert wrapper.call("pay", amount=5).verdict == "sent"
    assert wrapper.call("pay", amount=5).verdict == "replayed"
    assert [each["amount"] for each in bank.effects] == [4, 5]


def test_a_server_that_cannot_start_again_has_had_no_write(wrap, bank):
    wrapper = wrap()
    wrapper.request("tools/list")
    bank.kill()
    moved = bank.folder.rename(bank.folder.with_name("away"))

    refused = wrapper.call("pay", amount=5)
    moved.rename(bank.folder)

    assert (refused.verdict, refused.problem["effect"]) == ("upstream_unreachable", "none")
    assert wrapper.call("pay", amount=5).verdict == "sent"
    assert bank.effects == PAID
    wrapper.forget_stderr()


def test_other_requests_get_an_error_when_the_server_dies(wrap, bank):
    wrapper = wrap()
    bank.hold("before")
    resource, read = wrapper.begin("resources/read", uri="bank://a"), wrapper.begin_call("look")
    bank.wait_until_held("before")

    bank.kill()

    assert "ended before it answered" in wrapper.response_to(resource)["error"]["message"]
    assert "safe to repeat" in wrapper.result_of(read).text


def test_an_answer_to_a_dead_server_does_not_reach_the_next_one(wrap, bank):
    wrapper = wrap()
    first = wrapper.begin_call("ask", amount=5)
    stale = wrapper.receive()
    bank.kill()
    wrapper.result_of(first)

    second = wrapper.begin_call("ask", {"onceward/workflow": "other"}, amount=5000)
    withdrawn, question = (wrapper.others or [wrapper.receive()])[0], wrapper.receive()
    wrapper.send(id=stale["id"], result={"action": "accept"})
    wrapper.send(id=question["id"], result={"action": "decline"})
    wrapper.result_of(second)

    assert (withdrawn["method"], withdrawn["params"]["requestId"]) == ("notifications/cancelled", stale["id"])
    assert bank.effects == [{"tool": "ask", "amount": 5000, "answer": {"action": "decline"}}]


def test_a_tool_that_waits_for_a_client_who_has_left_is_told_so(wrap, bank):
    wrapper = wrap()
    wrapper.begin_call("ask")
    wrapper.receive()

    assert wrapper.leave() == 0
    assert bank.effects == [{"tool": "ask", "answer": None}]


def test_a_server_that_ignores_the_end_of_its_input_is_ended(wrap, bank):
    wrapper = wrap(env=WITH_CHILD)
    bank.hold("before")
    wrapper.begin_call("look")
    bank.wait_until_held("before")
    family = family_of(wrapper)

    assert wrapper.leave() == 0
    assert_all_end(family)


def test_a_server_that_outlives_its_launcher_is_still_heard(wrap, bank):
    launcher = "import subprocess, sys; subprocess.run(sys.argv[1:], start_new_session=True)"
    wrapper = wrap(command=[sys.executable, "-c", launcher, *bank.command], upstream=PROBED)
    number = held_write(wrapper, bank, "before")

    psutil.Process(bank.records("starts")[0]["pid"]).parent().kill()
    eventually(lambda: "was killed by signal 9" in wrapper.stderr)
    bank.release()

    assert (wrapper.result_of(number).verdict, bank.effects, len(bank.got("tools/call"))) == ("sent", PAID, 1)


def test_a_second_ctrl_c_does_not_wait_for_a_write(wrap, bank):
    wrapper = wrap()
    held_write(wrapper, bank, "before")
    family = family_of(wrapper)

    wrapper.process.send_signal(signal.SIGINT)
    eventually(lambda: "its writes are being finished" in wrapper.stderr)
    wrapper.process.send_signal(signal.SIGINT)

    assert wrapper.process.wait(30) == -signal.SIGINT
    assert_all_end(family)


def test_the_task_of_an_ended_process_is_not_passed_off_as_running(wrap, bank):
    wrapper = wrap()

    def research(**arguments):
        return wrapper.request("tools/call", name="research", arguments=arguments, task={})

    assert research()["result"]["task"] == research()["result"]["task"]
    bank.kill()
    eventually(lambda: "was killed by signal 9" in wrapper.stderr)
    error = research()["error"]

    assert (error["data"]["onceward/problem"]["effect"], len(bank.effects)) == ("unknown", 1)
    token = Result(content=[{"text": error["message"]}]).token
    assert research(onceward_again=token)["result"]["task"]["taskId"] == f"task-{bank.records('pids')[-1]}"


@pytest.mark.slow
def test_a_probe_does_not_rule_out_the_write_of_a_suspended_wrapper(wrap, bank):
    suspended, other = wrap(upstream=PROBED), wrap(upstream=PROBED)
    held_write(suspended, bank, "before")
    suspended.process.send_signal(signal.SIGSTOP)
    try:
        retry = other.begin_call("pay", FIRST, amount=5)
        eventually(lambda: len(bank.got("tools/call")) >= 3)
        tools = [each["params"]["name"] for each in bank.got("tools/call")]
        time.sleep(1)  # A resend would follow the second probe at once.
        bank.release()
    finally:
        suspended.process.send_signal(signal.SIGCONT)

    assert other.result_of(retry)["_meta"]["onceward/operation"]["state"] == "succeeded"
    assert (tools[:3], bank.effects) == (["pay", "payments", "payments"], PAID)


def test_a_probe_has_a_killed_wrappers_write_sent_once_its_timeout_has_passed(wrap, bank):
    wrapper = wrap(upstream=PROBED | {"defaults": {"timeout": "5s"}})
    held_write(wrapper, bank, "before")
    family = family_of(wrapper)
    wrapper.kill()
    assert_all_end(family)
    bank.release()

    assert wrap(upstream=PROBED).call("pay", NEXT, amount=5).text.startswith("pay done")
    assert bank.effects == PAID


def test_a_client_that_leaves_without_reading_does_not_keep_the_wrapper_alive(wrap, bank):
    wrapper = wrap()
    wrapper.begin_call("look", padding=500_000)
    eventually(lambda: bank.got("tools/call"))

    assert (wrapper.leave(), bank.is_running) == (0, False)
