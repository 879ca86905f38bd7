"""A ledger that lasts for one drill, beside the one that `--ledger` names and never in it."""

import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import asyncpg

from onceward.drills.drill.errors import DrillError
from onceward.drills.drill.tasks import run_to_completion

TIMEOUT_S = 20

_SQLITE = "sqlite:///"
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, OSError)


@asynccontextmanager
async def scratch_ledger(url: str | None) -> AsyncIterator[str]:
    if url is None or url.startswith(_SQLITE):
        with _scratch_file(Path(url.removeprefix(_SQLITE)).parent if url else Path(gettempdir())) as scratch:
            yield scratch
    else:
        async with _scratch_schema(url) as scratch:
            yield scratch


@contextmanager
def _scratch_file(parent: Path) -> Iterator[str]:
    try:
        folder = TemporaryDirectory(prefix="onceward-drill-", dir=parent.absolute())
    except OSError as error:
        raise DrillError(f"Cannot make a scratch ledger in {parent}: {error.strerror}.") from None
    with folder as name:
        yield f"{_SQLITE}{name}/ledger.db"


@asynccontextmanager
async def _scratch_schema(url: str) -> AsyncIterator[str]:
    schema = f"onceward_drill_{secrets.token_hex(8)}"
    base, _, query = url.partition("?")
    kept = [pair for pair in query.split("&") if pair and not pair.startswith("search_path=")]
    scratch = f"{base}?{'&'.join([*kept, f'search_path={schema}'])}"
    exists = False

    async def create() -> None:
        nonlocal exists
        async with _connected(scratch, "Cannot make a scratch schema") as connection:
            await connection.execute(f"CREATE SCHEMA {schema}")
            exists = True
            # A pooler may ignore the setting, and the proxy would then use a real ledger's tables.
            if await connection.fetchval("SELECT current_schemas(false)::text[]") != [schema]:
                raise DrillError("The database ignores `search_path`: connect to it without a pooler.")

    async def drop() -> None:
        async with _connected(scratch, f"Cannot drop the scratch schema {schema}") as connection:
            await connection.execute(f"DROP SCHEMA {schema} CASCADE")

    try:
        await run_to_completion(create())
        yield scratch
    finally:
        if exists:
            await run_to_completion(drop())


@asynccontextmanager
async def _connected(url: str, failure: str) -> AsyncIterator["asyncpg.Connection[asyncpg.Record]"]:
    try:
        connection = await asyncpg.connect(url, timeout=TIMEOUT_S, command_timeout=TIMEOUT_S)
        try:
            yield connection
        finally:
            await connection.close(timeout=TIMEOUT_S)
    except ValueError:
        raise DrillError(f"{failure}: the ledger's URL is not a valid postgresql:// URL.") from None
    except _FAILURES as error:
        cause = str(error).partition("\n")[0].rstrip(".") or "the database did not answer in time"
        raise DrillError(f"{failure}: {cause}.") from None
