"""Runs and confirmations in front of a real proxy with no routes, with effects counted at the upstream."""

import httpx
import httpx2
import pytest
import requests

from onceward.client import (
    AlreadyDone,
    ArgumentsChanged,
    BadRequest,
    Client,
    OutcomeUnknown,
    again,
    step,
    workflow,
)
from tests.support.proxy import Proxy
from tests.support.upstream import answer, drop

POLICY = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", mount: /}
"""
MAIL = {"to": "ann@example.com", "body": "Your order has shipped"}
REWORDED = {"to": "ann@example.com", "body": "We have sent your order"}


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream):
    folder = tmp_path_factory.mktemp("proxy")
    ledger_url = f"sqlite:///{folder / 'ledger.db'}"
    with Proxy(folder, POLICY, ledger_url, environment={"UPSTREAM": upstream.url}) as running:
        yield running


@pytest.fixture
def client(connect, proxy):
    return connect(proxy.url)


@pytest.fixture
def sent(upstream, case):
    return lambda: [each.json() for each in upstream.arrivals(f"/{case}")]


async def test_a_restart_that_rewords_is_held_and_its_confirmation_is_sent_once(client, sent, case):
    with workflow(case):
        first = await client.post(f"/{case}", json=MAIL)

    with workflow(case):
        with pytest.raises(AlreadyDone) as raised:
            await client.post(f"/{case}", json=REWORDED)
        held = raised.value
        assert (held.effect, held.rule, held.changed) == ("done", "reworded", ["body"])
        assert (held.response["status"], held.response["body"]) == (200, first.json())
        assert sent() == [MAIL]

        for offer in held, held.again:
            with again(offer):
                assert (await client.post(f"/{case}", json=REWORDED)).json() == {"n": 2}

    assert sent() == [MAIL, REWORDED]


async def test_within_one_run_other_words_are_another_mail(client, sent, case):
    with workflow(case):
        await client.post(f"/{case}", json=MAIL)
        with workflow(f"{case}-other"), workflow(case):
            await client.post(f"/{case}", json=REWORDED)

    assert sent() == [MAIL, REWORDED]


async def test_on_off_on_is_sent_in_one_run_and_replayed_in_the_next(client, sent, case):
    for _ in range(2):
        with workflow(case):
            for is_on in True, False, True:
                await client.put(f"/{case}", json=is_on)

    assert sent() == [True, False, True]


async def test_a_child_that_is_entered_again_is_a_restart_of_that_child(client, sent, case):
    with workflow(case):
        for _ in range(2):
            async with client.child("mails"), client.transaction():
                await client.post(f"/{case}", json=MAIL)
                await client.post(f"/{case}", json=REWORDED)

    assert sent() == [MAIL, REWORDED]


async def test_a_transaction_inside_its_workflow_goes_on_with_that_run(client, sent, case):
    with workflow(case):
        await client.post(f"/{case}", json=MAIL)
        async with client.transaction():
            await client.post(f"/{case}", json=REWORDED)

    assert sent() == [MAIL, REWORDED]


async def test_a_task_that_starts_again_inside_its_block_is_held(client, sent, case):
    with workflow(case):
        await client.post(f"/{case}", json=MAIL)
        await client.post(f"/{case}", json={"to": "bob"})
        with workflow(case), pytest.raises(AlreadyDone) as raised:
            await client.post(f"/{case}", json=MAIL)

    assert (raised.value.rule, raised.value.changed) == ("overtaken", [])
    assert sent() == [MAIL, {"to": "bob"}]


async def test_a_replay_is_confirmed_around_a_transaction_or_an_own_header(client, sent, case):
    named = {"Onceward-Workflow": case}
    _, replay = [await client.post(f"/{case}", json=MAIL, headers=named) for _ in range(2)]

    with again(replay):
        await client.post(f"/{case}", json=MAIL, headers=named)
        assert sent() == [MAIL, MAIL]
        async with client.transaction(case):
            assert (await client.post(f"/{case}", json=MAIL)).json() == {"n": 2}

    assert sent() == [MAIL, MAIL]


async def test_a_token_refuses_another_write_and_leaves_reads_and_later_calls_alone(client, sent, case):
    with workflow(case):
        _, replay = [await client.post(f"/{case}", json=MAIL) for _ in range(2)]
        with again(replay):
            assert (await client.get(f"/{case}/inbox")).is_success
            with pytest.raises(BadRequest, match="was not given for it"):
                await client.post(f"/{case}", json={"to": "bob"})
        await client.post(f"/{case}", json={"to": "cy"})

    assert sent() == [MAIL, {"to": "cy"}]


@pytest.mark.parametrize("text", ["yes", " ", "a\r\nX-Other: 1", "注文", "\ud800"], ids=ascii)
async def test_any_text_that_a_model_makes_up_is_refused_by_the_proxy(client, sent, case, text):
    with workflow(case), again(text), pytest.raises(BadRequest, match="was not given for it"):
        await client.post(f"/{case}", json=MAIL)

    assert sent() == []


async def test_a_different_call_beside_an_unknown_one_can_be_confirmed(client, upstream, sent, case):
    upstream.script(f"/{case}", drop(), answer())

    with workflow(case):
        with pytest.raises(OutcomeUnknown) as lost:
            await client.post(f"/{case}", json=MAIL)
        with pytest.raises(OutcomeUnknown) as beside:
            await client.post(f"/{case}", json={"to": "bob"})
        with again(beside.value):
            await client.post(f"/{case}", json={"to": "bob"})

    assert (lost.value.again, beside.value.rule, beside.value.changed) == (None, "beside_unknown", [])
    assert sent() == [MAIL, {"to": "bob"}]


async def test_what_has_no_token_says_so(client, case):
    with workflow(case), step("mail"):
        fresh, replay = [await client.post(f"/{case}", json=MAIL) for _ in range(2)]
        with pytest.raises(ArgumentsChanged) as raised:
            await client.post(f"/{case}", json=REWORDED)

    for offer in fresh, replay, raised.value, "":
        with pytest.raises(ValueError, match="no token"), again(offer):
            pass
    with pytest.raises(TypeError, match="not NoneType"), again(raised.value.again):
        pass


@pytest.mark.parametrize("library", [requests.Session, httpx.Client, httpx2.Client])
def test_an_attached_client_sends_its_run_and_confirms_with_the_response(library, proxy, sent, case):
    url = f"{proxy.url}/{case}"
    with Client(proxy.url) as client, client.attach(library()) as other:
        with workflow(case):
            other.post(url, json=MAIL)
        with workflow(case):
            held = other.post(url, json=REWORDED)
            assert (held.status_code, sent()) == (409, [MAIL])
            with again(held):
                other.post(url, json=REWORDED)

    assert sent() == [MAIL, REWORDED]
