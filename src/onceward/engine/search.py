"""Finds operations by words.

A search first brings the index up to date, so it finds a write that has just been answered. The index gives
candidates, and each is checked against its words as today's policy shows them. So nothing is found by a value
that is hidden or gone, whatever the index holds.
"""

import re
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import replace
from functools import partial

from onceward.engine.workers.indexer import index, words_by_id
from onceward.ledger import control, terms
from onceward.ledger.ledger import Ledger
from onceward.ledger.search import Search
from onceward.model.records import Operation
from onceward.model.refusals import Code, Refusal
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import words

LONGEST_CATCH_UP_S = 5.0
LONGEST_SEARCH_S = 10.0
_LEAST_CANDIDATES_AT_ONCE = 20
_START_OF_AN_ID = re.compile(r"[0-9a-f]{6}[0-9a-f-]{0,30}")
"""With fewer characters, a search for an order's number would find operations by chance."""


class WordSearch:
    """One search. Its time limits count from when it is made."""

    def __init__(self, ledger: Ledger, policy: ActivePolicy, clock: Callable[[], float]) -> None:
        self._ledger, self._store, self._policy, self._clock = ledger, ledger.store, policy, clock
        self._started_at = clock()
        self._unindexed_events = 0

    async def pages(self, searches: list[Search]) -> list[list[Operation]]:
        """Return pages that together hold the newest matches. Raises `overloaded` rather than miss one."""
        await control.check_keys(self._store, self._store.encryption.keys)
        await self._catch_up()
        return [
            await self._first_matches(candidates, search)
            for search in searches
            for candidates in self._sources(await self._store.with_fixed_times(search))
        ]

    async def _catch_up(self) -> None:
        head = await terms.seal_committed(self._store)
        while stretch := await terms.next_unindexed(self._store, head):
            if self._clock() > self._started_at + LONGEST_CATCH_UP_S:
                self._unindexed_events = head - stretch.after
                return
            await index(self._ledger, self._policy, stretch)

    def _sources(self, search: Search) -> Iterator[AsyncIterator[list[Operation]]]:
        """Yield listings, each newest first, such that every match is in one of them."""
        search = replace(search, limit=max(search.limit, _LEAST_CANDIDATES_AT_ONCE))
        if self._unindexed_events or search.ids:
            yield terms.pages(self._store, search)
            return
        # An operation's terms are hashed with the key that was in use when it was indexed, or with none.
        for key in (*self._store.encryption.keys, None):
            yield terms.candidates(self._store, search, key)
        for word in filter(_START_OF_AN_ID.fullmatch, search.words):
            yield terms.pages(self._store, replace(search, id_prefix=word))

    async def _first_matches(
        self, candidates: AsyncIterator[list[Operation]], search: Search
    ) -> list[Operation]:
        matches: list[Operation] = []
        is_late = False
        async for page in candidates:
            if is_late:
                raise self._too_long()
            shown = await words_by_id(self._ledger, page, partial(words.shown_words, self._policy))
            matches += [op for op in page if all(_has(op, shown[op.id], word) for word in search.words)]
            if len(matches) >= search.limit:
                break
            is_late = self._clock() > self._started_at + LONGEST_SEARCH_S
        return matches

    def _too_long(self) -> Refusal:
        cause = (
            f"the search index is {self._unindexed_events:,} changes behind. Ask again shortly, or narrow it"
            if self._unindexed_events
            else "its words are in too many operations. Add a rarer word, or narrow it"
        )
        return Refusal(
            Code.OVERLOADED,
            f"The search did not finish, because {cause} with `since`, `until` or `workflow`.",
            retry_after_s=1 if self._unindexed_events else None,
        )


def _has(op: Operation, shown: set[str], word: str) -> bool:
    return word in shown or (op.id.startswith(word) and _START_OF_AN_ID.fullmatch(word) is not None)
