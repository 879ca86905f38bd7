"""One HTTP request to an MCP upstream, and what the parts that serve it share."""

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
from onceward.rules.signatures import named
from onceward.upstream.mcp.endpoint import McpEndpoint
from onceward.upstream.mcp.hints import HintCache
from onceward.upstream.mcp.transport import McpTransport
from onceward.wire import mcp

RunningRequests = dict[str, asyncio.Future[None] | None]
"""This process's, by `request_name`. A write has a future, which is cancelled if its caller gives up."""

_OF_ONE_REQUEST = re.compile(
    r"(mcp-(?!session-id)|content-|accept|x-b3-|x-datadog-|x-envoy-).*"
    r"|b3|baggage|cf-ray|date|forwarded|last-event-id|prefer|via|x-forwarded-for|x-real-ip|x-request-start"
    r"|(.*-)?(trace\w*|span(id)?|request-id|correlation|idempotency"
    r"|retry|attempt|timeout|timestamp|nonce)(-.*)?"
)


@lru_cache(maxsize=256)
def _may_choose_a_list(header_name: str) -> bool:
    """Any header may, but for those that change with each request of one client."""
    return not _OF_ONE_REQUEST.fullmatch(header_name)


@dataclass(slots=True)
class McpRequest:
    engine: Engine
    upstream: Upstream
    incoming: CallerRequest
    method: str
    query: str
    gone: asyncio.Future[None]
    send: Send
    requests: RunningRequests

    @property
    def endpoint(self) -> McpEndpoint:
        return self._transport.endpoint

    @property
    def hints(self) -> HintCache:
        return self._transport.hints

    def audience(self) -> str:
        """A digest of what a server may choose its list of tools by: caller, query, session, headers."""
        headers = [pair for pair in self.incoming.forwarded if _may_choose_a_list(pair[0])]
        return sha256(repr((self.incoming.caller, self.query, sorted(headers))).encode()).hexdigest()

    def headers(self) -> Headers:
        """As the server gets them. They say nothing of a body but what the proxy itself has read."""
        headers = [
            pair
            for pair in self.incoming.forwarded
            if not pair[0].startswith(("content-", "accept-encoding"))
        ]
        headers.append(("accept-encoding", "identity"))
        if self.method == "POST":
            headers.append(mcp.JSON_TYPE)
        request = with_credentials(self.upstream, Request(self.method, "", "", headers, b""), [])
        return named(
            self.upstream, request, caller=self.incoming.caller, workflow=self.incoming.workflow
        ).headers

    def request_name(self, request_id: str) -> str:
        """What a request has in common with its cancellation. It gives away no session's id."""
        parts = (self.upstream.name, self.incoming.caller, self._conversation, request_id)
        return sha256("\n".join(parts).encode()).hexdigest()[:32]

    @property
    def is_told_apart(self) -> bool:
        """Whether anything separates this client's request ids from every other client's."""
        return bool(self._conversation)

    @contextmanager
    def running(self, request_id: str, given_up: asyncio.Future[None] | None = None) -> Iterator[None]:
        name = self.request_name(request_id)
        self.requests[name] = given_up
        try:
            yield
        finally:
            self.requests.pop(name, None)

    @contextmanager
    def running_write(self, request_id: str) -> Iterator[asyncio.Future[None]]:
        """Gives a future that is done once the caller has hung up or cancelled."""
        given_up: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        def give_up(_: object) -> None:
            given_up.cancel()

        self.gone.add_done_callback(give_up)
        try:
            with self.running(request_id, given_up):
                yield given_up
        finally:
            self.gone.remove_done_callback(give_up)

    @property
    def _transport(self) -> McpTransport:
        transport = self.engine.transports[self.upstream.name]
        assert isinstance(transport, McpTransport)
        return transport

    @property
    def _conversation(self) -> str:
        headers = self.incoming.headers
        return (
            header(headers, mcp.SESSION_HEADER)
            or self.incoming.prefix
            or header(headers, "onceward-workflow")
        )
