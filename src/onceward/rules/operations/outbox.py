"""What a worker does with an operation whose time has come: send, recover, cancel or flag it."""

from dataclasses import dataclass

from onceward.model.records import Claim, Operation, Workflow
from onceward.model.snapshot import OPERATION, PAYLOAD, WORKFLOW, Lookup, Snapshot
from onceward.model.states import State
from onceward.rules import holds, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import traffic
from onceward.rules.operations.attempts import Send, back_off, cancel_if_overdue, is_out_of_time, send
from onceward.rules.operations.lifecycle import PROXY, due_at, flag, move, rows_of, save
from onceward.rules.operations.recovery import Recover, begin_round, give_up_if_hopeless
from onceward.rules.payloads import stored_request

LONGEST_WAIT_FOR_A_SLOT_S = 2.0


@dataclass(slots=True)
class Advance:
    """Answers with a jam where the whole upstream is held up. The operation then stays due, in its place."""

    book: ActivePolicy
    op: Operation
    claim: Claim
    jitter: float

    def needs(self) -> list[Lookup]:
        return [*rows_of(self.op), (PAYLOAD, self.op.request_payload)]

    def decide(self, ledger: Snapshot) -> Send | Recover | traffic.Blocked | None:
        op = ledger.one(OPERATION, self.op.id)
        if op.due_at is None or op.due_at > ledger.timer_now:
            return None
        if (due_at(ledger, op) or 0) > ledger.timer_now:  # A step of the clock has put off what was due.
            save(ledger, op)
            return None
        if cancel_if_overdue(ledger, op) or _give_up(ledger, op):
            return None
        moved = self.book.why_not_to_reach(op, op.upstream)
        if moved or not self.book.can_reach(op.upstream):
            # During a rollout, another replica may have the policy that it needs.
            back_off(ledger, op, self.jitter)
            op.reason = f"It is waiting, because {moved}." if moved else op.reason
            save(ledger, op)
            return None
        if op.state is State.UNKNOWN:
            return begin_round(ledger, op, self.claim) if op.credential is None else None
        return self._deliver(ledger, op, ledger.one(WORKFLOW, op.workflow_id))

    def _deliver(self, ledger: Snapshot, op: Operation, workflow: Workflow) -> Send | traffic.Blocked | None:
        if op.undoes is None and _is_given_up(ledger, workflow):
            cancel_as_aborted(ledger, op)
            return None
        if op.undoes and (reason := _why_not_to_undo(ledger.one(OPERATION, op.undoes))):
            move(ledger, op, State.CANCELLED, PROXY, reason)
            return None
        if _waits_for_an_operator(ledger, op, workflow):
            op.retry_at = None  # Resuming makes it due again.
            save(ledger, op)
            return None
        jam = traffic.jam(ledger, self.book, op.upstream, workflow)
        if jam is None:
            op.untold = not op.delayed
            return send(ledger, self.book, op, stored_request(ledger, op), self.claim, PROXY)
        if not jam.of_upstream:
            op.retry_at = ledger.timer_now + _time_to_a_free_slot_s(ledger, workflow)
            save(ledger, op)
        elif op.give_up_at is None and not jam.clears_soon:
            op.give_up_at = ledger.steady_now + op.give_up_after_s
            save(ledger, op)
        return jam if jam.of_upstream else None


def cancel_as_aborted(ledger: Snapshot, op: Operation) -> None:
    """Under `scope: global` another workflow may be counting on its delivery, and a person must know."""
    move(ledger, op, State.CANCELLED, PROXY, "Its workflow was aborted.")
    if op.unsafe_to_undo:
        flag(ledger, op, f"Its workflow was aborted, so it was not sent, although {op.unsafe_to_undo}.")


def _waits_for_an_operator(ledger: Snapshot, op: Operation, workflow: Workflow) -> bool:
    if (op.follows or op.on_commit) and holds.predates_restore(ledger, workflow):
        return True
    return op.undoes is None and trees.is_paused(ledger, workflow)


def _time_to_a_free_slot_s(ledger: Snapshot, workflow: Workflow) -> float:
    """Each look costs a commit, so the longer the writes in flight have taken, the rarer the looks."""
    ledger.require([(OPERATION, name) for name in workflow.slots])
    holders = [ledger.one(OPERATION, name) for name in workflow.slots]
    began_at = max((each.attempt_ends_at or 0) - each.timeout_s for each in holders)
    return min(max(ledger.watched_now - began_at, traffic.SLOT_CHECKED_EVERY_S), LONGEST_WAIT_FOR_A_SLOT_S)


def _is_given_up(ledger: Snapshot, workflow: Workflow) -> bool:
    lineage = trees.lineage(ledger, workflow)
    return trees.is_aborted(workflow) or any(trees.is_past_deadline(each, ledger.now) for each in lineage)


def _why_not_to_undo(undone: Operation) -> str | None:
    if undone.state is not State.SUCCEEDED:
        return f"What it would undo is {undone.state}."
    return f"It was not sent, because {undone.unsafe_to_undo}." if undone.unsafe_to_undo else None


def _give_up(ledger: Snapshot, op: Operation) -> bool:
    if op.state is State.UNKNOWN:
        return give_up_if_hopeless(ledger, op)
    if is_out_of_time(ledger, op):
        flag(ledger, op, f"It could not be delivered within give_up_after. {op.reason}".strip())
    return op.needs_review
