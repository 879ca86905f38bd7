"""The second commit of a write, which records the reply to an attempt.

The usual reply simply decides the operation's state. The rest of this file is for a reply that comes late, or
that answers a resend. Such a reply speaks only for its own attempt: a success always proves the effect, but a
refusal does not prove that an earlier attempt had none.

The commands from `CallerLeft` on record whether callers know the outcome, which `rewording.py` depends on.
"""

from dataclasses import dataclass
from typing import ClassVar

from onceward.model.records import Claim, Delivery, Operation
from onceward.model.replies import Failure, Reply
from onceward.model.snapshot import OPERATION, WORKFLOW, Lookup, Snapshot
from onceward.model.states import State
from onceward.rules import pauses
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import breaker
from onceward.rules.gates.gate import Attempt
from onceward.rules.gates.registry import WITH_ON_SETTLE
from onceward.rules.operations.attempts import SendPermit, back_off, record_outcome
from onceward.rules.operations.create import recreate_lost_operation
from onceward.rules.operations.lifecycle import (
    PROXY,
    end_claim,
    flag_for_review,
    log_event,
    mark_caller_told,
    rows_needed_for,
    save,
)
from onceward.rules.operations.superseded import drop_superseded
from onceward.rules.payloads import attach_payload, attach_response, pack_for_storage
from onceward.rules.protocols.outcomes import Outcome


