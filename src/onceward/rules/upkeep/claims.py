"""Frees an operation whose claim no task holds any more.

A claim is abandoned when its process dies, or when the commit that made it went unconfirmed. Silence is no
evidence about an effect, so an attempt that may have been sent becomes `unknown`.
"""

from dataclasses import dataclass

from onceward.model.records import Claim
from onceward.model.snapshot import OPERATION, PROCESS, Lookup, Snapshot
from onceward.model.states import State
from onceward.rules.heartbeats import alive_until
from onceward.rules.operations.attempts import record_outcome
from onceward.rules.operations.lifecycle import PROXY, end_claim, save


@dataclass(slots=True)
class ReleaseClaim:
    """Ends an abandoned claim, and gives an operation that was in flight its next state.

    The `Reaper` submits this. The command returns nothing, and does nothing if the claim has already ended.
    """

    operation_id: str
    claim: Claim
    never_sent: bool
    """The attempt is known not to have been sent. Only the claim's own process can know this."""
    jitter: float

    def needs(self) -> list[Lookup]:
        return [(OPERATION, self.operation_id), (PROCESS, self.claim.process)]

    def decide(self, snapshot: Snapshot) -> None:
        op = snapshot.one(OPERATION, self.operation_id)
        if not op.is_held_by(self.claim):
            return
        if op.is_function and op.attempt_ends_at is not None and not self.never_sent:
            op.settle_starts_at = snapshot.watched_now  # A function has no timeout to wait for.
        elif op.attempt_ends_at is not None and not self.never_sent:
            # A probe's `settle` starts when the attempt must have ended. A reply that streams can outlast the
            # attempt's timeout, but not the process that reads it.
            # A wrapper is no exception: it may be only suspended, while its server goes on with the write.
            op.settle_starts_at = max(
                op.attempt_ends_at, alive_until(snapshot, self.claim.process), op.settle_starts_at or 0
            )
        end_claim(snapshot, op)
        if op.state is not State.IN_FLIGHT:
            save(snapshot, op)
        elif self.never_sent:
            reason = "It was not sent, because the ledger did not confirm its commit."
            record_outcome(snapshot, op, State.NOT_EXECUTED, PROXY, reason, jitter=self.jitter)
        else:
            reason = (
                "The process that was running it stopped."
                if op.is_function
                else "The proxy that was sending it stopped."
            )
            record_outcome(snapshot, op, State.UNKNOWN, PROXY, reason, jitter=self.jitter)
