"""The inbox: whatever waits for a person, from the longest waiting."""

import asyncio
from dataclasses import dataclass

from starlette.requests import Request

from onceward.admin.backlog import UNSETTLED_UNKNOWN
from onceward.admin.console.reader import Evidence, PageReader
from onceward.admin.console.rendering import Page
from onceward.model.records import Workflow
from onceward.model.snapshot import OPERATION, THE_CONTROL, WORKFLOW
from onceward.rules import holds

MOST_COUNTED = 1000
MOST_SHOWN = 10

# A condition that seems redundant is that of a partial index, which SQLite uses only if it is spelt out.
_AWAITING_APPROVAL = "state = 'awaiting_approval' AND state <> 'succeeded'"

_OBSTACLES = """
    SELECT coalesce(undone_by, id) FROM (
        SELECT id, state, undone_by, needs_review FROM onceward_operations
        WHERE workflow_id = $1 ORDER BY created_at DESC, position DESC LIMIT 500
    ) AS recent
    WHERE (state = 'succeeded' AND undone_by IS NOT NULL) OR (needs_review AND undone_by IS NULL) LIMIT 3"""


@dataclass(frozen=True, slots=True)
class Stuck:
    workflow: Workflow
    obstacles: list[Evidence]


@dataclass(frozen=True, slots=True)
class Queue:
    count: int
    shown: list[Evidence] | list[Stuck]


async def inbox(records: PageReader, request: Request) -> Page:
    queues = {
        "approvals": _operations(records, _AWAITING_APPROVAL),
        "commits": _workflows(records, "approval = 'requested'"),
        "unknown": _operations(records, "needs_review AND state = 'unknown'"),
        "failed": _workflows(records, "state = 'failed'"),
        "flagged": _operations(records, "needs_review AND state <> 'unknown'"),
        "stalled": _workflows(records, "state <> 'failed' AND coalesce(approval, '') <> 'requested'"),
    }
    found = dict(zip(queues, await asyncio.gather(*queues.values()), strict=True))
    recovering = await _operation_ids(records, f"{UNSETTLED_UNKNOWN} AND NOT needs_review")
    values = {
        "queues": found,
        "total": sum(queue.count for queue in found.values()),
        "recovering": len(recovering),
        "most": MOST_COUNTED,
        "on_hold": await records.engine.ledger.read(holds.is_held, THE_CONTROL),
    }
    return Page("inbox", values)


async def _operation_ids(records: PageReader, condition: str) -> list[str]:
    return await records.ids(
        f"SELECT id FROM onceward_operations WHERE {condition} ORDER BY created_at LIMIT {MOST_COUNTED}"
    )


async def _operations(records: PageReader, condition: str) -> Queue:
    ids = await _operation_ids(records, condition)
    return Queue(len(ids), await records.evidence(await records.load(OPERATION, ids[:MOST_SHOWN])))


async def _workflows(records: PageReader, condition: str) -> Queue:
    ids = await records.ids(
        f"SELECT id FROM onceward_workflows WHERE needs_review AND {condition} "
        f"ORDER BY created_at LIMIT {MOST_COUNTED}"
    )
    shown = []
    for workflow in await records.load(WORKFLOW, ids[:MOST_SHOWN]):
        obstacles = await records.load(OPERATION, await records.ids(_OBSTACLES, workflow.id))
        shown.append(Stuck(workflow, await records.evidence(obstacles)))
    return Queue(len(ids), shown)
