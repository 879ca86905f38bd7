"""Tests the HTTP server over raw sockets, in the edge cases that a client library would never produce."""

import asyncio
import gc
import socket
import ssl
import time
import weakref
from collections import defaultdict
from contextlib import suppress
from types import SimpleNamespace

import pytest

from onceward.wire.certificates import Certificates, PemFiles
from onceward.wire.http import connection
from onceward.wire.http.asgi import GONE
from tests.proxy.wire import chunked, message, read_answer, read_until
from tests.support.waiting import eventually
from tests.upstream.conftest import authority

__all__ = ["authority"]

LONG = b"x" * 2**20
CHUNKED = "Transfer-Encoding: chunked"
CALLS = defaultdict(lambda: SimpleNamespace(gone=None, is_released=False, has_ended=False, pieces=0))
"""What the application has seen, by the request's query."""


async def app(scope, receive, send):  # noqa: C901 - one short case for each step
    """Run each segment of the path as a step. By default, respond with the number of bytes read."""
    call, read = CALLS[scope["query_string"].decode()], b""
    call.gone, call.exchange = scope[GONE], weakref.ref(send.__self__)

    async def start(*headers, status=200):
        await send({"type": "http.response.start", "status": status, "headers": headers})

    try:
        for step in scope["path"].split("/"):
            match step:
                case "wait":
                    while not (call.is_released or call.gone.done()):
                        await asyncio.wait([call.gone], timeout=0.005)
                case "read":
                    while (received := await receive()).get("more_body"):
                        read += received["body"]
                    read += received.get("body", b"")
                case "begin":
                    await start()
                    await send({"type": "http.response.body", "body": b"begun", "more_body": True})
                case "promise":
                    await start((b"content-length", b"5"))
                case "inject":
                    await start((b"x-name", b"a\r\nx-forged: b"))
                case "flood":
                    while not call.gone.done():
                        await send({"type": "http.response.body", "body": LONG, "more_body": True})
                        call.pieces += 1
                        await asyncio.sleep(0)
                case "long":
                    await start((b"content-length", b"%d" % (16 * len(LONG))))
                    return await send({"type": "http.response.body", "body": 16 * LONG})
                case "end":
                    return await send({"type": "http.response.body"})
                case "raise":
                    raise ValueError("on purpose")
                case "quit":
                    return None
        text = b"<%d>" % len(read)
        await start((b"content-length", b"%d" % len(text)), (b"x-path", scope["raw_path"]))
        await send({"type": "http.response.body", "body": text})
    finally:
        call.has_ended = True


@pytest.fixture(scope="module")
def server(start_server):
    return start_server(app)


@pytest.fixture
def client(server):
    with server.connect() as connection:
        yield connection


@pytest.fixture
def call(case):
    return CALLS[case]


@pytest.fixture
def short_keep_alive(monkeypatch):
    monkeypatch.setattr(connection, "KEEP_ALIVE_S", 0.05)


def as_http_1_0(request):
    return request.replace(b" HTTP/1.1\r\n", b" HTTP/1.0\r\n", 1)


def read_to_the_end(connection):
    return b"".join(iter(lambda: connection.recv(2**20), b""))


def send_until_blocked(connection, piece):
    """Send the piece repeatedly until the server stops reading, and return how many bytes it took."""
    connection.settimeout(0.2)
    sent_bytes = 0
    with suppress(TimeoutError):
        while sent_bytes < 256 * len(LONG):
            connection.sendall(piece)
            sent_bytes += len(piece)
    return sent_bytes


@pytest.mark.parametrize("first", ["/read", "/"], ids=["read", "refused unread"])
@pytest.mark.parametrize("framing", ["length", "chunks"])
def test_requests_behind_a_long_body_are_answered_in_order(client, first, framing):
    long = (
        message(f"POST {first}", body=LONG)
        if framing == "length"
        else message(f"POST {first}", CHUNKED) + chunked(LONG[:-1], b"x")
    )
    short = [message("POST /read", body=b"x" * n) for n in range(1, 3 * connection.PIPELINED_REQUESTS)]

    client.sendall(long + b"".join(short) + message("POST /read", "Connection: close", body=LONG))

    lengths = [int(part.partition(b">")[0]) for part in read_to_the_end(client).split(b"<")[1:]]
    assert lengths == [len(LONG) if first == "/read" else 0, *range(1, len(short) + 1), len(LONG)]


@pytest.mark.parametrize(
    "last",
    [
        pytest.param(message("GET /", "Connection: close"), id="close"),
        pytest.param(message("GET /", "Connection: close, upgrade", "Upgrade: h2c"), id="upgrade"),
        pytest.param(as_http_1_0(message("GET /", "Connection: keep-alive")), id="HTTP/1.0"),
        pytest.param(message("GET /raise"), id="fault"),
    ],
)
def test_nothing_runs_behind_an_answer_that_closes_the_connection(client, case, last):
    client.sendall(last + message(f"POST /read?{case}", body=b"{}"))

    received = read_to_the_end(client)

    assert (received.count(b"HTTP/1.1 "), b"connection: close" in received) == (1, True)
    assert case not in CALLS


