"""The requests that Onceward makes of an MCP server, in a session of its own or in a caller's."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from onceward.model.messages import Headers, Response, header
from onceward.model.replies import Failure
from onceward.upstream.mcp import rejections
from onceward.upstream.mcp.endpoint import McpEndpoint
from onceward.upstream.mcp.rpc import RpcRequest, RpcResponse, discard_overflow
from onceward.wire import mcp
from onceward.wire.json_members import Members, join_members, members_or_none, text_in
from onceward.wire.mcp import ErrorCode
from onceward.wire.sse import SseEvent

CLOSED_WITHIN_S = 2.0
MOST_PAGES = 1000
LIST_TIMEOUT_S = 5.0
"""For a list that a call is waiting on."""
MOST_ROUNDS = 100
FIRST_ROUND_PAUSE_S = 0.05
LONGEST_ROUND_PAUSE_S = 1.0

Tool = dict[str, Any]
"""As its server lists it: `name`, and any `description`, `inputSchema` and `annotations`."""

_WHO = {"name": "onceward", "version": "1"}
_INITIALIZE = json.dumps(
    {"protocolVersion": mcp.LAST_SESSION_REVISION, "capabilities": {}, "clientInfo": _WHO}
)
_INITIALIZED = b'{"jsonrpc":"2.0","method":"notifications/initialized"}'
_META = {"io.modelcontextprotocol/clientCapabilities": {}, "io.modelcontextprotocol/clientInfo": _WHO}
_EVERY_MESSAGE = [mcp.JSON_TYPE, ("accept", "application/json, text/event-stream")]


class McpError(Exception):
    """A session could not be opened, or the tools could not be listed. Its text is a clause that says why."""

    def __init__(self, cause: str, failure: Failure | None = None) -> None:
        super().__init__(cause)
        self.failure = failure


@dataclass(slots=True)
class McpSession:
    endpoint: McpEndpoint
    headers: Headers
    query: str
    ends_at: float
    is_sessionless: bool = False
    sessionless_revision: str = mcp.SESSIONLESS_REVISION

    @classmethod
    def unopened(cls, endpoint: McpEndpoint, headers: Headers, query: str, ends_at: float) -> Self:
        """It takes over those of `headers` that belong to no session or message, such as credentials."""
        own = [pair for pair in headers if not mcp.is_transport_header(pair[0])]
        return cls(endpoint, own + _EVERY_MESSAGE, query, ends_at)

    @classmethod
    def of_caller(
        cls, endpoint: McpEndpoint, headers: Headers, query: str, ends_at: float, *, is_sessionless: bool
    ) -> Self:
        """The session in which a message with these headers goes. It is the caller's to close."""
        session = cls.unopened(endpoint, headers, query, ends_at)
        session.is_sessionless = is_sessionless
        if not is_sessionless:
            kept = (mcp.SESSION_HEADER, mcp.REVISION_HEADER)
            session.headers += [pair for pair in headers if pair[0] in kept]
        return session

    async def discover(self) -> bool:
        """Whether the server speaks 2026-07-28."""
        answer = await replace(self, is_sessionless=True)._ask("server/discover", {})
        if answer.failure in (Failure.UNREACHABLE, Failure.TIMEOUT):
            raise McpError(answer.trouble)
        return f'"{mcp.SESSIONLESS_REVISION}"' in (answer.result or {}).get("supportedVersions", "")

    async def initialize(self) -> None:
        answer = await self._request("initialize", _INITIALIZE, self._with_new_keys(), repeatable=True)
        revision = text_in(answer.result or {}, "protocolVersion")
        if answer.head is None or revision is None:
            raise McpError(f"no MCP session could be opened, because {answer.trouble}")
        self.headers = [*self.headers, (mcp.REVISION_HEADER, mcp.header_value(revision))]
        if session_id := header(answer.head.headers, mcp.SESSION_HEADER):
            self.headers.append((mcp.SESSION_HEADER, session_id))
        if not await self._tell(_INITIALIZED):
            raise McpError("no MCP session could be opened, because the server broke off the handshake")

    async def close(self) -> None:
        if header(self.headers, mcp.SESSION_HEADER):
            ends_at = self.endpoint.clock() + CLOSED_WITHIN_S
            reply = await self.endpoint.send(
                "DELETE", self.query, self._with_new_keys(), b"", ends_at=ends_at, repeatable=True
            )
            reply.close()

    async def tools(self) -> AsyncIterator[Tool]:
        """Holds one page at a time. Raises `McpError`."""
        params: Members = {}
        for _ in range(MOST_PAGES):
            answer = await self._ask("tools/list", params)
            if answer.code == ErrorCode.METHOD_NOT_FOUND and not params:
                return  # The server offers no tools.
            if answer.result is None:
                raise McpError(f"the tools could not be listed, because {answer.trouble}", answer.failure)
            for tool in tools_in(answer.result):
                yield tool
            if not text_in(answer.result, "nextCursor"):
                return
            params = {"cursor": answer.result["nextCursor"]}
        raise McpError(f"the list of tools has more than {MOST_PAGES} pages")

    async def call(self, tool: str, arguments: str, *, repeatable: bool) -> RpcResponse:
        """Follow a call to its last round. It never raises, since the tool may have acted."""
        params = {"name": json.dumps(tool), "arguments": arguments}
        mirrored = [("mcp-name", mcp.header_value(tool))]
        answer = await self._ask("tools/call", params, mirrored, repeatable=repeatable)
        is_mismatch = self.is_sessionless and answer.is_400_with(ErrorCode.HEADER_MISMATCH)
        # It goes again only if the tool's schema names headers that it lacked, which explains the error.
        if is_mismatch and (lacking := list(_parameter_headers(await self._schema_of(tool), arguments))):
            mirrored += lacking
            answer = await self._ask("tools/call", params, mirrored, repeatable=repeatable)
        if answer.asks_for_input:
            return await self._continue(answer, params, mirrored, repeatable)
        sent = self._headers_for("tools/call", mirrored)
        return answer if repeatable else await self.checked_against_list(answer, tool, arguments, sent)

    async def checked_against_list(
        self, answer: RpcResponse, tool: str, arguments: str, sent: Headers
    ) -> RpcResponse:
        """The answer, marked as a rejection if it claims to be one and the server's list of tools agrees.

        `sent` are the call's headers.
        """
        if answer.rejection or answer.had_begun or (text := answer.error_text) is None:
            return answer
        if answer.is_400_with(ErrorCode.UNSUPPORTED_REVISION) and await self._lacks_revision(sent):
            return replace(answer, rejection="it does not speak that revision of the protocol")
        if answer.is_400_with(ErrorCode.HEADER_MISMATCH) and await self._lacks_header(tool, arguments, sent):
            return replace(answer, rejection="the call's headers do not repeat its body")
        is_unknown = rejections.claims_unknown_tool(text, tool)
        is_invalid = rejections.claims_bad_arguments(text, tool)
        if not (is_unknown or is_invalid or answer.code == ErrorCode.METHOD_NOT_FOUND):
            return answer
        has_tools, listed = False, None
        try:
            async for each in self._for_a_list().tools():
                has_tools, listed = True, each if each["name"] == tool else listed
        except McpError:
            return answer
        if listed is None and (is_unknown or (answer.code == ErrorCode.METHOD_NOT_FOUND and not has_tools)):
            return replace(answer, rejection="it has no such tool")
        if listed and is_invalid and rejections.breaks_schema(arguments, listed.get("inputSchema")):
            return replace(answer, rejection="the arguments do not fit the tool's schema")
        return answer

    async def _continue(
        self, answer: RpcResponse, params: Members, mirrored: Headers, repeatable: bool
    ) -> RpcResponse:
        """Echo each round's `requestState`. The tool has begun, so no later refusal proves anything."""
        pause_s = FIRST_ROUND_PAUSE_S
        for _ in range(MOST_ROUNDS):
            asked = answer.result or {}
            if members_or_none(asked.get("inputRequests", "")) or text_in(asked, "requestState") is None:
                return RpcResponse(
                    failure=Failure.BROKEN, cause="the tool asked for input, with no client to ask"
                )
            if self.endpoint.clock() + pause_s >= self.ends_at:
                return RpcResponse(
                    failure=Failure.TIMEOUT, cause="the tool did not finish its rounds in time"
                )
            await asyncio.sleep(pause_s)
            pause_s = min(pause_s * 2, LONGEST_ROUND_PAUSE_S)
            echoed = params | {"requestState": asked["requestState"]}
            answer = await self._ask("tools/call", echoed, mirrored, repeatable=repeatable)
            if answer.rejection or answer.failure is Failure.UNREACHABLE:
                return RpcResponse(
                    failure=Failure.BROKEN, cause=f"the tool had begun, and then {answer.trouble}"
                )
            if not answer.asks_for_input:
                return answer
        return RpcResponse(
            failure=Failure.BROKEN, cause=f"the tool had not finished after {MOST_ROUNDS} rounds"
        )

    async def _lacks_revision(self, sent: Headers) -> bool:
        """Whether the server refuses a request of that revision in which no tool has a part."""
        session = replace(self._for_a_list(), sessionless_revision=header(sent, mcp.REVISION_HEADER))
        return (await session._ask("tools/list", {})).code == ErrorCode.UNSUPPORTED_REVISION

    async def _lacks_header(self, tool: str, arguments: str, sent: Headers) -> bool:
        """Whether the call lacked a header that 2026-07-28 demands, or had another value in it."""
        if not self.is_sessionless:
            return False
        if not all(header(sent, name) for name in (mcp.REVISION_HEADER, "mcp-method", "mcp-name")):
            return True
        demanded = _parameter_headers(await self._for_a_list()._schema_of(tool), arguments)
        return any(header(sent, name) != value for name, value in demanded)

    async def _schema_of(self, tool: str) -> object:
        try:
            schemas = [each.get("inputSchema") async for each in self.tools() if each["name"] == tool]
        except McpError:
            return None
        return schemas[-1] if schemas else None

    def _for_a_list(self) -> Self:
        return replace(self, ends_at=min(self.ends_at, self.endpoint.clock() + LIST_TIMEOUT_S))

    async def _ask(
        self, method: str, params: Members, mirrored: Headers | None = None, *, repeatable: bool = True
    ) -> RpcResponse:
        if self.is_sessionless:
            params = params | {"_meta": json.dumps({mcp.REVISION_META: self.sessionless_revision} | _META)}
        return await self._request(
            method, join_members(params), self._headers_for(method, mirrored or []), repeatable
        )

    def _headers_for(self, method: str, mirrored: Headers) -> Headers:
        """`mirrored` are the headers in which 2026-07-28 repeats parts of the body."""
        headers = self.headers if method == "tools/call" else self._with_new_keys()
        if not self.is_sessionless:
            return headers
        revision = (mcp.REVISION_HEADER, self.sessionless_revision)
        return [*headers, revision, ("mcp-method", method), *mirrored]

    def _with_new_keys(self) -> Headers:
        return self.endpoint.with_new_keys(self.headers)

    async def _request(self, method: str, params: str, headers: Headers, repeatable: bool) -> RpcResponse:
        overflow = None if repeatable else discard_overflow
        request_id = f'"{secrets.token_hex(8)}"'
        question = RpcRequest(request_id, self.query, headers, self.ends_at, self._hear, overflow)
        body = mcp.request(request_id, method, params)
        return await self.endpoint.ask(question, body, repeatable=repeatable)

    async def _hear(self, _head: Response, _event: SseEvent, message: Members) -> None:
        """A server that has asked something waits for the reply."""
        if "id" not in message:
            return
        if text_in(message, "method") == "ping":
            await self._tell(mcp.response(message["id"], "result", "{}"))
        else:
            why = "Onceward is making this call, and has nobody to ask."
            await self._tell(mcp.error(message["id"], ErrorCode.METHOD_NOT_FOUND, why))

    async def _tell(self, message: bytes) -> bool:
        reply = await self.endpoint.send(
            "POST", self.query, self._with_new_keys(), message, ends_at=self.ends_at, repeatable=True
        )
        reply.close()
        return reply.response is not None and reply.response.status < 300


def tools_in(page: Members) -> list[Tool]:
    """Raises `McpError`."""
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
            yield (
                f"mcp-param-{part['x-mcp-header'].lower()}",
                mcp.header_value(value if text is None else text),
            )
