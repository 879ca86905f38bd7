"""What every row runs on: one Postgres, one upstream, and the ways to measure a contender against them."""

import math
import resource
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.failure import require, wait_for
from benchmarks.load import BODY, CONNECTIONS, Names, Timing, post_all, run_wrk
from benchmarks.programs import cpu_s, peak_memory_mb, reset_peak_memory
from benchmarks.upstream import Upstream, nginx
from tests.support.postgres import Cluster

T = TypeVar("T")
Sample = dict[str, float]
"""One round's figures for one contender, by the heading of their column."""
Samples = dict[str, list[Sample]]
"""Each contender's rounds."""

RATE = "A second"
P50 = "p50, ms"
P99 = "p99, ms"
MEMORY = "Peak memory, MB"
OWN_CPU = "Own CPU per call, µs"
POSTGRES_CPU = "Postgres CPU per call, µs"
WARM_UP_S = 1
LONGEST_TURN_S = 20


@dataclass(frozen=True)
class Settings:
    rounds: int = 5
    seconds: int = 2
    scale: float = 1
    """Shrinks the work that has a fixed size."""

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))


@dataclass(frozen=True)
class Contender:
    name: str
    url: str
    pid: int | None = None
    database: str | None = None
    """The URL of its database, if that is in Postgres."""
    body: str = BODY
    """Empty for reads."""
    lingers_s: float = 0
    """How long after a turn its last calls may still reach the upstream's log."""
    stretch: int = 1
    """Lengthens its turns, if its calls are so slow that those cut off at the end would tell."""
    proxy: str = ""
    """The forward proxy through which `url` is called."""


