"""The headline targets, each worked out from one row's rounds."""

from collections.abc import Callable

from benchmarks.contenders import DIRECT, POSTGRES, SQLITE
from benchmarks.latest import Latest, Measured
from benchmarks.peers import IDEMKIT
from benchmarks.results import Target, column, differences, ratios
from benchmarks.rig import MEMORY, OWN_CPU, P50, POSTGRES_CPU, RATE, Sample, Samples, Settings
from benchmarks.rows import bodies, launch, overload, storage, wrapper
from benchmarks.rows.large_ledger import EMPTY, LOADED
from benchmarks.rows.ready import HELP, SECONDS
from benchmarks.tables import TARGET_HEADINGS, spread, table, verdict


def _writes(samples: Samples) -> list[Target]:
    return [Target("idemkit's", ratios(samples[POSTGRES], samples[IDEMKIT], RATE), "at least", 3)]


def _replays(samples: Samples) -> list[Target]:
    return [Target("idemkit's", ratios(samples[POSTGRES], samples[IDEMKIT], RATE), "at least", 4)]


def _latency(samples: Samples) -> list[Target]:
    return [Target("idemkit's", ratios(samples[POSTGRES], samples[IDEMKIT], P50), "at most", 1.2)]


def _slow_upstream(samples: Samples) -> list[Target]:
    return [Target("of the direct rate", _shares(samples, POSTGRES, DIRECT), "at least", 70, "%")]


def _large_ledger(samples: Samples) -> list[Target]:
    return [Target("of an empty ledger's rate", _shares(samples, LOADED, EMPTY), "at least", 80, "%")]


def _memory(samples: Samples) -> list[Target]:
    """The first tenth is left out of the growth: it fills the caches."""
    peaks_mb = [stage[MEMORY] for [stage] in samples.values()]
    growth = (peaks_mb[-1] / peaks_mb[1] - 1) * 100
    return [
        Target("at its peak", [max(peaks_mb)], "at most", 80, " MB"),
        Target("growth", [growth], "at most", 5, "%"),
    ]


def _ready(samples: Samples) -> list[Target]:
    ledgers = {POSTGRES: "on Postgres", SQLITE: "on SQLite"}
    return [
        *(Target(on, column(samples[name], SECONDS), "at most", 0.8, " s") for name, on in ledgers.items()),
        Target("for `--help`", column(samples[HELP], SECONDS), "at most", 0.2, " s"),
    ]


def _storage(samples: Samples) -> list[Target]:
    sizes_kb = [size / 1000 for size in column(samples[POSTGRES], storage.TOTAL)]
    return [Target("with its search terms", sizes_kb, "at most", 3, " KB")]


def _wrapper(samples: Samples) -> list[Target]:
    return _added_to_a_launch(samples[wrapper.WRAPPED], samples[wrapper.DIRECT], wrapper.START)


def _launch(samples: Samples) -> list[Target]:
    return _added_to_a_launch(samples[launch.LAUNCHED], samples[launch.BARE], launch.SECONDS)


def _added_to_a_launch(guarded: list[Sample], bare: list[Sample], seconds: str) -> list[Target]:
    return [
        Target("of time", differences(guarded, bare, seconds), "at most", 0.7, " s"),
        Target("of memory", column(guarded, MEMORY), "at most", 70, " MB"),
    ]


def _overload(samples: Samples) -> list[Target]:
    """A fast machine may take a whole burst, and refuse nothing."""
    refused = {
        name: [each for each in samples[name] if overload.REFUSED_IN in each] for name in overload.BURSTS
    }
    return [
        Target(f"for {name}", column(rounds, overload.REFUSED_IN), "at most", 100, " ms")
        for name, rounds in refused.items()
        if rounds
    ]


def _bodies(samples: Samples) -> list[Target]:
    size_mb = bodies.SIZES[bodies.LARGEST] / 1e6
    factors = [added_mb / size_mb for added_mb in column(samples[bodies.ON_POSTGRES], bodies.ADDED)]
    return [Target("its size", factors, "at most", 10)]


def _shares(samples: Samples, ours: str, theirs: str) -> list[float]:
    return [ratio * 100 for ratio in ratios(samples[ours], samples[theirs], RATE)]


HEADLINES: dict[str, tuple[str, Callable[[Samples], list[Target]]]] = {
    "writes": ("New writes a second, 64 connections, a new workflow each", _writes),
    "replays": ("Replays a second", _replays),
    "latency": ("One caller, median time per write", _latency),
    "slow_upstream": ("500 callers, an upstream that takes 200 ms", _slow_upstream),
    "large_ledger": ("Writes over ten million operations", _large_ledger),
    "memory": ("Memory of one process over a million writes", _memory),
    "storage": ("Ledger bytes for a small operation, on Postgres", _storage),
    "ready": ("Ready after start", _ready),
    "wrapper": ("What `onceward mcp` adds to a launch", _wrapper),
    "launch": ("What `onceward run` adds to a launch", _launch),
    "overload": ("Median time until `overloaded`, in a burst", _overload),
    "bodies": ("Memory for a 16 MiB body of small values", _bodies),
}
"""By the name of the row: the work, and its targets. A target's `what` follows its bound in the table."""


def summary(latest: Latest) -> str:
    lines = [
        [work, *(_cells(targets(latest[name].samples), latest[name]) if name in latest else _UNMEASURED)]
        for name, (work, targets) in HEADLINES.items()
    ]
    return table(TARGET_HEADINGS, lines)


def costs(latest: Latest) -> str:
    """What a call costs Onceward and idemkit."""
    works = {"writes": "writes", "replays": "replays", "latency": "one caller"}
    headings = [RATE, P50, OWN_CPU, POSTGRES_CPU]
    lines = [
        [f"{name}, {work}", *(spread(column(latest[row].samples[name], each)) for each in headings)]
        for row, work in works.items()
        if row in latest
        for name in (POSTGRES, IDEMKIT)
    ]
    return table(["", *headings], lines)


_UNMEASURED = ["", "", "not measured"]


def _cells(targets: list[Target], measured: Measured) -> list[str]:
    settings, full = measured.settings, Settings()
    is_cut_short = settings.rounds < full.rounds or settings.scale < full.scale
    caveat = f", with ROUNDS={settings.rounds} SCALE={settings.scale:g}" if is_cut_short else ""
    return [
        "; ".join(f"{target.wanted} {target.what}" for target in targets),
        "; ".join(spread(target.rounds, target.unit) for target in targets),
        verdict(all(target.is_met for target in targets)) + caveat,
    ]
