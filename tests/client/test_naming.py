"""Calls to the proxy carry the current names, and no other call does."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from unittest.mock import ANY

import httpx
import pytest

from onceward.client import AsyncClient, Client, again, mcp_meta, step, workflow
from tests.client.canned import URL, labels


def current_run():
    return mcp_meta().get("onceward/run")


async def test_names_hold_inside_their_blocks_and_no_longer(client, respx_mock):
    route = respx_mock.post(f"{URL}/x")

    with workflow("order-1"):
        with step("item-1"), step("charge"):
            await client.post("/x")
            with workflow("other"):
                await client.post("/x")
        with pytest.raises(KeyError), step("lost"):
            raise KeyError
        await client.post("/x")
    await client.post("/x")

    assert [labels(call.request) for call in route.calls] == [
        {"workflow": "order-1", "run": ANY, "step": "item-1/charge"},
        {"workflow": "other", "run": ANY},
        {"workflow": "order-1", "run": ANY},
        {},
    ]


async def test_concurrent_tasks_keep_their_own_names(respx_mock):
    route, all_inside = respx_mock.post(f"{URL}/x"), asyncio.Barrier(3)

    async def act(client, name):
        with step(name):
            await all_inside.wait()
            await client.post("/x", content=name)

    async with AsyncClient(URL) as client:
        with workflow("order-1"):
            await asyncio.gather(*(act(client, name) for name in "abc"))

    assert {call.request.content.decode(): labels(call.request) for call in route.calls} == {
        name: {"workflow": "order-1", "run": ANY, "step": name} for name in "abc"
    }


async def test_another_origin_gets_neither_names_nor_token(connect, respx_mock):
    client = connect(token="secret", follow_redirects=True)
    others = ["http://127.0.0.1:8471/x", "https://127.0.0.1:8470/x", "http://localhost:8470/x"]
    respx_mock.post(f"{URL}/a").respond(307, headers={"Location": "/b"})
    second_hop = respx_mock.post(f"{URL}/b").respond(307, headers={"Location": others[0]})
    elsewhere = respx_mock.post(path="/x")

    with workflow("zamówienie/注文"), again("abc"):
        for url in ["/a", *others]:
            await client.post(url)

    assert labels(second_hop.calls.last.request) == {
        "workflow": "zamówienie/注文",
        "run": ANY,
        "again": "abc",
        "token": "secret",
    }
    assert [labels(call.request) for call in elsewhere.calls] == [{}] * 4


async def test_a_header_that_the_caller_sets_wins(client, respx_mock):
    route = respx_mock.post(f"{URL}/x")

    with workflow("ours"), step("ours"):
        await client.post("/x", headers={"Onceward-Step": "theirs", "Onceward-Run": "theirs"})
        await client.post("/x", headers={"Onceward-Workflow": "theirs"})

    assert [labels(call.request) for call in route.calls] == [
        {"workflow": "ours", "run": "theirs", "step": "theirs"},
        {"workflow": "theirs"},
    ]


async def test_a_request_that_is_sent_again_takes_the_names_of_that_moment(client, respx_mock):
    seen = []
    respx_mock.post(f"{URL}/x").mock(
        side_effect=lambda request: seen.append(labels(request)) or httpx.Response(200)
    )
    request = await client.build_request("POST", "/x")

    for name in "ab":
        with workflow(name):
            await client.send(request)

    assert seen == [{"workflow": "a", "run": ANY}, {"workflow": "b", "run": ANY}]


def test_mcp_meta_holds_the_current_names():
    assert mcp_meta() == {}
    with workflow("order-1"):
        outer = mcp_meta()
        assert outer == {"onceward/workflow": "order-1", "onceward/run": ANY}
        with step("charge"), again("abc"):
            assert mcp_meta() == outer | {"onceward/step": "charge"}


def test_each_entry_is_a_new_run_even_if_the_program_seeds_random():
    runs, state = set(), random.getstate()
    for _ in range(3):
        random.setstate(state)
        with workflow("a"):
            runs.add(current_run())

    assert len(runs) == 3


def test_a_workflow_keeps_its_run_when_entered_inside_itself():
    with workflow("a"):
        outer = current_run()
        with step("charge"), workflow("a"):
            assert mcp_meta() == {"onceward/workflow": "a", "onceward/run": outer}
        with workflow("b"), step("charge"):
            between = current_run()
            with workflow("a"):
                assert current_run() == outer
        with workflow("b"):
            assert len({outer, between, current_run()}) == 3


async def test_tasks_and_threads_share_the_run_that_they_were_started_in():
    def enter():
        with workflow("a"):
            return current_run()

    async def enter_async():
        return enter()

    with ThreadPoolExecutor(1) as pool, workflow("a"):
        outer = current_run()
        assert await asyncio.create_task(enter_async()) == outer
        assert await asyncio.to_thread(enter) == outer
        assert pool.submit(copy_context().run, enter).result() == outer
    assert len({outer, *await asyncio.gather(enter_async(), enter_async())}) == 3


@pytest.mark.parametrize("name", ["", " a", "a ", "a\r\nX-Other: 1", "é" * 128, 1042, None])
def test_a_name_that_a_header_would_lose_is_refused(name):
    with pytest.raises((ValueError, TypeError), match="A name m"), workflow(name):
        pass
    with pytest.raises((ValueError, TypeError), match="A name m"), workflow("w"), step("s"), step(name):
        pass


async def test_what_needs_a_workflow_says_so(client):
    with pytest.raises(RuntimeError, match="no current workflow"), step("charge"):
        pass
    with pytest.raises(RuntimeError, match="no current workflow"):
        await client.commit()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"url": "127.0.0.1:8470"}, "scheme, host and port"),
        ({"url": f"{URL}/payments"}, "no path"),
        ({"token": "secret\n"}, "line break"),
        ({"retries": -1}, "whole number"),
    ],
)
def test_a_bad_setting_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        Client(**{"url": URL} | options)


def test_only_a_known_kind_of_client_can_be_attached():
    with Client(URL) as client, pytest.raises(TypeError, match="requests session, not dict"):
        client.attach({})
