"""Takes a JSON object apart and puts it together again, one level at a time.

Values stay as the text that was received, so passing a message on never changes how a number or a string is
spelled. MCP messages are handled this way, and `rules.arguments` uses the same scanner to edit a body.
"""

import json
import re
from collections.abc import Iterator
from json.encoder import encode_basestring_ascii as quoted

Members = dict[str, str]
"""The members of a JSON object: each name, decoded, with its value as JSON text."""

_SPACE = r"[ \t\r\n]*"
_NAME = rf'{_SPACE}"([^"\\\0-\x1f]*+(?:\\.[^"\\\0-\x1f]*+)*+)"{_SPACE}:{_SPACE}'
# Each of these two matches up to the next value and captures its name, or else matches the object's end.
_FIRST_MEMBER = re.compile(rf"{_SPACE}\{{(?:{_NAME}|{_SPACE}\}}{_SPACE}\Z)")
_NEXT_MEMBER = re.compile(rf"{_SPACE}(?:,{_NAME}|\}}{_SPACE}\Z)")
_BEFORE_ELEMENT = re.compile(rf"{_SPACE}[\[,]{_SPACE}(?=[^\] \t\r\n])")

_VALUE_SKIPPER = json.JSONDecoder(parse_int=str, parse_float=str)
"""Only finds where a value ends. It leaves numbers as text, since `int` refuses a very long one."""


class RepeatedMember(ValueError):
    """An object has two members of one name. Parsers disagree on which of the two counts."""


def members_of(text: str) -> Members:
    """Split a JSON object into its members. Raises `ValueError` unless `text` is exactly one object."""
    members: Members = {}
    for name, start, end in member_spans(text, 0, len(text)):
        if name in members:
            raise RepeatedMember(f"the member {quoted(name[:100])} is repeated")
        members[name] = text[start:end]
    return members


def members_or_none(text: str | bytes) -> Members | None:
    """Like `members_of`, but returns None for anything that is not one JSON object with distinct names."""
    try:
        return members_of(text if isinstance(text, str) else text.decode())
    except ValueError:
        return None


def join_members(members: Members) -> str:
    """Return the JSON text of an object with these members."""
    return "{" + ",".join([f"{quoted(name)}:{value}" for name, value in members.items()]) + "}"


def text_in(members: Members, name: str) -> str | None:
    """Return a member's value, decoded, if it is a string. Otherwise, or if it is missing, return None."""
    value = members.get(name, "")
    if not value.startswith('"'):
        return None
    return str(json.loads(value)) if "\\" in value else value[1:-1]


def member_spans(text: str, start: int, stop: int) -> Iterator[tuple[str, int, int]]:
    """Yield each member's name, and where its value starts and ends, for the object `text[start:stop]`.

    Raises `ValueError` on reaching anything that is not part of one JSON object.
    """
    found = _FIRST_MEMBER.match(text, start, stop)
    while found and (name := found[1]) is not None:
        value_start = found.end()
        try:
            value_end = _VALUE_SKIPPER.raw_decode(text, value_start)[1]
        except RecursionError:
            raise ValueError("it nests too deeply") from None
        yield json.loads(f'"{name}"') if "\\" in name else name, value_start, value_end
        found = _NEXT_MEMBER.match(text, value_end, stop)
    if found is None:
        raise ValueError("it is not a JSON object")


def element_spans(text: str, start: int, stop: int) -> Iterator[tuple[str, int, int]]:
    """Like `member_spans`, for an array that is known to be valid. An element's name is its index."""
    index, position = 0, start
    while found := _BEFORE_ELEMENT.match(text, position, stop):
        position = _VALUE_SKIPPER.raw_decode(text, found.end())[1]
        yield str(index), found.end(), position
        index += 1
