"""The console's buttons: which actions it offers on an operation or a workflow, and carrying one out.

An action runs the same command as the operator API. Each form also says how the record looked when its page
was rendered, so that a decision is refused if the record has changed since the operator looked.
"""

from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

from pydantic import ValidationError
from starlette.requests import Request

from onceward.admin.api import WORKFLOW_ACTIONS
from onceward.admin.forms import Decision, verbatim_response
from onceward.engine.engine import Engine
from onceward.model.records import Operation, ReviewCode, Workflow, needs_review_for
from onceward.model.refusals import Code, Refusal
from onceward.model.states import UNDECIDED, State, WorkflowState
from onceward.rules import trees
from onceward.rules.operations.operators import Approve, Deny, Resolve, can_be_corrected
from onceward.wire.http.asgi import Body, headers_of
from onceward.wire.http.json_api import BODY_BYTES, bad_input

MAX_FORM_FIELDS = 10

FormFields = dict[str, str]


@dataclass(frozen=True, slots=True)
class OfferedAction:
    name: str
    """The operator API's name for the action or, for a `resolve`, the outcome to record."""
    label: str
    consequence: str
    """What the page tells the operator that the action will do."""


# Actions on an operation.
_DENY = OfferedAction("deny", "Deny", "Cancels the call. It is never sent.")
_HAPPENED = OfferedAction(
    "succeeded", "It happened", "Records a success. A retry is told so, and sends nothing."
)
_DID_NOT_HAPPEN = OfferedAction(
    "not_executed",
    "It did not happen",
    "Lets the call be sent again. If it did happen after all, it will happen twice.",
)
_DID_NOT_HAPPEN_SO_QUEUE = replace(
    _DID_NOT_HAPPEN,
    consequence="Queues the call to be sent again. If it did happen after all, it will happen twice.",
)
_REVERSED = OfferedAction("undone", "I reversed it by hand", "Records it as undone. No undo is sent for it.")
_KEEP_TRYING = OfferedAction("not_executed", "Keep trying", "Starts trying to deliver the call again.")
_CHECKED_SUCCESS = OfferedAction(
    "succeeded",
    "I have checked it",
    "Clears the flag. From then on an abort, or a retry of one, may undo it.",
)

# Actions on a workflow.
_APPROVE_COMMIT = OfferedAction(
    "approve", "Approve the commit", "Confirms its reservations, and sends the writes that waited for this."
)
_ABORT = OfferedAction(
    "abort", "Abort", "Cancels what is unsent, and undoes the rest in reverse, children included."
)
_RETRY_UNDOS = OfferedAction("retry", "Retry the undos", "Sends each failed undo again, and goes on undoing.")
_RETRY_COMMIT = OfferedAction(
    "retry", "Retry the commit", "Sends the refused or abandoned writes again, and goes on."
)
_ACCEPT_RESTORED = OfferedAction(
    "retry", "Let it run on", "Accepts the restored record as correct, and sends the rest of its plan."
)
_PAUSE = OfferedAction("pause", "Pause", "Stops new and queued writes. Probes and undos go on.")
_RESUME = OfferedAction("resume", "Resume", "Lets new and queued writes go again.")
_LIFT = OfferedAction(
    "lift", "Lift restrictions", "Removes its constraints, reversible-only and its end user."
)
_MIGRATE = OfferedAction("migrate", "Use today's policy", "Replaces its recorded probes, undos and confirms.")


def offered_actions(record: Operation | Workflow) -> list[OfferedAction]:
    """Return the actions that make sense for the record as it stands, in the order of their buttons."""
    if isinstance(record, Workflow):
        return _workflow_actions(record)
    actions = _operation_actions(record)
    return [*actions, _HAPPENED] if can_be_corrected(record) else actions


def seen_marker(record: Operation | Workflow) -> str:
    """Return a form's hidden `seen` field: the facts about the record on which a decision rests."""
    attempts = record.attempts if isinstance(record, Operation) else 0
    return f"{record.state} {record.changed_at!r} {record.needs_review} {attempts}"


async def read_form(request: Request) -> FormFields:
    """Read the fields of a posted HTML form. Raises `Refusal` if the body is no such form."""
    body = await Body(request.receive, headers_of(request.scope)).whole(BODY_BYTES, "the console's limit")
    try:
        return dict(parse_qsl(body.decode(), errors="strict", max_num_fields=MAX_FORM_FIELDS))
    except ValueError:
        raise Refusal(Code.BAD_REQUEST, "Nothing was changed: that is not a form of the console's.") from None


