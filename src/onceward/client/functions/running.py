"""Knows which guarded function, probe or undo the current code is part of."""

from collections.abc import Sequence
from contextvars import ContextVar
from typing import NamedTuple

Errors = type[BaseException] | Sequence[type[BaseException]]
"""What `once` takes as `not_executed`."""


class Running(NamedTuple):
    operation: str
    is_undo: bool = False


current: ContextVar[Running | None] = ContextVar("onceward.running", default=None)


def operation_id() -> str:
    """Return the id of the call that a guarded function is carrying out, or that its probe or undo is about.

    It is the same on every attempt, so write it into the effect for a probe to find, or give it to a provider
    as an idempotency key. Raises `RuntimeError` anywhere else.
    """
    running = current.get()
    if running is None:
        raise RuntimeError(
            "There is no current operation: call this in a guarded function, a probe or an undo."
        )
    return running.operation
