"""Helpers for the SQL of both databases: named queries, migration scripts, and the order of rows."""

import re
from collections.abc import Collection, Iterable
from importlib.resources import files
from operator import attrgetter
from typing import Any

import orjson

from onceward.ledger.documents import CONTROL_COLUMNS, COPIED_COLUMNS
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import RECORDS, Operation, Record, Workflow
from onceward.model.snapshot import INDEXES, PAGES, Changes, Index, Lookup

Migration = tuple[int, str]
"""The number of a format, and the script that brings a ledger to it from the format before."""

_id_order = attrgetter("id")
_COLUMN_LISTS = {
    "operation_columns": ", ".join(COPIED_COLUMNS[Operation]),
    "workflow_columns": ", ".join(COPIED_COLUMNS[Workflow]),
    "control_columns": CONTROL_COLUMNS,
}


class NotReady(LedgerError):
    """The ledger has yet to be created (`is_new`), or to be migrated."""

    def __init__(self, place: str, *, is_new: bool) -> None:
        super().__init__(
            f"There is no ledger at {place}: check --ledger or ONCEWARD_LEDGER."
            if is_new
            else f"The ledger at {place} has an older format: run `onceward ledger migrate`."
        )
        self.is_new = is_new


def named_queries(package: str, **fragments: str) -> dict[str, str]:
    """Return the statements of the shared `queries.sql`, and of the one in a database's package, by name.

    Each statement stands under its `-- name:` line. A word in braces is replaced by a list of columns or by
    one of `fragments`, and comment lines are dropped.
    """
    queries = {}
    for source in ("onceward.ledger", package):
        _, *parts = re.split(r"^-- name: (\w+)$", (files(source) / "queries.sql").read_text(), flags=re.M)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            statement = re.sub(r"^--.*", "", text, flags=re.M).strip()
            queries[name] = statement.format(**_COLUMN_LISTS, **fragments)
    return queries


def pending_migrations(package: str, version: int, place: str) -> list[Migration]:
    """Return the package's migrations that a ledger of format `version` has yet to run, in order.

    A database with no ledger has format 0. Raises `LedgerError` for a format newer than this release's.
    """
    folder = files(package) / "migrations"
    scripts = sorted((int(file.name.partition("_")[0]), file.read_text()) for file in folder.iterdir())
    newest = scripts[-1][0]
    if version > newest:
        raise LedgerError(
            f"The ledger at {place} has format {version}, which is newer than the format "
            f"{newest} that this Onceward knows, so it was left untouched: upgrade Onceward."
        )
    return [(number, script) for number, script in scripts if number > version]


def creates_ledger(migrations: list[Migration]) -> bool:
    """Return whether these migrations include the first, which creates the tables."""
    return any(number == 1 for number, _ in migrations)


def values_by_index(lookups: Collection[Lookup]) -> dict[Index[Any], list[str]]:
    """Group the values to look up by their index. The indexes always come in the same order."""
    values: dict[Index[Any], list[str]] = {index: [] for index in (*INDEXES, *PAGES)}
    for index, value in lookups:
        values[index].append(value)
    return {index: wanted for index, wanted in values.items() if wanted}


def no_terms(operation_ids: Iterable[str]) -> str:
    """Return the value for the query `delete_terms` that takes these operations out of the search index."""
    return orjson.dumps({each: [] for each in operation_ids}).decode()


def purged_operations(changes: Changes) -> list[str]:
    """Return the ids of the operations whose bodies expire. Their events have the rest indexed again."""
    return [event.subject for event in changes.events if event.type == "expired"]


def records_by_kind(changes: Changes) -> dict[type[Record], list[Record]]:
    """Group the changed records by their table. Every commit writes in this order, so none deadlocks."""
    by_kind: dict[type[Record], list[Any]] = {kind: [] for kind in RECORDS}
    for (kind, _), record in changes.records.items():
        by_kind[kind].append(record)
    for kind, records in by_kind.items():
        if len(records) > 1:
            records.sort(key=_operation_order if kind is Operation else _id_order)
    return {kind: records for kind, records in by_kind.items() if records}


def _operation_order(op: Operation) -> tuple[bool, str, str]:
    """Sort an operation that gives up its key or its intent before the operation that takes it.

    Both columns are unique, and the databases check that after each row. Only a new row takes a key.
    """
    return op.version == 1, op.held_intent or "", op.id
