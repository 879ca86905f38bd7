"""Reads JSON exactly and within limits, and sets one member without rewriting the rest.

The standard library does the parsing, because it lets numbers keep every digit and shows repeated members, on
which servers disagree. It has no limits of its own, so those are checked first, from the punctuation.
"""

import json
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from decimal import Context, Decimal, InvalidOperation
from functools import partial
from itertools import accumulate
from typing import NoReturn

from onceward.rules.arguments.bounds import (
    MAX_DEPTH,
    ReadLimits,
    UnreadableInput,
    check_depth,
    check_values,
    pieces_of,
)
from onceward.rules.arguments.values import Value, name_for_message
from onceward.wire.json_members import element_spans, member_spans

_ALL_BUT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[]{}")
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_INT64_DIGITS = len(str(2**63))
_FLOAT_CHARS = len(repr(-sys.float_info.max))
_STRICT_CONTEXT = Context(traps=[InvalidOperation])
"""Makes an exponent that is out of range an error, whatever the thread's own decimal context is."""


def read_json(data: bytes, limits: ReadLimits) -> object:
    """Return the value that `data` holds. An integer that fits 64 bits is an int, any other number a Decimal.

    Raises `UnreadableInput` or `LimitExceeded`, both of which are a `ValueError`.
    """
    return _read(data, limits, _DECODER)


def read_tree(data: bytes, limits: ReadLimits) -> Value:
    """Like `read_json`, but to save memory a number is a float if its `repr` spells it the same way."""
    return _read(data, limits, _TREE_DECODER)


def _read(data: bytes, limits: ReadLimits, decoder: json.JSONDecoder) -> Value:
    # Most bodies are too short to hold too many values, and have too few brackets to nest too deeply.
    if len(data) > limits.values or data.count(b"[") + data.count(b"{") > min(limits.depth, MAX_DEPTH):
        _check_limits(data, limits)
    try:
        text = data.removeprefix(BOM_UTF8).decode()
        if text[:1] == "{" and text[-1] == "}":
            # The usual body has no whitespace around it, and `raw_decode` saves the search for any.
            value, end = decoder.raw_decode(text)
            if end == len(text):
                return value
        return decoder.decode(text)
    except UnicodeDecodeError:
        raise UnreadableInput("it is not valid UTF-8") from None
    except json.JSONDecodeError as error:
        raise UnreadableInput(f"it is not valid JSON ({error})") from None
    except InvalidOperation:
        raise UnreadableInput("the exponent of a number is out of range") from None


def _check_limits(data: bytes, limits: ReadLimits) -> None:
    """Check the depth and the number of values from the punctuation, before any value is built in memory."""
    depth = values = strings = brackets = 0
    for outline in _outlines(data):
        changes = [_DEPTH_CHANGE[bracket] for bracket in outline.translate(None, _ALL_BUT_BRACKETS)]
        check_depth(max(accumulate(changes, initial=depth)), limits)
        # An object or array that is not empty holds one more value than it has commas.
        non_empty = changes.count(1) - outline.count(b"[]") - outline.count(b"{}")
        values += outline.count(b",") + non_empty
        check_values(values, limits)
        depth += sum(changes)
        strings += outline.count(b'"')
        brackets += len(changes)
        if max(strings, brackets) > 2 * values + 2:
            # Valid JSON with so few values cannot have so many strings or brackets. The decoder will
            # therefore fail before it gets this far, and the rest need not be measured.
            return


def _outlines(data: bytes) -> Iterator[bytes]:
    """Yield the JSON text in pieces, without whitespace and with each string reduced to one quote.

    `unfinished` carries an open string or escape over to the next piece. `opening` carries over a final
    opening bracket, so that an empty `[]` or `{}` is never cut in two.
    """
    unfinished = opening = b""
    for piece in pieces_of(data):
        text = unfinished + piece
        if b"\\" in text:
            text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
        # With the escaped quotes gone, every second part is the inside of a string.
        parts = text.split(b'"')
        in_string = len(parts) % 2 == 0
        unfinished = b'"' * in_string + b"\\" * text.endswith(b"\\")
        outline = opening + b'"'.join(parts[::2]).translate(None, b" \t\r\n")
        opening = outline[-1:] if outline.endswith((b"[", b"{")) else b""
        yield outline.removesuffix(opening)
    yield opening


def _object_without_repeats(members: list[tuple[str, Value]]) -> dict[str, Value]:
    value = dict(members)
    if len(value) < len(members):
        # The dict keeps each name's first occurrence in order, so it first differs from the list at a repeat.
        pairs = zip(members, [*value, None], strict=False)
        repeated = next(name for (name, _), first in pairs if name != first)
        raise UnreadableInput(f"the JSON member '{name_for_message(repeated)}' is repeated")
    return value


def _int_or_decimal(text: str) -> int | Decimal:
    if len(text) < _INT64_DIGITS:
        return int(text)
    number = Decimal(text)
    return int(number) if -(2**63) <= number < 2**63 else number


def _decimal(text: str) -> Decimal:
    return Decimal(text, _STRICT_CONTEXT)


def _float_or_decimal(text: str) -> float | Decimal:
    if len(text) <= _FLOAT_CHARS and repr(number := float(text)) == text:
        return number
    return _decimal(text)


def _reject_constant(text: str) -> NoReturn:
    """Refuse NaN and Infinity, which the standard library accepts and JSON does not."""
    raise UnreadableInput(f"it is not valid JSON ({text} is not a number)")


_make_decoder = partial(
    json.JSONDecoder,
    object_pairs_hook=_object_without_repeats,
    parse_int=_int_or_decimal,
    parse_constant=_reject_constant,
)
_DECODER = _make_decoder(parse_float=_decimal)
_TREE_DECODER = _make_decoder(parse_float=_float_or_decimal)


def set_member(data: bytes, path: list[str], value: str, *, append: bool) -> bytes:
    """Return the object with the member at `path` set or appended to. `read_json` must have accepted it."""
    text = data.decode()
    start, end, insertion = _plan_edit(text, text.index("{"), len(text), path, value, append)
    return b"".join([text[:start].encode(), insertion.encode(), text[end:].encode()])


def _plan_edit(
    text: str, opening: int, stop: int, path: list[str], value: str, append: bool
) -> tuple[int, int, str]:
    """Return the start and end of the span to replace, and the JSON text to put there.

    `text[opening:stop]` is the object or array from which `path` starts. A null on the way counts as a
    missing field.
    """
    name, *rest = path
    is_array = text[opening] == "["
    spans = element_spans if is_array else member_spans
    end = opening + 1
    for child, start, end in spans(text, opening, stop):
        if child != name:
            continue
        if text.startswith("null", start) or not (rest or append):
            return start, end, _nested_json(rest, value)
        if rest and text[start] in "{[":
            return _plan_edit(text, start, end, rest, value, append)
        if not rest and text[start] == '"':
            return end - 1, end, json.dumps(value)[1:]  # The appended text replaces the closing quote.
        raise UnreadableInput(f"'{name}' is not {'an object' if rest else 'text'}")
    if is_array:
        raise UnreadableInput(f"an array has no element '{name}'")
    comma = "," if end > opening + 1 else ""
    return end, end, f"{comma}{json.dumps(name)}:{_nested_json(rest, value)}"


def _nested_json(path: list[str], value: str) -> str:
    """Return `value` as JSON text, inside one object for each name in `path`."""
    return "".join(f"{{{json.dumps(name)}:" for name in path) + json.dumps(value) + "}" * len(path)
