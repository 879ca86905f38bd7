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

from onceward.model.refusals import Code
from onceward.model.replies import Failure
from onceward.model.states import State, WorkflowState
from onceward.policy.schema import Policy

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

    def histogram(self) -> "Histogram":
        return Histogram(total_s=self.take(), first_bucket=self.take(len(BUCKETS_S) + 1))


@dataclass(frozen=True, slots=True)
class Histogram:
    total_s: int
    first_bucket: int
    """One follows for each further bound, and one for what is beyond them all."""


class RoutePlaces:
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
            (upstream, route): RoutePlaces(layout, upstream, route or UNLISTED)
            for upstream, route in _routes(policy)
        }
        self.removed = RoutePlaces(layout, REMOVED, REMOVED)
        """For operations that were recorded under another policy."""
        numbers = memoryview(mmap.mmap(-1, workers * layout.size * NUMBER_BYTES)).cast("d")
        self._rows = [numbers[row * layout.size : (row + 1) * layout.size] for row in range(workers)]
        self._row = self._rows[0]

    def take_row(self, worker: int) -> None:
        self._row = self._rows[worker]

    def route(self, upstream: str, route: str | None) -> RoutePlaces:
        return self.routes.get((upstream, route), self.removed)

    def add(self, place: int) -> None:
        self._row[place] += 1

    def observe(self, histogram: Histogram, time_s: float) -> None:
        self._row[histogram.total_s] += time_s
        self._row[histogram.first_bucket + bisect_left(BUCKETS_S, time_s)] += 1

    def totals(self) -> list[float]:
        """At each place, the sum over all workers."""
        return [sum(numbers) for numbers in zip(*self._rows, strict=True)]


def _routes(policy: Policy) -> Iterator[tuple[str, str | None]]:
    for upstream in policy.upstreams.values():
        yield from ((upstream.name, route) for route in (*upstream.routes, None))
    yield from ((receiver.name, None) for receiver in policy.notify)
