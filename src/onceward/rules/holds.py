"""What `ledger hold` means for a decision: nothing is sent, and nothing is given up for the wait."""

from onceward.model.records import Control, Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import THE_CONTROL, Snapshot
from onceward.model.states import Effect

RETRY_AFTER_S = 5


def control_row(snapshot: Snapshot) -> Control:
    return snapshot.one(*THE_CONTROL)


def is_held(snapshot: Snapshot) -> bool:
    return control_row(snapshot).held


def on_hold_refusal(snapshot: Snapshot) -> Refusal:
    held = "This call was not sent, because an operator has put all writes on hold."
    if control_row(snapshot).restored_at > control_row(snapshot).released_at:
        doubt = (
            "The ledger was restored from a backup, so an earlier call like it may already have succeeded."
        )
        return Refusal(Code.ON_HOLD, f"{held} {doubt}", effect=Effect.UNKNOWN, retry_after_s=RETRY_AFTER_S)
    return Refusal(
        Code.ON_HOLD, f"{held} The identical call is safe to make later.", retry_after_s=RETRY_AFTER_S
    )


def lost_time_to_hold(snapshot: Snapshot, op: Operation) -> bool:
    """Whether a hold took some of the time that the operation had before it is given up."""
    began_at = (op.give_up_at or 0) - op.give_up_after_s + snapshot.stepped_forward_s
    return is_held(snapshot) or began_at < control_row(snapshot).released_at


def cleared_at_now(snapshot: Snapshot) -> float:
    """The `cleared_at` that puts a workflow after every restore so far, and before any later one."""
    return max(snapshot.timer_now, control_row(snapshot).restored_at)


def predates_restore(snapshot: Snapshot, workflow: Workflow) -> bool:
    """Whether the ledger may have lost part of its story, and no operator has vouched for it since."""
    return max(workflow.created_at, workflow.cleared_at) < control_row(snapshot).restored_at
