"""Proxies that run a test module's `POLICY` in front of the shop."""

import pytest

from tests.proxy.replicas import new_proxy, proxy, replica
from tests.workflows.shop import Flow, Shop

__all__ = ["new_proxy", "proxy", "replica"]


@pytest.fixture(scope="module")
def shop():
    with Shop() as server:
        yield server


@pytest.fixture(scope="module")
def environment(shop):
    return {"UPSTREAM": shop.url, "UNDO_KEY": "undo-key-7f3a9c"}


@pytest.fixture
def flow(proxy, shop, case):
    return Flow(proxy, shop, case)


@pytest.fixture
def own_proxy(request, serve, environment, ledger_url):
    """One that the test may kill or restart."""
    return serve(request.module.POLICY, ledger_url, environment=environment)
