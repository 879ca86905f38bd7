"""Notices when the ledger's clock is stepped (set back or forward), so that timers can allow for it.

The ledger's clock minus the host's uptime, called the offset here, is constant until the clock is stepped.
Every load measures the offset, so a step is known to the very snapshot that it would otherwise mislead.

Replicas share two totals in the control row: of all steps back, and of all steps forward. The totals only
grow, and a replica writes the greater of the stored total and its own, so a step that several replicas
notice counts once. `Snapshot` derives its clocks from the totals.
"""

import ctypes
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from onceward.ledger.documents import control_from, decode_readable
from onceward.ledger.store import Store, StoreSession
from onceward.logs import Log
from onceward.model.records import ClockReading, Control, Process

SMALLEST_STEP_S = 0.1
"""A smaller change of the offset is taken for drift."""
PRECISION_LOST_PER_S = 0.01
"""A slow load measures the offset less exactly than a quick one. The reference is treated as losing this
much precision a second, so a slow load replaces a quick one only when the quick one has grown old."""
LONGEST_GAP_BETWEEN_LOADS_S = 2.0
"""A running process loads the ledger more often than this. After a longer gap it may have missed steps."""
LAST_COMMIT_AFTER_BEAT_S = 6.0
"""A process commits nothing later than this after its last heartbeat."""
ASLEEP_AFTER_S = 6.0
"""After this long without a load, a process checks whether any other has been running."""

log = Log(__name__)

# Unlike `time.monotonic`, each of these clocks goes on while the machine sleeps. So sleeping is not mistaken
# for a step, and no attempt starts late on waking.
if sys.platform == "win32":
    uptime_s = time.perf_counter
elif sys.platform == "linux":
    uptime_s = partial(time.clock_gettime, time.CLOCK_BOOTTIME)
else:
    uptime_s = partial(time.clock_gettime, time.CLOCK_MONOTONIC)


@cache
def _boot_id() -> str | None:
    """Return a value that identifies this boot of this machine, where the system gives one."""
    with suppress(OSError):
        return sha256(_read_boot_id()).hexdigest()[:16]
    return None


def _read_boot_id() -> bytes:
    if sys.platform == "win32":
        import winreg

        path = r"SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management\PrefetchParameters"
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
            boot_count, _ = winreg.QueryValueEx(key, "BootId")
        return f"{socket.gethostname()} {boot_count}".encode()
    if sys.platform == "darwin":
        uuid = ctypes.create_string_buffer(64)
        size = ctypes.c_size_t(len(uuid))
        sysctlbyname = ctypes.CDLL(None).sysctlbyname
        if sysctlbyname(b"kern.bootsessionuuid", uuid, ctypes.byref(size), None, ctypes.c_size_t(0)):
            raise OSError("kern.bootsessionuuid cannot be read")
        return uuid.value
    return Path("/proc/sys/kernel/random/boot_id").read_bytes()


@dataclass(slots=True)
class ClockWatch:
    """One process's comparison of the ledger's clock with its host's uptime."""

    uptime_s: Callable[[], float] = uptime_s
    boot: str | None = field(default_factory=_boot_id)
    """Processes with the same boot id share their uptime, so each can use the other's readings."""
    reference: ClockReading | None = None
    """The earlier reading of the offset that each load is compared with."""
    awake_at: float = 0
    """The uptime until which `unwatched_s` is known to include any sleep of this machine."""
    _unrecorded: Control | None = None
    """A control row with corrected totals that have yet to be stored."""
    _store: Store | None = None

    async def catch_up(self, store: Store) -> None:
        """Allow for what the clock has done since the latest heartbeat. Call it before the first load.

        The time since that heartbeat is also added to `unwatched_s`, as time during which no proxy ran.
        """
        self._store = store
        last = await _latest_heartbeat(store)
        self.awake_at = began_at = self.uptime_s()
        [(now, *values)] = await store.query("control")
        control = control_from(*values)
        if last and last.clock and self.boot and last.clock.boot == self.boot and last.clock.at <= began_at:
            self.reference = last.clock
        elif last:
            _allow_for_an_unmeasured_gap(control, now, last)
        self.correct(control, now, began_at, self.reference)
        if last:
            await _count_as_unwatched(store, control, now, last)

    async def allow_for_sleep(
        self, session: StoreSession, control: Control, now: float, began_at: float, awake_at: float
    ) -> None:
        """After a long gap between loads, add the time since the latest heartbeat to `unwatched_s`.

        A server on the same machine sleeps when the machine does, so that time must not count towards
        `settle`. Call this after `correct`, with the `awake_at` that stood when the load began.
        """
        if not (self._store and session is self._store):
            return
        if self.uptime_s() - awake_at > ASLEEP_AFTER_S and (last := await _latest_heartbeat(self._store)):
            await _count_as_unwatched(self._store, control, now, last)
        self.awake_at = max(self.awake_at, began_at)

    def correct(self, control: Control, now: float, began_at: float, reference: ClockReading | None) -> None:
        """Add to a control row that has just been loaded any step that its totals do not yet include.

        `now` is the ledger's time during the load, which began at the uptime `began_at`. Loads overlap, so
        the caller passes the `reference` that stood when this load began.
        """
        ended_at = self.uptime_s()
        # The ledger's clock was read at some moment of the load, which gives two bounds on the offset.
        least_s, most_s = now - ended_at, now - began_at
        back_s, forward_s, padded_s = totals_s = (
            control.stepped_back_s,
            control.stepped_forward_s,
            control.padded_s,
        )
        reading = ClockReading(
            self.boot, began_at, least_s, most_s, back_s, forward_s, control.unwatched_s, padded_s
        )
        if reference:
            if (corrected_s := _corrected_totals(reference, reading)) != totals_s:
                control.stepped_back_s, control.stepped_forward_s, control.padded_s = corrected_s
                reading.stepped_back_s, reading.stepped_forward_s, reading.padded_s = corrected_s
                control.stepped_at = now + control.stepped_back_s
                self._unrecorded = control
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
            await _store_totals(self._store, control)
            if self._unrecorded is control:
                self._unrecorded = None
            log.warning(
                "The ledger's clock was stepped, and timers have been corrected for it.",
                total_back_s=round(control.stepped_back_s, 1),
                total_forward_s=round(control.stepped_forward_s, 1),
            )


