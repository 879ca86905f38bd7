"""Builds the policies of `onceward run` and of `embedded`, which share their ledger with other programs.

That of `run` has a file's upstreams, and one for each other host that is guarded.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlsplit

from onceward.policy.document import YamlDocument, read_document
from onceward.policy.loading.loader import (
    WRAPPER_TIMEOUT,
    load_document,
    load_policy,
    policy_for_functions,
    policy_for_url,
    refuse_if_not_for_sharing,
)
from onceward.policy.presets import PresetName, read_preset
from onceward.policy.problems import Finding
from onceward.policy.router import base_path_of
from onceward.policy.schema import Policy, Upstream
from onceward.policy.schema.upstreams import origin_of
from onceward.policy.substitution import Substitution

ORIGINS_WITH_RULES_VARIABLE = "ONCEWARD_RUN_POLICY_ORIGINS"
"""Lists the origins in the policy of an outer launch. Default rules must not replace that policy."""

_Written = dict[str, Any]


def policy_for_launch(path: Path | None, urls: Sequence[str], environ: Mapping[str, str]) -> Policy:
    """Return the policy that guards the hosts of a file, of `urls` and of the presets. Raises `PolicyError`.

    Every call to a guarded host has an upstream: a host whose upstreams all have a base path gets one more,
    with default rules.
    """
    left_alone = frozenset(environ.get(ORIGINS_WITH_RULES_VARIABLE, "").split())
    substitution = Substitution(environ, path.parent if path else Path())
    document = YamlDocument("--upstream", {"version": 1, "upstreams": {}})
    own: list[Upstream] = []
    if path:
        document = read_document(path)
        as_written = load_document(document, substitution).as_written
        own = [each for each in as_written.upstreams.values() if each.url]
        refuse_if_not_for_sharing(document)
        document.refuse(_shared_urls(own))
    upstreams: _Written = dict(document.written["upstreams"])
    for each in own:
        # The command calls the real URLs, and knows nothing of Onceward.
        upstreams[each.name] = {"forward_prefer": True} | upstreams[each.name] | {"rewrite_urls": False}

    taken = {*upstreams, *(each.was for each in own)}

    def add(name: str, settings: _Written) -> None:
        while name in taken:
            name += "_"
        # A mount is never used here, but must differ from the file's.
        upstreams[name] = settings | {"mount": f"/_run/{name}", "forward_prefer": True, "rewrite_urls": False}

    bases = {(each.origin, base_path_of(each.url)) for each in own}
    with_rules = left_alone.union(origin for origin, _ in bases)
    for name in get_args(PresetName):
        url = read_preset(name)["url"]
        if origin_of(url) not in with_rules:
            add(name, {"preset": name})
            bases.add((origin_of(url), base_path_of(url)))
    for origin in sorted({origin for origin, _ in bases} | set(map(_origin_in_option, urls)) - left_alone):
        if (origin, ()) not in bases:
            beside: _Written = next((upstreams[each.name] for each in own if each.origin == origin), {})
            add(_name_for(origin), _whole_host(origin, beside))

    document = replace(document, written=document.written | {"upstreams": upstreams})
    policy = load_document(document, substitution)
    return policy.model_copy(
        update={
            "launch": _account_hash(path, own),
            "origins_with_rules": with_rules,
            "upstreams_by_origin": _upstreams_by_origin(policy),
        }
    )


def policy_for_embedding(path: Path | None, environ: Mapping[str, str], *, has_own_ledger: bool) -> Policy:
    """Return the policy of `embedded`. Raises `PolicyError`.

    A ledger that the program has named is that of one deployment, whose policy may move or be copied.
    """
    policy = load_policy(path, environ) if path else policy_for_functions()
    refuse_if_not_for_sharing(policy.document)
    launch = "" if has_own_ledger else _account_hash(path, list(policy.as_written.servers.values()))
    return policy.model_copy(update={"launch": launch, "upstreams_by_origin": _upstreams_by_origin(policy)})


def _upstreams_by_origin(policy: Policy) -> dict[str, dict[str, str]]:
    """A base path is hashed, since it may hold a token."""
    found: dict[str, dict[str, str]] = {}
    for each in policy.upstreams.values():
        if each.url:
            path_hash = sha256("/".join(base_path_of(each.url)).encode()).hexdigest()[:8]
            found.setdefault(each.origin, {})[each.name] = path_hash
    return found


def _shared_urls(upstreams: list[Upstream]) -> Iterator[Finding]:
    first: dict[object, str] = {}
    for each in upstreams:
        if (owner := first.setdefault((each.origin, base_path_of(each.url)), each.name)) != each.name:
            problem = f"`{owner}` has the same URL, and `onceward run` goes by the URL; keep only one"
            yield ("upstreams", each.name, "url"), problem


def _origin_in_option(url: str) -> str:
    policy = policy_for_url(url)
    if "*" in (origin := policy.upstreams["default"].origin):
        policy.document.refuse([((), "a `*` would match no host; give each host by itself")])
    return origin


def _whole_host(origin: str, beside: _Written) -> _Written:
    """Return the settings of a host's default upstream, which is reached like the one `beside` it."""
    url = re.sub(r"^(https:.*):443$|^(http:.*):80$", r"\1\2", origin)
    settings: _Written = {"url": url, "defaults": {"timeout": WRAPPER_TIMEOUT}, "proxy": beside.get("proxy")}
    authorities = (beside.get("tls") or {}).get("ca")
    return settings | {"tls": {"ca": authorities}} if authorities else settings


def _name_for(origin: str) -> str:
    """The hash tells apart the schemes and ports of one host, and hosts that differ only in punctuation."""
    host = re.sub(r"[^a-z0-9]+", "-", urlsplit(origin).hostname or "").strip("-")[:50]
    return f"{host or 'host'}-{sha256(origin.encode()).hexdigest()[:8]}"


def _account_hash(path: Path | None, upstreams: list[Upstream]) -> str:
    """Hash the policy's path and credentials, so that no launch sends another's write to its own account."""
    held = sorted(
        (each.was or each.name, sorted(each.headers.items()), each.query)
        for each in upstreams
        if each.holds_credential or each.query
    )
    return sha256(json.dumps([path and str(path.resolve()), held]).encode()).hexdigest()[:12]
