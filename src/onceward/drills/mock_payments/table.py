"""The in-memory, append-only table that holds the mock's objects, effects and arrivals.

A table is indexed so that finding one customer's rows costs the same however many other rows there are.
"""

import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

Row = dict[str, Any]


class Table:
    """Rows in the order in which they were added, with an index on each column named in `indexed`."""

    def __init__(self, indexed: Sequence[str]) -> None:
        self._indexed = indexed
        self._rows: list[Row] = []
        self._added_at: list[float] = []
        self._positions: dict[tuple[str, object], list[int]] = defaultdict(list)
        """For each indexed column and value, the positions of the rows that have it, in ascending order."""

    def add(self, row: Row) -> Row:
        for name in self._indexed:
            self._positions[name, row[name]].append(len(self._rows))
        self._rows.append(row)
        self._added_at.append(time.monotonic())
        return row

    def get(self, row_id: str) -> Row | None:
        return next(self.newest_first({"id": row_id}), None)

    def oldest_first(self, filters: Mapping[str, object]) -> Iterator[Row]:
        """Yield the rows whose columns equal all of `filters`."""
        return self._matching(self._candidates(filters), filters)

    def newest_first(
        self, filters: Mapping[str, object], after: Row | None = None, min_age_s: float = 0
    ) -> Iterator[Row]:
        """Yield the matching rows that are at least `min_age_s` old, and older than the row `after`."""
        end = bisect_right(self._added_at, time.monotonic() - min_age_s)
        if after:
            end = min(end, self._positions["id", after["id"]][0])
        candidates = self._candidates(filters)
        return self._matching(reversed(candidates[: bisect_left(candidates, end)]), filters)

    def _candidates(self, filters: Mapping[str, object]) -> Sequence[int]:
        """Return the positions worth checking: those of the most selective index, or else all of them."""
        indexes = [
            self._positions.get((name, filters[name]), []) for name in filters if name in self._indexed
        ]
        return min(indexes, key=len) if indexes else range(len(self._rows))

    def _matching(self, positions: Iterable[int], filters: Mapping[str, object]) -> Iterator[Row]:
        rows = (self._rows[position] for position in positions)
        return (row for row in rows if filters.items() <= row.items())
