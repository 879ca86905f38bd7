"""Reads a request's parameters, from JSON, a form or the query, and checks them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import orjson
from aiohttp import web
from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")

MAX_BODY_BYTES = 1024 * 1024
_BRACKETED = re.compile(r"([^\[\]]+)\[([^\[\]]+)\]")


@dataclass
class ApiRequest:
    """One request to the payment API. One that is unreadable is still a call, so that it is counted."""

    method: str
    path: str
    key: str | None
    object_id: str
    body: bytes = b""
    params: dict[str, Any] = field(default_factory=dict)
    unreadable: "ApiError | None" = None
    customer: str | None = None
    lag_s: float = 0


async def read_request(request: web.Request) -> ApiRequest:
    key = request.headers.get("Idempotency-Key") or None
    call = ApiRequest(request.method, request.path, key, request.match_info.get("id", ""))
    try:
        call.body = await read_body(request)
        if request.method == "GET":
            call.params = dict(request.query)
        elif request.content_type.endswith("json"):
            call.params = parse_json(call.body)
        else:
            call.params = _parse_form(call.body)
    except ApiError as error:
        call.unreadable = error
    return call


async def read_body(request: web.Request) -> bytes:
    try:
        return await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise ApiError("body_too_large", f"The body is over {MAX_BODY_BYTES} bytes.") from None
    except (ConnectionError, web.RequestPayloadError):
        # Otherwise aiohttp tries to drain the broken body, and logs a traceback.
        request.content.feed_eof()
        request.protocol.close()
        raise ApiError("body_invalid", "The body was cut short, or is not in its stated encoding.") from None


def parse_json(body: bytes) -> dict[str, Any]:
    try:
        params = orjson.loads(body or b"{}")
        orjson.dumps(params)  # refuses nesting so deep that comparing it would overflow the stack
    except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
        raise ApiError("body_invalid", f"The body is not usable JSON: {error}.") from None
    if not isinstance(params, dict):
        raise ApiError("body_invalid", "The body must be a JSON object.")
    return params


def validate_params(schema: TypeAdapter[T], params: object) -> T:
    try:
        return schema.validate_python(params)
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"])) or "request"
        raise ApiError("parameter_invalid", f"Invalid {name}: {first['msg']}.", param=name) from None


def _parse_form(body: bytes) -> dict[str, Any]:
    try:
        return _nested(parse_qsl(body.decode(), keep_blank_values=True, errors="strict"))
    except UnicodeDecodeError:
        raise ApiError("body_invalid", "The form is not UTF-8.") from None


def _nested(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Turn `metadata[op]=1` into `{"metadata": {"op": "1"}}`. No parameter is deeper than that."""
    plain: dict[str, str] = {}
    groups: dict[str, dict[str, str]] = {}
    for name, value in pairs:
        if bracketed := _BRACKETED.fullmatch(name):
            groups.setdefault(bracketed[1], {})[bracketed[2]] = value
        else:
            plain[name] = value
    return {**plain, **groups}


_STATUS_AND_TYPE = {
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
    def __init__(self, code: str, message: str, **details: str) -> None:
        super().__init__(message)
        self.status, kind = _STATUS_AND_TYPE[code]
        self.body: dict[str, Any] = {"error": {"type": kind, "code": code, "message": message, **details}}

    def response(self, headers: dict[str, str] | None = None) -> web.Response:
        return web.json_response(self.body, status=self.status, headers=headers)
