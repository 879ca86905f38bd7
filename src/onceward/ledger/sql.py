"""What the two SQL stores have in common: migration files, named queries and the order of rows."""

import re
import sys
from collections.abc import Callable, Collection
from importlib.resources import files
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from onceward.ledger.documents import COPIED_COLUMNS
from onceward.ledger.search import Search
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import RECORDS, Operation, Record, Workflow
from onceward.model.snapshot import INDEXES, Changes, Index, Lookup

Listed = TypeVar("Listed", Operation, Workflow)


class _Listing(NamedTuple):
    condition: str
    usual_state: str
    """The state that the index by state leaves out."""
    order: tuple[str, ...]


_LISTINGS = {
    Operation: _Listing("TRUE", "succeeded", ("created_at", "position", "id")),
    Workflow: _Listing("name IS NOT NULL", "open", ("created_at", "id")),
}


def named_queries(package: str, file: str = "queries.sql") -> dict[str, str]:
    """The statements of a package's file, each under its `-- name:` line."""
    _, *parts = re.split(r"^-- name: (\w+)$", (files(package) / file).read_text(), flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


UPKEEP = {
    name: statement.format(
        operations=", ".join(COPIED_COLUMNS[Operation]), workflows=", ".join(COPIED_COLUMNS[Workflow])
    )
    for name, statement in named_queries("onceward.ledger", "upkeep.sql").items()
}


class NotReady(LedgerError):
    """The ledger has yet to be created, or to be migrated."""

    def __init__(self, place: str, *, is_new: bool) -> None:
        super().__init__(
            f"There is no ledger at {place}: check --ledger or ONCEWARD_LEDGER."
            if is_new
            else f"The ledger at {place} has an older format: run `onceward ledger migrate`."
        )
        self.is_new = is_new


def pending_migrations(package: str, version: int, place: str) -> list[tuple[int, str]]:
    """The numbered scripts that a ledger at `version` has yet to run."""
    folder = files(package) / "migrations"
    scripts = sorted((int(file.name.partition("_")[0]), file.read_text()) for file in folder.iterdir())
    if version > scripts[-1][0]:
        raise LedgerError(
            f"The ledger at {place} has format {version}, which is newer than the format "
            f"{scripts[-1][0]} that this Onceward knows, so it was left untouched: upgrade Onceward."
        )
    return [(number, script) for number, script in scripts if number > version]


def values_by_index(lookups: Collection[Lookup]) -> dict[Index[Any], list[str]]:
    """Only the indexes that are asked of, and always in one order."""
    values: dict[Index[Any], list[str]] = {index: [] for index in INDEXES}
    for index, value in lookups:
        values[index].append(value)
    return {index: wanted for index, wanted in values.items() if wanted}


def records_by_kind(changes: Changes) -> dict[type[Record], list[Record]]:
    """The changed records in the order that every commit uses, so that commits do not deadlock."""
    records: dict[type[Record], list[Any]] = {kind: [] for kind in RECORDS}
    for (kind, _), record in changes.records.items():
        records[kind].append(record)
    return {
        kind: sorted(each, key=_ORDERS.get(kind, attrgetter("id"))) for kind, each in records.items() if each
    }


def _givers_first(op: Operation) -> tuple[bool, str, str]:
    """An operation that gives up its intent or its key goes before the one that takes it."""
    return op.key is not None, op.held_intent or "", op.id


_ORDERS: dict[type, Callable[[Any], Any]] = {Operation: _givers_first}


def search_statement(
    kind: type[Operation | Workflow], search: Search, placeholder: Callable[[int], str]
) -> tuple[str, list[object]]:
    """One page of a listing. Only the filters given are named, so that each can use its index."""
    values: list[object] = []

    def bind(value: object) -> str:
        values.append(value)
        return placeholder(len(values))

    listing = _LISTINGS[kind]
    conditions = [listing.condition]
    if search.state is not None:
        # A literal, from our own list of states: a partial index is of no use to a bound value.
        conditions.append(f"state = '{search.state.value}'")
        if search.state != listing.usual_state:
            conditions.append(f"state <> '{listing.usual_state}'")
    if search.workflow_id is not None:
        conditions.append(f"workflow_id = {bind(search.workflow_id)}")
    if search.caller is not None:
        conditions.append(f"caller = {bind(search.caller)}")
        if search.caller:
            conditions.append("caller <> ''")
    if search.name_prefix:
        conditions.append(f"name >= {bind(search.name_prefix)}")
        conditions.append(f"name < {bind(search.name_prefix + chr(sys.maxunicode))}")
    if search.needs_review is not None:
        conditions.append("needs_review" if search.needs_review else "NOT needs_review")
    if search.after is not None:
        place = ", ".join(bind(getattr(search.after, column)) for column in listing.order)
        conditions.append(f"({', '.join(listing.order)}) < ({place})")
    where = " AND ".join(conditions)
    order = ", ".join(f"{column} DESC" for column in listing.order)
    limit = bind(search.limit)
    return f"SELECT record FROM {kind.table} WHERE {where} ORDER BY {order} LIMIT {limit}", values
