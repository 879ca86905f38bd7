"""Converts records and events to the rows of their tables, and back.

A record is stored as one JSON document, in the column `record`. The fields that queries filter or sort
by are copied into columns of their own beside it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

import msgspec

from onceward.logs import Log
from onceward.model.ledger_errors import CorruptRow, Rejected
from onceward.model.records import RECORDS, Control, Event, Operation, Record, Workflow
from onceward.model.snapshot import THE_CONTROL

R = TypeVar("R", bound=Record)
Listed = TypeVar("Listed", Operation, Workflow)

COPIED_COLUMNS = {kind: ("id", "version", *kind.columns) for kind in RECORDS}
"""For each type of record, the fields that are copied into columns."""
CONTROL_COLUMNS = (
    "version, held, restoring, restored_at, hold_released_at, keyring, "
    "stepped_back_s, stepped_forward_s, unwatched_s, provider_keys_void_before, stepped_at, padded_s, "
    "token_secret"
)
"""The control row has no document. These are its columns, in the order that `control_from` takes."""

DECODE: dict[type, Callable[[str | bytes], Any]] = {
    kind: msgspec.json.Decoder(kind).decode for kind in (*RECORDS, Control)
}

_encode = msgspec.json.Encoder().encode
_COLUMN_GETTERS = {kind: attrgetter(*columns) for kind, columns in COPIED_COLUMNS.items()}


def record_rows(kind: type[Record], records: Sequence[Record]) -> list[tuple[Any, ...]]:
    """Return a row for each record: the values of `COPIED_COLUMNS`, and then the document."""
    column_values = _COLUMN_GETTERS[kind]
    try:
        return [(*column_values(record), _encode(record).decode()) for record in records]
    except UnicodeError as error:
        raise Rejected.for_value(error) from error


def event_rows(events: Sequence[Event]) -> list[tuple[Any, ...]]:
    try:
        return [(e.subject, e.at, e.actor, e.type, e.state, _encode(e.detail).decode()) for e in events]
    except UnicodeError as error:
        raise Rejected.for_value(error) from error


def event_from(subject: str, at: float, actor: str, kind: str, state: str, detail: str) -> Event:
    return Event(subject, at, actor, kind, state, msgspec.json.decode(detail))


def control_from(version: int, held: int, restoring: int, *rest: Any) -> Control:
    """Build the control row from `CONTROL_COLUMNS`. SQLite gives its booleans as integers."""
    return Control(THE_CONTROL[1], version, bool(held), bool(restoring), *rest)


def decode_readable(kind: type[R], rows: Iterable[Sequence[Any]]) -> list[R]:
    """Decode the documents of a listing, and log and skip any that is corrupt.

    One corrupt row must neither hide the others nor stop a background worker.
    """
    records = []
    for (document,) in rows:
        try:
            records.append(DECODE[kind](document))
        except msgspec.DecodeError as error:
            report_corrupt_row(str(error))
    return records


def report_corrupt_row(cause: str) -> CorruptRow:
    """Log that a document cannot be decoded, and return the error for whoever needs that row."""
    message = f"A row of the ledger cannot be read ({cause}): it was altered, or a newer Onceward wrote it."
    _log_once(f"{message} `onceward audit verify` names it, and whatever needs it is refused.")
    return CorruptRow(message)


def copy_of(record: R) -> R:
    """Return a copy that a decision can change without affecting the original."""
    if type(record) is Operation:
        # A shallow copy is enough, because rules replace an operation's lists and mappings, and never edit
        # them.
        return msgspec.structs.replace(record)
    copy: R = DECODE[type(record)](_encode(record))
    return copy


@lru_cache(maxsize=100)
def _log_once(message: str) -> None:
    Log(__name__).error(message)
