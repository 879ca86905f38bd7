"""The mock's requests and responses.

This file reads a request's parameters from its query, JSON or form, validates them, and builds the JSON
responses and the Stripe-shaped errors that the mock answers with.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from email.utils import formatdate
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import orjson
from pydantic import TypeAdapter, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from onceward.model.messages import media_type
from onceward.wire import codings
from onceward.wire.http.asgi import Body, headers_of

_T = TypeVar("_T")

MAX_BODY_BYTES = 1024 * 1024

_DECODED_CODINGS = ("gzip", "deflate", "br", "zstd")
"""A body with any other `Content-Encoding` is read as it is."""
_BRACKETED_NAME = re.compile(r"([^\[\]]+)\[([^\[\]]+)\]")
_STATUS_AND_TYPE_BY_CODE = {
    "body_invalid": (400, "invalid_request_error"),
    "parameter_invalid": (400, "invalid_request_error"),
    "charge_already_captured": (400, "invalid_request_error"),
    "charge_already_voided": (400, "invalid_request_error"),
    "charge_not_captured": (400, "invalid_request_error"),
    "charge_failed": (400, "invalid_request_error"),
    "idempotency_key_mismatch": (400, "idempotency_error"),
    "card_declined": (402, "card_error"),
    "resource_missing": (404, "invalid_request_error"),
    "idempotency_key_in_use": (409, "idempotency_error"),
    "body_too_large": (413, "invalid_request_error"),
    "rate_limit": (429, "invalid_request_error"),
    "internal_error": (500, "api_error"),
}


class ApiError(Exception):
    """An error that the mock answers with. Its `code` decides its HTTP status and its `type`."""

    def __init__(self, code: str, message: str, **details: str) -> None:
        super().__init__(message)
        self.status, kind = _STATUS_AND_TYPE_BY_CODE[code]
        self.body: dict[str, Any] = {"error": {"type": kind, "code": code, "message": message, **details}}

    def response(self, headers: Mapping[str, str] | None = None) -> Response:
        return json_response(self.body, self.status, headers)


@dataclass
class ApiRequest:
    """One request to the payment API."""

    method: str
    path: str
    idempotency_key: str | None
    object_id: str
    """The `{id}` in the path, or an empty string if the route has none."""
    body: bytes = b""
    params: dict[str, Any] = field(default_factory=dict)
    body_error: ApiError | None = None
    """Why the body could not be read. The error is answered later, so that the request is still counted."""
    customer: str | None = None
    """The customer that the request is counted under, and that a fault rule's `match` is compared with."""
    list_lag_s: float = 0
    """A list leaves out the objects that are younger than this. The `lagging_list` fault sets it."""


def json_response(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    headers = {**(headers or {}), "Date": formatdate(usegmt=True)}
    return Response(json.dumps(content), status, headers, media_type="application/json; charset=utf-8")


async def read_request(incoming: Request) -> ApiRequest:
    """Read a request to the payment API. A bad body raises nothing, and is noted in `body_error`."""
    request = ApiRequest(
        incoming.method,
        incoming.scope["path"],
        idempotency_key=incoming.headers.get("idempotency-key") or None,
        object_id=incoming.path_params.get("id", ""),
    )
    try:
        request.body = await read_body(incoming)
        if incoming.method == "GET":
            request.params = read_query(incoming)
        elif media_type(incoming.headers.get("content-type", "")).endswith("json"):
            request.params = parse_json(request.body)
        else:
            request.params = _parse_form(request.body)
    except ApiError as error:
        request.body_error = error
    return request


def read_query(incoming: Request) -> dict[str, str]:
    """Return the query's parameters. A parameter that is repeated keeps its first value."""
    query = incoming.query_params
    return {name: query.getlist(name)[0] for name in query}


async def read_body(incoming: Request) -> bytes:
    """Return the whole body, decompressed. Raises ApiError if it is too large, cut short or corrupt."""
    coding = incoming.headers.get("content-encoding", "").lower()
    try:
        body = await Body(incoming.receive, headers_of(incoming.scope)).within(MAX_BODY_BYTES)
        if body is None:
            raise codings.ContentTooLong
        return codings.decode(body, coding, MAX_BODY_BYTES) if coding in _DECODED_CODINGS else body
    except codings.ContentTooLong:
        raise ApiError("body_too_large", f"The body is over {MAX_BODY_BYTES} bytes.") from None
    except (ClientDisconnect, codings.Undecodable):
        raise ApiError("body_invalid", "The body was cut short, or is not in its stated encoding.") from None


def parse_json(body: bytes) -> dict[str, Any]:
    """Return the JSON object in a body. An empty body counts as `{}`. Raises ApiError."""
    try:
        params = orjson.loads(body or b"{}")
        orjson.dumps(params)  # This refuses nesting so deep that comparing it would overflow the stack.
    except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
        raise ApiError("body_invalid", f"The body is not usable JSON: {error}.") from None
    if not isinstance(params, dict):
        raise ApiError("body_invalid", "The body must be a JSON object.")
    return params


def validate_params(schema: TypeAdapter[_T], params: object) -> _T:
    """Return the parameters as the schema's type, or raise an ApiError that names the first bad one."""
    try:
        return schema.validate_python(params)
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"])) or "request"
        raise ApiError("parameter_invalid", f"Invalid {name}: {first['msg']}.", param=name) from None


def _parse_form(body: bytes) -> dict[str, Any]:
    try:
        return _nest_bracketed_names(parse_qsl(body.decode(), keep_blank_values=True, errors="strict"))
    except UnicodeDecodeError:
        raise ApiError("body_invalid", "The form is not UTF-8.") from None


def _nest_bracketed_names(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Turn `metadata[op]=1` into `{"metadata": {"op": "1"}}`. No parameter is deeper than that."""
    plain: dict[str, str] = {}
    groups: dict[str, dict[str, str]] = {}
    for name, value in pairs:
        if bracketed := _BRACKETED_NAME.fullmatch(name):
            groups.setdefault(bracketed[1], {})[bracketed[2]] = value
        else:
            plain[name] = value
    return {**plain, **groups}
