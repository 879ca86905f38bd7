"""A replica's way to the ledger: a `Runner` that takes virtual time, and fails as a database can."""

import asyncio
import sqlite3
from contextlib import suppress
from contextvars import ContextVar

from onceward.ledger.sqlite.store import SqliteStore
from onceward.model.ledger_errors import Conflict

COMMIT_FAULTS = {"commit fails": 0.025, "commit lands but fails": 0.025, "commit lands late": 0.025}
LATEST_S = (0.1, 1, 8)

_COMMITTING = ContextVar("committing", default=None)


class LabellingStore(SqliteStore):
    """The production store, but the disk can tell which of its opaque calls are commits."""

    async def commit(self, changes):
        token = _COMMITTING.set(changes)
        try:
            await super().commit(changes)
        finally:
            _COMMITTING.reset(token)


class Disk:
    def __init__(self, world, replica):
        self.away_until = 0
        self.late_commits = 0
        self._world = world
        self._replica = replica
        self._random = world.random(f"{replica.name}/disk")
        self._db = None

    async def run(self, call):
        world = self._world
        await asyncio.sleep(self._latency_s())
        if self._db is None:
            self._db = call()
            return self._db
        # A transaction that has begun may finish: a failed rollback would hold the file's lock for good.
        if world.loop.time() < self.away_until and not self._db.in_transaction:
            raise sqlite3.OperationalError("the ledger is away")
        changes = _COMMITTING.get()
        if changes is None:
            return self._execute(call)

        if fault := world.weather.pick(COMMIT_FAULTS):
            self._fail(call, fault, matters=bool(changes.events))
        self._execute(call)
        if changes.events:
            world.saboteur.tempt(self._replica, "after a commit")
        await asyncio.sleep(self._latency_s())
        return None

    def drop_locks(self):
        """As the system does when a process dies."""
        if self._db:
            self._db.rollback()

    def close(self):
        if self._db:
            self._db.close()

    def _fail(self, commit, fault, *, matters):
        if fault == "commit lands but fails":
            self._execute(commit)
        elif fault == "commit lands late":
            self.late_commits += 1
            late_by_s = self._random.uniform(0, self._random.choice(LATEST_S))
            self._world.loop.call_outside(late_by_s, self._land, commit, matters)
        if matters:
            self._world.history.note(self._replica.name, fault)
        raise sqlite3.OperationalError("the commit was not confirmed")

    def _land(self, commit, matters):
        """The database gets round to a commit that its client has given up on, unless its rows have moved."""
        self.late_commits -= 1
        with suppress(sqlite3.Error, Conflict):
            if not self._db.in_transaction:
                self._execute(commit)
                if matters:
                    self._world.history.note("ledger", "a late commit has landed", self._replica.name)

    def _execute(self, call):
        changed_before = self._db.total_changes
        result = call()
        if self._db.total_changes != changed_before:
            self._world.ledger.catch_up()
        return result

    def _latency_s(self):
        is_slow = self._world.weather.pick({"slow disk": 0.02})
        return self._random.uniform(0.0005, 0.4 if is_slow else 0.005)
