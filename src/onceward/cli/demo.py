"""`onceward demo`: starts the mock payment API and a proxy, and plays the demo in `drills/demo.py`."""

import signal
import threading
from contextlib import suppress
from typing import Annotated

import typer

from onceward.cli.shared.output import fail


def demo(
    stay: Annotated[
        bool,
        typer.Option(
            "--stay",
            help="Afterwards, keep the proxy and its console running with sample data, until Ctrl-C.",
        ),
    ] = False,
) -> None:
    """Watch a retry charge twice without Onceward, and once with it, even when a model rewords it."""
    import asyncio

    from onceward.drills.proxy_process import ProxyFailed

    # A closed terminal or a `kill` must clean up as Ctrl-C does, or the proxy would outlive the demo.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _interrupt)
    try:
        asyncio.run(_run_demo(stay))
    except ProxyFailed as error:
        fail(f"The demo's proxy did not start: {error}")
    print("\nPut it in front of your own API with: onceward serve --upstream https://api.example.com")


async def _run_demo(stay: bool) -> None:
    from rich.console import Console

    from onceward.drills.demo import Demo
    from onceward.drills.mock_payments.control_client import MockControl
    from onceward.drills.mock_payments.server import running_mock

    async with running_mock() as url:
        with MockControl(url) as payments:
            demo = Demo(payments, Console(highlight=False, soft_wrap=True))
            with demo.running_proxy() as proxy:
                if not demo.run(proxy):
                    fail("\nThe demo did not get the results that it expected.")
                if stay:
                    with suppress(KeyboardInterrupt):
                        demo.fill_console(proxy)
                        threading.Event().wait()


def _interrupt(*_: object) -> None:
    """Raise KeyboardInterrupt for any signal.

    SIGINT needs this too, because asyncio replaces Python's default handler with one that cannot stop a
    blocking call.
    """
    raise KeyboardInterrupt
