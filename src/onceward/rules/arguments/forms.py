"""Reads and edits URL-encoded queries and forms. Multipart forms share the nesting of names defined here.

`a[b]` is a member of the object `a`. Each `a[]` adds an element to the array `a`. `a[0]`, `a[1]`, … with no
gap also make `a` an array. A name of any other shape, such as `a[0].b`, is not split.
"""

import re
from codecs import iterdecode
from collections.abc import Iterable, Iterator
from urllib.parse import quote_plus

from onceward.rules.arguments.bounds import ReadLimits, UnreadableInput, check_depth, check_values, pieces_of
from onceward.rules.arguments.values import Appended, Repeated, Value, name_for_message

_SHORT_BYTES = 4096
"""Input up to this length is decoded in one go, and longer input in pieces."""
_ESCAPED_SEPARATOR = re.compile(rb"%(?:26|3[Dd])")


def read_form(data: bytes, limits: ReadLimits) -> dict[str, Value]:
    """Parse a URL-encoded form or query into a tree. Raises `UnreadableInput` or `LimitExceeded`."""
    check_values(data.count(b"&") + 1, limits)
    if len(data) <= _SHORT_BYTES and not _ESCAPED_SEPARATOR.search(data):
        # A short form with no escaped `&` or `=` can be unescaped before it is split, which is quicker. A
        # long form would then be in memory three times over, at up to four bytes a character.
        return build_tree([pair.partition("=")[::2] for pair in _unescape(data).split("&") if pair], limits)
    return build_tree(_take_pairs(data.split(b"&")), limits)


def _take_pairs(entries: list[bytes]) -> list[tuple[str, str]]:
    """Return each entry's unescaped name and value. `entries` is emptied, so the form is not held twice."""
    pairs = []
    while entries:
        name, equals, value = entries.pop().partition(b"=")
        if name or equals:
            pairs.append((_unescape(name), _unescape(value)))
    return pairs[::-1]


def decode_losslessly(data: bytes) -> str:
    """Decode UTF-8. Invalid bytes become lone surrogates, so that different bytes give different text."""
    if len(data) <= _SHORT_BYTES:
        return data.decode("utf-8", "surrogateescape")
    return _decode_pieces(pieces_of(data))


def _decode_pieces(pieces: Iterable[bytes]) -> str:
    return "".join(iterdecode(pieces, "utf-8", errors="surrogateescape"))


def _unescape(data: bytes) -> str:
    if len(data) <= _SHORT_BYTES:
        return decode_losslessly(_unescaped_bytes(data))
    return _decode_pieces(map(_unescaped_bytes, _cut_between_escapes(data)))


def _cut_between_escapes(data: bytes) -> Iterator[bytes]:
    """Yield `data` in pieces, none of which ends in the middle of a `%XX` escape."""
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
    # Each `%41` is rewritten as `\x41` for Python's own codec to undo. urllib would make an object for each
    # escape, which for a long value takes dozens of times the value's size.
    try:
        return data.replace(b"\\", b"\\\\").replace(b"%", b"\\x").decode("unicode_escape").encode("latin-1")
    except UnicodeDecodeError:
        raise UnreadableInput("a % is not followed by two hex digits") from None


def build_tree(pairs: Iterable[tuple[str, Value]], limits: ReadLimits) -> dict[str, Value]:
    """Build the tree that a form's names and values describe, nesting the names that have brackets."""
    root: dict[str, Value] = {}
    count = 0
    has_index_zero = False
    for name, value in pairs:
        if "[" not in name and name not in root:
            root[name] = value
            count += 1
        else:
            path = _checked_path(name, limits)
            has_index_zero = has_index_zero or "0" in path
            count += _insert(root, path, value, name)
            check_values(count, limits)
    check_values(count, limits)
    return {name: _with_arrays(value) for name, value in root.items()} if has_index_zero else root


