"""Answers a write from an operation that the ledger already has: with its result, its state, or a refusal.

`Admit` has found the operation and the rule. Nothing here records a new operation.
"""

from dataclasses import dataclass
from typing import Any

from onceward.model.messages import Response
from onceward.model.records import Claim, Operation
from onceward.model.refusals import Code, Refusal
from onceward.model.repeat_rules import Rule
from onceward.model.snapshot import OPERATION, WORKFLOW, Snapshot
from onceward.model.states import LIVE, UNSENT, State
from onceward.rules import payloads, trees, wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import redaction, views
from onceward.rules.gates import restrictions
from onceward.rules.gates.gate import ReadBefore, Wait
from onceward.rules.gates.order import count_replayed_sequence, count_shared_success
from onceward.rules.gates.registry import find_block
from onceward.rules.identity.credential_checks import accepts_credentials, ambiguous_secrets_differ
from onceward.rules.identity.writes import Write
from onceward.rules.operations.attempts import (
    SendPermit,
    cancel_if_overdue,
    is_overdue,
    start_attempt,
    start_resend,
)
from onceward.rules.operations.lifecycle import CALLER, log_event, log_refusal, mark_caller_told, save
from onceward.rules.operations.recovery import (
    RecoveryPermit,
    flag_if_unrecoverable,
    put_off_if_paused,
    start_recovery_round,
)
from onceward.rules.payloads import stored_request, stored_response
from onceward.rules.protocols.mcp import request_state_to_echo
from onceward.rules.repeats import confirmations, history, identical, inferred, own_keys, pointers
from onceward.rules.repeats.confirmations import Grant

_MAY_OFFER_A_TOKEN = (Code.RESULT_UNAVAILABLE, Code.CANCELLED, Code.UNDONE)
_HOLD_AN_IDENTICAL_CALL = (
    Rule.OVERTAKEN,
    Rule.TOO_OLD,
    Rule.OTHER_HEADER,
    Rule.NEW_KEY,
    Rule.OBSERVED_NAMELESS,
)


@dataclass(slots=True)
class Replay:
    """The write is a retry, and gets the response that is stored for its operation."""

    op: Operation
    state: State
    response: Response
    caller_was_unaware: bool
    """No caller had received this outcome before."""
    again: str | None = None
    """The token with which the caller can have the call sent after all."""
    rule: Rule | None = None
    is_retry: bool = True
    """This is false if the call collects the result of a write that had to wait."""


@dataclass(frozen=True, slots=True)
class Accepted:
    """The write is delayed and has been queued, so its caller gets a 202."""

    operation: dict[str, Any]
    """The operation as the caller is shown it."""


Verdict = SendPermit | ReadBefore | RecoveryPermit | Replay | Accepted | Wait | Refusal


