"""Counts and logs the failures of background work, for which no caller is waiting.

An outage of the ledger is no such failure: the ledger reports it once, for all the work that it stops.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from onceward.engine.telemetry.counts import Meter
from onceward.ledger.ledger import Ledger
from onceward.logs import Log
from onceward.model.ledger_errors import CorruptRow, LedgerUnavailable, MissingKey

LOG_EVERY_S = 60.0
"""Work that is tried several times a second would otherwise fill the log with one traceback."""
OUTAGE_SHOWS_WITHIN_S = 15.0
"""By now a heartbeat has met any real outage, even one that it takes a timeout to notice."""

log = Log(__name__)


@dataclass(slots=True)
class Failures:
    """The failures of one duty, or of the tasks that belong to no duty."""

    name: str
    ledger: Ledger
    meter: Meter
    clock: Callable[[], float]
    """The monotonic clock that the ledger has."""
    _unavailable_since: float | None = field(default=None, init=False)
    _logged_at: float | None = field(default=None, init=False)
    _unlogged: int = field(default=0, init=False)

    def note(self, error: BaseException) -> None:
        """Count the error, unless it is an outage."""
        now = self.clock()
        if self._is_outage(error, now):
            return
        self.meter.count_duty_failure(self.name)
        self._unlogged += 1
        if self._logged_at is None or now - self._logged_at >= LOG_EVERY_S:
            log.error("Background work failed.", duty=self.name, failures=self._unlogged, exc_info=error)
            self._logged_at, self._unlogged = now, 0

    def note_success(self) -> None:
        self._unavailable_since = None

    def _is_outage(self, error: BaseException, now: float) -> bool:
        """A query that keeps failing while commits succeed, as one that times out may, is no outage."""
        if not isinstance(error, LedgerUnavailable) or isinstance(error, CorruptRow | MissingKey):
            return False
        well_since = self.ledger.well_since
        if well_since is None or self._unavailable_since is None or self._unavailable_since < well_since:
            self._unavailable_since = now
        return now - self._unavailable_since < OUTAGE_SHOWS_WITHIN_S
