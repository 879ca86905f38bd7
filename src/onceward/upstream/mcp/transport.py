"""Onceward's own MCP client, for calls outside a client's session: queued writes, resends, probes and undos.

It speaks revision 2026-07-28 if the server does, and otherwise opens a session for each call. It offers the
server no capabilities, so a tool that needs a person's input cannot finish here.
"""

import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from onceward.model.messages import Headers, Request
from onceward.model.replies import Failure, Reply
from onceward.upstream.mcp.endpoint import McpEndpoint
from onceward.upstream.mcp.hints import HintCache
from onceward.upstream.mcp.session import McpError, McpSession, Tool
from onceward.upstream.sender import HttpSender
from onceward.upstream.transport import HttpTransport
from onceward.wire import mcp
from onceward.wire.json_members import members_or_none

LIST_TOOLS_TIMEOUT_S = 60.0
MAX_PAGE_BYTES = 64 * 2**20


class McpTransport:
    """The `Transport` for an MCP upstream. It takes a tool call as the ledger stores it: `POST /TOOL`.

    It also holds the endpoint and the hint cache that the MCP door uses for this upstream.
    """

    def __init__(self, endpoint: McpEndpoint) -> None:
        self.endpoint = endpoint
        self.hints = HintCache(endpoint.clock)
        self._is_sessionless: bool | None = None
        """Whether the server spoke 2026-07-28 for the last result. With None, the next call asks."""

    async def send(
        self,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Reply:
        if request.method != "POST" or members_or_none(request.body) is None:
            return Reply(failure=Failure.UNREACHABLE, cause="it is no tool call, and its upstream speaks MCP")
        tool = mcp.tool_of_path(request.path)
        try:
            async with self._session(request.headers, request.query, ends_at) as session:
                response = await session.call_tool(tool, request.body.decode(), repeatable=repeatable)
        except McpError as error:  # Only the handshake raises, so the call was not sent.
            self._is_sessionless = None
            reply = Reply(failure=Failure.UNREACHABLE, cause=str(error))
            reply.is_local_fault, reply.underlying = (
                error.response.is_local_fault,
                error.response.http_response,
            )
            return reply
        self._is_sessionless = None if response.result is None else session.is_sessionless
        reply = response.as_reply()
        if repeatable and reply.response and reply.response.status != 200:
            # A read's error becomes a failure, or a probe could take a lost session's 404 for "absent".
            return Reply(
                failure=Failure.BROKEN, cause=response.why_no_result, underlying=response.http_response
            )
        return reply

    async def tools(self, headers: Headers, ends_at: float) -> list[Tool]:
        async with self._session(headers, "", ends_at) as session:
            return [tool async for tool in session.tools()]

    @asynccontextmanager
    async def _session(self, headers: Headers, query: str, ends_at: float) -> AsyncIterator[McpSession]:
        """Open a session for the duration of the block. Raises `McpError` if the handshake fails."""
        session = McpSession.unopened(self.endpoint, headers, query, ends_at)
        known = self._is_sessionless
        session.is_sessionless = await session.speaks_sessionless() if known is None else known
        try:
            if not session.is_sessionless:
                await session.initialize()
            yield session
        finally:
            await session.close()


async def list_tools(url: str, headers: Mapping[str, str] | None = None) -> list[Tool]:
    """Connect to the MCP server at a URL, and return all the tools that it lists. Raises `McpError`."""
    sender = HttpSender(time.monotonic)
    client = McpTransport(McpEndpoint(HttpTransport(sender, url), url, time.monotonic, MAX_PAGE_BYTES))
    encoded = [(name.lower(), value.encode().decode("latin-1")) for name, value in (headers or {}).items()]
    try:
        return await client.tools(encoded, time.monotonic() + LIST_TOOLS_TIMEOUT_S)
    finally:
        await sender.close()
