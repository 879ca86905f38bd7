"""The operator API's operations."""

from starlette.requests import Request

from onceward.admin.access import Access
from onceward.admin.forms import Decision, OperationFilter, page, read_filter, read_resolution
from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.model.states import State
from onceward.rules.operations.operators import Approve, Deny, Resolve
from onceward.wire.http.json_api import Handler, operation_in_path, read_model


class OperationsApi:
    def __init__(self, engine: Engine, access: Access) -> None:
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
