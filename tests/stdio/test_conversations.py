"""Which calls count as retries where nobody names a workflow."""

import select
import time
from functools import partial

import pytest

from tests.process.ledgers import age_operations
from tests.stdio.wrapping import conversation
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

ONE, TWO, THREE = map(conversation, ("one", "two", "three"))


def miss_answer(wrapper, bank, tool, meta, **arguments):
    """Make a write that is cancelled after its effect, as one is when its client times out."""
    before = len(bank.effects)
    bank.hold("after")
    number = wrapper.begin_call(tool, meta, **arguments)
    eventually(lambda: len(bank.effects) > before)
    wrapper.cancel(number)
    bank.release()


def until_settled(call):
    """A different call is refused as `outcome_unknown` for as long as the missed one is running."""
    return eventually(lambda: (answer := call()).verdict != "outcome_unknown" and answer)


@pytest.fixture
def age(data_home):
    return partial(age_operations, f"sqlite:///{data_home}/onceward/ledger.db")


def test_a_cancelled_write_runs_to_its_end_in_silence_and_its_retry_gets_the_result(wrap, bank):
    wrapper = wrap()
    bank.hold("before")
    number = wrapper.begin_call("pay", {"progressToken": "p"}, amount=5)
    bank.wait_until_held("before")

    wrapper.cancel(number)
    retry = wrapper.begin_call("pay", amount=5)
    bank.release()

    assert wrapper.result_of(retry).text.startswith("pay done")
    wrapper.request("ping")
    assert (len(bank.effects), bank.got("notifications/cancelled"), wrapper.others) == (1, [], [])


def test_the_cancellation_of_anything_else_reaches_the_server(wrap, bank):
    wrapper = wrap()
    bank.hold("before")
    numbers = [wrapper.begin("resources/read", uri="bank://a"), wrapper.begin_call("look")]
    bank.wait_until_held("before")

    for number in numbers:
        wrapper.cancel(number)
    eventually(
        lambda: [each["params"]["requestId"] for each in bank.got("notifications/cancelled")] == numbers
    )
    bank.release()

    assert (wrapper.call("look").verdict, wrapper.others) == ("read", [])


def test_each_way_of_naming_a_workflow_comes_before_the_next(wrap, bank, run, data_home):
    codex = {"x-codex-turn-metadata": {"session_id": "codex", "thread_id": "sub"}}
    claude = {"CLAUDE_CODE_SESSION_ID": "claude"}
    named, inferred, plain = wrap(env=claude | {"ONCEWARD_WORKFLOW": "variable"}), wrap(env=claude), wrap()
    calls = {
        "meta": (named, {"onceward/workflow": "meta"} | ONE),
        "variable": (named, ONE),
        "one": (inferred, ONE),
        "codex": (inferred, codex),
        "claude": (inferred, None),
        "bank": (plain, conversation("x" * 300)),
    }

    for expected, (wrapper, meta) in calls.items():
        operation = wrapper.call("pay", meta, amount=5)["_meta"]["onceward/operation"]["id"]
        shown = run(
            f"onceward operations show {operation} --json --ledger sqlite:///{data_home}/onceward/ledger.db"
        )
        assert f'"workflow": "{expected}"' in shown
    assert len(bank.effects) == len(calls)


def test_a_call_that_was_answered_is_a_new_action_in_another_conversation(wrap, bank):
    first = wrap()
    first.call("pay", ONE, amount=5)
    first.call("fail", ONE)
    assert first.leave() == 0

    later = wrap()

    assert [later.call("pay", TWO, amount=5).verdict, later.call("fail", TWO).verdict] == ["sent", "sent"]
    assert later.call("pay", ONE, amount=5).verdict == "replayed"
    assert len(bank.effects) == 4


