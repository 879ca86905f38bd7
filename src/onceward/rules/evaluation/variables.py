"""The variables that a policy's expressions can read, such as `args`, `op`, `workflow` and `response`.

Some of them need a body to be parsed, or more rows from the ledger. So each variable, and each costly member
of one, is a function that is called only if an expression reads it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from onceward.model.messages import Response, header
from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply
from onceward.model.snapshot import BY_WORKFLOW, PAYLOAD, WORKFLOW, Snapshot
from onceward.policy.expressions import ExpressionError
from onceward.policy.schema import Limits
from onceward.rules.arguments import read_arguments, read_json
from onceward.rules.display.views import operation_summary
from onceward.rules.identity import credentials
from onceward.rules.identity.calls import Read
from onceward.rules.payloads import request_if_kept
from onceward.rules.protocols.bodies import decoded_body

MAX_OPERATIONS = 1000
"""An expression that reads `workflow.operations` costs time for each of them, on every call."""
MAX_OPERATIONS_AT_COMMIT = 10_000
"""A commit's invariants are checked only once, so they may read more."""
MAX_OPERATIONS_BYTES = 16 * 1024 * 1024


class LazyVariables:
    """Named variables, each given as a function that computes it. Call this with a name to get the value."""

    def __init__(self, **sources: Callable[[], object]) -> None:
        self._sources = sources

    def __call__(self, name: str) -> object:
        return self._sources[name]()

    def plus(self, **sources: Callable[[], object]) -> "LazyVariables":
        """Return a copy with these variables added or replaced."""
        return LazyVariables(**self._sources | sources)


def for_operation(
    snapshot: Snapshot,
    op: Operation,
    fields: Callable[[str], object],
    params: dict[str, str],
    before: Callable[[], Response | None],
    limits: Limits,
) -> LazyVariables:
    """Return the variables for an expression about an operation.

    `fields` gives the value of `args` or `graphql` by name. `params` are the parameters in the route's path,
    and `before` gives the response to the route's `before` check.
    """
    return LazyVariables(
        args=lambda: fields("args"),
        graphql=lambda: fields("graphql"),
        path=lambda: params,
        op=lambda: {
            "id": op.id,
            "step": op.step,
            "created_at": int(op.created_at),
            "upstream": op.upstream,
            "route": op.route,
            "method": op.method,
            "path": op.path,
        },
        workflow=workflow_variable(snapshot, op.workflow_id, op.workflow, limits),
        before=stored_response_variable(before, "before", limits),
    )


def for_read(snapshot: Snapshot, read: Read) -> LazyVariables:
    """Return the variables for an expression about a read. A read has no operation, so `op` has no id."""
    call = read.call
    return LazyVariables(
        args=lambda: call.expression_variable("args"),
        graphql=lambda: call.expression_variable("graphql"),
        path=lambda: read.match.params,
        op=lambda: {
            "step": read.names.step,
            "upstream": call.location.upstream.name,
            "route": read.match.route.name,
            "method": call.request.method,
            "path": call.location.path,
        },
        workflow=workflow_variable(snapshot, read.workflow_id, read.names.workflow, call.limits),
    )


def workflow_variable(
    snapshot: Snapshot, workflow_id: str, name: str | None, limits: Limits, most: int = MAX_OPERATIONS
) -> Callable[[], object]:
    """Return the function that computes `workflow`. Its `operations` fail past `most` of them."""
    return lambda: {
        "id": name,
        "operations": lambda: _operations_variable(snapshot, workflow_id, limits, most),
    }


def stored_response_variable(
    response: Callable[[], Response | None], name: str, limits: Limits
) -> Callable[[], object]:
    """Return the function that computes the variable `name` from a stored response.

    That function raises `ExpressionError` if the response is not in the ledger.
    """

    def source() -> object:
        if (found := response()) is None:
            raise ExpressionError(f"`{name}` was not kept, or has expired")
        return response_value(found, limits)

    return source


def reply_variable(reply: Reply, limits: Limits) -> Callable[[], object]:
    """Return the function that computes `response` or `reply` from a reply that has just arrived."""

    def source() -> object:
        if reply.response is None:
            raise ExpressionError("there is no response")
        return response_value(reply.response, limits, whole=reply.rest is None)

    return source


def response_value(response: Response, limits: Limits, *, whole: bool = True) -> dict[str, object]:
    """Return a response as expressions see it. The body is decoded and parsed only if it is read.

    If the response is not `whole`, reading its body raises `ExpressionError`.
    """

    @cache
    def content() -> bytes:
        if not whole:
            raise ExpressionError("the body is longer than limits.response")
        try:
            return decoded_body(response, limits)
        except ValueError as error:
            raise ExpressionError(f"the body cannot be decoded: {error}") from None

    def parsed() -> object:
        try:
            return read_json(content(), limits) if content().strip() else None
        except ValueError as error:
            raise ExpressionError(f"the body cannot be read as JSON: {error}") from None

    return {
        "status": response.status,
        "headers": lambda: {name: header(response.headers, name) for name, _ in response.headers},
        "text": lambda: content().decode(errors="replace"),
        "body": parsed,
        "content": content,
    }


def _operations_variable(
    snapshot: Snapshot, workflow_id: str, limits: Limits, most: int
) -> list[dict[str, Any]]:
    """Return `workflow.operations`: all of them in order, each with its stored arguments unredacted."""
    workflow = snapshot.get(WORKFLOW, workflow_id)
    if workflow and workflow.operations > most:
        raise ExpressionError(f"`workflow.operations` is limited to workflows of {most} calls")
    snapshot.scan(workflow.operations if workflow else 0)
    ops = sorted(snapshot.find(BY_WORKFLOW, workflow_id), key=lambda op: op.position)
    if sum(op.request_bytes for op in ops) > MAX_OPERATIONS_BYTES:
        raise ExpressionError(
            f"`workflow.operations` is limited to workflows whose requests have {MAX_OPERATIONS_BYTES} bytes"
        )
    snapshot.require([(PAYLOAD, op.request_payload) for op in ops])
    return [operation_summary(op, _stored_args(snapshot, op, limits)) for op in ops]


def _stored_args(snapshot: Snapshot, op: Operation, limits: Limits) -> object:
    """Return the operation's `args`, or None if its request has expired or cannot be read.

    Withheld query parameters are dropped. An expression that reads one then fails, and does not mistake the
    mark for the value.
    """
    request = request_if_kept(snapshot, op)
    if request is None:
        return None
    try:
        return read_arguments(
            replace(request, query=credentials.restore_query_secrets(request.query, [])), limits
        ).fields
    except Refusal:
        return None
