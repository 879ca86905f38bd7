"""What `audit verify` takes, in time and in memory, as the ledger grows. It is a single pass over each."""

from benchmarks.failure import require
from benchmarks.ledgers import WRITTEN, audit, small_ledger, written_in_full
from benchmarks.results import Result, Target
from benchmarks.rig import MEMORY, Rig


def run(rig: Rig) -> Result:
    with small_ledger(rig) as ledger:
        small = audit(ledger)
    written = written_in_full(rig)
    large = audit(written.url)
    answered = written.stages[-1][WRITTEN]
    require(large.operations >= answered, f"The audit found {large.operations} of {answered} writes.")
    growth = [large.peak_mb / small.peak_mb]
    return Result(
        "`audit verify` on Postgres, in a single pass",
        {
            f"{each.operations:,} operations": [{"Seconds": each.seconds, MEMORY: each.peak_mb}]
            for each in (small, large)
        },
        [Target("`audit verify`'s memory, large ledger to small", growth, "under", 1.5)],
    )
