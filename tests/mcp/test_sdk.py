"""The official SDKs on both sides of the proxy, unmodified. Effects are counted in the tool."""

import asyncio
import json
import subprocess

import pytest
from mcp import Client, MCPError
from mcp.types import ElicitResult

from onceward.upstream.mcp import list_tools
from tests.mcp.calling import Session, about, events_in, messages_in, problem, tool_call, until
from tests.mcp.node import installed
from tests.support.waiting import eventually

pytestmark = [pytest.mark.long_module, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      shop:
        url: ${SHOP}
        protocol: mcp
        routes:
          reads: {tool: list_*, kind: read}
"""


@pytest.fixture(scope="session")
def typescript_client(worker_id):
    """The command that runs it."""
    return ["node", installed("typescript", worker_id) / "retry.mjs"]


def url(proxy, case):
    return f"{proxy.url}/_w/{case}/shop"


async def test_a_timeout_a_reconnect_and_a_retry_give_one_effect_and_the_first_result(
    proxy, replica, shop, mode, case
):
    arguments = {"customer": case, "amount": 5}
    shop.held.add(case)
    async with Client(url(proxy, case), mode=mode) as client:
        with pytest.raises(MCPError, match="timed out"):
            await client.call_tool("charge", arguments, read_timeout_seconds=1)
        await until(lambda: shop.starts[case])

    async with Client(url(replica, case) + "/", mode=mode) as client:
        retry = asyncio.create_task(client.call_tool("charge", dict(reversed(arguments.items()))))
        await client.list_tools()
        shop.held.remove(case)
        result = await retry

    assert shop.charges[case] == [result.structured_content]
    assert (shop.starts[case], shop.cancelled[case]) == (1, 0)
    assert about(result) == ("succeeded", True)
    assert "replay" in result.content[-1].text


def test_the_typescript_client_retries_after_a_timeout_with_one_effect(proxy, shop, case, typescript_client):
    shop.held.add(case)
    command = [*typescript_client, url(proxy, case), case]

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as client:
        first = client.stdout.readline()
        eventually(lambda: shop.starts[case])
        shop.held.remove(case)
        retry = json.loads(client.stdout.readline())

    assert "timed out" in first
    assert shop.charges[case] == [retry["structuredContent"]]
    assert retry["_meta"]["onceward/operation"]["replayed"] is True


async def test_progress_arrives_while_the_tool_is_still_running(proxy, shop, mode, case):
    async def on_progress(*_):
        shop.held.remove(case)

    shop.held.add(case)
    async with Client(url(proxy, case), mode=mode) as client:
        result = await client.call_tool(
            "charge", {"customer": case, "amount": 5}, progress_callback=on_progress
        )

    assert shop.charges[case] == [result.structured_content]
    assert about(result) == ("succeeded", False)


async def test_an_elicitation_completes_and_only_its_final_result_is_replayed(proxy, shop, mode, case):
    asked = []

    async def on_elicitation(_context, params):
        asked.append(params.message)
        return ElicitResult(action="accept", content={"note": "trees"})

    async with Client(url(proxy, case), mode=mode, elicitation_callback=on_elicitation) as client:
        first, retry = [await client.call_tool("donate", {"customer": case}) for _ in range(2)]

    assert (asked, shop.charges[case]) == (["What is it for?"], ["trees"])
    assert first.structured_content == retry.structured_content == {"result": "thanks for trees"}
    assert about(retry) == ("succeeded", True)


async def test_a_result_is_replayed_across_revisions_and_whichever_way_it_is_named(proxy, shop, case):
    arguments, names = {"customer": case, "amount": 5}, {"onceward/workflow": case, "onceward/step": "pay"}

    async with Client(f"{proxy.url}/shop", mode="legacy") as client:
        nameless = await client.call_tool("charge", arguments)
        first = await client.call_tool("charge", arguments, meta=names | {"trace": "1"})
    async with Client(url(proxy, case)) as client:
        retry = await client.call_tool("charge", arguments, meta={"onceward/step": "pay", "trace": "2"})
        changed = await client.call_tool("charge", arguments | {"amount": 6}, meta=names)
        escaping = await client.call_tool("charge", arguments, meta={"onceward/workflow": "another"})
        assert client.protocol_version == "2026-07-28"

    assert shop.charges[case] == [first.structured_content] == [retry.structured_content]
    assert problem(nameless) == ("identity_missing", "none")
    assert problem(changed) == ("arguments_changed", "done")
    assert changed.meta["onceward/problem"]["changed"] == ["amount"]
    assert problem(escaping) == ("bad_request", "unknown")


async def test_a_replayed_error_says_that_it_is_one_and_when_it_ran(proxy, shop, mode, case):
    async with Client(url(proxy, case), mode=mode) as client:
        first, retry = [await client.call_tool("charge", {"customer": case, "amount": -1}) for _ in range(2)]
        corrected = await client.call_tool("charge", {"customer": case, "amount": 1})

    assert (retry.is_error, retry.content[0], about(retry)) == (True, first.content[0], ("unknown", True))
    assert all(words in retry.content[1].text for words in ("replay", "GMT", "may have acted"))
    assert (shop.starts[case], about(corrected)) == (2, ("succeeded", False))


async def test_a_read_is_never_recorded_and_its_cancellation_reaches_the_tool(proxy, shop, mode, case):
    shop.held.add(case)
    async with Client(url(proxy, case), mode=mode) as client:
        with pytest.raises(MCPError, match="timed out"):
            await client.call_tool("list_slowly", {"customer": case}, read_timeout_seconds=1)
        await until(lambda: shop.cancelled[case])
        shop.held.remove(case)
        again = await client.call_tool("list_slowly", {"customer": case})

    assert (again.content[0].text, shop.starts[case]) == ("listed", 2)
    assert proxy.operations(workflow=case) == []


@pytest.mark.parametrize("revision", ["2025-06-18", "2025-11-25"])
def test_a_session_goes_on_at_another_replica_and_its_end_waits_for_its_write(
    proxy, replica, shop, case, revision
):
    session = Session(proxy, f"/_w/{case}/shop", revision)
    call = tool_call("charge", {"customer": case, "amount": 5}, _meta={"progressToken": 1})
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}
    shop.held.add(case)

    with session.stream(replica, call) as answer:
        eventually(lambda: shop.starts[case])
        assert session.post(proxy, cancel).status_code == 202
        assert session.end(proxy).status_code == 200
        assert session.id not in shop.sessions_ended()
        shop.held.remove(case)
        last = messages_in(answer)[-1]

    assert (last["id"], [last["result"]["structuredContent"]]) == (1, shop.charges[case])
    eventually(lambda: session.id in shop.sessions_ended())


@pytest.mark.parametrize("same_replica", [True, False])
def test_a_reworded_retry_of_a_cancelled_call_is_stopped_though_its_stream_was_read(
    proxy, replica, shop, case, same_replica
):
    session = Session(proxy, f"/_w/{case}/shop")
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}
    shop.held.add(case)
    with session.stream(proxy, tool_call("charge", {"customer": case, "amount": 5})) as answer:
        eventually(lambda: shop.starts[case])
        session.post(proxy if same_replica else replica, cancel)
        shop.held.remove(case)
        messages_in(answer)

    reworded = session.post(proxy, tool_call("charge", {"customer": case, "amount": 5, "ref": "again"}, 2))

    assert messages_in(reworded)[-1]["result"]["_meta"]["onceward/problem"]["code"] == "arguments_changed"
    assert len(shop.charges[case]) == 1
    assert not any("onceward" in name for _, headers in shop.seen for name in headers)


def test_a_lost_session_is_relayed_and_not_stored(proxy, shop, case):
    dead, call = Session(proxy, f"/_w/{case}/shop"), tool_call("charge", {"customer": case, "amount": 5}, "a")
    dead.end(proxy)
    eventually(lambda: dead.post(proxy, {"jsonrpc": "2.0", "id": 1, "method": "ping"}).status_code == 404)

    lost = dead.post(proxy, call)
    retry = messages_in(Session(proxy, dead.path).post(proxy, call))[-1]

    assert (lost.status_code, lost.json()["id"], lost.headers["onceward-state"]) == (404, "a", "not_executed")
    assert shop.charges[case] == [retry["result"]["structuredContent"]]


async def test_a_result_on_a_stream_that_the_server_closed_and_resumed_is_recorded(proxy, shop, case):
    shop.troubles[case] = ["close"]
    resumed_before = sum("last-event-id" in headers for _, headers in shop.seen)

    async with Client(url(proxy, case), mode="legacy") as client:
        first, retry = [await client.call_tool("charge", {"customer": case, "amount": 5}) for _ in range(2)]

    assert sum("last-event-id" in headers for _, headers in shop.seen) > resumed_before
    assert shop.charges[case] == [first.structured_content] == [retry.structured_content]


def test_a_client_whose_replica_died_resumes_at_another_and_the_result_is_recorded(
    new_proxy, replica, shop, case
):
    call = tool_call("charge", {"customer": case, "amount": 5}, "seven")
    shop.held.add(case)
    with new_proxy() as doomed:
        session = Session(doomed, f"/_w/{case}/shop")
        with session.stream(doomed, call) as answer:
            events = events_in(answer.iter_lines())
            event_id = next(events)["id"]
            eventually(lambda: shop.starts[case])
            doomed.kill()
    shop.held.remove(case)

    resumed, resumed_again = (messages_in(session.resume(replica, event_id))[-1] for _ in range(2))
    retry = session.post(replica, call).json()

    assert (resumed["id"], [resumed["result"]["structuredContent"]]) == ("seven", shop.charges[case])
    assert resumed_again == resumed
    assert retry["result"]["_meta"]["onceward/operation"]["replayed"] is True
    assert [(op["state"], op["needs_review"]) for op in replica.operations(workflow=case)] == [
        ("succeeded", False)
    ]


def test_a_standing_stream_does_not_keep_the_proxy_from_stopping(new_proxy, case):
    with new_proxy() as stopping:
        session = Session(stopping, "/shop")
        with stopping.http.stream("GET", f"{stopping.url}/shop", headers=session.headers) as standing:
            assert stopping.stop() == 0
            assert (standing.status_code, messages_in(standing)) == (200, [])


async def test_tools_are_listed_from_a_server_of_either_age(shop):
    new, old = await list_tools(shop.url, {}), await list_tools(shop.old_url, {"X-Team": "a"})

    tools = {tool["name"]: tool for tool in new}
    assert [tool["name"] for tool in old] == list(tools)
    assert tools["charge"]["description"] == "Charges a card."
    assert tools["charge"]["inputSchema"]["required"] == ["customer", "amount"]
    assert tools["list_charges"]["annotations"] == {"readOnlyHint": True}
    assert (shop.seen[-1][0], shop.seen[-1][1]["x-team"]) == ("DELETE", "a")
