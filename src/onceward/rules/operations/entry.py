"""Entering a write in the ledger, once nothing recorded stands in its way: first its gates, then its row."""

from dataclasses import dataclass

from onceward.model.messages import Request
from onceward.model.records import Claim, Delivery, Operation, Spend, StampMark, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import BY_HELD_INTENT, Snapshot
from onceward.model.states import State
from onceward.policy.expressions import ExpressionError
from onceward.policy.schema import Approval, Before
from onceward.rules import delegation, holds, trees, variables, wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import budgets, conditions, restrictions, traffic
from onceward.rules.identity.calls import Write
from onceward.rules.operations import create, ordering
from onceward.rules.operations.attempts import Send, outgoing, send
from onceward.rules.operations.lifecycle import CALLER, move, save
from onceward.rules.waits import Wait, pause, wait_out


@dataclass(frozen=True, slots=True)
class ReadBefore:
    """Make the route's `before` call, and ask again with its answer."""

    upstream: str
    request: Request


@dataclass(slots=True)
class _Terms:
    spend: Spend | None
    stamp: StampMark | None
    approval: Approval | None


class Entry:
    def __init__(
        self,
        snapshot: Snapshot,
        policy: ActivePolicy,
        write: Write,
        known: Operation | None,
        lapsed: list[Operation],
    ) -> None:
        """`known` is this call's operation, if it had no effect. `lapsed` ones no longer count."""
        self._snapshot, self._policy, self._write, self._lapsed = snapshot, policy, write, lapsed
        identity, names = write.identity, write.names
        generation = 0
        for op in lapsed:
            if op.key == identity.key:
                generation = op.generation + 1
        self._op = known or create.new_operation(snapshot, write, identity.key, generation)
        self._workflow = trees.draft(
            snapshot, policy.workflows, identity.workflow_id, names.caller, names.workflow
        )
        self._parent = delegation.new_parent(snapshot, policy, self._workflow, write.options.parent)
        self._lineage = self._lineage_to_be()

    def enter(self, claim: Claim, will_wait: bool) -> Send | Operation | ReadBefore | Wait:
        """Answers with leave to send, with an operation that has to wait, or with what must happen first."""
        write, route = self._write, self._write.route
        if holds.is_held(self._snapshot):
            raise holds.refusal(self._snapshot)
        self._check_restrictions()
        if route.require:
            rules = (rule for rule in route.require if "before" not in rule.that.names)
            conditions.demand_all(rules, self._values)
        if route.after:
            conditions.check_after(route, self._workflow)
        if write.options.sequence and conditions.is_early(write.options.sequence, self._workflow):
            if not will_wait:
                raise conditions.too_early(write.options.sequence)
            return pause(conditions.SEQUENCE_CHECKED_EVERY_S)
        if route.before and write.before is None:
            return self._read_before(route.before)

        terms = self._terms()
        goes_now = not (terms.approval or write.delayed)
        if goes_now and (
            jam := traffic.jam(self._snapshot, self._policy, write.upstream.name, self._workflow)
        ):
            return wait_out(jam, will_wait)
        self._record(terms)
        return self._start(claim, terms)

    def _values(self, name: str) -> object:
        return self._variables()(name)

    def _variables(self) -> variables.Variables:
        write = self._write
        return variables.of_call(
            self._snapshot,
            self._op,
            write.call.fields,
            write.match.params,
            lambda: write.before,
            self._policy.limits,
        )

    def _lineage_to_be(self) -> list[Workflow]:
        if self._parent:
            return [*trees.lineage(self._snapshot, self._parent), self._workflow]
        return trees.lineage(self._snapshot, self._workflow)

    def _check_restrictions(self) -> None:
        write, lineage = self._write, self._lineage
        if write.record_only:
            return
        restrictions.check_open(lineage, self._snapshot.now)
        if not write.options.planned:
            restrictions.check_subject(lineage, write.options.subject)
        restrictions.check_reversible(lineage, write.route)
        restrictions.check_constraints(lineage, self._values)
        if write.credentials and (need := _needs_held_credentials(write)):
            raise wording.credentials_not_held(write.upstream.name, need, list(dict(write.credentials)))

    def _read_before(self, before: Before) -> ReadBefore:
        try:
            return ReadBefore(before.upstream or self._write.upstream.name, before.render(self._values))
        except ExpressionError as error:
            raise Refusal(
                Code.DENIED, f"Nothing was sent: its `before` check could not be made: {error}."
            ) from None

    def _terms(self) -> _Terms:
        route, values = self._write.route, self._values
        if route.before:
            if route.before.that:
                conditions.demand(
                    route.before.that,
                    route.before.message,
                    self._variables().plus(reply=lambda: values("before")),
                )
            conditions.demand_all((rule for rule in route.require if "before" in rule.that.names), values)
        spend = budgets.check(self._snapshot, route.budget, self._lineage, values) if route.budget else None
        try:
            stamp = create.stamp_for(route, self._op, values)
        except ExpressionError as error:
            raise Refusal(
                Code.BAD_REQUEST, f"Nothing was sent: the route's stamp could not be written: {error}."
            ) from None
        return _Terms(spend, stamp, route.approval if self._needs_approval(route.approval) else None)

    def _needs_approval(self, approval: Approval | None) -> bool:
        try:
            return approval is not None and (approval.when is None or approval.when.holds(self._values))
        except ExpressionError:
            return True

    def _record(self, terms: _Terms) -> None:
        snapshot, write, op, workflow = self._snapshot, self._write, self._op, self._workflow
        self._make_room()
        if self._parent:
            delegation.adopt(snapshot, workflow, self._parent, CALLER)
        create.record(snapshot, write, op, workflow)
        op.spend, op.stamp, op.origins = terms.spend, terms.stamp, self._policy.new_origins
        op.approval_expires_at = snapshot.timer_now + terms.approval.expires if terms.approval else None
        op.awaits_commit = op.delivery is Delivery.ON_COMMIT
        if not write.record_only:
            workflow.last_writes[op.upstream] = op.id
            workflow.subject = workflow.subject or write.options.subject

    def _make_room(self) -> None:
        """Take the key and the intent from operations that no longer count."""
        snapshot, identity = self._snapshot, self._write.identity
        for op in self._lapsed:
            op.fingerprint = None
            if op.key == identity.key:
                op.key = None
            save(snapshot, op)
        if holder := snapshot.get(BY_HELD_INTENT, identity.intent):
            holder.held_intent = None
            save(snapshot, holder)

    def _start(self, claim: Claim, terms: _Terms) -> Send | Operation:
        snapshot, op, request = self._snapshot, self._op, self._write.request
        if op.deadline_at is not None and snapshot.now >= op.deadline_at:
            move(snapshot, op, State.CANCELLED, CALLER, "Its deadline had passed when it arrived.")
            return op
        if not (terms.approval or op.delayed):
            return send(snapshot, self._policy, op, request, claim, CALLER)
        outgoing(op, request)  # A body that cannot be marked is refused now, not when it is due.
        op.retry_at = snapshot.timer_now
        if op.delayed and not op.awaits_commit:
            ordering.join(snapshot, op, self._workflow)
        move(snapshot, op, State.AWAITING_APPROVAL if terms.approval else State.QUEUED, CALLER)
        return op


def _needs_held_credentials(write: Write) -> str | None:
    """What would have to be sent later, with no caller there to supply its credentials."""
    if write.delayed:
        return "delayed delivery"
    if write.route.confirm:
        return "a confirm"
    can_be_aborted = write.names.workflow is not None
    return "an undo" if can_be_aborted and write.route.undo not in (None, "not_needed") else None
