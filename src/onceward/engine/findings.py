"""Notes for `onceward report` the calls that have no operation of their own: replays, refusals and misses.

Most of those commit nothing, so the notes gather in memory and go to the ledger about once a second. They
wait out an outage, and a crash loses them. Each process has a row for each minute, which counts equal notes.
"""

from dataclasses import dataclass

import orjson

from onceward.engine.duties import Duty, UninterruptedWork
from onceward.ledger.ledger import Ledger
from onceward.logs import Log
from onceward.model.ledger_errors import CommitInDoubt, LedgerError
from onceward.model.records import FINDINGS_PREFIX, CountedFinding, Finding, Tally
from onceward.model.snapshot import TALLY, Lookup, Snapshot
from onceward.rules import findings
from onceward.rules.identity.calls import Call

GATHER_S = 1.0
DETAILED_PER_ROW = 100
"""Beyond this many different notes, one is counted without its path, its operation and its changed fields."""
PATH_CHARS_KEPT = 200

log = Log(__name__)


class FindingLog:
    def __init__(self, ledger: Ledger, process: str) -> None:
        self._ledger, self._process = ledger, process
        self._gathered = _Counted()
        self.store = UninterruptedWork(self._store)
        self.duty = Duty("note findings", self.store, GATHER_S)

    def note(self, call: Call, route: str | None, finding: Finding | None, *, observed: bool = False) -> None:
        if finding:
            location = call.location
            self._gathered.add(
                CountedFinding(
                    finding=finding,
                    upstream=location.upstream.name,
                    route=route,
                    method=call.request.method,
                    path=location.path[:PATH_CHARS_KEPT],
                    observed=observed,
                    count=1,
                    first_at=0,
                    last_at=0,
                )
            )

    def log_if_missed(self) -> None:
        """At a stop, say how many writes were missed of which the ledger has not been told either."""
        notes = self._gathered.notes.values()
        if missed := sum(each["count"] for each in notes if each["finding"]["decision"] == findings.MISSED):
            log.error("Observed writes were not recorded, and no report will count them.", missed=missed)

    async def _store(self) -> None:
        """Add the notes in memory to the ledger's."""
        if self._gathered.notes:
            notes, self._gathered = list(self._gathered.notes.values()), _Counted()
            try:
                await self._ledger.submit(_Add(self._process, notes))
            except LedgerError as error:
                # A count may be too low, and never too high.
                for each in () if isinstance(error, CommitInDoubt) else notes:
                    self._gathered.add(each)
                raise


class _Counted:
    """Notes of which equal ones are added up."""

    def __init__(self) -> None:
        self.notes: dict[bytes, CountedFinding] = {}

    def add(self, note: CountedFinding) -> None:
        if len(self.notes) >= DETAILED_PER_ROW and _name_of(note) not in self.notes:
            finding = note["finding"].copy()
            finding.pop("earlier", None)
            finding.pop("changed", None)
            note = note | {"finding": finding, "method": "", "path": ""}
        if known := self.notes.get(name := _name_of(note)):
            note = note | {"count": known["count"] + note["count"], "first_at": known["first_at"]}
        self.notes[name] = note


def _name_of(note: CountedFinding) -> bytes:
    return orjson.dumps(
        [value for name, value in note.items() if name not in ("count", "first_at", "last_at")]
    )


@dataclass(slots=True)
class _Add:
    process: str
    notes: list[CountedFinding]

    def needs(self) -> list[Lookup]:
        return []  # The row's id depends on the ledger's clock.

    def decide(self, snapshot: Snapshot) -> None:
        now, counted = snapshot.now, _Counted()
        tally_id = f"{FINDINGS_PREFIX}{int(now // 60):010}/{self.process}"
        tally = snapshot.get(TALLY, tally_id) or Tally(id=tally_id)
        for each in tally.findings:
            counted.add(each)
        for each in self.notes:
            counted.add(each | {"first_at": now, "last_at": now})
        tally.findings, tally.changed_at = list(counted.notes.values()), now
        snapshot.put(tally)
