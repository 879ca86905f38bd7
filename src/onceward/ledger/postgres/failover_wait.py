"""After Postgres restarts or fails over, makes a proxy wait until the other replicas have checked it.

Only the replica that made a commit is sure to notice that the commit was lost (see `ledger/history.py`).
Without the wait, a retry that reached another replica first would be sent again before the ledger was put
on hold. A replica shows that it has checked the ledger by changing its heartbeat.

A process that starts after the failover cannot tell that there was one, so it waits for nobody.
"""

import time

from onceward.ledger.postgres.connections import DirectConnection
from onceward.ledger.postgres.statements import QUERIES

LONGEST_WAIT_S = 6.0
"""A replica that is silent for this long is taken for dead."""
LONGEST_ABSENCE_S = 15.0
"""A process that has not read the ledger for this long may have missed a whole failover, after which the old
primary took its place back without a restart. Patroni's leader lock lasts at least 20 s."""


class FailoverWait:
    def __init__(self) -> None:
        self._server_started_at: float | None = None
        self._awaited: dict[str, float] | None = {}
        """The last heartbeat of each replica that has yet to check the ledger, by its process id. It is
        empty when there is no wait, and None when a wait has begun and the replicas are yet to be listed."""
        self._ends_at = 0.0
        self._loaded_at = 0.0

    async def count_awaited(
        self, connection: DirectConnection, server_started_at: float, process: str
    ) -> int:
        """Return how many replicas this process must still wait for.

        Call it after each load that found the ledger in order. A change of `server_started_at` begins a
        wait, and so does a long absence. During a wait, each call also tells the other replicas that this
        process has made its check.
        """
        now = time.monotonic()
        if self._server_started_at is not None and (
            server_started_at != self._server_started_at or now - self._loaded_at > LONGEST_ABSENCE_S
        ):
            self._awaited, self._ends_at = None, now + LONGEST_WAIT_S
        self._server_started_at, self._loaded_at = server_started_at, now
        if self._awaited == {}:
            return 0
        replicas = None if self._awaited is None else list(self._awaited)
        beats = await connection.fetch(
            QUERIES["touch_and_list_heartbeats"], process, LONGEST_WAIT_S, replicas
        )
        if time.monotonic() > self._ends_at:
            self._awaited = {}
        elif self._awaited is None:
            self._awaited = dict(beats)
        else:
            self._awaited = {name: beat_at for name, beat_at in beats if self._awaited.get(name) == beat_at}
        return len(self._awaited)
