"""Admits a write that no recorded operation answers: checks the gates, records it, and starts or queues it.

`Admit` comes here with a call that the ledger has never seen, with a retry of a call that had no effect, or
with a call that is meant to happen again.
"""

from onceward.model.records import Claim, Delivery, Operation, StampMark, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.repeat_rules import Rule
from onceward.model.snapshot import Snapshot
from onceward.model.states import LIVE, State
from onceward.policy.expressions import ExpressionError
from onceward.rules import delegation, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.evaluation import variables
from onceward.rules.gates import launches
from onceward.rules.gates.gate import GatedCall, ReadBefore, Wait
from onceward.rules.gates.registry import check_write, find_block
from onceward.rules.identity.matching import find_intent_holder
from onceward.rules.identity.writes import Write
from onceward.rules.operations import create
from onceward.rules.operations.attempts import SendPermit, outgoing_request, start_attempt
from onceward.rules.operations.lifecycle import CALLER, change_state, join_queue, save
from onceward.rules.repeats import (
    confirmations,
    history,
    identical,
    inferred,
    other_accounts,
    own_keys,
    twins,
)


class NewWrite:
    """One write on its way into the ledger, within a single decision of `Admit`."""

    def __init__(
        self,
        snapshot: Snapshot,
        policy: ActivePolicy,
        write: Write,
        known: Operation | None,
        recorded: list[Operation],
        rule: Rule | None,
    ) -> None:
        """`known` is the latest operation of this call that still counts, and `recorded` are all of them.

        One that had no effect is used again. Otherwise a new generation takes over their key. `rule` says
        why the call is sent although the ledger has one like it.
        """
        reused = known if known and _is_reusable(snapshot, known, write) else None
        lapsed = [] if reused else recorded
        self._snapshot, self._policy, self._write, self._lapsed = snapshot, policy, write, lapsed
        self._rule, self._is_confirmed = rule, rule is Rule.CONFIRMED
        self._repeats = None
        if known and self._is_confirmed:
            self._repeats = known.id if known.state in LIVE else known.repeats
        identity, names = write.identity, write.names
        generation = 0
        for op in lapsed:
            if op.key == identity.key:
                generation = op.generation + 1
        self._op = reused or create.new_operation(snapshot, write, identity.key, generation)
        self._workflow = trees.get_or_new(
            snapshot,
            inferred.workflow_rules(policy, write),
            identity.workflow_id,
            names.caller,
            names.workflow,
        )
        self._new_parent = delegation.check_new_parent(snapshot, policy, self._workflow, write.options.parent)

    def admit(self, claim: Claim, will_wait: bool) -> SendPermit | Operation | ReadBefore | Wait:
        """Return a permit to send, the operation if it is not sent now, or what has to happen first.

        Raises a gate's `Refusal`. Nothing is changed until every gate has passed.
        """
        snapshot, policy, write = self._snapshot, self._policy, self._write
        gated = GatedCall(snapshot, policy, write, self._value_of, will_wait, self._lineage())
        if prerequisite := check_write(gated):
            return prerequisite
        stamp = self._stamp()
        is_sent_now = not (gated.approval or write.delayed)
        if is_sent_now and (blocked := find_block(snapshot, policy, write.upstream.name, self._workflow)):
            return blocked.wait_or_refuse(will_wait)
        self._record(gated, stamp)
        return self._send_or_queue(claim, needs_approval=gated.approval is not None)

    def _value_of(self, name: str) -> object:
        """The value of one variable of an expression, built on demand because most routes need none."""
        write = self._write
        return variables.for_operation(
            self._snapshot,
            self._op,
            write.call.expression_variable,
            write.match.params,
            lambda: write.before,
            self._policy.limits,
        )(name)

    def _lineage(self) -> list[Workflow]:
        """The workflow's lineage as it will be once the write has given it its parent."""
        if self._new_parent:
            return [*trees.lineage(self._snapshot, self._new_parent), self._workflow]
        return trees.lineage(self._snapshot, self._workflow)

    def _stamp(self) -> StampMark | None:
        try:
            return create.stamp_for(self._write.route, self._op, self._value_of)
        except ExpressionError as error:
            raise Refusal(
                Code.BAD_REQUEST, f"Nothing was sent: the route's stamp could not be written: {error}."
            ) from None

    def _record(self, gated: GatedCall, stamp: StampMark | None) -> None:
        """Record the write in its operation, together with what the gates decided."""
        snapshot, write, op, workflow = self._snapshot, self._write, self._op, self._workflow
        # Format 1 took some replies for refusals that prove nothing, so each of its attempts is in doubt.
        was_in_doubt = op.settle_starts_at is not None or not op.secrets_withheld
        self._free_key()
        self._free_intent()
        if self._new_parent:
            delegation.adopt(snapshot, workflow, self._new_parent, CALLER)
        create.record_call(snapshot, write, op, workflow)
        op.spend, op.stamp, op.origins = gated.spend, stamp, self._policy.new_origins
        # Any program that has a function may finish its call, unless that needs this policy's upstreams.
        needs_policy = not op.is_function or write.route.has_follow_up_elsewhere
        op.launch = (self._policy.launch or None) if needs_policy else None
        op.approval_expires_at = snapshot.timer_now + gated.approval.expires if gated.approval else None
        op.held_by = gated.held_by
        op.awaits_commit = op.delivery is Delivery.ON_COMMIT
        if not write.record_only:
            workflow.last_writes[op.upstream] = op.id
            workflow.subject = workflow.subject or write.options.subject
            own_keys.record(snapshot, write, op, is_confirmed=self._is_confirmed, was_in_doubt=was_in_doubt)
            self._note_for_later_calls()
            launches.note_write(self._policy, write, workflow)
        op.result_unfetched = op.delayed or gated.approval is not None
        op.rule = self._rule
        if self._rule:
            snapshot.unlogged[op.id]["rule"] = self._rule

    def _note_for_later_calls(self) -> None:
        """Record what later calls need in order to tell whether they repeat this one."""
        snapshot, write, op = self._snapshot, self._write, self._op
        op.repeats = self._repeats or op.repeats
        confirmations.record(snapshot, write, op)
        if op.generation:
            history.note_generation(snapshot, write, op)
        if write.names.workflow:
            history.note_write(snapshot, write, op, self._workflow)
        twins.enter(snapshot, write, op, self._workflow)
        inferred.note_likeness(write, op)

    def _free_key(self) -> None:
        """Take the write's key from operations that no longer count, since it must be unique."""
        snapshot, write = self._snapshot, self._write
        kept = other_accounts.ids_to_keep(snapshot, write, self._lapsed) if self._is_confirmed else set()
        for op in self._lapsed:
            key = None if op.key == write.identity.key else op.key
            fingerprint = (op.fingerprint or write.fingerprint) if op.id in kept else None
            if (op.key, op.fingerprint) != (key, fingerprint):
                op.key, op.fingerprint = key, fingerprint
                save(snapshot, op)

    def _free_intent(self) -> None:
        if holder := find_intent_holder(self._snapshot, self._write):
            holder.held_intent = None
            save(self._snapshot, holder)

    def _send_or_queue(self, claim: Claim, *, needs_approval: bool) -> SendPermit | Operation:
        snapshot, op, request = self._snapshot, self._op, self._write.request
        if op.deadline_at is not None and snapshot.now >= op.deadline_at:
            change_state(snapshot, op, State.CANCELLED, CALLER, "Its deadline had passed when it arrived.")
            return op
        if not (needs_approval or op.delayed):
            return start_attempt(snapshot, self._policy, op, request, claim, CALLER)
        # Build the request now, so that a body that cannot take its stamp is refused to a waiting caller.
        outgoing_request(op, request)
        op.retry_at = snapshot.timer_now
        if op.delayed and not op.awaits_commit:
            join_queue(snapshot, op, self._workflow)
        change_state(snapshot, op, State.AWAITING_APPROVAL if needs_approval else State.QUEUED, CALLER)
        return op


def _is_reusable(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Whether the operation had no effect, and was this action.

    An unnamed call with another header or chosen key may be another, and must not get its provider key.
    """
    if op.state not in (State.NOT_EXECUTED, State.FAILED):
        return False
    return write.is_named or not (
        own_keys.new_key_of(snapshot, write, op) == "chosen"
        or identical.has_changed_header(snapshot, write, op)
    )
