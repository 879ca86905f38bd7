"""The counters and histograms behind `/metrics`. `Meter` raises them, and `admin.exposition` prints them.

The policy fixes every label, so each series has a fixed slot: an index into a row of numbers. The rows are in
memory that is shared across a fork. Each worker has its own row, so none takes a lock, and any of them can
add up all the rows. A worker's replacement continues in the same row, so a total never goes down.
The rows have room to spare for the routes that reloads add.

prometheus-client's multiprocess mode does the same job, and is not used because it keeps its numbers in
files. It needs a writable directory that is emptied before each start, and every worker that dies leaves
files there that every later scrape has to read. It also slows down each worker's start, and each write.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

from onceward.model.records import FUNCTIONS, Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.replies import Failure, Reply
from onceward.model.snapshot import Changes
from onceward.model.states import State, WorkflowState
from onceward.policy.schema import Policy
from onceward.rules.identity.writes import Write

OPERATION_OUTCOMES = (
    State.SUCCEEDED,
    State.FAILED,
    State.NOT_EXECUTED,
    State.UNKNOWN,
    State.CANCELLED,
    State.UNDONE,
)
WORKFLOW_OUTCOMES = (WorkflowState.COMMITTED, WorkflowState.COMPENSATED, WorkflowState.FAILED)
BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0)
UNLISTED = "(unlisted)"
"""The `route` label of a call that matches no route."""
REMOVED = "(removed)"
"""Both labels of an operation whose route or upstream has left the policy."""
DUTIES = (
    "heartbeat",
    "free abandoned operations",
    "finish a restore",
    "dispatch",
    "move workflows on",
    "seal the audit trail",
    "count duplicates",
    "note findings",
    "forget old heartbeats",
    "apply retention",
    "reread secret files",
    "index for search",
)
"""The values of the `duty` label. They are listed here because slots are given out before any duty exists."""
OTHER_WORK = "(other)"
"""The `duty` label of a task that works on a single operation or workflow, and of a duty that is unlisted."""
SLOT_BYTES = 8
SPARE_ROUTES = 10_000
"""How many routes reloads can add. Any more count as `REMOVED`. Room that is unused takes no memory."""

Label = TypeVar("Label")
ReloadResult = Literal["applied", "refused", "postponed"]


@dataclass(slots=True)
class Meter:
    """The engine calls these methods as things happen, and each raises the matching counters."""

    counts: "Counts"

    def count_commit(self, changes: Changes) -> None:
        """Count the operations and workflows that a commit brought to an outcome.

        Only the process that made the commit counts it, so the counters of several replicas can be summed.
        """
        counts, records = self.counts, changes.records
        for event in changes.events:
            if event.type != "changed":
                continue
            slot = None
            if isinstance(op := records.get((Operation, event.subject)), Operation):
                slot = counts.slots_for(op.upstream, op.route).outcomes.get(event.state)
            elif (Workflow, event.subject) in records:
                slot = counts.workflows.get(event.state)
            if slot is not None:
                counts.increment(slot)

    def count_attempt(self, op: Operation, reply: Reply, time_s: float) -> None:
        slots = self.counts.slots_for(op.upstream, op.route)
        self.counts.increment(slots.attempts[reply.failure])
        self.counts.observe(slots.attempt_time, time_s)

    def count_write(self, write: Write, time_s: float, *, replayed: bool) -> None:
        """Count a caller's write that was answered or refused `time_s` after it arrived."""
        slots = self.counts.slots_for(write.upstream.name, write.route.name)
        self.counts.observe(slots.write_time, time_s)
        if replayed:
            self.counts.increment(slots.replays)

    def count_refusal(self, refusal: Refusal) -> None:
        self.counts.increment(self.counts.refusals[refusal.code])

    def count_duty_failure(self, duty: str) -> None:
        slots = self.counts.duty_failures
        self.counts.increment(slots.get(duty, slots[OTHER_WORK]))


