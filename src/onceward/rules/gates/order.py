"""The gates on what came before a call in its workflow: `after`, `Onceward-Sequence` and `max_repeats`."""

import math
from dataclasses import dataclass

from onceward.model.records import Operation, Tally, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import TALLY, WORKFLOW, Lookup, Snapshot
from onceward.model.states import State, WorkflowState
from onceward.policy.schema import Upstream
from onceward.rules import trees
from onceward.rules.gates.gate import Attempt, Gate, GatedCall, Wait, named_workflow, wait_for
from onceward.rules.identity.calls import Read


@dataclass(frozen=True, slots=True)
class NextInSequence:
    row: Lookup
    sequence: int
    state: WorkflowState

    def calls_let_through(self, row: Workflow) -> float:
        """A change of the workflow's state ends the wait too, since the call may then be refused."""
        return math.inf if self.sequence <= row.sequence + 1 or row.state is not self.state else 0


class AfterGate(Gate):
    """Refuses a call until each route in its `after` has succeeded in the workflow."""

    route_setting = "after"

    def applies_to_read(self, upstream: Upstream, read: Read | None) -> bool:
        return read is not None and bool(read.match.route.after)

    def check(self, gated: GatedCall) -> None:
        if missing := [name for name in gated.route.after if not gated.workflow.succeeded.get(name)]:
            raise Refusal(
                Code.OUT_OF_ORDER,
                f"Nothing was sent: this call comes after {' and '.join(missing)}, which must first succeed "
                "in this workflow.",
                missing=missing,
            )

    def on_change(self, snapshot: Snapshot, op: Operation, previous: State, workflow: Workflow) -> None:
        if op.state is State.SUCCEEDED:
            _count_successes(workflow, op, 1)
        elif previous is State.SUCCEEDED:
            _count_successes(workflow, op, -1)


class SequenceGate(Gate):
    """Makes a call with an `Onceward-Sequence` wait until the number before it has succeeded."""

    def applies_to_read(self, upstream: Upstream, read: Read | None) -> bool:
        return read is not None and read.sequence is not None

    def check(self, gated: GatedCall) -> Wait | None:
        sequence = gated.call.sequence
        if sequence is None or sequence <= gated.workflow.sequence + 1:
            return None
        if gated.will_wait:
            return wait_for(NextInSequence((WORKFLOW, gated.workflow.id), sequence, gated.workflow.state))
        raise Refusal(
            Code.OUT_OF_ORDER,
            f"Nothing was sent: this is call {sequence} of its Onceward-Sequence, and call {sequence - 1} "
            "has not succeeded. It will go through once that one has.",
            retry_after_s=1,
        )

    def on_settle(self, attempt: Attempt, *, succeeded: bool, upstream_failed: bool) -> None:
        # A read has no state, so its success is counted here and not in `on_change`.
        if succeeded and (read := attempt.read) and read.sequence:
            workflow = named_workflow(attempt.snapshot, attempt.policy, read.names)
            workflow.sequence = max(workflow.sequence, read.sequence)
            trees.save(attempt.snapshot, workflow)

    def on_change(self, snapshot: Snapshot, op: Operation, previous: State, workflow: Workflow) -> None:
        if op.sequence and op.state is State.SUCCEEDED:
            workflow.sequence = max(workflow.sequence, op.sequence)


class MaxRepeatsGate(Gate):
    """Refuses a read that its workflow has already made `max_repeats` times, which stops an agent's loop."""

    route_setting = "max_repeats"

    def applies_to_read(self, upstream: Upstream, read: Read | None) -> bool:
        return read is not None and read.repeat_id is not None

    def check(self, gated: GatedCall) -> None:
        read, most = gated.call, gated.route.max_repeats
        if most and isinstance(read, Read) and _times_made(_tally_of(gated.snapshot, read)) >= most:
            raise Refusal(
                Code.LOOP_DETECTED,
                "Nothing was sent: this workflow has made this identical read as often as max_repeats "
                f"({most}) allows. Use the answer that you have, ask for something different, or stop.",
            )

    def on_send(self, attempt: Attempt) -> None:
        if attempt.read:
            tally = _tally_of(attempt.snapshot, attempt.read)
            tally.totals, tally.changed_at = {"reads": [_times_made(tally) + 1, "0"]}, attempt.snapshot.now
            attempt.snapshot.put(tally)


def count_shared_success(workflow: Workflow, op: Operation, sequence: int | None) -> None:
    """Let another workflow's success, replayed under `scope: global`, count for `after` and the sequence."""
    _count_successes(workflow, op, 1)
    workflow.sequence = max(workflow.sequence, sequence or 0)


def count_replayed_sequence(snapshot: Snapshot, workflow_id: str, sequence: int) -> None:
    """Count a numbered call that was answered by a replay as a success, so that the next does not wait."""
    workflow = snapshot.get(WORKFLOW, workflow_id)
    if workflow and sequence == workflow.sequence + 1:
        workflow.sequence = sequence
        trees.save(snapshot, workflow)


def _count_successes(workflow: Workflow, op: Operation, change: int) -> None:
    if op.route and not op.is_undo_or_confirm:
        route = f"{op.upstream}.{op.route}"
        workflow.succeeded[route] = max(0, workflow.succeeded.get(route, 0) + change)


def _tally_of(snapshot: Snapshot, read: Read) -> Tally:
    assert read.repeat_id
    return snapshot.get(TALLY, read.repeat_id) or Tally(id=read.repeat_id)


def _times_made(tally: Tally) -> int:
    made: int = tally.totals.get("reads", [0])[0]
    return made
