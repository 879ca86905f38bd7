"""A few connections, lent and taken back without a round trip or a turn of the event loop."""

import asyncio
from collections.abc import Awaitable, Callable

from onceward.ledger.postgres.connections import DirectConnection


class PostgresPool:
    def __init__(self, connect: Callable[[], Awaitable[DirectConnection]], size: int) -> None:
        self._connect = connect
        self._room = asyncio.Semaphore(size)
        self._idle: list[DirectConnection] = []
        self._trusted: set[DirectConnection] = set()

    async def acquire(self) -> DirectConnection:
        await self._room.acquire()
        try:
            while self._idle:
                connection = self._idle.pop()
                if not connection.is_closed():
                    return connection
                self._trusted.discard(connection)
            connection = await self._connect()
        except BaseException:
            self._room.release()
            raise
        self._trusted.add(connection)
        return connection

    def release(self, connection: DirectConnection, *, is_clean: bool) -> None:
        """`is_clean` says that its last statement has been answered."""
        self._room.release()
        if (
            is_clean
            and connection in self._trusted
            and not (connection.is_closed() or connection.is_in_transaction())
        ):
            self._idle.append(connection)
        else:
            self._trusted.discard(connection)
            connection.terminate()

    def distrust_all(self) -> None:
        """Close the idle connections now, and those in use when they come back."""
        self._trusted.clear()
        while self._idle:
            self._idle.pop().terminate()
