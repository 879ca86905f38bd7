"""The caller port's application on servers other than Onceward's own."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress

import httpx
import hypercorn.asyncio
import pytest
import uvicorn

from onceward.proxy.app import CallerApp
from tests.support.upstream import Hold

pytestmark = pytest.mark.quick_on_sqlite


@asynccontextmanager
async def on_hypercorn(app, listener):
    config, stop = hypercorn.Config(), asyncio.Event()
    config.bind = [f"fd://{listener.detach()}"]
    serving = asyncio.create_task(hypercorn.asyncio.serve(app, config, shutdown_trigger=stop.wait))
    try:
        yield
    finally:
        stop.set()
        await serving


@asynccontextmanager
async def on_uvicorn(app, listener):
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving


@pytest.fixture(params=[on_hypercorn, on_uvicorn], ids=["hypercorn", "uvicorn"])
def served(request, opened):
    @asynccontextmanager
    async def run():
        listener = socket.create_server(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with (
            opened() as engine,
            request.param(CallerApp(engine, on_loopback=True), listener),
            httpx.AsyncClient(base_url=url, trust_env=False) as client,
        ):
            yield client

    return run


async def test_a_write_and_its_replay(served, upstream, case):
    async with served() as client:
        first, retry = [await client.post(f"/_w/{case}/{case}", json={"amount": 5}) for _ in range(2)]

    assert (first.status_code, retry.status_code, retry.json()) == (200, 200, first.json())
    assert [each.headers.get("idempotent-replayed") for each in (first, retry)] == [None, "true"]
    assert len(upstream.arrivals(f"/{case}")) == 1


async def test_a_hang_up_is_noticed_so_that_a_reworded_retry_is_not_sent(served, upstream, case):
    upstream.script(f"/{case}", hold := Hold())
    async with served() as client:
        first = asyncio.create_task(client.post(f"/_w/{case}/{case}", json={"text": "Hello"}))
        await asyncio.to_thread(upstream.wait_for, f"/{case}")
        first.cancel()
        await asyncio.wait([first])
        await asyncio.sleep(0.1)
        reworded = await client.post(f"/_w/{case}/{case}", json={"text": "Hi"})
        hold.release()

    assert reworded.json()["code"] == "outcome_unknown"
    assert len(upstream.arrivals(f"/{case}")) == 1


async def test_an_upload_that_is_too_large_is_refused_and_gives_its_memory_back(served, upstream, case):
    async def upload():
        for _ in range(600):
            yield b"x" * 65536

    async with served() as client:
        for _ in range(5):
            # The server may close the connection before the client has sent it all.
            with suppress(httpx.ReadError, httpx.WriteError):
                assert (await client.post(f"/_w/{case}/{case}", content=upload())).status_code == 413
        accepted = await client.post(f"/_w/{case}/{case}", content=b"x" * 100_000)

    assert (accepted.status_code, len(upstream.arrivals(f"/{case}"))) == (200, 1)
