"""PgBouncer in transaction mode needs no flag, and is left as it was found."""

from concurrent.futures import ThreadPoolExecutor

import asyncpg
import pytest

from onceward.ledger.postgres.connections import SETTINGS
from onceward.model.ledger_errors import Conflict
from tests.failover.load import effects_by_call
from tests.ledger.rows import changes, opened, operation
from tests.process.ledgers import only_on
from tests.process.steps import policy
from tests.support.postgres_pooler import pooler

pytestmark = only_on("postgres")

SESSION = """
    SELECT pg_backend_pid(), (SELECT count(*) FROM pg_prepared_statements),
        (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),
        (SELECT array_agg(name || '=' || setting ORDER BY name)::text FROM pg_settings
            WHERE name NOT LIKE 'plpgsql.%')"""
READ_SETTINGS = "SELECT n, current_setting(n) FROM unnest($1::text[]) AS n"


async def test_with_no_pooler_the_settings_are_the_sessions_and_statements_stay_prepared(ledger_url):
    async with opened(ledger_url) as store:
        assert dict(await store.fetch(READ_SETTINGS, "", list(SETTINGS))) == SETTINGS
        assert (READ_SETTINGS,) in await store.fetch("SELECT statement FROM pg_prepared_statements", "")


async def test_the_settings_hold_in_each_statement_and_none_outlasts_it(postgres, ledger_url):
    with pooler(postgres, sessions=1) as through_pooler:
        neighbour = await asyncpg.connect(
            f"{through_pooler(ledger_url)}?application_name=other", statement_cache_size=0
        )
        before = await neighbour.fetchrow(SESSION)

        async with opened(through_pooler(ledger_url)) as store:
            await store.commit(changes(operation("x")))
            with pytest.raises(Conflict):
                await store.commit(changes(operation("x")))
            async with store.exclusive() as session:
                await session.commit(changes(operation("y")))
            seen = await store.fetch(READ_SETTINGS, "", list(SETTINGS))

            assert dict(seen) == SETTINGS
            assert await neighbour.fetchrow(SESSION) == before
        await neighbour.close()


def test_replicas_that_share_a_few_sessions_give_each_call_one_effect(
    serve, upstream, postgres, ledger_url, case
):
    with pooler(postgres, sessions=3) as through_pooler, ThreadPoolExecutor(12) as callers:
        proxies = [serve(policy(upstream), through_pooler(ledger_url)) for _ in range(2)]

        def write(number):
            return proxies[number % 2].post(
                f"/{case}", workflow=f"{case}-{number // 8}", json={"n": number // 4}
            )

        assert {answer.status_code for answer in callers.map(write, range(64))} == {200}
        assert effects_by_call(upstream, f"/{case}") == dict.fromkeys(range(16), 1)
        assert [proxy.stop() for proxy in proxies] == [0, 0]