@dataclass(slots=True)
class Settle:
    """Records how an attempt ended, and returns the state that the operation then has.

    The engine submits this after every attempt, also after one that got no reply. It is safe to submit again
    after a commit whose result was lost.
    """

    policy: ActivePolicy
    permit: SendPermit
    claim: Claim
    reply: Reply
    is_whole: bool
    """The response arrived in full, and is small enough to store."""
    outcome: Outcome
    """What the reply says about the effect of this one attempt."""
    caller_left: bool
    """The caller has hung up, and so will not get this reply."""
    jitter: float
    confirms_delivery: bool = False
    """The caller's door will submit `AnswerDelivered` once the caller has read this reply."""

    @property
    def is_direct_success(self) -> bool:
        """Whether this is the usual case: the success of a write that is not delayed.

        The ledger may then decide on the rows that it has just committed, with a clock reading that is a
        little early. That does no harm, because nothing is timed from a success. A probe's `settle` is timed
        from any other reply.
        """
        return self.outcome.state is State.SUCCEEDED and not self.permit.op.delayed

    def needs(self) -> list[Lookup]:
        op = self.permit.op
        upstream = self.policy.upstreams.get(op.upstream)
        ancestors = self.permit.ancestors
        if self.is_direct_success and upstream and not (upstream.breaker or op.has_slots or ancestors):
            return [(OPERATION, op.id), (WORKFLOW, op.workflow_id)]
        return rows_needed_for(op) + [(WORKFLOW, each) for each in ancestors]

    def decide(self, snapshot: Snapshot) -> State:
        op = snapshot.get(OPERATION, self.permit.op.id)
        if op is None:  # A restore has lost the operation since it was sent.
            op = recreate_lost_operation(snapshot, self.policy, self.permit)
        if op is None:
            return self.outcome.state
        if op.last_replied_attempt == self.permit.attempt:
            return op.state  # This reply is already recorded.
        op.last_replied_attempt = max(op.last_replied_attempt, self.permit.attempt)
        # A late hang-up changes nothing once the call has succeeded or been sent anew. Another caller may
        # have heard of that since.
        is_current = self.permit.attempt >= op.first_attempt and op.state is not State.SUCCEEDED
        op.caller_unaware |= self.caller_left and is_current
        # The claim is lost if this process was taken for dead, or the ledger was restored. The reply is then
        # a late one, and others may have decided about the operation meanwhile.
        has_claim = op.is_held_by(self.claim)
        if has_claim:
            op.answering = self.claim.process if self.confirms_delivery else None
            self._end_attempt(snapshot, op)
        self._note_end_of_function(snapshot, op)

        if self.outcome.state is State.SUCCEEDED:
            self._record_success(snapshot, op, has_claim)
            return op.state
        if response := self.reply.as_answered:
            pauses.note_reply(snapshot, op.upstream, response)
        if self._decides_the_state(op, has_claim):
            self._record_as_outcome(snapshot, op)
        elif has_claim and op.state is State.UNKNOWN:
            self._record_inconclusive_resend(snapshot, op)
        else:
            self._keep_as_evidence(snapshot, op, "late_reply")
            if self._denies_a_recorded_effect(op):
                reason = f"A late reply says that it had no effect. {self.outcome.reason}"
                flag_for_review(snapshot, op, reason)
        return op.state

    def _end_attempt(self, snapshot: Snapshot, op: Operation) -> None:
        """End the attempt's claim, and tell the gates how the attempt went."""
        if self.outcome.state is not State.NOT_EXECUTED:
            # The attempt may have had an effect, so a probe's `settle` is counted from its end.
            timeout_at = op.attempt_ends_at if self.reply.failure is Failure.TIMEOUT else None
            op.settle_starts_at = max(snapshot.watched_now, timeout_at or 0, op.settle_starts_at or 0)
        end_claim(snapshot, op)
        # A fault of this machine's says nothing about the upstream, for or against.
        if (upstream := self.policy.upstreams.get(op.upstream)) and not self.reply.is_local_fault:
            state = self.outcome.state
            # An answer that the route's own `outcome` recognises shows that the upstream is working.
            is_recognised = self.outcome.declared and state in (State.FAILED, State.SUCCEEDED)
            upstream_failed = breaker.is_failure(self.reply) and not is_recognised
            attempt = Attempt(snapshot, self.policy, upstream, self.claim, op.timeout_s, op)
            for gate in WITH_ON_SETTLE:
                gate.on_settle(attempt, succeeded=state is State.SUCCEEDED, upstream_failed=upstream_failed)

    def _note_end_of_function(self, snapshot: Snapshot, op: Operation) -> None:
        """Even a late report says when the function ended, and its caller has any result that it returned."""
        if op.is_function and self.permit.attempt == op.attempts and op.state is not State.SUCCEEDED:
            op.settle_starts_at = snapshot.watched_now
            op.caller_unaware &= self.outcome.state is not State.SUCCEEDED

    def _record_success(self, snapshot: Snapshot, op: Operation, has_claim: bool) -> None:
        """Record a success, and flag the operation if the success contradicts what was decided meanwhile."""
        previous = op.state
        if previous in (State.SUCCEEDED, State.UNDONE):
            self._keep_as_evidence(snapshot, op, "late_reply")
        else:
            self._record_as_outcome(snapshot, op)
        if self.permit.attempt < op.first_attempt:
            reason = f"Attempt {self.permit.attempt} succeeded late, after it had been sent again."
            flag_for_review(snapshot, op, reason)
        elif not has_claim and previous in (State.FAILED, State.CANCELLED, State.UNDONE) and not op.undone_by:
            reason = f"Attempt {self.permit.attempt} succeeded late, when it was recorded as {previous}."
            flag_for_review(snapshot, op, reason)

    def _decides_the_state(self, op: Operation, has_claim: bool) -> bool:
        """Whether a reply that is not a success decides the operation's state.

        It does if there was no other attempt that may have had an effect. The timely reply to a resend does
        too, if it is a declared failure, such as one that meets the route's `outcome.failed`.
        """
        if op.state is State.IN_FLIGHT:
            return has_claim
        if op.state is not State.UNKNOWN or self.outcome.state is State.UNKNOWN:
            return False
        if op.restored_from and not has_claim:
            return False  # The restored backup may lack a later attempt.
        declared_failure = self.outcome.state is State.FAILED and self.outcome.declared
        return self._is_the_only_attempt(op) or (has_claim and declared_failure)

    def _record_as_outcome(self, snapshot: Snapshot, op: Operation) -> None:
        """Store the response as the operation's own, and give the operation the reply's outcome."""
        self._store_response(snapshot, op)
        op.unsafe_to_undo = op.unsafe_to_undo or self.outcome.unsafe_to_undo
        op.reply_is_the_answer, op.undo_pending = self.outcome.reply_is_the_answer, self.outcome.pending
        op.interim = self.outcome.interim
        op.stamp_withheld |= self.outcome.refuses_stamp
        record_outcome(
            snapshot,
            op,
            self.outcome.state,
            PROXY,
            self.outcome.reason,
            jitter=self.jitter,
            retry_after_s=self._retry_after_s(snapshot.now),
            attempt=self.permit.attempt,
            response_sha256=op.response_sha256,
        )

    def _record_inconclusive_resend(self, snapshot: Snapshot, op: Operation) -> None:
        """Record the reply to a resend that settled nothing, and schedule the next round of recovery."""
        outcome = self.outcome
        back_off(snapshot, op, self.jitter, self._retry_after_s(snapshot.now))
        # A tool's error becomes the call's answer, and ends recovery. But recovery goes on where an abort or
        # a commit depends on the outcome.
        is_the_answer = outcome.reply_is_the_answer and not (
            op.is_undo_or_confirm or op.delivery is Delivery.ON_COMMIT
        )
        if outcome.pending or is_the_answer:
            op.undo_pending, op.reply_is_the_answer, op.reason = (
                outcome.pending,
                is_the_answer,
                outcome.reason,
            )
            self._store_response(snapshot, op)
            detail = {"attempt": self.permit.attempt, "response_sha256": op.response_sha256}
            log_event(snapshot, op, "resend_inconclusive", PROXY, op.reason, **detail)
            return
        # If the resend was refused, the tool's earlier answer still stands.
        op.reply_is_the_answer = self.permit.follows_tool_error and outcome.state is not State.UNKNOWN
        if self.permit.follows_tool_error and not op.reply_is_the_answer:
            op.reason = outcome.reason
        if self.reply.response and self.is_whole:
            drop_superseded(snapshot, op, op.last_resend_payload)
        payload = self._keep_as_evidence(snapshot, op, "resend_inconclusive")
        op.last_resend_payload = payload or op.last_resend_payload

    def _store_response(self, snapshot: Snapshot, op: Operation) -> None:
        if op.response_payload and self.outcome.state is not State.SUCCEEDED:
            drop_superseded(snapshot, op, op.response_payload)
        attach_response(snapshot, op, self.reply.response, whole=self.is_whole)

    def _keep_as_evidence(self, snapshot: Snapshot, op: Operation, event: str) -> str | None:
        """Log the reply for an operator, without changing the operation's state or its stored response.

        Returns the id of the payload that holds the reply, if it could be stored.
        """
        response = self.reply.response
        payload = (
            attach_payload(snapshot, op, pack_for_storage(response)) if response and self.is_whole else None
        )
        log_event(
            snapshot, op, event, PROXY, self.outcome.reason, attempt=self.permit.attempt, payload=payload
        )
        return payload

    def _denies_a_recorded_effect(self, op: Operation) -> bool:
        """Whether the reply says that the only attempt had no effect, although the ledger records one."""
        had_effect = op.state in (State.SUCCEEDED, State.UNDONE)
        return had_effect and self.outcome.state is not State.UNKNOWN and self._is_the_only_attempt(op)

    def _is_the_only_attempt(self, op: Operation) -> bool:
        """Whether this attempt is the one that last put the operation in flight, and no resend followed."""
        return op.first_attempt == self.permit.attempt == op.attempts

    def _retry_after_s(self, now: float) -> float:
        is_success = self.outcome.state is State.SUCCEEDED
        return (
            0 if is_success or self.reply.response is None else pauses.asked_for_s(self.reply.response, now)
        )


