"""Estimates the memory that a parsed body will take, so that room can be found before it is parsed."""

import re
from collections.abc import Iterable
from contextlib import suppress

from onceward.model.messages import Request, header
from onceward.rules.arguments.bounds import ReadLimits, pieces_of
from onceward.wire.codings import decode_in_pieces

VALUE_BYTES = 120
"""About what a value costs besides its text: its object, its name, and its place in a list or a dict."""

_JSON_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*+[{\[]")
_ALL_BUT_FOUR_BYTE_LEADS = bytes(range(0xF0))


def extra_parsed_bytes(request: Request, limits: ReadLimits) -> int:
    """How much more than twice its length the body will take, once it is decompressed and parsed."""
    coding = header(request.headers, "content-encoding")
    size_bytes = values = 0
    character_bytes, is_json = 1, False
    with suppress(ValueError):  # Whoever parses the body reports a bad coding.
        pieces: Iterable[bytes] = (
            decode_in_pieces(request.body, coding, limits.request) if coding else pieces_of(request.body)
        )
        for piece in pieces:
            is_json = is_json if size_bytes else _JSON_OPENING.match(piece) is not None or piece.isspace()
            size_bytes += len(piece)
            if is_json:
                values += piece.count(b",") + piece.count(b"{") + piece.count(b"[")
                character_bytes = max(character_bytes, _widest_character_bytes(piece))
            else:
                values += piece.count(b"&")
            if size_bytes > limits.request:
                break
    # A compressed body is held three times: as it came, decompressed, and parsed.
    held_bytes = size_bytes * (1 + character_bytes) + (len(request.body) if coding else 0)
    return max(0, held_bytes + min(values, limits.values) * VALUE_BYTES - 2 * len(request.body))


def _widest_character_bytes(text: bytes) -> int:
    """Python stores every character of a string in as many bytes as its widest one needs."""
    if text.isascii() and b"\\" not in text:
        return 1
    if text.translate(None, _ALL_BUT_FOUR_BYTE_LEADS) or b"\\ud8" in text or b"\\uD8" in text:
        return 4
    return 1 if text.isascii() and b"\\u" not in text else 2
