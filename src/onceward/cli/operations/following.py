"""`operations list --follow`: prints the latest operations, and then each one that is new or has changed."""

import json
import os
import select
import sys
import time
from collections import OrderedDict
from collections.abc import Iterator

from onceward.cli.operations.finding import operations_with_ids
from onceward.cli.operations.rows import OPERATIONS
from onceward.cli.shared.listings import Entry, Filters
from onceward.cli.shared.operator_client import OperatorClient
from onceward.cli.shared.output import printable

POLL_EVERY_S = 0.5
REMEMBERED_OPERATIONS = 100_000
"""A change is announced a moment after it can be read, so the latest revisions that were printed are kept."""


def follow(client: OperatorClient, limit: int, filters: Filters, as_json: bool) -> None:
    """Print until the user interrupts, or the reader of the output has gone."""
    printed: OrderedDict[str, str] = OrderedDict()
    table = _GrowingTable()
    try:
        for ops in _batches(client, limit, filters):
            news = [op for op in ops if printed.get(op["id"]) != op["revision"]]
            for op in news:
                printed[op["id"]] = op["revision"]
                printed.move_to_end(op["id"])
                if len(printed) > REMEMBERED_OPERATIONS:
                    printed.popitem(last=False)
            for line in map(json.dumps, news) if as_json else table.lines(news):
                print(line, flush=True)
    except KeyboardInterrupt:
        pass
    except BrokenPipeError:
        # Python flushes standard output as it exits, and would report the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _batches(client: OperatorClient, limit: int, filters: Filters) -> Iterator[list[Entry]]:
    # The position is taken before the listing, so that no change falls between the two.
    position = client.call("GET", "/changes")["next"]
    yield OPERATIONS.fetch(client, limit, None, filters)[0][::-1]
    while True:
        changes = client.call("GET", "/changes", query={"after": position})
        yield operations_with_ids(client, changes["data"], filters)
        if changes["next"] == position:
            _pause()
        position = changes["next"]


def _pause() -> None:
    """Wait until it is time to ask again. Raises `BrokenPipeError` if the output is closed meanwhile."""
    if sys.platform == "win32":
        time.sleep(POLL_EVERY_S)
        return
    output = select.poll()
    output.register(sys.stdout, select.POLLERR | select.POLLHUP)
    if output.poll(POLL_EVERY_S * 1000):
        raise BrokenPipeError


class _GrowingTable:
    """A table whose rows are not known in advance. Each column is as wide as its widest cell so far."""

    def __init__(self) -> None:
        self._widths: list[int] = []

    def lines(self, ops: list[Entry]) -> Iterator[str]:
        rows = list(map(OPERATIONS.row_for, ops))
        if not self._widths:
            rows.insert(0, OPERATIONS.headings)
            self._widths = [0] * len(rows[0])
        for row in rows:
            self._widths = [
                max(width, len(printable(cell))) for width, cell in zip(self._widths, row, strict=True)
            ]
        for row in rows:
            yield "  ".join(map(str.ljust, map(printable, row), self._widths)).rstrip()
