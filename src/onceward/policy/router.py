"""Finds the upstream and the route of a call.

There are two steps. `Router.locate` needs only the method and the path, and gives a `Location`.
`Location.choose` then evaluates each route's `when`, which may need the call's body.

Routes carry denials, approvals and intents, so a call must not avoid one by a spelling that the upstream
reads as the same path. If another reading of the path would pick a better route, the call is refused.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple
from urllib.parse import urlsplit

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
    """The route that a call takes, the kind of call that makes it, and the parameters in its path."""

    route: Route
    kind: Kind
    params: dict[str, str]


class _Candidate(NamedTuple):
    """A route that a call may take, depending on the route's `when`."""

    route: Route
    pattern: Pattern
    params: dict[str, str] | None
    """None if only another reading of the path matches the pattern."""


@dataclass(slots=True)
class Location:
    """A call whose upstream is known, and whose route may still depend on its arguments."""

    upstream: Upstream
    raw_path: str
    """The path after the upstream's mount, exactly as it was received. It may be empty."""
    path: str
    """The same path, normalised for use in keys. The mount itself is `/`."""
    needs_args: bool
    """Whether choosing the route may ask for `args` or `graphql`, and so needs the body."""
    _method: str
    _candidates: list[_Candidate]

    @property
    def routes(self) -> list[Route]:
        """Every route that the call could take, whatever its arguments."""
        return [each.route for each in self._candidates]

    def choose(self, variables: Variables) -> Match:
        """Return the best route whose `when` holds, or else the upstream's rule for unlisted calls.

        Raises a `Refusal` if the path is a misspelling of a route, or if a `when` fails to evaluate.
        """
        for route, pattern, params in self._candidates:
            if params is None:
                raise _bad_request(
                    f"The path differs from the route `{pattern.source}` only in letter case, encoding "
                    "or a suffix. Spell it as the route does."
                )
            if route.when is None or _when_holds(route.when, params, variables):
                return Match(route, route.kind_of(self._method), params)
        unlisted = self.upstream.defaults
        return Match(
            unlisted, "deny" if self.upstream.unlisted == "deny" else unlisted.kind_of(self._method), {}
        )


class Router:
    """Locates calls in one policy. Its methods raise a `Refusal` for a bad path or an unknown upstream."""

    def __init__(self, policy: Policy) -> None:
        self._upstreams = policy.upstreams
        self._mounts = {paths.split(each.mount.encode()): each for each in policy.servers.values()}
        self._base_paths: dict[str, dict[Segments, Upstream]] = {}
        for each in policy.servers.values():
            self._base_paths.setdefault(each.origin, {})[base_path_of(each.url)] = each
        self._deepest_mount = max(map(len, chain(self._mounts, *self._base_paths.values())), default=0)
        self._tables = {name: _build_tables(upstream) for name, upstream in policy.upstreams.items()}

    def locate(self, method: str, raw_path: str) -> Location:
        """Locate a call in the upstream with the longest mount that its path starts with.

        `raw_path` is still percent-encoded, with one character for each byte.
        """
        return self._locate_among(self._mounts, method, raw_path)

    def locate_at(self, origin: str, method: str, raw_path: str) -> Location:
        """Locate a call to an upstream's real address, by the longest `url` that it starts with."""
        return self._locate_among(self._base_paths[origin], method, raw_path)

    def _locate_among(self, mounts: dict[Segments, Upstream], method: str, raw_path: str) -> Location:
        _check_spelling(raw_path)
        upstream, end = mounts.get(()), 0
        prefix: Segments = ()
        position = 0
        while len(prefix) < self._deepest_mount and (segment := _SEGMENT.search(raw_path, position)):
            prefix += paths.split(segment[0].encode("latin-1"))
            position = segment.end()
            if prefix in mounts:
                upstream, end = mounts[prefix], position
        if upstream is None:
            _segments_and_readings(raw_path)  # A path with a dot segment is refused as bad, not as unknown.
            raise Refusal(Code.NOT_FOUND, "No upstream is mounted at this path. Nothing was sent.")
        return self._locate(upstream, method.upper(), raw_path[end:])

    def locate_in(self, upstream_name: str, method: str, relative_raw_path: str) -> Location:
        """Locate a call whose upstream is already known. The path does not include the mount."""
        _check_spelling(relative_raw_path)
        if upstream_name not in self._upstreams:
            raise Refusal(Code.NOT_FOUND, f"The policy has no upstream `{upstream_name}`. Nothing was sent.")
        return self._locate(self._upstreams[upstream_name], method.upper(), relative_raw_path)

    def _locate(self, upstream: Upstream, method: str, raw_path: str) -> Location:
        tables = self._tables[upstream.name].get(method, ())
        is_plain = paths.is_plain(raw_path)
        if is_plain and not tables:
            return Location(upstream, raw_path, raw_path, False, method, [])
        segments, readings = _segments_and_readings(raw_path)
        if upstream.is_functions:
            candidates = _candidates_for_function(tables, segments)
        else:
            candidates = [each for table in tables for each in table.candidates(segments, readings)]
        path = raw_path if is_plain else paths.join(segments)
        return Location(upstream, raw_path, path, _needs_args(candidates), method, candidates)


