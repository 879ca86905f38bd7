"""An identical, unnamed call: each row of the table, with no policy."""

import pytest

from tests.repeats.agent import NO_POLICY, outcome, token_of
from tests.support.clock import sleep
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = NO_POLICY
CHARGE, MAIL = ("POST charges", {"amount": 5}), ("POST mails", {"to": "ann"})
ON, OFF = ("PUT light", {"on": True}), ("PUT light", {"on": False})

with_and_without_a_run = pytest.mark.parametrize("run", ["1", None])


@with_and_without_a_run
def test_a_call_that_nothing_has_overtaken_is_replayed(agent, run):
    agent.script("declined", answer(402))

    got = agent.in_run(run).play(CHARGE, CHARGE, "GET charges/1", "POST declined", CHARGE)

    assert got == ["sent", "replayed", "sent", "sent", "replayed"]
    assert len(agent.arrivals("charges")) == 1


@pytest.mark.real_process
def test_an_overtaken_call_is_held_with_the_earlier_answer_and_goes_through_when_confirmed(agent):
    first = agent.call(*CHARGE)
    agent.call(*MAIL)

    held = agent.call(*CHARGE)

    assert refusal(held) == (409, "already_done", "done")
    assert held.json()["operation"] == operation_id(first)
    assert (held.json()["response"], held.json()["changed"]) == ({"status": 200, "body": {"n": 1}}, [])
    assert "Onceward-" not in held.json()["message"]
    assert len(agent.arrivals("charges")) == 1

    second, retried = (agent.confirm(held, *CHARGE) for _ in range(2))

    assert [(outcome(each), each.json()) for each in (second, retried)] == [
        ("sent", {"n": 2}),
        ("replayed", {"n": 2}),
    ]
    assert "Onceward-Again" not in agent.arrivals("charges")[1].headers
    assert "Onceward-Run" not in agent.arrivals("charges")[1].headers
    shown = agent.proxy.operation(second)
    assert (shown["rule"], shown["repeats"], shown["run"]) == ("confirmed", operation_id(first), "1")
    assert shown["events"][0]["rule"] == "confirmed"
    assert agent.proxy.operation(first)["events"][-1]["rule"] == "overtaken"


def test_with_no_run_an_overtaken_call_is_replayed_and_offers_a_token(agent):
    agent = agent.in_run(None)
    agent.play(CHARGE, MAIL)

    replay = agent.call(*CHARGE)

    assert [outcome(replay), outcome(agent.confirm(replay, *CHARGE))] == ["replayed", "sent"]
    assert len(agent.arrivals("charges")) == 2


@with_and_without_a_run
def test_on_off_on_leaves_the_light_on(agent, run):
    assert agent.in_run(run).play(ON, OFF, ON, ON, OFF) == ["sent", "sent", "sent", "replayed", "sent"]
    assert [each["on"] for each in agent.bodies("light")] == [True, False, True, False]


@pytest.mark.parametrize(("run", "third"), [("1", "sent"), (None, "replayed")])
def test_with_no_run_a_state_is_set_again_only_after_a_write_to_its_path(agent, run, third):
    assert agent.in_run(run).play(ON, MAIL, ON)[2] == third


@pytest.mark.parametrize("between", ["POST light", "PATCH light", "DELETE light"])
def test_a_write_to_its_path_by_any_method_or_step_counts(agent, between):
    agent = agent.in_run(None)
    agent.call(*ON)
    agent.call(between, step="named")

    assert agent.play(ON) == ["sent"]


@with_and_without_a_run
def test_a_state_is_not_replayed_over_a_write_whose_outcome_is_unknown(agent, run):
    agent = agent.in_run(run)
    agent.script("light", answer(), drop(), answer())

    assert agent.play(ON, OFF) == ["sent", "outcome_unknown"]
    doubt = agent.call(*ON)

    assert (outcome(doubt), outcome(agent.confirm(doubt, *ON))) == ("outcome_unknown", "sent")
    assert agent.bodies("light")[-1] == {"on": True}


@with_and_without_a_run
def test_a_failed_call_is_sent_again_once_another_write_has_succeeded(agent, run):
    agent.script("charges", answer(402), answer(201))

    got = agent.in_run(run).play(CHARGE, CHARGE, "POST cards", CHARGE, CHARGE)

    assert got == ["sent", "replayed", "sent", "sent", "replayed"]
    assert len(agent.arrivals("charges")) == 2


@with_and_without_a_run
def test_a_patch_whose_path_was_written_since_is_held(agent, run):
    up, down = ("PATCH volume", {"by": 1}), ("PATCH volume", {"by": -1})

    assert agent.in_run(run).play(up, down, up) == ["sent", "sent", "overtaken"]


@pytest.mark.parametrize(
    ("created", "delete", "third"),
    [
        (answer(201, {"id": 42}), "DELETE items/42", "overtaken"),
        (answer(201, {"data": {"item_id": "a7"}}), "DELETE items?id=a7", "overtaken"),
        (answer(201, {}, {"Location": "/items/9"}), "DELETE items/9.json", "overtaken"),
        (answer(201, b"made"), "DELETE items", "overtaken"),
        (answer(201, {"id": 42}), "DELETE items/43", "replayed"),
    ],
)
def test_with_no_run_a_call_is_held_if_a_delete_named_what_it_made(agent, created, delete, third):
    agent.script("items", created)

    assert agent.in_run(None).play("POST items", delete, "POST items") == ["sent", "sent", third]


