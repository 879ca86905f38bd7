"""Proxies in front of the scripted upstream."""

import pytest

from tests.proxy.replicas import new_proxy, proxy, replica

__all__ = ["new_proxy", "proxy", "replica"]


@pytest.fixture(scope="module")
def environment(upstream):
    return {"UPSTREAM": upstream.url}


@pytest.fixture(scope="module")
def replicas(proxy, replica):
    return proxy, replica
