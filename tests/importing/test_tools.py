"""Drafts from an MCP server's tools. The fixture puts each draft through `policy check`."""

import re
import socket
import threading

import pytest
import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

from onceward.policy.importing import draft_from_tools
from tests.support.upstream import answer

READ_ONLY = {"readOnlyHint": True}
TOOLS = [
    {"name": "get_ticket", "annotations": READ_ONLY, "description": "Finds one.\n    unlisted: deny ${HOME}"},
    {"name": "list_tickets"},
    {"name": "send_reply", "annotations": READ_ONLY},
    {"name": "tidy", "annotations": READ_ONLY | {"destructiveHint": True}},
    {"name": "peek", "annotations": {"readOnlyHint": "true"}},
    {"name": "createTicket"},
    {"name": "delete_ticket", "annotations": {"idempotentHint": True}, "inputSchema": {"required": ["id"]}},
    {"name": "*", "annotations": READ_ONLY},
]


@pytest.fixture
def server_url():
    tickets = MCPServer("tickets")

    @tickets.tool(annotations=ToolAnnotations(read_only_hint=True))
    def get_ticket(number: int) -> str:
        """Finds a ticket."""
        return f"Ticket {number}"

    @tickets.tool()
    def create_ticket(title: str) -> str:
        return title

    server = uvicorn.Server(uvicorn.Config(tickets.streamable_http_app(), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        server.should_exit = True
        thread.join()


def test_a_servers_query_is_left_out_of_the_draft():
    text = draft_from_tools(TOOLS, "https://tickets.example.com/mcp?key=hunter2").as_yaml()

    assert 'url: "https://tickets.example.com/mcp"' in text
    assert ("query is left out" in text, "hunter2" in text) == (True, False)


@pytest.mark.parametrize("saved", [{"tools": TOOLS}, {"jsonrpc": "2.0", "id": 1, "result": {"tools": TOOLS}}])
def test_only_a_tool_that_is_plainly_read_only_is_a_read(importer, saved):
    drafted = importer.draft(saved)

    writes = ["list_tickets", "send_reply", "tidy", "peek", "create_ticket", "delete_ticket"]
    assert drafted.kinds == {"get_ticket": "read"} | dict.fromkeys(writes, "write")
    assert (drafted.upstream.protocol, drafted.upstream.unlisted) == ("mcp", "allow")
    assert "for its unusual name: *" in drafted.text


def test_guesses_are_comments_that_load_once_they_are_turned_on(importer):
    drafted = importer.draft({"tools": TOOLS})
    assert not any(route.undo or route.safe_to_resend for route in drafted.upstream.routes.values())

    routes = importer.checked(re.sub("# (undo|safe_to_resend):", r"\1:", drafted.text)).upstream.routes

    assert [name for name, route in routes.items() if route.undo] == ["create_ticket"]
    assert [name for name, route in routes.items() if route.safe_to_resend] == ["delete_ticket"]


def test_a_running_server_is_asked_for_its_tools(importer, server_url):
    drafted = importer.draft_of(server_url, "--mcp", "-H", "Authorization: Bearer s3cret")

    assert drafted.kinds == {"get_ticket": "read", "create_ticket": "write"}
    assert drafted.upstream.url == server_url
    assert "s3cret" not in drafted.text


def test_a_server_that_refuses_is_reported(importer, upstream):
    upstream.script("/mcp", answer(401))

    result = importer.run("import", f"{upstream.url}/mcp", "--mcp", "-H", "Authorization: Bearer s3cret")

    assert (result.exit_code, result.stdout) == (1, "")
    assert "401" in result.stderr
    assert upstream.arrivals("/mcp")[0].headers["Authorization"] == "Bearer s3cret"


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ({"tools": [{"name": "a"}, {}]}, "at #/tools/1/name: a tool needs a name"),
        ({"tools": {"a": {}}}, "at #/tools: this should be a list"),
        ({"result": {}}, "at #/result/tools: this is missing"),
    ],
)
def test_a_bad_list_is_reported_with_its_place(importer, saved, message):
    assert importer.error(saved).startswith(message)
