"""Detects a reworded retry: a new call that may repeat, with other arguments, one whose outcome was missed.

A model that gets no answer often tries again in other words. A step identifies such a retry
for certain. For a write without one, this is the safety net: `Admit` refuses the write if its workflow has
an operation on the same target whose caller never got the outcome. Parallel calls whose callers are still
waiting do not stop each other.
"""

from collections.abc import Callable
from dataclasses import dataclass

from onceward.model.records import Operation
from onceward.model.snapshot import Snapshot
from onceward.model.states import State
from onceward.policy.schema import KeyRules
from onceward.rules.gates.gate import Wait
from onceward.rules.heartbeats import last_beat_at, program_of
from onceward.rules.identity.matching import blocks_other_arguments

SIGN_OF_LIFE_WAIT_S = 1.5
"""How long a call waits for another process to show that it, and so its caller, is still there."""
HANG_UP_NOTICED_S = 0.05
"""The time that a process is given to notice that one of its callers has hung up."""


@dataclass(frozen=True, slots=True)
class CallArrival:
    """Where and when the new call arrived."""

    process: str
    at: float
    """The time on that process's monotonic clock."""
    has_caller_left: Callable[[int], bool]
    """Given the number of one of that process's claims, says whether that claim's caller has hung up."""

    def on_timer_clock(self, snapshot: Snapshot) -> float:
        return snapshot.timer_now - (snapshot.taken_at - self.at)


def likely_original(
    snapshot: Snapshot,
    open_ops: list[Operation],
    known: Operation | None,
    rules: KeyRules,
    arrival: CallArrival,
) -> Operation | Wait | None:
    """The operation that the new call may be a reworded retry of, or None if there is no such operation.

    `open_ops` are the open operations on the call's target, and `known` is the call's own earlier operation,
    which had no effect. The result is a `Wait` while another process has yet to show that it is alive.
    """
    candidates = [
        op
        for op in open_ops
        if blocks_other_arguments(snapshot, op, rules)
        # An operation that began before this call's earlier try came to nothing is not a rewording of it.
        and (known is None or op.timer_created_at >= known.timer_changed_at)
    ]
    arrived_at = arrival.on_timer_clock(snapshot)
    unconfirmed = [
        op for op in candidates if _may_have_lost_its_caller(snapshot, op, arrival.process, arrived_at)
    ]
    suspects = [op for op in candidates if _has_lost_its_caller(op, arrival)]
    if unconfirmed and not suspects and snapshot.timer_now < arrived_at + SIGN_OF_LIFE_WAIT_S:
        return Wait(unconfirmed[0], unconfirmed[0].stage, is_same_call=False, at_most_s=0.1)
    # An open outcome is reported before a success, and an earlier operation before a later one.
    return min(
        suspects or unconfirmed, key=lambda op: (op.state is State.SUCCEEDED, op.position), default=None
    )


def if_missed(
    snapshot: Snapshot, op: Operation, rules: KeyRules, arrival: CallArrival
) -> Operation | Wait | None:
    """Return an open operation if its caller has missed the outcome. The new call is the same action.

    An answer that is on its way counts as missed unless it is soon read, even if its process is alive.
    """
    if op.answering is None or op.caller_unaware:
        return likely_original(snapshot, [op], None, rules, arrival)
    waits_until = max(arrival.on_timer_clock(snapshot), op.timer_changed_at) + SIGN_OF_LIFE_WAIT_S
    return op if snapshot.timer_now >= waits_until else Wait(op, op.stage, is_same_call=False, at_most_s=0.02)


def _has_lost_its_caller(op: Operation, arrival: CallArrival) -> bool:
    """Whether the operation's caller is known to have gone without the outcome."""
    if op.state is State.UNKNOWN and not op.is_being_answered:
        return True
    return op.caller_unaware or (op.owner == arrival.process and arrival.has_caller_left(op.claim or 0))


def _may_have_lost_its_caller(snapshot: Snapshot, op: Operation, process: str, arrived_at: float) -> bool:
    """Whether another process owes the operation's answer, and has had no heartbeat since the call arrived.

    A process records a hang-up before its next heartbeat, so a later heartbeat shows that the caller was
    still there. A process that has died records neither.
    """
    other = op.owner if op.is_being_answered else op.answering
    if op.delayed or other is None or program_of(other) == program_of(process):
        return False
    return last_beat_at(snapshot, other) < arrived_at + HANG_UP_NOTICED_S