def base_path_of(url: str) -> Segments:
    return paths.split(urlsplit(url).path.encode())


def _when_holds(when: Expression, params: dict[str, str], variables: Variables) -> bool:
    try:
        return when.holds(lambda name: params if name == "path" else variables(name))
    except ExpressionError as error:
        raise _bad_request(f"The call's route could not be chosen, because {error}.") from None


class _RouteTable:
    """One upstream's routes for one method, indexed by literal path and by number of segments."""

    def __init__(self, routes: list[tuple[Route, Pattern]]) -> None:
        self._routes = routes
        # Paths that are longer than every pattern share the last entry of `_by_length`.
        self._max_length = max(len(pattern.globs) for _, pattern in routes) + 1
        self._by_length = [
            [(index, pattern) for index, (_, pattern) in enumerate(routes) if pattern.fits_length(length)]
            for length in range(self._max_length + 1)
        ]
        self._literal: dict[Segments, list[tuple[Route, Pattern]]] = {}
        for route, pattern in routes:
            if pattern.literal is not None:
                self._literal.setdefault(pattern.literal, []).append((route, pattern))

    def candidates(self, segments: Segments, readings: set[Segments]) -> list[_Candidate]:
        """Return the routes to try, most specific first.

        Routes that are equal keep their order in the file.
        """
        literal = self._literal.get(segments)
        if literal and literal[-1][0].when is None:
            return [_Candidate(route, pattern, {}) for route, pattern in literal]
        resembling = {
            index
            for reading in readings
            for index, pattern in self._by_length[min(len(reading), self._max_length)]
            if pattern.resembles(reading)
        }
        routes = [self._routes[index] for index in sorted(resembling)]
        return _best_first(_Candidate(route, pattern, pattern.params(segments)) for route, pattern in routes)


def _best_first(candidates: Iterable[_Candidate]) -> list[_Candidate]:
    return sorted(
        candidates, key=lambda each: (each.pattern.specificity, each.params is not None), reverse=True
    )


def _candidates_for_function(tables: Iterable[_RouteTable], segments: Segments) -> list[_Candidate]:
    """A function's name begins with its module or its script, which a route's `tool` may leave out.

    A `tool` with no dot is not tried against an end that has one, or `get_*` would match `get_old.delete`.
    """
    if len(segments) != 1:  # This is an undo.
        return []
    name = segments[0]
    parts = name.rpartition(":")[2].split(".")
    ends = dict.fromkeys([name, *(".".join(parts[index:]) for index in range(len(parts)))])
    return _best_first(
        each
        for end in ends
        for table in tables
        for each in table.candidates((end,), {(paths.fold_case(end),)})
        if end in (name, parts[-1]) or "." in each.pattern.source
    )


def _build_tables(upstream: Upstream) -> dict[str, list[_RouteTable]]:
    """Return the tables to try for each method.

    Most servers answer HEAD by running GET, so a HEAD call is also tried against the GET routes.
    """
    by_method: dict[str, list[tuple[Route, Pattern]]] = {}
    for route in upstream.routes.values():
        if route.match:
            by_method.setdefault(route.match.method, []).append((route, route.match))
    tables = {method: [_RouteTable(routes)] for method, routes in by_method.items()}
    tables["HEAD"] = tables.get("HEAD", []) + tables.get("GET", [])
    return tables


def _needs_args(candidates: list[_Candidate]) -> bool:
    """Whether `Location.choose` may reach a `when` that reads the call's body."""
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


def _segments_and_readings(raw_path: str) -> tuple[Segments, set[Segments]]:
    """Split a path and list its readings. Refuse it if any reading has a `.` or `..` segment."""
    segments = paths.split(raw_path.encode("latin-1"))
    readings = paths.readings(segments)
    if paths.has_dot_segment(readings):
        raise _bad_request(
            "The path has a `.` or `..` segment, plain or encoded. Use the path that it stands for."
        )
    return segments, readings


def _bad_request(message: str) -> Refusal:
    return Refusal(Code.BAD_REQUEST, f"{message} Nothing was sent.")
