"""Decides which format a query or a body has, and parses it into a `Reading`.

Many servers parse JSON whatever its Content-Type, so a gate must see the fields of a mislabelled object too.
Input that is malformed, or on whose meaning servers could disagree, has "no single reading": it gets no tree,
and is compared by its bytes.
"""

import re
from dataclasses import dataclass
from typing import Literal

from onceward.model.messages import Request, is_json, media_type
from onceward.rules.arguments.bounds import LimitExceeded, ReadLimits, UnreadableInput, pieces_of
from onceward.rules.arguments.forms import read_form
from onceward.rules.arguments.json_text import read_tree
from onceward.rules.arguments.multipart import read_form_data, read_parts
from onceward.rules.arguments.values import Value
from onceward.wire.codings import ContentTooLong, Undecodable, decode

ContentKind = Literal["form", "json", "unlabelled json", "form-data", "parts", "bytes", "coded bytes"]
"""The formats that a query or body can have. These names are part of every key, so they can never change.

- `form`: URL-encoded. An empty query or body is a form with no fields.
- `json`: JSON under a JSON Content-Type.
- `unlabelled json`: JSON under a client's default Content-Type. It is a kind of its own so that a call which
  failed for its Content-Type gets a new key once that is corrected.
- `form-data` and `parts`: `multipart/form-data`, and every other multipart type.
- `bytes`: anything else, and whatever has no single reading.
- `coded bytes`: a body whose Content-Encoding could not be undone.
"""
KINDS_COMPARED_BY_BYTES = ("bytes", "coded bytes")

JSON_TYPE = "application/json"
FORM_TYPE = "application/x-www-form-urlencoded"
FORM_DATA_TYPE = "multipart/form-data"
_DEFAULT_TYPES = ("", FORM_TYPE, "text/plain")
"""The Content-Types that HTTP clients send when the programmer chose none."""

_JSON_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?[ \t\r\n]*+([{\[])")
_ALL_BUT_FORM_PUNCTUATION = bytes(byte for byte in range(256) if byte not in b'&="')


@dataclass(slots=True)
class Reading:
    """The result of parsing a query or a body."""

    kind: ContentKind
    content: bytes
    """The bytes that were parsed, after any decompression."""
    tree: Value = None
    """The parsed values, or None if the content is in no format that Onceward reads."""
    problem: str = ""
    """A clause that says why the content has no single reading. Empty if it has one."""

    @property
    def is_compared_by_bytes(self) -> bool:
        return self.kind in KINDS_COMPARED_BY_BYTES


_EMPTY = Reading("form", b"", {})


def read_query(query: str, limits: ReadLimits) -> Reading:
    """Parse a query as a form. Raises `LimitExceeded`; any other fault is the reading's `problem`."""
    if not query:
        return _EMPTY
    try:
        content = query.encode("latin-1")  # From the wire, each character stands for a byte.
    except UnicodeEncodeError:
        content = query.encode("utf-8", "surrogatepass")
    try:
        return Reading("form", content, read_form(content, limits))
    except UnreadableInput as error:
        return Reading("bytes", content, problem=str(error))


def read_body(request: Request, limits: ReadLimits) -> Reading:
    """Decompress and parse a body. Raises `LimitExceeded`; any other fault is the reading's `problem`."""
    content, content_types, codings = request.body, [], []
    for name, value in request.headers:
        if name == "content-type":
            content_types.append(value)
        elif name == "content-encoding":
            codings.append(value)
    try:
        content = decode(content, ",".join(codings), limits.request)
    except ContentTooLong:
        raise LimitExceeded(f"its content is longer than {limits.request} bytes (limits.request)") from None
    except Undecodable as error:
        return Reading("coded bytes", content, problem=str(error))
    if not content:
        return _EMPTY
    try:
        content_type = content_types[0] if len(content_types) == 1 else content_type_of(request)
        return _read_content(content, content_type, limits)
    except UnreadableInput as error:
        return Reading("bytes", content, problem=str(error))


def content_type_of(request: Request) -> str:
    """Return the Content-Type, or "" if there is none. Raises `UnreadableInput` if two differ."""
    given = {value for name, value in request.headers if name == "content-type"}
    if len(given) > 1:
        raise UnreadableInput("it has two different Content-Type headers")
    return given.pop() if given else ""


def _read_content(content: bytes, content_type: str, limits: ReadLimits) -> Reading:
    if content_type == JSON_TYPE or is_json(media := media_type(content_type)):
        return Reading("json", content, read_tree(content, limits))
    opening = _JSON_OPENING.match(content)
    if opening and media in _DEFAULT_TYPES:
        return _read_unlabelled(content, media, limits, is_object=opening[1] == b"{")
    if opening and opening[1] == b"{":
        return _read_object_of_other_type(content, limits)
    if media == FORM_TYPE:
        return Reading("form", content, read_form(content, limits))
    if media == FORM_DATA_TYPE:
        return Reading("form-data", content, read_form_data(content, content_type, limits))
    if media.startswith("multipart/"):
        return Reading("parts", content, read_parts(content, content_type, limits))
    return Reading("bytes", content)


def _read_unlabelled(content: bytes, media: str, limits: ReadLimits, *, is_object: bool) -> Reading:
    """Read content that starts as JSON does, but has one of the `_DEFAULT_TYPES`."""
    may_be_text = not is_object and media != FORM_TYPE  # Ordinary text can start with a square bracket.
    if may_be_text and not content.rstrip().endswith(b"]"):
        return Reading("bytes", content)
    try:
        tree = read_tree(content, limits)
    except UnreadableInput:
        if may_be_text:
            return Reading("bytes", content)
        raise
    if media != "text/plain" and _holds_a_form_field(content):
        raise UnreadableInput("it reads both as JSON and as a form; label it Content-Type: application/json")
    return Reading("unlabelled json", content, tree)


def _holds_a_form_field(content: bytes) -> bool:
    """Whether a server that takes this JSON for a form would find a usable field in one of its strings.

    That is so if an `&` is followed by a name with no quote in it, which ends at an `=` or another `&`.
    """
    punctuation = b""
    for piece in pieces_of(content):
        punctuation = punctuation[-1:] + piece.translate(None, _ALL_BUT_FORM_PUNCTUATION)
        if b"&=" in punctuation or b"&&" in punctuation:
            return True
    return False


def _read_object_of_other_type(content: bytes, limits: ReadLimits) -> Reading:
    """Read a JSON object that was deliberately given another type, such as a file to be stored.

    Gates see its fields, but it is compared by its bytes, since any of them may matter. One that is over a
    limit is not refused as too large: it only has no single reading.
    """
    try:
        return Reading("bytes", content, read_tree(content, limits))
    except LimitExceeded as error:
        raise UnreadableInput(str(error)) from None
