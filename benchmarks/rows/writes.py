"""New writes a second from many callers, each write in a workflow of its own."""

from benchmarks.contenders import direct, on_postgres, on_sqlite, started
from benchmarks.load import CONNECTIONS
from benchmarks.peers import PGBENCH, dbos, idemkit, pgbench
from benchmarks.results import Result
from benchmarks.rig import Rig


def run(rig: Rig) -> Result:
    with (
        started(rig, dbos, idemkit, on_postgres, on_sqlite, direct) as contenders,
        pgbench(rig, CONNECTIONS) as two_commits,
    ):
        samples = rig.race(contenders, beside={PGBENCH: two_commits})
    return Result(f"New writes, {CONNECTIONS} connections", samples)
