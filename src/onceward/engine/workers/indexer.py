"""Keeps the search index (`ledger/terms.py`) up to date, with the time that calls leave over."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from onceward.engine.duties import Duty
from onceward.ledger import terms
from onceward.ledger.ledger import Ledger
from onceward.model.ledger_errors import CorruptRow, MissingKey
from onceward.model.records import Operation
from onceward.model.snapshot import PAYLOAD, Snapshot, for_each
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import words

PAUSE_S = 1.0
PAUSE_WHILE_BEHIND_S = 0.1
LONGEST_ROUND_S = 0.2
"""Rounds are short, so that indexing gives way soon after calls begin to come."""
SPARE_CPU_SHARE = 0.4
"""A round is shorter the more CPU the process used in the pause. From this share on, it does the least."""
BUSY_TIME_SHARE = 0.03
"""The share of a busy process's time that indexing may take."""
_GROUP_OPERATIONS = 25
_GROUP_BYTES = 64 * 1024


class Indexer:
    def __init__(
        self, ledger: Ledger, policy: Callable[[], ActivePolicy], clock: Callable[[], float]
    ) -> None:
        self.duty = Duty("index for search", self._round, PAUSE_S)
        self._ledger, self._policy, self._clock = ledger, policy, clock
        self._paused_at, self._cpu_s = clock(), time.thread_time()
        self._allowed_s = 0.0
        """How long the next round may work. It is negative if the last one took more than its share."""

    async def _round(self) -> None:
        started_at, pause_s = self._clock(), self.duty.pause_s
        cpu_share = (time.thread_time() - self._cpu_s) / max(started_at - self._paused_at, pause_s)
        earned_s = max(BUSY_TIME_SHARE * pause_s, LONGEST_ROUND_S * (1 - cpu_share / SPARE_CPU_SHARE))
        self._allowed_s = min(self._allowed_s, 0) + earned_s
        self.duty.pause_s = PAUSE_S
        try:
            while self._clock() < started_at + self._allowed_s:
                stretch = await terms.next_unindexed(self._ledger.store)
                if stretch is None or not await index(self._ledger, self._policy(), stretch):
                    return
            self.duty.pause_s = PAUSE_WHILE_BEHIND_S
        finally:
            self._paused_at, self._cpu_s = self._clock(), time.thread_time()
            self._allowed_s -= self._paused_at - started_at


async def index(ledger: Ledger, policy: ActivePolicy, stretch: terms.Unindexed) -> bool:
    """Index a stretch of the audit chain. Returns False if another process has done so first."""
    found = await words_by_id(ledger, stretch.operations, partial(words.indexed_words, policy))
    return await terms.write(ledger.store, stretch, found)


async def words_by_id(
    ledger: Ledger, ops: list[Operation], words_of: Callable[[Snapshot, Operation], set[str]]
) -> dict[str, set[str]]:
    """Read the operations' words. One whose rows are damaged has only those of its workflow's name."""
    found: dict[str, set[str]] = {}
    for group in _groups(ops):
        try:
            each_ones = await ledger.read(
                partial(_words_of_each, group, words_of),
                *[(PAYLOAD, name) for op in group for name in words.payloads_needed(op)],
            )
            found.update(zip([op.id for op in group], each_ones, strict=True))
        except (CorruptRow, MissingKey, LookupError, ValueError):
            for op in group:
                found |= (
                    await words_by_id(ledger, [op], words_of) if group[1:] else {op.id: words.of_name(op)}
                )
    return found


def _words_of_each(
    ops: list[Operation], words_of: Callable[[Snapshot, Operation], set[str]], snapshot: Snapshot
) -> list[set[str]]:
    return for_each(ops, partial(words_of, snapshot))


def _groups(ops: list[Operation]) -> Iterator[list[Operation]]:
    """Split the operations so that reading one group holds up other callers only briefly."""
    group: list[Operation] = []
    size_bytes = 0
    for op in ops:
        if group and (len(group) >= _GROUP_OPERATIONS or size_bytes + op.stored_bytes > _GROUP_BYTES):
            yield group
            group, size_bytes = [], 0
        group.append(op)
        size_bytes += op.stored_bytes
    if group:
        yield group
