"""The one budget, in bytes, for the bodies that a process holds: requests, replies, replays and the queue.

Each piece of work, such as a caller's request or a queued write, runs under a `Lease`. Code that is about to
hold a long body finds that lease in `LEASE`, and waits for room. A short body is never counted.

The budget has a share for requests and a share for replies, because a call that holds a request needs room
for its reply before it can end. No call that holds a reply waits for room for a request.

Room goes to the oldest waiter. Holders may ask for more, so they could all end up waiting for each other.
When that happens the oldest goes ahead, and a share is overdrawn by that one call. A holder may also be
waiting for the very call that needs its room. It is then asked to end its wait.
"""

import asyncio
from bisect import insort
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count
from typing import Any

from onceward.model.refusals import Code, Refusal
from onceward.model.states import Effect

REQUESTS_BYTES = 64 * 2**20
REPLIES_BYTES = 32 * 2**20
RESERVE_BYTES = 16 * 2**20
MEDIUM_BYTES = 2**20
"""Each share has a reserve for needs of up to this size, so that those never wait behind large ones."""
LARGEST_HOLDING = 0.75
"""One call counts as this much of a share at most, even if the copies of its body come to more."""
UNCOUNTED_REQUEST_BYTES = 8 * 1024
UNCOUNTED_REPLY_BYTES = 64 * 1024
WAIT_FOR_ROOM_S = 30.0
GIVES_WAY_AFTER_S = 1.0
MAX_WAITING = 128
"""How many callers may wait in one line. Each may hold one read from its socket, of up to 256 KiB."""

# The parts of a lease. The first two are of the share for requests.
REQUEST = "request"
PARSED = "parsed"
"""What parsing the request adds, beyond one more copy."""
REPLY = "reply"
BEFORE = "before"
"""The reply to a route's `before` request."""
STORED = "stored"
"""The payloads that the latest decision loaded from the ledger."""
UNREAD = "unread"
"""What a caller has yet to take of a stream."""


@dataclass(slots=True, eq=False)
class _Waiter:
    holding: "Holding"
    part: str
    size_bytes: int
    granted: asyncio.Future[None]
    may_be_refused: bool


class _Pool:
    """Some bytes, those who hold them, and the line of those who wait for them."""

    def __init__(self, capacity_bytes: int) -> None:
        self.capacity_bytes = capacity_bytes
        self.used_bytes = 0
        self.holders: dict[Holding, None] = {}
        self.line: list[_Waiter] = []

    def fits(self, holding: "Holding", total_bytes: int, fraction: float = 1) -> bool:
        held_bytes = holding.total_bytes if holding.pool is self else 0
        return self.used_bytes - held_bytes + total_bytes <= self.capacity_bytes * fraction

    def ask_for_room(self, holding: "Holding", total_bytes: int) -> None:
        """Ask the youngest holders to give way, until this much will fit once the busy ones have ended."""
        staying = [each for each in self.holders if each is not holding and not each.is_worth_waiting_for]
        staying_bytes = sum(each.total_bytes for each in staying)
        for each in sorted(staying, key=lambda each: -each.ticket):
            if each.give_way and staying_bytes + total_bytes > self.capacity_bytes:
                staying_bytes -= each.total_bytes
                end_wait, each.give_way = each.give_way, None
                end_wait()

    def has_older_waiter(self, holding: "Holding") -> bool:
        return bool(self.line) and self.line[0].holding.ticket < holding.ticket


class Share:
    """The part of the budget for requests, or that for replies."""

    def __init__(self, capacity_bytes: int) -> None:
        self.main, self.reserve = _Pool(capacity_bytes), _Pool(RESERVE_BYTES)
        self.tickets = count()

    @property
    def used_bytes(self) -> int:
        return self.main.used_bytes + self.reserve.used_bytes

    def serve_waiters(self) -> None:
        # A holder that moves to one pool leaves room in the other.
        while self._serve_first(self.main) or self._serve_first(self.reserve):
            pass

    def _serve_first(self, pool: _Pool) -> bool:
        if not pool.line:
            return False
        waiter = pool.line[0]
        holding = waiter.holding
        if not waiter.granted.done():
            total_bytes = holding.total_with(waiter.part, waiter.size_bytes)
            if not pool.fits(holding, total_bytes):
                pool.ask_for_room(holding, total_bytes)
                if any(each.is_worth_waiting_for for each in pool.holders):
                    return False
            holding.record(pool, waiter.part, waiter.size_bytes)
            waiter.granted.set_result(None)
        del pool.line[0]
        holding.waiting -= 1
        return True


