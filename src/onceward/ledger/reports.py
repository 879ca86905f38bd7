"""The read-only queries behind the metrics' gauges and the console's pages.

Each query reads a bounded part of an index, so it costs about the same on a ledger of any size. Some
conditions look redundant, such as `state <> 'succeeded' AND state = 'queued'`. They repeat the condition of a
partial index, which SQLite uses only if the query spells it out.
"""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from onceward.ledger.store import Store

MAX_COUNTED = 10_000
"""Each count of `unfinished_work` stops here."""


def _unsettled_unknown() -> str:
    """Return a query for the unknown operations that wait for a probe, a resend or a person.

    A tool's own error leaves an operation `unknown` too, with no flag, timer or owner. Those can pile up for
    ever, and no index leaves them out. So the query looks at one end of each index that has the others.
    """
    ends = (
        "state <> 'succeeded' AND state = 'unknown' ORDER BY created_at DESC",
        "needs_review ORDER BY created_at",
        "due_at IS NOT NULL ORDER BY due_at",
        "owner IS NOT NULL ORDER BY owner",
    )
    return " UNION ".join(
        f"""SELECT id, changed_at, needs_review FROM (
            SELECT id, changed_at, needs_review, state, due_at, owner FROM onceward_operations
            WHERE {end} LIMIT {MAX_COUNTED}
        ) AS seen WHERE state = 'unknown' AND (needs_review OR due_at IS NOT NULL OR owner IS NOT NULL)"""
        for end in ends
    )


class OperationGroup(Enum):
    """The groups of operations that the console's inbox asks for. Each value is an SQL condition."""

    AWAITING_APPROVAL = "state <> 'succeeded' AND state = 'awaiting_approval'"
    FLAGGED_UNKNOWN = "needs_review AND state = 'unknown'"
    FLAGGED_OTHER = "needs_review AND state <> 'unknown'"


class WorkflowGroup(Enum):
    """The groups of workflows that the console's inbox asks for. Each value is an SQL condition."""

    AWAITING_APPROVAL = "needs_review AND approval = 'requested'"
    FAILED = "needs_review AND state = 'failed'"
    FLAGGED_OTHER = "needs_review AND state <> 'failed' AND coalesce(approval, '') <> 'requested'"


class UnfinishedWork(NamedTuple):
    """How much work waits in the ledger. The first four fields count operations by state."""

    queued: int
    in_flight: int
    unknown: int
    awaiting_approval: int
    operations_to_review: int
    workflows_to_review: int
    oldest_unknown_at: float | None
    """The earliest `changed_at` among the unknown operations."""
    earliest_due_at: float | None
    """The earliest `due_at` of any operation, on the timer clock. It may be in the future."""


async def unfinished_work(store: Store) -> UnfinishedWork:
    """Count the waiting work in one query, so that all the figures are of one instant."""

    def count(table: str, condition: str) -> str:
        rows = f"SELECT 1 FROM {table} WHERE {condition} ORDER BY created_at LIMIT {MAX_COUNTED}"
        return f"(SELECT count(*) FROM ({rows}) AS counted)"

    query = f"""
        WITH unsettled AS ({_unsettled_unknown()})
        SELECT
            {count("onceward_operations", "state <> 'succeeded' AND state = 'queued'")},
            {count("onceward_operations", "state <> 'succeeded' AND state = 'in_flight'")},
            (SELECT count(*) FROM (SELECT 1 FROM unsettled LIMIT {MAX_COUNTED}) AS counted),
            {count("onceward_operations", OperationGroup.AWAITING_APPROVAL.value)},
            {count("onceward_operations", "needs_review")},
            {count("onceward_workflows", "needs_review")},
            (SELECT min(changed_at) FROM unsettled),
            (SELECT due_at FROM onceward_operations WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1)"""
    [row] = await _fetch_rows(store, query)
    return UnfinishedWork(*row)


