"""The commands that run a read through the gates. A read is never recorded, though gates may count it."""

from dataclasses import dataclass

from onceward.model.records import Claim
from onceward.model.snapshot import TALLY, UPSTREAM, WORKFLOW, Lookup, Snapshot
from onceward.policy.schema import Upstream
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.evaluation import variables
from onceward.rules.gates.gate import Attempt, Gate, GatedCall, Turn, Wait
from onceward.rules.gates.registry import WITH_ON_SETTLE
from onceward.rules.identity.calls import Read


@dataclass(slots=True)
class AdmitRead:
    """Checks a read against its gates. The engine submits this before it sends a read that has any.

    The command raises a `Refusal`, returns a `Turn` to wait for, or returns None if the read may be sent.
    """

    policy: ActivePolicy
    gates: list[Gate]
    upstream: Upstream
    read: Read | None
    """This is None for a probe or a `before`."""
    timeout_s: float
    claim: Claim
    will_wait: bool = False

    @property
    def needs_ledger(self) -> bool:
        return any(gate.needs_ledger for gate in self.gates)

    @property
    def needs_result(self) -> bool:
        """Whether a gate must be told how the read ended."""
        return any(gate in WITH_ON_SETTLE for gate in self.gates)

    def needs(self) -> list[Lookup]:
        rows: list[Lookup] = [(UPSTREAM, self.upstream.name)]
        if self.read:
            rows.append((WORKFLOW, self.read.workflow_id))
            rows += [(TALLY, self.read.repeat_id)] if self.read.repeat_id else []
        return rows

    def decide(self, snapshot: Snapshot) -> Turn | None:
        gated = self._gated(snapshot)
        for gate in self.gates:
            if gated and isinstance(wait := gate.check(gated), Wait):
                return wait.turn
            if blocked := gate.check_send(snapshot, self.policy, self.upstream.name, None):
                raise blocked.refusal
        for gate in self.gates:
            gate.on_send(self.attempt(snapshot))
        return None

    def check_without_ledger(self) -> None:
        """Run the gates that work while the ledger is down. Raises `Refusal`."""
        if gated := self._gated(Snapshot((), (), now=0, taken_at=0)):
            gated.is_ledger_down = True
            for gate in self.gates:
                if not gate.needs_ledger:
                    gate.check(gated)

    def attempt(self, snapshot: Snapshot) -> Attempt:
        return Attempt(snapshot, self.policy, self.upstream, self.claim, self.timeout_s, read=self.read)

    def _gated(self, snapshot: Snapshot) -> GatedCall | None:
        if self.read is None:
            return None
        values = variables.for_read(snapshot, self.read)
        return GatedCall(snapshot, self.policy, self.read, values, self.will_wait)


@dataclass(slots=True)
class SettleRead:
    """Tells the gates how an admitted read ended. The engine submits this if `needs_result` is true."""

    admitted: AdmitRead
    succeeded: bool
    upstream_failed: bool

    def needs(self) -> list[Lookup]:
        return self.admitted.needs()

    def decide(self, snapshot: Snapshot) -> None:
        attempt = self.admitted.attempt(snapshot)
        for gate in self.admitted.gates:
            gate.on_settle(attempt, succeeded=self.succeeded, upstream_failed=self.upstream_failed)
