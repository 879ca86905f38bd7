"""`onceward audit export`: writes every event, in order and decrypted, as JSON Lines or CSV."""

import csv
import json
import re
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any, TextIO

from onceward.ledger.store import Store
from onceward.model.secret_texts import hide_in_reason

_COLUMNS = (
    *("id", "at", "operation", "workflow", "caller", "subject", "actor", "type", "state", "detail"),
    *("position", "link"),
)
"""The columns of the export, which are those of the query `events_after`."""

_FORMULA_START = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
"""The starts of a cell that a spreadsheet may run as a formula, with their full-width forms."""
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


async def write_json_lines(store: Store, out: TextIO) -> None:
    async for event in _events(store):
        out.write(json.dumps(event) + "\n")


async def write_csv(store: Store, out: TextIO) -> None:
    # With every cell quoted, a spreadsheet that splits at semicolons starts no new cell inside a name.
    writer = csv.DictWriter(out, _COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    async for event in _events(store):
        event["detail"] = json.dumps(event["detail"])
        writer.writerow({name: _safe_cell(value) for name, value in event.items()})


async def _events(store: Store) -> AsyncIterator[dict[str, Any]]:
    """Yield every event as of one instant, with the members of `_COLUMNS`."""
    async with store.transaction("reading") as transaction:
        async for page in transaction.pages("events_after", 0):
            for row in page:
                event = dict(zip(_COLUMNS, row, strict=True))
                detail = store.encryption.decrypt_detail(event["subject"], json.loads(event["detail"]))
                yield event | {
                    "at": datetime.fromtimestamp(event["at"], UTC).isoformat().replace("+00:00", "Z"),
                    "caller": event["caller"] or None,
                    "detail": hide_in_reason(detail),
                    "link": event["link"] and event["link"].hex(),
                }


def _safe_cell(value: object) -> object:
    """Escape text, which may come from an agent, so that neither a spreadsheet nor a terminal acts on it."""
    if not isinstance(value, str):
        return value
    text = _CONTROL_CHARACTER.sub(lambda found: ascii(found[0])[1:-1], value)
    return f"'{text}" if _FORMULA_START.match(value) else text
