"""The policy that a running engine serves, with the lookups that the rules need."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from hashlib import sha256

from onceward.model.records import Operation
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.policy.loading.pinning import PinnedDefinition, read_pinned
from onceward.policy.router import Location, Router
from onceward.policy.schema import Policy, Receiver


class ActivePolicy(Policy):
    @classmethod
    def of(cls, policy: Policy) -> "ActivePolicy":
        return cls.model_construct(**{name: getattr(policy, name) for name in Policy.model_fields})

    @cached_property
    def router(self) -> Router:
        return Router(self)

    @cached_property
    def locate(self) -> Callable[[str, str], Location]:
        """Finds the upstream for a method and a path, and remembers recent answers."""
        return lru_cache(maxsize=256)(self.router.locate)

    @cached_property
    def receivers(self) -> dict[str, Receiver]:
        """The receivers in `notify`, by the name that a webhook has as its `upstream`."""
        return {receiver.name: receiver for receiver in self.notify}

    @cached_property
    def new_origins(self) -> dict[str, str] | None:
        """The origin of each upstream that has moved since the ledger first served it."""
        return {
            name: upstream.origin
            for name, upstream in self.upstreams.items()
            if self.first_origins.get(name, upstream.origin) != upstream.origin
        } or None

    @cached_property
    def _pinned_by_id(self) -> dict[str, PinnedDefinition]:
        return {}

    def can_reach(self, upstream: str) -> bool:
        """False if only another replica knows this upstream, as can happen during a rollout."""
        return upstream in self.upstreams or upstream in self.receivers

    def former_origin(self, op: Operation, upstream: str) -> str | None:
        """The upstream's origin when the operation was recorded, if the upstream is another API now."""
        then = (op.origins or {}).get(upstream) or self.first_origins.get(upstream)
        today = self.upstreams.get(upstream)
        return then if then and today and then not in today.origins else None

    def why_not_to_reach(self, op: Operation, upstream: str) -> str | None:
        """A clause that says why no probe, resend or undo of the operation may go to this upstream."""
        if (then := self.former_origin(op, upstream)) is None:
            return None
        today = self.upstreams[upstream]
        return (
            f"`{today.shown_name}` was at {then} when this call was recorded, and is now at {today.origin}. "
            f"If those are one API, give it `was_at: [{then}]`"
        )

    def pinned(self, snapshot: Snapshot, op: Operation) -> PinnedDefinition | None:
        """The probe, undo and confirm that the operation's route had when the operation was recorded.

        Raises `PolicyError` if they need a variable or an upstream that is gone.
        """
        if op.definition is None:
            return None
        if op.definition not in self._pinned_by_id:
            text = snapshot.one(PAYLOAD, op.definition).data.decode()
            self._pinned_by_id[op.definition] = read_pinned(text, self)
        return self._pinned_by_id[op.definition]


@lru_cache(maxsize=1024)
def definition_id(pinned: str) -> str:
    """The id of the payload that holds a route's pinned follow-up calls."""
    return f"definition/{sha256(pinned.encode()).hexdigest()[:32]}"
