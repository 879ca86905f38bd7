"""Proxies that run a test module's `POLICY` in front of the shop."""

import pytest

from onceward.rules import scans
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


@pytest.fixture(params=["one page", "many pages"])
def page_size(request, monkeypatch):
    """Run a test again with pages of one operation, so that its workflows are ended as long ones are."""
    if request.param == "many pages":
        monkeypatch.setattr(scans, "PAGE_OPERATIONS", 1)


def pytest_collection_modifyitems(items):
    """Only a proxy on the virtual clock runs in this process, where its page size can be changed."""

    def is_useless(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        is_virtual = "virtual" in (given.get("ledger_url"), given.get("module_ledger_url"))
        return given.get("page_size") == "many pages" and not is_virtual

    items[:] = [item for item in items if not is_useless(item)]
