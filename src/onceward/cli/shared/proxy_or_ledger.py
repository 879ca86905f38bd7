"""Chooses what `onceward operations` and `onceward workflows` work on: a running proxy, or a ledger.

A flag decides, and then ONCEWARD_ADMIN_LISTEN. With neither, a proxy at the default address comes before any
ledger. ONCEWARD_LEDGER must not come earlier, because it is also set wherever a proxy runs.
"""

import os
import shlex
import socket
from pathlib import Path
from typing import Annotated

import typer

from onceward.cli.shared.addresses import parse_address
from onceward.cli.shared.ledger_access import store_at
from onceward.cli.shared.operator_client import OperatorClient, ProxyClient
from onceward.cli.shared.output import BAD_USAGE, fail, print_note
from onceward.cli.shared.settings import (
    DEFAULT_LEDGER,
    LEDGER_VARIABLE,
    existing_user_ledger,
    load_policy_or_exit,
)

CONNECT_TIMEOUT_S = 5

AdminOption = Annotated[
    str,
    typer.Option(
        "--admin-listen",
        envvar="ONCEWARD_ADMIN_LISTEN",
        metavar="HOST:PORT",
        help="The address or URL of the running proxy's operator port.",
    ),
]
DirectLedgerOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="Work on this ledger directly, with no proxy. If no proxy is named or running, the default is "
        f"{LEDGER_VARIABLE}, or else the one that `run`, `mcp` and `embedded()` share, or else "
        "that of `serve` in this folder.",
    ),
]


def choose_client(
    context: typer.Context, admin: str, ledger: str | None, policy_file: Path | None = None
) -> OperatorClient:
    """Return the client for a command's `--admin-listen` and `--ledger`. Only a ledger uses `policy_file`."""
    source = context.get_parameter_source("admin")
    admin_source = source.name if source else None
    if ledger is not None and admin_source == "COMMANDLINE":
        fail("Give either --admin-listen or --ledger.", BAD_USAGE)
    if ledger is None:
        if admin_source in ("COMMANDLINE", "ENVIRONMENT"):
            return ProxyClient(admin)
        if _is_listening(admin):
            if url := existing_user_ledger():
                flag = f"--ledger {shlex.quote(url)}"
                print_note(
                    f"Using the proxy at {admin}. For the writes of `run`, `mcp` and `embedded()`, add {flag}"
                )
            return ProxyClient(admin)
        ledger = _fall_back_to_ledger(admin)

    from onceward.cli.shared.ledger_client import LedgerClient

    client = LedgerClient(ledger, load_policy_or_exit(policy_file) if policy_file else None)
    context.call_on_close(client.print_work_left)
    return client


def _fall_back_to_ledger(admin: str) -> str:
    """Return the URL of the ledger to use when no proxy is at the default address, and say which it is."""
    from onceward.ledger.opening import sqlite_path

    of_serve = DEFAULT_LEDGER if sqlite_path(DEFAULT_LEDGER).exists() else None
    named = os.environ.get(LEDGER_VARIABLE)
    url = named or existing_user_ledger() or of_serve
    if url is None:
        message = (
            f"No proxy is at {admin}, and neither this folder nor your data folder has a ledger. If "
            "Onceward has recorded calls elsewhere, give --admin-listen or --ledger."
        )
        if os.environ.get("XDG_DATA_HOME"):
            message += " An MCP client may not pass XDG_DATA_HOME to its wrappers, so also try without it."
        fail(message)
    print_note(f"Using the ledger at {store_at(url).place} directly, since no proxy is at {admin}.")
    if of_serve and not named and url != of_serve:
        print_note(f"For the writes of `serve` in this folder, add --ledger {of_serve}")
    return url


def _is_listening(address: str) -> bool:
    try:
        socket.create_connection(parse_address(address, "--admin-listen"), CONNECT_TIMEOUT_S).close()
    except OSError as error:
        return isinstance(error, TimeoutError)  # A proxy that is too busy to accept is still there.
    return True
