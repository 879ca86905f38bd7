"""The bytes that an operation adds to each ledger, once it is sealed and indexed. It is a single pass."""

import sqlite3
from collections.abc import Callable
from contextlib import closing

import httpx

from benchmarks.contenders import EMPTY_LEDGERS, POSTGRES, SQLITE, proxy_process
from benchmarks.failure import require, wait_for
from benchmarks.ledgers import audit
from benchmarks.results import Result
from benchmarks.rig import Contender, Rig, Sample
from onceward.drills.proxy_process import ProxyProcess
from tests.process.ledgers import connected

WRITES = 10_000
TOTAL = "Tables and indexes"
PACKED = "The same, packed"
IS_INDEXED = "SELECT position >= (SELECT max(position) FROM onceward_chain) FROM onceward_indexed"
SIZES = """
    SELECT sum(pg_total_relation_size(relid)), sum(pg_indexes_size(relid)), pg_current_wal_lsn() - '0/0'
    FROM pg_stat_user_tables"""


def run(rig: Rig) -> Result:
    writes = rig.settings.scaled(WRITES)
    weighers = {POSTGRES: _weigh_postgres, SQLITE: _weigh_sqlite}
    return Result(
        f"Ledger bytes per operation, over {writes:,} writes or more, in a single pass",
        {name: [_per_operation(rig, name, weigh, writes)] for name, weigh in weighers.items()},
    )


def _per_operation(rig: Rig, name: str, weigh: Callable[[Rig, str], Sample], writes: int) -> Sample:
    with EMPTY_LEDGERS[name](rig) as ledger, proxy_process(rig, ledger) as proxy:
        before = weigh(rig, ledger)
        rig.write_at_least(Contender(name, proxy.url), writes)
        wait_for("the search index", lambda: _catch_up(proxy, ledger), 300)
        proxy.stop()
        after, found = weigh(rig, ledger), audit(ledger)
    require(not found.unsealed, f"{name} left {found.unsealed} events unsealed.")
    return {heading: (after[heading] - before[heading]) / found.operations for heading in after}


def _catch_up(proxy: ProxyProcess, ledger: str) -> bool:
    """A search seals the latest events, and indexes for a few seconds. Gives whether that was enough."""
    token = {"Authorization": f"Bearer {proxy.token}"}
    httpx.get(f"{proxy.admin_url}/v1/operations?q=nobody", headers=token, trust_env=False, timeout=60)
    with connected(ledger) as execute:
        return bool(execute(IS_INDEXED)[0][0])


def _weigh_postgres(rig: Rig, ledger: str) -> Sample:
    [sizes] = rig.cluster.execute(ledger, SIZES)
    sample = dict(zip((TOTAL, "The indexes alone", "Write-ahead log"), map(float, sizes), strict=True))
    if rig.value(ledger, "SELECT count(*) FROM onceward_operations"):
        rig.cluster.execute(ledger, "VACUUM FULL")
    return sample | {PACKED: float(rig.value(ledger, SIZES))}


def _weigh_sqlite(_: Rig, ledger: str) -> Sample:
    with closing(sqlite3.connect(ledger.removeprefix("sqlite:///"))) as connection:
        [(size,)] = connection.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
    return {TOTAL: size}
