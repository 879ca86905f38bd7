"""Any replica finishes what another began, and no two work on one operation at once."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.process.ledgers import quick_on
from tests.recovery.writes import CLOCK_SLACK_S, NEEDS_APPROVAL, Write, listing
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    routes:
      probed:
        match: POST /probed/{name}
        probe: &probe {path: "/look/{{ path.name }}", found: reply.body.data, absent: "true", settle: 1s}
      hasty: {match: "POST /hasty/{name}", probe: *probe, timeout: 9s}
      keyed: &keyed {match: "POST /keyed/{name}", provider_key: {header: Idempotency-Key, ttl: 1h}}
      both: {<<: *keyed, match: "POST /both/{name}", probe: *probe}
      held: {match: "POST /held/{name}", approval: {}}
"""

FOUND = listing({"id": "found"})


@pytest.mark.slow
def test_two_replicas_and_their_callers_never_recover_one_operation_at_once(own_proxy, upstream, case):
    replicas, busy, overlaps = (own_proxy(), own_proxy()), threading.Lock(), []

    def alone(then):
        def act(handler, arrival):
            if not busy.acquire(blocking=False):
                overlaps.append(arrival)
                return
            time.sleep(0.3)  # longer than a replica goes without looking for work
            busy.release()
            then(handler, arrival)

        return act

    write = Write(replicas[0], upstream, "both", case)
    write.script(drop(), alone(drop()), alone(answer(201)), probe=[alone(answer(500))])

    with ThreadPoolExecutor(10) as callers:
        answers = list(callers.map(lambda n: write.post(via=replicas[n % 2]), range(10)))

    assert [each.status_code for each in answers] == [201] * 10
    assert (overlaps, len(write.sent), len(write.probes)) == ([], 3, 2)


@quick_on("postgres")
def test_a_survivor_finishes_whatever_a_killed_replica_was_doing(own_proxy, upstream, case):
    doomed = own_proxy()

    def write(route, name, step="only"):
        return Write(doomed, upstream, route, f"{case}-{name}", step)

    probing = write("probed", "probing").script(drop(), probe=[Hold(), FOUND])
    resending = write("keyed", "resending").script(drop(), Hold(), answer(201))
    held = write("held", "held")
    for each in (probing, resending):
        each.post(wait=0)
    assert refusal(held.post(content=b"\x00 as stored")) == NEEDS_APPROVAL
    line = [write("probed", "line", "0").script(Hold(), probe=[FOUND]).queue()]
    line += [write("plain", "line", str(n)).script(answer()).queue() for n in range(1, 5)]
    lost = write("hasty", "lost").script(Hold(), answer(), probe=[listing()]).queue()
    eventually(lambda: probing.probes and len(resending.sent) == 2 and line[0].sent and lost.sent)

    doomed.kill()
    survivor = own_proxy()

    writes = [probing, resending, held, lost, *line]
    for each in writes:
        each.proxy = survivor
    assert refusal(held.post(content=b"\x00 as stored")) == NEEDS_APPROVAL
    survivor.decide(held.id, "approve").raise_for_status()
    assert not any(each.becomes("succeeded")["needs_review"] for each in writes)
    assert [len(each.sent) for each in writes] == [1, 3, 1, 2, 1, 1, 1, 1, 1]
    assert len({each.headers["Idempotency-Key"] for each in resending.sent}) == 1
    assert held.sent[0].body == b"\x00 as stored"
    times = [line[0].entered_at("succeeded"), *(each.sent_at[0] for each in line[1:])]
    assert times == sorted(times)
    # Nobody saw the lost attempt end, so `settle` runs from its timeout.
    assert lost.sent_at[1] - lost.entered_at("in_flight") >= 9 + 1 - CLOCK_SLACK_S


# On SQLite, a process that freezes within a commit holds the whole file until it wakes.
@pytest.mark.parametrize("ledger_url", ["postgres"], indirect=True)
def test_a_frozen_replica_that_wakes_cannot_overrule_or_repeat(own_proxy, upstream, case):
    frozen = own_proxy()
    replies = [Hold(answer(201, {"id": "late"})), Hold(answer(402)), Hold(listing())]
    agreeing, denying, probing = (
        Write(frozen, upstream, route, f"{case}-{n}") for n, route in enumerate(["probed", "probed", "both"])
    )
    agreeing.script(replies[0], probe=[FOUND]).queue()
    denying.script(replies[1], probe=[FOUND]).queue()
    probing.script(drop(), probe=[replies[2], FOUND]).queue()
    eventually(lambda: agreeing.sent and denying.sent and probing.probes)

    frozen.send_signal(signal.SIGSTOP)
    other = own_proxy()
    for write in (agreeing, denying, probing):
        write.proxy = other
        write.becomes("succeeded")
    for reply in replies:
        reply.release()
    frozen.send_signal(signal.SIGCONT)
    assert frozen.stop() == 0

    for write in (agreeing, denying, probing):
        assert (write.post().json(), len(write.sent)) == ({"id": "found"}, 1)
    assert [len(write.events("late_reply")) for write in (agreeing, denying)] == [1, 1]
    assert [write.operation["needs_review"] for write in (agreeing, denying, probing)] == [False, True, False]
