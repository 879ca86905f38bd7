"""When a tool that its server marks read-only passes as a read, and how the list of tools is learnt."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from onceward.upstream.mcp import hints
from onceward.upstream.mcp.endpoint import McpEndpoint
from onceward.upstream.mcp.session import McpSession
from onceward.upstream.sender import HttpSender
from onceward.upstream.transport import HttpTransport
from tests.mcp.calling import HEADERS, messages_in, tool_call
from tests.mcp.replies import DONE, STREAM_HEAD, by_name, says, streams
from tests.support.upstream import Hold, answer, drop, raw
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    upstreams:
      open: {url: "${SCRIPTED}/hinted", protocol: mcp}
      named: {url: "${SCRIPTED}/hinted", protocol: mcp, routes: {look: {tool: look}}}
      closed: {url: "${SCRIPTED}/hinted", protocol: mcp, unlisted: deny}
      approved: {url: "${SCRIPTED}/hinted", protocol: mcp, defaults: {approval: {}}}
      gated: {url: "${SCRIPTED}/hinted", protocol: mcp, defaults: {max_repeats: 1}}
      hurried: {url: "${SCRIPTED}/hinted", protocol: mcp, defaults: {timeout: 1s}}
"""
READS = {"tools": [{"name": "look", "annotations": {"readOnlyHint": True}}]}
WRITES = {"tools": [{"name": "look", "annotations": {"readOnlyHint": "true"}}]}
CHANGED = {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}


class Server:
    """The scripted server, as one test sees it: under a query of its own, and so with lists of its own."""

    def __init__(self, proxy, upstream, case):
        self._proxy, self._upstream, self._case = proxy, upstream, case
        upstream.script("/hinted", says(result=DONE))
        self.lists(says(result=READS))

    def lists(self, action):
        self._upstream.lists["/hinted"] = action

    def list_requests(self):
        return [each for each in self._upstream.list_requests if self._case in each.target]

    def calls(self):
        return [
            each for each in self._upstream.arrivals("/hinted") if self._case in each.target and each.body
        ]

    def post(self, message, mount="open", query="", headers=(), **names):
        options = {"workflow": self._case, "headers": HEADERS | dict(headers)} | names
        return self._proxy.post(f"/{mount}?case={self._case}{query}", json=message, **options)

    def list_tools(self):
        return self.post({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})

    def look(self, *arguments, n=1, **options):
        """`read`, `write`, `replay`, a refusal's code, or a dry run's decision."""
        response = self.post(tool_call("look", {"n": n}), *arguments, **options)
        match messages_in(response)[-1]["result"].get("_meta"):
            case {"onceward/operation": {"replayed": replayed}}:
                return "replay" if replayed else "write"
            case {"onceward/problem": {"code": code}}:
                return code
            case {"onceward/dry_run": decision}:
                return decision
        return "read"


@pytest.fixture
def server(proxy, upstream, case):
    return Server(proxy, upstream, case)


def test_the_policy_comes_before_the_hint_and_a_read_meets_the_default_gates(server):
    verdicts = {
        mount: [server.look(mount) for _ in range(2)]
        for mount in ("open", "named", "closed", "approved", "gated")
    }

    assert verdicts == {
        "open": ["read", "read"],
        "named": ["write", "replay"],
        "closed": ["denied"] * 2,
        "approved": ["approval_required"] * 2,
        "gated": ["read", "loop_detected"],
    }
    assert len(server.calls()) == 4


def test_a_read_whose_client_left_during_the_listing_uses_up_no_gate(server):
    server.lists(listing := Hold(says(result=READS)))
    with pytest.raises(httpx.ReadTimeout):
        server.look("gated", timeout=0.3)
    time.sleep(0.2)
    listing.release()

    assert (server.look("gated"), len(server.calls())) == ("read", 1)


def test_it_needs_no_workflow_and_a_dry_run_agrees(server):
    assert server.look(workflow=None, headers={"Onceward-Dry-Run": "true"}) == {"decision": "send"}
    assert (server.calls(), server.look(workflow=None)) == ([], "read")


@pytest.mark.parametrize("listing", [says(result=READS), streams({"result": READS})], ids=["json", "stream"])
def test_a_list_that_passes_through_is_not_asked_for_again(server, listing):
    server.lists(listing)

    assert messages_in(server.list_tools())[-1]["result"] == READS
    assert (server.look(), len(server.list_requests())) == ("read", 1)


