"""Server-sent events, read from a body as it comes, and written."""

from codecs import BOM_UTF8
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Event:
    """One with no data only keeps the connection open, or marks a place to resume from."""

    data: bytes = b""
    id: bytes | None = None
    retry_ms: int | None = None

    def encode(self) -> bytes:
        lines = [b"id: " + self.id] if self.id else []
        if self.retry_ms is not None:
            lines.append(b"retry: %d" % self.retry_ms)
        if self.data:
            lines += [b"event: message", *(b"data: " + line for line in (self.data + b"\n").splitlines())]
        elif self.id:
            lines.append(b"data: ")
        return b"\n".join(lines or [b": ping"]) + b"\n\n"


class EventReader:
    def __init__(self) -> None:
        self._unfinished: list[bytes] = []
        self._ended_on_return = False
        self._on_first_line = True
        self._lines: list[bytes] = []

    def feed(self, chunk: bytes) -> list[Event]:
        """The events that this chunk completes."""
        if not chunk:
            return []
        if self._ended_on_return:
            chunk = chunk.removeprefix(b"\n")
        self._ended_on_return = chunk.endswith(b"\r")
        events = []
        for piece in chunk.splitlines(keepends=True):
            self._unfinished.append(piece)
            if not piece.endswith((b"\n", b"\r")):
                break
            line, self._unfinished = b"".join(self._unfinished).rstrip(b"\r\n"), []
            if self._on_first_line:
                line, self._on_first_line = line.removeprefix(BOM_UTF8), False
            if line:
                self._lines.append(line)
            elif self._lines:
                events.append(_event_of(self._lines))
                self._lines = []
        return events


def _event_of(lines: list[bytes]) -> Event:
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
    return Event(b"\n".join(data) if kind in (b"", b"message") else b"", event_id, retry_ms)
