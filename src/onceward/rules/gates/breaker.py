"""The `breaker` gate, which stops calls to an upstream that keeps failing, on every replica at once.

A breaker opens after a set number of failures in a row. After each cooldown one call is let through as a
trial, and only the trial's success closes the breaker. If the trial's process dies, another call is tried.
"""

import math

from onceward.model.records import Event, KnownUpstream, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.replies import Reply
from onceward.model.snapshot import UPSTREAM, Snapshot
from onceward.policy.schema import Upstream
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates.gate import Attempt, Blocked, Gate
from onceward.rules.heartbeats import is_dead
from onceward.rules.identity.calls import Read

TRIAL_CHECKED_EVERY_S = 0.25


class BreakerGate(Gate):
    """Blocks every send to an upstream while its breaker is open, and counts the upstream's failures."""

    def applies_to_read(self, upstream: Upstream, read: Read | None) -> bool:
        return upstream.breaker is not None

    def check_send(
        self, snapshot: Snapshot, policy: ActivePolicy, upstream: str, workflow: Workflow | None
    ) -> Blocked | None:
        settings = policy.upstreams.get(upstream)
        if settings is None or settings.breaker is None:
            return None
        for_s = _open_for_s(snapshot, upstream_row(snapshot, upstream))
        return None if for_s is None else Blocked(_refusal(upstream, for_s), for_s, blocks_upstream=True)

    def on_send(self, attempt: Attempt) -> None:
        """An attempt that starts while the breaker is open is the trial."""
        snapshot, breaker = attempt.snapshot, attempt.upstream.breaker
        if breaker and (row := upstream_row(snapshot, attempt.upstream.name)).open_until is not None:
            row.trial_owner, row.trial_claim = attempt.claim
            row.trial_ends_at = snapshot.timer_now + attempt.timeout_s
            row.open_until = snapshot.timer_now + breaker.cooldown
            snapshot.put(row)

    def on_settle(self, attempt: Attempt, *, succeeded: bool, upstream_failed: bool) -> None:
        snapshot, breaker = attempt.snapshot, attempt.upstream.breaker
        if breaker is None:
            return
        row = upstream_row(snapshot, attempt.upstream.name)
        was_open = row.open_until is not None
        is_trial = (row.trial_owner, row.trial_claim) == attempt.claim
        # While the breaker is open, only the trial counts. And a success with no failures to reset changes
        # nothing.
        if (was_open and not is_trial) or not (upstream_failed or row.failures):
            return
        row.failures = row.failures + 1 if upstream_failed else 0
        row.trial_owner = row.trial_claim = row.trial_ends_at = None
        is_open = upstream_failed and (was_open or row.failures >= breaker.failures)
        row.open_until = snapshot.timer_now + breaker.cooldown if is_open else None
        snapshot.put(row)
        if is_open != was_open:
            state = "open" if is_open else "closed"
            snapshot.log(
                Event(row.id, snapshot.now, "onceward", "circuit", state, {"failures": row.failures})
            )


def upstream_row(snapshot: Snapshot, name: str) -> KnownUpstream:
    """The row in which replicas share an upstream's state. It is a new one if the ledger has none yet."""
    return snapshot.get(UPSTREAM, name) or KnownUpstream(id=name)


def is_failure(reply: Reply) -> bool:
    """Whether a reply counts against the breaker."""
    return reply.failure is not None or reply.response is None or reply.response.status >= 500


def view(snapshot: Snapshot, upstream: Upstream) -> dict[str, object]:
    """The breaker's state, as the APIs show it."""
    row = upstream_row(snapshot, upstream.name)
    for_s = _open_for_s(snapshot, row) if upstream.breaker else None
    if upstream.breaker is None or row.open_until is None:
        state = "closed"
    else:
        state = "half_open" if for_s is None or _has_trial_under_way(snapshot, row) else "open"
    return {
        "name": upstream.name,
        "state": state,
        "failures": row.failures,
        "retry_after": for_s and math.ceil(for_s),
    }


def _open_for_s(snapshot: Snapshot, row: KnownUpstream) -> float | None:
    """How long the breaker keeps calls out, or None if a call may go now."""
    if row.open_until is None:
        return None
    if snapshot.timer_now < row.open_until:
        return row.open_until - snapshot.timer_now
    return TRIAL_CHECKED_EVERY_S if _has_trial_under_way(snapshot, row) else None


def _has_trial_under_way(snapshot: Snapshot, row: KnownUpstream) -> bool:
    if row.trial_owner is None or snapshot.timer_now >= (row.trial_ends_at or 0):
        return False
    return not is_dead(snapshot, row.trial_owner)


def _refusal(upstream: str, for_s: float) -> Refusal:
    return Refusal(
        Code.CIRCUIT_OPEN,
        f"Nothing was sent: {upstream} has been failing, so its breaker is open. Calls are let through "
        f"again once a trial succeeds, in {max(1, round(for_s))} s at the earliest. Do other work meanwhile.",
        retry_after_s=for_s,
    )
