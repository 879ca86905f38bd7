"""Wires an engine to its real parts: a ledger, the network and the clock. Every door gets its engine here."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random
from typing import NamedTuple

from onceward.engine import renames
from onceward.engine.engine import Engine, record_redactions
from onceward.engine.telemetry.telemetry import Telemetry
from onceward.engine.workers.rotation import Rotation
from onceward.ledger import control
from onceward.ledger.clock import uptime_s
from onceward.ledger.keyring import Keyring
from onceward.ledger.ledger import Ledger
from onceward.ledger.names import KINDS, KnownNames
from onceward.ledger.opening import is_postgres, open_unchanged, place_of, store_for
from onceward.ledger.postgres.durability import FSYNC_IS_OFF, durability_warnings, has_fsync_off
from onceward.ledger.sql import NotReady
from onceward.ledger.store import Store
from onceward.logs import Log
from onceward.model.ledger_errors import LedgerError, LedgerUnavailable
from onceward.policy.schema import Policy
from onceward.transports import carry_over, egress_of, stop_commands, transports_for
from onceward.upstream.pool import Egress
from onceward.upstream.sender import HttpSender, Sender
from onceward.upstream.stdio.transport import CommandTransport
from onceward.wire.certificates import Certificates

STORING_GRACE_S = 10
LEDGER_RETRY_S = 1.0

log = Log(__name__)


class PreparedLedger(NamedTuple):
    """A ledger that has been checked against a policy and migrated."""

    url: str
    place: str
    """Where the ledger is, without any password."""
    is_new: bool
    first_origins: dict[str, str]
    """The origin at which the ledger first served each upstream."""
    prepare_later: "Callable[[Policy], Awaitable[PreparedLedger]] | None" = None
    """This is set if the ledger was down, and the policy only observes. None of the above is then known."""


class EngineWiring:
    """Holds a process's current engine, and connects the engine of each policy to the network."""

    def __init__(
        self,
        policy: Policy,
        store: Store,
        egress: Mapping[str, Egress],
        telemetry: Telemetry | None,
        port_certificates: Iterable[Certificates | None],
        wrap_sender: Callable[[Sender], Sender],
    ) -> None:
        self._port_certificates = list(port_certificates)
        self._sender = HttpSender(uptime_s, egress)
        transports = transports_for(policy, wrap_sender(self._sender), uptime_s)
        self.engine = Engine(policy, store, transports, uptime_s, Random(), telemetry)
        self.rotation = Rotation(policy, self._certificates(egress))
        self._retiring: dict[asyncio.Task[None], CommandTransport] = {}

    async def start(self) -> None:
        """Open the ledger, and start the engine on it. Raises `LedgerError`."""
        await _open(self.engine.ledger.store)
        await self.engine.start(self.rotation.duty, self.engine.indexing_duty())

    async def start_unless_unavailable(self) -> bool:
        """Like `start`, but returns false if the ledger is down and the policy only observes."""
        try:
            await self.start()
        except LedgerUnavailable as error:
            _go_on_if_observing(self.engine.policy, error)
            return False
        return True

    async def start_once_available(
        self, prepare: Callable[[Policy], Awaitable[PreparedLedger]] | None
    ) -> None:
        """Keep trying to start. Until then the engine sends observed calls, and counts them as missed."""
        last_error = ""
        while True:
            await asyncio.sleep(LEDGER_RETRY_S)
            try:
                if prepare:
                    policy = self.engine.policy
                    policy.first_origins.update((await prepare(policy)).first_origins)
                await self.start()
            except LedgerError as error:
                if not isinstance(error, LedgerUnavailable) and str(error) != last_error:
                    log.error(last_error := str(error))
            else:
                log.info("The ledger is available again.")
                return

    def switch_to(self, policy: Policy, egress: Mapping[str, Egress]) -> Engine:
        """Make and return the engine of a policy that `prepare_reload` has passed."""
        earlier = self.engine
        # The earlier sender serves the calls under way, and closes its connections once they are idle.
        self._sender = HttpSender(uptime_s, egress)
        transports = transports_for(policy, self._sender, uptime_s)
        carry_over(earlier.transports, earlier.policy, transports, policy)
        self.engine = earlier.switch_to(policy, transports)
        self.rotation.switch_to(policy, self._certificates(egress))
        for name, transport in earlier.transports.items():
            if isinstance(transport, CommandTransport) and transport is not transports.get(name):
                task = asyncio.create_task(self._retire(transport))
                self._retiring[task] = transport
                task.add_done_callback(self._retiring.pop)
        return self.engine

    async def close(self) -> None:
        for task in self._retiring:
            task.cancel()
        retiring = [transport.close() for transport in self._retiring.values()]
        await asyncio.gather(stop_commands(self.engine.transports), *retiring)
        await self._sender.close()

    async def _retire(self, transport: CommandTransport) -> None:
        await self.engine.wait_until_unused(transport)
        await asyncio.shield(transport.close())

    def _certificates(self, egress: Mapping[str, Egress]) -> list[Certificates | None]:
        return [*self._port_certificates, *(each.certificates for each in egress.values())]


