"""How an operation is printed as one line of a table."""

from onceward.cli.shared.listings import Entry, Listing, Row, state_label


def _row(op: Entry) -> Row:
    from onceward.rules.display.highlights import highlights

    call = f"{op['upstream']} {op['method']} {op['path']}"
    details = ", ".join(f"{name}={value}" for name, value in highlights(op["args"])) or None
    return (
        op["id"],
        op["created_at"],
        state_label(op),
        op["attempts"],
        op["workflow"],
        op["step"],
        call,
        details,
    )


OPERATIONS = Listing(
    "operations", ("ID", "CREATED", "STATE", "ATTEMPTS", "WORKFLOW", "STEP", "CALL", "DETAILS"), _row
)
