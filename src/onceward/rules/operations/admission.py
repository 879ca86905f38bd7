"""The first commit of a write, which decides whether the write is a retry, a new action, or in doubt.

`Admit` looks for a recorded operation that the write may repeat, and has `rules.repeats` decide about it.
`retries.py` then answers from that operation, or `new_writes.py` records a new one.
docs/explanation/retry-or-new-action.md gives the rules as a user sees them.
"""

from collections.abc import Callable
from dataclasses import dataclass

from onceward.model.records import Claim, Operation
from onceward.model.refusals import Refusal
from onceward.model.repeat_rules import Action, Rule
from onceward.model.snapshot import (
    BY_HELD_INTENT,
    BY_OPEN_TARGET,
    OPERATION,
    PAYLOAD,
    POINTER,
    SHORT_PAYLOAD,
    UPSTREAM,
    WORKFLOW,
    Lookup,
    Snapshot,
    UndecryptableRow,
)
from onceward.model.states import LIVE, UNSENT, UNSETTLED, State
from onceward.rules import trees, wording
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.gates import restrictions
from onceward.rules.gates.gate import Wait
from onceward.rules.identity import keys
from onceward.rules.identity.matching import (
    blocks_other_arguments,
    find_intent_holder,
    find_observed_nameless,
    find_open_on_target,
    find_recorded_operations,
    is_outside_window,
    operation_to_answer_from,
)
from onceward.rules.identity.writes import Write
from onceward.rules.operations.lifecycle import log_refusal
from onceward.rules.operations.new_writes import NewWrite
from onceward.rules.operations.retries import Retry, Verdict
from onceward.rules.operations.rewording import CallArrival, if_missed, likely_original
from onceward.rules.payloads import payload_id
from onceward.rules.repeats import confirmations, identical, inferred, own_keys, twins
from onceward.rules.repeats.confirmations import Grant


