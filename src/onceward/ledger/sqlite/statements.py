"""Reading and writing records on SQLite, with statements that are built from their columns."""

import sqlite3
from functools import cache
from typing import Any

import orjson

from onceward.ledger.documents import COPIED_COLUMNS, DECODE, rows_of
from onceward.model.ledger_errors import Conflict
from onceward.model.records import Payload, Record
from onceward.model.snapshot import Index, Row


def look_up(db: sqlite3.Connection, index: Index[Any], values: list[str]) -> list[Row]:
    source = f"FROM {index.kind.table} WHERE {index.column} IN (SELECT value FROM json_each(?))"
    wanted = (orjson.dumps(values).decode(),)
    if index.kind is Payload:
        return [Payload(*row) for row in db.execute(f"SELECT id, data {source}", wanted)]
    decode = DECODE[index.kind]
    return [decode(text) for (text,) in db.execute(f"SELECT record {source}", wanted).fetchall()]


def upsert(db: sqlite3.Connection, kind: type[Record], records: list[Record]) -> None:
    if db.executemany(_upsert(kind), rows_of(kind, records)).rowcount != len(records):
        raise Conflict(f"A row of {kind.table} changed after it was read.")


@cache
def _upsert(kind: type[Record]) -> str:
    columns = (*COPIED_COLUMNS[kind], "record")
    copies = ", ".join(f"{name} = excluded.{name}" for name in columns if name != "id")
    return f"""
        INSERT INTO {kind.table} ({", ".join(columns)}) VALUES ({", ".join("?" * len(columns))})
        ON CONFLICT (id) DO UPDATE SET {copies} WHERE version + 1 = excluded.version"""
