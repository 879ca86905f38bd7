"""Pins part of a route to each operation: its probe, undo, confirm and `redact`.

An operation keeps the ones that it was recorded under, however the policy changes later. They are stored in
the ledger as the file wrote them, with `${…}` still in place, so that no secret is stored.
"""

import json
from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any

from onceward.policy import paths
from onceward.policy.document import YamlDocument
from onceward.policy.problems import PolicyError, Problem
from onceward.policy.schema import Confirm, KeyRules, Policy, Probe
from onceward.policy.schema.routes import MatchPattern, StampOrField, calls_in, probe_identifies_effect
from onceward.policy.schema.validation import validate
from onceward.policy.schema.values import FieldName, Section
from onceward.policy.schema.workflows import UndoOrNotNeeded

_SOURCE_NAME = "the operation's recorded definition"
"""What an error names in place of a file."""


class PinnedDefinition(Section):
    """The part of a route that is stored with an operation, read back and compiled."""

    match: MatchPattern | None = None
    key: KeyRules
    stamp: StampOrField | None = None
    probe: Probe | None = None
    undo: UndoOrNotNeeded | None = None
    confirm: Confirm | None = None
    redact: tuple[FieldName, ...] = ()

    @property
    def identifies(self) -> bool:
        """False if the probe might find someone else's effect. True if it cannot, or if there is no probe."""
        return self.probe is None or probe_identifies_effect(self.probe, self.key)

    def params(self, path: str) -> dict[str, str]:
        """Return the parameters that the pinned `match` takes from a normalised path (`Location.path`)."""
        return (self.match.params(paths.split(path.encode())) if self.match else None) or {}


def pinned_text(written: dict[str, Any]) -> str | None:
    """Return the canonical JSON to store for a route, or None if the route has nothing to pin.

    `written` is the route as the file has it, with its defaults merged in. Ledgers store and hash this text,
    so it must not change by one byte.
    """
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
    """Return just the `redact` of a stored definition.

    This works even when `read_pinned` fails because a variable or an upstream is gone.
    """
    return tuple(map(str, json.loads(definition).get("redact", ())))


def read_pinned(text: str, policy: Policy) -> PinnedDefinition:
    """Compile a stored definition.

    Raises `PolicyError` if it needs a variable or an upstream that is gone.
    """
    try:
        document = YamlDocument(_SOURCE_NAME, json.loads(text))
    except ValueError:
        raise PolicyError(
            [Problem(_SOURCE_NAME, None, "it is not JSON; resolve the operation by hand")]
        ) from None
    pinned = validate(PinnedDefinition, document, policy.substitution)
    if policy.renamed_upstreams:
        # A stored `upstream: ${NAME}` is filled in afresh, so it may give an upstream's new name.
        document = YamlDocument(
            _SOURCE_NAME, with_recorded_upstreams(document.written, pinned, policy.renamed_upstreams)
        )
        pinned = validate(PinnedDefinition, document, policy.substitution)
    document.refuse(
        ((*place, "upstream"), "the policy no longer has this upstream; put it back")
        for place, call in calls_in(pinned)
        if call.upstream not in (None, *policy.upstreams)
    )
    return pinned


def with_recorded_upstreams(
    written: dict[str, Any], read: Section, recorded: Mapping[str, str]
) -> dict[str, Any]:
    """Return a copy of `written` in which each follow-up call names its `upstream` as the ledger does.

    `read` is the parsed form of `written`, and `recorded` maps new names to the ledger's.
    """
    changed = deepcopy(written)
    for place, call in calls_in(read):
        if call.upstream and call.upstream in recorded:
            target: Any = changed
            for key in place:
                target = target[key]
            target["upstream"] = recorded[call.upstream]
    return changed
