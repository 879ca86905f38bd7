"""Reaching into a ledger from outside the proxy, and choosing which ledgers a test runs on."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import asyncpg
import pytest

FIRST_COMMIT = b'"state":"in_flight"'
SECOND_COMMIT = b'"state":"succeeded"'
"""What a relay in front of Postgres can tell the two commits of a write by."""


def quick_on(quick):
    """Run on both ledgers, of which only this one is in the normal run."""
    kinds = [
        pytest.param(kind, marks=() if kind == quick else pytest.mark.slow) for kind in ("sqlite", "postgres")
    ]
    return pytest.mark.parametrize("ledger_url", kinds, indirect=True)


def only_on(kind):
    return pytest.mark.parametrize("ledger_url", [kind], indirect=True)


@contextmanager
def connected(url):
    """Gives a function that runs one statement, and answers with its rows."""
    if url.startswith("sqlite:"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"), 30, isolation_level=None)) as db:
            yield lambda statement: db.execute(statement).fetchall()
        return
    with asyncio.Runner() as loop:
        db = loop.run(asyncpg.connect(url))
        try:
            yield lambda statement: [tuple(row) for row in loop.run(db.fetch(statement))]
        finally:
            loop.run(db.close())


def query(url, statement):
    with connected(url) as run:
        return run(statement)


def age_operations(sqlite_url, by_s):
    """Makes every operation older. A step of the clock would not do, since no safety wait counts one."""
    times = ", ".join(f"'$.{name}', {name} - {by_s}" for name in ("created_at", "changed_at"))
    changes = f"created_at = created_at - {by_s}, changed_at = changed_at - {by_s}, version = version + 1"
    record = f"json_set(CAST(record AS TEXT), {times}, '$.version', version + 1)"
    query(sqlite_url, f"UPDATE onceward_operations SET {changes}, record = {record}")


def contents(url):
    """Every row of every table, to compare."""
    tables = (
        "SELECT name FROM sqlite_master WHERE type = 'table'"
        if url.startswith("sqlite:")
        else "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    )
    with connected(url) as run:
        return {name: sorted(map(repr, run(f"SELECT * FROM {name}"))) for (name,) in run(tables)}


def states(url):
    return [state for (state,) in query(url, "SELECT state FROM onceward_operations ORDER BY created_at")]


@contextmanager
def locked(url):
    """No proxy can commit until the block ends."""
    with connected(url) as run:
        if url.startswith("sqlite:"):
            run("BEGIN IMMEDIATE")
        else:
            run("BEGIN")
            run("LOCK TABLE onceward_control")  # Every load and every commit reads it.
        yield
