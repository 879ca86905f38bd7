"""localstripe, a third party's imitation of Stripe, on a thread of the test's own process."""

import asyncio
import threading
import warnings
from contextlib import contextmanager

from aiohttp import web
from localstripe.resources import store


@contextmanager
def running_localstripe():
    """Its own command would listen on every interface, and write to the temporary folder."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from localstripe.server import app
    store.dump_to_disk = lambda: None
    loop, runner = asyncio.new_event_loop(), web.AppRunner(app)
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
