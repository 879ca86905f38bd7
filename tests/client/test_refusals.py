"""Each refusal is an exception of its own, and only what is safe is tried again."""

import pickle

import httpx
import pytest

import onceward.client
from onceward.client import InProgress, NotYet, OnHold, Refusal, again, mcp_meta, workflow
from onceward.model.refusals import Code
from onceward.model.states import State
from tests.client.canned import URL, labels, refused, refused_by_a_newer_proxy

LOST = httpx.ReadError("reset")


@pytest.fixture
def route(respx_mock):
    return respx_mock.post(f"{URL}/x")


async def refusal_of(client, route, answer):
    route.return_value = answer
    with pytest.raises(Refusal) as raised:
        await client.post("/x")
    return raised.value


async def test_every_code_of_the_proxy_has_its_own_exception(client, route):
    for code in Code:
        error = await refusal_of(client, route, refused(code, operation="op", state=State.SUCCEEDED))

        assert type(error) is getattr(onceward.client, code.title().replace("_", ""))
        for each in error, pickle.loads(pickle.dumps(error)):
            assert (each.code, each.effect, each.operation) == (code, "done", "op")
            assert str(each) == f"Refused as {code}."
            assert (each.again, each.rule, each.response) == (None, None, None)
    assert route.call_count == len(Code)


async def test_a_hold_and_codes_from_a_newer_proxy_are_refusals_too(client, route):
    held = await refusal_of(client, route, refused_by_a_newer_proxy("on_hold"))
    final = await refusal_of(client, route, refused_by_a_newer_proxy("novel"))
    passing = await refusal_of(client, route, refused_by_a_newer_proxy("novel", retry_after_s=1))

    assert [(type(each), each.code) for each in (held, final, passing)] == [
        (OnHold, "on_hold"),
        (Refusal, "novel"),
        (NotYet, "novel"),
    ]


async def test_an_upstreams_error_is_returned_and_never_retried(client, route):
    urging = {"Retry-After": "1", "X-Should-Retry": "true", "Stripe-Should-Retry": "true"}
    problem = {"type": "about:blank", "code": "overloaded", "effect": "none", "message": "busy"}
    answers = [
        httpx.Response(503, headers=urging, json=problem),
        httpx.Response(429, headers=urging, json=[]),
        httpx.Response(502, headers=urging, content=b"<html>\xff"),
    ]
    route.side_effect = answers

    with workflow("w"):
        got = [await client.post("/x") for _ in answers]

    assert [each.status_code for each in got] == [503, 429, 502]


async def test_another_origin_is_neither_retried_nor_read_for_refusals(client, respx_mock):
    route = respx_mock.post("http://127.0.0.1:1/x")
    route.side_effect = [refused("overloaded", retry_after_s=1), LOST]

    assert (await client.post("http://127.0.0.1:1/x")).status_code == 503
    with pytest.raises(httpx.ReadError):
        await client.post("http://127.0.0.1:1/x", headers={"Idempotency-Key": "k"})
    assert route.call_count == 2


async def test_retries_wait_as_asked_with_jitter_and_then_give_up(client, route, pauses):
    for _ in range(2):
        error = await refusal_of(client, route, refused("in_progress", {"retry-after": "2"}, retry_after_s=1))

    assert (type(error), error.should_retry, error.retry_after_s) == (InProgress, True, 2)
    assert route.call_count == 8
    assert len(set(pauses)) == 6
    for pause_s, backoff_s in zip(pauses, [0.5, 1, 2] * 2, strict=True):
        assert 0.5 * backoff_s <= pause_s - 2 <= 1.5 * backoff_s


async def test_a_refusal_that_invites_no_retry_or_a_long_wait_is_raised_at_once(client, route, pauses):
    await refusal_of(client, route, refused("outcome_unknown"))
    await refusal_of(client, route, refused("approval_required", retry_after_s=1))
    await refusal_of(client, route, refused("circuit_open", retry_after_s=600))

    assert (route.call_count, pauses) == (3, [])


async def test_a_transport_error_is_retried_only_for_a_named_call(client, respx_mock):
    route = respx_mock.post().mock(side_effect=LOST)

    async def tries(path="/x", **options):
        route.reset()
        with pytest.raises(httpx.ReadError):
            await client.post(path, **options)
        return route.call_count

    assert await tries() == 1
    assert await tries(headers={"Idempotency-Key": ""}) == 1
    assert await tries(headers={"Idempotency-Key": "k"}) == 4
    assert await tries("/_w/order-1/x") == 4
    with workflow("w"):
        assert await tries() == 4


async def test_a_retry_is_the_identical_call_even_with_a_streamed_body(client, route):
    async def chunks():
        yield b"amount="
        yield b"5"

    route.side_effect = [LOST, refused("overloaded", retry_after_s=1), httpx.Response(201)]
    body = iter([b"amount=", b"5"]) if isinstance(client.client, httpx.Client) else chunks()

    with workflow("w"), again("abc"):
        run = mcp_meta()["onceward/run"]
        response = await client.post("/x", content=body)

    assert response.status_code == 201
    sent = [(call.request.content, labels(call.request)) for call in route.calls]
    assert sent == [(b"amount=5", {"workflow": "w", "run": run, "again": "abc"})] * 3


async def test_retries_can_be_turned_off(connect, route):
    await refusal_of(connect(retries=0), route, refused("overloaded", retry_after_s=1))

    assert route.call_count == 1
