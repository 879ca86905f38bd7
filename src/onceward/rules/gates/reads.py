"""The gates on a read that need the ledger. A read is never recorded itself, only counted."""

from dataclasses import dataclass

from onceward.model.records import Claim, Tally, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import TALLY, UPSTREAM, WORKFLOW, Lookup, Snapshot
from onceward.policy.schema import Upstream
from onceward.rules import trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import breaker, conditions
from onceward.rules.identity.calls import Read


@dataclass(slots=True)
class AdmitRead:
    """Raises a refusal that is final, and returns one that is worth waiting out."""

    policy: ActivePolicy
    upstream: Upstream
    timeout_s: float
    read: Read | None
    """None for one of the proxy's own, which passes only the breaker."""
    claim: Claim

    @property
    def needs_ledger(self) -> bool:
        read = self.read
        return bool(
            self.upstream.breaker or (read and (read.match.route.after or read.sequence or read.repeat_id))
        )

    @property
    def needs_result(self) -> bool:
        """A success counts too: it ends a run of failures that may have begun while it was under way."""
        return bool(self.upstream.breaker or (self.read and self.read.sequence))

    def needs(self) -> list[Lookup]:
        rows: list[Lookup] = [(UPSTREAM, self.upstream.name)]
        if self.read:
            rows.append((WORKFLOW, self.read.workflow_id))
            rows += [(TALLY, self.read.repeat_id)] if self.read.repeat_id else []
        return rows

    def decide(self, snapshot: Snapshot) -> Refusal | None:
        read = self.read
        if read and (read.match.route.after or read.sequence):
            workflow = _workflow(snapshot, self.policy, read)
            conditions.check_after(read.match.route, workflow)
            if read.sequence and conditions.is_early(read.sequence, workflow):
                return conditions.too_early(read.sequence)
        if (for_s := breaker.shut_for_s(snapshot, self.upstream)) is not None:
            raise breaker.refusal(self.upstream.name, for_s)
        if read and read.repeat_id:
            _count_repeat(snapshot, read.repeat_id, read.match.route.max_repeats or 0)
        breaker.let_through(snapshot, self.upstream, self.claim, self.timeout_s)
        return None


@dataclass(slots=True)
class ReadDone:
    admitted: AdmitRead
    failed: bool
    """As a breaker sees it."""
    succeeded: bool

    def needs(self) -> list[Lookup]:
        return self.admitted.needs()

    def decide(self, snapshot: Snapshot) -> None:
        admitted, read = self.admitted, self.admitted.read
        breaker.record(snapshot, admitted.upstream, admitted.claim, failed=self.failed)
        if self.succeeded and read and read.sequence:
            workflow = _workflow(snapshot, admitted.policy, read)
            workflow.sequence = max(workflow.sequence, read.sequence)
            trees.save(snapshot, workflow)


def _workflow(snapshot: Snapshot, policy: ActivePolicy, read: Read) -> Workflow:
    return trees.draft(snapshot, policy.workflows, read.workflow_id, read.names.caller, read.names.workflow)


def _count_repeat(snapshot: Snapshot, repeat_id: str, most: int) -> None:
    tally = snapshot.get(TALLY, repeat_id) or Tally(id=repeat_id)
    made = tally.totals.get("reads", [0])[0]
    if made >= most:
        raise Refusal(
            Code.LOOP_DETECTED,
            f"Nothing was sent: this workflow has made this identical read as often as max_repeats ({most}) "
            "allows. Use the answer that you have, ask for something different, or stop.",
        )
    tally.totals, tally.changed_at = {"reads": [made + 1, "0"]}, snapshot.now
    snapshot.put(tally)
