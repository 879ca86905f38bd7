"""The canonical form of a tree of arguments. Every key is made from it, so the form can never change.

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
array [query's kind, query, body's kind, body], where each kind is a `reading.ContentKind` as text. The value
for an intent is an object from the dotted names of its fields to their values, after `with_form_types`.
"""

from collections.abc import Iterable
from decimal import Decimal
from hashlib import sha256
from heapq import merge

from onceward.rules.arguments.bounds import pieces_of
from onceward.rules.arguments.values import Appended, Repeated, Upload, Value, to_decimal

_LIST_OPENINGS: dict[type, bytes] = {list: b"[", Repeated: b"r[", Appended: b"a["}
_CONSTANTS = {None: b"n", True: b"t", False: b"f"}
_SHORT_LENGTH = 128
"""A text with fewer characters, or an object with fewer members, is handled in one go and not in pieces."""
_TEXT_OPENINGS = [b"s%d:" % size for size in range(4 * _SHORT_LENGTH)]
"""The `sN:` of every short text, at up to four bytes a character. A look-up is quicker than formatting."""


def digest(tree: Value) -> bytes:
    """Return the SHA-256 of a tree's canonical form."""
    out = bytearray()
    _write((tree,), out)
    return sha256(out).digest()


def _write(values: Iterable[Value], out: bytearray) -> None:
    """Append the canonical form of each value to `out`. The common types are handled inline, for speed."""
    for value in values:
        kind = type(value)
        if kind is str and len(value) < _SHORT_LENGTH:
            text = value.encode() if value.isascii() else _utf8(value)
            out += _TEXT_OPENINGS[len(text)]
            out += text
        elif kind is dict:
            out += b"{"
            if value:
                members: list[Value] = []
                for name in sorted(value) if len(value) < _SHORT_LENGTH else _sorted_in_pieces(value):
                    members += name, value[name]
                _write(members, out)
            out += b"}"
        elif kind is int:
            out += _encode_number(str(value), 0)
        elif kind in _LIST_OPENINGS:
            out += _LIST_OPENINGS[kind]
            _write(value, out)
            out += b"]"
        else:
            _write_other(value, out)


def _write_other(value: Value, out: bytearray) -> None:
    """Append a long text, a number that is no int, an upload, bytes, null, true or false."""
    if isinstance(value, str):
        size_bytes = len(value) if value.isascii() else sum(len(_utf8(piece)) for piece in pieces_of(value))
        out += b"s%d:" % size_bytes
        for piece in pieces_of(value):
            out += _utf8(piece)
    elif isinstance(value, (float, Decimal)):
        # Formatting keeps every digit. `Decimal.normalize` would round, and `Decimal.as_tuple` would take a
        # machine word for each digit.
        mantissa, _, exponent = f"{to_decimal(value):e}".partition("e")
        whole, _, fraction = mantissa.partition(".")
        out += _encode_number(whole + fraction, int(exponent) - len(fraction))
    elif isinstance(value, Upload):
        out += b"u"
        _write((value.details, value.sha256), out)
    elif isinstance(value, bytes):
        out += b"b" + sha256(value).digest()
    else:
        out += _CONSTANTS[value]


def _encode_number(digits: str, exponent: int) -> bytes:
    """Return the canonical form of `digits * 10**exponent`. `digits` may start with a minus sign."""
    significant = digits.rstrip("0")
    if significant in ("", "-"):
        return b"d0e0;"
    return f"d{significant}e{exponent + len(digits) - len(significant)};".encode()


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _sorted_in_pieces(names: Iterable[str]) -> Iterable[str]:
    """Sort many names without holding the GIL for the whole sort; see `pieces_of`."""
    return merge(*[sorted(piece) for piece in pieces_of(list(names))])
