"""After a failover, a proxy waits until the other replicas have looked at the new primary.

Only the replica that made a commit is sure to notice its loss. Without the wait, a retry that reached
another replica first would be sent again before the ledger was held.
"""

import time

from onceward.ledger.postgres.connections import DirectConnection
from onceward.ledger.postgres.transaction import QUERIES

PATIENCE_S = 6.0
"""A replica that is silent for this long is taken for dead."""


class FailoverWait:
    def __init__(self) -> None:
        self._server: float | None = None
        self._absent: dict[str, float] | None = {}
        """The last heartbeat of each replica that has yet to answer. None until they have been listed."""
        self._ends_at = 0.0

    async def count_absent(self, connection: DirectConnection, server: float, process: str) -> int:
        """For a process whose own load has just found the ledger in order. `server` is when that started."""
        if self._server not in (None, server):
            self._absent, self._ends_at = None, time.monotonic() + PATIENCE_S
        self._server = server
        if self._absent == {}:
            return 0
        names = self._absent and list(self._absent)
        rows = await connection.fetch(QUERIES["answer_roll_call"], process, PATIENCE_S, names)
        if time.monotonic() > self._ends_at:
            self._absent = {}
        elif self._absent is None:
            self._absent = dict(rows)
        else:
            self._absent = {name: beat_at for name, beat_at in rows if self._absent.get(name) == beat_at}
        return len(self._absent)
