"""A workflow's steps, undos and descendants, placed on one axis of time."""

import time
from dataclasses import dataclass

from onceward.admin.console.records import Records, placeholders
from onceward.ledger.search import Search
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import WORKFLOW
from onceward.model.states import State

MOST_RELATIVES = 200
MOST_LANES = 30
MOST_STEPS = 300

_ANSWERS = """
    SELECT subject, min(at) FROM onceward_events
    WHERE subject IN ({}) AND state = 'succeeded' GROUP BY subject"""


@dataclass(frozen=True, slots=True)
class Step:
    """It waited from its creation until it was sent, and was then under way until it ended."""

    op: Operation
    sent_at: float
    ended_at: float
    follows: Operation | None


@dataclass(frozen=True, slots=True)
class Lane:
    workflow: Workflow
    depth: int
    steps: list[Step]


@dataclass(frozen=True, slots=True)
class Timeline:
    lanes: list[Lane]
    began_at: float
    span_s: float
    is_whole: bool

    def percent(self, at: float) -> float:
        return round(min(1, max(0, (at - self.began_at) / self.span_s)) * 100, 2)


async def timeline(records: Records, head: Workflow) -> Timeline:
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


async def _family(records: Records, head: Workflow) -> tuple[list[Workflow], bool]:
    """The workflow and its descendants, each straight after its parent, and whether that is all of them."""
    ids = await records.ids(
        f"SELECT id FROM onceward_workflows WHERE root_id = $1 LIMIT {MOST_RELATIVES}",
        head.root_id or head.id,
    )
    family = [head, *(each for each in await records.load(WORKFLOW, ids) if head.id in each.ancestors)]
    born_at = {each.id: each.created_at for each in family}
    family.sort(key=lambda each: [(born_at.get(step, 0), step) for step in (*each.ancestors, each.id)])
    return family[:MOST_LANES], len(ids) < MOST_RELATIVES and len(family) <= MOST_LANES


async def _steps(records: Records, ops: list[Operation]) -> list[Step]:
    # One that was undone last changed long after its own answer.
    undone = [op.id for op in ops if op.state is State.UNDONE]
    answered_at = dict(await records.rows(_ANSWERS.format(placeholders(undone)), *undone)) if undone else {}
    by_id = {op.id: op for op in ops}
    steps = []
    for op in ops:
        ended_at = time.time() if op.state is State.IN_FLIGHT else answered_at.get(op.id, op.changed_at)
        steps.append(
            Step(op, min(op.wall_sent_at or ended_at, ended_at), ended_at, by_id.get(op.original_id or ""))
        )
    return steps
