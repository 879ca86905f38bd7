"""The `onceward` command. Each module here imports its heavy parts only when its command runs."""

import gc
import io
import sys

import typer

from onceward.cli import (
    audit,
    demo,
    drill,
    explain,
    ledger,
    mock_payments,
    operations,
    policy,
    policy_import,
    serve,
    workflows,
)

ALLOCATIONS_PER_COLLECTION = 20_000
"""Python's 700 would walk every new import, and every call in flight, several times over."""

app = typer.Typer(
    help="Keeps an agent's retry from doing the same thing twice.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(serve.commands)
app.add_typer(demo.commands)
app.add_typer(drill.commands)
app.add_typer(mock_payments.commands)
app.add_typer(operations.app, name="operations")
app.add_typer(workflows.app, name="workflows")
app.add_typer(audit.app, name="audit")
app.add_typer(ledger.app, name="ledger")
app.add_typer(policy.app, name="policy")
policy.app.add_typer(explain.commands)
policy.app.add_typer(policy_import.commands)


def main() -> None:
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names and policies may not fit the locale.
    app(prog_name="onceward")
