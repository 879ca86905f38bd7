"""The Postgres store: connections, migrations, and what each database error means."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import asyncpg
import orjson

from onceward.ledger import sql
from onceward.ledger.documents import DECODE, decode_readable, event_from, event_rows, rows_of
from onceward.ledger.encryption import Encryption
from onceward.ledger.history import FoundHistory, History, SeenHistory
from onceward.ledger.postgres import statements
from onceward.ledger.postgres.connections import DirectConnection
from onceward.ledger.postgres.failover_wait import FailoverWait
from onceward.ledger.postgres.pool import PostgresPool
from onceward.ledger.postgres.primary import OUTAGES, PrimaryFinder, cause_of
from onceward.ledger.postgres.statements import CLOCK_ROW, HISTORY_ROW, WRITERS_LOCK
from onceward.ledger.postgres.transaction import BEGIN, QUERIES, PostgresTransaction
from onceward.ledger.search import Search
from onceward.ledger.store import Access, Claimed, Link, Loaded, StoreSession
from onceward.model.ledger_errors import CommitInDoubt, Conflict, LedgerError, LedgerUnavailable, Rejected
from onceward.model.records import Event, Operation, Payload, Workflow
from onceward.model.snapshot import Changes, Lookup, Row

CONNECTIONS = 6
TIMEOUT_S = 5.0
MIGRATION_TIMEOUT_S = 600.0

_PACKAGE = "onceward.ledger.postgres"
_CONFLICTS = (asyncpg.SerializationError, asyncpg.DeadlockDetectedError, asyncpg.UniqueViolationError)
_REJECTIONS = (
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.ProgramLimitExceededError,
)


class PostgresStore:
    was_replaced = False

    def __init__(self, url: str) -> None:
        self._url = url
        self.encryption = Encryption()
        self.history = History()
        self._roll_call = FailoverWait()
        parts = urlsplit(url)
        self.place = f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._pool: PostgresPool | None = None

    async def open(self, *, migrate: bool = True) -> bool:
        self._pool = PostgresPool(PrimaryFinder(self._url).connect, CONNECTIONS)
        try:
            async with self._connection() as connection:
                pending = await self._pending_migrations(connection)
        except ValueError:
            raise LedgerError("The ledger's URL is not a valid postgresql:// URL.") from None
        if pending and not migrate:
            raise sql.NotReady(self.place, is_new=pending[0][0] == 1)
        return bool(pending) and await self._migrate()

    async def close(self) -> None:
        if self._pool:
            self._pool.distrust_all()

    async def load(self, lookups: Collection[Lookup]) -> Loaded:
        async with self._connection() as connection:
            return await self._load(connection, lookups)

    async def commit(self, changes: Changes) -> None:
        async with self._connection(outage=CommitInDoubt) as connection:
            await self._commit(connection, changes)

    async def mark_identity(self) -> None:
        async with self.transaction("exclusive") as transaction:
            await transaction.query("mark_identity")

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[StoreSession]:
        async with self._connection(outage=CommitInDoubt) as connection:
            await connection.execute(BEGIN["exclusive"])
            try:
                yield _Exclusive(self, connection)
            except (*_CONFLICTS, *_REJECTIONS, LedgerError):
                await connection.execute("ROLLBACK")
                raise
            if connection.is_in_transaction():
                await connection.execute("ROLLBACK")

    @asynccontextmanager
    async def transaction(self, access: Access) -> AsyncIterator[PostgresTransaction]:
        async with self._connection(TIMEOUT_S if access == "exclusive" else None) as connection:
            # After a failure the connection is dropped, which rolls back with no answer from the server.
            await connection.execute(BEGIN[access])
            yield PostgresTransaction(connection)
            await connection.execute("COMMIT")

    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        return [tuple(row) for row in await self._fetch(QUERIES[name], *values)]

    async def extend_chain(self, links: list[Link], batches: Collection[int]) -> None:
        await self.query("extend_chain", links, list(batches))

    async def due_operations(
        self, limit: int, except_upstreams: Collection[str] = (), *, only_unknown: bool = False
    ) -> list[Operation]:
        query = "due_unknown_operations" if only_unknown else "due_operations"
        return await self._records(Operation, QUERIES[query], limit, list(except_upstreams))

    async def due_workflows(self, limit: int) -> list[Workflow]:
        return await self._records(Workflow, QUERIES["due_workflows"], limit)

    async def claims(self) -> list[Claimed]:
        return [Claimed(*row) for row in await self._fetch(QUERIES["claims"])]

    async def search_operations(self, search: Search) -> list[Operation]:
        return await self._search(Operation, search)

    async def search_workflows(self, search: Search) -> list[Workflow]:
        return await self._search(Workflow, search)

    async def events(self, subject: str) -> list[Event]:
        rows = await self._fetch(QUERIES["events_of_subject"], subject)
        return self.encryption.events(event_from(*row) for row in rows)

    async def fetch(self, postgres_sql: str, sqlite_sql: str, *values: object) -> list[tuple[Any, ...]]:
        return [tuple(row) for row in await self._fetch(postgres_sql, *values)]

    async def upstream_names(self) -> list[str]:
        return [name for (name,) in await self._fetch(QUERIES["upstream_names"])]

    async def forget_processes(self, silent_for_s: float) -> None:
        await self._fetch(QUERIES["forget_silent_processes"], silent_for_s)

    async def _load(self, connection: DirectConnection, lookups: Collection[Lookup]) -> Loaded:
        wanted = sql.values_by_index(lookups)
        indexes, asked = tuple(wanted), self.history.seen
        values = map(statements.text_array, wanted.values())
        found = await connection.fetch(statements.load(indexes), *statements.seen_arrays(asked), *values)
        # An operation comes once for each index that finds it.
        documents = {text: number for number, text, data in found if data is None}
        now, history = 0.0, None
        rows: list[Row] = []
        for text, number in documents.items():
            if number == CLOCK_ROW:
                now = float(text)
            elif number == HISTORY_ROW:
                history = text
            else:
                rows.append(DECODE[indexes[number].kind](text))
        if history is None:
            raise LedgerUnavailable(f"The ledger at {self.place} is being restored, or was only in part.")
        server, *fields = orjson.loads(history)
        self.history.loaded(asked, FoundHistory(*fields))
        process = self.history.process
        if process and (absent := await self._roll_call.count_absent(connection, server, process)):
            raise LedgerUnavailable(
                f"The ledger at {self.place} has restarted or failed over, and {absent} of its other "
                "proxies have yet to check that it lost nothing."
            )
        rows += [Payload(name, data) for _, name, data in found if data is not None]
        return self.encryption.loaded(now, rows)

    async def _commit(self, connection: DirectConnection, changes: Changes) -> None:
        """Ends the connection's transaction, if it is in one."""
        asked = self.history.seen
        last_event_id = await _commit(connection, self.encryption.hide(changes), asked)
        if connection.is_in_transaction():
            await connection.execute("COMMIT")
        if last_event_id:
            self.history.committed(asked, (last_event_id, changes.events[-1].at))

    async def _search(self, kind: type[sql.Listed], search: Search) -> list[sql.Listed]:
        statement, values = sql.search_statement(kind, search, "${}".format)
        return await self._records(kind, statement, *values)

    async def _records(self, kind: type[sql.Listed], statement: str, *values: object) -> list[sql.Listed]:
        rows = await self._fetch(statement, *values)
        return self.encryption.listed(decode_readable(kind, rows))

    async def _fetch(self, statement: str, *values: object) -> list[Any]:
        async with self._connection() as connection:
            return await connection.fetch(statement, *values)

    async def _pending_migrations(self, connection: DirectConnection) -> list[tuple[int, str]]:
        exists = await connection.fetchval(QUERIES["has_migrations"])
        version = await connection.fetchval(QUERIES["format_version"]) if exists else 0
        return sql.pending_migrations(_PACKAGE, version, self.place)

    async def _migrate(self) -> bool:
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
        return any(number == 1 for number, _ in pending)

    @asynccontextmanager
    async def _connection(
        self, timeout_s: float | None = TIMEOUT_S, outage: type[LedgerUnavailable] = LedgerUnavailable
    ) -> AsyncIterator[DirectConnection]:
        """Lend a connection for a bounded time, and turn the database's errors into the ledger's."""
        assert self._pool is not None, "the store is not open"
        connection, is_clean = None, False
        try:
            async with asyncio.timeout(timeout_s):
                connection = await self._pool.acquire()
                yield connection
                is_clean = True
        except _CONFLICTS as error:
            is_clean = True
            raise Conflict(str(error)) from error
        except LedgerUnavailable:
            is_clean = True  # The server has answered, and it is the answer that will not do.
            raise
        except _REJECTIONS as error:
            raise Rejected(f"The ledger refused a value: {cause_of(error)}.") from error
        except OUTAGES as error:
            # The server may be silent, or no longer the primary: trust none of its connections.
            self._pool.distrust_all()
            if connection is None:
                outage = LedgerUnavailable
            raise outage(f"The ledger at {self.place} is unavailable: {cause_of(error)}.") from error
        finally:
            if connection is not None:
                self._pool.release(connection, is_clean=is_clean)


class _Exclusive:
    def __init__(self, store: PostgresStore, connection: DirectConnection) -> None:
        self._store = store
        self._connection = connection

    async def load(self, lookups: Collection[Lookup]) -> Loaded:
        return await self._store._load(self._connection, lookups)

    async def commit(self, changes: Changes) -> None:
        await self._store._commit(self._connection, changes)


async def _commit(connection: DirectConnection, changes: Changes, asked: SeenHistory) -> int | None:
    """Answers with the id of its last event."""
    records = sql.records_by_kind(changes)
    payloads = [(payload.id, payload.data) for payload in changes.payloads]
    events, expired = event_rows(changes.events), changes.expired
    [result] = await connection.fetch(
        statements.commit(
            tuple(records), payloads=bool(payloads), events=bool(events), expiring=bool(expired)
        ),
        changes.control_version,
        *statements.seen_arrays(asked),
        *(rows_of(kind, each) for kind, each in records.items()),
        *filter(None, (payloads, events, expired)),
    )
    last_event_id: int | None = result[-1]
    return last_event_id