async def count_recovering(store: Store) -> int:
    """Count the unknown operations that Onceward is still trying to settle by itself."""
    query = f"SELECT count(*) FROM ({_unsettled_unknown()}) AS unsettled WHERE NOT needs_review"
    [(count,)] = await _fetch_rows(store, query)
    return int(count)


async def oldest_operation_ids(store: Store, group: OperationGroup, limit: int) -> list[str]:
    return await _fetch_ids(
        store, f"SELECT id FROM onceward_operations WHERE {group.value} ORDER BY created_at LIMIT {limit}"
    )


async def oldest_workflow_ids(store: Store, group: WorkflowGroup, limit: int) -> list[str]:
    return await _fetch_ids(
        store, f"SELECT id FROM onceward_workflows WHERE {group.value} ORDER BY created_at LIMIT {limit}"
    )


async def blocking_operation_ids(store: Store, workflow_id: str) -> list[str]:
    """Return up to three operations that hold up a workflow, judging by its latest 500.

    These are the undos of effects that still stand, and the operations that need review and have no undo.
    """
    query = """
        SELECT coalesce(undone_by, id) FROM (
            SELECT id, state, undone_by, needs_review FROM onceward_operations
            WHERE workflow_id = $1 ORDER BY created_at DESC, position DESC LIMIT 500
        ) AS recent
        WHERE (state = 'succeeded' AND undone_by IS NOT NULL) OR (needs_review AND undone_by IS NULL)
        LIMIT 3"""
    return await _fetch_ids(store, query, workflow_id)


async def recent_workflows_by_state(store: Store, limit: int) -> dict[str, int]:
    """Count the `limit` newest named workflows by state. A state that none of them has is left out."""
    query = f"""
        SELECT state, count(*) FROM (
            SELECT state FROM onceward_workflows WHERE name IS NOT NULL ORDER BY created_at DESC LIMIT {limit}
        ) AS recent GROUP BY state"""
    return dict(await _fetch_rows(store, query))


async def workflow_ids_with_prefix(
    store: Store, prefix: str, after: tuple[str, str] | None, limit: int
) -> list[str]:
    """Return one page of the workflows whose names start with `prefix`.

    `after` is the name and id of the previous page's last workflow. The order is the index's own, by name and
    id: to order by age, the database would have to sort every match, and a prefix may match most workflows.
    """
    after_name, after_id = after or (prefix, "")
    query = f"""
        SELECT id FROM onceward_workflows
        WHERE name IS NOT NULL AND name >= $1 AND name < $2 AND (name, id) > ($1, $3)
        ORDER BY name, id LIMIT {limit}"""
    return await _fetch_ids(store, query, after_name, f"{prefix}\U0010ffff", after_id)


async def descendant_ids(store: Store, root_id: str, limit: int) -> list[str]:
    """Return the workflows below the root of a tree, in no particular order."""
    query = f"SELECT id FROM onceward_workflows WHERE root_id = $1 LIMIT {limit}"
    return await _fetch_ids(store, query, root_id)


async def success_times(store: Store, operation_ids: Sequence[str]) -> dict[str, float]:
    """Return when each operation first succeeded, by its id. Operations that never did are left out."""
    if not operation_ids:
        return {}
    placeholders = ", ".join(f"${number}" for number in range(1, len(operation_ids) + 1))
    query = f"""
        SELECT subject, min(at) FROM onceward_events
        WHERE subject IN ({placeholders}) AND state = 'succeeded' GROUP BY subject"""
    return dict(await _fetch_rows(store, query, *operation_ids))


async def _fetch_rows(store: Store, query: str, *values: object) -> list[tuple[Any, ...]]:
    """Run a query that suits both databases, except that SQLite writes Postgres's `$1` as `?1`."""
    return await store.fetch(query, query.replace("$", "?"), *values)


async def _fetch_ids(store: Store, query: str, *values: object) -> list[str]:
    return [row[0] for row in await _fetch_rows(store, query, *values)]
