"""Tells a complete response from one that stopped early, or that reports a failure under a 2xx status.

HTTP framing reveals a broken connection. It does not reveal a server that gives up and ends its response
cleanly, and it reveals nothing where the body ends with the connection. So this module looks at the body:
JSON must parse, and an event stream of a model API must have that API's last event.

It only searches for those markers, even inside an event that has not ended. `sse` parses whole events.
"""

import json
import math
import re
from codecs import BOM_UTF8

from onceward.model.messages import Response, header, media_type

# These patterns search what `_normalize_lines` returns. Looking for a line feed is many times quicker than
# looking for `^`.
_DONE = re.compile(rb"\ndata: ?\[DONE\]")
_FIRST_AND_LAST_EVENTS = (
    (re.compile(rb"\nevent: ?message_start\b"), re.compile(rb"\nevent: ?message_stop\b")),
    (
        re.compile(rb"\nevent: ?response\.created\b"),
        re.compile(rb"\nevent: ?response\.(completed|incomplete)\b"),
    ),
    (re.compile(rb'"object": ?"(chat\.completion\.chunk|text_completion)"'), _DONE),
)
"""For each model API: a marker by which its streams are recognised, and the marker of their last event."""
_ERROR_EVENTS = (
    re.compile(rb'\n(event: ?(error|response\.failed)\n|data: ?\{\s*"error": ?[{"])'),
    re.compile(rb'"finish_reason": ?"error"'),
)
_LINE_START_BYTES = 64
"""How much of an unfinished line is enough to tell whether it begins a last event."""


class EndDetector:
    """Finds the chunk after which a client would take a streamed response for complete.

    That is the chunk that reaches the Content-Length or holds a last event, wherever the chunks are cut. The
    engine holds it back until the result is stored.
    """

    def __init__(self, response: Response) -> None:
        length = header(response.headers, "content-length")
        self._left_bytes = int(length) if length.isdecimal() else math.inf
        self._open_line = b""

    def is_end(self, chunk: bytes) -> bool:
        """Whether this chunk completes the response. Call it with every chunk, in order."""
        self._left_bytes -= len(chunk)
        body = self._open_line + chunk
        self._open_line = body[max(body.rfind(b"\n"), body.rfind(b"\r")) + 1 :][:_LINE_START_BYTES]
        lines = _normalize_lines(body)
        return self._left_bytes <= 0 or any(last.search(lines) for _, last in _FIRST_AND_LAST_EVENTS)


def is_streamed(response: Response) -> bool:
    """Whether the response is a 2xx that is an event stream or has no Content-Length."""
    if not 200 <= response.status < 300:
        return False
    return not header(response.headers, "content-length") or is_event_stream(response)


def is_json_document(response: Response) -> bool:
    return media_type(header(response.headers, "content-type")) == "application/json"


def is_event_stream(response: Response) -> bool:
    return header(response.headers, "content-type").lower().startswith("text/event-stream")


def is_finished(response: Response) -> bool:
    """Whether a body that seemed to end is a whole answer. A stream that has an error event is not."""
    if is_event_stream(response):
        return _is_stream_finished(response.body)
    if header(response.headers, "content-length") or header(response.headers, "content-encoding"):
        return True  # A cut in such a body shows when it is received or decompressed.
    if response.body and is_json_document(response):
        return _is_json(response.body)
    return True


def reports_failure(response: Response) -> bool:
    """Whether the body of a 2xx says that the call failed, as a model API's JSON or event stream can."""
    if is_event_stream(response):
        lines = _normalize_lines(response.body)
        return any(error.search(lines) for error in _ERROR_EVENTS)
    if b'"status"' not in response.body:
        return False
    try:
        document = json.loads(response.body)
    except (ValueError, RecursionError):
        return False
    return isinstance(document, dict) and document.get("status") in ("failed", "cancelled")


def _normalize_lines(body: bytes) -> bytes:
    """Return the body with a line feed before each line, whichever of the three line ends it had."""
    return b"\n" + body.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _is_stream_finished(body: bytes) -> bool:
    """Whether an event stream has data, ends between events, has no error, and has its API's last event."""
    lines = _normalize_lines(body)
    ends_an_event = lines.endswith(b"\n\n") or _DONE.match(lines, lines.rstrip().rfind(b"\n"))
    if not (ends_an_event and b"\ndata:" in lines) or any(error.search(lines) for error in _ERROR_EVENTS):
        return False
    return all(last.search(lines) for first, last in _FIRST_AND_LAST_EVENTS if first.search(lines))


def _is_json(body: bytes) -> bool:
    try:
        json.loads(body)
    except (ValueError, RecursionError):
        return False
    return True
