"""Reads a ledger's newest writes, and writes the policy that they suggest.

The draft has every upstream and caller that the ledger knows, under the ledger's names. Those are part of
every key, so the retry of a recorded call is still recognised.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from onceward.drafting.calls import MAX_BODY_BYTES, RecordedCall, summarise
from onceward.drafting.paths import group_by_path
from onceward.drafting.provider_keys import add_provider_key
from onceward.drafting.repeats import draft_key
from onceward.drafting.served import Served
from onceward.ledger import names, traffic
from onceward.ledger.keyring import Keyring
from onceward.ledger.sql import NotReady
from onceward.ledger.store import Store
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import FUNCTIONS, OperationKind
from onceward.model.states import State
from onceward.policy import paths
from onceward.policy.command_words import PLACEHOLDER_COMMAND
from onceward.policy.importing.draft import MAY_ONLY_READ, DraftRoute, comment, quoted, routes_lines
from onceward.policy.importing.tools import PLAIN_TOOL_NAME
from onceward.policy.importing.words import acting_word, has_reading_word
from onceward.policy.patterns import Pattern, method_named
from onceward.policy.presets import read_preset
from onceward.policy.schema.upstreams import COMMAND_ORIGIN
from onceward.wire.mcp import tool_of_path

MAX_OPERATIONS = 10_000
MAX_READ_BYTES = 64 * 2**20
"""Reading stops after this many operations, or after this much of their bodies."""
MAX_ROUTES = 200
"""The most routes of one upstream. The busiest are kept."""

_HEADER = """\
# A draft from the ledger's {which}{count:,} writes. Read it through before use:
#   - A setting in a comment is a guess that the traffic does not prove. Check it before you turn it on.
#   - Reads are not recorded, so they have no routes. Nor are the gates, probes and undos of an earlier
#     policy: if you have one, copy from this draft into it.
#   - The names of upstreams and callers are part of every key, so keep them.
version: 1"""
_USUAL_READS = ("/graphql", "/oauth/token", "/oauth2/token")
_PLAIN_SCALAR = re.compile(r"(?!(null|true|false)$)[a-z_][\w.-]*", re.ASCII | re.IGNORECASE)


@dataclass(slots=True)
class _Group:
    """The calls that one route will take, the oldest first."""

    name: str
    selector: str
    calls: list[RecordedCall]
    is_certain: bool = True
    """The route takes only calls that do the same thing."""


async def draft_from_ledger(store: Store, keys: Keyring) -> str:
    """Open the store, and return the text of a policy. The ledger is left as it is. Raises `LedgerError`."""
    try:
        await store.open(migrate=False)
    except NotReady as error:  # One of an older format can still be read.
        if error.is_new:
            raise
    [(wrapped_keys,)] = await store.query("keyring")
    store.encryption.keys = keys.with_earlier(wrapped_keys)
    calls: dict[str, list[RecordedCall]] = defaultdict(list)
    read = read_bytes = 0
    async for stored in traffic.newest_operations(store, MAX_OPERATIONS, MAX_BODY_BYTES):
        read += 1
        if stored.op.kind in (OperationKind.WRITE, OperationKind.RECORD):
            calls[stored.op.upstream].append(summarise(stored))
        read_bytes += sum(len(each.body) for each in (stored.request, stored.response) if each)
        if read_bytes >= MAX_READ_BYTES:
            break
    known, served = await names.read(store), await traffic.read_settings(store)
    upstreams = [name for name, each in known["upstream"].items() if not each.retired]
    if not any(calls[name] for name in upstreams):
        raise LedgerError(
            f"The ledger at {store.place} has no writes to draft from: send some through Onceward first."
            + (" Calls of functions need no policy, and get no draft." if FUNCTIONS in calls else "")
        )
    which = "newest " if read == MAX_OPERATIONS or read_bytes >= MAX_READ_BYTES else ""
    lines = [_HEADER.format(which=which, count=sum(map(len, calls.values())))]
    writer = _Writer()
    lines += writer.callers([name for name, each in known["caller"].items() if not each.retired])
    lines.append("upstreams:")
    # If two were served at one path, the later keeps it.
    for name in sorted(upstreams, key=lambda name: (-known["upstream"][name].position, name)):
        lines += writer.upstream(name, served.get(name), calls[name][::-1])
    return "\n".join(lines) + "\n"


class _Writer:
    """Writes the sections of one draft, whose variables and mounts must all differ."""

    def __init__(self) -> None:
        self._variables: set[str] = set()
        self._mounts: set[str] = set()
        self._launched_urls: set[str] = set()

    def callers(self, callers: list[str]) -> Iterator[str]:
        if not any(callers):
            return
        yield "callers:  # The ledger has no tokens, so set these variables to those that the callers send."
        for name in sorted(callers):
            shown = name or _unused("anonymous", set(callers))
            was = "" if name else ', was: ""'
            yield f"  {_flow(shown)}: {{token: {self._variable(shown, 'token')}{was}}}"

    def upstream(self, name: str, served: Served | None, calls: list[RecordedCall]) -> Iterator[str]:
        if served and (url := served["url"]) and calls and all(call.op.launch for call in calls):
            if url in self._launched_urls:  # `onceward run` refuses two upstreams at one URL.
                yield f"  {comment(f'{name} is left out, since a later launch gave its URL another name.')}"
                return
            self._launched_urls.add(url)
        yield f"  {_flow(name)}:"
        if served is None:
            served = _guess_served(name, calls)
            yield "    # The ledger has no settings for this upstream, so check its mount and its protocol."
        if served["origin"] == COMMAND_ORIGIN:
            yield f"    command: [{PLACEHOLDER_COMMAND}]  # not recorded; `onceward mcp` uses its own"
        elif served["url"]:
            yield f"    url: {quoted(served['url'])}"
        else:
            why = f"at {served['origin']}; the rest may hold a secret" if served["origin"] else "not recorded"
            yield f"    url: {self._variable(name, 'url')}  {comment(why)}"
        if (mount := served["mount"]) is None:
            yield f"    mount: {self._variable(name, 'mount')}  # not recorded"
        else:
            mount = _unused(f"/{name}" if mount in self._mounts else mount, self._mounts)
            yield from [f"    mount: {quoted(mount)}"] * (mount != f"/{name}")
        if headers := [f"{_flow(each)}: {self._variable(name, each)}" for each in served["headers"]]:
            yield f"    headers: {{{', '.join(headers)}}}  # their values are not recorded"
        for setting, value in served["settings"].items():
            yield f"    {setting}: {_flow(value)}"
        notes: list[str] = []
        routes = [_draft_route(group, served) for group in _groups(served, calls, notes)]
        yield from (f"    {comment(note)}" for note in notes)
        yield from routes_lines(routes)

    def _variable(self, *parts: str) -> str:
        name = _unused(re.sub(r"^(?=[0-9])|[^A-Z0-9]", "_", "_".join(parts).upper()), self._variables)
        return f'"${{{name}}}"'


def _guess_served(name: str, calls: list[RecordedCall]) -> Served:
    """Stand in for the settings that format 1 did not record. `serve --upstream` uses the name `default`."""
    is_mcp = any(call.has_tool_result for call in calls) and all(
        call.op.method == "POST" and call.op.path.count("/") == 1 for call in calls
    )
    return Served(
        url=None,
        origin="",
        mount="/" if name == "default" else f"/{name}",
        headers=[],
        settings={"protocol": "mcp"} if is_mcp else {},
        routes={call.op.route or "": {"key": {"scope": "global"}} for call in calls if call.was_global},
        conditional_routes=[],
    )


def _groups(served: Served, recorded: list[RecordedCall], notes: list[str]) -> list[_Group]:
    """Group an upstream's calls into routes. A remark on those that get none is appended to `notes`."""
    calls = [call for call in recorded if _may_have_reached_an_endpoint(call)]
    graphql_paths = {call.op.path for call in calls if call.is_graphql}
    if graphql_paths:
        notes.append("GraphQL mutations have no route here, since one would make queries writes too.")
        calls = [call for call in calls if call.op.path not in graphql_paths]
    of_preset: list[_Group] = []
    if preset := served["settings"].get("preset"):
        of_preset, calls = _preset_groups(read_preset(preset)["routes"], calls)
    is_mcp = served["settings"].get("protocol") == "mcp"
    groups = sorted(
        _tool_groups(calls) if is_mcp else _path_groups(calls, graphql_paths),
        key=lambda each: -len(each.calls),
    )
    del groups[MAX_ROUTES:]
    if left := len(recorded) - sum(len(each.calls) for each in of_preset + groups):
        notes.append(f"Writes that got no route: {left:,}. Such calls are still guarded, as unlisted ones.")
    return of_preset + sorted(groups, key=lambda each: each.name)


