"""Running things side by side, so that an interruption leaves nothing half made."""

import asyncio
from collections.abc import Awaitable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, TypeVar

_T = TypeVar("_T")


async def run_concurrently(work: Iterable[Coroutine[Any, Any, _T]]) -> list[_T]:
    """The first failure cancels the rest, and is raised by itself once they have ended."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(each) for each in work]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]


async def run_to_completion(work: Awaitable[None]) -> None:
    """A cancellation takes effect only once `work` has ended."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.shield(task)
    finally:
        while not task.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([task])
        task.result()
