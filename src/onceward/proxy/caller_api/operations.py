"""Builds the caller API, and serves its endpoints for operations.

With these a caller looks up one of its own operations, fetches the stored response, or has the upstream
probed. The two lookups first wait for the operation to settle if the request has `Prefer: wait`.
"""

from starlette.requests import Request
from starlette.types import ASGIApp

from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.proxy.caller_api.functions import FunctionApi
from onceward.proxy.caller_api.workflows import WorkflowApi
from onceward.proxy.caller_request import caller_request_of
from onceward.proxy.responses import ResponseRewriter, operation_headers
from onceward.rules import wording
from onceward.wire.http.json_api import json_api, operation_in_path

ROOT = "/_onceward"


def operation_url(operation_id: str) -> str:
    return f"{ROOT}/v1/operations/{operation_id}"


def caller_api(engine: Engine) -> ASGIApp:
    """Return the ASGI application of the whole caller API, including those for workflows and functions."""
    operations = engine.operations

    async def show(request: Request) -> Response:
        caller_request = caller_request_of(request)
        wait_s = caller_request.preferences.wait_s or 0
        await operations.wait_until_settled(operation_in_path(request), caller_request.api_caller, wait_s)
        return Response.of_json(
            200, await operations.view(operation_in_path(request), caller_request.api_caller)
        )

    async def stored_response(request: Request) -> Response:
        caller_request = caller_request_of(request)
        wait_s = caller_request.preferences.wait_s or 0
        await operations.wait_until_settled(operation_in_path(request), caller_request.api_caller, wait_s)
        op, response = await operations.response(operation_in_path(request), caller_request.api_caller)
        rewriter = ResponseRewriter(caller_request.headers, engine.policy.limits.response)
        response, too_long_to_hold = rewriter.rewrite_whole(
            response, operation_headers(op.id, op.state, replayed=True)
        )
        if too_long_to_hold:
            raise wording.result_unavailable(op)
        return response

    async def verify(request: Request) -> Response:
        return Response.of_json(
            200, await operations.verify(operation_in_path(request), caller_request_of(request).api_caller)
        )

    return json_api(
        FunctionApi(engine).handlers(f"{ROOT}/v1")
        | {
            f"GET {ROOT}/v1/operations/{{id}}": show,
            f"GET {ROOT}/v1/operations/{{id}}/response": stored_response,
            f"POST {ROOT}/v1/operations/{{id}}/verify": verify,
        }
        | WorkflowApi(engine).handlers(f"{ROOT}/v1")
    )
