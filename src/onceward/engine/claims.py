"""Tracks which of this process's claims still have a task working on them.

A claim is the right to send or recover one operation. The ledger stores it in the operation's row, as a
process id and a number. If no task here holds that number any more, `workers/liveness.py` frees the row.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass
from itertools import count
from typing import Any

from onceward.model.ledger_errors import CommitInDoubt
from onceward.model.records import Claim

UNSENT_CLAIMS_REMEMBERED = 10_000


class Claims:
    def __init__(self, process: str) -> None:
        self.process = process
        """This process's id."""
        self._numbers = count(1)
        self._held: dict[int, asyncio.Future[None] | None] = {}
        """The claims in open `hold` blocks, each with the future that says that its caller has hung up."""
        self._handed_on: dict[asyncio.Task[Any], int] = {}
        self._tasks_per_claim: Counter[int] = Counter()
        self._never_sent: dict[Claim, None] = {}
        """The claims whose commit may or may not have been made, oldest first. None of them was sent."""

    def __len__(self) -> int:
        return len(self._held) + len(self._handed_on)

    @property
    def has_unsent(self) -> bool:
        """Whether the ledger may show an operation as in flight that this process knows it never sent."""
        return bool(self._never_sent)

    @property
    def placeholder(self) -> Claim:
        """A claim that no operation has, for a command that sends nothing."""
        return Claim(self.process, 0)

    def hold(
        self, caller_gone: asyncio.Future[None] | None = None, *, lent_to: str | None = None
    ) -> "HeldClaim":
        """A new claim, which lasts until the end of the `with` block that this opens.

        One that is lent to a program counts as a process of its own, and lasts while it has heartbeats.
        """
        number = next(self._numbers)
        self._held[number] = caller_gone
        owner = f"{lent_to}-{self.process}{number}" if lent_to else self.process
        return HeldClaim(self, Claim(owner, number))

    def release(self, claim: Claim, error: BaseException | None) -> None:
        del self._held[claim.number]
        # Only the commit before the send raises this here, because the one after it is retried.
        if isinstance(error, CommitInDoubt):
            self._never_sent[claim] = None
            if len(self._never_sent) > UNSENT_CLAIMS_REMEMBERED:
                del self._never_sent[next(iter(self._never_sent))]

    def hand_on(self, claim: Claim, task: asyncio.Task[Any]) -> None:
        """Keep a claim alive after its block, until this task ends."""
        self._handed_on[task] = claim.number
        self._tasks_per_claim[claim.number] += 1
        task.add_done_callback(self._task_ended)

    def is_live(self, number: int) -> bool:
        return number in self._held or number in self._tasks_per_claim

    def was_never_sent(self, claim: Claim) -> bool:
        return claim in self._never_sent

    def has_caller_left(self, number: int) -> bool:
        gone = self._held.get(number)
        return gone is not None and gone.done()

    def _task_ended(self, task: asyncio.Task[Any]) -> None:
        number = self._handed_on.pop(task)
        self._tasks_per_claim[number] -= 1
        if not self._tasks_per_claim[number]:
            del self._tasks_per_claim[number]


@dataclass(slots=True)
class HeldClaim:
    _claims: Claims
    _claim: Claim

    def __enter__(self) -> Claim:
        return self._claim

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._claims.release(self._claim, error)
