"""`onceward workflows`: the operator API's workflows, from a terminal."""

from typing import Annotated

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
from onceward.cli.shared.output import JsonOption, print_json, print_table, printable
from onceward.cli.shared.settings import DEFAULT_ADMIN
from onceward.model.states import WorkflowState

app = typer.Typer(help="List, inspect and steer the workflows of a running proxy.", no_args_is_help=True)

_Name = Annotated[str, typer.Argument(metavar="NAME", help="The workflow's name.")]

_ACTIONS = {
    "abort": "Undo its effects and its descendants'.",
    "pause": "Stop its new and queued writes.",
    "resume": "Lift its pause.",
    "retry": "Take up a failed commit or compensation again.",
    "approve": "Let a commit that is waiting for an approval go on.",
    "migrate": "Give its operations the probes, undos and confirms of today's policy.",
    "lift": "Take away its constraints, its reversible_only and its bond to an end user.",
}


@app.command("list")
def list_workflows(
    state: Annotated[WorkflowState | None, typer.Option(help="Only those in this state.")] = None,
    caller: CallerOption = None,
    needs_review: ReviewOption = False,
    limit: LimitOption = 100,
    cursor: CursorOption = None,
    as_json: JsonOption = False,
    admin: AdminOption = DEFAULT_ADMIN,
) -> None:
    """List workflows, the newest first."""
    Listing("workflows", ("NAME", "CREATED", "STATE", "PARENT", "REASON"), _row).show(
        admin, limit, cursor, as_json, state=state, caller=caller, needs_review=needs_review
    )


@app.command()
def show(
    name: _Name, caller: CallerOption = None, as_json: JsonOption = False, admin: AdminOption = DEFAULT_ADMIN
) -> None:
    """Show a workflow, its operations, its children and its events."""
    shown = ask(admin, "GET", f"/workflows/{segment(name)}", query={"caller": caller})
    if as_json:
        print_json(shown)
        return
    del shown["brief"]
    sections: list[list[Row]] = [
        [
            (op["id"], state_of(op), op["step"], op["upstream"], op["method"], op["path"])
            for op in shown.pop("operations")
        ],
        [_row(child) for child in shown.pop("children")],
        list(event_rows(shown.pop("events"))),
    ]
    print_table(shown.items())
    for rows in filter(None, sections):
        print()
        print_table(rows)


def _add_action(action: str, summary: str) -> None:
    @app.command(action, help=summary)
    def act(
        name: _Name,
        reason: ReasonOption = "",
        caller: CallerOption = None,
        as_json: JsonOption = False,
        admin: AdminOption = DEFAULT_ADMIN,
    ) -> None:
        path = f"/workflows/{segment(name)}/{action}"
        workflow = ask(admin, "POST", path, query={"caller": caller}, body={"reason": reason})
        if as_json:
            print_json(workflow)
        else:
            paused = ", and paused" if workflow["paused"] else ""
            print(f"Workflow {printable(name)} is {workflow['state']}{paused}.")


def _row(workflow: Shown) -> Row:
    return workflow["id"], workflow["created_at"], state_of(workflow), workflow["parent"], workflow["reason"]


for _action, _summary in _ACTIONS.items():
    _add_action(_action, _summary)
