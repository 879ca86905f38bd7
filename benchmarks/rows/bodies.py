"""What a large body costs in time and memory, and how long it keeps a caller with small writes waiting."""

import base64
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from benchmarks.contenders import EMPTY_LEDGERS, POSTGRES, SQLITE, proxy_process
from benchmarks.failure import require
from benchmarks.load import BODY, PATH, Names
from benchmarks.programs import peak_memory_mb, reset_peak_memory
from benchmarks.results import Result, Target, ratios
from benchmarks.rig import MEMORY, Contender, Rig, Sample, Samples
from benchmarks.upstream import READING

MIDDLE, LARGEST = "1.6 MiB", "16 MiB"
SIZES = {"160 KiB": 160 * 2**10, MIDDLE: 16 * 2**20 // 10, LARGEST: 16 * 2**20}
LIMITS = {"values": 10_000_000}
"""The default refuses the larger bodies of small values. The largest body is the default `request` limit."""
TIME, ADDED, WORST_WAIT = "Time, ms", "Of that, added, MB", "Another caller's worst wait, ms"
ON_POSTGRES, ON_SQLITE = f"{LARGEST}, small values", f"{LARGEST}, small values, on SQLite"
ALLOWED_FACTOR = 1.5
"""Of the cost per byte, for noise and the processor's caches. A quadratic cost would show as 10."""
SMALL = BODY.encode()


def one_string(size: int) -> bytes:
    text = base64.b64encode(random.Random(size).randbytes(size))
    return b'{"file":"%b"}' % text[: size - len('{"file":""}')]


def small_values(size: int) -> bytes:
    item = b'{"sku":"%08x","n":%d}'
    seeded, count = random.Random(size), (size - len('{"items":[]}')) // len(item % (0, 0) + b",")
    items = b",".join(item % (seeded.getrandbits(32), seeded.randrange(10)) for _ in range(count))
    return (b'{"items":[%b]}' % items).ljust(size)


SHAPES = {"one string": one_string, "small values": small_values}


def run(rig: Rig) -> Result:
    bodies = {shape: {size: make(SIZES[size]) for size in SIZES} for shape, make in SHAPES.items()}
    on_sqlite = partial(_turn, rig, {LARGEST: bodies["small values"][LARGEST]}, SQLITE)
    turns = rig.interleave(
        {shape: partial(_turn, rig, bodies[shape]) for shape in SHAPES} | {SQLITE: on_sqlite}
    )
    samples = {
        f"{size}, {shape}": [each[size] for each in turns[shape]] for shape in SHAPES for size in SIZES
    }
    samples[ON_SQLITE] = [each[LARGEST] for each in turns[SQLITE]]
    costs = {"Time": TIME, "Added memory": ADDED}
    targets = [_growth(samples, shape, cost, heading) for shape in SHAPES for cost, heading in costs.items()]
    return Result("Large bodies, on Postgres unless it says otherwise", samples, targets)


def _growth(samples: Samples, shape: str, cost: str, heading: str) -> Target:
    factors = ratios(samples[f"{LARGEST}, {shape}"], samples[f"{MIDDLE}, {shape}"], heading)
    per_byte = [factor * SIZES[MIDDLE] / SIZES[LARGEST] for factor in factors]
    return Target(
        f"{cost} per byte, {LARGEST} against {MIDDLE}, {shape}", per_byte, "at most", ALLOWED_FACTOR
    )


def _turn(rig: Rig, bodies: dict[str, bytes], ledger: str = POSTGRES) -> dict[str, Sample]:
    """A new process and the smallest body first, since a process keeps memory that it has used."""
    with (
        EMPTY_LEDGERS[ledger](rig) as database,
        proxy_process(rig, database, {"files": {"mount": "/"}}, limits=LIMITS) as proxy,
        httpx.Client(base_url=proxy.url + READING, trust_env=False, timeout=120) as client,
    ):
        names: list[str] = []
        write = partial(_write_ms, client, names)
        write(SMALL)
        reset_peak_memory(proxy.pid)
        idle_mb = peak_memory_mb(proxy.pid)
        samples = {}
        for size, body in bodies.items():
            time_ms, peak_mb = write(body), peak_memory_mb(proxy.pid)
            samples[size] = {TIME: time_ms, MEMORY: peak_mb, ADDED: peak_mb - idle_mb}
        samples[LARGEST][WORST_WAIT] = _worst_wait_ms(write, bodies[LARGEST])
        rig.require_effects(Contender(POSTGRES, proxy.url), names)
    return samples


def _worst_wait_ms(write: Callable[[bytes], float], large: bytes) -> float:
    with ThreadPoolExecutor(max_workers=1) as thread:
        going = thread.submit(write, large)
        waits_ms = [write(SMALL)]
        while not going.done():
            waits_ms.append(write(SMALL))
        going.result()
    return max(waits_ms)


def _write_ms(client: httpx.Client, names: list[str], body: bytes) -> float:
    [name] = Names.fresh(1).each()
    names.append(name)
    headers = {"Content-Type": "application/json", "Onceward-Workflow": name, "Idempotency-Key": name}
    started_at = time.perf_counter()
    answer = client.post(PATH, content=body, headers=headers)
    require(answer.status_code == 200, f"A body of {len(body):,} bytes got {answer.text}")
    return (time.perf_counter() - started_at) * 1e3
