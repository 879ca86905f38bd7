"""Finds room in memory for the long payloads that a command needs, before they are loaded."""

from onceward.ledger.batching.decision import QueuedCommand
from onceward.ledger.store import Store
from onceward.wire.budget import STORED


async def make_room(store: Store, queued: QueuedCommand) -> None:
    """Measure `queued.payloads`, and wait until its lease has room for them. Raises `overloaded`."""
    if not queued.payloads:
        return
    [(size_bytes,)] = await store.query("payloads_length", list(queued.payloads))
    # A command may leave its batch several times.
    queued.size_bytes += size_bytes - queued.payload_bytes
    queued.payload_bytes = size_bytes
    if queued.lease:
        await queued.lease.replies.hold(STORED, size_bytes * queued.lease.stored_copies)
