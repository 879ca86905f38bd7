"""The least that a durable write asks of Postgres: an insert and an update, each its own commit."""

import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import quantiles

from benchmarks.failure import require
from benchmarks.rig import P50, P99, RATE, Rig, Sample

PGBENCH = "pgbench, two commits"
CONNECTING_S = 1
"""pgbench connects within its turn, and leaves that time out of its rate."""
TABLE = "CREATE TABLE writes (key bigint PRIMARY KEY, request text NOT NULL, response text)"
SCRIPT = r"""
\set key random(1, 1000000000000000000)
INSERT INTO writes VALUES (:key, repeat('q', 150));
UPDATE writes SET response = repeat('a', 150) WHERE key = :key;
"""


@contextmanager
def pgbench(rig: Rig, clients: int) -> Iterator[Callable[[], Sample]]:
    """Gives a way to run a turn."""
    with rig.database() as database:
        rig.cluster.execute(database, TABLE)
        yield partial(_turn, rig, database, clients)


def _turn(rig: Rig, database: str, clients: int) -> Sample:
    program = rig.cluster.programs.bin / "pgbench"
    require(program.exists(), f"The benchmarks need pgbench, at {program}.")
    seconds = rig.settings.seconds + CONNECTING_S
    options = ["--no-vacuum", "--protocol=prepared", f"--client={clients}", f"--time={seconds}", "--log"]
    before = _settled(rig, database)
    with tempfile.TemporaryDirectory(dir=rig.folder) as folder:
        done = subprocess.run(
            [program, *options, "--file=-", database],
            input=SCRIPT,
            cwd=folder,
            env=rig.cluster.programs.environment(),
            capture_output=True,
            text=True,
            check=False,
        )
        require(done.returncode == 0, f"pgbench failed: {done.stderr}")
        [log] = Path(folder).iterdir()
        times_ms = [int(line.split()[2]) / 1e3 for line in log.read_text().splitlines()]
    rows = _settled(rig, database) - before
    require(rows == len(times_ms), f"pgbench timed {len(times_ms)} writes, but its table gained {rows}.")
    require(rows > 1, "pgbench spent its whole turn connecting.")
    rate = float(re.findall(r"^tps = ([\d.]+)", done.stdout, re.M)[-1])
    percentiles = quantiles(times_ms, n=100, method="inclusive")
    return {RATE: rate, P50: percentiles[49], P99: percentiles[98]}


def _settled(rig: Rig, database: str) -> int:
    return int(rig.value(database, "SELECT count(response) FROM writes"))
