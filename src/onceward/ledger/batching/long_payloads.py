"""Finds room in memory for the long payloads that a command needs, before they are loaded."""

from onceward.ledger.batching.decision import QueuedCommand
from onceward.ledger.store import Store
from onceward.wire.budget import STORED

MAX_MEASURED = 500
"""How many payloads one query measures. SQLite limits the number of a statement's parameters."""


async def make_room(store: Store, queued: QueuedCommand) -> None:
    """Measure `queued.payloads`, and wait until its lease has room for them. Raises `overloaded`."""
    size_bytes = 0
    for start in range(0, len(queued.payloads), MAX_MEASURED):
        ids = queued.payloads[start : start + MAX_MEASURED]
        places = ", ".join(f"${number}" for number in range(1, len(ids) + 1))
        query = f"SELECT coalesce(sum(length(data)), 0) FROM onceward_payloads WHERE id IN ({places})"
        [(found_bytes,)] = await store.fetch(query, query.replace("$", "?"), *ids)
        size_bytes += int(found_bytes)
    queued.size_bytes += size_bytes
    if size_bytes and queued.lease:
        await queued.lease.replies.hold(STORED, size_bytes * queued.lease.stored_copies)
