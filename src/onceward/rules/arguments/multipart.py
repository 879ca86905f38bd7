"""Reads and edits multipart bodies, so that they compare the same whatever their boundary.

`multipart/form-data` is read as a form, by the names of its parts. Any other multipart type is read as an
array of parts. python-multipart finds the parts, and this module refuses what servers could disagree on.
`set_part` writes a stamp or a provider's key into a form.
"""

import logging
import re
from dataclasses import dataclass, field
from itertools import pairwise

from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError

from onceward.rules.arguments.bounds import ReadLimits, UnreadableInput, check_values
from onceward.rules.arguments.forms import bracketed_name, build_tree, decode_losslessly, positions_to_edit
from onceward.rules.arguments.values import Upload, Value, name_for_message

# The parser logs each error that it raises. Without a handler, Python would print those to stderr.
logging.getLogger("python_multipart").addHandler(logging.NullHandler())

_PARAMETER = re.compile(r'\s*;\s*([^\s;="]+)=(?:"((?:[^"\\]|\\.)*)"|([^\s;"]*))')
_CONTENT_LENGTH_LINE = re.compile(rb"\r\ncontent-length:[^\r]*", re.IGNORECASE)
_MAX_PARAMETERS = 8
_IDENTITY_ENCODINGS = ("7bit", "8bit", "binary")
_END_OF_HEADERS = b"\r\n\r\n"


@dataclass(slots=True)
class _Part:
    """One part of a body, as its headers and three offsets in the body."""

    opening: int
    """Where the boundary that opens the part begins. The part's content lies from `start` to `end`."""
    start: int = 0
    end: int = 0
    headers: dict[str, str] = field(default_factory=dict)


def read_form_data(data: bytes, content_type: str, limits: ReadLimits) -> dict[str, Value]:
    """Parse a `multipart/form-data` body into a tree, whose names nest as a URL-encoded form's do."""
    return build_tree(
        [_read_field(part, data) for part in _split_parts(data, _boundary_of(content_type), limits)], limits
    )


def read_parts(data: bytes, content_type: str, limits: ReadLimits) -> list[Upload]:
    """Parse a multipart body that is not a form, such as `multipart/mixed`, into a list of its parts."""
    parts = _split_parts(data, _boundary_of(content_type), limits)
    return [Upload.of(part.headers, data[part.start : part.end]) for part in parts]


def _header_parameters(header: str) -> dict[str, str]:
    """Return the parameters of a header. Each name gets a `;` in front, so it cannot clash with a header's.

    python-multipart's own parser drops `filename*`, the directories in a file's name and repeated parameters.
    It is not used, because all three can tell two calls apart.
    """
    header = header.rstrip("; \t")
    parameters: dict[str, str] = {}
    position = len(header.partition(";")[0])
    while position < len(header):
        match = _PARAMETER.match(header, position)
        if not match or f";{match[1].lower()}" in parameters or len(parameters) == _MAX_PARAMETERS:
            raise UnreadableInput(f"the parameters of '{name_for_message(header)}' are malformed or repeated")
        parameters[f";{match[1].lower()}"] = match[2] or match[3] or ""
        position = match.end()
    return parameters


def _boundary_of(content_type: str) -> bytes:
    boundary = _header_parameters(content_type).get(";boundary")
    if not boundary:
        raise UnreadableInput("its Content-Type names no boundary")
    return boundary.encode("latin-1")


def _read_field(part: _Part, data: bytes) -> tuple[str, Value]:
    """Return a part's name and value: text for a plain field, and an `Upload` for anything more.

    A Content-Type alone leaves a field plain, and is dropped, since some clients put one on every field.
    """
    details = dict(part.headers)
    disposition = details.pop("content-disposition", "")
    details |= _header_parameters(disposition)
    name = details.pop(";name", None)
    if name is None or "\\" in name or ";name*" in details or not disposition.lower().startswith("form-data"):
        raise UnreadableInput("a part is not form-data with one plain name")
    content = data[part.start : part.end]
    is_plain = details.keys() <= {"content-type"}
    return name, decode_losslessly(content) if is_plain else Upload.of(details, content)


