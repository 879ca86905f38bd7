"""The memory of one process over a million real writes. It is a single pass, whatever the rounds."""

from benchmarks.ledgers import WRITTEN, written_in_full
from benchmarks.results import Result
from benchmarks.rig import Rig


def run(rig: Rig) -> Result:
    stages = written_in_full(rig).stages
    return Result(
        f"Memory over {stages[-1][WRITTEN]:,} writes through one process, on Postgres, in a single pass",
        {f"Tenth {number}": [stage] for number, stage in enumerate(stages, start=1)},
    )
