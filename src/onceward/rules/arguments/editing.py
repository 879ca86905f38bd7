"""Sets one field in the body of a request that is about to be sent.

This is how a route's `stamp`, and a provider's idempotency key that goes in the body, reach the upstream. The
edit itself is made by the module for the body's format: `json_text`, `forms` or `multipart`.
"""

import sys
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote_plus

from onceward.model.messages import Request, is_json, media_type, without_headers
from onceward.model.refusals import Code, Refusal
from onceward.rules.arguments.bounds import MAX_DEPTH, LimitExceeded, UnreadableInput
from onceward.rules.arguments.forms import bracketed_name, set_pair
from onceward.rules.arguments.json_text import set_member
from onceward.rules.arguments.multipart import set_part
from onceward.rules.arguments.reading import (
    FORM_DATA_TYPE,
    FORM_TYPE,
    Reading,
    content_type_of,
    read_body,
)


class _BackstopLimits(NamedTuple):
    """Generous limits for reading a body again. The policy's own were applied when it was first read."""

    request: int = 1 << 30
    depth: int = MAX_DEPTH
    values: int = sys.maxsize


_BACKSTOP_LIMITS = _BackstopLimits()


def with_field(request: Request, field: str, value: str, *, append: bool = False) -> Request:
    """Return the request with the dotted `field` set to `value`, or with `value` appended to its text.

    No other byte of the content changes, but a compressed body comes back decompressed. The request must have
    passed `read_arguments`. Refuses the call as `bad_request` if the body cannot take the field.
    """
    try:
        value.encode()
        reading = _read_or_raise(request)
        edited = _set_field(request, reading, field.split("."), value, append)
        if reading.kind != "json":
            # The edit can make the body ambiguous: the new name may clash with another in a form, and the new
            # value may make unlabelled JSON also read as a form.
            _read_or_raise(edited)
    except (UnreadableInput, LimitExceeded, UnicodeEncodeError) as error:
        raise Refusal(
            Code.BAD_REQUEST,
            f"This route sets '{field}' in the body, which cannot be done: {error}. Nothing was sent.",
        ) from None
    return edited


def _read_or_raise(request: Request) -> Reading:
    """Read the body, and raise `UnreadableInput` if it has no single reading."""
    reading = read_body(request, _BACKSTOP_LIMITS)
    if reading.problem:
        raise UnreadableInput(reading.problem)
    return reading


def _set_field(request: Request, reading: Reading, path: list[str], value: str, append: bool) -> Request:
    """Make the edit in the body's own format. An empty body with no Content-Type becomes a form."""
    headers = without_headers(request.headers, {"content-encoding", "content-length"})
    content, content_type = reading.content, content_type_of(request)
    if not content and not content_type:
        content_type = FORM_TYPE
        headers = [*without_headers(headers, {"content-type"}), ("content-type", FORM_TYPE)]
    media = media_type(content_type)

    if not isinstance(reading.tree, dict):
        raise UnreadableInput("it is not a JSON object or a form")
    if reading.kind == "form" and media == FORM_TYPE:
        body = set_pair(_without_empty_parent(content, path), path, value, append=append)
    elif reading.kind in ("form", "form-data") and media == FORM_DATA_TYPE:
        body = set_part(content, content_type, path, value, _BACKSTOP_LIMITS, append=append)
    elif content or is_json(media):
        body = set_member(content or b"{}", path, value, append=append)
    else:
        raise UnreadableInput(f"its type, {media}, has no fields")
    return replace(request, headers=headers, body=body)


def _without_empty_parent(form: bytes, path: list[str]) -> bytes:
    """Remove the form's entries that give an empty value to a parent of `path`.

    `metadata=` is how a form spells an empty object, and it would clash with a new `metadata[name]`.
    """
    parents = {bracketed_name(path[:length]) for length in range(1, len(path))}

    def is_empty_parent(pair: bytes) -> bool:
        name, _, value = pair.partition(b"=")
        return not value and unquote_plus(name.decode(errors="replace")) in parents

    return b"&".join(pair for pair in form.split(b"&") if not is_empty_parent(pair))
