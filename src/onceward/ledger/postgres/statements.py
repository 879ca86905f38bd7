"""The two statements behind every batch, built from the records and their indexes.

Each is a single round trip outside any transaction block, so a proxy that freezes between them
holds no lock. The rows of a table travel as one array. A statement names only the tables that
its batch needs, since opening one costs as much as several rows.
"""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any

from onceward.ledger.documents import COPIED_COLUMNS
from onceward.ledger.history import SeenHistory
from onceward.model.records import Control, Event, Payload, Record
from onceward.model.snapshot import Index

WRITERS_LOCK = 0x6F6E6365_77617264
"""Every commit shares this advisory lock. A migration, or an exclusive session, holds it alone."""

CLOCK_ROW = -1
HISTORY_ROW = -2


@cache
def load(indexes: tuple[Index[Any], ...]) -> str:
    """Takes the two of `seen_arrays`, and a `text_array` for each index.

    Gives rows of (the index's place, JSON or id, bytes).
    """
    branches = [
        f"SELECT {CLOCK_ROW}, date_part('epoch', clock_timestamp())::text, NULL::bytea",
        f"SELECT {HISTORY_ROW}, onceward_history($1::text::bigint[], $2::text::float8[]), NULL",
    ]
    for number, index in enumerate(indexes):
        columns = {Payload: "id, data", Control: "row_to_json(t)::text, NULL"}.get(index.kind)
        branches.append(
            f"SELECT {number}, {columns or 'record::text, NULL'} FROM {index.kind.table} AS t"
            f" WHERE {index.column} = ANY(${number + 3}::text::text[])"
        )
    return "\nUNION ALL ".join(branches)


def text_array(values: list[str]) -> str:
    """As a literal, since asyncpg asks of each element of a list whether it is another list."""
    escaped = "\0".join(values).replace("\\", "\\\\").replace('"', '\\"')
    return '{"' + escaped.replace("\0", '","') + '"}'


def seen_arrays(seen: SeenHistory) -> tuple[str, str]:
    """The ids and the times of the events that the ledger must still hold."""
    events = seen.events
    return f"{{{','.join([str(n) for n, _ in events])}}}", f"{{{','.join([repr(at) for _, at in events])}}}"


@cache
def commit(kinds: tuple[type[Record], ...], *, payloads: bool, events: bool, expiring: bool) -> str:
    """Takes the control's version, `seen_arrays`, the rows of each kind, payloads, events, and what expires.

    Its last column is the id of its last event.
    """
    steps: dict[str, str] = {}
    numbers = count(4)

    def insert(table: str, columns: Sequence[str]) -> str:
        rows = f"SELECT * FROM unnest(${next(numbers)}::{table}_row[])"
        return f"INSERT INTO {table} AS t ({', '.join(columns)}) {rows}"

    for kind in kinds:
        steps[kind.table] = (
            f"{insert(kind.table, (*COPIED_COLUMNS[kind], 'record'))} {_or_update(kind)} RETURNING 1"
        )
    if payloads:
        steps["payloads"] = f"{insert(Payload.table, ('id', 'data'))} ON CONFLICT (id) DO NOTHING RETURNING 1"
    if events:
        steps["events"] = f"{insert('onceward_events', Event.__struct_fields__)} RETURNING id"
        steps["unsealed"] = (
            "INSERT INTO onceward_unsealed SELECT min(id), array_agg(id) FROM write_events RETURNING 1"
        )
    if expiring:
        steps["expiry"] = (
            f"DELETE FROM onceward_payloads WHERE id = ANY(${next(numbers)}::text[]) RETURNING 1"
        )
    # The select list runs the steps from left to right, so all commits take their locks in one order.
    return f"""
        WITH {", ".join(f"write_{name} AS ({step})" for name, step in steps.items())}
        SELECT pg_advisory_xact_lock_shared({WRITERS_LOCK}), onceward_check_control($1),
            CASE WHEN onceward_lacks_events($2::text::bigint[], $3::text::float8[])
                THEN onceward_conflict() END,
            CASE current_setting('synchronous_commit')
                WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END,
            {", ".join(f"(SELECT count(*) FROM write_{name})" for name in steps)},
            {"(SELECT max(id) FROM write_events)" if events else "NULL"}"""


def _or_update(kind: type[Record]) -> str:
    copies = "".join(f"{name} = excluded.{name}, " for name in (*kind.columns, "record"))
    return f"""ON CONFLICT (id) DO UPDATE SET {copies} version =
        CASE WHEN t.version + 1 = excluded.version THEN excluded.version ELSE onceward_conflict() END"""