@pytest.mark.parametrize(("amount", "rule"), [(5, "other_conversation"), ("5.00", "formatting")])
def test_a_new_conversation_does_not_repeat_a_call_that_hangs_in_another(wrap, bank, amount, rule):
    first, second = wrap(), wrap()
    bank.hold("before")
    hanging = first.begin_call("pay", ONE, amount=5)
    bank.wait_until_held("before")

    again = second.begin_call("pay", TWO, amount=amount)
    second.request("ping")
    bank.release()

    sent, held = first.result_of(hanging), second.result_of(again)
    assert (sent.verdict, held.problem["rule"], len(bank.effects)) == ("sent", rule, 1)
    assert second.call("pay", TWO, amount=amount, onceward_again=held.token).verdict == "sent"


def test_a_refusal_that_is_cancelled_leaves_the_answer_missed(wrap, bank):
    wrapper = wrap()
    miss_answer(wrapper, bank, "pay", ONE, amount=5)
    twin = wrapper.begin_call("pay", TWO, amount="5.00")
    assert wrapper.result_of(twin).verdict == "already_done"

    wrapper.cancel(twin)

    assert (wrapper.call("pay", THREE, amount=5).verdict, len(bank.effects)) == ("replayed", 1)


def test_a_missed_state_that_was_written_over_is_set_again(wrap, bank):
    wrapper = wrap()
    miss_answer(wrapper, bank, "set_limit", ONE, to=1)
    until_settled(lambda: wrapper.call("set_limit", TWO, to=2))

    verdicts = [wrapper.call("set_limit", TWO, to=to).verdict for to in (2, 1)]

    assert (verdicts, [each["to"] for each in bank.effects]) == (["sent", "sent"], [1, 2, 1])


def test_a_resend_changes_the_state_for_other_conversations_too(wrap, bank):
    wrapper = wrap()
    (bank.folder / "broken").touch()
    wrapper.call("set_limit", ONE, to=1)
    (bank.folder / "broken").unlink()

    for meta, to in [(TWO, 2), (ONE, 1), (TWO, 2)]:
        wrapper.call("set_limit", meta, to=to)

    assert [each["to"] for each in bank.effects] == [1, 2, 1, 2]


def test_an_old_missed_error_is_reported_once(wrap, bank, age):
    first = wrap()
    miss_answer(first, bank, "fail", ONE)
    first.leave()
    age(11 * 60)

    wrapper = wrap()

    assert [wrapper.call("fail", meta).verdict for meta in (TWO, THREE)] == ["outcome_unknown", "sent"]


@pytest.mark.parametrize("tool", ["pay", "fail"])
def test_a_missed_answer_goes_to_one_later_conversation(wrap, bank, tool):
    wrapper = wrap()
    miss_answer(wrapper, bank, tool, ONE, amount=5)

    replays = [wrapper.call(tool, TWO, amount=5) for _ in range(2)]
    assert ([each.verdict for each in replays], len(bank.effects)) == (["replayed"] * 2, 1)

    confirmed = [wrapper.call(tool, TWO, amount=5, onceward_again=replays[0].token).verdict for _ in range(2)]
    assert (confirmed, len(bank.effects)) == (["sent", "replayed"], 2)
    assert wrapper.call(tool, THREE, amount=5).verdict == "sent"


def test_a_cancellation_that_crosses_the_answer_counts_as_a_missed_answer(wrap, bank):
    wrapper = wrap()
    number = wrapper.begin_call("pay", ONE, amount=5)
    wrapper.response_to(number)

    wrapper.cancel(number)

    assert (wrapper.call("pay", TWO, amount=5).verdict, len(bank.effects)) == ("replayed", 1)


@pytest.mark.parametrize("meta", [ONE, TWO], ids=["in its conversation", "in another"])
def test_a_different_call_is_told_once_of_a_missed_success_which_its_retry_still_finds(wrap, bank, meta):
    wrapper = wrap()
    miss_answer(wrapper, bank, "pay", ONE, amount=5, to="Acme")

    told = until_settled(lambda: wrapper.call("pay", meta, amount=77, to="Bob"))
    assert (told.verdict, "pay done" in told.text) == ("arguments_changed", True)
    assert wrapper.call("pay", meta, amount=77, to="Bob").verdict == "sent"

    assert wrapper.call("pay", THREE, amount=5, to="Acme").verdict == "replayed"
    assert [each["to"] for each in bank.effects] == ["Acme", "Bob"]


