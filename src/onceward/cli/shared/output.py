"""How commands print tables, JSON and progress bars, and how they exit with an error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, NoReturn, TextIO

import typer

from onceward.rules.display.text import one_line

CHECK_FAILED = 1
"""The exit status of a command that failed, or whose check found a fault."""
BAD_USAGE = 2
"""The exit status for a bad argument, setting or policy."""
COMMAND_NOT_STARTED = 127
"""The exit status that a shell gives for a command that it cannot find."""

JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def fail(message: str, status: int = CHECK_FAILED) -> NoReturn:
    """Print a message on standard error, and exit."""
    print(message, file=sys.stderr, flush=True)
    raise SystemExit(status)


def print_note(message: str) -> None:
    """Print a remark on standard error, so that standard output holds only the result."""
    sys.stdout.flush()
    print(message, file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(rows: Iterable[Iterable[object]], file: TextIO | None = None) -> None:
    """Print rows in aligned columns, with every cell made `printable`."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip(), file=file)


def printable(value: object) -> str:
    """Return a value as one line of text, with its unprintable characters escaped.

    Names and arguments come from agents, which must not be able to send control sequences to a terminal.
    """
    if value is None:
        return "-"
    return one_line(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int | None], None]]:
    """Yield `show_progress(name, done, total)`, which draws one bar for each name.

    `total` is None if it is unknown. The bars go to standard error, and only if that is a terminal.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    bars: dict[str, TaskID] = {}
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as progress:

        def show_progress(name: str, done: int, total: int | None) -> None:
            if name not in bars:
                bars[name] = progress.add_task(name, total=total)
            progress.update(bars[name], completed=done, total=total)

        yield show_progress
