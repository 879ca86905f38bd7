"""Marks unsettled operations as `unknown` after the ledger has been restored from a backup.

A restored ledger does not know what was sent after its backup was taken. So even an operation that it shows
as queued or awaiting approval may have had its effect.
"""

from dataclasses import dataclass

from onceward.model.records import Operation, OperationKind
from onceward.model.snapshot import OPERATION, Lookup, Snapshot
from onceward.model.states import State
from onceward.rules import holds
from onceward.rules.operations.attempts import back_off, can_recover
from onceward.rules.operations.lifecycle import change_state, end_claim, log_event, rows_needed_for
from onceward.wire.mcp import INPUT_REQUIRED_STATUS

_REASON = "The ledger was restored from a backup, and it may have been sent since that was taken."


@dataclass(slots=True)
class MarkUnknownAfterRestore:
    """Marks one operation as `unknown`, unless it is settled or was already marked for this restore.

    The pass that follows a restore submits this for every unsettled operation. The command returns whether
    the operation is `unknown` on account of a restore.
    """

    op: Operation
    actor: str

    def needs(self) -> list[Lookup]:
        return rows_needed_for(self.op)

    def decide(self, snapshot: Snapshot) -> bool:
        op, control = snapshot.get(OPERATION, self.op.id), holds.control_row(snapshot)
        if op is None or op.record_only:
            return False
        # A tool that asked for input may have been given it since the backup. A tool's error has no such next
        # round.
        if not (op.is_unsettled or (op.reply_is_the_answer and op.response_status == INPUT_REQUIRED_STATUS)):
            return False
        is_already_marked = op.restored_from and op.timer_changed_at >= control.restored_at
        # A webhook that was queued during the hold has not been sent, and may report this very restore.
        is_new_webhook = op.kind is OperationKind.WEBHOOK and op.timer_created_at >= control.restored_at
        if control.restoring and not (is_already_marked or is_new_webhook):
            mark_unknown_after_restore(snapshot, op, self.actor)
        return op.restored_from is not None


def mark_unknown_after_restore(snapshot: Snapshot, op: Operation, actor: str) -> None:
    """Make the operation `unknown`, for a probe or an operator to settle. It is never resent to find out."""
    op.restored_from = op.restored_from or op.state.value
    op.settle_starts_at = max(snapshot.watched_now, op.attempt_ends_at or 0, op.settle_starts_at or 0)
    op.backoff_s, op.give_up_at, op.reply_is_the_answer = 0, None, False
    end_claim(snapshot, op)
    back_off(snapshot, op, jitter=0)
    if not can_recover(snapshot, op):
        # Make the operation due at once, so that a proxy flags it and sends the webhook for that. This may be
        # running in `onceward ledger hold`, which has no policy and so would send no webhook.
        op.retry_at, op.give_up_at = snapshot.timer_now, snapshot.steady_now
    if op.state is State.UNKNOWN:
        log_event(snapshot, op, "restored", actor, _REASON)
    else:
        op.caller_unaware = not op.delayed
        change_state(snapshot, op, State.UNKNOWN, actor, _REASON)
