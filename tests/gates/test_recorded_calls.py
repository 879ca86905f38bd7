"""`kind: record` replays a whole success, streamed or not, and nothing else."""

import threading
from contextlib import contextmanager

import httpx
import pytest

from onceward.model.messages import Response
from onceward.wire.completeness import EndDetector
from tests.gates.calls import at_once, commits_during, workflow_url
from tests.gates.streams import chat_events, event, message_events, named, streamed
from tests.proxy.answers import verdict, verdicts
from tests.support import clock
from tests.support.upstream import answer, drop, raw

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    limits: {response: 64KiB}
    upstreams:
      model:
        url: ${UPSTREAM}
        mount: /
        defaults: {kind: record}
        routes:
          capped: {match: "POST /capped/{case}", budget: {max_calls: 1}, expect: {not_empty: true}}
          hasty: {match: "POST /hasty/{case}", timeout: 1s}
"""
CHAT, MESSAGE = chat_events("Hello", " there"), message_events("Hello", " there")


@pytest.fixture
def ask(proxy, case):
    return lambda path="", **fields: proxy.post(f"{path}/{case}", workflow=case, json=fields)


@contextmanager
def listening(proxy, case):
    with proxy.http.stream(
        "POST", f"{proxy.url}/{case}", headers={"Onceward-Workflow": case}, json={}
    ) as response:
        yield response, response.iter_raw()


def read_until(chunks, wanted):
    received = b""
    while len(received) < len(wanted):
        received += next(chunks)
    assert received == wanted


def test_anything_but_a_success_goes_to_the_caller_and_the_next_call_is_sent(ask, upstream, case):
    cut = raw(b'HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n{"text": "Hel')
    upstream.script(f"/{case}", answer(500, {"e": 1}), answer(400), drop(), cut, answer(body={"text": "Hi"}))

    answers = [ask() for _ in range(6)]

    assert [each.status_code for each in answers] == [500, 400, 502, 200, 200, 200]
    assert answers[0].json() == {"e": 1}
    assert verdicts(answers[4:]) == ["sent", "replayed"]
    assert answers[5].json() == {"text": "Hi"}
    assert verdict(ask(prompt="another")) == "sent"


def test_gates_apply_and_an_abort_has_nothing_to_undo(ask, proxy, upstream, case):
    upstream.script(f"/capped/{case}", answer(body={}), answer(body={"text": "Hi"}))

    answers = [ask("/capped"), ask("/capped"), ask("/capped", prompt="another"), ask("/capped")]

    assert verdicts(answers) == ["invalid_result", "sent", "budget_exceeded", "replayed"]
    assert proxy.post(workflow_url(case, "abort")).json()["state"] == "compensated"
    assert verdicts([ask("/capped"), ask()]) == ["replayed", "sent"]


def test_identical_calls_made_together_share_one_stream(ask, upstream, case):
    upstream.script(f"/{case}", streamed(*CHAT))

    assert {each.content for each in at_once(10, lambda _: ask())} == {b"".join(CHAT)}
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.real_process
def test_a_stream_whose_caller_leaves_is_still_stored(ask, proxy, upstream, case):
    has_left = threading.Event()
    upstream.script(f"/{case}", streamed(CHAT[0], has_left, *CHAT[1:]))

    with listening(proxy, case) as (_, chunks):
        read_until(chunks, CHAT[0])
    proxy.get("/_onceward/v1/upstreams")
    has_left.set()

    retry = ask()
    assert (verdict(retry), retry.content) == ("replayed", b"".join(CHAT))
    assert retry.headers["content-type"] == "text/event-stream"


def test_a_stream_that_is_cut_off_looks_so_and_is_never_replayed(ask, proxy, upstream, case):
    heard = threading.Event()
    upstream.script(f"/{case}", streamed(CHAT[0], heard, cut=True), streamed(*CHAT))

    with listening(proxy, case) as (_, chunks):
        read_until(chunks, CHAT[0])
        heard.set()
        with pytest.raises(httpx.RemoteProtocolError):
            next(chunks)

    assert verdicts([ask(), ask()]) == ["sent", "replayed"]


def test_a_stream_that_is_silent_for_its_timeout_is_cut_off(ask, upstream, case):
    end = threading.Event()
    upstream.script(f"/hasty/{case}", streamed(CHAT[0], end), answer())

    with pytest.raises(httpx.RemoteProtocolError):
        ask("/hasty")
    end.set()

    assert verdict(ask("/hasty")) == "sent"


def test_a_stream_may_outlast_its_timeout(ask, upstream, case):
    upstream.script(f"/hasty/{case}", streamed(*[CHAT[0], 0.25] * 6, CHAT[-1]))

    assert verdicts([ask("/hasty"), ask("/hasty")]) == ["sent", "replayed"]


def test_an_answer_whose_status_is_failed_is_not_stored(ask, upstream, case):
    upstream.script(f"/{case}", answer(body={"status": "failed"}), answer(body={"status": "completed"}))

    answers = [ask(), ask(), ask()]

    assert [each.json()["status"] for each in answers] == ["failed", "completed", "completed"]
    assert len(upstream.arrivals(f"/{case}")) == 2


def test_a_stream_that_stops_politely_or_reports_an_error_is_never_replayed(ask, upstream, case):
    unfinished = [
        CHAT[:-1],
        MESSAGE[:-1],
        [*MESSAGE[:-1], b"event: message_stop\n"],
        [named("response.created"), named("response.failed")],
        [named("error", error={"type": "overloaded_error"})],
        [CHAT[0], event({"error": {"message": "out of memory"}}), CHAT[-1]],
        [b": keep-alive\n\n"],
        [b"data: half an ev"],
    ]
    upstream.script(f"/{case}", *(streamed(*each) for each in unfinished), streamed(event("whole")))

    answers = [ask() for _ in unfinished]

    assert [each.content for each in answers] == [b"".join(each) for each in unfinished]
    assert verdicts([ask(), ask()]) == ["sent", "replayed"]


@pytest.mark.real_process
def test_a_stream_too_long_to_store_reaches_its_caller_whole(ask, upstream, case):
    long = chat_events(*[f"{n} " * 500 for n in range(300)])
    upstream.script(f"/{case}", streamed(*long))

    answers = [ask(), ask()]

    assert [each.content for each in answers] == [b"".join(long)] * 2
    assert verdicts(answers) == ["sent", "sent"]


def test_a_last_event_in_two_chunks_waits_until_the_stream_is_stored(
    proxy, upstream, module_ledger_url, case
):
    most, rest = b"".join(CHAT)[:-5], b"".join(CHAT)[-5:]
    heard, end = threading.Event(), threading.Event()
    upstream.script(f"/{case}", streamed(most, heard, rest, end))

    with listening(proxy, case) as (response, chunks), clock.thread_pool(1) as listener:
        read_until(chunks, most)
        heard.set()
        last = listener.submit(read_until, chunks, rest)
        commits_during(module_ledger_url, 0.5)
        came_early = last.done()
        end.set()
        last.result()

    assert not came_early
    assert proxy.operation(response)["state"] == "succeeded"


@pytest.mark.parametrize(("events", "marker"), [(CHAT, b"[DONE]"), (MESSAGE, b"event: message_stop")])
def test_the_last_event_is_found_however_long_the_chunks_are(events, marker):
    body = event("data: [DONE] is how it ends") + b"".join(events)
    marked_at = body.rindex(marker) + len(marker)

    for size in range(1, len(body)):
        watch = EndDetector(Response(200, [], b""))
        found = next(at for at in range(0, len(body), size) if watch.is_end(body[at : at + size]))
        assert found < marked_at <= found + size


def test_the_last_byte_of_a_declared_length_is_an_end_too():
    watch = EndDetector(Response(200, [("content-length", "4")], b""))

    assert [watch.is_end(chunk) for chunk in (b"ab", b"c", b"d")] == [False, False, True]
