"""Parses a route's `match`, such as `POST /orders/{id}/pay`, and tests paths against it.

A segment is literal text, a glob with `*`, or a `{name}` parameter. A last `{name:path}` takes the rest of
the path. Matching never backtracks, so a long path cannot make it slow.
"""

import re
from urllib.parse import unquote

from onceward.policy.paths import Segments, fold_case
from onceward.policy.problems import suggest
from onceward.policy.substitution import FilledText, as_written

READ_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
_COMMON_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_RARE_METHODS = ("QUERY", "SEARCH", "REPORT", "TRACE", "PURGE", "MERGE", "LINK", "UNLINK")
_WEBDAV_METHODS = ("PROPFIND", "PROPPATCH", "MKCOL", "MKCALENDAR", "COPY", "MOVE", "LOCK", "UNLOCK")

_PARAMETER = re.compile(r"\{(?P<name>[A-Za-z_][A-Za-z0-9_]*)(?P<rest>:path)?\}")

_Glob = tuple[str, ...]
"""A segment of a pattern, split at each `*`. A segment with no wildcard has one piece."""

_ANY_SEGMENT: _Glob = ("", "")


def method_named(text: str) -> str:
    """Return an HTTP method in upper case, or raise `ValueError` if it is not a known one.

    A misspelt method would otherwise leave its route matching nothing.
    """
    method = text.upper()
    if method not in _COMMON_METHODS + _RARE_METHODS + _WEBDAV_METHODS:
        raise ValueError(f"this is no HTTP method; {suggest(text, _COMMON_METHODS)}")
    return method


class Pattern:
    """A parsed `match`. The constructor raises `ValueError`, with advice, for one that is not valid."""

    __slots__ = (
        "_folded_globs",
        "_positions",
        "_rest_name",
        "globs",
        "method",
        "names",
        "source",
        "specificity",
    )

    def __init__(self, text: str) -> None:
        words = text.split()
        if len(words) != 2 or not words[1].startswith("/"):
            raise ValueError("write one method and one path, as in `POST /v1/charges`; a space is `%20`")
        if "?" in words[1] or "#" in words[1]:
            raise ValueError("a path has no `?` or `#`; to test the query, use `when: args.NAME == 'value'`")
        if isinstance(text, FilledText) and re.search(r"[{}*]", "".join(text.values)):
            raise ValueError("a value from `${…}` cannot add a wildcard; write it in the policy")
        self.source = as_written(text)
        self.method = method_named(words[0])
        self.globs: tuple[_Glob, ...] = ()
        self.names: tuple[str, ...] = ()
        self._positions: dict[str, int] = {}
        self._rest_name: str | None = None
        for segment in filter(None, words[1].split("/")):
            self._add_segment(segment)
        self._folded_globs = tuple(map(_fold_glob, self.globs))
        self.specificity = (*map(_specificity, self.globs), -2 if self._rest_name else -1)
        """The sort key by which the most specific pattern wins. Segments are compared from the left.

        The last number ranks a pattern that ends here below one with a further segment, and above one
        that takes the rest of the path.
        """

    def __repr__(self) -> str:
        return f"Pattern({self.source!r})"

    def _add_segment(self, segment: str) -> None:
        if self._rest_name:
            raise ValueError("`{name:path}` takes the rest of the path, so put it last")
        parameter = _PARAMETER.fullmatch(segment)
        if not parameter:
            self.globs += (_parse_glob(segment),)
            return
        name = parameter["name"]
        if name in self.names:
            raise ValueError(f"two parameters are named `{name}`; rename one")
        self.names += (name,)
        if parameter["rest"]:
            self._rest_name = name
        else:
            self._positions[name] = len(self.globs)
            self.globs += (_ANY_SEGMENT,)

    @property
    def shape(self) -> object:
        """A value that is equal for two patterns that match the same calls."""
        return self.method, self.globs, self._rest_name is None

    @property
    def literal(self) -> Segments | None:
        """The only path that the pattern matches, or None if it has a wildcard."""
        if self._rest_name or any(len(glob) > 1 for glob in self.globs):
            return None
        return tuple(glob[0] for glob in self.globs)

    def fits_length(self, segment_count: int) -> bool:
        """Whether a path with this many segments could match."""
        return segment_count >= len(self.globs) if self._rest_name else segment_count == len(self.globs)

    def resembles(self, folded: Segments) -> bool:
        """Whether a case-folded path matches. The caller must have checked `fits_length`."""
        return all(map(_glob_matches, self._folded_globs, folded))

    def params(self, segments: Segments) -> dict[str, str] | None:
        """Return the parameters that the pattern takes from a path, or None if the path does not match."""
        if not self.fits_length(len(segments)) or not all(map(_glob_matches, self.globs, segments)):
            return None
        params = {name: segments[position] for name, position in self._positions.items()}
        if self._rest_name:
            params[self._rest_name] = "/".join(segments[len(self.globs) :])
        return params


def _parse_glob(segment: str) -> _Glob:
    if "{" in segment or "}" in segment:
        raise ValueError("a parameter is a whole segment, `{name}` or `{name:path}`; within one, use `*`")
    if segment.startswith(":") or (segment.startswith("<") and segment.endswith(">")):
        raise ValueError("write a parameter as `{name}`, or a literal first character as `%3A` or `%3C`")
    if "**" in segment:
        raise ValueError("`*` stays within one segment; for the rest of the path, write `{rest:path}`")
    glob = tuple(unquote(piece, errors="surrogateescape") for piece in segment.split("*"))
    if glob in ((".",), ("..",)):
        raise ValueError("a call with a `.` or `..` segment is always refused; remove the segment")
    return glob


def _fold_glob(glob: _Glob) -> _Glob:
    return tuple(map(fold_case, glob))


def _specificity(glob: _Glob) -> float:
    """Rank a segment: literal text is highest, and a glob counts its literal characters."""
    return float("inf") if len(glob) == 1 else sum(map(len, glob))


def _glob_matches(glob: _Glob, segment: str) -> bool:
    if len(glob) == 1:
        return segment == glob[0]
    if not segment.startswith(glob[0]):
        return False
    position = len(glob[0])
    for piece in glob[1:-1]:
        position = segment.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return segment.endswith(glob[-1], position)
