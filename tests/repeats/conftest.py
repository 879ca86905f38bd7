import pytest

from tests.proxy.replicas import new_proxy, proxy, replica
from tests.repeats.agent import Agent

__all__ = ["new_proxy", "proxy", "replica"]


@pytest.fixture(scope="module")
def environment(upstream):
    return {"UPSTREAM": upstream.url}


@pytest.fixture
def agent(proxy, upstream, case):
    """An agent in its first run."""
    return Agent(proxy, upstream, case, workflow=case, run="1")
