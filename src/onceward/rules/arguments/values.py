"""The tree that every query and body is read into, and its views for expressions, intents and listings."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from typing import Any, Self, TypeAlias

import orjson

Value: TypeAlias = Any
"""A dict, list, str, bool, None, int, Decimal, float or Upload. Trees are shared, so none is edited in place.

A float stands for exactly the number that its `repr` spells, in a quarter of the memory of a Decimal.
"""

_MAX_LABEL_CHARS = 200
_SHORTEST_DECIMAL = re.compile(r"(?!-0\Z)-?(?:0|[1-9][0-9]*)(?:\.[0-9]*[1-9])?")


class Repeated(list[Value]):
    """The values of `a=1&a=2`. Some servers keep only one of them, so this is not `a[]=1&a[]=2`."""


class Appended(list[Value]):
    """The values of `a[]=1&a[]=2`. Servers differ on `a[][b]`, so this is not `a[0]=1&a[1]=2`."""


@dataclass(frozen=True, slots=True)
class Upload:
    """A part of a multipart body that is not a plain field."""

    details: dict[str, str]
    """Its headers, and the parameters of its disposition, each of those with `;` before its name."""
    size_bytes: int
    sha256: str

    @classmethod
    def of(cls, details: dict[str, str], content: bytes) -> Self:
        return cls(details, len(content), sha256(content).hexdigest())


def exact(number: float | Decimal) -> Decimal:
    return Decimal(repr(number)) if isinstance(number, float) else number


def plain(tree: Value) -> Value:
    """The tree with a dict for each Upload, a Decimal for each float, and lists of one kind."""
    return _rebuild(tree, _plain_leaf, str)


def untyped(tree: Value) -> Value:
    """The tree without the distinctions that a form cannot make: `5` from `"5"`, and `true` from `"true"`.

    Text counts as a number only in that number's shortest spelling, so `"007"` and `"1.10"` stay text.
    """
    return _rebuild(plain(tree), _untyped_leaf, str)


def printable(tree: Value) -> Value:
    """The tree as orjson can write it, with every digit of its numbers."""
    return _rebuild(plain(tree), _printable_leaf, _valid_unicode)


def label(name: str) -> str:
    """A caller's name for a field, made fit for a message."""
    return _valid_unicode(name if len(name) <= _MAX_LABEL_CHARS else name[:_MAX_LABEL_CHARS] + "…")


def _rebuild(tree: Value, leaf: Callable[[Value], Value], name: Callable[[str], str]) -> Value:
    if isinstance(tree, dict):
        return {name(key): _rebuild(child, leaf, name) for key, child in tree.items()}
    if isinstance(tree, list):
        return [_rebuild(child, leaf, name) for child in tree]
    return leaf(tree)


def _plain_leaf(value: Value) -> Value:
    if isinstance(value, float):
        return exact(value)
    if not isinstance(value, Upload):
        return value
    return {
        "filename": value.details.get(";filename"),
        "content_type": value.details.get("content-type"),
        "size": value.size_bytes,
        "sha256": value.sha256,
    }


def _untyped_leaf(value: Value) -> Value:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str) and _SHORTEST_DECIMAL.fullmatch(value):
        return Decimal(value)
    return value


def _printable_leaf(value: Value) -> Value:
    if isinstance(value, Decimal):
        return orjson.Fragment(str(value))
    return _valid_unicode(value) if isinstance(value, str) else value


def _valid_unicode(text: str) -> str:
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
