"""The time that a write takes when one caller has the contender to itself."""

from benchmarks.contenders import direct, on_postgres, on_sqlite, started
from benchmarks.peers import PGBENCH, idemkit, pgbench
from benchmarks.results import Result
from benchmarks.rig import Rig


def run(rig: Rig) -> Result:
    with (
        started(rig, idemkit, on_postgres, on_sqlite, direct) as contenders,
        pgbench(rig, clients=1) as two_commits,
    ):
        samples = rig.race(contenders, connections=1, beside={PGBENCH: two_commits})
    return Result("New writes, one caller", samples)
