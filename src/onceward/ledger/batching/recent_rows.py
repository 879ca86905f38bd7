"""The rows that this process committed a moment ago, so that a quick reply is settled without a load.

Nothing rests on their being current. A decision may use one only if it rewrites it, and then its
commit fails, like any other, if the row has moved.
"""

from collections.abc import Callable

from onceward.ledger.clock import ClockWatch
from onceward.ledger.documents import copy_of
from onceward.ledger.store import Loaded
from onceward.model.records import Control, Record
from onceward.model.snapshot import OPERATION, WORKFLOW, Changes, Lookup

KEPT_S = 0.4
"""A row is kept for between one and two of these. Beside a slower call, a load costs little."""
SUSPENSION_S = 1.0


class RecentRows:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.clock_watch = ClockWatch()
        self._young: dict[tuple[type, str], Record] = {}
        self._old: dict[tuple[type, str], Record] = {}
        self._young_since = clock()
        self._last_load: tuple[float, Control] | None = None
        """How far the ledger's clock was ahead of this process's, at the least, and the control row."""
        self._latest_at = 0.0
        """A load that was slow to come back gives an early time, but never one before a commit's."""

    @property
    def control_version(self) -> int | None:
        return self._last_load[1].version if self._last_load else None

    def committed(self, changes: Changes) -> None:
        self.age()
        self._latest_at = max(self._latest_at, changes.at)
        if self._young_since <= self._clock():
            self._young.update(changes.records)

    def loaded(self, now: float, control: Control) -> None:
        if self._last_load and self._last_load[1].version != control.version:
            # Rows may have been removed, and a commit would put a recalled one back with no conflict.
            self._young, self._old = {}, {}
        self._last_load = now - self._clock(), control

    def distrust(self) -> None:
        """Another process works on the same workflows, or the ledger has been away."""
        self._young, self._old, self._young_since = {}, {}, self._clock() + SUSPENSION_S

    def age(self) -> None:
        if (age_s := self._clock() - self._young_since) > KEPT_S:
            self._old = self._young if age_s < 2 * KEPT_S else {}
            self._young, self._young_since = {}, self._young_since + age_s // KEPT_S * KEPT_S

    def recall(self, lookup: Lookup) -> Record | None:
        index, name = lookup
        if index is not OPERATION and index is not WORKFLOW:
            return None
        row = self._young.get((index.kind, name)) or self._old.get((index.kind, name))
        return row and copy_of(row)

    def without_a_load(self) -> Loaded:
        """The control row as last read, which a commit checks, and a time that the ledger's has reached."""
        assert self._last_load, "every row was committed after a load"
        ahead_s, control = self._last_load
        return Loaded(max(self._clock() + ahead_s, self._latest_at - control.stepped_back_s), [control], {})