def _may_have_reached_an_endpoint(call: RecordedCall) -> bool:
    """A model's made-up path or tool gets no route. Nor does a method that a policy cannot name."""
    try:
        method_named(call.op.method)
    except ValueError:
        return False
    return call.op.state is not State.NOT_EXECUTED and call.op.response_status not in (404, 405)


def _tool_groups(calls: list[RecordedCall]) -> Iterator[_Group]:
    by_tool = defaultdict(list)
    for call in calls:
        by_tool[tool_of_path(call.op.path)].append(call)
    for tool, its_calls in by_tool.items():
        has_run = not all(call.op.reply_is_the_answer for call in its_calls)
        if PLAIN_TOOL_NAME.fullmatch(tool) and has_run:
            yield _Group(tool, f"tool: {quoted(tool)}", its_calls)


def _path_groups(calls: list[RecordedCall], graphql_paths: set[str]) -> Iterator[_Group]:
    """A route is left out if it would take a GraphQL query or a token request, and so make that a write."""
    reads = [paths.split(each.encode()) for each in (*sorted(graphql_paths)[:MAX_ROUTES], *_USUAL_READS)]
    for (path, is_certain), on_path in group_by_path(calls):
        for method in sorted({call.op.method for call in on_path}):
            match = f"{method} {path}"
            its_calls = [call for call in on_path if call.op.method == method]
            if method != "POST" or all(each is None for each in map(Pattern(match).params, reads)):
                yield _Group(match, f"match: {quoted(match)}", its_calls, is_certain)


