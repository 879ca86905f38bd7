"""The operator API, under `/v1`: listing operations and workflows, showing one, and acting on one.

Each route is declared once, with its handler and with what `/openapi.json` says about it. A handler checks
the token, reads its input with a model from `forms`, and leaves the decision to the engine.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from starlette.requests import Request

from onceward.admin.forms import (
    BulkDecision,
    BulkResolution,
    ChangeFilter,
    Decision,
    OperationDecision,
    OperationFilter,
    Resolution,
    WorkflowFilter,
    next_cursor,
    read_query,
    read_resolution,
)
from onceward.admin.openapi import ApiRoute
from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.model.names import read_name
from onceward.model.records import Operation, Workflow
from onceward.model.states import State
from onceward.rules.display import views
from onceward.rules.operations.operators import Approve, Deny, Resolve
from onceward.rules.workflows.actions import Abort, Action, ApproveCommit, Lift, Migrate, Pause, Resume, Retry
from onceward.wire.http.json_api import name_in_path, operation_in_path, read_model
from onceward.wire.http.preferences import preferences_in

WORKFLOW_ACTIONS: dict[str, tuple[type[Action], str]] = {
    "abort": (Abort, "Undo the effects of a workflow and of its descendants"),
    "pause": (Pause, "Stop a workflow's new and queued writes"),
    "resume": (Resume, "Let a paused workflow write again"),
    "retry": (Retry, "Try a failed commit or abort again"),
    "approve": (ApproveCommit, "Approve a workflow's commit"),
    "migrate": (Migrate, "Give a workflow's operations the current policy's probes, undos and confirms"),
    "lift": (Lift, "Remove the restrictions on a workflow"),
}
"""Each action's command and summary, under the last segment of its path."""


