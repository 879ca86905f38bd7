"""A call's body is freed when the call is answered, with no help from the garbage collector.

The collector counts objects and not bytes, so large bodies would pile up before it ran.
"""

import asyncio
import gc
import json

import pytest

from onceward.proxy.app import CallerApp
from onceward.wire.http.asgi import GONE
from tests.mcp.calling import tool_call
from tests.mcp.replies import DONE, says, streams
from tests.support.upstream import answer, drop, raw

pytestmark = pytest.mark.quick_on_sqlite

MARK = "a body that must be freed"
STREAM = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\ndata: 1\n\n"


async def post(app, path, message):
    """Call the application as a server would, and return the response's status."""
    body, sent = json.dumps(message).encode(), []
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    scope = {"method": "POST", "http_version": "1.1", "raw_path": path.encode(), "query_string": b""}

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    await app(scope | {"headers": headers, GONE: asyncio.Future()}, receive, send)
    return sent[0]["status"]


def marked_garbage():
    """The types of the unreachable objects that hold a text with `MARK` in it."""
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    gc.set_debug(0)
    garbage, gc.garbage[:] = gc.garbage[:], []
    return [type(each) for each in garbage if any(map(is_marked, gc.get_referents(each)))]


def is_marked(value):
    if isinstance(value, dict) and not gc.is_tracked(value):
        return any(map(is_marked, value.values()))
    return isinstance(value, str | bytes) and (MARK if isinstance(value, str) else MARK.encode()) in value


@pytest.fixture
def garbage_after(opened, case):
    """Make a call twice, and give its statuses and what is left for the collector."""

    async def run(path, message):
        async with opened() as engine:
            app = CallerApp(engine, on_loopback=False)
            await post(app, f"/_w/{case}/{case}/step", {"order": 1})
            gc.collect()
            gc.disable()
            try:
                statuses = [await post(app, f"/_w/{case}{path}", message) for _ in range(2)]
                await engine.ledger.idle()
                await asyncio.sleep(0.01)
                return statuses, marked_garbage()
            finally:
                gc.enable()

    return run


@pytest.fixture(params=[1, 5000], ids=["small", "parsed on a thread"])
def arguments(request):
    return {"order": 1, "amount": 50, "text": MARK * request.param}


@pytest.mark.parametrize(
    ("route", "reply", "status"),
    [
        ("denied", answer(), 403),
        ("capped", answer(), 403),
        ("refund", answer(), 409),
        ("step", answer(), 422),
        ("any", drop(), 409),
        ("any", answer(), 200),
        ("any", raw(STREAM), 200),
    ],
    ids=["denied", "gated", "awaiting approval", "changed", "lost", "answered", "streamed"],
)
async def test_an_http_call_is_freed(garbage_after, upstream, case, arguments, route, reply, status):
    upstream.script(f"/{case}/{route}", reply)

    assert await garbage_after(f"/{case}/{route}", arguments) == ([status] * 2, [])


@pytest.mark.parametrize("tool", ["look", "act"])
@pytest.mark.parametrize(
    "reply", [says(result=DONE), streams({"result": DONE}), drop()], ids=["json", "stream", "lost"]
)
async def test_a_tool_call_is_freed(garbage_after, upstream, arguments, tool, reply):
    upstream.script("/mcp", reply)

    assert await garbage_after("/tools", tool_call(tool, arguments)) == ([200] * 2, [])