@dataclass(slots=True)
class Admit:
    """Decides what happens to a caller's write. The engine submits this until the caller has an answer.

    The command returns one of these verdicts:

    - `SendPermit`: the operation is committed as being sent, and the engine must send it.
    - `Replay`, `Accepted` or `Refusal`: this is the caller's answer. A refusal may also be raised.
    - `Wait`, `ReadBefore` or `RecoveryPermit`: the engine must do that first, and then submit `Admit` again.
    """

    policy: ActivePolicy
    write: Write
    claim: Claim
    """The claim under which this call sends or recovers the operation, if it comes to that."""
    arrived_at: float
    """When the call arrived, on this process's monotonic clock."""
    will_wait: bool
    """The caller will wait for a result that is not there yet."""
    joined_id: str | None
    """The operation that this call has sent or waited for. The call gets its result, whatever came since."""
    has_caller_left: Callable[[int], bool]
    """Given the number of one of this process's claims, says whether that claim's caller has hung up."""

    def needs(self) -> list[Lookup]:
        write, identity = self.write, self.write.identity
        lookups: list[Lookup] = [
            (WORKFLOW, identity.workflow_id),
            (UPSTREAM, write.upstream.name),
            *identity.lookups,
            (BY_HELD_INTENT, identity.intent),
            # The response is usually the second payload of the key's first operation. Loading it with the
            # rest saves a replay a second load. A long one is loaded only once there is room for it.
            (SHORT_PAYLOAD, payload_id(keys.operation_id(identity.key, 0), 2)),
            *twins.lookups_for(write),
            *inferred.lookups_for(write),
        ]
        if write.may_be_reworded:
            lookups.append((BY_OPEN_TARGET, identity.target))
        if write.path_id:
            lookups.append((POINTER, write.path_id))
        if write.own_key:
            lookups.append((POINTER, write.own_key_id))
        if write.format_1:
            older = write.format_1.identity
            lookups += [*older.lookups, (BY_HELD_INTENT, older.intent), (BY_OPEN_TARGET, older.target)]
        if write.route.pinned:
            lookups.append((PAYLOAD, definition_id(write.route.pinned)))
        if self.joined_id:
            lookups.append((OPERATION, self.joined_id))
        return lookups

    def decide(self, snapshot: Snapshot) -> Verdict:
        try:
            return self._find_verdict(snapshot)
        except UndecryptableRow:
            raise wording.ledger_unreadable() from None

    def _find_verdict(self, snapshot: Snapshot) -> Verdict:
        write = self.write
        retry = Retry(
            snapshot,
            self.policy,
            write,
            self.claim,
            self.will_wait,
            self.joined_id,
            self.has_caller_left(self.claim.number),
        )
        self._check_subject(snapshot)

        # 1. Has this call already sent or waited for an operation? A restore may have lost that one.
        joined = snapshot.get(OPERATION, self.joined_id) if self.joined_id else None
        if joined and joined.state is not State.NOT_EXECUTED:
            return retry.answer_from(joined, Rule.OPEN)

        recorded = find_recorded_operations(snapshot, write)
        known = self._find_identical(snapshot, recorded)
        if isinstance(known, Wait):
            return known

        # 2. Does a token that has been used, or the caller's own idempotency key, name an operation?
        grant = self._grant(snapshot, known) if write.options.again else Grant.NOTHING
        if grant and (confirmed := self._confirmed_operation(snapshot)):
            if not identical.may_run_again(write, confirmed):
                return retry.answer_from(confirmed, Rule.SAME_TOKEN)
            # It is tried again, unless a later operation has taken its key.
            known = confirmed if confirmed.key else known
        if write.own_key and (verdict := self._check_own_key(snapshot, retry, recorded, grant)):
            return verdict

        # 3. Is it identical to a recorded call?
        rule = Rule.CONFIRMED if grant else None
        if known:
            op, rule = identical.rule_on(snapshot, write, known, grant)
            if rule.action is not Action.SEND:
                return self._answer_identical(retry, op, rule, grant)

        # 4. Does another operation hold its intent? 5. Has it a twin? 6. Was a call to its target missed?
        if verdict := (
            self._check_intent(snapshot, retry, known, grant)
            or self._check_observed_nameless(snapshot, retry, known, grant)
            or self._check_twins_elsewhere(snapshot, retry, grant)
            or self._check_twins(snapshot, retry, grant)
            or self._check_rewording(snapshot, retry, known, grant)
        ):
            return verdict

        # 7. It is to be sent.
        if known is None and write.has_only_an_invented_key:
            raise wording.random_key_without_workflow()
        new_write = NewWrite(snapshot, self.policy, write, known, recorded, rule)
        admitted = new_write.admit(self.claim, self.will_wait)
        return retry.answer_first_call(admitted) if isinstance(admitted, Operation) else admitted

    def _find_identical(self, snapshot: Snapshot, recorded: list[Operation]) -> Operation | Wait | None:
        """Return the recorded operation that the write is identical to, if one still counts."""
        known = operation_to_answer_from(snapshot, recorded, self.write)
        known = None if known and self._had_no_effect_at_another_origin(known) else known
        return self._own_or_adopted(snapshot, known) if self.write.is_in_conversation else known

    def _own_or_adopted(self, snapshot: Snapshot, own: Operation | None) -> Operation | Wait | None:
        """Choose the later of the workflow's own identical call and another conversation's."""
        write = self.write
        has_effect = own is not None and own.state in LIVE
        if own and has_effect and not inferred.is_too_old_to_replay(snapshot, write, own):
            return own  # It is recent or unsettled, so there is no need to look further.
        other = self._adopt_missed(snapshot, inferred.is_identical) or inferred.adopted_identical(
            snapshot, write
        )
        if own and has_effect and isinstance(other, Operation):
            return max(own, other, key=lambda op: op.created_at)
        return other or own

    def _adopt_missed(
        self, snapshot: Snapshot, is_like: Callable[[Write, Operation], object]
    ) -> Operation | Wait | None:
        """Adopt another conversation's latest such call that waits to be sent, or whose answer was missed."""
        write = self.write
        alike = [op for op in inferred.open_elsewhere(snapshot, write) if is_like(write, op)]
        for op in sorted(alike, key=lambda op: op.created_at, reverse=True):
            missed = op if op.state in UNSENT else if_missed(snapshot, op, write.route.key, self._arrival)
            if missed is op:
                inferred.adopt(snapshot, write, op)
            if missed:
                return missed
        return None

    @property
    def _arrival(self) -> CallArrival:
        return CallArrival(self.claim.process, self.arrived_at, self.has_caller_left)

    def _check_subject(self, snapshot: Snapshot) -> None:
        """Raise a `Refusal` if the workflow is bound to a different end user than the write names."""
        write = self.write
        if write.options.subject and (workflow := snapshot.get(WORKFLOW, write.identity.workflow_id)):
            try:
                restrictions.check_subject(trees.lineage(snapshot, workflow), write.options.subject)
            except Refusal as refusal:
                # This user learns no details of an earlier try, but must not be told that it had no effect.
                raise (
                    wording.maybe_a_retry(refusal) if find_recorded_operations(snapshot, write) else refusal
                ) from None

    def _grant(self, snapshot: Snapshot, known: Operation | None) -> Grant:
        """Return what the write's token grants. Raises `bad_request` for a token of another call."""
        grant = confirmations.grant_of(snapshot, self.write)
        if grant is None:
            earlier = own_keys.named_operation(snapshot, self.write) or known
            refusal = wording.bad_token()
            raise (
                wording.about_earlier_call(refusal, earlier) if earlier and earlier.state in LIVE else refusal
            )
        used_for = confirmations.confirmed_operation(snapshot, self.write)
        # A token that made an effect long ago must not fetch that old receipt, nor make another effect.
        if (
            used_for
            and used_for.state in LIVE
            and inferred.is_too_old_to_replay(snapshot, self.write, used_for)
        ):
            return Grant.NOTHING
        return grant

    def _confirmed_operation(self, snapshot: Snapshot) -> Operation | None:
        """Return the operation that the write's token has made, if the write is its retry.

        Under another chosen key the write is another call. It may use the token only if no effect stands.
        """
        op = confirmations.confirmed_operation(snapshot, self.write)
        if not (op and op.own_key and own_keys.new_key_of(snapshot, self.write, op) == "chosen"):
            return op
        if op.state in LIVE:
            raise wording.maybe_a_retry(wording.bad_token())
        return None

    def _check_own_key(
        self, snapshot: Snapshot, retry: Retry, recorded: list[Operation], grant: Grant
    ) -> Verdict | None:
        write = self.write
        op = own_keys.named_operation(snapshot, write)
        if op is None or (op.state not in UNSETTLED and is_outside_window(snapshot, op, write.route.key)):
            return None
        if own_keys.is_for_another_subject(snapshot, write, op):
            return wording.credential_changed(op)
        op, repeats = own_keys.among_repeats(snapshot, write, op, recorded)
        is_same_call = op.arguments_hash == write.identity.arguments_hash or any(
            each is op for each in recorded
        )
        # Only a token that was offered for the key's own operations sets it aside. Under any other, the
        # operation may be what the confirmation asks for, sent meanwhile by a try that had no token.
        if (is_same_call or op.reply_is_the_answer) and any(
            confirmations.is_offer_for(snapshot, write, each, grant) for each in (op, *repeats)
        ):
            return None
        return retry.answer_same_action(op, Rule.OWN_KEY, is_same_call=is_same_call)

    def _answer_identical(self, retry: Retry, op: Operation, rule: Rule, grant: Grant) -> Verdict:
        # A confirmed repeat does not share the result of another that is being sent, but waits for its turn.
        if grant is Grant.SAME_CALL and op.state is State.IN_FLIGHT:
            return retry.hold(op, Rule.OVERTAKEN, None)
        # However old an undone call is, `already_done` would be untrue of it.
        if rule.action is Action.ANSWER or op.state is State.UNDONE:
            return retry.answer_from(op, rule)
        return retry.hold(op, rule, confirmations.needed_to_repeat(op, self.write))

    def _check_intent(
        self, snapshot: Snapshot, retry: Retry, known: Operation | None, grant: Grant
    ) -> Verdict | None:
        write = self.write
        holder = find_intent_holder(snapshot, write)
        if (
            holder is None
            or holder is known
            or not blocks_other_arguments(snapshot, holder, write.route.key)
            or self._had_no_effect_at_another_origin(holder)
            or confirmations.allows(grant, confirmations.needed_to_repeat(holder, write))
        ):
            return None
        is_same_call = holder.arguments_hash == write.identity.arguments_hash
        return retry.answer_same_action(holder, Rule.NAMED, is_same_call=is_same_call)

    def _check_observed_nameless(
        self, snapshot: Snapshot, retry: Retry, known: Operation | None, grant: Grant
    ) -> Verdict | None:
        """Hold what may be the retry of an observed call, from an agent that has since been given names."""
        if known and known.state in LIVE:
            return None
        op = find_observed_nameless(snapshot, self.write, inferred.REPLAYED_FOR_S)
        if op is None:
            return None
        needed = Grant.TWIN if op.state is State.SUCCEEDED else None
        return None if confirmations.allows(grant, needed) else retry.hold(op, Rule.OBSERVED_NAMELESS, needed)

    def _check_twins(self, snapshot: Snapshot, retry: Retry, grant: Grant) -> Verdict | None:
        twin = twins.find_twin(snapshot, self.policy, self.write)
        if twin is None:
            return None
        needed = confirmations.needed_to_pass_twin(twin.op, self.write)
        if confirmations.allows(grant, needed):
            return None
        verdict = retry.hold(twin.op, twin.rule, needed)
        if needed:
            twins.keep_holding(snapshot, self.write, twin)
        return verdict

    def _check_twins_elsewhere(self, snapshot: Snapshot, retry: Retry, grant: Grant) -> Verdict | None:
        """Hold a twin of another conversation's missed call, or the same action as one that is still running.

        A user whose call hangs opens a new conversation, where the model is likely to spell it differently.
        """
        write = self.write
        if not (write.is_in_conversation and write.likeness):
            return None
        for running in inferred.open_elsewhere(snapshot, write):
            if running.state is State.IN_FLIGHT and inferred.twin_rule(write, running):
                inferred.adopt_as_twin(snapshot, write, running)
        op = self._adopt_missed(snapshot, inferred.twin_rule) or inferred.adopted_twin(snapshot, write)
        if op is None or isinstance(op, Wait):
            return op
        needed = confirmations.needed_to_pass_twin(op, write)
        rule = inferred.twin_rule(write, op) or Rule.FORMATTING
        return None if confirmations.allows(grant, needed) else retry.hold(op, rule, needed)

    def _check_rewording(
        self, snapshot: Snapshot, retry: Retry, known: Operation | None, grant: Grant
    ) -> Verdict | None:
        """Return a refusal or a wait if the write may reword a call whose outcome was missed."""
        write = self.write
        if not write.may_be_reworded or not (open_ops := find_open_on_target(snapshot, write)):
            return None
        # A token can answer the doubt about an unknown outcome, but not news of a success. A success at the
        # upstream's earlier origin does not hold back a different call to today's.
        is_confirmed = confirmations.knows_of_unknown_call(write)
        open_ops = [
            op
            for op in open_ops
            if op is not known
            and not (op.state in UNSENT or op.reply_is_the_answer)
            and not inferred.lets_other_calls_pass(snapshot, write, op)
            and not (is_confirmed if op.state in UNSETTLED else self.policy.former_origin(op, op.upstream))
        ]
        earlier_try = known if known and known.state not in LIVE else None
        original = likely_original(snapshot, open_ops, earlier_try, write.route.key, self._arrival)
        if original is None or isinstance(original, Wait):
            return original
        if original.state is State.SUCCEEDED:
            return retry.refuse_as_changed(original, Rule.BESIDE_UNKNOWN)
        token = confirmations.token_for(
            snapshot, write, original, max(grant, Grant.FAILURE), beside_unknown=True
        )
        return log_refusal(snapshot, original, wording.maybe_reworded(original, token))

    def _had_no_effect_at_another_origin(self, op: Operation) -> bool:
        """Whether the operation was answered, with no effect, when the upstream's `url` led to another API.

        Such an answer says nothing about today's API, so a retry is sent there and is not replayed.
        """
        had_no_effect = op.state is State.FAILED or (op.record_only and op.state is State.SUCCEEDED)
        return had_no_effect and self.policy.former_origin(op, op.upstream) is not None
