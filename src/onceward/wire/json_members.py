"""A JSON object taken apart and put together one level at a time, so that no value is ever respelt."""

import json
import re
from json.encoder import encode_basestring_ascii as quoted

Members = dict[str, str]
"""Under each name, its value as JSON text."""

_NAME = r'[ \t\r\n]*"([^"\\\0-\x1f]*+(?:\\.[^"\\\0-\x1f]*+)*+)"[ \t\r\n]*:[ \t\r\n]*'
_FIRST = re.compile(rf"[ \t\r\n]*\{{(?:{_NAME}|[ \t\r\n]*\}}[ \t\r\n]*\Z)")
_NEXT = re.compile(rf"[ \t\r\n]*(?:,{_NAME}|\}}[ \t\r\n]*\Z)")
# Only where a value ends is wanted, and a very long number cannot be converted.
_SKIPPER = json.JSONDecoder(parse_int=str, parse_float=str)


class RepeatedMember(ValueError):
    """Parsers differ on which of the two counts."""


def members_of(text: str) -> Members:
    """Raises ValueError unless `text` is one JSON object."""
    members: Members = {}
    found = _FIRST.match(text)
    while found and (name := found[1]) is not None:
        try:
            end = _SKIPPER.raw_decode(text, found.end())[1]
        except RecursionError:
            raise ValueError("it nests too deeply") from None
        if "\\" in name:
            name = json.loads(f'"{name}"')
        if name in members:
            raise RepeatedMember(f"the member {quoted(name[:100])} is repeated")
        members[name] = text[found.end() : end]
        found = _NEXT.match(text, end)
    if found is None:
        raise ValueError("it is not a JSON object")
    return members


def members_or_none(text: str | bytes) -> Members | None:
    try:
        return members_of(text if isinstance(text, str) else text.decode())
    except ValueError:
        return None


def joined(members: Members) -> str:
    return "{" + ",".join([f"{quoted(name)}:{value}" for name, value in members.items()]) + "}"


def text_in(members: Members, name: str) -> str | None:
    """A member's value, if it is a string."""
    value = members.get(name, "")
    if not value.startswith('"'):
        return None
    return str(json.loads(value)) if "\\" in value else value[1:-1]
