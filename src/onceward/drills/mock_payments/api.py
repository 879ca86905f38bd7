"""The payment API under /v1/: a request is counted, meets its key and its fault, and reaches the books."""

from collections.abc import Callable
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from onceward.drills.mock_payments.faults import FaultContext, FaultRule, HeldRequests, MockFault
from onceward.drills.mock_payments.idempotency import IdempotencyKeys, KeySettings
from onceward.drills.mock_payments.messages import ApiError, ApiRequest, read_request
from onceward.drills.mock_payments.records import PaymentRecords
from onceward.drills.mock_payments.table import Row, Table

Action = Callable[[ApiRequest], Row]


class PaymentApi:
    def __init__(self, key_settings: KeySettings) -> None:
        self.books = PaymentRecords()
        self.keys = IdempotencyKeys(key_settings)
        self.holds = HeldRequests()
        self.rules: list[FaultRule] = []
        self.arrivals = Table(indexed=("customer",))

    def routes(self) -> list[web.RouteDef]:
        books = self.books
        actions: list[tuple[str, str, Action]] = [
            ("POST", "/v1/customers", books.create_customer),
            ("GET", "/v1/customers", books.customers.list),
            ("GET", "/v1/customers/{id}", books.customers.retrieve),
            ("POST", "/v1/charges", books.create_charge),
            ("GET", "/v1/charges", books.charges.list),
            ("GET", "/v1/charges/{id}", books.charges.retrieve),
            ("POST", "/v1/charges/{id}/capture", books.capture),
            ("POST", "/v1/charges/{id}/void", books.void),
            ("POST", "/v1/refunds", books.create_refund),
            ("GET", "/v1/refunds", books.refunds.list),
            ("GET", "/v1/refunds/{id}", books.refunds.retrieve),
            ("*", "/{path:(?!_mock/).*}", _no_such_route),
        ]
        return [web.route(method, path, self._handler(action)) for method, path, action in actions]

    def _handler(self, action: Action) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            response = await self._answer(await read_request(request), action)
            if response is None and request.transport:
                request.transport.abort()
            # aiohttp wants a response even where there is no connection left to send it on.
            return web.Response() if response is None else response

        return handle

    async def _answer(self, call: ApiRequest, action: Action) -> web.Response | None:
        call.customer = self.books.customer_of(call)
        fault = next((rule.fault for rule in self.rules if rule.strikes(call)), None)
        self.arrivals.add(_arrival(call, fault))
        with self.keys.guard(call, partial(_perform, action, call)) as perform:
            return await fault.apply(FaultContext(call, perform, self.holds)) if fault else perform()


def _perform(action: Action, call: ApiRequest) -> web.Response:
    if call.unreadable:
        return call.unreadable.response()
    try:
        return web.json_response(action(call))
    except ApiError as error:
        return error.response()


def _no_such_route(call: ApiRequest) -> Row:
    raise ApiError("resource_missing", f"There is no {call.method} {call.path}.")


def _arrival(call: ApiRequest, fault: MockFault | None) -> Row:
    return {
        "method": call.method,
        "path": call.path,
        "customer": call.customer,
        "idempotency_key": call.key,
        "body": call.body.decode(errors="replace"),
        "fault": fault.fault if fault else None,
    }
