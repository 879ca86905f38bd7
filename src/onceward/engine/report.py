"""Sums up a ledger for `onceward report`: its writes, duplicates, held calls and unknown outcomes.

An observed write has its finding in its own operation. Every other finding is in the rows that `findings.py`
writes. The counts cover the whole period, while the details are bounded, so any ledger fits in memory.
"""

from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

from onceward.engine.engine import Engine
from onceward.ledger.search import Cursor, Search
from onceward.ledger.store import PAGE_ROWS, Store
from onceward.model.records import CountedFinding, Finding, Operation, OperationKind
from onceward.model.refusals import Code
from onceward.model.snapshot import OPERATION
from onceward.model.states import State
from onceward.rules import findings
from onceward.rules.display import cures
from onceward.rules.display.views import iso_timestamp

GROUPS_KEPT = 10_000
"""The most groups of calls that are told apart in one section. Further calls are only counted."""
DETAILS_SHOWN = 100
TIMES_SHOWN = 10
CHANGED_SHOWN = 10

View = dict[str, Any]


@dataclass(slots=True)
class _Group:
    """The calls that one entry of the report is about."""

    example: CountedFinding
    operation: str | None
    """The example's own operation, which only an observed write has."""
    count: int = 0
    sent: int = 0
    times: list[float] = field(default_factory=list)
    """The latest times at which such a call came."""
    changed: dict[str, None] = field(default_factory=dict)

    def add(self, note: CountedFinding) -> None:
        self.count += note["count"]
        self.sent += note["count"] if note["observed"] else 0
        self.times = sorted({*self.times, note["first_at"], note["last_at"]})[-TIMES_SHOWN:]
        self.changed |= dict.fromkeys(note["finding"].get("changed", [])[: CHANGED_SHOWN - len(self.changed)])


class _Summary:
    def __init__(self) -> None:
        names = (
            "writes",
            "observed",
            "duplicates",
            "duplicates_sent",
            "held",
            "unnamed",
            "unknown",
            "missed",
        )
        self.counts = Counter(dict.fromkeys(names, 0))
        self.sections: dict[str, dict[object, _Group]] = {
            name: {} for name in ("duplicates", "held", "unnamed", "missed")
        }
        self.unknown: list[Operation] = []

    def add_operation(self, op: Operation) -> None:
        """The operations must come newest first."""
        self.counts.update(writes=1, observed=op.observed)
        if op.state is State.UNKNOWN and op.is_unsettled:
            self.counts["unknown"] += 1
            self.unknown += [op] if len(self.unknown) < DETAILS_SHOWN else []
        if op.finding:
            repeats = self.sections["duplicates"]
            if op.finding.get("is_duplicate") and op.id in repeats:
                # A third try repeats the second, and is listed with it under the first.
                repeats[op.finding["earlier"]] = group = repeats.pop(op.id)
                group.example = _as_note(op, op.finding)
            self.add_finding(_as_note(op, op.finding), op.id)

    def add_finding(self, note: CountedFinding, operation: str | None = None) -> None:
        finding = note["finding"]
        place = note["upstream"], note["method"], note["route"] or note["path"]
        if findings.is_held(finding):
            self._add_to("held", (place, finding["decision"], finding.get("rule")), note, operation)
        elif finding.get("is_duplicate"):
            self.counts["duplicates_sent"] += note["count"] if note["observed"] else 0
            self._add_to("duplicates", finding.get("earlier", place), note, operation)
        if finding["decision"] == Code.IDENTITY_MISSING:
            self._add_to("unnamed", place, note, operation)
        elif finding["decision"] == findings.MISSED:
            self._add_to("missed", place, note, operation)

    def _add_to(self, section: str, name: object, note: CountedFinding, operation: str | None) -> None:
        self.counts[section] += note["count"]
        groups = self.sections[section]
        if name in groups or len(groups) < GROUPS_KEPT:
            groups.setdefault(name, _Group(note, operation)).add(note)


async def report(engine: Engine, period_s: float) -> View:
    """Return the report on the period that ends now, as the JSON object that `--json` prints."""
    ledger, summary = engine.ledger, _Summary()
    now = await ledger.read(lambda snapshot: snapshot.now)
    since = now - period_s
    async for note in ledger.store.findings_since(since):
        summary.add_finding(note)
    async for op in _writes_since(ledger.store, since):
        summary.add_operation(op)

    largest = {
        section: sorted(groups.values(), key=lambda each: (each.count, each.times), reverse=True)[
            :DETAILS_SHOWN
        ]
        for section, groups in summary.sections.items()
    }
    shown = await _views_by_id(engine, [group for groups in largest.values() for group in groups])
    details = {
        section: [_entry(section, each, shown) for each in groups] for section, groups in largest.items()
    }
    unknown = await engine.operations.list_views(summary.unknown)
    details["unknown"] = [{"operation": each, "cure": cures.UNKNOWN_CURE} for each in unknown]
    return {"since": iso_timestamp(since), "until": iso_timestamp(now), **summary.counts, "details": details}


async def _writes_since(store: Store, since: float) -> AsyncIterator[Operation]:
    after = None
    while page := await store.search_operations(Search(PAGE_ROWS, after=after)):
        for op in page:
            if op.created_at < since:
                return
            if op.kind is OperationKind.WRITE:
                yield op
        after = Cursor.at(page[-1])


def _as_note(op: Operation, finding: Finding) -> CountedFinding:
    return CountedFinding(
        finding=finding,
        upstream=op.upstream,
        route=op.route,
        method=op.method,
        path=op.path,
        observed=True,
        count=1,
        first_at=op.created_at,
        last_at=op.created_at,
    )


async def _views_by_id(engine: Engine, groups: list[_Group]) -> dict[str | None, View]:
    """Return the operations that the groups name, unless retention has removed them."""
    ids = {
        name for each in groups for name in (each.operation, each.example["finding"].get("earlier")) if name
    }
    lookups = [(OPERATION, each) for each in ids]
    ops = await engine.ledger.read(lambda snapshot: [snapshot.get(*each) for each in lookups], *lookups)
    return {each["id"]: each for each in await engine.operations.list_views([op for op in ops if op])}


def _entry(section: str, group: _Group, shown: dict[str | None, View]) -> View:
    note, finding = group.example, group.example["finding"]
    entry = {
        "upstream": note["upstream"],
        "route": note["route"],
        "method": note["method"],
        "path": note["path"],
        "count": group.count,
        "sent": group.sent,
        "times": [iso_timestamp(each) for each in group.times],
        "decision": finding["decision"],
        "rule": finding.get("rule"),
        "changed": list(group.changed),
        "operation": shown.get(group.operation),
        "earlier": shown.get(finding.get("earlier")),
    }
    return entry | cures.explain(finding)._asdict() if section in ("held", "unnamed") else entry
