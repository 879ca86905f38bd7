"""What this process has seen of the ledger, so that it notices when the ledger has gone back in time.

Events are only ever appended, and a failover or a restore loses the latest commits first. So it is enough to
remember the last events that the process wrote and read, and to have each load and commit look for them.
An event is known by its id and its time, since a ledger that lost it gives the id to another.
"""

from typing import NamedTuple

from onceward.model.ledger_errors import Restored

EventMark = tuple[int, float]
"""An event's id and its time."""


class SeenHistory(NamedTuple):
    """What the ledger must still hold. There are two events of a kind only while two statements overlap."""

    written: frozenset[EventMark] = frozenset()
    read: frozenset[EventMark] = frozenset()
    restored_at: float = 0

    @property
    def events(self) -> frozenset[EventMark]:
        return self.written | self.read

    @property
    def last_event(self) -> EventMark:
        return max(self.events, default=(0, 0))


class FoundHistory(NamedTuple):
    """What a load finds out about the ledger itself."""

    lacks_events: bool
    """One of those that were seen is gone, and it was not retention that removed it."""
    is_copy: bool
    restoring: bool
    restored_at: float
    last_event_id: int | None
    last_event_at: float | None


class History:
    def __init__(self) -> None:
        self.seen = SeenHistory()
        self.process: str | None = None
        """The id of the proxy that uses the store. A command has none."""
        self.is_restoring = False
        """Whether, at the last load, a hold after a restore had yet to reach every unsettled operation."""

    def loaded(self, asked: SeenHistory, found: FoundHistory) -> None:
        """`asked` is what the load looked for. Raises `Restored` if the ledger has to be held first."""
        was_held_since = found.restored_at > asked.restored_at
        if found.lacks_events and not was_held_since:
            raise Restored("The ledger has lost commits that a proxy had seen, in a failover or a restore.")
        if found.is_copy and not found.restoring:
            raise Restored("The ledger was restored from a dump or a backup.")
        seen = self.seen
        if seen.restored_at != asked.restored_at:
            return  # Another load has met a hold since this one began, so this one may be from before it.
        self.is_restoring = found.restoring
        last = frozenset([(found.last_event_id, found.last_event_at or 0)] if found.last_event_id else ())
        if was_held_since:
            self.seen = SeenHistory(frozenset(), last, found.restored_at)
        elif last != seen.read:
            self.seen = SeenHistory(seen.written, seen.read - asked.read | last, seen.restored_at)

    def committed(self, asked: SeenHistory, last_event: EventMark) -> None:
        """The commit found what was `asked` and came after it, so its own event stands for all of that."""
        seen = self.seen
        if seen.restored_at == asked.restored_at:
            written = seen.written - asked.written | {last_event}
            self.seen = SeenHistory(written, seen.read - asked.read, seen.restored_at)
