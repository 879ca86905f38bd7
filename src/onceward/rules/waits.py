"""The verdict that a call cannot be answered yet."""

from dataclasses import dataclass

from onceward.model.records import Operation, Stage
from onceward.rules.gates.traffic import Blocked


@dataclass(frozen=True, slots=True)
class Wait:
    """Ask again when the operation, if there is one, leaves this stage, or after `at_most_s`."""

    op: Operation | None
    stage: Stage = ()
    is_same_call: bool = True
    at_most_s: float | None = None


def pause(for_s: float) -> Wait:
    return Wait(None, is_same_call=False, at_most_s=for_s)


def wait_out(jam: Blocked, will_wait: bool) -> Wait:
    """A caller waits for a free slot, but not for a breaker."""
    if not (will_wait and jam.clears_soon):
        raise jam.refusal
    return pause(jam.for_s)
