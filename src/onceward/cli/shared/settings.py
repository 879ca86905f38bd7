"""The settings that several commands read from their options and from the environment.

The defaults are those of `serve`, so the other commands find its ledger and operator port with no flag.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.shared.output import BAD_USAGE, fail

if TYPE_CHECKING:
    from onceward.ledger.keyring import Keyring
    from onceward.policy.schema import Policy

DEFAULT_LEDGER = "sqlite:///.onceward/ledger.db"
DEFAULT_ADMIN_LISTEN = "127.0.0.1:8471"

LEDGER_VARIABLE = "ONCEWARD_LEDGER"
ADMIN_CERT_VARIABLE = "ONCEWARD_ADMIN_TLS_CERT"
"""Names the operator port's certificate. `serve` presents it, and the other commands trust it."""
ADMIN_CA_VARIABLE = "ONCEWARD_ADMIN_TLS_CA"
"""Names the certificate authorities that commands trust instead."""

LedgerOption = Annotated[
    str,
    typer.Option(
        envvar=LEDGER_VARIABLE,
        metavar="URL",
        help="The database that records every write: sqlite:///PATH or postgresql://…",
    ),
]

OBSERVE_HELP = "Guard nothing: send every call as it came, and record what would have been decided."
ObserveOption = Annotated[bool, typer.Option("--observe", help=OBSERVE_HELP)]


def existing_user_ledger() -> str | None:
    """Return the URL of the ledger in the user's data folder, or None if there is none."""
    from onceward.ledger.opening import sqlite_url, user_ledger_path

    try:
        path = user_ledger_path()
        return sqlite_url(path) if path.exists() else None
    except (OSError, RuntimeError):  # A container's user may have no home folder.
        return None


def load_policy_or_exit(file: Path | None, upstream_url: str | None = None) -> "Policy":
    """Return the policy in `file`, or the default policy for one upstream. Exactly one must be given."""
    from onceward.policy.loading import PolicyError, load_policy, policy_for_url

    if bool(file) == bool(upstream_url):
        fail("Give either --policy FILE or --upstream URL.", BAD_USAGE)
    try:
        return load_policy(file, os.environ) if file else policy_for_url(upstream_url or "")
    except PolicyError as error:
        fail(str(error), BAD_USAGE)


def read_secret_keys() -> "Keyring":
    """Return the ledger's secret keys from the environment. Exits if one is malformed."""
    from onceward.ledger.keyring import Keyring

    try:
        return Keyring.from_environment(os.environ)
    except ValueError as error:
        fail(str(error), BAD_USAGE)
