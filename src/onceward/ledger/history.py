"""Notices that the ledger has gone back in time, as after a restore or a failover that lost commits.

Such a ledger has forgotten writes that were sent, so their retries would be sent again. Events are only
ever appended, and the latest commits are the first to be lost. So it is enough for a process to remember
the last events that it wrote and read, and for each load and commit to check that they are still there.
"""

from typing import NamedTuple

from onceward.model.ledger_errors import Restored

EventMark = tuple[int, float]
"""An event's id and its time. The id is not enough, since a ledger that lost an event reuses its id."""


class SeenHistory(NamedTuple):
    """The events that the ledger must still hold, and the last restore that this process knows of.

    `written` and `read` each hold more than one event only after statements have overlapped.
    """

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
    """An event that this process has seen is gone, and it was not retention that removed it."""
    is_copy: bool
    """The database was loaded from a dump or a backup: see `Store.mark_identity`."""
    restoring: bool
    restored_at: float
    """This and `restoring` come from the control row."""
    last_event_id: int | None
    last_event_at: float | None


class History:
    """Tracks what one process has seen of the ledger.

    A store reads `seen` before each load or commit, has the statement look for those events, and passes
    the same value back as `checked`. Statements overlap, so `seen` may have moved on by then.
    """

    def __init__(self) -> None:
        self.seen = SeenHistory()
        self.process: str | None = None
        """The id of the proxy that uses the store. It stays None in a command such as `ledger prune`."""
        self.is_restoring = False
        """Whether, at the last load, a hold after a restore had yet to reach every unsettled operation."""

    def loaded(self, checked: SeenHistory, found: FoundHistory) -> None:
        """Take in what a load found. Raises `Restored` if the ledger has to be put on hold first."""
        was_held_since = found.restored_at > checked.restored_at
        if found.lacks_events and not was_held_since:
            raise Restored("The ledger has lost commits that a proxy had seen, in a failover or a restore.")
        if found.is_copy and not found.restoring:
            raise Restored("The ledger was restored from a dump or a backup.")
        seen = self.seen
        if seen.restored_at != checked.restored_at:
            return  # Another load has found a hold meanwhile, and this load may be from before that hold.
        self.is_restoring = found.restoring
        last = frozenset([(found.last_event_id, found.last_event_at or 0)] if found.last_event_id else ())
        if was_held_since:  # The hold has dealt with whatever was lost, so the history starts again.
            self.seen = SeenHistory(frozenset(), last, found.restored_at)
        elif last != seen.read:
            self.seen = SeenHistory(seen.written, (seen.read - checked.read) | last, seen.restored_at)

    def committed(self, checked: SeenHistory, last_event: EventMark) -> None:
        """Take in a commit. It came after the events that it checked, so its last event replaces them."""
        seen = self.seen
        if seen.restored_at == checked.restored_at:
            written = (seen.written - checked.written) | {last_event}
            self.seen = SeenHistory(written, seen.read - checked.read, seen.restored_at)
