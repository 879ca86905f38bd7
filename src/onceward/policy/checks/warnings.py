"""Finds what is legal in a policy but risky, for `onceward policy check`.

The risks are exposed secrets, writes that could be sent twice or that only a person could recover, and
workflows that could not be undone. Like an error, a warning never quotes a value that may be a secret.
"""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from onceward.model.refusals import Refusal
from onceward.model.secret_names import secret_named
from onceward.model.secret_texts import HIDDEN
from onceward.policy.command_words import PLACEHOLDER_COMMAND, without_secrets
from onceward.policy.problems import Finding, Place, Problem, in_file_order
from onceward.policy.router import Router
from onceward.policy.schema import FollowUp, Policy, ReadingCall, Route, Upstream
from onceward.policy.schema.places import PlacedRoute, placed_routes
from onceward.policy.schema.routes import calls_in, probe_identifies_effect
from onceward.policy.schema.values import is_loopback_host
from onceward.policy.substitution import has_reference

_READING_WORD = re.compile(
    r"search|query|list|find|get|look|read|fetch|filter|info|history|count|check|valid|preview|estimate|quote"
    r"|oauth|token$",
    re.IGNORECASE,
)
_MIN_WEBHOOK_KEY_BYTES = 24
_MIN_SIGNING_KEY_CHARS = 32
_LITERAL_SECRET_WARNING = "this looks like a secret, written in the file; use `${NAME}` or `${file:PATH}`"


def find_warnings(policy: Policy) -> list[Problem]:
    """Return a warning for each risk in a policy, in the order of their lines."""
    findings = [*_literal_tokens(policy), *_receiver_risks(policy), *_workflow_risks(policy)]
    if policy.workflows.approval:
        findings += _missing_approver(policy, ("workflows", "approval"))
    for upstream in policy.upstreams.values():
        findings += _placeholder_destination(upstream)
        findings += _unencrypted_credentials(upstream)
        findings += _signing_key_risks(policy, upstream)
        findings += _literal_arguments(policy, upstream)
        findings += _literal_headers(policy, upstream, ("upstreams", upstream.name, "headers"))
    for placed in placed_routes(policy):
        findings += _doubtful_read(placed)
        if placed.may_write:
            for check in (
                _recovery_risks,
                _probe_risks,
                _key_risks,
                _approval_risks,
                _literal_follow_up_headers,
                _stored_references,
            ):
                findings += check(placed)
    return in_file_order(policy.document.problem(*finding) for finding in findings)


def _literal_tokens(policy: Policy) -> Iterator[Finding]:
    places = [("operators", name, "token") for name in policy.operators]
    places += [("callers", name, "token") for name in policy.callers]
    yield from (
        (place, _LITERAL_SECRET_WARNING) for place in places if not has_reference(policy.document.at(place))
    )


def _signing_key_risks(policy: Policy, upstream: Upstream) -> Iterator[Finding]:
    place = ("upstreams", upstream.name, "sign", "secret")
    if upstream.sign and not has_reference(policy.document.at(place)):
        yield place, _LITERAL_SECRET_WARNING
    if upstream.sign and len(upstream.sign.secret) < _MIN_SIGNING_KEY_CHARS:
        yield place, f"a key this short could be guessed; use {_MIN_SIGNING_KEY_CHARS} characters or more"


def _receiver_risks(policy: Policy) -> Iterator[Finding]:
    for index, receiver in enumerate(policy.notify):
        # Whoever has a Slack URL can post to its channel.
        key = "url" if receiver.format == "slack" else "secret"
        if not has_reference(policy.document.written["notify"][index][key]):
            yield ("notify", index, key), _LITERAL_SECRET_WARNING
        if receiver.secret and receiver.key_bytes < _MIN_WEBHOOK_KEY_BYTES:
            yield (
                ("notify", index, "secret"),
                f"a key this short could be guessed; use {_MIN_WEBHOOK_KEY_BYTES} random bytes or more",
            )
        if _is_unencrypted(receiver.url):
            yield ("notify", index, "url"), "webhooks would cross the network unencrypted; use https"


def _literal_follow_up_headers(placed: PlacedRoute) -> Iterator[Finding]:
    for setting, call in calls_in(placed.route):
        target = placed.policy.upstreams[call.upstream or placed.upstream.name]
        yield from _literal_headers(placed.policy, target, placed.place_of(*setting, "headers"))


