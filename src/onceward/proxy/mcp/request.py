"""The state of one HTTP request to an MCP upstream, shared by all the code that serves it.

It also tracks the JSON-RPC requests that this process is serving, so that a `notifications/cancelled`, which
arrives in an HTTP request of its own, can find the request that it refers to.
"""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from starlette.types import Send

from onceward.engine.engine import Engine
from onceward.model.messages import Headers, Request, header
from onceward.policy.schema import Upstream
from onceward.proxy.caller_request import CallerRequest
from onceward.rules.identity.credentials import with_credentials
from onceward.rules.signatures import with_name_headers
from onceward.upstream.mcp.endpoint import McpEndpoint
from onceward.upstream.mcp.hints import HintCache
from onceward.upstream.mcp.transport import McpTransport
from onceward.wire import mcp

RunningRequests = dict[str, asyncio.Future[None] | None]
"""The JSON-RPC requests that this process is serving, by `McpRequest.request_name`.

A tool call that the engine is handling has a future, which is cancelled if the client gives up. A request
whose cancellation should go on to the server has None.
"""

_PER_REQUEST_HEADER = re.compile(
    r"(mcp-(?!session-id)|content-|accept|x-b3-|x-datadog-|x-envoy-).*"
    r"|b3|baggage|cf-ray|date|forwarded|last-event-id|prefer|via|x-forwarded-for|x-real-ip|x-request-start"
    r"|(.*-)?(trace\w*|span(id)?|request-id|correlation|idempotency"
    r"|retry|attempt|timeout|timestamp|nonce)(-.*)?"
)
"""Matches the headers that may differ between one client's requests, such as those for tracing."""


@dataclass(slots=True)
class McpRequest:
    """One HTTP request from an MCP client, with the means to forward it and to answer it."""

    engine: Engine
    upstream: Upstream
    http: CallerRequest
    """The request's caller, path and headers."""
    method: str
    query: str
    gone: asyncio.Future[None]
    """This future completes when the client hangs up."""
    send: Send
    running: RunningRequests

    @property
    def endpoint(self) -> McpEndpoint:
        return self._transport.endpoint

    @property
    def hints(self) -> HintCache:
        return self._transport.hints

    def tool_list_key(self) -> str:
        """Return the key under which this client's list of tools is cached.

        A server may show each client different tools, so the key is a digest of all that the list could
        depend on: the caller, the query, the session and the other lasting headers.
        """
        headers = [pair for pair in self.http.forwarded_headers if _may_affect_tool_list(pair[0])]
        return sha256(repr((self.http.caller, self.query, sorted(headers))).encode()).hexdigest()

    def upstream_headers(self) -> Headers:
        """Return the headers to send to the server, with the policy's credentials added.

        The client's `Content-…` headers are replaced, so that the server reads the body as the proxy did. The
        response is asked for uncompressed, because the proxy reads that too.
        """
        headers = [
            pair
            for pair in self.http.forwarded_headers
            if not pair[0].startswith(("content-", "accept-encoding"))
        ]
        headers.append(("accept-encoding", "identity"))
        if self.method == "POST":
            headers.append(mcp.JSON_TYPE)
        request = with_credentials(self.upstream, Request(self.method, "", "", headers, b""), [])
        return with_name_headers(
            self.upstream, request, caller=self.http.caller, workflow=self.http.workflow
        ).headers

    def request_name(self, request_id: str) -> str:
        """Return a name for a JSON-RPC request that its cancellation can compute too.

        The name is stored with the call. It is a digest, so it does not reveal the session's id.
        """
        parts = (self.upstream.name, self.http.caller, self._client_scope, request_id)
        return sha256("\n".join(parts).encode()).hexdigest()[:32]

    @property
    def has_client_scope(self) -> bool:
        """Whether a session or a workflow separates this client's request ids from other clients'."""
        return bool(self._client_scope)

    @contextmanager
    def track(self, request_id: str, given_up: asyncio.Future[None] | None = None) -> Iterator[None]:
        """List a JSON-RPC request in `running` for the duration of the block."""
        name = self.request_name(request_id)
        self.running[name] = given_up
        try:
            yield
        finally:
            self.running.pop(name, None)

    @contextmanager
    def track_tool_call(self, request_id: str) -> Iterator[asyncio.Future[None]]:
        """Like `track`, but yield a future that is done once the client has hung up or cancelled."""
        given_up: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        def give_up(_: object) -> None:
            given_up.cancel()

        self.gone.add_done_callback(give_up)
        try:
            with self.track(request_id, given_up):
                yield given_up
        finally:
            self.gone.remove_done_callback(give_up)

    @property
    def _transport(self) -> McpTransport:
        transport = self.engine.transports[self.upstream.name]
        assert isinstance(transport, McpTransport)
        return transport

    @property
    def _client_scope(self) -> str:
        """What the client's request ids are unique within: its session, or else its workflow."""
        headers = self.http.headers
        return header(headers, mcp.SESSION_HEADER) or self.http.prefix or header(headers, "onceward-workflow")


@lru_cache(maxsize=256)
def _may_affect_tool_list(header_name: str) -> bool:
    """Whether a server might list other tools for another value of this header."""
    return not _PER_REQUEST_HEADER.fullmatch(header_name)