class Holding:
    """What one lease holds of one share. It has named parts, and a new size replaces a part's old one."""

    def __init__(self, share: Share, lease: "Lease") -> None:
        self.ticket = next(share.tickets)
        self.pool: _Pool | None = None
        self.total_bytes = 0
        self.waiting = 0
        self.give_way: Callable[[], None] | None = None
        """While the work waits for another call, this ends that wait."""
        self._share, self._lease = share, lease
        self._parts: dict[str, int] = {}
        self._is_arriving = False

    @property
    def is_worth_waiting_for(self) -> bool:
        """Whether this room comes back with no other call's help. An arriving body may take any time."""
        return not (self.waiting or self._is_arriving or self.give_way)

    def total_with(self, part: str, size_bytes: int) -> int:
        return self.total_bytes - self._parts.get(part, 0) + size_bytes

    async def hold(self, part: str, size_bytes: int, *, may_be_refused: bool = True) -> None:
        """Wait for room. Raises `overloaded` if that takes too long, unless the lease `must_finish`."""
        self._is_arriving = False
        # A need that can never fit would wait for an empty pool, and hold up everyone behind it.
        most_bytes = int(self._share.main.capacity_bytes * LARGEST_HOLDING) - self.total_with(part, 0)
        size_bytes = min(size_bytes, max(0, most_bytes))
        if self._take_at_once(part, size_bytes, 1):
            return
        share, may_be_refused = self._share, may_be_refused and not self._lease.must_finish
        pool = share.reserve if self.total_with(part, size_bytes) <= MEDIUM_BYTES else share.main
        if may_be_refused and not self.pool and sum(each.may_be_refused for each in pool.line) >= MAX_WAITING:
            raise _no_room(f"{MAX_WAITING} large calls are already waiting for memory")
        waiter = _Waiter(self, part, size_bytes, asyncio.get_running_loop().create_future(), may_be_refused)
        insort(pool.line, waiter, key=lambda each: each.holding.ticket)
        self.waiting += 1
        share.serve_waiters()
        try:
            await (self._wait_within_limits(waiter.granted) if may_be_refused else waiter.granted)
        finally:
            if waiter in pool.line:
                pool.line.remove(waiter)
                self.waiting -= 1
                share.serve_waiters()

    @contextmanager
    def giving_way(self, end_wait: Callable[[], None]) -> Iterator[None]:
        """Run a wait for another call. `end_wait` is called if the wait is long and others need the room."""

        def offer_room() -> None:
            self.give_way = end_wait
            self._share.serve_waiters()

        timer = asyncio.get_running_loop().call_later(GIVES_WAY_AFTER_S, offer_room)
        try:
            yield
        finally:
            timer.cancel()
            self.give_way = None

    def try_to_hold_arriving(self, part: str, size_bytes: int) -> bool:
        """Take room for a body that is still arriving, if there is plenty now.

        Such bodies get half of a pool at most, so that slow ones leave room for those that are complete.
        """
        self._is_arriving = True
        return self._take_at_once(part, size_bytes, 0.5)

    def shrink(self, part: str, size_bytes: int = 0) -> None:
        """Give back whatever a part holds beyond this size."""
        if size_bytes < self._parts.get(part, 0):
            self.record(self.pool, part, size_bytes)
            self._share.serve_waiters()

    def rename(self, part: str, new_part: str) -> None:
        """Keep a part's room under another name, so that the next use of the old name does not replace it."""
        self.shrink(new_part)
        self._parts[new_part] = self._parts.pop(part, 0)

    def release(self) -> None:
        for part in self._parts:
            self.shrink(part)

    def record(self, pool: _Pool | None, part: str, size_bytes: int) -> None:
        """Set a part's size, and count the whole holding in this pool."""
        if self.pool:
            self.pool.used_bytes -= self.total_bytes
            del self.pool.holders[self]
        # A task that outlives its lease must take no room for good.
        if self._lease.is_open or not size_bytes:
            self.total_bytes, self._parts[part] = self.total_with(part, size_bytes), size_bytes
        self.pool = pool if self.total_bytes else None
        if self.pool:
            self.pool.used_bytes += self.total_bytes
            self.pool.holders[self] = None

    def _take_at_once(self, part: str, size_bytes: int, fraction: float) -> bool:
        if size_bytes <= self._parts.get(part, 0):
            self.shrink(part, size_bytes)
            return True
        share, total_bytes = self._share, self.total_with(part, size_bytes)
        for pool in (share.reserve, share.main) if total_bytes <= MEDIUM_BYTES else (share.main,):
            if pool.fits(self, total_bytes, fraction) and not pool.has_older_waiter(self):
                self.record(pool, part, size_bytes)
                share.serve_waiters()
                return True
        return False

    async def _wait_within_limits(self, granted: asyncio.Future[None]) -> None:
        signals = [granted, self._lease.gone] if self._lease.gone else [granted]
        await asyncio.wait(signals, timeout=WAIT_FOR_ROOM_S, return_when=asyncio.FIRST_COMPLETED)
        if not granted.done():
            raise _no_room(f"other large calls have left no memory for it within {WAIT_FOR_ROOM_S:g} seconds")


