"""Fixtures for tests that break a proxy or its ledger."""

import pytest

from tests.support import clock
from tests.support.tcp_relay import TcpRelay


@pytest.fixture
def callers():
    """Threads for calls that wait while the test goes on."""
    pool = clock.thread_pool(32)
    yield pool
    pool.shutdown(wait=False, cancel_futures=True)


@pytest.fixture
def relay(ledger_url):
    """In front of a Postgres ledger."""
    with TcpRelay(ledger_url) as running:
        yield running