class OperatorApi:
    def __init__(self, engine: Engine, authorize: Callable[[Request], str]) -> None:
        """`authorize` returns the actor for the audit trail, or raises a `Refusal`."""
        self._engine = engine
        self._authorize = authorize

    def routes(self) -> list[ApiRoute]:
        return [*self._operation_routes(), *self._workflow_routes()]

    def _operation_routes(self) -> list[ApiRoute]:
        on_one_operation = partial(ApiRoute, parameters=("OperationId",), response="Operation")
        on_several = partial(ApiRoute, body=BulkDecision, response="DecisionResults")
        return [
            ApiRoute(
                "GET /v1/operations",
                self._list_operations,
                "listOperations",
                "List operations, the newest first",
                query=OperationFilter,
                response="OperationPage",
            ),
            ApiRoute(
                "GET /v1/changes",
                self._list_changes,
                "listChanges",
                "List the ids of the operations that are new or have changed",
                query=ChangeFilter,
                response="ChangePage",
            ),
            on_one_operation(
                "GET /v1/operations/{id}",
                self._show_operation,
                "getOperation",
                "Show an operation, with its events",
            ),
            on_one_operation(
                "POST /v1/operations/{id}/resolve",
                self._resolve,
                "resolveOperation",
                "Record an outcome that a person has established",
                body=Resolution,
            ),
            on_one_operation(
                "POST /v1/operations/{id}/approve",
                partial(self._approve_or_deny, Approve),
                "approveOperation",
                "Let a write that awaits approval be sent",
                body=OperationDecision,
            ),
            on_one_operation(
                "POST /v1/operations/{id}/deny",
                partial(self._approve_or_deny, Deny),
                "denyOperation",
                "Cancel a write that has not been sent",
                body=OperationDecision,
            ),
            on_several(
                "POST /v1/operations/resolve",
                self._resolve_each,
                "resolveOperations",
                "Record the same outcome for several operations",
                body=BulkResolution,
            ),
            on_several(
                "POST /v1/operations/approve",
                partial(self._approve_or_deny_each, Approve),
                "approveOperations",
                "Approve several writes",
            ),
            on_several(
                "POST /v1/operations/deny",
                partial(self._approve_or_deny_each, Deny),
                "denyOperations",
                "Cancel several writes that have not been sent",
            ),
        ]

    def _workflow_routes(self) -> list[ApiRoute]:
        return [
            ApiRoute(
                "GET /v1/workflows",
                self._list_workflows,
                "listWorkflows",
                "List workflows, the newest first",
                query=WorkflowFilter,
                response="WorkflowPage",
            ),
            ApiRoute(
                "GET /v1/workflows/{id}",
                self._show_workflow,
                "getWorkflow",
                "Show a workflow, with its events",
                parameters=("WorkflowName", "Caller", "OperationsCursor"),
                response="Workflow",
            ),
            *(
                ApiRoute(
                    f"POST /v1/workflows/{{id}}/{name}",
                    partial(self._act_on_workflow, command),
                    f"{name}Workflow",
                    summary,
                    parameters=("WorkflowName", "Caller", "Prefer"),
                    body=Decision,
                    response="Workflow",
                )
                for name, (command, summary) in WORKFLOW_ACTIONS.items()
            ),
        ]

    async def _list_operations(self, request: Request) -> Response:
        self._authorize(request)
        query = read_query(request, OperationFilter)
        ops = await self._engine.operations.search(query.searches(self._engine.policy))
        op_views = await self._engine.operations.list_views(ops)
        return _page_response(ops, op_views, query.limit)

    async def _list_changes(self, request: Request) -> Response:
        self._authorize(request)
        ids, position = await self._engine.operations.changed_after(read_query(request, ChangeFilter).after)
        return Response.of_json(200, {"data": ids, "next": position})

    async def _show_operation(self, request: Request) -> Response:
        self._authorize(request)
        view = await self._engine.operations.view_with_events(operation_in_path(request))
        return Response.of_json(200, view)

    async def _resolve(self, request: Request) -> Response:
        actor = self._authorize(request)
        form, response = await read_resolution(request)
        resolve = Resolve(
            operation_in_path(request),
            form.actor(actor),
            form.reason,
            State(form.outcome),
            response,
            form.attempts,
            seen=form.revision,
        )
        return Response.of_json(200, await self._engine.operations.decide(resolve))

    async def _approve_or_deny(self, command: type[Approve | Deny], request: Request) -> Response:
        actor = self._authorize(request)
        form = await read_model(request, OperationDecision)
        decision = command(operation_in_path(request), form.actor(actor), form.reason, seen=form.revision)
        return Response.of_json(200, await self._engine.operations.decide(decision))

    async def _resolve_each(self, request: Request) -> Response:
        operator = self._authorize(request)
        form = await read_model(request, BulkResolution)
        actor, outcome = form.actor(operator), State(form.outcome)
        decisions = [
            Resolve(item.id, actor, form.reason, outcome, None, item.attempts, seen=item.revision)
            for item in form.items
        ]
        return Response.of_json(200, {"data": await self._engine.operations.decide_each(decisions)})

    async def _approve_or_deny_each(self, command: type[Approve | Deny], request: Request) -> Response:
        actor = self._authorize(request)
        form = await read_model(request, BulkDecision)
        decisions = [
            command(item.id, form.actor(actor), form.reason, seen=item.revision) for item in form.items
        ]
        return Response.of_json(200, {"data": await self._engine.operations.decide_each(decisions)})

    async def _list_workflows(self, request: Request) -> Response:
        self._authorize(request)
        query, policy = read_query(request, WorkflowFilter), self._engine.policy
        workflows = await self._engine.workflows.search(query.search(policy))
        workflow_views = [policy.with_shown_names(views.workflow_view(each)) for each in workflows]
        return _page_response(workflows, workflow_views, query.limit)

    async def _show_workflow(self, request: Request) -> Response:
        self._authorize(request)
        caller, name = await self._workflow_owner(request), name_in_path(request)
        cursor = request.query_params.get("cursor") or None
        return Response.of_json(200, await self._engine.workflows.view_with_events(caller, name, cursor))

    async def _act_on_workflow(self, command: type[Action], request: Request) -> Response:
        actor = self._authorize(request)
        name = name_in_path(request)
        form = await read_model(request, Decision)
        wait_s = preferences_in(request.headers.get("prefer", "")).wait_s or 0
        caller = await self._workflow_owner(request)
        workflows = self._engine.workflows
        await workflows.act(
            command(self._engine.policy, caller, name, form.actor(actor), form.reason), wait_s
        )
        return Response.of_json(200, await workflows.view(caller, name))

    async def _workflow_owner(self, request: Request) -> str:
        """Return the caller whose workflow the path names. `?caller=` is needed if several have that name."""
        given = request.query_params.get("caller")
        caller = given and read_name(given.encode(), "`caller`")
        return await self._engine.workflows.owner_of(name_in_path(request), caller)


def _page_response(
    records: Sequence[Operation | Workflow], record_views: list[dict[str, Any]], limit: int
) -> Response:
    return Response.of_json(200, {"data": record_views, "next": next_cursor(records, limit)})
