"""The time from starting the process until it is ready, on a new ledger, and the time for `--help`."""

import subprocess
import sys
import time
from functools import partial

import httpx

from benchmarks.contenders import EMPTY_LEDGERS, proxy_process
from benchmarks.failure import require
from benchmarks.results import Result
from benchmarks.rig import Rig, Sample

SECONDS = "Seconds until ready"
HELP = "`onceward --help`"


def run(rig: Rig) -> Result:
    with httpx.Client(trust_env=False) as client:
        turns = {name: partial(_start, rig, client, name) for name in EMPTY_LEDGERS} | {HELP: _help}
        for turn in turns.values():
            turn()  # Caches the bytecode.
        return Result("From start to ready", rig.interleave(turns))


def _help() -> Sample:
    started_at = time.perf_counter()
    subprocess.run([sys.executable, "-m", "onceward", "--help"], env={}, capture_output=True, check=True)
    return {SECONDS: time.perf_counter() - started_at}


def _start(rig: Rig, client: httpx.Client, name: str) -> Sample:
    with EMPTY_LEDGERS[name](rig) as ledger:
        started_at = time.perf_counter()
        with proxy_process(rig, ledger) as proxy:
            status = client.get(f"{proxy.admin_url}/readyz").status_code
            require(status == 200, f"{name} said that it was serving, but /readyz answered {status}.")
            return {SECONDS: time.perf_counter() - started_at}
