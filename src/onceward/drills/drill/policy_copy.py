"""Adapts a user's policy for a drill.

`load_for_drill` loads the policy without its tokens and webhooks. `copy_behind_relay` then makes the copy
that the drill's proxy runs on, which sends every request through the relay.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from onceward.policy.document import read_document
from onceward.policy.loading import load_document
from onceward.policy.schema import Policy
from onceward.policy.substitution import Substitution

OMITTED_SECTIONS = ("notify", "operators", "callers")
"""A drill sends no webhook, and it is the only caller and operator of its proxy."""

_REFERENCE = re.compile(r"\$\$\{|\$\{[^}]*\}")
"""Matches a `${…}` reference, or the escape `$${` that stands for a literal `${`."""


@dataclass(frozen=True, slots=True)
class PolicyCopy:
    """A policy that is ready to be given to the drill's proxy."""

    text: str = field(repr=False)
    """The policy as JSON, which is also valid YAML."""
    environment: dict[str, str] = field(repr=False)
    """The environment variables that the `${…}` references in `text` need."""
    mounts: dict[str, str]
    """For each upstream, the path at which the proxy serves it."""


def load_for_drill(path: Path, environ: Mapping[str, str]) -> Policy:
    """Load a policy without its `OMITTED_SECTIONS`, whose variables need not be set. Raises PolicyError."""
    document = read_document(path)
    if isinstance(document.written, dict):
        kept = {key: value for key, value in document.written.items() if key not in OMITTED_SECTIONS}
        document = replace(document, written=kept)
    return load_document(document, Substitution(environ, path.parent)).as_written


def copy_behind_relay(policy: Policy, relay_url_of: Callable[[str], str]) -> PolicyCopy:
    """Return a copy of the policy in which the URL of every upstream leads to the relay.

    The drill's proxy has another folder and environment, where a `${…}` might mean something else. So each
    reference is resolved here, and replaced by a new variable that holds its value.
    """
    environment: dict[str, str] = {}

    def replace_with_variable(reference: re.Match[str]) -> str:
        if reference[0] == "$${":
            return reference[0]
        name = f"DRILL_VALUE_{len(environment)}"
        environment[name] = policy.substitution.apply(reference[0], [])
        return f"${{{name}}}"

    def replace_references(value: object) -> object:
        if isinstance(value, dict):
            return {key: replace_references(item) for key, item in value.items()}
        if isinstance(value, list):
            return [replace_references(item) for item in value]
        return _REFERENCE.sub(replace_with_variable, value) if isinstance(value, str) else value

    written = policy.document.written
    # `command`, `tls` and `proxy` are dropped because the relay makes the real connection.
    # `was` is dropped because a drill's ledger is new, and holds nothing under an upstream's earlier name.
    upstreams = {
        name: {key: value for key, value in entry.items() if key not in ("command", "tls", "proxy", "was")}
        | {"url": relay_url_of(name), "protocol": policy.upstreams[name].protocol}
        for name, entry in written["upstreams"].items()
        if name in policy.servers
    }
    text = json.dumps(replace_references(written | {"upstreams": written["upstreams"] | upstreams}))
    return PolicyCopy(text, environment, {name: each.mount for name, each in policy.servers.items()})
