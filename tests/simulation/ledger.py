"""Watches the ledger file through a connection of its own, so it sees only what is committed."""

import json
import sqlite3

from tests.simulation.clock import EPOCH
from tests.simulation.history import Change, Entry
from tests.simulation.repeats.records import TRY_HEADER
from tests.simulation.routes import BY_NAME

_NEW_EVENTS = """
    SELECT event.id, event.subject, at, actor, type, event.state, detail, route, data, workflow.name
    FROM onceward_events AS event
    LEFT JOIN onceward_operations AS operation ON operation.id = event.subject
    LEFT JOIN onceward_payloads AS request ON request.id = json_extract(operation.record, '$.request_payload')
    LEFT JOIN onceward_workflows AS workflow ON workflow.id = event.subject
    WHERE event.id > ? ORDER BY event.id"""
_TAKEN_SLOTS = """
    SELECT id, json_extract(record, '$.slots') AS slots FROM onceward_upstreams WHERE slots IS NOT NULL
    UNION ALL
    SELECT name, json_extract(record, '$.slots') AS slots FROM onceward_workflows WHERE slots IS NOT NULL"""


class LedgerWatch:
    def __init__(self, path, history):
        self._db = sqlite3.connect(path, timeout=0)
        self._history = history
        self._last_event = 0

    def catch_up(self):
        history = self._history
        for row in self._db.execute(_NEW_EVENTS, (self._last_event,)).fetchall():
            self._last_event, subject, at, actor, kind, state, detail, route, request, workflow = row
            why = f"by {actor}. {json.loads(detail).get('reason', '')}"
            change = Change(history.wall_clock.true_time_of(at), history.now(), state)
            if request:
                wording = history.wording_of.get(subject) or self._adopt(subject, route, request)
                if stored := self._try_in(request):
                    wording.store(stored)
                entry = Entry(wording, change.decided_at, change.committed_at, kind, state, at - EPOCH)
                self._enter(entry, why)
            elif kind == "circuit":
                history.note("ledger", f"breaker {state}")
                history.breaker.append(change)
            elif kind == "changed":
                job = history.jobs[workflow]
                history.note("ledger", f"workflow {job.state} -> {state}", f"{job.name} {why}")
                job.changes.append(change)

    def fix_token_secret(self, secret):
        """The migration makes a random one, which would give each run of a seed other tokens."""
        with self._db:
            self._db.execute("UPDATE onceward_control SET token_secret = ?", (secret,))

    def states(self):
        rows = self._db.execute("SELECT id, state FROM onceward_operations ORDER BY created_at, id")
        return {self._history.wording_of[operation]: state for operation, state in rows}

    def taken_slots(self):
        return self._db.execute(_TAKEN_SLOTS).fetchall()

    def close(self):
        self._db.close()

    def _adopt(self, operation, route, request):
        history, body = self._history, json.loads(request.partition(b"\n")[2])
        stored = self._try_in(request)
        wording = history.add_operation(stored) if stored else history.wordings[body["wording"]]
        if "duty" in body:
            wording = history.add_follow_up(wording, BY_NAME[route], body)
        history.wording_of[operation] = wording
        return wording

    def _try_in(self, request):
        *_, headers = json.loads(request.partition(b"\n")[0])
        return self._history.tries.get(dict(headers).get(TRY_HEADER))

    def _enter(self, entry, why):
        wording, what = entry.wording, entry.type
        if what == "changed":
            what = f"{wording.state or 'new'} -> {entry.state}"
        self._history.note("ledger", what, f"{wording.name} {why}")
        wording.entries.append(entry)
        self._history.entries.append(entry)
