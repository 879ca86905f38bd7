"""A virtual clock for blocking code: whenever a test waits, the simulation's event loop runs instead.

The loop jumps to its next timer as soon as it has nothing else to do. Each overlapping caller and each
handler of the upstream gets a thread. Those threads take turns with the loop, so only one runs at a time.
"""

import asyncio
import threading
import time
from concurrent.futures import Executor, Future
from queue import SimpleQueue

from tests.simulation.loop import VirtualLoop

EVENT_POLL_S = 0.02
LONGEST_TURN_S = 60
"""A thread that keeps its turn for this much real time is waiting for something other than the clock."""


class VirtualClock:
    """It has the methods of `RealClock`, and begins at the real time."""

    is_virtual = True
    longest_poll_s = 0.1
    """Polls are most of what a long wait costs here, so `eventually` spaces them out."""

    def __init__(self, loop: VirtualLoop):
        self.loop = loop
        self._began_at = time.time()
        self._thread = threading.local()
        self._thread.run = loop.run_until_complete

    def time(self):
        return self._began_at + self.loop.time()

    def monotonic(self):
        return self.loop.time()

    def sleep(self, duration_s):
        self.run(asyncio.sleep(duration_s))

    def wait(self, event, timeout_s):
        async def poll():
            ends_at = self.monotonic() + timeout_s
            while not event.is_set() and self.monotonic() < ends_at:  # noqa: ASYNC110
                await asyncio.sleep(EVENT_POLL_S)
            return event.is_set()

        return self.run(poll())

    def thread_pool(self, size):
        return _ThreadPool(self, size)

    def run(self, coroutine):
        """Block the calling thread while the loop runs `coroutine`, and return its result."""
        assert hasattr(self._thread, "run"), "On the virtual clock, start threads with `clock.thread_pool`."
        return self._thread.run(coroutine)

    async def call_blocking(self, function, *arguments):
        """Call `function` in a new thread. The loop stands still except while that thread is in `run`."""
        to_loop, to_thread, outcome = SimpleQueue(), SimpleQueue(), Future()

        def run_on_loop(coroutine):
            to_loop.put(coroutine)
            return to_thread.get().result()

        def work():
            self._thread.run = run_on_loop
            try:
                outcome.set_result(function(*arguments))
            except BaseException as error:
                outcome.set_exception(error)
            to_loop.put(None)

        threading.Thread(target=work, daemon=True).start()
        while coroutine := to_loop.get(timeout=LONGEST_TURN_S):
            awaited = Future()
            try:
                awaited.set_result(await coroutine)
            except (Exception, asyncio.CancelledError) as error:
                awaited.set_exception(error)
            to_thread.put(awaited)
        return outcome.result()


class _ThreadPool(Executor):
    def __init__(self, clock, size):
        self._clock = clock
        self._free_threads = asyncio.Semaphore(size)
        self._calls = []

    def submit(self, function, /, *arguments, **options):
        async def call():
            async with self._free_threads:
                return await self._clock.call_blocking(lambda: function(*arguments, **options))

        self._calls.append(_Call(self._clock, self._clock.loop.create_task(call())))
        return self._calls[-1]

    def shutdown(self, wait=True, *, cancel_futures=False):
        for call in self._calls:
            call.exception()


class _Call:
    """The part of a `Future` that tests use. Waiting for it lets time pass."""

    def __init__(self, clock, task):
        self._clock, self._task = clock, task
        self.done, self.cancel = task.done, task.cancel

    def result(self, timeout=None):
        return self._finished(timeout).result()

    def exception(self, timeout=None):
        return self._finished(timeout).exception()

    def _finished(self, timeout_s):
        self._clock.run(asyncio.wait([self._task], timeout=timeout_s))
        if not self._task.done():
            raise TimeoutError
        return self._task
