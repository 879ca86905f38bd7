"""The engine as the doors see it: `handle` answers a call, and `start` and `stop` run the duties.

An engine serves one policy. A reload makes a successor with `switch_to`, and the calls that the earlier
engine has taken finish there. All of a process's engines share one ledger, budget and set of duties.
"""

import asyncio
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from copy import copy
from functools import partial
from random import Random
from typing import Any, Literal
from weakref import WeakSet

from onceward.engine import routing
from onceward.engine.calls import Answer, Caller, DryRunResult, Job, WriteAnswer, WriteResult
from onceward.engine.duties import Duty
from onceward.engine.in_flight import InFlight
from onceward.engine.jobs import Jobs
from onceward.engine.observing.observer import Observer, has_observed_route
from onceward.engine.open_work import OpenWork, WriteBarrier
from onceward.engine.operations import Operations
from onceward.engine.reads import Reader
from onceward.engine.renames import Name
from onceward.engine.runtime import Runtime
from onceward.engine.telemetry.counts import Counts, Meter
from onceward.engine.telemetry.telemetry import Telemetry
from onceward.engine.workers.dispatcher import Dispatcher
from onceward.engine.workers.duplicates import DuplicateCounter
from onceward.engine.workers.indexer import Indexer
from onceward.engine.workers.liveness import Heartbeat, Reaper
from onceward.engine.workers.pruner import pruning_duties
from onceward.engine.workers.restoring import finish_restore_if_due, restore_duty
from onceward.engine.workers.workflows import WorkflowWorker
from onceward.engine.workflows import Workflows
from onceward.engine.writes import PendingWrite
from onceward.ledger.audit.chain import seal_all
from onceward.ledger.ledger import Ledger
from onceward.ledger.store import Store
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import Finding
from onceward.model.refusals import Refusal
from onceward.policy.schema import Policy
from onceward.rules import findings, wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display.redaction import RecordRedactions
from onceward.rules.identity.calls import Call
from onceward.rules.identity.writes import Write
from onceward.rules.operations.retries import Accepted, Replay
from onceward.upstream.transport import Transport

MAX_OPEN_WRITES = 10_000
MAX_QUEUED_COMMANDS = 2_000
"""This many commands are about a second's work for the ledger."""
FORGET_PROCESSES_AFTER_S = 3600
SEAL_EVERY_S = 1.0

Status = Literal["ready", "stopping", "ledger_unavailable", "duty_failing"]


