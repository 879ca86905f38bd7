"""The caller API's workflows: defining one, and running, committing, aborting or pausing it."""

import json
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from math import isfinite
from typing import Annotated, Any, Literal

import orjson
from pydantic import Field, ValidationError
from starlette.requests import Request

from onceward.engine.engine import Engine
from onceward.engine.workflows import is_moving
from onceward.model.messages import Response
from onceward.model.names import read_name
from onceward.model.records import Constraint
from onceward.model.refusals import Code, Refusal
from onceward.model.states import WorkflowState
from onceward.policy.checks.renaming import new_name_problem
from onceward.policy.expressions import ExpressionError
from onceward.policy.expressions.restricted import compile_constraint
from onceward.policy.plans import PlanError
from onceward.policy.schema import Policy
from onceward.proxy.caller_request import CallerRequest, caller_request_of, read_time
from onceward.rules import wording
from onceward.rules.workflows import plans
from onceward.rules.workflows.actions import Abort, Action, Commit, Pause, Run
from onceward.rules.workflows.define import MAX_CONSTRAINTS, Define
from onceward.wire.http.asgi import Body, headers_of
from onceward.wire.http.json_api import BODY_BYTES, Form, Handler, Reason, bad_input, name_in_path, read_model

WAIT_S = 30

_GOALS: dict[type[Action], WorkflowState] = {
    Run: WorkflowState.COMMITTED,
    Commit: WorkflowState.COMMITTED,
    Abort: WorkflowState.COMPENSATED,
}


class _Constraint(Form):
    that: str
    message: Annotated[Reason, Field(max_length=500)] = ""


class _Definition(Form):
    parent: str | None = None
    deadline: str | None = None
    on_deadline: Literal["abort", "review"] | None = None
    reversible_only: bool | None = None
    constraints: list[_Constraint] = Field(default_factory=list)
    steps: Any = None


class _Why(Form):
    reason: Reason = ""


class WorkflowApi:
    def __init__(self, engine: Engine) -> None:
        self._workflows = engine.workflows
        self._policy = engine.policy

    def handlers(self, root: str) -> dict[str, Handler]:
        actions = {"run": Run, "commit": Commit, "abort": Abort, "pause": Pause}
        return {
            f"GET {root}/workflows/{{id}}": self._show,
            f"PUT {root}/workflows/{{id}}": self._define,
            **{
                f"POST {root}/workflows/{{id}}/{name}": self._handler(action)
                for name, action in actions.items()
            },
            f"GET {root}/upstreams": self._upstreams,
        }

    async def _show(self, request: Request) -> Response:
        return await self._view(200, caller_request_of(request), name_in_path(request))

    async def _define(self, request: Request) -> Response:
        incoming, name = caller_request_of(request), name_in_path(request)
        body = await Body(request.receive, headers_of(request.scope)).whole(BODY_BYTES, "the API's limit")
        try:
            form = _Definition.model_validate_json(body or b"{}")
        except ValidationError as error:
            raise bad_input(error) from None
        define = Define(
            self._policy,
            incoming.caller,
            name,
            parent=None if form.parent is None else read_name(form.parent.encode(), "`parent`"),
            deadline_at=None if form.deadline is None else read_time(form.deadline, "`deadline`"),
            on_deadline=form.on_deadline,
            reversible_only=form.reversible_only,
            constraints=_constraints(form.constraints, self._policy),
            plan=None if form.steps is None else _plan(body, self._policy),
        )
        await self._workflows.act(define, wait_s=0)
        return await self._view(200, incoming, name)

    def _handler(self, kind: type[Action]) -> Handler:
        goal = _GOALS.get(kind)

        async def act(request: Request) -> Response:
            incoming, name = caller_request_of(request), name_in_path(request)
            preferences = incoming.preferences
            wait_s = WAIT_S if preferences.wait_s is None else preferences.wait_s
            action = kind(
                self._policy, incoming.caller, name, reason=(await read_model(request, _Why)).reason
            )
            if isinstance(action, Run):
                action.subject = incoming.options().subject
            workflow = await self._workflows.act(action, wait_s if goal else 0)
            if goal is None or workflow.state is goal:
                return await self._view(200, incoming, name)
            if is_moving(workflow):
                return await self._view(202, incoming, name)
            raise wording.workflow_cannot(workflow, f"so it is not {goal}")

        return act

    async def _upstreams(self, request: Request) -> Response:
        return Response.of_json(
            200, {"data": await self._workflows.upstreams(caller_request_of(request).caller)}
        )

    async def _view(self, status: int, incoming: CallerRequest, name: str) -> Response:
        return Response.of_json(status, await self._workflows.view(incoming.caller, name, incoming.headers))


def _constraints(given: list[_Constraint], policy: Policy) -> tuple[Constraint, ...]:
    if len(given) > MAX_CONSTRAINTS:
        raise wording.too_many_constraints(MAX_CONSTRAINTS)
    for number, each in enumerate(given):
        try:
            if problem := new_name_problem(compile_constraint(each.that), policy):
                raise ExpressionError(problem)
        except ExpressionError as error:
            raise Refusal(Code.BAD_REQUEST, f"Nothing was changed: constraints.{number}: {error}.") from None
    return tuple(
        Constraint(that=each.that, message=each.message or f"`{each.that}` must hold") for each in given
    )


def _plan(body: bytes, policy: Policy) -> bytes:
    """It is stored with the ledger's names for its upstreams, so that it outlasts any rename."""
    try:
        steps = json.loads(body, parse_float=_exact, parse_constant=_exact)["steps"]
        checked = plans.steps_in(orjson.dumps(steps))
        for written, step in zip(steps, checked, strict=True):
            if step.upstream in policy.renamed_upstreams:
                written["upstream"] = policy.recorded_upstream(step.upstream)
        return orjson.dumps(steps)
    except (PlanError, orjson.JSONEncodeError) as error:
        raise Refusal(Code.BAD_REQUEST, f"Nothing was changed: {str(error).rstrip('.')}.") from None


def _exact(written: str) -> float:
    """A step must send the amount that was written, not the nearest double."""
    number = float(written)
    with suppress(InvalidOperation):
        if isfinite(number) and Decimal(repr(number)) == Decimal(written):
            return number
    raise PlanError(f"the number {written[:40]} cannot be sent exactly; write it as a text")