@pytest.mark.parametrize("meta", [ONE, THREE], ids=["in its conversation", "in another"])
def test_an_unrelated_call_leaves_the_warning_for_a_reworded_retry(wrap, bank, meta):
    wrapper = wrap()
    miss_answer(wrapper, bank, "pay", ONE, amount=5, to="Acme")
    until_settled(lambda: wrapper.call("pay", TWO, amount=77, to="Bob"))

    reworded = wrapper.call("pay", meta, amount=5, to="Acme Inc")

    assert (reworded.verdict, len(bank.effects)) == ("arguments_changed", 1)


def test_a_warning_that_is_cancelled_is_given_again_to_that_conversation_alone(wrap, bank):
    wrapper = wrap()
    miss_answer(wrapper, bank, "pay", ONE, amount=5, to="Acme")
    until_settled(lambda: wrapper.call("pay", TWO, amount=77, to="Bob"))
    number = wrapper.begin_call("pay", ONE, amount=5, to="Acme Inc")
    assert wrapper.result_of(number).verdict == "arguments_changed"

    wrapper.cancel(number)

    again = wrapper.call("pay", ONE, amount=5, to="Acme Inc")
    assert (again.verdict, len(bank.effects)) == ("arguments_changed", 1)
    assert wrapper.call("pay", TWO, amount=77, to="Bob").verdict == "sent"


def test_a_warning_that_is_cancelled_unread_is_given_to_a_call_that_follows_at_once(wrap, bank):
    wrapper = wrap()
    miss_answer(wrapper, bank, "pay", ONE, amount=5, to="Acme")
    until_settled(lambda: wrapper.call("pay", TWO, amount=77, to="Bob"))
    number = wrapper.begin_call("pay", ONE, amount=5, to="Acme Inc")
    assert select.select([wrapper.process.stdout], [], [], 30)[0]
    time.sleep(0.25)  # By now the wrapper makes long pauses between its looks at the unread warning.

    wrapper.cancel(number)

    again = wrapper.call("pay", ONE, amount=5, to="Acme Inc")
    assert (again.verdict, len(bank.effects)) == ("arguments_changed", 1)


def test_a_client_that_starts_a_wrapper_for_each_call_is_warned_once(wrap, bank):
    first = wrap()
    miss_answer(first, bank, "pay", None, amount=5, to="Acme")
    first.leave()

    verdicts = []
    for _ in range(2):
        wrapper = wrap()
        verdicts.append(wrapper.call("pay", amount=77, to="Bob").verdict)
        wrapper.leave()

    assert verdicts == ["arguments_changed", "sent"]


@pytest.mark.parametrize("meta", [ONE, TWO], ids=["in its conversation", "in another"])
def test_a_missed_call_that_was_told_of_and_then_overtaken_is_not_replayed(wrap, bank, meta):
    wrapper = wrap()
    miss_answer(wrapper, bank, "pay", ONE, amount=5, to="Acme")
    until_settled(lambda: wrapper.call("pay", meta, amount=77, to="Bob"))
    assert wrapper.call("refund", meta, amount=5).verdict == "sent"

    assert wrapper.call("pay", meta, amount=5, to="Acme").verdict == "already_done"


@pytest.mark.parametrize(("tool", "code"), [("pay", "already_done"), ("fail", "outcome_unknown")])
def test_a_twin_of_a_missed_call_is_held_in_a_later_conversation(wrap, bank, tool, code):
    wrapper = wrap()
    miss_answer(wrapper, bank, tool, ONE, amount=5)

    held = [wrapper.call(tool, TWO, amount="5.00") for _ in range(2)]
    assert ([each.verdict for each in held], len(bank.effects)) == ([code] * 2, 1)

    assert wrapper.call(tool, TWO, amount=5).verdict == "replayed"
    assert wrapper.call(tool, TWO, amount="5.00", onceward_again=held[1].token).verdict == "sent"