@dataclass(slots=True)
class Retry:
    """One write that is answered from the ledger, within one decision. `Admit` describes most fields."""

    snapshot: Snapshot
    policy: ActivePolicy
    write: Write
    claim: Claim
    will_wait: bool
    joined_id: str | None
    caller_has_left: bool
    """Nobody will hear the answer, so it must not count as heard."""

    def answer_from(self, op: Operation, rule: Rule | None) -> Verdict:
        """Answer the write from its own operation: with the result, or else with the present state."""
        if refusal := self._refusal_to_answer_from(op):
            return refusal
        is_shared = op.workflow_id != self.write.identity.workflow_id
        if is_shared and (wait_or_refusal := self._share_across_workflows(op)):
            return wait_or_refusal
        cancel_if_overdue(self.snapshot, op)
        is_collecting = op.result_unfetched and op.state not in (State.UNKNOWN, State.CANCELLED)
        verdict = self._verdict_by_state(op)
        if isinstance(verdict, Replay | Refusal):
            verdict.is_retry = not is_collecting
        own_keys.note_retry(self.snapshot, self.write, op)
        if isinstance(verdict, Replay):
            verdict.rule, verdict.again = rule, self._token_beside(op, rule)
        elif isinstance(verdict, Refusal) and verdict.code in _MAY_OFFER_A_TOKEN:
            verdict.members |= {"again": token} if (token := self._token_beside(op, rule)) else {}
        hears_it_is_unsent = op.state in UNSENT and isinstance(verdict, Accepted | Refusal)
        is_answer = hears_it_is_unsent or isinstance(verdict, Replay | SendPermit)
        is_new_to_run = is_answer and not (is_shared or self.write.is_named) and self._note_answer(op)
        # A run in a loop of restarts must not fill the ledger with events.
        if is_new_to_run and rule and len(op.answered_runs) < pointers.RUNS_REMEMBERED:
            log_event(self.snapshot, op, "replayed", CALLER, rule=rule, run=self.write.run)
        return verdict

    def answer_first_call(self, op: Operation) -> Verdict:
        """Answer the write that has just been recorded in the operation, and is not sent now."""
        verdict = self.answer_from(op, None)
        if isinstance(verdict, Refusal):
            verdict.is_retry = False
        return verdict

    def answer_same_action(self, op: Operation, rule: Rule, *, is_same_call: bool) -> Verdict:
        """Answer a write from the operation that its own key or its intent names."""
        if not is_same_call:
            return self.refuse_as_changed(op, rule)
        if op.state in LIVE and identical.has_changed_header(self.snapshot, self.write, op):
            return self.hold(op, Rule.OTHER_HEADER, confirmations.needed_to_repeat(op, self.write))
        return self.answer_from(op, rule)

    def hold(self, op: Operation, rule: Rule, grant: Grant | None) -> Wait | Refusal:
        """Refuse a write that may be the operation again, or may be meant as a second effect.

        `grant` is that of the token to offer. While the operation is being sent, a caller who will wait does
        so, because it may yet fail.
        """
        snapshot, write = self.snapshot, self.write
        if op.state is State.IN_FLIGHT and self.will_wait:
            return Wait(op, op.stage, is_same_call=False)
        if rule in _HOLD_AN_IDENTICAL_CALL and (refusal := self._refusal_to_answer_from(op)):
            return refusal
        changed = identical.changed_headers(snapshot, write, op) if rule is Rule.OTHER_HEADER else []
        response, was_missed = None, False
        # An unknown header may say whose call it is, so it hides the response as another credential does.
        if not identical.has_changed_header(snapshot, write, op) and self._has_same_credentials(op):
            changed, response = self._changed_fields(op), views.quoted_response(snapshot, op, self.policy)
            if op.state is State.SUCCEEDED or op.reply_is_the_answer:
                was_missed = self._mark_told(op)
            if grant and op.workflow_id == write.identity.workflow_id:
                self._note_answer(op)
        token = confirmations.token_for(snapshot, write, op, grant)
        refusal = wording.held(op, rule, changed, response, token)
        refusal.is_news = was_missed
        return log_refusal(snapshot, op, refusal)

    def refuse_as_changed(self, op: Operation, rule: Rule) -> Refusal:
        """Refuse with `arguments_changed`, which names the changed fields and quotes the first response.

        This tells the caller of a success that it had missed. So a write that was refused only for that is
        admitted the next time.
        """
        snapshot = self.snapshot
        if refusal := self._refusal_to_answer_from(op):
            return refusal
        # A changed header may say that the operation is another end user's, or another project's.
        is_elsewhere = op.workflow_id != self.write.identity.workflow_id or inferred.is_of_conversation(op)
        may_tell = not (is_elsewhere and identical.has_changed_header(snapshot, self.write, op))
        changed = (may_tell and self._changed_fields(op)) or ["body"]
        response = views.quoted_response(snapshot, op, self.policy) if may_tell else None
        token = confirmations.token_for(
            snapshot, self.write, op, Grant.TOOL_ERROR if op.reply_is_the_answer else None
        )
        refusal = wording.arguments_changed(op, changed, response, rule, token)
        if rule is Rule.BESIDE_UNKNOWN and inferred.is_of_conversation(op):
            # The operation's real retry may come from a later conversation, and must still find it.
            refusal.warns = inferred.conversation_id(self.write)
        elif may_tell and op.state is State.SUCCEEDED:
            refusal.is_news = self._mark_told(op)
        return log_refusal(snapshot, op, refusal)

    def _verdict_by_state(self, op: Operation) -> Verdict:
        match op.state:
            case State.UNKNOWN if op.reply_is_the_answer:
                return self._answer_from_tool_error(op)
            case State.SUCCEEDED | State.FAILED:
                return self._replay(op)
            case State.QUEUED if op.delayed:
                return Accepted(self.policy.with_shown_names(views.accepted_write_view(op, self.write)))
            case State.QUEUED if op.is_sent_by_its_caller:
                return self._start_approved(op)
            case State.QUEUED | State.IN_FLIGHT:
                return Wait(op, op.stage) if self.will_wait else wording.in_progress(op)
            case State.UNKNOWN:
                return self._answer_from_unknown(op)
        return wording.without_result(op)

    def _refusal_to_answer_from(self, op: Operation) -> Refusal | None:
        """The refusal for a write that must not get this operation's result, or None if it may.

        An operation answers only for the API that it went to, and only to the credential that made it.
        """
        snapshot, upstream = self.snapshot, self.write.upstream
        if old_origin := self.policy.former_origin(op, op.upstream):
            return log_refusal(snapshot, op, wording.done_at_former_origin(op, old_origin, upstream.origin))
        if not self._has_same_credentials(op):
            return log_refusal(snapshot, op, wording.credential_changed(op))
        return None

    def _share_across_workflows(self, op: Operation) -> Verdict | None:
        """Record that the write relies on another workflow's operation, as `scope: global` allows.

        An abort of that other workflow must then not undo the operation. If an undo may already be taking
        effect, this returns a wait or a refusal. Otherwise it returns None.
        """
        undo = self.snapshot.one(OPERATION, op.undone_by) if op.undone_by else None
        if undo and undo.state in (State.IN_FLIGHT, State.UNKNOWN):
            return (
                Wait(undo, undo.stage, is_same_call=False) if self.will_wait else wording.being_undone(undo)
            )
        if op.state is not State.SUCCEEDED and not (op.state is State.QUEUED and op.delayed):
            return None
        write = self.write
        if op.unsafe_to_undo is None:
            op.unsafe_to_undo = "another workflow has relied on it"
            save(self.snapshot, op)
        if op.state is State.SUCCEEDED and write.names.workflow:
            rules, workflow_id = inferred.workflow_rules(self.policy, write), write.identity.workflow_id
            workflow = trees.get_or_new(
                self.snapshot, rules, workflow_id, write.names.caller, write.names.workflow
            )
            count_shared_success(workflow, op, write.options.sequence)
            trees.save(self.snapshot, workflow)
        return None

    def _replay(self, op: Operation) -> Replay | Refusal:
        """Answer with the stored response, unless that was too long to store or has expired."""
        response = stored_response(self.snapshot, op)
        caller_was_unaware = self._mark_told(op)
        if (sequence := self.write.options.sequence) and op.state is State.SUCCEEDED:
            count_replayed_sequence(self.snapshot, self.write.identity.workflow_id, sequence)
        if response is None:
            refusal = wording.result_unavailable(op)
            refusal.is_news = caller_was_unaware
            return refusal
        return Replay(op, op.state, response, caller_was_unaware)

    def _answer_from_tool_error(self, op: Operation) -> Verdict:
        """Answer a retry of a call that is `unknown` because its tool reported an error or asked for input.

        The retry gets that same answer. It is sent instead if it brings the input that the tool asked for, or
        if the call only sets a state and so is harmless to repeat.
        """
        write, response = self.write, stored_response(self.snapshot, op)
        asked_state = response and request_state_to_echo(response)
        is_next_round = asked_state is not None and asked_state == write.options.request_state
        may_repeat = write.is_safe_to_repeat and not is_overdue(self.snapshot, op)
        # A call that has itself sent or waited for the attempt gets its answer, and does not send again.
        if (is_next_round or may_repeat) and self.joined_id != op.id:
            try:
                if wait := self._check_send(op):
                    return wait
                return start_resend(
                    self.snapshot, self.policy, op, stored_request(self.snapshot, op), self.claim
                )
            except Refusal as refusal:
                return wording.about_earlier_call(refusal, op)
        if response is None:
            return wording.result_unavailable(op)
        return Replay(op, op.state, response, self._mark_told(op))

    def _answer_from_unknown(self, op: Operation) -> Verdict:
        """Let a waiting caller run or await a round of recovery. Any other caller gets `outcome_unknown`."""
        needs_operator = flag_if_unrecoverable(self.snapshot, op)
        if not (needs_operator or op.owner) and (op.retry_at or 0) <= self.snapshot.timer_now:
            put_off_if_paused(self.snapshot, self.policy, op, jitter=0)
        next_round_in_s = None if needs_operator else max(0, (op.retry_at or 0) - self.snapshot.timer_now)
        if next_round_in_s is None or not self.will_wait:
            return wording.outcome_unknown(
                op, views.quoted_response(self.snapshot, op, self.policy), next_round_in_s
            )
        # A round of recovery is under way if the operation has an owner.
        if op.owner is not None:
            return Wait(op, op.stage)
        if next_round_in_s > 0:
            return Wait(op, op.stage, at_most_s=next_round_in_s)
        return start_recovery_round(self.snapshot, op, self.claim)

    def _start_approved(self, op: Operation) -> Verdict:
        """Start an approved function, or a write that needs its caller's credentials, which no worker has."""
        if wait := self._check_send(op):
            return wait
        op.result_unfetched = False
        return start_attempt(
            self.snapshot, self.policy, op, stored_request(self.snapshot, op), self.claim, CALLER
        )

    def _check_send(self, op: Operation) -> Wait | None:
        """Return None if a recorded operation may be sent now. Otherwise return a wait or raise `Refusal`."""
        workflow = self.snapshot.one(WORKFLOW, op.workflow_id)
        restrictions.check_open(trees.lineage(self.snapshot, workflow), self.snapshot.now)
        blocked = find_block(self.snapshot, self.policy, op.upstream, workflow)
        return blocked.wait_or_refuse(self.will_wait) if blocked else None

    def _token_beside(self, op: Operation, rule: Rule | None) -> str | None:
        """Return the token that goes with the operation's stored answer, if it may be repeated.

        A restarted program gets a confirmed call's answer where it first got the offer, and may confirm
        again. So it is offered the token that it used then, which makes no further effect.
        """
        needed = confirmations.needed_to_repeat(op, self.write)
        token = confirmations.token_for(self.snapshot, self.write, op, needed)
        is_confirmed_before = rule is Rule.RESTART and op.state is State.SUCCEEDED and op.token
        return op.token if token and is_confirmed_before else token

    def _has_same_credentials(self, op: Operation) -> bool:
        write = self.write
        return accepts_credentials(op, write.upstream, write.credentials) and not ambiguous_secrets_differ(
            self.snapshot, op, write
        )

    def _changed_fields(self, op: Operation) -> list[str]:
        """Name the fields in which the write differs from the operation, unless its request has expired."""
        if op.arguments_hash == self.write.identity.arguments_hash:
            return []
        original, rules = (
            payloads.stored_arguments(self.snapshot, op, self.policy.limits),
            self.write.route.key,
        )
        if not original:
            return []
        names = self.write.call.arguments.changed_from(original, rules.ignore, rules.normalize)
        hidden = redaction.redacted_fields(self.snapshot, self.policy, op)
        return list(dict.fromkeys(redaction.without_hidden_part(name, hidden) for name in names))

    def _mark_told(self, op: Operation) -> bool:
        """Returns True if this call is the first to hear of an outcome that a caller had missed."""
        answering = self.claim.process if self.write.options.confirms_delivery else None
        return not self.caller_has_left and mark_caller_told(self.snapshot, op, answering)

    def _note_answer(self, op: Operation) -> bool:
        """Record that the write's run has had the operation's answer. Returns True if that is new."""
        write = self.write
        if write.record_only or self.caller_has_left or not history.note_answer(self.snapshot, op, write.run):
            return False
        is_one_of_several = op.key is None or op.generation > 0
        if is_one_of_several and op.arguments_hash == write.identity.arguments_hash:
            history.note_generation(self.snapshot, write, op)
        return True
