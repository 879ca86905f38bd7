"""New writes a second over a ledger that holds ten million operations, and over one that starts empty."""

from benchmarks.contenders import onceward
from benchmarks.ledgers import MILLION, loaded_in_bulk
from benchmarks.load import CONNECTIONS
from benchmarks.results import Result
from benchmarks.rig import Rig

EMPTY, LOADED = "Empty at the start", "Loaded in bulk"


def run(rig: Rig) -> Result:
    ledger = loaded_in_bulk(rig, 10 * MILLION)
    with (
        rig.database() as database,
        onceward(rig, EMPTY, database) as empty,
        onceward(rig, LOADED, ledger.url) as loaded,
    ):
        samples = rig.race([empty, loaded])
    return Result(
        f"New writes over {ledger.operations:,} operations, {CONNECTIONS} connections, on Postgres", samples
    )