def test_a_restart_from_the_top_gets_every_answer_in_order_and_then_goes_on(agent):
    def task(agent):
        answers = [agent.call(*each) for each in (ON, CHARGE, OFF, MAIL, ON)]
        again = agent.call(*CHARGE)
        answers.append(agent.confirm(again, *CHARGE) if "onceward-refusal" in again.headers else again)
        return answers

    first, second = task(agent), task(agent.in_run("2"))

    assert [outcome(each) for each in second] == ["replayed"] * 6
    assert list(map(operation_id, second)) == list(map(operation_id, first))
    assert len(set(map(operation_id, first))) == 6
    assert agent.in_run("2").play(OFF, CHARGE) == ["sent", "overtaken"]
    assert [len(agent.arrivals(path)) for path in ("light", "charges", "mails")] == [4, 2, 1]
    assert {"type": "replayed", "rule": "restart", "run": "2"}.items() <= (
        agent.proxy.operation(first[3])["events"][-1].items()
    )


def test_many_identical_calls_are_replayed_in_their_order(agent):
    first = [operation_id(agent.call(*each)) for each in [ON, OFF] * 20]

    assert [operation_id(agent.in_run("2").call(*each)) for each in [ON, OFF] * 20] == first
    assert len(agent.arrivals("light")) == 40


def test_a_write_that_the_new_run_really_sent_ends_its_replays(agent):
    agent.play(ON, CHARGE)

    assert agent.in_run("2").play(OFF, ON, CHARGE) == ["sent", "sent", "overtaken"]
    assert agent.bodies("light")[-1] == {"on": True}


@pytest.mark.parametrize("repeats", [1, 3])
def test_a_restarted_program_that_confirms_again_makes_no_further_effect(agent, repeats):
    for each in (agent, agent.in_run("2"), agent.in_run("3")):
        answers = [each.call(*CHARGE)] + [each.confirm(each.call(*CHARGE), *CHARGE) for _ in range(repeats)]

        assert [answer.json()["n"] for answer in answers] == list(range(1, repeats + 2))
    assert len(agent.arrivals("charges")) == repeats + 1


@with_and_without_a_run
def test_a_success_that_its_caller_missed_is_replayed_whatever_came_since(agent, run, proxy, case):
    agent.script("light", hold := Hold())
    with proxy.posting(f"/{case}/light", workflow=case, body={"on": True}):
        agent.upstream.wait_for(f"/{case}/light")
    sleep(0.2)
    hold.release()
    proxy.operation_when(proxy.operations(workflow=case)[0]["id"], state="succeeded")

    assert agent.in_run(run).play(MAIL, ("POST light", {"on": True})) == ["sent", "replayed"]


def test_the_caller_of_a_queued_write_can_fetch_its_result_after_later_ones(agent):
    later = {"headers": {"Prefer": "respond-async"}}
    queued = [agent.call(*each, **later) for each in (ON, CHARGE, MAIL)]
    agent.proxy.operation_when(queued[2], state="succeeded")

    assert [outcome(agent.call(*each, **later)) for each in (ON, CHARGE)] == ["replayed"] * 2
    assert (len(agent.arrivals("light")), len(agent.arrivals("charges"))) == (1, 1)


@with_and_without_a_run
def test_after_queued_on_and_off_another_on_may_be_either_and_is_held(agent, run):
    agent, later = agent.in_run(run), {"headers": {"Prefer": "respond-async"}}
    queued = [agent.call(*each, **later) for each in (ON, OFF)]
    agent.proxy.operation_when(queued[1], state="succeeded")

    held = agent.call(*ON, **later)

    assert (outcome(held), held.json()["response"]["body"]) == ("overtaken", {"n": 1})
    agent.proxy.operation_when(agent.confirm(held, *ON, **later), state="succeeded")
    assert [each["on"] for each in agent.bodies("light")] == [True, False, True]


def test_a_late_verdict_does_not_put_a_call_after_the_writes_that_followed_it(agent, proxy):
    agent.script("light", drop(), answer())
    lost = agent.call(*ON)
    agent.call("DELETE light")
    proxy.decide(lost, "resolve", outcome="succeeded")

    assert agent.play(ON, ON) == ["replayed", "sent"]


def test_a_named_call_is_replayed_whatever_came_since_and_offers_no_token(agent):
    answers = [agent.call(*each, step=step) for each, step in ((ON, "a"), (OFF, "b"), (ON, "a"))]

    assert (outcome(answers[2]), token_of(answers[2])) == ("replayed", None)


def test_a_dry_run_names_the_rule_and_changes_nothing(agent):
    agent.play(ON, CHARGE, OFF)

    def decision(agent, call):
        got = agent.call(*call, headers={"Onceward-Dry-Run": "true"}).json()
        return got["decision"], got.get("rule")

    for _ in range(2):
        assert [decision(agent, each) for each in (MAIL, OFF, ON, CHARGE)] == [
            ("send", None),
            ("replay", "not_overtaken"),
            ("send", "sets_state"),
            ("already_done", "overtaken"),
        ]
        assert decision(agent.in_run("2"), CHARGE) == ("replay", "restart")


def test_a_run_that_is_no_name_is_refused(agent):
    assert refusal(agent.in_run("x" * 256).call(*CHARGE))[:2] == (400, "bad_request")
    assert agent.arrivals("charges") == []


def test_a_confirmation_is_told_of_the_latest_call_and_not_given_an_earlier_answer(agent):
    agent.play(OFF, ON, OFF, ON)
    agent.script("light", drop())
    agent.call(*OFF, wait=0)
    restarted = agent.in_run("2")

    confirmation = restarted.confirm(restarted.call(*OFF), *OFF, wait=0)

    assert refusal(confirmation) == (409, "outcome_unknown", "unknown")
