"""Fixtures that give a test open stores, on SQLite and on Postgres in turn."""

from contextlib import AsyncExitStack

import pytest

from tests.ledger.rows import opened


@pytest.fixture
async def open_store(ledger_url):
    """Each call gives one more store on the same ledger, as another process would have."""
    async with AsyncExitStack() as stores:
        yield lambda: stores.enter_async_context(opened(ledger_url))


@pytest.fixture
async def store(open_store):
    return await open_store()
