"""A write is sent again only under a valid provider key, or where that is declared safe."""

import uuid
from itertools import pairwise

import pytest

from tests.recovery.writes import CLOCK_SLACK_S, UNKNOWN, deadline_in, listing, seconds
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    defaults:
      provider_key: {header: Idempotency-Key, ttl: 1h}
    routes:
      keyed: {match: "POST /keyed/{name}", key: {ignore: [note]}}
      field: {match: "POST /field/{name}", provider_key: {field: idempotency_key, ttl: 1h}}
      expiring:
        match: POST /expiring/{name}
        timeout: 1s
        provider_key: {header: Idempotency-Key, ttl: 2s}
      probed:
        match: POST /probed/{name}
        probe: {path: "/look/{{ path.name }}", found: reply.body.data, absent: "true", settle: 0s}
      retrying: {match: "POST /retrying/{name}", key: {retry_failed: true}}
      declared: {match: "POST /declared/{name}", outcome: {failed: response.status == 402}}
      turned_away: {match: "POST /turned_away/{name}", outcome: {not_executed: response.status == 503}}
      brief: {match: "POST /brief/{name}", give_up_after: 1s}
      safe: {match: "POST /safe/{name}", provider_key: null, safe_to_resend: true}
      bare: {match: "POST /bare/{name}", provider_key: null}