class Counts:
    """The shared rows of numbers, and the slot of each series in them.

    Create this before the workers are forked, and call `take_row` in each worker.
    """

    def __init__(self, policy: Policy, workers: int = 1) -> None:
        allocator = self._allocator = _SlotAllocator()
        self.refusals = allocator.slot_for_each(Code)
        self.workflows: dict[str, int] = allocator.slot_for_each(WORKFLOW_OUTCOMES)
        self.duty_failures = allocator.slot_for_each([*DUTIES, OTHER_WORK])
        self.reloads: dict[ReloadResult, int] = allocator.slot_for_each(get_args(ReloadResult))
        self.policy_outdated = allocator.allocate()
        before_routes = allocator.allocated
        self.removed = RouteSlots(allocator, REMOVED, REMOVED)
        self._every_route: dict[tuple[str, str | None], RouteSlots] = {}
        self._most_routes = len([*_all_routes(policy)]) + SPARE_ROUTES
        width = allocator.allocated + self._most_routes * (allocator.allocated - before_routes)
        self.label_for(policy)
        numbers = memoryview(mmap.mmap(-1, workers * width * SLOT_BYTES)).cast("d")
        self._rows = [numbers[row * width : (row + 1) * width] for row in range(workers)]
        self._own_row = self._rows[0]

    def take_row(self, worker: int) -> None:
        """Make this process count in the row of the worker with this number, from 0."""
        self._own_row = self._rows[worker]

    def label_for(self, policy: Policy) -> None:
        """Count by this policy's routes from now on. A route that has had slots before keeps them.

        Every process that shares the rows must be given the same policies, in the same order.
        """
        known = self._every_route
        for upstream, route in _all_routes(policy):
            if (upstream, route) not in known and len(known) < self._most_routes:
                known[upstream, route] = RouteSlots(self._allocator, upstream, route or UNLISTED)
        self.routes = {each: known[each] for each in _all_routes(policy) if each in known}

    def note_reload(self, result: ReloadResult) -> None:
        """Only one process counts reloads, so a supervisor can do that in a worker's row."""
        self.increment(self.reloads[result])
        self._own_row[self.policy_outdated] = result != "applied"

    def slots_for(self, upstream: str, route: str | None) -> "RouteSlots":
        return self.routes.get((upstream, route), self.removed)

    def increment(self, slot: int) -> None:
        self._own_row[slot] += 1

    def observe(self, histogram: "HistogramSlots", time_s: float) -> None:
        self._own_row[histogram.sum] += time_s
        self._own_row[histogram.first_bucket + bisect_left(BUCKETS_S, time_s)] += 1

    def totals(self) -> list[float]:
        """Return a row in which each slot holds the sum over all workers."""
        used = (row[: self._allocator.allocated] for row in self._rows)
        return [sum(numbers) for numbers in zip(*used, strict=True)]


class RouteSlots:
    """The slots of the series that are labelled with one upstream and route."""

    def __init__(self, allocator: "_SlotAllocator", upstream: str, route: str) -> None:
        self.upstream = upstream
        self.route = route
        self.outcomes: dict[str, int] = allocator.slot_for_each(OPERATION_OUTCOMES)
        self.attempts: dict[Failure | None, int] = allocator.slot_for_each([None, *Failure])
        """The key None stands for the attempts that got an answer."""
        self.replays = allocator.allocate()
        self.write_time = allocator.histogram()
        self.attempt_time = allocator.histogram()


@dataclass(frozen=True, slots=True)
class HistogramSlots:
    sum: int
    """The slot that holds the sum of the observed times."""
    first_bucket: int
    """The first of consecutive slots: one for each bound in `BUCKETS_S`, and one for any longer time."""


class _SlotAllocator:
    def __init__(self) -> None:
        self.allocated = 0

    def allocate(self, count: int = 1) -> int:
        """Reserve `count` consecutive slots, and return the first."""
        self.allocated += count
        return self.allocated - count

    def slot_for_each(self, labels: Iterable[Label]) -> dict[Label, int]:
        return {label: self.allocate() for label in labels}

    def histogram(self) -> HistogramSlots:
        return HistogramSlots(sum=self.allocate(), first_bucket=self.allocate(len(BUCKETS_S) + 1))


def _all_routes(policy: Policy) -> Iterator[tuple[str, str | None]]:
    """Yield each upstream and route that an operation can have. Unlisted calls and webhooks have no route."""
    for upstream in policy.upstreams.values():
        yield from ((upstream.name, route) for route in (*upstream.routes, None))
    if FUNCTIONS not in policy.upstreams:
        yield FUNCTIONS, None
    yield from ((receiver.name, None) for receiver in policy.notify)
