"""The part of `onceward audit verify` that checks the tables against the events.

The chain protects only the events. So this file replays the events of each operation and workflow, and
compares the result with the stored record, and each stored body with the hash that an event gives for it.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import orjson

from onceward.ledger.documents import COPIED_COLUMNS, DECODE, Listed
from onceward.ledger.encryption import Encryption
from onceward.ledger.store import PAGE_ROWS, Transaction
from onceward.model.ledger_errors import MissingKey
from onceward.model.records import Operation, Payload, Workflow
from onceward.model.states import State, WorkflowState

BODIES_AT_ONCE_BYTES = 8 * 1024 * 1024
EVENTS_AT_ONCE = 5000


@dataclass(slots=True)
class _Expected:
    """What an operation or a workflow should look like, according to its events."""

    state: str
    events: int = 0
    payload_hashes: dict[str, str] = field(default_factory=dict)
    """The hash of each payload that has not expired, by its id."""
    expired_payloads: int = 0
    dropped_payloads: int = 0
    """The number of payloads after the expired ones that newer ones have replaced."""
    request_sha256: str | None = None
    response_sha256: str | None = None

    def add(self, subject: str, kind: str, state: str, detail: dict[str, Any]) -> bool:
        """Apply the next event, and return whether it starts from the state that the last one left."""
        follows = (detail.get("was") if kind == "changed" else state) == self.state
        self.state, self.events = state, self.events + 1
        for number, digest in detail.get("stored", {}).items():
            self.payload_hashes[f"{subject}/{number}"] = digest
        for number in detail.get("dropped", ()):
            del self.payload_hashes[f"{subject}/{number}"]
            self.dropped_payloads += 1
        if kind == "expired":
            self.payload_hashes, self.expired_payloads, self.dropped_payloads = {}, detail["payloads"], 0
        if "request_sha256" in detail:
            self.request_sha256, self.response_sha256 = detail["request_sha256"], None
        self.response_sha256 = detail.get("response_sha256", self.response_sha256)
        return follows


@dataclass(slots=True)
class RecordChecker:
    """Checks every operation and workflow, and calls `add_fault` with a sentence for each difference."""

    transaction: Transaction
    encryption: Encryption
    add_fault: Callable[[str], None]

    async def check_all(self, advance: Callable[[int], None]) -> None:
        """`advance` is called with the number of rows in each page that has been checked."""
        async for page in self.transaction.pages("operations_after", ""):
            await self._check_operations(list(self._decode_and_check_columns(Operation, page)))
            advance(len(page))
        async for page in self.transaction.pages("workflows_after", ""):
            expected_by_id = await self._replay_events([row[0] for row in page], WorkflowState.OPEN)
            for each in self._decode_and_check_columns(Workflow, page):
                if each.state != (expected_state := expected_by_id[each.id].state):
                    name = f"Workflow {each.name!r} ({each.id})"
                    self.add_fault(f"{name} is {each.state}, and its events say {expected_state}.")
            advance(len(page))
        for (subject,) in await self.transaction.query("subjects_without_a_row", PAGE_ROWS):
            self.add_fault(f"The operation or workflow {subject} has events, and its row has been removed.")

    def _decode_and_check_columns(self, kind: type[Listed], page: list[tuple[Any, ...]]) -> Iterator[Listed]:
        """Yield the readable records of a page, and report any column that differs from its record.

        Calls are matched by the columns, so an edited column could hide an operation from its retry.
        """
        for *columns, text in page:
            label = f"{kind.__name__} {columns[0]}"
            try:
                record: Listed = DECODE[kind](text)
            except (ValueError, TypeError):
                self.add_fault(f"{label} has a record that cannot be read.")
                continue
            for name, value in zip(COPIED_COLUMNS[kind], columns, strict=True):
                if value != (in_record := getattr(record, name)):
                    self.add_fault(f"{label} has {name} {value}, and its record says {in_record}.")
            yield record

    async def _replay_events(self, subjects: list[str], first_state: str) -> dict[str, _Expected]:
        """Replay the events of each subject, and report any that does not follow from the one before."""
        expected_by_id: dict[str, _Expected] = defaultdict(lambda: _Expected(first_state))
        async for event_id, subject, kind, state, detail in self._events_of(subjects):
            label = f"Event {event_id}, about {subject},"
            try:
                if not expected_by_id[subject].add(subject, kind, state, orjson.loads(detail)):
                    self.add_fault(f"{label} does not follow from the one before it.")
            except (ValueError, AttributeError, KeyError):
                self.add_fault(f"{label} has a detail that cannot be read.")
        return expected_by_id

    async def _events_of(self, subjects: list[str]) -> AsyncIterator[tuple[Any, ...]]:
        after = ("", 0)
        while True:
            page = await self.transaction.query("events_of_subjects", subjects, *after, EVENTS_AT_ONCE)
            for event in page:
                yield event
            if len(page) < EVENTS_AT_ONCE:
                return
            event_id, subject, *_ = page[-1]
            after = (subject, event_id)

    async def _check_operations(self, ops: list[Operation]) -> None:
        expected_by_id = await self._replay_events([op.id for op in ops], State.NOT_EXECUTED)
        hashes: dict[str, str] = {}
        body_hashes: dict[str, str | None] = {}
        for op in ops:
            expected = expected_by_id[op.id]
            if difference := _difference(op, expected):
                self.add_fault(f"Operation {op.id} {difference}.")
            hashes |= expected.payload_hashes
            body_hashes[op.request_payload] = expected.request_sha256
            if op.response_payload:
                body_hashes[op.response_payload] = expected.response_sha256
        await self._check_payloads(hashes, body_hashes)

    async def _check_payloads(self, hashes: dict[str, str], body_hashes: dict[str, str | None]) -> None:
        """Check stored payloads against the hashes of the whole, and of the body alone, by their ids."""
        sizes = dict(await self.transaction.query("payload_sizes", list(hashes)))
        for payload_id in sorted(hashes.keys() - sizes.keys()):
            self.add_fault(f"The stored body {payload_id} has been removed, and has not expired.")
        for group in _group_by_size(sizes):
            for payload_id, data in await self.transaction.query("payloads", group):
                if not self._is_intact(payload_id, data, hashes[payload_id], body_hashes.get(payload_id)):
                    self.add_fault(
                        f"The stored body {payload_id} does not match its hash: it has been edited."
                    )

    def _is_intact(self, payload_id: str, data: object, digest: str, body_sha256: str | None) -> bool:
        try:
            plain = self.encryption.decrypt_payload(payload_id, data) if isinstance(data, bytes) else b""
        except MissingKey:
            return False
        _, _, body = plain.partition(b"\n")  # A payload is one line of JSON, and then the body.
        return body_sha256 in (None, sha256(body).hexdigest()) and Payload(payload_id, plain).hash == digest


def _difference(op: Operation, expected: _Expected) -> str | None:
    """Return how an operation differs from its events, as words to follow its name, or None."""
    if not expected.events:
        return "has no events"
    if op.state != expected.state:
        return f"is {op.state}, and its events say {expected.state}"
    if op.response_sha256 != expected.response_sha256:
        return "has another response than its events say"
    owns_payloads = all(
        name.startswith(f"{op.id}/") for name in (op.request_payload, op.response_payload) if name
    )
    gone = expected.expired_payloads + expected.dropped_payloads
    counts = (gone + len(expected.payload_hashes), expected.expired_payloads)
    if not owns_payloads or (op.payload_count, op.expired_payloads) != counts:
        return "has other bodies than its events say"
    return None


def _group_by_size(sizes: dict[str, int]) -> Iterator[list[str]]:
    """Split the ids of payloads into groups that are small enough to read into memory together."""
    group: list[str] = []
    total_bytes = 0
    for payload_id, size_bytes in sizes.items():
        group.append(payload_id)
        total_bytes += size_bytes
        if total_bytes >= BODIES_AT_ONCE_BYTES:
            yield group
            group, total_bytes = [], 0
    if group:
        yield group