def _corrected_totals(reference: ClockReading, reading: ClockReading) -> tuple[float, float, float]:
    """Return the least totals (back, forward and padded) that explain how the offset moved since then."""
    # These are the steps that the control row has gained since the reference.
    known_back_s = max(0, reading.stepped_back_s - reference.stepped_back_s)
    known_forward_s = max(0, reading.stepped_forward_s - reference.stepped_forward_s)
    known_padded_s = max(0, reading.padded_s - reference.padded_s)
    padded_s = max(reading.padded_s, reference.padded_s)
    back_s = max(reading.stepped_back_s, reference.stepped_back_s)
    forward_s = max(reading.stepped_forward_s, reference.stepped_forward_s)
    # The offset has moved forward by an amount between these two. A step back makes them negative.
    moved_least_s, moved_most_s = reading.least_s - reference.most_s, reading.most_s - reference.least_s

    unexplained_back_s = -moved_most_s - known_back_s
    # A recorded step forward that the offset does not show must have been taken back since. The exception
    # is when this process was watching all along and saw nothing. Then there was no step: the machine of
    # the process that recorded one had been paused.
    was_watching = reading.at - reference.at <= LONGEST_GAP_BETWEEN_LOADS_S
    saw_a_step = moved_least_s > SMALLEST_STEP_S or moved_most_s < -SMALLEST_STEP_S
    if saw_a_step or not was_watching:
        unexplained_back_s += max(0, known_forward_s - known_padded_s)
    if unexplained_back_s > SMALLEST_STEP_S:
        back_s += unexplained_back_s
        # Another process may have begun waits on a smaller estimate of this step. Adding the difference to
        # both totals keeps the steady clock where it is, so that those waits do not shrink.
        if known_back_s or reading.unwatched_s > reference.unwatched_s:
            forward_s += unexplained_back_s
            padded_s += unexplained_back_s

    unexplained_forward_s = (
        moved_least_s + (back_s - reference.stepped_back_s) - (forward_s - reference.stepped_forward_s)
    )
    if unexplained_forward_s > SMALLEST_STEP_S:
        forward_s += unexplained_forward_s
    return back_s, forward_s, padded_s


def _allow_for_an_unmeasured_gap(control: Control, now: float, last: Process) -> None:
    """Correct the totals after a heartbeat from another machine, or from before a reboot.

    No uptime shows how old such a heartbeat really is. If the clock is behind it, the clock was set back
    by at least the difference, so timers carry on from the heartbeat and earlier provider keys are void.
    """
    latest_at = max(last.beat_at, control.stepped_at)
    behind_s = latest_at - (now + control.stepped_back_s)
    if behind_s <= SMALLEST_STEP_S:
        return
    control.provider_keys_void_before = latest_at + LAST_COMMIT_AFTER_BEAT_S
    control.stepped_back_s += behind_s + LAST_COMMIT_AFTER_BEAT_S
    control.stepped_forward_s += LAST_COMMIT_AFTER_BEAT_S
    control.padded_s += LAST_COMMIT_AFTER_BEAT_S
    log.warning(
        "The ledger's clock was set back while no proxy ran. Nothing shows how old the provider keys of "
        "earlier writes are, so none of those is sent again under its key.",
        at_least_s=round(behind_s, 1),
    )


async def _latest_heartbeat(store: Store) -> Process | None:
    return next(iter(decode_readable(Process, await store.query("latest_heartbeat"))), None)


async def _count_as_unwatched(store: Store, control: Control, now: float, last: Process) -> None:
    """Set the watched clock back to where it stood at the `last` heartbeat, and store the totals."""
    steady_now = now + control.stepped_back_s - control.stepped_forward_s
    control.unwatched_s = max(control.unwatched_s, last.unwatched_s + steady_now - last.steady_beat_at)
    await _store_totals(store, control)


async def _store_totals(store: Store, control: Control) -> None:
    await store.query(
        "record_clock_steps",
        control.stepped_back_s,
        control.stepped_forward_s,
        control.unwatched_s,
        control.provider_keys_void_before,
        control.stepped_at,
        control.padded_s,
    )
