"""What `ledger` and `audit` share: opening a ledger that is already there, and showing progress."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from onceward.cli.console import BAD_USAGE, fail

if TYPE_CHECKING:
    from onceward.ledger.keyring import Keyring
    from onceward.ledger.store import Store

T = TypeVar("T")

LedgerOption = Annotated[
    str, typer.Option(envvar="ONCEWARD_LEDGER", metavar="URL", help="sqlite:///PATH or postgresql://…")
]


def secret_keys() -> "Keyring":
    from onceward.ledger.keyring import Keyring

    try:
        return Keyring.from_environment(os.environ)
    except ValueError as error:
        fail(str(error), BAD_USAGE)


def store_at(url: str) -> "Store":
    from onceward.ledger.opening import store_for

    try:
        return store_for(url)
    except ValueError as error:
        fail(str(error), BAD_USAGE)


def with_ledger(url: str, work: Callable[["Store"], Awaitable[T]]) -> T:
    """It is neither created nor migrated."""

    async def opened() -> T:
        await store.open(migrate=False)
        return await work(store)

    store = store_at(url)
    return run_and_close(opened(), store)


def run_and_close(work: Awaitable[T], store: "Store") -> T:
    from onceward.cli.logs import configure_logs
    from onceward.model.ledger_errors import LedgerError

    async def closing() -> T:
        try:
            return await work
        finally:
            await store.close()

    configure_logs()
    try:
        return asyncio.run(closing())
    except LedgerError as error:
        fail(str(error))


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int | None], None]]:
    """Gives a function of a bar's name, what is done and the total, if known. Only a terminal shows them."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    bars: dict[str, TaskID] = {}
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as progress:

        def show(name: str, done: int, total: int | None) -> None:
            if name not in bars:
                bars[name] = progress.add_task(name, total=total)
            progress.update(bars[name], completed=done, total=total)

        yield show
