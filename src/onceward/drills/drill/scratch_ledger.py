"""The temporary ledger of a drill's proxy.

A drill never opens the ledger that `--ledger` names. It makes a new one beside it, in a temporary folder for
SQLite or a temporary schema for Postgres, and removes that afterwards. Creating a ledger on Postgres takes a
lock that spans the database, so the commits of a live ledger there wait for that moment.
"""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from onceward.drills.drill.errors import DrillError
from onceward.drills.drill.tasks import run_to_completion
from onceward.ledger.opening import is_postgres, sqlite_path, sqlite_url
from onceward.ledger.postgres.scratch import ScratchSchema, ScratchSchemaError


def scratch_ledger(url: str | None) -> AbstractAsyncContextManager[str]:
    """Return a context manager that yields the URL of a new ledger beside `url`, or raises DrillError.

    With no `url`, the ledger is a SQLite file in the system's temporary folder.
    """
    if url is None:
        return _sqlite_ledger(Path(gettempdir()))
    return _postgres_ledger(url) if is_postgres(url) else _sqlite_ledger(sqlite_path(url).parent)


@asynccontextmanager
async def _sqlite_ledger(parent: Path) -> AsyncIterator[str]:
    with _temporary_folder_in(parent) as folder:
        yield sqlite_url(Path(folder, "ledger.db"))


def _temporary_folder_in(parent: Path) -> TemporaryDirectory[str]:
    try:
        return TemporaryDirectory(prefix="onceward-drill-", dir=parent.absolute())
    except OSError as error:
        raise DrillError(f"Cannot make a scratch ledger in {parent}: {error.strerror}.") from None


@asynccontextmanager
async def _postgres_ledger(database_url: str) -> AsyncIterator[str]:
    schema = ScratchSchema(database_url)
    try:
        try:
            await run_to_completion(schema.create())
            yield schema.url
        finally:
            await run_to_completion(schema.drop())
    except ScratchSchemaError as error:
        raise DrillError(str(error)) from None
