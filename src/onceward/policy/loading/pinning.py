"""An operation keeps the follow-up calls and the `redact` that it was recorded under, whatever comes later.

They are kept as the file wrote them, with `${…}` still in place, so that no secret reaches the ledger.
"""

import json
from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any

from onceward.policy import paths
from onceward.policy.document import Document
from onceward.policy.problems import PolicyError, Problem
from onceward.policy.schema import Confirm, KeyRules, Policy, Probe
from onceward.policy.schema.routes import MatchPattern, StampOrField, calls_in, identifies
from onceward.policy.schema.validation import validate
from onceward.policy.schema.values import FieldName, Section
from onceward.policy.schema.workflows import UndoOrNotNeeded

_ORIGIN = "the operation's recorded definition"


class Pinned(Section):
    match: MatchPattern | None = None
    key: KeyRules
    stamp: StampOrField | None = None
    probe: Probe | None = None
    undo: UndoOrNotNeeded | None = None
    confirm: Confirm | None = None
    redact: tuple[FieldName, ...] = ()

    @property
    def identifies(self) -> bool:
        """False only where a probe may find someone else's effect."""
        return self.probe is None or identifies(self.probe, self.key)

    def params(self, path: str) -> dict[str, str]:
        """The parameters of a `Location.path`."""
        return (self.match.params(paths.split(path.encode())) if self.match else None) or {}


def pin(written: dict[str, Any]) -> str | None:
    """Canonical JSON for a route as it was written, with its defaults merged in."""
    calls = {name: written[name] for name in ("probe", "undo", "confirm") if written.get(name) is not None}
    if written.get("redact"):
        calls["redact"] = written["redact"]
    if not calls:
        return None
    kept = calls | {name: written.get(name) for name in ("match", "stamp")}
    kept["key"] = {"intent": (written.get("key") or {}).get("intent")}
    return json.dumps(kept, sort_keys=True, separators=(",", ":"))


@lru_cache(maxsize=256)
def pinned_redactions(definition: bytes) -> tuple[str, ...]:
    """These hold even where the rest can no longer be read, for want of a variable or an upstream."""
    return tuple(map(str, json.loads(definition).get("redact", ())))


def read_pinned(text: str, policy: Policy) -> Pinned:
    try:
        document = Document(_ORIGIN, json.loads(text))
    except ValueError:
        raise PolicyError([Problem(_ORIGIN, None, "it is not JSON; resolve the operation by hand")]) from None
    pinned = validate(Pinned, document, policy.substitution)
    if policy.renamed_upstreams:  # An `upstream: ${NAME}` may give the new name by now.
        document = Document(
            _ORIGIN, with_recorded_upstreams(document.written, pinned, policy.renamed_upstreams)
        )
        pinned = validate(Pinned, document, policy.substitution)
    document.refuse(
        ((*place, "upstream"), "the policy no longer has this upstream; put it back")
        for place, call in calls_in(pinned)
        if call.upstream not in (None, *policy.upstreams)
    )
    return pinned


def with_recorded_upstreams(
    written: dict[str, Any], read: Section, recorded: Mapping[str, str]
) -> dict[str, Any]:
    """`written`, with each follow-up call's `upstream` as the ledger knows it. `read` is its parsed form."""
    changed = deepcopy(written)
    for place, call in calls_in(read):
        if call.upstream and call.upstream in recorded:
            target: Any = changed
            for key in place:
                target = target[key]
            target["upstream"] = recorded[call.upstream]
    return changed