async def carry_out(engine: Engine, record: Operation | Workflow, actor: str, form: FormFields) -> None:
    """Carry out the action that a form names. Raises `Refusal` if it is stale, not offered, or refused."""
    action = _chosen_action(record, form)
    reason = _reason_for(action, form)
    if isinstance(record, Workflow):
        command, _ = WORKFLOW_ACTIONS[action.name]
        name = record.name or ""
        await engine.workflows.act(command(engine.policy, record.caller, name, actor, reason), wait_s=0)
    elif action.name == "approve":
        await engine.operations.decide(Approve(record.id, actor, reason))
    elif action.name == "deny":
        await engine.operations.decide(Deny(record.id, actor, reason))
    else:
        response_text = form.get("response", "").strip()
        response = verbatim_response(response_text) if response_text else None
        outcome = State(action.name)
        await engine.operations.decide(Resolve(record.id, actor, reason, outcome, response, record.attempts))


def _operation_actions(op: Operation) -> list[OfferedAction]:
    match op.state:
        case State.AWAITING_APPROVAL:
            consequence = f"Sends exactly this call, {_when_sent_if_approved(op)}."
            return [OfferedAction("approve", "Approve", consequence), _DENY]
        case State.QUEUED:
            return [_KEEP_TRYING, _DENY] if op.needs_review else [_DENY]
        case State.UNKNOWN:
            is_sent_by_worker = op.delayed or op.approval_expires_at is not None
            return [_HAPPENED, _DID_NOT_HAPPEN_SO_QUEUE if is_sent_by_worker else _DID_NOT_HAPPEN, _REVERSED]
        case State.FAILED | State.CANCELLED:
            return [_HAPPENED, _DID_NOT_HAPPEN]
        case State.SUCCEEDED if op.needs_review:
            return [_CHECKED_SUCCESS, _REVERSED]
        case State.SUCCEEDED if not (op.record_only or op.is_undo_or_confirm):
            return [_REVERSED]
        case State.UNDONE | State.NOT_EXECUTED if op.needs_review:
            consequence = "Clears the flag, and leaves it recorded as it is."
            return [OfferedAction(op.state, "I have checked it", consequence)]
    return []


def _when_sent_if_approved(op: Operation) -> str:
    if op.is_sent_by_its_caller:
        return "when its caller next makes it"
    return "once its workflow commits" if op.awaits_commit else "once"


def _workflow_actions(workflow: Workflow) -> list[OfferedAction]:
    if workflow.approval == "requested":
        return [_APPROVE_COMMIT, _ABORT]
    actions = []
    if workflow.state is WorkflowState.FAILED:
        actions += [_RETRY_UNDOS] if trees.is_aborted(workflow) else [_RETRY_COMMIT, _ABORT]
        actions.append(_MIGRATE)
    elif needs_review_for(ReviewCode.RESTORED, workflow):
        actions.append(_ACCEPT_RESTORED)
    if workflow.paused:
        actions.append(_RESUME)
    if workflow.state in UNDECIDED:
        actions += [_ABORT] if workflow.paused else [_PAUSE, _ABORT]
        if workflow.constraints or workflow.reversible_only or workflow.subject:
            actions.append(_LIFT)
    return actions


def _chosen_action(record: Operation | Workflow, form: FormFields) -> OfferedAction:
    name = form.get("action", "")
    if _is_stale(name, form.get("seen", ""), record):
        raise Refusal(
            Code.WRONG_STATE,
            f"Nothing was changed: it has moved on since that page was drawn, and is now {record.state}.",
        )
    for action in offered_actions(record):
        if action.name == name:
            return action
    raise Refusal(
        Code.BAD_REQUEST, f"Nothing was changed: that action is not available in the state {record.state}."
    )


def _is_stale(action_name: str, seen: str, record: Operation | Workflow) -> bool:
    """Whether the record has changed since the form with this `seen_marker` was rendered.

    There is one exception. "It happened" may overrule another operator who has meanwhile said that the same
    attempt did not happen, so in that case only the number of attempts must be unchanged.
    """
    if isinstance(record, Operation) and action_name == _HAPPENED.name and can_be_corrected(record):
        return not seen.endswith(f" {record.attempts}")
    return seen != seen_marker(record)


def _reason_for(action: OfferedAction, form: FormFields) -> str:
    """Return the operator's note, checked as the API checks a reason, or else a reason naming the button."""
    note = form.get("reason", "").strip()
    try:
        return Decision(reason=note or f"An operator chose “{action.label}” in the console.").reason
    except ValidationError as error:
        raise bad_input(error) from None
