"""A slow reading of RFC 8259 that shares no code with the proxy's, or with Python's `json`."""

import re
from typing import NamedTuple

TOKEN = re.compile(
    r'[ \t\r\n]*("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
    r"|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null|[\[\]{},:]|\Z)"
)
ESCAPES = dict(zip('"\\/bfnrt', '"\\/\b\f\n\r\t', strict=True))


class Malformed(Exception):
    pass


class Word(NamedTuple):
    """A constant, or a number in the one spelling that its value has."""

    text: str


class Object(tuple):
    """Its members, as they were written."""


def parse(text):
    tokens, position = [], 0
    while not tokens or tokens[-1]:
        if not (found := TOKEN.match(text, position)):
            raise Malformed
        tokens.append(found[1])
        position = found.end()
    tokens.reverse()
    value = _value(tokens)
    _take(tokens, "")
    return value


def _take(tokens, wanted):
    if tokens.pop() != wanted:
        raise Malformed


def _value(tokens):
    token = tokens.pop()
    if token == "[":
        return _sequence(tokens, _value, "]")
    if token == "{":
        return Object(_sequence(tokens, _member, "}"))
    if token in "]},:":
        raise Malformed
    if token[0] == '"':
        return _text(token)
    return Word(token) if token.isalpha() else _number(token)


def _sequence(tokens, read, closing):
    items = []
    while tokens[-1] != closing:
        if items:
            _take(tokens, ",")
        items.append(read(tokens))
    tokens.pop()
    return items


def _member(tokens):
    name = _value(tokens)
    if not isinstance(name, str):
        raise Malformed
    _take(tokens, ":")
    return name, _value(tokens)


def _text(token):
    text = re.sub(
        r"\\(u....|.)", lambda found: ESCAPES.get(found[1]) or chr(int(found[1][1:], 16)), token[1:-1]
    )
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _number(token):
    mantissa, _, exponent = token.lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits, power = int(whole + fraction), int(exponent or 0) - len(fraction)
    while digits and digits % 10 == 0:
        digits, power = digits // 10, power + 1
    return Word(f"{digits}e{power}" if digits else "0")


def spelt(value):
    """The one text that all values of this meaning have."""
    if isinstance(value, Object):
        return "{" + ",".join(sorted(f"{spelt(name)}:{spelt(each)}" for name, each in value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(spelt, value)) + "]"
    if isinstance(value, Word):
        return value.text
    units = value.encode("utf-16-be", "surrogatepass").hex()
    return '"' + re.sub("....", r"\\u\g<0>", units) + '"'


def children(value):
    if isinstance(value, Object):
        return [each for _, each in value]
    return value if isinstance(value, list) else []


def count(value):
    return sum(1 + count(each) for each in children(value))


def depth(value):
    return isinstance(value, Object | list) + max(map(depth, children(value)), default=0)


def repeats_a_member(value):
    is_repeated = isinstance(value, Object) and len(dict(value)) < len(value)
    return is_repeated or any(map(repeats_a_member, children(value)))
