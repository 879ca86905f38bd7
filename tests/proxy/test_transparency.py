"""But for its own headers, neither side can tell that the proxy is there."""

import gzip
import zlib

import brotli
import pytest
import zstandard

from tests.proxy.answers import verdict, verdicts
from tests.proxy.wire import chunked, exchange, message, read_answer, read_until, utf8, write
from tests.support.upstream import answer, raw

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", mount: /}
      based: {url: "${UPSTREAM}/base/v2/"}
"""
CONTENT = b'{"id": "ch_1"}'
CODINGS = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "zstd": zstandard.compress}


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("application/json", b'\t{"b" : 1.10,\r\n"a":"\\u00e9", "n": 18446744073709551617}\n'),
        ("application/json", b'{"a": 1, "a": 2'),
        ("application/x-www-form-urlencoded", b"b=1+2&a=%7e&&c"),
        ("application/octet-stream", bytes(range(256))),
    ],
    ids=["json", "malformed", "form", "binary"],
)
def test_bodies_go_both_ways_byte_for_byte(proxy, upstream, case, content_type, body):
    upstream.script(f"/{case}", answer(200, body))
    headers = {"Content-Type": content_type}

    answers = [proxy.post(f"/{case}", workflow=case, content=body, headers=headers) for _ in range(2)]

    assert [each.body for each in upstream.arrivals(f"/{case}")] == [body]
    assert [each.content for each in answers] == [body, body]


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "rest",
    [
        "//a///b/",
        "/a%2fb%2F%7e%41",
        "/a;v=1,2:@!$&'()*+",
        "/%ff%00%zz%",
        "/a|b^c{d}[e]",
        "?b=2&a=1&a=%2f+%20&&flag&x[y]=|",
        "?q=%ff%zz??/../",
    ],
)
def test_a_target_goes_on_byte_for_byte(proxy, upstream, case, method, rest):
    got = exchange(proxy, message(f"{method} /{case}{rest}", f"Onceward-Workflow: {case}", body=b""))

    assert got.status_code == 200
    assert [each.target for each in upstream.all_arrivals if case in each.target] == [f"/{case}{rest}"]


def test_a_mount_gives_way_to_the_path_of_the_upstreams_url(proxy, upstream, case):
    proxy.post(f"/based/{case}?a=1", workflow=case)

    assert [each.target for each in upstream.arrivals(f"/base/v2/{case}")] == [f"/base/v2/{case}?a=1"]


def test_a_target_in_absolute_form_is_routed_by_its_path_alone(proxy, upstream, case):
    exchange(proxy, write(f"{upstream.url}/based/{case}", case))

    assert len(upstream.arrivals(f"/base/v2/{case}")) == 1
    assert upstream.arrivals(f"/based/{case}") == []


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_the_upstream_gets_its_own_host_and_only_end_to_end_headers(proxy, upstream, case, method):
    dropped = ["Connection: keep-alive, X-Hop", "X-Hop: 1", "Keep-Alive: timeout=5", "TE: trailers"]
    dropped += ["Proxy-Authorization: Basic eDp5", f"Onceward-Workflow: {case}", "Onceward-Step: pay"]

    exchange(proxy, message(f"{method} /{case}", *dropped, "X-Tag: b", "X-Empty:", "X-Tag: a", body=b"hi"))

    (arrival,) = upstream.arrivals(f"/{case}")
    assert [(name.lower(), value) for name, value in arrival.headers.items()] == [
        ("host", upstream.url.removeprefix("http://")),
        ("x-tag", "b"),
        ("x-empty", ""),
        ("x-tag", "a"),
        ("content-length", "2"),
    ]


def test_only_the_preferences_meant_for_the_upstream_reach_it(proxy, upstream, case):
    proxy.post(f"/{case}", workflow=case, headers={"Prefer": "wait=5, return=minimal"})

    assert upstream.arrivals(f"/{case}")[0].headers.get_all("prefer") == ["return=minimal"]


def test_the_caller_gets_only_end_to_end_headers_live_and_replayed(proxy, upstream, case):
    head = "HTTP/1.1 201 X\r\nConnection: X-Hop\r\nX-Hop: 1\r\nKeep-Alive: timeout=5\r\nX-Tag: b\r\n"
    forged = "Onceward-State: failed\r\nOnceward-Operation: mine\r\n"
    upstream.script(f"/{case}", raw(f"{head}{forged}X-Tag: a\r\nContent-Length: 0\r\n\r\n".encode()))

    for got in [proxy.post(f"/{case}", workflow=case) for _ in range(2)]:
        assert got.headers.get_list("x-tag") == ["b", "a"]
        assert not {"x-hop", "keep-alive", "server", "content-type"} & set(got.headers)
        assert got.headers.get_list("onceward-state") == ["succeeded"]
        assert got.headers.get_list("onceward-operation") == [proxy.operations(workflow=case)[0]["id"]]


def test_headers_beyond_ascii_keep_their_bytes(proxy, upstream, case):
    name, latin = utf8("Zoë 東京"), "caf\xe9"
    head = f"HTTP/1.1 200 X\r\nX-Name: {name}\r\nX-Latin: {latin}\r\nContent-Length: 0\r\n\r\n"
    upstream.script(f"/{case}", raw(head.encode("latin-1")))

    answers = [exchange(proxy, write(f"/{case}", case, f"X-Name: {name}")) for _ in range(2)]

    assert [each.headers["x-name"] for each in upstream.arrivals(f"/{case}")] == [name]
    assert [(each.headers["x-name"], each.headers["x-latin"]) for each in answers] == [(name, latin)] * 2


def test_a_request_header_that_is_not_utf_8_goes_on_unchanged(proxy, upstream, case):
    exchange(proxy, write(f"/{case}", case, "X-Name: caf\xe9"))

    assert [each.headers["x-name"] for each in upstream.arrivals(f"/{case}")] == ["caf\xe9"]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_control_character_in_a_reply_header_does_not_cost_the_caller_its_answer(
    proxy, upstream, case, method
):
    upstream.script(f"/{case}", answer(200, CONTENT, {"X-Odd": "a\x01\x7fb"}))

    answers = [proxy.request(method, f"/{case}", workflow=case) for _ in range(2)]

    assert all(each.content == CONTENT or "x-should-retry" in each.headers for each in answers)
    assert len(upstream.arrivals(f"/{case}")) == (2 if method == "GET" else 1)


def test_a_chunked_request_is_the_same_call_as_one_with_a_length(proxy, upstream, case):
    in_chunks = write(f"/{case}", case, "Transfer-Encoding: chunked", body=None) + chunked(b'{"a"', b": 1}")

    answers = [exchange(proxy, in_chunks), exchange(proxy, write(f"/{case}", case, body=b'{"a": 1}'))]

    assert verdicts(answers) == ["sent", "replayed"]
    assert [each.body for each in upstream.arrivals(f"/{case}")] == [b'{"a": 1}']


def test_a_trailer_does_not_become_a_header(proxy, upstream, case):
    head = write(f"/{case}", case, "Transfer-Encoding: chunked", body=None)

    exchange(proxy, head + b"2\r\n{}\r\n0\r\nX-Checksum: 1\r\n\r\n")

    assert [each.headers["x-checksum"] for each in upstream.arrivals(f"/{case}")] == [None]


@pytest.mark.parametrize("status", [200, 400])
@pytest.mark.parametrize(
    "framed",
    [b"Transfer-Encoding: chunked\r\n\r\n" + chunked(CONTENT[:5], CONTENT[5:]), b"\r\n" + CONTENT],
    ids=["chunked", "until close"],
)
def test_an_answer_has_one_framing_header_live_and_replayed(proxy, upstream, case, status, framed):
    upstream.script(f"/{case}", raw(b"HTTP/1.1 %d X\r\n%b" % (status, framed)))

    for got in [exchange(proxy, write(f"/{case}", case)) for _ in range(2)]:
        framing = [name for name in got.headers if name.lower() in ("content-length", "transfer-encoding")]
        assert (got.status_code, got.content, len(framing)) == (status, CONTENT, 1)


@pytest.mark.parametrize(
    ("method", "head"),
    [
        ("DELETE", b"204 No Content"),
        ("DELETE", b"204 No Content\r\nContent-Length: 0"),
        ("PUT", b"304 Not Modified\r\nContent-Length: 14"),
        ("GET", b"204 No Content"),
        ("GET", b"304 Not Modified\r\nContent-Length: 14\r\nContent-Encoding: gzip"),
        ("HEAD", b"200 OK\r\nContent-Length: 14"),
        ("HEAD", b"200 OK\r\nTransfer-Encoding: chunked"),
    ],
)
def test_a_bodyless_reply_stays_so_and_leaves_the_connection_usable(proxy, upstream, case, method, head):
    upstream.script(f"/{case}", raw(b"HTTP/1.1 %b\r\n\r\n" % head, close=False))

    with proxy.connect() as connection:
        for _ in range(2):
            connection.sendall(message(f"{method} /{case}", f"Onceward-Workflow: {case}"))
            received = read_until(connection, b"\r\n\r\n")
            assert received.startswith(b"HTTP/1.1 " + head[:3])
            assert received.endswith(b"\r\n\r\n")
        connection.sendall(message(f"GET /{case}/next"))
        assert read_answer(connection).json() == {"n": 1}


def test_the_answer_to_a_head_keeps_the_length_of_the_resource(proxy, upstream, case):
    upstream.script(f"/{case}", raw(b"HTTP/1.1 200 OK\r\nContent-Length: 1234\r\n\r\n", close=False))

    assert proxy.request("HEAD", f"/{case}").headers["content-length"] == "1234"


def test_expect_gets_its_100_before_the_body_and_the_final_status_is_stored(proxy, upstream, case):
    upstream.script(f"/{case}", answer(201))
    request = write(f"/{case}", case, "Expect: 100-continue")

    with proxy.connect() as connection:
        connection.sendall(request.removesuffix(b"{}"))
        assert read_until(connection, b"\r\n\r\n").startswith(b"HTTP/1.1 100")
        connection.sendall(b"{}")
        first = read_answer(connection)

    assert (first.status_code, proxy.operation(first)["response"]["status"]) == (201, 201)
    assert [each.body for each in upstream.arrivals(f"/{case}")] == [b"{}"]


def test_an_interim_reply_is_not_taken_for_the_outcome(proxy, upstream, case):
    hints = b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"
    upstream.script(f"/{case}", raw(hints + b"HTTP/1.1 402 X\r\nContent-Length: 2\r\n\r\n{}"))

    got = proxy.post(f"/{case}", workflow=case)

    assert (got.status_code, got.headers["onceward-state"]) == (402, "failed")


def test_cookies_reach_the_first_caller_and_no_one_else(proxy, upstream, case):
    cookies = b"Set-Cookie: a=1; Path=/\r\nSet-Cookie: b=2; Path=/\r\n"
    upstream.script(f"/{case}", raw(b"HTTP/1.1 200 X\r\n%bContent-Length: 0\r\n\r\n" % cookies))

    first, retry, _ = (exchange(proxy, write(f"/{case}", name)) for name in (case, case, f"{case}-2"))

    assert first.headers.get_all("set-cookie") == ["a=1; Path=/", "b=2; Path=/"]
    assert (verdict(retry), retry.headers["set-cookie"]) == ("replayed", None)
    assert [each.headers["cookie"] for each in upstream.arrivals(f"/{case}")] == [None, None]


@pytest.mark.parametrize("coding", CODINGS)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_every_caller_gets_an_encoding_that_it_accepts(proxy, upstream, case, method, coding):
    coded = CODINGS[coding](CONTENT)
    upstream.script(f"/{case}", answer(200, coded, {"Content-Encoding": coding}))

    def call(*headers):
        got = exchange(proxy, message(f"{method} /{case}", f"Onceward-Workflow: {case}", *headers))
        return got.headers["content-encoding"], got.content

    assert call("Accept-Encoding: identity") == (None, CONTENT)
    assert call(f"Accept-Encoding: compress, {coding.upper()};q=0.5") == (coding, coded)
    assert call(f"Accept-Encoding: *, {coding};q=0") == (None, CONTENT)
    assert call() == (None, CONTENT)
    assert len(upstream.arrivals(f"/{case}")) == (4 if method == "GET" else 1)


@pytest.mark.parametrize("framing", ["length", "chunked"])
@pytest.mark.parametrize("apart", [False, True], ids=["at once", "body later"])
def test_an_offer_to_upgrade_to_http2_does_not_cost_a_write_its_body(proxy, upstream, case, framing, apart):
    """Java's HttpClient makes this offer on every plain-text connection."""
    offer = ("Connection: Upgrade, HTTP2-Settings", "HTTP2-Settings: AAEAAEAAAAIAAAAB", "Upgrade: h2c")
    header = "Transfer-Encoding: chunked" if framing == "chunked" else f"Content-Length: {len(CONTENT)}"
    head = write(f"/{case}", case, *offer, header, body=None)
    body = chunked(CONTENT) if framing == "chunked" else CONTENT

    with proxy.connect() as connection:
        connection.sendall(head if apart else head + body)
        if apart:
            proxy.get(f"/{case}/meanwhile")
            connection.sendall(body)
        got = read_answer(connection)
        assert [each.body for each in upstream.arrivals(f"/{case}")] == [CONTENT]
        connection.sendall(head + body)
        assert verdicts([got, read_answer(connection)]) == ["sent", "replayed"]

    assert not {"upgrade", "http2-settings"} & set(map(str.lower, upstream.arrivals(f"/{case}")[0].headers))


def test_pipelined_writes_are_each_sent_once_and_answered_in_order(proxy, upstream, case):
    upstream.script(f"/{case}", answer(200, lambda arrival: arrival.body))
    bodies = [b'"first"', b'"second"', b'"first"', b'"last"']

    with proxy.connect() as connection:
        connection.sendall(b"".join(write(f"/{case}", case, body=body) for body in bodies))
        received = read_until(connection, b'"last"')

    assert [part.rpartition(b"\r\n")[2] for part in received.split(b"HTTP/1.1 ")[1:]] == bodies
    assert [each.body for each in upstream.arrivals(f"/{case}")] == [b'"first"', b'"second"', b'"last"']
