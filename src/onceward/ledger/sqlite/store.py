"""The SQLite store: one connection writes, in WAL mode, and flushes each commit. Processes may share a file.

The tasks of a process take turns on that connection. Around their statements the store checks that the
ledger's files are still the ones that it opened (see `files.py`). If they are not, every later call fails.
"""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import orjson

from onceward.ledger import sql
from onceward.ledger.sqlite import checkpoints, copies
from onceward.ledger.sqlite.connection import CallRunner, SqliteConnection, Work, is_busy
from onceward.ledger.sqlite.files import OVERWRITTEN, LedgerFiles
from onceward.ledger.sqlite.statements import QUERIES, read_rows, write_changes, write_transaction
from onceward.ledger.store import Access, ChainLink, ExclusiveSession, Loaded, Store, Transaction
from onceward.logs import Log
from onceward.model.ledger_errors import CommitInDoubt, LedgerError, LedgerUnavailable, Restored
from onceward.model.snapshot import Changes, Lookup

_LARGEST_USER_VERSION = 2**31 - 1

T = TypeVar("T")
RunWork = Callable[[Work[Any]], Awaitable[Any]]
"""Runs work on the connection: directly if the caller holds the connection's lock, or else by taking it."""

log = Log(__name__)


class SqliteTransaction(Transaction):
    def __init__(self, run: RunWork) -> None:
        self._run = run

    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        bound = [orjson.dumps(value).decode() if isinstance(value, list) else value for value in values]
        return await self.fetch(QUERIES[name], *bound)

    async def for_each(self, name: str, rows: Sequence[Sequence[object]]) -> None:
        await self._run(lambda db: db.executemany(QUERIES[name], rows).close())

    async def fetch(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        """Run a statement that has no name, and return its rows."""
        rows: list[tuple[Any, ...]] = await self._run(lambda db: db.execute(statement, values).fetchall())
        return rows


class SqliteStore(Store):
    """See `Store` for what each public method does."""

    def __init__(
        self,
        path: Path,
        runner: CallRunner,
        wall_clock: Callable[[], float],
        random: Random,
        listing_runner: CallRunner | None = None,
    ) -> None:
        """With a `listing_runner`, searches and reports get a connection of their own.

        A search whose filters no index covers may read a whole table, and commits must not wait for that.
        """
        self._path = path.absolute()
        super().__init__(str(self._path))
        self._now = wall_clock
        self._connection = SqliteConnection(self._path, runner, random)
        self._connection_lock = asyncio.Lock()
        self._listings = SqliteConnection(self._path, listing_runner, random) if listing_runner else None
        self._checkpointer = checkpoints.Checkpointer()
        self._log_bytes_at_checkpoint = 0
        self._files: LedgerFiles | None = None
        self._is_open = self._has_loaded = False
        self._file_loss: str | None = None
        """A sentence that says what became of the files, once they are not the ones that were opened."""
        self._was_restored_in_place = False
        """Whether events vanished from the open file, as after SQLite's own `.restore`. The files are still
        sound then, so unlike `_file_loss` this ends when the hold is released."""

    async def open(self, *, migrate: bool = True) -> bool:
        try:
            files = self._files = LedgerFiles(self._path, may_create=migrate)
            self.history.seen = files.seen_earlier
            await self._connection.open()
            if self._listings:
                await self._listings.open()
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise LedgerUnavailable(f"The ledger at {self.place} cannot be opened: {cause}.") from error
        async with self._connection_lock:
            is_new = await self._connection.run(lambda db: self._prepare(db, migrate))
        if self._listings:
            await self._listings.run(checkpoints.open_log)
        files.note_opened()
        self._is_open = True
        return is_new

    async def close(self) -> None:
        if self._is_open:
            with suppress(LedgerUnavailable):  # This is the last chance to save a ledger whose file is gone.
                await self._check_files()
        await self._close_listings()
        await self._connection.close(self._checkpointer.close)
        if self._files and not self._file_loss:
            self._files.note_closed()
        self._files, self._is_open = None, False

    async def load(self, lookups: Collection[Lookup]) -> Loaded:
        return await self._load(self._lock_and_run, lookups)

    async def commit(self, changes: Changes) -> None:
        async with self._lock_unless_lost():
            # The full check follows the commit. Overwriting is checked first as well, because the commit
            # would read pages of the other file.
            if self._file_loss or (self._files and self._files.was_overwritten()):
                await self._check_files()
            await self._commit(changes)

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[ExclusiveSession]:
        run = self._connection.run
        async with self._lock_unless_lost():
            await self._check_files()
            try:
                await run(lambda db: db.execute("BEGIN IMMEDIATE"))
                yield ExclusiveSession(partial(self._load, run), self._commit)
            finally:
                await run(lambda db: db.rollback())

    @asynccontextmanager
    async def transaction(self, access: Access) -> AsyncIterator[SqliteTransaction]:
        run = self._connection.run
        async with self._lock_unless_lost():
            await self._check_files()
            try:
                if access == "alone":
                    await self._close_listings()
                    await run(self._lock_out_other_processes)
                    await self._refuse_if_restored()
                await run(lambda db: db.execute("BEGIN" if access == "reading" else "BEGIN IMMEDIATE"))
                yield SqliteTransaction(run)
                await run(lambda db: db.commit())
            finally:
                await run(lambda db: db.rollback())
            await self._check_files()
            if access in ("shared", "exclusive"):
                await self._checkpoint_if_due()

    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        return await SqliteTransaction(self._lock_and_write).query(name, *values)

    async def fetch(self, postgres_sql: str, sqlite_sql: str, *values: object) -> list[tuple[Any, ...]]:
        return await SqliteTransaction(self._run_listing).fetch(sqlite_sql, *values)

    async def extend_chain(self, links: list[ChainLink], batches: Collection[int]) -> None:
        def extend(db: sqlite3.Connection) -> None:
            with write_transaction(db):
                db.executemany(QUERIES["extend_chain"], links)
                if links:  # The chain's length in the header lets files.py recognise an older copy.
                    db.execute(f"PRAGMA user_version = {min(links[-1][0], _LARGEST_USER_VERSION)}")

        await self._lock_and_write(extend)

    async def mark_identity(self) -> None:
        def mark(db: sqlite3.Connection) -> None:
            with write_transaction(db):
                copies.mark_as_original(db)
                db.execute(QUERIES["set_is_copy"], (False,))

        await self._lock_and_write(mark)

    @property
    def was_replaced(self) -> bool:
        return self._file_loss is not None or self._was_restored_in_place

    async def _load(self, run: RunWork, lookups: Collection[Lookup]) -> Loaded:
        checked = self.history.seen
        (rows, found, control), now = await run(lambda db: (read_rows(db, lookups, checked), self._now()))
        if self._has_loaded and found.lacks_events:
            self._was_restored_in_place = True
        self.history.loaded(checked, found)
        self._has_loaded = True
        if not control.held:
            self._was_restored_in_place = False
        if self._files and self.history.seen is not checked:
            self._files.record_seen(self.history.seen)
        return Loaded(now, rows, self.encryption.decrypt_rows(rows))

    async def _commit(self, changes: Changes) -> None:
        stored, checked = self.encryption.encrypt_changes(changes), self.history.seen
        last_event_id = await self._connection.run(
            lambda db: write_changes(db, stored, checked), CommitInDoubt
        )
        # Checking after the commit ensures that no write is sent which only a deleted file knows of.
        await self._check_files(CommitInDoubt)
        if changes.events and last_event_id and self._files:
            self.history.committed(checked, (last_event_id, changes.events[-1].at))
            self._files.record_seen(self.history.seen)
        await self._checkpoint_if_due()

    async def _lock_and_run(self, work: Work[T]) -> T:
        async with self._lock_unless_lost():
            await self._check_files()
            return await self._connection.run(work)

    async def _lock_and_write(self, work: Work[T]) -> T:
        """Do as `_lock_and_run`, for work that may add to the write-ahead log."""
        async with self._lock_unless_lost():
            await self._check_files()
            await self._checkpoint_if_due()
            return await self._connection.run(work)

    async def _run_listing(self, work: Work[T]) -> T:
        async with self._lock_unless_lost():
            await self._check_files()
            if not (listings := self._listings):
                return await self._connection.run(work)
        return await listings.run(work)

    async def _close_listings(self) -> None:
        listings, self._listings = self._listings, None
        if listings:
            await listings.close()

    async def _checkpoint_if_due(self) -> None:
        """Call this right after `_check_files`, which measures the log, and with no transaction open."""
        log_bytes = self._files.log_bytes if self._files else 0
        if log_bytes <= checkpoints.CHECKPOINT_AT_BYTES or log_bytes == self._log_bytes_at_checkpoint:
            return
        self._log_bytes_at_checkpoint = log_bytes
        clock = asyncio.get_running_loop().time
        gives_up_at = clock() + checkpoints.LONGEST_CATCH_UP_S
        with suppress(sqlite3.Error):  # The commits are safe in the log, and the next one brings another try.
            while not await self._connection.run_once(self._checkpointer.checkpoint):
                if log_bytes <= checkpoints.CATCH_UP_AT_BYTES or clock() > gives_up_at:
                    return
                await asyncio.sleep(checkpoints.CATCH_UP_PAUSE_S)

    def _lock_unless_lost(self) -> asyncio.Lock:
        """Return the connection's lock. Once the files are lost, raise at once rather than wait for it.

        The task that noticed the loss holds the lock while it saves the ledger, which can take a while.
        """
        if self._file_loss:
            raise LedgerUnavailable(self._file_loss)
        return self._connection_lock

    async def _check_files(self, outage: type[LedgerUnavailable] = LedgerUnavailable) -> None:
        """Raise `outage` if the files are not the ones that were opened. A proxy first saves what it can."""
        if self._files is None:
            raise LedgerUnavailable.before_opening(self.place)
        try:
            loss = None if self._file_loss else self._files.describe_loss()
        except OSError as error:
            raise outage(f"The ledger at {self.place} is unavailable: {error.strerror}.") from error
        if loss:
            self._file_loss = f"The ledger at {self.place} {loss} while it was in use."
            if self.history.process:
                await asyncio.shield(self._save_lost_ledger(self._files, is_intact=loss != OVERWRITTEN))
        if self._file_loss:
            raise outage(self._file_loss)

    async def _save_lost_ledger(self, files: LedgerFiles, *, is_intact: bool) -> None:
        try:
            await self._connection.run_once(lambda db: files.save(db if is_intact else None))
        except (OSError, sqlite3.Error) as error:
            log.error(f"The open ledger could not be copied: {error}.")
        log.error(f"{self._file_loss} This proxy sends no more writes. {files.recovery_advice()}")

    async def _refuse_if_restored(self) -> None:
        """Refuse to copy from a restored ledger, since the copy would show no sign of the restore."""
        try:
            await self._load(self._connection.run, ())
        except Restored as error:
            raise LedgerError(f"{error} Run `onceward ledger hold --restored` on it first.") from None

    def _lock_out_other_processes(self, db: sqlite3.Connection) -> None:
        """Lock the file for as long as this connection lasts, or raise if another process has it open.

        Even an idle process is noticed, because every connection holds a shared lock on the file.
        """
        self._checkpointer.close()
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            db.executescript("BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if not is_busy(error):
                raise
            raise LedgerError(f"The ledger at {self.place} is in use: stop its proxies first.") from None

    def _prepare(self, db: sqlite3.Connection, migrate: bool) -> bool:
        """Configure a new connection and run any migrations. Returns whether they created the ledger."""
        # On macOS a plain fsync stops at the drive's cache. Even a connection that only reads needs this,
        # because the last one to close copies the log into the main file and deletes it.
        db.execute("PRAGMA fullfsync = ON")
        pending = self._pending_migrations(db)  # This precedes any write, so a newer ledger is untouched.
        if pending and not migrate:
            raise sql.NotReady(self.place, is_new=sql.creates_ledger(pending))
        db.create_function("onceward_now", 0, self._now)
        checkpoints.turn_off_automatic(db)
        db.execute("PRAGMA secure_delete = ON")  # An expired body must leave the file, not just the table.
        if os.access(self._path, os.W_OK):  # A read-only backup can still be audited.
            copies.flag_if_copy(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        checkpoints.open_log(db)
        self._checkpointer.open(self._path)
        return bool(pending) and self._migrate(db)

    def _migrate(self, db: sqlite3.Connection) -> bool:
        with write_transaction(db):
            db.execute(QUERIES["create_migrations"])
            # Look again: another process may have done the work while this one waited for the lock.
            pending = self._pending_migrations(db)
            for number, script in pending:
                for statement in script.split(";\n"):  # `executescript` would commit half-way.
                    db.execute(statement)
                db.execute(QUERIES["record_migration"], (number,))
            if not copies.is_marked(db):
                copies.mark_as_original(db)
        # files.py watches the header in the main file, so the new header must not stay in the log.
        self._checkpointer.checkpoint(db)
        return sql.creates_ledger(pending)

    def _pending_migrations(self, db: sqlite3.Connection) -> list[sql.Migration]:
        [(exists,)] = db.execute(QUERIES["has_migrations_table"])
        [(version,)] = db.execute(QUERIES["format_version"]) if exists else [(0,)]
        return sql.pending_migrations("onceward.ledger.sqlite", version, self.place)
