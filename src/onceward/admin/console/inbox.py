"""The inbox, which is the console's first page: everything that waits for a person.

It has a section for each kind of wait, which counts its items and shows the oldest few with their evidence.
"""

import asyncio
from dataclasses import dataclass

from starlette.requests import Request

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
    loading = {
        "approvals": _operation_section(reader, OperationGroup.AWAITING_APPROVAL),
        "commits": _workflow_section(reader, WorkflowGroup.AWAITING_APPROVAL),
        "unknown": _operation_section(reader, OperationGroup.FLAGGED_UNKNOWN),
        "failed": _workflow_section(reader, WorkflowGroup.FAILED),
        "flagged": _operation_section(reader, OperationGroup.FLAGGED_OTHER),
        "stalled": _workflow_section(reader, WorkflowGroup.FLAGGED_OTHER),
    }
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
        "max_counted": MAX_COUNTED,
        "on_hold": await reader.engine.ledger.read(holds.is_held, THE_CONTROL),
    }
    return Page("inbox", values)


async def _operation_section(reader: PageReader, group: OperationGroup) -> InboxSection:
    ids = await reports.oldest_operation_ids(reader.store, group, MAX_COUNTED)
    ops = await reader.load(OPERATION, ids[:MAX_SHOWN])
    return InboxSection(len(ids), await reader.brief_evidence(ops))


async def _workflow_section(reader: PageReader, group: WorkflowGroup) -> InboxSection:
    ids = await reports.oldest_workflow_ids(reader.store, group, MAX_COUNTED)
    shown = []
    for workflow in await reader.load(WORKFLOW, ids[:MAX_SHOWN]):
        blockers = await reader.load(
            OPERATION, await reports.blocking_operation_ids(reader.store, workflow.id)
        )
        shown.append(WaitingWorkflow(workflow, await reader.brief_evidence(blockers)))
    return InboxSection(len(ids), shown)
