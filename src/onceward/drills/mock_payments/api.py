"""The mock's payment endpoints, under /v1/.

Every request takes the same path: it is logged as an arrival, its `Idempotency-Key` is checked, a fault may
strike it, and then its action reads or changes the `PaymentRecords`.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, request_response
from starlette.types import Receive, Scope, Send

from onceward.drills.mock_payments.faults import FaultContext, FaultRule, HeldRequests, MockFault
from onceward.drills.mock_payments.idempotency import IdempotencyKeys, KeySettings
from onceward.drills.mock_payments.messages import ApiError, ApiRequest, json_response, read_request
from onceward.drills.mock_payments.records import PaymentRecords
from onceward.drills.mock_payments.table import Row, Table

Action = Callable[[ApiRequest], Row]
"""What an endpoint does. It returns the body of a 200 response, or raises `ApiError`."""


class PaymentApi:
    """The whole state of one mock, and the endpoints that act on it."""

    def __init__(self, key_settings: KeySettings) -> None:
        self.records = PaymentRecords()
        self.keys = IdempotencyKeys(key_settings)
        self.held = HeldRequests()
        self.fault_rules: list[FaultRule] = []
        self.arrivals = Table(indexed=("customer",))
        """Every request that reached the API, including those that were refused or lost."""

    def routes(self) -> list[BaseRoute]:
        """Return the API's routes. The last one matches anything, so that a 404 is an arrival too."""
        records = self.records
        actions: list[tuple[str, str, Action]] = [
            ("POST", "/v1/customers", records.create_customer),
            ("GET", "/v1/customers", records.customers.list),
            ("GET", "/v1/customers/{id}", records.customers.retrieve),
            ("POST", "/v1/charges", records.create_charge),
            ("GET", "/v1/charges", records.charges.list),
            ("GET", "/v1/charges/{id}", records.charges.retrieve),
            ("POST", "/v1/charges/{id}/capture", records.capture),
            ("POST", "/v1/charges/{id}/void", records.void),
            ("POST", "/v1/refunds", records.create_refund),
            ("GET", "/v1/refunds", records.refunds.list),
            ("GET", "/v1/refunds/{id}", records.refunds.retrieve),
        ]
        routes = [Route(path, self._endpoint(action), methods=[method]) for method, path, action in actions]
        return [*routes, Mount("", request_response(self._endpoint(_no_such_route)))]

    def _endpoint(self, action: Action) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(incoming: Request) -> Response:
            # Starlette routes the decoded path, so it mistakes an encoded slash for a separator.
            is_misrouted = b"%2f" in incoming.scope["raw_path"].lower()
            request = await read_request(incoming)
            response = await self._answer(request, _no_such_route if is_misrouted else action)
            return response or _DroppedConnection()

        return endpoint

    async def _answer(self, request: ApiRequest, action: Action) -> Response | None:
        """Return the response to send, or None if a fault drops the connection."""
        request.customer = self.records.customer_of(request)
        fault = next((rule.fault for rule in self.fault_rules if rule.strikes(request)), None)
        self.arrivals.add(_arrival_row(request, fault))
        with self.keys.guard(request, partial(_perform, action, request)) as perform:
            return await fault.apply(FaultContext(request, perform, self.held)) if fault else perform()


class _DroppedConnection(Response):
    """A response that sends nothing, which makes the server close the connection."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        return


def _perform(action: Action, request: ApiRequest) -> Response:
    if request.body_error:
        return request.body_error.response()
    try:
        return json_response(action(request))
    except ApiError as error:
        return error.response()


def _no_such_route(request: ApiRequest) -> Row:
    raise ApiError("resource_missing", f"There is no {request.method} {request.path}.")


def _arrival_row(request: ApiRequest, fault: MockFault | None) -> Row:
    return {
        "method": request.method,
        "path": request.path,
        "customer": request.customer,
        "idempotency_key": request.idempotency_key,
        "body": request.body.decode(errors="replace"),
        "fault": fault.fault if fault else None,
    }
