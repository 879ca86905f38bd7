"""Two kinds of asyncpg connection that run every statement under the store's settings.

`DirectConnection` leads to Postgres itself, and is given the settings once. `PoolerConnection` leads to a
pooler such as PgBouncer, and repeats them in every transaction. Both raise an error after a commit that
the synchronous standby did not confirm.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

import asyncpg

if TYPE_CHECKING:  # The class is generic only in the type stubs.
    _Base = asyncpg.Connection[asyncpg.Record]
else:
    _Base = asyncpg.Connection

SETTINGS = {
    # A proxy that freezes while it holds a lock loses its session before the others give up waiting.
    "idle_in_transaction_session_timeout": "2s",
    "lock_timeout": "4s",
    # Every statement has an index. A plan that was cached while a table was small must not scan it later.
    "enable_seqscan": "off",
    "plan_cache_mode": "force_generic_plan",
    # Such a plan expects many rows in any range, and would start workers to read a few.
    "max_parallel_workers_per_gather": "0",
    # This turns JIT off. If asyncpg found `jit = off`, it would leave that set for a pooler's next client.
    "jit_above_cost": "-1",
    # Times must keep their full precision when Postgres prints them.
    "extra_float_digits": "1",
    # A warning is the only sign of a commit that no standby confirmed, so warnings must reach the client.
    "client_min_messages": "warning",
}
SET_FOR_SESSION = "".join(
    f"SET {name} = '{value}';"
    for name, value in (SETTINGS | {"default_transaction_isolation": "read committed"}).items()
)
_SET_FOR_TRANSACTION = "".join(f"SET LOCAL {name} = '{value}';" for name, value in SETTINGS.items())


class UnconfirmedCommit(ConnectionError):
    """The server has made a commit that its standby may lack, so a failover could lose it."""

    def __init__(self) -> None:
        super().__init__("its synchronous standby has not confirmed a commit")


class DirectConnection(_Base):
    """A connection with a server session of its own, in which settings and prepared statements last.

    If a commit's wait for the standby is cancelled, Postgres reports a success and only sends a warning.
    `execute` and `fetch` raise `UnconfirmedCommit` once that warning has come.
    """

    _is_unconfirmed = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.add_log_listener(self._on_server_message)

    async def execute(self, query: str, *args: object, timeout: float | None = None) -> str:
        status = await super().execute(query, *args, timeout=timeout)
        if self._is_unconfirmed:
            raise UnconfirmedCommit
        return status

    async def fetch(self, query: str, *args: object, **options: Any) -> list[Any]:
        rows: list[Any] = await super().fetch(query, *args, **options)
        if self._is_unconfirmed:
            raise UnconfirmedCommit
        return rows

    def _on_server_message(self, _: object, message: asyncpg.PostgresLogMessage) -> None:
        self._is_unconfirmed |= message.server_source_function == "SyncRepWaitForLSN"

    async def close(self, *, timeout: float | None = None) -> None:
        """Close without waiting for an answer, which a silent server would never give."""
        self.terminate()


class PoolerConnection(DirectConnection):
    """A connection through a pooler, where each transaction may get another server session.

    So every statement runs in a transaction that sets the settings locally, and leaves none behind.
    """

    async def execute(self, query: str, *args: object, timeout: float | None = None) -> str:
        if query.startswith("BEGIN"):  # The settings go between BEGIN and any statements that follow it.
            begin, _, rest = query.partition(";")
            isolation = "" if "ISOLATION" in begin else " ISOLATION LEVEL READ COMMITTED"
            return await super().execute(f"{begin}{isolation};{_SET_FOR_TRANSACTION}{rest}", timeout=timeout)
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
        """Wrap the block in a transaction, unless one is already open."""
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
