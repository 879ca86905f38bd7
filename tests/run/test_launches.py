"""Which workflow a launch gets, and what it leaves for the next."""

import json
import os
import re
import signal
import sqlite3

import psutil
import pytest

from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

PAY = "curl -sS -d amount=5 $API/pay"
PAY_AND_WAIT = f"{PAY} >> answers; echo >> answers; while [ ! -e $GO ]; do sleep 0.05; done; exit $STATUS"


@pytest.fixture
def guard(launch, api):
    launch.environment |= {"API": api.url, "STATUS": "0", "GO": "."}
    return "--upstream", api.url


def answers(launch):
    file = launch.folder / "answers"
    return file.read_text().splitlines() if file.exists() else []


def child_of(process):
    [child] = [each for each in psutil.Process(process.pid).children() if "-I" not in each.cmdline()]
    return child


def workflow_in(done):
    return re.search(r"in workflow ([\w-]+)", done.stderr)[1]


@pytest.mark.quick_on_sqlite
def test_only_the_same_command_in_the_same_folder_continues(launch, guard, api, tmp_path, ledger_url):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    options, command = (*guard, "--ledger", ledger_url), f"{PAY}; exit 3 # hunter2"

    failed = launch(command, *options)
    others = [launch(command, *options, folder=elsewhere), launch(f"{PAY}; exit 4", *options)]
    again = launch(command, *options)

    assert [each.stdout for each in (failed, *others, again)] == [f'{{"n": {n}}}' for n in (1, 2, 3, 1)]
    assert "the next launch of this command here continues it" in failed.stderr
    assert f"{workflow_in(failed)}, continued" in again.stderr
    assert not any(b"hunter2" in file.read_bytes() for file in tmp_path.glob("ledger.db*"))


def test_a_write_in_flight_is_finished_and_then_replayed(launch, guard, api):
    """The command gives up on its write and exits with 0, so only the missed answer continues the task."""
    api.script("/pay", held := Hold(answer(body={"n": 1})))
    command = f"{PAY} & while [ ! -e $GO ] && kill -0 $! 2>/dev/null; do sleep 0.05; done; kill $!; exit 0"
    first = launch.start(command, *guard, env={"GO": "go"})
    api.wait_for("/pay")
    (launch.folder / "go").touch()
    assert "waiting for the replies" in first.stderr.readline()
    held.release()
    assert launch.finish(first).returncode == 0
    assert [op["state"] for op in launch.operations()] == ["succeeded"]

    again = launch(command, *guard, env={"GO": "never"})

    assert (again.stdout, len(api.arrivals("/pay"))) == ('{"n": 1}', 1)
    assert "continues it" not in again.stderr


@pytest.mark.slow
def test_a_retry_may_begin_while_the_killed_launch_finishes_its_write(launch, guard, api):
    api.script("/pay", held := Hold(answer(body={"n": 1})))
    first = launch.start(["curl", "-sS", "-d", "a=1", f"{api.url}/pay"], *guard)
    api.wait_for("/pay")
    child_of(first).kill()
    assert "waiting for the replies" in first.stderr.readline()

    second = launch.start(["curl", "-sS", "-d", "a=1", f"{api.url}/pay"], *guard)
    eventually(lambda: len(psutil.Process(second.pid).children()) == 2)
    held.release()

    assert (launch.finish(first).returncode, launch.finish(second).stdout) == (137, '{"n": 1}')
    assert len(api.arrivals("/pay")) == 1


def test_an_unknown_write_holds_the_next_launch_until_the_user_starts_afresh(launch, guard, api):
    api.script("/pay", drop(), answer(body={"n": 2}))

    lost, held = launch(PAY, *guard), launch(PAY, *guard)

    assert (lost.returncode, len(api.arrivals("/pay"))) == (0, 1)
    assert all(line.startswith("onceward: ") for line in lost.stderr.splitlines())
    assert '"code":"outcome_unknown"' in held.stdout
    assert "1 held (outcome_unknown)" in held.stderr
    old, new = re.findall(r"give --workflow ([\w-]+)", held.stderr)
    assert old == workflow_in(lost) != new
    assert launch(PAY, *guard, "--workflow", new).stdout == '{"n": 2}'
    assert workflow_in(launch(PAY, *guard)) not in (old, new)


