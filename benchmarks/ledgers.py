"""Postgres ledgers that hold something already. A large one takes minutes, so a run makes it once."""

import json
import math
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache

from benchmarks.bulk import MOST_COPIES, multiply
from benchmarks.contenders import POSTGRES, onceward, proxy_process
from benchmarks.failure import require
from benchmarks.load import Names, post_all
from benchmarks.programs import peak_memory_mb, reset_peak_memory
from benchmarks.rig import MEMORY, RATE, Contender, Rig, Sample
from benchmarks.upstream import FAILING

MILLION = 1_000_000
REAL_WRITES = 1_000
UNKNOWN_WRITES = 10
"""Of the real ones. They wait for a person, so that the console's inbox is as full as it gets."""
STAGES = 10
WRITTEN = "Writes so far"


@dataclass(frozen=True)
class Loaded:
    url: str
    operations: int


@dataclass(frozen=True)
class Written:
    url: str
    stages: list[Sample]
    """How the one process that wrote it fared, in each tenth of the writes."""


@dataclass(frozen=True)
class Audit:
    operations: int
    unsealed: int
    seconds: float
    peak_mb: float


@contextmanager
def small_ledger(rig: Rig, writes: int = REAL_WRITES) -> Iterator[str]:
    with rig.database() as database:
        names = Names.fresh(writes).each()
        with proxy_process(rig, database) as proxy:
            post_all(proxy.url + FAILING, {name: [name] for name in names[:UNKNOWN_WRITES]}, status=409)
            rig.write_once(Contender(POSTGRES, proxy.url), names[UNKNOWN_WRITES:])
            proxy.stop()
        yield database


@cache
def loaded_in_bulk(rig: Rig, size: int = MILLION) -> Loaded:
    """Copies of a small ledger."""
    size = rig.settings.scaled(size)
    writes = max(REAL_WRITES, math.ceil(size / MOST_COPIES))
    times = math.ceil(size / writes)
    database = rig.kept.enter_context(small_ledger(rig, writes))
    multiply(database, times)
    rig.cluster.execute(database, "CHECKPOINT")
    operations = rig.value(database, "SELECT count(*) FROM onceward_operations")
    require(operations == writes * times, f"The ledger loaded in bulk holds {operations} operations.")
    return Loaded(database, operations)


@cache
def written_in_full(rig: Rig) -> Written:
    """Real writes, all through one process."""
    database = rig.kept.enter_context(rig.database())
    stages, written = [], 0
    with onceward(rig, POSTGRES, database) as proxy:
        assert proxy.pid
        for stage in range(1, STAGES + 1):
            reset_peak_memory(proxy.pid)
            turns = rig.write_at_least(proxy, rig.settings.scaled(MILLION * stage // STAGES) - written)
            answers = sum(turn.answers for turn in turns)
            written += answers
            rate = answers / sum(turn.duration_us for turn in turns) * 1e6
            stages.append({WRITTEN: written, RATE: rate, MEMORY: peak_memory_mb(proxy.pid)})
            print(f"{written:,} writes, {stages[-1][MEMORY]:.1f} MB", file=sys.stderr)
    return Written(database, stages)


def audit(ledger: str) -> Audit:
    """Run `audit verify`, which must find no fault."""
    command = [sys.executable, "-m", "onceward", "audit", "verify", "--json", "--ledger", ledger]
    started_at, peak_mb = time.monotonic(), 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(ValueError):  # It has just ended.
                peak_mb = peak_memory_mb(process.pid)
            time.sleep(0.02)
        said, _ = process.communicate()
    require(process.returncode == 0, f"`audit verify` failed: {said[:1000]!r}")
    report = json.loads(said)
    return Audit(report["operations"], report["unsealed"], time.monotonic() - started_at, peak_mb)
