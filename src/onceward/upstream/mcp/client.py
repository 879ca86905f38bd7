"""Onceward's own MCP client, for the calls that have no caller: queued ones, resends, probes and undos.

It speaks 2026-07-28 where the server does, and otherwise opens a session for each call. It offers no
capabilities, so a tool that needs a person's input cannot finish here.
"""

import json
import secrets
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

from onceward.model.mcp import protocol
from onceward.model.mcp.events import Event
from onceward.model.mcp.members import Members, joined, members_or_none, text_in
from onceward.model.mcp.protocol import Rejection
from onceward.model.messages import Headers, Request, Response, header
from onceward.model.replies import Failure, Reply
from onceward.upstream.mcp.answers import Answer
from onceward.upstream.mcp.endpoint import Endpoint, Question, discard
from onceward.upstream.sender import HttpSender

CLOSED_WITHIN_S = 2.0
MOST_PAGES = 1000
LISTED_WITHIN_S = 60.0
PAGE_BYTES = 64 * 2**20

_WHO = {"name": "onceward", "version": "1"}
_INITIALIZE = json.dumps(
    {"protocolVersion": protocol.LAST_SESSION_REVISION, "capabilities": {}, "clientInfo": _WHO}
)
_INITIALIZED = b'{"jsonrpc":"2.0","method":"notifications/initialized"}'
_META = json.dumps(
    {
        protocol.REVISION_META: protocol.SESSIONLESS_REVISION,
        "io.modelcontextprotocol/clientCapabilities": {},
        "io.modelcontextprotocol/clientInfo": _WHO,
    }
)
_EVERY_MESSAGE = [protocol.JSON_TYPE, ("accept", "application/json, text/event-stream")]


class McpError(Exception):
    """No tool was called. Its text is a clause that says why."""


@dataclass(slots=True)
class _Session:
    endpoint: Endpoint
    headers: Headers
    ends_at: float
    is_sessionless: bool = False

    async def ask(
        self, method: str, params: Members, mirrored: Headers | None = None, *, repeatable: bool = True
    ) -> Answer:
        """`mirrored` are the headers in which 2026-07-28 repeats parts of the body."""
        headers = self.headers
        if self.is_sessionless:
            params = params | {"_meta": _META}
            revision = (protocol.REVISION_HEADER, protocol.SESSIONLESS_REVISION)
            headers = [*headers, revision, ("mcp-method", method), *(mirrored or ())]
        return await self._ask(method, joined(params), headers, repeatable)

    async def discover(self) -> bool:
        """Whether the server speaks 2026-07-28."""
        answer = await replace(self, is_sessionless=True).ask("server/discover", {})
        if answer.failure in (Failure.UNREACHABLE, Failure.TIMEOUT):
            raise McpError(answer.trouble)
        return f'"{protocol.SESSIONLESS_REVISION}"' in (answer.result or {}).get("supportedVersions", "")

    async def initialize(self) -> None:
        answer = await self._ask("initialize", _INITIALIZE, self.headers, repeatable=True)
        revision = text_in(answer.result or {}, "protocolVersion")
        if answer.head is None or revision is None:
            raise McpError(f"no MCP session could be opened, because {answer.trouble}")
        self.headers = [*self.headers, (protocol.REVISION_HEADER, protocol.header_value(revision))]
        if session_id := header(answer.head.headers, protocol.SESSION_HEADER):
            self.headers.append((protocol.SESSION_HEADER, session_id))
        if not await self._tell(_INITIALIZED):
            raise McpError("no MCP session could be opened, because the server broke off the handshake")

    async def close(self) -> None:
        if header(self.headers, protocol.SESSION_HEADER):
            ends_at = self.endpoint.clock() + CLOSED_WITHIN_S
            (await self.endpoint.send("DELETE", self.headers, b"", ends_at=ends_at)).close()

    async def tools(self) -> list[dict[str, Any]]:
        tools: list[dict[str, Any]] = []
        params: Members = {}
        for _ in range(MOST_PAGES):
            answer = await self.ask("tools/list", params)
            if answer.result is None:
                raise McpError(f"the tools could not be listed, because {answer.trouble}")
            tools += _tools_in(answer.result)
            if not text_in(answer.result, "nextCursor"):
                return tools
            params = {"cursor": answer.result["nextCursor"]}
        raise McpError(f"the list of tools has more than {MOST_PAGES} pages")

    async def call(self, tool: str, arguments: str, *, repeatable: bool) -> Answer:
        params = {"name": json.dumps(tool), "arguments": arguments}
        mirrored = [("mcp-name", protocol.header_value(tool))]
        answer = await self.ask("tools/call", params, mirrored, repeatable=repeatable)
        if self.is_sessionless and answer.rejection == Rejection.HEADER_MISMATCH:
            # It was turned away, for want of headers that only the tool's schema names.
            schemas = {each["name"]: each.get("inputSchema") for each in await self.tools()}
            mirrored += _parameter_headers(schemas.get(tool), arguments)
            answer = await self.ask("tools/call", params, mirrored, repeatable=repeatable)
        return answer

    async def _ask(self, method: str, params: str, headers: Headers, repeatable: bool) -> Answer:
        spillway = None if repeatable else discard
        question = Question(f'"{secrets.token_hex(8)}"', headers, self.ends_at, self._hear, spillway)
        body = protocol.request(question.id, method, params)
        return await self.endpoint.ask(question, body, repeatable=repeatable)

    async def _hear(self, _head: Response, _event: Event, message: Members) -> None:
        """A server that has asked something waits for the reply."""
        if "id" not in message:
            return
        if text_in(message, "method") == "ping":
            await self._tell(protocol.response(message["id"], "result", "{}"))
        else:
            why = "Onceward is making this call, and has nobody to ask."
            await self._tell(protocol.error(message["id"], Rejection.METHOD_NOT_FOUND, why))

    async def _tell(self, message: bytes) -> bool:
        reply = await self.endpoint.send("POST", self.headers, message, ends_at=self.ends_at)
        reply.close()
        return reply.response is not None and reply.response.status < 300


