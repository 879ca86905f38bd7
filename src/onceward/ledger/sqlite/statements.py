"""The SQL that SQLite runs: the named queries, and the statements that load and commit a batch.

The functions here block, so the store passes them to `SqliteConnection.run`. SQLite has no arrays, so a
list of values is passed as JSON and unpacked with `json_each`.
"""

import re
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import orjson

from onceward.ledger import sql
from onceward.ledger.documents import COPIED_COLUMNS, DECODE, control_from, event_rows, record_rows
from onceward.ledger.history import FoundHistory, SeenHistory
from onceward.ledger.pages import PAGE_QUERIES
from onceward.model.ledger_errors import Conflict
from onceward.model.records import Control, Payload, Record
from onceward.model.snapshot import CONTROL, THE_CONTROL, Changes, Index, Lookup, Row

_NOW = "(SELECT onceward_now())"
"""The ledger's clock, read once for each statement. The store registers the function."""
_LACKS_EVENT = """?1 > 0 AND NOT EXISTS (SELECT 1 FROM onceward_events WHERE id = ?1 AND at = ?2)
    AND NOT EXISTS (SELECT 1 FROM onceward_chain WHERE event_id = ?1 AND remains IS NOT NULL)"""
"""Whether the event with the id ?1 and the time ?2 is gone, other than by retention. SQLite commits events
in order, so it is enough to check the last one that the process has seen."""
_HISTORY_FIELDS = len(FoundHistory._fields)


def _in_sqlite_dialect(statement: str) -> str:
    statement = re.sub(r"= ANY\((\$\d)\)", r"IN (SELECT value FROM json_each(\1))", statement)
    statement = re.sub(r"<> ALL\((\$\d)\)", r"NOT IN (SELECT value FROM json_each(\1))", statement)
    return re.sub(r"\$(?=\d)", "?", statement)


_AS_WRITTEN = sql.named_queries("onceward.ledger.sqlite", now=_NOW, lacks_event=_LACKS_EVENT)
QUERIES = {name: _in_sqlite_dialect(statement) for name, statement in _AS_WRITTEN.items()}


def read_rows(
    db: sqlite3.Connection, lookups: Collection[Lookup], seen: SeenHistory
) -> tuple[list[Row], FoundHistory, Control]:
    """Return the rows that match the lookups, the check of `seen`, and the control row, as of one instant."""
    db.execute("SAVEPOINT one_instant")  # Unlike BEGIN, this also works within an exclusive session.
    try:
        [values] = db.execute(QUERIES["history_and_control"], seen.last_event)
        wanted = sql.values_by_index(lookups)
        wants_control = THE_CONTROL[1] in wanted.pop(CONTROL, ())
        rows = [row for index, each in wanted.items() for row in _look_up(db, index, each)]
    finally:
        if db.in_transaction:
            db.execute("RELEASE one_instant")
    found, control = FoundHistory(*values[:_HISTORY_FIELDS]), control_from(*values[_HISTORY_FIELDS:])
    if wants_control:
        rows.append(control)
    return rows, found, control


def write_changes(db: sqlite3.Connection, changes: Changes, seen: SeenHistory) -> int:
    """Commit the changes, and return the id of the ledger's last event.

    Raises `Conflict` if a record or the control row has changed since it was read, or if the ledger lacks
    the last event in `seen`.
    """
    with write_transaction(db):
        [(control_version, lacks_event, last_event_id)] = db.execute(
            QUERIES["before_commit"], seen.last_event
        )
        if lacks_event or changes.control_version not in (None, control_version):
            raise Conflict("The ledger was restored, or its hold or keys changed, after it was read.")
        if changes.expired:
            db.execute(QUERIES["delete_payloads"], (orjson.dumps(changes.expired).decode(),))
            db.execute(QUERIES["delete_terms"], (sql.no_terms(sql.purged_operations(changes)),))
        for kind, records in sql.records_by_kind(changes).items():
            if db.executemany(_upsert_statement(kind), record_rows(kind, records)).rowcount != len(records):
                raise Conflict(f"A row of {kind.table} changed after it was read.")
        db.executemany(QUERIES["insert_payload_if_new"], [(p.id, p.data) for p in changes.payloads])
        db.executemany(QUERIES["log_event"], event_rows(changes.events))
    return int(last_event_id) + len(changes.events)


@contextmanager
def write_transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Take the write lock, unless a transaction is already open. Commit after the block, or roll back."""
    if not db.in_transaction:
        db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _look_up(db: sqlite3.Connection, index: Index[Any], values: list[str]) -> list[Row]:
    if index in PAGE_QUERIES:
        query = PAGE_QUERIES[index].replace("$", "?")
        return [
            DECODE[index.kind](text) for each in values for (text,) in db.execute(query, orjson.loads(each))
        ]
    source = f"FROM {index.kind.table} WHERE {index.column} IN (SELECT value FROM json_each(?))"
    parameters = (orjson.dumps(values).decode(),)
    if index.kind is Payload:
        source += f" AND length(data) <= {index.most_bytes}" if index.most_bytes else ""
        return [Payload(*row) for row in db.execute(f"SELECT id, data {source}", parameters)]
    decode = DECODE[index.kind]
    return [decode(text) for (text,) in db.execute(f"SELECT record {source}", parameters).fetchall()]


@cache
def _upsert_statement(kind: type[Record]) -> str:
    """Build a statement that inserts a record, or updates it if the new version follows the stored one."""
    columns = (*COPIED_COLUMNS[kind], "record")
    assignments = ", ".join(f"{name} = excluded.{name}" for name in columns if name != "id")
    return f"""
        INSERT INTO {kind.table} ({", ".join(columns)}) VALUES ({", ".join("?" * len(columns))})
        ON CONFLICT (id) DO UPDATE SET {assignments} WHERE version + 1 = excluded.version"""
