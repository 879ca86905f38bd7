"""The gates that every send passes, whoever it is for: a hold, the breaker and the `concurrency` caps."""

from dataclasses import dataclass

from onceward.model.records import Claim, Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import WORKFLOW, Snapshot
from onceward.rules import holds
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import breaker

SLOT_CHECKED_EVERY_S = 0.05


@dataclass(frozen=True, slots=True)
class Blocked:
    refusal: Refusal
    for_s: float
    of_upstream: bool
    """It holds up everything for that upstream, not one workflow alone."""

    @property
    def clears_soon(self) -> bool:
        return self.refusal.code is Code.OVERLOADED


def jam(snapshot: Snapshot, policy: ActivePolicy, upstream_name: str, workflow: Workflow) -> Blocked | None:
    if holds.is_held(snapshot):
        return Blocked(holds.refusal(snapshot), holds.RETRY_AFTER_S, of_upstream=True)
    if upstream := policy.upstreams.get(upstream_name):
        if (for_s := breaker.shut_for_s(snapshot, upstream)) is not None:
            return Blocked(breaker.refusal(upstream_name, for_s), for_s, of_upstream=True)
        if (
            upstream.concurrency
            and len(breaker.shared(snapshot, upstream_name).slots) >= upstream.concurrency
        ):
            return Blocked(_full(upstream_name, upstream.concurrency), SLOT_CHECKED_EVERY_S, of_upstream=True)
    cap = policy.workflows.concurrency
    if cap and len(workflow.slots) >= cap:
        return Blocked(_full("this workflow", cap), SLOT_CHECKED_EVERY_S, of_upstream=False)
    return None


def enter(snapshot: Snapshot, policy: ActivePolicy, op: Operation, claim: Claim) -> None:
    """For an attempt that no jam holds up."""
    upstream = policy.upstreams.get(op.upstream)
    if upstream is None:
        return
    breaker.let_through(snapshot, upstream, claim, op.timeout_s)
    if upstream.concurrency:
        known = breaker.shared(snapshot, op.upstream)
        known.slots.append(op.id)
        snapshot.put(known)
    if policy.workflows.concurrency:
        snapshot.one(WORKFLOW, op.workflow_id).slots.append(op.id)
    op.has_slots = bool(upstream.concurrency or policy.workflows.concurrency)


def leave(snapshot: Snapshot, op: Operation) -> None:
    if not op.has_slots:
        return
    op.has_slots = False
    for holder in (breaker.shared(snapshot, op.upstream), snapshot.one(WORKFLOW, op.workflow_id)):
        if op.id in holder.slots:
            holder.slots.remove(op.id)
            snapshot.put(holder)


def _full(what: str, cap: int) -> Refusal:
    return Refusal(
        Code.OVERLOADED,
        f"Nothing was sent: `concurrency` allows {what} {cap} writes at a time, and that many are in "
        "flight. The call will go through once one has finished.",
        retry_after_s=1,
    )
