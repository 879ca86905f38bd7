"""The second commit: recording the reply to an attempt."""

from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from onceward.model.messages import header
from onceward.model.records import Claim, Delivery, Operation
from onceward.model.replies import Failure, Reply
from onceward.model.snapshot import OPERATION, WORKFLOW, Lookup, Snapshot
from onceward.model.states import State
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
from onceward.rules.payloads import attach, keep_response, storable
from onceward.rules.protocols.outcomes import Outcome


@dataclass(slots=True)
class Settle:
    """Answers with the operation's state. It is safe to repeat after a commit whose result was lost."""

    policy: ActivePolicy
    permit: SendPermit
    claim: Claim
    reply: Reply
    is_whole: bool
    """The response arrived in full, and is small enough to keep."""
    outcome: Outcome
    caller_left: bool
    jitter: float

    @property
    def is_direct_success(self) -> bool:
        """Nothing is timed from a success, as a probe's `settle` is from any other reply."""
        return self.outcome.state is State.SUCCEEDED and not self.permit.op.delayed

    def needs(self) -> list[Lookup]:
        op = self.permit.op
        upstream = self.policy.upstreams.get(op.upstream)
        if self.is_direct_success and upstream and not (upstream.breaker or op.has_slots):
            return [(OPERATION, op.id), (WORKFLOW, op.workflow_id)]
        return rows_needed_for(op)

    def decide(self, snapshot: Snapshot) -> State:
        op = snapshot.get(OPERATION, self.permit.op.id) or recreate_lost_operation(
            snapshot, self.policy, self.permit
        )
        if op is None:
            return self.outcome.state
        if op.last_replied_attempt == self.permit.attempt:
            return op.state
        op.last_replied_attempt = max(op.last_replied_attempt, self.permit.attempt)
        op.caller_unaware |= self.caller_left
        on_time = op.is_held_by(self.claim)
        if on_time:
            self._end_attempt(snapshot, op)

        if self.outcome.state is State.SUCCEEDED:
            self._succeed(snapshot, op, on_time)
        elif self._speaks_for_the_operation(op, on_time):
            self._conclude(snapshot, op)
        elif on_time and op.state is State.UNKNOWN:
            self._stay_unknown(snapshot, op)
        else:
            self._keep_as_evidence(snapshot, op, "late_reply")
            if self._denies_a_recorded_effect(op):
                flag_for_review(
                    snapshot, op, f"A late reply says that it had no effect. {self.outcome.reason}"
                )
        return op.state

    def _end_attempt(self, snapshot: Snapshot, op: Operation) -> None:
        """Note from when the upstream can be taken to be done with this attempt."""
        if self.outcome.state is not State.NOT_EXECUTED:
            timeout_at = op.attempt_ends_at if self.reply.failure is Failure.TIMEOUT else None
            op.settle_starts_at = max(snapshot.watched_now, timeout_at or 0, op.settle_starts_at or 0)
        end_claim(snapshot, op)
        if upstream := self.policy.upstreams.get(op.upstream):
            state = self.outcome.state
            # An answer that the route's own `outcome` recognises shows that the upstream is working.
            is_recognised = self.outcome.declared and state in (State.FAILED, State.SUCCEEDED)
            upstream_failed = breaker.is_failure(self.reply) and not is_recognised
            attempt = Attempt(snapshot, self.policy, upstream, self.claim, op.timeout_s, op)
            for gate in WITH_ON_SETTLE:
                gate.on_settle(attempt, succeeded=state is State.SUCCEEDED, upstream_failed=upstream_failed)

    def _stay_unknown(self, snapshot: Snapshot, op: Operation) -> None:
        """Record the reply to a resend that settled nothing."""
        outcome = self.outcome
        back_off(snapshot, op, self.jitter, self._retry_after_s(snapshot.now))
        # An abort or a commit depends on a follow-up, so its recovery goes on after a tool's error.
        is_the_answer = outcome.tool_error and not (op.is_follow_up or op.delivery is Delivery.ON_COMMIT)
        if outcome.pending or is_the_answer:
            op.undo_pending, op.tool_error, op.reason = outcome.pending, is_the_answer, outcome.reason
            keep_response(snapshot, op, self.reply.response, whole=self.is_whole)
            told = {"attempt": self.permit.attempt, "response_sha256": op.response_sha256}
            log_event(snapshot, op, "resend_inconclusive", PROXY, op.reason, **told)
            return
        op.tool_error = self.permit.follows_tool_error and outcome.state is not State.UNKNOWN
        if self.permit.follows_tool_error and not op.tool_error:
            op.reason = outcome.reason
        self._keep_as_evidence(snapshot, op, "resend_inconclusive")

    def _speaks_for_the_operation(self, op: Operation, on_time: bool) -> bool:
        """A reply speaks for its own attempt. That is the whole story only if there was no other."""
        if op.state is State.IN_FLIGHT:
            return on_time
        if op.state is not State.UNKNOWN or self.outcome.state is State.UNKNOWN:
            return False
        if op.restored_from and not on_time:
            return False  # The backup may lack a later attempt.
        declared_failure = self.outcome.state is State.FAILED and self.outcome.declared
        return self._is_the_only_attempt(op) or (on_time and declared_failure)

    def _is_the_only_attempt(self, op: Operation) -> bool:
        return op.first_attempt == self.permit.attempt == op.attempts

    def _denies_a_recorded_effect(self, op: Operation) -> bool:
        had_effect = op.state in (State.SUCCEEDED, State.UNDONE)
        return had_effect and self.outcome.state is not State.UNKNOWN and self._is_the_only_attempt(op)

    def _succeed(self, snapshot: Snapshot, op: Operation, on_time: bool) -> None:
        found = op.state
        if found in (State.SUCCEEDED, State.UNDONE):
            self._keep_as_evidence(snapshot, op, "late_reply")
        else:
            self._conclude(snapshot, op)
        if self.permit.attempt < op.first_attempt:
            flag_for_review(
                snapshot, op, f"Attempt {self.permit.attempt} succeeded late, after it had been sent again."
            )
        elif not on_time and found in (State.FAILED, State.CANCELLED, State.UNDONE) and not op.undone_by:
            flag_for_review(
                snapshot,
                op,
                f"Attempt {self.permit.attempt} succeeded late, when it was recorded as {found}.",
            )

    def _conclude(self, snapshot: Snapshot, op: Operation) -> None:
        keep_response(snapshot, op, self.reply.response, whole=self.is_whole)
        op.unsafe_to_undo = op.unsafe_to_undo or self.outcome.unsafe_to_undo
        op.tool_error, op.undo_pending = self.outcome.tool_error, self.outcome.pending
        op.interim = self.outcome.interim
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

    def _keep_as_evidence(self, snapshot: Snapshot, op: Operation, event: str) -> None:
        response = self.reply.response
        payload = attach(snapshot, op, storable(response)) if response and self.is_whole else None
        log_event(
            snapshot, op, event, PROXY, self.outcome.reason, attempt=self.permit.attempt, payload=payload
        )

    def _retry_after_s(self, now: float) -> float:
        if self.outcome.state is State.SUCCEEDED or self.reply.response is None:
            return 0
        value = header(self.reply.response.headers, "retry-after")
        try:
            return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - now
        except (ValueError, OverflowError):
            return 0


