"""Goes through the operations of a workflow and its descendants, one page in each command.

A page is bounded in rows and in bytes, so no command takes longer because its workflow is long.
"""

from collections.abc import Callable
from typing import NamedTuple

from onceward.model import pages
from onceward.model.progress import Place
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import Snapshot
from onceward.rules import trees

PAGE_OPERATIONS = pages.PAGE_ROWS
PAGE_BYTES = 4 * 1024 * 1024
"""A page ends with the operation that takes its requests and responses past this."""


class Page(NamedTuple):
    ops: list[Operation]
    next: Place | None
    """Where the scan goes on, or None if this page is its last."""


def next_page(
    snapshot: Snapshot,
    subtree: list[Workflow],
    after: Place | None,
    is_included: Callable[[Workflow], bool] = lambda _: True,
) -> Page:
    """Return the page that follows a place, or else the first. Several short workflows share a page."""
    start = [each.id for each in subtree].index(after.workflow_id) if after else 0
    left = [each for each in subtree[start:] if is_included(each)]
    if not left:
        return Page([], None)
    place = after if after and after.workflow_id == left[0].id else Place(left[0].id)
    if place.position or left[0].operations > PAGE_OPERATIONS:
        taken = 1
        snapshot.scan(PAGE_OPERATIONS)
        found = pages.operations_after(snapshot, place)
    else:
        taken = _count_that_fit(left)
        snapshot.scan(sum(each.operations for each in left[:taken]))
        found = trees.operations_of(snapshot, left[:taken])
    ops = within_page_bytes(found[:PAGE_OPERATIONS])
    if len(ops) < len(found):
        return Page(ops, Place(ops[-1].workflow_id, *pages.recorded_order(ops[-1])))
    return Page(ops, Place(left[taken].id) if taken < len(left) else None)


def within_page_bytes(
    ops: list[Operation], bytes_of: Callable[[Operation], int] = lambda op: op.stored_bytes
) -> list[Operation]:
    """Return the first of the operations, as many as a page has bytes for, and at least one."""
    size_bytes = 0
    for count, op in enumerate(ops, 1):
        size_bytes += bytes_of(op)
        if size_bytes > PAGE_BYTES:
            return ops[:count]
    return ops


def _count_that_fit(workflows: list[Workflow]) -> int:
    rows = 0
    for count, each in enumerate(workflows):
        rows += max(1, each.operations)  # A webhook's workflow does not count its one operation.
        if rows > PAGE_OPERATIONS:
            return count
    return len(workflows)
