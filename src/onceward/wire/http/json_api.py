"""What the caller API and the operator API have in common: routing, input validation and errors.

A handler takes a Starlette request and returns Onceward's own `Response`, or raises a `Refusal`. Refusals,
unknown paths and an unavailable ledger all reach the client as problem documents.
"""

import re
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar
from urllib.parse import unquote_to_bytes

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from onceward.model.ledger_errors import Conflict, LedgerUnavailable, Rejected
from onceward.model.messages import Response
from onceward.model.names import read_name
from onceward.model.refusals import Code, Refusal, no_such_operation
from onceward.model.states import Effect
from onceward.wire.http.asgi import Body, headers_of, respond
from onceward.wire.http.problems import problem

BODY_BYTES = 1024 * 1024

Handler = Callable[[Request], Awaitable[Response]]
Model = TypeVar("Model", bound=BaseModel)
Reason = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")]
"""Free text that explains an action. It may not hold NUL, which Postgres cannot store."""

OPERATION_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Form(BaseModel):
    """The base class for the input of a request. Unknown members are refused."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def json_api(handlers: dict[str, Handler]) -> ASGIApp:
    """Return an ASGI application that serves these handlers. Each key has the form `METHOD /path`."""
    routes = [
        (method, compile_path(path)[0], handler)
        for pattern, handler in handlers.items()
        for method, path in [pattern.split()]
    ]

    def handle(scope: Scope, receive: Receive) -> Awaitable[Response]:
        wanted = "GET" if scope["method"] == "HEAD" else scope["method"]
        for method, path, handler in routes:
            if method == wanted and (found := path.fullmatch(scope["path"])):
                scope["path_params"] = found.groupdict()
                return handler(Request(scope, receive))
        raise Refusal(Code.NOT_FOUND, f"The API has no {scope['method']} at this path.")

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await handle(scope, receive)
        except (Refusal, LedgerUnavailable, Conflict, Rejected, ClientDisconnect) as error:
            response = problem(_as_refusal(error), headers_of(scope))
        await respond(send, response)

    return app


async def read_body(request: Request) -> bytes:
    """Return a request's body, refusing one that is longer than `BODY_BYTES`."""
    return await Body(request.receive, headers_of(request.scope)).whole(BODY_BYTES, "the API's limit")


async def read_model(request: Request, model: type[Model]) -> Model:
    """Parse a request's JSON body into a model, or refuse it. An empty body counts as `{}`."""
    body = await read_body(request)
    try:
        return model.model_validate_json(body or b"{}")
    except ValidationError as error:
        raise bad_input(error) from None


def bad_input(error: ValidationError) -> Refusal:
    """Return a `bad_request` refusal that names the first invalid field and says what is wrong with it."""
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"])) or "the body"
    return Refusal(
        Code.BAD_REQUEST, f"Nothing was changed: {place}: {first['msg'].removeprefix('Value error, ')}."
    )


def name_in_path(request: Request) -> str:
    """Return the workflow's name from the `{id}` part of the path.

    Paths are routed while they are still percent-encoded, so that a name may hold a slash.
    """
    return read_name(unquote_to_bytes(request.path_params["id"].encode("latin-1")), "A workflow's name")


def operation_in_path(request: Request) -> str:
    """Return the operation's id from the `{id}` part of the path. Anything but a UUID is `not_found`."""
    operation: str = request.path_params["id"].lower()
    if not OPERATION_ID.fullmatch(operation):
        raise no_such_operation()
    return operation


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case LedgerUnavailable() | Conflict():
            message = "Onceward cannot reach its ledger. It is safe to ask again later."
            return Refusal(Code.LEDGER_UNAVAILABLE, message, effect=Effect.UNKNOWN, retry_after_s=2)
    return Refusal(Code.BAD_REQUEST, str(error) or "The request was cut off.")
