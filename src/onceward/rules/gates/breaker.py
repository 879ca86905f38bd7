"""`breaker`: stops calls to an upstream that keeps failing, on every replica at once.

It opens after so many failures in a row. After each cooldown one call goes as a trial, and only the
trial's result closes it again. A trial whose process dies is given to another call.
"""

import math

from onceward.model.records import Claim, Event, KnownUpstream
from onceward.model.refusals import Code, Refusal
from onceward.model.replies import Reply
from onceward.model.snapshot import UPSTREAM, Snapshot
from onceward.policy.schema import Upstream
from onceward.rules.heartbeats import is_dead

TRIAL_CHECKED_EVERY_S = 0.25


def shared(snapshot: Snapshot, name: str) -> KnownUpstream:
    return snapshot.get(UPSTREAM, name) or KnownUpstream(id=name)


def shut_for_s(snapshot: Snapshot, upstream: Upstream) -> float | None:
    """How long calls must keep away. None if one may go now."""
    if upstream.breaker is None:
        return None
    known = shared(snapshot, upstream.name)
    if known.open_until is None:
        return None
    if snapshot.timer_now < known.open_until:
        return known.open_until - snapshot.timer_now
    return TRIAL_CHECKED_EVERY_S if _is_on_trial(snapshot, known) else None


def view(snapshot: Snapshot, upstream: Upstream) -> dict[str, object]:
    known, for_s = shared(snapshot, upstream.name), shut_for_s(snapshot, upstream)
    if upstream.breaker is None or known.open_until is None:
        state = "closed"
    else:
        state = "half_open" if for_s is None or _is_on_trial(snapshot, known) else "open"
    return {
        "name": upstream.name,
        "state": state,
        "failures": known.failures,
        "retry_after": for_s and math.ceil(for_s),
    }


def let_through(snapshot: Snapshot, upstream: Upstream, claim: Claim, timeout_s: float) -> None:
    """For a call that may go: if the breaker is open, it is the trial."""
    if upstream.breaker and (known := shared(snapshot, upstream.name)).open_until is not None:
        known.trial_owner, known.trial_claim = claim
        known.trial_ends_at = snapshot.timer_now + timeout_s
        known.open_until = snapshot.timer_now + upstream.breaker.cooldown
        snapshot.put(known)


def is_failure(reply: Reply) -> bool:
    return reply.failure is not None or reply.response is None or reply.response.status >= 500


def record(snapshot: Snapshot, upstream: Upstream, claim: Claim, *, failed: bool) -> None:
    if upstream.breaker is None:
        return
    known = shared(snapshot, upstream.name)
    was_open = known.open_until is not None
    if (was_open and (known.trial_owner, known.trial_claim) != claim) or not (failed or known.failures):
        return
    known.failures = known.failures + 1 if failed else 0
    known.trial_owner = known.trial_claim = known.trial_ends_at = None
    is_open = failed and (was_open or known.failures >= upstream.breaker.failures)
    known.open_until = snapshot.timer_now + upstream.breaker.cooldown if is_open else None
    snapshot.put(known)
    if is_open != was_open:
        changed_to = "open" if is_open else "closed"
        snapshot.log(
            Event(known.id, snapshot.now, "onceward", "circuit", changed_to, {"failures": known.failures})
        )


def refusal(upstream: str, for_s: float) -> Refusal:
    return Refusal(
        Code.CIRCUIT_OPEN,
        f"Nothing was sent: {upstream} has been failing, so its breaker is open. Calls are let through "
        f"again once a trial succeeds, in {max(1, round(for_s))} s at the earliest. Do other work meanwhile.",
        retry_after_s=for_s,
    )


def _is_on_trial(snapshot: Snapshot, known: KnownUpstream) -> bool:
    if known.trial_owner is None or snapshot.timer_now >= (known.trial_ends_at or 0):
        return False
    return not is_dead(snapshot, known.trial_owner)
