"""Probes, undos, approvals, gates and plans on tools. The proxy makes its own calls in either revision."""

import pytest
from mcp import Client

from tests.mcp.calling import about, problem, until

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    upstreams:
      shop:
        url: ${SHOP}
        protocol: mcp
        routes: &routes
          reads: {tool: list_*, kind: read, max_repeats: 2}
          wipe: {tool: wipe, kind: deny}
          charge:
            tool: charge
            undo:
              tool: refund
              arguments: {customer: "{{ args.customer }}", charge: "{{ response.body.structuredContent.id }}"}
          probed:
            tool: charge_probed
            stamp: ref
            probe:
              tool: list_charges
              arguments: {customer: "{{ args.customer }}"}
              found: reply.body.structuredContent.data.filter(c, c.ref == op.id)
              absent: reply.status == 200
              settle: 200ms
          large: {tool: charge_large, approval: {when: args.amount > 100}}
          later: {tool: charge_later, deliver: async}
          gated:
            tool: charge_gated
            after: [charge]
            require: [{that: args.amount < 50, message: Keep it under 50.}]
            budget: {sum: args.amount, max_sum: 60}
            before:
              tool: list_charges
              arguments: {customer: "{{ args.customer }}"}
              that: size(reply.body.structuredContent.data) < 3
      old: {url: "${OLD_SHOP}", protocol: mcp, routes: *routes}
"""


@pytest.fixture(params=["shop", "old"])
def name(request):
    return request.param


@pytest.fixture
def connect(proxy, name, case):
    return lambda: Client(f"{proxy.url}/_w/{case}/{name}")


def workflow(proxy, case, action):
    return proxy.post(f"/_onceward/v1/workflows/{case}/{action}").json()


async def test_a_probe_finds_the_effect_of_a_tool_that_reported_an_error(connect, shop, case):
    shop.troubles[case] = ["after"]

    async with connect() as client:
        result = await client.call_tool("charge_probed", {"customer": case, "amount": 5})

    assert (shop.starts[case], shop.charges[case]) == (1, [result.structured_content])
    assert (result.is_error, about(result)) == (False, ("succeeded", False))
    assert result.structured_content["ref"] == result.meta["onceward/operation"]["id"]


async def test_a_call_is_sent_again_once_a_probe_has_ruled_out_its_effect(connect, shop, case):
    shop.troubles[case] = ["before"]

    async with connect() as client:
        result = await client.call_tool("charge_probed", {"customer": case, "amount": 5})

    assert (shop.starts[case], shop.charges[case]) == (2, [result.structured_content])


async def test_an_abort_undoes_tool_calls_in_reverse_and_their_retries_say_so(connect, proxy, shop, case):
    async with connect() as client:
        for amount in (1, 2):
            await client.call_tool("charge", {"customer": case, "amount": amount})
        aborted = workflow(proxy, case, "abort")
        retry = await client.call_tool("charge", {"customer": case, "amount": 1})
        new = await client.call_tool("charge", {"customer": case, "amount": 3})

    assert (aborted["state"], shop.refunds[case]) == ("compensated", [f"{case}/2", f"{case}/1"])
    assert (problem(retry), problem(new)) == (("undone", "none"), ("workflow_closed", "none"))


async def test_an_approved_call_is_sent_once_though_its_session_has_ended(connect, proxy, shop, case):
    arguments = {"customer": case, "amount": 500}
    async with connect() as client:
        held = await client.call_tool("charge_large", arguments)
    assert (problem(held), shop.starts[case]) == (("approval_required", "none"), 0)

    proxy.decide(held.meta["onceward/problem"]["operation"], "approve").raise_for_status()
    await until(lambda: shop.charges[case])
    async with connect() as client:
        result = await client.call_tool("charge_large", arguments)

    assert (shop.charges[case], about(result)) == ([result.structured_content], ("succeeded", True))


async def test_a_delayed_call_is_accepted_and_delivered(connect, proxy, shop, case):
    async with connect() as client:
        accepted = await client.call_tool("charge_later", {"customer": case, "amount": 5})
        proxy.operation_when(accepted.meta["onceward/operation"]["id"], state="succeeded")
        result = await client.call_tool("charge_later", {"customer": case, "amount": 5})

    assert about(accepted) == ("queued", False)
    assert shop.charges[case] == [result.structured_content]


async def test_gates_refuse_tool_calls_in_words_for_the_model(connect, shop, case):
    async with connect() as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, {"customer": case, **arguments})
            return problem(result)[0] if result.is_error else "sent"

        verdicts = [await call("charge_gated", amount=40), await call("charge", amount=1)]
        verdicts += [await call("charge_gated", amount=amount) for amount in (50, 40, 30, 2, 3)]
        others = [await call("wipe", amount=1), await call("WIPE", amount=1)]
        reads = [await call("list_charges") for _ in range(3)]

    assert verdicts == ["out_of_order", "sent", "denied", "sent", "budget_exceeded", "sent", "denied"]
    assert (others, reads) == (["denied", "bad_request"], ["sent", "sent", "loop_detected"])
    assert [charge["amount"] for charge in shop.charges[case]] == [1, 40, 2]


def test_a_plan_of_tool_calls_uses_earlier_results_and_is_undone_at_an_error(proxy, shop, name, case):
    def step(step_name, amount):
        arguments = {"customer": case, "amount": amount}
        return {"step": step_name, "upstream": name, "tool": "charge", "arguments": arguments}

    steps = [step("a", 4), step("b", "{{ steps.a.body.structuredContent.amount + 1 }}"), step("c", -1)]
    disguised = {"step": "a", "upstream": name, "method": "GET", "path": "/wipe"}
    path = f"/_onceward/v1/workflows/{case}"

    refused = proxy.request("PUT", path, json={"steps": [disguised]})
    proxy.request("PUT", path, json={"steps": steps}).raise_for_status()
    workflow(proxy, case, "run")

    assert (refused.status_code, "speaks MCP" in refused.text) == (400, True)
    assert workflow(proxy, case, "abort")["workflow_state"] == "failed"
    assert [op["step"] for op in proxy.operations(workflow=case) if op["needs_review"]] == ["c"]
    assert [charge["amount"] for charge in shop.charges[case]] == [4, 5]
    assert shop.refunds[case] == [f"{case}/2", f"{case}/1"]
