"""Runs an engine on a thread of its own, and stops it before the program forks or ends.

A SQLite connection that crosses a fork can damage its file, and an event loop that does can disturb the
parent's. So nothing is open at that moment. A function that is running loses nothing by this, because its
claim is in the ledger and belongs to no engine.
"""

import asyncio
import atexit
import os
import sqlite3
import sys
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress
from contextvars import Context
from threading import RLock, Thread
from typing import Any, TypeVar

from starlette.types import Receive, Scope, Send

from onceward import app
from onceward.embedding.exchange import Exchange
from onceward.engine.engine import Engine
from onceward.ledger.opening import is_postgres
from onceward.ledger.sqlite.connection import is_busy
from onceward.logs import Log
from onceward.model.ledger_errors import LedgerError, LedgerUnavailable, MissingKey
from onceward.policy.schema import Policy
from onceward.proxy.app import CallerApp
from onceward.rules import wording
from onceward.threads import DaemonExecutor
from onceward.wire.http.asgi import respond
from onceward.wire.http.problems import problem

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

REOPENED_AFTER_FORK_S = 0.2
"""Forks tend to come in a row. A request opens the engine sooner."""
HELPER_THREADS = 4

T = TypeVar("T")

log = Log(__name__)

_lock = RLock()
"""Held to start or stop any engine, and for the whole of a fork."""
_running: dict["EngineThread", "_Running"] = {}
_stopped_for_fork: list["EngineThread"] = []


class EngineThread:
    """Any thread may use this. The engine starts whenever a request needs it, and its ledger is available."""

    def __init__(self, policy: Policy, ledger_url: str) -> None:
        self.policy, self.ledger_url = policy, ledger_url
        self.prepared: app.PreparedLedger | None = None

    def open(self) -> None:
        """Start now, so that a ledger which must not be used is reported at once. Raises `LedgerError`."""
        with _lock:
            running = self._start()
            opening = asyncio.run_coroutine_threadsafe(running.open(), running.loop)
        try:
            opening.result()
        except BaseException as error:
            if not self._may_pass(error):
                self.close()
                raise

    def submit(self, exchange: Exchange[T]) -> Future[T]:
        with _lock:
            running = self._start()
            running.loop.call_soon_threadsafe(running.serve, exchange, context=Context())
        return exchange.answer

    def close(self) -> None:
        """Answer the callers who are waiting, finish the requests under way, and close the ledger."""
        with _lock:
            if running := _running.pop(self, None):
                running.stop()

    def _may_pass(self, error: BaseException) -> bool:
        """A server may be down for a while, but a file that cannot be opened is so only if it is locked."""
        if not isinstance(error, LedgerUnavailable) or isinstance(error, MissingKey):
            return False
        cause = error.__cause__
        return is_postgres(self.ledger_url) or (isinstance(cause, sqlite3.Error) and is_busy(cause))

    def _start(self) -> "_Running":
        if self not in _running:
            _running[self] = _Running(self)
        return _running[self]


class _Running:
    """The thread, its loop and its engine, from one start to the next stop."""

    def __init__(self, owner: EngineThread) -> None:
        self._owner = owner
        self.loop: asyncio.AbstractEventLoop = new_event_loop()
        self._helpers = DaemonExecutor("onceward", HELPER_THREADS)
        self.loop.set_default_executor(self._helpers)
        self._stopping = asyncio.Event()
        self._closing = AsyncExitStack()
        self._opening: asyncio.Task[CallerApp] | None = None
        self._engine: Engine | None = None
        self._last_error = ""
        self._requests: set[asyncio.Task[None]] = set()
        self._thread = Thread(target=self._run, name="onceward", daemon=True)
        self._thread.start()

    def serve(self, exchange: Exchange[Any]) -> None:
        self._requests.add(task := self.loop.create_task(exchange.run(self._app)))
        task.add_done_callback(self._requests.discard)

    def stop(self) -> None:
        self.loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    async def open(self) -> CallerApp:
        """Return the application, opening the engine if no earlier try has. Raises `LedgerError`."""
        if self._opening is None or (self._opening.done() and self._opening.exception()):
            self._opening = self.loop.create_task(self._open_engine())
        return await self._opening

    async def _open_engine(self) -> CallerApp:
        owner = self._owner
        try:
            owner.prepared = owner.prepared or await app.prepare_ledger(owner.policy, owner.ledger_url)
            self._engine = await self._closing.enter_async_context(
                app.open_engine(owner.policy, owner.prepared)
            )
        except LedgerError as error:
            if self._last_error != str(error):
                log.error(f"{error} No guarded call runs until the ledger can be used.")
            self._last_error = str(error)
            raise
        if self._stopping.is_set():
            self._engine.begin_stopping()
        return CallerApp(self._engine, on_loopback=False)

    async def _app(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            caller_app = await self.open()
        except LedgerError:
            await respond(send, problem(wording.ledger_unavailable(), []))
        else:
            await caller_app(scope, receive, send)

    def _run(self) -> None:
        """`asyncio.run` would start one more thread at its end, which Python may refuse at exit."""
        try:
            self.loop.run_until_complete(self._run_until_stopped())
        finally:
            self._helpers.shutdown()
            self.loop.close()

    async def _run_until_stopped(self) -> None:
        async with self._closing:
            pause_s = REOPENED_AFTER_FORK_S
            while not self._stopping.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopping.wait(), None if self._engine else pause_s)
                if not self._stopping.is_set():  # Queued writes and undos must not wait for a request.
                    with suppress(LedgerError):
                        await self.open()
                pause_s = app.LEDGER_RETRY_S
            if self._engine:
                self._engine.begin_stopping()
            if unfinished := [*self._requests, *filter(None, [self._opening])]:
                await asyncio.wait(unfinished)
            if self._engine:
                await app.stop_engine(self._engine)
        if left := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in left:
                task.cancel()
            await asyncio.wait(left)


def _close_all() -> None:
    for engine in [*_running]:
        engine.close()


def _before_fork() -> None:
    _lock.acquire()
    _stopped_for_fork[:] = _running
    _close_all()


def _after_fork_in_parent() -> None:
    try:
        for engine in _stopped_for_fork:
            engine._start()
    finally:
        _lock.release()


atexit.register(_close_all)
if sys.platform != "win32":
    os.register_at_fork(
        before=_before_fork, after_in_parent=_after_fork_in_parent, after_in_child=_lock.release
    )
