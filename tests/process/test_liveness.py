"""A slow replica keeps its calls. A frozen one loses them, and changes nothing when it wakes."""

import pytest

from onceward.rules.heartbeats import DEAD_AFTER_S
from tests.process.ledgers import FIRST_COMMIT, locked, only_on, quick_on, states
from tests.process.steps import effects, frozen, is_replay, policy, write
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer
from tests.support.waiting import eventually


@pytest.mark.virtual_clock
def test_a_slow_call_on_a_live_replica_stays_in_flight(serve, upstream, ledger_url, callers, case):
    hold = Hold(answer(201, {"id": "ch_1"}))
    upstream.script(f"/{case}", hold)
    replicas = [serve(policy(upstream), ledger_url) for _ in range(2)]
    first = callers.submit(write, replicas[0], case)
    upstream.wait_for(f"/{case}")
    duplicates = [callers.submit(write, replicas[n % 2], case) for n in range(20)]

    impatient = write(replicas[1], case, wait=int(DEAD_AFTER_S) + 2)
    hold.release()

    assert refusal(impatient) == (409, "in_progress", "unknown")
    assert "retry-after" in impatient.headers
    assert {each.result().status_code for each in (first, *duplicates)} == {201}
    assert [each["state"] for each in replicas[1].operation(impatient)["events"]] == [
        "in_flight",
        "succeeded",
    ]
    assert effects(upstream, case) == 1


@quick_on("postgres")
def test_an_outcome_recorded_while_the_owner_was_frozen_stands(serve, upstream, ledger_url, callers, case):
    hold = Hold(answer(402, {"error": "declined"}))
    upstream.script(f"/{case}", hold)
    stale, other = (serve(policy(upstream), ledger_url) for _ in range(2))
    first = callers.submit(write, stale, case)
    upstream.wait_for(f"/{case}")

    with frozen(stale, ledger_url):
        unknown = write(other, case)
        response = {"status": 201, "json": {"id": "ch_1"}}
        other.decide(unknown, "resolve", outcome="succeeded", response=response).raise_for_status()
        hold.release()

    assert (first.result().status_code, first.result().json()) == (201, {"id": "ch_1"})
    op = other.operation_when(unknown, needs_review=True)
    assert (op["state"], op["response"]["status"]) == ("succeeded", 201)
    assert "late_reply" in [event["type"] for event in op["events"]]
    assert effects(upstream, case) == 1


@pytest.mark.slow
def test_the_late_success_of_a_frozen_owner_settles_an_unknown(serve, upstream, ledger_url, callers, case):
    hold = Hold(answer(201, {"id": "ch_1"}))
    upstream.script(f"/{case}", hold)
    stale, other = (serve(policy(upstream), ledger_url) for _ in range(2))
    first = callers.submit(write, stale, case)
    upstream.wait_for(f"/{case}")

    with frozen(stale, ledger_url):
        assert refusal(write(other, case)) == (409, "outcome_unknown", "unknown")
        hold.release()

    assert first.result().status_code == 201
    retry = write(other, case)
    assert (retry.json(), is_replay(retry)) == ({"id": "ch_1"}, True)
    assert other.operation(retry)["needs_review"] is False
    assert effects(upstream, case) == 1


@pytest.mark.slow
def test_the_late_refusal_of_a_frozen_owner_does_not_free_a_later_attempt(
    serve, upstream, ledger_url, callers, case
):
    old, new = Hold(answer(429)), Hold(answer(201, {"id": "ch_1"}))
    upstream.script(f"/{case}", old, new)
    stale, other = (serve(policy(upstream), ledger_url) for _ in range(2))
    first = callers.submit(write, stale, case)
    upstream.wait_for(f"/{case}")

    with frozen(stale, ledger_url):
        unknown = write(other, case)
        other.decide(unknown, "resolve", outcome="not_executed").raise_for_status()
        second = callers.submit(write, other, case)
        upstream.wait_for(f"/{case}", 2)
        old.release()
    eventually(lambda: "late_reply" in [event["type"] for event in other.operation(unknown)["events"]])
    assert other.operation(unknown)["state"] == "in_flight"
    new.release()

    assert [each.result().status_code for each in (first, second)] == [201, 201]
    assert effects(upstream, case) == 2


@pytest.mark.slow
@only_on("postgres")
@pytest.mark.parametrize("timeout", ["2s", "30s"])
def test_an_owner_frozen_before_its_send_sends_nothing_when_it_wakes(
    serve, upstream, ledger_url, relay, callers, case, timeout
):
    rules = policy(upstream, timeout=timeout, wait="30s")
    stale, other = serve(rules, relay.url), serve(rules, ledger_url)
    committed = relay.hold("reply", FIRST_COMMIT)
    first = callers.submit(write, stale, case)
    committed.wait()

    with frozen(stale):
        committed.release()
        other.decide(write(other, case), "resolve", outcome="not_executed").raise_for_status()
        assert write(other, case).status_code == 200
    first.result()

    assert stale.stop() == 0
    assert (states(ledger_url), effects(upstream, case)) == (["succeeded"], 1)


@only_on("postgres")
def test_an_attempt_is_not_sent_after_its_timeout_has_passed(
    serve, upstream, ledger_url, relay, callers, case
):
    upstream.script(f"/{case}/clock", Hold())
    proxy = serve(policy(upstream, timeout="1s"), relay.url)
    committed = relay.hold("reply", FIRST_COMMIT)
    first = callers.submit(write, proxy, case)
    committed.wait()

    assert proxy.get(f"/{case}/clock").status_code == 504  # A whole timeout goes by.
    committed.release()

    assert (first.result().json()["effect"], effects(upstream, case)) == ("none", 0)
    assert (write(proxy, case).status_code, effects(upstream, case)) == (200, 1)


@pytest.mark.slow
def test_a_long_stall_of_the_ledger_is_not_taken_for_a_death(serve, upstream, ledger_url, callers, case):
    hold = Hold(answer(201))
    upstream.script(f"/{case}", hold)
    owner, other = (serve(policy(upstream, timeout="60s"), ledger_url) for _ in range(2))
    first = callers.submit(write, owner, case)
    upstream.wait_for(f"/{case}")

    with locked(ledger_url):
        for _ in range(2):  # Each waits out the ledger's own timeout.
            assert write(other, f"{case}-2").status_code == 503
    duplicate = write(other, case, wait=4)
    hold.release()

    assert refusal(duplicate) == (409, "in_progress", "unknown")
    assert first.result().status_code == 201
