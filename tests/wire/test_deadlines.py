"""A head or a body that comes too slowly is refused. Both ports have this server."""

import asyncio
import select
import time

import pytest

from onceward.model.messages import Response
from onceward.wire.http import asgi, connection
from tests.proxy.wire import message, read_answer
from tests.support.proxy import refusal
from tests.support.waiting import eventually

CHECK_S = 0.02
ENDED = []


async def app(scope, receive, send):
    if scope["path"] == "/busy":
        await asyncio.sleep(3 * asgi.STALL_S * CHECK_S)
    while (await receive()).get("more_body"):
        pass
    await asgi.respond(send, Response(200, [], bytes(2**24 if scope["path"] == "/long" else 1)))
    ENDED.append(scope["query_string"].decode())


@pytest.fixture(scope="module")
def server(start_server):
    return start_server(app)


@pytest.fixture
def client(server, monkeypatch):
    monkeypatch.setattr(connection, "CHECK_S", CHECK_S)
    with server.connect() as line:
        yield line


@pytest.mark.parametrize(
    ("start", "drip", "cause"),
    [
        (b"GET / HTTP/1.1\r\nName: ", b"x", "headers took more than 10 seconds"),
        (message("POST /", "Content-Length: 99999") + b"x", b"", "stopped arriving for 10 seconds"),
        (message("POST /", "Content-Length: 99999"), b"x", "under 65536 bytes a second"),
    ],
    ids=["dripped head", "stalled body", "dripped body"],
)
def test_a_slow_request_is_refused_and_told_the_limit(client, start, drip, cause):
    client.sendall(start)
    while not select.select([client], [], [], CHECK_S / 2)[0]:
        client.sendall(drip)
    got = read_answer(client)

    assert refusal(got) == (400, "bad_request", "unknown")
    assert cause in got.json()["message"]


def test_time_in_which_the_body_is_not_read_does_not_count(client):
    client.sendall(message("POST /busy", body=bytes(2**20)))

    assert read_answer(client).status_code == 200


def test_a_connection_between_requests_has_no_deadline(client):
    for _ in range(2):
        client.sendall(message("POST /", body=b"ab")[:-1])
        time.sleep(CHECK_S)
        client.sendall(b"b")
        assert read_answer(client).status_code == 200
        time.sleep(2 * connection.HEAD_S * CHECK_S)


def test_a_long_response_is_given_up_when_its_caller_stops_reading(client, case, monkeypatch):
    monkeypatch.setattr(asgi, "STALL_S", 0.05)
    client.sendall(message(f"GET /long?{case}"))
    eventually(lambda: case in ENDED, 5)

    assert 0 < len(b"".join(iter(lambda: client.recv(2**20), b""))) < 2**24


def test_a_caller_past_the_limit_of_connections_is_refused(start_server, monkeypatch):
    monkeypatch.setattr(connection, "MAX_CALLER_CONNECTIONS", 1)
    server = start_server(app, connection=connection.CallerConnection)
    with server.connect() as first, server.connect() as second:
        first.sendall(message("GET /"))

        assert read_answer(first).status_code == 200
        assert refusal(read_answer(second)) == (503, "overloaded", "unknown")
