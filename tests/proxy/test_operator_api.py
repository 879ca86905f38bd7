"""Operators list, inspect and resolve operations, and always need a token."""

import hashlib
from datetime import datetime
from itertools import groupby

import pytest

from tests.proxy.answers import verdict
from tests.support import clock
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    operators:
      on-call: {token: token-of-the-operator-0123456789abcdef}
      auditor: {token: token-of-the-viewer-0123456789abcdef, role: viewer}
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          charge: {match: "POST /{case}"}
"""
ON_CALL = {"Authorization": "Bearer token-of-the-operator-0123456789abcdef"}
AUDITOR = {"Authorization": "Bearer token-of-the-viewer-0123456789abcdef"}
NO_SUCH_ID = "00000000-0000-4000-8000-000000000000"
BAD_REQUEST = (400, "bad_request", "none")


@pytest.fixture
def write(proxy, case):
    return lambda amount=5: proxy.post(f"/{case}", workflow=case, step="pay", json={"amount": amount})


@pytest.fixture
def unknown(upstream, case, write):
    """The id of an operation whose reply was lost. Sent again, it would succeed."""
    upstream.script(f"/{case}", drop(), answer(201))
    return operation_id(write())


def resolve(proxy, which, headers=ON_CALL, **body):
    body = {"outcome": "succeeded", "reason": "Seen on the statement"} | body
    return proxy.admin("POST", f"/v1/operations/{which}/resolve", headers=headers, json=body)


@pytest.mark.parametrize(
    "authorization", ["", "Bearer", "Bearer wrong", "Bearer é", "Basic {}", "{}", "Bearer {}0"]
)
def test_without_a_token_nothing_is_shown_or_changed(proxy, unknown, authorization):
    headers = {"Authorization": authorization.format(proxy.token).encode()}

    answers = [
        proxy.admin("GET", "/v1/operations", headers=headers),
        proxy.admin("GET", f"/v1/operations/{unknown}", headers=headers),
        resolve(proxy, unknown, headers),
    ]

    assert [refusal(each)[:2] for each in answers] == [(401, "unauthenticated")] * 3
    assert proxy.operation(unknown)["state"] == "unknown"


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_health_needs_no_token(proxy, path):
    assert proxy.admin("GET", path, headers={}).status_code == 200


def test_a_viewer_sees_and_cannot_act(proxy, unknown):
    assert refusal(resolve(proxy, unknown, AUDITOR))[:2] == (403, "denied")
    assert proxy.admin("GET", f"/v1/operations/{unknown}", headers=AUDITOR).json()["state"] == "unknown"


def test_the_caller_port_resolves_nothing(proxy, unknown):
    got = proxy.post(f"/_onceward/v1/operations/{unknown}/resolve", headers=ON_CALL, json={})

    assert (verdict(got), proxy.operation(unknown)["state"]) == ("not_found", "unknown")


def test_an_operation_shows_what_was_asked_and_answered(proxy, case, write):
    first = write()

    op = proxy.operation(first)

    expected = {"id": operation_id(first), "workflow": case, "step": "pay", "upstream": "api"}
    expected |= {"route": "charge", "state": "succeeded", "attempts": 1, "needs_review": False}
    expected |= {"undoes": None, "args": {"amount": 5}}
    expected |= {"response": {"status": 200, "sha256": hashlib.sha256(first.content).hexdigest()}}
    assert op["response"].pop("body") == first.json()
    for shown in (op, *proxy.operations(workflow=case)):
        assert {name: shown[name] for name in expected} == expected
        assert datetime.fromisoformat(shown["created_at"]).tzinfo


@pytest.mark.parametrize(
    "body", [b'{"a": "\\ud800\\u0000"}', b'{"a": 1e999}', b"[" * 64 + b"]" * 64, b"\xff\0", b""], ids=len
)
def test_any_body_can_be_listed_and_shown(proxy, case, body):
    got = proxy.post(
        f"/{case}/a/%00%ff", workflow=case, content=body, headers={"Content-Type": "application/json"}
    )

    assert proxy.operations(workflow=case)[0]["id"] == proxy.operation(got)["id"]


def test_every_change_of_state_is_an_event_with_its_actor(proxy, unknown, write):
    resolve(proxy, unknown, outcome="not_executed")
    write()
    write()

    events = proxy.operation(unknown)["events"]

    states = [state for state, _ in groupby(each["state"] for each in events)]
    assert states == ["in_flight", "unknown", "not_executed", "in_flight", "succeeded"]
    assert all(each["actor"] for each in events)
    (decision,) = (each for each in events if "on-call" in each["actor"])
    assert (decision["state"], decision["reason"]) == ("not_executed", "Seen on the statement")


def test_filters_combine(proxy, upstream, case):
    upstream.script(f"/{case}", answer(201), answer(402), drop())
    done, failed, lost = (operation_id(proxy.post(f"/{case}", workflow=case, json=n)) for n in range(3))

    def ids(**filters):
        return [each["id"] for each in proxy.operations(**filters)]

    assert ids(workflow=case, state="", needs_review="") == [done, failed, lost]
    assert ids(workflow=case, state="failed") == [failed]
    assert ids(workflow=case, needs_review="true") == [lost]
    assert ids(workflow=case, needs_review="false") == [done, failed]
    assert ids(workflow=case, state="failed", needs_review="true") == ids(workflow="'; --\0%") == []
    assert {done, failed, lost} & set(ids(state="unknown")) == {lost}


@pytest.mark.parametrize("limit", [4, 7])
def test_paging_gives_each_operation_once_while_new_ones_arrive(proxy, case, limit):
    with clock.thread_pool(20) as callers:
        written = list(callers.map(lambda n: proxy.post(f"/{case}", workflow=case, json=n), range(20)))
    listed, cursor = [], ""

    while cursor is not None:
        query = {"workflow": case, "limit": limit, "cursor": cursor}
        page = proxy.admin("GET", "/v1/operations", params=query).json()
        assert len(page["data"]) <= limit
        listed, cursor = listed + page["data"], page["next"]
        proxy.post(f"/{case}", workflow=case, json={"after": cursor})

    assert sorted(each["id"] for each in listed) == sorted(map(operation_id, written))


@pytest.mark.parametrize(
    "query",
    ["state=done", "needs_review=maybe", "limit=0", "limit=99999", "cursor=x", "cursor=%ff", "sate=failed"],
)
def test_a_bad_filter_is_refused_by_name(proxy, query):
    got = proxy.admin("GET", f"/v1/operations?{query}")

    assert refusal(got) == BAD_REQUEST
    assert query.partition("=")[0] in got.json()["message"]


@pytest.mark.parametrize(
    "which", [NO_SUCH_ID, "nonsense", "%00", "%ff", "x" * 5000], ids=lambda text: text[:8]
)
def test_an_id_that_names_nothing_is_not_found(proxy, which):
    answers = [
        proxy.admin("GET", f"/v1/operations/{which}"),
        resolve(proxy, which),
        proxy.get(f"/_onceward/v1/operations/{which}"),
    ]

    assert [refusal(each)[:2] for each in answers] == [(404, "not_found")] * 3


def test_resolved_as_succeeded_it_replays_the_operators_response(proxy, upstream, case, unknown, write):
    body = {"id": "ch_1", "big": 2**70}

    decided = resolve(proxy, unknown, response={"status": 201, "json": body}).json()
    retry = write()

    assert (decided["state"], decided["needs_review"]) == ("succeeded", False)
    assert (verdict(retry), retry.status_code, retry.json()) == ("replayed", 201, body)
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize("status", [500, 402], ids=["unknown", "failed"])
@pytest.mark.parametrize(
    ("outcome", "expected"), [("succeeded", ("replayed", 200, 1)), ("not_executed", ("sent", 201, 2))]
)
def test_a_resolution_decides_what_the_retry_gets(proxy, upstream, case, write, status, outcome, expected):
    upstream.script(f"/{case}", answer(status), answer(201))
    resolve(proxy, operation_id(write()), outcome=outcome).raise_for_status()

    retry = write()

    assert (verdict(retry), retry.status_code, len(upstream.arrivals(f"/{case}"))) == expected


def test_a_failure_resolved_as_succeeded_takes_its_intent_back(proxy, upstream, case, write):
    upstream.script(f"/{case}", answer(402), answer(201))
    resolve(proxy, operation_id(write())).raise_for_status()

    assert verdict(write(amount=6)) == "arguments_changed"


def test_a_failure_can_be_resolved_as_succeeded_after_its_correction_took_the_intent(
    proxy, upstream, case, write
):
    upstream.script(f"/{case}", answer(402), answer(201))
    first, _ = write(), write(amount=6)

    assert resolve(proxy, operation_id(first)).json()["state"] == "succeeded"
    assert [verdict(write(amount)) for amount in (5, 6, 7)] == ["replayed", "replayed", "arguments_changed"]


def test_an_undone_call_is_never_replayed_or_resent_and_frees_its_intent(proxy, upstream, case, write):
    resolve(proxy, operation_id(write()), outcome="undone").raise_for_status()

    assert refusal(write()) == (410, "undone", "none")
    assert verdict(write(amount=6)) == "sent"
    assert [each.json()["amount"] for each in upstream.arrivals(f"/{case}")] == [5, 6]


@pytest.mark.parametrize("outcome", ["succeeded", "not_executed", "undone"])
def test_a_call_in_flight_cannot_be_resolved(proxy, upstream, case, outcome):
    hold = Hold()
    upstream.script(f"/{case}", hold)

    with proxy.posting(f"/{case}", workflow=case):
        upstream.wait_for(f"/{case}")
        got = resolve(proxy, proxy.operations(workflow=case)[0]["id"], outcome=outcome)
        hold.release()

    assert refusal(got) == (409, "wrong_state", "unknown")


@pytest.mark.real_process
def test_of_two_opposite_resolutions_at_once_the_success_stands(proxy, unknown):
    """If `not_executed` comes first, the other corrects it. If it comes second, it is refused."""
    with clock.thread_pool(2) as operators:
        succeeded, not_executed = operators.map(
            lambda each: resolve(proxy, unknown, outcome=each), ["succeeded", "not_executed"]
        )

    assert succeeded.json()["state"] == proxy.operation(unknown)["state"] == "succeeded"
    assert not_executed.status_code == 200 or verdict(not_executed) == "wrong_state"


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"outcome": "succeeded"}',
        b'{"outcome": "done", "reason": "x"}',
        b'{"outcome": "succeeded", "reason": "\\u0000"}',
        b'{"outcome": "succeeded", "reason": "\\ud800"}',
        b'{"outcome": "succeeded", "reason": "x", "respnose": {}}',
        b'{"outcome": "succeeded", "reason": "x", "response": {"status": 99}}',
        b'{"outcome": "not_executed", "reason": "x", "response": {"status": 200}}',
    ],
)
def test_a_bad_resolution_changes_nothing(proxy, unknown, body):
    assert (
        refusal(proxy.admin("POST", f"/v1/operations/{unknown}/resolve", content=body))[:2] == BAD_REQUEST[:2]
    )
    assert proxy.operation(unknown)["state"] == "unknown"


def test_a_get_resolves_nothing(proxy, unknown):
    got = proxy.admin("GET", f"/v1/operations/{unknown}/resolve?outcome=succeeded&reason=x")

    assert (got.status_code, proxy.operation(unknown)["state"]) == (404, "unknown")
