"""The settings that several commands read from their options and from the environment."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.shared.output import BAD_USAGE, fail

if TYPE_CHECKING:
    from onceward.ledger.keyring import Keyring
    from onceward.policy.schema import Policy

DEFAULT_LEDGER = "sqlite:///.onceward/ledger.db"

DEFAULT_ADMIN = "127.0.0.1:8471"


def policy_from(file: Path | None, upstream: str | None) -> "Policy":
    from onceward.policy.loading import PolicyError, load_policy, policy_for_url

    if bool(file) == bool(upstream):
        fail("Give either --policy FILE or --upstream URL.", BAD_USAGE)
    try:
        return load_policy(file, os.environ) if file else policy_for_url(upstream or "")
    except PolicyError as error:
        fail(str(error), BAD_USAGE)


LedgerOption = Annotated[
    str, typer.Option(envvar="ONCEWARD_LEDGER", metavar="URL", help="sqlite:///PATH or postgresql://…")
]


def secret_keys() -> "Keyring":
    from onceward.ledger.keyring import Keyring

    try:
        return Keyring.from_environment(os.environ)
    except ValueError as error:
        fail(str(error), BAD_USAGE)


ADMIN_CERT = "ONCEWARD_ADMIN_TLS_CERT"

ADMIN_CA = "ONCEWARD_ADMIN_TLS_CA"
