"""A delayed write is answered 202, and delivered in its workflow's order."""

from email.utils import formatdate

import pytest

from tests.recovery.writes import (
    ASYNC,
    CANCELLED,
    CLOCK_SLACK_S,
    Write,
    api,
    deadline_in,
    let_the_queue_turn,
    listing,
)
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = pytest.mark.virtual_clock

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    routes:
      later: {match: "POST /later/{name}", deliver: async}
      brief: {match: "POST /brief/{name}", give_up_after: 500ms}
      probed:
        match: POST /probed/{name}
        probe: {path: "/look/{{ path.name }}", found: reply.body.data, absent: "true", settle: 0s}
  mail:
    url: ${UPSTREAM}/mail
    headers: {Authorization: Bearer proxy-key}
"""

BUSY = answer(425, headers={"Retry-After": "3600"})
"""This puts off one write. A 429 would pause the upstream for the other tests too."""


@pytest.mark.parametrize(("route", "headers"), [("plain", ASYNC), ("later", {})])
def test_it_is_accepted_with_a_location_and_then_replayed(proxy, write_to, route, headers):
    write = write_to(route).script(answer(201, {"id": "m_1"}))

    accepted = write.post(content=b"\x00\xff bytes", headers=headers)

    assert (accepted.status_code, accepted.headers["onceward-state"]) == (202, "queued")
    assert (accepted.json()["id"], accepted.json()["state"]) == (write.id, "queued")
    assert proxy.get(accepted.headers["location"], wait=30).json()["state"] == "succeeded"
    retry = write.post(content=b"\x00\xff bytes", headers=headers)
    assert (retry.status_code, retry.json()) == (201, {"id": "m_1"})
    assert [(each.body, each.headers["Prefer"]) for each in write.sent] == [(b"\x00\xff bytes", None)]


def test_while_it_is_queued_the_same_call_gets_the_same_202_and_another_is_refused(write_to):
    write = write_to("plain").script(BUSY).queue()
    write.becomes("queued", attempts=1)

    again = [write.post(headers=headers) for headers in (ASYNC, {})]

    assert {(each.status_code, each.headers["location"]) for each in again} == {(202, api(write.id))}
    assert refusal(write.post(json={"amount": 6}, headers=ASYNC)) == (422, "arguments_changed", "none")
    assert len(write.sent) == 1


@pytest.mark.real_process
def test_writes_queued_through_two_replicas_arrive_once_and_in_order(replicas, upstream, case):
    upstream.script(f"/{case}", hold := Hold(), answer(429), answer(200), answer(400), answer(200))
    for n in range(20):
        path = f"/mail/{case}" if n % 4 == 3 else f"/{case}"
        last = replicas[n % 2].post(path, workflow=case, json={"n": n}, headers=ASYNC)
    hold.release()

    replicas[0].operation_when(last, state="succeeded")

    arrived = [each.json()["n"] for each in upstream.all_arrivals if each.path.endswith(case)]
    assert arrived == [0, 1, *range(1, 20)]


@pytest.mark.parametrize(("state", "action"), [("queued", BUSY), ("in_flight", Hold()), ("unknown", drop())])
def test_an_unsettled_one_holds_back_delayed_writes_but_not_direct_ones(write_to, action, state):
    first = write_to("plain", "first").script(action).queue()
    first.becomes(state, attempts=1)
    second = write_to("plain", "second").queue()

    assert write_to("plain", "direct").post().status_code == 200
    let_the_queue_turn(first)
    assert (second.operation["state"], second.sent) == ("queued", [])


def test_writes_with_a_bare_key_do_not_wait_for_each_other(proxy, upstream, case):
    upstream.script(f"/stuck/{case}", BUSY)
    proxy.post(f"/stuck/{case}", headers=ASYNC | {"Idempotency-Key": f"{case}-1"})

    other = proxy.post(f"/{case}", headers=ASYNC | {"Idempotency-Key": f"{case}-2"})

    proxy.operation_when(other, state="succeeded")


@pytest.mark.parametrize(("outcome", "sends"), [("succeeded", 1), ("not_executed", 2)])
def test_the_line_moves_on_once_an_operator_resolves_its_head(proxy, write_to, outcome, sends):
    first = write_to("plain", "first").script(drop(), answer()).queue()
    second = write_to("plain", "second").script(answer()).queue()
    first.becomes("unknown", needs_review=True)

    proxy.decide(first.id, "resolve", outcome=outcome).raise_for_status()

    second.becomes("succeeded")
    assert len(first.sent) == sends
    assert first.sent_at[-1] < second.sent_at[0]


def test_one_that_an_operator_finds_not_executed_is_delivered_even_after_give_up_after(proxy, write_to):
    write = write_to("brief").script(drop(), answer()).queue()
    write.becomes("unknown", needs_review=True)
    clock.sleep(0.5)

    proxy.decide(write.id, "resolve", outcome="not_executed").raise_for_status()

    proxy.operation_when(write.id, timeout_s=8, state="succeeded")


def test_one_found_absent_is_delivered_again_in_its_place(write_to):
    first = write_to("probed", "first").script(drop(), answer(), probe=[listing()]).queue()
    second = write_to("plain", "second").script(answer()).queue()

    second.becomes("succeeded")

    assert first.operation["state"] == "succeeded"
    assert first.sent_at[1] < second.sent_at[0]


def test_a_denied_one_is_skipped_and_the_rest_keep_their_order(proxy, write_to):
    first = write_to("plain", "first").script(hold := Hold()).queue()
    middle, last = write_to("plain", "middle").queue(), write_to("plain", "last").queue()
    first.becomes("in_flight")

    assert proxy.decide(middle.id, "deny").json()["state"] == "cancelled"
    assert refusal(proxy.decide(first.id, "deny")) == (409, "wrong_state", "unknown")
    let_the_queue_turn(first)
    assert last.sent == []

    hold.release()
    last.becomes("succeeded")
    assert refusal(middle.post(headers=ASYNC)) == CANCELLED
    assert middle.sent == []


def test_retry_after_is_honoured_in_seconds_and_as_a_date(write_to, proxy, upstream, case):
    until = int(clock.time()) + 2
    dated = Write(proxy, upstream, "plain", f"{case}-dated")
    dated.script(answer(429, headers={"Retry-After": formatdate(until, usegmt=True)}), answer()).queue()
    counted = write_to("plain").script(answer(429, headers={"Retry-After": "1"}), answer()).queue()

    for write in (counted, dated):
        write.becomes("succeeded")

    assert counted.sent_at[1] - counted.sent_at[0] >= 1 - CLOCK_SLACK_S
    assert dated.sent_at[1] >= until - CLOCK_SLACK_S


def test_a_retry_after_that_means_nothing_is_passed_over(proxy, upstream, case):
    values = ["soon", "-5", "nan", "²", "Thu, 01 Jan 1970 00:00:00 GMT", "Mon, 99 Foo 99999 00:00:00 GMT"]
    writes = [Write(proxy, upstream, "plain", f"{case}-{n}") for n in range(len(values))]

    for write, value in zip(writes, values, strict=True):
        write.script(answer(429, headers={"Retry-After": value}), answer()).queue()

    assert [write.becomes("succeeded")["attempts"] for write in writes] == [2] * len(values)


def test_one_that_is_never_executed_is_flagged_and_can_be_denied(proxy, write_to):
    first = write_to("brief", "first").script(answer(425, headers={"Retry-After": "9" * 400})).queue()
    second = write_to("plain", "second").queue()

    first.becomes("queued", needs_review=True)
    assert second.sent == []
    proxy.decide(first.id, "deny").raise_for_status()

    second.becomes("succeeded")
    assert len(first.sent) == 1


def test_a_deadline_cancels_a_write_wherever_it_waits(write_to):
    head = write_to("plain", "head").script(BUSY).queue(headers=deadline_in(1.5))
    behind = write_to("plain", "behind").queue(headers=deadline_in(1))
    last = write_to("plain", "last").queue(headers=deadline_in(3600))

    last.becomes("succeeded")

    assert [refusal(write.post(headers=ASYNC)) for write in (head, behind)] == [CANCELLED] * 2
    assert behind.sent == []


@pytest.mark.parametrize("headers", [{}, ASYNC], ids=["direct", "delayed"])
def test_a_write_that_arrives_after_its_deadline_is_cancelled(write_to, headers):
    write = write_to("plain")

    assert refusal(write.post(headers=headers | deadline_in(-1))) == CANCELLED
    assert write.sent == []


def test_a_deadline_does_not_cancel_what_may_have_happened(write_to):
    lost = write_to("probed").script(drop(), probe=[hold := Hold(listing({"id": "m_1"}))])
    lost.queue(headers=deadline_in(1))
    write_to("plain", "behind").queue(headers=deadline_in(1)).becomes("cancelled")

    assert lost.operation["state"] == "unknown"
    hold.release()
    lost.becomes("succeeded")


def test_a_deadline_that_is_no_time_is_refused(write_to):
    write = write_to("plain")

    for value in ("tomorrow", "1900000000", "2099-01-01", "2099-01-01T00:00:00", "2099-02-30T00:00:00Z"):
        assert refusal(write.post(headers={"Onceward-Deadline": value}))[:2] == (400, "bad_request")
    assert write.sent == []


def test_a_callers_own_credentials_cannot_be_delayed(proxy, write_to, case):
    for name in ("Authorization", "Cookie", "X-Api-Key", "Api-Key"):
        for route, prefer in (("plain", ASYNC), ("later", {})):
            response = write_to(route).post(headers=prefer | {name: "mine"})

            assert refusal(response)[:2] == (400, "credentials_not_held")
    assert proxy.operations(workflow=case) == []


def test_a_credential_that_the_policy_replaces_can_be_delayed(proxy, upstream, case):
    accepted = proxy.post(f"/mail/{case}", workflow=case, headers=ASYNC | {"Authorization": "Bearer dummy"})

    assert accepted.status_code == 202
    assert upstream.wait_for(f"/mail/{case}")[0].headers.get_all("Authorization") == ["Bearer proxy-key"]
