"""Reads stream through, are never stored, and give their connections back."""

import threading

import httpx
import psutil
import pytest

from tests.proxy.wire import chunked, message, read_until
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop, raw
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          search: {match: "POST /search/{case}", kind: read}
          brief: {match: "GET /brief/{case}", timeout: 300ms}
      closed: {url: "${CLOSED}"}
"""
STREAM_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
FIRST_EVENT = STREAM_HEAD + b"5\r\nfirst\r\n"


def in_turn(*actions):
    def act(handler, arrival):
        for action in actions:
            action(handler, arrival)

    return act


class UntilClosed:
    """Says nothing more, and counts the connections that the proxy closes."""

    def __init__(self):
        self.closed = threading.Semaphore(0)

    def __call__(self, handler, arrival):
        handler.close_connection = True
        try:
            handler.rfile.read()
        finally:
            self.closed.release()


@pytest.mark.parametrize(
    ("method", "path"), [("GET", ""), ("OPTIONS", ""), ("POST", "/search")], ids=["GET", "OPTIONS", "kind"]
)
def test_a_read_is_sent_every_time_and_never_recorded(proxy, upstream, case, method, path):
    answers = [proxy.request(method, f"{path}/{case}", workflow=name) for name in (case, case, None)]

    assert [each.json() for each in answers] == [{"n": 1}, {"n": 2}, {"n": 3}]
    assert not any("onceward-operation" in each.headers for each in answers)
    assert proxy.operations(workflow=case) == []


def test_a_listing_after_a_write_is_fresh(proxy, case):
    answers = [proxy.request(method, f"/{case}", workflow=case) for method in ("GET", "POST", "GET")]

    assert [each.json()["n"] for each in answers] == [1, 2, 3]


@pytest.mark.parametrize("status", [302, 404, 500])
def test_any_status_goes_to_the_caller_and_no_redirect_is_followed(proxy, upstream, case, status):
    upstream.script(f"/{case}", answer(status, {"said": 1}, {"Location": f"{upstream.url}/{case}/on"}))

    got = proxy.get(f"/{case}")

    assert (got.status_code, got.json()) == (status, {"said": 1})
    assert upstream.arrivals(f"/{case}/on") == []


@pytest.mark.parametrize("opening", [STREAM_HEAD, FIRST_EVENT], ids=["head", "event"])
def test_what_has_arrived_is_passed_on_before_the_rest_exists(proxy, upstream, case, opening):
    hold = Hold(raw(chunked(b"last")))
    upstream.script(f"/{case}", in_turn(raw(opening), hold))

    with proxy.connect() as connection:
        connection.sendall(message(f"GET /{case}"))
        read_until(connection, opening[-7:] if opening is FIRST_EVENT else b"\r\n\r\n")
        hold.release()

        assert read_until(connection, b"0\r\n\r\n") == chunked(b"last")


def test_a_stream_to_an_http_1_0_client_is_not_chunked(proxy, upstream, case):
    """nginx speaks HTTP/1.0 to what is behind it unless told otherwise."""
    hold = Hold(raw(chunked(b"last")))
    upstream.script(f"/{case}", in_turn(raw(FIRST_EVENT), hold))

    with proxy.connect() as connection, connection.makefile("rb") as rest:
        connection.sendall(f"GET /{case} HTTP/1.0\r\n\r\n".encode())
        received = read_until(connection, b"first")
        hold.release()

        assert (received + rest.read()).partition(b"\r\n\r\n")[2] == b"firstlast"


@pytest.mark.parametrize("ending", [drop(), drop(reset=True), UntilClosed()], ids=["FIN", "RST", "silence"])
def test_a_stream_that_breaks_off_does_not_look_complete(proxy, upstream, case, ending):
    hold = Hold(ending)
    upstream.script(f"/brief/{case}", in_turn(raw(FIRST_EVENT), hold))

    with proxy.http.stream("GET", f"{proxy.url}/brief/{case}") as got:
        hold.release()
        with pytest.raises(httpx.TransportError):
            got.read()

    assert len(upstream.arrivals(f"/brief/{case}")) == 1


def test_fifty_aborted_streams_leave_nothing_open(proxy, upstream, case):
    endless, process = UntilClosed(), psutil.Process(proxy.pid)
    upstream.script(f"/{case}", in_turn(raw(FIRST_EVENT), endless))
    files_before = process.num_fds()

    for _ in range(50):
        with proxy.connect() as connection:
            connection.sendall(message(f"GET /{case}"))
            read_until(connection, b"first")

    assert all(endless.closed.acquire(timeout=10) for _ in range(50))
    eventually(lambda: process.num_fds() < files_before + 10)
    assert proxy.get(f"/{case}/next").json() == {"n": 1}


def test_a_read_that_is_not_answered_in_time_gets_upstream_timeout(proxy, upstream, case):
    upstream.script(f"/brief/{case}", UntilClosed())

    assert refusal(proxy.get(f"/brief/{case}")) == (504, "upstream_timeout", "none")


def test_a_read_with_no_upstream_gets_upstream_unreachable(proxy, case):
    assert refusal(proxy.get(f"/closed/{case}")) == (502, "upstream_unreachable", "none")


@pytest.mark.parametrize("action", [drop(), raw(b"hello\r\n\r\n")], ids=["dropped", "not HTTP"])
def test_a_read_with_no_usable_reply_gets_a_502(proxy, upstream, case, action):
    upstream.script(f"/{case}", action)

    assert refusal(proxy.get(f"/{case}")) == (502, "upstream_unreachable", "none")
