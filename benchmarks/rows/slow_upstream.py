"""New writes a second when the upstream takes as long as a real one, and so the callers are many."""

from dataclasses import replace

from benchmarks.contenders import direct, on_postgres, started
from benchmarks.results import Result
from benchmarks.rig import Rig
from benchmarks.upstream import DELAY_S, SLOW

CALLERS = 500


def run(rig: Rig) -> Result:
    with started(rig, on_postgres, direct) as contenders:
        slowed = [replace(each, url=each.url + SLOW, lingers_s=DELAY_S, stretch=2) for each in contenders]
        samples = rig.race(slowed, CALLERS)
    return Result(f"New writes, {CALLERS} callers, an upstream that takes {DELAY_S * 1e3:g} ms", samples)
