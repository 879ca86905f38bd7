"""A probe settles an unknown write only on evidence."""

import gzip

import pytest
from typer.testing import CliRunner

from onceward.cli import app
from tests.recovery.writes import CLOCK_SLACK_S, UNKNOWN, Write, listing
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop, raw

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    defaults:
      probe: &probe
        path: /look/{{ path.name }}
        found: reply.body.data
        absent: reply.status == 200 && !reply.body.has_more
        settle: 0s
    routes:
      prompt: {match: "POST /prompt/{name}"}
      hasty: {match: "POST /hasty/{name}", timeout: 500ms}
      lagging: {match: "POST /lagging/{name}", probe: {<<: *probe, settle: 1s}}
      slow: {match: "POST /slow/{name}", timeout: 500ms, probe: {<<: *probe, settle: 500ms}}
      confirming: {match: "POST /confirming/{name}", probe: {<<: *probe, absent: null}}
      reshaped:
        match: POST /reshaped/{name}
        probe:
          <<: *probe
          found: 'reply.body.data.filter(c, c.amount == args.amount).map(c, {"charge": c.id})'
      single:
        match: POST /single/{name}
        probe: {<<: *probe, found: "[reply.body]", absent: reply.status == 404}
      careless:
        match: POST /careless/{name}
        probe: {<<: *probe, absent: "true"}
