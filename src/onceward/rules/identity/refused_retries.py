"""What to say of the effect when a call is refused before the ledger has been read.

The call may be a retry: the policy can have changed since the first try was sent.
"""

from dataclasses import dataclass

from onceward.model.refusals import Refusal
from onceward.model.snapshot import WORKFLOW, Lookup, Snapshot
from onceward.model.states import LIVE, Effect, State
from onceward.policy.schema import Policy
from onceward.rules import wording
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Call
from onceward.rules.identity.keys import Names


@dataclass(frozen=True, slots=True)
class EarlierTryLookup:
    """Where the ledger would have an earlier try of a call."""

    lookups: list[Lookup]
    is_exact: bool
    """The lookups find that very call. Otherwise they find only its workflow."""

    def correct_effect(self, refusal: Refusal, snapshot: Snapshot) -> Refusal:
        found = [row for lookup in self.lookups for row in snapshot.find(*lookup)]
        if not self.is_exact:
            return with_unknown_effect(refusal) if any(each.operations for each in found) else refusal
        live = [op for op in found if op.state in LIVE and not op.record_only]
        latest = max(live, key=lambda op: op.state is State.SUCCEEDED, default=None)
        return wording.about_earlier_call(refusal, latest) if latest else refusal


def lookup_for_earlier_try(policy: Policy, names: Names, call: Call | None) -> EarlierTryLookup | None:
    """`call` is None where the request could not be routed or read. None if there is nowhere to look."""
    try:
        if call:
            return EarlierTryLookup(_lookups_for(call, names), is_exact=True)
    except Refusal:  # Its arguments are past a limit.
        pass
    routes = (route for each in policy.upstreams.values() for route in (each.defaults, *each.routes.values()))
    if any(route.key.scope == "global" for route in routes):
        return None
    return EarlierTryLookup([(WORKFLOW, keys.workflow_id_for_call(names, fingerprint=""))], is_exact=False)


def with_unknown_effect(refusal: Refusal) -> Refusal:
    """For a call that cannot be looked up."""
    is_unchecked = refusal.effect is Effect.NONE and not refusal.operation
    return wording.maybe_a_retry(refusal) if is_unchecked else refusal


def _lookups_for(call: Call, names: Names) -> list[Lookup]:
    # A call with no names is identified as it would be under `scope: global`, which needs none.
    scope = "workflow" if names.workflow or names.step else "global"
    loosened = {"intent": None, "require_workflow": False, "scope": scope}
    lookups: list[Lookup] = []
    for route in (call.location.upstream.defaults, *call.location.routes):
        for identity in call.identities(names, route.key.model_copy(update=loosened)):
            lookups += identity.lookups
    return lookups
