"""Records a write that is sent whatever Onceward would decide, together with what it would have decided.

Every observed write becomes an operation of its own, a duplicate too, because each may have an effect. Once
observing is switched off, retries find these operations as they find any other.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from onceward.model.records import Claim, Delivery, Finding, Operation, OwnKeyUse
from onceward.model.refusals import Refusal
from onceward.model.repeat_rules import Rule
from onceward.model.scratch_snapshot import ScratchSnapshot
from onceward.model.snapshot import OPERATION, Lookup, Snapshot
from onceward.model.states import LIVE, UNSENT, State
from onceward.policy.router import Match
from onceward.policy.schema import KeyRules, Route
from onceward.rules import findings, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates.gate import GatedCall, ReadBefore, Wait
from onceward.rules.identity.calls import Call
from onceward.rules.identity.keys import Names
from onceward.rules.identity.matching import (
    find_intent_holder,
    find_recorded_operations,
    most_likely_repeated,
)
from onceward.rules.identity.writes import Write, as_write
from onceward.rules.operations.admission import Admit
from onceward.rules.operations.attempts import SendPermit, start_attempt
from onceward.rules.operations.lifecycle import (
    CALLER,
    PROXY,
    change_state,
    flag_for_review,
    log_event,
    mark_caller_told,
)
from onceward.rules.operations.new_writes import NewWrite
from onceward.rules.operations.retries import Replay, Verdict
from onceward.rules.operations.rewording import SIGN_OF_LIFE_WAIT_S
from onceward.rules.repeats import history, inferred, own_keys, pointers, stand_ins

_WITHOUT_A_NAME = KeyRules.model_construct(scope="global", window=inferred.REPLAYED_FOR_S)
"""Nothing tells the tasks of unnamed writes apart, so an identical one is a repeat only if it comes soon."""


def refused_write(call: Call, route: Route, names: Names) -> Write:
    """Give keys to a call that its route or its names would get refused, so that it can be recorded."""
    key = KeyRules() if names.workflow else _WITHOUT_A_NAME
    # Without the route's `key.headers`, one account's call would count as the repeat of another's.
    key = key.model_copy(update={"headers": route.key.headers})
    plain = Route.model_construct(name=route.name, timeout=route.timeout, redact=route.redact, key=key)
    return as_write(call, Match(plain, "write", {}), names)


@dataclass(slots=True)
class Observe:
    """Puts an observed write in flight, and returns the permit with which its reply is settled."""

    policy: ActivePolicy
    write: Write
    refusal: Refusal | None
    """What the call would have got before it reached the ledger. `write` is then a `refused_write`."""
    claim: Claim
    arrived_at: float
    has_caller_left: Callable[[int], bool]

    def needs(self) -> list[Lookup]:
        return self._admit(self.write).needs()

    def decide(self, snapshot: Snapshot) -> SendPermit:
        verdict = self._would_decide(snapshot, self.write)
        finding = self._finding_in(snapshot, verdict)
        if earlier := finding.get("earlier"):
            self._note_answer_to(snapshot.one(OPERATION, earlier), snapshot)
            finding = findings.after(snapshot.one(OPERATION, earlier).finding, finding)
        would_be = verdict.op if isinstance(verdict, SendPermit) else None
        try:
            observed = _ObservedWrite(snapshot, self.policy, self.write, would_be)
        except Refusal:  # The workflow cannot have the parent that the write names.
            orphan = replace(self.write, options=replace(self.write.options, parent=None))
            observed = _ObservedWrite(snapshot, self.policy, orphan, would_be)
        return observed.start(self.claim, finding)

    def _admit(self, write: Write) -> Admit:
        # The call is dated back, since it cannot wait for another process to show that it is alive.
        arrived_at = self.arrived_at - SIGN_OF_LIFE_WAIT_S
        return Admit(self.policy, write, self.claim, arrived_at, False, None, self.has_caller_left)

    def _would_decide(self, snapshot: Snapshot, write: Write) -> Verdict:
        try:
            verdict = self._admit(write).decide(ScratchSnapshot(snapshot))
        except Refusal as refusal:
            refusal.drop_tracebacks()
            return refusal
        if isinstance(verdict, ReadBefore):  # Observing sends nothing of its own, so that gate is left out.
            match = replace(write.match, route=write.route.model_copy(update={"before": None}))
            return self._would_decide(snapshot, replace(write, match=match))
        return verdict

    def _finding_in(self, snapshot: Snapshot, verdict: Verdict) -> Finding:
        finding = None
        if isinstance(verdict, Replay):
            finding = findings.of_replay(verdict.op.id, verdict.state, verdict.rule)
        elif isinstance(verdict, Wait) and verdict.op:  # Another conversation is just reading its answer.
            finding = findings.of_replay(verdict.op.id, verdict.op.state, None)
        elif isinstance(verdict, Refusal):
            finding = findings.of_refusal(verdict)
        if finding and "earlier" in finding and snapshot.get(OPERATION, finding["earlier"]) is None:
            del finding["earlier"]  # It is the operation that would have been made, to await approval.
        refused = findings.of_refusal(self.refusal) if self.refusal else None
        if refused and finding and finding.get("is_duplicate"):
            return refused | {"earlier": finding["earlier"], "is_duplicate": True}
        return refused or finding or Finding(decision=findings.SEND)

    def _note_answer_to(self, earlier: Operation, snapshot: Snapshot) -> None:
        """The caller would now have had the earlier call's answer, so later calls are judged as if it had."""
        if earlier.state is State.SUCCEEDED:
            mark_caller_told(snapshot, earlier)
            if earlier.workflow_id == self.write.identity.workflow_id:
                history.note_answer(snapshot, earlier, self.write.run)