def test_an_old_answer_is_replayed_only_to_a_launch_that_names_its_workflow(launch, guard, api, data_home):
    command = f"{PAY}; exit 1"
    workflow = workflow_in(launch(command, *guard))
    with sqlite3.connect(data_home / "onceward/ledger.db") as ledger:
        ledger.execute(
            "UPDATE onceward_operations SET record = json_set(record, '$.changed_at', changed_at - 601)"
        )
    ledger.close()

    held = launch(command, *guard)
    resumed = launch(command, *guard, env={"ONCEWARD_WORKFLOW": workflow})

    assert '"rule":"too_old"' in held.stdout
    assert f"to resume that task, give --workflow {workflow}." in held.stderr
    assert (resumed.stdout, len(api.arrivals("/pay"))) == ('{"n": 1}', 1)


def test_an_old_call_that_was_undone_is_not_said_to_be_done(launch, guard, api, data_home):
    command = f"{PAY}; exit 1"
    launch(command, *guard)
    with sqlite3.connect(data_home / "onceward/ledger.db") as ledger:
        ledger.execute(
            "UPDATE onceward_operations SET state = 'undone', "
            "record = json_set(record, '$.state', 'undone', '$.changed_at', changed_at - 601)"
        )
    ledger.close()

    assert '"code":"undone"' in launch(command, *guard).stdout
    assert len(api.arrivals("/pay")) == 1


def test_a_launch_that_ignores_a_held_call_does_not_finish_the_task(launch, guard, api):
    launch.environment |= {"AMOUNT": "5", "USER": "ann"}
    command = "curl -sS -u $USER: -d amount=$AMOUNT $API/pay; exit $STATUS"
    first = launch(command, *guard, env={"STATUS": "1"})

    later = [launch(command, *guard, env=change) for change in ({"AMOUNT": "5.00 "}, {"USER": "bob"}, {})]

    assert all(f"{workflow_in(first)}, continued" in each.stderr for each in later)
    assert ["the task is unfinished" in each.stderr for each in later] == [True, True, False]
    assert len(api.all_arrivals) == 1


def test_a_hold_that_every_launch_gets_does_not_keep_the_task_open(launch, guard, api):
    command = f"{PAY}; curl -sS -d to=ann $API/mail; {PAY}; exit $STATUS"
    launch(command, *guard, env={"STATUS": "1"})

    resumed = launch(command, *guard)

    assert ("1 held" in resumed.stderr, "unfinished" in resumed.stderr) == (True, False)


@pytest.mark.parametrize("path", ["", pytest.param("/pay", marks=pytest.mark.slow)])
def test_a_task_is_not_sent_again_under_other_upstreams(launch, guard, api, path):
    command = f"{PAY}; exit $STATUS"
    launch(command, *guard, env={"STATUS": "1"})

    held = launch(command, *launch.policy({"shop": {"url": api.url + path}}))
    [name] = {op["upstream"] for op in launch.operations()}
    resumed = launch(command, *(guard if path else launch.policy({"shop": {"url": api.url, "was": name}})))

    assert (json.loads(held.stdout)["code"], json.loads(held.stdout)["effect"]) == ("wrong_state", "unknown")
    assert name in held.stdout
    assert (resumed.stdout, len(api.all_arrivals)) == ('{"n": 1}', 1)


@pytest.mark.slow
def test_a_launch_continues_one_that_exited_with_0_and_still_awaits_a_reply(launch, guard, api):
    api.script("/pay", held := Hold(answer(body={"n": 1})))
    command = f"{PAY} --max-time $PATIENCE; true"
    first = launch.start(command, *guard, env={"PATIENCE": "1"})
    assert any("waiting for the replies" in line for line in first.stderr)

    second = launch.start(command, *guard, env={"PATIENCE": "60"})
    eventually(lambda: len(psutil.Process(second.pid).children()) == 2)
    held.release()

    assert (launch.finish(first).returncode, launch.finish(second).stdout) == (0, '{"n": 1}')
    assert len(api.arrivals("/pay")) == 1


def test_each_launch_is_a_run(launch, guard, api):
    """On, off and on again are three writes. A restart gets the three answers, and sends none."""
    command = "for state in on off on; do curl -sS -X PUT -d $state $API/light; done; exit 1"

    first, again = launch(command, *guard), launch(command, *guard)

    assert first.stdout == again.stdout == '{"n": 1}{"n": 2}{"n": 3}'
    assert [each.body for each in api.arrivals("/light")] == [b"on", b"off", b"on"]