class MemoryBudget:
    def __init__(self, request_limit_bytes: int = 0, response_limit_bytes: int = 0) -> None:
        """The budget grows with the policy's limits, so that two of the longest bodies fit as they came."""
        self.requests = Share(max(REQUESTS_BYTES, 4 * request_limit_bytes))
        self.replies = Share(max(REPLIES_BYTES, 2 * response_limit_bytes))
        self.spooled_bytes = 0
        """How much of the replies that wait for room is in temporary files."""
        self.parsing = asyncio.Lock()
        """Parsing makes short-lived copies that no lease counts, so long bodies are parsed one at a time."""


class Lease:
    """One piece of work's use of the budget. Whoever makes it puts it in `LEASE`, and must close it."""

    __slots__ = (
        "_replies",
        "_requests",
        "_users",
        "budget",
        "gone",
        "must_finish",
        "request_copies",
        "stored_copies",
    )

    def __init__(self, budget: MemoryBudget, gone: asyncio.Future[None] | None = None) -> None:
        self.budget = budget
        self.gone = gone
        """This completes when the caller hangs up, which ends its wait for room."""
        self.must_finish = False
        """Something may have been sent, or no caller is waiting. So the work is never refused for room."""
        self.request_copies = 2
        """How often the request's body is held: usually as it came, and parsed."""
        self.stored_copies = 1
        """How often a payload from the ledger is held."""
        self._requests: Holding | None = None
        self._replies: Holding | None = None
        self._users = 1

    @property
    def is_open(self) -> bool:
        return self._users > 0

    @property
    def requests(self) -> Holding:
        self._requests = self._requests or Holding(self.budget.requests, self)
        return self._requests

    @property
    def replies(self) -> Holding:
        self._replies = self._replies or Holding(self.budget.replies, self)
        return self._replies

    def share_with(self, task: asyncio.Task[Any]) -> None:
        """Keep the room until this task has ended too."""
        if self.is_open:
            self._users += 1
            task.add_done_callback(lambda _: self.close())

    def close(self) -> None:
        self._users -= 1
        if not self._users:
            if self._requests:
                self._requests.release()
            if self._replies:
                self._replies.release()
            self._requests = self._replies = None  # They refer back to this lease.


LEASE: ContextVar[Lease | None] = ContextVar("lease", default=None)
"""The lease of the running work. Bodies are not counted where there is none, as in a command-line tool."""


def never_refuse_for_room() -> None:
    """Call this once the running work may have had an effect, since `overloaded` says that it had none."""
    if lease := LEASE.get():
        lease.must_finish = True


@contextmanager
def leased(budget: MemoryBudget, gone: asyncio.Future[None] | None = None) -> Iterator[Lease]:
    """Run a block under a new lease."""
    lease = Lease(budget, gone)
    token = LEASE.set(lease)
    try:
        yield lease
    finally:
        LEASE.reset(token)
        lease.close()


def _no_room(cause: str) -> Refusal:
    message = (
        f"This call was not sent, because {cause}. An earlier one like it may already have succeeded, so do "
        "not change it: the identical call is safe to make later."
    )
    return Refusal(Code.OVERLOADED, message, effect=Effect.UNKNOWN, retry_after_s=1)
