"""Proxies in front of the scripted upstream, and of a port where nothing listens."""

import socket

import pytest

from tests.proxy.replicas import new_proxy, proxy, replica

__all__ = ["new_proxy", "proxy", "replica"]


@pytest.fixture(scope="session")
def closed_url():
    """A port that refuses connections. It stays bound, so that nothing else can take it."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture(scope="module")
def environment(upstream, closed_url):
    return {"UPSTREAM": upstream.url, "CLOSED": closed_url}