def _split_parts(data: bytes, boundary: bytes, limits: ReadLimits) -> list[_Part]:
    """Find the parts of a body. Raises `UnreadableInput` if the body is malformed or ambiguous."""
    delimiter = b"--" + boundary
    check_values(data.count(delimiter) - 1, limits)
    collector = _PartCollector(data, delimiter)
    try:
        MultipartParser(
            boundary,
            {
                "on_part_begin": collector.begin_part,
                "on_header_field": collector.take_name,
                "on_header_value": collector.take_value,
                "on_headers_finished": collector.begin_content,
                "on_part_data": collector.take_content,
                "on_end": collector.finish,
            },
        ).write(data)
    except FormParserError as error:
        raise UnreadableInput(f"it is not valid multipart ({error})") from None
    if not collector.finished:
        raise UnreadableInput("it is not valid multipart (the closing boundary is missing)")
    # Some servers accept a bare line feed as a line's end, or read on past the closing boundary. The body is
    # ambiguous if such a server would find parts that this parser did not.
    boundary_lines = data.startswith(delimiter) + data.count(b"\n" + delimiter)
    first_starts_a_line = data.startswith(delimiter) or data.startswith(b"\n", data.index(delimiter) - 1)
    if boundary_lines != len(collector.parts) + 1 or not first_starts_a_line:
        raise UnreadableInput("its boundary occurs where it does not separate two parts")
    return collector.parts


class _PartCollector:
    """The callbacks for python-multipart's parser, which record each part's headers and offsets.

    The parser is given the whole body at once, so no header arrives in pieces.
    """

    def __init__(self, data: bytes, delimiter: bytes) -> None:
        self.parts: list[_Part] = []
        self.finished = False
        self._data = data
        self._delimiter = delimiter
        self._name = ""

    def begin_part(self) -> None:
        self.parts.append(_Part(self._data.index(self._delimiter, self.parts[-1].end if self.parts else 0)))

    def take_name(self, data: bytes, start: int, end: int) -> None:
        self._name = decode_losslessly(data[start:end]).lower()

    def take_value(self, data: bytes, start: int, end: int) -> None:
        headers, value = self.parts[-1].headers, decode_losslessly(data[start:end]).strip(" \t")
        if self._name in headers:
            raise UnreadableInput(f"a part repeats its header '{name_for_message(self._name)}'")
        # A length, or an encoding that changes no byte, adds no meaning and so is left out of the key.
        unencoded = self._name == "content-transfer-encoding" and value.lower() in _IDENTITY_ENCODINGS
        if not unencoded and self._name != "content-length":
            headers[self._name] = value

    def begin_content(self) -> None:
        part = self.parts[-1]
        part.start = part.end = self._data.index(_END_OF_HEADERS, part.opening) + len(_END_OF_HEADERS)

    def take_content(self, data: bytes, start: int, end: int) -> None:
        self.parts[-1].end += end - start

    def finish(self) -> None:
        self.finished = True


def set_part(
    data: bytes, content_type: str, path: list[str], value: str, limits: ReadLimits, *, append: bool
) -> bytes:
    """Return the body with the field at `path` set or appended to.

    The body must be empty, or one that `read_form_data` has accepted. The field's first part is rewritten in
    place and its other parts are removed. A new field goes last.
    """
    name, boundary = bracketed_name(path), _boundary_of(content_type)
    delimiter, content = b"--" + boundary, value.encode()
    if delimiter in content or re.search(r'["\\\r\n]', name):
        raise UnreadableInput("the value holds the boundary, or the name a quote, backslash or line break")
    data = data or delimiter + b"--\r\n"
    parts = _split_parts(data, boundary, limits)
    fields = [_read_field(part, data) for part in parts]
    closing = data.index(delimiter + b"--", parts[-1].end if parts else 0)
    openings = [*(part.opening for part in parts), closing]
    pieces = [data[start:end] for start, end in pairwise(openings)]
    first, *dropped = positions_to_edit([name for name, _ in fields], name, append=append) or [len(parts)]

    head = delimiter + f'\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n'.encode()
    if first < len(parts):
        part, (old_name, old_value) = parts[first], fields[first]
        if old_name == name and isinstance(old_value, str):
            head = _CONTENT_LENGTH_LINE.sub(b"", data[part.opening : part.start])
            content = data[part.start : part.end] + content if append else content
        elif append:
            raise UnreadableInput(f"'{name}' is not text")
    pieces[first : first + 1] = [head + content + b"\r\n"]
    for index in dropped:
        pieces[index] = b""
    return b"".join([data[: openings[0]], *pieces, data[closing:]])
