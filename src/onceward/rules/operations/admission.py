"""The first commit of a write, which decides whether the write is a retry, a new action, or in doubt.

`Admit` looks for a recorded operation that the write may repeat, and has `rules.repeats` decide about it.
`retries.py` then answers from that operation, or `new_writes.py` records a new one. "Which calls are the
same" in docs/guarantees.md and docs/retry-or-new-action.md give the rules as a user sees them.
"""

from collections.abc import Callable
from dataclasses import dataclass

from onceward.model.records import Claim, Operation
from onceward.model.refusals import Refusal
from onceward.model.rules import Action, Rule
from onceward.model.snapshot import (
    BY_HELD_INTENT,
    BY_OPEN_TARGET,
    OPERATION,
    PAYLOAD,
    POINTER,
    UPSTREAM,
    WORKFLOW,
    Lookup,
    Snapshot,
    UndecryptableRow,
)
from onceward.model.states import LIVE, UNSETTLED, State
from onceward.rules import trees, wording
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.gates import restrictions
from onceward.rules.gates.gate import Wait
from onceward.rules.identity import keys
from onceward.rules.identity.matching import (
    blocks_other_arguments,
    find_intent_holder,
    find_open_on_target,
    find_recorded_operations,
    has_lapsed,
    operation_to_answer_from,
)
from onceward.rules.identity.writes import Write
from onceward.rules.operations.lifecycle import log_refusal
from onceward.rules.operations.new_writes import NewWrite
from onceward.rules.operations.retries import Retry, Verdict
from onceward.rules.operations.rewording import CallArrival, likely_original
from onceward.rules.payloads import payload_id
from onceward.rules.repeats import confirmations, history, identical, own_keys, twins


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
            # rest saves a replay a second load.
            (PAYLOAD, payload_id(keys.operation_id(identity.key, 0), 2)),
            *[(POINTER, list_id) for list_id in twins.list_ids(write)],
        ]
        if write.may_be_reworded:
            lookups.append((BY_OPEN_TARGET, identity.target))
        if write.names.workflow and not write.record_only:
            lookups.append((POINTER, history.path_pointer_id(write)))
        if write.own_key:
            lookups.append((POINTER, own_keys.pointer_id(write)))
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
        retry = Retry(snapshot, self.policy, write, self.claim, self.will_wait, self.joined_id)
        if write.options.subject:
            self._check_subject(snapshot)

        # 1. Has this call already sent or waited for an operation? A restore may have lost that one.
        joined = snapshot.get(OPERATION, self.joined_id) if self.joined_id else None
        if joined and joined.state is not State.NOT_EXECUTED:
            return retry.answer_from(joined, Rule.OPEN)

        recorded = find_recorded_operations(snapshot, write)
        known = operation_to_answer_from(snapshot, recorded, write)
        if known and self._had_no_effect_at_another_origin(known):
            known = None

        # 2. Does a token that has been used, or the caller's own idempotency key, name an operation?
        is_confirmed = confirmations.brings_token(write)
        if is_confirmed and (verdict := self._check_token(snapshot, retry, known)):
            return verdict
        if write.own_key and (verdict := self._check_own_key(snapshot, retry, recorded, is_confirmed)):
            return verdict

        # 3. Is it identical to a recorded call?
        rule = Rule.CONFIRMED if is_confirmed else None
        if known:
            op, rule = identical.rule_on(snapshot, write, known, is_confirmed=is_confirmed)
            if rule.action is not Action.SEND:
                return self._answer_identical(retry, op, rule, is_confirmed)

        # 4. Does another operation hold its intent? 5. Has it a twin? 6. Was a call to its target missed?
        if verdict := (
            self._check_intent(snapshot, retry, known, is_confirmed)
            or self._check_twins(snapshot, retry, is_confirmed)
            or self._check_rewording(snapshot, retry, known, is_confirmed)
        ):
            return verdict

        # 7. It is to be sent.
        if known is None and write.has_only_an_invented_key:
            raise wording.random_key_without_workflow()
        admitted = NewWrite(snapshot, self.policy, write, known, recorded, rule).admit(
            self.claim, self.will_wait
        )
        return retry.answer_from(admitted, None) if isinstance(admitted, Operation) else admitted

    def _check_subject(self, snapshot: Snapshot) -> None:
        """Raise a `Refusal` if the workflow is bound to a different end user than the write names."""
        write = self.write
        if workflow := snapshot.get(WORKFLOW, write.identity.workflow_id):
            try:
                restrictions.check_subject(trees.lineage(snapshot, workflow), write.options.subject)
            except Refusal as refusal:
                # This user learns no details of an earlier try, but must not be told that it had no effect.
                raise (
                    wording.maybe_a_retry(refusal) if find_recorded_operations(snapshot, write) else refusal
                ) from None

    def _check_token(self, snapshot: Snapshot, retry: Retry, known: Operation | None) -> Verdict | None:
        """Answer a confirmation that was made before. Raises `bad_request` for another call's token."""
        if not confirmations.has_valid_token(snapshot, self.write):
            refusal = wording.bad_token()
            raise wording.about_earlier_call(refusal, known) if known and known.state in LIVE else refusal
        op = confirmations.confirmed_operation(snapshot, self.write)
        if op is None or identical.may_run_again(self.write, op):
            return None
        return self._answer_named(snapshot, retry, op, Rule.SAME_TOKEN, is_same_call=True)

    def _check_own_key(
        self, snapshot: Snapshot, retry: Retry, recorded: list[Operation], is_confirmed: bool
    ) -> Verdict | None:
        write = self.write
        op = own_keys.named_operation(snapshot, write)
        if op is None or has_lapsed(snapshot, op, write.route.key):
            return None
        is_same_call = op.arguments_hash == write.identity.arguments_hash or any(
            each is op for each in recorded
        )
        if is_confirmed and (confirmations.may_repeat(op, write) if is_same_call else op.reply_is_the_answer):
            return None
        return self._answer_named(snapshot, retry, op, Rule.OWN_KEY, is_same_call)

    def _answer_identical(self, retry: Retry, op: Operation, rule: Rule, is_confirmed: bool) -> Verdict:
        if is_confirmed and op.state is State.IN_FLIGHT:
            # Another call is being sent, and its result is not that of this confirmation.
            return retry.hold(op, Rule.OVERTAKEN, may_confirm=False)
        if rule.action is Action.ANSWER:
            return retry.answer_from(op, rule)
        return retry.hold(op, rule, may_confirm=confirmations.may_repeat(op, self.write))

    def _check_intent(
        self, snapshot: Snapshot, retry: Retry, known: Operation | None, is_confirmed: bool
    ) -> Verdict | None:
        write = self.write
        holder = find_intent_holder(snapshot, write)
        if (
            holder is None
            or holder is known
            or not blocks_other_arguments(snapshot, holder, write.route.key)
            or self._had_no_effect_at_another_origin(holder)
            or (is_confirmed and confirmations.may_repeat(holder, write))
        ):
            return None
        is_same_call = holder.arguments_hash == write.identity.arguments_hash
        return self._answer_named(snapshot, retry, holder, Rule.NAMED, is_same_call)

    def _answer_named(
        self, snapshot: Snapshot, retry: Retry, op: Operation, rule: Rule, is_same_call: bool
    ) -> Verdict:
        """Answer a write from the operation that its token, its key or its intent names."""
        if not is_same_call:
            return retry.refuse_as_changed(op, rule)
        if op.state in LIVE and identical.changed_headers(snapshot, self.write, op):
            return retry.hold(op, Rule.OTHER_HEADER, may_confirm=confirmations.may_repeat(op, self.write))
        return retry.answer_from(op, rule)

    def _check_twins(self, snapshot: Snapshot, retry: Retry, is_confirmed: bool) -> Verdict | None:
        twin = twins.find_twin(snapshot, self.policy, self.write)
        if twin is None:
            return None
        may_confirm = confirmations.may_pass_twin(twin.op)
        if is_confirmed and may_confirm:
            return None
        verdict = retry.hold(twin.op, twin.rule, may_confirm=may_confirm)
        if may_confirm:
            twins.keep_holding(snapshot, self.write, twin)
        return verdict

    def _check_rewording(
        self, snapshot: Snapshot, retry: Retry, known: Operation | None, is_confirmed: bool
    ) -> Verdict | None:
        """Return a refusal or a wait if the write may reword a call whose outcome was missed."""
        write = self.write
        if not write.may_be_reworded or not (open_ops := find_open_on_target(snapshot, write)):
            return None
        open_ops = [
            op
            for op in open_ops
            if op is not known
            # A token answers the doubt about an unknown outcome, but not news of a success. A success at the
            # upstream's earlier origin does not hold back a different call to today's.
            and (
                not is_confirmed if op.state in UNSETTLED else not self.policy.former_origin(op, op.upstream)
            )
        ]
        arrival = CallArrival(self.claim.process, self.arrived_at, self.has_caller_left)
        earlier_try = known if known and known.state not in LIVE else None
        original = likely_original(snapshot, open_ops, earlier_try, write.route.key, arrival)
        if original is None or isinstance(original, Wait):
            return original
        if original.state is State.SUCCEEDED:
            return retry.refuse_as_changed(original, Rule.BESIDE_UNKNOWN)
        token = confirmations.token_for(snapshot, write, original)
        return log_refusal(snapshot, original, wording.maybe_reworded(original, token))

    def _had_no_effect_at_another_origin(self, op: Operation) -> bool:
        """Whether the operation was answered, with no effect, when the upstream's `url` led to another API.

        Such an answer says nothing about today's API, so a retry is sent there and is not replayed.
        """
        had_no_effect = op.state is State.FAILED or (op.record_only and op.state is State.SUCCEEDED)
        return had_no_effect and self.policy.former_origin(op, op.upstream) is not None
