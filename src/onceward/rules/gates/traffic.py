"""The gates that limit what is sent at one time: `ledger hold` and the two `concurrency` limits.

They apply to everything that is recorded, undos and resends included, but never to reads.
"""

from dataclasses import dataclass

from onceward.model.records import KnownUpstream, Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import UPSTREAM, WORKFLOW, Lookup, Snapshot
from onceward.rules import holds
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates.breaker import upstream_row
from onceward.rules.gates.gate import Attempt, Blocked, Gate, GatedCall

SLOT_CHECKED_EVERY_S = 0.05
"""How soon a worker looks again for a slot for a queued write. A caller is woken instead."""


@dataclass(frozen=True, slots=True)
class FreeSlot:
    row: Lookup
    limit: int

    def calls_let_through(self, row: KnownUpstream | Workflow) -> float:
        return self.limit - len(row.slots)


class HoldGate(Gate):
    """Admits and sends nothing while the ledger is on hold."""

    def check(self, gated: GatedCall) -> None:
        if holds.is_held(gated.snapshot):
            raise holds.on_hold_refusal(gated.snapshot)

    def check_send(
        self, snapshot: Snapshot, policy: ActivePolicy, upstream: str, workflow: Workflow | None
    ) -> Blocked | None:
        if holds.is_held(snapshot):
            return Blocked(holds.on_hold_refusal(snapshot), holds.RETRY_AFTER_S, blocks_upstream=True)
        return None


class ConcurrencyGate(Gate):
    """Limits the attempts under way for one upstream and for one workflow, across all replicas.

    An attempt takes a slot by adding its operation's id to a list in the upstream's or the workflow's row.
    """

    def check_send(
        self, snapshot: Snapshot, policy: ActivePolicy, upstream: str, workflow: Workflow | None
    ) -> Blocked | None:
        limit = policy.upstreams[upstream].concurrency if upstream in policy.upstreams else None
        if limit and len(upstream_row(snapshot, upstream).slots) >= limit:
            return _no_free_slot(upstream, FreeSlot((UPSTREAM, upstream), limit))
        limit = policy.workflows.concurrency
        if limit and workflow and len(workflow.slots) >= limit:
            return _no_free_slot("this workflow", FreeSlot((WORKFLOW, workflow.id), limit))
        return None

    def on_send(self, attempt: Attempt) -> None:
        snapshot, op = attempt.snapshot, attempt.op
        assert op
        if attempt.upstream.concurrency:
            row = upstream_row(snapshot, op.upstream)
            row.slots.append(op.id)
            snapshot.put(row)
        if attempt.policy.workflows.concurrency:
            snapshot.one(WORKFLOW, op.workflow_id).slots.append(op.id)
        op.has_slots = bool(attempt.upstream.concurrency or attempt.policy.workflows.concurrency)

    def on_release(self, snapshot: Snapshot, op: Operation) -> None:
        if not op.has_slots:
            return
        op.has_slots = False
        for row in (upstream_row(snapshot, op.upstream), snapshot.one(WORKFLOW, op.workflow_id)):
            if op.id in row.slots:
                row.slots.remove(op.id)
                snapshot.put(row)


def _no_free_slot(limited: str, slot: FreeSlot) -> Blocked:
    refusal = Refusal(
        Code.OVERLOADED,
        f"Nothing was sent: `concurrency` allows {limited} {slot.limit} writes at a time, and that many are "
        "in flight. The call will go through once one has finished.",
        retry_after_s=1,
    )
    return Blocked(refusal, SLOT_CHECKED_EVERY_S, blocks_upstream=slot.row[0] is UPSTREAM, turn=slot)
