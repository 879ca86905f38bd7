"""A proxy inside the test's process, wired as `onceward serve` wires one, but to the virtual clock."""

import io
import os
import secrets
import socket
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import httpx
import structlog

from onceward.admin.access import access_for
from onceward.admin.app import admin_app
from onceward.app import prepare_ledger, stop_engine
from onceward.engine.engine import Engine
from onceward.ledger.sqlite.connection import ThreadRunner
from onceward.ledger.sqlite.store import SqliteStore
from onceward.policy.loading import load_policy, policy_for_url
from onceward.proxy.app import CallerApp
from onceward.transports import transports_for
from onceward.upstream.sender import HttpSender
from onceward.wire.http.server import Server
from tests.support import clock
from tests.support.proxy import Proxy, ProxyClient
from tests.support.virtual.clock import VirtualClock
from tests.support.virtual.network import HttpxTransport, MemorySocket, NetworkLoop


def proxy_for(folder, policy, ledger_url, *flags, **options):
    """A proxy that has yet to be started, of the kind that suits the current clock."""
    kind = VirtualProxy if clock.current().is_virtual else Proxy
    return kind(folder, policy, ledger_url, *flags, **options)


@contextmanager
def virtual_time():
    """Put the block on a new virtual clock. All the proxies in it share one log."""
    world, usual_logging = _World(), structlog.get_config()
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
        logger_factory=lambda *_: structlog.PrintLogger(world.log),
    )
    try:
        with clock.using(world):
            yield
            world.loop.close()
    finally:
        structlog.configure(**usual_logging)


class _World(VirtualClock):
    """The clock, and what else the proxies that run on it share."""

    def __init__(self):
        super().__init__(NetworkLoop())
        self.log = io.StringIO()
        self.random = Random(0)

    def raise_unhandled_errors(self):
        # The loop holds on to every task, so asyncio never gets to report a failure that nobody retrieved.
        unretrieved = [task.exception() for task in self.loop.tasks if task._log_traceback]
        errors, self.loop.errors = [*self.loop.errors, *unretrieved], []
        if errors:
            raise BaseExceptionGroup("The proxy left exceptions unhandled.", errors)


class VirtualProxy(ProxyClient):
    """It takes the arguments of `Proxy`, but of the flags only `--upstream URL`."""

    def __init__(self, folder, policy, ledger_url, *flags, environment=None):
        assert flags[:-1] == (() if policy else ("--upstream",)), f"{flags} need a real process."
        self._world = clock.current()
        self._ledger_url, self._flags = ledger_url, flags
        self.token = secrets.token_hex(32)
        self._environment = {**os.environ, "ONCEWARD_OPERATOR_TOKEN": self.token, **(environment or {})}
        # Holding the real ports means that a real client is refused, instead of reaching some other server.
        self._sockets = [_reserve_port(), _reserve_port()]
        self._ports = [each.getsockname()[1] for each in self._sockets]
        self.url, self.admin_url = (f"http://127.0.0.1:{port}" for port in self._ports)
        self._engine, self._servers, self._opened = None, {}, AsyncExitStack()
        http = httpx.Client(transport=HttpxTransport(self._connect_to), trust_env=False, timeout=60)
        super().__init__(folder, policy, http)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.http.close()
        for each in self._sockets:
            each.close()
        if self._engine:
            self._world.run(self._close(self._engine.stop(0)))
        self._world.raise_unhandled_errors()
        assert "Traceback" not in self.log(), self.log()

    def start(self):
        self._world.run(self._open())

    def stop(self):
        """Stop as on SIGTERM, and return the exit status that a process would have."""
        if not self._engine:
            return None
        return 0 if self._world.run(self._close(stop_engine(self._engine))) else 1

    def log(self):
        return self._world.log.getvalue()

    def connect(self):
        connection = self._connect_to(urlsplit(self.url).port)
        connection.settimeout(30)
        return connection

    def _connect_to(self, port):
        async def accept():
            server = self._servers[port]
            protocol = server.config.http_protocol_class(server.config, server.server_state)
            return MemorySocket(protocol, server_address=("127.0.0.1", port))

        return self._world.run(accept())

    async def _open(self):
        world, environment = self._world, self._environment
        policy = policy_for_url(self._flags[1]) if self._flags else load_policy(self.policy_file, environment)
        prepared = await prepare_ledger(policy, self._ledger_url)
        policy = policy.model_copy(update={"first_origins": prepared.first_origins})

        store = SqliteStore(Path(prepared.place), ThreadRunner(), world.time, world.random)
        sender = HttpSender(world.monotonic)
        self._opened.push_async_callback(store.close)
        self._opened.push_async_callback(sender.close)
        await store.open()
        transports = transports_for(policy, sender, world.monotonic)
        engine = self._engine = Engine(policy, store, transports, world.monotonic, world.random)
        engine.ledger.clock_watch.uptime_s = world.monotonic
        await engine.start()

        apps = (
            CallerApp(engine, on_loopback=True),
            admin_app(engine, access_for(policy, environment)),
        )
        for port, app in zip(self._ports, apps, strict=True):
            self._servers[port] = Server(app)
            self._servers[port].config.load()

    async def _close(self, stopping):
        async with self._opened:
            is_all_stored = await stopping
            self._engine, self._servers = None, {}
            return is_all_stored


def _reserve_port():
    reserved = socket.socket()
    reserved.bind(("127.0.0.1", 0))
    return reserved
