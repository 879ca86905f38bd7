"""`audit verify`: the chain, then the tables against the events, then the bodies against their hashes.

All of it reads one instant of the ledger, a page at a time, so proxies may go on writing.
"""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from onceward.ledger.audit.chain import DIGEST_BYTES, ChainHead, digest_of, link_for, remains_of
from onceward.ledger.audit.paging import pages
from onceward.ledger.audit.record_checks import RecordChecker
from onceward.ledger.keyring import SECRET_KEY_VARIABLE, Keyring
from onceward.ledger.store import Store, Transaction
from onceward.model.ledger_errors import MissingKey

FAULTS_KEPT = 50


@dataclass(slots=True)
class AuditReport:
    head: ChainHead = field(default_factory=ChainHead)
    keyed_from: int | None = None
    """The first position that is under a secret key."""
    pruned: int = 0
    events: int = 0
    operations: int = 0
    workflows: int = 0
    fault_count: int = 0
    faults: list[str] = field(default_factory=list)
    """The first few."""

    @property
    def unsealed(self) -> int:
        return max(0, self.events + self.pruned - self.head.position)

    def fault(self, sentence: str) -> None:
        self.fault_count += 1
        if len(self.faults) < FAULTS_KEPT:
            self.faults.append(sentence)


async def verify(
    store: Store, known: ChainHead | None, on_progress: Callable[[int, int], None]
) -> AuditReport:
    """`known` is a head that an earlier run printed. Progress is rows done, of a total."""
    report, keys = AuditReport(), store.encryption.keys
    async with store.transaction("reading") as ledger:
        [(report.operations, report.workflows, report.events)] = await ledger.query("sizes")
        done = 0

        def advance(rows: int) -> None:
            nonlocal done
            done += rows
            on_progress(done, report.operations + report.workflows + report.events + report.pruned)

        async for page in pages(ledger, "chain_after", 0):
            for row in page:
                _check_link(report, keys, known, row)
            advance(len(page))
        await _check_ends(report, ledger, keys, known)
        await RecordChecker(ledger, store.encryption, report.fault).check_all(advance)
    return report


def _check_link(report: AuditReport, keys: Keyring, known: ChainHead | None, row: tuple[Any, ...]) -> None:
    """Each link is checked against the stored one before it, so that a fault is named once, where it is."""
    position, event_id, key_id, link, remains, *event = row
    previous, report.head = report.head, ChainHead(position, _as_bytes(link))
    place = f"Event {event_id} (position {position})"
    if known and known.position == position and known != report.head:
        report.fault(f"The chain differs from the given head at position {position}: it has been rewritten.")
    if key_id is None and report.keyed_from:
        report.fault(f"{place} is not under the secret key, though earlier ones are.")
    try:
        key = keys.key(key_id) if key_id else None
    except MissingKey:
        report.fault(f"{place} is under a key, {key_id}, that this ledger does not know.")
        return
    report.keyed_from = report.keyed_from or (position if key else None)

    digest = _as_bytes(remains)[:DIGEST_BYTES]
    if event[0] is not None:
        digest, place = digest_of(event), f"{place}, about {event[1]},"
    elif hmac.compare_digest(_as_bytes(remains), remains_of(position, digest, key)):
        report.pruned += 1
    else:
        report.fault(f"{place} has been removed.")
        return
    if position != previous.position + 1:
        report.fault(f"{place} follows position {previous.position}: what lay between has been removed.")
    elif not hmac.compare_digest(report.head.link, link_for(previous.link, position, digest, key)):
        report.fault(f"{place} does not match the chain: it has been edited or moved.")


async def _check_ends(
    report: AuditReport, ledger: Transaction, keys: Keyring, known: ChainHead | None
) -> None:
    if known and known.position > report.head.position:
        report.fault(
            f"The chain ends at position {report.head.position}, and the given head is at {known.position}: "
            "its tail has been cut off."
        )
    if keys.first and report.head.position and not (report.keyed_from or report.unsealed):
        report.fault(
            f"{SECRET_KEY_VARIABLE} is set, and no link is under it: the chain has been rewritten "
            "without the key, or no proxy has had that key."
        )
    for event_id, subject in await ledger.query("events_outside_the_chain", FAULTS_KEPT):
        report.fault(f"Event {event_id}, about {subject}, is not in the chain: it has been put in.")


def _as_bytes(value: object) -> bytes:
    """SQLite lets anything into any column."""
    return value if isinstance(value, bytes) else b""
