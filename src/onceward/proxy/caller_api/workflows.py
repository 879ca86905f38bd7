"""The caller API's endpoints for workflows: show or define one, and run, commit, abort or pause it.

A handler validates the request's body, gives the engine an `Action`, and answers with a view of the workflow.
The list of the upstreams that a caller may use is served here too.
"""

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
from onceward.wire.http.json_api import Form, Handler, Reason, bad_input, name_in_path, read_body, read_model

DEFAULT_WAIT_S = 30
"""How long a run, a commit or an abort waits for its goal, unless the request has `Prefer: wait`."""

_GOAL_STATES: dict[type[Action], WorkflowState] = {
    Run: WorkflowState.COMMITTED,
    Commit: WorkflowState.COMMITTED,
    Abort: WorkflowState.COMPENSATED,
}
"""The state in which each action should leave the workflow. A pause has nothing to wait for."""


class _ConstraintForm(Form):
    that: str
    message: Annotated[Reason, Field(max_length=500)] = ""


class _DefinitionForm(Form):
    parent: str | None = None
    deadline: str | None = None
    on_deadline: Literal["abort", "review"] | None = None
    reversible_only: bool | None = None
    constraints: list[_ConstraintForm] = Field(default_factory=list)
    steps: Any = None
    """Only the presence of a plan is read from here. `_checked_plan` parses it, keeping numbers exact."""


class _ActionForm(Form):
    reason: Reason = ""


class WorkflowApi:
    def __init__(self, engine: Engine) -> None:
        self._workflows = engine.workflows
        self._policy = engine.policy

    def handlers(self, root: str) -> dict[str, Handler]:
        """Return the handlers by `METHOD /path`, as `json_api` takes them."""
        actions = {"run": Run, "commit": Commit, "abort": Abort, "pause": Pause}
        return {
            f"GET {root}/workflows/{{id}}": self._show,
            f"PUT {root}/workflows/{{id}}": self._define,
            **{
                f"POST {root}/workflows/{{id}}/{name}": self._handler_for(action)
                for name, action in actions.items()
            },
            f"GET {root}/upstreams": self._upstreams,
        }

    async def _show(self, request: Request) -> Response:
        cursor = request.query_params.get("cursor") or None
        return await self._view(200, caller_request_of(request), name_in_path(request), cursor)

    async def _define(self, request: Request) -> Response:
        caller_request, name = caller_request_of(request), name_in_path(request)
        body = await read_body(request)
        try:
            form = _DefinitionForm.model_validate_json(body or b"{}")
        except ValidationError as error:
            raise bad_input(error) from None
        define = Define(
            self._policy,
            caller_request.caller,
            name,
            parent=None if form.parent is None else read_name(form.parent.encode(), "`parent`"),
            deadline_at=None if form.deadline is None else read_time(form.deadline, "`deadline`"),
            on_deadline=form.on_deadline,
            reversible_only=form.reversible_only,
            constraints=_checked_constraints(form.constraints, self._policy),
            plan=None if form.steps is None else _checked_plan(body, self._policy),
        )
        await self._workflows.act(define, wait_s=0)
        return await self._view(200, caller_request, name)

    def _handler_for(self, action_type: type[Action]) -> Handler:
        """Return the handler for one action.

        It answers 200 once the workflow has reached the action's goal, and 202 if the workflow is still on
        its way when the wait ends. If the workflow has stopped short of the goal, the request is refused.
        """
        goal = _GOAL_STATES.get(action_type)

        async def act(request: Request) -> Response:
            caller_request, name = caller_request_of(request), name_in_path(request)
            preferences = caller_request.preferences
            wait_s = DEFAULT_WAIT_S if preferences.wait_s is None else preferences.wait_s
            action = action_type(
                self._policy,
                caller_request.caller,
                name,
                reason=(await read_model(request, _ActionForm)).reason,
            )
            if isinstance(action, Run):
                action.subject = caller_request.options().subject
            workflow = await self._workflows.act(action, wait_s if goal else 0)
            if goal is None or workflow.state is goal:
                return await self._view(200, caller_request, name)
            if is_moving(workflow):
                return await self._view(202, caller_request, name)
            raise wording.workflow_in_wrong_state(workflow, f"so it is not {goal}")

        return act

    async def _upstreams(self, request: Request) -> Response:
        return Response.of_json(
            200, {"data": await self._workflows.upstreams(caller_request_of(request).caller)}
        )

    async def _view(
        self, status: int, caller_request: CallerRequest, name: str, cursor: str | None = None
    ) -> Response:
        view = await self._workflows.view(caller_request.caller, name, caller_request.headers, cursor)
        return Response.of_json(status, view)


def _checked_constraints(given: list[_ConstraintForm], policy: Policy) -> tuple[Constraint, ...]:
    """Return the constraints as they are stored. Refuses too many, or one with an invalid expression."""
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


def _checked_plan(body: bytes, policy: Policy) -> bytes:
    """Validate the `steps` in a request's body, and return them as the JSON that is stored.

    The stored plan has the ledger's names for its upstreams, so that it still works after a rename.
    """
    try:
        steps = json.loads(body, parse_float=_exact_float, parse_constant=_exact_float)["steps"]
        checked = plans.steps_in(orjson.dumps(steps))
        for written, step in zip(steps, checked, strict=True):
            if step.upstream in policy.renamed_upstreams:
                written["upstream"] = policy.recorded_upstream(step.upstream)
        return orjson.dumps(steps)
    except (PlanError, orjson.JSONEncodeError) as error:
        raise Refusal(Code.BAD_REQUEST, f"Nothing was changed: {str(error).rstrip('.')}.") from None


def _exact_float(written: str) -> float:
    """Parse a JSON number, refusing one that a float would round: a step must send the amount as written."""
    number = float(written)
    with suppress(InvalidOperation):
        if isfinite(number) and Decimal(repr(number)) == Decimal(written):
            return number
    raise PlanError(f"the number {written[:40]} cannot be sent exactly; write it as a text")