limits: {response: 64KiB}
"""

CHARGE = {"id": "ch_1", "amount": 5}
NOTHING = b'{"data": [], "has_more": false}'


@pytest.mark.real_process
def test_one_match_becomes_the_stored_response(write_to):
    write = write_to("prompt").script(drop(), probe=[listing(CHARGE)])

    first, retry = write.post(), write.post()

    assert (first.status_code, first.json(), first.headers["onceward-state"]) == (200, CHARGE, "succeeded")
    assert first.headers["content-type"] == "application/json"
    assert (retry.content, retry.headers["idempotent-replayed"]) == (first.content, "true")
    assert not write.operation["needs_review"]
    assert (len(write.sent), len(write.probes)) == (1, 1)


def test_several_matches_succeed_and_ask_for_a_person(write_to):
    write = write_to("prompt").script(drop(), probe=[listing(CHARGE, {"id": "ch_2"})])

    assert write.post().json() == CHARGE
    assert write.becomes("succeeded")["needs_review"]
    assert len(write.sent) == 1


def test_of_several_matches_an_operator_picks_the_one_to_replay(proxy, write_to, module_ledger_url):
    write = write_to("prompt").script(drop(), probe=[listing(CHARGE, {"id": "ch_2"})])
    write.post()

    proxy.decide(write.id, "resolve", outcome="succeeded", response={"json": {"id": "ch_2"}})

    assert (write.post().json(), write.operation["needs_review"]) == ({"id": "ch_2"}, False)
    assert CliRunner().invoke(app, ["audit", "verify", "--ledger", module_ledger_url]).exit_code == 0


@pytest.mark.parametrize("denied", [False, True], ids=["queued", "cancelled"])
def test_a_match_overrules_a_verdict_that_was_given_while_the_probe_was_out(proxy, write_to, case, denied):
    probe = Hold(listing(CHARGE))
    write = write_to("prompt").script(drop(), probe=[probe]).queue()
    write.upstream.wait_for(write.probe_path)
    proxy.admin("POST", f"/v1/workflows/{case}/pause").raise_for_status()
    assert proxy.decide(write.id, "resolve", outcome="not_executed").json()["state"] == "queued"
    if denied:
        proxy.decide(write.id, "deny").raise_for_status()

    probe.release()

    write.becomes("succeeded", needs_review=denied)
    assert (write.post().json(), len(write.sent)) == (CHARGE, 1)


def test_found_can_filter_and_reshape(write_to):
    write = write_to("reshaped").script(answer(500), probe=[listing({"id": "ch_0", "amount": 9}, CHARGE)])

    assert write.post().json() == {"charge": "ch_1"}


def test_a_match_on_a_compressed_first_page_is_enough(write_to):
    page = gzip.compress(b'{"data": [{"id": "ch_1"}], "has_more": true}')
    write = write_to("prompt").script(drop(), probe=[answer(200, page, {"Content-Encoding": "gzip"})])

    assert write.post().json() == {"id": "ch_1"}


def test_a_waiting_caller_is_sent_afresh_once_it_is_absent(write_to):
    write = write_to("prompt").script(drop(), answer(201, CHARGE), probe=[listing()])

    response = write.post()

    assert (response.status_code, response.json()) == (201, CHARGE)
    assert "idempotent-replayed" not in response.headers
    states = [event["state"] for event in write.events("changed")]
    assert states == ["in_flight", "unknown", "not_executed", "in_flight", "succeeded"]
    assert len(write.sent) == 2


def test_an_absent_write_with_no_caller_waits_for_its_retry(write_to):
    write = write_to("prompt").script(drop(), answer(201), probe=[listing()])

    assert refusal(write.post(wait=0)) == UNKNOWN
    assert write.becomes("not_executed")["attempts"] == 1
    assert write.post(json={"amount": 6}).status_code == 201
    assert [each.json() for each in write.sent] == [{"amount": 5}, {"amount": 6}]


def test_without_absent_a_probe_can_only_confirm(write_to):
    write = write_to("confirming").script(drop(), probe=[listing(), listing(CHARGE)])

    assert write.post().json() == CHARGE
    assert len(write.sent) == 1


def test_a_404_can_mean_absent_and_its_body_is_no_match(write_to):
    write = write_to("single").script(drop(), answer(201, CHARGE), probe=[answer(404, {"error": "none"})])

    assert write.post().json() == CHARGE
    assert len(write.sent) == 2


def test_a_list_that_lags_by_less_than_settle_causes_no_second_effect(write_to):
    write = write_to("lagging")

    def lagging(handler, arrival):
        shows = clock.time() > write.sent_at[0] + 0.8
        (listing(CHARGE) if shows else listing())(handler, arrival)

    write.script(answer(500), probe=[lagging])

    assert write.post().json() == CHARGE
    assert len(write.sent) == 1


@pytest.mark.parametrize("failure", [answer(500), drop(reset=True)], ids=["5xx", "reset"])
def test_settle_is_counted_from_the_failure(write_to, failure):
    def late_failure(handler, arrival):
        clock.sleep(0.4)
        failure(handler, arrival)

    write = write_to("lagging").script(late_failure, answer(201), probe=[listing()])

    # Counted from the timeout of 30 s, it would outlast this wait.
    assert write.post(wait=20).status_code == 201
    assert write.sent_at[1] - write.sent_at[0] >= 0.4 + 1 - CLOCK_SLACK_S


def test_settle_is_counted_from_the_timeout_where_nothing_came_back(write_to):
    write = write_to("slow").script(hold := Hold(), probe=[listing()])

    write.post(wait=0)
    write.becomes("not_executed")
    hold.release()

    assert write.entered_at("not_executed") - write.entered_at("in_flight") >= 0.5 + 0.5 - CLOCK_SLACK_S


def test_a_probe_begun_before_settle_proves_nothing_however_late_it_ends(write_to):
    write = write_to("lagging")

    def stale(handler, arrival):
        began_in_time = clock.time() < write.sent_at[0] + 1
        clock.sleep(1)
        (listing() if began_in_time else listing(CHARGE))(handler, arrival)

    write.script(answer(500), probe=[stale, listing(CHARGE)])

    assert write.post().json() == CHARGE
    assert len(write.sent) == 1


NO_EVIDENCE = {
    "first-page": ("prompt", listing(has_more=True)),
    "no-has-more": ("prompt", answer(200, {"data": []})),
    "null-has-more": ("prompt", answer(200, {"data": [], "has_more": None})),
    "404-not-declared": ("prompt", answer(404, NOTHING)),
    "400": ("single", answer(400, CHARGE)),
    "dropped": ("careless", drop()),
    "500": ("careless", answer(500, NOTHING)),
    "500-with-a-match": ("careless", answer(500, {"data": [CHARGE]})),
    "401": ("careless", answer(401, NOTHING)),
    "429": ("careless", answer(429, NOTHING)),
    "redirect": ("careless", answer(302, NOTHING, {"Location": "/login"})),
    "html": ("careless", answer(200, b"<h1>Back soon</h1>", {"Content-Type": "text/html"})),
    "empty": ("careless", answer(200, b"")),
    "null-list": ("careless", answer(200, {"data": None})),
    "text-for-a-list": ("careless", answer(200, {"data": "none"})),
    "booleans": ("careless", answer(200, {"data": [False]})),
    "repeated-member": ("careless", answer(200, b'{"data": [{"id": 1}], "data": []}')),
    "bad-gzip": ("careless", answer(200, NOTHING, {"Content-Encoding": "gzip"})),
    "too-large": ("careless", answer(200, NOTHING + b" " * 100_000)),
    "too-deep": ("careless", answer(200, b'{"data": [], "x": ' + b"[" * 9000 + b"]" * 9000 + b"}")),
    "cut-off": ("careless", raw(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n" + NOTHING)),
    "not-http": ("careless", raw(b"\x00\xff hello\r\n\r\n")),
    "empty-for-one-object": ("single", answer(200, b"")),
    "too-slow": ("hasty", Hold(listing())),
}


def test_a_probe_that_fails_or_answers_nonsense_proves_nothing(write_to):
    writes = {
        name: write_to(route, name).script(drop(), probe=[reply])
        for name, (route, reply) in NO_EVIDENCE.items()
    }
    for write in writes.values():
        write.post(wait=0)

    for write in writes.values():
        write.wait_for_events("probe_inconclusive")

    seen = {name: (refusal(write.post(wait=0)), len(write.sent)) for name, write in writes.items()}
    assert seen == dict.fromkeys(writes, (UNKNOWN, 1))


def test_a_caller_whose_wait_runs_out_is_told_unknown_and_when_to_ask(write_to):
    write = write_to("prompt").script(answer(503, {"error": "busy"}), probe=[answer(500)])

    response = write.post(wait=1)

    assert refusal(response) == UNKNOWN
    assert int(response.headers["retry-after"]) >= 1
    assert "busy" in response.text
    assert "try again" not in response.json()["message"].lower()


def test_a_success_found_in_the_background_stops_a_reworded_retry_once(proxy, upstream, case):
    write = Write(proxy, upstream, "prompt", case, step=None).script(drop(), probe=[listing(CHARGE)])
    write.post(wait=0)
    write.becomes("succeeded")

    reworded = write.post(json={"amount": 6})

    assert refusal(reworded) == (422, "arguments_changed", "done")
    assert "ch_1" in reworded.text
    assert len(write.sent) == 1
