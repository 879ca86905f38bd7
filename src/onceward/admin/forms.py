"""The query parameters and request bodies that the operator API accepts, as pydantic models.

The console reads its filters and forms with the same models. `/openapi.json` is generated from them, so users
read the descriptions of the fields, and the docstrings of the bodies.
"""

import base64
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import orjson
from pydantic import Field, TypeAdapter, ValidationError, field_validator, model_validator
from starlette.requests import Request

from onceward.admin.times import TIME_FORMS, Time, read_time
from onceward.engine.operations import MAX_DECISIONS
from onceward.ledger.search import Cursor, Search
from onceward.model.messages import Response
from onceward.model.names import NAME_BYTES
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.states import State, WorkflowState
from onceward.policy.schema import Policy
from onceward.rules.display.words import split_words
from onceward.rules.identity import keys
from onceward.wire.http.json_api import OPERATION_ID, Form, Model, Reason, bad_input, read_body
from onceward.wire.json_members import members_of

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 500
MAX_SEARCH_CHARS = 1000

CallerName = Annotated[str, Field(max_length=NAME_BYTES, pattern=r"^[^\x00]*$")]
Outcome = Literal["succeeded", "not_executed", "undone"]
Revision = Annotated[
    str,
    Field(
        pattern=r"^[0-9]{1,10}-[0-9a-f]{12}$",
        description="The operation's `revision` when you looked at it. If that has changed, so has the "
        "operation, and the action is refused.",
    ),
]
Attempts = Annotated[
    int | None,
    Field(
        ge=0,
        description="The operation's `attempts` when you looked at it, since a finding about one attempt "
        "says nothing of a later one. Once the call has been sent again, `not_executed` needs this or "
        "`revision`.",
    ),
]

_CURSOR_FIELDS = TypeAdapter(
    tuple[
        Annotated[float, Field(allow_inf_nan=False)],
        Annotated[int, Field(ge=0, lt=2**63)],
        Annotated[str, Field(pattern=r"^[0-9a-f-]+$")],
    ]
)
"""A cursor is this JSON array in URL-safe base64: the last record's `created_at`, `position` and `id`."""


class _ListFilter(Form):
    caller: CallerName | None = Field(None, description="The caller's name in the policy.")
    needs_review: bool | None = None
    limit: int = Field(DEFAULT_PAGE_SIZE, ge=1, le=MAX_PAGE_SIZE)
    cursor: Cursor | None = Field(None, description="The `next` of the previous page.")

    @field_validator("cursor", mode="before", json_schema_input_type=str)
    @classmethod
    def _decode_cursor(cls, text: str) -> Cursor:
        try:
            return Cursor(*_CURSOR_FIELDS.validate_json(base64.urlsafe_b64decode(text + "==")))
        except ValueError:
            raise ValueError("give the `next` of an earlier page, unchanged") from None

    def _recorded_caller(self, policy: Policy) -> str | None:
        """Return the ledger's name for `caller`, which differs if the policy has renamed the caller."""
        return self.caller and policy.recorded_caller(self.caller)


class OperationFilter(_ListFilter):
    """The query parameters of a list of operations."""

    state: State | None = None
    workflow: str | None = None
    id: str | None = Field(
        None,
        pattern=r"^([0-9a-f-]{1,36}|[0-9a-f-]{36}(,[0-9a-f-]{36}){1,99})$",
        description="The start of an id, or up to 100 whole ids with commas between them.",
    )
    q: str | None = Field(
        None,
        max_length=MAX_SEARCH_CHARS,
        description="Words that must all match, in any letter case. A word matches a whole value in the "
        "path, the arguments or the response, the `Idempotency-Key`, the start of the id, or a word of the "
        "workflow's name.",
    )
    since: Time | None = Field(None, description=f"Created at or after this. Give {TIME_FORMS}.")
    until: Time | None = Field(None, description="Created before this, or on this date at the latest.")

    def searches(self, policy: Policy) -> list[Search]:
        """Return the ledger searches. A `workflow` with no `caller` needs one for each possible caller."""
        if self.caller or not self.workflow:
            return [self._search(policy)]
        named_callers = [each for each in policy.callers if each != keys.ANONYMOUS]
        return [self.model_copy(update={"caller": each})._search(policy) for each in (None, *named_callers)]

    def _search(self, policy: Policy) -> Search:
        caller = self._recorded_caller(policy)
        workflow_id = keys.workflow_id(caller or keys.ANONYMOUS, self.workflow) if self.workflow else None
        return Search(
            *(self.limit, self.state, workflow_id, self.needs_review, self.cursor, caller),
            since=read_time(self.since) if self.since else None,
            until=read_time(self.until, ends_the_day=True) if self.until else None,
            ids=tuple(self.id.split(",")) if self.id else (),
            words=tuple(dict.fromkeys(split_words(self.q or ""))),
        )


