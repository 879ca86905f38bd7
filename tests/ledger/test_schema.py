"""Migrations, and the settings that make a commit durable."""

import asyncio
import sqlite3
from importlib.resources import files

import pytest

from onceward.ledger.opening import store_for
from onceward.model.records import RECORDS, Operation
from tests.ledger.rows import changes, opened, operation, stored
from tests.process.ledgers import only_on, query


async def sql(url, statement):
    return await asyncio.to_thread(query, url, statement)


async def test_the_columns_of_each_table_are_those_that_its_record_names(store, ledger_url):
    for kind in RECORDS:
        statement = f"SELECT column_name FROM information_schema.columns WHERE table_name = '{kind.table}'"
        if ledger_url.startswith("sqlite:"):
            statement = f"SELECT name FROM pragma_table_info('{kind.table}')"

        columns = {name for (name,) in await sql(ledger_url, statement)}

        assert columns == {"id", "version", *kind.columns, "record"}


def test_both_dialects_have_the_same_migrations_numbered_from_1():
    sqlite, postgres = (
        sorted(file.name for file in (files(f"onceward.ledger.{dialect}") / "migrations").iterdir())
        for dialect in ("sqlite", "postgres")
    )

    assert sqlite == postgres
    assert [int(name.partition("_")[0]) for name in sqlite] == list(range(1, len(sqlite) + 1))


async def test_of_stores_that_open_a_new_ledger_together_one_creates_it(ledger_url):
    stores = [store_for(ledger_url) for _ in range(8)]

    outcomes = await asyncio.gather(*(store.open() for store in stores), return_exceptions=True)
    await asyncio.gather(*(store.close() for store in stores))

    assert sorted(outcomes, key=str) == [False] * 7 + [True]


async def test_rows_outlast_their_store(ledger_url):
    async with opened(ledger_url) as first:
        await first.commit(changes(operation("x")))

    async with opened(ledger_url) as second:
        assert await stored(second, Operation, "x") == operation("x")


@only_on("sqlite")
async def test_sqlite_flushes_every_commit_on_a_new_ledger_and_on_an_old_one(ledger_url, monkeypatch):
    connect, connections = sqlite3.connect, []

    def watched(*arguments, **options):
        connections.append(connect(*arguments, **options, check_same_thread=False))
        return connections[-1]

    monkeypatch.setattr(sqlite3, "connect", watched)
    for _ in range(2):
        connections.clear()  # The first that a store opens is the one that writes.
        async with opened(ledger_url):
            settings = [
                connections[0].execute(f"PRAGMA {name}").fetchone()
                for name in ("journal_mode", "synchronous")
            ]

        assert settings == [("wal",), (2,)]  # 2 is FULL.


@only_on("postgres")
@pytest.mark.parametrize(("configured", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
async def test_postgres_commits_synchronously_and_weakens_no_setting(ledger_url, configured, used):
    await sql(
        ledger_url, f"ALTER DATABASE {ledger_url.rpartition('/')[2]} SET synchronous_commit = {configured}"
    )
    async with opened(ledger_url) as store:
        for statement in (
            "CREATE TABLE seen (setting text)",
            """CREATE FUNCTION see() RETURNS trigger LANGUAGE plpgsql AS
               $$ BEGIN INSERT INTO seen VALUES (current_setting('synchronous_commit'));
               RETURN NULL; END $$""",
            """CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON onceward_operations
               DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION see()""",
        ):
            await sql(ledger_url, statement)

        await store.commit(changes(operation("plain")))
        async with store.exclusive() as session:
            await session.commit(changes(operation("exclusive")))

    assert await sql(ledger_url, "SELECT setting FROM seen") == [(used,)] * 2


@only_on("postgres")
async def test_postgres_tables_are_logged_and_have_no_triggers(store, ledger_url):
    tables = "FROM pg_class WHERE relname LIKE 'onceward%' AND relkind = 'r'"

    assert await sql(ledger_url, f"SELECT DISTINCT relpersistence::text, relhastriggers {tables}") == [
        ("p", False)
    ]


@only_on("postgres")
async def test_times_keep_their_precision_whatever_the_database_prints_floats_with(ledger_url):
    await sql(ledger_url, f"ALTER DATABASE {ledger_url.rpartition('/')[2]} SET extra_float_digits = 0")
    op = operation("x", created_at=1_900_000_000.123456)

    async with opened(ledger_url) as store:
        await store.commit(changes(op))

        assert (await stored(store, Operation, "x")).created_at == op.created_at
