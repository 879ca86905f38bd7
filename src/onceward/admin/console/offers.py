"""What an operator can do about an operation or a workflow, and what each choice leads to, in plain words."""

from dataclasses import dataclass, replace

from onceward.model.records import Operation, Workflow
from onceward.model.states import UNDECIDED, State, WorkflowState
from onceward.rules import trees
from onceward.rules.operations.operators import can_be_corrected
from onceward.rules.workflows import after_restore


@dataclass(frozen=True, slots=True)
class Offer:
    action: str
    """As the operator API names the action, or the outcome of a `resolve`."""
    label: str
    consequence: str


_REVIEWED = "Clears the flag, and leaves it recorded as it is."

_DENY = Offer("deny", "Deny", "Cancels the call. It is never sent.")
_HAPPENED = Offer("succeeded", "It happened", "Records a success. A retry is told so, and sends nothing.")
_DID_NOT_HAPPEN = Offer(
    "not_executed",
    "It did not happen",
    "Lets the call be sent again. If it did happen after all, it will happen twice.",
)
_SEND_AGAIN = replace(
    _DID_NOT_HAPPEN,
    consequence="Puts it back in line to be sent. If it did happen after all, it will happen twice.",
)
_REVERSED = Offer("undone", "I reversed it by hand", "Records it as undone. No undo is sent for it.")
_TRY_AGAIN = Offer("not_executed", "Keep trying", "Takes up its delivery again.")

_APPROVE_COMMIT = Offer(
    "approve", "Approve the commit", "Confirms its reservations, and sends the writes that waited for this."
)
_ABORT = Offer("abort", "Abort", "Cancels what is unsent, and undoes the rest in reverse, children included.")
_RETRY_UNDOS = Offer("retry", "Retry the undos", "Sends anew each undo that failed, and sees what remains.")
_RETRY_COMMIT = Offer("retry", "Retry the commit", "Sends anew what was refused or given up on, and goes on.")
_RUN_ON = Offer("retry", "Let it run on", "Vouches for the restored record, and sends the rest of its plan.")
_PAUSE = Offer("pause", "Pause", "Stops new and queued writes. Probes and undos go on.")
_RESUME = Offer("resume", "Resume", "Lets new and queued writes go again.")
_LIFT = Offer("lift", "Lift restrictions", "Removes its constraints, reversible-only and its end user.")
_MIGRATE = Offer("migrate", "Use today's policy", "Replaces its recorded probes, undos and confirms.")


def offers_for(record: Operation | Workflow) -> list[Offer]:
    if isinstance(record, Workflow):
        return _for_workflow(record)
    return [*_for_operation(record), _HAPPENED] if can_be_corrected(record) else _for_operation(record)


def seen(record: Operation | Workflow) -> str:
    """What a decision was based on. If it has changed since the page was drawn, the decision is stale."""
    attempts = record.attempts if isinstance(record, Operation) else 0
    return f"{record.state} {record.changed_at!r} {record.needs_review} {attempts}"


def still_applies(action: str, was_seen: str, record: Operation | Workflow) -> bool:
    """A success may correct another operator's verdict on the same attempt. Nothing else may be stale."""
    if isinstance(record, Operation) and action == _HAPPENED.action and can_be_corrected(record):
        return was_seen.endswith(f" {record.attempts}")
    return was_seen == seen(record)


def _for_operation(op: Operation) -> list[Offer]:
    match op.state:
        case State.AWAITING_APPROVAL:
            return [Offer("approve", "Approve", f"Sends exactly this call, {_when_sent(op)}."), _DENY]
        case State.QUEUED:
            return [_TRY_AGAIN, _DENY] if op.needs_review else [_DENY]
        case State.UNKNOWN:
            is_ours_to_send = op.delayed or op.approval_expires_at is not None
            return [_HAPPENED, _SEND_AGAIN if is_ours_to_send else _DID_NOT_HAPPEN, _REVERSED]
        case State.FAILED | State.CANCELLED:
            return [_HAPPENED, _DID_NOT_HAPPEN]
        case State.SUCCEEDED if op.needs_review:
            stands = "Clears the flag. From then on an abort, or a retry of one, may undo it."
            return [Offer("succeeded", "I have checked it", stands), _REVERSED]
        case State.SUCCEEDED if not (op.record_only or op.is_follow_up):
            return [_REVERSED]
        case State.UNDONE | State.NOT_EXECUTED if op.needs_review:
            return [Offer(op.state, "I have checked it", _REVIEWED)]
    return []


def _when_sent(op: Operation) -> str:
    if op.needs_callers_credentials:
        return "when its caller next makes it"
    return "once its workflow commits" if op.awaits_commit else "once"


def _for_workflow(workflow: Workflow) -> list[Offer]:
    if workflow.approval == "requested":
        return [_APPROVE_COMMIT, _ABORT]
    offers = []
    if workflow.state is WorkflowState.FAILED:
        offers += [_RETRY_UNDOS] if trees.is_aborted(workflow) else [_RETRY_COMMIT, _ABORT]
        offers.append(_MIGRATE)
    elif workflow.needs_review and workflow.reason == after_restore.REASON:
        offers.append(_RUN_ON)
    if workflow.paused:
        offers.append(_RESUME)
    if workflow.state in UNDECIDED:
        offers += [_ABORT] if workflow.paused else [_PAUSE, _ABORT]
        if workflow.constraints or workflow.reversible_only or workflow.subject:
            offers.append(_LIFT)
    return offers
