"""The queries behind the lookups that `model/pages.py` makes, in SQL that both databases understand.

Such a lookup's value is a JSON array, whose members stand for `$1`, `$2` and so on.
"""

from typing import Any

from onceward.model.pages import LOADED_ROWS
from onceward.model.snapshot import (
    NEWEST_OPERATIONS,
    OPERATIONS_AFTER,
    OPERATIONS_IN_FLIGHT,
    OPERATIONS_IN_STATE,
    POINTERS_BETWEEN,
    UNFINISHED_WRITES,
    Index,
)

_IS_WAITING = "state IN ('awaiting_approval', 'queued', 'unknown')"
"""This repeats the condition of the index `onceward_operations_waiting`, so that it is used."""
_OLDEST_FIRST = "ORDER BY created_at, position"


def _lacks(flag: str) -> str:
    """A record leaves out a flag that is false. It is searched as text, as Postgres parses no NUL in JSON."""
    return f"""CAST(record AS text) NOT LIKE '%"{flag}":true%'"""


_CONDITIONS: dict[Index[Any], str] = {
    OPERATIONS_AFTER: "workflow_id = $1 "
    f"AND (created_at, position) > (CAST($2 AS float8), CAST($3 AS bigint)) {_OLDEST_FIRST}",
    NEWEST_OPERATIONS: "workflow_id = $1 ORDER BY created_at DESC, position DESC",
    OPERATIONS_IN_STATE: f"workflow_id = $1 AND state = $2 AND {_IS_WAITING} {_OLDEST_FIRST}",
    # An index by workflow of what is in flight would slow every write. Few operations are in flight at one
    # time, so the index by state serves, and `|| ''` keeps the planner on that one.
    OPERATIONS_IN_FLIGHT: "workflow_id || '' = $1 AND state = 'in_flight' "
    f"AND state <> 'succeeded' {_OLDEST_FIRST}",
    UNFINISHED_WRITES: f"workflow_id = $1 AND {_IS_WAITING} AND {_lacks('held')} AND {_lacks('harmless')} "
    f"AND (needs_review OR {_lacks('tool_error')}) ORDER BY state, created_at, position",
    POINTERS_BETWEEN: "id > $1 AND id < $2 ORDER BY id",
}

PAGE_QUERIES = {
    index: f"SELECT record FROM {index.kind.table} WHERE {condition} LIMIT {LOADED_ROWS}"
    for index, condition in _CONDITIONS.items()
}