@dataclass(slots=True)
class CallerLeft:
    """The caller hung up before its answer, so its next call may be this one in other words."""

    op: Operation

    def needs(self) -> list[Lookup]:
        return rows_needed_for(self.op)

    def decide(self, snapshot: Snapshot) -> None:
        op = snapshot.one(OPERATION, self.op.id)
        if not op.caller_unaware and (op.is_being_answered or op.state is State.SUCCEEDED):
            op.caller_unaware = True
            save(snapshot, op)


@dataclass(slots=True)
class CallerTold:
    """A caller has fetched the result by other means than a retry."""

    op: Operation

    def needs(self) -> list[Lookup]:
        return rows_needed_for(self.op)

    def decide(self, snapshot: Snapshot) -> None:
        op = snapshot.one(OPERATION, self.op.id)
        if op.state is State.SUCCEEDED:
            mark_caller_told(snapshot, op)


@dataclass(slots=True)
class SettleLate:
    settle: Settle

    def needs(self) -> list[Lookup]:
        return self.settle.needs()

    def decide(self, snapshot: Snapshot) -> State:
        op, attempt = snapshot.one(OPERATION, self.settle.permit.op.id), self.settle.permit.attempt
        # Since then a probe or an operator may have ruled it out, and proof of an effect overrules them.
        caller_was_unaware = self.settle.outcome.state is State.SUCCEEDED and op.state not in (
            State.SUCCEEDED,
            State.UNDONE,
        )
        if op.last_replied_attempt == attempt and (op.state is State.UNKNOWN or caller_was_unaware):
            op.last_replied_attempt -= (
                1  # What was recorded of this attempt was only that its stream broke off.
            )
        return self.settle.decide(snapshot)
