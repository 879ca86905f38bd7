"""The tree of values into which every query and body is parsed, and three conversions of that tree.

`with_plain_types` gives the tree that expressions see, `with_form_types` the one that intents compare, and
`printable` the one that listings show.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from typing import Any, Self, TypeAlias

import orjson

Value: TypeAlias = Any
"""A tree or a leaf of one: a dict, list, str, bool, None, int, Decimal, float or `Upload`.

Trees are shared, so never edit one in place. A float stands for exactly the number that its `repr` spells,
and takes a quarter of the memory of a Decimal.
"""

_MAX_NAME_CHARS = 200
_SHORTEST_DECIMAL = re.compile(r"(?!-0\Z)-?(?:0|[1-9][0-9]*)(?:\.[0-9]*[1-9])?")


class Repeated(list[Value]):
    """The values of `a=1&a=2`. Some servers keep only one of them, so this differs from `a[]=1&a[]=2`."""


class Appended(list[Value]):
    """The values of `a[]=1&a[]=2`. Servers disagree on `a[][b]`, so this differs from `a[0]=1&a[1]=2`."""


@dataclass(frozen=True, slots=True)
class Upload:
    """A part of a multipart body that is not a plain field, such as a file. Its content is kept as a hash."""

    details: dict[str, str]
    """The part's headers, and the parameters of its Content-Disposition under names such as `;filename`."""
    size_bytes: int
    sha256: str

    @classmethod
    def of(cls, details: dict[str, str], content: bytes) -> Self:
        return cls(details, len(content), sha256(content).hexdigest())


def to_decimal(number: float | Decimal) -> Decimal:
    """Return the exact number that a tree's float or Decimal stands for."""
    return Decimal(repr(number)) if isinstance(number, float) else number


def with_plain_types(tree: Value) -> Value:
    """Return the tree with a dict for each `Upload`, a Decimal for each float, and only ordinary lists."""
    return _rebuild(tree, _plain_leaf, str)


def with_form_types(tree: Value) -> Value:
    """Return the tree without the distinctions that a form cannot make: `5` or `"5"`, `true` or `"true"`.

    Text counts as a number only in that number's shortest spelling, so `"007"` and `"1.10"` stay text.
    """
    return _rebuild(with_plain_types(tree), _form_leaf, str)


def printable(tree: Value) -> Value:
    """Return the tree in types that orjson can write, keeping every digit of its numbers."""
    return _rebuild(with_plain_types(tree), _printable_leaf, _valid_unicode)


def name_for_message(name: str) -> str:
    """Return a field's name as a message can quote it: shortened if it is long, and valid Unicode."""
    return _valid_unicode(name if len(name) <= _MAX_NAME_CHARS else name[:_MAX_NAME_CHARS] + "…")


def _rebuild(tree: Value, leaf: Callable[[Value], Value], name: Callable[[str], str]) -> Value:
    """Copy a tree, passing each leaf through `leaf` and each member's name through `name`."""
    if isinstance(tree, dict):
        return {name(key): _rebuild(child, leaf, name) for key, child in tree.items()}
    if isinstance(tree, list):
        return [_rebuild(child, leaf, name) for child in tree]
    return leaf(tree)


def _plain_leaf(value: Value) -> Value:
    if isinstance(value, float):
        return to_decimal(value)
    if not isinstance(value, Upload):
        return value
    return {
        "filename": value.details.get(";filename"),
        "content_type": value.details.get("content-type"),
        "size": value.size_bytes,
        "sha256": value.sha256,
    }


def _form_leaf(value: Value) -> Value:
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
    """Replace lone surrogates, which UTF-8 cannot encode, with backslash escapes."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
