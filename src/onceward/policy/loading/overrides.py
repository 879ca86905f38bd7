"""Lays a file's own settings over its presets. What comes out reads as if it had all been written by hand.

A value of the wrong shape is passed on as it is, for validation to report on its own line.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from onceward.policy.document import Document
from onceward.policy.presets import PresetName, read_preset
from onceward.policy.problems import Finding, Place, suggest
from onceward.policy.schema.routes import MERGED_SETTINGS, SETTINGS_OF
from onceward.policy.substitution import Filled, Substitution

_Settings = dict[str, Any]

_BY_ID = "_by_id"
"""Ends the name of a route that takes the same calls as another, with a repository's id for its name."""
_READS_THE_NAME = re.compile(r"\bpath(\[|\.owner\b|\.repo\b)|\bop\.path\b")


def with_presets(document: Document, substitution: Substitution) -> Document:
    """Raises PolicyError. What a preset supplies counts as written on the `preset` line."""
    upstreams = _mapping(document.at(("upstreams",)))
    merged, lines = {}, dict(document.lines)
    for name, own in upstreams.items():
        if _mapping(own).get("preset") is None:
            continue
        place = ("upstreams", name)
        preset = _preset_named(document, (*place, "preset"), substitution)
        document.refuse(_wholesale_removals(own, place))
        document.refuse(_unsafe_overrides(preset["routes"], _mapping(own.get("routes")), (*place, "routes")))
        merged[name] = _upstream(name, preset, own, substitution)
        lines = dict.fromkeys(_places(merged[name], place), lines[(*place, "preset")]) | lines
    if not merged:
        return document
    return replace(document, written=document.written | {"upstreams": upstreams | merged}, lines=lines)


def _preset_named(document: Document, place: Place, substitution: Substitution) -> _Settings:
    findings: list[Finding] = []
    name = substitution.apply(document.at(place), findings, place)
    if not findings and name not in get_args(PresetName):
        written = "" if isinstance(name, Filled) else str(name)
        findings.append((place, f"no such preset; {suggest(written, get_args(PresetName))}"))
    document.refuse(findings)
    return read_preset(name)


def _wholesale_removals(own: _Settings, place: Place) -> Iterator[Finding]:
    """An empty section is likelier to mean "nothing of my own" than "none of the preset's safeguards"."""
    for section, part in (("defaults", "setting"), ("routes", "route")):
        if section in own and own[section] is None:
            yield (*place, section), f"this would drop all of the preset's; set a {part} to `null` instead"


def _unsafe_overrides(supplied: _Settings, own: _Settings, place: Place) -> Iterator[Finding]:
    for name, route in own.items():
        if name not in supplied:
            if route is None or (isinstance(route, dict) and "match" not in route):
                cure = suggest(name, supplied)
                yield (*place, name), f"a new route needs a `match`, and the preset has none so named; {cure}"
            continue
        if route is not None:
            for twin in _twins(name, supplied) - own.keys():
                yield (
                    (*place, name),
                    f"`{twin}` takes some of these calls, and would not get these settings; "
                    f"repeat them there, or write `{twin}: {{}}`",
                )
        if "probe" in supplied[name] and "stamp" in _mapping(route) and not _replaces_search(route):
            yield (
                (*place, name, "stamp"),
                "the preset's probe looks for its own stamp; give `probe.found` too, or `probe: null`",
            )


def _twins(name: str, routes: _Settings) -> set[str]:
    """The routes that only a `when` tells from this one. A read is no twin of a write or a `record`."""
    calls = {each: (route["match"], route.get("kind") == "read") for each, route in routes.items()}
    return {each for each in routes if each != name and calls[each] == calls[name]}


def _replaces_search(route: _Settings) -> bool:
    probe = route.get("probe", {})
    return not isinstance(probe, dict) or "found" in probe


def _upstream(upstream: str, preset: _Settings, own: _Settings, substitution: Substitution) -> _Settings:
    merged = preset | {key: value for key, value in own.items() if key != "preset"}
    if isinstance(own.get("defaults"), dict):
        merged["defaults"] = _settings(preset.get("defaults", {}), own["defaults"])
    if isinstance(own_routes := own.get("routes", {}), dict):
        supplied = preset["routes"]
        if substitution.apply(own.get("unlisted"), []) == "deny":
            # A route that takes whatever path follows, or any id, would let through what the file refuses.
            supplied = {
                name: route
                for name, route in supplied.items()
                if name in own_routes or not (route["match"].endswith(":path}") or name.endswith(_BY_ID))
            }
        own_routes = own_routes | dict(_carried_to_ids(upstream, supplied, own_routes))
        merged["routes"] = _routes(supplied, own_routes, substitution)
    return merged


def _carried_to_ids(upstream: str, supplied: _Settings, own: _Settings) -> Iterator[tuple[str, object]]:
    """The settings of each `_by_id` route: the file's for its namesake, and then those for itself."""
    for name, route in own.items():
        twin = name + _BY_ID
        if twin not in supplied or not isinstance(its_own := own.get(twin, {}), dict):
            continue
        if route is None and twin not in own:
            yield twin, None
        elif not isinstance(route, dict):
            continue
        elif "match" in route or _READS_THE_NAME.search(str(route)):
            # These settings cannot be applied to an id, so the file has to say what holds there.
            yield twin, own.get(twin, {"kind": "deny"})
        else:
            if isinstance(budget := route.get("budget"), dict):
                route = route | {"budget": {"name": f"{upstream}.{name}"} | budget}
            yield twin, _settings(route, its_own)


def _routes(supplied: _Settings, own: _Settings, substitution: Substitution) -> _Settings:
    # Equal routes are tried in order, so a new one with a `when` has to come before the preset's.
    routes = {
        name: route for name, route in own.items() if name not in supplied and "when" in _mapping(route)
    }
    for name, route in (supplied | own).items():
        if name in supplied and name in own and isinstance(route, dict):
            kept = SETTINGS_OF.get(substitution.apply(str(route.get("kind")), []), SETTINGS_OF["write"])
            routes[name] = _settings(
                {key: each for key, each in supplied[name].items() if key in kept}, route
            )
        elif route is not None:
            routes[name] = route
    return routes


def _settings(supplied: _Settings, own: _Settings) -> _Settings:
    merged = supplied | own
    for name, value in own.items():
        if isinstance(value, dict) and (name in MERGED_SETTINGS or (name == "probe" and "path" not in value)):
            merged[name] = _mapping(supplied.get(name)) | value
    return merged


def _places(value: object, place: Place) -> Iterator[Place]:
    yield place
    for key, item in _mapping(value).items():
        yield from _places(item, (*place, key))


def _mapping(value: object) -> _Settings:
    return value if isinstance(value, dict) else {}
