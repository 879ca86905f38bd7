"""Wrappers and commands that share a ledger, with no daemon."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.stdio.bank import PROBED, Bank
from tests.stdio.wrapping import conversation
from tests.support.forking import run_onceward
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

APPROVED = {"routes": {"pay": {"tool": "pay", "approval": {}}}}
UNDONE = {
    "routes": {
        "pay": {"tool": "pay", "undo": {"tool": "refund", "arguments": {"amount": "{{ args.amount }}"}}}
    }
}


@pytest.fixture
def other_bank(tmp_path):
    return Bank(tmp_path / "other")


def test_ten_wrappers_create_and_share_one_ledger_under_load(start, tmp_path):
    banks = [Bank(tmp_path / f"bank-{number}") for number in range(10)]
    wrappers = [start("--name", bank.folder.name, "--", *bank.command) for bank in banks]

    def work(wrapper):
        """All are in one conversation, so every commit changes the same workflow."""
        wrapper.initialize()
        verdicts = []
        for first in range(0, 30, 5):
            numbers = [wrapper.begin_call("pay", conversation("c"), amount=first + each) for each in range(5)]
            verdicts += [wrapper.result_of(number).verdict for number in numbers]
        wrapper.call("pay", conversation("c"), amount=100)
        return [*verdicts, wrapper.call("pay", conversation("c"), amount=100).verdict], wrapper.leave()

    with ThreadPoolExecutor(10) as pool:
        outcomes = list(pool.map(work, wrappers))

    assert outcomes == [(["sent"] * 30 + ["replayed"], 0)] * 10
    assert [len(bank.effects) for bank in banks] == [31] * 10
    assert [each.stderr for each in wrappers] == [""] * 10


def test_wrappers_that_race_one_call_have_one_effect(wrap, bank, ledger_url):
    wrappers = [wrap("--ledger", ledger_url) for _ in range(3)]

    numbers = [each.begin_call("pay", amount=5) for each in wrappers]

    verdicts = sorted(each.result_of(number).verdict for each, number in zip(wrappers, numbers, strict=True))
    assert (verdicts, len(bank.effects)) == (["replayed", "replayed", "sent"], 1)
    assert [each.leave() for each in wrappers] == [0] * 3
    [op] = json.loads(run_onceward("operations", "list", "--ledger", ledger_url, "--json").stdout)["data"]
    assert op["replays"]["count"] == 2


@pytest.mark.parametrize(("outcome", "effects"), [("succeeded", 0), ("not_executed", 1)])
def test_the_command_in_a_refusal_settles_an_unknown_write(wrap, bank, run, outcome, effects):
    wrapper = wrap()
    bank.hold("before")
    number = wrapper.begin_call("pay", conversation("one"), amount=5)
    bank.wait_until_held("before")
    bank.kill()
    bank.release()
    refusal = wrapper.result_of(number)
    wrapper.leave()

    assert "/_onceward" not in refusal.text
    assert "unknown" in run(refusal.command("show"))
    assert (
        refusal.problem["operation"][:8]
        in run_onceward("operations", "list", "--ledger", ledger_in(refusal)).stdout
    )
    run(refusal.command(f"--outcome {outcome}"))
    retry = wrap().call("pay", conversation("two"), amount=5)

    assert retry["_meta"]["onceward/operation"]["state"] == "succeeded"
    assert len(bank.effects) == effects


def ledger_in(refusal):
    return refusal.command("show").rpartition(" ")[2]


def test_an_approved_write_is_sent_once_by_its_own_wrapper(wrap, bank, other_bank, run):
    bystander, first = wrap(name="other", command=other_bank.command), wrap(upstream=APPROVED)
    refusal = first.call("pay", conversation("one"), amount=5)
    assert (
        first.call("pay", conversation("two"), amount=5).problem["operation"] == refusal.problem["operation"]
    )
    first.leave()

    run(refusal.command("approve"))
    bystander.call("pay", amount=1)
    assert json.loads(run(f"{refusal.command('show')} --json"))["state"] == "queued"
    later = wrap(upstream=APPROVED)
    eventually(lambda: bank.effects)

    assert later.call("pay", conversation("three"), amount=5).text.startswith("pay done")
    assert (bank.effects, len(other_bank.effects)) == ([{"tool": "pay", "amount": 5}], 1)


def test_a_denied_write_is_never_sent(wrap, bank, run):
    wrapper = wrap(upstream=APPROVED)

    run(wrapper.call("pay", amount=5).command("deny"))

    assert (wrapper.call("pay", amount=5).verdict, bank.effects) == ("cancelled", [])


def test_an_abort_waits_for_the_wrapper_that_can_undo(wrap, bank, other_bank, run, data_home):
    flag = f"--ledger sqlite:///{data_home}/onceward/ledger.db"
    bystander, first = wrap(name="other", command=other_bank.command), wrap(upstream=UNDONE)
    first.call("pay", {"onceward/workflow": "trip"}, amount=5)
    first.leave()

    run(f"onceward workflows abort trip {flag}")
    bystander.call("pay", amount=1)
    wrap(upstream=UNDONE)

    eventually(
        lambda: json.loads(run(f"onceward workflows show trip --json {flag}"))["state"] == "compensated"
    )
    assert bank.effects == [{"tool": "pay", "amount": 5}, {"tool": "refund", "amount": 5}]


def test_a_policy_with_this_very_command_needs_no_name(start, bank, other_bank, tmp_path):
    upstreams = {"other": {"command": other_bank.command}, "bank": {"command": bank.command} | APPROVED}
    (tmp_path / "p.yaml").write_text(json.dumps({"version": 1, "upstreams": upstreams}))
    wrapper = start("--policy", "p.yaml", "--", *bank.command)
    wrapper.initialize()

    assert wrapper.call("pay", amount=5).verdict == "approval_required"
    assert other_bank.records("starts") == []


@pytest.fixture
def project(wrap, bank, other_bank):
    """Starts the same entry of a client's file in one of two projects, each of which has its own bank."""
    return lambda of, **options: wrap(command=[*bank.command[:-1], "."], folder=of.folder, **options)