class Engine:
    """`onceward.app.open_engine` makes one, with real parts."""

    def __init__(
        self,
        policy: Policy,
        store: Store,
        transports: Mapping[str, Transport],
        clock: Callable[[], float],
        random: Random,
        telemetry: Telemetry | None = None,
    ) -> None:
        """The store must be open before `start`, and its owner closes it after `stop`."""
        telemetry = telemetry or Telemetry(Meter(Counts(policy)))
        runtime = Runtime(ActivePolicy.of(policy), store, transports, clock, random, telemetry)
        self._take_runtime(runtime)
        self.process = runtime.claims.process
        """The id under which the ledger knows this process."""
        self.ledger = runtime.ledger
        self.budget = runtime.budget
        self.counts = telemetry.meter.counts
        self.stopping = runtime.stopping
        self.open_work = OpenWork()
        self.on_answer: Callable[[Write, WriteResult | Accepted | Refusal], None] | None = None
        self._engines = _Engines(self)
        self.earlier_timeout_s = 0.0
        """The longest `timeout` of the earlier policies, under which work may still be under way."""
        self._reaper = Reaper(runtime)
        self._duplicates = DuplicateCounter(runtime.ledger, clock)
        self._workers: list[Dispatcher | WorkflowWorker] = []
        self._pruning: list[Duty] = []
        self._duties: list[tuple[Duty, asyncio.Task[None]]] = []

    async def handle(self, call: Call, caller: Caller) -> Answer:
        """Answer one call. A refusal is returned like any other answer.

        Raises `CallerGone` if the caller hangs up while waiting. A write that has been sent is finished and
        stored even then.
        """
        try:
            if caller.is_dry_run:
                return await self._dry_run(call, caller)
            if self._observer and await self.observes(call):
                return await self._observer.pass_on(call, caller)
            return await self._answer(call, caller)
        except Refusal as refusal:
            return self.note_refusal(refusal)

    async def observes(self, call: Call) -> bool:
        """Whether the call is to be sent as it came, whatever the rules decide."""
        return self.policy.observe or await has_observed_route(call)

    def note_refusal(self, refusal: Refusal) -> Refusal:
        """Count a refusal in the metrics. A door calls this for those that it makes itself."""
        self._runtime.meter.count_refusal(refusal)
        refusal.drop_tracebacks()
        return refusal

    async def with_recorded_effect(self, refusal: Refusal, call: Call | None, caller: Caller) -> Refusal:
        """Give a door's own refusal the `effect` of any earlier try. `call` is None if routing failed."""
        return await routing.with_recorded_effect(self.ledger, self.policy, refusal, call, caller)

    @property
    def status(self) -> Status:
        """Whether this process should be given calls, and if not, why not."""
        if self.stopping.is_set():
            return "stopping"
        if self.policy.observe:
            return "ready"  # No call depends on the ledger or on a duty.
        if self.ledger.well_since is None or self.ledger.store.was_replaced:
            return "ledger_unavailable"
        if any(duty.is_essential and duty.is_failing for duty, _ in self._duties):
            return "duty_failing"
        return "ready"

    async def start(self, *more_duties: Duty) -> None:
        """Start the background duties. Raises `LedgerError` if the ledger cannot be written."""
        runtime, store = self._runtime, self.ledger.store
        store.history.process = self.process
        await self.ledger.clock_watch.catch_up(store)
        heartbeat = Heartbeat(runtime)
        await heartbeat.beat()
        await record_redactions(self.ledger, self.policy)
        await finish_restore_if_due(self.ledger)
        forget_processes = partial(store.forget_processes, FORGET_PROCESSES_AFTER_S)
        await forget_processes()
        self._workers += (Dispatcher(runtime), WorkflowWorker(runtime))
        self._pruning += pruning_duties(self.ledger, self.policy.retention)
        self._run_duties(
            heartbeat.duty,
            self._reaper.duty,
            restore_duty(self.ledger),
            *(worker.duty for worker in self._workers),
            Duty("seal the audit trail", partial(seal_all, store), SEAL_EVERY_S),
            self._duplicates.duty,
            runtime.findings.duty,
            Duty("forget old heartbeats", forget_processes, FORGET_PROCESSES_AFTER_S),
            *self._pruning,
            *more_duties,
        )

    def indexing_duty(self) -> Duty:
        """A duty for `start`, which keeps the search index up to date. Without it each search catches up."""
        return Indexer(self.ledger, lambda: self._engines.latest.policy, self._runtime.clock).duty

    def switch_to(self, policy: Policy, transports: Mapping[str, Transport]) -> "Engine":
        """Return the engine for the next policy, and move the background work to it. It cannot fail."""
        successor = copy(self)
        successor._take_runtime(self._runtime.switch_to(ActivePolicy.of(policy), transports))
        successor.earlier_timeout_s = max(self.earlier_timeout_s, self.policy.longest_timeout)
        for worker in self._workers:
            worker.switch_to(successor._runtime)
        if policy.retention != self.policy.retention:
            for duty, task in [each for each in self._duties if each[0] in self._pruning]:
                task.cancel()
                self._duties.remove((duty, task))
            self._pruning[:] = pruning_duties(self.ledger, policy.retention)
            self._run_duties(*self._pruning)
        self._engines.add(successor)
        return successor

    def put_up_barrier(self, names: Collection[Name]) -> WriteBarrier | None:
        """Make new writes under these names wait, in this engine and the earlier ones.

        Returns None, and makes none wait, if such a write is already under way.
        """
        barrier = WriteBarrier(names, asyncio.get_running_loop().create_future())
        if any(map(barrier.stops, self.open_work.writes.values())):
            return None
        for engine in self._engines.in_use:
            engine._barriers = [*(each for each in engine._barriers if not each.is_lifted), barrier]
        return barrier

    async def wait_until_unused(self, transport: Transport) -> None:
        """Wait until no call or background work needs a transport that the latest policy lacks."""
        await self.open_work.wait_until_unused(transport)
        if self._runtime.tasks:
            await asyncio.wait([*self._runtime.tasks])

    async def wait_until_withdrawn(self, caller: str, upstream: str) -> None:
        """Return when the process stops, or a reload changes the caller's access to the upstream."""
        access = self._access_of(caller, upstream)
        while not self.stopping.is_set() and self._engines.latest._access_of(caller, upstream) == access:
            await self._engines.changed.wait()

    async def free_abandoned(self) -> None:
        """Make `unknown` what dead processes left in flight. A started engine does so by itself."""
        await self._reaper.free_claims_of_the_dead()

    def begin_stopping(self) -> None:
        """Take no new work, and answer the callers who are waiting with what is known now."""
        self.stopping.set()
        self._engines.changed.set()
        self._runtime.watcher.wake_all()
        for duty, task in self._duties:
            if not duty.runs_while_stopping:
                task.cancel()

    async def stop(self, grace_s: float) -> bool:
        """Finish and store what is in flight. Returns false if some of it could not be stored in time."""
        self.begin_stopping()
        runtime = self._runtime
        ends_at = runtime.clock() + grace_s
        while (work := self._unfinished_work()) and runtime.clock() < ends_at:
            await asyncio.wait(work, timeout=ends_at - runtime.clock())
        duty_tasks = [task for _, task in self._duties]
        for task in [*runtime.tasks, *duty_tasks]:
            task.cancel()
        await asyncio.gather(*duty_tasks, return_exceptions=True)
        if runtime.claims.has_unsent:
            with suppress(LedgerError):
                await self._reaper.free_own_claims()  # Only this process knows that they were never sent.
        await self.ledger.idle()
        if self.ledger.well_since is not None:
            with suppress(LedgerError):
                await self._duplicates.store()
                await runtime.findings.store()
                await seal_all(self.ledger.store)
        runtime.findings.log_if_missed()
        return not work

    def _unfinished_work(self) -> list[asyncio.Future[Any]]:
        if not self.open_work.writes:
            return [*self._runtime.tasks]
        return [*self._runtime.tasks, self.open_work.all_answered()]

    def _take_runtime(self, runtime: Runtime) -> None:
        """Set whatever depends on the policy. A successor shares every other attribute."""
        self._runtime, self.policy, self.transports = runtime, runtime.policy, runtime.transports
        self.operations = Operations(runtime)
        self.workflows = Workflows(runtime)
        self.in_flight = InFlight(runtime)
        self.jobs = Jobs(runtime)
        self._reader = Reader(runtime)
        may_observe = runtime.policy.observe or runtime.policy.has_observed_routes
        self._observer = Observer(runtime) if may_observe else None
        self._barriers: list[WriteBarrier] = []

    def _run_duties(self, *duties: Duty) -> None:
        failures = self._runtime.failures
        self._duties += [(each, asyncio.create_task(each.run(failures(each.name)))) for each in duties]

    def _access_of(self, caller: str, upstream: str) -> tuple[object, ...] | None:
        """The token with which a caller reaches an upstream, and the server that it reaches."""
        policy = self.policy
        if upstream not in policy.upstreams or not policy.lets(caller, upstream):
            return None
        token = policy.callers[caller].token if policy.callers else None
        return token, policy.upstreams[upstream].url or self.transports[upstream]

    async def _answer(self, call: Call, caller: Caller) -> Answer:
        route = None
        try:
            match = await routing.match_call(self.ledger, call, caller)
            route = match.route.name
            if match.kind != "read" and self._is_full:  # This comes first, so that a refusal costs little.
                raise wording.overloaded("has too much to do")
            write = None if match.kind == "read" else await routing.make_write(call, match, caller)
        except Refusal as refusal:
            self._runtime.findings.note(call, route, findings.of_refusal(refusal))
            raise await self.with_recorded_effect(refusal, call, caller) from None
        if write:
            return await self._write(write, caller)
        try:
            return await self._reader.read(caller.make_read(call, match), caller)
        except Refusal as refusal:
            self._runtime.findings.note(call, route, findings.of_refusal(refusal))
            raise

    @property
    def _is_full(self) -> bool:
        return len(self.open_work.writes) >= MAX_OPEN_WRITES or self.ledger.queued >= MAX_QUEUED_COMMANDS

    async def _write(self, write: Write, caller: Caller) -> WriteAnswer:
        if self._barriers:
            await self._pass_barriers(write)
        if self.stopping.is_set():
            raise wording.overloaded("is stopping")
        if self._is_full:  # Others may have come while this one waited for a thread or at a barrier.
            raise wording.overloaded("has too much to do")
        pending = PendingWrite(self._runtime, write, caller)
        self.open_work.writes[pending] = write
        try:
            answer = await pending.answer()
        except Refusal as refusal:
            self._note_answer(write, refusal, was_sent=pending.was_sent)
            raise
        else:
            if not isinstance(answer, Job):
                self._note_answer(write, answer, was_sent=pending.was_sent)
            return answer
        finally:
            self.open_work.note_answered(pending)

    def _note_answer(self, write: Write, answer: WriteResult | Accepted | Refusal, *, was_sent: bool) -> None:
        if not (was_sent or isinstance(answer, Accepted)):
            finding = _finding_about(write, answer)
            self._runtime.findings.note(write.call, write.route.name, finding)
            self._duplicates.count(answer, finding)
        if self.on_answer:
            self.on_answer(write, answer)

    async def _pass_barriers(self, write: Write) -> None:
        """Raises `overloaded` if a reload has relied on there being no write under this one's names."""
        while barrier := next((each for each in self._barriers if each.stops(write)), None):
            if not await asyncio.shield(barrier.may_pass):
                raise wording.overloaded("has just changed its policy")

    async def _dry_run(self, call: Call, caller: Caller) -> DryRunResult:
        """Decide what would happen, without changing the ledger or sending the call."""
        try:
            if caller.fault:
                raise caller.fault
            match = await routing.match_call(self.ledger, call, caller)
            if match.kind == "read":
                await self._reader.dry_run(caller.make_read(call, match))
                return DryRunResult({"decision": "send"})
            write = await routing.make_write(call, match, caller)
            verdict = await PendingWrite(self._runtime, write, Caller(write.names, wait_s=0)).dry_run()
        except Refusal as refusal:
            refusal.drop_tracebacks()
            return _decision(refusal.code, refusal.members.get("rule"), message=refusal.message)
        if isinstance(verdict, Accepted):
            return _decision("queue", verdict.operation["rule"], operation=verdict.operation["id"])
        if isinstance(verdict, Replay):
            return _decision("replay", verdict.rule, operation=verdict.op.id)
        return _decision("send", verdict.op.rule, operation=verdict.op.id)


