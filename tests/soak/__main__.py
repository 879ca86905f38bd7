"""Makes faulted writes through three real replicas on Postgres, and checks every one of them."""

import argparse
import asyncio
import math
import os
import random
import resource
import secrets
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress

import psutil
import uvloop

from tests.soak import report
from tests.soak.plan import EVERY_FAULT
from tests.soak.replicas import COUNT, uninterrupted
from tests.soak.storm import Storm
from tests.support.postgres import Cluster

PROGRESS_EVERY_S = 15
KILL_EVERY = 40_000
FEWEST_KILLS = 4
"""Every fourth kill is of Postgres, so a short run has one too."""
REPEATED_SHARE = 0.02
OPEN_FILES = 16_384
MOST_DISK_BYTES = 18 * 10**9
LEAST_FREE_BYTES = 2 * 10**9
POSTGRES = {
    "shared_buffers": "1GB",
    "max_wal_size": "2GB",
    # Each refused commit of a duplicate would otherwise log its whole statement.
    "log_min_messages": "fatal",
    "log_min_error_statement": "panic",
}
INTERRUPTED = 130


class Soak:
    def __init__(self, postgres, writes, seed, minutes):
        self._postgres, self._writes = postgres, writes
        self._storm = Storm(postgres.url(), seed, EVERY_FAULT)
        self._kills = Counter({"Replicas killed": 0, "Postgres killed": 0})
        self._began_at = time.monotonic()
        self._ends_at = self._began_at + minutes * 60
        self._last_progress = (0, 0)

    async def run(self):
        """Return the exit status, having printed the counts however the run ended."""
        task, status = asyncio.current_task(), 0
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        try:
            async with self._storm, asyncio.TaskGroup() as tasks:
                watching = tasks.create_task(self._watch())
                making = tasks.create_task(self._storm.make_writes(self._wants_more))
                await self._kill_now_and_then(making)
                await making
                await self._storm.check(repeats=round(self._storm.books.begun * REPEATED_SHARE))
                watching.cancel()
                print(await self._progress())
                print(_cpu_for_each_write(self._storm))
        except asyncio.CancelledError:
            print("Interrupted.")
            status = INTERRUPTED
        finally:
            print(f"\n{report.counts(self._storm, self._kills)}\n")
            print(f"Seed {self._storm.seed}, {time.monotonic() - self._began_at:,.0f} s.", flush=True)
        return 1 if self._storm.books.violations else status

    def _wants_more(self):
        """A write that ends without having met its fault is made up for by another."""
        books = self._storm.books
        return books.finished_faulted + len(books.open) < self._writes and time.monotonic() < self._ends_at

    async def _kill_now_and_then(self, making):
        chance = random.Random(self._storm.seed)
        kills = max(FEWEST_KILLS, self._writes // KILL_EVERY)
        for n in range(kills):
            await self._storm.until_begun((n + chance.uniform(0.2, 0.8)) * self._writes / kills, making)
            if making.done():
                return
            if n % 4 == 1:
                self._kills["Postgres killed"] += 1
                await uninterrupted(self._postgres.kill)
                await uninterrupted(self._postgres.start)
            else:
                self._kills["Replicas killed"] += 1
                await self._storm.replicas.kill_and_restart(chance.randrange(COUNT))

    async def _watch(self):
        while True:
            await asyncio.sleep(PROGRESS_EVERY_S)
            self._storm.replicas.check_logs()
            is_large = await asyncio.to_thread(self._postgres.disk_bytes) > MOST_DISK_BYTES
            if is_large or shutil.disk_usage(tempfile.gettempdir()).free < LEAST_FREE_BYTES:
                print("No more writes begin, since the ledger has used the disk that it may.")
                self._ends_at = 0
            print(await self._progress(), flush=True)

    async def _progress(self):
        books, elapsed_s = self._storm.books, time.monotonic() - self._began_at
        (then_s, then), self._last_progress = self._last_progress, (elapsed_s, books.finished_faulted)
        rate_lately = (books.finished_faulted - then) / (elapsed_s - then_s)
        disk_bytes = await asyncio.to_thread(self._postgres.disk_bytes)
        memory_mb = [_memory_mb(each) for each in (psutil.Process(), *self._storm.replicas.processes)]
        return (
            f"{elapsed_s:5.0f} s: {books.finished_faulted:,} faulted writes, "
            f"{books.finished_faulted / elapsed_s:.0f} a second ({rate_lately:.0f} lately), "
            f"{self._kills.total()} kills, {books.violations.total()} violations. "
            f"Postgres has {disk_bytes / 1e9:.2f} GB; "
            f"this process and the replicas have {', '.join(memory_mb)} MB."
        )


def _memory_mb(process):
    with suppress(AssertionError, psutil.Error):  # A replica that was just killed has no process.
        return f"{psutil.Process(process.pid).memory_info().rss / 1e6:.0f}"
    return "0"


def _cpu_for_each_write(storm):
    """The backends of a killed Postgres are missing from it, since no parent collected their times."""
    own = psutil.Process()
    others_s = sum(own.cpu_times()[2:4])
    for child in own.children(recursive=True):
        with suppress(psutil.Error):
            others_s += sum(child.cpu_times()[:4])
    own_ms, others_ms = (1000 * each / max(1, storm.books.begun) for each in (time.process_time(), others_s))
    return (
        f"CPU for each write: {own_ms:.2f} ms in the callers and the upstream, "
        f"and at least {others_ms:.2f} ms in the replicas and Postgres."
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--writes", type=int, required=True, help="how many faulted writes to make")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: a random one")
    parser.add_argument(
        "--minutes", type=float, default=math.inf, help="begin no write after this long, and check those made"
    )
    options = parser.parse_args()
    if options.writes < 1:
        parser.error("--writes must be at least 1")
    for name in [name for name in os.environ if name.startswith(("PG", "OTEL_"))]:
        del os.environ[name]
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < OPEN_FILES:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(OPEN_FILES, hard), hard))
    print(f"Making {options.writes:,} faulted writes, with seed {options.seed}.", flush=True)
    with Cluster(POSTGRES) as postgres:
        return uvloop.run(Soak(postgres, options.writes, options.seed, options.minutes).run())


if __name__ == "__main__":
    sys.exit(main())