def test_an_approved_write_and_an_undo_never_go_to_another_project(project, bank, other_bank, run, data_home):
    upstream = {"routes": {"pay": APPROVED["routes"]["pay"] | UNDONE["routes"]["pay"]}}
    flag = f"--ledger sqlite:///{data_home}/onceward/ledger.db"
    other, own = project(other_bank, upstream=upstream), project(bank, upstream=upstream)
    refusal = own.call("pay", {"onceward/workflow": "trip"}, amount=5)
    own.leave()

    for command, effects in ((refusal.command("approve"), 1), (f"onceward workflows abort trip {flag}", 2)):
        run(command)
        time.sleep(1)  # This is time for several rounds of the other project's workers.
        own = project(bank, upstream=upstream)
        eventually(lambda: len(bank.effects) == effects)  # noqa: B023
        own.leave()

    assert ([each["tool"] for each in bank.effects], other_bank.effects, other.leave()) == (
        ["pay", "refund"],
        [],
        0,
    )


def test_another_project_does_not_probe_an_unknown_write(project, bank, other_bank):
    other, own = project(other_bank, upstream=PROBED), project(bank, upstream=PROBED)
    bank.hold("after")
    own.begin_call("pay", conversation("one"), amount=5)
    bank.wait_until_held("after")
    own.kill()

    for amount in (5, 6):
        assert other.call("pay", conversation("two"), amount=amount).problem["effect"] == "unknown"
    bank.release()

    assert project(bank, upstream=PROBED).call("pay", conversation("three"), amount=5).verdict == "replayed"
    assert (other_bank.got("tools/call"), len(bank.effects)) == ([], 1)


def test_another_project_neither_sees_a_missed_result_nor_uses_up_its_warning(project, bank, other_bank):
    other, own = project(other_bank), project(bank)
    number = own.begin_call("pay", amount=5, to="Acme")
    own.response_to(number)
    own.cancel(number)
    own.call("refund", amount=1)  # Its commit follows that of the cancellation.

    told = other.call("pay", amount=77, to="Bob")

    assert (told.verdict, "pay done" in told.text) == ("arguments_changed", False)
    assert (own.call("pay", amount=5, to="Acme Inc").verdict, len(bank.effects)) == ("arguments_changed", 2)


def test_one_wrappers_rules_for_workflows_hold_for_it_alone(wrap, bank, other_bank):
    strict = wrap(top={"workflows": {"reversible_only": True, "deadline": "1ms"}}, upstream=UNDONE)
    plain = wrap(name="other", command=other_bank.command)

    for name, calls in {
        "one": [(plain, "pay"), (strict, "pay")],
        "two": [(strict, "pay"), (plain, "pay")],
    }.items():
        assert [each.call(tool, conversation(name), amount=5).verdict for each, tool in calls] == ["sent"] * 2
        assert strict.call("refund", conversation(name)).verdict == "denied"
        assert plain.call("refund", conversation(name)).verdict == "sent"
