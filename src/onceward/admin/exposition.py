"""Names each metric, and prints them all in Prometheus's text format.

Counters and histograms come from `engine.telemetry.counts`, and gauges from `backlog`. `/metrics` needs no
token, so a label holds only a name from the policy or a fixed word. The first scrape imports this module, so
that prometheus-client does not slow down the start.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from onceward.admin.backlog import Backlog
from onceward.engine.telemetry.counts import BUCKETS_S, Counts, HistogramSlots, RouteSlots
from onceward.model.messages import Response
from onceward.policy.schema import Policy

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_BUCKET_BOUNDS = [*map(str, BUCKETS_S), "+Inf"]
_BREAKER_STATES = ("closed", "open", "half_open")
_ROUTE_LABELS = ["upstream", "route"]


def metrics_response(policy: Policy, counts: Counts, backlog: Backlog | None) -> Response:
    """Answer a scrape. `backlog` is None if the ledger did not answer, and its gauges are then left out."""
    return Response(200, [("content-type", CONTENT_TYPE)], generate_latest(_Scrape(policy, counts, backlog)))


class _Scrape(Collector):
    """All the metrics at one moment, in the form that prometheus-client can print."""

    def __init__(self, policy: Policy, counts: Counts, backlog: Backlog | None) -> None:
        self._counts = counts
        self._totals = counts.totals()
        self._backlog = backlog
        self._routes = [
            ([policy.shown_upstream(slots.upstream), slots.route], slots)
            for slots in (*counts.routes.values(), counts.removed)
        ]
        """Each route's values for `_ROUTE_LABELS`, with its slots."""

    def collect(self) -> Iterator[Metric]:
        yield from self._route_counters()
        yield from self._other_counters()
        yield self._histogram(
            "write", "Time from a write's arrival to its answer or refusal.", lambda slots: slots.write_time
        )
        yield self._histogram(
            "attempt",
            "Time from the start of an attempt to the upstream's reply.",
            lambda slots: slots.attempt_time,
        )
        yield _gauge(
            "policy_outdated",
            "1 if the last reload was refused or postponed, so that an earlier policy is served.",
            self._totals[self._counts.policy_outdated],
        )
        yield _gauge("ledger_up", "1 if the ledger answered this scrape.", self._backlog is not None)
        if self._backlog:
            yield from _backlog_gauges(self._backlog)

    def _route_counters(self) -> list[Metric]:
        """Every series is printed even at zero, because PromQL's `increase` would miss its first count."""
        operations = _counter(
            "operations",
            "Operations that reached an outcome. One that is unknown and then settled counts under both.",
            [*_ROUTE_LABELS, "outcome"],
        )
        attempts = _counter(
            "attempts",
            "Attempts to send an operation. Unless its result is unreachable, an attempt may have arrived.",
            [*_ROUTE_LABELS, "result"],
        )
        replays = _counter(
            "replays", "Writes that were answered from the ledger, with nothing sent.", _ROUTE_LABELS
        )
        for labels, slots in self._routes:
            for outcome, slot in slots.outcomes.items():
                operations.add_metric([*labels, outcome], self._totals[slot])
            for failure, slot in slots.attempts.items():
                result = failure.name.lower() if failure else "answered"
                attempts.add_metric([*labels, result], self._totals[slot])
            replays.add_metric(labels, self._totals[slots.replays])
        return [operations, attempts, replays]

    def _other_counters(self) -> list[Metric]:
        refusals = _counter("refusals", "Calls that Onceward answered with a refusal.", ["code"])
        for code, slot in self._counts.refusals.items():
            refusals.add_metric([code], self._totals[slot])
        workflows = _counter("workflows", "Workflows that came to an end.", ["outcome"])
        for outcome, slot in self._counts.workflows.items():
            workflows.add_metric([outcome], self._totals[slot])
        failures = _counter("duty_failures", "Rounds of background work that failed or hung.", ["duty"])
        for duty, slot in self._counts.duty_failures.items():
            failures.add_metric([duty], self._totals[slot])
        reloads = _counter("policy_reloads", "Reloads of the policy.", ["result"])
        for result, slot in self._counts.reloads.items():
            reloads.add_metric([result], self._totals[slot])
        return [refusals, workflows, failures, reloads]

    def _histogram(self, name: str, meaning: str, choose: Callable[[RouteSlots], HistogramSlots]) -> Metric:
        """A route that has not been used is left out, because each route takes 18 lines."""
        family = HistogramMetricFamily(f"onceward_{name}_duration_seconds", meaning, labels=_ROUTE_LABELS)
        for labels, slots in self._routes:
            histogram = choose(slots)
            buckets = self._totals[histogram.first_bucket : histogram.first_bucket + len(_BUCKET_BOUNDS)]
            if any(buckets):
                cumulative = list(zip(_BUCKET_BOUNDS, accumulate(buckets), strict=True))
                family.add_metric(labels, cumulative, self._totals[histogram.sum])
        return family


def _backlog_gauges(backlog: Backlog) -> Iterator[Metric]:
    work = backlog.work
    yield _gauge("on_hold", "1 while `ledger hold` stops every send.", backlog.on_hold)
    yield _gauge("queue_depth", "Operations that are waiting to be sent.", work.queued)
    yield _gauge("queue_lag_seconds", "How long the most overdue work has been due.", backlog.overdue_s)
    yield _gauge("in_flight_operations", "Operations that are being sent.", work.in_flight)
    yield _gauge("unknown_operations", "Operations whose outcome is not known.", work.unknown)
    yield _gauge(
        "oldest_unknown_age_seconds",
        "How long the oldest unknown outcome has been unknown, or 0 if there is none.",
        backlog.oldest_unknown_s,
    )
    yield _gauge("awaiting_approval", "Operations that wait for an approval.", work.awaiting_approval)

    to_review = GaugeMetricFamily(
        "onceward_needs_review", "Operations and workflows that are flagged for review.", labels=["kind"]
    )
    to_review.add_metric(["operation"], work.operations_to_review)
    to_review.add_metric(["workflow"], work.workflows_to_review)
    yield to_review

    breakers = GaugeMetricFamily(
        "onceward_breaker_state", "1 for the state that a breaker is in.", labels=["upstream", "state"]
    )
    for upstream, current_state in backlog.breaker_states.items():
        for state in _BREAKER_STATES:
            breakers.add_metric([upstream, state], state == current_state)
    yield breakers


def _counter(name: str, meaning: str, labels: list[str]) -> CounterMetricFamily:
    return CounterMetricFamily(f"onceward_{name}", meaning, labels=labels)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"onceward_{name}", meaning, value)
