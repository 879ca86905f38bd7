"""Records each proxy's heartbeats, and tells from them which processes are alive.

A missed heartbeat is no evidence about an effect. It can only make an operation `unknown`, so taking a live
process for dead never causes a duplicate. The clocks that are named here are described in `Snapshot`.
"""

from dataclasses import dataclass

from onceward.model.records import ClockReading, Process
from onceward.model.snapshot import PROCESS, Lookup, Snapshot

BEATS_WITHIN_S = 1.0
"""The longest time between two heartbeats of a healthy process that has an attempt under way."""
DEAD_AFTER_S = 6.0
"""A process that has had no heartbeat for this long is taken for dead."""


@dataclass(slots=True)
class RecordHeartbeat:
    """Records that a process is alive. Every proxy submits this for itself, and it returns nothing."""

    process: str
    clock: ClockReading | None
    """Lets the next process on this host measure a step of the clock that came while no proxy ran."""

    def needs(self) -> list[Lookup]:
        return [(PROCESS, self.process)]

    def decide(self, snapshot: Snapshot) -> None:
        process = snapshot.get(PROCESS, self.process) or Process(id=self.process, beat_at=0)
        process.beat_at, process.stepped_forward_s = snapshot.timer_now, snapshot.stepped_forward_s
        process.unwatched_s, process.clock = snapshot.unwatched_s, self.clock
        snapshot.put(process)


def last_beat_at(snapshot: Snapshot, process_id: str) -> float:
    """The time of the process's latest heartbeat on the timer clock, or 0 if it has had none."""
    process = snapshot.get(PROCESS, process_id)
    return process.beat_at if process else 0


def alive_until(snapshot: Snapshot, process_id: str) -> float:
    """The latest time at which a silent process can have been alive, on the watched clock.

    That is when its next heartbeat was due, which is sooner than `is_dead` notices. It only tells when the
    process's attempts ended, which a probe's `settle` is measured from.
    """
    process = snapshot.get(PROCESS, process_id)
    if process is None:
        return 0
    return process.steady_beat_at - process.unwatched_s + BEATS_WITHIN_S


def has_old_beat(snapshot: Snapshot, process_id: str) -> bool:
    """Like `is_dead`, but false with no heartbeat at all, which is normal early in a function's job."""
    return snapshot.get(PROCESS, process_id) is not None and is_dead(snapshot, process_id)


def program_of(process_id: str) -> str:
    """The id of a claim that is lent to a program begins with the program's own. Any other is a proxy's."""
    return process_id.partition("-")[0]


def is_dead(snapshot: Snapshot, process_id: str) -> bool:
    process = snapshot.get(PROCESS, process_id)
    return process is None or process.steady_beat_at < snapshot.steady_now - DEAD_AFTER_S
