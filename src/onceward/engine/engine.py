"""The engine as a whole: its parts, and its start and stop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from onceward.engine.attempts import Via
from onceward.engine.duplicates import Duplicates
from onceward.engine.operations import Operations
from onceward.engine.reads import Reader
from onceward.engine.restoring import finish_restore, keep_finishing_restores
from onceward.engine.runtime import Runtime
from onceward.engine.telemetry.telemetry import Telemetry
from onceward.engine.workers.dispatcher import Dispatcher
from onceward.engine.workers.heartbeat import begin_beating, keep_beating
from onceward.engine.workers.pruner import keep_pruning
from onceward.engine.workers.reaper import keep_reaping, reap
from onceward.engine.workers.sealer import keep_sealing
from onceward.engine.workers.workflows import WorkflowWorker
from onceward.engine.workflows import Workflows
from onceward.engine.writes import PendingWrite, Result
from onceward.ledger.audit.chain import seal_all
from onceward.ledger.store import Store
from onceward.model.ledger_errors import LedgerError
from onceward.model.refusals import Refusal
from onceward.model.snapshot import Unreadable
from onceward.model.states import Effect
from onceward.policy.schema import Policy
from onceward.rules import wording
from onceward.rules.identity import refused_retries
from onceward.rules.identity.calls import Call, Write
from onceward.rules.identity.keys import Names
from onceward.rules.operations.admission import Accepted, Replay
from onceward.rules.operations.attempts import Send
from onceward.upstream.sender import Sender

WRITES_AT_ONCE = 10_000
LONGEST_QUEUE = 2_000
"""Of commands that wait for the ledger: about a second's work."""
FORGET_PROCESSES_AFTER_S = 3600


class Engine:
    def __init__(
        self,
        policy: Policy,
        store: Store,
        sender: Sender,
        clock: Callable[[], float],
        random: Random,
        telemetry: Telemetry | None = None,
    ) -> None:
        """`store` is open, and stays its owner's to close."""
        self.runtime = Runtime(policy, store, sender, clock, random, telemetry)
        self.reader = Reader(self.runtime)
        self.operations = Operations(self.runtime)
        self.workflows = Workflows(self.runtime)
        self._duplicates = Duplicates(self.runtime)
        self._writes: dict[asyncio.Future[None], None] = {}
        self._takers: list[asyncio.Task[None]] = []
        self._heartbeat: asyncio.Task[None] | None = None

    @property
    def is_ready(self) -> bool:
        ledger = self.runtime.ledger
        return ledger.well_since is not None and not (ledger.store.was_replaced or self.runtime.stopping)

    async def start(self) -> None:
        """Raises `LedgerError` if the ledger cannot be written."""
        runtime = self.runtime
        runtime.ledger.store.history.process = runtime.claims.process
        await begin_beating(runtime)
        await finish_restore(runtime.ledger)
        await runtime.ledger.store.forget_processes(FORGET_PROCESSES_AFTER_S)
        self._heartbeat = asyncio.create_task(keep_beating(runtime))
        duties = (
            keep_finishing_restores(runtime.ledger),
            keep_reaping(runtime),
            keep_sealing(runtime),
            keep_pruning(runtime),
            Dispatcher(runtime).keep_dispatching(),
            WorkflowWorker(runtime).keep_conducting(),
        )
        self._takers = [runtime.spawn(duty) for duty in duties]

    async def write(
        self, write: Write, wait_s: float | None, caller_gone: asyncio.Future[None], via: Via | None = None
    ) -> Result | Accepted:
        if self.runtime.stopping:
            raise wording.overloaded("is stopping")
        if len(self._writes) >= WRITES_AT_ONCE or self.runtime.ledger.queued >= LONGEST_QUEUE:
            raise wording.overloaded("has too much to do")
        wait_s = write.route.wait if wait_s is None else wait_s
        answered: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._writes[answered] = None
        try:
            answer = await PendingWrite(self.runtime, write, wait_s, caller_gone, via).answer()
        except Refusal as refusal:
            self._duplicates.notice(write, refusal)
            raise
        else:
            self._duplicates.notice(write, answer)
            return answer
        finally:
            del self._writes[answered]
            answered.set_result(None)

    async def with_recorded_effect(self, refusal: Refusal, names: Names, call: Call | None) -> Refusal:
        """A refusal that was made before the ledger was read, with the effect of any earlier try."""
        if refusal.effect is not Effect.NONE:
            return refusal
        ledger = self.runtime.ledger
        earlier = await asyncio.to_thread(refused_retries.earlier_try, self.runtime.policy, names, call)
        if earlier and ledger.well_since is not None:
            with suppress(LedgerError, Unreadable):
                return await ledger.read(partial(earlier.in_refusal, refusal), *earlier.lookups)
        return refused_retries.with_unknown_effect(refusal)

    async def dry_run(self, write: Write) -> Send | Replay | Accepted:
        never: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        return await PendingWrite(self.runtime, write, 0, never).dry_run()

    def begin_stopping(self) -> None:
        """Take up no more work, and let those who are waiting go with what is known."""
        self.runtime.stopping = True
        self.runtime.told_to_stop.set()
        self.runtime.watcher.wake_all()
        for task in self._takers:
            task.cancel()

    async def stop(self, grace_s: float) -> bool:
        """Finish and store what is in flight. False if some of it could not be stored in time."""
        self.begin_stopping()
        runtime = self.runtime
        ends_at = runtime.clock() + grace_s
        while (work := [*runtime.tasks, *self._writes]) and runtime.clock() < ends_at:
            await asyncio.wait(work, timeout=ends_at - runtime.clock())
        for task in [*runtime.tasks, self._heartbeat]:
            if task:
                task.cancel()
        if runtime.claims.has_doubts:
            with suppress(LedgerError):
                await reap(runtime)  # Only this process knows that they were never sent.
        await runtime.ledger.idle()
        if runtime.ledger.well_since is not None:
            with suppress(LedgerError):
                await seal_all(runtime.ledger.store)
        return not work
