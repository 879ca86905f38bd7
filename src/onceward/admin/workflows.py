"""The operator API's workflows."""

from starlette.requests import Request

from onceward.admin.access import Access
from onceward.admin.forms import Decision, WorkflowFilter, page, read_filter
from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.model.names import read_name
from onceward.rules.display import views
from onceward.rules.workflows.actions import Abort, Action, ApproveCommit, Lift, Migrate, Pause, Resume, Retry
from onceward.wire.http.json_api import Handler, name_in_path, read_model
from onceward.wire.http.preferences import preferences_in

ACTIONS: dict[str, type[Action]] = {
    "abort": Abort,
    "pause": Pause,
    "resume": Resume,
    "retry": Retry,
    "approve": ApproveCommit,
    "migrate": Migrate,
    "lift": Lift,
}


class WorkflowsApi:
    def __init__(self, engine: Engine, access: Access) -> None:
        self._engine = engine
        self._access = access

    def handlers(self) -> dict[str, Handler]:
        return {
            "GET /v1/workflows": self._list,
            "GET /v1/workflows/{id}": self._show,
            **{
                f"POST /v1/workflows/{{id}}/{name}": self._handler(action) for name, action in ACTIONS.items()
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
