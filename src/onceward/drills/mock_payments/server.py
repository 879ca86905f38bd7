"""Runs the mock payment API inside the calling process, on a thread of its own."""

import asyncio
import socket
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.routing import Mount, Router

from onceward.drills.asgi_server import listen, serve_asgi
from onceward.drills.mock_payments.api import PaymentApi
from onceward.drills.mock_payments.control_api import ControlApi
from onceward.drills.mock_payments.idempotency import KeySettings


@asynccontextmanager
async def running_mock(
    host: str = "127.0.0.1", port: int = 0, *, honour_keys: bool = False
) -> AsyncIterator[str]:
    """Start a new, empty mock and yield its URL. Raises OSError if it cannot listen at that address.

    The mock has its own thread and event loop, so the block may use a blocking client such as `MockControl`.
    """
    with (
        listen(host, port) as listener,
        ThreadPoolExecutor(max_workers=1, thread_name_prefix="mock-payments") as thread,
    ):
        url_host = f"[{host}]" if ":" in host else host
        url = f"http://{url_host}:{listener.getsockname()[1]}"
        stop: Future[None] = Future()
        served = thread.submit(asyncio.run, _serve_until(stop, listener, KeySettings(honour=honour_keys)))
        try:
            yield url
        finally:
            stop.set_result(None)
            await asyncio.wrap_future(served)


async def _serve_until(stop: Future[None], listener: socket.socket, key_settings: KeySettings) -> None:
    api = PaymentApi(key_settings)
    control = Mount("/_mock", Router(ControlApi(api).routes(), redirect_slashes=False))
    async with serve_asgi(Starlette(routes=[control, *api.routes()]), listener):
        await asyncio.wrap_future(stop)
