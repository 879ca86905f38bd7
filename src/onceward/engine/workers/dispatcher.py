"""Takes up operations whose time has come: queued writes, undos, webhooks, recoveries and expiries."""

import asyncio
from collections import Counter

from onceward.engine.attempts import AttemptRunner
from onceward.engine.duties import Duty
from onceward.engine.recovery import Recovery
from onceward.engine.runtime import Runtime
from onceward.model.records import Operation
from onceward.model.refusals import Code
from onceward.model.snapshot import Unreadable
from onceward.rules import holds
from onceward.rules.gates.gate import Blocked
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.outbox import Advance
from onceward.rules.operations.recovery import RecoveryPermit
from onceward.rules.operations.stored_call import stored_call_of

AT_ONCE_PER_UPSTREAM = 256
"""Each upstream has its own share, so that a dead one holds up no other."""
LONGEST_REST_S = 1.0
POLL_S = 0.25


class Dispatcher:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.duty = Duty("dispatch", self._dispatch, POLL_S, first_pause_s=0, is_essential=True)
        self.duty.wake_on_commits(runtime.ledger, Operation)
        self._running: Counter[str] = Counter()
        self._resting_until: dict[str, float] = {}
        self._has_backlog = False
        self._is_held = False

    async def _dispatch(self) -> None:
        full = [name for name in self._running if not self._has_room(name)]
        self._has_backlog |= bool(full)  # A delivery may end, and make room, while the ledger is being asked.
        ledger = self._runtime.ledger
        # During a hold queued writes stay due, in their order, and only probes are taken up.
        self._is_held = self._is_held and await ledger.read(holds.is_held)
        due = await ledger.store.due_operations(AT_ONCE_PER_UPSTREAM, full, only_unknown=self._is_held)
        decisions = []
        for op in due:
            if self._has_room(op.upstream):
                self._running[op.upstream] += 1
                decisions.append(asyncio.Event())
                self._runtime.spawn(self._advance(op, decisions[-1]))
        self._has_backlog = bool(full) or len(decisions) < len(due)
        # Until its claim is committed an operation is still due, and would be listed again.
        for decided in decisions:
            await decided.wait()
        if len(due) == AT_ONCE_PER_UPSTREAM and self._runtime.ledger.well_since is not None:
            self.duty.wake()

    def _has_room(self, name: str) -> bool:
        upstream = self._runtime.policy.upstreams.get(name)
        share = min(AT_ONCE_PER_UPSTREAM, (upstream and upstream.concurrency) or AT_ONCE_PER_UPSTREAM)
        return self._running[name] < share and self._runtime.clock() >= self._resting_until.get(name, 0)

    async def _advance(self, op: Operation, decided: asyncio.Event) -> None:
        runtime = self._runtime
        try:
            with runtime.claims.hold() as claim:
                granted = await runtime.ledger.submit(
                    Advance(runtime.policy, op, claim, runtime.jitter()), op.request_bytes
                )
                if isinstance(granted, Blocked) and granted.refusal.code is Code.ON_HOLD:
                    self._is_held = True
                elif isinstance(granted, Blocked):
                    self._resting_until[op.upstream] = runtime.clock() + min(granted.for_s, LONGEST_REST_S)
                decided.set()
                if isinstance(granted, SendPermit | RecoveryPermit):
                    stored = stored_call_of(runtime.policy, granted.op, granted.request)
                    if isinstance(granted, SendPermit):
                        await AttemptRunner(runtime, granted, claim, stored).deliver()
                    else:
                        await Recovery(runtime).run_round(granted, claim, stored)
            if self._has_backlog:
                self.duty.wake()
        except Unreadable:  # It stays due, for a replica that has its key.
            self._resting_until[op.upstream] = runtime.clock() + LONGEST_REST_S
        finally:
            decided.set()
            self._running[op.upstream] -= 1
