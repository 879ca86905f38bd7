"""Every route on both ports, as nobody, a caller, another caller, a viewer and an operator.

A route that is not named here must be closed to all but its port's own people, so a new one is covered.
"""

import pytest

from onceward.rules.identity.keys import workflow_id
from tests.access.console import ROOT, signed_in
from tests.access.people import ANN, API, BOB, ENVIRONMENT, VIEWER, bearer, policy_for, token
from tests.support.proxy import Proxy, operation_id

pytestmark = pytest.mark.quick_on_sqlite

OPEN = {"GET /healthz", "GET /readyz", "GET /metrics", "GET /openapi.json", "GET /", f"GET {ROOT}"}
MARK = "only-for-ann"


@pytest.fixture(scope="module")
def proxy(one_ledger, upstream):
    with Proxy(one_ledger[0], policy_for(upstream), one_ledger[1], environment=ENVIRONMENT) as running:
        yield running


class Work:
    """A workflow of Ann's, with one write that is done and one that awaits approval."""

    def __init__(self, proxy, name):
        self._proxy, self.name = proxy, name
        made = [
            proxy.post(f"/held/{kind}/{name}", workflow=name, json={"note": MARK}, headers=token(ANN))
            for kind in ("bookings", "large")
        ]
        self.waiting = operation_id(made[1])

    def call(self, route):
        method, pattern = route.split()
        workflow = workflow_id("ann", self.name) if ROOT in pattern else self.name
        return method, pattern.replace("{id}", workflow if "/workflows/" in pattern else self.waiting)

    def record(self):
        paths = (f"/v1/workflows/{self.name}?caller=ann", f"/v1/operations/{self.waiting}")
        return [self._proxy.admin("GET", path).raise_for_status().json() for path in paths]


@pytest.fixture
def work(proxy, case):
    return Work(proxy, case)


def is_open(route):
    return route in OPEN or route.startswith(f"GET {ROOT}/static/")


def test_the_caller_port_serves_only_a_caller_and_only_its_own(proxy, routes, work, upstream):
    callers_routes = sorted(each for each in routes if f" {API}/" in each)
    before = work.record()
    assert len(callers_routes) >= 10

    for route in [*routes, "POST /held/large/{id}", "GET /own/{id}"]:
        for outsider in ("", VIEWER, proxy.token):
            answer = proxy.request(*work.call(route), headers=token(outsider) | bearer(outsider or "-"))
            assert answer.status_code == 401, route
    for route in routes.difference(callers_routes):
        assert proxy.request(*work.call(route), headers=token(ANN)).status_code == 404, route
    for route in callers_routes:
        answer = proxy.request(*work.call(route), wait=0, headers=token(BOB))
        assert MARK not in answer.text, route
        assert work.waiting not in answer.text + str(answer.headers), route
        assert answer.status_code == 404 or "{id}" not in route or route[:3] != "GET", route

    assert work.record() == before
    assert upstream.arrivals(f"/large/{work.name}") == upstream.arrivals(f"/large/{work.waiting}") == []
    # A job's id is no operation's, so tests/functions/test_api.py shows who may report on one.
    for route in (each for each in callers_routes if "/jobs/{id}" not in each):
        answer = proxy.request(*work.call(route), wait=0, headers=token(ANN))
        assert answer.status_code not in (401, 403, 404, 500), route


def test_the_operator_port_shows_nothing_to_nobody_or_to_a_caller(proxy, routes, work):
    before = work.record()

    for outsider in ("-", ANN, BOB):
        with signed_in(proxy, outsider) as browser:
            assert not browser.cookies
            for route in routes:
                answer = browser.request(*work.call(route), headers=token(outsider) | bearer(outsider))
                allowed = (200, 303) if is_open(route) else (404,) if f" {API}/" in route else (401,)
                assert answer.status_code in allowed, route
                assert MARK not in answer.text, route
                assert work.name not in answer.text, route

    assert work.record() == before


@pytest.mark.parametrize("role", ["viewer", "operator"])
def test_a_viewer_sees_all_and_only_an_operator_acts(proxy, routes, work, role):
    own = VIEWER if role == "viewer" else proxy.token
    guarded = [each for each in sorted(routes) if not (is_open(each) or API in each or "/sign-" in each)]
    before = work.record()
    assert {f"POST {ROOT}/operations/{{id}}", "POST /v1/operations/{id}/approve"} < set(guarded)

    with signed_in(proxy, own) as browser:
        for route in guarded:
            form = {"csrf": browser.csrf, "action": "approve", "reason": "checked"}
            body = {"data": form} if ROOT in route else {"headers": bearer(own)}
            status = browser.request(*work.call(route), **body).status_code
            if route.startswith("GET"):
                assert status in (200, 303), route
            else:
                assert status == 403 if role == "viewer" else status not in (401, 403, 404, 500), route

    assert (work.record() == before) == (role == "viewer")


def test_an_operators_cookie_alone_changes_nothing(proxy, routes, work):
    before = work.record()

    with signed_in(proxy, proxy.token) as browser:
        for route in (each for each in routes if not each.startswith("GET") and API not in each):
            answer = browser.request(*work.call(route), data={"action": "approve", "reason": "checked"})
            assert answer.status_code == 401, route

    assert work.record() == before
