"""Runs the mock inside the calling process."""

import asyncio
import socket
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager

from aiohttp import web

from onceward.drills.mock_payments.api import PaymentApi
from onceward.drills.mock_payments.control_api import ControlApi
from onceward.drills.mock_payments.idempotency import KeySettings
from onceward.drills.mock_payments.messages import MAX_BODY_BYTES

_BACKLOG = 1024
_SHUTDOWN_GRACE_S = 0.05  # held and delayed requests are not worth waiting for


@asynccontextmanager
async def serving(host: str = "127.0.0.1", port: int = 0, *, honour_keys: bool = False) -> AsyncIterator[str]:
    """Yield the URL of a new, empty mock. Raises OSError if it cannot listen there.

    It has a thread and an event loop of its own, so a blocking client such as `MockControl` may be
    used inside the block.
    """
    keys = KeySettings(honour=honour_keys)
    family, url_host = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    with (
        socket.create_server((host, port), family=family, backlog=_BACKLOG) as listener,
        ThreadPoolExecutor(max_workers=1, thread_name_prefix="mock-payments") as thread,
    ):
        url = f"http://{url_host}:{listener.getsockname()[1]}"
        stop: Future[None] = Future()
        served = thread.submit(asyncio.run, _serve(listener, keys, stop))
        try:
            yield url
        finally:
            stop.set_result(None)
            await asyncio.wrap_future(served)


async def _serve(listener: socket.socket, keys: KeySettings, stop: Future[None]) -> None:
    api = PaymentApi(keys)
    app = web.Application(client_max_size=MAX_BODY_BYTES)
    app.add_routes([*ControlApi(api).routes(), *api.routes()])
    # Like a real provider, it finishes a request whose caller has hung up.
    runner = web.AppRunner(
        app, handler_cancellation=False, access_log=None, shutdown_timeout=_SHUTDOWN_GRACE_S
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=_BACKLOG).start()
        await asyncio.wrap_future(stop)
    finally:
        await runner.cleanup()
