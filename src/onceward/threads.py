"""An executor that keeps working while its program ends.

The standard one refuses work from the moment that the main thread returns. An engine inside a program still
has work then: the calls of the program's other threads, and its own orderly stop.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class DaemonExecutor(ThreadPoolExecutor):
    """Runs calls in the order given, on a fixed number of daemon threads. asyncio requires the base class."""

    def __init__(self, name: str, threads: int = 1) -> None:
        self._calls: SimpleQueue[tuple[Future[Any], Callable[[], object]] | None] = SimpleQueue()
        self._unstarted = [Thread(target=self._work, name=name, daemon=True) for _ in range(threads)]
        self._started: list[Thread] = []
        self._is_shut_down = False

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._is_shut_down:
            raise RuntimeError("The executor has been shut down.")
        if self._unstarted:
            self._started.append(self._unstarted.pop())
            self._started[-1].start()
        future: Future[T] = Future()
        self._calls.put((future, partial(function, *args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._is_shut_down = True
        for _ in self._started:
            self._calls.put(None)
        for thread in self._started if wait else ():
            thread.join()

    def _work(self) -> None:
        while queued := self._calls.get():
            _complete(*queued)
            del queued  # It may hold a large body.


def _complete(future: Future[T], call: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)
            del future  # The traceback holds this frame, and so would hold the future in a circle.
