"""No use of the store waits for ever on a server that has gone silent, a long transaction included."""

import asyncio

import pytest

from onceward.ledger.postgres import store as postgres_store
from onceward.model.ledger_errors import LedgerUnavailable
from tests.ledger.rows import opened
from tests.support.tcp_relay import TcpRelay

SHORT_S = 0.5


@pytest.fixture
def relay(postgres):
    with TcpRelay(postgres.create_database()) as relay:
        yield relay


@pytest.mark.parametrize("access", ["reading", "alone"])
@pytest.mark.parametrize("moment", ["connect", "begin", "query", "commit"])
async def test_a_long_transaction_gives_up(relay, monkeypatch, access, moment):
    def reach(step, limit):
        if step == moment:
            monkeypatch.setattr(postgres_store, limit, SHORT_S)
            relay.go_silent()

    async def transact(store):
        reach("connect", "TIMEOUT_S")
        reach("begin", "TIMEOUT_S")
        async with store.transaction(access) as transaction:
            reach("query", "LONG_STATEMENT_TIMEOUT_S")
            await transaction.query("control")
            reach("commit", "LONG_STATEMENT_TIMEOUT_S")

    async with opened(relay.url) as store:
        if moment == "connect":
            await store.close()  # This drops its idle connections.
        with pytest.raises(LedgerUnavailable, match="did not answer in time"):
            await transact(store)

        monkeypatch.undo()
        relay.resume()
        assert await store.query("control")


async def test_a_long_transaction_outlasts_the_limit_on_a_short_one(relay, monkeypatch):
    async with opened(relay.url) as store:
        monkeypatch.setattr(postgres_store, "TIMEOUT_S", 2.0)
        async with store.transaction("reading") as transaction:
            await asyncio.sleep(2.2)
            assert await transaction.query("control")
