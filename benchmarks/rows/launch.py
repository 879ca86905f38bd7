"""What `onceward run` adds to a launch, to a guarded write and to a download from another host."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks.contenders import on_sqlite
from benchmarks.failure import require
from benchmarks.load import Names
from benchmarks.programs import find, peak_memory_mb, reset_peak_memory
from benchmarks.results import Result, Target, column, ratios
from benchmarks.rig import MEMORY, RATE, Contender, Rig, Sample
from benchmarks.upstream import FILES, own_nginx

BARE, LAUNCHED = "`true`", "`onceward run -- true`"
SERVED, GUARDED, TUNNELLED = "Writes through `serve`", "Writes through `run`", "A download through `run`"
SECONDS, SPEED, GROWTH = "Seconds", "MB a second", "Memory added, MB"
FILE_BYTES = 50_000_000
FILES_FETCHED = 20

_ENVIRONMENT = {"PATH": os.environ["PATH"]}


def run(rig: Rig) -> Result:
    with rig.sqlite_file() as ledger, own_nginx({"large": bytes(FILE_BYTES)}) as other_host:
        _time(_under_run(rig, ledger, "true"))  # Makes the ledger, and caches the bytecode.
        samples = rig.interleave(
            {
                BARE: partial(_time, ["true"]),
                LAUNCHED: lambda: _time(_under_run(rig, ledger, "true")) | _memory(rig),
                SERVED: partial(_served, rig),
                GUARDED: partial(_guarded, rig),
                TUNNELLED: partial(_download, rig, f"{other_host.url}{FILES}/large/"),
            }
        )
    rates = ratios(samples[GUARDED], samples[SERVED], RATE)
    targets = [
        Target("Guarded writes, against the reverse proxy's", rates, "at least", 0.7),
        Target("Memory added by a tunnel", column(samples[TUNNELLED], GROWTH), "under", 10, " MB"),
    ]
    return Result("A command under `onceward run`, on SQLite", samples, targets)


def _under_run(rig: Rig, ledger: str, *command: str) -> list[str]:
    return [
        sys.executable,
        "-m",
        "onceward",
        "run",
        "--upstream",
        rig.upstream.url,
        "--ledger",
        ledger,
        "--",
        *command,
    ]


def _time(command: list[str]) -> Sample:
    started_at = time.perf_counter()
    subprocess.run(command, env=_ENVIRONMENT, stderr=subprocess.DEVNULL, check=True)
    return {SECONDS: time.perf_counter() - started_at}


@contextmanager
def _launched(rig: Rig) -> Iterator[Contender]:
    """The command gives away its proxy's URL, and lasts until its input is closed."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with rig.sqlite_file() as ledger:
        command = _under_run(rig, ledger, "sh", "-c", "echo $HTTP_PROXY; cat")
        with subprocess.Popen(command, env=_ENVIRONMENT, text=True, **pipes) as process:
            yield Contender(GUARDED, rig.upstream.url, process.pid, proxy=process.stdout.readline().strip())


def _memory(rig: Rig) -> Sample:
    with _launched(rig) as launch:
        rig.warm_up(launch, connections=1)
        return {MEMORY: peak_memory_mb(launch.pid)}


def _served(rig: Rig) -> Sample:
    with on_sqlite(rig) as proxy:
        return rig.measure(proxy, names=Names.fresh(workflow="task", run="first"))


def _guarded(rig: Rig) -> Sample:
    with _launched(rig) as launch:
        return rig.measure(launch)


def _download(rig: Rig, url: str) -> Sample:
    """curl fetches the file over and over, in one tunnel."""
    count = rig.settings.scaled(FILES_FETCHED)
    with _launched(rig) as launch:
        reset_peak_memory(launch.pid)
        before_mb, started_at = peak_memory_mb(launch.pid), time.perf_counter()
        options = ["--proxytunnel", "--proxy", launch.proxy, "-o", os.devnull, "-w", "%{size_download} "]
        sizes = subprocess.check_output(
            [find("curl"), "-sS", *options, f"{url}[1-{count}]"], env=_ENVIRONMENT
        )
        seconds = time.perf_counter() - started_at
        require(list(map(int, sizes.split())) == [FILE_BYTES] * count, f"The tunnel carried {sizes!r}.")
        return {SPEED: count * FILE_BYTES / 1e6 / seconds, GROWTH: peak_memory_mb(launch.pid) - before_mb}
