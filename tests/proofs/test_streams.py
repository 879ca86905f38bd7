"""A write's reply that streams reaches its caller live, and is stored when it ends."""

import threading

import httpx
import pytest

from tests.gates.streams import chat_events, event, streamed
from tests.proxy.answers import verdict
from tests.support.proxy import refusal
from tests.support.upstream import raw

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    limits: {response: 64KiB}
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          hasty: {match: "POST /hasty/{case}", timeout: 1s, wait: 30s}
          judged: {match: "POST /judged/{case}", outcome: {failed: response.text.contains("declined")}}
"""
FIRST, LAST = event({"step": 1}), event({"step": 2})
LONG = [event("x" * 30_000)] * 100
UNKNOWN = (409, "outcome_unknown", "unknown")


def listening(proxy, path, case):
    return proxy.http.stream("POST", proxy.url + path, headers={"Onceward-Workflow": case})


@pytest.mark.parametrize("content_type", ["text/event-stream", "application/x-ndjson", "application/json"])
@pytest.mark.real_process
def test_it_arrives_before_it_ends_and_is_then_replayed(proxy, upstream, case, content_type):
    heard = threading.Event()
    upstream.script(f"/{case}", streamed(FIRST, heard, LAST, content_type=content_type))

    with listening(proxy, f"/{case}", case) as response:
        chunks = response.iter_raw()
        assert (next(chunks), proxy.operation(response)["state"]) == (FIRST, "in_flight")
        heard.set()
        assert b"".join(chunks) == LAST
    assert proxy.operation(response)["state"] == "succeeded"
    retry = proxy.post(f"/{case}", workflow=case)

    assert (verdict(retry), retry.content) == ("replayed", FIRST + LAST)
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize("prefer", [{}, {"Prefer": "respond-async"}], ids=["direct", "queued"])
def test_the_timeout_bounds_the_silence_and_not_the_stream(proxy, upstream, case, prefer):
    upstream.script(f"/hasty/{case}", streamed(*[FIRST, 0.25] * 6))

    first = proxy.post(f"/hasty/{case}", workflow=case, headers=prefer)
    proxy.operation_when(first, state="succeeded")

    assert proxy.post(f"/hasty/{case}", workflow=case).content == FIRST * 6
    assert len(upstream.arrivals(f"/hasty/{case}")) == 1


CUTS = {
    "closed": streamed(FIRST, 0.1, cut=True),
    "silent": streamed(FIRST, 3.0, LAST),
    "in an event": streamed(FIRST, 0.1, LAST[:-4]),
    "before its last event": streamed(chat_events("Hello")[0], 0.1),
    "past the limit": streamed(*LONG, cut=True),
    "past the limit, before its last event": streamed(chat_events("Hello")[0], *LONG),
}


@pytest.mark.parametrize("stream", CUTS.values(), ids=CUTS)
def test_a_stream_that_is_cut_looks_so_and_is_unknown(proxy, upstream, case, stream):
    upstream.script(f"/hasty/{case}", stream)

    with pytest.raises(httpx.RemoteProtocolError):
        proxy.post(f"/hasty/{case}", workflow=case)

    assert refusal(proxy.post(f"/hasty/{case}", workflow=case)) == UNKNOWN
    assert len(upstream.arrivals(f"/hasty/{case}")) == 1


def test_json_that_ends_with_its_connection_and_is_cut_short_is_unknown(proxy, upstream, case):
    upstream.script(f"/{case}", raw(b'HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n{"id": "ch'))

    assert refusal(proxy.post(f"/{case}", workflow=case)) == UNKNOWN


@pytest.mark.real_process
def test_a_stream_past_the_limit_arrives_whole_and_is_not_sent_again(proxy, upstream, case):
    upstream.script(f"/{case}", streamed(*LONG))

    first, retry = (proxy.post(f"/{case}", workflow=case) for _ in range(2))

    assert first.content == b"".join(LONG)
    assert refusal(retry) == (410, "result_unavailable", "done")
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize(("path", "last"), [("/judged", LAST), ("", event({"code": 500}, "error"))])
@pytest.mark.real_process
def test_a_long_stream_that_cannot_pass_for_a_success_still_arrives_whole(proxy, upstream, case, path, last):
    upstream.script(f"{path}/{case}", streamed(*LONG, last))

    first, retry = (proxy.post(f"{path}/{case}", workflow=case) for _ in range(2))

    assert (first.content, refusal(retry)) == (b"".join(LONG) + last, UNKNOWN)


@pytest.mark.real_process
def test_a_caller_that_stops_reading_a_long_stream_does_not_keep_it_in_flight(proxy, upstream, case):
    upstream.script(f"/hasty/{case}", streamed(*LONG * 10))

    with listening(proxy, f"/hasty/{case}", case) as response:
        proxy.operation_when(response, state="succeeded")

    assert len(upstream.arrivals(f"/hasty/{case}")) == 1


def test_a_stream_whose_caller_leaves_holds_up_a_rewording_and_is_stored(proxy, upstream, case):
    left = threading.Event()
    upstream.script(f"/{case}", streamed(FIRST, left, LAST))
    with listening(proxy, f"/{case}", case) as response:
        next(response.iter_raw())
    proxy.get(f"/{case}/meanwhile")

    reworded = proxy.post(f"/{case}", workflow=case, json={"in": "other words"})
    left.set()

    assert refusal(reworded) == UNKNOWN
    assert proxy.post(f"/{case}", workflow=case).content == FIRST + LAST
    assert len(upstream.arrivals(f"/{case}")) == 1
