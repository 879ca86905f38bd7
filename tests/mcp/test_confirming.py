"""A model confirms a call by the tool's argument `onceward_again`."""

import json
import re

import pytest
from mcp import Client

from tests.mcp.calling import HEADERS, about, messages_in, problem
from tests.support.upstream import answer, raw

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    limits: {response: 64KiB}
    upstreams:
      shop:
        url: ${SHOP}
        protocol: mcp
        routes:
          slow: {tool: list_slowly, kind: read}
          final: {tool: wipe, key: {again: false}}
      mcp: {url: "${SCRIPTED}/mcp", protocol: mcp}
"""


def token_in(result):
    """A model sees only the text."""
    found = re.search(r'"onceward_again": "(\w+)"', " ".join(block.text for block in result.content))
    return found and found[1]


async def test_a_client_is_refused_confirms_and_gets_a_second_effect(proxy, shop, mode, case):
    order, run = {"customer": case, "amount": 5}, {"onceward/run": "1"}
    async with Client(f"{proxy.url}/_w/{case}/shop", mode=mode) as client:
        tools = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}
        await client.call_tool("charge", order, meta=run)
        await client.call_tool("refund", {"customer": case, "charge": "older"}, meta=run)
        held = await client.call_tool("charge", order, meta=run)
        confirmation = order | {"onceward_again": token_in(held)}
        second, retry = [await client.call_tool("charge", confirmation, meta=run) for _ in range(2)]
        restarted = await client.call_tool("charge", order, meta={"onceward/run": "2"})

    assert [name for name in tools if "onceward_again" not in tools[name]["properties"]] == [
        *("wipe", "list_charges", "list_slowly")
    ]
    assert tools["charge"]["required"] == ["customer", "amount"]
    assert problem(held) == ("already_done", "done")
    assert f"{case}/1" in held.content[1].text
    assert (about(second), about(retry)) == (("succeeded", False), ("succeeded", True))
    assert shop.charges[case] == [restarted.structured_content, second.structured_content]


@pytest.mark.parametrize("step", [{}, {"onceward/step": "pay"}], ids=["unnamed", "named"])
async def test_a_call_that_ended_in_an_error_is_sent_again_only_when_confirmed(proxy, shop, case, step):
    order = {"customer": case, "amount": 5}
    shop.troubles[case] = ["before"]
    async with Client(f"{proxy.url}/_w/{case}/shop") as client:
        _, replay = [await client.call_tool("charge", order, meta=step) for _ in range(2)]
        assert (about(replay), shop.starts[case]) == (("unknown", True), 1)
        confirmation = order | {"onceward_again": token_in(replay)}
        second, retry = [await client.call_tool("charge", confirmation, meta=step) for _ in range(2)]

    assert (about(second), about(retry), len(shop.charges[case])) == (
        ("succeeded", False),
        ("succeeded", True),
        1,
    )
    assert (token_in(retry) is None) == bool(step)


@pytest.mark.parametrize(
    ("step", "code"), [({}, "outcome_unknown"), ({"onceward/step": "pay"}, "arguments_changed")]
)
async def test_a_tool_that_acts_and_raises_is_not_called_again_with_other_formatting(
    proxy, shop, case, step, code
):
    shop.troubles[case] = ["after"]
    reworded = {"customer": case, "amount": "174"}
    async with Client(f"{proxy.url}/_w/{case}/shop") as client:
        await client.call_tool("charge", {"customer": case, "amount": 174}, meta=step)
        held = await client.call_tool("charge", reworded, meta=step)
        assert (problem(held), len(shop.charges[case])) == ((code, "unknown"), 1)

        await client.call_tool("charge", reworded | {"onceward_again": token_in(held)}, meta=step)

    assert len(shop.charges[case]) == 2


def result_of(proxy, case, arguments):
    message = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "act", "arguments": arguments},
    }
    return proxy.post("/mcp", workflow=case, json=message, headers=HEADERS).json()["result"]


@pytest.mark.parametrize("blank", [None, "", False, "none"])
def test_the_server_never_sees_the_argument(proxy, upstream, sent, case, blank):
    upstream.script(
        "/mcp", answer(body=lambda got: {"jsonrpc": "2.0", "id": got.json()["id"], "result": {"content": []}})
    )
    _, replay = (result_of(proxy, case, {"case": case, "onceward_again": blank}) for _ in range(2))
    token = re.search(r': "(\w+)"', replay["content"][-1]["text"])[1]

    refused = [result_of(proxy, case, {"case": case, "onceward_again": bad}) for bad in (True, "guess", "é")]
    result_of(proxy, case, {"onceward_again": token, "case": case})

    assert [each["_meta"]["onceward/problem"]["code"] for each in refused] == ["bad_request"] * 3
    assert [each.json()["params"]["arguments"] for each in sent()] == [{"case": case}] * 2


def listed(proxy, upstream, case, reply):
    upstream.lists["/mcp"] = reply
    return proxy.post(
        "/mcp", workflow=case, json={"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, headers=HEADERS
    )


def page(*tools):
    return '{"jsonrpc":"2.0","id":1,"result":{"tools":[' + ",".join(tools) + '],"nextCursor":"2"}}'


@pytest.mark.parametrize("line_end", [None, "\n", "\r\n"], ids=["JSON", "events", "events with CRLF"])
def test_nothing_else_in_a_list_of_tools_changes(proxy, upstream, case, line_end):
    odd = ['{"name":"no schema"}', '{"name":"b","inputSchema":{"properties":7}}', "7"]
    text = page('{"name":"a","inputSchema":{"type":"object","maximum":1.10e400},"title":"é"}', *odd)
    reply = answer(body=text.encode())
    if line_end:
        events = f'data: {{"jsonrpc":"2.0","method":"ping"}}\n\nid: 7\ndata: {text}\n\n'.replace(
            "\n", line_end
        )
        reply = raw(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n" + events.encode())

    got = listed(proxy, upstream, case, reply)

    result = messages_in(got)[-1]["result"]
    assert list(result["tools"][0]["inputSchema"]["properties"]) == ["onceward_again"]
    assert (result["tools"][1:], result["nextCursor"]) == (list(map(json.loads, odd)), "2")
    assert '"maximum":1.10e400' in got.text
    assert not line_end or ("ping" in got.text and "id: 7" in got.text)


def test_a_list_past_the_limit_goes_on_as_it_is(proxy, upstream, case):
    text = page(*(f'{{"name":"t{n}","inputSchema":{{}}}}' for n in range(20_000)))

    assert listed(proxy, upstream, case, answer(body=text.encode())).text == text


async def test_two_tokens_for_one_error_make_one_effect(proxy, shop, case):
    calls = [{"customer": case, "amount": amount} for amount in (174, "174")]
    shop.troubles[case] = ["before"]
    async with Client(f"{proxy.url}/_w/{case}/shop") as client:
        await client.call_tool("charge", calls[0])
        tokens = [token_in(await client.call_tool("charge", each)) for each in calls]
        _, second = [
            await client.call_tool("charge", each | {"onceward_again": token})
            for each, token in zip(calls, tokens, strict=True)
        ]

    assert (problem(second), len(shop.charges[case])) == (("already_done", "done"), 1)
