"""Calls that are not identical to an earlier one, but are probably that action again."""

from uuid import UUID

import pytest

from tests.repeats.agent import outcome, token_of
from tests.support.clock import thread_pool
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          invoice: {match: "POST /*/invoices", key: {intent: [number]}}
          hourly: {match: "POST /*/hourly", key: {window: 1h, ignore: [trace]}}
"""
PAYMENT = {"payee": "Acme Holdings Ltd", "amount": 174}
EVENT = {"title": "Lunch", "start": "2030-01-31T10:00", "room": "B2"}

IN_ANY_RUN = {
    "a price as text": ({"amount": "$174.00"}, {"amount": 174}, "formatting"),
    "thousands": ({"n": "1,250.50"}, {"n": 1250.5}, "formatting"),
    "a currency's code": ({"amount": "$5"}, {"amount": "5 USD"}, "formatting"),
    "seconds": ({"at": "2030-01-31T10:00"}, {"at": "2030-01-31 10:00:00"}, "formatting"),
    "one instant": ({"at": "2030-01-31T10:00Z"}, {"at": "2030-01-31T12:00+02:00"}, "formatting"),
    "case and spacing": ({"to": "Ann  Lee "}, {"to": "ann lee"}, "formatting"),
    "a spaced code": ({"iban": "GB29 NWBK 6016"}, {"iban": "gb29nwbk6016"}, "formatting"),
    "empty and absent": ({"to": "a", "cc": None, "bcc": [], "x": {"y": ""}}, {"to": "a"}, "formatting"),
    "truth as text": ({"urgent": True}, {"urgent": "True"}, "formatting"),
    "a description": (PAYMENT | {"memo": "Rent"}, PAYMENT | {"memo": "The rent for May"}, "same_amount"),
    "no description": (PAYMENT | {"why": "for the two tickets"}, PAYMENT, "same_amount"),
    "a nested amount": (
        {"amount": {"value": "5.00"}, "note": "a"},
        {"amount": {"value": 5}, "note": "b"},
        "same_amount",
    ),
    "a number as a memo": (PAYMENT | {"memo": "1042"}, PAYMENT | {"memo": "Invoice 1042"}, "same_amount"),
    "a note to someone": (PAYMENT | {"note_to_payer": "a"}, PAYMENT | {"note_to_payer": "b"}, "same_amount"),
    "a list of one": ({"to": ["a@example.com"]}, {"to": "a@example.com"}, "formatting"),
    "an SDK's token": (
        {"task": "t", "clientToken": str(UUID(int=1))},
        {"task": "t", "clientToken": str(UUID(int=2))},
        "formatting",
    ),
    "another id's case": ({"id": "a0B5e00000AbCdE"}, {"id": "a0B5e00000aBcDe"}, "sent"),
    "another field cleared": ({"assignee": None}, {"milestone": None}, "sent"),
    "another currency": ({"amount": "$174"}, {"amount": "€174"}, "sent"),
    "another currency field": (PAYMENT | {"currency": "usd"}, PAYMENT | {"currency": "eur"}, "sent"),
    "another zone": ({"at": "2030-01-31T10:00Z"}, {"at": "2030-01-31T10:00+02:00"}, "sent"),
    "no zone": ({"at": "2030-01-31T10:00Z"}, {"at": "2030-01-31T10:00"}, "sent"),
    "leading zeros": ({"zip": "00123"}, {"zip": "123"}, "sent"),
    "another spaced code": (
        PAYMENT | {"iban": "GB29 NWBK 6016"},
        PAYMENT | {"iban": "GB29 NWBK 7016"},
        "sent",
    ),
    "another amount": (PAYMENT, PAYMENT | {"amount": 175}, "sent"),
    "another payee": (PAYMENT, PAYMENT | {"payee": "Globex Trading Co"}, "sent"),
    "another date": (PAYMENT | {"date": "2030-01-01"}, PAYMENT | {"date": "2030-02-01"}, "sent"),
    "another message": ({"to": "a", "text": "Hello"}, {"to": "a", "text": "Goodbye"}, "sent"),
    "another product": ({"title": "Red", "price": "$9"}, {"title": "Blue", "price": "$9"}, "sent"),
    "a huge exponent": ({"n": "1e999999999"}, {"n": "2e999999999"}, "sent"),
}
AFTER_A_RESTART = {
    "prose": ({"to": "a", "text": "Hello"}, {"to": "a", "text": "Hi there"}, "reworded"),
    "a date": (EVENT, EVENT | {"start": "2030-01-31T19:00"}, "reworded"),
    "an added field": (EVENT, EVENT | {"guests": ["ann"]}, "reworded"),
    "a dropped field": (EVENT, {"title": "Lunch with Ann"}, "reworded"),
    "no fact in common": ({"state": "closed"}, {"assignee": "bob"}, "sent"),
    "another room": (EVENT, EVENT | {"room": "B3"}, "sent"),
    "another command": ({"command": "rm -r build"}, {"command": "make all install"}, "sent"),
}


@pytest.mark.parametrize("run", ["1", None])
@pytest.mark.parametrize("pair", IN_ANY_RUN)
def test_a_twin_is_held_and_any_other_call_is_sent(agent, run, pair):
    first, second, wanted = IN_ANY_RUN[pair]

    assert agent.in_run(run).play(("POST x", first), ("POST x", second)) == ["sent", wanted]
    assert agent.bodies("x") == ([first, second] if wanted == "sent" else [first])


@pytest.mark.parametrize("pair", AFTER_A_RESTART)
def test_more_counts_as_a_twin_after_a_restart_and_only_then(agent, pair):
    first, second, wanted = AFTER_A_RESTART[pair]
    agent.call("POST x", first)

    assert agent.in_run("2").play(("POST x", second)) == [wanted]
    assert agent.play(("POST y", first), ("POST y", second)) == ["sent", "sent"]


@pytest.mark.real_process
def test_a_refusal_names_the_fields_and_a_confirmed_twin_has_one_effect(agent):
    first = agent.call("POST pay", PAYMENT | {"memo": "January"})
    twin = "POST pay", PAYMENT | {"memo": "February"}

    held = agent.call(*twin)

    assert refusal(held) == (409, "already_done", "done")
    assert (held.json()["operation"], held.json()["changed"]) == (operation_id(first), ["memo"])
    assert [outcome(agent.confirm(held, *twin)) for _ in range(2)] + agent.play(twin) == [
        *("sent", "replayed", "replayed")
    ]
    assert len(agent.arrivals("pay")) == 2


def test_one_call_is_held_for_each_earlier_one_and_stays_held(agent):
    def mails(*texts):
        return [("POST mails", {"to": "ann", "text": text}) for text in texts]

    earlier = [operation_id(agent.call(*each)) for each in mails("one", "two", "three")]
    restarted = agent.in_run("2")

    answers = [restarted.call(*each) for each in mails("first", "first", "two", "third", "fourth", "third")]

    assert [outcome(each) for each in answers] == [
        "reworded",
        "reworded",
        "replayed",
        "reworded",
        "sent",
        "reworded",
    ]
    assert [operation_id(answers[n]) for n in (0, 1, 2, 3, 5)] == [earlier[n] for n in (0, 0, 1, 2, 2)]


@pytest.mark.parametrize("recipient", ["ann", "user{}"], ids=["to one", "to many"])
def test_a_long_run_is_followed_to_its_end(agent, recipient):
    def mail(n, **fields):
        return "POST mails", {"to": recipient.format(n), "text": f"Mail {n}"} | fields

    agent.play(*map(mail, range(100)))
    calls = [mail(n) if n % 3 else mail(n, text=f"Letter {n}", urgent=True) for n in range(100)]

    assert set(agent.in_run("2").play(*calls)) == {"replayed", "reworded"}
    assert agent.in_run("2").play(mail(0, text="One more")) == ["sent"]
    assert len(agent.arrivals("mails")) == 101


def test_a_call_that_sets_a_state_or_has_a_step_has_no_twin(agent):
    calls = [("PUT x", {}), ("POST x", {"step": "a"}), ("POST x", {"step": "b"})]

    got = [outcome(agent.call(line, {"v": value}, **named)) for line, named in calls for value in ("A", "a")]

    assert got == ["sent", "sent"] + ["sent", "arguments_changed"] * 2


def test_an_intent_that_differs_only_in_formatting_is_held(agent):
    numbers = [{"number": "INV 7", "amount": 1}, {"number": "inv 7", "amount": 2}, {"number": "INV 8"}]

    assert agent.play(*(("POST invoices", each) for each in numbers)) == ["sent", "formatting", "sent"]
    assert token_of(agent.call("POST invoices", numbers[1])) is None


def test_ignored_fields_do_not_hide_a_twin(agent):
    calls = [("POST hourly", {"v": value, "trace": n}) for n, value in enumerate("Aa")]

    assert agent.play(*calls) == ["sent", "formatting"]


def test_the_twin_of_a_failed_call_is_sent_and_then_holds_that_call(agent):
    agent.script("pay", answer(400), answer(201))
    wrong, right = ("POST pay", {"amount": "$5"}), ("POST pay", {"amount": 5})

    assert agent.play(wrong, right, wrong) == ["sent", "sent", "formatting"]


@pytest.mark.parametrize(("status", "wanted"), [(201, "formatting"), (402, "sent")])
def test_the_twin_of_a_call_in_flight_waits_for_its_outcome(agent, case, status, wanted):
    agent.script("pay", hold := Hold(answer(status)), answer())
    with thread_pool(2) as pool:
        pool.submit(agent.call, "POST pay", {"amount": "$5"})
        agent.upstream.wait_for(f"/{case}/pay")
        twin = pool.submit(agent.call, "POST pay", {"amount": 5})
        impatient = agent.call("POST pay", {"amount": "5"}, wait=0)
        hold.release()

    assert (outcome(impatient), token_of(impatient)) == ("in_progress", None)
    assert outcome(twin.result()) == wanted


@pytest.mark.parametrize("path", ["pay", "invoices"])
def test_beside_an_unknown_call_only_a_different_one_can_be_confirmed(agent, path):
    agent.script(path, drop(), answer())
    line, unknown, twin, other = f"POST {path}", {"number": "A1"}, {"number": "a1"}, {"number": "B2"}

    answers = [agent.call(line, each) for each in (unknown, unknown, twin, other)]

    assert [refusal(each) for each in answers] == [(409, "outcome_unknown", "unknown")] * 4
    assert [token_of(each) is not None for each in answers] == [False, False, False, True]
    assert outcome(agent.confirm(answers[3], line, other)) == "sent"
    assert agent.bodies(path) == [unknown, other]


def test_a_twin_with_another_credential_learns_nothing_of_the_earlier_call(agent):
    agent.script("pay", answer(201, {"receipt": "private"}))
    agent.call("POST pay", PAYMENT | {"memo": "a"}, headers={"Authorization": "Bearer ann"})

    held = agent.call("POST pay", PAYMENT | {"memo": "b"}, headers={"Authorization": "Bearer bob"})

    assert (outcome(held), held.json()["changed"]) == ("same_amount", [])
    assert "private" not in held.text