def test_a_replay_that_is_lost_too_leaves_the_answer_missed(wrap, bank):
    first = wrap()
    miss_answer(first, bank, "pay", ONE, amount=5)
    first.begin_call("pay", TWO, amount=5)
    assert select.select([first.process.stdout], [], [], 30)[0]

    first.kill()

    assert (wrap().call("pay", THREE, amount=5).verdict, len(bank.effects)) == ("replayed", 1)


def test_an_answer_that_lies_unread_in_a_live_wrapper_counts_as_missed(wrap, bank):
    first, second = wrap(), wrap()
    first.begin_call("pay", ONE, amount=5)
    assert select.select([first.process.stdout], [], [], 30)[0]

    assert (second.call("pay", TWO, amount=5).verdict, len(bank.effects)) == ("replayed", 1)


def test_a_state_that_another_conversation_changed_is_set_again(wrap, bank):
    wrapper = wrap()

    verdicts = [
        wrapper.call("set_limit", meta, to=to).verdict
        for meta, to in [(ONE, 1), (TWO, 2), (ONE, 1), (ONE, 1)]
    ]

    assert (verdicts, [each["to"] for each in bank.effects]) == (["sent"] * 3 + ["replayed"], [1, 2, 1])


def test_a_confirmed_twin_that_ended_in_an_error_can_be_confirmed_again(wrap, bank):
    wrapper, february = wrap(), {"amount": 5, "memo": "rent for February"}
    wrapper.call("pay", amount=5, memo="rent for January")
    (bank.folder / "broken").touch()
    wrapper.call("pay", **february, onceward_again=wrapper.call("pay", **february).token)
    (bank.folder / "broken").unlink()

    confirmed = wrapper.call("pay", **february, onceward_again=wrapper.call("pay", **february).token)

    assert (confirmed.verdict, confirmed["isError"], len(bank.effects)) == ("sent", False, 3)


def test_an_adopted_state_is_set_again_after_another(wrap, bank):
    wrapper = wrap()
    miss_answer(wrapper, bank, "set_limit", ONE, to=1)

    verdicts = [wrapper.call("set_limit", TWO, to=to).verdict for to in (1, 2, 1)]

    assert (verdicts, [each["to"] for each in bank.effects]) == (["replayed", "sent", "sent"], [1, 2, 1])


def test_a_named_workflow_is_not_answered_from_another(wrap, bank):
    wrapper = wrap()
    miss_answer(wrapper, bank, "pay", {"onceward/workflow": "order-1"}, amount=5)

    assert wrapper.call("pay", {"onceward/workflow": "order-2"}, amount=5).verdict == "sent"
    assert wrapper.call("pay", ONE, amount=5).verdict == "sent"


def test_after_ten_minutes_nothing_is_answered_with_an_old_receipt(wrap, bank, age):
    wrapper, named = wrap(), {"onceward/workflow": "rent"}
    calls = [("pay", ONE), ("fail", THREE), ("set_limit", TWO), ("pay", named)]
    for tool, meta in calls:
        wrapper.call(tool, meta, amount=5)

    age(9 * 60)
    assert [wrapper.call(tool, meta, amount=5).verdict for tool, meta in calls] == ["replayed"] * 4
    age(2 * 60)
    late = [wrapper.call(tool, meta, amount=5) for tool, meta in calls]

    assert [each.verdict for each in late] == ["already_done", "outcome_unknown", "sent", "replayed"]
    assert (late[0].problem["rule"], len(bank.effects)) == ("too_old", 5)
    assert wrapper.call("pay", ONE, amount=5, onceward_again=late[0].token).verdict == "sent"

    age(24 * 3600)
    reused = wrapper.call("pay", ONE, amount=5, onceward_again=late[0].token)
    assert (reused.verdict, len(bank.effects)) == ("already_done", 6)
    assert wrapper.call("pay", ONE, amount=5, onceward_again=reused.token).verdict == "sent"


def test_an_old_missed_success_is_reported_and_not_repeated(wrap, bank, age):
    first = wrap()
    miss_answer(first, bank, "pay", ONE, amount=5)
    first.leave()
    age(30 * 86400 - 3600)

    held = wrap().call("pay", TWO, amount=5)

    assert (held.verdict, held.problem["effect"], len(bank.effects)) == ("already_done", "done", 1)
    assert "pay done" in held.text


