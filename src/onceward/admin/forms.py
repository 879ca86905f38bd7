"""What the operator API accepts."""

import base64
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import orjson
from pydantic import Field, TypeAdapter, ValidationError, field_validator, model_validator
from starlette.requests import Request

from onceward.ledger.search import Cursor, Search
from onceward.model.messages import Response
from onceward.model.names import NAME_BYTES
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.states import State, WorkflowState
from onceward.policy.schema import Policy
from onceward.rules.identity import keys
from onceward.wire.http.asgi import Body, headers_of
from onceward.wire.http.json_api import BODY_BYTES, Form, Model, Reason, bad_input
from onceward.wire.json_members import members_of

PAGE_SIZE = 100
LARGEST_PAGE = 500

Name = Annotated[str, Field(max_length=NAME_BYTES, pattern=r"^[^\x00]*$")]

_CURSOR = TypeAdapter(
    tuple[
        Annotated[float, Field(allow_inf_nan=False)],
        Annotated[int, Field(ge=0, lt=2**63)],
        Annotated[str, Field(pattern=r"^[0-9a-f-]+$")],
    ]
)


class _Filter(Form):
    caller: Name | None = None
    needs_review: bool | None = None
    limit: int = Field(PAGE_SIZE, ge=1, le=LARGEST_PAGE)
    cursor: Cursor | None = None

    @field_validator("cursor", mode="before")
    @classmethod
    def _decode(cls, text: str) -> Cursor:
        try:
            return Cursor(*_CURSOR.validate_json(base64.urlsafe_b64decode(text + "==")))
        except ValueError:
            raise ValueError("give the `next` of an earlier page, unchanged") from None

    def _recorded_caller(self, policy: Policy) -> str | None:
        return self.caller and policy.recorded_caller(self.caller)


class OperationFilter(_Filter):
    state: State | None = None
    workflow: str | None = None

    def search(self, policy: Policy) -> Search:
        caller = self._recorded_caller(policy)
        workflow_id = keys.workflow_id(caller or keys.ANONYMOUS, self.workflow) if self.workflow else None
        return Search(self.limit, self.state, workflow_id, self.needs_review, self.cursor, caller)

    def searches(self, policy: Policy) -> list[Search]:
        """A workflow's name with no caller stands for each caller's workflow of that name."""
        if self.caller or not self.workflow:
            return [self.search(policy)]
        named = [each for each in policy.callers if each != keys.ANONYMOUS]
        return [self.model_copy(update={"caller": each}).search(policy) for each in (None, *named)]


class WorkflowFilter(_Filter):
    state: WorkflowState | None = None

    def search(self, policy: Policy) -> Search:
        return Search(
            self.limit, self.state, None, self.needs_review, self.cursor, self._recorded_caller(policy)
        )


def read_filter(request: Request, model: type[Model]) -> Model:
    try:
        return model.model_validate({name: value for name, value in request.query_params.items() if value})
    except ValidationError as error:
        raise bad_input(error) from None


def page(records: Sequence[Operation | Workflow], shown: list[dict[str, Any]], limit: int) -> Response:
    return Response.of_json(200, {"data": shown, "next": next_cursor(records, limit)})


def next_cursor(records: Sequence[Operation | Workflow], limit: int) -> str | None:
    if len(records) < limit:
        return None
    last = records[-1]
    place = [last.created_at, last.position if isinstance(last, Operation) else 0, last.id]
    return base64.urlsafe_b64encode(orjson.dumps(place)).decode().rstrip("=")


class Decision(Form):
    reason: Reason = ""


class GivenResponse(Form):
    status: int = Field(200, ge=200, le=299)
    body: Any = Field(None, alias="json")


class Resolution(Form):
    outcome: Literal["succeeded", "not_executed", "undone"]
    reason: Annotated[Reason, Field(min_length=1)]
    response: GivenResponse | None = None
    attempts: int | None = Field(None, ge=0)
    """As the operator saw it. A verdict on one attempt says nothing of a later one."""

    @model_validator(mode="after")
    def _only_a_success_has_a_response(self) -> Self:
        if self.response and self.outcome != "succeeded":
            raise ValueError("only the outcome `succeeded` takes a response")
        return self


async def read_resolution(request: Request) -> tuple[Resolution, Response | None]:
    body = await Body(request.receive, headers_of(request.scope)).whole(BODY_BYTES, "the API's limit")
    try:
        form = Resolution.model_validate_json(body or b"{}")
        if form.response is None:
            return form, None
        given = members_of(members_of(body.decode())["response"])
    except ValidationError as error:
        raise bad_input(error) from None
    except ValueError as error:
        raise Refusal(Code.BAD_REQUEST, f"Nothing was changed: {error}.") from None
    return form, given_response(given.get("json", "{}"), form.response.status)


def given_response(json_text: str, status: int = 200) -> Response:
    """It is kept as it was written, since parsing would round an amount or a long id."""
    try:
        orjson.loads(json_text)
    except ValueError:
        raise Refusal(Code.BAD_REQUEST, "Nothing was changed: the response must be JSON.") from None
    return Response.of_json(status, orjson.Fragment(json_text))
