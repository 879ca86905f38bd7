"""Answers the rules' questions about a hold on the ledger, and about a restore from a backup.

While `onceward ledger hold` is in force no write is sent, and the wait does not make Onceward give up on an
operation. A restore begins with a hold too. The ledger's one control row records both.
"""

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
    """The refusal of a write during a hold. After a restore, its effect is `unknown` and not `none`."""
    held = "This call was not sent, because an operator has put all writes on hold."
    if control_row(snapshot).restored_at > control_row(snapshot).hold_released_at:
        warning = (
            "The ledger was restored from a backup, so an earlier call like it may already have succeeded."
        )
        return Refusal(Code.ON_HOLD, f"{held} {warning}", effect=Effect.UNKNOWN, retry_after_s=RETRY_AFTER_S)
    return Refusal(
        Code.ON_HOLD, f"{held} The identical call is safe to make later.", retry_after_s=RETRY_AFTER_S
    )


def lost_time_to_hold(snapshot: Snapshot, op: Operation) -> bool:
    """Whether a hold has used up some of the operation's `give_up_after` period."""
    began_at = (op.give_up_at or 0) - op.give_up_after_s + snapshot.stepped_forward_s
    return is_held(snapshot) or began_at < control_row(snapshot).hold_released_at


def cleared_at_now(snapshot: Snapshot) -> float:
    """The `cleared_at` that puts a workflow after every restore so far, and before any later one."""
    return max(snapshot.timer_now, control_row(snapshot).restored_at)


def predates_restore(snapshot: Snapshot, workflow: Workflow) -> bool:
    """Whether a restore may have lost part of the workflow, and no operator has checked it since."""
    return max(workflow.created_at, workflow.cleared_at) < control_row(snapshot).restored_at
