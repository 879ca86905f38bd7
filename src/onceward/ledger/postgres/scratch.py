"""A temporary Postgres schema, in which a drill keeps its ledger apart from any real one in the database."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg

_TIMEOUT_S = 20
_DATABASE_ERRORS = (asyncpg.PostgresError, asyncpg.InterfaceError, OSError)


class ScratchSchemaError(Exception):
    """The schema could not be created or dropped. The message is a sentence for the user."""


class ScratchSchema:
    """A schema with a random name in the database at `database_url`. It exists once `create` is called."""

    def __init__(self, database_url: str) -> None:
        self._name = f"onceward_drill_{secrets.token_hex(8)}"
        self._exists = False
        base, _, query = database_url.partition("?")
        options = [pair for pair in query.split("&") if pair and not pair.startswith("search_path=")]
        options.append(f"search_path={self._name}")
        self.url = f"{base}?{'&'.join(options)}"
        """A ledger URL whose connections see only this schema."""

    async def create(self) -> None:
        """Create the schema and check that `url` selects it. Call `drop` afterwards, even if this raises."""
        async with self._connect("Cannot make a scratch schema") as connection:
            await connection.execute(f"CREATE SCHEMA {self._name}")
            self._exists = True
            # A pooler may ignore `search_path`, and the drill's proxy would then use a real ledger's tables.
            if await connection.fetchval("SELECT current_schemas(false)::text[]") != [self._name]:
                raise ScratchSchemaError(
                    "The database ignores `search_path`: connect to it without a pooler."
                )

    async def drop(self) -> None:
        """Drop the schema with everything in it. Does nothing if the schema was never created."""
        if self._exists:
            async with self._connect(f"Cannot drop the scratch schema {self._name}") as connection:
                await connection.execute(f"DROP SCHEMA {self._name} CASCADE")

    @asynccontextmanager
    async def _connect(self, failure: str) -> AsyncIterator["asyncpg.Connection[asyncpg.Record]"]:
        """Yield a connection. A database error becomes a ScratchSchemaError that begins with `failure`."""
        try:
            connection = await asyncpg.connect(self.url, timeout=_TIMEOUT_S, command_timeout=_TIMEOUT_S)
            try:
                yield connection
            finally:
                await connection.close(timeout=_TIMEOUT_S)
        except ValueError:
            raise ScratchSchemaError(
                f"{failure}: the ledger's URL is not a valid postgresql:// URL."
            ) from None
        except _DATABASE_ERRORS as error:
            cause = str(error).partition("\n")[0].rstrip(".") or "the database did not answer in time"
            raise ScratchSchemaError(f"{failure}: {cause}.") from None
