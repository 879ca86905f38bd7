"""`onceward ledger copy`: copies a SQLite ledger to Postgres, row for row, in one transaction.

Nothing is decrypted, so the copy needs no secret key, and the audit chain stays valid.
"""

from collections.abc import Callable

from onceward.ledger.postgres.store import PostgresStore, PostgresTransaction
from onceward.ledger.sqlite.store import SqliteStore, SqliteTransaction
from onceward.ledger.store import Transaction
from onceward.model.ledger_errors import LedgerError

PAGE_ROWS = 1000
PAGE_BYTES = 8 * 1024 * 1024

_TABLES = (
    *("control", "names", "sign_outs", "upstreams", "tallies"),
    *("workflows", "operations", "retry_counts", "pointers", "payloads", "events", "chain"),
)

OnProgress = Callable[[str, int, int], None]
"""Takes the name of a table, how many of its rows have been copied, and how many it has."""


async def copy(source: SqliteStore, target: PostgresStore, on_progress: OnProgress) -> bool:
    """Open `target`, and copy the open `source` into it. Returns False if it already holds this copy.

    Raises `LedgerError` if the target holds anything else. An interrupted copy leaves the target empty.
    """
    async with source.transaction("alone") as sqlite:
        await target.open()
        async with target.transaction("alone") as postgres:
            [row_counts] = await postgres.query("row_counts")
            if any(row_counts):
                if await _summary(sqlite) != await _summary(postgres):
                    raise LedgerError(f"The ledger at {target.place} is not empty, so nothing was copied.")
                return False
            await postgres.query("clear_for_copy")
            for name in _TABLES:
                await _copy_table(sqlite, postgres, name, on_progress)
            await postgres.query("take_over_copied_events")
            if await _summary(sqlite) != await _summary(postgres):
                raise LedgerError("The copy differs from its source, so it was not kept.")
    return True


async def _summary(transaction: Transaction) -> list[object]:
    """Return a few values that are the same in a ledger and in a complete copy of it."""
    return [await transaction.query(name) for name in ("row_counts", "chain_head", "last_event")]


async def _copy_table(
    sqlite: SqliteTransaction, postgres: PostgresTransaction, name: str, on_progress: OnProgress
) -> None:
    table = f"onceward_{name}"
    is_boolean = dict(await sqlite.query("columns_of_table", table))
    columns = list(is_boolean)
    boolean_positions = [position for position, column in enumerate(columns) if is_boolean[column]]
    select_page = f"SELECT {', '.join(columns)} FROM {table} WHERE rowid > ? AND rowid <= ?"
    [(total,)] = await sqlite.fetch(f"SELECT count(*) FROM {table}")
    done = after = 0
    while last := await _last_rowid_of_page(sqlite, table, after):
        rows = [list(row) for row in await sqlite.fetch(select_page, after, last)]
        for row in rows:
            for position in boolean_positions:  # SQLite gives integers, which Postgres would refuse.
                row[position] = bool(row[position])
        await postgres.insert(table, columns, rows)
        done, after = done + len(rows), last
        on_progress(name, done, total)


async def _last_rowid_of_page(sqlite: SqliteTransaction, table: str, after: int) -> int | None:
    """Return where the next page ends, given its limits in rows and in bytes, or None if no row is left."""
    size = "length(data)" if table == "onceward_payloads" else "0"
    select_sizes = f"SELECT rowid, {size} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {PAGE_ROWS}"
    last, total_bytes = None, 0
    for rowid, size_bytes in await sqlite.fetch(select_sizes, after):
        last, total_bytes = rowid, total_bytes + size_bytes
        if total_bytes >= PAGE_BYTES:
            break
    return last
