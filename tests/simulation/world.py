"""One run: replicas, a provider, agents and an operator go through a storm, and then a calm."""

import asyncio
import math
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from structlog.testing import capture_logs

from onceward.rules import scans
from tests.simulation.agents import Agent
from tests.simulation.clock import WallClock
from tests.simulation.faults import STORM_S, Saboteur, Weather
from tests.simulation.history import History
from tests.simulation.ledger import LedgerWatch
from tests.simulation.loop import VirtualLoop
from tests.simulation.operators import Operator
from tests.simulation.orchestrators import Latecomer, Orchestrator
from tests.simulation.provider import Provider
from tests.simulation.repeats.agents import UnnamedAgent
from tests.simulation.repeats.shop import Shop
from tests.simulation.replica import Replica

CALM_S = 300
"""Time enough for the longest backoff, several times over."""
UNSETTLED = ("awaiting_approval", "queued", "in_flight", "unknown")

_MEMORY = Path("/dev/shm")


def runs_of(seed):
    """The history of each run that this seed stands for."""
    yield simulate(seed)
    if seed % 2 == 0:
        yield simulate(seed, is_unnamed=True)


def simulate(seed, *, is_unnamed=False):
    """The history of one run: of unnamed calls, or else of single writes (even seeds) or sagas (odd ones)."""
    with TemporaryDirectory(prefix="onceward-", dir=_MEMORY if _MEMORY.is_dir() else None) as folder:
        world = World(seed, Path(folder, "ledger.db"), is_unnamed)
        # Sagas here are short, so half of them get pages of a few operations, and are ended as long ones are.
        page = world.random("pages").choice((1, 3, scans.PAGE_OPERATIONS, scans.PAGE_OPERATIONS))
        with capture_logs(), patch.object(scans, "PAGE_OPERATIONS", page):
            try:
                world.loop.run_until_complete(world.run())
            except Exception as error:
                world.history.errors.append(error)
            world.end()
    return world.history


class World:
    def __init__(self, seed, ledger_path, is_unnamed):
        self.seed = seed
        self.is_unnamed = is_unnamed
        self.ledger_path = ledger_path
        self.loop = VirtualLoop()
        self.wall_clock = WallClock(self.loop.time, self.random("clock"))
        is_gated = not is_unnamed and self.random("gates").random() < 0.4
        self.history = History(self.loop.time, self.wall_clock, is_gated=is_gated)
        self.ledger = LedgerWatch(ledger_path, self.history)
        self.provider = (Shop if is_unnamed else Provider)(self.history)
        self.weather = Weather(seed, self.loop.time)
        self.saboteur = Saboteur(self)
        self.replicas = []
        """The latest process in each place, be it alive or not."""
        self._processes = []

    def random(self, purpose):
        """Seeded by a text, which `Random` hashes the same way in every interpreter."""
        return Random(f"{self.seed}/{purpose}")

    async def run(self):
        random = self.random("world")
        for place in range(random.choice((1, 2, 2, 3))):
            self.replicas.append(self._start(place, 1))
            self.loop.create_task(self._supervise(place, random))
        agents = {agent.name: self.loop.create_task(agent.run()) for agent in self._cast()}
        self.loop.create_task(Operator(self).run())
        self.loop.create_task(self.saboteur.run())

        await asyncio.sleep(STORM_S)
        self.history.note("world", "the faults stop")
        for _ in range(CALM_S):
            await asyncio.sleep(1)
            self.history.unfinished = self._unfinished(agents)
            if not self.history.unfinished:
                break
        self.history.final_states = self.ledger.states()

    def end(self):
        """Unwind what is still running. Time stands still meanwhile, so no disk or network is reached."""
        ended = [task for task in self.loop.tasks if task.done() and not task.cancelled()]
        self.history.errors += self.loop.errors + [task.exception() for task in ended if task.exception()]
        self.ledger.close()
        for replica in self._processes:
            replica.disk.close()
        self.loop.close()

    def _cast(self):
        if self.is_unnamed:
            return [UnnamedAgent(self, name) for name in "uvwxyz"]
        kind = Orchestrator if self.seed % 2 else Agent
        return [*(kind(self, name) for name in "abcdef"), Latecomer(self, "latecomer")]

    async def _supervise(self, place, random):
        for life in count(2):
            await self.replicas[place].ended
            await asyncio.sleep(random.uniform(0.1, 4))
            self.replicas[place] = self._start(place, life)

    def _start(self, place, life):
        self._processes.append(Replica(self, f"replica{place + 1}.{life}"))
        return self._processes[-1]

    def _unfinished(self, agents):
        wordings = self.history.wordings.values()
        return [
            *(
                f"{each.name} is {state}"
                for each, state in self.ledger.states().items()
                if state in UNSETTLED
            ),
            *(f"{job.name} is {job.state}" for job in self.history.jobs.values() if _is_left_over(job)),
            *(f"{holder} has given out the slots {slots}" for holder, slots in self.ledger.taken_slots()),
            *(f"agent {name} has no final answer" for name, task in agents.items() if not task.done()),
            *(f"{replica.name} is busy" for replica in self._processes if replica.is_busy),
            *(f"{each.name} is in transit" for each in wordings if any(s.in_transit for s in each.sends)),
        ]


def _is_left_over(job):
    """One that is open with no deadline waits for its agent, unless its plan is running."""
    if job.state == "open":
        return bool(job.changes)
    return job.state != "compensated" and (job.state != "committed" or job.aborted_at < math.inf)
