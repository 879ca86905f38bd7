"""The page of one operation, and of one workflow."""

import re
import time
from dataclasses import dataclass

from starlette.requests import Request

from onceward.admin.console.reader import PageReader, placeholders
from onceward.admin.console.rendering import Page
from onceward.ledger.search import Search
from onceward.model.records import Event, Operation, Workflow
from onceward.model.snapshot import WORKFLOW
from onceward.model.states import State
from onceward.rules import wording
from onceward.wire.http.json_api import operation_in_path

MOST_EVENTS = 200

_WORKFLOW_ID = re.compile(r"[0-9a-f-]{1,64}")


async def operation_at(records: PageReader, request: Request) -> Operation:
    return await records.operation(operation_in_path(request))


async def workflow_at(records: PageReader, request: Request) -> Workflow:
    """A workflow goes by its id here, since a browser would not keep a name such as `..` in a path."""
    if not _WORKFLOW_ID.fullmatch(request.path_params["id"]):
        raise wording.no_such_workflow()
    return await records.workflow(request.path_params["id"])


async def operation(records: PageReader, request: Request) -> Page:
    op = await operation_at(records, request)
    evidence, events = await records.in_full(op), await records.engine.operations.events(op)
    refused = [each for each in events if each.type == "refused"]
    changed = {name for each in refused for name in each.detail.get("changed") or ()}
    values = {"item": evidence, "attempts": _attempts(events), "refused": refused, "changed": changed}
    return Page("operation", values | _history(events))


async def workflow(records: PageReader, request: Request) -> Page:
    found = await workflow_at(records, request)
    values = {
        "workflow": found,
        "ancestors": await records.load(WORKFLOW, found.ancestors),
        "timeline": await timeline(records, found),
    }
    return Page("workflow", values | _history(await records.engine.ledger.store.events(found.id)))


def _history(events: list[Event]) -> dict[str, object]:
    return {"events": events[-MOST_EVENTS:], "earlier_events": max(0, len(events) - MOST_EVENTS)}


def _attempts(events: list[Event]) -> list[tuple[int, list[Event]]]:
    """Each attempt's number, with the event that began it and any that tell how it ended."""
    attempts: dict[int, list[Event]] = {}
    for event in events:
        if number := event.detail.get("attempt"):
            attempts.setdefault(number, []).append(event)
    return sorted(attempts.items())[-MOST_EVENTS:]


# A workflow's steps, undos and descendants, placed on one axis of time.

MOST_RELATIVES = 200
MOST_LANES = 30
MOST_STEPS = 300

_ANSWERS = """
    SELECT subject, min(at) FROM onceward_events
    WHERE subject IN ({}) AND state = 'succeeded' GROUP BY subject"""


@dataclass(frozen=True, slots=True)
class TimelineStep:
    """It waited from its creation until it was sent, and was then under way until it ended."""

    op: Operation
    sent_at: float
    ended_at: float
    follows: Operation | None


@dataclass(frozen=True, slots=True)
class Lane:
    workflow: Workflow
    depth: int
    steps: list[TimelineStep]


@dataclass(frozen=True, slots=True)
class Timeline:
    lanes: list[Lane]
    began_at: float
    span_s: float
    is_whole: bool

    def percent(self, at: float) -> float:
        return round(min(1, max(0, (at - self.began_at) / self.span_s)) * 100, 2)


async def timeline(records: PageReader, head: Workflow) -> Timeline:
    family, is_whole = await _family(records, head)
    lanes, room = [], MOST_STEPS
    for workflow in family:
        # A long parent must leave room for its children.
        search = Search(max(1, room // 2 if len(family) > 1 else room), workflow_id=workflow.id)
        ops = await records.engine.ledger.store.search_operations(search)
        room -= len(ops)
        is_whole &= len(ops) < search.limit or len(ops) >= workflow.operations
        depth = len(workflow.ancestors) - len(head.ancestors)
        lanes.append(Lane(workflow, depth, await _steps(records, ops[::-1])))
    steps = [step for lane in lanes for step in lane.steps]
    began_at = min((step.op.created_at for step in steps), default=head.created_at)
    ended_at = max((step.ended_at for step in steps), default=began_at)
    return Timeline(lanes, began_at, max(ended_at - began_at, 0.001), is_whole)


async def _family(records: PageReader, head: Workflow) -> tuple[list[Workflow], bool]:
    """The workflow and its descendants, each straight after its parent, and whether that is all of them."""
    ids = await records.ids(
        f"SELECT id FROM onceward_workflows WHERE root_id = $1 LIMIT {MOST_RELATIVES}",
        head.root_id or head.id,
    )
    family = [head, *(each for each in await records.load(WORKFLOW, ids) if head.id in each.ancestors)]
    born_at = {each.id: each.created_at for each in family}
    family.sort(key=lambda each: [(born_at.get(step, 0), step) for step in (*each.ancestors, each.id)])
    return family[:MOST_LANES], len(ids) < MOST_RELATIVES and len(family) <= MOST_LANES


async def _steps(records: PageReader, ops: list[Operation]) -> list[TimelineStep]:
    # One that was undone last changed long after its own answer.
    undone = [op.id for op in ops if op.state is State.UNDONE]
    answered_at = dict(await records.rows(_ANSWERS.format(placeholders(undone)), *undone)) if undone else {}
    by_id = {op.id: op for op in ops}
    steps = []
    for op in ops:
        ended_at = time.time() if op.state is State.IN_FLIGHT else answered_at.get(op.id, op.changed_at)
        steps.append(
            TimelineStep(
                op, min(op.wall_sent_at or ended_at, ended_at), ended_at, by_id.get(op.original_id or "")
            )
        )
    return steps
