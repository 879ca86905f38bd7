"""The two ways in which a guarded call waits: by blocking its thread, or by letting its event loop go on.

The steps of a call are written once, as coroutines that take one of these. With `Blocking` such a coroutine
never suspends, so `without_loop` can run it.
"""

import asyncio
import inspect
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import Any, TypeVar

from onceward.client.functions.connection import in_thread

BLOCKED_LOOP_S = 1.0

T = TypeVar("T")


@dataclass(slots=True)
class Blocking:
    loop: asyncio.AbstractEventLoop | None = None
    """The loop from which the function was last called. An async probe or undo may need its connections."""

    async def result(self, future: Future[T]) -> T:
        return future.result()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def call(self, callback: Callable[[], Any]) -> Any:
        result = callback()
        return self._finish(result) if inspect.isawaitable(result) else result

    def _finish(self, awaitable: Awaitable[T]) -> T:
        """Await it on `loop`, or on a new one if that has ended or is blocked, as it is during an `abort`."""
        turn = Lock()

        async def run(has_turn: bool = False) -> Any:
            return await awaitable if has_turn or turn.acquire(blocking=False) else None

        if (loop := self.loop) and loop.is_running():
            with suppress(RuntimeError):  # The loop has just been closed.
                on_loop = asyncio.run_coroutine_threadsafe(run(), loop)
                wait([on_loop], BLOCKED_LOOP_S)
            if not turn.acquire(blocking=False):
                while loop.is_running() and not on_loop.done():
                    wait([on_loop], BLOCKED_LOOP_S)
                on_loop.cancel()  # A loop that has stopped must not go on with it later.
                return on_loop.result()  # type: ignore[no-any-return]
        return in_thread(lambda: asyncio.run(run(has_turn=True))).result()  # type: ignore[no-any-return]


class Awaiting:
    """Waits on one event loop. The results that come in together wake it once, unlike with `wrap_future`."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self._finished: deque[asyncio.Future[None]] = deque()
        self._is_woken = False

    async def result(self, future: Future[T]) -> T:
        waiter = self.loop.create_future()
        future.add_done_callback(lambda _: self._note_finished(waiter))
        await waiter
        return future.result()

    def _note_finished(self, waiter: asyncio.Future[None]) -> None:
        self._finished.append(waiter)
        if not self._is_woken:
            self._is_woken = True
            with suppress(RuntimeError):  # The loop has been closed since.
                self.loop.call_soon_threadsafe(self._wake_waiters)

    def _wake_waiters(self) -> None:
        self._is_woken = False
        while self._finished:
            if not (waiter := self._finished.popleft()).done():
                waiter.set_result(None)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def call(self, callback: Callable[[], Any]) -> Any:
        # For an async callback, the thread only makes the coroutine.
        result = await self.result(in_thread(callback))
        return await result if inspect.isawaitable(result) else result


Waiting = Blocking | Awaiting


def without_loop(steps: Coroutine[Any, Any, T]) -> T:
    try:
        steps.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    raise AssertionError("a blocking call has tried to suspend")
