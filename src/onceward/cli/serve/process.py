"""One process of `onceward serve`: an engine and its two ports, started and stopped in order."""

import asyncio
import gc
import os
import shlex
import signal
import socket
from collections.abc import Callable
from dataclasses import dataclass

import uvloop

from onceward import app
from onceward.admin.access import Access
from onceward.admin.app import admin_app
from onceward.admin.metrics import Metrics
from onceward.cli.serve.tls import PortCertificates
from onceward.cli.shared.output import BAD_USAGE, CHECK_FAILED, fail
from onceward.cli.shared.settings import secret_keys
from onceward.engine.renames import UnsafePolicy
from onceward.engine.telemetry.counts import Counts
from onceward.engine.telemetry.telemetry import Telemetry, telemetry_for
from onceward.ledger.opening import is_postgres
from onceward.model.ledger_errors import LedgerError
from onceward.policy.schema import Policy
from onceward.proxy.app import CallerApp
from onceward.upstream.pool import Egress
from onceward.wire.http.server import Server

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


@dataclass(frozen=True, slots=True)
class Setup:
    """What `serve` prepares once, before it starts any worker process."""

    policy: Policy
    ledger: app.PreparedLedger
    access: Access
    caller: socket.socket
    admin: socket.socket
    on_loopback: bool
    tls: PortCertificates
    egress: dict[str, Egress]


def prepare_ledger(
    policy: Policy, url: str, *, allow_data_loss: bool, is_default: bool
) -> app.PreparedLedger:
    """Check and migrate the ledger, or exit. `is_default` says that other commands find it with no flag."""
    secret_keys()  # A malformed key is reported as bad usage, before the ledger is touched.
    # A Postgres URL may hold a password, so no message repeats it.
    flag = "" if is_default else " --ledger URL" if is_postgres(url) else f" --ledger {shlex.quote(url)}"
    try:
        return uvloop.run(app.prepare_ledger(policy, url, allow_data_loss=allow_data_loss, ledger_flag=flag))
    except UnsafePolicy as error:
        fail(str(error), BAD_USAGE)
    except LedgerError as error:
        fail(str(error))


def run_process(
    setup: Setup, on_ready: Callable[[], None], stop_fd: int | None = None, counts: Counts | None = None
) -> int:
    """Serve until a signal comes or `stop_fd` closes. Returns the exit status."""
    try:
        with telemetry_for(counts or Counts(setup.policy), os.environ) as telemetry:
            return uvloop.run(_serve(setup, on_ready, stop_fd, telemetry))
    except LedgerError as error:
        fail(str(error))


async def _serve(
    setup: Setup, on_ready: Callable[[], None], stop_fd: int | None, telemetry: Telemetry
) -> int:
    stop = _stop_event(stop_fd)
    async with app.open_engine(
        setup.policy, setup.ledger, telemetry=telemetry, egress=setup.egress, port_certificates=setup.tls
    ) as engine:
        caller = Server(CallerApp(engine, on_loopback=setup.on_loopback), setup.tls.caller)
        admin = Server(
            admin_app(engine, setup.access, {"GET /metrics": Metrics(engine).scrape}), setup.tls.admin
        )
        serving_callers = asyncio.create_task(caller.serve([setup.caller]))
        serving_operators = asyncio.create_task(admin.serve([setup.admin]))
        gc.freeze()  # Whatever exists by now lives as long as the process, so collections can skip it.
        on_ready()

        await stop.wait()
        caller.should_exit = True
        is_all_stored = await app.stop_engine(engine)
        # The operator port stays open to the last, so that /readyz can say that the process is stopping.
        await caller.finish(serving_callers)
        await admin.finish(serving_operators)
    return 0 if is_all_stored else CHECK_FAILED


def _stop_event(stop_fd: int | None) -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, stop.set)
    if stop_fd is not None:

        def closed() -> None:
            loop.remove_reader(stop_fd)
            stop.set()

        loop.add_reader(stop_fd, closed)
    return stop
