"""What `ledger` and `audit` share: opening a ledger that is already there, and showing progress."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from onceward.cli.shared.output import BAD_USAGE, fail

if TYPE_CHECKING:
    from onceward.ledger.store import Store

T = TypeVar("T")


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
    from onceward.cli.shared.logs import configure_logs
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
