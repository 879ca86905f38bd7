"""The endpoints under /_mock/, which show what happened and choose what goes wrong next."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, TypeAdapter

from onceward.drills.mock_payments.api import PaymentApi
from onceward.drills.mock_payments.faults import FaultRule
from onceward.drills.mock_payments.idempotency import KeySettings
from onceward.drills.mock_payments.messages import ApiError, parse_json, read_body, validate_params
from onceward.drills.mock_payments.table import Row, Table

Params = dict[str, Any]
Command = Callable[[Params], Awaitable[Row]]


class _ByCustomer(BaseModel, extra="forbid"):
    customer: str | None = None


class _Listing(_ByCustomer):
    limit: int | None = Field(None, ge=0)


class _Effects(_Listing):
    kind: Literal["customer", "charge", "authorization", "capture", "void", "refund"] | None = None


class _Arrivals(_Listing):
    method: Literal["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"] | None = None
    path: str | None = None


class _Held(_ByCustomer):
    count: int = Field(1, ge=0)
    wait_s: float = Field(0, ge=0, le=600)


class ControlApi:
    def __init__(self, api: PaymentApi) -> None:
        self._api = api

    def routes(self) -> list[web.RouteDef]:
        commands: list[tuple[str, str, Command]] = [
            ("GET", "effects", self._effects),
            ("GET", "arrivals", self._arrivals),
            ("GET", "faults", self._faults),
            ("POST", "faults", self._add_fault),
            ("DELETE", "faults", self._clear_faults),
            ("GET", "holds", self._holds),
            ("DELETE", "holds", self._release),
            ("PUT", "keys", self._set_keys),
        ]
        return [web.route(method, f"/_mock/{name}", _handler(command)) for method, name, command in commands]

    async def _effects(self, params: Params) -> Row:
        return _listing(self._api.books.effects, validate_params(TypeAdapter(_Effects), params))

    async def _arrivals(self, params: Params) -> Row:
        return _listing(self._api.arrivals, validate_params(TypeAdapter(_Arrivals), params))

    async def _faults(self, params: Params) -> Row:
        return {"count": len(self._api.rules), "data": [rule.describe() for rule in self._api.rules]}

    async def _add_fault(self, params: Params) -> Row:
        rule = FaultRule(params)
        self._api.rules.append(rule)
        return rule.describe()

    async def _clear_faults(self, params: Params) -> Row:
        cleared, self._api.rules = self._api.rules, []
        return {"count": len(cleared)}

    async def _holds(self, params: Params) -> Row:
        wanted = validate_params(TypeAdapter(_Held), params)
        calls = await self._api.holds.wait_for(wanted.count, wanted.customer, wanted.wait_s)
        data = [{"method": call.method, "path": call.path, "customer": call.customer} for call in calls]
        return {"count": len(data), "data": data}

    async def _release(self, params: Params) -> Row:
        return {
            "count": await self._api.holds.release(validate_params(TypeAdapter(_ByCustomer), params).customer)
        }

    async def _set_keys(self, params: Params) -> Row:
        self._api.keys.settings = validate_params(TypeAdapter(KeySettings), params)
        return self._api.keys.settings.model_dump()


def _handler(command: Command) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        try:
            # JSON whatever the Content-Type says, so that a bare `curl -d` works.
            params = {**request.query, **parse_json(await read_body(request))}
            return web.json_response(await command(params))
        except ApiError as error:
            return error.response()

    return handle


def _listing(table: Table, wanted: _Listing) -> Row:
    rows = list(table.oldest_first(wanted.model_dump(exclude={"limit"}, exclude_none=True)))
    return {"count": len(rows), "data": rows[: wanted.limit]}
