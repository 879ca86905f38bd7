"""One process of the proxy: the production engine and store, on a simulated disk and network."""

import asyncio
import math

from onceward.engine.engine import Engine
from onceward.model.ledger_errors import LedgerError
from onceward.transports import transports_for
from tests.simulation.disk import Disk, LabellingStore
from tests.simulation.loop import Host
from tests.simulation.network import Network
from tests.simulation.policy import policy

GRACE_S = 20


class Replica:
    def __init__(self, world, name):
        self.name = name
        self.host = Host()
        self.disk = Disk(world, self)
        self.network = Network(world, self)
        self.troubled_until = -math.inf
        """The end of its latest freeze or ledger outage."""
        self.is_listening = False
        self.ended = world.loop.create_future()
        self._world = world
        self._requests = []

        random = world.random(name)
        # Monotonic clocks share no origin, with each other or with the ledger.
        self._clock_origin_s = random.uniform(0, 10_000)
        self._store = LabellingStore(world.ledger_path, self.disk, world.wall_clock.read, random)
        rules = policy(is_gated=world.history.is_gated)
        self.engine = Engine(
            rules, self._store, transports_for(rules, self.network, self.clock), self.clock, random
        )
        machine, watch = world.wall_clock.machine_for(name), self.engine.ledger.clock_watch
        watch.boot, watch.uptime_s = machine.boot, lambda: machine.uptime_at_start_s + world.loop.time()
        self._spawn(self._start())

    def clock(self):
        return self._clock_origin_s + self._world.loop.time()

    @property
    def is_busy(self):
        if self.disk.late_commits:
            return True
        return not self.ended.done() and (self.host.is_stopped or bool(self._open_requests()))

    async def request(self, handler, patience_s=None):
        """Run `handler(engine, gone)` in this process. None if it dies first, or the caller hangs up."""
        if not self.is_listening:
            return None
        loop = self._world.loop
        gone = loop.create_future()
        task = self._spawn(handler(self.engine, gone))
        self._requests.append(task)
        await asyncio.wait([task, self.ended], timeout=patience_s, return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            return task.result()
        loop.call_soon(gone.set_result, None, context=self.host.context())
        return None

    def crash(self, what):
        self._world.history.note(self.name, what)
        self._world.loop.stop_host(self.host)
        self.disk.drop_locks()
        self.troubled_until = math.inf
        self.is_listening = False
        self.ended.set_result(None)

    def freeze(self, what, lasts_s):
        self._world.history.note(self.name, what, f"for {lasts_s:.1f} s")
        self._world.loop.stop_host(self.host)
        self._world.loop.call_outside(lasts_s, self._thaw)
        self.troubled_until = max(self.troubled_until, self._world.loop.time() + lasts_s)

    def cut_off(self, lasts_s):
        self.disk.away_until = self._world.loop.time() + lasts_s
        self.troubled_until = max(self.troubled_until, self.disk.away_until)

    def shut_down(self):
        """As on SIGTERM."""
        if self.is_listening:
            self.is_listening = False
            self._spawn(self._stop())

    def _thaw(self):
        self._world.history.note(self.name, "thaws")
        self._world.loop.resume_host(self.host)

    async def _start(self):
        try:
            await self._store.open()
            self._world.ledger.fix_token_secret(f"secret of seed {self._world.seed}")
            await self.engine.start()
        except LedgerError:
            self.crash("fails to start")
        else:
            self.is_listening = True
            self._world.history.note(self.name, "starts")

    async def _stop(self):
        self._world.history.note(self.name, "is told to stop")
        self.engine.begin_stopping()
        if requests := self._open_requests():
            await asyncio.wait(requests, timeout=GRACE_S)
        await self.engine.stop(GRACE_S)
        self.crash("exits")

    def _open_requests(self):
        return [task for task in self._requests if not task.done()]

    def _spawn(self, work):
        return self._world.loop.create_task(work, context=self.host.context())
