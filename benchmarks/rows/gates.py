"""What `require`, a budget and a breaker cost a route, and that they cost a route beside it nothing."""

import re
from dataclasses import replace
from statistics import median

from benchmarks.contenders import Upstreams, on_postgres
from benchmarks.load import CONNECTIONS, PATH, Names, post_all
from benchmarks.results import Result, Target, ratios
from benchmarks.rig import RATE, Contender, Rig

PLAIN, GATED = "No gates", "`require`, `budget` and a breaker"
STATEMENTS = "Statements for a lone write"
USUAL_STATEMENTS = 3
"""A load and a commit to admit the write, and at most the same to settle it."""
COUNTED_WRITES = 15

ROUTE = {"match": f"POST {PATH}"}
GATES = {
    "require": [{"that": "args.amount > 0 && args.currency == 'usd'"}],
    "budget": {"name": "spending", "max_calls": 10, "sum": "args.amount", "max_sum": 100_000},
}
UPSTREAMS: Upstreams = {
    "plain": {"routes": {"charge": ROUTE}},
    "gated": {"routes": {"charge": ROUTE | GATES}, "breaker": {"failures": 5, "cooldown": "30s"}},
}

_LOGGED = re.compile(r"LOG:  (execute|statement)")


def run(rig: Rig) -> Result:
    with on_postgres(rig, UPSTREAMS) as proxy:
        samples = rig.race(_routes(proxy))
    with on_postgres(rig, UPSTREAMS, log_statements=True) as proxy:
        statements = {route.name: _statements(rig, route) for route in _routes(proxy)}
    speed = ratios(samples[GATED], samples[PLAIN], RATE)
    return Result(
        f"New writes through gates, {CONNECTIONS} connections, on Postgres",
        {name: [each | {STATEMENTS: statements[name]} for each in samples[name]] for name in samples},
        [
            Target("New writes a second through gates, against none", speed, "at least", 0.7),
            Target(
                "Statements for a write with no gates", [statements[PLAIN]], "at most", USUAL_STATEMENTS, ""
            ),
        ],
    )


def _routes(proxy: Contender) -> list[Contender]:
    mounts = {PLAIN: "plain", GATED: "gated"}
    return [replace(proxy, name=name, url=f"{proxy.url}/{mount}") for name, mount in mounts.items()]


def _statements(rig: Rig, route: Contender) -> float:
    """The median leaves out the polls and heartbeats that fall within a few of the writes."""
    counts = []
    for name in Names.fresh(COUNTED_WRITES).each():
        before = len(rig.cluster.log())
        post_all(route.url, {name: [name]}, status=200)
        counts.append(len(_LOGGED.findall(rig.cluster.log(), before)))
    rig.upstream.take_effects()
    return median(counts)
