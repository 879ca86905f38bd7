"""The canonical form of a tree. It goes into every key, so it can never change.

A digest is the SHA-256 of one value, written as follows. N is a count in decimal.

    null, true, false   n  t  f
    text                s N : and N bytes of UTF-8, where a lone surrogate takes its three-byte form
    number              d DIGITS e EXPONENT ;  for DIGITS * 10**EXPONENT. Both are decimal integers and
                        DIGITS does not end in 0. Zero, of either sign, is  d0e0;
    object              { each name, as text, and its value }  with the names in order of code point
    array               [ each element ]
    a=1&a=2             r[ each element ]
    a[]=1&a[]=2         a[ each element ]
    uploaded part       u, its details as an object, and the SHA-256 of its content as lower-case hex text
    bytes               b and their 32-byte SHA-256

Every value shows where it ends, so no two trees are written alike. The value for a call's arguments is the
array [query's kind, query, body's kind, body], with the kinds of `reading.Kind` as text. The value for an
intent's fields is an object from their dotted names to their `values.untyped` values.
"""

from collections.abc import Iterable
from decimal import Decimal
from hashlib import sha256
from heapq import merge

from onceward.rules.arguments.pieces import pieces_of
from onceward.rules.arguments.values import Appended, Repeated, Upload, Value, exact

_OPENINGS: dict[type, bytes] = {list: b"[", Repeated: b"r[", Appended: b"a["}
_CONSTANTS = {None: b"n", True: b"t", False: b"f"}
_SHORT = 128
_TEXT_OPENINGS = [b"s%d:" % size for size in range(4 * _SHORT)]
"""For every short text, at up to four bytes a character. Looking one up is quicker than formatting it."""


def digest(tree: Value) -> bytes:
    out = bytearray()
    _write((tree,), out)
    return sha256(out).digest()


def _write(values: Iterable[Value], out: bytearray) -> None:
    for value in values:
        kind = type(value)
        if kind is str and len(value) < _SHORT:
            text = value.encode() if value.isascii() else _utf8(value)
            out += _TEXT_OPENINGS[len(text)]
            out += text
        elif kind is dict:
            out += b"{"
            if value:
                members: list[Value] = []
                for name in sorted(value) if len(value) < _SHORT else _sorted_in_pieces(value):
                    members += name, value[name]
                _write(members, out)
            out += b"}"
        elif kind is int:
            out += _number(str(value), 0)
        elif kind in _OPENINGS:
            out += _OPENINGS[kind]
            _write(value, out)
            out += b"]"
        else:
            _write_other(value, out)


def _write_other(value: Value, out: bytearray) -> None:
    if isinstance(value, str):
        size_bytes = len(value) if value.isascii() else sum(len(_utf8(piece)) for piece in pieces_of(value))
        out += b"s%d:" % size_bytes
        for piece in pieces_of(value):
            out += _utf8(piece)
    elif isinstance(value, (float, Decimal)):
        # Formatting keeps every digit, where `normalize` rounds and `as_tuple` takes a word for each.
        mantissa, _, exponent = f"{exact(value):e}".partition("e")
        whole, _, fraction = mantissa.partition(".")
        out += _number(whole + fraction, int(exponent) - len(fraction))
    elif isinstance(value, Upload):
        out += b"u"
        _write((value.details, value.sha256), out)
    elif isinstance(value, bytes):
        out += b"b" + sha256(value).digest()
    else:
        out += _CONSTANTS[value]


def _number(digits: str, exponent: int) -> bytes:
    significant = digits.rstrip("0")
    if significant in ("", "-"):
        return b"d0e0;"
    return f"d{significant}e{exponent + len(digits) - len(significant)};".encode()


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _sorted_in_pieces(names: Iterable[str]) -> Iterable[str]:
    return merge(*[sorted(piece) for piece in pieces_of(list(names))])
