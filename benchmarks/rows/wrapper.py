"""What `onceward mcp` adds to a server on stdio. That starts at once, so it hides none of the start-up."""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import psutil

from benchmarks.failure import require
from benchmarks.programs import peak_memory_mb
from benchmarks.results import Result, Target, differences
from benchmarks.rig import MEMORY, Rig, Sample
from tests.stdio.bank import Bank
from tests.stdio.wrapping import HELLO

DIRECT, WRAPPED = "Direct", "Through `onceward mcp`"
START, READ, WRITE = "Seconds until initialized", "Read, p50, ms", "Write, p50, ms"
CALLS = 300


def run(rig: Rig) -> Result:
    turns = {name: partial(_turn, rig, name) for name in (DIRECT, WRAPPED)}
    turns[WRAPPED]()  # Caches the bytecode.
    samples = rig.interleave(turns)

    added = partial(differences, samples[WRAPPED], samples[DIRECT])
    targets = [
        Target("Added to a read", added(READ), "at most", 2, " ms"),
        Target("Added to a write", added(WRITE), "at most", 10, " ms"),
    ]
    return Result("A server on stdio, one call at a time, on a new SQLite ledger", samples, targets)


def _turn(rig: Rig, name: str) -> Sample:
    folder = Path(tempfile.mkdtemp(dir=rig.folder))
    bank, ids = Bank(folder / "bank"), count(1)
    wrapper = [sys.executable, "-m", "onceward", "mcp", "--ledger", f"sqlite:///{folder}/ledger.db", "--"]
    command = bank.command if name == DIRECT else wrapper + bank.command
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ONCEWARD_")}
    started_at = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:

        def send(**message: object) -> None:
            process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            process.stdin.flush()

        def time_ms(method: str, **params: object) -> float:
            began_at = time.perf_counter()
            send(id=next(ids), method=method, params=params)
            answer = json.loads(process.stdout.readline())
            require("result" in answer and not answer["result"].get("isError"), f"{name} answered {answer}.")
            return 1000 * (time.perf_counter() - began_at)

        time_ms("initialize", **HELLO)
        sample = {START: time.perf_counter() - started_at}
        send(method="notifications/initialized")
        time_ms("tools/list")
        for heading, tool in ((READ, "look"), (WRITE, "pay")):
            sample[heading] = median(
                time_ms("tools/call", name=tool, arguments={"amount": n}) for n in range(CALLS)
            )
        if name == WRAPPED:
            [watchdog] = [each for each in psutil.Process(process.pid).children() if each.name() == "sh"]
            sample[MEMORY] = peak_memory_mb(process.pid) + peak_memory_mb(watchdog.pid)
    require(len(bank.effects) == CALLS, f"{name} had {len(bank.effects)} effects for {CALLS} writes.")
    return sample
