"""Paged listings of operations and workflows, the newest first: their filters, and the SQL for one page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from onceward.model.records import Operation, Workflow
from onceward.model.states import State, WorkflowState


class Cursor(NamedTuple):
    """The last row of a page, after which the next page starts. Workflows ignore `position`."""

    created_at: float
    position: int
    id: str

    @classmethod
    def at(cls, record: Operation | Workflow) -> "Cursor":
        return cls(record.created_at, record.position if isinstance(record, Operation) else 0, record.id)


@dataclass(frozen=True, slots=True)
class Search:
    """One page of a listing. A filter that is None does not apply."""

    limit: int
    state: State | WorkflowState | None = None
    workflow_id: str | None = None
    needs_review: bool | None = None
    after: Cursor | None = None
    caller: str | None = None
    since: float | timedelta | None = None
    until: float | timedelta | None = None
    """These are times or ages. A row that was created at `since` is listed, and one at `until` is not."""
    ids: tuple[str, ...] = ()
    """Whole ids, or the start of one."""
    id_prefix: str | None = None
    words: tuple[str, ...] = ()
    """What a person is looking for. No statement reads these: `engine/search.py` turns them into `terms`."""
    terms: tuple[int, ...] = ()
    """The terms that an operation must have in the search index."""
    follows_first_term: bool = False
    """Go through the operations that have the first term, and not through those that the filters give."""


class _Listing(NamedTuple):
    condition: str
    """Which rows of the table are listed at all."""
    unindexed_state: str
    """The state that most rows are in, which the table's index by state leaves out."""
    order: tuple[str, ...]


_LISTINGS = {
    Operation: _Listing("TRUE", "succeeded", ("created_at", "position", "id")),
    Workflow: _Listing("name IS NOT NULL", "open", ("created_at", "id")),
}

# `+ 0` leaves only the id by which to look an operation up.
_ITS_OPERATION = (
    "listed.id >= first.id_start AND listed.id < first.id_start || '~'"
    " AND listed.created_at + 0 = first.created_at"
)
_ALONG_A_TERM = (
    "onceward_terms AS first, "
    f"LATERAL (SELECT * FROM onceward_operations AS listed WHERE {_ITS_OPERATION} OFFSET 0) AS listed",
    f"onceward_terms AS first CROSS JOIN onceward_operations AS listed ON {_ITS_OPERATION}",
)
"""How Postgres and SQLite are each made to begin with the term's rows."""


def search_statements(kind: type[Operation | Workflow], search: Search) -> tuple[str, str, list[object]]:
    """Return the statement for one page, for Postgres and for SQLite, and the values of its placeholders."""
    values: list[object] = []

    def bind(value: object) -> str:
        values.append(value)
        return f"${len(values)}"

    listing = _LISTINGS[kind]
    conditions = _filters(listing, search, bind)
    sources, created_at = (f"{kind.table} AS listed",) * 2, "listed.created_at"
    if len(search.ids) > 1:
        conditions.append(f"id IN ({', '.join(map(bind, search.ids))})")
    for start in filter(None, (search.id_prefix, len(search.ids) == 1 and search.ids[0])):
        conditions.append(f"id >= {bind(start)} AND id < {bind(f'{start}~')}")
    if search.id_prefix or search.ids:
        created_at += " + 0"  # This keeps the planner off the indexes by time.
    terms = list(search.terms)
    if search.follows_first_term:
        sources, created_at = _ALONG_A_TERM, "first.created_at"
        conditions.append(f"first.term = {bind(terms.pop(0))}")
    # Unlike EXISTS, a subquery for a value is not turned into a join, which could read all of a term's rows.
    conditions += [
        f"(SELECT 1 FROM onceward_terms WHERE term = {bind(term)}"
        " AND created_at = listed.created_at AND id_start = substr(listed.id, 1, 7)) IS NOT NULL"
        for term in terms
    ]
    if search.since is not None:
        conditions.append(f"{created_at} >= {bind(search.since)}")
    if search.until is not None:
        conditions.append(f"{created_at} < {bind(search.until)}")
    columns = (created_at, *listing.order[1:])
    if search.after is not None:
        cursor = ", ".join(bind(getattr(search.after, column)) for column in listing.order)
        conditions.append(f"({', '.join(columns)}) < ({cursor})")
    where = " AND ".join(conditions)
    order = ", ".join(f"{column} DESC" for column in columns)
    rest = f"WHERE {where} ORDER BY {order} LIMIT {bind(search.limit)}"
    for_postgres, for_sqlite = (f"SELECT record FROM {source} {rest}" for source in sources)
    return for_postgres, for_sqlite.replace("$", "?"), values


def _filters(listing: _Listing, search: Search, bind: Callable[[object], str]) -> list[str]:
    """Return a condition for only those filters that are given, so that each can use its index.

    A database uses a partial index only if the statement repeats the index's condition, hence the `<>` that
    look redundant.
    """
    conditions = [listing.condition]
    if search.state == listing.unindexed_state:
        # With `=`, SQLite 3.53 expects few rows to match, and sorts the whole table to find them.
        conditions.append(f"NOT state <> '{listing.unindexed_state}'")
    elif search.state is not None:
        # A bound value could not use a partial index. The literal is safe, since it comes from an enum.
        conditions.append(f"state = '{search.state.value}' AND state <> '{listing.unindexed_state}'")
    if search.workflow_id is not None:
        conditions.append(f"workflow_id = {bind(search.workflow_id)}")
    if search.caller is not None:
        conditions.append(f"caller = {bind(search.caller)}")
        if search.caller:
            conditions.append("caller <> ''")
    if search.needs_review is not None:
        conditions.append("needs_review" if search.needs_review else "NOT needs_review")
    return conditions
