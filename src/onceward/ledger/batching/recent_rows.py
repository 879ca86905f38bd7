"""A short-lived cache of the rows that this process has just committed.

When an upstream replies quickly, the operation can be settled from the cached rows, which saves a load.
Safety never depends on the cache being current. A decision may use a cached row only if it rewrites that
row, so its commit fails the version check, like any other, if the row has changed in the database.
"""

from collections.abc import Callable

from onceward.ledger.clock import ClockWatch
from onceward.ledger.documents import copy_of
from onceward.ledger.store import Loaded
from onceward.model.records import Control, Operation, Record, Workflow
from onceward.model.snapshot import OPERATION, WORKFLOW, Changes, Lookup

KEPT_S = 0.4
"""A row is kept for between once and twice this long. Next to a slower call, a load costs little."""
SUSPENSION_S = 1.0


class RecentRows:
    """Keeps rows in two generations, so that they expire without a timer for each."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.clock_watch = ClockWatch()
        """Kept here because every load of the process's batchers must share one."""
        self._young: dict[tuple[type, str], Record] = {}
        self._old: dict[tuple[type, str], Record] = {}
        self._young_since = clock()
        """When the young generation began. It lies in the future while the cache is suspended."""
        self._last_control: Control | None = None
        self._ledger_ahead_s = 0.0
        """The least by which the ledger's clock was ahead of this process's at the last load."""
        self._last_commit_at = 0.0

    @property
    def control_version(self) -> int | None:
        """The version of the control row at the last load."""
        return self._last_control.version if self._last_control else None

    def recall(self, lookup: Lookup) -> Record | None:
        """Return a copy of a cached operation or workflow, by its id. Other lookups are never answered."""
        index, row_id = lookup
        if index is not OPERATION and index is not WORKFLOW:
            return None
        row = self._young.get((index.kind, row_id)) or self._old.get((index.kind, row_id))
        return row and copy_of(row)

    def without_a_load(self) -> Loaded:
        """Return what a load would have added to the cached rows: the time and the control row.

        The control row is the one last read, and the commit checks its version. The time is one that the
        ledger's clock has surely reached. A load that was slow to come back makes that estimate early, so
        it is raised to the time of the last commit.
        """
        control = self._last_control
        assert control, "every row was committed after a load"
        now = max(self._clock() + self._ledger_ahead_s, self._last_commit_at - control.stepped_back_s)
        return Loaded(now, [control], {})

    def committed(self, changes: Changes) -> None:
        """Cache a commit's workflows and claimed operations, unless the cache is suspended."""
        self.drop_expired()
        self._last_commit_at = max(self._last_commit_at, changes.at)
        if self._young_since > self._clock():
            return
        for identity, record in changes.records.items():
            if type(record) is Workflow or (type(record) is Operation and record.owner):
                self._young[identity] = record
            elif type(record) is Operation:
                self._young.pop(identity, None)
                self._old.pop(identity, None)

    def loaded(self, now: float, control: Control) -> None:
        """Remember the ledger's time and control row from a load."""
        if self._last_control and self._last_control.version != control.version:
            # Retention may have removed rows, and a commit would put a cached one back with no conflict.
            self._young, self._old = {}, {}
        self._ledger_ahead_s, self._last_control = now - self._clock(), control

    def suspend(self) -> None:
        """Empty the cache and keep it empty for a while.

        This follows an outage, or a conflict that suggests that another process works on the same rows.
        """
        self._young, self._old, self._young_since = {}, {}, self._clock() + SUSPENSION_S

    def drop_expired(self) -> None:
        """Once the young generation is `KEPT_S` old, drop the old one and start another."""
        if (age_s := self._clock() - self._young_since) > KEPT_S:
            self._old = self._young if age_s < 2 * KEPT_S else {}
            self._young = {}
            self._young_since += age_s // KEPT_S * KEPT_S
