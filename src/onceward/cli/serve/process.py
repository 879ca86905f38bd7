"""One process of `onceward serve`: an engine and its two ports, started and stopped in order.

With one worker, the command runs this itself. With several, `supervisor.py` runs it in each of them.
"""

import asyncio
import gc
import os
import signal
import socket
from collections.abc import Callable
from dataclasses import dataclass

import uvloop
from starlette.types import ASGIApp, Receive, Scope, Send

from onceward import app
from onceward.admin.access import OperatorAccess
from onceward.admin.app import admin_app
from onceward.cli.serve.allocator import return_large_blocks_at_once
from onceward.cli.serve.tls import PortCertificates
from onceward.cli.shared.output import CHECK_FAILED, fail
from onceward.engine.telemetry.counts import Counts
from onceward.engine.telemetry.telemetry import Telemetry, process_telemetry
from onceward.model.ledger_errors import LedgerError
from onceward.policy.schema import Policy
from onceward.proxy.app import CallerApp
from onceward.upstream.pool import Egress
from onceward.wire import descriptors
from onceward.wire.budget import MemoryBudget, leased
from onceward.wire.http.connection import CallerConnection
from onceward.wire.http.server import Server

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


@dataclass(frozen=True, slots=True)
class ServeSetup:
    """What `serve` prepares once, before it starts any worker process."""

    policy: Policy
    ledger: app.PreparedLedger
    access: OperatorAccess
    """Who may use the operator port."""
    caller_socket: socket.socket
    admin_socket: socket.socket
    on_loopback: bool
    """Whether the caller port listens only on loopback."""
    tls: PortCertificates
    egress: dict[str, Egress]
    """How to connect to the upstreams: through which proxy, and with which certificates."""


def run_process(
    setup: ServeSetup, on_ready: Callable[[], None], stop_fd: int | None = None, counts: Counts | None = None
) -> int:
    """Serve until a stop signal comes, and return the exit status.

    A supervisor gives its workers two more things: `stop_fd` is a pipe whose closing also stops the process,
    and `counts` holds the counters that the workers share.
    """
    descriptors.raise_limit()
    return_large_blocks_at_once()
    try:
        with process_telemetry(counts or Counts(setup.policy), os.environ) as telemetry:
            return uvloop.run(_serve(setup, on_ready, stop_fd, telemetry))
    except LedgerError as error:
        fail(str(error))


async def _serve(
    setup: ServeSetup, on_ready: Callable[[], None], stop_fd: int | None, telemetry: Telemetry
) -> int:
    stop = _stop_event(stop_fd)
    async with app.open_engine(
        setup.policy, setup.ledger, telemetry=telemetry, egress=setup.egress, port_certificates=setup.tls
    ) as engine:
        caller = Server(CallerApp(engine, on_loopback=setup.on_loopback), setup.tls.caller, CallerConnection)
        admin = Server(_with_leases(admin_app(engine, setup.access), engine.budget), setup.tls.admin)
        serving_callers = asyncio.create_task(caller.serve([setup.caller_socket]))
        serving_operators = asyncio.create_task(admin.serve([setup.admin_socket]))
        gc.freeze()  # Whatever exists by now lives as long as the process, so collections can skip it.
        on_ready()

        await stop.wait()
        caller.should_exit = True
        is_all_stored = await app.stop_engine(engine)
        # The operator port stays open to the last, so that /readyz can say that the process is stopping.
        await caller.finish(serving_callers)
        await admin.finish(serving_operators)
    return 0 if is_all_stored else CHECK_FAILED


def _with_leases(inner: ASGIApp, budget: MemoryBudget) -> ASGIApp:
    """Have the long stored bodies that operators look at wait for room, as those of callers do."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        with leased(budget):
            await inner(scope, receive, send)

    return serve


def _stop_event(stop_fd: int | None) -> asyncio.Event:
    """Return an event that is set when a stop signal comes or the other end of `stop_fd` closes."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, stop.set)
    if stop_fd is not None:

        def on_pipe_closed() -> None:
            loop.remove_reader(stop_fd)
            stop.set()

        loop.add_reader(stop_fd, on_pipe_closed)
    return stop
