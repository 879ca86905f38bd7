"""One serving process: its real parts wired together, and the order in which they start and stop."""

import asyncio
import gc
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from random import Random

import structlog
import uvloop

from onceward.admin.access import Access
from onceward.admin.app import admin_app
from onceward.admin.metrics import Metrics
from onceward.cli import renames
from onceward.cli.console import BAD_USAGE, CHECK_FAILED, fail
from onceward.cli.rotation import following_files
from onceward.cli.tls import PortCertificates
from onceward.cli.upkeep import secret_keys
from onceward.engine.engine import Engine
from onceward.engine.telemetry.counts import Counts
from onceward.engine.telemetry.telemetry import Telemetry, telemetry_for
from onceward.ledger import control
from onceward.ledger.clock import uptime_s
from onceward.ledger.inspecting import as_found
from onceward.ledger.names import KINDS, Names
from onceward.ledger.postgres.durability import FSYNC_IS_OFF, durability_warnings, has_fsync_off
from onceward.ledger.store import Store
from onceward.ledger.urls import is_postgres, store_for
from onceward.model.ledger_errors import LedgerError
from onceward.policy.schema import Policy
from onceward.proxy.app import CallerApp
from onceward.upstream.pool import Egress
from onceward.upstream.sender import HttpSender
from onceward.wire.http.server import Server

STORING_GRACE_S = 10
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Setup:
    policy: Policy
    ledger_url: str
    access: Access
    caller: socket.socket
    admin: socket.socket
    on_loopback: bool
    tls: PortCertificates
    egress: dict[str, Egress]


def prepare_ledger(setup: Setup, *, allow_data_loss: bool) -> tuple[Setup, str]:
    """Check and migrate the ledger before any worker starts. Says where it is, and whether it is new."""

    async def prepare() -> tuple[Setup, str]:
        known = await _check_ledger(setup, allow_data_loss)
        async with _opened(setup.ledger_url) as (store, is_new):
            first_origins = await renames.note_served(store, known, setup.policy)
            policy = setup.policy.model_copy(update={"first_origins": first_origins})
            for warning in (
                *await durability_warnings(store),
                *renames.warnings(known, policy, setup.ledger_url),
            ):
                log.warning(warning)
            if (await control.read(store))[1].held:
                log.warning("The ledger is on hold: nothing is sent until `onceward ledger release`.")
            return replace(setup, policy=policy), f"{store.place} ({'new' if is_new else 'existing'})"

    try:
        return uvloop.run(prepare())
    except LedgerError as error:
        fail(str(error))


def run_process(
    setup: Setup, on_ready: Callable[[], None], stop_fd: int | None = None, counts: Counts | None = None
) -> int:
    """Serve until a signal comes or `stop_fd` closes. Answers with the exit status."""
    try:
        with telemetry_for(counts or Counts(setup.policy), os.environ) as telemetry:
            return uvloop.run(_serve(setup, on_ready, stop_fd, telemetry))
    except LedgerError as error:
        fail(str(error))


async def _check_ledger(setup: Setup, allow_data_loss: bool) -> Names:
    """Ends the process if this ledger must not be served. It neither creates nor migrates it."""
    async with as_found(setup.ledger_url) as (store, exists):
        if is_postgres(setup.ledger_url) and not allow_data_loss and await has_fsync_off(store):
            fail(f"{FSYNC_IS_OFF} To start all the same, give --allow-data-loss.")
        if exists:
            await control.check_keys(store, secret_keys())
        known = await renames.known_names(store, setup.policy) if exists else {kind: {} for kind in KINDS}
    if refusal := renames.refusal(known, setup.policy, setup.ledger_url):
        fail(refusal, BAD_USAGE)
    return known


@asynccontextmanager
async def _opened(url: str) -> AsyncIterator[tuple[Store, bool]]:
    keys, store = secret_keys(), store_for(url)
    try:
        is_new = await store.open()
        await control.adopt(store, keys)
        yield store, is_new
    finally:
        await store.close()


async def _serve(
    setup: Setup, on_ready: Callable[[], None], stop_fd: int | None, telemetry: Telemetry
) -> int:
    stop = _stop_event(stop_fd)
    sender = HttpSender(uptime_s, setup.egress)
    certificates = [*setup.tls, *(each.certificates for each in setup.egress.values())]
    try:
        async with _opened(setup.ledger_url) as (store, _), following_files(setup.policy, certificates):
            engine = Engine(setup.policy, store, sender, uptime_s, Random(), telemetry)
            await engine.start()
            stored = await _listen(setup, engine, stop, on_ready)
    finally:
        await sender.close()
    if not stored:
        log.error("Some results could not be stored before the stop. Their operations will become unknown.")
    return 0 if stored else CHECK_FAILED


async def _listen(setup: Setup, engine: Engine, stop: asyncio.Event, on_ready: Callable[[], None]) -> bool:
    # A round of recovery is a probe and then a resend.
    grace_s = 2 * setup.policy.longest_timeout + STORING_GRACE_S
    caller = Server(CallerApp(engine, on_loopback=setup.on_loopback), setup.tls.caller)
    admin = Server(
        admin_app(engine, setup.access, {"GET /metrics": Metrics(engine.runtime).scrape}), setup.tls.admin
    )
    serving_callers = asyncio.create_task(caller.serve([setup.caller]))
    serving_operators = asyncio.create_task(admin.serve([setup.admin]))
    gc.freeze()  # What exists by now lives for good, and need not be walked at every collection.
    on_ready()

    await stop.wait()
    engine.begin_stopping()
    caller.should_exit = True
    stored = await engine.stop(grace_s)
    await caller.finish(serving_callers)
    await admin.finish(serving_operators)
    return stored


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
