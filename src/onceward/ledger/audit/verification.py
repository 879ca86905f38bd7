"""`onceward audit verify`: looks for signs that the ledger has been tampered with.

It checks the chain against the events, and then has `record_checks.py` check the tables and the stored
bodies against the events too. It reads one instant of the ledger, a page at a time, so proxies may go on
writing. Until it ends, Postgres cannot vacuum their changes, and SQLite's write-ahead log grows.
"""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from onceward.ledger.audit.chain import DIGEST_BYTES, ChainHead, digest_of, link_for, remains_of
from onceward.ledger.audit.record_checks import RecordChecker
from onceward.ledger.keyring import SECRET_KEY_VARIABLE, Keyring
from onceward.ledger.store import Store, Transaction
from onceward.model.ledger_errors import MissingKey

FAULTS_KEPT = 50


@dataclass(slots=True)
class AuditReport:
    """What a verification found. The ledger has passed if `fault_count` is 0."""

    head: ChainHead = field(default_factory=ChainHead)
    keyed_from: int | None = None
    """The first position that is under a secret key."""
    pruned: int = 0
    """How many events retention has removed."""
    events: int = 0
    operations: int = 0
    workflows: int = 0
    fault_count: int = 0
    faults: list[str] = field(default_factory=list)
    """A sentence for each of the first `FAULTS_KEPT` faults."""

    @property
    def unsealed(self) -> int:
        """How many events have yet to be added to the chain."""
        return max(0, self.events + self.pruned - self.head.position)

    def add_fault(self, sentence: str) -> None:
        self.fault_count += 1
        if len(self.faults) < FAULTS_KEPT:
            self.faults.append(sentence)


async def verify(
    store: Store, known: ChainHead | None, on_progress: Callable[[int, int], None]
) -> AuditReport:
    """Check the whole ledger, and return what was found.

    `known` is a head that an earlier run printed, which the chain must still pass through. `on_progress`
    gets the number of rows that have been checked, and the total.
    """
    report, keys = AuditReport(), store.encryption.keys
    async with store.transaction("reading") as transaction:
        [(report.operations, report.workflows, report.events)] = await transaction.query("row_counts")
        done = 0

        def advance(rows: int) -> None:
            nonlocal done
            done += rows
            on_progress(done, report.operations + report.workflows + report.events + report.pruned)

        async for page in transaction.pages("chain_after", 0):
            for row in page:
                _check_link(report, keys, known, row)
            advance(len(page))
        await _check_whole_chain(report, transaction, keys, known)
        await RecordChecker(transaction, store.encryption, report.add_fault).check_all(advance)
    return report


def _check_link(report: AuditReport, keys: Keyring, known: ChainHead | None, row: tuple[Any, ...]) -> None:
    """Check one row of the chain, and make it the report's head.

    A link is checked against the stored link before it, not against a recomputed one. So a fault is
    reported once, where it is, and not again at every later position.
    """
    position, event_id, key_id, link, remains, *event = row
    previous, report.head = report.head, ChainHead(position, _as_bytes(link))
    place = f"Event {event_id} (position {position})"
    if known and known.position == position and known != report.head:
        report.add_fault(
            f"The chain differs from the given head at position {position}: it has been rewritten."
        )
    if key_id is None and report.keyed_from:
        report.add_fault(f"{place} is not under the secret key, though earlier ones are.")
    try:
        key = keys.key(key_id) if key_id else None
    except MissingKey:
        report.add_fault(f"{place} is under a key, {key_id}, that this ledger does not know.")
        return
    report.keyed_from = report.keyed_from or (position if key else None)

    digest = _as_bytes(remains)[:DIGEST_BYTES]
    if event[0] is not None:  # The event still exists.
        digest, place = digest_of(event), f"{place}, about {event[1]},"
    elif hmac.compare_digest(_as_bytes(remains), remains_of(position, digest, key)):
        report.pruned += 1
    else:
        report.add_fault(f"{place} has been removed.")
        return
    if position != previous.position + 1:
        report.add_fault(f"{place} follows position {previous.position}: what lay between has been removed.")
    elif not hmac.compare_digest(report.head.link, link_for(previous.link, position, digest, key)):
        report.add_fault(f"{place} does not match the chain: it has been edited or moved.")


async def _check_whole_chain(
    report: AuditReport, transaction: Transaction, keys: Keyring, known: ChainHead | None
) -> None:
    """Check for what no single link shows: a tail cut off, a chain without its key, or an added event."""
    if known and known.position > report.head.position:
        report.add_fault(
            f"The chain ends at position {report.head.position}, and the given head is at {known.position}: "
            "its tail has been cut off."
        )
    if keys.first and report.head.position and not (report.keyed_from or report.unsealed):
        report.add_fault(
            f"{SECRET_KEY_VARIABLE} is set, and no link is under it: the chain has been rewritten "
            "without the key, or no proxy has had that key."
        )
    for event_id, subject in await transaction.query("events_outside_the_chain", FAULTS_KEPT):
        report.add_fault(f"Event {event_id}, about {subject}, is not in the chain: it has been put in.")


def _as_bytes(value: object) -> bytes:
    """Treat anything but bytes as empty. In SQLite, tampering can put any type into any column."""
    return value if isinstance(value, bytes) else b""
