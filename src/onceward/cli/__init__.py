"""The `onceward` command, which parses arguments, calls the packages below it and prints the results.

Each command or group of commands is the module of its name, and `shared/` holds what several of them use.
Every start loads all the commands, even for `--help`. So that a start stays fast, a command imports
whatever is slow to load inside the function that needs it.
"""

import gc
import io
import sys
from typing import Annotated

import typer

from onceward.cli import audit, demo, drill, ledger, mcp, mock_payments, operations, policy, report, workflows
from onceward.cli.run.command import run
from onceward.cli.serve.command import serve
from onceward.cli.shared.unix_only import unix_only

ALLOCATIONS_PER_COLLECTION = 20_000
"""How often the garbage collector runs. At Python's default of 700, it would walk the objects of every new
import, and of every call in flight, several times over."""
THREAD_SWITCH_S = 0.0005
"""How long a thread may keep the interpreter from another. A write on SQLite needs it back dozens of
times, so at Python's default of 5 ms it would wait for 0.4 s while a large body is being parsed."""

app = typer.Typer(
    help="Onceward is a proxy that keeps an AI agent's retry from doing the same thing twice.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(unix_only(serve))
app.command(context_settings={"allow_interspersed_args": False})(unix_only(run))
app.command()(report.report)
app.command()(unix_only(demo.demo))
app.command()(unix_only(drill.drill))
app.command()(unix_only(mock_payments.mock_payments))
app.add_typer(mcp.app, name="mcp")
app.add_typer(operations.app, name="operations")
app.add_typer(workflows.app, name="workflows")
app.add_typer(audit.app, name="audit")
app.add_typer(ledger.app, name="ledger")
app.add_typer(policy.app, name="policy")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"onceward {version('onceward')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    sys.setswitchinterval(THREAD_SWITCH_S)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and policies may hold characters that the locale cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")
    # On Windows, Typer would expand `*`, `~` and variables in the arguments of a wrapped server.
    app(prog_name="onceward", windows_expand_args=False)
