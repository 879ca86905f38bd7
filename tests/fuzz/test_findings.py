"""Inputs that a parser once got wrong.

Those that were slow are long enough here that quadratic time would take hours, and pass the suite's timeout.
"""

import pytest

from onceward.model.messages import Response
from onceward.model.refusals import Refusal
from onceward.policy.expressions import ExpressionError
from onceward.policy.expressions.templates import expression_spans
from onceward.policy.substitution import has_reference
from onceward.proxy.responses import LinkRewriter
from onceward.rules.arguments import with_field
from onceward.wire.completeness import EndDetector, is_finished
from onceward.wire.http.preferences import Preferences, preferences_in
from onceward.wire.sse import EventReader, SseEvent
from tests.arguments.calls import FORM, MULTIPART, multipart_body, part, read, request
from tests.fuzz.targets.routing import ROUTED

BOM = b"\xef\xbb\xbf"
STREAM = [("content-type", "text/event-stream")]
START, STOP, ERROR = (
    b"event: %b\ndata: {}\n\n" % name for name in (b"message_start", b"message_stop", b"error")
)


@pytest.mark.parametrize("name", ["op[0].b", "op[", "op[a]b"])
def test_an_edit_never_drops_a_field_whose_name_only_begins_like_its_own(name):
    for call in (request(f"{name}=1", FORM), request(multipart_body(part(name, 1)), MULTIPART)):
        with pytest.raises(Refusal, match="is within 'op'"):
            with_field(call, "op", "v")


@pytest.mark.parametrize("path", ["/v1;%00/pay", "/v1%2Fpay;a%2Fb", "/v1;a%00/pay%00b", "/v1/pay;%00/a/b"])
def test_nothing_within_a_paths_parameters_hides_its_route(path):
    with pytest.raises(Refusal, match="differs from the route `POST /v1/pay`"):
        ROUTED.locate_in("api", "POST", path).choose({}.get)


def test_a_log_that_begins_with_a_bracket_is_not_held_to_the_limits_of_json():
    assert read("[INFO] \x1b[32mup, and well\n" * 100, "text/plain", values=10).fields == {}


@pytest.mark.parametrize("mark", [b"", BOM])
@pytest.mark.parametrize("line_end", [b"\n", b"\r", b"\r\n"])
def test_a_stream_is_judged_the_same_however_its_lines_end(mark, line_end):
    streams = [START + STOP, START, b"data: 1\n\n" + START, b"data: 1\n\n" + ERROR]
    bodies = [mark + each.replace(b"\n", line_end) for each in streams]

    assert [is_finished(Response(200, STREAM, body)) for body in bodies] == [True, False, False, False]
    assert [EndDetector(Response(200, STREAM, b"")).is_end(body) for body in bodies] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("chunks", "event"),
    [
        ([b"data: a\r", b"", b"\ndata: b\n\n"], SseEvent(b"a\nb")),
        ([BOM + b"data: a\n" + BOM + b"data: b\n\n"], SseEvent(b"a")),
        ([b"id: 1\nid: 2\0\nretry: 5\nretry: soon\n\n"], SseEvent(b"", b"1", 5)),
        ([SseEvent(b"a\n").encode()], SseEvent(b"a\n")),
    ],
)
def test_an_event_is_read_as_a_browser_would_read_it(chunks, event):
    reader = EventReader()
    assert [each for chunk in chunks for each in reader.feed(chunk)] == [event]


def test_a_preference_between_quotes_is_only_text():
    note = r'note="a\",respond-async,wait=1,b"'
    assert preferences_in(f"{note}, wait=2") == Preferences(2, False, [note])


def test_a_link_that_is_never_closed_is_passed_on():
    headers = [("link", "<" * 1_000_000)]
    assert LinkRewriter("http://127.0.0.1:9", "http://127.0.0.1:8").rewrite_headers(headers) == headers


def test_a_string_that_is_never_closed_is_searched_once():
    with pytest.raises(ExpressionError, match="never closed"):
        list(expression_spans("{{ '" + "\\'" * 300_000))


def test_a_reference_that_is_never_closed_is_searched_once():
    assert not has_reference("${file:" * 300_000)
