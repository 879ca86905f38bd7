"""Takes up operations that are due: it sends queued writes, undos and webhooks, and recovers unknown ones.

Every replica lists the same due operations. The commit that claims one succeeds on only one replica.
"""

import asyncio
from collections import Counter

from onceward.engine.attempts import AttemptRunner
from onceward.engine.duties import Duty
from onceward.engine.recovery import Recovery
from onceward.engine.runtime import Runtime
from onceward.model.records import Operation
from onceward.model.refusals import Code
from onceward.model.snapshot import UndecryptableRow
from onceward.rules import holds
from onceward.rules.gates.gate import Blocked
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.outbox import HandleDueOperation
from onceward.rules.operations.recovery import RecoveryPermit
from onceward.rules.operations.stored_call import stored_call_of

AT_ONCE_PER_UPSTREAM = 256
"""The limit is for each upstream, so that one that is down does not hold up the others."""
LONGEST_SKIP_S = 1.0
POLL_S = 0.25


class Dispatcher:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.duty = Duty("dispatch", self._dispatch, POLL_S, first_pause_s=0, is_essential=True)
        self.duty.wake_on_commits(runtime.ledger, Operation)
        self._running: Counter[str] = Counter()
        """The number of operations being worked on, by upstream."""
        self._skipped_until: dict[str, float] = {}
        """Until these times, a blocked upstream's operations are not listed."""
        self._has_backlog = False
        """Due operations were left for lack of room, so the end of any work starts another round."""
        self._is_held = False

    async def _dispatch(self) -> None:
        full = [name for name in self._running if not self._has_room(name)]
        self._has_backlog |= bool(full)  # This is set early, as a delivery may end during the query below.
        ledger = self._runtime.ledger
        # While the ledger is on hold, only probes run. Queued writes stay due, and so keep their order.
        self._is_held = self._is_held and await ledger.read(holds.is_held)
        due = await ledger.store.due_operations(AT_ONCE_PER_UPSTREAM, full, only_unknown=self._is_held)
        decisions = []
        for op in due:
            if self._has_room(op.upstream):
                self._running[op.upstream] += 1
                decisions.append(asyncio.Event())
                self._runtime.spawn(self._take_up(op, decisions[-1]))
        self._has_backlog = bool(full) or len(decisions) < len(due)
        # An operation stays due until its claim is committed, so the next round must wait for that.
        for decided in decisions:
            await decided.wait()
        if len(due) == AT_ONCE_PER_UPSTREAM and self._runtime.ledger.well_since is not None:
            self.duty.wake()

    def _has_room(self, name: str) -> bool:
        upstream = self._runtime.policy.upstreams.get(name)
        limit = min(AT_ONCE_PER_UPSTREAM, (upstream and upstream.concurrency) or AT_ONCE_PER_UPSTREAM)
        return self._running[name] < limit and self._runtime.clock() >= self._skipped_until.get(name, 0)

    async def _take_up(self, op: Operation, decided: asyncio.Event) -> None:
        """Claim the operation, set `decided`, and then do what the claim permits."""
        runtime = self._runtime
        try:
            with runtime.claims.hold() as claim:
                verdict = await runtime.ledger.submit(
                    HandleDueOperation(runtime.policy, op, claim, runtime.jitter()), op.request_bytes
                )
                if isinstance(verdict, Blocked) and verdict.refusal.code is Code.ON_HOLD:
                    self._is_held = True
                elif isinstance(verdict, Blocked):
                    self._skipped_until[op.upstream] = runtime.clock() + min(verdict.for_s, LONGEST_SKIP_S)
                decided.set()
                if isinstance(verdict, SendPermit | RecoveryPermit):
                    stored = stored_call_of(runtime.policy, verdict.op, verdict.request)
                    if isinstance(verdict, SendPermit):
                        await AttemptRunner(runtime, verdict, claim, stored).deliver()
                    else:
                        await Recovery(runtime).run_round(verdict, claim, stored)
            if self._has_backlog:
                self.duty.wake()
        except (
            UndecryptableRow
        ):  # The operation stays due, for a replica that has the secret key to decrypt it.
            self._skipped_until[op.upstream] = runtime.clock() + LONGEST_SKIP_S
        finally:
            decided.set()
            self._running[op.upstream] -= 1