def test_a_requests_own_headers_win(launch, guard, api):
    command = f"{PAY} -H 'Onceward-Workflow: order-7' -H 'Onceward-Step: pay'"

    assert [launch(command, *guard).stdout for _ in range(2)] == ['{"n": 1}'] * 2

    assert [(op["workflow"], op["step"]) for op in launch.operations()] == [("order-7", "pay")]
    assert "Onceward-Workflow" not in api.arrivals("/pay")[0].headers


def test_of_two_launches_at_once_the_one_that_failed_is_continued(launch, guard, api):
    failing = launch.start(PAY_AND_WAIT, *guard, env={"GO": "fail", "STATUS": "1"})
    eventually(lambda: len(answers(launch)) == 1)
    succeeding = launch.start(PAY_AND_WAIT, *guard, env={"GO": "succeed"})
    eventually(lambda: len(answers(launch)) == 2)
    for signal_file, process in (("fail", failing), ("succeed", succeeding)):
        (launch.folder / signal_file).touch()
        launch.finish(process)

    launch(PAY_AND_WAIT, *guard)
    launch(PAY_AND_WAIT, *guard)

    assert answers(launch) == [f'{{"n": {n}}}' for n in (1, 2, 1, 3)]


@pytest.mark.slow
def test_when_run_is_killed_calls_fail_and_the_next_launch_continues(launch, guard, api):
    command = f"{PAY} > first; while [ ! -e $GO ]; do sleep 0.05; done; {PAY}/more; echo $? > status"
    killed = launch.start(command, *guard, env={"GO": "go"})
    eventually(lambda: (launch.folder / "first").exists() and (launch.folder / "first").read_text())
    os.kill(killed.pid, signal.SIGKILL)
    killed.wait(10)
    (launch.folder / "go").touch()
    launch.finish(killed)
    assert ((launch.folder / "status").read_text(), api.arrivals("/pay/more")) == ("7\n", [])

    again = launch(command, *guard)

    assert "continued: 1 sent and recorded, 1 replayed" in again.stderr
    assert [each.path for each in api.all_arrivals] == ["/pay", "/pay/more"]


def test_launches_with_other_policies_share_the_ledger(launch, guard, api, upstream):
    shop = launch.policy({"shop": {"url": api.url}}, "shop.yaml")
    bank = launch.policy({"bank": {"url": api.url}, "shop": {"url": upstream.url}}, "bank.yaml")

    done = [launch(PAY, *options) for options in (shop, bank, guard)]

    assert [(each.returncode, len(each.stderr.splitlines())) for each in done] == [(0, 1)] * 3
    shop_name, bank_name, derived = (op["upstream"] for op in launch.operations())
    assert (shop_name, bank_name) == ("shop", "bank")
    assert re.fullmatch("localhost-[0-9a-f]{8}", derived)


def test_the_caller_api_answers_on_a_guarded_host(launch, guard, api):
    done = launch(
        f"{PAY} > /dev/null; curl -sS $API/_onceward/v1/workflows/order", *guard, "--workflow", "order"
    )

    assert [op["state"] for op in json.loads(done.stdout)["operations"]] == ["succeeded"]
    assert len(api.all_arrivals) == 1


def test_a_missed_success_holds_a_reworded_call_only_once(launch, guard, api):
    api.script("/pay", held := Hold(answer(body={"n": 1})), answer(body={"n": 2}))
    other = "curl -sS -d amount=6 $API/pay; echo"
    wait = "while [ ! -e $GO ]; do sleep 0.05; done"
    running = launch.start(
        f"{PAY} & {wait}; kill $!; wait; touch left; GO=more; {wait}; {other}; {other}",
        *guard,
        env={"GO": "go"},
    )
    api.wait_for("/pay")
    (launch.folder / "go").touch()
    eventually((launch.folder / "left").exists)
    held.release()
    eventually(lambda: launch.operations()[0]["state"] == "succeeded")
    (launch.folder / "more").touch()

    warned, sent = launch.finish(running).stdout.splitlines()

    assert (json.loads(warned)["code"], sent) == ("arguments_changed", '{"n": 2}')
