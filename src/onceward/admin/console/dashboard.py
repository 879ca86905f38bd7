"""The dashboard: duplicates prevented, workflows by state, time per step, and the steps most often undone.

The first figure comes from a running total. The others describe only the most recent workflows and
operations, so that the page costs the same on a ledger of any size.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from msgspec.structs import replace
from starlette.requests import Request

from onceward.admin.console.reader import PageReader
from onceward.admin.console.rendering import Page
from onceward.engine.workers import duplicates
from onceward.ledger import reports
from onceward.ledger.search import Search
from onceward.model.records import Operation
from onceward.model.snapshot import TALLY
from onceward.model.states import State, WorkflowState

RECENT_RECORDS = 2000
MAX_BARS = 8


@dataclass(frozen=True, slots=True)
class StepTime:
    """How long the calls of one step took, from sending to success."""

    upstream: str
    name: str
    calls: int
    median_s: float
    p95_s: float


async def dashboard_page(reader: PageReader, request: Request) -> Page:
    workflows_by_state = await reports.recent_workflows_by_state(reader.store, RECENT_RECORDS)
    ops = await reader.store.search_operations(Search(RECENT_RECORDS))
    ops = [replace(op, upstream=reader.engine.policy.shown_upstream(op.upstream)) for op in ops]
    succeeded = {op.id for op in ops if op.state is State.SUCCEEDED}
    values = {
        "recent_records": RECENT_RECORDS,
        "states": {state.value: workflows_by_state.get(state, 0) for state in WorkflowState},
        "prevented": await reader.engine.ledger.read(duplicates.prevented, (TALLY, duplicates.TALLY_ID)),
        "step_times": _step_times(ops),
        "undos": Counter(_upstream_and_step(op) for op in ops if op.undone_by in succeeded).most_common(
            MAX_BARS
        ),
    }
    return Page("dashboard", values)


def _upstream_and_step(op: Operation) -> tuple[str, str]:
    """Return the label under which an operation is charted.

    Outside a workflow, `step` is an idempotency key that differs for every call, so the route stands for it.
    """
    return op.upstream, (op.workflow and op.step) or op.route or op.method


def _step_times(ops: list[Operation]) -> list[StepTime]:
    """Return the times of the most frequent steps, the slowest first."""
    durations_s: dict[tuple[str, str], list[float]] = defaultdict(list)
    for op in ops:
        if op.state is State.SUCCEEDED and op.sent_at is not None:
            durations_s[_upstream_and_step(op)].append(max(0, op.timer_changed_at - op.sent_at))
    most_frequent = sorted(durations_s, key=lambda step: -len(durations_s[step]))[:MAX_BARS]
    times = []
    for step in most_frequent:
        ordered = sorted(durations_s[step])
        calls = len(ordered)
        times.append(StepTime(*step, calls, median_s=ordered[calls // 2], p95_s=ordered[calls * 95 // 100]))
    return sorted(times, key=lambda each: -each.median_s)
