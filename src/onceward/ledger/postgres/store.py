"""The Postgres store: its transactions and migrations, and what each database error means.

A load or a commit borrows a connection for one statement (see `statements.py`). After any sign of an
outage all connections are replaced, so that the next statement finds the primary afresh.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import asyncpg
import orjson

from onceward.ledger import sql
from onceward.ledger.history import FoundHistory
from onceward.ledger.postgres.connections import DirectConnection
from onceward.ledger.postgres.failover_wait import FailoverWait
from onceward.ledger.postgres.pool import PostgresPool
from onceward.ledger.postgres.primary import OUTAGES, PrimaryFinder, describe_error
from onceward.ledger.postgres.statements import QUERIES, WRITERS_LOCK, read_rows, write_changes
from onceward.ledger.store import Access, ChainLink, ExclusiveSession, Loaded, Store, Transaction
from onceward.model.ledger_errors import CommitInDoubt, Conflict, LedgerError, LedgerUnavailable, Rejected
from onceward.model.snapshot import Changes, Lookup

CONNECTIONS = 6
TIMEOUT_S = 5.0
"""The limit on getting a connection. It covers its use too, but for a long transaction or a migration."""
LONG_STATEMENT_TIMEOUT_S = 3600.0
"""The limit on each statement of a long transaction, which as a whole takes as long as its tables need."""
MIGRATION_TIMEOUT_S = 600.0

_CONFLICTS = (asyncpg.SerializationError, asyncpg.DeadlockDetectedError, asyncpg.UniqueViolationError)
_REJECTIONS = (
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.ProgramLimitExceededError,
)

# A long transaction reads whole tables, so it lifts some of the `SETTINGS` in connections.py.
_LONG_TRANSACTION = "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL enable_seqscan = on"
_BEGIN = {
    "shared": f"BEGIN; SELECT pg_advisory_xact_lock_shared({WRITERS_LOCK})",
    "exclusive": f"BEGIN; SELECT pg_advisory_xact_lock({WRITERS_LOCK})",
    "reading": f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_LONG_TRANSACTION};"
    " SET LOCAL plan_cache_mode = force_custom_plan",
    "alone": f"BEGIN; {_LONG_TRANSACTION}; SELECT pg_advisory_xact_lock({WRITERS_LOCK})",
}


class PostgresTransaction(Transaction):
    def __init__(self, connection: DirectConnection) -> None:
        self._connection = connection

    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        rows = await self._connection.fetch(QUERIES[name], *values, timeout=LONG_STATEMENT_TIMEOUT_S)
        return [tuple(row) for row in rows]

    async def for_each(self, name: str, rows: Sequence[Sequence[object]]) -> None:
        await self._connection.executemany(QUERIES[name], rows, timeout=LONG_STATEMENT_TIMEOUT_S)

    async def insert(self, table: str, columns: list[str], rows: list[list[object]]) -> None:
        """Insert many rows at once, with COPY."""
        await self._connection.copy_records_to_table(
            table, columns=columns, records=rows, timeout=LONG_STATEMENT_TIMEOUT_S
        )


class PostgresStore(Store):
    """See `Store` for what each public method does."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        super().__init__(f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}")
        self._url = url
        self._failover_wait = FailoverWait()
        self._pool: PostgresPool | None = None

    async def open(self, *, migrate: bool = True) -> bool:
        self._pool = PostgresPool(PrimaryFinder(self._url).connect, CONNECTIONS)
        try:
            async with self._connection() as connection:
                pending = await self._pending_migrations(connection)
        except ValueError:
            raise LedgerError("The ledger's URL is not a valid postgresql:// URL.") from None
        if not pending:
            return False
        if not migrate:
            raise sql.NotReady(self.place, is_new=sql.creates_ledger(pending))
        return await self._migrate()

    async def close(self) -> None:
        if self._pool:
            self._pool.discard_all()

    async def load(self, lookups: Collection[Lookup]) -> Loaded:
        async with self._connection() as connection:
            return await self._load(connection, lookups)

    async def commit(self, changes: Changes) -> None:
        async with self._connection(outage=CommitInDoubt) as connection:
            await self._commit(connection, changes)

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[ExclusiveSession]:
        async with self._connection(outage=CommitInDoubt) as connection:
            await connection.execute(_BEGIN["exclusive"])
            try:
                yield ExclusiveSession(partial(self._load, connection), partial(self._commit, connection))
            except (*_CONFLICTS, *_REJECTIONS, LedgerError):  # After these, the server still answers.
                await connection.execute("ROLLBACK")
                raise
            if connection.is_in_transaction():  # The session had nothing to commit.
                await connection.execute("ROLLBACK")

    @asynccontextmanager
    async def transaction(self, access: Access) -> AsyncIterator[PostgresTransaction]:
        async with self._connection(TIMEOUT_S if access in ("shared", "exclusive") else None) as connection:
            # After a failure the pool drops the connection, which rolls back without waiting for the server.
            await connection.execute(_BEGIN[access], timeout=TIMEOUT_S)
            yield PostgresTransaction(connection)
            await connection.execute("COMMIT", timeout=LONG_STATEMENT_TIMEOUT_S)

    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        return await self.fetch(QUERIES[name], "", *values)

    async def fetch(self, postgres_sql: str, sqlite_sql: str, *values: object) -> list[tuple[Any, ...]]:
        async with self._connection() as connection:
            return [tuple(row) for row in await connection.fetch(postgres_sql, *values)]

    async def extend_chain(self, links: list[ChainLink], batches: Collection[int]) -> None:
        await self.query("extend_chain", links, list(batches))

    async def mark_identity(self) -> None:
        async with self.transaction("exclusive") as transaction:
            await transaction.query("mark_identity")

    async def _load(self, connection: DirectConnection, lookups: Collection[Lookup]) -> Loaded:
        checked = self.history.seen
        now, rows, history_json = await read_rows(connection, lookups, checked)
        if history_json is None:
            raise LedgerUnavailable(f"The ledger at {self.place} is being restored, or was only in part.")
        server_started_at, *found = orjson.loads(history_json)
        self.history.loaded(checked, FoundHistory(*found))
        if process := self.history.process:
            awaited = await self._failover_wait.count_awaited(connection, server_started_at, process)
            if awaited:
                raise LedgerUnavailable(
                    f"The ledger at {self.place} has restarted or failed over, and {awaited} of its other "
                    "proxies have yet to check that it lost nothing."
                )
        return Loaded(now, rows, self.encryption.decrypt_rows(rows))

    async def _commit(self, connection: DirectConnection, changes: Changes) -> None:
        checked = self.history.seen
        last_event_id = await write_changes(connection, self.encryption.encrypt_changes(changes), checked)
        if connection.is_in_transaction():  # Outside an exclusive session, the statement commits itself.
            await connection.execute("COMMIT")
        if last_event_id:
            self.history.committed(checked, (last_event_id, changes.events[-1].at))

    async def _pending_migrations(self, connection: DirectConnection) -> list[sql.Migration]:
        exists = await connection.fetchval(QUERIES["has_migrations_table"])
        version = await connection.fetchval(QUERIES["format_version"]) if exists else 0
        return sql.pending_migrations("onceward.ledger.postgres", version, self.place)

    async def _migrate(self) -> bool:
        """Run the pending migrations in one transaction, and return whether they created the ledger."""
        async with self._connection(MIGRATION_TIMEOUT_S) as connection, connection.transaction():
            await connection.execute(
                f"SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock({WRITERS_LOCK})"
            )
            await connection.execute(QUERIES["create_migrations"])
            # Look again: another replica may have done the work while this one waited for the lock.
            pending = await self._pending_migrations(connection)
            for number, script in pending:
                await connection.execute(script)
                await connection.execute(QUERIES["record_migration"], number)
        return sql.creates_ledger(pending)

    @asynccontextmanager
    async def _connection(
        self, timeout_s: float | None = TIMEOUT_S, outage: type[LedgerUnavailable] = LedgerUnavailable
    ) -> AsyncIterator[DirectConnection]:
        """Lend a connection for a limited time, and turn the database's errors into the ledger's.

        `outage` is the error to raise if the server is lost once a statement may have been sent.
        """
        if self._pool is None:
            raise LedgerUnavailable.before_opening(self.place)
        connection, was_answered = None, False
        try:
            async with asyncio.timeout(TIMEOUT_S) as limit:
                connection = await self._pool.acquire()
                if timeout_s != TIMEOUT_S:
                    limit.reschedule(timeout_s and asyncio.get_running_loop().time() + timeout_s)
                yield connection
                was_answered = True
        except _CONFLICTS as error:
            was_answered = True
            raise Conflict(str(error)) from error
        except LedgerUnavailable:
            was_answered = True  # The store raised this over what the server said, so the connection works.
            raise
        except _REJECTIONS as error:
            raise Rejected.for_value(describe_error(error)) from error
        except OUTAGES as error:
            # The server may have gone silent, or be no longer the primary, so no connection to it is kept.
            self._pool.discard_all()
            if connection is None:  # Nothing was sent, so no commit is in doubt.
                outage = LedgerUnavailable
            raise outage(f"The ledger at {self.place} is unavailable: {describe_error(error)}.") from error
        finally:
            if connection is not None:
                self._pool.release(connection, was_answered=was_answered)
