"""How an operation is printed: as one line of a list, or in full."""

from collections.abc import Iterator

from onceward.cli.shared.listings import Entry, Listing, Row, state_label


def field_rows(op: Entry) -> Iterator[Row]:
    """Yield each field's name and value, with a row for each part of the response."""
    for name, value in op.items():
        if name == "response" and value:
            yield from ((f"response.{part}", each) for part, each in value.items())
        elif name in ("replays", "refusals"):
            yield name, f"{value['count']}, the last at {value['last_at']}" if value["count"] else 0
        else:
            yield name, value


def _row(op: Entry) -> Row:
    from onceward.rules.display.highlights import highlights

    call = f"{op['upstream']} {op['method']} {op['path']}"
    details = ", ".join(f"{name}={value}" for name, value in highlights(op["args"])) or None
    if op["args"] is None:
        details = "(arguments not listed)"
    return (
        op["id"],
        op["created_at"],
        state_label(op),
        op["workflow"],
        op["step"],
        op["attempts"],
        call,
        details,
    )


OPERATIONS = Listing(
    "operations", ("ID", "CREATED", "STATE", "WORKFLOW", "STEP", "ATTEMPTS", "CALL", "DETAILS"), _row
)
