"""Counters that every worker of a proxy can read, and that cost one addition to raise.

The policy fixes every label, so each series has a fixed place in a row of numbers. The rows lie in memory
that is shared across a fork, one for each worker, so no two processes write the same number and none takes
a lock. A worker's replacement carries on in its row, and so a total never goes back.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.replies import Failure, Reply
from onceward.model.snapshot import Changes
from onceward.model.states import State, WorkflowState
from onceward.policy.schema import Policy
from onceward.rules.identity.calls import Write

OUTCOMES = (State.SUCCEEDED, State.FAILED, State.NOT_EXECUTED, State.UNKNOWN, State.CANCELLED, State.UNDONE)
ENDINGS = (WorkflowState.COMMITTED, WorkflowState.COMPENSATED, WorkflowState.FAILED)
BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0)
UNLISTED, REMOVED = "(unlisted)", "(removed)"
NUMBER_BYTES = 8

K = TypeVar("K")


class _Layout:
    """Hands out places in a row."""

    def __init__(self) -> None:
        self.size = 0

    def take(self, count: int = 1) -> int:
        self.size += count
        return self.size - count

    def one_each(self, keys: Iterable[K]) -> dict[K, int]:
        return {key: self.take() for key in keys}

    def histogram(self) -> "HistogramSlots":
        return HistogramSlots(total_s=self.take(), first_bucket=self.take(len(BUCKETS_S) + 1))


@dataclass(frozen=True, slots=True)
class HistogramSlots:
    total_s: int
    first_bucket: int
    """One follows for each further bound, and one for what is beyond them all."""


class RouteSlots:
    def __init__(self, layout: _Layout, upstream: str, route: str) -> None:
        self.labels = [upstream, route]
        self.outcomes: dict[str, int] = layout.one_each(OUTCOMES)
        self.attempts: dict[Failure | None, int] = layout.one_each([None, *Failure])
        self.replays = layout.take()
        self.write_time = layout.histogram()
        self.attempt_time = layout.histogram()


class Counts:
    """Made before the workers are forked. Each then calls `take_row`."""

    def __init__(self, policy: Policy, workers: int = 1) -> None:
        layout = _Layout()
        self.refusals = layout.one_each(Code)
        self.workflows: dict[str, int] = layout.one_each(ENDINGS)
        self.routes = {
            (upstream, route): RouteSlots(layout, upstream, route or UNLISTED)
            for upstream, route in _routes(policy)
        }
        self.removed = RouteSlots(layout, REMOVED, REMOVED)
        """For operations that were recorded under another policy."""
        numbers = memoryview(mmap.mmap(-1, workers * layout.size * NUMBER_BYTES)).cast("d")
        self._rows = [numbers[row * layout.size : (row + 1) * layout.size] for row in range(workers)]
        self._row = self._rows[0]

    def take_row(self, worker: int) -> None:
        self._row = self._rows[worker]

    def route(self, upstream: str, route: str | None) -> RouteSlots:
        return self.routes.get((upstream, route), self.removed)

    def add(self, place: int) -> None:
        self._row[place] += 1

    def observe(self, histogram: HistogramSlots, time_s: float) -> None:
        self._row[histogram.total_s] += time_s
        self._row[histogram.first_bucket + bisect_left(BUCKETS_S, time_s)] += 1

    def totals(self) -> list[float]:
        """At each place, the sum over all workers."""
        return [sum(numbers) for numbers in zip(*self._rows, strict=True)]


def _routes(policy: Policy) -> Iterator[tuple[str, str | None]]:
    for upstream in policy.upstreams.values():
        yield from ((upstream.name, route) for route in (*upstream.routes, None))
    yield from ((receiver.name, None) for receiver in policy.notify)


# What is counted, and when.


@dataclass(slots=True)
class Meter:
    counts: Counts

    def committed(self, changes: Changes) -> None:
        """A change is counted by the one process that committed it, so replicas add up."""
        counts, records = self.counts, changes.records
        for event in changes.events:
            if event.type != "changed":
                continue
            place = None
            if isinstance(op := records.get((Operation, event.subject)), Operation):
                place = counts.route(op.upstream, op.route).outcomes.get(event.state)
            elif (Workflow, event.subject) in records:
                place = counts.workflows.get(event.state)
            if place is not None:
                counts.add(place)

    def attempted(self, op: Operation, reply: Reply, time_s: float) -> None:
        places = self.counts.route(op.upstream, op.route)
        self.counts.add(places.attempts[reply.failure])
        self.counts.observe(places.attempt_time, time_s)

    def answered(self, write: Write, time_s: float, *, replayed: bool) -> None:
        places = self.counts.route(write.upstream.name, write.route.name)
        self.counts.observe(places.write_time, time_s)
        if replayed:
            self.counts.add(places.replays)

    def refused(self, refusal: Refusal) -> None:
        self.counts.add(self.counts.refusals[refusal.code])
