"""Lists of operations that can be of any length, and are read in order, a page at a time.

An entry is a pointer. Its id is the list's id, a rank and the operation's id, so the index of the pointers
keeps each list sorted. Entries are never removed: whoever reads one checks whether it still applies.
"""

import struct

from onceward.model import pages
from onceward.model.records import Operation, Pointer
from onceward.model.snapshot import OPERATION, POINTER, Lookup, Snapshot

Entry = tuple[str, str, Operation]
"""The id of a list, the text by which that list is sorted, and an operation."""


def rank(order: tuple[float, int], *, is_reversed: bool = False) -> str:
    """Return a text that sorts as the time and the position do, or else the other way round."""
    packed = struct.pack(">dQ", *order)  # The bytes of positive doubles sort as their values do.
    return (bytes(255 - each for each in packed) if is_reversed else packed).hex()


def add(snapshot: Snapshot, new_entries: list[Entry]) -> None:
    by_id = {f"{list_id}/{rank}/{op.id}": op for list_id, rank, op in new_entries}
    snapshot.require([(POINTER, each) for each in by_id])
    for pointer_id, op in by_id.items():
        if snapshot.get(POINTER, pointer_id) is None:
            snapshot.put(Pointer(id=pointer_id, workflow_id=op.workflow_id, operation=op.id))


def lookup(list_id: str, after: str) -> Lookup:
    return pages.pointers_lookup(*_bounds(list_id, after))


def entries(snapshot: Snapshot, list_id: str, after: str) -> list[Pointer]:
    """Return the first entries of the list that sort after this text."""
    return pages.pointers_between(snapshot, *_bounds(list_id, after))


def rank_of(entry: Pointer) -> str:
    """Return the text after which the entries that follow this one sort."""
    return entry.id.partition("/")[2]


def operations(snapshot: Snapshot, found: list[Pointer]) -> list[Operation]:
    snapshot.require([(OPERATION, each.operation or "") for each in found])
    return [snapshot.one(OPERATION, each.operation or "") for each in found]


def _bounds(list_id: str, after: str) -> tuple[str, str]:
    return f"{list_id}/{after}", f"{list_id}0"  # "0" is the character after "/".