"""


def keys_of(write):
    return [each.headers["Idempotency-Key"] for each in write.sent]


@pytest.mark.real_process
def test_every_attempt_is_the_first_request_under_the_first_key(write_to):
    write = write_to("keyed").script(drop(), answer(201, {"id": "ch_1"}))
    keys = [str(uuid.uuid4()) for _ in range(2)]
    write.post(
        wait=0, json={"amount": 5, "note": "first"}, headers={"Idempotency-Key": keys[0], "X-Try": "1"}
    )

    retry = write.post(
        json={"note": "second", "amount": 5}, headers={"Idempotency-Key": keys[1], "X-Try": "2"}
    )

    first, second = write.sent
    assert (retry.status_code, retry.json()) == (201, {"id": "ch_1"})
    assert (second.target, second.body) == (first.target, first.body)
    assert second.headers.items() == first.headers.items()
    assert first.headers.get_all("Idempotency-Key") == keys[:1]


@pytest.mark.parametrize("own", [{}, {"idempotency_key": "rent-jan"}], ids=["derived", "the caller's"])
def test_a_key_in_a_field_is_the_same_on_every_attempt(write_to, own):
    write = write_to("field").script(answer(500), answer(201))

    assert write.post(json={"amount": 5} | own).status_code == 201

    first, second = write.sent
    assert first.body == second.body
    key = first.json()["idempotency_key"]
    assert key == "rent-jan" if own else uuid.UUID(key).version == 4


def test_different_writes_have_different_keys(write_to):
    writes = [write_to("keyed", step) for step in ("a", "b")]

    for write in writes:
        write.post()

    assert keys_of(writes[0]) != keys_of(writes[1])


def test_a_write_stays_unknown_during_a_resend_which_no_operator_can_overtake(proxy, upstream, write_to):
    write = write_to("keyed").script(drop(), hold := Hold(answer(201)))
    write.post(wait=0)
    upstream.wait_for(write.path, 2)

    assert refusal(write.post(wait=0)) == UNKNOWN
    assert refusal(proxy.decide(write.id, "resolve", outcome="not_executed"))[:2] == (409, "wrong_state")

    hold.release()
    assert write.becomes("succeeded")["attempts"] == 2


def test_a_key_is_never_used_where_the_resend_could_outlast_it(write_to):
    write = write_to("expiring").script(answer(500))
    write.post(wait=0)

    write.becomes("unknown", needs_review=True)

    assert refusal(write.post()) == UNKNOWN
    last_start_at = write.entered_at("in_flight") + 2 - 1
    assert all(seconds(event) <= last_start_at + CLOCK_SLACK_S for event in write.events("resent"))
    assert len(write.sent) == 1 + len(write.events("resent"))
    assert len(set(keys_of(write))) == 1


def test_a_write_that_had_no_effect_is_not_sent_under_its_expired_key(write_to):
    write = write_to("expiring").script(answer(429), answer(201))
    write.post()
    eventually(lambda: clock.time() > write.sent_at[0] + 1)

    assert write.post().status_code == 201
    assert len(set(keys_of(write))) == 2


def test_absent_does_not_change_the_key(write_to):
    write = write_to("probed").script(drop(), answer(201), probe=[listing()])

    assert write.post().status_code == 201

    assert "not_executed" in [event["state"] for event in write.events("changed")]
    first, second = keys_of(write)
    assert first == second


def test_a_probe_comes_before_a_resend_which_follows_only_if_it_proves_nothing(write_to):
    found = write_to("probed", "found").script(drop(), probe=[listing({"id": "ch_1"})])
    blind = write_to("probed", "blind").script(drop(), answer(201), probe=[answer(500)])

    assert [(write.post().status_code, len(write.sent)) for write in (found, blind)] == [(200, 1), (201, 2)]


def test_retry_failed_takes_a_new_key_and_keeps_it_for_resends(write_to):
    write = write_to("retrying").script(answer(402), drop(), answer(201))

    declined, paid = write.post(), write.post()

    assert (declined.status_code, paid.status_code) == (402, 201)
    assert declined.headers["onceward-operation"] == paid.headers["onceward-operation"]
    first, second, third = keys_of(write)
    assert first != second == third


def test_a_refused_resend_settles_nothing(write_to):
    refusals = [("keyed", status) for status in (307, 400, 401, 402, 404, 409, 422, 429)]
    refusals += [("safe", 404), ("safe", 409), ("declared", 400), ("retrying", 402)]
    writes = [
        write_to(route, f"{route}-{status}").script(drop(), answer(status)) for route, status in refusals
    ]
    writes.append(write_to("turned_away").script(drop(), answer(503)))
    for write in writes:
        write.post(wait=0)

    for write in writes:
        write.wait_for_events("resend_inconclusive")

    assert [refusal(write.post(wait=0)) for write in writes] == [UNKNOWN] * len(writes)
    assert [len(set(keys_of(write))) for write in writes] == [1] * len(writes)


def test_an_explicit_failure_of_a_resend_settles_it(write_to):
    write = write_to("declared").script(drop(), answer(402, {"error": "declined"}))

    response = write.post()

    assert (response.status_code, response.headers["onceward-state"]) == (402, "failed")
    assert write.post().json() == {"error": "declined"}
    assert len(write.sent) == 2


def test_safe_to_resend_needs_no_key(write_to):
    write = write_to("safe").script(drop(), answer(201))

    assert write.post().status_code == 201
    assert keys_of(write) == [None, None]


def test_a_key_that_the_caller_chose_allows_no_resend(write_to):
    write = write_to("bare").script(drop())

    # A wait longer than the client's own timeout: only an answer at once gets through.
    assert refusal(write.post(wait=600, headers={"Idempotency-Key": "mine"})) == UNKNOWN
    assert write.operation["needs_review"]
    assert keys_of(write) == ["mine"]


def test_the_pauses_between_tries_grow_whatever_the_caller_does(write_to):
    write = write_to("keyed").script(answer(500))
    write.post(wait=0)

    eventually(lambda: refusal(write.post(wait=0.2)) and len(write.sent) >= 4)

    failures_at = [write.entered_at("unknown"), *map(seconds, write.events("resend_inconclusive"))]
    pauses_s = [seconds(event) - at for event, at in zip(write.events("resent"), failures_at, strict=False)]
    assert all(pause_s >= 0.2 * 1.5**n - CLOCK_SLACK_S for n, pause_s in enumerate(pauses_s)), pauses_s
    # The first is at most a second and none more than doubles, with a second's allowance for a busy machine.
    assert all(later <= 2 * earlier + 1 for earlier, later in pairwise([0.5, *pauses_s])), pauses_s


def test_a_resend_waits_for_retry_after(write_to):
    write = write_to("keyed").script(answer(503, headers={"Retry-After": "1"}), answer(201))

    assert write.post().status_code == 201
    assert write.sent_at[1] - write.sent_at[0] >= 1 - CLOCK_SLACK_S


def test_no_resend_starts_after_the_deadline(write_to):
    write = write_to("keyed").script(answer(503, headers={"Retry-After": "1"}), answer(201))

    write.post(wait=0, headers=deadline_in(1))

    write.becomes("unknown", needs_review=True)
    assert len(write.sent) == 1


@pytest.mark.parametrize(("outcome", "status"), [("succeeded", 200), ("not_executed", 201)])
def test_after_give_up_after_it_is_left_to_an_operator(proxy, write_to, case, outcome, status):
    write = write_to("brief").script(answer(500))

    assert refusal(write.post(wait=600)) == UNKNOWN
    assert [op["id"] for op in proxy.operations(workflow=case, needs_review=True)] == [write.id]
    assert seconds(write.events("needs_review")[0]) - write.entered_at("unknown") >= 1 - CLOCK_SLACK_S

    write.script(answer(201))
    proxy.decide(write.id, "resolve", outcome=outcome).raise_for_status()
    assert write.post().status_code == status
    assert not write.operation["needs_review"]
