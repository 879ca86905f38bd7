"""The SQLite store: one connection in WAL mode, flushed at every commit. Processes may share the file."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import orjson
import structlog

from onceward.ledger import sql
from onceward.ledger.documents import control_from, decode_readable, event_from, event_rows
from onceward.ledger.encryption import Encryption
from onceward.ledger.history import FoundHistory, History, SeenHistory
from onceward.ledger.search import Search
from onceward.ledger.sqlite import copies
from onceward.ledger.sqlite.connection import Runner
from onceward.ledger.sqlite.files import OVERWRITTEN, LedgerFiles
from onceward.ledger.sqlite.statements import look_up, upsert
from onceward.ledger.sqlite.transaction import QUERIES, Run, SqliteTransaction
from onceward.ledger.store import Access, Claimed, Link, Loaded, StoreSession
from onceward.model.ledger_errors import (
    CommitInDoubt,
    Conflict,
    LedgerError,
    LedgerUnavailable,
    Rejected,
    Restored,
)
from onceward.model.records import Control, Event, Operation, Workflow
from onceward.model.snapshot import CONTROL, THE_CONTROL, Changes, Lookup, Row

BUSY_TIMEOUT_S = 5.0
BUSY_PAUSE_S = 0.004

T = TypeVar("T")

log = structlog.get_logger()

_FOUND_FIELDS = len(FoundHistory._fields)
_LARGEST_USER_VERSION = 2**31 - 1
_PACKAGE = "onceward.ledger.sqlite"
_UNIQUE = (sqlite3.SQLITE_CONSTRAINT_UNIQUE, sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)


class SqliteStore:
    def __init__(self, path: Path, runner: Runner, wall_clock: Callable[[], float], random: Random) -> None:
        self._path = path.absolute()
        self.place = str(self._path)
        self.encryption = Encryption()
        self.history = History()
        self._runner = runner
        self._now = wall_clock
        self._random = random
        self._db: sqlite3.Connection | None = None
        self._turn = asyncio.Lock()
        self._files: LedgerFiles | None = None
        self._is_open = self._has_loaded = False
        self._loss: str | None = None
        """What became of the files, once they are no longer the ones that were opened."""
        self._was_restored_in_place = False
        """SQLite's own `.restore` leaves the files sound, so this ends when the hold is released."""

    async def open(self, *, migrate: bool = True) -> bool:
        try:
            files = self._files = LedgerFiles(self._path, may_create=migrate)
            self.history.seen = files.seen_earlier
            self._db = await self._runner.run(
                lambda: sqlite3.connect(self._path, timeout=0, isolation_level=None)
            )
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise LedgerUnavailable(f"The ledger at {self.place} cannot be opened: {cause}.") from error
        async with self._turn:
            is_new = await self._run(lambda db: self._prepare(db, migrate))
        files.opened()
        self._is_open = True
        return is_new

    async def close(self) -> None:
        if self._is_open:
            with suppress(LedgerUnavailable):
                await self._check_files()
        if self._db:
            await self._runner.run(self._db.close)
        if self._files and not self._loss:
            self._files.closed()
        self._runner.close()
        self._files, self._is_open = None, False

    @property
    def was_replaced(self) -> bool:
        return self._loss is not None or self._was_restored_in_place

    async def mark_identity(self) -> None:
        def mark(db: sqlite3.Connection) -> None:
            with _transaction(db):
                copies.mark(db)
                db.execute(QUERIES["set_is_copy"], (False,))

        await self._call(mark)

    async def load(self, lookups: Collection[Lookup]) -> Loaded:
        return await self._load(self._call, lookups)

    async def commit(self, changes: Changes) -> None:
        async with self._own_turn():
            # A checkpoint in this commit could write over the sign that the file has been overwritten.
            if self._loss or (self._files and self._files.was_overwritten()):
                await self._check_files()
            await self._commit(changes)

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[StoreSession]:
        async with self._own_turn():
            await self._check_files()
            try:
                await self._run(lambda db: db.execute("BEGIN IMMEDIATE"))
                yield _Exclusive(self)
            finally:
                await self._run(lambda db: db.rollback())

    @asynccontextmanager
    async def transaction(self, access: Access) -> AsyncIterator[SqliteTransaction]:
        async with self._own_turn():
            await self._check_files()
            try:
                if access == "alone":
                    await self._run(self._shut_others_out)
                    await self._refuse_if_restored()
                await self._run(lambda db: db.execute("BEGIN" if access == "reading" else "BEGIN IMMEDIATE"))
                yield SqliteTransaction(self._run)
                await self._run(lambda db: db.commit())
            finally:
                await self._run(lambda db: db.rollback())
            await self._check_files()

    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        return await SqliteTransaction(self._call).query(name, *values)

    async def extend_chain(self, links: list[Link], batches: Collection[int]) -> None:
        def extend(db: sqlite3.Connection) -> None:
            with _transaction(db):
                db.executemany(QUERIES["extend_chain"], links)
                if links:  # So that the header of an earlier copy of the file can be told from this one's.
                    db.execute(f"PRAGMA user_version = {min(links[-1][0], _LARGEST_USER_VERSION)}")

        await self._call(extend)

    async def due_operations(
        self, limit: int, except_upstreams: Collection[str] = (), *, only_unknown: bool = False
    ) -> list[Operation]:
        query = "due_unknown_operations" if only_unknown else "due_operations"
        excepted = orjson.dumps(list(except_upstreams)).decode()
        return await self._records(Operation, QUERIES[query], self._now(), excepted, limit)

    async def due_workflows(self, limit: int) -> list[Workflow]:
        return await self._records(Workflow, QUERIES["due_workflows"], self._now(), limit)

    async def claims(self) -> list[Claimed]:
        return [Claimed(*row) for row in await self.query("claims")]

    async def search_operations(self, search: Search) -> list[Operation]:
        return await self._search(Operation, search)

    async def search_workflows(self, search: Search) -> list[Workflow]:
        return await self._search(Workflow, search)

    async def events(self, subject: str) -> list[Event]:
        rows = await self.query("events_of_subject", subject)
        return self.encryption.events(event_from(*row) for row in rows)

    async def fetch(self, postgres_sql: str, sqlite_sql: str, *values: object) -> list[tuple[Any, ...]]:
        return await self._call(lambda db: db.execute(sqlite_sql, values).fetchall())

    async def upstream_names(self) -> list[str]:
        return [name for (name,) in await self.query("upstream_names")]

    async def forget_processes(self, silent_for_s: float) -> None:
        await self.query("forget_silent_processes", self._now() - silent_for_s)

    async def _search(self, kind: type[sql.Listed], search: Search) -> list[sql.Listed]:
        statement, values = sql.search_statement(kind, search, lambda _: "?")
        return await self._records(kind, statement, *values)

    async def _records(self, kind: type[sql.Listed], statement: str, *values: object) -> list[sql.Listed]:
        rows = await self._call(lambda db: db.execute(statement, values).fetchall())
        return self.encryption.listed(decode_readable(kind, rows))

    async def _load(self, run: Run, lookups: Collection[Lookup]) -> Loaded:
        asked = self.history.seen
        now, rows, found, control = await run(lambda db: self._read(db, lookups, asked))
        if self._has_loaded and found.lacks_events:
            self._was_restored_in_place = True
        self.history.loaded(asked, found)
        self._has_loaded = True
        self._was_restored_in_place &= control.held
        if self._files and self.history.seen is not asked:
            self._files.note(self.history.seen)
        return self.encryption.loaded(now, rows)

    def _read(
        self, db: sqlite3.Connection, lookups: Collection[Lookup], asked: SeenHistory
    ) -> tuple[float, list[Row], FoundHistory, Control]:
        db.execute("SAVEPOINT one_instant")
        try:
            [ledger] = db.execute(QUERIES["history_and_control"], asked.last_event)
            wanted = sql.values_by_index(lookups)
            wants_control = THE_CONTROL[1] in wanted.pop(CONTROL, ())
            rows = [row for index, values in wanted.items() for row in look_up(db, index, values)]
        finally:
            if db.in_transaction:
                db.execute("RELEASE one_instant")
        found, control = FoundHistory(*ledger[:_FOUND_FIELDS]), control_from(*ledger[_FOUND_FIELDS:])
        return self._now(), [*rows, control] if wants_control else rows, found, control

    async def _commit(self, changes: Changes) -> None:
        hidden, asked = self.encryption.hide(changes), self.history.seen
        last_event_id = await self._run(lambda db: _commit(db, hidden, asked), CommitInDoubt)
        # After the commit, so that no write is sent which only a deleted file knows of.
        await self._check_files(CommitInDoubt)
        if changes.events and last_event_id and self._files:
            self.history.committed(asked, (last_event_id, changes.events[-1].at))
            self._files.note(self.history.seen)

    async def _check_files(self, outage: type[LedgerUnavailable] = LedgerUnavailable) -> None:
        """Once they are not the files that were opened, every call fails until the process ends."""
        assert self._files, "the store is not open"
        try:
            what = None if self._loss else self._files.what_happened()
        except OSError as error:
            raise outage(f"The ledger at {self.place} is unavailable: {error.strerror}.") from error
        if what:
            self._loss = f"The ledger at {self.place} {what} while it was in use."
            if self.history.process:
                await asyncio.shield(self._save(self._files, self._db if what != OVERWRITTEN else None))
        if self._loss:
            raise outage(self._loss)

    async def _save(self, files: LedgerFiles, db: sqlite3.Connection | None) -> None:
        try:
            await self._runner.run(lambda: files.save(db))
        except (OSError, sqlite3.Error) as error:
            log.error(f"The open ledger could not be copied: {error}.")
        log.error(f"{self._loss} This proxy sends no more writes. {files.cure()}")

    async def _refuse_if_restored(self) -> None:
        """Nothing could tell afterwards that the rows which are copied out came from a backup."""
        try:
            await self._load(self._run, ())
        except Restored as error:
            raise LedgerError(f"{error} Run `onceward ledger hold --restored` on it first.") from None

    def _shut_others_out(self, db: sqlite3.Connection) -> None:
        """Every process that has the file open holds a shared lock on it, busy or not."""
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            db.executescript("BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if _code(error) & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            raise LedgerError(f"The ledger at {self.place} is in use: stop its proxies first.") from None

    def _prepare(self, db: sqlite3.Connection, migrate: bool) -> bool:
        pending = self._pending_migrations(db)  # First, so that a newer ledger is not touched at all.
        if pending and not migrate:
            raise sql.NotReady(self.place, is_new=pending[0][0] == 1)
        db.create_function("onceward_now", 0, self._now)
        db.execute("PRAGMA secure_delete = ON")  # An expired body leaves the file, not just the table.
        if os.access(self._path, os.W_OK):  # A read-only backup can still be audited.
            copies.note_if_copy(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
        if not pending:
            db.execute(QUERIES["format_version"]).fetchall()  # The first read makes the -wal and -shm files.
            return False
        with _transaction(db):
            db.execute(QUERIES["create_migrations"])
            # Look again: another process may have done the work while this one waited for the lock.
            pending = self._pending_migrations(db)
            for number, script in pending:
                for statement in script.split(";\n"):  # `executescript` would commit half-way.
                    db.execute(statement)
                db.execute(QUERIES["record_migration"], (number,))
            if not copies.is_marked(db):
                copies.mark(db)
        db.execute("PRAGMA wal_checkpoint").fetchall()  # It is the main file's header that is watched.
        return any(number == 1 for number, _ in pending)

    def _pending_migrations(self, db: sqlite3.Connection) -> list[tuple[int, str]]:
        [(exists,)] = db.execute(QUERIES["has_migrations"])
        [(version,)] = db.execute(QUERIES["format_version"]) if exists else [(0,)]
        return sql.pending_migrations(_PACKAGE, version, self.place)

    def _own_turn(self) -> asyncio.Lock:
        if self._loss:  # Without waiting, since saving a large ledger takes a while.
            raise LedgerUnavailable(self._loss)
        return self._turn

    async def _call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        async with self._own_turn():
            await self._check_files()
            return await self._run(work)

    async def _run(
        self, work: Callable[[sqlite3.Connection], T], outage: type[LedgerUnavailable] = LedgerUnavailable
    ) -> T:
        """Run `work`, waiting out other processes, and turn SQLite's errors into the ledger's."""
        db = self._db
        assert db is not None, "the store is not open"
        clock = asyncio.get_running_loop().time
        gives_up_at = clock() + BUSY_TIMEOUT_S
        while True:
            try:
                return await self._runner.run(lambda: work(db))
            except (UnicodeError, OverflowError, orjson.JSONEncodeError) as error:
                raise Rejected(f"The ledger refused a value: {error}.") from error
            except sqlite3.Error as error:
                if _code(error) & 0xFF != sqlite3.SQLITE_BUSY or clock() > gives_up_at:
                    raise self._translate(error, outage) from error
            # SQLite's own wait backs off so far that a busy neighbour can starve it.
            await asyncio.sleep(self._random.uniform(0, BUSY_PAUSE_S))

    def _translate(self, error: sqlite3.Error, outage: type[LedgerUnavailable]) -> Exception:
        if _code(error) in _UNIQUE:
            return Conflict(str(error))
        if isinstance(error, sqlite3.IntegrityError | sqlite3.DataError):
            return Rejected(f"The ledger refused a value: {error}.")
        hint = " (is the disk full?)" if _code(error) & 0xFF == sqlite3.SQLITE_IOERR else ""
        return outage(f"The ledger at {self.place} is unavailable: {error}{hint}.")


class _Exclusive:
    def __init__(self, store: SqliteStore) -> None:
        self._store = store

    async def load(self, lookups: Collection[Lookup]) -> Loaded:
        return await self._store._load(self._store._run, lookups)

    async def commit(self, changes: Changes) -> None:
        await self._store._commit(changes)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    if not db.in_transaction:
        db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _commit(db: sqlite3.Connection, changes: Changes, asked: SeenHistory) -> int:
    """Answers with the id of the ledger's last event."""
    with _transaction(db):
        [(control_version, lacks_event, last_event_id)] = db.execute(
            QUERIES["before_commit"], asked.last_event
        )
        if lacks_event or changes.control_version not in (None, control_version):
            raise Conflict("The ledger was restored, or its hold or keys changed, after it was read.")
        if changes.expired:
            db.execute(QUERIES["delete_payloads"], (orjson.dumps(changes.expired).decode(),))
        for kind, records in sql.records_by_kind(changes).items():
            upsert(db, kind, records)
        db.executemany(QUERIES["insert_payload_if_new"], [(p.id, p.data) for p in changes.payloads])
        db.executemany(QUERIES["log_event"], event_rows(changes.events))
    return int(last_event_id) + len(changes.events)
