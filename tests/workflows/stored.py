"""All that a ledger holds, whatever its tables are, for a test to search."""

import asyncio
from pathlib import Path

import asyncpg


def stored_bytes(ledger_url):
    if not ledger_url.startswith("sqlite"):
        return asyncio.run(_every_value(ledger_url))
    ledger = Path(ledger_url.removeprefix("sqlite:///"))
    return b"".join(file.read_bytes() for file in ledger.parent.glob(f"{ledger.name}*") if file.is_file())


async def _every_value(url):
    connection = await asyncpg.connect(url)
    try:
        tables = await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        rows = [row for (table,) in tables for row in await connection.fetch(f'TABLE "{table}"')]
    finally:
        await connection.close()
    return b" ".join(
        value if isinstance(value, bytes) else str(value).encode() for row in rows for value in row
    )
