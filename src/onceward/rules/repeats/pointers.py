"""Reads and changes pointers, the rows that lead from a hash to operations.

| A pointer for | Leads to | In |
|---|---|---|
| A token | The operation that it confirmed | `confirmations` |
| A caller's own key | The operation that it names | `own_keys` |
| A path | The last write to it | `history` |
| A path or an id that a DELETE named | The last such DELETE | `history` |
| A key | How many of its generations each run has had | `history` |
| A call in an inferred workflow | The identical call or twin that it adopted from another | `inferred` |
| An upstream | The last write to it in any conversation | `inferred` |
| A command and its folder | Its unfinished launches | `rules.launches` |
| A `Likeness` hash, or a target | A list of possible twins | `twins` |
| A place in a long commit's or abort's list | The operation in that place | `rules.workflows.ordered_lists` |

A list is kept in pages, so that a write reads and changes a bounded part of it. The list's own pointer holds
its last page, and a full page moves to a pointer of its own.
"""

from typing import TypeVar

from onceward.model.records import ListEntry, Operation, Pointer
from onceward.model.snapshot import OPERATION, POINTER, Snapshot

PAGE_ENTRIES = 16
RUNS_REMEMBERED = 16
"""A row that keeps something for each run keeps it for this many of the latest."""

T = TypeVar("T")


def follow(snapshot: Snapshot, pointer_id: str) -> Operation | None:
    """Return the operation that a pointer leads to, if there is such a pointer."""
    pointer = snapshot.get(POINTER, pointer_id)
    return snapshot.get(OPERATION, pointer.operation) if pointer and pointer.operation else None


def point(snapshot: Snapshot, pointer_id: str, op: Operation) -> None:
    pointer = _get_or_new(snapshot, pointer_id, op.workflow_id)
    pointer.operation = op.id
    snapshot.put(pointer)


def append(snapshot: Snapshot, list_id: str, workflow_id: str, entry: ListEntry) -> int:
    """Add an entry to a list, unless its last page has it already. Returns the entry's index."""
    pointer = _get_or_new(snapshot, list_id, workflow_id)
    if entry not in pointer.entries:
        if len(pointer.entries) == PAGE_ENTRIES:
            page = _get_or_new(snapshot, _page_id(list_id, pointer.full_pages), workflow_id)
            page.entries, pointer.entries = pointer.entries, []
            pointer.full_pages += 1
            snapshot.put(page)
        pointer.entries = [*pointer.entries, entry]
        snapshot.put(pointer)
    return pointer.full_pages * PAGE_ENTRIES + pointer.entries.index(entry)


def entries_near(snapshot: Snapshot, list_id: str, run: str) -> list[ListEntry]:
    """Return a list's entries around the place that the run has reached, and then its latest."""
    pointer = snapshot.get(POINTER, list_id)
    if pointer is None:
        return []
    reached = pointer.reached.get(run, 0) // PAGE_ENTRIES
    numbers = sorted({reached - 1, reached, reached + 1, pointer.full_pages - 1})
    page_ids = [_page_id(list_id, number) for number in numbers if 0 <= number < pointer.full_pages]
    snapshot.require([(POINTER, each) for each in page_ids])
    pages = [snapshot.get(POINTER, each) for each in page_ids]
    return [entry for page in (*pages, pointer) if page for entry in page.entries]


def reached_by(snapshot: Snapshot, pointer_id: str, run: str) -> int:
    pointer = snapshot.get(POINTER, pointer_id)
    return pointer.reached.get(run, 0) if pointer else 0


def note_reached(snapshot: Snapshot, pointer_id: str, workflow_id: str, run: str, index: int) -> None:
    pointer = _get_or_new(snapshot, pointer_id, workflow_id)
    pointer.reached = with_latest(pointer.reached, run, index)
    snapshot.put(pointer)


def with_latest(values: dict[str, T], name: str, value: T) -> dict[str, T]:
    """Return a bounded copy in which the name, such as that of a run, has this value and is the latest."""
    others = [pair for pair in values.items() if pair[0] != name]
    return dict([*others[1 - RUNS_REMEMBERED :], (name, value)])


def _get_or_new(snapshot: Snapshot, pointer_id: str, workflow_id: str) -> Pointer:
    pointer = snapshot.get(POINTER, pointer_id) or Pointer(id=pointer_id, workflow_id=workflow_id)
    # A pointer that several workflows share stays for as long as the last of them.
    pointer.workflow_id = workflow_id
    return pointer


def _page_id(list_id: str, number: int) -> str:
    return f"{list_id}/{number}"
