"""Records as they are stored: a JSON document, beside copies of the fields that queries use."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
import structlog

from onceward.model.ledger_errors import CorruptRow, Rejected
from onceward.model.records import RECORDS, Control, Event, Operation, Record
from onceward.model.snapshot import THE_CONTROL

R = TypeVar("R", bound=Record)

COPIED_COLUMNS = {kind: ("id", "version", *kind.columns) for kind in RECORDS}
CONTROL_COLUMNS = (
    "version, held, restoring, restored_at, released_at, keyring, "
    "stepped_back_s, stepped_forward_s, unwatched_s, provider_keys_void_before, stepped_at"
)

DECODE: dict[type, Callable[[str | bytes], Any]] = {
    kind: msgspec.json.Decoder(kind).decode for kind in (*RECORDS, Control)
}

_encode = msgspec.json.Encoder().encode
_COPIES = {kind: attrgetter(*columns) for kind, columns in COPIED_COLUMNS.items()}


def rows_of(kind: type[Record], records: Sequence[Record]) -> list[tuple[Any, ...]]:
    """The values of `COPIED`, and then the document."""
    copies = _COPIES[kind]
    try:
        return [(*copies(record), _encode(record).decode()) for record in records]
    except UnicodeError as error:
        raise Rejected(f"The ledger refused a value: {error}.") from error


def event_rows(events: Sequence[Event]) -> list[tuple[Any, ...]]:
    try:
        return [(e.subject, e.at, e.actor, e.type, e.state, _encode(e.detail).decode()) for e in events]
    except UnicodeError as error:
        raise Rejected(f"The ledger refused a value: {error}.") from error


def event_from(subject: str, at: float, actor: str, kind: str, state: str, detail: str) -> Event:
    return Event(subject, at, actor, kind, state, msgspec.json.decode(detail))


def decode_readable(kind: type[R], rows: Iterable[Sequence[Any]]) -> list[R]:
    """The records of a listing, less any that is spoilt: one must not hide the rest, or stop a worker."""
    records = []
    for (text,) in rows:
        try:
            records.append(DECODE[kind](text))
        except msgspec.DecodeError as error:
            report_corrupt_row(str(error))
    return records


def report_corrupt_row(cause: str) -> CorruptRow:
    message = f"A row of the ledger cannot be read ({cause}): it was altered, or a newer Onceward wrote it."
    _log_once(f"{message} `onceward audit verify` names it, and whatever needs it is refused.")
    return CorruptRow(message)


def control_from(version: int, held: int, restoring: int, *rest: Any) -> Control:
    """SQLite has no booleans."""
    return Control(THE_CONTROL[1], version, bool(held), bool(restoring), *rest)


def copy_of(record: R) -> R:
    """For a decision to change. An operation's mappings are replaced, never edited, so they are shared."""
    if type(record) is Operation:
        return msgspec.structs.replace(record)
    copy: R = DECODE[type(record)](_encode(record))
    return copy


@lru_cache(maxsize=100)
def _log_once(message: str) -> None:
    structlog.get_logger().error(message)