@dataclass(slots=True)
class SettleLate:
    """Records a reply that was fetched after the attempt's stream broke off, and returns the state.

    The engine submits this when an MCP caller resumes such a stream, and the upstream still has the answer.
    """

    settle: Settle

    def needs(self) -> list[Lookup]:
        return self.settle.needs()

    def decide(self, snapshot: Snapshot) -> State:
        op, attempt = snapshot.one(OPERATION, self.settle.permit.op.id), self.settle.permit.attempt
        # A probe or an operator may have ruled the attempt out since, but proof of an effect overrules them.
        has_known_effect = op.state in (State.SUCCEEDED, State.UNDONE)
        reveals_an_effect = self.settle.outcome.state is State.SUCCEEDED and not has_known_effect
        if op.last_replied_attempt == attempt and (op.state is State.UNKNOWN or reveals_an_effect):
            # The ledger knows only that the attempt's stream broke off. `Settle` would take this reply for a
            # repeat of that one, and ignore it.
            op.last_replied_attempt -= 1
        return self.settle.decide(snapshot)


@dataclass(slots=True)
class CallerLeft:
    """Records that the caller hung up before its answer, since its next call may be a reworded retry.

    The engine submits this as soon as it notices the hang-up. It returns nothing.
    """

    op: Operation

    def needs(self) -> list[Lookup]:
        return rows_needed_for(self.op)

    def decide(self, snapshot: Snapshot) -> None:
        op = snapshot.one(OPERATION, self.op.id)
        # A success that came of another attempt, a probe or an operator was marked as missed already, and
        # another caller may have heard of it since. The exception is this caller's own replay of it.
        is_its_success = self.op.state is State.SUCCEEDED or op.last_replied_attempt == self.op.attempts
        has_missed = is_its_success if op.state is State.SUCCEEDED else op.is_being_answered
        if has_missed and op.attempts == self.op.attempts and not op.caller_unaware:
            op.caller_unaware = True
            save(snapshot, op)


