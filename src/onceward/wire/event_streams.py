"""Telling a finished stream of server-sent events from one that stopped early.

HTTP framing shows a broken connection, but not a server that gives up politely, nor anything at all
where the body ends with the connection. The model APIs mark their own last event. Only those marks are
searched for here, even in an event that has not ended; `mcp.events` is the reader of whole events.
"""

import json
import math
import re
from codecs import BOM_UTF8

from onceward.model.messages import Response, header

# These are for what `_lines` gives. A search for a line feed is many times quicker than one for `^`.
_DONE = re.compile(rb"\ndata: ?\[DONE\]")
_FIRST_AND_LAST = (
    (re.compile(rb"\nevent: ?message_start\b"), re.compile(rb"\nevent: ?message_stop\b")),
    (
        re.compile(rb"\nevent: ?response\.created\b"),
        re.compile(rb"\nevent: ?response\.(completed|incomplete)\b"),
    ),
    (re.compile(rb'"object": ?"(chat\.completion\.chunk|text_completion)"'), _DONE),
)
_ERRORS = (
    re.compile(rb'\n(event: ?(error|response\.failed)\n|data: ?\{\s*"error": ?[{"])'),
    re.compile(rb'"finish_reason": ?"error"'),
)
_LINE_START_BYTES = 64
"""Enough of a line to tell whether it begins a last event."""


class EndWatch:
    """Finds the chunk with which a client would take a response for complete, wherever the chunks are cut."""

    def __init__(self, response: Response) -> None:
        length = header(response.headers, "content-length")
        self._left_bytes = int(length) if length.isdecimal() else math.inf
        self._open_line = b""

    def is_in(self, chunk: bytes) -> bool:
        """Give it each chunk in turn."""
        self._left_bytes -= len(chunk)
        body = self._open_line + chunk
        self._open_line = body[max(body.rfind(b"\n"), body.rfind(b"\r")) + 1 :][:_LINE_START_BYTES]
        lines = _lines(body)
        return self._left_bytes <= 0 or any(last.search(lines) for _, last in _FIRST_AND_LAST)


def is_streamed(response: Response) -> bool:
    """Whether it is a success whose sender did not know its length beforehand."""
    if not 200 <= response.status < 300:
        return False
    return not header(response.headers, "content-length") or is_event_stream(response)


def is_document(response: Response) -> bool:
    return header(response.headers, "content-type").partition(";")[0].strip().lower() == "application/json"


def is_event_stream(response: Response) -> bool:
    return header(response.headers, "content-type").lower().startswith("text/event-stream")


def is_finished(response: Response) -> bool:
    """Whether a body that seemed to end is a whole answer, and no error."""
    if is_event_stream(response):
        return _has_all_its_events(response.body)
    is_checked = header(response.headers, "content-length") or header(response.headers, "content-encoding")
    return bool(is_checked) or not (response.body and is_document(response)) or _is_json(response.body)


def reports_failure(response: Response) -> bool:
    """Whether the body of a 2xx says that the call failed, as the model APIs' bodies and streams can."""
    if is_event_stream(response):
        lines = _lines(response.body)
        return any(error.search(lines) for error in _ERRORS)
    if b'"status"' not in response.body:
        return False
    try:
        document = json.loads(response.body)
    except (ValueError, RecursionError):
        return False
    return isinstance(document, dict) and document.get("status") in ("failed", "cancelled")


def _lines(body: bytes) -> bytes:
    """With a line feed before each line, whichever of the three line ends the server uses."""
    return b"\n" + body.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _has_all_its_events(body: bytes) -> bool:
    lines = _lines(body)
    ends_an_event = lines.endswith(b"\n\n") or _DONE.match(lines, lines.rstrip().rfind(b"\n"))
    if not (ends_an_event and b"\ndata:" in lines) or any(error.search(lines) for error in _ERRORS):
        return False
    return all(last.search(lines) for first, last in _FIRST_AND_LAST if first.search(lines))


def _is_json(body: bytes) -> bool:
    try:
        json.loads(body)
    except (ValueError, RecursionError):
        return False
    return True
