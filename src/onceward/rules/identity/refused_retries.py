"""Corrects the `effect` of a refusal that was made before the ledger was read.

The policy may have changed since a call was first sent, so a call that it refuses may be the retry of one
that succeeded. Such a caller must not be told that nothing happened. `lookup_for_earlier_try` says which rows
to read, and `EarlierTryLookup.correct_effect` amends the refusal from them.
"""

from dataclasses import dataclass

from onceward.model.records import Operation, Pointer
from onceward.model.refusals import Refusal
from onceward.model.snapshot import OPERATION, WORKFLOW, Lookup, Snapshot
from onceward.model.states import LIVE, Effect, State
from onceward.policy.schema import Policy
from onceward.rules import wording
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Call
from onceward.rules.identity.keys import Names
from onceward.rules.identity.matching import find_standing
from onceward.rules.identity.writes import lookups_for_earlier_try


@dataclass(frozen=True, slots=True)
class EarlierTryLookup:
    """The places in the ledger where an earlier try of a call would be."""

    lookups: list[Lookup]
    is_exact: bool
    """The lookups find that very call. If this is false, they find only its workflow."""

    def correct_effect(self, refusal: Refusal, snapshot: Snapshot) -> Refusal:
        """Return the refusal with the effect of the earlier try, or unchanged if there was none."""
        found = [row for lookup in self.lookups for row in snapshot.find(*lookup)]
        if not self.is_exact:
            return with_unknown_effect(refusal) if any(each.operations for each in found) else refusal
        # A pointer leads to the operation that the call's own key names, and a repeat to those before it.
        more = [row.operation if isinstance(row, Pointer) else row.repeats for row in found]
        found += [find_standing(snapshot, snapshot.get(OPERATION, each)) for each in more if each]
        live = [op for op in found if isinstance(op, Operation) and op.state in LIVE and not op.record_only]
        earlier = max(live, key=lambda op: op.state is State.SUCCEEDED, default=None)
        return wording.about_earlier_call(refusal, earlier) if earlier else refusal


def lookup_for_earlier_try(policy: Policy, names: Names, call: Call | None) -> EarlierTryLookup | None:
    """Work out where to look for an earlier try. `call` is None if it could not be routed or read.

    Without the call, only its workflow can be checked. Returns None if that would prove nothing, because
    under `scope: global` the earlier try may be in any workflow.
    """
    try:
        if call:
            return EarlierTryLookup(_lookups_for(call, names), is_exact=True)
    except Refusal:  # The call's arguments are over a limit, so it has no key.
        pass
    routes = (route for each in policy.upstreams.values() for route in (each.defaults, *each.routes.values()))
    if any(route.key.scope == "global" for route in routes):
        return None
    return EarlierTryLookup([(WORKFLOW, keys.workflow_id_for_call(names, fingerprint=""))], is_exact=False)


def with_unknown_effect(refusal: Refusal) -> Refusal:
    """Change a refusal's effect from `none` to `unknown`, for a call that cannot be looked up."""
    claims_no_effect = refusal.effect is Effect.NONE and not refusal.operation
    return wording.maybe_a_retry(refusal) if claims_no_effect else refusal


def _lookups_for(call: Call, names: Names) -> list[Lookup]:
    """Return the call's lookups under each route that may apply, ignoring settings that could refuse it."""
    # A call with no names is identified as it would be under `scope: global`, which needs none.
    scope = "workflow" if names.workflow or names.step else "global"
    relaxed = {"intent": None, "require_workflow": False, "scope": scope}
    lookups: list[Lookup] = []
    for route in (call.location.upstream.defaults, *call.location.routes):
        lookups += lookups_for_earlier_try(call, names, route, route.key.model_copy(update=relaxed))
    return lookups
