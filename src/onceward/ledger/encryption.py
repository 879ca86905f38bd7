"""Encrypts what a store writes, and decrypts what it reads, when a secret key is set.

A payload (a stored request or response) is encrypted whole. In a record or an event, only the fields that
can quote a call's arguments are: they are blanked, and stored together in one encrypted field, `private`.
The keys themselves are in `keyring.py`.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from msgspec import structs

from onceward.ledger.keyring import Keyring
from onceward.logs import Log
from onceward.model.ledger_errors import MissingKey
from onceward.model.records import Control, Event, Operation, Payload, Record, Tally, Workflow
from onceward.model.snapshot import Changes, Row

log = Log(__name__)

_ENCRYPTED_PREFIX = b"\0encrypted\0"
"""Marks an encrypted payload. A plain one begins with JSON, so it cannot be mistaken for one."""
_PRIVATE_FIELDS: dict[type, dict[str, Any]] = {
    Operation: {
        "path": "",
        "reason": "",
        "stamp": None,
        "spend": None,
        "own_key": None,
        "field_hashes": None,
        "finding": None,
        "held_by": None,
    },
    Workflow: {"reason": "", "constraints": [], "subject": None, "spent": {}},
    Tally: {"totals": {}, "findings": []},
}
"""The fields of each record that are encrypted, with the blank value that is stored in their place."""
_PRIVATE_DETAILS = frozenset({"reason", "constraints", "changed"})
"""The members of an event's detail that are encrypted."""
_MOST_ERRORS_LOGGED = 100


class Encryption:
    """One store's keys, and their use on rows. With no keys, everything is stored in the clear."""

    def __init__(self) -> None:
        self.keys = Keyring()
        self._logged_errors: set[str] = set()

    def encrypt_changes(self, changes: Changes) -> Changes:
        """Return the changes as they are to be stored. The originals are left as they are."""
        if self.keys.first is None:
            return changes
        return replace(
            changes,
            records={name: self._encrypt_record(record) for name, record in changes.records.items()},
            payloads=[
                Payload(each.id, _ENCRYPTED_PREFIX + self.keys.encrypt(each.data, each.id.encode()))
                for each in changes.payloads
            ],
            events=[self._encrypt_event(event) for event in changes.events],
        )

    def decrypt_rows(self, rows: Iterable[Row]) -> dict[tuple[type, str], Exception]:
        """Decrypt rows in place, and return the error for each that cannot be, by its type and id.

        Nothing is raised, so that such a row fails only the decision that reads it.
        """
        errors: dict[tuple[type, str], Exception] = {}
        for row in rows:
            try:
                self._decrypt_row(row)
            except MissingKey as error:
                errors[type(row), row.id] = error
                self._log_once(str(error))
        return errors

    def decrypt_events(self, events: Iterable[Event]) -> None:
        """Decrypt events in place. An event that cannot be decrypted stays as it is stored."""
        for event in events:
            with suppress(MissingKey):
                event.detail = self.decrypt_detail(event.subject, event.detail)

    def decrypt_detail(self, subject: str, detail: dict[str, Any]) -> dict[str, Any]:
        """Return an event's detail with its private members restored. Raises `MissingKey`."""
        if "private" not in detail:
            return detail
        plain = {name: value for name, value in detail.items() if name != "private"}
        return plain | self._decrypt_fields(detail["private"], f"an event of {subject}")

    def decrypt_payload(self, payload_id: str, data: bytes) -> bytes:
        """Return a stored payload in the clear. Raises `MissingKey`."""
        if not data.startswith(_ENCRYPTED_PREFIX):
            return data
        return self.keys.decrypt(data.removeprefix(_ENCRYPTED_PREFIX), payload_id.encode())

    def _decrypt_row(self, row: Row) -> None:
        if isinstance(row, Operation | Workflow | Tally):
            if row.private is not None:
                for name, value in self._decrypt_fields(row.private, row.id).items():
                    setattr(row, name, value)
                row.private = None
        elif isinstance(row, Payload):
            row.data = self.decrypt_payload(row.id, row.data)
        elif isinstance(row, Control) and row.keyring and self.keys.first is None:
            # The ledger was given a key after this process started without one. This call raises
            # `MissingKey`, so that the process stores nothing more in the clear.
            self.keys.with_earlier(row.keyring)

    def _encrypt_record(self, record: Record) -> Record:
        if not isinstance(record, Operation | Workflow | Tally):
            return record
        blanks = _PRIVATE_FIELDS[type(record)]
        values = {name: value for name in blanks if (value := getattr(record, name))}
        if not values:
            return record
        stored = copy(record)
        stored.private = self._encrypt_fields(values, record.id)
        for name, blank in blanks.items():
            setattr(stored, name, blank)
        return stored

    def _encrypt_event(self, event: Event) -> Event:
        values = {name: value for name, value in event.detail.items() if name in _PRIVATE_DETAILS}
        if not values:
            return event
        plain = {name: value for name, value in event.detail.items() if name not in values}
        private = self._encrypt_fields(values, f"an event of {event.subject}")
        return structs.replace(event, detail=plain | {"private": private})

    def _encrypt_fields(self, values: dict[str, Any], place: str) -> str:
        """`place` is authenticated with the values, so its wording is part of the stored format."""
        return b64encode(self.keys.encrypt(json.dumps(values).encode(), place.encode())).decode()

    def _decrypt_fields(self, private: str, place: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self.keys.decrypt(b64decode(private), place.encode())))
        except (ValueError, TypeError):
            raise MissingKey(f"The secret key does not open {place}: it has been altered.") from None

    def _log_once(self, error: str) -> None:
        if error not in self._logged_errors and len(self._logged_errors) < _MOST_ERRORS_LOGGED:
            self._logged_errors.add(error)
            log.error(f"{error} Whatever needs it is refused, and nothing is sent for it.")
