"""A function that `embedded()` guards, against a one-step DBOS workflow, each in its own process."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks.failure import require
from benchmarks.load import CONNECTIONS
from benchmarks.peers.servers import POOL_SIZES, TRIAL_S, require_no_other_sockets
from benchmarks.programs import peak_memory_mb, peer_program, reset_peak_memory
from benchmarks.results import Result, Target, column, ratios
from benchmarks.rig import MEMORY, P50, P99, RATE, WARM_UP_S, Contender, Rig, Sample, Samples

FOLDER = Path(__file__).parents[1]
ENVIRONMENT = {"PATH": os.environ["PATH"], "PYTHONPATH": str(FOLDER.parent)}
"""No other variable is inherited, so none can turn on a peer's telemetry or name another ledger."""

RECORDED_CALLS = 1_000
WORK = {
    "one caller": {"callers": 1, "replays": False},
    f"{CONNECTIONS} callers": {"callers": CONNECTIONS, "replays": False},
    f"replays, {CONNECTIONS} callers": {"callers": CONNECTIONS, "replays": True},
}

CLIENT, EMBEDDED = "import onceward.client", "from onceward import embedded"
IMPORT_TIME, SERVER_MODULES = "Import, ms", "Server modules"
IMPORTING = """
import sys, time
began_at = time.perf_counter()
{statement}
print(time.perf_counter() - began_at, *sys.modules)
"""


@dataclass(frozen=True)
class Program:
    """A process that runs `callers.take_turns`."""

    rig: Rig
    contender: Contender
    process: subprocess.Popen[str]

    def turn(self, **asked: int) -> Sample:
        name, pid = self.contender.name, self.process.pid
        reset_peak_memory(pid)
        before_s = self.rig.cpu_s(self.contender)
        print(json.dumps(asked), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        require(line, f"{name} stopped in the middle of a turn.")
        done = json.loads(line)
        calls, times_ms = len(done["times_s"]), [1000 * each for each in done["times_s"]]
        require(not done["wrong_results"], f"{name} gave some calls the result of another.")
        require(
            done["effects"] == done["orders_charged"] == (0 if asked.get("replays") else calls),
            f"{name} ran its function {done['effects']} times for {calls} calls of {asked}.",
        )
        return {
            RATE: calls / done["seconds"],
            P50: median(times_ms),
            P99: quantiles(times_ms, n=100, method="inclusive")[-1] if calls > 1 else times_ms[0],
            MEMORY: peak_memory_mb(pid),
            **self.rig.cpu_per_call(self.contender, before_s, calls),
        }


def run(rig: Rig) -> Result:
    pool_size = max(POOL_SIZES, key=partial(_dbos_rate, rig))
    samples: Samples = {}
    targets = []
    with (
        _dbos(rig, pool_size) as dbos,
        _started(rig, "Onceward", sys.executable, "embedded_app.py") as onceward,
    ):
        for program in (dbos, onceward):
            program.turn(record=rig.settings.scaled(RECORDED_CALLS), callers=CONNECTIONS)
        for work, asked in WORK.items():
            turns = {}
            for program in (dbos, onceward):
                program.turn(seconds=WARM_UP_S, **asked)
                turn = partial(program.turn, seconds=rig.settings.seconds, **asked)
                turns[f"{program.contender.name}, {work}"] = turn
            samples |= rig.interleave(turns)
            theirs, ours = (samples[name] for name in turns)
            targets.append(Target(f"Against DBOS's rate, {work}", ratios(ours, theirs, RATE), "at least", 5))

    _time_import(EMBEDDED)  # Caches the bytecode.
    samples |= rig.interleave({f"`{each}`": partial(_time_import, each) for each in (CLIENT, EMBEDDED)})
    loaded = column(samples[f"`{CLIENT}`"], SERVER_MODULES)
    targets.append(Target(f"Server modules that `{CLIENT}` loads", loaded, "at most", 0, ""))
    return Result(f"A function in process, on Postgres; DBOS has a pool of {pool_size}", samples, targets)


def _dbos_rate(rig: Rig, pool_size: int) -> float:
    """The best size depends on the cores and the disk, so each run finds its own."""
    with _dbos(rig, pool_size) as dbos:
        turn = partial(dbos.turn, callers=CONNECTIONS, replays=False)
        turn(seconds=WARM_UP_S)
        return turn(seconds=min(TRIAL_S, rig.settings.seconds))[RATE]


@contextmanager
def _dbos(rig: Rig, pool_size: int) -> Iterator[Program]:
    with _started(rig, "DBOS", peer_program("python"), "peers/dbos_functions_app.py", str(pool_size)) as dbos:
        yield dbos
        require_no_other_sockets("DBOS", dbos.process.pid, port=None)


@contextmanager
def _started(rig: Rig, name: str, python: str | Path, script: str, *arguments: str) -> Iterator[Program]:
    with rig.database() as database:
        command, pipe = [python, FOLDER / script, database, *arguments], subprocess.PIPE
        environment = ENVIRONMENT | {"HOME": str(rig.folder)}
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True) as process:
            try:
                yield Program(rig, Contender(name, "", process.pid, database), process)
            finally:
                process.kill()


def _time_import(statement: str) -> Sample:
    command = [sys.executable, "-c", IMPORTING.format(statement=statement)]
    seconds, *modules = subprocess.check_output(command, env=ENVIRONMENT, text=True).split()
    ours = [name.split(".")[1] for name in modules if name.startswith("onceward.")]
    return {IMPORT_TIME: 1000 * float(seconds), SERVER_MODULES: len(ours) - ours.count("client")}
