"""`onceward mcp install` and `uninstall`: wrap the servers in MCP clients' files, and restore them."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Annotated

import typer

from onceward.cli.mcp.configs.locations import Client, Location, known_locations, location_of
from onceward.cli.shared.output import BAD_USAGE, fail

_ClientOption = Annotated[
    Client | None,
    typer.Option(metavar="NAME", help=f"Change only this client's files: {', '.join(Client)}."),
]
_ConfigOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", exists=True, dir_okay=False, help="Change only this JSON or TOML file."),
]
_DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Show the changes, and write nothing.")]


def install(
    client: _ClientOption = None, config: _ConfigOption = None, dry_run: _DryRunOption = False
) -> None:
    """Put Onceward in front of each stdio server in your MCP clients' configurations."""
    from onceward.cli.mcp.configs.changes import plan_install
    from onceward.cli.mcp.configs.names import assign_names
    from onceward.cli.mcp.configs.run import Run

    program = _find_own_program()
    run = Run(_select(client, config), dry_run=dry_run)
    names = assign_names(run.entries(), run.other_entries())
    run.change_files(lambda file, entry: plan_install(file, entry, names[entry], program))
    if any(location.in_project for location in run.changed):
        print(
            "A project's file may be shared, so it gets no path. All who use it need onceward on their PATH."
        )
    if run.changed and (variables := _variables_for_wrapper()):
        print(
            f"This shell sets {', '.join(variables)}, which a client may not pass on. For the wrapper to use "
            "the same ledger and settings as this shell, set the same in each entry's `env`. Do that before "
            "the first call, since a wrapper with another ledger does not recognise earlier ones."
        )
    run.finish()


def uninstall(
    client: _ClientOption = None, config: _ConfigOption = None, dry_run: _DryRunOption = False
) -> None:
    """Take Onceward out of your MCP clients' configurations, and keep every other edit."""
    from onceward.cli.mcp.configs.changes import plan_uninstall
    from onceward.cli.mcp.configs.run import Run

    run = Run(_select(client, config), dry_run=dry_run)
    run.change_files(plan_uninstall)
    run.finish()


def _select(client: Client | None, config: Path | None) -> list[Location]:
    """Return the files that the options ask for. One that several clients link to is returned once."""
    if client and config:
        fail("Give either --client NAME or --config FILE.", BAD_USAGE)
    if config:
        return [location_of(config)]
    selected: dict[Path, Location] = {}
    for location in known_locations():
        if client in (None, location.client):
            selected.setdefault(location.path, location)
    if not selected:
        print(f"Found no file of {client.label if client else 'any client'}. Name one with --config FILE.")
    return list(selected.values())


def _find_own_program() -> str:
    """Return the absolute path of `onceward`, since a desktop app does not have the shell's PATH.

    A symbolic link is not followed, because an installer keeps the link and moves its target in an upgrade.
    """
    folders = (Path(sys.argv[0]).absolute().parent, Path(sysconfig.get_path("scripts")))
    found = shutil.which("onceward", path=os.pathsep.join(map(str, folders))) or shutil.which("onceward")
    if not found:
        fail("Found no onceward program for clients to start. Install Onceward with pip, pipx or uv.")
    if re.search(r"[/\\]archive-v\d+[/\\]|pipx[/\\]\.cache[/\\]|\.cache[/\\]pipx[/\\]", found):
        fail(
            f"{found} is in the cache of `uvx` or `pipx run`, and your servers would stop starting once that "
            "is cleaned. Install Onceward with `uv tool install` or `pipx install`, and run this again."
        )
    return os.path.abspath(found)  # noqa: PTH100 - Path.absolute keeps `..`, and Path.resolve follows links.


def _variables_for_wrapper() -> list[str]:
    """Return the variables set here that the wrapper reads. A client may filter them out."""
    return sorted(name for name in os.environ if name == "XDG_DATA_HOME" or name.startswith("ONCEWARD_"))
