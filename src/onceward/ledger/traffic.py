"""What `onceward policy draft` reads from a ledger, and the settings that a proxy records for it.

The reads work on a ledger of any format, and hold no transaction open, so they delay no running proxy.
"""

import json
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from onceward.ledger.search import Cursor, Search
from onceward.ledger.store import Store
from onceward.model.messages import Request, Response
from onceward.model.records import Operation

_PAGE_OPERATIONS = 100
_PAGE_EVENTS = 10 * _PAGE_OPERATIONS
"""An operation has at most one `observed` event and five `refused` ones."""


@dataclass(frozen=True, slots=True)
class StoredOperation:
    """An operation with its messages. One that has expired, or is too long, is None."""

    op: Operation
    request: Request | None
    response: Response | None
    decisions: list[dict[str, Any]]
    """The detail of each of its `observed` and `refused` events."""


async def newest_operations(
    store: Store, most: int, max_payload_bytes: int
) -> AsyncIterator[StoredOperation]:
    """Yield operations, the newest first. Only one page is in memory at a time. Raises `MissingKey`."""
    after, decrypt = None, store.encryption
    for start in range(0, most, _PAGE_OPERATIONS):
        page = await store.search_operations(Search(min(_PAGE_OPERATIONS, most - start), after=after))
        if not page:
            return
        after = Cursor.at(page[-1])
        payload_rows = await _fetch_for(
            store,
            f"SELECT id, data FROM onceward_payloads WHERE id IN (…) AND length(data) <= {max_payload_bytes}",
            [each or "" for op in page for each in (op.request_payload, op.response_payload)],
        )
        payloads = {each: decrypt.decrypt_payload(each, data) for each, data in payload_rows}
        decisions = defaultdict(list)
        for subject, detail in await _fetch_for(
            store,
            "SELECT subject, detail FROM onceward_events "
            f"WHERE subject IN (…) AND type IN ('observed', 'refused') LIMIT {_PAGE_EVENTS}",
            [op.id for op in page],
        ):
            decisions[subject].append(decrypt.decrypt_detail(subject, msgspec.json.decode(detail)))
        for op in page:
            request, response = payloads.get(op.request_payload), payloads.get(op.response_payload)
            yield StoredOperation(
                op,
                Request.unpack(request) if request else None,
                Response.unpack(response) if response else None,
                decisions[op.id],
            )


async def record_settings(store: Store, settings: Mapping[str, object]) -> None:
    """Record the settings with which each of these upstreams is served now, unless they are unchanged."""
    recorded = await read_settings(store)
    if rows := [(name, json.dumps(each)) for name, each in settings.items() if recorded.get(name) != each]:
        async with store.transaction("exclusive") as transaction:
            await transaction.for_each("record_upstream_settings", rows)


async def read_settings(store: Store) -> dict[str, Any]:
    """Return the settings with which each upstream was last served. Format 1 recorded none."""
    [(has_table,)] = await store.query("has_names_table")
    rows = await store.query("upstream_settings") if has_table else []
    return {name: json.loads(text) for name, text in rows}


async def _fetch_for(store: Store, query: str, ids: list[str]) -> list[tuple[Any, ...]]:
    """Run a query in which `…` stands for the ids."""
    query = query.replace("…", ", ".join(f"${number}" for number in range(1, len(ids) + 1)))
    return await store.fetch(query, query.replace("$", "?"), *ids)
