"""Finds settings that are each valid, but that cannot hold together.

Any contradiction stops a policy from loading. The checks of gates and of renames have modules of their own,
and are run from here.
"""

from collections.abc import Iterator

from onceward.model.records import FUNCTIONS
from onceward.policy.checks.functions import function_contradictions
from onceward.policy.checks.gates import gate_contradictions
from onceward.policy.checks.renaming import rename_contradictions
from onceward.policy.problems import Finding, suggest
from onceward.policy.schema import FollowUp, Policy, Upstream
from onceward.policy.schema.places import PlacedRoute, placed_routes
from onceward.policy.schema.routes import SETTINGS_BY_KIND, calls_in, expressions_in
from onceward.policy.schema.top_level import certificates_for
from onceward.policy.schema.values import mount_path


def find_contradictions(policy: Policy) -> Iterator[Finding]:
    """Yield every contradiction in a policy that still has the file's own names."""
    yield from _bad_mounts(policy)
    yield from _shared_tokens(policy)
    yield from _unknown_upstreams_of_callers(policy)
    yield from _repeated_receivers(policy)
    yield from rename_contradictions(policy)
    yield from gate_contradictions(policy)
    yield from function_contradictions(policy)
    yield from _connection_conflicts(policy)
    for upstream in policy.upstreams.values():
        yield from _unreachable_routes(upstream)
    for placed in placed_routes(policy):
        for check in (
            _settings_of_another_kind,
            _key_conflicts,
            _unknown_upstreams_of_calls,
            _provider_key_conflicts,
            _unknown_path_parameters,
        ):
            yield from check(placed)
        yield from _protocol_mismatches(placed)


def _bad_mounts(policy: Policy) -> Iterator[Finding]:
    owners: dict[str, str] = {}
    for name, upstream in policy.servers.items():
        place = ("upstreams", name, "mount")
        try:
            # A mount that comes from the upstream's name has not been checked yet.
            mount_path(upstream.mount or "/")
        except ValueError as error:
            yield place, str(error)
        if (owner := owners.setdefault(upstream.mount, name)) != name:
            yield place, f"`{owner}` is mounted at the same path; give one of them another `mount`"


def _shared_tokens(policy: Policy) -> Iterator[Finding]:
    owners: dict[str, str] = {}
    for section, holders in (("operators", policy.operators), ("callers", policy.callers)):
        for name, holder in holders.items():
            if owner := owners.get(holder.token):
                yield (section, name, "token"), f"`{owner}` has the same token; give each their own"
            owners.setdefault(holder.token, name)


def _unknown_upstreams_of_callers(policy: Policy) -> Iterator[Finding]:
    for name, caller in policy.callers.items():
        for index, upstream in enumerate(caller.upstreams or ()):
            if upstream not in policy.upstreams and upstream != FUNCTIONS:
                yield (
                    ("callers", name, "upstreams", index),
                    f"no such upstream; {suggest(upstream, policy.upstreams)}",
                )


def _repeated_receivers(policy: Policy) -> Iterator[Finding]:
    first: dict[str, int] = {}
    for index, receiver in enumerate(policy.notify):
        if first.setdefault(receiver.url, index) != index:
            yield (
                ("notify", index, "url"),
                "an earlier receiver has the same URL; list all its `events` there",
            )


def _unreachable_routes(upstream: Upstream) -> Iterator[Finding]:
    """Find each route that follows one with the same `match` and no `when`, and so can never be chosen."""
    taken: dict[object, str] = {}
    for name, route in upstream.routes.items():
        assert route.match
        if earlier := taken.get(route.match.shape):
            yield (
                ("upstreams", upstream.name, "routes", name, "tool" if route.tool else "match"),
                f"`{earlier}` comes first and takes all these calls; give it a `when`, or move it below",
            )
        elif route.when is None:
            taken[route.match.shape] = name


def _settings_of_another_kind(placed: PlacedRoute) -> Iterator[Finding]:
    if placed.route.match is None:
        return
    kind = placed.route.kind_of(placed.route.match.method)
    for name, value in placed.policy.document.at(placed.place).items():
        if name not in SETTINGS_BY_KIND[kind] and value is not None:
            meant = "write" if name in SETTINGS_BY_KIND["write"] else "read"
            yield (
                placed.place_of(name),
                f"this is for {meant}s, and the route's kind is {kind}; remove it, or set `kind: {meant}`",
            )


def _key_conflicts(placed: PlacedRoute) -> Iterator[Finding]:
    key = placed.route.key
    for setting, fields in (("intent", key.intent or ()), ("normalize", key.normalize)):
        if any(f"{field}.".startswith(f"{ignored}.") for field in fields for ignored in key.ignore):
            yield (
                placed.place_of("key", setting),
                "`ignore` leaves out a field named here; keep it in only one",
            )
    if both := sorted(set(key.headers) & set(key.ignore_headers)):
        yield placed.place_of("key", "ignore_headers"), f"`headers` names {both[0]} too; keep it in only one"
    if key.scope == "global" and key.consecutive:
        yield (
            placed.place_of("key", "consecutive"),
            "this counts within a workflow, which `scope: global` leaves out; keep one of the two",
        )


