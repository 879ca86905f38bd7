"""`onceward mcp -- COMMAND`, which a client starts in place of its MCP server."""

import os
import re
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.mcp.group import command_of
from onceward.cli.shared.output import BAD_USAGE, COMMAND_NOT_STARTED, fail
from onceward.cli.shared.settings import ObserveOption
from onceward.cli.shared.shared_ledger import SharedLedgerOption, on_shared_ledger

if TYPE_CHECKING:
    from onceward.policy.schema import Policy


def wrap(
    context: typer.Context,
    name: Annotated[
        str | None,
        typer.Option(
            "--name",
            metavar="NAME",
            help="The upstream's name in the ledger and in the policy. Servers with one name share their "
            "keys. Default: that of the policy's upstream with this command, or else one made from the "
            "command and the current folder.",
        ),
    ] = None,
    policy_file: Annotated[
        Path | None,
        typer.Option("--policy", metavar="FILE", help="A policy, whose upstream NAME has the routes."),
    ] = None,
    ledger: SharedLedgerOption = None,
    observe: ObserveOption = False,
) -> None:
    """Guard an MCP server on stdio: `onceward mcp -- COMMAND...` starts it, and speaks stdio in its place."""
    if context.invoked_subcommand:
        if name or policy_file or observe or command_of(context):
            context.fail(
                f"`{context.invoked_subcommand}` takes no --name, --policy, --observe or server's command."
            )
        return
    if not (command := command_of(context)):
        context.fail("Put the server's command after `--`, or give install or uninstall.")

    from onceward.upstream.stdio.process import CannotStart, Command, ServerProcess

    try:
        # The server starts first, because that takes about as long as loading the engine does.
        process = ServerProcess(Command(command))
    except CannotStart as error:
        fail(f"The MCP server is not running: {error}.", COMMAND_NOT_STARTED)
    try:
        from onceward.cli.mcp.serving import serve_client

        policy = _load_policy(command, name, policy_file).model_copy(update={"observe": observe})
        raise SystemExit(serve_client(*on_shared_ledger(policy, ledger), process))
    finally:
        process.kill()


def _load_policy(command: list[str], name: str | None, file: Path | None) -> "Policy":
    from onceward.policy.loading import PolicyError, policy_for_command

    try:
        name = name if name is not None else _name_in_policy(command, file) or _derived_name(command)
        return policy_for_command(command, _launch_hash(command), name, file, os.environ)
    except PolicyError as error:
        fail(str(error), BAD_USAGE)


def _name_in_policy(command: list[str], file: Path | None) -> str | None:
    """Return the name of the policy's upstream that has this very command. Raises `PolicyError`."""
    from onceward.policy.loading import load_policy

    upstreams = load_policy(file, os.environ).upstreams.values() if file else ()
    return next((each.shown_name for each in upstreams if list(each.command) == command), None)


def _derived_name(command: list[str]) -> str:
    program = re.sub(r"[^A-Za-z0-9_]+", "-", Path(command[0]).stem).strip("-")[:40] or "server"
    return f"{program}-{_launch_hash(command)}"


def _launch_hash(command: list[str]) -> str:
    from onceward.policy.command_words import command_in_folder

    return sha256(command_in_folder(command).encode()).hexdigest()[:12]
