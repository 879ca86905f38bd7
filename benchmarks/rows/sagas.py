"""Three-step sagas a second, from the first write until the commit or the abort has been carried out."""

import time

from benchmarks.contenders import on_postgres
from benchmarks.failure import require
from benchmarks.load import CONNECTIONS, PATH, Names, post_all
from benchmarks.results import Result
from benchmarks.rig import RATE, Contender, Rig, Sample

SAGAS = 400
STEPS = 3
UNDO = {
    "method": "POST",
    "path": "/v1/refunds",
    "headers": {"Idempotency-Key": "{{ args.metadata.order }}.undo"},  # The name under which nginx logs it.
    "json": {"charge": "{{ response.body.id }}"},
}
UPSTREAM = {"mount": "/", "routes": {"charge": {"match": f"POST {PATH}", "undo": UNDO}}}


def run(rig: Rig) -> Result:
    with on_postgres(rig, {"payments": UPSTREAM}) as proxy:
        rig.warm_up(proxy)
        samples = rig.interleave(
            {"Committed": lambda: _turn(rig, proxy, "commit"), "Aborted": lambda: _turn(rig, proxy, "abort")}
        )
    return Result(f"Three-step sagas, {CONNECTIONS} at a time, on Postgres", samples)


def _turn(rig: Rig, proxy: Contender, ending: str) -> Sample:
    names = Names.fresh(rig.settings.scaled(SAGAS)).each()
    sagas = {name: [f"{name}.{step}" for step in range(STEPS)] for name in names}

    before_s, started_at = rig.cpu_s(proxy), time.monotonic()
    post_all(proxy.url, sagas, status=200, ending=ending)
    rate = len(sagas) / (time.monotonic() - started_at)
    sample = {RATE: rate, **rig.cpu_per_call(proxy, before_s, len(sagas))}

    if ending == "abort":
        sagas = {name: steps + [f"{step}.undo" for step in reversed(steps)] for name, steps in sagas.items()}
    arrived = rig.upstream.take_effects_by_workflow()
    require(arrived == sagas, "The steps and their undos did not arrive once each and in order.")
    return sample
