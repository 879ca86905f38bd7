"""What a proxy with nothing to do costs, when its ledger is large."""

import time

from benchmarks.contenders import POSTGRES, onceward
from benchmarks.failure import require
from benchmarks.ledgers import loaded_in_bulk
from benchmarks.load import Names
from benchmarks.results import Result, Target, column
from benchmarks.rig import OWN_CPU, POSTGRES_CPU, WARM_UP_S, Contender, Rig, Sample

OWN_SHARE = "Own CPU, % of a core"
SHARES = {OWN_CPU: OWN_SHARE, POSTGRES_CPU: "Postgres CPU, % of a core"}


def run(rig: Rig) -> Result:
    ledger = loaded_in_bulk(rig)
    with onceward(rig, POSTGRES, ledger.url) as proxy:
        time.sleep(WARM_UP_S)
        samples = rig.interleave({POSTGRES: lambda: _watch(rig, proxy)})
        require(not rig.upstream.take_effects(), "The idle proxy sent a write.")
        rig.write_once(proxy, Names.fresh(1).each())  # It was idle, and not stuck.
    return Result(
        f"Idle over {ledger.operations:,} operations",
        samples,
        [Target("An idle proxy's share of a core", column(samples[POSTGRES], OWN_SHARE), "under", 2, "%")],
    )


def _watch(rig: Rig, proxy: Contender) -> Sample:
    before_s, started_at = rig.cpu_s(proxy), time.monotonic()
    time.sleep(rig.settings.seconds)
    after_s, elapsed_s = rig.cpu_s(proxy), time.monotonic() - started_at
    return {share: (after_s[whose] - before_s[whose]) / elapsed_s * 100 for whose, share in SHARES.items()}
