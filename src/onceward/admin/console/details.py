"""The console's pages about a single record.

An operation's page shows its evidence and what to do next. A workflow's page shows a
timeline of its operations and its descendants' operations. Both end with the record's events.
"""

import re
import time
from dataclasses import dataclass

from starlette.requests import Request

from onceward.admin.console.buttons import load_context
from onceward.admin.console.reader import PageReader
from onceward.admin.console.rendering import Page
from onceward.ledger import reports
from onceward.ledger.search import Search
from onceward.ledger.store import EVENTS_OMITTED
from onceward.model.records import Event, Operation, Workflow
from onceward.model.snapshot import WORKFLOW
from onceward.model.states import State
from onceward.rules import wording
from onceward.wire.http.json_api import operation_in_path

MAX_EVENTS = 200
MAX_LOADED_WORKFLOWS = 200
MAX_LANES = 30
MAX_STEPS = 300

_WORKFLOW_ID = re.compile(r"[0-9a-f-]{1,64}")


@dataclass(frozen=True, slots=True)
class TimelineStep:
    """One operation on a timeline. It waited from its creation to `sent_at`, and then ran to `ended_at`."""

    op: Operation
    sent_at: float
    ended_at: float
    original: Operation | None
    """The operation that this one undoes or confirms."""


@dataclass(frozen=True, slots=True)
class Lane:
    """One workflow's part of a timeline."""

    workflow: Workflow
    depth: int
    """This is 0 for the page's own workflow, 1 for its children, and so on."""
    steps: list[TimelineStep]


@dataclass(frozen=True, slots=True)
class Timeline:
    lanes: list[Lane]
    began_at: float
    span_s: float
    is_complete: bool
    """This is false if a limit has left out some steps or workflows."""

    def percent(self, at: float) -> float:
        """Return where a time lies on the axis, from 0 to 100."""
        return round(min(1, max(0, (at - self.began_at) / self.span_s)) * 100, 2)


async def operation_page(reader: PageReader, request: Request) -> Page:
    op = await requested_operation(reader, request)
    evidence = await reader.full_evidence(op)
    events = await reader.engine.operations.events(op)
    refused_retries = [event for event in events if event.type == "refused"]
    values = {
        "item": evidence,
        "context": await load_context(reader.engine, [op]),
        "unrecorded_refusals": max(0, evidence.refusals.count - op.refusal_count),
        "changed_fields": {name for event in refused_retries for name in event.detail.get("changed") or ()},
    }
    return Page("operation", values | _latest_events(events))


async def workflow_page(reader: PageReader, request: Request) -> Page:
    workflow = await requested_workflow(reader, request)
    values = {
        "workflow": workflow,
        "context": await load_context(reader.engine, [workflow]),
        "ancestors": await reader.load(WORKFLOW, workflow.ancestors),
        "timeline": await _build_timeline(reader, workflow),
    }
    return Page("workflow", values | _latest_events(await reader.store.events(workflow.id)))


async def requested_operation(reader: PageReader, request: Request) -> Operation:
    """Load the operation whose id is in the path. Raises `Refusal` if there is none."""
    return await reader.operation(operation_in_path(request))


async def requested_workflow(reader: PageReader, request: Request) -> Workflow:
    """Load the workflow whose id is in the path. Raises `Refusal` if there is none.

    The API's paths hold a workflow's name instead, but a browser would rewrite a name such as `..`.
    """
    if not _WORKFLOW_ID.fullmatch(request.path_params["id"]):
        raise wording.no_such_workflow()
    return await reader.workflow(request.path_params["id"])


def _latest_events(events: list[Event]) -> dict[str, object]:
    earlier = (each.detail["count"] if each.type == EVENTS_OMITTED else 1 for each in events[:-MAX_EVENTS])
    return {"events": events[-MAX_EVENTS:], "omitted_events": sum(earlier)}


async def _build_timeline(reader: PageReader, top: Workflow) -> Timeline:
    workflows, is_complete = await _load_subtree(reader, top)
    lanes, steps_left = [], MAX_STEPS
    for workflow in workflows:
        # Each lane takes at most half of what is left, so that a long parent leaves room for its children.
        limit = max(1, steps_left // 2 if len(workflows) > 1 else steps_left)
        newest_first = await reader.store.search_operations(Search(limit, workflow_id=workflow.id))
        steps_left -= len(newest_first)
        is_complete &= len(newest_first) < limit or len(newest_first) >= workflow.operation_count
        depth = len(workflow.ancestors) - len(top.ancestors)
        lanes.append(Lane(workflow, depth, await _timeline_steps(reader, newest_first[::-1])))
    steps = [step for lane in lanes for step in lane.steps]
    began_at = min((step.op.created_at for step in steps), default=top.created_at)
    ended_at = max((step.ended_at for step in steps), default=began_at)
    return Timeline(lanes, began_at, max(ended_at - began_at, 0.001), is_complete)


async def _load_subtree(reader: PageReader, top: Workflow) -> tuple[list[Workflow], bool]:
    """Return a workflow and its descendants in depth-first order, and whether none had to be left out."""
    ids = await reports.descendant_ids(reader.store, top.root_id or top.id, MAX_LOADED_WORKFLOWS)
    subtree = [top, *(each for each in await reader.load(WORKFLOW, ids) if top.id in each.ancestors)]
    created_at = {each.id: each.created_at for each in subtree}

    def path_from_root(workflow: Workflow) -> list[tuple[float, str]]:
        return [(created_at.get(each, 0), each) for each in (*workflow.ancestors, workflow.id)]

    subtree.sort(key=path_from_root)
    return subtree[:MAX_LANES], len(ids) < MAX_LOADED_WORKFLOWS and len(subtree) <= MAX_LANES


async def _timeline_steps(reader: PageReader, ops: list[Operation]) -> list[TimelineStep]:
    # An undone operation's `changed_at` is the time of its undo, so its own end is taken from its events.
    succeeded_at = await reports.success_times(
        reader.store, [op.id for op in ops if op.state is State.UNDONE]
    )
    by_id = {op.id: op for op in ops}
    steps = []
    for op in ops:
        ended_at = time.time() if op.state is State.IN_FLIGHT else succeeded_at.get(op.id, op.changed_at)
        sent_at = min(op.wall_sent_at or ended_at, ended_at)
        steps.append(TimelineStep(op, sent_at, ended_at, by_id.get(op.original_id or "")))
    return steps