@asynccontextmanager
async def open_engine(
    policy: Policy,
    ledger: str | PreparedLedger,
    *,
    egress: Mapping[str, Egress] | None = None,
    wrap_sender: Callable[[Sender], Sender] = lambda sender: sender,
) -> AsyncIterator[Engine]:
    """A running engine, which is stopped when the block ends. Raises `LedgerError`.

    `ledger` is a URL, or a ledger that has been prepared. A drill gives `wrap_sender`, to see what is sent.
    """
    if isinstance(ledger, str):
        ledger = await prepare_ledger(policy, ledger)
    egress = egress_of(policy) if egress is None else egress
    async with open_wiring(policy, ledger, egress, None, (), wrap_sender) as wiring:
        yield wiring.engine


@asynccontextmanager
async def open_wiring(
    policy: Policy,
    ledger: PreparedLedger,
    egress: Mapping[str, Egress],
    telemetry: Telemetry | None,
    port_certificates: Iterable[Certificates | None],
    wrap_sender: Callable[[Sender], Sender] = lambda sender: sender,
) -> AsyncIterator[EngineWiring]:
    """Like `open_engine`, for a server whose policy can change.

    A server with several processes prepares the ledger and reads the `egress` settings once, before it forks.
    `port_certificates` are read again when their files change, like those of the upstreams.
    """
    policy = with_first_origins(policy, ledger.first_origins)
    store = store_for(ledger.url)
    async with AsyncExitStack() as closing:
        wiring = EngineWiring(policy, store, egress, telemetry, port_certificates, wrap_sender)
        closing.push_async_callback(wiring.close)
        closing.push_async_callback(store.close)
        if ledger.prepare_later or not await wiring.start_unless_unavailable():
            starting = asyncio.create_task(wiring.start_once_available(ledger.prepare_later))
            stopping = asyncio.create_task(wiring.engine.stopping.wait())
            stopping.add_done_callback(lambda _: starting.cancel())
            closing.push_async_callback(asyncio.wait, [starting])
        try:
            yield wiring
        finally:
            if not wiring.engine.stopping.is_set():
                await stop_engine(wiring.engine)


def with_first_origins(policy: Policy, first_origins: dict[str, str]) -> Policy:
    return policy.model_copy(update={"first_origins": first_origins})


async def stop_engine(engine: Engine) -> bool:
    """Stop an engine before its block ends. Returns false if some results could not be stored."""
    # The longest piece of work is a round of recovery, which is a probe and then a resend.
    timeout_s = max(engine.policy.longest_timeout, engine.earlier_timeout_s)
    is_all_stored = await engine.stop(2 * timeout_s + STORING_GRACE_S)
    if not is_all_stored:
        log.error("Some results could not be stored before the stop. Their operations will become unknown.")
    return is_all_stored


