"""A reply that streams: it goes to its caller as it comes, while a copy is kept for the ledger."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from onceward.model.replies import Reply, StreamBroken
from onceward.wire.completeness import EndDetector

TAIL_BYTES = 2**20


class LiveCopy:
    """The stream that the caller reads. Its caller may leave: the copying goes on."""

    def __init__(self, reply: Reply, limit_bytes: int, patience_s: Callable[[], float]) -> None:
        """`patience_s` gives how long the upstream may be silent from now on."""
        assert reply.response
        self._reply = reply
        self._limit_bytes = limit_bytes
        self._patience_s = patience_s
        self._end = EndDetector(reply.response)
        self._chunks: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._taken = asyncio.Event()
        self._held_back = bytearray()
        self._closed = False
        self._pass_on(reply.response.body)

    async def read(self, timeout_s: float) -> bytes:
        chunk = await self._chunks.get()
        self._taken.set()
        if chunk is None:
            raise StreamBroken
        return chunk

    def close(self) -> None:
        self._closed = True
        self._chunks.put_nowait(None)
        self._taken.set()

    async def copy(self) -> None:
        """Read until the body ends, breaks off or passes the limit, and leave the reply saying which."""
        await self._reply.gather(self._limit_bytes, self._patience_s, self._pass_on)

    async def read_to_the_end(self) -> None:
        """Past the limit only the end is kept, which shows whether the stream was whole."""
        reply, tail = self._reply, bytearray()
        while chunk := await reply.next_chunk(self._patience_s()):
            tail += chunk
            del tail[:-TAIL_BYTES]
            self._release_held_back()
            self._pass_on(chunk)
            await self._keep_pace()
        if tail and reply.response:
            reply.response = replace(reply.response, body=reply.response.body + tail)

    async def _keep_pace(self) -> None:
        """Wait until the caller has taken all there is. One that stops reading is cut off."""
        try:
            while not (self._closed or self._chunks.empty()):
                self._taken.clear()
                await asyncio.wait_for(self._taken.wait(), self._patience_s())
        except TimeoutError:
            self.close()

    def finish(self, *, is_whole: bool) -> None:
        """Let the caller have the end, now that the result is stored or never will be."""
        self._reply.close()
        if is_whole:
            self._release_held_back()
        self._chunks.put_nowait(b"" if is_whole else None)

    def _pass_on(self, chunk: bytes) -> None:
        # A client takes the last event for the end, so that one waits for the commit.
        if self._held_back or self._end.is_end(chunk):
            self._held_back += chunk
        elif chunk and not self._closed:
            self._chunks.put_nowait(chunk)

    def _release_held_back(self) -> None:
        if self._held_back and not self._closed:
            self._chunks.put_nowait(bytes(self._held_back))
        self._held_back.clear()
