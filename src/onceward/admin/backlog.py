"""What the ledger holds that is not finished, for the gauges. Each query reads a bounded part of an index."""

from dataclasses import dataclass

from onceward.engine.engine import Engine
from onceward.model.snapshot import UPSTREAM, Snapshot
from onceward.rules import holds
from onceward.rules.gates import breaker

COUNTED_UP_TO = 10_000

# A query reaches a partial index only if it repeats that index's condition.
_IN_STATE = "onceward_operations WHERE state <> 'succeeded' AND state = '{}' ORDER BY created_at"
UNSETTLED_UNKNOWN = (
    "state <> 'succeeded' AND state = 'unknown' AND (needs_review OR due_at IS NOT NULL OR owner IS NOT NULL)"
)
"""This leaves out a tool's own errors, which wait for nothing and for nobody."""
_COUNTED = {
    "queued": _IN_STATE.format("queued"),
    "in_flight": _IN_STATE.format("in_flight"),
    "unknown": f"onceward_operations WHERE {UNSETTLED_UNKNOWN} ORDER BY created_at",
    "operations_to_approve": _IN_STATE.format("awaiting_approval"),
    "operations_to_review": "onceward_operations WHERE needs_review ORDER BY created_at",
    "workflows_to_review": "onceward_workflows WHERE needs_review ORDER BY created_at",
}
_COUNTS = ", ".join(
    f"(SELECT count(*) FROM (SELECT 1 FROM {rows} LIMIT {COUNTED_UP_TO}) t)" for rows in _COUNTED.values()
)
QUERY = f"""
    SELECT
        (SELECT min(changed_at) FROM (SELECT changed_at FROM {_COUNTED["unknown"]} LIMIT {COUNTED_UP_TO}) t),
        (SELECT due_at FROM onceward_operations WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1),
        {_COUNTS}
"""


@dataclass(frozen=True, slots=True, kw_only=True)
class Backlog:
    queued: int
    in_flight: int
    unknown: int
    operations_to_approve: int
    operations_to_review: int
    workflows_to_review: int
    oldest_unknown_s: float
    overdue_s: float
    on_hold: bool
    breakers: dict[str, object]
    """The state of each upstream that has one."""


async def read_backlog(engine: Engine) -> Backlog:
    guarded = [upstream for upstream in engine.policy.upstreams.values() if upstream.breaker]
    [(unknown_since, due_at, *counts)] = await engine.ledger.store.fetch(QUERY, QUERY)

    def look(snapshot: Snapshot) -> Backlog:
        return Backlog(
            **dict(zip(_COUNTED, counts, strict=True)),
            oldest_unknown_s=max(0, snapshot.now - (unknown_since or snapshot.now)),
            overdue_s=max(0, snapshot.timer_now - (due_at or snapshot.timer_now)),
            on_hold=holds.is_held(snapshot),
            breakers={upstream.shown_name: breaker.view(snapshot, upstream)["state"] for upstream in guarded},
        )

    return await engine.ledger.read(look, *((UPSTREAM, upstream.name) for upstream in guarded))
