"""A tool, a look-up or a commit that is merely slow makes no second effect and loses none."""

import pytest

from onceward.rules.heartbeats import DEAD_AFTER_S
from tests.recovery.writes import ASYNC, UNKNOWN, Write
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.tcp_relay import TcpRelay
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    routes:
      lagging:
        match: POST /lagging/{name}
        probe: &probe
          path: /look/{{ path.name }}
          found: "[reply.body].filter(charge, op.id != '')"
          absent: reply.status == 404
          settle: 1m
        undo: {method: POST, path: "/refund/{{ path.name }}"}
      brief: {match: "POST /brief/{name}", probe: {<<: *probe, settle: 0s}, give_up_after: 1s}
      plain: {match: "POST /plain/{name}", timeout: 1m}
"""
CHARGE = {"id": "ch_1"}


@pytest.mark.slow
def test_a_tool_that_takes_three_times_a_proxys_lease_is_called_once(replicas, write_to):
    hold = Hold(answer(201, CHARGE))
    write = write_to("plain").script(hold)
    with clock.thread_pool(21) as callers:
        patient = [callers.submit(write.post, via=replicas[n % 2]) for n in range(21)]
        write.upstream.wait_for(write.path)
        impatient = write.post(via=replicas[1], wait=3 * DEAD_AFTER_S)
        hold.release()

    assert (refusal(impatient), "retry-after" in impatient.headers) == ((409, "in_progress", "unknown"), True)
    assert [each.result().json() for each in patient] == [CHARGE] * 21
    assert ([each["state"] for each in write.events("changed")], len(write.sent)) == (
        ["in_flight", "succeeded"],
        1,
    )


@pytest.mark.slow
@pytest.mark.parametrize("status", [404, 500])
def test_a_look_up_that_denies_the_write_for_two_seconds_leaves_it_unknown(write_to, status):
    def lagging(handler, arrival):
        (answer(200, CHARGE) if clock.time() > write.sent_at[0] + 2 else answer(status))(handler, arrival)

    write = write_to("lagging").script(drop(), probe=[lagging])

    assert (write.post().json(), len(write.sent)) == (CHARGE, 1)
    assert [each["state"] for each in write.events("changed")] == ["in_flight", "unknown", "succeeded"]


def test_a_probe_that_keeps_getting_another_4xx_ends_with_a_person(write_to):
    write = write_to("brief").script(drop(), probe=[answer(422)])

    assert refusal(write.post(wait=600)) == UNKNOWN
    assert (write.operation["needs_review"], len(write.sent)) == (True, 1)


def test_a_workflow_past_its_deadline_is_not_called_compensated_while_a_step_is_unknown(
    proxy, upstream, write_to, case
):
    probe, workflow = Hold(answer(200, CHARGE)), f"/_onceward/v1/workflows/{case}"
    write = write_to("lagging").script(drop(), probe=[probe])
    write.post(wait=0)
    proxy.request("PUT", workflow, json={"deadline": "2020-01-01T00:00:00Z"}).raise_for_status()
    eventually(lambda: proxy.get(workflow).json()["state"] != "open")
    upstream.wait_for(write.probe_path)
    assert (proxy.get(workflow).json()["state"], upstream.arrivals(f"/refund/{write.name}")) == (
        "compensating",
        [],
    )

    probe.release()

    eventually(lambda: proxy.get(workflow).json()["state"] == "compensated")
    assert (len(write.sent), len(upstream.arrivals(f"/refund/{write.name}"))) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("ledger_url", ["postgres"], indirect=True)
@pytest.mark.real_process
def test_a_queued_write_whose_commit_is_overtaken_is_still_delivered(
    serve, own_proxy, upstream, ledger_url, case
):
    with TcpRelay(ledger_url) as relay, clock.thread_pool(1) as callers:
        prompt, slow = own_proxy(), serve(POLICY, relay.url, environment={"UPSTREAM": upstream.url})
        first = Write(prompt, upstream, "plain", f"{case}-first", step="overtaken")
        second = Write(prompt, upstream, "plain", f"{case}-second")
        # An upstream's first write registers it, and of two such commits only one can land.
        slow.post(f"/plain/{case}", workflow=case).raise_for_status()
        commit = relay.hold("request", first.step.encode())
        callers.submit(first.post, via=slow, headers=ASYNC)
        commit.wait()
        second.queue().becomes("succeeded")
        slow.kill()  # Only the replica that has already looked past it is left to find it.

        commit.release()

        upstream.wait_for(first.path)
    assert (len(first.sent), len(second.sent)) == (1, 1)
