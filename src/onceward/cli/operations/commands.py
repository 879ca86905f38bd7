"""The subcommands that list, show, resolve, approve and deny writes.

Each calls the operator API's route of the same name, on a running proxy or directly on a ledger, and prints
the answer.
"""

from pathlib import Path
from typing import Annotated, Any, Literal

import orjson
import typer

from onceward.cli.operations.deciding import Action, Selection
from onceward.cli.operations.finding import whole_id_or_exit
from onceward.cli.operations.following import follow
from onceward.cli.operations.rows import OPERATIONS, field_rows
from onceward.cli.shared.listings import (
    CallerFilterOption,
    CursorOption,
    Filters,
    LimitOption,
    ReviewOption,
    event_rows,
)
from onceward.cli.shared.operator_client import ProxyClient, ReasonOption
from onceward.cli.shared.output import BAD_USAGE, JsonOption, fail, print_json, print_table
from onceward.cli.shared.proxy_or_ledger import AdminOption, DirectLedgerOption, choose_client
from onceward.cli.shared.settings import DEFAULT_ADMIN_LISTEN
from onceward.model.states import State

app = typer.Typer(
    help="List, inspect, resolve, approve or deny the writes (operations) of a proxy or a ledger.",
    no_args_is_help=True,
)

_IdArgument = Annotated[str, typer.Argument(metavar="ID", help="The operation's id, or the start of it.")]
_IdsArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="[ID]...", help="The operations' ids, or the starts of them. Or give filters."),
]
_StateOption = Annotated[State | None, typer.Option(help="Only the operations in this state.")]
_WorkflowOption = Annotated[str | None, typer.Option(help="Only the operations of this workflow.")]
_QueryOption = Annotated[
    str | None,
    typer.Option(
        "--q",
        help="Only the operations with this value, such as a customer's or a charge's id, this start of an "
        "id, or this word in their workflow's name.",
    ),
]
_SinceOption = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Only the operations made since this time, date or age, such as 2h."),
]
_UntilOption = Annotated[
    str | None, typer.Option(metavar="TIME", help="Only the operations made until this time, date or age.")
]
_YesOption = Annotated[bool, typer.Option("--yes", help="Act on several operations without asking.")]

_DEFAULT_STATE_HELP = "Filters select the ones that are awaiting approval, unless you give --state."
_FILTERS = ("state", "workflow", "caller", "needs_review", "q", "since", "until")


@app.command("list")
def list_operations(
    context: typer.Context,
    state: _StateOption = None,
    workflow: _WorkflowOption = None,
    caller: CallerFilterOption = None,
    needs_review: ReviewOption = False,
    q: _QueryOption = None,
    since: _SinceOption = None,
    until: _UntilOption = None,
    limit: LimitOption = 100,
    cursor: CursorOption = None,
    is_following: Annotated[
        bool,
        typer.Option(
            "--follow",
            help="List the latest operations, the oldest first, and then print each that is new or has "
            "changed, until Ctrl-C. With --json, each line is one operation.",
        ),
    ] = False,
    as_json: JsonOption = False,
    admin: AdminOption = DEFAULT_ADMIN_LISTEN,
    ledger: DirectLedgerOption = None,
) -> None:
    """List operations, the newest first."""
    if is_following and cursor:
        fail("--follow starts from the latest operations: leave out --cursor.", BAD_USAGE)
    client = choose_client(context, admin, ledger)
    if is_following:
        follow(client, limit, _filters_in(context), as_json)
    else:
        OPERATIONS.show(client, limit, cursor, as_json, **_filters_in(context))


