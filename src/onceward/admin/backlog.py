"""Reads the figures for the metrics' gauges from the ledger: unfinished work, the hold and the breakers.

Counters are kept in memory, but gauges are read at each scrape, so every replica reports the same values. A
scrape must get an answer even while the ledger is down or slow, and then goes without the gauges.
"""

import asyncio
from dataclasses import dataclass

from onceward.engine.engine import Engine
from onceward.ledger import reports
from onceward.model.ledger_errors import LedgerError
from onceward.model.snapshot import UPSTREAM, Snapshot
from onceward.rules import holds
from onceward.rules.gates import breaker

READ_TIMEOUT_S = 3.0
"""This is well within the 10 s after which Prometheus gives up on a scrape."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Backlog:
    work: reports.UnfinishedWork
    oldest_unknown_s: float
    overdue_s: float
    """How long the most overdue delivery or recovery has been due."""
    on_hold: bool
    breaker_states: dict[str, object]
    """The state of each upstream's breaker, by the upstream's name in the policy."""


class BacklogReader:
    """Reads the backlog for scrapes. Scrapes that overlap share one read of the ledger."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._reading: asyncio.Task[Backlog | None] | None = None

    async def read(self) -> Backlog | None:
        """Return the backlog, or None if the ledger is down or does not answer in time."""
        if self._engine.ledger.well_since is None:
            return None
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read_or_none())
        reading = self._reading
        await asyncio.wait([reading], timeout=READ_TIMEOUT_S)
        return reading.result() if reading.done() else None

    async def _read_or_none(self) -> Backlog | None:
        try:
            return await _read_backlog(self._engine)
        except LedgerError:
            return None


async def _read_backlog(engine: Engine) -> Backlog:
    with_breaker = [upstream for upstream in engine.policy.upstreams.values() if upstream.breaker]
    work = await reports.unfinished_work(engine.ledger.store)

    def backlog_in(snapshot: Snapshot) -> Backlog:
        return Backlog(
            work=work,
            oldest_unknown_s=_seconds_since(work.oldest_unknown_at, snapshot.now),
            overdue_s=_seconds_since(work.earliest_due_at, snapshot.timer_now),
            on_hold=holds.is_held(snapshot),
            breaker_states={each.shown_name: breaker.view(snapshot, each)["state"] for each in with_breaker},
        )

    return await engine.ledger.read(backlog_in, *((UPSTREAM, each.name) for each in with_breaker))


def _seconds_since(at: float | None, now: float) -> float:
    return max(0, now - at) if at else 0
