"""Reads a bounded part of a workflow's operations, or of the pointers, from a snapshot.

`ledger/pages.py` has the query for each function here. The query brings the rows into the snapshot, and the
function picks them out again, so that it also sees what earlier commands of the batch have changed. Each
raises `Missing` until its query has been loaded.
"""

from collections.abc import Callable, Iterable
from typing import Any

import orjson

from onceward.model.progress import Place
from onceward.model.records import Operation, Pointer
from onceward.model.snapshot import (
    NEWEST_OPERATIONS,
    OPERATION,
    OPERATIONS_AFTER,
    OPERATIONS_IN_FLIGHT,
    OPERATIONS_IN_STATE,
    POINTERS_BETWEEN,
    UNFINISHED_WRITES,
    Index,
    Lookup,
    Snapshot,
)
from onceward.model.states import UNSENT, State

PAGE_ROWS = 200
LOADED_ROWS = PAGE_ROWS + 1
"""The most rows that a query gives. The one beyond a page shows that there are more."""


def recorded_order(op: Operation) -> tuple[float, int]:
    return op.created_at, op.position


def operations_after(snapshot: Snapshot, place: Place) -> list[Operation]:
    """Return the operations of a workflow that come next after the place."""
    after = place.created_at, place.position
    snapshot.require([_lookup(OPERATIONS_AFTER, place.workflow_id, *after)])
    return _pick(snapshot, place.workflow_id, lambda op: recorded_order(op) > after, slice(LOADED_ROWS))


def newest_operations(snapshot: Snapshot, workflow_id: str) -> list[Operation]:
    """Return a workflow's latest operations, the oldest of them first."""
    snapshot.require([_lookup(NEWEST_OPERATIONS, workflow_id)])
    return _pick(snapshot, workflow_id, lambda _: True, slice(-LOADED_ROWS, None))


def operations_in(snapshot: Snapshot, workflow_id: str, states: Iterable[State]) -> list[Operation]:
    """Return the oldest of a workflow's operations that are in one of these unsettled states."""
    snapshot.require([_state_lookup(workflow_id, state) for state in states])
    return _pick(snapshot, workflow_id, lambda op: op.state in states, slice(LOADED_ROWS))


def unfinished_writes(snapshot: Snapshot, workflow_id: str) -> list[Operation]:
    """Return some of the writes that keep a workflow from being committed, if it has any.

    If the batch has changed a page's worth of its operations, those may be all that were loaded, and may
    hide others. They are then returned, although they may have finished just now.
    """
    snapshot.require([_lookup(UNFINISHED_WRITES, workflow_id), _state_lookup(workflow_id, State.IN_FLIGHT)])
    changed = _pick(snapshot, workflow_id, lambda op: (Operation, op.id) in snapshot.changes.records)
    unfinished = _pick(snapshot, workflow_id, lambda op: op.keeps_commit_waiting, slice(LOADED_ROWS))
    return unfinished or (changed if len(changed) >= LOADED_ROWS else [])


def pointers_lookup(after: str, before: str) -> Lookup:
    return _lookup(POINTERS_BETWEEN, after, before)


def pointers_between(snapshot: Snapshot, after: str, before: str) -> list[Pointer]:
    """Return the first of the pointers whose ids lie between these two, in the order of their ids."""
    snapshot.require([pointers_lookup(after, before)])
    found = [each for each in snapshot.all_rows(Pointer) if after < each.id < before]
    return sorted(found, key=lambda each: each.id)[:LOADED_ROWS]


def _pick(
    snapshot: Snapshot, workflow_id: str, is_wanted: Callable[[Operation], bool], part: slice = slice(None)
) -> list[Operation]:
    found = [op for op in snapshot.all_rows(Operation) if op.workflow_id == workflow_id and is_wanted(op)]
    # Reading a row by its id raises if the row could not be decrypted.
    return [snapshot.one(OPERATION, op.id) for op in sorted(found, key=recorded_order)[part]]


def _state_lookup(workflow_id: str, state: State) -> Lookup:
    if state is State.IN_FLIGHT:
        return _lookup(OPERATIONS_IN_FLIGHT, workflow_id)
    assert state is State.UNKNOWN or state in UNSENT
    return _lookup(OPERATIONS_IN_STATE, workflow_id, state)


def _lookup(index: Index[Any], *values: object) -> Lookup:
    return index, orjson.dumps(values).decode()
