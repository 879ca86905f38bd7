"""What a caller can ask about its operation."""

import gzip
import uuid
from hashlib import sha256

import pytest

from tests.recovery.writes import CANCELLED, NEEDS_APPROVAL, UNKNOWN, Write, api, listing
from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    routes:
      held: {match: "POST /held/{name}", approval: {}}
      prompt:
        match: POST /prompt/{name}
        probe: &probe {path: "/look/{{ path.name }}", found: reply.body.data, absent: "true", settle: 0s}
      lagging: {match: "POST /lagging/{name}", probe: {<<: *probe, settle: 1h}}
limits: {response: 64KiB}
"""

MINE = {"Authorization": "Bearer mine"}
"""With its caller's own credentials, an operation is not probed in the background."""
ROUTES = [("GET", ""), ("GET", "/response"), ("POST", "/verify")]


@pytest.mark.real_process
def test_an_operation_shows_what_was_asked_and_what_came_of_it(proxy, write_to, case):
    write = write_to("prompt").script(answer(201, b"{}"))
    write.post()

    shown = proxy.get(api(write.id)).json()

    expected = {
        "id": write.id,
        "workflow": case,
        "step": "only",
        "upstream": "shop",
        "route": "prompt",
        "state": "succeeded",
        "attempts": 1,
        "needs_review": False,
        "undoes": None,
        "args": {"amount": 5},
        "response": {"status": 201, "sha256": sha256(b"{}").hexdigest()},
    }
    assert {name: shown[name] for name in expected} == expected
    assert shown["created_at"]


def test_prefer_wait_lasts_until_another_replica_settles_it(replicas, write_to):
    write = write_to("plain").script(hold := Hold()).queue()
    write.becomes("in_flight")
    other = replicas[1]

    with clock.thread_pool(2) as callers:
        shown, result = (callers.submit(other.get, api(write.id, t), wait=600) for t in ("", "/response"))
        assert other.get(api(write.id), wait=0.3).json()["state"] == "in_flight"
        hold.release()

    assert shown.result().json()["state"] == "succeeded"
    assert result.result().headers["onceward-state"] == "succeeded"


@pytest.mark.parametrize(("status", "state"), [(201, "succeeded"), (402, "failed")])
def test_the_response_is_the_stored_one_in_an_accepted_encoding(proxy, write_to, status, state):
    headers = {"Content-Encoding": "gzip", "X-Request-Id": "req_1", "Set-Cookie": "a=b"}
    write = write_to("plain").script(answer(status, gzip.compress(b"[1]"), headers)).queue()

    response = proxy.get(api(write.id, "/response"), wait=30, headers={"Accept-Encoding": "identity"})

    assert (response.status_code, response.content) == (status, b"[1]")
    assert (response.headers["onceward-state"], response.headers["x-request-id"]) == (state, "req_1")
    assert not {"content-encoding", "set-cookie"} & set(response.headers)


def test_an_operation_with_no_result_never_answers_2xx(proxy, write_to):
    scripts = {"lost": drop(), "refused": answer(429), "large": answer(200, b"x" * 100_000)}
    writes = {step: write_to("plain", step).script(action) for step, action in scripts.items()}
    writes |= {step: write_to("held", step) for step in ("held", "denied")}
    for write in writes.values():
        write.post()
    proxy.decide(writes["denied"].id, "deny")
    writes["sending"] = write_to("plain", "sending").script(Hold()).queue()
    writes["queued"] = write_to("plain", "queued").queue()
    writes["sending"].becomes("in_flight")

    assert {step: refusal(proxy.get(api(write.id, "/response"))) for step, write in writes.items()} == {
        "lost": UNKNOWN,
        "refused": (409, "wrong_state", "none"),
        "large": (410, "result_unavailable", "done"),
        "held": NEEDS_APPROVAL,
        "denied": CANCELLED,
        "sending": (409, "in_progress", "unknown"),
        "queued": (409, "in_progress", "none"),
    }


def test_a_caller_that_has_fetched_the_result_has_been_told(proxy, upstream, case):
    write = Write(proxy, upstream, "prompt", case, step=None)
    write.script(drop(), answer(201), probe=[listing({"id": "ch_1"})])
    assert refusal(write.post(wait=0)) == UNKNOWN

    assert proxy.get(api(write.id, "/response"), wait=30).json() == {"id": "ch_1"}

    assert write.post(json={"amount": 6}).status_code == 201


@pytest.mark.parametrize(
    ("route", "reply", "present"),
    [
        ("prompt", listing({"id": "ch_1"}), True),
        ("prompt", listing(), False),
        ("lagging", listing(), None),
        ("prompt", answer(500), None),
        ("plain", listing({"id": "ch_1"}), None),
    ],
    ids=["found", "absent", "within-settle", "failing", "no-probe"],
)
def test_verify_runs_the_probe_and_changes_nothing(proxy, write_to, route, reply, present):
    write = write_to(route).script(drop(), probe=[reply])
    write.post(wait=0, headers=MINE)
    before = write.operation

    assert proxy.post(api(write.id, "/verify"), headers=MINE).json()["present"] is present
    assert write.operation == before
    assert len(write.sent) == 1


def test_verify_never_calls_a_write_in_flight_absent(proxy, write_to):
    write = write_to("prompt").script(Hold(), probe=[listing()]).queue()
    write.becomes("in_flight")

    assert proxy.post(api(write.id, "/verify")).json()["present"] is None


def test_verify_can_contradict_a_success_without_undoing_it(proxy, write_to):
    write = write_to("prompt").script(answer(201), probe=[listing()])
    write.post()

    assert proxy.post(api(write.id, "/verify")).json()["present"] is False
    assert (write.post().status_code, len(write.sent)) == (201, 1)


def test_an_operation_answers_only_the_credential_that_made_it(proxy, write_to):
    write = write_to("prompt").script(answer(201, {"id": "private"}))
    write.post(headers=MINE)

    for method, tail in ROUTES:
        for stranger in ({}, {"Authorization": "Bearer other"}):
            response = proxy.request(method, api(write.id, tail), headers=stranger)

            assert refusal(response)[:2] == (403, "credential_changed")
            assert "private" not in response.text
    assert write.probes == []


def test_an_id_that_names_nothing_is_not_found(proxy):
    for name in (str(uuid.uuid4()), "x", "%00", "%FF", "%27%20OR%201=1", "x" * 5000):
        for method, tail in ROUTES:
            assert refusal(proxy.request(method, api(name, tail)))[:2] == (404, "not_found"), name


def test_a_client_with_only_a_base_url_reaches_it_too(proxy, write_to, case):
    write = write_to("plain").queue()

    assert proxy.get(f"/_w/{case}{api(write.id)}").json()["id"] == write.id
