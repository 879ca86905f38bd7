"""Noticing that the ledger's clock has been stepped, so that no timer depends on it.

The ledger's clock less the host's uptime is constant until the clock is stepped. Every load measures that
difference, so a step is known to the very snapshot that it would mislead. The totals of all steps are shared
in the control row. They only grow, and a replica writes the greater of the stored total and its own, so a
step that several replicas notice counts once. `Snapshot` makes its clocks from them.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path

import structlog

from onceward.ledger.documents import control_from, decode_readable
from onceward.ledger.store import Store, StoreSession
from onceward.model.records import ClockReading, Control, Process

SMALLEST_STEP_S = 0.1
"""Anything less is taken for drift."""
PRECISION_LOST_PER_S = 0.01
"""A slow load measures less exactly, so it replaces a quicker one only when that has grown old."""
WATCHING_WITHIN_S = 2.0
"""A process that runs loads the ledger more often than this."""
LAST_BEAT_WITHIN_S = 6.0
"""A process commits nothing later than this after its last heartbeat."""

# Both count the time that the machine sleeps, which is no step. Linux has the first, and macOS the second.
_UPTIME = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

log = structlog.get_logger()


uptime_s = partial(time.clock_gettime, _UPTIME)
"""Unlike `time.monotonic`, it goes on while the machine sleeps, so no attempt starts late on waking."""


def _boot() -> str | None:
    with suppress(OSError):
        return sha256(Path("/proc/sys/kernel/random/boot_id").read_bytes()).hexdigest()[:16]
    return None


@dataclass(slots=True)
class ClockWatch:
    """One process's comparison of the ledger's clock with its host's uptime."""

    uptime_s: Callable[[], float] = uptime_s
    boot: str | None = field(default_factory=_boot)
    """Processes with the same one share their uptime."""
    reference: ClockReading | None = None
    """What loads are compared with."""
    _unrecorded: Control | None = None
    _store: Store | None = None

    def correct(self, control: Control, now: float, began_at: float, reference: ClockReading | None) -> None:
        """Add to a control row that has just been loaded any step that it does not yet hold.

        Loads overlap, so `reference` is the one that stood when this load began, at the uptime `began_at`.
        """
        ended_at = self.uptime_s()
        totals_s = control.stepped_back_s, control.stepped_forward_s
        reading = ClockReading(
            self.boot, began_at, now - ended_at, now - began_at, *totals_s, control.unwatched_s
        )
        if reference:
            if (corrected_s := _totals_since(reference, reading)) != totals_s:
                control.stepped_back_s, control.stepped_forward_s = corrected_s
                reading.stepped_back_s, reading.stepped_forward_s = corrected_s
                control.stepped_at, self._unrecorded = now + control.stepped_back_s, control
            lost_s = (began_at - reference.at) * PRECISION_LOST_PER_S
            is_exact_enough = ended_at - began_at <= reference.most_s - reference.least_s + lost_s
            if not is_exact_enough or reference is not self.reference:
                return
        self.reference = reading

    async def record_steps(self, session: StoreSession) -> None:
        """Store a step that a load has noticed, before anything is timed from it.

        An exclusive session cannot run the statement, so it leaves that to the next load.
        """
        if (control := self._unrecorded) and self._store and session is self._store:
            await _record(self._store, control)
            if self._unrecorded is control:
                self._unrecorded = None
            log.warning(
                "The ledger's clock was stepped, and timers have been corrected for it.",
                total_back_s=round(control.stepped_back_s, 1),
                total_forward_s=round(control.stepped_forward_s, 1),
            )

    async def catch_up(self, store: Store) -> None:
        """Before a process's first load: allow for what the clock has done since the latest heartbeat."""
        self._store = store
        last = next(iter(decode_readable(Process, await store.query("latest_heartbeat"))), None)
        began_at = self.uptime_s()
        [(now, *values)] = await store.query("control")
        control = control_from(*values)
        if last and last.clock and self.boot and last.clock.boot == self.boot and last.clock.at <= began_at:
            self.reference = last.clock
        elif last:
            _allow_for_an_unmeasured_gap(control, now, last)
        self.correct(control, now, began_at, self.reference)
        if last:
            steady_now = now + control.stepped_back_s - control.stepped_forward_s
            silent_s = steady_now - last.steady_beat_at
            control.unwatched_s = max(control.unwatched_s, last.unwatched_s + max(0, silent_s))
            await _record(store, control)


def _totals_since(reference: ClockReading, reading: ClockReading) -> tuple[float, float]:
    """The least totals, back and forward, that explain how the clock has moved between the two."""
    known_back_s = max(0, reading.stepped_back_s - reference.stepped_back_s)
    known_forward_s = max(0, reading.stepped_forward_s - reference.stepped_forward_s)
    back_s = max(reading.stepped_back_s, reference.stepped_back_s)
    forward_s = max(reading.stepped_forward_s, reference.stepped_forward_s)
    least_s, most_s = reading.least_s - reference.most_s, reading.most_s - reference.least_s

    behind_s = -most_s - known_back_s
    # A step forward that only another process saw has been taken back since. But if this one was watching
    # and saw nothing at all, there was no step: the other's machine was paused.
    if (
        reading.at - reference.at > WATCHING_WITHIN_S
        or least_s > SMALLEST_STEP_S
        or most_s < -SMALLEST_STEP_S
    ):
        behind_s += max(0, known_forward_s - known_back_s)
    if behind_s > SMALLEST_STEP_S:
        back_s += behind_s
        # Another process may have begun waits on a smaller estimate of this step, and they must not shrink.
        if known_back_s or reading.unwatched_s > reference.unwatched_s:
            forward_s += behind_s

    ahead_s = least_s + (back_s - reference.stepped_back_s) - (forward_s - reference.stepped_forward_s)
    return back_s, forward_s + ahead_s if ahead_s > SMALLEST_STEP_S else forward_s


def _allow_for_an_unmeasured_gap(control: Control, now: float, last: Process) -> None:
    """The heartbeat is another machine's, or from before a reboot, so nothing shows how old it really is."""
    latest_at = max(last.beat_at, control.stepped_at)
    behind_s = latest_at - (now + control.stepped_back_s)
    if behind_s <= SMALLEST_STEP_S:
        return
    control.provider_keys_void_before = latest_at + LAST_BEAT_WITHIN_S
    control.stepped_back_s += behind_s + LAST_BEAT_WITHIN_S
    control.stepped_forward_s += LAST_BEAT_WITHIN_S
    log.warning(
        "The ledger's clock was set back while no proxy ran. Nothing shows how old the provider keys of "
        "earlier writes are, so none of those is sent again under its key.",
        at_least_s=round(behind_s, 1),
    )


async def _record(store: Store, control: Control) -> None:
    await store.query(
        "record_clock_steps",
        control.stepped_back_s,
        control.stepped_forward_s,
        control.unwatched_s,
        control.provider_keys_void_before,
        control.stepped_at,
    )
