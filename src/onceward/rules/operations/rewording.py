"""With no step and no intent, a new call may be the reworded retry of one whose outcome its caller missed."""

from collections.abc import Callable
from dataclasses import dataclass

from onceward.model.records import Operation
from onceward.model.snapshot import Snapshot
from onceward.model.states import State
from onceward.policy.schema import KeyRules
from onceward.rules.gates.gate import Wait
from onceward.rules.heartbeats import last_beat_at
from onceward.rules.identity.matching import blocks_others

SIGN_OF_LIFE_S = 1.5
"""How long another process has to show that it, and so its caller's connection, is still there."""
HANG_UP_NOTICED_S = 0.05


@dataclass(frozen=True, slots=True)
class CallArrival:
    process: str
    at: float
    """On that process's monotonic clock."""
    has_caller_left: Callable[[int], bool]
    """Whether the caller behind one of its claims has hung up."""


def likely_original(
    snapshot: Snapshot,
    open_ones: list[Operation],
    known: Operation | None,
    rules: KeyRules,
    arrival: CallArrival,
) -> Operation | Wait | None:
    """Of the open operations on a call's target, the one that it may repeat. `known` is its own."""
    others = [
        op
        for op in open_ones
        if blocks_others(snapshot, op, rules)
        # A call that was made before this one first came to nothing cannot be its retry.
        and (known is None or op.timer_created_at >= known.timer_changed_at)
    ]
    arrived_at = snapshot.timer_now - (snapshot.taken_at - arrival.at)
    unproven = [op for op in others if _may_have_lost_its_caller(snapshot, op, arrival.process, arrived_at)]
    suspects = [op for op in others if _has_lost_its_caller(op, arrival)]
    if unproven and not suspects and snapshot.timer_now < arrived_at + SIGN_OF_LIFE_S:
        return Wait(unproven[0], unproven[0].stage, is_same_call=False, at_most_s=0.1)
    return min(suspects or unproven, key=lambda op: (op.state is State.SUCCEEDED, op.position), default=None)


def _has_lost_its_caller(op: Operation, arrival: CallArrival) -> bool:
    if op.state is State.UNKNOWN and not op.is_being_answered:
        return True
    return op.caller_unaware or (op.owner == arrival.process and arrival.has_caller_left(op.claim or 0))


def _may_have_lost_its_caller(snapshot: Snapshot, op: Operation, process: str, arrived_at: float) -> bool:
    """A process records a hang-up before its next heartbeat. One that has died records neither."""
    if not op.is_being_answered or op.delayed or op.owner in (None, process):
        return False
    return last_beat_at(snapshot, op.owner or "") < arrived_at + HANG_UP_NOTICED_S
