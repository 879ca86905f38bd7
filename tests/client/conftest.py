"""Fixtures that run a test with both clients, and record the pauses between retries without waiting."""

from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from onceward.client import AsyncClient, Client, clients
from tests.client.canned import URL
from tests.client.either import Either


@pytest.fixture(params=[Client, AsyncClient], ids=["sync", "async"])
async def connect(request, pauses):
    async with AsyncExitStack() as opened:

        def connect(url=URL, **options):
            client = request.param(url, verify=False, **options)  # Loading certificates is slow.
            if isinstance(client, Client):
                opened.callback(client.close)
            else:
                opened.push_async_callback(client.aclose)
            return Either(client)

        yield connect


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def pauses(monkeypatch):
    asked_s = []

    async def sleep(seconds):
        asked_s.append(seconds)

    monkeypatch.setattr(clients, "time", SimpleNamespace(sleep=asked_s.append))
    monkeypatch.setattr(clients, "asyncio", SimpleNamespace(sleep=sleep))
    return asked_s
