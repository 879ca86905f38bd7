"""Reads a second through the proxy, which keeps nothing of them, and directly."""

from dataclasses import replace

from benchmarks.contenders import direct, on_postgres, started
from benchmarks.load import CONNECTIONS
from benchmarks.results import Result
from benchmarks.rig import Rig


def run(rig: Rig) -> Result:
    with started(rig, on_postgres, direct) as contenders:
        samples = rig.race([replace(each, body="") for each in contenders])
    return Result(f"Reads, {CONNECTIONS} connections", samples)
