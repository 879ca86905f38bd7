"""Builds a `Policy` from a file.

The steps are: read the YAML, merge in presets, fill in `${…}`, validate each key, merge each upstream's
defaults into its routes, and check the whole for contradictions. Last, upstreams and callers that have a
`was` are given the names that the ledger knows them by.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from onceward.model.records import FUNCTIONS
from onceward.policy.checks.contradictions import find_contradictions
from onceward.policy.checks.renaming import split_budgets
from onceward.policy.document import YamlDocument, read_document
from onceward.policy.loading.overrides import with_presets
from onceward.policy.loading.pinning import pinned_text, with_recorded_upstreams
from onceward.policy.problems import suggest
from onceward.policy.schema import Policy, PolicyEntry, Route, Upstream
from onceward.policy.schema.routes import MERGED_SETTINGS, SETTINGS_BY_KIND
from onceward.policy.schema.validation import validate
from onceward.policy.substitution import Substitution

WRAPPER_TIMEOUT = "30m"
"""The default `timeout` in a wrapper, whose tools may run a build or wait for a person. A host that
`onceward run` guards with the default rules has it too.

A server that has died is noticed at once there. A short limit would only make a slow write `unknown`, and let
a probe have it sent again while the server is still at work.
"""
_NOT_FOR_SHARING = {
    "callers": "a wrapped, launched or embedding program has no token to present; remove this",
    "retention": "this would prune other programs' calls too; remove it, and run `onceward ledger prune`",
}


def load_policy(path: Path, environ: Mapping[str, str]) -> Policy:
    """Load a policy file. Raises `PolicyError` with everything that is wrong in it."""
    return load_document(read_document(path), Substitution(environ, path.parent))


def policy_for_url(url: str) -> Policy:
    """Return the policy of `serve --upstream URL`: one upstream, named `default`, mounted at the root."""
    written = {"version": 1, "upstreams": {"default": {"url": url.replace("${", "$${"), "mount": "/"}}}
    return load_document(YamlDocument("--upstream", written), Substitution({}, Path()))


def policy_for_functions() -> Policy:
    """Return the policy of a program that embeds Onceward and gives it none."""
    written = {"version": 1, "upstreams": {FUNCTIONS: {}}}
    return load_document(YamlDocument("embedded", written), Substitution({}, Path()))


@cache
def default_functions() -> Upstream:
    return policy_for_functions().upstreams[FUNCTIONS]


def policy_for_command(
    command: Sequence[str], launch: str, name: str, path: Path | None, environ: Mapping[str, str]
) -> Policy:
    """Return the policy of `onceward mcp`, in which the upstream with this name is the command.

    The command replaces any `command` or `url` that the file gives that upstream. Raises `PolicyError`.
    """
    if path:
        document = read_document(path)
    else:
        document = YamlDocument("--name", {"version": 1, "upstreams": {name: {"mount": "/"}}})
    upstreams = document.at(("upstreams",))
    if isinstance(upstreams, dict) and name not in upstreams:
        # A misspelt name must not leave the server without the policy's approvals and budgets.
        problem = f"`--name` must be one of these, and is `{name}`; {suggest(name, upstreams)}"
        document.refuse([(("upstreams",), problem)])
    if isinstance(upstreams, dict) and isinstance(upstreams[name], dict | None):
        escaped = [word.replace("${", "$${") for word in command]
        upstream = (upstreams[name] or {}) | {"url": None, "command": escaped}
        if isinstance(defaults := upstream.get("defaults") or {}, dict):
            upstream["defaults"] = {"timeout": WRAPPER_TIMEOUT} | defaults
        document = replace(document, written=document.written | {"upstreams": upstreams | {name: upstream}})
    policy = load_document(document, Substitution(environ, path.parent if path else Path()))
    refuse_if_not_for_sharing(document)
    return policy.model_copy(update={"wrapped": policy.recorded_upstream(name), "launch": launch})


def refuse_if_not_for_sharing(document: YamlDocument) -> None:
    """Raise `PolicyError` if a policy for `onceward mcp` or `run` has keys that only `serve` takes."""
    document.refuse(((key,), why) for key, why in _NOT_FOR_SHARING.items() if document.at((key,)))


def load_document(document: YamlDocument, substitution: Substitution) -> Policy:
    """Load a policy from YAML that has already been read. Raises `PolicyError`."""
    document = with_presets(document, substitution)
    entry = validate(PolicyEntry, document, substitution)
    document.refuse(
        (("upstreams", name), "say where calls go: add `url:`, or `command:` for an MCP server on stdio")
        for name, each in entry.upstreams.items()
        if not (each.url or each.command or name == FUNCTIONS)
    )
    members: dict[str, Any] = dict(
        entry,
        upstreams={
            name: _build_upstream(name, entry, document, substitution, {}) for name in entry.upstreams
        },
        renamed_upstreams={name: each.was for name, each in entry.upstreams.items() if each.was},
        renamed_callers={name: each.was for name, each in entry.callers.items() if each.was is not None},
        document=document,
        substitution=substitution,
    )
    policy = Policy.model_construct(**members)
    document.refuse(find_contradictions(policy))
    if policy.renamed_upstreams or policy.renamed_callers:
        return _under_recorded_names(policy, entry)
    return policy


def _under_recorded_names(policy: Policy, entry: PolicyEntry) -> Policy:
    """Build the policy again, with the ledger's name for each renamed upstream and caller.

    The checks run first, on the policy as it is written, so that their messages use the file's names.
    """
    upstreams = [
        _build_upstream(name, entry, policy.document, policy.substitution, policy.renamed_upstreams)
        for name in entry.upstreams
    ]
    callers = {
        policy.recorded_caller(name): each.model_copy(
            update={"upstreams": each.upstreams and tuple(map(policy.recorded_upstream, each.upstreams))}
        )
        for name, each in entry.callers.items()
    }
    renamed = policy.model_copy(
        update={
            "upstreams": {each.name: each for each in upstreams},
            "callers": callers,
            "before_renaming": policy,
        }
    )
    policy.document.refuse(split_budgets(renamed))
    return renamed


def _build_upstream(
    name: str,
    policy: PolicyEntry,
    document: YamlDocument,
    substitution: Substitution,
    recorded: dict[str, str],
) -> Upstream:
    """Build one upstream and its routes.

    `recorded` maps each renamed upstream to the ledger's name for it.
    """
    entry, written = policy.upstreams[name], document.written["upstreams"][name]
    defaults, recorded_name = written.get("defaults") or {}, recorded.get(name, name)

    def load_route(route_name: str | None, own: dict[str, Any]) -> Route:
        settings = _with_defaults(defaults, own)
        route = _build_route(route_name, settings, substitution)
        if recorded:
            route = _build_route(route_name, with_recorded_upstreams(settings, route, recorded), substitution)
        after = (_qualified_route_name(each, name, policy).partition(".") for each in route.after)
        names: dict[str, object] = {
            "after": tuple(recorded.get(upstream, upstream) + dot + rest for upstream, dot, rest in after)
        }
        if route.budget and not route.budget.name:
            # An unnamed budget is named for where it is written, so all routes that inherit one share it.
            owner = f"{recorded_name}.{route_name}" if "budget" in own else recorded_name
            names["budget"] = route.budget.model_copy(update={"name": owner})
        return route.model_copy(update=names)

    routes = {
        route_name: load_route(route_name, own) for route_name, own in (written.get("routes") or {}).items()
    }
    mount = f"/{name}" if entry.mount is None else entry.mount
    callers = {each.was: caller for caller, each in policy.callers.items() if each.was is not None}
    members: dict[str, Any] = dict(
        entry,
        name=recorded_name,
        shown_name=name,
        protocol="mcp" if entry.command else entry.protocol if entry.url else "function",
        shown_callers=callers,
        mount=mount,
        defaults=load_route(None, {}),
        routes=routes,
    )
    return Upstream.model_construct(**members)


def _qualified_route_name(route: str, own_upstream: str, policy: PolicyEntry) -> str:
    """Spell an entry of `after` as `UPSTREAM.ROUTE`.

    A route's name may have dots, so `a.b` may also be a route of the same upstream. An upstream's name has
    none.
    """
    upstream, _, rest = route.partition(".")
    if upstream in policy.upstreams and rest in policy.upstreams[upstream].routes:
        return route
    is_own = not rest or route in policy.upstreams[own_upstream].routes
    return f"{own_upstream}.{route}" if is_own else route


def _with_defaults(defaults: dict[str, Any], route: dict[str, Any]) -> dict[str, Any]:
    """Merge a route's written settings over its upstream's `defaults`."""
    merged = defaults | route
    for name in MERGED_SETTINGS:
        if defaults.get(name) and route.get(name) is not None:
            merged[name] = defaults[name] | route[name]
    return merged


def _build_route(name: str | None, written: dict[str, Any], substitution: Substitution) -> Route:
    """Build a route from its merged settings, less those that its kind does not take.

    Each setting has been validated where it was written, so nothing here can fail.
    """
    filled = substitution.apply(written, [])
    kind = Route.model_validate({key: filled.get(key) for key in ("match", "tool", "kind")}).fixed_kind
    kept = SETTINGS_BY_KIND[kind].intersection(written) if kind else written.keys()
    pinned = pinned_text({key: written[key] for key in kept} | {"redact": filled.get("redact")})
    return Route.model_validate({key: filled[key] for key in kept} | {"name": name, "pinned": pinned})
