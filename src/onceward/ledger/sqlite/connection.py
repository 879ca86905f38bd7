"""Runs SQLite's blocking calls away from the event loop, and turns its errors into the ledger's.

Work is passed in as a function of the `sqlite3` connection, so that a whole load or commit costs one trip
to the thread that owns the connection.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Protocol, TypeVar

import orjson

from onceward.model.ledger_errors import Conflict, LedgerUnavailable, Rejected
from onceward.threads import DaemonExecutor

BUSY_TIMEOUT_S = 5.0
"""How long to keep trying while another process has the file locked."""
BUSY_PAUSE_S = 0.004

_UNIQUE_VIOLATIONS = (sqlite3.SQLITE_CONSTRAINT_UNIQUE, sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]


class CallRunner(Protocol):
    """Runs blocking calls one at a time, in the order given. The simulation has one with virtual time."""

    async def run(self, call: Callable[[], T]) -> T: ...

    def close(self) -> None: ...


class ThreadRunner:
    """The `CallRunner` of a real process, which has one thread."""

    def __init__(self) -> None:
        self._thread = DaemonExecutor("sqlite")

    async def run(self, call: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, call)

    def close(self) -> None:
        self._thread.shutdown()


class SqliteConnection:
    """One connection to the ledger's file. It begins no transaction unless the work does."""

    def __init__(self, path: Path, runner: CallRunner, random: Random) -> None:
        self._path = path
        self._runner = runner
        self._random = random
        self._db: sqlite3.Connection | None = None

    async def open(self) -> None:
        """Connect. Raises SQLite's own errors."""
        self._db = await self._runner.run(
            lambda: sqlite3.connect(self._path, timeout=0, isolation_level=None)
        )

    async def close(self, first: Callable[[], None] | None = None) -> None:
        """`first` closes anything else that belongs to this connection's thread."""
        if self._db:
            if first:
                await self._runner.run(first)
            await self._runner.run(self._db.close)
        self._runner.close()

    async def run(self, work: Work[T], outage: type[LedgerUnavailable] = LedgerUnavailable) -> T:
        """Run `work`, again and again while the file is locked, and raise only the ledger's errors.

        `outage` is the error to raise if the database itself fails.
        """
        clock = asyncio.get_running_loop().time
        gives_up_at = clock() + BUSY_TIMEOUT_S
        while True:
            try:
                return await self.run_once(work)
            except (UnicodeError, OverflowError, orjson.JSONEncodeError) as error:
                raise Rejected.for_value(error) from error
            except sqlite3.Error as error:
                if not is_busy(error) or clock() > gives_up_at:
                    raise self._ledger_error(error, outage) from error
            # SQLite's own busy timeout backs off so far that a process which keeps writing can starve it.
            await asyncio.sleep(self._random.uniform(0, BUSY_PAUSE_S))

    async def run_once(self, work: Work[T]) -> T:
        """Run `work`, and let its errors through as they are."""
        db = self._db
        if db is None:
            raise LedgerUnavailable.before_opening(str(self._path))
        return await self._runner.run(lambda: work(db))

    def _ledger_error(self, error: sqlite3.Error, outage: type[LedgerUnavailable]) -> Exception:
        if _extended_code(error) in _UNIQUE_VIOLATIONS:
            return Conflict(str(error))
        if isinstance(error, sqlite3.IntegrityError | sqlite3.DataError):
            return Rejected.for_value(error)
        hint = " (is the disk full?)" if _primary_code(error) == sqlite3.SQLITE_IOERR else ""
        return outage(f"The ledger at {self._path} is unavailable: {error}{hint}.")


def is_busy(error: sqlite3.Error) -> bool:
    """Return whether the error says that another connection holds a lock on the file."""
    return _primary_code(error) == sqlite3.SQLITE_BUSY


def _primary_code(error: sqlite3.Error) -> int:
    return _extended_code(error) & 0xFF


def _extended_code(error: sqlite3.Error) -> int:
    """An error that Python's module raises by itself has no code."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