def test_an_unknown_write_holds_other_calls_for_a_day_and_itself_for_ever(wrap, bank, age):
    wrapper = wrap()
    bank.hold("after")
    number = wrapper.begin_call("pay", ONE, amount=5)
    bank.wait_until_held("after")
    bank.kill()
    bank.release()
    wrapper.response_to(number)

    other = wrapper.call("pay", TWO, amount=6)
    assert other.verdict == "outcome_unknown"
    assert wrapper.call("pay", TWO, amount=6, onceward_again=other.token).verdict == "sent"
    assert wrapper.call("refund", TWO, amount=6).verdict == "sent"

    age(25 * 3600)
    assert wrapper.call("pay", THREE, amount=7).verdict == "sent"
    for amount in (5, "5.00"):
        held = wrapper.call("pay", THREE, amount=amount)
        assert (held.verdict, "again" in held.problem) == ("outcome_unknown", False)


def test_a_call_that_was_denied_long_ago_asks_for_approval_again(wrap, run, age):
    wrapper = wrap(upstream={"routes": {"pay": {"tool": "pay", "approval": {}}}})
    run(wrapper.call("pay", amount=5).command("deny"))

    age(11 * 60)

    assert wrapper.call("pay", amount=5).verdict == "approval_required"


def test_a_confirmed_call_that_failed_long_ago_can_be_made_again(wrap, bank, age):
    wrapper = wrap(upstream={"defaults": {"outcome": {"failed": "response.body.isError"}}})
    wrapper.call("pay", amount=5)
    (bank.folder / "broken").touch()
    wrapper.call("pay", amount=5, onceward_again=wrapper.call("pay", amount=5).token)
    (bank.folder / "broken").unlink()

    age(11 * 60)
    answer = wrapper.call("pay", amount=5)
    for _ in range(2):
        answer = (
            answer if answer.verdict == "sent" else wrapper.call("pay", amount=5, onceward_again=answer.token)
        )

    assert (answer.verdict, answer["isError"], len(bank.effects)) == ("sent", False, 3)


def test_an_old_call_of_its_own_does_not_hide_anothers_unknown_one(wrap, bank, age):
    wrapper = wrap()
    wrapper.call("pay", ONE, amount=5)
    bank.hold("before")
    number = wrapper.begin_call("pay", TWO, amount=5)
    eventually(lambda: len(bank.got("tools/call")) == 2)
    bank.kill()
    wrapper.response_to(number)

    age(2 * 86400)

    assert wrapper.call("pay", ONE, amount=5).verdict == "outcome_unknown"


def test_the_default_name_tells_folders_and_arguments_apart(start, bank, tmp_path):
    (other := tmp_path / "other").mkdir()
    ways = [(tmp_path, ()), (tmp_path, ()), (other, ()), (tmp_path, ("--staging",))]
    wrappers = [start("--", *bank.command, *more, folder=folder) for folder, more in ways]
    for each in wrappers:
        each.initialize()

    assert [each.call("pay", amount=5).verdict for each in wrappers] == ["sent", "replayed", "sent", "sent"]


def test_one_name_in_another_folder_is_not_answered_with_the_first_ones_result(start, bank, tmp_path):
    (other := tmp_path / "other").mkdir()
    first, second = (start("--name", "git", "--", *bank.command, folder=each) for each in (tmp_path, other))
    for wrapper in (first, second):
        wrapper.initialize()
    first.call("pay", amount=5)

    held = second.call("pay", amount=5)

    assert (held.verdict, "another folder" in held.text, "pay done" in held.text) == (
        "already_done",
        True,
        False,
    )
    confirmed = [second.call("pay", amount=5, onceward_again=held.token), second.call("pay", amount=5)]
    assert [each.verdict for each in (*confirmed, first.call("pay", amount=5))] == [
        "sent",
        "replayed",
        "already_done",
    ]
    assert len(bank.effects) == 2
