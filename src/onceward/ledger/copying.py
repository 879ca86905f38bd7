"""`ledger copy`: from SQLite to Postgres, row for row, in one transaction. Nothing is decrypted."""

from collections.abc import Callable

from onceward.ledger.postgres.store import PostgresStore
from onceward.ledger.postgres.transaction import PostgresTransaction
from onceward.ledger.sqlite.store import SqliteStore
from onceward.ledger.sqlite.transaction import SqliteTransaction
from onceward.ledger.store import Transaction
from onceward.model.ledger_errors import LedgerError

PAGE_ROWS = 1000
PAGE_BYTES = 8 * 1024 * 1024

_TABLES = (
    *("control", "names", "sign_outs", "upstreams", "tallies"),
    *("workflows", "operations", "payloads", "events", "chain"),
)

OnProgress = Callable[[str, int, int], None]
"""Takes a table, and how many of its rows are done, of how many."""


async def copy(source: SqliteStore, target: PostgresStore, on_progress: OnProgress) -> bool:
    """Opens the target. False if it already holds this very copy. An interrupted one leaves it empty."""
    async with source.transaction("alone") as old:
        await target.open()
        async with target.transaction("alone") as new:
            [sizes] = await new.query("sizes")
            if any(sizes):
                if await _outline(old) != await _outline(new):
                    raise LedgerError(f"The ledger at {target.place} is not empty, so nothing was copied.")
                return False
            for clear in ("clear_for_copy", "clear_names", "clear_sign_outs"):
                await new.query(clear)
            for name in _TABLES:
                await _copy_table(old, new, name, on_progress)
            await new.query("take_over_copied_events")
            if await _outline(old) != await _outline(new):
                raise LedgerError("The copy differs from its source, so it was not kept.")
    return True


async def _outline(ledger: Transaction) -> list[object]:
    return [await ledger.query(query) for query in ("sizes", "chain_head", "last_event")]


async def _copy_table(
    old: SqliteTransaction, new: PostgresTransaction, name: str, on_progress: OnProgress
) -> None:
    table = f"onceward_{name}"
    is_boolean = dict(await old.query("columns", table))
    booleans = [place for place, column in enumerate(is_boolean) if is_boolean[column]]
    [(total,)] = await old.fetch(f"SELECT count(*) FROM {table}")
    done = after = 0
    while last := await _end_of_page(old, table, after):
        page = f"SELECT {', '.join(is_boolean)} FROM {table} WHERE rowid > ? AND rowid <= ?"
        rows = [list(row) for row in await old.fetch(page, after, last)]
        for row in rows:
            for place in booleans:
                row[place] = bool(row[place])
        await new.insert(table, list(is_boolean), rows)
        done, after = done + len(rows), last
        on_progress(name, done, total)


async def _end_of_page(old: SqliteTransaction, table: str, after: int) -> int | None:
    size = "length(data)" if table == "onceward_payloads" else "0"
    page = f"SELECT rowid, {size} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {PAGE_ROWS}"
    last, total_bytes = None, 0
    for rowid, size_bytes in await old.fetch(page, after):
        last, total_bytes = rowid, total_bytes + size_bytes
        if total_bytes >= PAGE_BYTES:
            break
    return last
