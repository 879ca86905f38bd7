"""JSON: reading it exactly and within limits, and setting one member without touching the rest."""

import json
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from decimal import Context, Decimal, InvalidOperation
from functools import partial
from itertools import accumulate
from typing import NoReturn

from onceward.rules.arguments.bounds import MAX_DEPTH, Limits, Unreadable, check_depth, check_values
from onceward.rules.arguments.pieces import pieces_of
from onceward.rules.arguments.values import Value, label

_BETWEEN_TOKENS = re.compile(r"[ \t\r\n,:]*")
_ALL_BUT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[]{}")
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_INT64_DIGITS = len(str(2**63))
_FLOAT_CHARS = len(repr(-sys.float_info.max))
_STRICT = Context(traps=[InvalidOperation])


def read_json(data: bytes, limits: Limits) -> object:
    """The one value that `data` holds. Raises ValueError if it has no single reading or passes a limit."""
    return _read(data, limits, _DECODER)


def read_tree(data: bytes, limits: Limits) -> Value:
    """The same, with a float for each Decimal that one can stand for."""
    return _read(data, limits, _TREE_DECODER)


def _read(data: bytes, limits: Limits, decoder: json.JSONDecoder) -> Value:
    # Most bodies are too short to hold too many values, and have too few brackets to nest too deeply.
    if len(data) > limits.values or data.count(b"[") + data.count(b"{") > min(limits.depth, MAX_DEPTH):
        _check_shape(data, limits)
    try:
        text = data.removeprefix(BOM_UTF8).decode()
        if text[:1] == "{" and text[-1] == "}":  # Then `decode` need not look for spaces around it.
            value, end = decoder.raw_decode(text)
            if end == len(text):
                return value
        return decoder.decode(text)
    except UnicodeDecodeError:
        raise Unreadable("it is not valid UTF-8") from None
    except json.JSONDecodeError as error:
        raise Unreadable(f"it is not valid JSON ({error})") from None
    except InvalidOperation:
        raise Unreadable("the exponent of a number is out of range") from None


def _check_shape(data: bytes, limits: Limits) -> None:
    """Measure depth and values from the punctuation, before anything is built for each value."""
    depth = values = strings = brackets = 0
    for outline in _outlines(data):
        changes = [_DEPTH_CHANGE[bracket] for bracket in outline.translate(None, _ALL_BUT_BRACKETS)]
        check_depth(max(accumulate(changes, initial=depth)), limits)
        filled = changes.count(1) - outline.count(b"[]") - outline.count(b"{}")
        values += outline.count(b",") + filled
        check_values(values, limits)
        depth += sum(changes)
        strings += outline.count(b'"')
        brackets += len(changes)
        if max(strings, brackets) > 2 * values + 2:
            return  # So few values cannot have so many. The decoder will find the fault before it gets here.


def _outlines(data: bytes) -> Iterator[bytes]:
    """The text in pieces, with no spaces, one quote for each string, and no `[]` or `{}` cut in two."""
    unfinished = opening = b""
    for piece in pieces_of(data):
        text = unfinished + piece
        if b"\\" in text:
            text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
        parts = text.split(b'"')
        in_string = len(parts) % 2 == 0
        unfinished = b'"' * in_string + b"\\" * text.endswith(b"\\")
        outline = opening + b'"'.join(parts[::2]).translate(None, b" \t\r\n")
        opening = outline[-1:] if outline.endswith((b"[", b"{")) else b""
        yield outline.removesuffix(opening)
    yield opening


def _object(members: list[tuple[str, Value]]) -> dict[str, Value]:
    value = dict(members)
    if len(value) < len(members):
        # The dict keeps first occurrences in order, so the two part company at the first repeat.
        pairs = zip(members, [*value, None], strict=False)
        repeated = next(name for (name, _), first in pairs if name != first)
        raise Unreadable(f"the JSON member '{label(repeated)}' is repeated")
    return value


def _integer(text: str) -> int | Decimal:
    if len(text) < _INT64_DIGITS:
        return int(text)
    number = Decimal(text)
    return int(number) if -(2**63) <= number < 2**63 else number


def _decimal(text: str) -> Decimal:
    return Decimal(text, _STRICT)


def _float_or_decimal(text: str) -> float | Decimal:
    if len(text) <= _FLOAT_CHARS and repr(number := float(text)) == text:
        return number
    return _decimal(text)


def _constant(text: str) -> NoReturn:
    raise Unreadable(f"it is not valid JSON ({text} is not a number)")


_decoder = partial(json.JSONDecoder, object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant)
_DECODER = _decoder(parse_float=_decimal)
_TREE_DECODER = _decoder(parse_float=_float_or_decimal)


def set_member(data: bytes, path: list[str], value: str, *, append: bool) -> bytes:
    """Edit an object that `read_json` has accepted."""
    text = data.decode()
    start, end, insertion = _splice(text, text.index("{"), path, value, append)
    return b"".join([text[:start].encode(), insertion.encode(), text[end:].encode()])


def _splice(text: str, opening: int, path: list[str], value: str, append: bool) -> tuple[int, int, str]:
    """The span to replace within the object or array at `opening`, and what to put there."""
    name, *rest = path
    end = opening + 1
    for child, start, end in _children(text, opening):
        if child != name:
            continue
        if text.startswith("null", start) or not (rest or append):
            return start, end, _nested(rest, value)
        if rest and text[start] in "{[":
            return _splice(text, start, rest, value, append)
        if not rest and text[start] == '"':
            return end - 1, end, json.dumps(value)[1:]
        raise Unreadable(f"'{name}' is not {'an object' if rest else 'text'}")
    if text[opening] == "[":
        raise Unreadable(f"an array has no element '{name}'")
    comma = "," if end > opening + 1 else ""
    return end, end, f"{comma}{json.dumps(name)}:{_nested(rest, value)}"


def _children(text: str, opening: int) -> Iterator[tuple[str, int, int]]:
    """The name or index of each value in an object or array, and where that value starts and ends."""
    index, position = 0, _next_token(text, opening + 1)
    while text[position] not in "}]":
        name = str(index)
        if text[opening] == "{":
            name, position = _DECODER.raw_decode(text, position)
            position = _next_token(text, position)
        end = _DECODER.raw_decode(text, position)[1]
        yield name, position, end
        index, position = index + 1, _next_token(text, end)


def _next_token(text: str, position: int) -> int:
    gap = _BETWEEN_TOKENS.match(text, position)
    return gap.end() if gap else position


def _nested(path: list[str], value: str) -> str:
    return "".join(f"{{{json.dumps(name)}:" for name in path) + json.dumps(value) + "}" * len(path)
