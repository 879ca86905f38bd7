"""The policy as a drill uses it: with no tokens or webhooks, and with its upstreams behind the relay."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from onceward.policy.document import read_document
from onceward.policy.loading import load_document
from onceward.policy.schema import Policy
from onceward.policy.substitution import Substitution

LEFT_OUT = ("notify", "operators", "callers")
"""A drill sends no webhook, and is its proxy's only caller and operator."""

_REFERENCE = re.compile(r"\$\$\{|\$\{[^}]*\}")


@dataclass(frozen=True, slots=True)
class PolicyCopy:
    text: str = field(repr=False)
    environment: dict[str, str] = field(repr=False)
    """The values of its `${…}`."""
    mounts: dict[str, str]


def load_for_drill(path: Path, environ: Mapping[str, str]) -> Policy:
    """Raises PolicyError. What is left out is not even read, so its variables need not be set."""
    document = read_document(path)
    if isinstance(document.written, dict):
        kept = {key: value for key, value in document.written.items() if key not in LEFT_OUT}
        document = replace(document, written=kept)
    return load_document(document, Substitution(environ, path.parent)).as_written


def copy_behind_relay(policy: Policy, relay_url_of: Callable[[str], str]) -> PolicyCopy:
    """Each `${…}` becomes a variable of its own, which means the same in any folder and environment."""
    environment: dict[str, str] = {}

    def rename(reference: re.Match[str]) -> str:
        if reference[0] == "$${":
            return reference[0]
        name = f"DRILL_VALUE_{len(environment)}"
        environment[name] = policy.substitution.apply(reference[0], [])
        return f"${{{name}}}"

    def copy(value: object) -> object:
        if isinstance(value, dict):
            return {key: copy(item) for key, item in value.items()}
        if isinstance(value, list):
            return [copy(item) for item in value]
        return _REFERENCE.sub(rename, value) if isinstance(value, str) else value

    written = policy.document.written
    # The relay is reached directly, and it is the relay that goes through `tls` and `proxy`.
    # A drill's ledger is new, so it has no earlier name to keep.
    upstreams = {
        name: {key: value for key, value in entry.items() if key not in ("tls", "proxy", "was")}
        | {"url": relay_url_of(name)}
        for name, entry in written["upstreams"].items()
    }
    text = json.dumps(copy(written | {"upstreams": upstreams}))
    return PolicyCopy(text, environment, {name: each.mount for name, each in policy.upstreams.items()})
