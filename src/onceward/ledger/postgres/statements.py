"""The SQL that Postgres runs: the named queries, and the two statements that load and commit a batch.

Those two are built from the records' columns and indexes. Each needs no transaction block around it, so a
proxy that freezes between them holds no lock. The rows of a table travel as one array. A statement names
only the tables that its batch needs, since opening a table costs as much as several rows.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import count
from typing import Any

from onceward.ledger import sql
from onceward.ledger.documents import COPIED_COLUMNS, DECODE, event_rows, record_rows
from onceward.ledger.history import SeenHistory
from onceward.ledger.pages import PAGE_QUERIES
from onceward.ledger.postgres.connections import DirectConnection
from onceward.model.records import Control, Event, Payload, Record
from onceward.model.snapshot import Changes, Index, Lookup, Row

QUERIES = sql.named_queries("onceward.ledger.postgres", now="date_part('epoch', statement_timestamp())")

WRITERS_LOCK = 0x6F6E6365_77617264
"""An advisory lock ("onceward" in ASCII) that every commit shares. A migration, or an exclusive
transaction, holds it alone."""

# The tags of the two rows of a load that come from no index.
_CLOCK_TAG = -1
_HISTORY_TAG = -2


async def read_rows(
    connection: DirectConnection, lookups: Collection[Lookup], seen: SeenHistory
) -> tuple[float, list[Row], str | None]:
    """Return the ledger's time, the rows that match the lookups, and the result of `onceward_history`.

    That SQL function checks the events in `seen`, and is described in migrations/0002_right_ledger.sql.
    """
    wanted = sql.values_by_index(lookups)
    indexes = tuple(wanted)
    values = map(_text_array, wanted.values())
    found = await connection.fetch(_load_statement(indexes), *_event_arrays(seen), *values)
    # An operation comes once for each index that finds it, and this dict has it decoded only once.
    tag_by_text = {text: tag for tag, text, data in found if data is None}
    now, history_json = 0.0, None
    rows: list[Row] = []
    for text, tag in tag_by_text.items():
        if tag == _CLOCK_TAG:
            now = float(text)
        elif tag == _HISTORY_TAG:
            history_json = text
        else:
            rows.append(DECODE[indexes[tag].kind](text))
    rows += [Payload(payload_id, data) for _, payload_id, data in found if data is not None]
    return now, rows, history_json


async def write_changes(connection: DirectConnection, changes: Changes, seen: SeenHistory) -> int | None:
    """Write the changes in one statement, and return the id of their last event, if they have any.

    The statement fails with a conflict if a record or the control row has changed since it was read, or if
    the ledger lacks one of the events in `seen`.
    """
    records = sql.records_by_kind(changes)
    payloads = [(payload.id, payload.data) for payload in changes.payloads]
    events, expired = event_rows(changes.events), changes.expired
    [result] = await connection.fetch(
        _commit_statement(
            tuple(records), has_payloads=bool(payloads), has_events=bool(events), has_expired=bool(expired)
        ),
        changes.control_version,
        *_event_arrays(seen),
        *(record_rows(kind, each) for kind, each in records.items()),
        *filter(None, (payloads, events)),
        *((expired, sql.no_terms(sql.purged_operations(changes))) if expired else ()),
    )
    last_event_id: int | None = result[-1]
    return last_event_id


@cache
def _load_statement(indexes: tuple[Index[Any], ...]) -> str:
    """Build a statement that takes the two `_event_arrays`, and then a `_text_array` for each index.

    Each row of its result has a tag, a text and bytes. The tag is the position of the index that found the
    row. A record has its JSON as the text, and no bytes. A payload has its id as the text.
    """
    branches = [
        f"SELECT {_CLOCK_TAG}, date_part('epoch', clock_timestamp())::text, NULL::bytea",
        f"SELECT {_HISTORY_TAG}, onceward_history($1::text::bigint[], $2::text::float8[]), NULL",
    ]
    special_columns = {Payload: "id, data", Control: "row_to_json(t)::text, NULL"}
    for tag, index in enumerate(indexes):
        columns, values = special_columns.get(index.kind, "record::text, NULL"), f"${tag + 3}::text::text[]"
        if index in PAGE_QUERIES:
            page = re.sub(r"\$(\d)", r"(value::json ->> (\1 - 1))", PAGE_QUERIES[index])
            source = f"unnest({values}) AS value, LATERAL ({page}) AS t"
        else:
            source = f"{index.kind.table} AS t WHERE {index.column} = ANY({values})"
            source += f" AND length(data) <= {index.most_bytes}" if index.most_bytes else ""
        branches.append(f"SELECT {tag}, {columns} FROM {source}")
    return "\nUNION ALL ".join(branches)


@cache
def _commit_statement(
    kinds: tuple[type[Record], ...], *, has_payloads: bool, has_events: bool, has_expired: bool
) -> str:
    """Build a statement that takes the control row's version, the two `_event_arrays`, and the changes.

    The changes are an array of rows for each of `kinds`, and then whichever there are of the payloads, the
    events, and the ids of expired payloads and of their operations. The last column of the result is the id
    of the last event.

    Each table's `…_row` type is defined in the migrations. `onceward_unsealed` lists the events that are not
    yet in the audit chain.
    """
    steps: dict[str, str] = {}
    parameters = count(4)

    def insert(table: str, columns: Sequence[str]) -> str:
        rows = f"SELECT * FROM unnest(${next(parameters)}::{table}_row[])"
        return f"INSERT INTO {table} AS t ({', '.join(columns)}) {rows}"

    for kind in kinds:
        columns = (*COPIED_COLUMNS[kind], "record")
        steps[kind.table] = f"{insert(kind.table, columns)} {_update_if_next_version(kind)} RETURNING 1"
    if has_payloads:
        steps["payloads"] = f"{insert(Payload.table, ('id', 'data'))} ON CONFLICT (id) DO NOTHING RETURNING 1"
    if has_events:
        steps["events"] = f"{insert('onceward_events', Event.__struct_fields__)} RETURNING id"
        steps["unsealed"] = (
            "INSERT INTO onceward_unsealed SELECT min(id), array_agg(id) FROM write_events RETURNING 1"
        )
    if has_expired:
        steps["expiry"] = (
            f"DELETE FROM onceward_payloads WHERE id = ANY(${next(parameters)}::text[]) RETURNING 1"
        )
        steps["terms"] = QUERIES["delete_terms"].replace("$1", f"${next(parameters)}") + " RETURNING 1"
    # Postgres evaluates the select list from left to right. It takes the shared lock, checks the control row
    # and the history, and makes sure that the commit will be flushed. Counting the rows of each step then
    # runs the steps in order, so that all commits take their row locks in the same order.
    return f"""
        WITH {", ".join(f"write_{name} AS ({step})" for name, step in steps.items())}
        SELECT pg_advisory_xact_lock_shared({WRITERS_LOCK}), onceward_require_control_version($1),
            CASE WHEN onceward_lacks_events($2::text::bigint[], $3::text::float8[])
                THEN onceward_conflict() END,
            CASE current_setting('synchronous_commit')
                WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END,
            {", ".join(f"(SELECT count(*) FROM write_{name})" for name in steps)},
            {"(SELECT max(id) FROM write_events)" if has_events else "NULL"}"""


def _update_if_next_version(kind: type[Record]) -> str:
    """Build the clause that updates an existing row, and raises a conflict unless the version follows on."""
    assignments = "".join(f"{name} = excluded.{name}, " for name in (*kind.columns, "record"))
    return f"""ON CONFLICT (id) DO UPDATE SET {assignments} version =
        CASE WHEN t.version + 1 = excluded.version THEN excluded.version ELSE onceward_conflict() END"""


def _text_array(values: list[str]) -> str:
    """Return an array literal. A list is slower, since asyncpg checks each element for being a list too."""
    escaped = "\0".join(values).replace("\\", "\\\\").replace('"', '\\"')
    return '{"' + escaped.replace("\0", '","') + '"}'


def _event_arrays(seen: SeenHistory) -> tuple[str, str]:
    """Return array literals of the ids, and of the times, of the events that the ledger must still hold."""
    events = seen.events
    ids = ",".join([str(event_id) for event_id, _ in events])
    times = ",".join([repr(at) for _, at in events])
    return "{" + ids + "}", "{" + times + "}"
