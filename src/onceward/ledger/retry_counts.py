"""Keeps how often each operation was replayed, and how many of its retries were refused.

The counts have a narrow table of their own, so a replay never rewrites its operation or its workflow.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

import orjson

from onceward.ledger.store import Store


class RetryAnswer(StrEnum):
    REPLAYED = "replayed"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class RetryCount:
    count: int = 0
    last_at: float | None = None


async def add(store: Store, answer: RetryAnswer, counts: Mapping[str, tuple[int, float]], now: float) -> None:
    """Add counts by operation id. Each comes with the time of its last retry, on the same clock as `now`."""
    # Every replica locks the rows in the order of their ids, so none deadlocks.
    rows = orjson.dumps(counts, option=orjson.OPT_SORT_KEYS).decode()
    await store.query("add_retry_counts", answer.value, rows, now)


async def read(store: Store, operation_ids: list[str]) -> dict[tuple[str, RetryAnswer], RetryCount]:
    """Return the counts by operation id and answer. One that the ledger lacks reads as 0."""
    counts: dict[tuple[str, RetryAnswer], RetryCount] = defaultdict(RetryCount)
    for operation_id, answer, count, last_at in await store.query("retry_counts", operation_ids):
        counts[operation_id, RetryAnswer(answer)] = RetryCount(count, last_at)
    return counts