def test_the_list_is_asked_for_once_in_pages_with_the_callers_credentials_and_session(server):
    held = Hold(by_name(list=[says(result={"tools": [], "nextCursor": "2"}), says(result=READS)]))
    server.lists(held)

    def look(n):
        own = {"Authorization": "Bearer a", "Mcp-Session-Id": "s", "X-Request-Id": str(n)}
        return server.look(headers=own)

    with ThreadPoolExecutor(8) as callers:
        verdicts = callers.map(look, range(8))
        eventually(server.list_requests)
        held.release()

    assert list(verdicts) == ["read"] * 8
    assert [
        (each.headers["authorization"], each.headers["mcp-session-id"]) for each in server.list_requests()
    ] == [("Bearer a", "s")] * 2


@pytest.mark.parametrize(
    "other",
    [
        {"query": "&mode=full"},
        {"headers": {"Authorization": "Bearer b"}},
        {"headers": {"Mcp-Session-Id": "b"}},
        {"headers": {"X-Toolset": "b"}},
    ],
    ids=str,
)
def test_one_clients_list_decides_nothing_for_another(server, other):
    assert server.look() == "read"
    server.lists(says(result=WRITES))

    assert [server.look(**other) for _ in range(2)] == ["write", "replay"]


@pytest.mark.parametrize("where", ["the standing stream", "a call's stream", "a client's own list"])
def test_a_changed_list_is_noticed_at_once(server, proxy, upstream, where):
    assert server.look() == "read"
    server.lists(says(result=WRITES))

    if where == "the standing stream":
        upstream.script("/hinted", raw(STREAM_HEAD + f"data: {json.dumps(CHANGED)}\n\n".encode()))
        assert messages_in(proxy.get("/open", headers=HEADERS)) == [CHANGED]
    elif where == "a call's stream":
        upstream.script("/hinted", streams(CHANGED, {"result": DONE}))
        server.post(tool_call("unlock", {}))
    else:
        server.list_tools()
    upstream.script("/hinted", says(result=DONE))

    assert [server.look() for _ in range(2)] == ["write", "replay"]


@pytest.mark.parametrize(
    "listing", [answer(500, b""), says(result={"tools": 5}), drop()], ids=["500", "malformed", "dropped"]
)
def test_with_no_list_a_call_is_a_write_until_the_list_is_back(server, listing):
    server.lists(listing)
    verdicts, asked = [server.look()], len(server.list_requests())
    verdicts += [server.look(), server.look(n=2)]
    assert len(server.list_requests()) == asked

    server.lists(says(result=READS))
    server.list_tools()

    assert [*verdicts, server.look()] == ["write", "replay", "write", "read"]
    assert not any("onceward" in name.lower() for each in server.calls() for name in each.headers)


def test_a_list_that_never_comes_does_not_use_up_the_calls_time(server):
    server.lists(held := Hold())

    assert server.look("hurried") == "write"
    held.release()


@pytest.mark.parametrize(
    ("first", "retry"), [(says(result=DONE), "replay"), (drop(), "outcome_unknown")], ids=["done", "lost"]
)
def test_a_recorded_write_stays_one_when_its_tool_becomes_read_only(server, upstream, first, retry):
    server.lists(says(result=WRITES))
    upstream.script("/hinted", first, says(result=DONE))
    server.look()

    server.lists(says(result=READS))
    server.list_tools()

    assert (server.look(), server.look(n=2), len(server.calls())) == (retry, "read", 2)


async def test_a_list_is_kept_only_briefly(upstream, case):
    now_s, sender = [0.0], HttpSender(time.monotonic)
    endpoint = McpEndpoint(
        HttpTransport(sender, f"{upstream.url}/{case}"), f"{upstream.url}/{case}", time.monotonic, 2**20
    )
    upstream.lists[f"/{case}"] = by_name(list=[says(result=READS), says(result=WRITES)])
    cache, read_only = hints.HintCache(lambda: now_s[0]), []

    for now_s[0] in (0, hints.KEPT_S - 1, hints.KEPT_S):
        found = await cache.get("a", lambda: McpSession.unopened(endpoint, [], "", time.monotonic() + 30))
        read_only.append(found.read_only)
    await sender.close()

    assert read_only == [{"look"}, {"look"}, set()]


async def test_long_lists_and_many_clients_take_bounded_memory():
    cache = hints.HintCache(lambda: 0)
    tools = [{"name": f"{n:01000}", "annotations": {"readOnlyHint": True}} for n in range(2000)]

    for client in range(20):
        cache.expect_list(str(client))(tools)

    assert 900 < len((await cache.get("19", None)).read_only) < 1000
    with pytest.raises(LookupError):
        await cache.get("0", {}.popitem)  # It has been dropped, so a session is asked for.
