"""Carries out the action of a button that an operator has pressed. `buttons` says which there are.

An action runs the same command as the operator API. Each form also says how the record looked when its page
was rendered, so that a decision is refused if the record has changed since the operator looked.
"""

from urllib.parse import parse_qsl

from pydantic import ValidationError
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request

from onceward.admin.api import WORKFLOW_ACTIONS
from onceward.admin.console.buttons import OfferedAction, decision_for, load_context, offered_actions
from onceward.admin.forms import MAX_PAGE_SIZE, Decision, verbatim_response
from onceward.engine.engine import Engine
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.wire.http.asgi import Body, headers_of
from onceward.wire.http.json_api import BODY_BYTES, bad_input

MAX_FORM_FIELDS = MAX_PAGE_SIZE + 10
"""A bulk action has a field for each operation."""

FormFields = ImmutableMultiDict[str, str]


def seen_marker(record: Operation | Workflow) -> str:
    """Return a form's hidden `seen` field, which changes with the facts on which a decision rests."""
    if isinstance(record, Operation):
        return record.revision
    return f"{record.state} {record.changed_at!r} {record.needs_review} {record.paused} {record.approval}"


async def read_form(request: Request) -> FormFields:
    """Read the fields of a posted HTML form. Raises `Refusal` if the body is no such form."""
    body = await Body(request.receive, headers_of(request.scope)).whole(BODY_BYTES, "the console's limit")
    try:
        return FormFields(parse_qsl(body.decode(), errors="strict", max_num_fields=MAX_FORM_FIELDS))
    except ValueError:
        raise Refusal(Code.BAD_REQUEST, "Nothing was changed: that is not a form of the console's.") from None


async def carry_out(engine: Engine, record: Operation | Workflow, actor: str, form: FormFields) -> None:
    """Carry out the action that a form names. Raises `Refusal` if it is stale, not offered, or refused."""
    if isinstance(record, Workflow):
        await _act_on_workflow(engine, record, actor, form)
    else:
        await _decide_operation(engine, record, actor, form)


def reason_for(label: str, form: FormFields) -> str:
    """Return the operator's note, checked as the API checks a reason, or else a reason naming the button."""
    note = form.get("reason", "").strip()
    try:
        return Decision(reason=note or f"An operator chose “{label}” in the console.").reason
    except ValidationError as error:
        raise bad_input(error) from None


async def _decide_operation(engine: Engine, op: Operation, actor: str, form: FormFields) -> None:
    name, seen, text = form.get("action", ""), form.get("seen", ""), form.get("response", "").strip()
    # The command judges a stale form, since only it can tell a repeated click from a change by someone else.
    label = (
        (await _offered_action(engine, op, name)).label if seen == op.revision else form.get("label", name)
    )
    response = verbatim_response(text) if text else None
    decision = decision_for(name, op.id, seen, actor, reason_for(label, form), response)
    [result] = await engine.operations.decide_each([decision])
    if result.decided_by != actor:
        raise Refusal(Code.WRONG_STATE, result.message)


async def _act_on_workflow(engine: Engine, workflow: Workflow, actor: str, form: FormFields) -> None:
    if form.get("seen") != seen_marker(workflow):
        raise await _why_stale(engine, workflow, actor)
    action = await _offered_action(engine, workflow, form.get("action", ""))
    command, _ = WORKFLOW_ACTIONS[action.name]
    name, reason = workflow.name or "", reason_for(action.label, form)
    await engine.workflows.act(command(engine.policy, workflow.caller, name, actor, reason), wait_s=0)


async def _offered_action(engine: Engine, record: Operation | Workflow, name: str) -> OfferedAction:
    for action in offered_actions(record, await load_context(engine, [record])):
        if action.name == name:
            return action
    raise Refusal(
        Code.BAD_REQUEST, f"Nothing was changed: that action is not available in the state {record.state}."
    )


async def _why_stale(engine: Engine, workflow: Workflow, actor: str) -> Refusal:
    """The operator's own first click may be what changed the workflow, and then something was done."""
    events = await engine.ledger.store.events(workflow.id)
    operators = [each.actor for each in events if each.actor.startswith("operator:")]
    if operators[-1:] == [actor]:
        message = "Your last decision on it is recorded below. This click added nothing to that."
    else:
        message = (
            f"Nothing was changed: it has moved on since that page was drawn, and is now {workflow.state}."
        )
    return Refusal(Code.WRONG_STATE, message)
