"""The operator API's operations."""

from starlette.requests import Request

from onceward.admin.access import OperatorAccess
from onceward.admin.forms import Decision, OperationFilter, WorkflowFilter, page, read_filter, read_resolution
from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.model.names import read_name
from onceward.model.states import State
from onceward.rules.display import views
from onceward.rules.operations.operators import Approve, Deny, Resolve
from onceward.rules.workflows.actions import Abort, Action, ApproveCommit, Lift, Migrate, Pause, Resume, Retry
from onceward.wire.http.json_api import Handler, name_in_path, operation_in_path, read_model
from onceward.wire.http.preferences import preferences_in


class OperationsApi:
    def __init__(self, engine: Engine, access: OperatorAccess) -> None:
        self._operations = engine.operations
        self._policy = engine.policy
        self._access = access

    def handlers(self) -> dict[str, Handler]:
        return {
            "GET /v1/operations": self._list,
            "GET /v1/operations/{id}": self._show,
            "POST /v1/operations/{id}/resolve": self._resolve,
            "POST /v1/operations/{id}/approve": self._handler(Approve),
            "POST /v1/operations/{id}/deny": self._handler(Deny),
        }

    async def _list(self, request: Request) -> Response:
        self._access.actor_of(request)
        wanted = read_filter(request, OperationFilter)
        ops, shown = await self._operations.search(wanted.searches(self._policy))
        return page(ops, shown, wanted.limit)

    async def _show(self, request: Request) -> Response:
        self._access.actor_of(request)
        return Response.of_json(200, await self._operations.view_with_events(operation_in_path(request)))

    async def _resolve(self, request: Request) -> Response:
        actor = self._access.actor_of(request)
        form, response = await read_resolution(request)
        resolve = Resolve(
            operation_in_path(request), actor, form.reason, State(form.outcome), response, form.attempts
        )
        return Response.of_json(200, await self._operations.decide(resolve))

    def _handler(self, kind: type[Approve | Deny]) -> Handler:
        async def decide(request: Request) -> Response:
            actor, form = self._access.actor_of(request), await read_model(request, Decision)
            return Response.of_json(
                200, await self._operations.decide(kind(operation_in_path(request), actor, form.reason))
            )

        return decide


# The operator API's workflows.

WORKFLOW_ACTIONS: dict[str, type[Action]] = {
    "abort": Abort,
    "pause": Pause,
    "resume": Resume,
    "retry": Retry,
    "approve": ApproveCommit,
    "migrate": Migrate,
    "lift": Lift,
}


class WorkflowsApi:
    def __init__(self, engine: Engine, access: OperatorAccess) -> None:
        self._engine = engine
        self._access = access

    def handlers(self) -> dict[str, Handler]:
        return {
            "GET /v1/workflows": self._list,
            "GET /v1/workflows/{id}": self._show,
            **{
                f"POST /v1/workflows/{{id}}/{name}": self._handler(action)
                for name, action in WORKFLOW_ACTIONS.items()
            },
        }

    async def _list(self, request: Request) -> Response:
        self._access.actor_of(request)
        wanted = read_filter(request, WorkflowFilter)
        policy = self._engine.policy
        workflows = await self._engine.workflows.search(wanted.search(policy))
        return page(
            workflows,
            [policy.with_shown_names(views.workflow_view(each)) for each in workflows],
            wanted.limit,
        )

    async def _show(self, request: Request) -> Response:
        self._access.actor_of(request)
        caller, name = await self._caller(request), name_in_path(request)
        return Response.of_json(200, await self._engine.workflows.view_with_events(caller, name))

    def _handler(self, kind: type[Action]) -> Handler:
        async def act(request: Request) -> Response:
            actor, name = self._access.actor_of(request), name_in_path(request)
            reason = (await read_model(request, Decision)).reason
            wait_s = preferences_in(request.headers.get("prefer", "")).wait_s or 0
            workflows, caller = self._engine.workflows, await self._caller(request)
            await workflows.act(kind(self._engine.policy, caller, name, actor, reason), wait_s)
            return Response.of_json(200, await workflows.view(caller, name))

        return act

    async def _caller(self, request: Request) -> str:
        given = request.query_params.get("caller")
        caller = given and read_name(given.encode(), "`caller`")
        return await self._engine.workflows.owner_of(name_in_path(request), caller)
