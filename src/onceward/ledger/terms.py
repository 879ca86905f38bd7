"""The search index: for each term, the operations that have it, in order of time.

A term is a 32-bit hash of a word, under the secret key if there is one. To keep its row small, a term names
its operation by `created_at` and the first seven characters of the id. So the index gives only candidates,
which `engine/search.py` checks.

No write touches the index. Every change to an operation leaves an event, so the index follows the audit
chain, and `onceward_indexed` holds the position that it has reached. A ledger that was upgraded or copied
starts at position 0. Retention deletes an operation's terms in the commit that deletes its bodies.
"""

import math
from collections.abc import AsyncIterator, Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import blake2s

import orjson

from onceward.ledger import control
from onceward.ledger.audit.chain import seal
from onceward.ledger.documents import decode_readable
from onceward.ledger.keyring import SecretKey
from onceward.ledger.search import Cursor, Search
from onceward.ledger.store import Store
from onceward.model.records import Operation
from onceward.model.states import State

LINKS_AT_ONCE = 200
WINDOW_ROWS = 500
"""One statement goes through about this many operations of a term."""
MOST_TERMS = 8
"""A search looks up this many of its words. Any others only count when the candidates are checked."""


@dataclass(frozen=True, slots=True)
class Unindexed:
    """The next stretch of the audit chain, and the operations that changed in it."""

    after: int
    through: int
    operations: list[Operation]


async def seal_committed(store: Store) -> int:
    """Seal every event that has been committed so far, and return the chain's last position."""
    last_id = max((row[0] for row in await store.query("last_event")), default=0)
    # `seal` alone may leave some, when another process is sealing too.
    while (waiting := await store.query("unsealed_events", 1)) and (waiting[0][1] or 0) <= last_id:
        await seal(store)
    [(_, head)] = await store.query("index_progress")
    return int(head)


async def next_unindexed(store: Store, through: float = math.inf) -> Unindexed | None:
    """Return what to index next, or None if the index has reached the chain's end, or `through`."""
    [(position, head)] = await store.query("index_progress")
    if position >= min(head, through):
        return None
    last = min(position + LINKS_AT_ONCE, head)
    operations = decode_readable(Operation, await store.query("operations_of_links", position, last))
    # A process that lacks the newest key must leave these operations to one that can read them.
    await control.check_keys(store, store.encryption.keys)
    store.encryption.decrypt_rows(operations)
    return Unindexed(position, last, operations)


async def write(store: Store, stretch: Unindexed, words_by_id: Mapping[str, Iterable[str]]) -> bool:
    """Replace the operations' terms. Returns False if another process has indexed the stretch first."""
    key = store.encryption.keys.first
    terms = {name: [term_of(word, key) for word in words] for name, words in words_by_id.items()}
    as_json = orjson.dumps(terms).decode()
    async with store.transaction("shared") as transaction:
        if not await transaction.query("advance_index", stretch.after, stretch.through):
            return False
        await transaction.query("delete_terms", as_json)
        await transaction.query("insert_terms", as_json)
    return True


def term_of(word: str, key: SecretKey | None) -> int:
    digest = blake2s(word.encode(errors="replace"), digest_size=4, key=key.index_key if key else b"").digest()
    return int.from_bytes(digest, signed=True)


async def candidates(store: Store, search: Search, key: SecretKey | None) -> AsyncIterator[list[Operation]]:
    """Yield pages of the operations that were indexed under this key with all the words, newest first.

    The search must have fixed times. It goes back a window at a time, each along the term that is rarest
    there, so no statement is long however common the words are. A page may be empty.
    """
    terms = [term_of(word, key) for word in search.words[:MOST_TERMS]]
    since = search.since if isinstance(search.since, float) else -math.inf
    until = search.until if isinstance(search.until, float) else math.inf
    if search.after:
        until = min(until, math.nextafter(search.after.created_at, math.inf))
    has_rare_filter = search.workflow_id or search.needs_review or search.state not in (None, State.SUCCEEDED)
    while until > since:
        starts = {term: await _window_start(store, term, since, until) for term in terms}
        rarest_first = tuple(sorted(starts, key=starts.__getitem__))
        start = starts[rarest_first[0]]
        if has_rare_filter and start > since:  # Every word is common, so the filter's own index is shorter.
            window, start = replace(search, terms=rarest_first, until=until), since
        else:
            window = replace(search, terms=rarest_first, follows_first_term=True, since=start, until=until)
        async for page in pages(store, window):
            yield page
        until = start


async def pages(store: Store, search: Search) -> AsyncIterator[list[Operation]]:
    """Yield every page of a listing. The last one is not full."""
    while len(page := await store.search_operations(search)) == search.limit:
        yield page
        search = replace(search, after=Cursor.at(page[-1]))
    yield page


async def _window_start(store: Store, term: int, since: float, until: float) -> float:
    found = await store.query("nth_time_of_term", term, since, until, WINDOW_ROWS)
    return float(found[0][0]) if found else since
