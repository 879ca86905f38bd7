"""Writes the HTTP response to one JSON-RPC request of an MCP client.

The response is a single JSON message where possible. It becomes an event stream as soon as something has to
go before that message, such as a progress report from the server.

A long result is one that passes `limits.response`. Its long members are sent piece by piece as they arrive,
in either form of response, and its other members follow once the outcome has been recorded.
"""

import asyncio

from starlette.types import Send

from onceward.model.messages import Headers, Response
from onceward.wire import mcp
from onceward.wire.http.asgi import (
    PIECE_BYTES,
    STALL_S,
    PacedWriter,
    respond,
    start_response,
)
from onceward.wire.sse import SseEvent
from onceward.wire.unread import UnreadChunks

_STREAM_HEADERS = [
    ("content-type", "text/event-stream"),
    ("cache-control", "no-cache, no-transform"),
    ("x-accel-buffering", "no"),
]
_NOT_RELAYED = ("content-", "onceward-", "cache-control", "x-accel-buffering", "location")
"""The prefixes of the server's headers that the client does not get.

The proxy sets most of these itself. `Location` is dropped because a client that followed it would go around
the proxy.
"""
_LINE_BREAKS_TO_SPACES = bytes.maketrans(b"\r\n", b"  ")


def relayable_headers(headers: Headers) -> Headers:
    """Return those of a server's response headers that may be passed on to the client."""
    return [pair for pair in headers if not pair[0].startswith(_NOT_RELAYED)]


class ResponseWriter:
    """The response to one request. Results and errors are given as JSON text. Always call `close`."""

    def __init__(self, send: Send, request_id: str) -> None:
        self._send = send
        self._request_id = request_id
        self._chunks: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._writing_task: asyncio.Task[None] | None = None
        """The task that sends the queued chunks. It is None until a streamed response has begun."""
        self._long_ending: bytes | None = None
        """The bytes that close the message of a long result. It is None until such a result has begun."""
        self._is_closed = False
        self._unread = UnreadChunks()

    async def send_event(self, event: SseEvent, headers: Headers, timeout_s: float = STALL_S) -> None:
        """Queue an event. `headers` are the server's, and are used only if this event begins the response.

        This waits only if the memory budget has no room for the earlier events that the client has yet to
        read. A client that does not catch up in time is cut off.
        """
        if not (self._is_closed or await self._unread.wait_for_room(timeout_s)):
            self.close()
        self._enqueue(event.encode(), _STREAM_HEADERS, headers)

    async def send_long_result_piece(self, piece: bytes, headers: Headers, timeout_s: float) -> None:
        """Send the next piece of a long result. A client that does not take it in time is cut off."""
        piece = piece.translate(_LINE_BREAKS_TO_SPACES)
        if self._long_ending is None:
            is_in_stream = self._writing_task is not None
            event_start = b"event: message\ndata: " if is_in_stream else b""
            self._long_ending = b"}\n\n" if is_in_stream else b"}"
            message_start = mcp.response(self._request_id, "result", "{").removesuffix(b"}")
            piece = event_start + message_start + piece
        self._enqueue(piece, [mcp.JSON_TYPE], headers)
        try:
            async with asyncio.timeout(timeout_s):
                if not self._is_closed:
                    await self._chunks.join()
        except TimeoutError:
            self.close()

    async def end_long_result(self, rest: str, headers: Headers) -> None:
        """Finish a long result with `rest`, which is the result without its long members.

        Until this is called, the client does not have a whole message that it could act on.
        """
        if self._long_ending is None:
            await self.send_result(rest, headers)
        else:
            members = rest.encode().translate(_LINE_BREAKS_TO_SPACES)[1:]  # The `{` has been sent already.
            await self._end_stream((b"" if members == b"}" else b",") + members + self._long_ending)

    def abandon_long_result(self) -> None:
        """Cut the response off if a long result has begun, because no other message can follow that."""
        if self._long_ending is not None:
            self.close()

    async def send_result(self, result: str, headers: Headers) -> None:
        await self._finish(200, headers, mcp.response(self._request_id, "result", result))

    async def send_error(self, error: str, status: int, headers: Headers) -> None:
        await self._finish(status, headers, mcp.response(self._request_id, "error", error))

    async def send_http_response(self, response: Response, own_headers: Headers) -> None:
        """Pass on a response that holds no JSON-RPC message, such as a 401 that says where to sign in.

        If a stream has already begun, the status cannot change, so the client gets a JSON-RPC error.
        """
        if self._writing_task is None:
            content_headers = [pair for pair in response.headers if pair[0].startswith("content-")]
            headers = relayable_headers(response.headers) + content_headers + own_headers
            await respond(self._send, Response(response.status, headers, response.body))
        else:
            text = f"The MCP server answered {response.status}."
            await self._finish(200, [], mcp.error(self._request_id, mcp.ErrorCode.INTERNAL_ERROR, text))

    def close(self) -> None:
        self._is_closed = True
        if self._writing_task:
            self._writing_task.cancel()
        self._drop_queued()

    async def _finish(self, status: int, headers: Headers, message: bytes) -> None:
        self.abandon_long_result()
        if self._writing_task is None:
            await respond(self._send, Response(status, [mcp.JSON_TYPE, *headers], message))
        else:
            await self._end_stream(SseEvent(message).encode())

    def _enqueue(self, chunk: bytes, own_headers: Headers, headers: Headers) -> None:
        if self._writing_task is None:
            self._writing_task = asyncio.create_task(
                self._write_chunks(own_headers + relayable_headers(headers))
            )
        if not self._is_closed:
            self._unread.add(len(chunk))
            self._chunks.put_nowait(chunk)

    async def _end_stream(self, chunk: bytes) -> None:
        if self._writing_task and not self._is_closed:
            self._unread.add(len(chunk))
            self._chunks.put_nowait(chunk)
            self._chunks.put_nowait(None)
            await self._writing_task

    async def _write_chunks(self, headers: Headers) -> None:
        await start_response(self._send, 200, headers)
        paced = PacedWriter(self._send)
        try:
            while chunk := await self._chunks.get():
                await self._write_chunk(paced, chunk)
            await self._send({"type": "http.response.body"})
        except TimeoutError:
            self._is_closed = True
            self._drop_queued()

    async def _write_chunk(self, paced: PacedWriter, chunk: bytes) -> None:
        written_bytes = 0
        try:
            while piece := chunk[written_bytes : written_bytes + PIECE_BYTES]:
                await paced.write(piece)
                written_bytes += len(piece)
                self._unread.remove(len(piece))
        finally:
            self._unread.remove(len(chunk) - written_bytes)
            self._chunks.task_done()

    def _drop_queued(self) -> None:
        while not self._chunks.empty():
            self._unread.remove(len(self._chunks.get_nowait() or b""))
            self._chunks.task_done()
