"""Which of this process's claims still have a task behind them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from onceward.model.ledger_errors import CommitInDoubt
from onceward.model.records import Claim

DOUBTS_REMEMBERED = 10_000


class Claims:
    def __init__(self, process: str) -> None:
        self.process = process
        self._numbers = count(1)
        self._held: dict[int, asyncio.Future[None] | None] = {}
        self._handed_on: dict[asyncio.Task[Any], int] = {}
        self._never_sent: dict[int, None] = {}

    def __len__(self) -> int:
        return len(self._held) + len(self._handed_on)

    @property
    def has_doubts(self) -> bool:
        return bool(self._never_sent)

    @contextmanager
    def hold(self, caller_gone: asyncio.Future[None] | None = None) -> Iterator[Claim]:
        """A new claim, which lasts as long as the block does."""
        number = next(self._numbers)
        self._held[number] = caller_gone
        try:
            yield Claim(self.process, number)
        except CommitInDoubt:
            # Only the commit before a send can end a block so: the one after it is repeated until it holds.
            self._never_sent[number] = None
            if len(self._never_sent) > DOUBTS_REMEMBERED:
                del self._never_sent[next(iter(self._never_sent))]
            raise
        finally:
            del self._held[number]

    def hand_on(self, claim: Claim, task: asyncio.Task[Any]) -> None:
        """Let a claim outlast its block, until this task ends."""
        self._handed_on[task] = claim.number
        task.add_done_callback(self._handed_on.pop)

    def is_live(self, number: int) -> bool:
        return number in self._held or number in self._handed_on.values()

    def was_never_sent(self, number: int) -> bool:
        return number in self._never_sent

    def has_left(self, number: int) -> bool:
        gone = self._held.get(number)
        return gone is not None and gone.done()
