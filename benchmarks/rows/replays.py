"""Replays a second: writes that have been made already, asked for over and over."""

from benchmarks.contenders import on_postgres, on_sqlite, started
from benchmarks.load import CONNECTIONS, Names
from benchmarks.peers import idemkit
from benchmarks.results import Result
from benchmarks.rig import Rig

WRITES = 1_000


def run(rig: Rig) -> Result:
    names = Names.fresh(cycle=WRITES)
    with started(rig, idemkit, on_postgres, on_sqlite) as contenders:
        for contender in contenders:
            rig.write_once(contender, names.each())
        samples = rig.race(contenders, names=names)
    return Result(f"Replays of {WRITES:,} writes, {CONNECTIONS} connections", samples)
