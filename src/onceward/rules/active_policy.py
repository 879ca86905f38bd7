"""The policy that a running engine serves, with the lookups that the rules need.

The ledger outlives any one policy. So this also relates a recorded operation to today's policy: whether its
upstream has moved, and which follow-up calls it was recorded with.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from hashlib import sha256

from onceward.model.records import FUNCTIONS, Operation
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.policy.loading.loader import default_functions
from onceward.policy.loading.pinning import PinnedDefinition, read_pinned
from onceward.policy.router import Location, Router
from onceward.policy.schema import Policy, Receiver
from onceward.policy.schema.upstreams import FUNCTIONS_ORIGIN
from onceward.rules.identity.kept_credentials import KeptCredentials


class ActivePolicy(Policy):
    """A `Policy` with a router and caches."""

    @classmethod
    def of(cls, policy: Policy) -> "ActivePolicy":
        """Wrap a loaded policy, without validating it again. Functions need no entry in the file."""
        fields = {name: getattr(policy, name) for name in Policy.model_fields}
        if policy.upstreams and FUNCTIONS not in policy.upstreams:
            fields["upstreams"] = policy.upstreams | {FUNCTIONS: default_functions()}
        return cls.model_construct(**fields)

    @property
    def is_absent(self) -> bool:
        """Whether this stands in for a policy, in a command that has only the ledger."""
        return not self.upstreams

    @cached_property
    def router(self) -> Router:
        return Router(self)

    @cached_property
    def locate(self) -> Callable[[str, str], Location]:
        """A function that finds the upstream for a method and a path, and remembers recent answers."""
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
            for name, upstream in self.servers.items()
            if self.first_origins.get(name, upstream.origin) != upstream.origin
        } or None

    @cached_property
    def kept_credentials(self) -> KeptCredentials:
        """Only the door of `onceward run` adds to these."""
        return KeptCredentials()

    @cached_property
    def _pinned_by_id(self) -> dict[str, PinnedDefinition]:
        return {}

    def can_reach(self, upstream: str) -> bool:
        """Whether this policy has the upstream or receiver. During a rollout, only another replica's may."""
        return upstream in self.upstreams or upstream in self.receivers

    def leaves_to_others(self, upstream: str) -> bool:
        """Whether this policy shares its ledger with others, one of which has to send to the upstream.

        It starts no command but one that it wraps, since it lacks the environment that a client would give.
        """
        if not self.shares_ledger or self.wrapped == upstream:
            return False
        return not self.can_reach(upstream) or (
            upstream in self.upstreams and bool(self.upstreams[upstream].command)
        )

    def former_origin(self, op: Operation, upstream: str) -> str | None:
        """Return the upstream's origin when the operation was recorded, if it is another API today.

        Returns None if the origin is unchanged, or if `was_at` declares the two to be one API.
        """
        former = (op.origins or {}).get(upstream) or self.first_origins.get(upstream)
        if op.is_function and upstream == op.upstream:
            former = FUNCTIONS_ORIGIN
        current = self.upstreams.get(upstream)
        return former if former and current and former not in current.origins else None

    def why_not_to_reach(self, op: Operation, upstream: str) -> str | None:
        """If this process may send no probe, resend or undo there, return a clause that says why."""
        if upstream == op.upstream and self.is_another_launch(op):
            return "it was made with another command line, folder or policy, which alone may deal with it"
        if self.lacks_credentials(op):
            return "only a launch of `onceward run` had its credentials, and no such launch is running"
        return self.how_origin_moved(op, upstream)

    def is_another_launch(self, op: Operation) -> bool:
        return op.launch not in (None, self.launch)

    def lacks_credentials(self, op: Operation) -> bool:
        """Whether a launch kept the operation's credentials, and this process does not have them."""
        return op.credentials_kept and not self.kept_credentials.of(op)

    def how_origin_moved(self, op: Operation, upstream: str) -> str | None:
        """If the upstream has moved since the operation was recorded, return a clause that says so."""
        if (former := self.former_origin(op, upstream)) is None:
            return None
        current = self.upstreams[upstream]
        return (
            f"`{current.shown_name}` was at {former} when this call was recorded, "
            f"and is now at {current.origin}. If those are one API, give it `was_at: [{former}]`"
        )

    def pinned(self, snapshot: Snapshot, op: Operation) -> PinnedDefinition | None:
        """Return the probe, undo and confirm that the route had when the operation was recorded.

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
    """Return the id of the payload that holds a route's pinned follow-up calls. Equal texts share one."""
    return f"definition/{sha256(pinned.encode()).hexdigest()[:32]}"
