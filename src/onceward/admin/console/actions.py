"""Carrying out a form, with the commands that the operator API uses."""

from urllib.parse import parse_qsl

from pydantic import ValidationError
from starlette.requests import Request

from onceward.admin.console import offers
from onceward.admin.forms import Decision, given_response
from onceward.admin.workflows import ACTIONS
from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.states import State
from onceward.rules.operations.operators import Approve, Deny, Resolve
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
        action = ACTIONS[offer.action](engine.policy, record.caller, record.name or "", actor, reason)
        await engine.workflows.act(action, wait_s=0)
    elif offer.action in _DECISIONS:
        await engine.operations.decide(_DECISIONS[offer.action](record.id, actor, reason))
    else:
        outcome, response = State(offer.action), _response(form)
        await engine.operations.decide(Resolve(record.id, actor, reason, outcome, response, record.attempts))


def _chosen(record: Operation | Workflow, form: Form) -> offers.Offer:
    if not offers.still_applies(form.get("action", ""), form.get("seen", ""), record):
        raise Refusal(
            Code.WRONG_STATE,
            f"Nothing was changed: it has moved on since that page was drawn, and is now {record.state}.",
        )
    for offer in offers.offers_for(record):
        if offer.action == form.get("action"):
            return offer
    raise Refusal(Code.BAD_REQUEST, f"Nothing was changed: that is no action for one that is {record.state}.")


def _reason(form: Form, offer: offers.Offer) -> str:
    given = form.get("reason", "").strip()
    try:
        return Decision(reason=given or f"An operator chose “{offer.label}” in the console.").reason
    except ValidationError as error:
        raise bad_input(error) from None


def _response(form: Form) -> Response | None:
    text = form.get("response", "").strip()
    return given_response(text) if text else None
