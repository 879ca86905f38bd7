"""Parses and encodes server-sent events, in which MCP's streamable HTTP carries its messages.

To judge whether a stream is complete without parsing it, see `completeness`.
"""

from codecs import BOM_UTF8
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SseEvent:
    """One server-sent event. One with no data only keeps the connection open, or marks where to resume."""

    data: bytes = b""
    id: bytes | None = None
    retry_ms: int | None = None

    def encode(self) -> bytes:
        """Return the event as it is sent. An event with no field at all is sent as a comment."""
        lines = [b"id: " + self.id] if self.id else []
        if self.retry_ms is not None:
            lines.append(b"retry: %d" % self.retry_ms)
        if self.data:
            lines += [b"event: message", *(b"data: " + line for line in (self.data + b"\n").splitlines())]
        elif self.id:
            lines.append(b"data: ")
        return b"\n".join(lines or [b": ping"]) + b"\n\n"


class EventReader:
    """Parses a stream of events as its chunks arrive, wherever the chunks are cut."""

    def __init__(self) -> None:
        self._line_pieces: list[bytes] = []
        self._ended_on_carriage_return = False
        self._on_first_line = True
        self._event_lines: list[bytes] = []

    def feed(self, chunk: bytes) -> list[SseEvent]:
        """Take the next chunk, and return the events that it completes."""
        if not chunk:
            return []
        if self._ended_on_carriage_return:  # A CRLF that is cut between two chunks is still one line end.
            chunk = chunk.removeprefix(b"\n")
        self._ended_on_carriage_return = chunk.endswith(b"\r")
        events = []
        for piece in chunk.splitlines(keepends=True):
            self._line_pieces.append(piece)
            if not piece.endswith((b"\n", b"\r")):
                break
            line, self._line_pieces = b"".join(self._line_pieces).rstrip(b"\r\n"), []
            if self._on_first_line:
                line, self._on_first_line = line.removeprefix(BOM_UTF8), False
            if line:
                self._event_lines.append(line)
            elif self._event_lines:
                events.append(_parse_event(self._event_lines))
                self._event_lines = []
        return events


def _parse_event(lines: list[bytes]) -> SseEvent:
    """Build an event from its lines. Data is kept only for the default type of event, `message`."""
    data, kind, event_id, retry_ms = [], b"", None, None
    for line in lines:
        name, _, value = line.partition(b":")
        value = value.removeprefix(b" ")
        if name == b"data":
            data.append(value)
        elif name == b"event":
            kind = value
        elif name == b"id" and b"\0" not in value:
            event_id = value
        elif name == b"retry" and value.isdigit() and len(value) < 10:
            retry_ms = int(value)
    return SseEvent(b"\n".join(data) if kind in (b"", b"message") else b"", event_id, retry_ms)
