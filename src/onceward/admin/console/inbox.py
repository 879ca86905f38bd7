"""The inbox, which is the console's first page: everything that waits for a person.

It has a section for each kind of wait, which counts its items and shows a few with their evidence.
"""

import asyncio
from dataclasses import dataclass
from hashlib import sha256

from starlette.requests import Request

from onceward.admin.console import sessions
from onceward.admin.console.buttons import load_context
from onceward.admin.console.reader import Evidence, PageReader
from onceward.admin.console.rendering import Page
from onceward.ledger import reports
from onceward.ledger.reports import OperationGroup, WorkflowGroup
from onceward.model.records import Workflow
from onceward.model.snapshot import OPERATION, THE_CONTROL, WORKFLOW
from onceward.rules import holds

MAX_COUNTED = 1000
MAX_SHOWN = 10
OPERATION_SECTIONS = {
    "approvals": OperationGroup.AWAITING_APPROVAL,
    "unknown": OperationGroup.FLAGGED_UNKNOWN,
    "flagged": OperationGroup.FLAGGED_OTHER,
}
_WORKFLOW_SECTIONS = {
    "commits": WorkflowGroup.AWAITING_APPROVAL,
    "failed": WorkflowGroup.FAILED,
    "stalled": WorkflowGroup.FLAGGED_OTHER,
}


@dataclass(frozen=True, slots=True)
class WaitingWorkflow:
    workflow: Workflow
    blockers: list[Evidence]
    """A few of the operations that hold the workflow up."""


@dataclass(frozen=True, slots=True)
class InboxSection:
    count: int
    shown: list[Evidence] | list[WaitingWorkflow]


async def inbox_page(reader: PageReader, request: Request) -> Page:
    oldest_first = request.query_params.get("order") == "oldest"
    seed = None if oldest_first else request.cookies[sessions.COOKIE]
    loading = {name: _operation_section(reader, group, seed) for name, group in OPERATION_SECTIONS.items()}
    loading |= {name: _workflow_section(reader, group, seed) for name, group in _WORKFLOW_SECTIONS.items()}
    sections = dict(zip(loading, await asyncio.gather(*loading.values()), strict=True))
    shown = [
        item.op if isinstance(item, Evidence) else item.workflow
        for each in sections.values()
        for item in each.shown
    ]
    values = {
        "context": await load_context(reader.engine, shown),
        "sections": sections,
        "total": sum(section.count for section in sections.values()),
        "recovering": min(await reports.count_recovering(reader.store), MAX_COUNTED),
        "oldest_first": oldest_first,
        "max_counted": MAX_COUNTED,
        "on_hold": await reader.engine.ledger.read(holds.is_held, THE_CONTROL),
    }
    return Page("inbox", values)


def _ids_to_show(oldest_first: list[str], seed: str | None) -> list[str]:
    """Choose a section's items. If not all fit, each seed has an order of its own.

    So two operators work on different items, and an item keeps its order when others are decided.
    """
    if seed is None or len(oldest_first) <= MAX_SHOWN:
        return oldest_first[:MAX_SHOWN]
    return sorted(oldest_first, key=lambda each: sha256(f"{seed} {each}".encode()).digest())[:MAX_SHOWN]


async def _operation_section(reader: PageReader, group: OperationGroup, seed: str | None) -> InboxSection:
    ids = await reports.oldest_operation_ids(reader.store, group, MAX_COUNTED)
    ops = await reader.load(OPERATION, _ids_to_show(ids, seed))
    return InboxSection(len(ids), await reader.brief_evidence(ops))


async def _workflow_section(reader: PageReader, group: WorkflowGroup, seed: str | None) -> InboxSection:
    ids = await reports.oldest_workflow_ids(reader.store, group, MAX_COUNTED)
    shown = []
    for workflow in await reader.load(WORKFLOW, _ids_to_show(ids, seed)):
        blockers = await reader.load(
            OPERATION, await reports.blocking_operation_ids(reader.store, workflow.id)
        )
        shown.append(WaitingWorkflow(workflow, await reader.brief_evidence(blockers)))
    return InboxSection(len(ids), shown)