def _preset_groups(
    routes: dict[str, Any], calls: list[RecordedCall]
) -> tuple[list[_Group], list[RecordedCall]]:
    """Return a group for each of a preset's routes that takes some of the calls, and the other calls.

    Such a group has the route's name and no `match`, so it adds to that route and keeps its safeguards.
    """
    patterns = [(name, Pattern(route["match"])) for name, route in routes.items()]
    patterns.sort(key=lambda each: each[1].specificity, reverse=True)
    taken: dict[str | None, list[RecordedCall]] = defaultdict(list)
    for call in calls:
        segments = paths.split(call.op.path.encode())
        fitting = (
            n for n, each in patterns if each.method == call.op.method and each.params(segments) is not None
        )
        taken[next(fitting, None)].append(call)
    matches = [route["match"] for route in routes.values()]
    groups = [
        _Group(
            name, "", taken[name], is_certain=len(pattern.globs[-1]) == 1 and ":path" not in pattern.source
        )
        for name, pattern in patterns
        # Routes that only a `when` tells apart are left as the preset has them, and so are its reads.
        if taken[name]
        and matches.count(pattern.source) == 1
        and routes[name].get("kind") not in ("read", "deny")
    ]
    return groups, taken[None]


def _draft_route(group: _Group, served: Served) -> DraftRoute:
    calls = group.calls
    route = DraftRoute(group.name, group.selector, f"calls: {len(calls):,}")
    settings = [served["routes"].get(call.op.route or "", {}) for call in calls]
    own = next(filter(None, settings[::-1]), {})
    doubt = None if group.is_certain else "the route may take calls that do different things"
    if own and not (all(each == own for each in settings) and _takes_no_other_calls(group, served)):
        route.notes.append("Some of its calls were recorded under these settings, on a narrower route.")
        route.guesses += [f"{name}: {_flow(value)}  # as recorded" for name, value in own.items()]
        own, doubt = {}, "its calls were recorded under other settings"
    elif served["settings"].get("protocol") == "mcp":
        doubt = "the ledger does not say whether the tool sets a state"
    recorded = own.get("key", {})
    in_force, offered = recorded, {}
    route.settings += ["safe_to_resend: true"] * ("safe_to_resend" in own)
    if recorded:
        route.notes.append(f"Its calls were recorded under `key.{'`, `key.'.join(recorded)}`.")
    if all(call.op.record_only for call in calls):
        route.kind = "record"
    else:
        defaults = served["settings"].get("defaults", {})
        inherited = defaults.get("key", {}) | recorded
        is_resent = any("safe_to_resend" in each for each in (defaults, *settings))
        sets_a_state = is_resent or calls[0].op.method in ("PUT", "PATCH", "DELETE")
        key = draft_key(calls, inherited, sets_a_state=sets_a_state, doubt=doubt)
        in_force, offered = recorded | key.in_force, key.offered
        if has_reading_word(group.name) and not acting_word(group.name) and calls[0].op.method == "POST":
            route.notes.append(MAY_ONLY_READ)
        route.notes += key.notes
        if "preset" not in served["settings"]:
            add_provider_key(route, calls, is_certain=group.is_certain)
    if in_force:
        route.settings.append(f"key: {_flow(in_force)}")
    if offered:
        route.guesses.append(
            f"key: {_flow(in_force | offered)}{'  # in place of the other' * bool(in_force)}"
        )
    return route


def _takes_no_other_calls(group: _Group, served: Served) -> bool:
    """Whether the drafted route is no wider than the one that served its calls, so that it may copy that.

    A parameter that had several values under one route was a parameter there too.
    """
    [route, *others] = {call.op.route for call in group.calls}
    if others or route in served["conditional_routes"]:
        return False
    if not group.selector.startswith("match:") or route is None:
        return True
    pattern = Pattern(group.name)
    params = [pattern.params(paths.split(call.op.path.encode())) or {} for call in group.calls]
    return all(len({each.get(name) for each in params}) > 1 for name in params[0])


def _flow(value: object) -> str:
    """Write a value as YAML on one line, in which a text stays a text."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_flow(name)}: {_flow(each)}' for name, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, str):
        return value if _PLAIN_SCALAR.fullmatch(value) or re.fullmatch("[0-9]+[sm]", value) else quoted(value)
    return json.dumps(value)


def _unused(name: str, taken: set[str]) -> str:
    """Return the name, lengthened until it is not among those taken, and take it."""
    while name in taken:
        name += "_"
    taken.add(name)
    return name
