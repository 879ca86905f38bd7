"""Describes how the proxy would treat a request, for `onceward policy explain`.

The request is parsed, routed and keyed by the same code that serves real calls, so the explanation cannot
drift from the behaviour. Nothing is sent, and no ledger is opened.
"""

from collections.abc import Iterator
from dataclasses import replace

from onceward.model.messages import Headers, Request
from onceward.model.records import FUNCTIONS
from onceward.model.refusals import Refusal
from onceward.model.repeat_rules import Action
from onceward.policy.router import Location, Match, Router
from onceward.policy.schema import Policy, Upstream
from onceward.policy.schema.routes import SETTINGS_BY_KIND
from onceward.proxy.caller_request import CallerRequest
from onceward.rules import wording
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Call
from onceward.rules.identity.headers import Role, compared_headers, naming_headers
from onceward.rules.identity.writes import Write, as_write
from onceward.rules.repeats import table
from onceward.wire.mcp import tool_of_path

_OUTCOMES = {Action.ANSWER: "replayed", Action.SEND: "sent again", Action.HOLD: "already_done"}

Fact = tuple[str, object]
"""One line of an explanation: its label and its value."""


def explain_request(
    policy: Policy, method: str, path: str, query: str, headers: Headers, body: bytes
) -> dict[str, object]:
    """Return the facts about a request, by label, in the order in which they are shown.

    If the request would be refused, the facts found until then are followed by one labelled `refused`.
    """
    facts: dict[str, object] = {}
    try:
        for name, value in _facts(policy, CallerRequest(path, headers), Request(method, "", query, [], body)):
            facts[name] = value
    except Refusal as refusal:
        facts["refused"] = f"{refusal.code}: {refusal.message}"
    return facts


def _facts(policy: Policy, caller_request: CallerRequest, request: Request) -> Iterator[Fact]:
    location = _locate(policy, request.method, caller_request.path)
    call = Call(
        location,
        replace(request, path=location.raw_path, headers=caller_request.forwarded_headers),
        policy.limits,
    )
    yield "upstream", location.upstream.name
    if location.upstream.is_functions:
        yield "function", tool_of_path(location.raw_path)
    elif location.upstream.speaks_mcp:
        yield (
            "sent to",
            f"the tool {tool_of_path(location.raw_path)} at {policy.shown_url(location.upstream)}",
        )
    else:
        yield "sent to", f"{request.method} {policy.shown_url(location.upstream)}{location.raw_path}"
    match = call.resolve_route_and_kind()
    yield "route", f"{match.route.name} ({match.route.match.source})" if match.route.match else "none matches"
    yield "kind", match.kind
    yield "gates", list(_gates(policy, location.upstream, match))
    if match.params:
        yield "path", match.params
    if match.kind != "read":
        yield from _write_facts(call, match, caller_request)


def _locate(policy: Policy, method: str, path: str) -> Location:
    """A function is named as `/functions/NAME`, although its upstream has no mount on the proxy."""
    functions = policy.upstreams.get(FUNCTIONS)
    if functions and functions.is_functions and path.startswith(f"/{FUNCTIONS}/"):
        return Router(policy).locate_in(FUNCTIONS, method, path.removeprefix(f"/{FUNCTIONS}"))
    return Router(policy).locate(method, path)


def _gates(policy: Policy, upstream: Upstream, match: Match) -> Iterator[str]:
    """Yield a phrase for each gate that this call would meet."""
    is_read = match.kind == "read"
    # The route for unlisted calls holds the gates of every kind. A gate's phrase begins with its setting.
    settings = SETTINGS_BY_KIND[match.kind]
    yield from (gate for gate in match.route.gates if gate.partition(" ")[0] in settings)
    if upstream.breaker:
        yield f"breaker ({upstream.breaker.failures} failures, cooldown {upstream.breaker.cooldown:g}s)"
    if upstream.concurrency and not is_read:
        yield f"concurrency {upstream.concurrency}"
    if policy.workflows.concurrency and not is_read:
        yield f"workflows.concurrency {policy.workflows.concurrency}"


def _write_facts(call: Call, match: Match, caller_request: CallerRequest) -> Iterator[Fact]:
    names, rules = caller_request.names(), match.route.key
    yield "workflow", names.workflow
    yield "step", names.step
    compared = call.arguments.compared_names(rules.ignore)
    yield "key fields", sorted(compared)
    yield "left out", sorted(call.arguments.names() - compared)
    yield "normalised", [f"{field} as {form}" for field, form in rules.normalize.items()]
    named = [name for name in naming_headers(call.request.headers) if name not in rules.ignore_headers]
    yield "key headers", list(dict.fromkeys([*rules.headers, *named]))
    yield "recovered by", match.route.recovered_by
    write = as_write(call, match, names, caller_request.options())
    yield "step", write.names.step  # The caller's own key may stand for it.
    if write.credentials:
        yield "not stored", list(dict(write.credentials))
    yield "intent", _intent(write)
    if not write.record_only:
        yield from _repeat_facts(write)
    yield "key", write.identity.key
    yield "operation", keys.operation_id(write.identity.key, 0)


def _repeat_facts(write: Write) -> Iterator[Fact]:
    """Say which rule would decide about this call if it came again, after a success."""
    if write.has_only_an_invented_key:
        raise wording.random_key_without_workflow()
    if write.run:
        yield "run", write.run
    if other := compared_headers(write.request.headers, write.route, Role.OTHER):
        yield "must not change", sorted(other)
    if own_key := write.own_key:
        yield "own key", f"looks {'random' if own_key.looks_random else 'chosen'}, and reaches the upstream"
    same_run = table.Facts(
        is_named=write.is_named,
        has_run=write.run is not None,
        run_had_the_answer=write.run is not None,
        sets_a_state=write.sets_a_state,
        is_patch=write.request.method == "PATCH",
    )
    cases = {"if repeated": same_run}
    if not write.is_named:
        cases["after another write"] = overtaken = replace(same_run, is_overtaken=True)
        cases["after one to its path"] = replace(overtaken, target_was_written=True)
        if write.run:
            cases["after a restart"] = replace(overtaken, run_had_the_answer=False)
    for label, facts in cases.items():
        rule = table.decide(facts)
        yield label, f"{_OUTCOMES[rule.action]}, by the rule {rule}"


def _intent(write: Write) -> str:
    """Say in one sentence which later calls would count as retries of this write."""
    rules = write.route.key
    if rules.scope == "global":
        scope = "whichever workflow asks"
    elif write.names.step:
        scope = "in this step"
    else:
        scope = "in this workflow"
    if rules.intent:
        return f"one call for each {' and '.join(rules.intent)}, {scope}; other arguments are refused"
    if write.identity.has_no_step_or_intent:
        return f"one call for these arguments, {scope}; other arguments make a new call, but for twins"
    return f"one call to this target, {scope}; other arguments are refused"