class McpClient:
    """A `Sender` of tool calls in the form that the ledger has them."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._is_sessionless: bool | None = None
        """What the server spoke when it last gave a result."""

    async def send(
        self,
        base_url: str,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Reply:
        if request.method != "POST" or request.query or members_or_none(request.body) is None:
            return Reply(failure=Failure.UNREACHABLE, cause="it is no tool call, and its upstream speaks MCP")
        tool = protocol.tool_at(request.path)
        try:
            async with self._session(request.headers, ends_at) as session:
                answer = await session.call(tool, request.body.decode(), repeatable=repeatable)
        except McpError as error:
            self._is_sessionless = None
            return Reply(failure=Failure.UNREACHABLE, cause=str(error))
        self._is_sessionless = None if answer.result is None else session.is_sessionless
        reply = answer.as_reply()
        if repeatable and reply.response and reply.response.status != 200:
            # A lost session is a 404 too, which a probe must not take for "no such thing".
            cause = answer.trouble if answer.result is None else "the tool asked for input"
            return Reply(failure=Failure.BROKEN, cause=cause)
        return reply

    async def tools(self, headers: Headers, ends_at: float) -> list[dict[str, Any]]:
        async with self._session(headers, ends_at) as session:
            return await session.tools()

    @asynccontextmanager
    async def _session(self, headers: Headers, ends_at: float) -> AsyncIterator[_Session]:
        own = [pair for pair in headers if not protocol.is_transport_header(pair[0])]
        session = _Session(self.endpoint, own + _EVERY_MESSAGE, ends_at)
        known = self._is_sessionless
        session.is_sessionless = await session.discover() if known is None else known
        try:
            if not session.is_sessionless:
                await session.initialize()
            yield session
        finally:
            await session.close()


async def list_tools(url: str, headers: Mapping[str, str] | None = None) -> list[dict[str, Any]]:
    """A server's tools as it describes them: `name`, and any `description`, `inputSchema` and `annotations`.

    Raises `McpError`.
    """
    sender = HttpSender(time.monotonic)
    client = McpClient(Endpoint(sender, url, time.monotonic, PAGE_BYTES))
    sent = [(name.lower(), value.encode().decode("latin-1")) for name, value in (headers or {}).items()]
    try:
        return await client.tools(sent, time.monotonic() + LISTED_WITHIN_S)
    finally:
        await sender.close()


def _tools_in(page: Members) -> list[dict[str, Any]]:
    try:
        tools = json.loads(page.get("tools", ""))
    except ValueError:
        tools = None
    if isinstance(tools, list) and all(
        isinstance(each, dict) and isinstance(each.get("name"), str) for each in tools
    ):
        return tools
    raise McpError("the server's list of tools is malformed")


def _parameter_headers(schema: object, arguments: str) -> Iterator[tuple[str, str]]:
    """A header for each argument that its schema marks with `x-mcp-header`."""
    properties = schema.get("properties") if isinstance(schema, dict) else None
    members = members_or_none(arguments) or {}
    for name, value in members.items():
        part = properties.get(name) if isinstance(properties, dict) else None
        if value.startswith("{"):
            yield from _parameter_headers(part, value)
        elif isinstance(part, dict) and isinstance(part.get("x-mcp-header"), str) and value != "null":
            text = text_in(members, name)
            yield f"mcp-param-{part['x-mcp-header']}", protocol.header_value(value if text is None else text)
