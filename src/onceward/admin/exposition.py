"""The metrics' names and meanings, in Prometheus's text format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from onceward.admin.backlog import Backlog
from onceward.engine.telemetry.counts import BUCKETS_S, Counts, HistogramSlots, RouteSlots
from onceward.policy.schema import Policy

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_BOUNDS = [*map(str, BUCKETS_S), "+Inf"]
_BREAKER_STATES = ("closed", "open", "half_open")
_ROUTE = ["upstream", "route"]


def exposition(policy: Policy, counts: Counts, backlog: Backlog | None) -> bytes:
    return generate_latest(_Collector(policy, counts, counts.totals(), backlog))


@dataclass(slots=True)
class _Collector(Collector):
    policy: Policy
    counts: Counts
    totals: list[float]
    backlog: Backlog | None

    def collect(self) -> Iterator[Metric]:
        yield from self._counters()
        yield self._histogram(
            "write", "From a write's arrival to its answer or refusal.", lambda route: route.write_time
        )
        yield self._histogram(
            "attempt",
            "From the start of an attempt to the upstream's reply.",
            lambda route: route.attempt_time,
        )
        yield _gauge("ledger_up", "1 if the ledger answered this scrape.", self.backlog is not None)
        if self.backlog:
            yield from _gauges(self.backlog)

    def _counters(self) -> Iterator[Metric]:
        counts, routes = self.counts, self._routes()
        yield self._counter(
            "operations",
            "Operations that reached an outcome. One that is unknown and then settled counts under both.",
            [*_ROUTE, "outcome"],
            (
                ([*self._labels(each), outcome], place)
                for each in routes
                for outcome, place in each.outcomes.items()
            ),
        )
        yield self._counter(
            "attempts",
            "Attempts to send an operation. All but the unreachable may have arrived.",
            [*_ROUTE, "result"],
            (
                ([*self._labels(each), failure.name.lower() if failure else "answered"], place)
                for each in routes
                for failure, place in each.attempts.items()
            ),
        )
        yield self._counter(
            "replays",
            "Writes that were answered from the ledger, with nothing sent.",
            _ROUTE,
            ((self._labels(each), each.replays) for each in routes),
        )
        yield self._counter(
            "refusals",
            "Calls that Onceward answered in an upstream's place.",
            ["code"],
            (([code], place) for code, place in counts.refusals.items()),
        )
        yield self._counter(
            "workflows",
            "Workflows that came to an end.",
            ["outcome"],
            (([outcome], place) for outcome, place in counts.workflows.items()),
        )

    def _routes(self) -> list[RouteSlots]:
        return [*self.counts.routes.values(), self.counts.removed]

    def _labels(self, route: RouteSlots) -> list[str]:
        upstream, name = route.labels
        return [self.policy.shown_upstream(upstream), name]

    def _counter(
        self, name: str, meaning: str, labels: list[str], series: Iterable[tuple[list[str], int]]
    ) -> Metric:
        """A series is there from zero, or `increase` would miss its first count."""
        family = CounterMetricFamily(f"onceward_{name}", meaning, labels=labels)
        for values, place in series:
            family.add_metric(values, self.totals[place])
        return family

    def _histogram(self, name: str, meaning: str, choose: Callable[[RouteSlots], HistogramSlots]) -> Metric:
        """A route that has not been used is left out, since each takes 18 lines."""
        family = HistogramMetricFamily(f"onceward_{name}_duration_seconds", meaning, labels=_ROUTE)
        for route in self._routes():
            places = choose(route)
            within = list(accumulate(self.totals[places.first_bucket : places.first_bucket + len(_BOUNDS)]))
            if within[-1]:
                family.add_metric(
                    self._labels(route), list(zip(_BOUNDS, within, strict=True)), self.totals[places.total_s]
                )
        return family


def _gauges(backlog: Backlog) -> Iterator[Metric]:
    yield _gauge("on_hold", "1 while `ledger hold` stops every send.", backlog.on_hold)
    yield _gauge("queue_depth", "Operations that are waiting to be sent.", backlog.queued)
    yield _gauge("queue_lag_seconds", "How long the most overdue work has been due.", backlog.overdue_s)
    yield _gauge("in_flight_operations", "Operations that are being sent.", backlog.in_flight)
    yield _gauge("unknown_operations", "Operations whose outcome is not known.", backlog.unknown)
    yield _gauge(
        "oldest_unknown_age_seconds", "The longest that one has been unknown, or 0.", backlog.oldest_unknown_s
    )
    yield _gauge("awaiting_approval", "Operations that wait for an approval.", backlog.operations_to_approve)

    to_review = GaugeMetricFamily("onceward_needs_review", "What only a person can settle.", labels=["kind"])
    to_review.add_metric(["operation"], backlog.operations_to_review)
    to_review.add_metric(["workflow"], backlog.workflows_to_review)
    yield to_review

    breakers = GaugeMetricFamily(
        "onceward_breaker_state", "1 for the state that a breaker is in.", labels=["upstream", "state"]
    )
    for upstream, current in backlog.breakers.items():
        for state in _BREAKER_STATES:
            breakers.add_metric([upstream, state], state == current)
    yield breakers


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"onceward_{name}", meaning, value)
