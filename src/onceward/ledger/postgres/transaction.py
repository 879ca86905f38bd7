"""Named queries on Postgres, in a transaction."""

from collections.abc import Sequence
from typing import Any

from onceward.ledger import sql
from onceward.ledger.postgres.connections import DirectConnection
from onceward.ledger.postgres.statements import WRITERS_LOCK

QUERIES = sql.UPKEEP | sql.named_queries("onceward.ledger.postgres")
QUERIES |= sql.named_queries("onceward.ledger.postgres", "identity.sql")

_AT_LENGTH = "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL enable_seqscan = on"
BEGIN = {
    "exclusive": f"BEGIN; SELECT pg_advisory_xact_lock({WRITERS_LOCK})",
    "reading": f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_AT_LENGTH};"
    " SET LOCAL plan_cache_mode = force_custom_plan",
    "alone": f"BEGIN; {_AT_LENGTH}; SELECT pg_advisory_xact_lock({WRITERS_LOCK})",
}


class PostgresTransaction:
    def __init__(self, connection: DirectConnection) -> None:
        self._connection = connection

    async def query(self, name: str, *values: object) -> list[tuple[Any, ...]]:
        return [tuple(row) for row in await self._connection.fetch(QUERIES[name], *values)]

    async def for_each(self, name: str, rows: Sequence[Sequence[object]]) -> None:
        await self._connection.executemany(QUERIES[name], rows)

    async def insert(self, table: str, columns: list[str], rows: list[list[object]]) -> None:
        await self._connection.copy_records_to_table(table, columns=columns, records=rows)
