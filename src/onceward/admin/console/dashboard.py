"""The dashboard. It describes the most recent rows only, so that it costs the same on any ledger."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from msgspec.structs import replace
from starlette.requests import Request

from onceward.admin.console.reader import PageReader
from onceward.admin.console.rendering import Page
from onceward.engine.workers import duplicates
from onceward.ledger.search import Search
from onceward.model.records import Operation
from onceward.model.snapshot import TALLY
from onceward.model.states import State, WorkflowState

RECENT = 2000
MOST_BARS = 8

_STATES = f"""
    SELECT state, count(*) FROM (
        SELECT state FROM onceward_workflows WHERE name IS NOT NULL ORDER BY created_at DESC LIMIT {RECENT}
    ) AS recent GROUP BY state"""


@dataclass(frozen=True, slots=True)
class StepTime:
    upstream: str
    name: str
    calls: int
    median_s: float
    p95_s: float


async def dashboard(records: PageReader, request: Request) -> Page:
    states = dict(await records.rows(_STATES))
    ops = await records.engine.ledger.store.search_operations(Search(RECENT))
    ops = [replace(op, upstream=records.engine.policy.shown_upstream(op.upstream)) for op in ops]
    values = {
        "recent": RECENT,
        "states": {state.value: states.get(state, 0) for state in WorkflowState},
        "prevented": await records.engine.ledger.read(duplicates.prevented, (TALLY, duplicates.TALLY_ID)),
        "times": _step_times(ops),
        "compensations": Counter(_step(op) for op in ops if op.undone_by).most_common(MOST_BARS),
    }
    return Page("dashboard", values)


def _step(op: Operation) -> tuple[str, str]:
    # Outside a workflow the step is an idempotency key, and every call has its own.
    return op.upstream, (op.workflow and op.step) or op.route or op.method


def _step_times(ops: list[Operation]) -> list[StepTime]:
    """Of the most frequent steps, from the slowest."""
    taken_s: dict[tuple[str, str], list[float]] = defaultdict(list)
    for op in ops:
        if op.state is State.SUCCEEDED and op.sent_at is not None:
            taken_s[_step(op)].append(max(0, op.timer_changed_at - op.sent_at))
    times = []
    for step in sorted(taken_s, key=lambda step: -len(taken_s[step]))[:MOST_BARS]:
        each = sorted(taken_s[step])
        times.append(StepTime(*step, len(each), each[len(each) // 2], each[len(each) * 95 // 100]))
    return sorted(times, key=lambda each: -each.median_s)
