"""`onceward mock-payments`: runs the mock payment API until it is interrupted."""

import signal
from typing import Annotated

import typer

from onceward.cli.shared.addresses import fail_to_listen, parse_address


def mock_payments(
    listen: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="Where to listen. Port 0 picks a free one.")
    ] = "127.0.0.1:8472",
    honour_keys: Annotated[
        bool,
        typer.Option(
            "--honour-keys",
            help="Answer a repeated Idempotency-Key with the first response, instead of ignoring the header.",
        ),
    ] = False,
) -> None:
    """Run a mock payment API to practise on. It counts its effects, and fails when you tell it to."""
    import asyncio

    from onceward.drills.mock_payments.server import running_mock

    address = parse_address(listen, "--listen").resolve()
    mock = running_mock(address.host, address.port, honour_keys=honour_keys)

    async def serve_until_signalled() -> None:
        signalled = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, signalled.set)
        async with mock as url:
            print(f"The mock payment API is listening on {url}", flush=True)
            await signalled.wait()

    try:
        asyncio.run(serve_until_signalled())
    except OSError as error:
        fail_to_listen(address, error)
