"""Starts each Python peer as one process on an empty database."""

import subprocess
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path

import psutil

from benchmarks.failure import require
from benchmarks.programs import free_port, peer_program, serving
from benchmarks.rig import RATE, Contender, Rig

IDEMKIT = "idemkit on Postgres"
DBOS = "DBOS on Postgres"

POOL_SIZES = (5, 10, 20, 64)
"""idemkit's default is 20, and its advice is to size the pool for the concurrency."""
TRIAL_S = 2


@contextmanager
def dbos(rig: Rig) -> Iterator[Contender]:
    with rig.database() as database, _serve(rig, "dbos_app", BENCH_DATABASE=database) as (url, pid):
        yield Contender(DBOS, url, pid, database, lingers_s=0.5, stretch=2)


def idemkit(rig: Rig) -> AbstractContextManager[Contender]:
    return _idemkit(rig, _best_pool_size(rig))


@cache
def _best_pool_size(rig: Rig) -> int:
    """The best size depends on the cores and the disk, so each run finds its own."""
    rates = {}
    for size in POOL_SIZES:
        with _idemkit(rig, size) as contender:
            rig.warm_up(contender)
            rates[size] = rig.measure(contender, seconds=min(TRIAL_S, rig.settings.seconds))[RATE]
    best = max(POOL_SIZES, key=rates.__getitem__)
    trials = "; ".join(f"{rate:,.0f} with {size}" for size, rate in rates.items())
    rig.notes.append(f"idemkit has a pool of {best} connections. Writes a second in its trials: {trials}.")
    return best


@contextmanager
def _idemkit(rig: Rig, pool_size: int) -> Iterator[Contender]:
    with rig.database() as database:
        subprocess.run([peer_program("idemkit"), "init-pg", database], check=True, stdout=subprocess.DEVNULL)
        with _serve(rig, "idemkit_app", BENCH_DATABASE=database, BENCH_POOL=str(pool_size)) as (url, pid):
            yield Contender(IDEMKIT, url, pid, database)


@contextmanager
def _serve(rig: Rig, app: str, **environment: str) -> Iterator[tuple[str, int]]:
    port = free_port()
    command: list[str | Path] = [
        *(peer_program("uvicorn"), "--factory", f"{app}:create_app"),
        *("--app-dir", Path(__file__).parent, "--host=127.0.0.1", f"--port={port}"),
        # As Onceward runs its own server.
        *("--loop=uvloop", "--http=httptools", "--ws=none", "--lifespan=off", "--log-level=error"),
        *("--no-access-log", "--no-proxy-headers", "--no-server-header", "--no-date-header"),
    ]
    environment["BENCH_UPSTREAM"] = rig.upstream.url
    with serving(command, port, rig.folder / f"{app}.log", environment) as pid:
        yield f"http://127.0.0.1:{port}", pid
        require_no_other_sockets(app, pid, port)


def require_no_other_sockets(app: str, pid: int, port: int | None) -> None:
    """A later release of a peer might open an admin port, or report to its makers."""
    for each in psutil.Process(pid).net_connections():
        is_expected = each.raddr.ip == "127.0.0.1" if each.raddr else each.laddr.port == port
        require(is_expected, f"{app} has a socket that the benchmark did not ask for: {each}.")
