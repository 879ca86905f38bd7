"""Event streams against the standard's reading, however they are cut, and the members of MCP messages."""

import re

from onceward.model.messages import Response
from onceward.wire.completeness import EndDetector, is_finished
from onceward.wire.json_members import join_members, members_or_none, text_in
from onceward.wire.sse import EventReader, SseEvent
from tests.fuzz import plain_json
from tests.fuzz.target import Target, chunks
from tests.fuzz.targets.arguments import JSON_SEEDS, JSON_WORDS

BOM = b"\xef\xbb\xbf"
LINE_END = re.compile(rb"\r\n|\r|\n")
STREAM = [("content-type", "text/event-stream")]


def events_by_the_standard(body):
    """Those that say something, as the reader gives them: an event of another type loses its data."""
    events, data, kind, last_id, retry = [], [], b"", None, None
    for line in LINE_END.split(body.removeprefix(BOM))[:-1]:
        name, value = re.fullmatch(rb"([^:]*):? ?(.*)", line, re.DOTALL).groups()
        if not line:
            events.append(SseEvent(b"\n".join(data) if kind in (b"", b"message") else b"", last_id, retry))
            data, kind, last_id, retry = [], b"", None, None
        elif name == b"data":
            data.append(value)
        elif name == b"event":
            kind = value
        elif name == b"id" and b"\0" not in value:
            last_id = value
        elif name == b"retry" and re.fullmatch(rb"[0-9]{1,9}", value):
            retry = int(value)
    return [each for each in events if each != SseEvent()]


def read_events(pieces):
    reader = EventReader()
    return [event for piece in pieces for event in reader.feed(piece)]


def check_events(data):
    events = read_events([data])
    assert read_events(chunks(data)) == events
    assert [each for each in events if each != SseEvent()] == events_by_the_standard(data)
    for event in events:
        assert read_events([event.encode()]) == [SseEvent(event.data, event.id or None, event.retry_ms)]


def end_seen(pieces):
    watch = EndDetector(Response(200, STREAM, b""))
    return any(map(watch.is_end, pieces))


def finished(body):
    return is_finished(Response(200, STREAM, body))


def check_endings(data):
    # A watch may call the end too early, which only holds back the rest until the commit.
    assert end_seen(chunks(data)) or not end_seen([data])
    lines = LINE_END.split(data.removeprefix(BOM))
    if lines[0].startswith(BOM):
        return
    for start, line_end in ((b"", b"\n"), (b"", b"\r"), (BOM, b"\r\n")):
        respelt = start + line_end.join(lines)
        assert (finished(respelt), end_seen([respelt])) == (finished(data), end_seen([data]))
    if b"event: error" in lines or (b"event: message_start" in lines and b"message_stop" not in data):
        assert not finished(data)
    if b"event: message_stop" in lines or b"data: [DONE]" in lines:
        assert end_seen(chunks(data))


def check_members(data):
    text, members = data.decode(errors="replace"), members_or_none(data)
    # Python's servers write NaN and Infinity in their results, so those pass.
    if "\ufffd" in text or re.search("NaN|Infinity", text) or text.count("[") + text.count("{") > 150:
        return
    try:
        value = plain_json.parse(text)
    except plain_json.Malformed:
        value = None
    if not isinstance(value, plain_json.Object) or len(dict(value)) < len(value):
        assert members is None
        return
    assert [(name, plain_json.parse(each)) for name, each in members.items()] == list(value)
    assert all(each in text for each in members.values())
    assert members_or_none(join_members(members)) == members
    for name, each in value:
        assert text_in(members, name) == (each if isinstance(each, str) else None)


STREAM_SEEDS = [
    b'id: 1\r\nretry: 5\r\n\r\n: ping\n\nevent: message\rdata: {\rdata:"a": 1}\r\rdata: cut',
    b"event: message_start\ndata: {}\n\nevent: message_stop\ndata: {}\n\n",
    BOM + b'data: {"object":"chat.completion.chunk"}\n\ndata: [DONE]\n\n',
]
STREAM_WORDS = [
    b"\r",
    b"\n",
    b"\r\n",
    BOM,
    b"data:",
    b"\nid: ",
    b"\nretry: ",
    b"\nevent: error\n",
    b"\0",
    b" ",
]

TARGETS = {
    "events": Target(check_events, lambda data: read_events(chunks(data)), STREAM_SEEDS, STREAM_WORDS),
    "endings": Target(
        check_endings, lambda data: (finished(data), end_seen(chunks(data))), STREAM_SEEDS, STREAM_WORDS
    ),
    "members": Target(
        check_members, members_or_none, [*JSON_SEEDS, b' { "a\\n" : "\\t" , "b":{ } } '], JSON_WORDS
    ),
}
