"""The mock's control endpoints, under /_mock/, which show what happened and choose what goes wrong next.

These requests are never counted as arrivals, and no fault strikes them. `control_client.py` is their client.
"""

from collections.abc import Awaitable, Callable
from typing import Any, Literal

from pydantic import BaseModel, Field, TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from onceward.drills.mock_payments.api import PaymentApi
from onceward.drills.mock_payments.faults import FaultRule
from onceward.drills.mock_payments.idempotency import KeySettings
from onceward.drills.mock_payments.messages import (
    ApiError,
    json_response,
    parse_json,
    read_body,
    read_query,
    validate_params,
)
from onceward.drills.mock_payments.table import Row, Table

_Params = dict[str, Any]
_Handler = Callable[[_Params], Awaitable[Row]]


class _CustomerQuery(BaseModel, extra="forbid"):
    customer: str | None = None


class _ListQuery(_CustomerQuery):
    limit: int | None = Field(None, ge=0)


class _EffectsQuery(_ListQuery):
    kind: Literal["customer", "charge", "authorization", "capture", "void", "refund"] | None = None


class _ArrivalsQuery(_ListQuery):
    method: Literal["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"] | None = None
    path: str | None = None


class _HoldsQuery(_CustomerQuery):
    count: int = Field(1, ge=0)
    wait_s: float = Field(0, ge=0, le=600)


class ControlApi:
    """The endpoints that inspect and configure one `PaymentApi`."""

    def __init__(self, api: PaymentApi) -> None:
        self._api = api

    def routes(self) -> list[Route]:
        """Return the routes, with paths relative to /_mock."""
        handlers: list[tuple[str, str, _Handler]] = [
            ("GET", "/effects", self._list_effects),
            ("GET", "/arrivals", self._list_arrivals),
            ("GET", "/faults", self._list_faults),
            ("POST", "/faults", self._add_fault),
            ("DELETE", "/faults", self._clear_faults),
            ("GET", "/holds", self._list_held),
            ("DELETE", "/holds", self._release_held),
            ("PUT", "/keys", self._set_key_settings),
        ]
        return [Route(path, _endpoint(handler), methods=[method]) for method, path, handler in handlers]

    async def _list_effects(self, params: _Params) -> Row:
        return _list_rows(self._api.records.effects, validate_params(TypeAdapter(_EffectsQuery), params))

    async def _list_arrivals(self, params: _Params) -> Row:
        return _list_rows(self._api.arrivals, validate_params(TypeAdapter(_ArrivalsQuery), params))

    async def _list_faults(self, params: _Params) -> Row:
        rules = self._api.fault_rules
        return {"count": len(rules), "data": [rule.describe() for rule in rules]}

    async def _add_fault(self, params: _Params) -> Row:
        rule = FaultRule(params)
        self._api.fault_rules.append(rule)
        return rule.describe()

    async def _clear_faults(self, params: _Params) -> Row:
        count = len(self._api.fault_rules)
        self._api.fault_rules.clear()
        return {"count": count}

    async def _list_held(self, params: _Params) -> Row:
        query = validate_params(TypeAdapter(_HoldsQuery), params)
        held = await self._api.held.wait_for(query.count, query.customer, query.wait_s)
        data = [{"method": each.method, "path": each.path, "customer": each.customer} for each in held]
        return {"count": len(data), "data": data}

    async def _release_held(self, params: _Params) -> Row:
        query = validate_params(TypeAdapter(_CustomerQuery), params)
        return {"count": await self._api.held.release(query.customer)}

    async def _set_key_settings(self, params: _Params) -> Row:
        self._api.keys.settings = validate_params(TypeAdapter(KeySettings), params)
        return self._api.keys.settings.model_dump()


def _endpoint(handler: _Handler) -> Callable[[Request], Awaitable[Response]]:
    """Wrap a handler, which takes the parameters of the query and of the body as one dictionary."""

    async def endpoint(incoming: Request) -> Response:
        try:
            # The body is read as JSON whatever its Content-Type says, so that a bare `curl -d` works.
            params = {**read_query(incoming), **parse_json(await read_body(incoming))}
            return json_response(await handler(params))
        except ApiError as error:
            return error.response()

    return endpoint


def _list_rows(table: Table, query: _ListQuery) -> Row:
    """Return the rows that match the query's filters. Its `limit` shortens `data` but not `count`."""
    rows = list(table.oldest_first(query.model_dump(exclude={"limit"}, exclude_none=True)))
    return {"count": len(rows), "data": rows[: query.limit]}