def _checked_path(name: str, limits: ReadLimits) -> list[str]:
    """Return the keys that lead to a name's value, after checking its depth and its first character."""
    check_depth(name.count("[") + 1, limits)
    if name.startswith("["):
        raise UnreadableInput(
            f"the name '{name_for_message(name)}' starts with a bracket, which some servers drop"
        )
    return _split_name(name) or [name]


def _split_name(name: str) -> list[str] | None:
    """Split `a[b][c]` into its keys, where `[]` gives an empty key. Returns None for any other shape."""
    steps = name.replace("]", "").split("[")
    return steps if bracketed_name(steps) == name else None


def _insert(node: Value, path: list[str], value: Value, name: str) -> int:
    """Put `value` at `path` under `node`, and return how many values that adds to the tree.

    `name` is the path as the caller wrote it, for an error message.
    """
    added = 1
    key = path[0]
    for next_key in path[1:]:
        container_type = dict if next_key else Appended
        if type(node) is Appended:
            node.append(container_type())
            node, added = node[-1], added + 1
        else:
            added += key not in node
            node = node.setdefault(key, container_type())
        if type(node) is not container_type:
            raise _clash_error(name)
        key = next_key
    if type(node) is Appended:
        node.append(value)
    elif key not in node:
        node[key] = value
    elif type(node[key]) is Repeated:
        node[key].append(value)
    elif isinstance(node[key], dict | Appended):
        raise _clash_error(name)
    else:
        node[key] = Repeated([node[key], value])
    return added


def _clash_error(name: str) -> UnreadableInput:
    return UnreadableInput(
        f"the name '{name_for_message(name)}' clashes with another that gives its field a different shape"
    )


def _with_arrays(node: Value) -> Value:
    """Return the tree with each object whose names are 0, 1, 2, … turned into an array."""
    if type(node) is Appended:
        return Appended(map(_with_arrays, node))
    if type(node) is not dict:
        return node
    if all(str(index) in node for index in range(len(node))):
        return [_with_arrays(node[str(index)]) for index in range(len(node))]
    return {name: _with_arrays(value) for name, value in node.items()}


def bracketed_name(path: list[str]) -> str:
    """Return a form's name for a path: `["a", "b"]` gives `a[b]`."""
    return path[0] + "".join(f"[{name}]" for name in path[1:])


def positions_to_edit(names: list[str], name: str, *, append: bool) -> list[int]:
    """Return the positions in `names` of the entries that give a value to `name` or to a field inside it.

    Raises `UnreadableInput` if that is ambiguous, or if `append` is set and the field is not a single entry.
    """
    positions = [index for index, other in enumerate(names) if other == name or other.startswith(name + "[")]
    for other in (names[index] for index in positions):
        if other != name and not _split_name(other):
            raise UnreadableInput(f"servers differ on whether '{name_for_message(other)}' is within '{name}'")
    if append and [names[index] for index in positions] not in ([], [name]):
        raise UnreadableInput(f"'{name}' is not one text")
    return positions


def set_pair(data: bytes, path: list[str], value: str, *, append: bool) -> bytes:
    """Return the form with the field at `path` set or appended to. `read_form` must have accepted the form.

    The field's first entry is rewritten in place and its other entries are removed. A new field goes last.
    """
    name = bracketed_name(path)
    pairs = data.split(b"&") if data else []
    names = [_unescape(pair.partition(b"=")[0]) for pair in pairs]
    escaped = quote_plus(value).encode()
    new_pair = quote_plus(name, safe="[]").encode() + b"=" + escaped
    positions = positions_to_edit(names, name, append=append)
    if not positions:
        return b"&".join([*pairs, new_pair])
    first, dropped = positions[0], set(positions[1:])
    old_name, _, old_value = pairs[first].partition(b"=")
    if names[first] == name:
        pairs[first] = old_name + b"=" + (old_value if append else b"") + escaped
    else:
        pairs[first] = new_pair
    return b"&".join(pair for index, pair in enumerate(pairs) if index not in dropped)