@pytest.mark.parametrize("header", ["Connection: close", "Expect: 100-continue"])
def test_an_early_answer_that_closes_reaches_a_caller_who_sends_all_first(client, case, header):
    client.sendall(message("POST /", header, body=16 * LONG) + message(f"GET /?{case}"))

    assert read_to_the_end(client).endswith(b"connection: close\r\n\r\n<0>")
    assert case not in CALLS


def test_a_bad_chunk_after_an_early_answer_gets_no_second_one(client):
    client.sendall(message("POST /", CHUNKED))
    read_until(client, b"<0>")

    client.sendall(b"zz\r\n")

    assert read_to_the_end(client) == b""


def test_a_pipelined_request_is_told_to_continue_only_in_its_turn(client, case, call):
    client.sendall(message(f"GET /wait?{case}") + message("POST /read", "Expect: 100-continue", CHUNKED))
    eventually(lambda: call.gone)
    call.is_released = True

    assert read_until(client, b"100 Continue\r\n\r\n").endswith(b"<0>HTTP/1.1 100 Continue\r\n\r\n")
    client.sendall(chunked(b"abc"))
    assert read_answer(client).content == b"<3>"


def test_http_1_0_is_never_told_to_continue(client):
    client.sendall(as_http_1_0(message("POST /read", "Expect: 100-continue", body=b"abc")))

    assert read_to_the_end(client).startswith(b"HTTP/1.1 200 ")


def test_a_streamed_answer_to_a_head_has_no_body_and_no_chunks(client):
    client.sendall(message("HEAD /begin/end") + message("GET /", "Connection: close"))

    assert read_to_the_end(client).startswith(b"HTTP/1.1 200 OK\r\n\r\nHTTP/1.1 200 OK\r\n")


def test_a_request_may_come_a_byte_at_a_time(client):
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in message("POST /read", CHUNKED) + b"2;note=a\r\nab\r\n1\r\nc\r\n0\r\nX-Trailer: d\r\n\r\n":
        client.sendall(bytes([byte]))
        time.sleep(0.0005)

    assert read_answer(client).content == b"<3>"


@pytest.mark.parametrize(
    ("target", "path"),
    [("http://localhost", "/"), ("http://localhost?a=b", "/"), ("//a//b", "//a//b"), ("*", "*")],
)
def test_every_form_of_target_has_a_path(client, target, path):
    client.sendall(message(f"OPTIONS {target}"))

    assert read_answer(client).headers["x-path"] == path


@pytest.mark.parametrize(
    "request_bytes",
    [message("CONNECT localhost:443"), b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", message("GET a")],
    ids=["CONNECT", "HTTP/2", "relative"],
)
def test_what_cannot_be_served_is_refused(client, request_bytes):
    client.sendall(request_bytes)

    assert read_answer(client).json()["code"] == "bad_request"


@pytest.mark.parametrize("steps", ["raise", "read/raise", "inject"])
def test_a_fault_before_the_answer_is_a_refusal_of_unknown_effect(client, steps):
    client.sendall(message(f"POST /{steps}", body=b"{}"))

    answer = read_answer(client)

    assert (answer.status_code, answer.headers["x-forged"]) == (503, None)
    assert (answer.json()["code"], answer.json()["effect"]) == ("overloaded", "unknown")


@pytest.mark.parametrize(
    ("steps", "ending"),
    [
        ("quit", b""),
        ("begin/quit", b"5\r\nbegun\r\n"),
        ("begin/raise", b"5\r\nbegun\r\n"),
        ("promise/quit", b"content-length: 5\r\n\r\n"),
        ("promise/end", b"content-length: 5\r\n\r\n"),
        ("promise/flood", b"content-length: 5\r\n\r\n"),
    ],
)
def test_an_answer_that_stops_early_is_visibly_unfinished(client, case, steps, ending):
    client.sendall(message(f"GET /{steps}") + message(f"GET /?{case}"))

    received = read_to_the_end(client)

    assert received.endswith(ending) if ending else not received
    assert case not in CALLS


def test_for_http_1_0_only_a_whole_stream_ends_cleanly(server):
    with server.connect() as whole, server.connect() as broken:
        whole.sendall(as_http_1_0(message("GET /begin/end")))
        broken.sendall(as_http_1_0(message("GET /begin/quit")))

        assert read_to_the_end(whole).endswith(b"\r\n\r\nbegun")
        with pytest.raises(ConnectionResetError):
            read_to_the_end(broken)


@pytest.mark.parametrize("hang_up", [socket.socket.close, lambda client: client.shutdown(socket.SHUT_WR)])
@pytest.mark.parametrize(
    ("steps", "rest"),
    [
        pytest.param("read", b"Content-Length: 9\r\n\r\nabc", id="in the body"),
        pytest.param("read/wait", b"Content-Length: %d\r\n\r\n%b" % (len(LONG), LONG), id="after a long one"),
        pytest.param("wait", b"\r\n" + message("GET /"), id="with a request behind it"),
        pytest.param("begin/wait", b"\r\n", id="in the answer"),
    ],
)
def test_a_hang_up_is_seen_and_leaves_nothing_for_the_collector(client, case, call, steps, rest, hang_up):
    gc.disable()
    try:
        client.sendall(message(f"POST /{steps}?{case}").removesuffix(b"\r\n") + rest)
        eventually(lambda: call.gone)

        hang_up(client)

        assert eventually(lambda: call.has_ended and call.gone.done() and call.exchange() is None, 5)
    finally:
        gc.enable()


def test_an_open_connection_keeps_nothing_of_a_request_that_was_answered(client, case, call):
    client.sendall(message(f"POST /read?{case}", body=LONG))
    read_answer(client)

    assert eventually(lambda: call.exchange() is None, 5)


@pytest.mark.parametrize(
    ("rest", "piece"),
    [
        pytest.param(f"Content-Length: {2**40}", LONG, id="a body"),
        pytest.param("Content-Length: 0", 16 * message("POST /", body=LONG[:60_000]), id="requests"),
    ],
)
def test_a_caller_cannot_send_much_ahead_of_the_application(client, case, call, rest, piece):
    client.sendall(message(f"POST /wait/quit?{case}", rest))

    sent_bytes = send_until_blocked(client, piece)
    call.is_released = True

    assert sent_bytes < 64 * len(LONG)


def test_an_application_cannot_send_much_ahead_of_its_caller(client, case, call):
    client.sendall(message(f"GET /begin/flood?{case}"))
    eventually(lambda: call.pieces)
    time.sleep(0.2)
    pieces = call.pieces

    while call.pieces == pieces:
        assert client.recv(2**20)
    client.close()

    assert pieces < 64
    assert eventually(lambda: call.has_ended)


@pytest.mark.usefixtures("short_keep_alive")
@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HT", message("GET /"), message("POST /read", CHUNKED), message("POST /", CHUNKED)],
    ids=["nothing", "half a head", "answered", "half a body", "half a refused body"],
)
def test_an_idle_connection_is_closed(server, sent):
    with server.connect() as client:
        client.sendall(sent)

        assert read_to_the_end(client).count(b"HTTP/1.1 ") == (b" / HTTP" in sent)


