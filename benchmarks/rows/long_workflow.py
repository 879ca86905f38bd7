"""What a write costs in a workflow that already holds a great many operations, and in one that holds few."""

from functools import partial

from benchmarks.contenders import on_postgres
from benchmarks.load import Names
from benchmarks.results import Result, Target, ratios
from benchmarks.rig import P50, RATE, Rig

MANY, FEW = 10_000, 10
RUNS = {"Steps": "", "Unnamed calls of one run": "first"}
"""An unnamed call that has a run does the most to find its twins."""


def run(rig: Rig) -> Result:
    many = rig.settings.scaled(MANY)
    labels = {
        kind: (f"{kind}, in workflows of {FEW}", f"{kind}, in a workflow of {many:,} or more")
        for kind in RUNS
    }
    with on_postgres(rig) as proxy:

        def measure(**names):
            return rig.measure(proxy, 1, Names.fresh(**names))

        turns = {}
        for number, (kind, run_name) in enumerate(RUNS.items()):
            in_long = {"workflow": f"long-{number}", "run": run_name}
            held = 0.0
            while held < many:
                held += rig.measure(proxy, names=Names.fresh(**in_long), seconds=1)[RATE]
            short, long = labels[kind]
            turns |= {
                short: partial(measure, per_workflow=FEW, run=run_name),
                long: partial(measure, **in_long),
            }
        samples = rig.interleave(turns)
    targets = [
        Target(
            f"{kind}: median time per write in a workflow of {many:,}, against {FEW}",
            ratios(samples[long], samples[short], P50),
            "at most",
            1.5,
        )
        for kind, (short, long) in labels.items()
    ]
    return Result("New writes in a long workflow, one caller, on Postgres", samples, targets)