@dataclass(eq=False)
class Rig:
    settings: Settings
    folder: Path
    cluster: Cluster
    upstream: Upstream
    kept: ExitStack
    """What rows share, until the run ends."""
    notes: list[str] = field(default_factory=list)
    """What was decided during the run, for the report."""

    def interleave(self, turns: dict[str, Callable[[], T]]) -> dict[str, list[T]]:
        """Each gets one turn a round, and each round starts one further down the list."""
        names = list(turns)
        results: dict[str, list[T]] = {name: [] for name in names}
        for number in range(self.settings.rounds):
            first = number % len(names)
            for name in names[first:] + names[:first]:
                results[name].append(turns[name]())
        return results

    def race(
        self,
        contenders: Sequence[Contender],
        connections: int = CONNECTIONS,
        names: Names | None = None,
        beside: Mapping[str, Callable[[], Sample]] | None = None,
    ) -> Samples:
        """Warm each one up, and then measure them in turn. Those `beside` bring their own load."""
        for contender in contenders:
            self.warm_up(contender, connections, names)
        turns = {each.name: partial(self.measure, each, connections, names) for each in contenders}
        return self.interleave({**turns, **(beside or {})})

    def warm_up(
        self, contender: Contender, connections: int = CONNECTIONS, names: Names | None = None
    ) -> None:
        """One that is still opening its connections may answer nothing yet."""
        self._load(contender, connections, names or Names.fresh(), WARM_UP_S)
        self._wait_until_idle(contender)

    def measure(
        self,
        contender: Contender,
        connections: int = CONNECTIONS,
        names: Names | None = None,
        seconds: int | None = None,
    ) -> Sample:
        """One turn of new writes or, given a cycle of `names` already written, of replays."""
        if contender.pid:
            reset_peak_memory(contender.pid)
        before_s = self.cpu_s(contender)
        timing, calls = self._load(
            contender, connections, names or Names.fresh(), seconds or self.settings.seconds
        )
        require(timing.answers, f"{contender.name} gave no answer in a whole turn.")
        sample = {RATE: timing.rate, P50: timing.p50_us / 1e3, P99: timing.p99_us / 1e3}
        if contender.pid:
            sample[MEMORY] = peak_memory_mb(contender.pid)
        sample |= self.cpu_per_call(contender, before_s, calls)
        self._wait_until_idle(contender)
        return sample

    def _wait_until_idle(self, contender: Contender) -> None:
        """Onceward indexes a turn's writes once the load ends, which must not slow the next one's turn."""
        ends_at = time.monotonic() + LONGEST_TURN_S
        while contender.pid and time.monotonic() < ends_at:
            before_s = cpu_s(contender.pid)
            time.sleep(0.3)
            if cpu_s(contender.pid) - before_s < 0.03:
                return

    def write_at_least(self, contender: Contender, count: int) -> list[Timing]:
        """New writes at full load. wrk stops only by the clock, so a few more are made."""
        turns: list[Timing] = []
        while not turns or count > 0:
            seconds = min(math.ceil(count / turns[-1].rate), LONGEST_TURN_S) if turns else 1
            timing, _ = self._load(contender, CONNECTIONS, Names.fresh(), seconds)
            require(timing.answers, f"{contender.name} gave no answer in a whole turn.")
            turns.append(timing)
            count -= timing.answers
        return turns

    def _load(self, contender: Contender, connections: int, names: Names, seconds: int) -> tuple[Timing, int]:
        """Also gives the number of calls that were served, which takes in those that wrk hung up on."""
        timing = run_wrk(
            contender.url, contender.body, names, connections, seconds * contender.stretch, contender.proxy
        )
        told = f"{contender.name} gave {timing.answers} answers, with {timing.errors} errors"
        require(not timing.errors, f"{told}.")

        time.sleep(contender.lingers_s)
        least = 0 if names.cycle else timing.answers
        wait_for(f"{least} effects from {contender.name}", lambda: self.upstream.count_effects() >= least, 10)
        effects = self.upstream.take_effects()
        require(len(set(effects)) == len(effects), f"{contender.name} let a write take effect twice.")
        # When its time is up wrk hangs up, on at most one call for each connection.
        expected = range(1) if names.cycle else range(timing.answers, timing.answers + connections + 1)
        require(len(effects) in expected, f"{told}, but the upstream counted {len(effects)} effects.")
        if not names.cycle:
            self.upstream.may_come_late |= set(names.first(timing.answers + connections + 1)) - set(effects)
        return timing, max(timing.answers, len(effects))

    def write_once(self, contender: Contender, names: Sequence[str]) -> None:
        """Untimed: one write for each name, each in a workflow of its own."""
        post_all(contender.url, {name: [name] for name in names}, status=200)
        self.require_effects(contender, names)

    def require_effects(self, contender: Contender, names: Sequence[str]) -> None:
        once_each = sorted(self.upstream.take_effects()) == sorted(names)
        require(once_each, f"{contender.name} did not give each of {len(names)} writes one effect.")

    def cpu_s(self, contender: Contender) -> dict[str, float]:
        """The CPU time so far of a contender's process and of Postgres, where it has them."""
        pids = {OWN_CPU: contender.pid, POSTGRES_CPU: self._postmaster if contender.database else None}
        return {heading: cpu_s(pid) for heading, pid in pids.items() if pid}

    def cpu_per_call(self, contender: Contender, before_s: dict[str, float], calls: int) -> Sample:
        now_s = self.cpu_s(contender)
        return {heading: (now_s[heading] - before_s[heading]) / calls * 1e6 for heading in now_s}

    def value(self, database: str | None, query: str) -> Any:
        """The one value that a query gives."""
        return self.cluster.execute(database or self.cluster.url(), query)[0][0]

    @contextmanager
    def database(self) -> Iterator[str]:
        """An empty one. It is dropped afterwards, so that vacuuming it slows no later row."""
        url = self.cluster.create_database()
        try:
            yield url
        finally:
            self.cluster.drop_database(url)

    @contextmanager
    def sqlite_file(self) -> Iterator[str]:
        """The URL of one that does not exist yet."""
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            yield f"sqlite:///{folder}/ledger.db"

    @cached_property
    def _postmaster(self) -> int:
        return int(self.value(None, "SELECT pg_read_file('postmaster.pid')").split()[0])


@contextmanager
def set_up(settings: Settings) -> Iterator[Rig]:
    # Every process inherits this, and some rows open thousands of sockets.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with (
        tempfile.TemporaryDirectory(prefix="onceward-bench-") as folder,
        nginx(Path(folder)) as upstream,
        Cluster({"fsync": "on", "synchronous_commit": "on", "max_connections": 300}) as cluster,
        ExitStack() as kept,
    ):
        yield Rig(settings, Path(folder), cluster, upstream, kept)
