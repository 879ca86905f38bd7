"""Append-only storage, indexed so that one customer's rows cost the same however many others there are."""

import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

Row = dict[str, Any]


class Table:
    def __init__(self, indexed: Sequence[str]) -> None:
        self._indexed = indexed
        self._rows: list[Row] = []
        self._added_at: list[float] = []
        self._positions: dict[tuple[str, object], list[int]] = defaultdict(list)

    def add(self, row: Row) -> Row:
        for name in self._indexed:
            self._positions[name, row[name]].append(len(self._rows))
        self._rows.append(row)
        self._added_at.append(time.monotonic())
        return row

    def get(self, row_id: str) -> Row | None:
        return next(self.newest_first({"id": row_id}), None)

    def oldest_first(self, filters: Mapping[str, object]) -> Iterator[Row]:
        return self._matching(self._candidates(filters), filters)

    def newest_first(
        self, filters: Mapping[str, object], after: Row | None = None, min_age_s: float = 0
    ) -> Iterator[Row]:
        end = bisect_right(self._added_at, time.monotonic() - min_age_s)
        if after:
            end = min(end, self._positions["id", after["id"]][0])
        candidates = self._candidates(filters)
        return self._matching(reversed(candidates[: bisect_left(candidates, end)]), filters)

    def _candidates(self, filters: Mapping[str, object]) -> Sequence[int]:
        indexes = [self._positions.get(item, []) for item in filters.items() if item[0] in self._indexed]
        return min(indexes, key=len) if indexes else range(len(self._rows))

    def _matching(self, positions: Iterable[int], filters: Mapping[str, object]) -> Iterator[Row]:
        rows = (self._rows[position] for position in positions)
        return (row for row in rows if filters.items() <= row.items())
