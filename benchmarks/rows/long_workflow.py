"""What a write costs in a workflow that already holds a great many operations, and in one that holds few."""

from benchmarks.contenders import on_postgres
from benchmarks.load import Names
from benchmarks.results import Result, Target, ratios
from benchmarks.rig import P50, RATE, Rig

MANY, FEW = 10_000, 10
WORKFLOW = "long"


def run(rig: Rig) -> Result:
    many = rig.settings.scaled(MANY)
    long, short = f"In a workflow of {many:,} or more", f"In workflows of {FEW}"
    with on_postgres(rig) as proxy:
        held = 0.0
        while held < many:
            held += rig.measure(proxy, names=Names.fresh(workflow=WORKFLOW), seconds=1)[RATE]
        samples = rig.interleave(
            {
                short: lambda: rig.measure(proxy, 1, Names.fresh(per_workflow=FEW)),
                long: lambda: rig.measure(proxy, 1, Names.fresh(workflow=WORKFLOW)),
            }
        )
    cost = ratios(samples[long], samples[short], P50)
    return Result(
        "New writes in a long workflow, one caller, on Postgres",
        samples,
        [Target(f"Median time per write in a workflow of {many:,}, against {FEW}", cost, "at most", 1.5)],
    )
