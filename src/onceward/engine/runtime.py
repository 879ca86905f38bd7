"""The parts that the engine's modules share. Nothing outside `engine/` sees them.

The clock, the random numbers, the store and the transports all come in through here, so that the
simulation can supply its own. A reload makes a copy for the new policy, which shares all the other parts.
"""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from onceward.engine.claims import Claims
from onceward.engine.findings import FindingLog
from onceward.engine.pacing import Pacing
from onceward.engine.telemetry.counts import OTHER_WORK
from onceward.engine.telemetry.failures import Failures
from onceward.engine.telemetry.logs import log_changes
from onceward.engine.telemetry.telemetry import Telemetry
from onceward.engine.waiting import Watcher
from onceward.ledger.ledger import Ledger
from onceward.ledger.store import Store
from onceward.model.snapshot import Command
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.operations.webhooks import WithWebhooks
from onceward.rules.upkeep.restoring import MarkUnknownAfterRestore
from onceward.upstream.transport import Transport
from onceward.wire.budget import LEASE, MemoryBudget, never_refuse_for_room

T = TypeVar("T")


class Runtime:
    def __init__(
        self,
        policy: ActivePolicy,
        store: Store,
        transports: Mapping[str, Transport],
        clock: Callable[[], float],
        random: Random,
        telemetry: Telemetry,
    ) -> None:
        self.policy = policy
        self.transports = transports
        self.clock = clock
        """The clock gives monotonic seconds. Times that are stored come from the ledger instead."""
        self.jitter = random.random
        self._webhooks = _Webhooks(policy)
        self.ledger = Ledger(store, clock, self._webhooks.add_to)
        self.budget = MemoryBudget(policy.limits.request, policy.limits.response)
        self.claims = Claims(f"{random.getrandbits(64):016x}")
        self.permits_by_job: dict[str, tuple[SendPermit, StoredCall]] = {}
        """The latest attempts that were given to programs, by the ids of their jobs. See `jobs.py`."""
        self.findings = FindingLog(self.ledger, self.claims.process)
        self.pacing = Pacing()
        self.meter, self.tracer = telemetry.meter, telemetry.tracer
        self.ledger.listen(self.meter.count_commit)
        self.ledger.listen(log_changes)
        self.stopping = asyncio.Event()
        self.tasks: dict[asyncio.Task[Any], None] = {}
        """The tasks that a stop waits for. A dict keeps their order, which the simulation needs."""
        self._task_failures = self.failures(OTHER_WORK)
        self.watcher = Watcher(self.ledger, self._task_failures.note)

    def switch_to(self, policy: ActivePolicy, transports: Mapping[str, Transport]) -> "Runtime":
        """Return the runtime of the next policy. Work that has this one goes on with it."""
        self._webhooks.policy = policy
        wanted = MemoryBudget(policy.limits.request, policy.limits.response)
        for share, like in ((self.budget.requests, wanted.requests), (self.budget.replies, wanted.replies)):
            share.main.capacity_bytes = like.main.capacity_bytes
            share.serve_waiters()
        self.meter.counts.label_for(policy)
        successor = copy(self)
        successor.policy, successor.transports = policy, transports
        return successor

    def failures(self, duty: str) -> Failures:
        """Return what counts and logs the failures of the duty with this name."""
        return Failures(duty, self.ledger, self.meter, self.clock)

    def time_left_s(self, ends_at: float) -> float:
        """How much longer a caller may be kept waiting. No caller waits once the process is stopping."""
        return 0 if self.stopping.is_set() else max(0, ends_at - self.clock())

    def submit_unwatched(self, command: Command[None]) -> None:
        """Commit a note about a caller who has gone or has had its answer, so nobody is told if it fails."""
        self.ledger.submit(command).add_done_callback(lambda future: future.exception())

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start work that must finish even if its caller hangs up. It keeps that caller's lease open."""
        task = asyncio.create_task(work)
        never_refuse_for_room()
        if lease := LEASE.get():
            lease.share_with(task)
        self.tasks[task] = None
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        del self.tasks[task]
        if error := None if task.cancelled() else task.exception():
            self._task_failures.note(error)


@dataclass(slots=True)
class _Webhooks:
    policy: ActivePolicy
    """This is always the latest policy, since only its receivers are delivered to."""

    def add_to(self, command: Command[Any]) -> Command[Any]:
        """A restore changes states that nobody decided on, so receivers are not told of its changes."""
        if not self.policy.notify or isinstance(command, MarkUnknownAfterRestore):
            return command
        return WithWebhooks(command, self.policy)
