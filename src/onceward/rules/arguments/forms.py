"""URL-encoded queries and forms, and the nesting of names that they share with multipart forms.

`a[b]` is a member of `a`, each `a[]` adds an element to it, and `a[0]`, `a[1]`, … with no gap make it an
array. A name of any other shape, such as `a[0].b`, stays whole.
"""

import re
from codecs import iterdecode
from collections.abc import Iterable, Iterator
from urllib.parse import quote_plus

from onceward.rules.arguments.bounds import Limits, Unreadable, check_depth, check_values
from onceward.rules.arguments.pieces import pieces_of
from onceward.rules.arguments.values import Appended, Repeated, Value, label

_SHORT_BYTES = 4096
_ESCAPED_SEPARATOR = re.compile(rb"%(?:26|3[Dd])")


def read_form(data: bytes, limits: Limits) -> dict[str, Value]:
    check_values(data.count(b"&") + 1, limits)
    if len(data) <= _SHORT_BYTES and not _ESCAPED_SEPARATOR.search(data):
        # The usual form can be unescaped in one go. A long one would be held as wide text three times over.
        return nest([pair.partition("=")[::2] for pair in _unescape(data).split("&") if pair], limits)
    return nest(_take_pairs(data.split(b"&")), limits)


def _take_pairs(entries: list[bytes]) -> list[tuple[str, str]]:
    """Empties `entries` as it goes, so that the form is not held twice."""
    pairs = []
    while entries:
        name, equals, value = entries.pop().partition(b"=")
        if name or equals:
            pairs.append((_unescape(name), _unescape(value)))
    return pairs[::-1]


def as_text(data: bytes) -> str:
    """Bytes that are not UTF-8 become lone surrogates, so that different bytes stay different text."""
    if len(data) <= _SHORT_BYTES:
        return data.decode("utf-8", "surrogateescape")
    return _joined(pieces_of(data))


def _joined(pieces: Iterable[bytes]) -> str:
    return "".join(iterdecode(pieces, "utf-8", errors="surrogateescape"))


def _unescape(data: bytes) -> str:
    if len(data) <= _SHORT_BYTES:
        return as_text(_unescaped_bytes(data))
    return _joined(map(_unescaped_bytes, _cut_between_escapes(data)))


def _cut_between_escapes(data: bytes) -> Iterator[bytes]:
    rest = b""
    for piece in pieces_of(data):
        joined = rest + piece
        cut = joined.find(b"%", -2)
        whole, rest = (joined, b"") if cut < 0 else (joined[:cut], joined[cut:])
        yield whole
    yield rest


def _unescaped_bytes(data: bytes) -> bytes:
    data = data.replace(b"+", b" ")
    if b"%" not in data:
        return data
    # urllib makes an object for each escape, which for a long value is dozens of times its size.
    try:
        return data.replace(b"\\", b"\\\\").replace(b"%", b"\\x").decode("unicode_escape").encode("latin-1")
    except UnicodeDecodeError:
        raise Unreadable("a % is not followed by two hex digits") from None


def nest(pairs: Iterable[tuple[str, Value]], limits: Limits) -> dict[str, Value]:
    root: dict[str, Value] = {}
    count = 0
    numbered = False
    for name, value in pairs:
        if "[" not in name and name not in root:
            root[name] = value
            count += 1
        else:
            path = _path(name, limits)
            numbered = numbered or "0" in path
            count += _place(root, path, value, name)
            check_values(count, limits)
    check_values(count, limits)
    return {name: _with_arrays(value) for name, value in root.items()} if numbered else root


def _path(name: str, limits: Limits) -> list[str]:
    check_depth(name.count("[") + 1, limits)
    if name.startswith("["):
        raise Unreadable(f"the name '{label(name)}' starts with a bracket, which some servers drop")
    return _steps(name) or [name]


def _steps(name: str) -> list[str] | None:
    """None unless the name has the shape `a`, `a[b]`, `a[b][c]` and so on."""
    steps = name.replace("]", "").split("[")
    return steps if name_of(steps) == name else None


def _place(node: Value, path: list[str], value: Value, name: str) -> int:
    """Put a value in the tree, and count what that adds to it."""
    added = 1
    key = path[0]
    for following in path[1:]:
        wanted = dict if following else Appended
        if type(node) is Appended:
            node.append(wanted())
            node, added = node[-1], added + 1
        else:
            added += key not in node
            node = node.setdefault(key, wanted())
        if type(node) is not wanted:
            raise _clash(name)
        key = following
    if type(node) is Appended:
        node.append(value)
    elif key not in node:
        node[key] = value
    elif type(node[key]) is Repeated:
        node[key].append(value)
    elif isinstance(node[key], dict | Appended):
        raise _clash(name)
    else:
        node[key] = Repeated([node[key], value])
    return added


def _clash(name: str) -> Unreadable:
    return Unreadable(f"the name '{label(name)}' clashes with another that gives its field a different shape")


def _with_arrays(node: Value) -> Value:
    if type(node) is Appended:
        return Appended(map(_with_arrays, node))
    if type(node) is not dict:
        return node
    if all(str(index) in node for index in range(len(node))):
        return [_with_arrays(node[str(index)]) for index in range(len(node))]
    return {name: _with_arrays(value) for name, value in node.items()}


def name_of(path: list[str]) -> str:
    return path[0] + "".join(f"[{name}]" for name in path[1:])


def positions_to_edit(names: list[str], name: str, *, append: bool) -> list[int]:
    """Which of a form's entries give a value to `name`, or to something within it."""
    positions = [index for index, other in enumerate(names) if other == name or other.startswith(name + "[")]
    for other in (names[index] for index in positions):
        if other != name and not _steps(other):
            raise Unreadable(f"servers differ on whether '{label(other)}' is within '{name}'")
    if append and [names[index] for index in positions] not in ([], [name]):
        raise Unreadable(f"'{name}' is not one text")
    return positions


def set_pair(data: bytes, path: list[str], value: str, *, append: bool) -> bytes:
    """Edit a form that `read_form` has accepted."""
    name = name_of(path)
    pairs = data.split(b"&") if data else []
    names = [_unescape(pair.partition(b"=")[0]) for pair in pairs]
    escaped = quote_plus(value).encode()
    new_pair = quote_plus(name, safe="[]").encode() + b"=" + escaped
    positions = positions_to_edit(names, name, append=append)
    if not positions:
        return b"&".join([*pairs, new_pair])
    first, dropped = positions[0], set(positions[1:])
    old_name, _, old_value = pairs[first].partition(b"=")
    pairs[first] = (
        old_name + b"=" + (old_value if append else b"") + escaped if names[first] == name else new_pair
    )
    return b"&".join(pair for index, pair in enumerate(pairs) if index not in dropped)
