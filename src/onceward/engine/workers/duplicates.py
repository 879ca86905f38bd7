"""Counts the duplicates that were prevented, for the console's dashboard.

Most replays commit nothing, so the counts gather in memory and go to the ledger about once a second. A crash
or an outage loses that second: the total may be too low, and is never too high.
"""

from collections import Counter
from dataclasses import dataclass

from onceward.engine.calls import WriteResult
from onceward.engine.duties import Duty
from onceward.ledger.ledger import Ledger
from onceward.model.records import Tally
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import TALLY, Lookup, Snapshot
from onceward.model.states import State
from onceward.rules.identity import keys
from onceward.rules.identity.writes import Write
from onceward.rules.operations.retries import Accepted

REPLAYED, REWORDED = "replayed", "reworded"
TALLY_ID = keys.tally_id("duplicates")
HOUR_S = 3600
HOURS_KEPT = 24
GATHER_S = 1.0


class DuplicateCounter:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._gathered: Counter[str] = Counter()
        self.duty = Duty("count duplicates", self.store, GATHER_S)

    def count_if_prevented(self, write: Write, answer: WriteResult | Accepted | Refusal) -> None:
        """Count a write that was kept from repeating an effect. A replayed failure had none to repeat."""
        if write.record_only:
            return
        if isinstance(answer, WriteResult) and answer.replayed and answer.state == State.SUCCEEDED:
            self._gathered[REPLAYED] += 1
        elif isinstance(answer, Refusal) and answer.code in (Code.ARGUMENTS_CHANGED, Code.ALREADY_DONE):
            self._gathered[REWORDED] += 1

    async def store(self) -> None:
        """Add the counts in memory to the ledger's."""
        if self._gathered:
            gathered, self._gathered = self._gathered, Counter()
            await self._ledger.submit(_Add(gathered))


@dataclass(frozen=True, slots=True)
class Prevented:
    replayed: int
    reworded: int
    by_hour: dict[int, int]
    """The sum of both kinds for each of the last 24 hours, by the hour's start and oldest first."""


def prevented(snapshot: Snapshot) -> Prevented:
    counts = Counter({name: calls for name, (calls, _) in _tally(snapshot).totals.items()})
    by_hour = {hour: counts[str(hour)] for hour in _recent_hours(snapshot.now)}
    return Prevented(counts[REPLAYED], counts[REWORDED], by_hour)


@dataclass(slots=True)
class _Add:
    """Adds counts to the ledger's tally, and drops the hours that are no longer shown."""

    gathered: Counter[str]

    def needs(self) -> list[Lookup]:
        return [(TALLY, TALLY_ID)]

    def decide(self, snapshot: Snapshot) -> None:
        tally, hours = _tally(snapshot), [str(hour) for hour in _recent_hours(snapshot.now)]
        kept = (REPLAYED, REWORDED, *hours)
        counts = Counter({name: calls for name, (calls, _) in tally.totals.items() if name in kept})
        counts.update({**self.gathered, hours[-1]: self.gathered.total()})
        tally.totals, tally.changed_at = {name: [calls, "0"] for name, calls in counts.items()}, snapshot.now
        snapshot.put(tally)


def _tally(snapshot: Snapshot) -> Tally:
    return snapshot.get(TALLY, TALLY_ID) or Tally(id=TALLY_ID)


def _recent_hours(now: float) -> list[int]:
    return [(int(now // HOUR_S) - back) * HOUR_S for back in reversed(range(HOURS_KEPT))]
