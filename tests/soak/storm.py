"""Makes writes through the replicas while something else disrupts them, and then checks the outcome."""

import asyncio
import random
from contextlib import AsyncExitStack

from tests.soak.audit import audit
from tests.soak.books import Books
from tests.soak.callers import Callers
from tests.soak.plan import plan
from tests.soak.provider import Provider
from tests.soak.replicas import Replicas

POLL_S = 0.05


class Storm:
    """`async with` starts the provider and the replicas. The first violation ends the making of writes."""

    def __init__(self, ledger_url, seed, mix, *, calls_at_once=1000, writes_at_once=3000):
        self.books = Books()
        self.ledger_url, self.seed, self._mix = ledger_url, seed, mix
        self._calls_at_once = calls_at_once
        self._room = asyncio.Semaphore(writes_at_once)
        self.provider = Provider(self.books)
        self.repeated = 0

    async def __aenter__(self):
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self.provider)
            replicas = Replicas(self.books, self.ledger_url, self.provider.url)
            self.replicas = await stack.enter_async_context(replicas)
            self.callers = Callers(self.books, replicas.ports, self._calls_at_once)
            stack.callback(self.callers.close)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    def plan(self, number):
        return plan(self.seed, number, self._mix)

    async def make_writes(self, wants_more):
        """Begin a write whenever there is room and `wants_more()`. Ends when none is open or wanted."""
        books = self.books
        async with asyncio.TaskGroup() as tasks:
            while (wants_more() or books.open) and not books.violations:
                if not wants_more():
                    await asyncio.sleep(POLL_S)
                    continue
                await self._room.acquire()
                books.begin(write := self.plan(books.begun))
                tasks.create_task(self._make(write))

    async def until_begun(self, count, making):
        """Return when that many writes have begun, or when the task that is making them has ended."""
        while self.books.begun < count and not making.done():
            await asyncio.wait([making], timeout=POLL_S)

    async def check(self, repeats):
        """Make that many of the writes once more, and then compare the whole ledger with the books."""
        everything = range(self.books.begun)
        numbers = iter(random.Random(self.seed).sample(everything, min(repeats, len(everything))))

        async def keep_repeating():
            for number in numbers:
                await self.callers.repeat(self.plan(number))
                self.repeated += 1

        if not self.books.violations:
            await asyncio.gather(*(keep_repeating() for _ in range(self._calls_at_once)))
        if not self.books.violations:
            await audit(self.books, self.ledger_url)
        self.replicas.check_logs()

    async def _make(self, write):
        try:
            await self.callers.make(write)
        finally:
            self._room.release()
        self.books.finish(write)
