"""What a write costs in a workflow that already holds a great many operations, and in one that holds few."""

import httpx

from benchmarks.contenders import on_postgres
from benchmarks.load import BODY, PATH, Names, post_all
from benchmarks.results import Result, Target, ratios
from benchmarks.rig import P50, RATE, Contender, Rig, Sample

MANY, FEW = 10_000, 10
STEPS, UNNAMED = "Steps", "Unnamed calls"
"""An unnamed call that has a run does the most to find its twins."""
RUN = "first"


def run(rig: Rig) -> Result:
    many = rig.settings.scaled(MANY)
    short, long = f"in workflows of {FEW}", f"in a workflow of {many:,} or more"
    with on_postgres(rig) as proxy:
        held = 0.0
        while held < many:
            held += rig.measure(proxy, names=Names.fresh(workflow="steps"), seconds=1)[RATE]
        names = Names.fresh().first(many)
        post_all(proxy.url, {"unnamed": names}, status=200, headers={"Onceward-Run": RUN})
        rig.require_effects(proxy, names)
        samples = rig.interleave(
            {
                f"{STEPS}, {short}": lambda: rig.measure(proxy, 1, Names.fresh(per_workflow=FEW)),
                f"{STEPS}, {long}": lambda: rig.measure(proxy, 1, Names.fresh(workflow="steps")),
                f"{UNNAMED}, {short}": lambda: rig.measure(proxy, 1, Names.fresh(per_workflow=FEW, run=RUN)),
                f"{UNNAMED}, {long}": lambda: _measure_unnamed(rig, proxy),
            }
        )
    targets = [
        Target(
            f"{kind}: median time per write in a workflow of {many:,}, against {FEW}",
            ratios(samples[f"{kind}, {long}"], samples[f"{kind}, {short}"], P50),
            "at most",
            1.5,
        )
        for kind in (STEPS, UNNAMED)
    ]
    return Result("New writes in a long workflow, one caller, on Postgres", samples, targets)


def _measure_unnamed(rig: Rig, proxy: Contender) -> Sample:
    # wrk hung up on its last call, so the workflow's next one may be refused with that call's result.
    headers = {"Onceward-Workflow": "unnamed", "Content-Type": "application/json"}
    httpx.post(
        proxy.url + PATH, content=BODY.replace("NAME", Names.fresh().prefix), headers=headers, trust_env=False
    )
    rig.upstream.take_effects()
    return rig.measure(proxy, 1, Names.fresh(workflow="unnamed", run=RUN))
