"""An approval is one operator's decision about the stored bytes."""

import json
import subprocess
import sys

import pytest

from tests.recovery.writes import ASYNC, CANCELLED, NEEDS_APPROVAL, Write, api, let_the_queue_turn, listing
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    routes:
      held: {match: "POST /held/{name}", approval: {}, key: {ignore: [payee], retry_failed: true}}
      large: {match: "POST /large/{name}", approval: {when: int(args.amount) > 100}}
      brief: {match: "POST /brief/{name}", approval: {expires: 1500ms}}
      probed:
        match: POST /probed/{name}
        approval: {}
        probe: {path: "/look/{{ path.name }}", found: reply.body.data, absent: "true", settle: 0s}
"""

JSON = {"Content-Type": "application/json"}
MINE = {"Authorization": "Bearer mine"}


def held(write, **options):
    assert refusal(write.post(**options)) == NEEDS_APPROVAL
    return write


@pytest.mark.parametrize("credentials", [{}, MINE], ids=["by-the-proxy", "by-the-caller"])
def test_the_bytes_that_were_stored_are_sent_once(proxy, write_to, credentials):
    write = write_to("held").script(answer(201, {"id": "ch_1"}))
    stored = b'{ "payee": "ann",  "amount": 10.0 }'
    held(
        write,
        content=stored,
        params={"a": "1", "b": "2"},
        headers=JSON | credentials | {"X-Request-Id": "first"},
    )
    respelled = {
        "content": b'{"amount":10,"payee":"bob"}',
        "params": {"b": "2", "a": "1"},
        "headers": JSON | credentials | {"X-Request-Id": "second"},
    }
    held(write, **respelled)
    assert write.operation["args"]["payee"] == "ann"

    assert proxy.decide(write.id, "approve").json()["state"] == "queued"

    assert [write.post(**respelled).json() for _ in range(2)] == [{"id": "ch_1"}] * 2
    (sent,) = write.sent
    assert (sent.target, sent.body, sent.headers["X-Request-Id"]) == (
        f"{write.path}?a=1&b=2",
        stored,
        "first",
    )
    assert sent.headers["Authorization"] == credentials.get("Authorization")


def test_an_approved_write_is_sent_with_no_caller_and_its_approval_is_recorded(proxy, write_to):
    write = held(write_to("held"))

    proxy.decide(write.id, "approve", reason="Invoice seen")

    write.becomes("succeeded")
    changes = write.events("changed")
    assert [each["state"] for each in changes] == ["awaiting_approval", "queued", "in_flight", "succeeded"]
    assert changes[1]["reason"] == "Invoice seen"
    assert changes[1]["actor"] not in {changes[0]["actor"], changes[2]["actor"]}


def test_when_decides_and_a_when_that_fails_needs_approval(write_to):
    assert write_to("large", "small").post(json={"amount": 100}).status_code == 200

    for n, body in enumerate([{"amount": 101}, {}, {"amount": "many"}, {"amount": None}, {"amount": 2**70}]):
        assert held(write_to("large", str(n)), json=body).sent == []


def test_an_amount_with_two_readings_does_not_slip_past(write_to):
    write = write_to("large")

    answers = [
        write.post(content=b'{"amount": 999, "amount": 1}', headers=JSON),
        write.post(json={"amount": 1}, params={"amount": 999}),
        write.post(data={"amount": [999, 1]}),
    ]

    assert {each.json()["code"] for each in answers} <= {"bad_request", "approval_required"}
    assert write.sent == []


def test_a_denied_write_is_cancelled_for_good(proxy, write_to):
    write = held(write_to("held"))

    proxy.decide(write.id, "deny", reason="Wrong payee").raise_for_status()

    assert refusal(proxy.decide(write.id, "approve")) == (409, "wrong_state", "none")
    assert refusal(retry := write.post()) == CANCELLED
    assert "Wrong payee" in retry.json()["message"]
    assert write.sent == []


def test_unsent_when_it_expires_it_is_cancelled_approved_or_not(proxy, write_to):
    approved = held(write_to("brief", "approved"), headers=MINE)
    proxy.decide(approved.id, "approve").raise_for_status()
    undecided = held(write_to("brief", "undecided"))

    for write in (undecided, approved):
        write.becomes("cancelled")

    assert refusal(proxy.decide(undecided.id, "approve"))[:2] == (409, "wrong_state")
    assert [refusal(undecided.post()), refusal(approved.post(headers=MINE))] == [CANCELLED] * 2
    assert undecided.sent == approved.sent == []


def test_only_an_operators_post_decides(proxy, write_to):
    write = held(write_to("held"))

    for action in ("approve", "deny"):
        path = f"/v1/operations/{write.id}/{action}"
        assert {proxy.admin(method, path).status_code for method in ("GET", "HEAD", "PUT")} <= {404, 405}
        assert proxy.admin("POST", path, headers={}).status_code == 401
        assert proxy.admin("POST", path, headers={"Authorization": "Bearer wrong"}).status_code == 401
        assert proxy.admin("POST", path, content=b"{").status_code == 400
        assert proxy.post(api(write.id, f"/{action}")).status_code == 404
    assert proxy.decide(write.id, "resolve", outcome="not_executed").status_code == 409

    assert (write.operation["state"], write.sent) == ("awaiting_approval", [])


@pytest.mark.real_process
def test_approvals_that_race_across_replicas_make_one_decision(replicas, write_to):
    write = held(write_to("held"))

    with clock.thread_pool(10) as operators:
        answers = list(operators.map(lambda n: replicas[n % 2].decide(write.id, "approve"), range(10)))

    assert sorted(each.status_code for each in answers) == [200] + [409] * 9
    write.becomes("succeeded")
    assert refusal(replicas[1].decide(write.id, "approve")) == (409, "wrong_state", "done")
    assert len(write.sent) == 1


def test_an_approval_does_not_cover_other_arguments(proxy, upstream, write_to, case):
    named = held(write_to("held"), json={"amount": 10}, headers=MINE)
    unnamed = held(Write(proxy, upstream, "held", case, step=None), json={"amount": 10}, headers=MINE)
    for write in (named, unnamed):
        proxy.decide(write.id, "approve").raise_for_status()

    assert refusal(named.post(json={"amount": 100}, headers=MINE)) == (422, "arguments_changed", "none")
    assert refusal(unnamed.post(json={"amount": 100}, headers=MINE)) == NEEDS_APPROVAL
    assert named.sent == unnamed.sent == []


def test_on_the_callers_credentials_only_that_caller_sends_it(replicas, write_to):
    write = held(write_to("held"), headers=MINE)
    replicas[0].decide(write.id, "approve").raise_for_status()

    for stranger in ({"Authorization": "Bearer other"}, {}):
        assert refusal(write.post(headers=stranger)) == (403, "credential_changed", "none")
    let_the_queue_turn(write)
    assert write.sent == []

    with clock.thread_pool(10) as callers:
        answers = list(callers.map(lambda n: write.post(via=replicas[n % 2], headers=MINE), range(10)))
    assert [each.json() for each in answers] == [{"n": 1}] * 10


@pytest.mark.parametrize("credentials", [{}, MINE], ids=["by-the-proxy", "by-the-caller"])
def test_an_approval_lasts_through_attempts_that_had_no_effect(proxy, write_to, credentials):
    write = write_to("probed").script(drop(), answer(429), answer(201), probe=[listing()])
    proxy.decide(held(write, headers=credentials).id, "approve").raise_for_status()

    statuses = [write.post(headers=credentials).status_code for _ in range(2)]

    assert statuses == [429 if credentials else 201, 201]
    assert len(write.sent) == 3


def test_a_failed_write_that_may_run_again_needs_a_new_approval(proxy, write_to):
    write = held(write_to("held").script(answer(402)))
    proxy.decide(write.id, "approve")
    write.becomes("failed")

    held(write, json={"amount": 5, "payee": "bob"})

    assert write.operation["args"]["payee"] == "bob"
    assert len(write.sent) == 1


def test_a_delayed_write_keeps_its_place_while_it_awaits_approval(proxy, write_to):
    first = held(write_to("held", "first").script(answer()), headers=ASYNC)
    second = write_to("plain", "second").script(answer()).queue()
    let_the_queue_turn(first)

    proxy.decide(first.id, "approve")

    second.becomes("succeeded")
    assert first.sent_at[0] < second.sent_at[0]


@pytest.mark.real_process
def test_the_command_line_approves_and_denies(proxy, write_to):
    def decide(action, write):
        arguments = ["operations", action, write.id, "--reason", "seen", "--admin-listen", proxy.admin_url]
        return subprocess.run(
            [sys.executable, "-m", "onceward", *arguments, "--json"],
            env={"ONCEWARD_OPERATOR_TOKEN": proxy.token},
            capture_output=True,
            text=True,
        )

    good, bad = held(write_to("held", "good")), held(write_to("held", "bad"))

    assert json.loads(decide("approve", good).stdout)["state"] == "queued"
    assert json.loads(decide("deny", bad).stdout)["state"] == "cancelled"
    assert decide("approve", bad).returncode == 1
    good.becomes("succeeded")
    assert (len(good.sent), len(bad.sent)) == (1, 0)
