"""How fast queued writes drain once their upstream is back, beside writes that were never delayed."""

import time

from benchmarks.contenders import on_postgres
from benchmarks.failure import require, wait_for
from benchmarks.load import Names, post_all
from benchmarks.results import Result, Target, ratios
from benchmarks.rig import RATE, Contender, Rig, Sample

WORKFLOWS = 1_000
WRITES_EACH = 10
DRAIN_TIMEOUT_S = 300
QUEUED, UNDELAYED = "Queued writes, draining", "Undelayed writes"

UNSETTLED = "SELECT count(*) FROM onceward_operations WHERE state <> 'succeeded'"
NOW = "date_part('epoch', now())"
PUT_OFF = f"state = 'queued' AND due_at > {NOW} + 60"
BRING_FORWARD = f"""
    WITH unpaused AS (
        UPDATE onceward_upstreams
        SET version = version + 1, record = json_build_object('id', id, 'version', version + 1)
    )
    UPDATE onceward_operations
    SET due_at = {NOW}, version = version + 1,
        record = (record::jsonb
            || jsonb_build_object('retry_at', {NOW}, 'due_at', {NOW}, 'version', version + 1))::json
    WHERE {PUT_OFF}"""


def run(rig: Rig) -> Result:
    workflows = rig.settings.scaled(WORKFLOWS)
    with on_postgres(rig) as proxy:
        rig.warm_up(proxy)
        samples = rig.interleave(
            {UNDELAYED: lambda: rig.measure(proxy), QUEUED: lambda: _drain(rig, proxy, workflows)}
        )
    speed = ratios(samples[QUEUED], samples[UNDELAYED], RATE)
    return Result(
        f"A backlog of {workflows * WRITES_EACH:,} writes in {workflows:,} workflows, on Postgres",
        samples,
        [Target("A backlog's rate of draining, against undelayed writes", speed, "at least", 0.5)],
    )


def _drain(rig: Rig, proxy: Contender, workflows: int) -> Sample:
    assert proxy.database
    lines = {name: [f"{name}.{n}" for n in range(WRITES_EACH)] for name in Names.fresh(workflows).each()}
    writes = workflows * WRITES_EACH
    _queue(rig, proxy, lines)

    before_s, started_at = rig.cpu_s(proxy), time.monotonic()
    rig.cluster.execute(proxy.database, BRING_FORWARD)
    # Watching the upstream costs the ledger nothing, so the ledger is asked only at the end.
    wait_for("the backlog to arrive", lambda: rig.upstream.count_effects() >= writes, DRAIN_TIMEOUT_S)
    wait_for("the backlog to settle", lambda: rig.value(proxy.database, UNSETTLED) == 0)
    sample = {RATE: writes / (time.monotonic() - started_at), **rig.cpu_per_call(proxy, before_s, writes)}

    arrived = rig.upstream.take_effects_by_workflow()
    require(arrived == lines, "The backlog did not arrive once each and in the order of its workflows.")
    return sample


def _queue(rig: Rig, proxy: Contender, lines: dict[str, list[str]]) -> None:
    """The upstream asks for a pause of an hour, and each workflow's writes wait behind its first."""
    put_off = f"SELECT count(*) FROM onceward_operations WHERE {PUT_OFF}"
    with rig.upstream.refusing():
        post_all(proxy.url, lines, status=202, headers={"Prefer": "respond-async"})
        wait_for("every workflow to be put off", lambda: rig.value(proxy.database, put_off) == len(lines))
    waiting = rig.value(proxy.database, UNSETTLED)
    require(waiting == len(lines) * WRITES_EACH, f"The backlog holds {waiting} writes.")
    require(not rig.upstream.take_effects(), "A queued write took effect before the clock started.")
