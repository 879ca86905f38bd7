"""Keeps the chunks of a stream that a slow caller has yet to read within the memory budget."""

import asyncio

from onceward.wire.budget import LEASE, UNCOUNTED_REPLY_BYTES, UNREAD
from onceward.wire.http.asgi import SLOWEST_BYTES_PER_S, STALL_S


class UnreadChunks:
    def __init__(self) -> None:
        self._lease = LEASE.get()
        self._size_bytes = 0
        self._patience_s: float = STALL_S
        """How much longer the caller may hold up the stream. It earns more by reading."""
        self._was_read = asyncio.Event()

    def add(self, size_bytes: int) -> None:
        self._size_bytes += size_bytes

    def remove(self, size_bytes: int) -> None:
        was_counted = self._size_bytes > UNCOUNTED_REPLY_BYTES
        self._size_bytes -= size_bytes
        self._patience_s += size_bytes / SLOWEST_BYTES_PER_S
        self._was_read.set()
        if was_counted and self._lease:
            is_counted = self._size_bytes > UNCOUNTED_REPLY_BYTES
            self._lease.replies.shrink(UNREAD, self._size_bytes if is_counted else 0)

    def try_to_hold(self) -> bool:
        """Take room for the unread chunks. Returns false if there is not enough now."""
        if self._lease is None or self._size_bytes <= UNCOUNTED_REPLY_BYTES:
            return True
        return self._lease.replies.try_to_hold_arriving(UNREAD, self._size_bytes)

    async def wait_for_room(self, timeout_s: float) -> bool:
        """Wait until the caller has read enough for the rest to fit. Returns false if it is too slow."""
        clock = asyncio.get_running_loop().time
        ends_at = clock() + timeout_s
        while not self.try_to_hold():
            self._was_read.clear()
            began_at = clock()
            try:
                await asyncio.wait_for(
                    self._was_read.wait(), min(STALL_S, self._patience_s, ends_at - began_at)
                )
            except TimeoutError:
                return False
            self._patience_s -= clock() - began_at
        return True
