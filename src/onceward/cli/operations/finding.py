"""Finds operations by their ids, or by the starts of them."""

import re
import sys

from onceward.cli.operations.rows import OPERATIONS
from onceward.cli.shared.listings import Entry, Filters
from onceward.cli.shared.operator_client import OperatorClient
from onceward.cli.shared.output import BAD_USAGE, fail, print_note

ID_CHARS = 36
IDS_PER_REQUEST = 100
LISTED_MATCHES = 20

_START_OF_ID = re.compile(f"[0-9a-f-]{{1,{ID_CHARS}}}")


def whole_id(client: OperatorClient, given: str) -> str | None:
    """Return the id that begins with `given`, or None if none does. Exits with a list if several do."""
    start = given.lower()
    if not _START_OF_ID.fullmatch(start):
        return None
    if len(start) == ID_CHARS:
        return start
    matches, _ = OPERATIONS.fetch(client, LISTED_MATCHES + 1, None, {"id": start})
    if len(matches) > 1:
        count = f"More than {LISTED_MATCHES}" if len(matches) > LISTED_MATCHES else len(matches)
        print_note(f"{count} operations have an id that begins with {start}:")
        OPERATIONS.print_entries(matches[:LISTED_MATCHES], sys.stderr)
        fail("Nothing was changed: give more of the id.", BAD_USAGE)
    return matches[0]["id"] if matches else None


def whole_id_or_exit(client: OperatorClient, given: str) -> str:
    return whole_id(client, given) or fail("There is no such operation.")


def operations_with_ids(client: OperatorClient, ids: list[str], filters: Filters) -> list[Entry]:
    """Return those of the operations that exist and match the filters, in the order of `ids`."""
    found: dict[str, Entry] = {}
    for start in range(0, len(ids), IDS_PER_REQUEST):
        some = ids[start : start + IDS_PER_REQUEST]
        entries, _ = OPERATIONS.fetch(client, len(some), None, filters | {"id": ",".join(some)})
        found |= {op["id"]: op for op in entries}
    return [found[each] for each in ids if each in found]
