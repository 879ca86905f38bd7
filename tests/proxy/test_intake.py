"""Past the bodies that it can hold, the proxy says `overloaded`, does nothing, and then recovers."""

import gzip
from contextlib import ExitStack

import pytest

from onceward.proxy.body_budget import BUDGET_BYTES, UNCOUNTED_BYTES
from tests.mcp.calling import HEADERS, tool_call
from tests.proxy.wire import chunked, exchange, hang_up, message, read_answer
from tests.support.proxy import refusal
from tests.support.upstream import Hold
from tests.support.waiting import eventually

POLICY = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", mount: /, defaults: {timeout: 100s}}
      tools: {url: "${UPSTREAM}/mcp", protocol: mcp}
"""
OVERLOADED = (503, "overloaded", "unknown")
LIMIT_BYTES = 16 * 2**20
ROOM_BYTES = 2**20
FITS = b"x" * (ROOM_BYTES + UNCOUNTED_BYTES)
"""It takes all the room that `crowded` leaves, so it is let in only if no byte of that has been lost."""

pytestmark = pytest.mark.parametrize("module_ledger_url", ["sqlite"], indirect=True, scope="module")


def upload(case, body, *headers):
    return message(f"POST /{case}", f"Onceward-Workflow: {case}", *headers, body=body)


def lets_in(proxy, body):
    """A dry run counts like any other body, and leaves nothing behind."""
    return exchange(proxy, upload("probe", body, "Onceward-Dry-Run: true")).json()["decision"] == "send"


@pytest.fixture(scope="module")
def crowded(proxy, upstream):
    """Reads that the upstream sits on take all but `ROOM_BYTES`. Their bodies count as those of writes do."""
    upstream.script("/crowd", hold := Hold())
    shares = [LIMIT_BYTES // 2] * (2 * BUDGET_BYTES // LIMIT_BYTES)
    shares[0] -= ROOM_BYTES
    with ExitStack() as lines:
        for share in shares:
            request = message("GET /crowd", body=bytes(share + UNCOUNTED_BYTES))
            lines.enter_context(proxy.connect()).sendall(request)
        upstream.wait_for("/crowd", len(shares))
        yield proxy
        hold.release()


@pytest.mark.parametrize("framing", ["length", "chunks"])
def test_a_body_past_the_room_is_refused_with_no_effect_and_no_row(crowded, upstream, case, framing):
    body = FITS + b"x"
    request = upload(case, body)
    if framing == "chunks":
        request = upload(case, None, "Transfer-Encoding: chunked") + chunked(body)

    got = exchange(crowded, request)

    assert (refusal(got), "retry-after" in got.headers) == (OVERLOADED, True)
    assert (upstream.arrivals(f"/{case}"), crowded.operations(workflow=case)) == ([], [])
    assert lets_in(crowded, FITS)


def test_a_compressed_body_counts_as_its_content_does(crowded, upstream, case):
    def compressed(body):
        return exchange(crowded, upload(case, gzip.compress(body), "Content-Encoding: gzip"))

    assert (refusal(compressed(FITS + b"x")), upstream.arrivals(f"/{case}")) == (OVERLOADED, [])
    assert compressed(FITS).status_code == 200


def test_a_caller_who_sends_it_all_and_closes_still_gets_the_refusal(crowded, case):
    with crowded.connect() as line:
        line.sendall(upload(case, bytes(LIMIT_BYTES), "Connection: close"))

        assert refusal(read_answer(line)) == OVERLOADED


def test_a_tool_call_past_the_room_is_refused(crowded, upstream, case):
    call = tool_call("act", {"text": FITS.decode()})

    got = crowded.post("/tools", json=call, workflow=case, headers=HEADERS)

    document = got.json()["error"]["data"]
    assert (got.status_code, document["code"], document["effect"]) == OVERLOADED
    assert (upstream.arrivals("/mcp"), crowded.operations(workflow=case)) == ([], [])
    assert lets_in(crowded, FITS)


@pytest.mark.parametrize("caller", ["waits", "hangs up"])
def test_a_call_holds_its_room_until_it_ends_and_small_writes_go_on(crowded, upstream, case, caller):
    upstream.script(f"/{case}", hold := Hold())
    small = bytes(UNCOUNTED_BYTES)
    with crowded.connect() as line:
        line.sendall(upload(case, FITS))
        upstream.wait_for(f"/{case}")
        if caller == "hangs up":
            hang_up(line)

        assert refusal(exchange(crowded, upload(f"{case}-large", small + b"x"))) == OVERLOADED
        assert exchange(crowded, upload(f"{case}-small", small)).status_code == 200
        in_chunks = upload(f"{case}-chunks", None, "Transfer-Encoding: chunked") + chunked(small)
        assert exchange(crowded, in_chunks).status_code == 200
        hold.release()

        assert eventually(lambda: lets_in(crowded, FITS))
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_the_room_comes_back_after_a_refusal(crowded):
    assert exchange(crowded, message("POST /nameless", body=FITS)).json()["code"] == "identity_missing"
    assert lets_in(crowded, FITS)


def test_the_room_comes_back_after_a_hang_up_in_the_body(crowded, upstream, case):
    with crowded.connect() as line:
        line.sendall(upload(case, FITS)[:-1])
        hang_up(line)

    assert (lets_in(crowded, FITS), upstream.arrivals(f"/{case}")) == (True, [])
