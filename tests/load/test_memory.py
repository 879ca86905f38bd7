"""Large calls wait their turn for memory, small ones pass them, and no outcome is lost meanwhile."""

import gzip
import json
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from onceward.wire.budget import MAX_WAITING, REPLIES_BYTES, REQUESTS_BYTES
from tests.mcp.calling import HEADERS, messages_in, tool_call
from tests.mcp.replies import says, streams
from tests.mcp.scripted import ScriptedServer
from tests.proxy.replicas import new_proxy, proxy
from tests.proxy.wire import chunked, exchange, hang_up, message, read_answer, write
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, raw
from tests.support.waiting import eventually

__all__ = ["new_proxy", "proxy"]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        defaults: {timeout: 100s}
        routes:
          hasty: {match: "POST /hasty/{case}", timeout: 3s}
      other: {url: "${UPSTREAM}/other"}
      tools: {url: "${UPSTREAM}/mcp", protocol: mcp}
"""
MIB = 2**20
LARGE = bytes(range(256)) * (8 * MIB // 256)
QUIET_S = 0.3
"""A call that has got nowhere in this time is taken to be waiting."""

pytestmark = pytest.mark.quick_on_sqlite


@pytest.fixture(scope="module")
def upstream():
    with ScriptedServer() as server:
        yield server


@pytest.fixture(scope="module")
def environment(upstream):
    return {"UPSTREAM": upstream.url}


@pytest.fixture
def threads():
    with ThreadPoolExecutor(32) as pool:
        yield pool


@pytest.fixture
def crowd(proxy, upstream, case):
    """Reads that the upstream sits on take all the room for large requests, until the hold is released."""
    upstream.script(f"/{case}-crowd", hold := Hold())
    count = REQUESTS_BYTES // (2 * len(LARGE))
    with ExitStack() as lines:
        for _ in range(count):
            lines.enter_context(proxy.connect()).sendall(message(f"GET /{case}-crowd", body=LARGE))
        upstream.wait_for(f"/{case}-crowd", count)
        yield hold
        hold.release()


def upload(name, body, *headers):
    return message(f"POST /{name}", f"Onceward-Workflow: {name}", *headers, body=body)


def large_request(kind, case):
    if kind == "chunks":
        return upload(case, None, "Transfer-Encoding: chunked") + chunked(LARGE)
    if kind == "compressed":
        return upload(case, gzip.compress(bytes(8 * MIB)), "Content-Encoding: gzip")
    if kind == "many values":
        return write(f"/{case}", case, body=json.dumps([{}] * 12_000).encode())
    return upload(case, LARGE)


@pytest.mark.parametrize("kind", ["length", "chunks", "compressed", "many values"])
def test_a_large_write_waits_for_room_while_smaller_ones_pass(proxy, upstream, crowd, threads, case, kind):
    waiting = threads.submit(exchange, proxy, large_request(kind, case))
    time.sleep(QUIET_S)

    for size_bytes in (100, 200_000):
        assert exchange(proxy, upload(f"{case}-{size_bytes}", bytes(size_bytes))).status_code == 200
    assert (waiting.done(), upstream.arrivals(f"/{case}")) == (False, [])

    crowd.release()
    assert (waiting.result().status_code, len(upstream.arrivals(f"/{case}"))) == (200, 1)


def test_a_full_line_is_refused_at_once_with_nothing_sent(proxy, upstream, crowd, case):
    with ExitStack() as stack:
        lines = [stack.enter_context(proxy.connect()) for _ in range(MAX_WAITING + 1)]
        for line in lines:
            line.sendall(upload(case, None, f"Content-Length: {len(LARGE)}"))
        [refused], _, _ = select.select(lines, [], [], 20)
        got = read_answer(refused)

        assert refusal(got) == (503, "overloaded", "unknown")
        assert f"{MAX_WAITING} large calls" in got.json()["message"]
        for line in lines:
            hang_up(line)
    crowd.release()
    assert (upstream.arrivals(f"/{case}"), proxy.operations(workflow=case)) == ([], [])
    assert exchange(proxy, upload(case, LARGE)).status_code == 200


def test_uploads_that_stall_give_up_the_room_that_they_have_not_used(proxy, case):
    with ExitStack() as stack:
        stalled = [stack.enter_context(proxy.connect()) for _ in range(2)]
        for line in stalled:
            line.sendall(upload(f"{case}-stalled", None, f"Content-Length: {16 * MIB}") + b"begun")

        assert exchange(proxy, upload(case, LARGE)).status_code == 200
        assert select.select(stalled, [], [], 0)[0] == []


def test_a_slow_upstream_is_sent_few_queued_writes_at_once_and_holds_up_no_other(proxy, upstream, case):
    upstream.script(f"/{case}", hold := Hold())

    def queue(path, number, body):
        headers = {"Prefer": "respond-async"}
        return proxy.post(path, workflow=f"{case}-{number}", content=body, headers=headers)

    queued = [queue(f"/{case}", number, LARGE) for number in range(4)]
    upstream.wait_for(f"/{case}", 2)
    for passing in (queue(f"/{case}-small", "small", b"x"), queue(f"/other/{case}", "other", LARGE)):
        proxy.operation_when(passing, state="succeeded")
    assert len(upstream.arrivals(f"/{case}")) == 2

    hold.release()
    for each in queued:
        proxy.operation_when(each, state="succeeded")
    assert [arrival.body == LARGE for arrival in upstream.arrivals(f"/{case}")] == [True] * 4


def fill_with_unread_replays(proxy, upstream, case, stack):
    """Callers who do not read take all the room for large replies, until their connections close."""
    upstream.script(f"/{case}-unread", answer(body=LARGE[:-1000]))
    request = upload(f"{case}-unread", b"x")
    exchange(proxy, request)
    for _ in range(REPLIES_BYTES // len(LARGE)):
        line = stack.enter_context(proxy.connect())
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.sendall(request)
        assert line.recv(12) == b"HTTP/1.1 200"


def test_a_reply_with_no_room_is_read_to_its_end_and_may_wait_past_the_timeout(
    proxy, upstream, threads, case
):
    written = []

    def answer_and_note(handler, arrival):
        answer(body=LARGE * 2)(handler, arrival)
        written.append(arrival)

    upstream.script(f"/hasty/{case}", answer_and_note)
    with ExitStack() as stack:
        fill_with_unread_replays(proxy, upstream, case, stack)
        waiting = threads.submit(proxy.post, f"/hasty/{case}", workflow=case)
        eventually(lambda: written)
        time.sleep(3)
        assert proxy.post(f"/{case}", workflow=f"{case}-small").status_code == 200

    first, replay = waiting.result(), proxy.post(f"/hasty/{case}", workflow=case)
    assert (first.headers["onceward-state"], replay.headers["idempotent-replayed"]) == ("succeeded", "true")
    assert (first.content == replay.content == LARGE * 2, len(written)) == (True, 1)


@pytest.mark.slow
def test_callers_who_stop_reading_are_cut_off_and_the_next_replay_gets_their_room(proxy, upstream, case):
    with ExitStack() as stack:
        fill_with_unread_replays(proxy, upstream, case, stack)

        assert exchange(proxy, upload(f"{case}-unread", b"x")).content == LARGE[:-1000]
    assert len(upstream.arrivals(f"/{case}-unread")) == 1


@pytest.mark.parametrize("framing", ["length", "chunks"])
def test_more_replies_and_replays_than_fit_are_all_whole(proxy, upstream, threads, case, framing):
    head = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
    upstream.script(f"/{case}", answer(body=LARGE) if framing == "length" else raw(head + chunked(LARGE)))
    count = REPLIES_BYTES // len(LARGE) + 2

    def call(number):
        got = proxy.post(f"/{case}", workflow=f"{case}-{number}")
        return got.content == LARGE, "idempotent-replayed" in got.headers, got.headers["onceward-operation"]

    def fetch(operation):
        return proxy.get(f"/_onceward/v1/operations/{operation}/response").content == LARGE

    firsts = list(threads.map(call, range(count)))
    operations = [operation for _, _, operation in firsts]
    replays, fetched = threads.map(call, range(count)), threads.map(fetch, operations)

    assert firsts == [(True, False, each) for each in operations]
    assert list(replays) == [(True, True, each) for each in operations]
    assert (list(fetched), len(upstream.arrivals(f"/{case}"))) == ([True] * count, count)


@pytest.mark.parametrize("form", ["json", "stream"])
def test_more_tool_results_than_fit_are_all_whole(proxy, upstream, threads, case, form):
    content = [{"type": "text", "text": "x" * 3 * MIB}]
    result = {"content": content}
    upstream.script("/mcp", says(result=result) if form == "json" else streams({"result": result}))
    before = len(upstream.arrivals("/mcp"))

    def call(number):
        got = proxy.post("/tools", json=tool_call("act", {}), workflow=f"{case}-{number}", headers=HEADERS)
        return messages_in(got)[-1]["result"]["content"][0] == content[0], got.headers["onceward-state"]

    for _ in ("first", "replay"):
        assert list(threads.map(call, range(4))) == [(True, "succeeded")] * 4
    assert len(upstream.arrivals("/mcp")) - before == 4


def test_callers_who_wait_for_an_earlier_call_do_not_keep_it_out(proxy, upstream, threads, case):
    def call(number):
        names = f"Onceward-Workflow: {case}", f"Onceward-Sequence: {number}", "Prefer: wait=600"
        return exchange(proxy, message(f"POST /{case}-{number}", *names, body=LARGE)).status_code

    upstream.script(f"/{case}-busy", hold := Hold())
    threads.submit(exchange, proxy, upload(f"{case}-busy", bytes(600_000)))
    upstream.wait_for(f"/{case}-busy", 1)
    later = [threads.submit(call, number) for number in (2, 3, 4, 5)]
    time.sleep(1)

    assert call(1) == 200
    hold.release()
    for number, each in enumerate(later, 2):
        assert each.result() == 200 or (each.result(), call(number)) == (409, 200)
        assert len(upstream.arrivals(f"/{case}-{number}")) == 1


def test_a_tool_call_whose_copies_are_more_than_the_share_does_not_wait_for_an_idle_proxy(
    proxy, upstream, threads, case
):
    upstream.script(f"/{case}", hold := Hold())
    upstream.script("/mcp", says(result={"content": []}))
    slow = threads.submit(exchange, proxy, upload(case, bytes(600_000)))
    upstream.wait_for(f"/{case}", 1)

    got = proxy.post(
        "/tools", json=tool_call("act", {"a": "x" * 11 * MIB}), workflow=f"{case}-2", headers=HEADERS
    )

    assert (got.headers["onceward-state"], slow.done()) == ("succeeded", False)
    hold.release()
