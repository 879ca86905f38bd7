"""Deciding what a query or a body is, and reading it.

Many servers parse JSON whatever its label, so a gate has to see a mislabelled object's fields. Where servers
could disagree about what a body says, it gets no reading at all and compares by its bytes.
"""

import re
from dataclasses import dataclass
from typing import Literal

from onceward.model.messages import Request
from onceward.rules.arguments.bounds import Limits, PastLimit, Unreadable
from onceward.rules.arguments.forms import read_form
from onceward.rules.arguments.json_text import read_tree
from onceward.rules.arguments.multipart import read_form_data, read_parts
from onceward.rules.arguments.pieces import pieces_of
from onceward.rules.arguments.values import Value
from onceward.wire.codings import TooLong, Undecodable, decode

Kind = Literal["form", "json", "unlabelled json", "form-data", "parts", "bytes", "coded bytes"]
"""These names are part of every key. Nothing at all is a form with no fields.

Unlabelled JSON is a kind of its own so that a call which failed for its Content-Type can be corrected.
"""
BY_BYTES = ("bytes", "coded bytes")

JSON_TYPE = "application/json"
FORM_TYPE = "application/x-www-form-urlencoded"
FORM_DATA_TYPE = "multipart/form-data"
_DEFAULT_TYPES = ("", FORM_TYPE, "text/plain")
"""What clients send when nobody chose a type."""

_JSON_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?[ \t\r\n]*+([{\[])")
_ALL_BUT_FORM_MARKS = bytes(byte for byte in range(256) if byte not in b'&="')


@dataclass(slots=True)
class Reading:
    kind: Kind
    content: bytes
    tree: Value = None
    problem: str = ""
    """Why there is no single reading, if there is none."""

    @property
    def by_bytes(self) -> bool:
        return self.kind in BY_BYTES


_NOTHING = Reading("form", b"", {})


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def is_json(media: str) -> bool:
    return media == JSON_TYPE or media.endswith("+json")


def read_query(query: str, limits: Limits) -> Reading:
    if not query:
        return _NOTHING
    try:
        content = query.encode("latin-1")  # From the wire, each character stands for a byte.
    except UnicodeEncodeError:
        content = query.encode("utf-8", "surrogatepass")
    try:
        return Reading("form", content, read_form(content, limits))
    except Unreadable as error:
        return Reading("bytes", content, problem=str(error))


def read_body(request: Request, limits: Limits) -> Reading:
    content, content_types, codings = request.body, [], []
    for name, value in request.headers:
        if name == "content-type":
            content_types.append(value)
        elif name == "content-encoding":
            codings.append(value)
    try:
        content = decode(content, ",".join(codings), limits.request)
    except TooLong:
        raise PastLimit(f"its content is longer than {limits.request} bytes (limits.request)") from None
    except Undecodable as error:
        return Reading("coded bytes", content, problem=str(error))
    if not content:
        return _NOTHING
    try:
        content_type = content_types[0] if len(content_types) == 1 else content_type_of(request)
        return _read_content(content, content_type, limits)
    except Unreadable as error:
        return Reading("bytes", content, problem=str(error))


def content_type_of(request: Request) -> str:
    given = {value for name, value in request.headers if name == "content-type"}
    if len(given) > 1:
        raise Unreadable("it has two different Content-Type headers")
    return given.pop() if given else ""


def _read_content(content: bytes, content_type: str, limits: Limits) -> Reading:
    if content_type == JSON_TYPE or is_json(media := media_type(content_type)):
        return Reading("json", content, read_tree(content, limits))
    opening = _JSON_OPENING.match(content)
    if opening and media in _DEFAULT_TYPES:
        return _read_unlabelled(content, media, limits, is_object=opening[1] == b"{")
    if opening and opening[1] == b"{":
        return _read_document(content, limits)
    if media == FORM_TYPE:
        return Reading("form", content, read_form(content, limits))
    if media == FORM_DATA_TYPE:
        return Reading("form-data", content, read_form_data(content, content_type, limits))
    if media.startswith("multipart/"):
        return Reading("parts", content, read_parts(content, content_type, limits))
    return Reading("bytes", content)


def _read_unlabelled(content: bytes, media: str, limits: Limits, *, is_object: bool) -> Reading:
    may_be_text = not is_object and media != FORM_TYPE  # Ordinary text can start with a square bracket.
    if may_be_text and not content.rstrip().endswith(b"]"):
        return Reading("bytes", content)
    try:
        tree = read_tree(content, limits)
    except Unreadable:
        if may_be_text:
            return Reading("bytes", content)
        raise
    if media != "text/plain" and _holds_a_form_field(content):
        raise Unreadable("it reads both as JSON and as a form; label it Content-Type: application/json")
    return Reading("unlabelled json", content, tree)


def _holds_a_form_field(content: bytes) -> bool:
    """Whether a name with no quote in it follows an `&`, and ends at an `=` or another `&`."""
    marks = b""
    for piece in pieces_of(content):
        marks = marks[-1:] + piece.translate(None, _ALL_BUT_FORM_MARKS)
        if b"&=" in marks or b"&&" in marks:
            return True
    return False


def _read_document(content: bytes, limits: Limits) -> Reading:
    """An object under a type that someone chose, such as a file to store: each of its bytes may matter."""
    try:
        return Reading("bytes", content, read_tree(content, limits))
    except PastLimit as error:
        raise Unreadable(str(error)) from None
