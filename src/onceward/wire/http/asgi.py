"""Helpers for an ASGI application: reading a request's body, writing a response, and noticing a hang-up.

They convert between ASGI's messages and Onceward's own `Headers` and `Response`, and work on any ASGI server.
"""

import asyncio
from collections.abc import AsyncIterator

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from onceward.model.messages import Headers, Response, header
from onceward.model.refusals import Code, Refusal

GONE = "onceward.gone"
"""The key in the ASGI scope for a future that completes when the caller hangs up.

Onceward's own server provides the future at no cost. On any other server, `run_watching_for_hang_up` does.
"""
BODYLESS_STATUSES = (204, 304)


def headers_of(scope: Scope) -> Headers:
    return [(name.decode("latin-1"), value.decode("latin-1")) for name, value in scope["headers"]]


class Body:
    """Reads a request's body, holding it in memory only up to a limit.

    Reading raises `ClientDisconnect` if the caller hangs up before the body's end.
    """

    def __init__(self, receive: Receive, headers: Headers) -> None:
        self._receive = receive
        self.declared_bytes = int(header(headers, "content-length") or 0)
        """The request's `Content-Length`, or 0 if it has none."""
        self._chunks: list[bytes] = []
        self._size_bytes = 0
        self._has_more = True

    async def within(self, limit_bytes: int) -> bytes | None:
        """Return the whole body, or None if it is longer than the limit. `stream` can then still read it."""
        if self.declared_bytes > limit_bytes:
            return None
        while self._has_more and self._size_bytes <= limit_bytes:
            self._chunks.append(await self._receive_chunk())
            self._size_bytes += len(self._chunks[-1])
        if self._size_bytes > limit_bytes:
            return None
        self._chunks = [b"".join(self._chunks)]
        return self._chunks[0]

    async def whole(self, limit_bytes: int, limit_name: str) -> bytes:
        """Return the whole body, or raise a `too_large` refusal that calls the limit `limit_name`."""
        body = await self.within(limit_bytes)
        if body is None:
            raise Refusal(
                Code.TOO_LARGE,
                f"Nothing was sent: the body is longer than {limit_name}, {limit_bytes} bytes.",
            )
        return body

    async def stream(self) -> AsyncIterator[bytes]:
        """Yield the body from its start, including any part that `within` has already read."""
        while self._chunks:
            yield self._chunks.pop(0)
        while self._has_more:
            yield await self._receive_chunk()

    async def _receive_chunk(self) -> bytes:
        message = await self._receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        self._has_more = message.get("more_body", False)
        chunk: bytes = message.get("body", b"")
        return chunk


def caller_gone(scope: Scope) -> asyncio.Future[None]:
    """Return the future that completes when the caller hangs up.

    The future is shared by all the requests on a connection, so it must not be cancelled.
    """
    gone: asyncio.Future[None] = scope[GONE]
    return gone


async def run_watching_for_hang_up(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Run the application for one request, with `GONE` added to the scope.

    Plain ASGI reports a hang-up as a message after the request's body, so a task has to keep receiving.
    """
    gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    messages: asyncio.Queue[Message] = asyncio.Queue(maxsize=1)
    is_answered = False

    async def keep_receiving() -> None:
        while (message := await receive())["type"] != "http.disconnect":
            if not is_answered:
                await messages.put(message)
        gone.set_result(None)
        while True:
            await messages.put(message)

    async def send_and_discard_the_rest(message: Message) -> None:
        """A server may not finish a response until the body's unread part has been taken from it."""
        nonlocal is_answered
        if message["type"] == "http.response.body" and not message.get("more_body"):
            is_answered = True
            if messages.full():
                messages.get_nowait()
        await send(message)

    receiving = asyncio.create_task(keep_receiving())
    try:
        await app({**scope, GONE: gone}, messages.get, send_and_discard_the_rest)
    finally:
        receiving.cancel()


async def start_response(send: Send, status: int, headers: Headers) -> None:
    raw = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": raw})


async def respond(send: Send, response: Response, *, to_head: bool = False) -> None:
    """Write a whole response, with a `Content-Length` that fits its body.

    With `to_head`, the response answers a HEAD request, and keeps the length that its headers give.
    """
    headers = response.headers
    if not to_head:
        headers = [pair for pair in headers if pair[0] != "content-length"]
        if response.status not in BODYLESS_STATUSES:
            headers.append(("content-length", str(len(response.body))))
    await start_response(send, response.status, headers)
    body = b"" if response.status in BODYLESS_STATUSES else response.body
    await send({"type": "http.response.body", "body": body})
