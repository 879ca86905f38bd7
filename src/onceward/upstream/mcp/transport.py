"""Onceward's own MCP client, for the calls that have no caller: queued ones, resends, probes and undos.

It speaks 2026-07-28 where the server does, and otherwise opens a session for each call. It offers no
capabilities, so a tool that needs a person's input cannot finish here.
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

LISTED_WITHIN_S = 60.0
PAGE_BYTES = 64 * 2**20


class McpTransport:
    """A `Transport` for tool calls, which it takes in the form in which the ledger stores them."""

    def __init__(self, endpoint: McpEndpoint) -> None:
        self.endpoint = endpoint
        self.hints = HintCache(endpoint.clock)
        self._is_sessionless: bool | None = None
        """What the server spoke when it last gave a result."""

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
                answer = await session.call(tool, request.body.decode(), repeatable=repeatable)
        except McpError as error:  # Only the handshake raises, so the call was not sent.
            self._is_sessionless = None
            return Reply(failure=Failure.UNREACHABLE, cause=str(error))
        self._is_sessionless = None if answer.result is None else session.is_sessionless
        reply = answer.as_reply()
        if repeatable and reply.response and reply.response.status != 200:
            # A lost session is a 404 too, which a probe must not take for "no such thing".
            return Reply(failure=Failure.BROKEN, cause=answer.trouble)
        return reply

    async def tools(self, headers: Headers, ends_at: float) -> list[Tool]:
        async with self._session(headers, "", ends_at) as session:
            return [tool async for tool in session.tools()]

    @asynccontextmanager
    async def _session(self, headers: Headers, query: str, ends_at: float) -> AsyncIterator[McpSession]:
        session = McpSession.unopened(self.endpoint, headers, query, ends_at)
        known = self._is_sessionless
        session.is_sessionless = await session.discover() if known is None else known
        try:
            if not session.is_sessionless:
                await session.initialize()
            yield session
        finally:
            await session.close()


async def list_tools(url: str, headers: Mapping[str, str] | None = None) -> list[Tool]:
    """Raises `McpError`."""
    sender = HttpSender(time.monotonic)
    client = McpTransport(McpEndpoint(HttpTransport(sender, url), url, time.monotonic, PAGE_BYTES))
    sent = [(name.lower(), value.encode().decode("latin-1")) for name, value in (headers or {}).items()]
    try:
        return await client.tools(sent, time.monotonic() + LISTED_WITHIN_S)
    finally:
        await sender.close()
