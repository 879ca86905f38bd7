"""Passes a streamed reply to its caller as it arrives, while keeping a copy for the ledger.

The last event is held back until the reply has been committed. A client takes that event as the end of the
answer, and must not believe that it has a result which the ledger lacks.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from onceward.model.replies import Reply, StreamBroken
from onceward.wire.budget import LEASE, REPLY
from onceward.wire.completeness import EndDetector
from onceward.wire.gathering import gather
from onceward.wire.unread import UnreadChunks

TAIL_BYTES = 2**20
"""This much of the end of an overlong stream is kept, to show whether the stream was complete."""


class LiveCopy:
    """The `Stream` that a door reads. If the door closes it, the copying still goes on to the end.

    The engine calls `copy`, then `read_to_the_end`, and after the commit `finish` and `drop_copy`.
    """

    def __init__(self, reply: Reply, limit_bytes: int, timeout_s: Callable[[], float]) -> None:
        """`timeout_s` returns how long the next chunk may take."""
        assert reply.response
        self._reply = reply
        self._limit_bytes = limit_bytes
        self._timeout_s = timeout_s
        self._end = EndDetector(reply.response)
        self._chunks: asyncio.Queue[bytes | None] = asyncio.Queue()
        """The chunks that the door has yet to read. An empty chunk is the end, and None is a break."""
        self._unread = UnreadChunks()
        self._chunk_was_read = asyncio.Event()
        self._held_back = bytearray()
        self._closed = False
        self._pass_on(reply.response.body)

    async def read(self, timeout_s: float) -> bytes:
        chunk = await self._chunks.get()
        self._chunk_was_read.set()
        if chunk is None:
            raise StreamBroken
        self._unread.remove(len(chunk))
        return chunk

    def close(self) -> None:
        self._closed = True
        while not self._chunks.empty():
            self._unread.remove(len(self._chunks.get_nowait() or b""))
        self._chunks.put_nowait(None)
        self._chunk_was_read.set()

    async def copy(self) -> None:
        """Copy into the reply until the body ends, breaks off or passes the limit."""
        await gather(self._reply, self._limit_bytes, self._timeout_s, self._pass_on_copied)

    async def _pass_on_copied(self, chunk: bytes) -> None:
        self._pass_on(chunk)
        # Half of the time is kept for reading the rest, and so learning the outcome.
        if not await self._unread.wait_for_room(self._timeout_s() / 2):
            self.close()

    async def read_to_the_end(self) -> None:
        """Pass on whatever comes after the limit. Only its last `TAIL_BYTES` are added to the copy."""
        reply, tail = self._reply, bytearray()
        while chunk := await reply.next_chunk(self._timeout_s()):
            tail += chunk
            del tail[:-TAIL_BYTES]
            self._release_held_back()
            self._pass_on(chunk)
            await self._wait_for_the_caller()
        if tail and reply.response:
            reply.response = replace(reply.response, body=reply.response.body + tail)

    async def _wait_for_the_caller(self) -> None:
        """Wait until the caller has read every chunk, so none pile up. A caller who stalls is cut off."""
        try:
            while not (self._closed or self._chunks.empty()):
                self._chunk_was_read.clear()
                await asyncio.wait_for(self._chunk_was_read.wait(), self._timeout_s())
        except TimeoutError:
            self.close()

    def finish(self, *, is_whole: bool) -> None:
        """End the caller's stream: with the held-back last event if it is whole, and else with a break."""
        self._reply.close()
        if is_whole:
            self._release_held_back()
        self._chunks.put_nowait(b"" if is_whole else None)

    def drop_copy(self) -> None:
        """Give back the room of a copy that is stored, since the caller may take long over the rest."""
        self._reply = Reply()
        if lease := LEASE.get():
            lease.replies.shrink(REPLY)
        self._unread.try_to_hold()  # What the copy has given back is normally enough.

    def _pass_on(self, chunk: bytes) -> None:
        if self._held_back or self._end.is_end(chunk):
            self._held_back += chunk
        elif chunk and not self._closed:
            self._unread.add(len(chunk))
            self._chunks.put_nowait(chunk)

    def _release_held_back(self) -> None:
        if self._held_back and not self._closed:
            self._unread.add(len(self._held_back))
            self._chunks.put_nowait(bytes(self._held_back))
        self._held_back.clear()