@pytest.mark.usefixtures("short_keep_alive")
def test_a_slow_call_is_not_idle(server, case, call):
    with server.connect() as client:
        client.sendall(message(f"POST /read/wait?{case}", body=b"abc"))
        time.sleep(5 * connection.KEEP_ALIVE_S)
        call.is_released = True

        assert read_answer(client).content == b"<3>"


@pytest.mark.usefixtures("short_keep_alive")
@pytest.mark.parametrize("steps", ["long", "begin/flood"])
@pytest.mark.parametrize("connection", ["keep-alive", "close"])
def test_a_caller_that_has_stopped_reading_is_let_go(server, case, call, steps, connection):
    with server.connect() as client:
        client.sendall(message(f"GET /{steps}?{case}", f"Connection: {connection}"))

        assert eventually(lambda: call.has_ended and call.gone.done(), 5)


def test_a_stop_closes_what_is_idle_and_answers_what_is_running_but_starts_no_more(start_server, case, call):
    server = start_server(app)
    with server.connect() as idle, server.connect() as busy:
        busy.sendall(message(f"GET /wait?{case}") + message(f"GET /?{case}-next"))
        eventually(lambda: call.gone and server.connections == 2)

        server.begin_stopping()
        assert read_to_the_end(idle) == b""
        time.sleep(0.02)
        call.is_released = True

        assert read_to_the_end(busy).endswith(b"connection: close\r\n\r\n<0>")
    assert f"{case}-next" not in CALLS


def test_over_tls_long_bodies_go_both_ways_and_a_hang_up_is_seen(start_server, authority, case, call):
    server = start_server(app, Certificates(PemFiles(None, *authority.issue("localhost")), serving=True))
    trust = ssl.create_default_context(cafile=authority.cert)
    with server.connect() as plain, suppress(ConnectionResetError):
        plain.sendall(message("GET /"))
        assert b"HTTP" not in read_to_the_end(plain)

    with trust.wrap_socket(server.connect(), server_hostname="localhost") as client:
        client.sendall(message("POST /read", body=4 * LONG))
        assert read_answer(client).content == b"<%d>" % (4 * len(LONG))
        client.sendall(message("GET /long"))
        assert len(read_answer(client).content) == 16 * len(LONG)
        client.sendall(message(f"POST /read/wait?{case}", body=LONG))
        eventually(lambda: call.gone)
    with trust.wrap_socket(
        server.connect(), server_hostname="localhost", suppress_ragged_eofs=False
    ) as client:
        client.sendall(as_http_1_0(message("GET /begin/quit")))
        with pytest.raises((ssl.SSLEOFError, ConnectionResetError)):
            read_to_the_end(client)

    assert eventually(lambda: call.has_ended and server.connections == 0, 5)
