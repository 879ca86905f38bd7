"""Turns a `--ledger` URL into its store. No message here repeats the URL, which may hold a password.

Each store is imported only when a URL asks for it, so that a command loads only the driver that it needs.
"""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import platformdirs

from onceward.ledger.sql import NotReady
from onceward.ledger.store import Store

_POSTGRES_PREFIXES = ("postgresql://", "postgres://")
_SQLITE_PREFIX = "sqlite:///"


def store_for(url: str) -> Store:
    """Return the store that a URL names, which has yet to be opened. Raises `ValueError` for a bad URL."""
    check_url(url)
    if is_postgres(url):
        from onceward.ledger.postgres.store import PostgresStore

        return PostgresStore(url)

    from onceward.ledger.sqlite.connection import ThreadRunner
    from onceward.ledger.sqlite.store import SqliteStore

    return SqliteStore(sqlite_path(url), ThreadRunner(), time.time, Random(), listing_runner=ThreadRunner())


def sqlite_url(path: Path) -> str:
    """Return the URL that names a SQLite ledger at this path, from any working directory.

    The path is not percent-encoded. Only `?` is escaped, as `??`, so that it cannot be taken for options.
    """
    return _SQLITE_PREFIX + path.absolute().as_posix().replace("?", "??")


def user_ledger_path() -> Path:
    """Return the ledger in the user's data folder, which `mcp`, `run` and `embedded` share by default."""
    return platformdirs.user_data_path("onceward", appauthor=False) / "ledger.db"


def sqlite_path(url: str) -> Path:
    return Path(url.removeprefix(_SQLITE_PREFIX).replace("??", "?"))


@asynccontextmanager
async def open_unchanged(url: str) -> AsyncIterator[tuple[Store, bool]]:
    """Open a store without creating or migrating its ledger, and yield it with whether a ledger exists.

    This lets a command inspect a ledger and then refuse, leaving it as it was. A ledger of an older format
    can be queried too, since a store stays connected after it raises `NotReady`.
    """
    store = store_for(url)
    try:
        try:
            await store.open(migrate=False)
            exists = True
        except NotReady as error:
            exists = not error.is_new
        yield store, exists
    finally:
        await store.close()


def check_url(url: str) -> None:
    """Raise `ValueError`, with a message for the user, unless the URL can name a ledger."""
    if url.startswith("sqlite:") and url.endswith(":memory:"):
        raise ValueError("A ledger in memory would forget every write at a restart: give a file's path.")
    if not url.startswith((*_POSTGRES_PREFIXES, _SQLITE_PREFIX)) or url == _SQLITE_PREFIX:
        raise ValueError(
            "The ledger's URL must be postgresql://…, sqlite:///relative/path.db or sqlite:////absolute/path.db."
        )
    if url.startswith(_SQLITE_PREFIX) and "?" in url.replace("??", ""):
        raise ValueError(
            "A sqlite:/// URL takes no `?` options: with one it would name another, empty ledger. "
            "Write a `?` that is part of the path as `??`."
        )
    try:
        urlsplit(url)
    except ValueError:
        raise ValueError(
            "The ledger's URL is not valid: percent-encode any `[` or `]` in its password."
        ) from None


def is_postgres(url: str) -> bool:
    return url.startswith(_POSTGRES_PREFIXES)


def place_of(url: str) -> str:
    """Return where the ledger is, without any password: an absolute path, or `postgresql://HOST/DATABASE`."""
    return store_for(url).place
