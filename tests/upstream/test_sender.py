"""Tests `HttpSender` by itself, against scripted servers on loopback."""

import asyncio
import time

import pytest

from onceward.model.messages import OWN_CONNECTION, Request
from onceward.model.replies import Failure
from onceward.upstream.pool import LIFETIME_S
from onceward.upstream.sender import HttpSender
from onceward.wire.certificates import system_context
from onceward.wire.gathering import gather
from tests.support.upstream import answer, drop, raw
from tests.upstream.authority import TlsUpstream


@pytest.fixture
async def send(case):
    sender = HttpSender(time.monotonic)

    def send(url, method="POST", *, within_s=20, buffer_bytes=2**24, **options):
        request = Request(
            method, f"/{case}", "", [], b"" if method != "POST" or "upload" in options else b"x"
        )
        return sender.send(
            url, request, ends_at=time.monotonic() + within_s, buffer_bytes=buffer_bytes, **options
        )

    yield send
    await sender.close()


@pytest.fixture
def tls_upstream(authority):
    system_context.cache_clear()
    with TlsUpstream(*authority.issue("localhost")) as server:
        yield server
    system_context.cache_clear()


async def test_an_attempt_whose_time_has_passed_is_not_sent_even_on_an_open_connection(send, upstream, case):
    await send(upstream.url)

    reply = await send(upstream.url, within_s=-1)

    assert reply.failure is Failure.UNREACHABLE
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize(
    "sent",
    [
        b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 201 Created\r\nContent-Length: 2\r\n\r\nok",
        b"HTTP/1.1 201 Created\nContent-Length: 2\n\nok",
        b"HTTP/1.1 201 Created\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\nLink: </a>\r\n\r\n",
        b"HTTP/1.0 201 Created\r\n\r\nok",
        b"HTTP/1.1 201 Created\r\nContent-Length: 2\r\n\r\nokHTTP/1.1 500 No\r\nContent-Length: 0\r\n\r\n",
    ],
    ids=["interim", "bare-line-feeds", "trailer", "ended-by-close", "second-reply"],
)
async def test_the_final_reply_is_read_whatever_surrounds_it(send, upstream, case, sent):
    upstream.script(f"/{case}", raw(sent), answer(202))

    reply, following = await send(upstream.url), await send(upstream.url, "PUT", repeatable=True)

    await gather(reply, 2**20, lambda: 20)

    assert (reply.failure, reply.response.status, reply.response.body) == (None, 201, b"ok")
    assert "link" not in dict(reply.response.headers)
    assert following.response.status == 202


@pytest.mark.parametrize(
    "sent",
    [
        b"nonsense\r\n\r\n",
        b"HTTP/1.1 999 What\r\n\r\n",
        b"HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n",
        b"HTTP/1.1 200 OK\r\n" + b"A: b\r\n" * 200_000,
    ],
    ids=["not-http", "no-such-status", "upgrade", "short", "no-last-chunk", "endless-head"],
)
async def test_a_reply_that_cannot_be_read_to_its_end_is_broken(send, upstream, case, sent):
    upstream.script(f"/{case}", raw(sent))

    reply = await send(upstream.url)
    await gather(reply, 2**20, lambda: 20)

    assert reply.failure is Failure.BROKEN


@pytest.mark.parametrize("host", ["a" * 59, "a" * 63, "bücher"], ids=["59", "63", "not ASCII"])
async def test_a_host_is_encoded_apart_from_its_port(send, upstream, case, host, monkeypatch):
    loop = asyncio.get_running_loop()
    look_up = loop.getaddrinfo
    monkeypatch.setattr(loop, "getaddrinfo", lambda _, port, **options: look_up("127.0.0.1", port, **options))

    await send(f"http://{host}:{upstream.server_port}")

    [arrival] = upstream.arrivals(f"/{case}")
    assert arrival.headers["Host"] == f"{host.encode('idna').decode()}:{upstream.server_port}"


@pytest.mark.parametrize("host", ["a" * 64, "a..b"], ids=["too long", "empty label"])
async def test_a_host_that_cannot_be_encoded_is_unreachable(send, host):
    assert (await send(f"http://{host}:1")).failure is Failure.UNREACHABLE


async def test_a_read_goes_again_when_a_reused_connection_is_dropped(send, upstream, case):
    upstream.script(f"/{case}", answer(), drop(), answer(203))
    await send(upstream.url, "GET", repeatable=True)

    assert (await send(upstream.url, "GET", repeatable=True)).response.status == 203


async def test_a_long_body_is_left_to_be_read_as_a_stream(send, upstream, case):
    content = bytes(range(256)) * 20_000
    upstream.script(f"/{case}", answer(body=content))

    reply = await send(upstream.url, buffer_bytes=1000)
    received = reply.response.body
    while chunk := await reply.rest.read(20):
        received += chunk
    reply.close()

    assert received == content


async def test_an_upload_of_unknown_length_is_chunked(send, upstream, case):
    async def chunks():
        for _ in range(100):
            yield b"x" * 65536

    await send(upstream.url, repeatable=True, upload=chunks())

    assert upstream.arrivals(f"/{case}")[0].body == b"x" * 6553600


async def test_a_server_that_closes_at_once_is_not_waited_for(send):
    async with await asyncio.start_server(lambda _, writer: writer.transport.abort(), "127.0.0.1") as server:
        reply = await send(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")

    assert reply.failure in (Failure.UNREACHABLE, Failure.BROKEN)
    assert "in time" not in reply.cause


async def test_https_needs_a_certificate_that_verifies_for_the_name(
    send, tls_upstream, authority, case, monkeypatch
):
    port = tls_upstream.server_port
    untrusted = await send(f"https://localhost:{port}")
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.cert))
    system_context.cache_clear()
    misnamed, trusted = await send(f"https://127.0.0.1:{port}"), await send(f"https://localhost:{port}")

    for reply in (untrusted, misnamed):
        assert reply.failure is Failure.UNREACHABLE
        assert "certificate failed to verify" in reply.cause
    assert trusted.response.status == 200
    assert len(tls_upstream.arrivals(f"/{case}")) == 1


async def test_new_connections_resume_a_tls_session_for_a_lifetime(
    tls_upstream, authority, case, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.cert))
    now_s, resumed = 0.0, []

    def note_and_answer(handler, arrival):
        resumed.append(handler.connection.session_reused)
        answer()(handler, arrival)

    tls_upstream.script(f"/{case}", note_and_answer)
    sender, request = HttpSender(lambda: now_s), Request("POST", f"/{case}", "", [OWN_CONNECTION], b"x")
    for now_s in (0, 1, 2, LIFETIME_S, LIFETIME_S + 1):
        await sender.send(
            f"https://localhost:{tls_upstream.server_port}", request, ends_at=now_s + 20, buffer_bytes=100
        )

    assert resumed == [False, True, True, False, True]