def _stored_references(placed: PlacedRoute) -> Iterator[Finding]:
    """Find each `${…}` whose value would end up in the ledger.

    A stamp, an undo and a confirm are stored as they are sent, except for their headers and credentials.
    """
    parts: list[Place] = [("stamp",)]
    for setting, _ in calls_in(placed.route):
        if setting[0] in ("undo", "confirm"):
            parts += [(*setting, part) for part in ("path", "query", "json", "form", "arguments")]
    for part in parts:
        place = placed.place_of(*part)
        written = placed.policy.document.at(place)
        if part[-1] == "query" and isinstance(written, dict):
            written = [value for name, value in written.items() if not secret_named(name)]
        if has_reference(str(written)):
            yield place, "what `${…}` puts here is stored, and shown to the agent; keep a secret in a header"


def _literal_arguments(policy: Policy, upstream: Upstream) -> Iterator[Finding]:
    """Warn of a secret in a `command`, and of the gap that `policy import` leaves in place of one."""
    if not upstream.command:
        return
    place = ("upstreams", upstream.name, "command")
    hidden = without_secrets(upstream.command, policy.substitution.folder)
    for index, word in enumerate(upstream.command):
        if HIDDEN in word:
            yield (*place, index), f"`{HIDDEN}` stands for a secret; write `${{NAME}}` or `${{file:PATH}}`"
        elif hidden[index] != word and not has_reference(str(policy.document.at(place)[index])):
            yield (*place, index), _LITERAL_SECRET_WARNING


def _literal_headers(policy: Policy, upstream: Upstream, place: Place) -> Iterator[Finding]:
    for name, written in (policy.document.at(place) or {}).items():
        if _is_secret(name, upstream) and not has_reference(str(written)) and "{{" not in str(written):
            yield (*place, name), _LITERAL_SECRET_WARNING


def _is_secret(header: str, upstream: Upstream) -> bool:
    return header.lower() in upstream.credential_headers or secret_named(header) is not None


def _placeholder_destination(upstream: Upstream) -> Iterator[Finding]:
    """Warn of what a draft has in place of an address. RFC 2606 reserves `.invalid` for that use."""
    place = ("upstreams", upstream.name)
    if (host := urlsplit(upstream.url).hostname or "").endswith(".invalid"):
        yield (*place, "url"), f"`{host}` is a placeholder, so no call would arrive; put the real host here"
    if upstream.command == (PLACEHOLDER_COMMAND,):
        yield (*place, "command"), "this is a placeholder; `serve` and `drill` need the server's real command"


def _unencrypted_credentials(upstream: Upstream) -> Iterator[Finding]:
    has_secrets = upstream.secret_headers or any(_is_secret(name, upstream) for name in upstream.headers)
    if has_secrets and _is_unencrypted(upstream.url):
        yield (
            ("upstreams", upstream.name, "url"),
            "credentials would cross the network unencrypted; use https",
        )


def _is_unencrypted(url: str) -> bool:
    """Whether calls to this URL would leave the machine without TLS."""
    parts = urlsplit(url)
    return parts.scheme == "http" and not is_loopback_host(parts.hostname or "")


def _doubtful_read(placed: PlacedRoute) -> Iterator[Finding]:
    """Warn of a route that is marked `kind: read` but looks like a write."""
    route = placed.route
    if route.kind != "read":
        return
    if route.match is None:
        yield placed.place_of("kind"), "any write that no route names goes unprotected; mark reads one by one"
    elif route.match.method in ("PUT", "PATCH", "DELETE") or (
        route.match.method == "POST"
        and route.when is None
        and not _READING_WORD.search(f"{route.name} {route.match.source}")
    ):
        yield (
            placed.place_of("kind"),
            f"a read is sent on every retry, and this {'tool' if route.tool else route.match.method} "
            "looks like a write; check that it changes nothing",
        )


def _recovery_risks(placed: PlacedRoute) -> Iterator[Finding]:
    route = placed.route
    if placed.upstream.is_functions:  # Only its program knows whether a function has a probe.
        return
    if not route.recovers_itself:
        hint = "add a `probe` or a `provider_key`"
        if route.match:
            yield placed.place, f"only a person could recover this write after a lost reply; {hint}"
        else:
            yield (
                ("upstreams", placed.upstream.name),
                f"only a person could recover an unlisted write; {hint}, or set `unlisted: deny`",
            )
    if route.provider_key and route.provider_key.ttl <= 2 * route.timeout:
        yield (
            placed.place_of("provider_key", "ttl"),
            "after a timeout no resend could finish within this; check it, or shorten `timeout`",
        )
    if route.safe_to_resend and (route.match is None or route.match.method in ("POST", "PATCH")):
        yield (
            placed.place_of("safe_to_resend"),
            "a POST or PATCH that is resent with no key often acts twice; check that it cannot here",
        )
    if route.stamp and not route.probe and route.match:
        yield placed.place_of("stamp"), "no probe looks for this stamp; add a `probe`, or remove it"


