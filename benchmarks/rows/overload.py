"""Bursts of more callers, and of more bytes, than one process will take, and its rate straight afterwards."""

import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks.burst import DONE, Answer, burst
from benchmarks.contenders import on_postgres, started
from benchmarks.failure import require
from benchmarks.load import BODY, Names
from benchmarks.programs import peak_memory_mb, reset_peak_memory
from benchmarks.results import Result, Target, ratios
from benchmarks.rig import MEMORY, RATE, Contender, Rig, Sample
from benchmarks.rows.bodies import one_string
from benchmarks.upstream import SLOW

CALM = "No burst"
BURSTS = {"6,000 small writes": (6_000, BODY.encode()), "256 writes of 2 MiB": (256, one_string(2 * 2**20))}
OVERLOADED = "overloaded"
AFTERWARDS = "A second afterwards"
AFTERWARDS_S = 1
REFUSED_IN = "Refused in, p50, ms"


def run(rig: Rig) -> Result:
    with started(rig, *[on_postgres] * (1 + len(BURSTS))) as proxies:
        for proxy in proxies:
            rig.warm_up(proxy)
        calm, *others = proxies
        turns = {
            name: partial(_turn, rig, replace(proxy, name=name), *BURSTS[name])
            for name, proxy in zip(BURSTS, others, strict=True)
        }
        samples = rig.interleave(
            turns | {CALM: lambda: {AFTERWARDS: rig.measure(calm, seconds=AFTERWARDS_S)[RATE]}}
        )
    recovered = {name: ratios(samples[name], samples[CALM], AFTERWARDS) for name in BURSTS}
    return Result(
        "Overload, on Postgres",
        samples,
        [
            Target(f"The rate after {name}, against no burst", recovered[name], "at least", 0.8)
            for name in BURSTS
        ],
    )


def _turn(rig: Rig, proxy: Contender, callers: int, body: bytes) -> Sample:
    assert proxy.pid
    reset_peak_memory(proxy.pid)
    answers = burst(proxy.url + SLOW, Names.fresh(callers).each(), body)
    peak_mb = peak_memory_mb(proxy.pid)
    _require_truthful(answers, rig.upstream.take_effects())

    outcomes = Counter(answer.outcome for answer in answers)
    done, refused = outcomes.pop(DONE, 0), outcomes.pop(OVERLOADED, 0)
    if outcomes:
        print(f"{proxy.name} also got {dict(outcomes)}.", file=sys.stderr)
    sample: Sample = {"Done": done, "`overloaded`": refused, "Anything else": outcomes.total()}
    if times_ms := [answer.time_ms for answer in answers if answer.outcome == OVERLOADED]:
        sample |= {REFUSED_IN: median(times_ms), "At worst, ms": max(times_ms)}
    return sample | {MEMORY: peak_mb, AFTERWARDS: rig.measure(proxy, seconds=AFTERWARDS_S)[RATE]}


def _require_truthful(answers: list[Answer], effects: list[str]) -> None:
    counts = Counter(effects)
    allowed = {DONE: (1,), "outcome_unknown": (0, 1)}
    for answer in answers:
        count = counts[answer.name]
        require(count in allowed.get(answer.outcome, (0,)), f"{answer} had {count} effects.")
