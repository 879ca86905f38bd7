"""Recovery leaves alone an upstream that asks for a pause, paces one that fails, and stores little."""

from email.utils import formatdate

import pytest

from onceward.engine import pacing
from onceward.model.messages import Response
from onceward.rules import pauses
from tests.recovery.writes import UNKNOWN, Write, listing
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually
from tests.upkeep.shop import count, succeeds

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        defaults: {wait: 0s}
        routes:
          probed:
            match: POST /probed/{name}
            probe: {path: "/look/{{ path.name }}", found: reply.body.data}
          elsewhere:
            match: POST /elsewhere/{name}
            probe: {upstream: other, path: "/look/{{ path.name }}", found: reply.body.data}
          keyed: {match: "POST /keyed/{name}", provider_key: {header: Idempotency-Key, ttl: 1h}}
          by_tool:
            match: POST /by_tool/{name}
            probe: {upstream: tools, tool: look, found: reply.body.data}
      other: {url: "${UPSTREAM}"}
      tools: {url: "${UPSTREAM}/mcp", protocol: mcp}
"""
PAUSE_S = 4
NOW = 1_900_000_000
COME_BACK_LATER = answer(429, headers={"Retry-After": PAUSE_S})


def timed(times, action):
    def act(handler, arrival):
        times.append(clock.time())
        action(handler, arrival)

    return act


@pytest.mark.parametrize("told", ["a write", "a read", "a probe"])
def test_no_replica_calls_an_upstream_in_the_background_during_its_pause(own_proxy, upstream, case, told):
    first, second = own_proxy(), own_proxy()
    told_at, called_at = [], []
    upstream.script(f"/busy/{case}", timed(told_at, COME_BACK_LATER))
    if told == "a probe":
        refused = Write(first, upstream, "probed", f"{case}-told")
        refused.script(drop(), probe=[timed(told_at, COME_BACK_LATER), listing({"id": 1})]).post()
        refused.wait_for_events("probe_inconclusive")
    else:
        method = "POST" if told == "a write" else "GET"
        assert first.request(method, f"/busy/{case}", workflow=case).status_code == 429
    probed, resent, queued = (
        Write(second, upstream, name, f"{case}-{name}") for name in ("probed", "keyed", "plain")
    )

    probed.script(drop(), probe=[timed(called_at, listing({"id": 1}))]).post()
    resent.script(drop(), timed(called_at, answer())).post()
    queued.script(timed(called_at, answer())).queue()

    for write in (probed, resent, queued):
        write.becomes("succeeded")
    assert len(called_at) == 3
    assert min(called_at) >= told_at[0] + PAUSE_S


def test_a_waiting_caller_is_told_when_the_pause_ends_and_sends_nothing_before(own_proxy, upstream, case):
    proxy = own_proxy()
    upstream.script(f"/busy/{case}", answer(429, headers={"Retry-After": 600}))
    proxy.post(f"/busy/{case}", workflow=f"{case}-busy")
    write = Write(proxy, upstream, "keyed", case).script(drop(), answer())

    refused = write.post(headers={"Prefer": "wait=2", "Authorization": "Bearer own"})

    assert refusal(refused) == UNKNOWN
    assert len(write.sent) == 1


def test_a_probe_waits_for_the_upstream_that_it_goes_to(own_proxy, upstream, case):
    proxy, told_at, called_at = own_proxy(), [], []
    upstream.script(f"/busy/{case}", timed(told_at, COME_BACK_LATER))
    proxy.request("GET", f"/other/busy/{case}")
    write = Write(proxy, upstream, "elsewhere", case)

    write.script(drop(), probe=[timed(called_at, listing({"id": 1}))]).post()

    write.becomes("succeeded")
    assert called_at[0] >= told_at[0] + PAUSE_S


def test_an_mcp_server_that_asks_for_a_pause_at_its_handshake_gets_one(own_proxy, upstream, case):
    upstream.script("/mcp", answer(429, headers={"Retry-After": 600}))
    earlier = len(upstream.arrivals("/mcp"))
    write = Write(own_proxy(), upstream, "by_tool", case).script(drop())

    write.post()
    write.wait_for_events("probe_inconclusive")
    clock.sleep(3)

    assert len(upstream.arrivals("/mcp")) == earlier + 1


def test_probes_of_a_failing_upstream_are_paced_until_one_gets_through(own_proxy, upstream, case):
    proxy, probed_at = own_proxy(), []
    writes = [Write(proxy, upstream, "probed", f"{case}-{number}") for number in range(60)]
    for write in writes:
        write.script(drop(), probe=[timed(probed_at, answer(500))]).post()

    eventually(lambda: len(probed_at) > pacing.FAILURES_UNTIL_PACED + pacing.ROUNDS_AT_ONCE)
    began_at = clock.time()
    clock.sleep(3)
    paced = [at for at in probed_at if at > began_at]
    assert 0 < len(paced) <= 1 + (clock.time() - began_at) / pacing.PACE_S

    for write in writes:
        write.script_probe(listing({"id": 1}))
    for write in writes:
        write.becomes("succeeded")
        assert len(write.sent) == 1


def stored_bodies(ledger_url, write):
    return count(ledger_url, "payloads", f"id LIKE '{write.id}/%'")


@pytest.mark.real_process
@pytest.mark.parametrize(("route", "status"), [("keyed", 500), ("plain", 429)])
def test_of_many_error_pages_the_first_and_the_last_are_kept(
    own_proxy, upstream, ledger_url, case, route, status
):
    proxy = own_proxy()
    write = Write(proxy, upstream, route, case).script(*[answer(status, b"x" * 50_000)] * 4, answer())

    write.queue().becomes("succeeded")

    assert len(write.sent) == 5
    assert stored_bodies(ledger_url, write) == len(["request", "first", "last", "success"])
    succeeds("audit", "verify", ledger=ledger_url)


@pytest.mark.real_process
def test_a_callers_own_retries_do_not_pile_up_either(own_proxy, upstream, ledger_url, case):
    write = Write(own_proxy(), upstream, "plain", case).script(*[answer(429)] * 10, answer(body={"id": 7}))

    answers = [write.post() for _ in range(12)]

    assert [each.json() for each in answers[-2:]] == [{"id": 7}] * 2
    assert len(write.sent) == 11
    assert stored_bodies(ledger_url, write) == len(["request", "first", "last request", "success"])
    succeeds("audit", "verify", ledger=ledger_url)


@pytest.mark.parametrize(
    ("status", "headers", "wait_s", "pauses_upstream"),
    [
        (429, {"retry-after": "600"}, 600, True),
        (503, {"retry-after": "1.5"}, 1.5, True),
        (429, {"retry-after": formatdate(NOW + 90, usegmt=True)}, 90, True),
        (429, {"retry-after": "9" * 18}, pauses.LONGEST_PAUSE_S, True),
        (429, {"x-ratelimit-reset": "30"}, 30, True),
        (429, {"x-ratelimit-reset": str(NOW + 40)}, 40, True),
        (429, {"x-ratelimit-reset": f"{NOW + 50}000"}, 50, True),
        (429, {"retry-after": "5", "x-ratelimit-reset": "60"}, 5, True),
        (403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(NOW + 70)}, 70, True),
        (403, {"x-ratelimit-remaining": "9", "x-ratelimit-reset": str(NOW + 70)}, 0, False),
        (503, {"x-ratelimit-reset": str(NOW + 70)}, 0, False),
        (409, {"retry-after": "3"}, 3, False),
        (429, {}, 0, False),
        *(
            (429, {"retry-after": text}, 0, False)
            for text in ("", "-5", "soon", "inf", "٣", "1 Jan 99999 0:0")
        ),
    ],
)
def test_what_a_reply_asks_for(status, headers, wait_s, pauses_upstream):
    response = Response(status, list(headers.items()), b"")

    assert pauses.asked_for_s(response, NOW) == wait_s
    assert (pauses.may_ask_for_pause(response) and wait_s > 0) == pauses_upstream
