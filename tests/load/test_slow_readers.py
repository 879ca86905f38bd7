"""A slow reader gets its whole answer. One who stalls is cut off, and is known to have missed it."""

import json
import re
import socket
import time
from contextlib import suppress

import pytest

from tests.mcp.calling import HEADERS, messages_in, tool_call
from tests.mcp.replies import DONE, LOG_LINE, says, streams
from tests.mcp.scripted import ScriptedServer
from tests.proxy.replicas import new_proxy, proxy
from tests.proxy.wire import chunked, message
from tests.support.proxy import refusal
from tests.support.upstream import answer, raw

__all__ = ["new_proxy", "proxy"]

POLICY = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", mount: /}
      tools: {url: "${UPSTREAM}/mcp", protocol: mcp}
"""
MIB = 2**20
CHUNKED = b"HTTP/1.1 200 OK\r\nContent-Type: text/csv\r\nTransfer-Encoding: chunked\r\n\r\n"
EVENTS = CHUNKED.replace(b"text/csv", b"text/event-stream")
LONG_EVENT = {"jsonrpc": "2.0", "method": "notifications/message", "params": {"data": "x" * 3 * MIB}}
MAIL = {"to": "ann", "note": "Your order has been shipped today"}
REWORDED = {"to": "ann", "note": "We sent your parcel this morning"}
PAST_THE_STALL_S = 14

pytestmark = pytest.mark.quick_on_sqlite


@pytest.fixture(scope="module")
def upstream():
    with ScriptedServer() as server:
        yield server


@pytest.fixture(scope="module")
def environment(upstream):
    return {"UPSTREAM": upstream.url}


def request_for(path, case, body):
    headers = [f"{name}: {value}" for name, value in HEADERS.items() if name.lower() != "content-type"]
    headers += [f"Onceward-Workflow: {case}", "Content-Type: application/json", "Connection: close"]
    return message(f"POST {path}", *headers, body=json.dumps(body).encode())


def read_slowly(proxy, path, case, body, bytes_per_s):
    """Read at this rate for longer than a stall may last, and then at full speed. Returns how much came."""
    with proxy.connect() as line, suppress(ConnectionError):
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        line.sendall(request_for(path, case, body))
        size, began_at = 0, time.monotonic()
        while data := line.recv(16384):
            size += len(data)
            time.sleep(max(0, began_at + min(size / bytes_per_s, PAST_THE_STALL_S) - time.monotonic()))
    return size


def test_a_client_that_keeps_up_gets_the_result_after_a_long_event(proxy, upstream, case):
    upstream.script("/mcp", streams(LONG_EVENT, LOG_LINE, {"result": DONE}))

    got = proxy.post("/tools", json=tool_call("act", {}), workflow=case, headers=HEADERS)

    assert ["result" in each for each in messages_in(got)] == [False, False, True]


@pytest.mark.slow
@pytest.mark.parametrize(("framing", "kib_per_s"), [("length", 90), ("chunks", 400)])
def test_a_steady_reader_gets_it_all(proxy, upstream, case, framing, kib_per_s):
    in_chunks = raw(CHUNKED + chunked(*[bytes(65536)] * 240))
    upstream.script(f"/{case}", answer(body=bytes(15 * MIB)) if framing == "length" else in_chunks)

    assert read_slowly(proxy, f"/{case}", case, {}, kib_per_s * 1024) > 15 * MIB


@pytest.mark.slow
def test_a_steady_client_gets_the_result_after_a_long_event(proxy, upstream, case):
    upstream.script("/mcp", streams(LONG_EVENT, LOG_LINE, {"result": DONE}))

    assert read_slowly(proxy, "/tools", case, tool_call("act", {}), 200 * 1024) > 3 * MIB


@pytest.mark.parametrize("framing", ["length", "chunks"])
@pytest.mark.parametrize("then", ["hangs up", pytest.param("stalls", marks=pytest.mark.slow)])
def test_the_reworded_retry_of_a_caller_who_left_a_stored_reply_unread_is_not_sent(
    proxy, upstream, case, framing, then
):
    events = raw(EVENTS + chunked(*[b"data: " + b"x" * 65536 + b"\n\n"] * 64))
    upstream.script(f"/{case}", answer(body=bytes(4 * MIB)) if framing == "length" else events)
    with proxy.connect() as line:
        line.sendall(request_for(f"/{case}", case, MAIL))
        operation = re.search(rb"onceward-operation: (\S+)", line.recv(4096))[1].decode()
        proxy.operation_when(operation, state="succeeded")
        if then == "hangs up":
            line.close()
        time.sleep(0.5 if then == "hangs up" else PAST_THE_STALL_S)

        retry = proxy.post(f"/{case}", json=REWORDED, workflow=case)

    assert (refusal(retry)[1], len(upstream.arrivals(f"/{case}"))) == ("arguments_changed", 1)


@pytest.mark.slow
@pytest.mark.parametrize("long_part", ["events", "result"])
def test_the_reworded_retry_of_a_client_that_was_cut_off_is_not_sent(proxy, upstream, case, long_part):
    in_events = streams(LONG_EVENT, LONG_EVENT, LOG_LINE, {"result": DONE})
    in_result = says(result={"content": [{"type": "text", "text": "x" * 3 * MIB}]})
    upstream.script("/mcp", in_events if long_part == "events" else in_result)
    before = len(upstream.arrivals("/mcp"))
    assert read_slowly(proxy, "/tools", case, tool_call("mail", MAIL), 1) < 3 * MIB

    retry = proxy.post("/tools", json=tool_call("mail", REWORDED), workflow=case, headers=HEADERS)

    assert ("arguments_changed" in retry.text, len(upstream.arrivals("/mcp")) - before) == (True, 1)
