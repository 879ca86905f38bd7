"""Which processes are alive. Silence is no evidence about an effect: it only ever makes one `unknown`."""

from dataclasses import dataclass

from onceward.model.records import ClockReading, Process
from onceward.model.snapshot import PROCESS, Lookup, Snapshot

BEATS_WITHIN_S = 1.0
DEAD_AFTER_S = 6.0


@dataclass(slots=True)
class RecordHeartbeat:
    process: str
    clock: ClockReading | None

    def needs(self) -> list[Lookup]:
        return [(PROCESS, self.process)]

    def decide(self, snapshot: Snapshot) -> None:
        process = snapshot.get(PROCESS, self.process) or Process(id=self.process, beat_at=0)
        process.beat_at, process.stepped_forward_s = snapshot.timer_now, snapshot.stepped_forward_s
        process.unwatched_s, process.clock = snapshot.unwatched_s, self.clock
        snapshot.put(process)


def last_beat_at(snapshot: Snapshot, name: str) -> float:
    process = snapshot.get(PROCESS, name)
    return process.beat_at if process else 0


def alive_until(snapshot: Snapshot, name: str) -> float:
    """On the watched clock: when a process that has stopped would have made its next heartbeat."""
    process = snapshot.get(PROCESS, name)
    if process is None:
        return 0
    return process.steady_beat_at - process.unwatched_s + BEATS_WITHIN_S


def is_dead(snapshot: Snapshot, name: str) -> bool:
    process = snapshot.get(PROCESS, name)
    return process is None or process.steady_beat_at < snapshot.steady_now - DEAD_AFTER_S