def _probe_risks(placed: PlacedRoute) -> Iterator[Finding]:
    route, probe = placed.route, placed.route.probe
    if probe is None:
        return
    if not probe_identifies_effect(probe, route.key):
        yield (
            placed.place_of("probe", "found"),
            "this may match someone else's effect; `stamp` the write and compare with `op.id`, "
            "or look for every field of `key.intent`",
        )
    if probe.absent is None and not (route.provider_key or route.safe_to_resend):
        yield placed.place_of("probe"), "a write that never arrived would wait for a person; add `absent`"
    if probe.absent and "id" in probe.found.members("op") and not route.stamp:
        yield (
            placed.place_of("probe", "found"),
            "nothing gives the upstream `op.id`, so a write that took effect would seem absent; add `stamp`",
        )
    if probe.absent and "reply" not in probe.absent.names:
        yield (
            placed.place_of("probe", "absent"),
            "this would take an error or a first page for proof; test `reply.status` and any paging",
        )
    if probe.absent and probe.settle < 1:
        yield placed.place_of("probe", "settle"), "a slow write would seem absent and be sent again; raise it"
    if probe.absent and probe.settle >= route.give_up_after:
        yield (
            placed.place_of("probe", "settle"),
            "recovery gives up before this has passed; raise `give_up_after`",
        )


def _key_risks(placed: PlacedRoute) -> Iterator[Finding]:
    key = placed.route.key
    if key.scope == "global" and key.intent is None:
        yield (
            placed.place_of("key", "scope"),
            "equal calls from any workflow count as one, and a reworded one as new; add `intent`",
        )
    if any(_is_secret(name, placed.upstream) for name in key.headers):
        yield (
            placed.place_of("key", "headers"),
            "a retry with a renewed credential would count as a new call; name an account's header instead",
        )
    if key.window is not None and key.window <= placed.route.timeout:
        yield placed.place_of("key", "window"), "a retry after a timeout could miss this window; lengthen it"


def _approval_risks(placed: PlacedRoute) -> Iterator[Finding]:
    if placed.route.approval:
        yield from _missing_approver(placed.policy, placed.place_of("approval"))


def _missing_approver(policy: Policy, place: Place) -> Iterator[Finding]:
    has_approver = any(operator.role == "operator" for operator in policy.operators.values())
    if not has_approver and not policy.substitution.environ.get("ONCEWARD_OPERATOR_TOKEN"):
        yield place, "nobody could approve; add `operators`, or set ONCEWARD_OPERATOR_TOKEN"


def _workflow_risks(policy: Policy) -> Iterator[Finding]:
    """Find what would keep an aborted workflow from being undone."""
    router = Router(policy)
    writes = [placed for placed in placed_routes(policy) if placed.may_write]
    follow_up_targets = set[int]()
    for placed in writes:
        yield from _missing_undos(placed)
        for setting, call in calls_in(placed.route):
            if isinstance(call, ReadingCall) or not (target_route := _route_of(call, placed, router)):
                continue
            follow_up_targets.add(id(target_route))
            if not target_route.recovers_itself:
                yield (
                    placed.place_of(*setting),
                    f"only a person could recover this {setting[-1]} after a lost reply; "
                    "give the route that it matches a `probe` or a `provider_key`",
                )
    if policy.workflows.reversible_only:
        # A route that undos or confirms are sent to is of use even if agents cannot call it.
        for placed in writes:
            route = placed.route
            if route.match and not (
                placed.upstream.is_functions
                or route.undo
                or route.deliver == "on_commit"
                or id(route) in follow_up_targets
            ):
                yield placed.place, "`reversible_only` denies every call to this route; add an `undo`"


def _route_of(call: FollowUp, placed: PlacedRoute, router: Router) -> Route | None:
    """Return the route that a follow-up call would take. None if that depends on values not known yet."""
    try:
        location = router.locate_in(call.upstream or placed.upstream.name, call.method, call.path.outline)
        return None if location.needs_args else location.choose(lambda _name: None).route
    except Refusal:
        return None


def _missing_undos(placed: PlacedRoute) -> Iterator[Finding]:
    route = placed.route
    if route.confirm and not route.undo:
        yield (
            placed.place_of("confirm"),
            "an abort could not release the reservation; add an `undo`, or `undo: not_needed` if it lapses",
        )
    if route.confirm and not route.confirm.undo:
        yield (
            placed.place_of("confirm"),
            "if a later confirm is refused, nothing could reverse this one; add `confirm.undo`",
        )
