"""From a `--ledger` URL to its store. No message here repeats the URL, which may hold a password."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from onceward.ledger import sql
from onceward.ledger.store import Store

_POSTGRES = ("postgresql://", "postgres://")
_SQLITE = "sqlite:///"


def check_url(url: str) -> None:
    if url.startswith("sqlite:") and url.endswith(":memory:"):
        raise ValueError("A ledger in memory would forget every write at a restart: give a file's path.")
    if not url.startswith((*_POSTGRES, _SQLITE)) or url == _SQLITE:
        raise ValueError(
            "The ledger's URL must be postgresql://…, sqlite:///relative/path.db or sqlite:////absolute/path.db."
        )
    if url.startswith(_SQLITE) and "?" in url:
        raise ValueError(
            "A sqlite:/// URL takes no `?` options: with one it would name another, empty ledger."
        )
    try:
        urlsplit(url)
    except ValueError:
        raise ValueError(
            "The ledger's URL is not valid: percent-encode any `[` or `]` in its password."
        ) from None


def is_postgres(url: str) -> bool:
    return url.startswith(_POSTGRES)


def place_of(url: str) -> str:
    """Where the ledger is, without any password: an absolute path, or `postgresql://HOST/DATABASE`."""
    return store_for(url).place


def store_for(url: str) -> Store:
    """A store that has yet to be opened."""
    check_url(url)
    if is_postgres(url):
        from onceward.ledger.postgres.store import PostgresStore

        return PostgresStore(url)

    from onceward.ledger.sqlite.connection import ThreadRunner
    from onceward.ledger.sqlite.store import SqliteStore

    return SqliteStore(Path(url.removeprefix(_SQLITE)), ThreadRunner(), time.time, Random())


@asynccontextmanager
async def open_unchanged(url: str) -> AsyncIterator[tuple[Store, bool]]:
    """Gives the store, and whether it holds a ledger. That may have an older format."""
    store = store_for(url)
    try:
        yield store, await _holds_a_ledger(store)
    finally:
        await store.close()


async def _holds_a_ledger(store: Store) -> bool:
    """A store that is not ready is connected all the same, unless it is a SQLite file that is not there."""
    try:
        await store.open(migrate=False)
    except sql.NotReady as error:
        return not error.is_new
    return True
