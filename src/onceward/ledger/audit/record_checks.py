"""Rebuilding every operation and workflow from its events, and comparing that with what is stored."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import orjson

from onceward.ledger.audit.paging import PAGE_ROWS, pages
from onceward.ledger.documents import COPIED_COLUMNS, DECODE
from onceward.ledger.encryption import Encryption
from onceward.ledger.sql import Listed
from onceward.ledger.store import Transaction
from onceward.model.ledger_errors import MissingKey
from onceward.model.records import Operation, Payload, Workflow
from onceward.model.states import State, WorkflowState

BODIES_AT_ONCE_BYTES = 8 * 1024 * 1024


@dataclass(slots=True)
class _Story:
    """What a subject's events say of it."""

    state: str
    events: int = 0
    stored: dict[str, str] = field(default_factory=dict)
    """The hash of each payload that has not expired, by its id."""
    expired_payloads: int = 0
    request_sha256: str | None = None
    response_sha256: str | None = None

    def add(self, subject: str, kind: str, state: str, detail: dict[str, Any]) -> bool:
        """False if the event does not follow from the ones before it."""
        follows = (detail.get("was") if kind == "changed" else state) == self.state
        self.state, self.events = state, self.events + 1
        for number, digest in detail.get("stored", {}).items():
            self.stored[f"{subject}/{number}"] = digest
        if kind == "expired":
            self.stored, self.expired_payloads = {}, detail["payloads"]
        if "request_sha256" in detail:
            self.request_sha256, self.response_sha256 = detail["request_sha256"], None
        self.response_sha256 = detail.get("response_sha256", self.response_sha256)
        return follows


@dataclass(slots=True)
class RecordChecker:
    ledger: Transaction
    encryption: Encryption
    fault: Callable[[str], None]

    async def check_all(self, advance: Callable[[int], None]) -> None:
        async for page in pages(self.ledger, "operations_after", ""):
            await self._check_operations(list(self._records(Operation, page)))
            advance(len(page))
        async for page in pages(self.ledger, "workflows_after", ""):
            stories = await self._stories([row[0] for row in page], WorkflowState.OPEN)
            for each in self._records(Workflow, page):
                if each.state != (told := stories[each.id].state):
                    self.fault(
                        f"Workflow {each.name!r} ({each.id}) is {each.state}, and its events say {told}."
                    )
            advance(len(page))
        for (subject,) in await self.ledger.query("subjects_without_a_row", PAGE_ROWS):
            self.fault(f"The operation or workflow {subject} has events, and its row has been removed.")

    def _records(self, kind: type[Listed], page: list[tuple[Any, ...]]) -> Iterator[Listed]:
        """Calls are matched by the columns, so one that differs from its record can hide an operation."""
        for *copies, text in page:
            try:
                record: Listed = DECODE[kind](text)
            except (ValueError, TypeError):
                self.fault(f"{kind.__name__} {copies[0]} has a record that cannot be read.")
                continue
            for name, value in zip(COPIED_COLUMNS[kind], copies, strict=True):
                if value != (own := getattr(record, name)):
                    self.fault(f"{kind.__name__} {copies[0]} has {name} {value}, and its record says {own}.")
            yield record

    async def _stories(self, subjects: list[str], at_first: str) -> dict[str, _Story]:
        stories: dict[str, _Story] = defaultdict(lambda: _Story(at_first))
        for event_id, subject, kind, state, detail in await self.ledger.query("events_of_subjects", subjects):
            try:
                if not stories[subject].add(subject, kind, state, orjson.loads(detail)):
                    self.fault(f"Event {event_id}, about {subject}, does not follow from the one before it.")
            except (ValueError, AttributeError, KeyError):
                self.fault(f"Event {event_id}, about {subject}, has a detail that cannot be read.")
        return stories

    async def _check_operations(self, ops: list[Operation]) -> None:
        stories = await self._stories([op.id for op in ops], State.NOT_EXECUTED)
        hashes: dict[str, str] = {}
        bodies: dict[str, str | None] = {}
        for op in ops:
            story = stories[op.id]
            if difference := _difference(op, story):
                self.fault(f"Operation {op.id} {difference}.")
            hashes |= story.stored
            bodies[op.request_payload] = story.request_sha256
            if op.response_payload:
                bodies[op.response_payload] = story.response_sha256
        sizes = dict(await self.ledger.query("payload_sizes", list(hashes)))
        for payload_id in sorted(hashes.keys() - sizes.keys()):
            self.fault(f"The stored body {payload_id} has been removed, and has not expired.")
        for group in _groups(sizes):
            for payload_id, data in await self.ledger.query("payloads", group):
                if not self._is_intact(payload_id, data, hashes[payload_id], bodies.get(payload_id)):
                    self.fault(f"The stored body {payload_id} does not match its hash: it has been edited.")

    def _is_intact(self, payload_id: str, data: object, digest: str, body_sha256: str | None) -> bool:
        try:
            plain = self.encryption.payload(payload_id, data) if isinstance(data, bytes) else b""
        except MissingKey:
            return False
        is_its_body = body_sha256 in (None, sha256(plain.partition(b"\n")[2]).hexdigest())
        return is_its_body and Payload(payload_id, plain).hash == digest


def _difference(op: Operation, story: _Story) -> str | None:
    if not story.events:
        return "has no events"
    if op.state != story.state:
        return f"is {op.state}, and its events say {story.state}"
    if op.response_sha256 != story.response_sha256:
        return "has another response than its events say"
    is_own = all(name.startswith(f"{op.id}/") for name in (op.request_payload, op.response_payload) if name)
    counts = (story.expired_payloads + len(story.stored), story.expired_payloads)
    if not is_own or (op.payload_count, op.expired_payloads) != counts:
        return "has other bodies than its events say"
    return None


def _groups(sizes: dict[str, int]) -> Iterator[list[str]]:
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
