"""`onceward operations`: the operator API's operations, from a terminal."""

from typing import Annotated, Any, Literal

import orjson
import typer

from onceward.cli.shared.listings import (
    CursorOption,
    LimitOption,
    Listing,
    ReviewOption,
    Row,
    Shown,
    event_rows,
    state_of,
)
from onceward.cli.shared.operator_client import AdminOption, CallerOption, ReasonOption, ask, segment
from onceward.cli.shared.output import BAD_USAGE, JsonOption, fail, print_json, print_table
from onceward.cli.shared.settings import DEFAULT_ADMIN
from onceward.model.states import State

app = typer.Typer(help="List, inspect and settle the writes of a running proxy.", no_args_is_help=True)

_Id = Annotated[str, typer.Argument(metavar="ID", help="The operation's id.")]


@app.command("list")
def list_operations(
    state: Annotated[State | None, typer.Option(help="Only those in this state.")] = None,
    workflow: Annotated[str | None, typer.Option(help="Only those of this workflow.")] = None,
    caller: CallerOption = None,
    needs_review: ReviewOption = False,
    limit: LimitOption = 100,
    cursor: CursorOption = None,
    as_json: JsonOption = False,
    admin: AdminOption = DEFAULT_ADMIN,
) -> None:
    """List operations, the newest first."""
    Listing("operations", ("ID", "CREATED", "STATE", "WORKFLOW", "STEP", "CALL"), _row).show(
        admin,
        limit,
        cursor,
        as_json,
        state=state,
        workflow=workflow,
        caller=caller,
        needs_review=needs_review,
    )


@app.command()
def show(operation: _Id, as_json: JsonOption = False, admin: AdminOption = DEFAULT_ADMIN) -> None:
    """Show an operation and its events."""
    shown = ask(admin, "GET", _path(operation))
    if as_json:
        print_json(shown)
        return
    events = shown.pop("events")
    print_table(shown.items())
    print()
    print_table(event_rows(events))


@app.command()
def resolve(
    operation: _Id,
    outcome: Annotated[
        Literal["succeeded", "not_executed", "undone"], typer.Option(help="What really happened.")
    ],
    reason: ReasonOption,
    response: Annotated[
        str | None, typer.Option(metavar="JSON", help="For `succeeded`: the body to replay.")
    ] = None,
    status: Annotated[int | None, typer.Option(help="The status of that response; 200 by default.")] = None,
    attempts: Annotated[
        int | None,
        typer.Option(min=0, help="The attempts that you saw. Needed to free a call that has been sent anew."),
    ] = None,
    as_json: JsonOption = False,
    admin: AdminOption = DEFAULT_ADMIN,
) -> None:
    """Record an outcome that you have established. After `not_executed`, the call can be sent again."""
    body: dict[str, Any] = {"outcome": outcome, "reason": reason, "attempts": attempts}
    if status is not None and response is None:
        fail("--status is the status of a --response: give that too.", BAD_USAGE)
    if response is not None:
        try:
            orjson.loads(response)
        except ValueError as error:
            fail(f"--response is not JSON: {error}.", BAD_USAGE)
        body["response"] = {"status": 200 if status is None else status, "json": orjson.Fragment(response)}
    _report(ask(admin, "POST", f"{_path(operation)}/resolve", body=body), as_json)


@app.command()
def approve(
    operation: _Id, reason: ReasonOption = "", as_json: JsonOption = False, admin: AdminOption = DEFAULT_ADMIN
) -> None:
    """Let a write that is awaiting approval be sent, as it was stored."""
    _report(ask(admin, "POST", f"{_path(operation)}/approve", body={"reason": reason}), as_json)


@app.command()
def deny(
    operation: _Id, reason: ReasonOption = "", as_json: JsonOption = False, admin: AdminOption = DEFAULT_ADMIN
) -> None:
    """Cancel a write that has not been sent."""
    _report(ask(admin, "POST", f"{_path(operation)}/deny", body={"reason": reason}), as_json)


def _path(operation: str) -> str:
    return f"/operations/{segment(operation)}"


def _row(op: Shown) -> Row:
    call = f"{op['upstream']} {op['method']} {op['path']}"
    return op["id"], op["created_at"], state_of(op), op["workflow"], op["step"], call


def _report(op: Shown, as_json: bool) -> None:
    if as_json:
        print_json(op)
    else:
        print(f"Operation {op['id']} is now {op['state']}.")
