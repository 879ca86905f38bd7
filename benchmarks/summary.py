"""The seven headline targets, each worked out from one row's rounds."""

from collections.abc import Callable

from benchmarks.contenders import DIRECT, POSTGRES, SQLITE
from benchmarks.latest import Latest, Measured
from benchmarks.peers import IDEMKIT
from benchmarks.results import Target, column, ratios
from benchmarks.rig import MEMORY, P50, RATE, Samples, Settings
from benchmarks.rows.large_ledger import EMPTY, LOADED
from benchmarks.rows.ready import SECONDS
from benchmarks.tables import TARGET_HEADINGS, spread, table, verdict


def _writes(samples: Samples) -> list[Target]:
    return [Target("idemkit's", ratios(samples[POSTGRES], samples[IDEMKIT], RATE), "at least", 3)]


def _replays(samples: Samples) -> list[Target]:
    return [Target("idemkit's", ratios(samples[POSTGRES], samples[IDEMKIT], RATE), "at least", 4)]


def _latency(samples: Samples) -> list[Target]:
    return [Target("idemkit's", ratios(samples[POSTGRES], samples[IDEMKIT], P50), "at most", 1.5)]


def _slow_upstream(samples: Samples) -> list[Target]:
    return [Target("of the direct rate", _shares(samples, POSTGRES, DIRECT), "at least", 70, "%")]


def _large_ledger(samples: Samples) -> list[Target]:
    return [Target("of an empty ledger's rate", _shares(samples, LOADED, EMPTY), "at least", 80, "%")]


def _memory(samples: Samples) -> list[Target]:
    """The first tenth is left out of the growth: it fills the caches."""
    peaks_mb = [stage[MEMORY] for [stage] in samples.values()]
    growth = (peaks_mb[-1] / peaks_mb[1] - 1) * 100
    return [
        Target("at its peak", [max(peaks_mb)], "at most", 120, " MB"),
        Target("growth", [growth], "at most", 5, "%"),
    ]


def _ready(samples: Samples) -> list[Target]:
    ledgers = {POSTGRES: "on Postgres", SQLITE: "on SQLite"}
    return [Target(on, column(samples[name], SECONDS), "at most", 1.5, " s") for name, on in ledgers.items()]


def _shares(samples: Samples, ours: str, theirs: str) -> list[float]:
    return [ratio * 100 for ratio in ratios(samples[ours], samples[theirs], RATE)]


HEADLINES: dict[str, tuple[str, Callable[[Samples], list[Target]]]] = {
    "writes": ("New writes a second, 64 connections, a new workflow each", _writes),
    "replays": ("Replays a second", _replays),
    "latency": ("One caller, median time per write", _latency),
    "slow_upstream": ("500 callers, an upstream that takes 200 ms", _slow_upstream),
    "large_ledger": ("Writes over a million operations", _large_ledger),
    "memory": ("Memory of one process over a million writes", _memory),
    "ready": ("Ready after start", _ready),
}
"""By the name of the row: the work, and its targets. A target's `what` follows its bound in the table."""


def summary(latest: Latest) -> str:
    lines = [
        [work, *(_cells(targets(latest[name].samples), latest[name]) if name in latest else _UNMEASURED)]
        for name, (work, targets) in HEADLINES.items()
    ]
    return table(TARGET_HEADINGS, lines)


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
