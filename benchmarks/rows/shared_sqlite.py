"""Several processes that write to one SQLite ledger: their rate, and how large its write-ahead log grows."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks.contenders import proxy_process
from benchmarks.results import Result, Target, column
from benchmarks.rig import Contender, Rig, Sample

WORKERS = (1, 2, 4)
LOG = "Largest log, MB"
LOOK_EVERY_S = 0.005


def run(rig: Rig) -> Result:
    with ExitStack() as stack:
        turns = {}
        for workers in WORKERS:
            contender, log = stack.enter_context(_proxy(rig, workers))
            rig.warm_up(contender)
            turns[contender.name] = partial(_measure, rig, contender, log)
        samples = rig.interleave(turns)
    targets = [
        Target(f"SQLite's log with {name}", column(rounds, LOG), "under", 32, " MB")
        for name, rounds in samples.items()
    ]
    return Result("New writes by several processes on one SQLite ledger", samples, targets)


@contextmanager
def _proxy(rig: Rig, workers: int) -> Iterator[tuple[Contender, Path]]:
    with rig.sqlite_file() as ledger:
        proxy = proxy_process(rig, ledger)
        proxy.arguments += ["--workers", str(workers)]
        with proxy:
            try:
                log = Path(f"{ledger.removeprefix('sqlite:///')}-wal")
                yield Contender(f"`--workers {workers}`", proxy.url), log
            finally:
                proxy.stop()  # This waits for the workers, which must end before their folder goes.


def _measure(rig: Rig, contender: Contender, log: Path) -> Sample:
    """The file shrinks when the log starts again, so its size is watched throughout the turn."""
    sizes, ended = [log.stat().st_size], threading.Event()

    def watch() -> None:
        while not ended.wait(LOOK_EVERY_S):
            sizes.append(log.stat().st_size)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        sample = rig.measure(contender)
    finally:
        ended.set()
        watcher.join()
    return sample | {LOG: max(sizes) / 1e6}