class WorkflowFilter(_ListFilter):
    """The query parameters of a list of workflows."""

    state: WorkflowState | None = None

    def search(self, policy: Policy) -> Search:
        caller = self._recorded_caller(policy)
        return Search(self.limit, self.state, None, self.needs_review, self.cursor, caller)


class ChangeFilter(Form):
    """The query parameters of a list of changes."""

    after: int | None = Field(
        None, ge=0, lt=2**63, description="The `next` of the previous answer. Without it, start from now."
    )


class Decision(Form):
    """The reason for an action, and whom it is for. Both are kept in the audit trail."""

    reason: Reason = ""
    on_behalf_of: str | None = Field(
        None,
        max_length=200,
        description="The person for whom a program, such as a chat bot, acts. The audit trail then has the "
        "actor `operator:NAME on behalf of PERSON`.",
    )

    @field_validator("on_behalf_of")
    @classmethod
    def _is_a_name(cls, name: str | None) -> str | None:
        if name is not None and not (name.strip() and name.isprintable()):
            raise ValueError("give a name on one line, without control characters")
        return name

    def actor(self, operator: str) -> str:
        """Return the actor for the audit trail. An operator's name has no spaces, so the two stay apart."""
        return f"{operator} on behalf of {self.on_behalf_of}" if self.on_behalf_of else operator


class OperationDecision(Decision):
    """A decision on one operation."""

    revision: Revision | None = None


class SeenOperation(Form):
    """An operation as the operator saw it."""

    id: Annotated[str, Field(pattern=f"^{OPERATION_ID.pattern}$")]
    revision: Revision


class BulkDecision(Decision):
    """One decision on several operations."""

    items: list[SeenOperation] = Field(min_length=1, max_length=MAX_DECISIONS)


class GivenResponse(Form):
    """For the outcome `succeeded`, the response that a retry of the call will get."""

    status: int = Field(200, ge=200, le=299)
    body: Any = Field(None, alias="json")


class Resolution(OperationDecision):
    """The outcome of an operation, as a person has established it."""

    outcome: Outcome
    reason: Annotated[Reason, Field(min_length=1)]
    response: GivenResponse | None = None
    attempts: Attempts = None

    @model_validator(mode="after")
    def _only_a_success_has_a_response(self) -> Self:
        if self.response and self.outcome != "succeeded":
            raise ValueError("only the outcome `succeeded` takes a response")
        return self


class SeenAttempt(SeenOperation):
    attempts: Attempts = None


class BulkResolution(Decision):
    """One outcome for several operations, as a person has established it."""

    outcome: Outcome
    reason: Annotated[Reason, Field(min_length=1)]
    items: list[SeenAttempt] = Field(min_length=1, max_length=MAX_DECISIONS)


def read_query(request: Request, model: type[Model]) -> Model:
    """Read the query parameters into a model, treating an empty one as absent. Raises `Refusal`."""
    try:
        return model.model_validate({name: value for name, value in request.query_params.items() if value})
    except ValidationError as error:
        raise bad_input(error) from None


def next_cursor(records: Sequence[Operation | Workflow], limit: int) -> str | None:
    """Return the cursor of the page after `records`, or None if they did not fill a page."""
    if len(records) < limit:
        return None
    fields = list(Cursor.at(records[-1]))
    return base64.urlsafe_b64encode(orjson.dumps(fields)).decode().rstrip("=")


async def read_resolution(request: Request) -> tuple[Resolution, Response | None]:
    """Read the body of a `resolve`, and the response that it gives for retries, if any. Raises `Refusal`."""
    body = await read_body(request)
    try:
        form = Resolution.model_validate_json(body or b"{}")
        if form.response is None:
            return form, None
        unparsed_members = members_of(members_of(body.decode())["response"])
    except ValidationError as error:
        raise bad_input(error) from None
    except ValueError as error:
        raise Refusal(Code.BAD_REQUEST, f"Nothing was changed: {error}.") from None
    return form, verbatim_response(unparsed_members.get("json", "{}"), form.response.status)


def verbatim_response(json_text: str, status: int = 200) -> Response:
    """Return a response whose body is this exact text, since parsing could round an amount or a long id."""
    try:
        orjson.loads(json_text)
    except ValueError:
        raise Refusal(Code.BAD_REQUEST, "Nothing was changed: the response must be JSON.") from None
    return Response.of_json(status, orjson.Fragment(json_text))
