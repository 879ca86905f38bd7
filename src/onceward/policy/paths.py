"""Splits and normalises URL paths, and lists the other ways in which an upstream might read one.

Servers disagree about encodings, letter case and suffixes. The router checks all of these readings, so that a
call cannot avoid a route's rules by spelling its path differently.
"""

import re
from urllib.parse import quote, unquote, unquote_to_bytes

Segments = tuple[str, ...]
"""A path's percent-decoded segments, less the empty ones. A byte that is not UTF-8 is a lone surrogate."""

_KEPT_ENCODED = re.compile("[%/\0-\x1f\x7f\udc80-\udcff]")
_PLAIN = re.compile(r"[A-Za-z0-9_~:@+,=-]+")
_PLAIN_PATH = re.compile(rf"(?:/{_PLAIN.pattern})+")
_FORMAT_SUFFIXES = (".json", ".xml")
_BLANKS = "".join(map(chr, range(0x21)))


def is_plain(raw_path: str) -> bool:
    """Whether a path is already spelt as `join` would spell it, and has no other reading."""
    return _PLAIN_PATH.fullmatch(raw_path) is not None


def split(encoded: bytes) -> Segments:
    """Split a percent-encoded path into its decoded segments."""
    if b"%" not in encoded:
        return tuple(filter(None, encoded.decode(errors="surrogateescape").split("/")))
    return tuple(
        unquote_to_bytes(part).decode(errors="surrogateescape") for part in encoded.split(b"/") if part
    )


def join(segments: Segments) -> str:
    """Return the normalised spelling of a path. Different segments never give the same spelling.

    Keys hash this text, so it must never change.
    """
    return "/" + "/".join([_KEPT_ENCODED.sub(_encode, segment) for segment in segments])


def _encode(found: re.Match[str]) -> str:
    return quote(found[0], safe="", errors="surrogateescape")


def fold_case(text: str) -> str:
    """Fold letter case. Some servers compare in upper case, which equates a dotless `i` with a plain one."""
    return text.upper().casefold()


def readings(segments: Segments) -> set[Segments]:
    """Return every path that some server might take this one for, with letter case folded.

    Onceward's own reading is among them. Servers variously decode twice, take `%2F` or a backslash for a
    slash, drop `;parameters`, stop at a NUL, trim blanks and trailing dots, and take `.json` for a choice of
    format.
    """
    found = {tuple(map(fold_case, segments))}
    if _PLAIN.fullmatch("".join(segments)):
        return found
    for quirk in _SERVER_QUIRKS:
        found |= {tuple(filter(None, quirk(reading))) for reading in found}
    return found


def has_dot_segment(all_readings: set[Segments]) -> bool:
    """Whether any of a path's readings has a `.` or `..` segment."""
    return any("." in reading or ".." in reading for reading in all_readings)


def _drop_parameters(segments: Segments) -> list[str]:
    return [segment.partition(";")[0] for segment in segments]


def _decode_again(segments: Segments) -> list[str]:
    return [fold_case(unquote(segment)) if "%" in segment else segment for segment in segments]


def _split_at_backslashes(segments: Segments) -> list[str]:
    return "\\".join(segments).split("\\")


def _split_at_slashes(segments: Segments) -> list[str]:
    return "/".join(segments).split("/")


def _stop_at_nul(segments: Segments) -> list[str]:
    for index, segment in enumerate(segments):
        if "\0" in segment:
            return [*segments[:index], segment.partition("\0")[0]]
    return list(segments)


def _trim(segments: Segments) -> list[str]:
    trimmed = [segment.strip(_BLANKS) for segment in segments]
    return [segment.rstrip(". ") or segment for segment in trimmed]


def _drop_format_suffix(segments: Segments) -> list[str]:
    if segments and segments[-1].endswith(_FORMAT_SUFFIXES):
        return [*segments[:-1], segments[-1].rpartition(".")[0].rstrip(".")]
    return list(segments)


_SERVER_QUIRKS = (
    _drop_parameters,  # Some servers do this before they decode, and some after.
    _decode_again,
    _split_at_backslashes,
    _split_at_slashes,
    _stop_at_nul,
    _drop_parameters,
    _trim,
    _drop_format_suffix,
)
"""What a server may do to a path, in order. Any one server does only some of these."""
