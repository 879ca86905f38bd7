"""How many replicas one Postgres carries, worked out from its CPU time per write."""

import math
from statistics import median

from benchmarks.contenders import POSTGRES
from benchmarks.latest import Latest
from benchmarks.results import column
from benchmarks.rig import POSTGRES_CPU, RATE
from benchmarks.rows.large_ledger import LOADED
from benchmarks.tables import number, table

CORES = (2, 4, 8, 16)
BUSY_SHARE = 0.7
CASES = {
    "Busy replicas, a new ledger": ("writes", POSTGRES),
    "Busy replicas, ten million operations": ("large_ledger", LOADED),
    "One caller for each replica": ("latency", POSTGRES),
}
"""The row and the contender that measure each."""


def sizing(latest: Latest) -> str:
    lines = []
    for case, (row, contender) in CASES.items():
        if row in latest:
            rounds = latest[row].samples[contender]
            rate, cpu_us = (median(column(rounds, heading)) for heading in (RATE, POSTGRES_CPU))
            cores_each = rate * cpu_us / 1e6
            replicas = [math.floor(cores * BUSY_SHARE / cores_each) for cores in CORES]
            carried = [f"{count} ({round(count * rate, -2):,.0f} a second)" for count in replicas]
            lines.append([case, number(cores_each), *carried])
    headings = ["", "Postgres cores for one replica", *(f"Replicas on {cores} cores" for cores in CORES)]
    return table(headings, lines) if lines else ""