class _Engines:
    """A process's latest engine, and the earlier ones for as long as something still uses them."""

    def __init__(self, first: Engine) -> None:
        self.latest = first
        self.in_use = WeakSet([first])
        self.changed = asyncio.Event()
        """This wakes its waiters at each reload, and at the stop."""

    def add(self, engine: Engine) -> None:
        self.latest = engine
        self.in_use.add(engine)
        self.changed.set()
        self.changed.clear()


async def record_redactions(ledger: Ledger, policy: Policy) -> None:
    for upstream in policy.upstreams.values():
        if upstream.redacts or upstream.headers or upstream.query:
            await ledger.submit(RecordRedactions(upstream))


def _finding_about(write: Write, answer: WriteResult | Refusal) -> Finding | None:
    """What the report and the dashboard note about a call that was not sent."""
    may_be_duplicate = answer.is_retry and not write.record_only
    if isinstance(answer, Refusal):
        finding = findings.of_refusal(answer)
        return None if finding and finding.get("is_duplicate") and not may_be_duplicate else finding
    return findings.of_replay(answer.operation, answer.state, answer.rule) if may_be_duplicate else None


def _decision(decision: str, rule: str | None, **details: str) -> DryRunResult:
    """A call that is like no earlier one has no rule."""
    return DryRunResult({"decision": decision, **details, **({"rule": rule} if rule else {})})