class _ObservedWrite(NewWrite):
    """A new operation that passes no gate, and is in flight with no stamp and no derived key."""

    def __init__(
        self, snapshot: Snapshot, policy: ActivePolicy, write: Write, would_be: Operation | None
    ) -> None:
        """`would_be` is the operation as `Admit` would have sent it, if it would have."""
        recorded = find_recorded_operations(snapshot, write)
        if would_be is None:
            write = replace(write, options=replace(write.options, again=None))
        rule = next((each for each in Rule if would_be and each == would_be.rule), None)
        super().__init__(snapshot, policy, write, None, recorded, rule)
        # A write that is sent in spite of an earlier one is recorded as if its caller had confirmed it.
        self._is_confirmed |= would_be is None
        self._would_be = would_be
        live = [] if would_be else [op for op in recorded if op.state in LIVE]
        self._standing = most_likely_repeated(snapshot, live, write)
        # If this write comes to nothing, a retry must still find the one that had an effect.
        self._repeats = would_be.repeats if would_be else self._standing.id if self._standing else None

    def start(self, claim: Claim, finding: Finding) -> SendPermit:
        snapshot, write, op = self._snapshot, self._write, self._op
        gated = GatedCall(snapshot, self._policy, write, self._value_of, will_wait=False)
        gated.spend = self._would_be.spend if self._would_be else None
        holder = keyed = None
        if self._would_be is None:
            holder, keyed = find_intent_holder(snapshot, write), own_keys.named_operation(snapshot, write)
        for earlier in filter(None, (self._standing, holder, keyed)):
            _send_no_more(snapshot, earlier)
        self._record(gated, stamp=None)
        if holder:
            stand_ins.add(snapshot, holder, op)
        if keyed and (named_by_key := pointers.follow(snapshot, write.own_key_id)):
            stand_ins.add(snapshot, named_by_key, op)
        op.observed, op.finding = True, finding
        op.unsafe_to_undo = self._why_unsafe_to_undo(finding, keyed)
        op.own_key_use = OwnKeyUse.PASSED_ON if op.own_key else None
        op.delivery, op.deadline_at, op.awaits_commit, op.result_unfetched = (
            Delivery.DIRECT,
            None,
            False,
            False,
        )
        # Only an operator can resolve it, since the upstream got no stamp to find it by and no derived key.
        op.provider_key, op.safe_to_resend, op.settle_s, op.stamp_withheld = None, False, None, True
        permit = start_attempt(snapshot, self._policy, op, write.request, claim, CALLER)
        detail = {name: value for name, value in finding.items() if name != "is_duplicate"}
        log_event(snapshot, op, "observed", PROXY, "", **detail)
        return permit

    def _why_unsafe_to_undo(self, finding: Finding, keyed: Operation | None) -> str | None:
        if trees.is_aborted(self._workflow):
            return "it was sent after its workflow's abort, while Onceward was only observing"
        if earlier := keyed.id if keyed else finding.get("is_duplicate") and finding["earlier"]:
            return f"it repeats operation {earlier}, and the upstream may have made one effect of the two"
        return None

    def _free_intent(self) -> None:
        """A write that would have been held gets the intent once it succeeds, or its holder has not."""
        if self._would_be:
            super()._free_intent()


def _send_no_more(snapshot: Snapshot, op: Operation) -> None:
    """Keep Onceward from sending an operation from before observing began, since its retry has gone out."""
    reason = "Its retry was sent as it came, while Onceward was only observing."
    if op.state in UNSENT:
        change_state(snapshot, op, State.CANCELLED, PROXY, reason)
    elif op.state is State.UNKNOWN and op.is_unsettled and not op.needs_review:
        flag_for_review(snapshot, op, f"{op.reason} {reason}")
