"""From a file to a `Policy`: read, add presets, fill in `${…}`, check each key, merge defaults, check all."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from onceward.policy.checks.contradictions import contradictions
from onceward.policy.checks.renaming import split_budgets
from onceward.policy.document import Document, read_document
from onceward.policy.loading.overrides import with_presets
from onceward.policy.loading.pinning import pin, with_recorded_upstreams
from onceward.policy.schema import Policy, PolicyEntry, Route, Upstream
from onceward.policy.schema.routes import MERGED_SETTINGS, SETTINGS_OF
from onceward.policy.schema.validation import validate
from onceward.policy.substitution import Substitution


def load_policy(path: Path, environ: Mapping[str, str]) -> Policy:
    return load_document(read_document(path), Substitution(environ, path.parent))


def policy_for_url(url: str) -> Policy:
    """The policy of `serve --upstream URL`: one upstream, named `default`, at the root."""
    written = {"version": 1, "upstreams": {"default": {"url": url.replace("${", "$${"), "mount": "/"}}}
    return load_document(Document("--upstream", written), Substitution({}, Path()))


def load_document(document: Document, substitution: Substitution) -> Policy:
    document = with_presets(document, substitution)
    entry = validate(PolicyEntry, document, substitution)
    members: dict[str, Any] = dict(
        entry,
        upstreams={name: _upstream(name, entry, document, substitution, {}) for name in entry.upstreams},
        renamed_upstreams={name: each.was for name, each in entry.upstreams.items() if each.was},
        renamed_callers={name: each.was for name, each in entry.callers.items() if each.was is not None},
        document=document,
        substitution=substitution,
    )
    policy = Policy.model_construct(**members)
    document.refuse(contradictions(policy))
    return (
        _under_recorded_names(policy, entry) if policy.renamed_upstreams or policy.renamed_callers else policy
    )


def _under_recorded_names(policy: Policy, entry: PolicyEntry) -> Policy:
    upstreams = [
        _upstream(name, entry, policy.document, policy.substitution, policy.renamed_upstreams)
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


def _upstream(
    name: str, policy: PolicyEntry, document: Document, substitution: Substitution, recorded: dict[str, str]
) -> Upstream:
    """`recorded` gives the name to use inside for each upstream that is renamed."""
    entry, written = policy.upstreams[name], document.written["upstreams"][name]
    defaults, recorded_name = written.get("defaults") or {}, recorded.get(name, name)

    def complete(route_name: str | None, own: dict[str, Any]) -> Route:
        settings = _inherit(defaults, own)
        route = _route(route_name, settings, substitution)
        if recorded:
            route = _route(route_name, with_recorded_upstreams(settings, route, recorded), substitution)
        after = (_qualified(each, name, policy).partition(".") for each in route.after)
        names: dict[str, object] = {
            "after": tuple(recorded.get(upstream, upstream) + dot + rest for upstream, dot, rest in after)
        }
        if route.budget and not route.budget.name:
            owner = f"{recorded_name}.{route_name}" if "budget" in own else recorded_name
            names["budget"] = route.budget.model_copy(update={"name": owner})
        return route.model_copy(update=names)

    routes = {
        route_name: complete(route_name, own) for route_name, own in (written.get("routes") or {}).items()
    }
    mount = f"/{name}" if entry.mount is None else entry.mount
    callers = {each.was: caller for caller, each in policy.callers.items() if each.was is not None}
    members: dict[str, Any] = dict(
        entry,
        name=recorded_name,
        shown_name=name,
        shown_callers=callers,
        mount=mount,
        defaults=complete(None, {}),
        routes=routes,
    )
    return Upstream.model_construct(**members)


def _qualified(route: str, own_upstream: str, policy: PolicyEntry) -> str:
    """A route's name may have dots, and an upstream's may not."""
    upstream, _, rest = route.partition(".")
    if upstream in policy.upstreams and rest in policy.upstreams[upstream].routes:
        return route
    is_own = not rest or route in policy.upstreams[own_upstream].routes
    return f"{own_upstream}.{route}" if is_own else route


def _inherit(defaults: dict[str, Any], route: dict[str, Any]) -> dict[str, Any]:
    merged = defaults | route
    for name in MERGED_SETTINGS:
        if defaults.get(name) and route.get(name) is not None:
            merged[name] = defaults[name] | route[name]
    return merged


def _route(name: str | None, written: dict[str, Any], substitution: Substitution) -> Route:
    """Each key has passed by itself already, so nothing here can fail."""
    filled = substitution.apply(written, [])
    kind = Route.model_validate({key: filled.get(key) for key in ("match", "tool", "kind")}).fixed_kind
    kept = SETTINGS_OF[kind].intersection(written) if kind else written.keys()
    pinned = pin({key: written[key] for key in kept} | {"redact": filled.get("redact")})
    return Route.model_validate({key: filled[key] for key in kept} | {"name": name, "pinned": pinned})
