"""Counts each operation's replays and refused retries, and the dashboard's total of duplicates prevented.

Most replays commit nothing, so the counts gather in memory and go to the ledger about once a second. A crash
or an outage loses that second: a count may be too low, and is never too high.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from onceward.engine.calls import WriteResult
from onceward.engine.duties import Duty, UninterruptedWork
from onceward.ledger import retry_counts
from onceward.ledger.ledger import Ledger
from onceward.ledger.retry_counts import RetryAnswer
from onceward.model.records import Finding, Tally
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import TALLY, Lookup, Snapshot
from onceward.rules import findings
from onceward.rules.identity import keys

REPLAYED, BLOCKED, REWORDED = "replayed", "blocked", "reworded"
TALLY_ID = keys.tally_id("duplicates")
HOUR_S = 3600
HOURS_KEPT = 24
GATHER_S = 1.0


class DuplicateCounter:
    def __init__(self, ledger: Ledger, clock: Callable[[], float]) -> None:
        self._ledger, self._clock = ledger, clock
        self._gathered: Counter[str] = Counter()
        self._retries: dict[RetryAnswer, dict[str, tuple[int, float]]] = defaultdict(dict)
        """For each operation, how many retries got that answer, and when the last one did."""
        self.store = UninterruptedWork(self._store)
        self.duty = Duty("count duplicates", self.store, GATHER_S)

    def count(self, answer: WriteResult | Refusal, finding: Finding | None) -> None:
        """Count the answer to a call that was not sent. `finding` is what `onceward report` notes of it."""
        if isinstance(answer, WriteResult):
            self._count_retry(RetryAnswer.REPLAYED, answer.operation)
        elif answer.operation and answer.is_retry:
            self._count_retry(RetryAnswer.REFUSED, answer.operation)
        if finding and finding.get("is_duplicate"):
            self._gathered[REPLAYED if finding["decision"] == findings.REPLAY else BLOCKED] += 1
        elif finding and finding["decision"] in (Code.ARGUMENTS_CHANGED, Code.ALREADY_DONE):
            self._gathered[REWORDED] += 1

    async def _store(self) -> None:
        """Add the counts in memory to the ledger's."""
        if self._gathered:
            gathered, self._gathered = self._gathered, Counter()
            await self._ledger.submit(_Add(gathered))
        for answer in RetryAnswer:
            if counts := self._retries.pop(answer, None):
                await retry_counts.add(self._ledger.store, answer, counts, self._clock())

    def _count_retry(self, answer: RetryAnswer, operation_id: str) -> None:
        counts = self._retries[answer]
        earlier, _ = counts.get(operation_id, (0, 0))
        counts[operation_id] = earlier + 1, self._clock()


@dataclass(frozen=True, slots=True)
class Prevented:
    """`onceward report` has the first two kinds as duplicates, and the third among the held calls."""

    replayed: int
    blocked: int
    """These retries were refused because the first try was unknown or under way, or its result was gone."""
    reworded: int
    by_hour: dict[int, int]
    """The sum of all kinds for each of the last 24 hours, by the hour's start and oldest first."""


def prevented(snapshot: Snapshot) -> Prevented:
    counts = Counter({name: calls for name, (calls, _) in _tally(snapshot).totals.items()})
    by_hour = {hour: counts[str(hour)] for hour in _recent_hours(snapshot.now)}
    return Prevented(counts[REPLAYED], counts[BLOCKED], counts[REWORDED], by_hour)


@dataclass(slots=True)
class _Add:
    """Adds counts to the ledger's tally, and drops the hours that are no longer shown."""

    gathered: Counter[str]

    def needs(self) -> list[Lookup]:
        return [(TALLY, TALLY_ID)]

    def decide(self, snapshot: Snapshot) -> None:
        tally, hours = _tally(snapshot), [str(hour) for hour in _recent_hours(snapshot.now)]
        kept = (REPLAYED, BLOCKED, REWORDED, *hours)
        counts = Counter({name: calls for name, (calls, _) in tally.totals.items() if name in kept})
        counts.update({**self.gathered, hours[-1]: self.gathered.total()})
        tally.totals, tally.changed_at = {name: [calls, "0"] for name, calls in counts.items()}, snapshot.now
        snapshot.put(tally)


def _tally(snapshot: Snapshot) -> Tally:
    return snapshot.get(TALLY, TALLY_ID) or Tally(id=TALLY_ID)


def _recent_hours(now: float) -> list[int]:
    return [(int(now // HOUR_S) - back) * HOUR_S for back in reversed(range(HOURS_KEPT))]
