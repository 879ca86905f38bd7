"""Frees operations whose claim has nobody behind it: a dead process, or a commit whose result was lost."""

import asyncio
from contextlib import suppress

from onceward.engine.runtime import Runtime
from onceward.ledger.store import Claimed
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import Claim
from onceward.model.snapshot import PROCESS, Snapshot
from onceward.rules.heartbeats import DEAD_AFTER_S, is_dead, last_beat
from onceward.rules.upkeep.claims import Release

PERIOD_S = 1.0
GRACE_S = 2.5
"""After an outage or a step of the clock every heartbeat looks old. The living get this long to renew it."""

Sightings = dict[str, tuple[float, float]]
"""Each process's latest heartbeat, and when this process first saw it, on its own monotonic clock."""


async def keep_reaping(runtime: Runtime) -> None:
    sightings: Sightings = {}
    while True:
        with suppress(LedgerError):
            await reap(runtime, sightings)
        await asyncio.sleep(PERIOD_S)


async def reap(runtime: Runtime, sightings: Sightings | None = None) -> None:
    """Without `sightings` from earlier rounds, it frees only this process's own claims."""
    claims = runtime.claims
    claimed = await runtime.ledger.store.claims()
    dead = set() if sightings is None else await _dead_owners(runtime, claimed, sightings)
    releases = []
    for operation, owner, number in claimed:
        is_ours = owner == claims.process
        if owner in dead or (is_ours and not claims.is_live(number)):
            never_sent = is_ours and claims.was_never_sent(number)
            releases.append(
                runtime.ledger.submit(Release(operation, Claim(owner, number), never_sent, runtime.jitter()))
            )
    await asyncio.gather(*releases, return_exceptions=True)


async def _dead_owners(runtime: Runtime, claimed: list[Claimed], sightings: Sightings) -> set[str]:
    others = sorted({each.owner for each in claimed} - {runtime.claims.process})
    for name in sightings.keys() - others:
        del sightings[name]
    if not others:
        return set()

    def heartbeats(snapshot: Snapshot) -> list[tuple[str, float, bool]]:
        return [(name, last_beat(snapshot, name), is_dead(snapshot, name)) for name in others]

    asked_at, dead = runtime.clock(), set()
    for name, beat_at, is_old in await runtime.ledger.read(heartbeats, *((PROCESS, name) for name in others)):
        if name not in sightings or sightings[name][0] != beat_at:
            sightings[name] = beat_at, runtime.clock()
        if (well_since := runtime.ledger.well_since) is not None:
            silent_s = asked_at - max(sightings[name][1], well_since)
            if silent_s >= (GRACE_S if is_old else DEAD_AFTER_S):
                dead.add(name)
    return dead
