"""Stands in front of every upstream, and hands a marked request to the fault that is waiting for it.

A drill's agent marks its calls with a header, which the proxy passes on and the relay takes off. So many
trials can share one relay, and whatever is not marked, such as a probe, goes through unharmed.
"""

import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web

from onceward.model.messages import Request, Response, end_to_end, header, without_headers
from onceward.policy.schema import Policy, Upstream
from onceward.rules.signatures import with_signature
from onceward.upstream.sender import Sender

MARK_HEADER = "drill-call"
LARGEST_BODY_BYTES = 2**29
"""The most that a policy's limits allow."""

_SHUTDOWN_GRACE_S = 0.05
_HEADER_LINE_BYTES = 64 * 1024
_NONCE = re.compile(r';nonce="([^"]*)"')


class InterceptedRequest:
    """A request that goes nowhere, and gets no reply, until a fault says so."""

    def __init__(self, forward: Callable[[], Awaitable[Response | None]]) -> None:
        self._forward = forward
        self._replies: list[Response | None] = []
        self.reply: asyncio.Future[Response | None] = asyncio.get_running_loop().create_future()

    async def deliver(self) -> None:
        """Send it to the upstream, and keep the reply."""
        self._replies.append(await self._forward())

    def answer(self) -> None:
        """Pass on the reply to its first delivery."""
        self.reply.set_result(self._replies[0])

    def drop(self) -> None:
        """Break the connection that it came on."""
        self.reply.set_result(None)


class Relay:
    def __init__(self, policy: Policy, sender: Sender) -> None:
        self._policy = policy
        self._sender = sender
        self._url = ""
        self._awaited: dict[str, asyncio.Future[InterceptedRequest]] = {}
        self.deliveries: Counter[str] = Counter()
        """How often the upstream was sent the call with each mark."""

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        server = web.Server(
            self._handle,
            access_log=None,
            auto_decompress=False,
            max_line_size=_HEADER_LINE_BYTES,
            max_field_size=_HEADER_LINE_BYTES,
        )
        runner = web.ServerRunner(server, shutdown_timeout=_SHUTDOWN_GRACE_S)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
            self._url = f"http://127.0.0.1:{runner.addresses[0][1]}"
            yield
        finally:
            await runner.cleanup()

    def url_of(self, upstream: str) -> str:
        return f"{self._url}/{upstream}"

    def intercept(self, mark: str) -> asyncio.Future[InterceptedRequest]:
        """The next request with this mark."""
        self._awaited[mark] = asyncio.get_running_loop().create_future()
        return self._awaited[mark]

    async def _handle(self, incoming: web.BaseRequest) -> web.Response:
        path, _, query = incoming.raw_path.partition("?")
        upstream, slash, rest = path[1:].partition("/")
        if upstream not in self._policy.upstreams:
            return web.Response(status=404)
        try:
            body = await incoming.content.read()
        except ConnectionError:
            return _passed_on(incoming, None)
        headers = [(k.decode("latin-1").lower(), v.decode("latin-1")) for k, v in incoming.raw_headers]
        kept = without_headers(end_to_end(headers), {MARK_HEADER, "host", "content-length"})
        mark = header(headers, MARK_HEADER)
        request = Request(incoming.method, slash + rest, query, kept, body)
        forward = partial(self._forward, upstream, request, mark)
        if awaited := self._awaited.pop(mark, None):
            awaited.set_result(intercepted := InterceptedRequest(forward))
            return _passed_on(incoming, await intercepted.reply)
        return _passed_on(incoming, await forward())

    async def _forward(self, upstream: str, request: Request, mark: str) -> Response | None:
        self.deliveries[mark] += 1
        reply = await self._sender.send(
            self._policy.upstreams[upstream].url,
            _signed_anew(self._policy.upstreams[upstream], request),
            ends_at=time.monotonic() + self._policy.longest_timeout,
            buffer_bytes=LARGEST_BODY_BYTES,
        )
        reply.close()
        return None if reply.failure or reply.rest else reply.response


def _signed_anew(upstream: Upstream, request: Request) -> Request:
    """The proxy's signature names the relay as its target, which the upstream would refuse."""
    nonce = _NONCE.search(header(request.headers, "signature-input"))
    return with_signature(upstream, request, time.time(), nonce[1] if nonce else None)


def _passed_on(incoming: web.BaseRequest, response: Response | None) -> web.Response:
    if response is None:
        if incoming.transport:
            incoming.transport.abort()
        return web.Response()  # aiohttp wants one even with no connection to send it on.
    headers = [
        (name, value.encode("latin-1").decode(errors="replace"))
        for name, value in without_headers(response.headers, {"content-length"})
    ]
    return web.Response(status=response.status, headers=headers, body=response.body)
