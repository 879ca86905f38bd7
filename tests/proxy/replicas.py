"""Proxies that a module's tests share, on each ledger.

A module gives their policy as `POLICY`, and the fixture `environment` gives the variables that it names.
"""

import pytest

from tests.support.virtual.proxy import proxy_for


@pytest.fixture(scope="module")
def new_proxy(request, tmp_path_factory, environment, module_ledger_url):
    folder = tmp_path_factory.mktemp("proxy")
    return lambda: proxy_for(folder, request.module.POLICY, module_ledger_url, environment=environment)


@pytest.fixture(scope="module")
def proxy(new_proxy):
    with new_proxy() as running:
        yield running


@pytest.fixture(scope="module")
def replica(new_proxy):
    """A second proxy on the same ledger."""
    with new_proxy() as running:
        yield running