@app.command()
def show(
    context: typer.Context,
    operation_id: _IdArgument,
    as_json: JsonOption = False,
    admin: AdminOption = DEFAULT_ADMIN_LISTEN,
    ledger: DirectLedgerOption = None,
    policy: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="With no proxy: the policy, so that its credentials can be hidden in a response.",
        ),
    ] = None,
) -> None:
    """Show an operation, with its response, its replays and its events."""
    client = choose_client(context, admin, ledger, policy)
    if isinstance(client, ProxyClient) and policy:
        fail("A proxy uses its own policy: leave out --policy, or give --ledger.", BAD_USAGE)
    operation = client.call("GET", f"/operations/{whole_id_or_exit(client, operation_id)}")
    if as_json:
        print_json(operation)
        return
    events = operation.pop("events")
    print_table(field_rows(operation))
    print()
    print_table(event_rows(events))


@app.command()
def resolve(
    context: typer.Context,
    outcome: Annotated[
        Literal["succeeded", "not_executed", "undone"],
        typer.Option(
            help="What you found: the write took effect (succeeded), had no effect and may be sent again "
            "(not_executed), or took effect and you reversed it by hand (undone)."
        ),
    ],
    reason: ReasonOption,
    ids: _IdsArgument = None,
    response: Annotated[
        str | None,
        typer.Option(
            metavar="JSON", help="With `succeeded` and one id: the response body that retries will get."
        ),
    ] = None,
    status: Annotated[
        int | None, typer.Option(help="The HTTP status that goes with --response. Default: 200.")
    ] = None,
    attempts: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="The `attempts` that `show` printed before you checked. The command is refused if the call "
            "has been sent since. `not_executed` requires this once an unknown call has been sent again.",
        ),
    ] = None,
    state: _StateOption = None,
    workflow: _WorkflowOption = None,
    caller: CallerFilterOption = None,
    needs_review: ReviewOption = False,
    q: _QueryOption = None,
    since: _SinceOption = None,
    until: _UntilOption = None,
    yes: _YesOption = False,
    as_json: JsonOption = False,
    admin: AdminOption = DEFAULT_ADMIN_LISTEN,
    ledger: DirectLedgerOption = None,
) -> None:
    """Record what really happened to writes, after you have checked at the upstream.

    Filters select the unknown ones that are flagged for review, unless you give --state.
    """
    selection = Selection(ids or [], _filters_in(context))
    body: dict[str, Any] = {"outcome": outcome, "reason": reason}
    if status is not None and response is None:
        fail("--status goes with a response: give --response too.", BAD_USAGE)
    if response is not None:
        if not selection.is_single:
            fail("A response belongs to one write: give --response with a single id.", BAD_USAGE)
        try:
            orjson.loads(response)
        except ValueError as error:
            fail(f"--response is not JSON: {error}.", BAD_USAGE)
        # A Fragment is sent as it was typed, so long numbers keep every digit.
        body["response"] = {"status": 200 if status is None else status, "json": orjson.Fragment(response)}
    Action(choose_client(context, admin, ledger), "resolve", body, as_json, yes, attempts).take(selection)


def _add_decision_command(action: str, summary: str) -> None:
    @app.command(action, help=f"{summary}\n\n{_DEFAULT_STATE_HELP}")
    def decide(
        context: typer.Context,
        ids: _IdsArgument = None,
        reason: ReasonOption = "",
        state: _StateOption = None,
        workflow: _WorkflowOption = None,
        caller: CallerFilterOption = None,
        needs_review: ReviewOption = False,
        q: _QueryOption = None,
        since: _SinceOption = None,
        until: _UntilOption = None,
        yes: _YesOption = False,
        as_json: JsonOption = False,
        admin: AdminOption = DEFAULT_ADMIN_LISTEN,
        ledger: DirectLedgerOption = None,
    ) -> None:
        selection = Selection(ids or [], _filters_in(context))
        Action(choose_client(context, admin, ledger), action, {"reason": reason}, as_json, yes).take(
            selection
        )


_add_decision_command(
    "approve",
    "Approve writes that are awaiting approval. A proxy or a wrapper then sends the stored requests.",
)
_add_decision_command("deny", "Cancel writes that have not been sent.")


def _filters_in(context: typer.Context) -> Filters:
    """Return the values of the command's filters, under the names of the API's parameters."""
    return {name: context.params[name] for name in _FILTERS}
