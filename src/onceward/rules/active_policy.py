"""The policy as the rules consult it: today's routes, and the follow-up calls that operations keep."""

from functools import lru_cache
from hashlib import sha256

from onceward.model.records import Operation
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.policy.matching import Router
from onceward.policy.pinning import Pinned, read_pinned
from onceward.policy.schema import Policy


class ActivePolicy:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.limits = policy.limits
        self.new_origins = {
            name: upstream.origin
            for name, upstream in policy.upstreams.items()
            if policy.first_origins.get(name, upstream.origin) != upstream.origin
        } or None
        """What an operation keeps as its `origins`."""
        self.router = Router(policy)
        self.locate = lru_cache(maxsize=256)(self.router.locate)
        self.receivers = {receiver.name: receiver for receiver in policy.notify}
        self._definitions: dict[str, Pinned] = {}

    def can_reach(self, upstream: str) -> bool:
        """During a rollout, another replica may know an upstream that this one does not."""
        return upstream in self.policy.upstreams or upstream in self.receivers

    def other_origin(self, op: Operation, upstream: str) -> str | None:
        """Where an upstream was when the operation was recorded, if that is not the API that it is now."""
        then = (op.origins or {}).get(upstream) or self.policy.first_origins.get(upstream)
        today = self.policy.upstreams.get(upstream)
        return then if then and today and then not in today.origins else None

    def why_not_to_reach(self, op: Operation, upstream: str) -> str | None:
        """A clause that says why no probe, resend or undo of the operation may go to this upstream."""
        if (then := self.other_origin(op, upstream)) is None:
            return None
        today = self.policy.upstreams[upstream]
        return (
            f"`{today.shown_name}` was at {then} when this call was recorded, and is now at {today.origin}. "
            f"If those are one API, give it `was_at: [{then}]`"
        )

    def pinned(self, ledger: Snapshot, op: Operation) -> Pinned | None:
        """Raises `PolicyError` if they need a variable or an upstream that is gone."""
        if op.definition is None:
            return None
        if op.definition not in self._definitions:
            text = ledger.one(PAYLOAD, op.definition).data.decode()
            self._definitions[op.definition] = read_pinned(text, self.policy)
        return self._definitions[op.definition]


@lru_cache(maxsize=1024)
def definition_id(pinned: str) -> str:
    return f"definition/{sha256(pinned.encode()).hexdigest()[:32]}"
