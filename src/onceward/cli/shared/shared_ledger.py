"""The ledger of `onceward mcp` and `onceward run`, which by default they all share."""

import shlex
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.shared.output import BAD_USAGE, fail
from onceward.cli.shared.settings import LEDGER_VARIABLE, read_secret_keys

if TYPE_CHECKING:
    from onceward.policy.schema import Policy

SharedLedgerOption = Annotated[
    str | None,
    typer.Option(
        envvar=LEDGER_VARIABLE,
        metavar="URL",
        help="The database that records every write. This command prunes no bodies from one that you name. "
        "Default: one file in your data folder.",
    ),
]


def on_shared_ledger(policy: "Policy", given: str | None) -> tuple["Policy", str]:
    """Return the policy to run with, and the ledger's URL. Exits if the ledger's settings are not valid."""
    from onceward.ledger.opening import check_url, sqlite_url, user_ledger_path

    read_secret_keys()
    if not given:
        try:
            return policy, sqlite_url(user_ledger_path())
        except (OSError, RuntimeError) as error:
            fail(f"This user has no data folder for the ledger ({error}): give --ledger.")
    try:
        check_url(given)
    except ValueError as error:
        fail(str(error), BAD_USAGE)
    # It may be a proxy's too, whose policy keeps bodies for longer than the default.
    return policy.model_copy(
        update={"retention": policy.retention.model_copy(update={"bodies": None})}
    ), given


def ledger_flag(url: str) -> str:
    """A command that is suggested is run in another folder and environment, so it always names the ledger."""
    from onceward.ledger.opening import is_postgres, sqlite_path, sqlite_url

    if is_postgres(url):
        return " --ledger URL"  # It may hold a password.
    absolute = sqlite_url(sqlite_path(url))
    return f' --ledger "{absolute}"' if sys.platform == "win32" else f" --ledger {shlex.quote(absolute)}"
