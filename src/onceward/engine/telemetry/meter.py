"""What is counted, and when."""

from dataclasses import dataclass

from onceward.engine.telemetry.counts import Counts
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply
from onceward.model.snapshot import Changes
from onceward.rules.identity.calls import Write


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
