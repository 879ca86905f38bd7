"""A small pool of Postgres connections, which lends and takes back without a turn of the event loop.

`asyncpg.create_pool` is not used, for two reasons. It removes a connection's log listeners at every
release, and a listener is how `DirectConnection` learns of a commit that no standby confirmed. It also
runs each release as a task, which adds about 40% to the CPU time that the store spends on a small load.
"""

import asyncio
from collections.abc import Awaitable, Callable

from onceward.ledger.postgres.connections import DirectConnection


class PostgresPool:
    def __init__(self, connect: Callable[[], Awaitable[DirectConnection]], size: int) -> None:
        self._connect = connect
        self._free_slots = asyncio.Semaphore(size)
        self._idle: list[DirectConnection] = []
        self._reusable: set[DirectConnection] = set()
        """The connections, idle or lent, that were opened since the last `discard_all`."""

    async def acquire(self) -> DirectConnection:
        """Return an idle connection or a new one. Waits while the pool's full size is lent out.

        The caller limits that wait, and so how many can be waiting.
        """
        await self._free_slots.acquire()
        try:
            while self._idle:
                connection = self._idle.pop()
                if not connection.is_closed():
                    return connection
                self._reusable.discard(connection)
            connection = await self._connect()
        except BaseException:
            self._free_slots.release()
            raise
        self._reusable.add(connection)
        return connection

    def release(self, connection: DirectConnection, *, was_answered: bool) -> None:
        """Take a connection back, and close it unless it is known to be ready for another statement.

        `was_answered` says that the server has answered the connection's last statement.
        """
        self._free_slots.release()
        if (
            was_answered
            and connection in self._reusable
            and not (connection.is_closed() or connection.is_in_transaction())
        ):
            self._idle.append(connection)
        else:
            self._reusable.discard(connection)
            connection.terminate()

    def discard_all(self) -> None:
        """Close the idle connections now, and those that are lent out when they come back."""
        self._reusable.clear()
        while self._idle:
            self._idle.pop().terminate()
