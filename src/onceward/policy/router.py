"""Finds the upstream and the route of a call.

Routes carry denials, approvals and intents, so a call must not slip past one by a spelling that the
upstream reads as the same path. Where another reading would pick a better route, the call is refused.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from onceward.model.refusals import Code, Refusal
from onceward.policy import paths
from onceward.policy.expressions import Expression, ExpressionError, Variables
from onceward.policy.paths import Segments
from onceward.policy.patterns import Pattern
from onceward.policy.schema import Kind, Policy, Route, Upstream

_MAX_PATH_BYTES = 8192
_SEGMENT = re.compile(r"[^/]+")
_NOT_IN_A_PATH = re.compile(r"[\0- \x7f?#\u0100-\U0010ffff]")


@dataclass(slots=True)
class Match:
    route: Route
    kind: Kind
    params: dict[str, str]


class _Candidate(NamedTuple):
    route: Route
    pattern: Pattern
    params: dict[str, str] | None
    """None where the path only resembles the pattern."""


@dataclass(slots=True)
class Location:
    """A call whose upstream is known, and whose route may still depend on its arguments."""

    upstream: Upstream
    raw_path: str
    """What followed the mount, exactly as it was received. It may be empty."""
    path: str
    """The same, normalised for keys. The mount itself is `/`."""
    needs_args: bool
    """Whether choosing the route may ask for `args` or `graphql`, and so needs the body."""
    _method: str
    _candidates: list[_Candidate]

    @property
    def routes(self) -> list[Route]:
        """Every route that the call could take, whatever its arguments."""
        return [each.route for each in self._candidates]

    def choose(self, variables: Variables) -> Match:
        for route, pattern, params in self._candidates:
            if params is None:
                raise _bad_request(
                    f"The path differs from the route `{pattern.source}` only in letter case, encoding "
                    "or a suffix. Spell it as the route does."
                )
            if route.when is None or _holds(route.when, params, variables):
                return Match(route, route.kind_of(self._method), params)
        unlisted = self.upstream.defaults
        return Match(
            unlisted, "deny" if self.upstream.unlisted == "deny" else unlisted.kind_of(self._method), {}
        )


def _holds(when: Expression, params: dict[str, str], variables: Variables) -> bool:
    try:
        return when.holds(lambda name: params if name == "path" else variables(name))
    except ExpressionError as error:
        raise _bad_request(f"The call's route could not be chosen, because {error}.") from None


class _Table:
    """One upstream's routes for one method."""

    def __init__(self, routes: list[tuple[Route, Pattern]]) -> None:
        self._routes = routes
        self._too_long = max(len(pattern.globs) for _, pattern in routes) + 1
        self._by_length = [
            [(index, pattern) for index, (_, pattern) in enumerate(routes) if pattern.fits_length(length)]
            for length in range(self._too_long + 1)
        ]
        self._literal: dict[Segments, list[tuple[Route, Pattern]]] = {}
        for route, pattern in routes:
            if pattern.literal is not None:
                self._literal.setdefault(pattern.literal, []).append((route, pattern))

    def candidates(self, segments: Segments, readings: set[Segments]) -> list[_Candidate]:
        """The routes to try, best first."""
        literal = self._literal.get(segments)
        if literal and literal[-1][0].when is None:
            return [_Candidate(route, pattern, {}) for route, pattern in literal]
        resembling = {
            index
            for reading in readings
            for index, pattern in self._by_length[min(len(reading), self._too_long)]
            if pattern.resembles(reading)
        }
        routes = [self._routes[index] for index in sorted(resembling)]
        found = [_Candidate(route, pattern, pattern.params(segments)) for route, pattern in routes]
        return sorted(
            found, key=lambda each: (each.pattern.specificity, each.params is not None), reverse=True
        )


class Router:
    def __init__(self, policy: Policy) -> None:
        self._upstreams = policy.upstreams
        self._mounts = {paths.split(each.mount.encode()): each for each in policy.upstreams.values()}
        self._deepest_mount = max(map(len, self._mounts))
        self._tables = {name: _tables(upstream) for name, upstream in policy.upstreams.items()}

    def locate(self, method: str, raw_path: str) -> Location:
        """`raw_path` is still percent-encoded, with one character for each byte."""
        _check_spelling(raw_path)
        upstream, end = self._mounts.get(()), 0
        prefix: Segments = ()
        position = 0
        while len(prefix) < self._deepest_mount and (segment := _SEGMENT.search(raw_path, position)):
            prefix += paths.split(segment[0].encode("latin-1"))
            position = segment.end()
            if prefix in self._mounts:
                upstream, end = self._mounts[prefix], position
        if upstream is None:
            _read(raw_path)
            raise Refusal(Code.NOT_FOUND, "No upstream is mounted at this path. Nothing was sent.")
        return self._locate(upstream, method.upper(), raw_path[end:])

    def locate_in(self, upstream_name: str, method: str, relative_raw_path: str) -> Location:
        _check_spelling(relative_raw_path)
        if upstream_name not in self._upstreams:
            raise Refusal(Code.NOT_FOUND, f"The policy has no upstream `{upstream_name}`. Nothing was sent.")
        return self._locate(self._upstreams[upstream_name], method.upper(), relative_raw_path)

    def _locate(self, upstream: Upstream, method: str, raw_path: str) -> Location:
        tables = self._tables[upstream.name].get(method, ())
        is_plain = paths.is_plain(raw_path)
        if is_plain and not tables:
            return Location(upstream, raw_path, raw_path, False, method, [])
        segments, readings = _read(raw_path)
        candidates = [each for table in tables for each in table.candidates(segments, readings)]
        path = raw_path if is_plain else paths.join(segments)
        return Location(upstream, raw_path, path, _needs_args(candidates), method, candidates)


def _tables(upstream: Upstream) -> dict[str, list[_Table]]:
    """The tables to try for each method. Most servers answer HEAD by running GET, so GET's rules follow."""
    by_method: dict[str, list[tuple[Route, Pattern]]] = {}
    for route in upstream.routes.values():
        if route.match:
            by_method.setdefault(route.match.method, []).append((route, route.match))
    tables = {method: [_Table(routes)] for method, routes in by_method.items()}
    tables["HEAD"] = tables.get("HEAD", []) + tables.get("GET", [])
    return tables


def _needs_args(candidates: list[_Candidate]) -> bool:
    for route, _, params in candidates:
        if params is None or route.when is None:
            return False
        if not route.when.names.isdisjoint(("args", "graphql")):
            return True
    return False


def _check_spelling(raw_path: str) -> None:
    if len(raw_path) > _MAX_PATH_BYTES:
        raise _bad_request(f"The path is longer than {_MAX_PATH_BYTES} bytes.")
    # The path is appended to the upstream's URL, where anything but a slash would continue the host.
    if raw_path[:1] not in ("", "/") or _NOT_IN_A_PATH.search(raw_path):
        raise _bad_request("The path must start with `/` and be percent-encoded.")


def _read(raw_path: str) -> tuple[Segments, set[Segments]]:
    segments = paths.split(raw_path.encode("latin-1"))
    readings = paths.readings(segments)
    if paths.climbs(readings):
        raise _bad_request(
            "The path has a `.` or `..` segment, plain or encoded. Use the path that it stands for."
        )
    return segments, readings


def _bad_request(message: str) -> Refusal:
    return Refusal(Code.BAD_REQUEST, f"{message} Nothing was sent.")
