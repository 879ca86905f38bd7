"""Makes a large Postgres ledger out of a small real one, by copying its rows in SQL."""

import asyncio

import asyncpg

from onceward.ledger.documents import COPIED_COLUMNS
from onceward.model.records import Event, Operation, Payload, Pointer, Workflow
from onceward.model.snapshot import INDEXES

TABLES = {kind.table: kind for kind in (Operation, Workflow, Pointer, Payload)} | {"onceward_events": Event}
REFERENCES = {"id", "workflow_id", "request_payload", "response_payload", "subject", "operation"}
MOST_COPIES = 16**3


def multiply(database: str, times: int) -> None:
    """Each copy's ids and keys begin with three hex digits of its own, so its rows refer only to each other.

    Those digits are spread evenly, so that a new write's keys fall among the copies' all over each index.
    """
    assert times <= MOST_COPIES

    async def fill(table: str) -> None:
        connection = await asyncpg.connect(database, ssl=False)
        try:
            await connection.execute(_copying(table), times - 1)
            # Or autovacuum would do this while the clock runs.
            await connection.execute(f"VACUUM ANALYZE {table}")
        finally:
            await connection.close()

    async def fill_all() -> None:
        await asyncio.gather(*map(fill, TABLES))

    asyncio.run(fill_all())


def _copying(table: str) -> str:
    kind = TABLES[table]
    distinct = REFERENCES | {index.column for index in INDEXES if index.kind is kind}
    columns = COPIED_COLUMNS.get(kind, kind.__struct_fields__)
    values = {name: f"prefix || {name}" if name in distinct else name for name in columns}
    original = "*"
    if kind in COPIED_COLUMNS:
        if "created_at" in values:
            # Listings are in order of time, and no real ledger has a thousand ties to sort.
            values["created_at"] = "created_at - 60 * copy"
        values["record"] = f"format(template, prefix, {values.get('created_at', 0)})::json"
        prefixed = rf"""regexp_replace(record::text, '"({"|".join(distinct)})":"', '\&%1$s', 'g')"""
        original = f"""*, regexp_replace({prefixed}, '(?<="created_at":)[0-9.]+', '%2$s') AS template"""
    return f"""
        WITH original AS MATERIALIZED (SELECT {original} FROM {table})
        INSERT INTO {table} ({", ".join(values)})
        SELECT copied.* FROM generate_series(1, $1::integer) AS copy,
            lpad(to_hex(copy * {MOST_COPIES} / ($1::integer + 1)), 3, '0') AS prefix,
            -- OFFSET 0 has it finish one copy before the next, which touches few index pages at a time.
            LATERAL (SELECT {", ".join(values.values())} FROM original OFFSET 0) AS copied"""
