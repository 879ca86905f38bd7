"""What a store encrypts on the way in, and decrypts on the way out.

A payload is encrypted whole. The fields of a record or an event that can quote an argument are
blanked, and travel together in `private`.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

import structlog
from msgspec import structs

from onceward.ledger.keyring import Keyring
from onceward.ledger.store import Loaded
from onceward.model.ledger_errors import MissingKey
from onceward.model.records import Control, Event, Operation, Payload, Record, Tally, Workflow
from onceward.model.snapshot import Changes, Row

R = TypeVar("R", bound=Row)

log = structlog.get_logger()

_ENCRYPTED = b"\0encrypted\0"
"""A plain payload begins as JSON does."""
_BLANKS: dict[type, dict[str, Any]] = {
    Operation: {"path": "", "reason": "", "stamp": None, "spend": None},
    Workflow: {"reason": "", "constraints": [], "subject": None, "spent": {}},
    Tally: {"totals": {}},
}
_PRIVATE_DETAILS = frozenset({"reason", "constraints", "changed"})
_COMPLAINTS_LOGGED = 100


class Encryption:
    def __init__(self) -> None:
        self.keys = Keyring()
        self._complaints: set[str] = set()

    def hide(self, changes: Changes) -> Changes:
        if self.keys.first is None:
            return changes
        return replace(
            changes,
            records={name: self._hide_record(record) for name, record in changes.records.items()},
            payloads=[
                Payload(each.id, _ENCRYPTED + self.keys.encrypt(each.data, each.id.encode()))
                for each in changes.payloads
            ],
            events=[self._hide_event(event) for event in changes.events],
        )

    def loaded(self, now: float, rows: list[Row]) -> Loaded:
        """A row that cannot be decrypted fails only the decision that reads it."""
        unreadable: dict[tuple[type, str], Exception] = {}
        for row in rows:
            try:
                self._reveal(row)
            except MissingKey as error:
                unreadable[type(row), row.id] = error
                self._complain(str(error))
        return Loaded(now, rows, unreadable)

    def listed(self, rows: list[R]) -> list[R]:
        """In a listing, a row that cannot be decrypted keeps its blanks."""
        self.loaded(0, list(rows))
        return rows

    def events(self, events: Iterable[Event]) -> list[Event]:
        events = list(events)
        for event in events:
            with suppress(MissingKey):
                event.detail = self.detail(event.subject, event.detail)
        return events

    def detail(self, subject: str, detail: dict[str, Any]) -> dict[str, Any]:
        if "private" not in detail:
            return detail
        plain = {name: value for name, value in detail.items() if name != "private"}
        return plain | self._open(detail["private"], f"an event of {subject}")

    def payload(self, payload_id: str, data: bytes) -> bytes:
        if not data.startswith(_ENCRYPTED):
            return data
        return self.keys.decrypt(data.removeprefix(_ENCRYPTED), payload_id.encode())

    def _reveal(self, row: Row) -> None:
        if isinstance(row, Operation | Workflow | Tally):
            if row.private is not None:
                for name, value in self._open(row.private, row.id).items():
                    setattr(row, name, value)
                row.private = None
        elif isinstance(row, Payload):
            row.data = self.payload(row.id, row.data)
        elif isinstance(row, Control) and row.keyring and self.keys.first is None:
            # A process from before the ledger had a key must store nothing more in the clear.
            self.keys.with_earlier(row.keyring)

    def _hide_record(self, record: Record) -> Record:
        if not isinstance(record, Operation | Workflow | Tally):
            return record
        blanks = _BLANKS[type(record)]
        values = {name: value for name in blanks if (value := getattr(record, name))}
        if not values:
            return record
        hidden = copy(record)
        hidden.private = self._box(values, record.id)
        for name, blank in blanks.items():
            setattr(hidden, name, blank)
        return hidden

    def _hide_event(self, event: Event) -> Event:
        values = {name: value for name, value in event.detail.items() if name in _PRIVATE_DETAILS}
        if not values:
            return event
        plain = {name: value for name, value in event.detail.items() if name not in values}
        return structs.replace(
            event, detail=plain | {"private": self._box(values, f"an event of {event.subject}")}
        )

    def _box(self, values: dict[str, Any], place: str) -> str:
        return b64encode(self.keys.encrypt(json.dumps(values).encode(), place.encode())).decode()

    def _open(self, box: str, place: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self.keys.decrypt(b64decode(box), place.encode())))
        except (ValueError, TypeError):
            raise MissingKey(f"The secret key does not open {place}: it has been altered.") from None

    def _complain(self, complaint: str) -> None:
        if complaint not in self._complaints and len(self._complaints) < _COMPLAINTS_LOGGED:
            self._complaints.add(complaint)
            log.error(f"{complaint} Whatever needs it is refused, and nothing is sent for it.")
