"""Past its longest queue for the ledger, a proxy says `overloaded` at once, and then recovers."""

import resource
import socket
from contextlib import ExitStack

import pytest

from onceward.engine.engine import MAX_QUEUED_COMMANDS
from onceward.ledger.batching.batcher import BATCH_COMMANDS
from tests.mcp.calling import HEADERS, messages_in, tool_call
from tests.process.ledgers import locked, only_on, states
from tests.proxy.wire import read_answer, write
from tests.support.proxy import refusal

POLICY = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", mount: /}
      tools: {url: "${UPSTREAM}/mcp", protocol: mcp}
"""
CALLERS = MAX_QUEUED_COMMANDS + BATCH_COMMANDS + 20


@pytest.fixture
def many_files():
    before = soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4 * CALLERS), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.mark.slow
@pytest.mark.usefixtures("many_files")
@only_on("sqlite")
@pytest.mark.parametrize("coding", [[], ["Content-Encoding: identity"]], ids=["in place", "on a thread"])
def test_what_is_past_the_queue_is_refused_with_no_effect_and_no_row(
    serve, upstream, ledger_url, case, coding
):
    proxy = serve(POLICY, ledger_url, environment={"UPSTREAM": upstream.url})
    with ExitStack() as held:
        lines = [held.enter_context(proxy.connect()) for _ in range(CALLERS)]
        with locked(ledger_url):
            for n, line in enumerate(lines):
                line.sendall(write(f"/{case}/{n}", f"{case}-{n}", *coding))
            lines[-1].recv(1, socket.MSG_PEEK)
            [tool] = messages_in(
                proxy.post("/tools", json=tool_call("act", {}), workflow=case, headers=HEADERS)
            )
            read = proxy.get(f"/{case}")
        answers = [read_answer(line) for line in lines]

    refused = [n for n, each in enumerate(answers) if each.status_code != 200]
    assert 20 <= len(refused) <= CALLERS - MAX_QUEUED_COMMANDS + 5
    assert {refusal(answers[n]) for n in refused} == {(503, "overloaded", "unknown")}
    assert tool["result"]["_meta"]["onceward/problem"]["code"] == "overloaded"
    assert "tools/call" not in [each.json()["method"] for each in upstream.arrivals("/mcp")]
    assert read.status_code == 200
    assert [n for n in range(CALLERS) if len(upstream.arrivals(f"/{case}/{n}")) != 1] == refused
    assert not any(upstream.arrivals(f"/{case}/{n}") for n in refused)
    assert states(ledger_url) == ["succeeded"] * (CALLERS - len(refused))
    assert proxy.post(f"/{case}/{refused[0]}", workflow=f"{case}-{refused[0]}", json={}).status_code == 200
