"""Carrying out a form, with the commands that the operator API uses."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

from pydantic import ValidationError
from starlette.requests import Request

from onceward.admin.api import WORKFLOW_ACTIONS
from onceward.admin.forms import Decision, given_response
from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.states import UNDECIDED, State, WorkflowState
from onceward.rules import trees
from onceward.rules.operations.operators import Approve, Deny, Resolve, can_be_corrected
from onceward.rules.workflows import after_restore
from onceward.wire.http.asgi import Body, headers_of
from onceward.wire.http.json_api import BODY_BYTES, bad_input

MOST_FIELDS = 10

Form = dict[str, str]

_DECISIONS: dict[str, type[Approve | Deny]] = {"approve": Approve, "deny": Deny}


async def read_form(request: Request) -> Form:
    body = await Body(request.receive, headers_of(request.scope)).whole(BODY_BYTES, "the console's limit")
    try:
        return dict(parse_qsl(body.decode(), errors="strict", max_num_fields=MOST_FIELDS))
    except ValueError:
        raise Refusal(Code.BAD_REQUEST, "Nothing was changed: that is not a form of the console's.") from None


async def act(engine: Engine, record: Operation | Workflow, actor: str, form: Form) -> None:
    offer = _chosen(record, form)
    reason = _reason(form, offer)
    if isinstance(record, Workflow):
        action = WORKFLOW_ACTIONS[offer.action](
            engine.policy, record.caller, record.name or "", actor, reason
        )
        await engine.workflows.act(action, wait_s=0)
    elif offer.action in _DECISIONS:
        await engine.operations.decide(_DECISIONS[offer.action](record.id, actor, reason))
    else:
        outcome, response = State(offer.action), _response(form)
        await engine.operations.decide(Resolve(record.id, actor, reason, outcome, response, record.attempts))


def _chosen(record: Operation | Workflow, form: Form) -> "OfferedAction":
    if not still_applies(form.get("action", ""), form.get("seen", ""), record):
        raise Refusal(
            Code.WRONG_STATE,
            f"Nothing was changed: it has moved on since that page was drawn, and is now {record.state}.",
        )
    for offer in offers_for(record):
        if offer.action == form.get("action"):
            return offer
    raise Refusal(Code.BAD_REQUEST, f"Nothing was changed: that is no action for one that is {record.state}.")


def _reason(form: Form, offer: "OfferedAction") -> str:
    given = form.get("reason", "").strip()
    try:
        return Decision(reason=given or f"An operator chose “{offer.label}” in the console.").reason
    except ValidationError as error:
        raise bad_input(error) from None


def _response(form: Form) -> Response | None:
    text = form.get("response", "").strip()
    return given_response(text) if text else None


# What an operator can do about an operation or a workflow, and what each choice leads to, in plain words.


@dataclass(frozen=True, slots=True)
class OfferedAction:
    action: str
    """As the operator API names the action, or the outcome of a `resolve`."""
    label: str
    consequence: str


_REVIEWED = "Clears the flag, and leaves it recorded as it is."

_DENY = OfferedAction("deny", "Deny", "Cancels the call. It is never sent.")
_HAPPENED = OfferedAction(
    "succeeded", "It happened", "Records a success. A retry is told so, and sends nothing."
)
_DID_NOT_HAPPEN = OfferedAction(
    "not_executed",
    "It did not happen",
    "Lets the call be sent again. If it did happen after all, it will happen twice.",
)
_SEND_AGAIN = replace(
    _DID_NOT_HAPPEN,
    consequence="Puts it back in line to be sent. If it did happen after all, it will happen twice.",
)
_REVERSED = OfferedAction("undone", "I reversed it by hand", "Records it as undone. No undo is sent for it.")
_TRY_AGAIN = OfferedAction("not_executed", "Keep trying", "Takes up its delivery again.")

_APPROVE_COMMIT = OfferedAction(
    "approve", "Approve the commit", "Confirms its reservations, and sends the writes that waited for this."
)
_ABORT = OfferedAction(
    "abort", "Abort", "Cancels what is unsent, and undoes the rest in reverse, children included."
)
_RETRY_UNDOS = OfferedAction(
    "retry", "Retry the undos", "Sends anew each undo that failed, and sees what remains."
)
_RETRY_COMMIT = OfferedAction(
    "retry", "Retry the commit", "Sends anew what was refused or given up on, and goes on."
)
_RUN_ON = OfferedAction(
    "retry", "Let it run on", "Vouches for the restored record, and sends the rest of its plan."
)
_PAUSE = OfferedAction("pause", "Pause", "Stops new and queued writes. Probes and undos go on.")
_RESUME = OfferedAction("resume", "Resume", "Lets new and queued writes go again.")
_LIFT = OfferedAction(
    "lift", "Lift restrictions", "Removes its constraints, reversible-only and its end user."
)
_MIGRATE = OfferedAction("migrate", "Use today's policy", "Replaces its recorded probes, undos and confirms.")


def offers_for(record: Operation | Workflow) -> list[OfferedAction]:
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


def _for_operation(op: Operation) -> list[OfferedAction]:
    match op.state:
        case State.AWAITING_APPROVAL:
            return [OfferedAction("approve", "Approve", f"Sends exactly this call, {_when_sent(op)}."), _DENY]
        case State.QUEUED:
            return [_TRY_AGAIN, _DENY] if op.needs_review else [_DENY]
        case State.UNKNOWN:
            is_ours_to_send = op.delayed or op.approval_expires_at is not None
            return [_HAPPENED, _SEND_AGAIN if is_ours_to_send else _DID_NOT_HAPPEN, _REVERSED]
        case State.FAILED | State.CANCELLED:
            return [_HAPPENED, _DID_NOT_HAPPEN]
        case State.SUCCEEDED if op.needs_review:
            stands = "Clears the flag. From then on an abort, or a retry of one, may undo it."
            return [OfferedAction("succeeded", "I have checked it", stands), _REVERSED]
        case State.SUCCEEDED if not (op.record_only or op.is_follow_up):
            return [_REVERSED]
        case State.UNDONE | State.NOT_EXECUTED if op.needs_review:
            return [OfferedAction(op.state, "I have checked it", _REVIEWED)]
    return []


def _when_sent(op: Operation) -> str:
    if op.needs_callers_credentials:
        return "when its caller next makes it"
    return "once its workflow commits" if op.awaits_commit else "once"


def _for_workflow(workflow: Workflow) -> list[OfferedAction]:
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
