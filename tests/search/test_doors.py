"""Tool calls and guarded functions are found as HTTP writes are."""

import json

import pytest

from onceward.client import Client, workflow
from tests.mcp.calling import HEADERS, tool_call
from tests.process.ledgers import only_on
from tests.search.test_words import found
from tests.support.upstream import answer

pytestmark = only_on("sqlite")


@pytest.mark.slow
def test_a_tool_call_and_a_function_are_found_by_arguments_and_results(serve, upstream, ledger_url):
    def reply(arrival):
        text = json.dumps({"charge": "ch_tool", "plan": "gold"})
        result = {"tools": [], "content": [{"type": "text", "text": text}]}
        return {"jsonrpc": "2.0", "id": arrival.json().get("id"), "result": result}

    upstream.script("/mcp", answer(body=reply))
    proxy = serve(
        f"{{version: 1, upstreams: {{tools: {{url: '{upstream.url}/mcp', protocol: mcp}}}}}}", ledger_url
    )
    proxy.post("/tools", workflow="a", json=tool_call("pay", {"customer": "cus_tool"}), headers=HEADERS)
    with Client(proxy.url) as guard, workflow("b"):

        @guard.once
        def send_mail(to: str) -> dict[str, str]:
            return {"message": "msg_1"}

        send_mail("ann@example.com")

    tool, function = (op["id"] for op in proxy.operations())
    assert found(proxy, "pay cus_tool ch_tool gold") == [tool]
    assert found(proxy, "ann@example.com msg_1") == [function]