async def prepare_ledger(
    policy: Policy, url: str, *, allow_data_loss: bool = False, ledger_flag: str = " --ledger URL"
) -> PreparedLedger:
    """Check that the ledger is safe to serve with this policy, and then create or migrate it.

    Raises `LedgerError`. `ledger_flag` is added to any command that a message recommends.
    """
    prepare = partial(_prepare_ledger, url=url, allow_data_loss=allow_data_loss, ledger_flag=ledger_flag)
    try:
        return await prepare(policy)
    except LedgerUnavailable as error:
        _go_on_if_observing(policy, error)
        return PreparedLedger(url, place_of(url), is_new=False, first_origins={}, prepare_later=prepare)


def _go_on_if_observing(policy: Policy, error: LedgerUnavailable) -> None:
    if not policy.observe:
        raise error
    log.error(f"{error} Calls are sent all the same, and are not recorded until it can be used.")


async def _prepare_ledger(
    policy: Policy, *, url: str, allow_data_loss: bool, ledger_flag: str
) -> PreparedLedger:
    async with open_unchanged(url) as (store, exists):
        await _check_durability(store, url, allow_data_loss)
        known = await _check_names(store, policy, ledger_flag) if exists else {kind: {} for kind in KINDS}
    async with AsyncExitStack() as closing:
        closing.push_async_callback((store := store_for(url)).close)
        is_new = await _open(store)
        first_origins = await renames.note_served(store, known, policy)
        for warning in (*await durability_warnings(store), *renames.warnings(known, policy, ledger_flag)):
            log.warning(warning)
        if (await control.read(store))[1].held:
            log.warning("The ledger is on hold: nothing is sent until `onceward ledger release`.")
        return PreparedLedger(url, store.place, is_new, first_origins)


async def prepare_reload(
    policy: Policy,
    url: str,
    served_names: Iterable[renames.Name],
    stop_writes: Callable[[set[renames.Name]], Awaitable[None]],
    *,
    allow_data_loss: bool,
    ledger_flag: str,
) -> dict[str, str]:
    """Do as `prepare_ledger` while earlier policies are being served. Returns each upstream's first origin.

    It never creates a ledger. A call under way may be about to make the first write under one of the
    `served_names`. If the check depends on that, it awaits `stop_writes` with those names, and checks again.
    """
    async with open_unchanged(url) as (store, exists):
        if not exists:
            raise NotReady(store.place, is_new=True)
        await _check_durability(store, url, allow_data_loss)
        known = await _check_names(store, policy, ledger_flag)
        if names := renames.must_stay_unwritten(known, policy, served_names):
            await stop_writes(names)
            known = await _check_names(store, policy, ledger_flag)
        await control.load_keys(store, Keyring.from_environment(os.environ))
        await record_redactions(Ledger(store, uptime_s), policy)
        first_origins = await renames.note_served(store, known, policy)
    for warning in renames.warnings(known, policy, ledger_flag):
        log.warning(warning)
    return first_origins


async def _check_durability(store: Store, url: str, allow_data_loss: bool) -> None:
    if is_postgres(url) and not allow_data_loss and await has_fsync_off(store):
        raise LedgerError(f"{FSYNC_IS_OFF} To start all the same, give --allow-data-loss.")


async def _check_names(store: Store, policy: Policy, ledger_flag: str) -> KnownNames:
    """Check the ledger without changing it. Returns the upstreams and callers that it knows."""
    await control.check_keys(store, Keyring.from_environment(os.environ))
    known = await renames.known_names(store, policy)
    if refusal := renames.refusal(known, policy, ledger_flag):
        raise renames.UnsafePolicy(refusal)
    return known


async def _open(store: Store) -> bool:
    """Returns whether the ledger is new."""
    is_new = await store.open()
    await control.adopt_keys(store, Keyring.from_environment(os.environ))
    return is_new
