"""Collects a long reply within the memory budget, without keeping the upstream waiting.

An upstream gives up on a client that stops reading, and a write's outcome would then be lost. So a reply for
which there is no room goes on arriving, into a temporary file, and waits for its turn when it is complete.
Only if no file can be written does reading pause. Time spent waiting never counts against a timeout.
"""

import asyncio
import io
import os
import tempfile
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import IO

from onceward.model.replies import Reply
from onceward.wire.budget import LEASE, REPLY, UNCOUNTED_REPLY_BYTES, MemoryBudget

SPOOLED_BYTES = 2**30
"""The most that one process keeps in temporary files."""
SPOOL_PIECE_BYTES = 64 * 1024
"""Short chunks are written to the file together, once they come to this much."""


class _Spool:
    """A file with no name. It is encrypted under a key that is never stored, as a reply may hold secrets."""

    def __init__(self, budget: MemoryBudget) -> None:
        # Few processes ever need this library, and it is slow to load.
        from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

        self.size_bytes = 0
        self._budget = budget
        self._cipher = Cipher(algorithms.AES(os.urandom(32)), modes.CTR(bytes(16)))
        self._encryptor = self._cipher.encryptor()
        self._file: IO[bytes] | None = None

    async def append(self, data: bytes) -> bool:
        """Returns false if the data was not stored. What came before it can still be read."""
        if self._budget.spooled_bytes + len(data) > SPOOLED_BYTES:
            return False
        try:
            await asyncio.to_thread(self._write, data)
        except OSError:
            return False
        self.size_bytes += len(data)
        self._budget.spooled_bytes += len(data)
        return True

    def copy_to(self, body: io.BytesIO) -> None:
        if self._file:
            decryptor = self._cipher.decryptor()
            self._file.seek(0)
            for start in range(0, self.size_bytes, 4 * SPOOL_PIECE_BYTES):
                length = min(4 * SPOOL_PIECE_BYTES, self.size_bytes - start)
                body.write(decryptor.update(self._file.read(length)))

    def close(self) -> None:
        self._budget.spooled_bytes -= self.size_bytes
        if self._file:
            self._file.close()

    def _write(self, data: bytes) -> None:
        self._file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `close` closes it
        if self._file.write(self._encryptor.update(data)) != len(data):
            raise OSError("the disk is full")


class Collector:
    """Joins the chunks of one body. Call `add` for each, then `finish`, and in any case `close`."""

    def __init__(self, limit_bytes: int, copies: int = 1) -> None:
        """`copies` says how often the finished body will be held."""
        self.size_bytes = 0
        self.waited_s = 0.0
        """The time spent on anything but the upstream."""
        self._limit_bytes, self._copies = limit_bytes, copies
        self._lease = LEASE.get()
        self._body = io.BytesIO()
        """What is not in the spool. Unlike a list or a bytearray, this becomes bytes without a copy."""
        self._spool: _Spool | None = None
        self._has_all_its_room = False

    async def add(self, chunk: bytes) -> None:
        self._body.write(chunk)
        self.size_bytes += len(chunk)
        lease = self._lease
        if lease is None or self.size_bytes <= UNCOUNTED_REPLY_BYTES or self._has_all_its_room:
            return
        if self._spool is None and lease.replies.try_to_hold_arriving(REPLY, self.size_bytes):
            return
        self._spool = self._spool or _Spool(lease.budget)
        if self._body.tell() < SPOOL_PIECE_BYTES:
            return
        if await self._off_the_clock(self._spool.append(self._body.getvalue())):
            self._body = io.BytesIO()
            lease.replies.shrink(REPLY)
        else:
            await self._off_the_clock(self._move_to_memory(self._limit_bytes))
            self._has_all_its_room = True

    async def finish(self) -> bytes:
        """Wait for room, and return the body. The room is held until the lease ends or gets another reply."""
        if self.size_bytes > UNCOUNTED_REPLY_BYTES:
            await self._off_the_clock(self._move_to_memory(self.size_bytes * self._copies))
        return self._body.getvalue()

    def close(self) -> None:
        if self._spool:
            self._spool.close()
            self._spool = None

    async def _move_to_memory(self, room_bytes: int) -> None:
        if self._lease:
            await self._lease.replies.hold(REPLY, room_bytes, may_be_refused=False)
        if self._spool:
            body = io.BytesIO()
            await asyncio.to_thread(self._spool.copy_to, body)
            body.write(self._body.getvalue())
            self._body = body
            self.close()

    async def _off_the_clock(self, work: Awaitable[bool | None]) -> bool | None:
        loop = asyncio.get_running_loop()
        began_at = loop.time()
        result = await work
        self.waited_s += loop.time() - began_at
        return result


async def gather(
    reply: Reply,
    limit_bytes: int,
    timeout_s: Callable[[], float],
    on_chunk: Callable[[bytes], Awaitable[None]] | None = None,
    copies: int = 1,
) -> float:
    """Move `reply.rest` into the response, until the body ends, breaks off or passes the limit.

    `timeout_s` gives the time for the next chunk. Returns the time that was spent waiting for room, by which
    the caller must extend any deadline.
    """
    if reply.response is None or (reply.rest is None and len(reply.response.body) <= UNCOUNTED_REPLY_BYTES):
        return 0
    body = Collector(limit_bytes, copies)
    try:
        await body.add(reply.response.body)
        reply.response = replace(reply.response, body=b"")
        while body.size_bytes <= limit_bytes and (
            chunk := await reply.next_chunk(timeout_s() + body.waited_s)
        ):
            await body.add(chunk)
            if on_chunk:
                await on_chunk(chunk)
        reply.response = replace(reply.response, body=await body.finish())
    finally:
        body.close()
    return body.waited_s
