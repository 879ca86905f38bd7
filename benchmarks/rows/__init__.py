"""One file for each row. Its `run` takes the rig and gives a result, and `ONLY` names it as below."""

from benchmarks.rows import (
    audit,
    backlog,
    bodies,
    console,
    duties,
    gates,
    idle,
    large_ledger,
    large_trees,
    latency,
    long_workflow,
    mcp,
    memory,
    overload,
    reads,
    ready,
    replays,
    sagas,
    shared_sqlite,
    slow_upstream,
    storage,
    writes,
)

ROWS = {
    "writes": writes.run,
    "replays": replays.run,
    "latency": latency.run,
    "slow_upstream": slow_upstream.run,
    "ready": ready.run,
    "reads": reads.run,
    "storage": storage.run,
    "bodies": bodies.run,
    "overload": overload.run,
    "mcp": mcp.run,
    "gates": gates.run,
    "long_workflow": long_workflow.run,
    "large_trees": large_trees.run,
    "sagas": sagas.run,
    "backlog": backlog.run,
    "shared_sqlite": shared_sqlite.run,
    "duties": duties.run,
    # Last, since their ledgers stay until the run ends. The console's is read before it is written to.
    "console": console.run,
    "idle": idle.run,
    "large_ledger": large_ledger.run,
    "memory": memory.run,
    "audit": audit.run,
}
USUAL = [name for name in ROWS if name != "audit"]
"""What runs without `ONLY`. The audit would add minutes."""