def _unknown_upstreams_of_calls(placed: PlacedRoute) -> Iterator[Finding]:
    upstreams = placed.policy.upstreams
    for setting, call in calls_in(placed.route):
        if call.upstream and call.upstream not in upstreams:
            yield (
                placed.place_of(*setting, "upstream"),
                f"no such upstream; {suggest(call.upstream, upstreams)}",
            )


def _provider_key_conflicts(placed: PlacedRoute) -> Iterator[Finding]:
    route = placed.route
    if not route.provider_key:
        return
    if route.provider_key.header in placed.upstream.credential_headers.union(placed.upstream.headers):
        yield (
            placed.place_of("provider_key", "header"),
            "this header carries a credential, or the upstream's `headers` fix it; use another",
        )
    if route.stamp and route.provider_key.field:
        shorter, longer = sorted((f"{route.stamp.field}.", f"{route.provider_key.field}."), key=len)
        if longer.startswith(shorter):
            yield placed.place_of("stamp"), "`provider_key` writes to the same field; stamp another"


def _unknown_path_parameters(placed: PlacedRoute) -> Iterator[Finding]:
    """Find each `path.NAME` that the route's `match` does not define.

    Expressions inherited from `defaults` are skipped, since they may test for a parameter with `has()`.
    """
    if placed.route.match is None:
        return
    known = placed.route.match.names
    for setting, expression in expressions_in(placed.route):
        if placed.place_of(*setting)[: len(placed.place)] != placed.place:
            continue
        for name in sorted(expression.members("path").difference(known)):
            if name in expression.source:  # A name that came from `${…}` must not be quoted.
                hint = suggest(name, known) if known else f"add `{{{name}}}` to it"
                yield placed.place_of(*setting), f"the route's `match` has no parameter `{name}`; {hint}"


def _connection_conflicts(policy: Policy) -> Iterator[Finding]:
    """Find each `tls` or `proxy` that cannot be used."""
    first_at: dict[str, Upstream] = {}
    for name, upstream in policy.servers.items():
        # Connections are pooled by URL, so one upstream's calls could go out with the other's certificate.
        first = first_at.setdefault(upstream.url, upstream)
        if (first.tls, first.proxy) != (upstream.tls, upstream.proxy):
            yield (
                ("upstreams", name, "url"),
                f"`{first.name}` has the same URL; give both the same `tls` and `proxy`, "
                "or spell one URL with its port",
            )
        if upstream.tls and not upstream.url.startswith("https:"):
            yield ("upstreams", name, "tls"), "this needs a `url` that starts with https://"
        elif upstream.tls:
            try:
                certificates_for(upstream.tls, policy)
            except ValueError as error:
                yield ("upstreams", name, "tls"), str(error)


def _protocol_mismatches(placed: PlacedRoute) -> Iterator[Finding]:
    """Find the routes and follow-up calls that are written for HTTP on an MCP upstream, or the reverse."""
    route, upstream = placed.route, placed.upstream
    if upstream.is_functions:
        if route.match and not route.tool:
            yield placed.place_of("match"), "write `tool: NAME` in place of this, with the function's name"
    elif route.tool and not upstream.speaks_mcp:
        yield placed.place_of("tool"), _no_tools_message(upstream, "`match`")
    elif route.match and not route.tool and upstream.speaks_mcp:
        yield placed.place_of("match"), f"`{upstream.name}` speaks MCP; write `tool: NAME` in place of this"
    if upstream.command and route.provider_key and route.provider_key.header:
        yield (
            placed.place_of("provider_key", "header"),
            "a `command` gets no headers, so a resend would act twice; use `field`, or a `probe`",
        )
    for setting, call in calls_in(route):
        target = placed.policy.upstreams.get(call.upstream or upstream.name)
        if target and (problem := protocol_mismatch(call, target)):
            yield placed.place_of(*setting), problem


def protocol_mismatch(call: FollowUp, target: Upstream) -> str | None:
    """Return a message if a call is written for a protocol that its upstream does not speak, or else None."""
    if target.is_functions:
        return f"`{FUNCTIONS}` takes no call from Onceward; name another `upstream`"
    if target.speaks_mcp and not call.tool:
        return (
            f"`{target.shown_name}` speaks MCP; write `tool` and `arguments` in place of `method` and `path`"
        )
    return _no_tools_message(target, "`method` and `path`") if call.tool and not target.speaks_mcp else None


def _no_tools_message(upstream: Upstream, instead: str) -> str:
    return f"`{upstream.shown_name}` has no tools; give it `protocol: mcp`, or use {instead}"
