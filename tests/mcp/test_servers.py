"""Servers on the official Python and TypeScript SDKs, behind a policy with no routes. Effects are counted."""

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from tests.mcp.banks import Journal, python_banks, typescript_banks
from tests.mcp.calling import HEADERS, about, tool_call
from tests.mcp.node import installed

pytestmark = [pytest.mark.long_module, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      python: {url: "${PYTHON}", protocol: mcp}
      python-low: {url: "${PYTHON_LOW}", protocol: mcp}
      typescript-1: {url: "${TYPESCRIPT_1}", protocol: mcp}
      typescript-2: {url: "${TYPESCRIPT_2}", protocol: mcp}
      python-team: {url: "${PYTHON}?team=a%20b", protocol: mcp}
      typescript-1-team: {url: "${TYPESCRIPT_1}?team=a%20b", protocol: mcp}
      hurried: {url: "${PYTHON}", protocol: mcp, defaults: {timeout: 1s}}
"""
BANKS = ["python", "typescript-1", "typescript-2"]
GARBLING_BANKS = ["python-low", "typescript-1", "typescript-2"]
REVISION = "MCP-Protocol-Version"
LATER = {"Prefer": "respond-async"}


@pytest.fixture(scope="module")
def journal(tmp_path_factory):
    return Journal(tmp_path_factory.mktemp("banks") / "journal")


@pytest.fixture(scope="module")
def environment(journal, worker_id):
    folder = installed("typescript_servers", worker_id)
    with python_banks(journal) as python, typescript_banks(journal, folder) as typescript:
        yield python | typescript


@pytest.fixture
def call(proxy, case):
    """Each call is made by a new client, which has not listed the tools. Gives its result or its error."""

    async def call(bank, tool, *, mode="auto", headers=None, query="", step=None, **arguments):
        async with httpx2.AsyncClient(headers=headers, trust_env=False, timeout=30) as http:
            transport = streamable_http_client(f"{proxy.url}/_w/{case}/{bank}{query}", http_client=http)
            async with Client(transport, mode=mode) as client:
                try:
                    meta = {"onceward/step": step} if step else None
                    return await client.call_tool(tool, {"customer": case} | arguments, meta=meta)
                except MCPError as error:
                    return error

    return call


def standing(proxy, case):
    return [(op["state"], op["attempts"], op["needs_review"]) for op in proxy.operations(workflow=case)]


def operation_of(result):
    return result.meta["onceward/operation"]["id"]


@pytest.mark.parametrize("bank", GARBLING_BANKS)
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_tool_that_acts_and_gives_a_number_as_text_acts_once(call, proxy, journal, case, bank, mode):
    first, *retries = [await call(bank, "pay_and_garble", mode=mode) for _ in range(3)]

    assert len(journal.effects(case)) == 1
    assert [each.code for each in (first, *retries)] == [-32602] * 3
    assert "Onceward" not in first.message
    assert all(
        each.message.startswith(first.message) and "may have acted" in each.message for each in retries
    )
    assert standing(proxy, case) == [("unknown", 1, False)]


@pytest.mark.parametrize("bank", GARBLING_BANKS)
async def test_such_a_tool_acts_once_when_it_is_queued(call, proxy, journal, case, bank):
    accepted = await call(bank, "pay_and_garble", headers=LATER)
    proxy.operation_when(operation_of(accepted), state="unknown")
    retry = await call(bank, "pay_and_garble", headers=LATER)

    assert (retry.code, len(journal.effects(case))) == (-32602, 1)
    assert standing(proxy, case) == [("unknown", 1, False)]


@pytest.mark.parametrize("bank", BANKS)
async def test_a_tool_that_acts_and_raises_acts_once_and_other_calls_go_on(call, proxy, journal, case, bank):
    first, retry = [await call(bank, "pay_and_raise") for _ in range(2)]
    other = await call(bank, "pay_and_raise", customer=f"{case}-other")

    assert (len(journal.effects(case)), len(journal.effects(f"{case}-other"))) == (1, 1)
    assert [about(each) for each in (first, retry, other)] == [
        ("unknown", each) for each in (False, True, False)
    ]
    assert {(each.is_error, each.meta["onceward/operation"]["effect"]) for each in (first, retry)} == {
        (True, "unknown")
    }
    assert retry.content[:-1] == first.content
    assert ("may have acted" in retry.content[-1].text, "_meta" in retry.content[-1].text) == (True, False)
    assert standing(proxy, case) == [("unknown", 1, False)] * 2


@pytest.mark.parametrize("code", [-32700, -32600, -32601, -32602, -32603, -32020, -32021, -32022, -32042, 7])
async def test_no_code_that_a_tool_raises_is_taken_for_a_rejection(call, journal, mode, case, code):
    errors = [await call("python", "pay_and_fail", mode=mode, code=code) for _ in range(2)]

    assert ([each.code for each in errors], len(journal.effects(case))) == ([code] * 2, 1)


@pytest.mark.parametrize(
    ("wrong", "code"),
    [({"Mcp-Param-Region": "us"}, -32020), ({"Mcp-Name": ""}, -32020), ({REVISION: "2099-01-01"}, -32022)],
)
def test_a_call_with_a_wrong_header_or_revision_did_not_run(proxy, journal, case, wrong, code):
    def post(changes):
        mirrored = {"Mcp-Method": "tools/call", "Mcp-Name": "pay_in_region", "Mcp-Param-Region": "eu"}
        headers = HEADERS | mirrored | {REVISION: "2026-07-28"} | changes
        meta = {
            "io.modelcontextprotocol/protocolVersion": headers[REVISION],
            "io.modelcontextprotocol/clientCapabilities": {},
        }
        message = tool_call("pay_in_region", {"customer": case, "region": "eu"}, _meta=meta)
        given = {name: value for name, value in headers.items() if value}
        return proxy.post("/python", workflow=case, json=message, headers=given)

    refused, corrected = post(wrong), post({})

    assert (refused.json()["error"]["code"], refused.headers["onceward-state"]) == (code, "not_executed")
    assert (corrected.headers["onceward-state"], len(journal.effects(case))) == ("succeeded", 1)


@pytest.mark.parametrize("bank", BANKS)
async def test_an_idempotent_tool_that_raised_runs_when_it_is_called_again(call, journal, case, bank):
    results = [await call(bank, "set_limit") for _ in range(2)]

    assert [about(each) for each in results] == [("unknown", False)] * 2
    assert len(journal.effects(case)) == 2


@pytest.mark.parametrize("bank", BANKS)
async def test_an_unknown_tool_and_arguments_that_break_the_schema_did_not_run(
    call, proxy, journal, case, bank
):
    await call(bank, "pya")
    invalid = await call(bank, "pay", step="pay", customer=5)
    corrected = await call(bank, "pay", step="pay")

    assert (invalid.is_error, invalid.meta["onceward/operation"]["effect"]) == (True, "none")
    assert [op["state"] for op in proxy.operations(workflow=case)] == ["not_executed"] * 2 + ["succeeded"]
    assert (corrected.content[0].text, len(journal.effects(case))) == ("paid", 1)


@pytest.mark.parametrize("bank", BANKS)
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_read_only_tool_is_fresh_after_a_write(call, proxy, case, bank, mode):
    results = [await call(bank, tool, mode=mode) for tool in ("list_payments", "pay", "list_payments")]

    assert [each.content[0].text for each in results] == ["0", "paid", "1"]
    assert [op["path"] for op in proxy.operations(workflow=case)] == ["/pay"]


@pytest.mark.parametrize("bank", ["python", "typescript-2"])
async def test_a_queued_call_is_continued_with_its_request_state(call, proxy, journal, case, bank):
    accepted = await call(bank, "pay_in_rounds", headers=LATER)
    proxy.operation_when(operation_of(accepted), state="succeeded")

    assert (await call(bank, "pay_in_rounds")).content[0].text == "paid"
    assert (standing(proxy, case), len(journal.effects(case))) == ([("succeeded", 1, False)], 1)


@pytest.mark.parametrize("bank", ["python", "typescript-2"])
async def test_a_client_takes_a_call_through_its_rounds(call, proxy, journal, case, bank):
    results = [await call(bank, "pay_in_rounds") for _ in range(2)]

    assert [each.content[0].text for each in results] == ["paid"] * 2
    assert (standing(proxy, case), len(journal.effects(case))) == ([("succeeded", 3, False)], 1)


@pytest.mark.parametrize(("bank", "tool"), [("hurried", "pay_endlessly"), ("python", "pay_and_ask")])
async def test_a_queued_call_that_cannot_finish_is_not_started_again(call, proxy, journal, case, bank, tool):
    accepted = await call(bank, tool, headers=LATER)
    proxy.operation_when(operation_of(accepted), state="unknown")

    assert len(journal.effects(case)) == 1
    assert [each[:2] for each in standing(proxy, case)] == [("unknown", 1)]


@pytest.mark.parametrize("bank", BANKS)
async def test_calls_that_differ_in_the_query_are_two_and_each_keeps_its_own(
    call, proxy, journal, case, bank
):
    direct = [await call(bank, "pay", query=f"?tenant={tenant}") for tenant in "aba"]
    accepted = await call(bank, "pay", query="?tenant=c%2Fd", headers=LATER)
    proxy.operation_when(operation_of(accepted), state="succeeded")

    assert [about(each)[1] for each in direct] == [False, False, True]
    assert journal.effects(case) == ["tenant=a", "tenant=b", "tenant=c%2Fd"]


@pytest.mark.parametrize("bank", ["python-team", "typescript-1-team"])
async def test_the_policys_query_is_sent_too_and_a_client_cannot_replace_it(call, proxy, journal, case, bank):
    await call(bank, "pay")
    replaced = await call(bank, "pay", query="?t%65am=c")
    accepted = await call(bank, "pay", query="?tenant=a", headers=LATER)
    proxy.operation_when(operation_of(accepted), state="succeeded")

    assert about(replaced) == ("succeeded", True)
    assert journal.effects(case) == ["team=a%20b", "team=a%20b&tenant=a"]
