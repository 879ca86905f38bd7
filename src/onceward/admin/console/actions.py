"""Carries out the action of a button that an operator has pressed. `buttons` says which there are.

An action runs the same command as the operator API. Each form also says how the record looked when its page
was rendered, so that a decision is refused if the record has changed since the operator looked.
"""

from urllib.parse import parse_qsl

from pydantic import ValidationError
from starlette.requests import Request

from onceward.admin.api import WORKFLOW_ACTIONS
from onceward.admin.console.buttons import Context, OfferedAction, load_context, offered_actions
from onceward.admin.forms import Decision, verbatim_response
from onceward.engine.engine import Engine
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.states import State
from onceward.rules.operations.operators import Approve, Deny, Resolve, can_be_corrected
from onceward.wire.http.asgi import Body, headers_of
from onceward.wire.http.json_api import BODY_BYTES, bad_input

MAX_FORM_FIELDS = 10

FormFields = dict[str, str]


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
    action = _chosen_action(record, await load_context(engine, [record]), form)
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


def _chosen_action(record: Operation | Workflow, context: Context, form: FormFields) -> OfferedAction:
    name = form.get("action", "")
    if _is_stale(name, form.get("seen", ""), record):
        raise Refusal(
            Code.WRONG_STATE,
            f"Nothing was changed: it has moved on since that page was drawn, and is now {record.state}.",
        )
    for action in offered_actions(record, context):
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
    if isinstance(record, Operation) and action_name == State.SUCCEEDED and can_be_corrected(record):
        return not seen.endswith(f" {record.attempts}")
    return seen != seen_marker(record)


def _reason_for(action: OfferedAction, form: FormFields) -> str:
    """Return the operator's note, checked as the API checks a reason, or else a reason naming the button."""
    note = form.get("reason", "").strip()
    try:
        return Decision(reason=note or f"An operator chose “{action.label}” in the console.").reason
    except ValidationError as error:
        raise bad_input(error) from None
