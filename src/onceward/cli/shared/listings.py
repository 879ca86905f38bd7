"""What `operations` and `workflows` print alike: a listing, a state and events."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from onceward.cli.shared.operator_client import ask
from onceward.cli.shared.output import print_json, print_table

PAGE_SIZE = 500

ReviewOption = Annotated[bool, typer.Option("--needs-review", help="Only those that need a person.")]
LimitOption = Annotated[int, typer.Option(min=1, help="How many, from the newest.")]
CursorOption = Annotated[str | None, typer.Option(help="Go on from the `next` of an earlier listing.")]

Shown = dict[str, Any]
"""An operation or a workflow, as the operator API gives it."""
Row = tuple[object, ...]


@dataclass(frozen=True, slots=True)
class Listing:
    collection: str
    heading: tuple[str, ...]
    row: Callable[[Shown], Row]

    def show(self, admin: str, limit: int, cursor: str | None, as_json: bool, **filters: object) -> None:
        """A filter that is None or False was not given."""
        entries, cursor = self._fetch(admin, limit, cursor, filters)
        if as_json:
            print_json({"data": entries, "next": cursor})
            return
        if not entries:
            print(f"There are no such {self.collection}.")
        elif any(each["caller"] for each in entries):
            print_table([("CALLER", *self.heading), *((each["caller"], *self.row(each)) for each in entries)])
        else:
            print_table([self.heading, *map(self.row, entries)])
        if cursor:
            print(f"There may be more: add --cursor {cursor}")

    def _fetch(
        self, admin: str, limit: int, cursor: str | None, filters: dict[str, object]
    ) -> tuple[list[Shown], str | None]:
        """Up to `limit` entries, however many pages they take."""
        query = {name: value for name, value in filters.items() if value is not False}
        entries: list[Shown] = []
        while (wanted := min(PAGE_SIZE, limit - len(entries))) > 0:
            page = ask(admin, "GET", f"/{self.collection}", query=query | {"limit": wanted, "cursor": cursor})
            entries += page["data"]
            if (cursor := page["next"]) is None:
                break
        return entries, cursor


def state_of(shown: Shown) -> str:
    return f"{shown['state']} (review)" if shown["needs_review"] else str(shown["state"])


def event_rows(events: list[dict[str, Any]]) -> Iterator[Row]:
    for event in events:
        what = event["state"] if event["type"] == "changed" else event["type"]
        yield event["at"], event["actor"], what, event.get("reason", "")
