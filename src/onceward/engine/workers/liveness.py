"""Shows that this process is alive, and frees the operations of processes that are not.

A freed operation that was in flight becomes `unknown`, so a process that is wrongly taken for dead causes
no duplicate.
"""

import asyncio
from typing import NamedTuple

from onceward.engine.duties import Duty
from onceward.engine.runtime import Runtime
from onceward.ledger.store import Claimed
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.records import Claim
from onceward.model.snapshot import PROCESS, Snapshot
from onceward.rules.heartbeats import DEAD_AFTER_S, RecordHeartbeat, has_old_beat, last_beat_at
from onceward.rules.upkeep.claims import ReleaseClaim

BEAT_WHEN_IDLE_EVERY_S = 1.0
BEAT_WHEN_BUSY_EVERY_S = 0.2
"""A busy process beats faster, because a call on another replica may be waiting for a sign of its life."""
REAP_EVERY_S = 1.0
FREED_AT_ONCE = 128
"""A dead process may leave thousands of claims. Queued together, they would have this one's callers refused
as `overloaded`."""
RENEWAL_GRACE_S = 2.5
"""After an outage or a step of the clock every heartbeat looks old, so a process gets this long to beat."""


class Heartbeat:
    """Each heartbeat is a commit, so it also shows this process whether the ledger is available."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._last_beat_at = runtime.clock()
        self.duty = Duty(
            "heartbeat",
            self._beat_if_due,
            BEAT_WHEN_BUSY_EVERY_S,
            is_essential=True,
            runs_while_stopping=True,
        )

    async def beat(self) -> None:
        runtime = self._runtime
        began_at = runtime.clock()
        heartbeat = RecordHeartbeat(runtime.claims.process, runtime.ledger.clock_watch.reference)
        # Behind a long queue of writes, a busy process would look dead.
        await runtime.ledger.submit(heartbeat, first=True)
        self._last_beat_at = began_at

    async def _beat_if_due(self) -> None:
        if self._runtime.claims or self._runtime.clock() - self._last_beat_at >= BEAT_WHEN_IDLE_EVERY_S:
            await self.beat()


class _Sighting(NamedTuple):
    beat_at: float
    """The time in another process's latest heartbeat."""
    first_seen_at: float
    """When this process first saw that heartbeat, on its own monotonic clock."""


class Reaper:
    """Frees claims that no task holds: those of dead processes, and our own whose commit went unconfirmed."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._sightings: dict[str, _Sighting] = {}
        self.duty = Duty(
            "free abandoned operations", self._reap, REAP_EVERY_S, first_pause_s=0, is_essential=True
        )

    async def free_own_claims(self) -> None:
        await self._free(await self._runtime.ledger.store.claims(), dead=set())

    async def free_claims_of_the_dead(self) -> None:
        """Do the duty's work once, for a command that has only the ledger.

        It watches each process that holds a claim, until that beats or has been silent for long enough.
        """
        ledger, clock = self._runtime.ledger, self._runtime.clock
        claimed = await ledger.store.claims()
        owners = {each.owner for each in claimed}
        lookups = [(PROCESS, name) for name in owners]
        first_beats = await ledger.read(
            lambda snapshot: {name: last_beat_at(snapshot, name) for name in owners}, *lookups
        )

        def silent_owners(snapshot: Snapshot) -> dict[str, bool]:
            """The owners that have not beaten since, each with whether its last beat is old."""
            silent = (name for name in owners if last_beat_at(snapshot, name) == first_beats[name])
            return {name: has_old_beat(snapshot, name) for name in silent}

        began_at = clock()
        while claimed:
            await asyncio.sleep(BEAT_WHEN_BUSY_EVERY_S)
            silent_s = clock() - began_at
            silent = await ledger.read(silent_owners, *lookups)
            claimed = [each for each in await ledger.store.claims() if each.owner in silent]
            all_look_old = all(silent[each.owner] for each in claimed)
            if silent_s >= (RENEWAL_GRACE_S if all_look_old else DEAD_AFTER_S):
                break
        await self._free(claimed, dead=owners)

    async def _reap(self) -> None:
        claimed = await self._runtime.ledger.store.claims()
        await self._free(claimed, await self._dead_owners(claimed))

    async def _free(self, claimed: list[Claimed], dead: set[str]) -> None:
        runtime, claims = self._runtime, self._runtime.claims
        releases = []
        for operation, owner, number in claimed:
            claim = Claim(owner, number)
            never_sent = claims.was_never_sent(claim)
            if owner in dead or never_sent or (owner == claims.process and not claims.is_live(number)):
                releases.append(ReleaseClaim(operation, claim, never_sent, runtime.jitter()))
        for start in range(0, len(releases), FREED_AT_ONCE):
            submitted = map(runtime.ledger.submit, releases[start : start + FREED_AT_ONCE])
            for error in filter(None, await asyncio.gather(*submitted, return_exceptions=True)):
                if isinstance(error, LedgerUnavailable) and runtime.ledger.well_since is None:
                    return
                self.duty.note_failure(error)  # One bad row must not keep the other operations claimed.

    async def _dead_owners(self, claimed: list[Claimed]) -> set[str]:
        """The other processes that hold claims, and that this one has seen stay silent for long enough.

        The silence is measured on this process's own clock, and only while the ledger has been available.
        """
        runtime = self._runtime
        others = sorted({each.owner for each in claimed} - {runtime.claims.process})
        self._sightings = {name: seen for name, seen in self._sightings.items() if name in others}
        if not others:
            return set()

        def heartbeats(snapshot: Snapshot) -> list[tuple[str, float, bool]]:
            return [(name, last_beat_at(snapshot, name), has_old_beat(snapshot, name)) for name in others]

        asked_at, dead = runtime.clock(), set()
        lookups = [(PROCESS, name) for name in others]
        for name, beat_at, looks_old in await runtime.ledger.read(heartbeats, *lookups):
            if name not in self._sightings or self._sightings[name].beat_at != beat_at:
                self._sightings[name] = _Sighting(beat_at, runtime.clock())
            if (well_since := runtime.ledger.well_since) is not None:
                silent_s = asked_at - max(self._sightings[name].first_seen_at, well_since)
                if silent_s >= (RENEWAL_GRACE_S if looks_old else DEAD_AFTER_S):
                    dead.add(name)
        return dead
