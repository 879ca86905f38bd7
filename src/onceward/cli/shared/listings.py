"""What `onceward operations` and `onceward workflows` print in the same way: lists, states and events."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, TextIO

import typer

from onceward.cli.shared.operator_client import OperatorClient
from onceward.cli.shared.output import print_json, print_table
from onceward.model.repeat_rules import MEANINGS

PAGE_SIZE = 500
"""The most entries that the operator API returns for one request."""

CallerFilterOption = Annotated[
    str | None, typer.Option(help="Only this caller's entries, if the policy has `callers`.")
]
ReviewOption = Annotated[
    bool, typer.Option("--needs-review", help="Only the entries that are flagged for review.")
]
LimitOption = Annotated[int, typer.Option(min=1, help="List at most this many entries.")]
CursorOption = Annotated[
    str | None, typer.Option(help="Continue an earlier listing, from the cursor that it printed.")
]

Entry = dict[str, Any]
"""An operation or a workflow, as the operator API returns it."""
Filters = dict[str, object]
"""Query parameters of a list. One that is None or False is ignored."""
Row = tuple[object, ...]
"""The cells of one line of a printed table."""


@dataclass(frozen=True, slots=True)
class Listing:
    """Fetches one of the operator API's collections, and prints it as a table or as JSON."""

    collection: str
    """`operations` or `workflows`, as in the API's paths."""
    headings: tuple[str, ...]
    row_for: Callable[[Entry], Row]

    def show(
        self, client: OperatorClient, limit: int, cursor: str | None, as_json: bool, **filters: object
    ) -> None:
        """Print up to `limit` entries that match the filters."""
        entries, next_cursor = self.fetch(client, limit, cursor, filters)
        if as_json:
            print_json({"data": entries, "next": next_cursor})
            return
        if entries:
            self.print_entries(entries)
        else:
            print(f"There are no such {self.collection}.")
        if next_cursor:
            print(f"There may be more: add --cursor {next_cursor}")

    def print_entries(self, entries: list[Entry], file: TextIO | None = None) -> None:
        if any(entry["caller"] for entry in entries):
            rows = [(entry["caller"], *self.row_for(entry)) for entry in entries]
            print_table([("CALLER", *self.headings), *rows], file)
        else:
            print_table([self.headings, *map(self.row_for, entries)], file)

    def fetch(
        self, client: OperatorClient, limit: int, cursor: str | None, filters: Filters
    ) -> tuple[list[Entry], str | None]:
        """Return up to `limit` entries, however many pages they take, and the cursor that follows them."""
        query = {name: value for name, value in filters.items() if value is not False}
        entries: list[Entry] = []
        while len(entries) < limit:
            paging = {"limit": min(PAGE_SIZE, limit - len(entries)), "cursor": cursor}
            page = client.call("GET", f"/{self.collection}", query=query | paging)
            entries += page["data"]
            cursor = page["next"]
            if cursor is None:
                break
        return entries, cursor


def state_label(entry: Entry) -> str:
    """Return an entry's state, marked if the entry is flagged."""
    return f"{entry['state']} (review)" if entry["needs_review"] else str(entry["state"])


def event_rows(events: list[dict[str, Any]]) -> Iterator[Row]:
    """Yield each event's time, actor, type, and reason or rule. A change shows its new state as its type."""
    for event in events:
        what_happened = event["state"] if event["type"] == "changed" else event["type"]
        yield event["at"], event["actor"], what_happened, event.get("reason") or _rule_text(event.get("rule"))


def _rule_text(name: str | None) -> str:
    return f"{MEANINGS.get(name, '')} ({name})" if name else ""
