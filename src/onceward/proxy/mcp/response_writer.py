"""The way back to a client, for one request: plain JSON, unless something has to go before the answer."""

import asyncio

from starlette.types import Send

from onceward.model.messages import Headers, Response
from onceward.wire import mcp
from onceward.wire.http.asgi import respond, start_response
from onceward.wire.sse import SseEvent

_STREAM_HEADERS = [
    ("content-type", "text/event-stream"),
    ("cache-control", "no-cache, no-transform"),
    ("x-accel-buffering", "no"),
]
_NOT_RELAYED = ("content-", "onceward-", "cache-control", "x-accel-buffering", "location")
"""A client that followed a redirect would go around the proxy."""
_ON_ONE_LINE = bytes.maketrans(b"\r\n", b"  ")


def relayable_headers(headers: Headers) -> Headers:
    return [pair for pair in headers if not pair[0].startswith(_NOT_RELAYED)]


class ResponseWriter:
    def __init__(self, send: Send, request_id: str) -> None:
        self._send = send
        self._request_id = request_id
        self._chunks: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._writer: asyncio.Task[None] | None = None
        self._long_ending: bytes | None = None
        """Set once a long result has begun: what closes it."""
        self._is_closed = False

    def pass_on(self, event: SseEvent, headers: Headers) -> None:
        """Never waits, since a client that has stopped reading must not hold up a write."""
        self._put(event.encode(), _STREAM_HEADERS, headers)

    async def pass_long_result(self, piece: bytes, headers: Headers, patience_s: float) -> None:
        """The next piece of a result's long members. A client that does not take it in time is cut off."""
        piece = piece.translate(_ON_ONE_LINE)
        if self._long_ending is None:
            start, self._long_ending = (b"event: message\ndata: ", b"}\n\n") if self._writer else (b"", b"}")
            piece = start + mcp.response(self._request_id, "result", "{")[:-1] + piece
        self._put(piece, [mcp.JSON_TYPE], headers)
        try:
            async with asyncio.timeout(patience_s):
                if not self._is_closed:
                    await self._chunks.join()
        except TimeoutError:
            self.close()

    async def end_long_result(self, rest: str, headers: Headers) -> None:
        """`rest` is the result without its long members. Until this, the client has no whole message."""
        if self._long_ending is None:
            await self.result(rest, headers)
        else:
            members = rest.encode().translate(_ON_ONE_LINE)[1:]
            await self._end((b"" if members == b"}" else b",") + members + self._long_ending)

    def give_up_long_result(self) -> None:
        """Nothing else can follow a result that has begun, so the client sees its response cut off."""
        if self._long_ending is not None:
            self.close()

    async def result(self, result: str, headers: Headers) -> None:
        await self._finish(200, headers, mcp.response(self._request_id, "result", result))

    async def error(self, error: str, status: int, headers: Headers) -> None:
        await self._finish(status, headers, mcp.response(self._request_id, "error", error))

    async def plain(self, response: Response, own_headers: Headers) -> None:
        """An answer in HTTP's terms alone, such as a 401 that says where to sign in."""
        if self._writer is None:
            described = [pair for pair in response.headers if pair[0].startswith("content-")]
            headers = relayable_headers(response.headers) + described + own_headers
            await respond(self._send, Response(response.status, headers, response.body))
        else:
            why = f"The MCP server answered {response.status}."
            await self._finish(200, [], mcp.error(self._request_id, mcp.ErrorCode.INTERNAL_ERROR, why))

    def close(self) -> None:
        self._is_closed = True
        if self._writer:
            self._writer.cancel()

    async def _finish(self, status: int, headers: Headers, message: bytes) -> None:
        self.give_up_long_result()
        if self._writer is None:
            await respond(self._send, Response(status, [mcp.JSON_TYPE, *headers], message))
        else:
            await self._end(SseEvent(message).encode())

    def _put(self, chunk: bytes, own_headers: Headers, headers: Headers) -> None:
        if self._writer is None:
            self._writer = asyncio.create_task(self._write(own_headers + relayable_headers(headers)))
        if not self._is_closed:
            self._chunks.put_nowait(chunk)

    async def _end(self, chunk: bytes) -> None:
        if self._writer and not self._is_closed:
            self._chunks.put_nowait(chunk)
            self._chunks.put_nowait(None)
            await self._writer

    async def _write(self, headers: Headers) -> None:
        await start_response(self._send, 200, headers)
        while chunk := await self._chunks.get():
            await self._send({"type": "http.response.body", "body": chunk, "more_body": True})
            self._chunks.task_done()
        await self._send({"type": "http.response.body"})
