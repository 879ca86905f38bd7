"""Connections that keep the store's settings, whether they lead to Postgres itself or to a pooler."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

import asyncpg

if TYPE_CHECKING:
    _Base = asyncpg.Connection[asyncpg.Record]
else:
    _Base = asyncpg.Connection

SETTINGS = {
    # A proxy that freezes in an exclusive session loses it before the others give up on it.
    "idle_in_transaction_session_timeout": "2s",
    "lock_timeout": "4s",
    # Every statement has an index. A plan cached while a table was small must not scan it later.
    "enable_seqscan": "off",
    "plan_cache_mode": "force_generic_plan",
    # Not `jit = off`: finding that, asyncpg would leave it set for a pooler's next client.
    "jit_above_cost": "-1",
    "extra_float_digits": "1",
    # Only a warning tells of a commit that no standby confirmed.
    "client_min_messages": "warning",
}
FOR_THE_SESSION = "".join(
    f"SET {name} = '{value}';"
    for name, value in (SETTINGS | {"default_transaction_isolation": "read committed"}).items()
)
_FOR_THE_TRANSACTION = "".join(f"SET LOCAL {name} = '{value}';" for name, value in SETTINGS.items())


class UnconfirmedCommit(ConnectionError):
    """What the server has committed would be lost in a failover."""

    def __init__(self) -> None:
        super().__init__("its synchronous standby has not confirmed a commit")


class DirectConnection(_Base):
    """A server session of its own, in which settings and prepared statements last."""

    _is_unconfirmed = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.add_log_listener(self._note)

    async def execute(self, query: str, *args: object, timeout: float | None = None) -> str:
        """Postgres reports a commit as a success even if its wait for the standby was cancelled."""
        status = await super().execute(query, *args, timeout=timeout)
        if self._is_unconfirmed:
            raise UnconfirmedCommit
        return status

    async def fetch(self, query: str, *args: object, **options: Any) -> list[Any]:
        rows: list[Any] = await super().fetch(query, *args, **options)
        if self._is_unconfirmed:
            raise UnconfirmedCommit
        return rows

    def _note(self, _: object, message: asyncpg.PostgresLogMessage) -> None:
        self._is_unconfirmed |= message.server_source_function == "SyncRepWaitForLSN"

    async def close(self, *, timeout: float | None = None) -> None:
        """Says goodbye without waiting for an answer, which a silent server would never give."""
        self.terminate()


class PoolerConnection(DirectConnection):
    """Each transaction may get another server session, so it brings the settings and leaves none behind."""

    async def execute(self, query: str, *args: object, timeout: float | None = None) -> str:
        if query.startswith("BEGIN"):
            begin, _, rest = query.partition(";")
            isolation = "" if "ISOLATION" in begin else " ISOLATION LEVEL READ COMMITTED"
            return await super().execute(f"{begin}{isolation};{_FOR_THE_TRANSACTION}{rest}", timeout=timeout)
        async with self._within_transaction():
            return await super().execute(query, *args, timeout=timeout)

    async def fetch(self, query: str, *args: object, **options: Any) -> Any:
        async with self._within_transaction():
            return await super().fetch(query, *args, **options)

    async def fetchval(self, query: str, *args: object, **options: Any) -> Any:
        async with self._within_transaction():
            return await super().fetchval(query, *args, **options)

    @asynccontextmanager
    async def _within_transaction(self) -> AsyncIterator[None]:
        if self.is_in_transaction():
            yield
            return
        await self.execute("BEGIN")
        try:
            yield
        except asyncpg.PostgresError:
            if not self.is_closed():
                await super().execute("ROLLBACK")
            raise
        except BaseException:
            self.terminate()  # Waiting for a rollback could outlast the caller's timeout.
            raise
        await super().execute("COMMIT")