@dataclass(slots=True)
class CallerTold:
    """Records that a caller knows of a success, so that its next call is not taken for a reworded retry.

    The engine submits this when a caller fetches the response from the caller API. It returns nothing.
    """

    op: Operation

    def needs(self) -> list[Lookup]:
        return rows_needed_for(self.op)

    def decide(self, snapshot: Snapshot) -> None:
        op = snapshot.one(OPERATION, self.op.id)
        if op.state is State.SUCCEEDED:
            mark_caller_told(snapshot, op)


@dataclass(slots=True)
class AnswerDelivered:
    """Records that a caller has read what a process told it about an operation. It returns nothing.

    Without this, a process that is killed just after a commit would leave a success that seems to be known.
    """

    operation_id: str
    process: str

    def needs(self) -> list[Lookup]:
        return [(OPERATION, self.operation_id)]

    def decide(self, snapshot: Snapshot) -> None:
        op = snapshot.get(OPERATION, self.operation_id)
        if op and op.answering == self.process:
            op.answering = None
            save(snapshot, op)


@dataclass(slots=True)
class AnswerMissed:
    """Records that a caller did not take the outcome that it was told. It returns nothing.

    Unlike `CallerLeft`, this also covers a tool's error, and a refusal that quoted the outcome.
    """

    operation_id: str

    def needs(self) -> list[Lookup]:
        return [(OPERATION, self.operation_id)]

    def decide(self, snapshot: Snapshot) -> None:
        op = snapshot.get(OPERATION, self.operation_id)
        if op and (op.state is State.SUCCEEDED or op.reply_is_the_answer) and not op.caller_unaware:
            op.caller_unaware = True
            save(snapshot, op)


@dataclass(slots=True)
class RecordWarning:
    """Records whether a conversation has been told of a missed success. It returns nothing."""

    KEPT: ClassVar = 32
    """The most conversations that an operation remembers. One that it forgets is warned again."""

    operation_id: str
    conversation_id: str
    was_heard: bool

    def needs(self) -> list[Lookup]:
        return [(OPERATION, self.operation_id)]

    def decide(self, snapshot: Snapshot) -> None:
        if op := snapshot.get(OPERATION, self.operation_id):
            others = [each for each in op.warned if each != self.conversation_id]
            op.warned = [*others, self.conversation_id][-self.KEPT :] if self.was_heard else others
            save(snapshot, op)
