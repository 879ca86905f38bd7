"""Proxies that run a test module's `POLICY`, in which `${UPSTREAM}` is the scripted upstream."""

from contextlib import ExitStack

import pytest

from tests.recovery.writes import Write
from tests.support.virtual.proxy import proxy_for


@pytest.fixture(scope="module")
def start_replica(request, tmp_path_factory, upstream, module_ledger_url):
    folder, environment = tmp_path_factory.mktemp("proxy"), {"UPSTREAM": upstream.url}
    with ExitStack() as running:
        yield lambda: running.enter_context(
            proxy_for(folder, request.module.POLICY, module_ledger_url, environment=environment)
        )


@pytest.fixture(scope="module")
def proxy(start_replica):
    return start_replica()


@pytest.fixture(scope="module")
def replicas(proxy, start_replica):
    return proxy, start_replica()


@pytest.fixture
def write_to(proxy, upstream, case):
    """`write_to(route)` is a write in this test's workflow. A `step` tells it from the others."""
    return lambda route, step="only": Write(proxy, upstream, route, case, step)


@pytest.fixture
def own_proxy(request, serve, upstream, ledger_url):
    """Starts proxies on one new ledger, which the test may kill or restart."""

    def start(policy=None, **environment):
        environment["UPSTREAM"] = upstream.url
        return serve(policy or request.module.POLICY, ledger_url, environment=environment)

    return start
