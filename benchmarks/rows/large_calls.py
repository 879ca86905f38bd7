"""Large queued writes, large replies and large replays, all at once, beside a caller with small writes."""

import asyncio
import json
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import count

import aiohttp
import httpx
import uvloop

from benchmarks.contenders import EMPTY_LEDGERS, proxy_process
from benchmarks.failure import require, wait_for
from benchmarks.load import BODY, PATH, Names
from benchmarks.programs import peak_memory_mb
from benchmarks.results import Result, Target, column
from benchmarks.rig import MEMORY, Contender, Rig, Sample
from benchmarks.rows.bodies import one_string
from benchmarks.upstream import FILES, SLOW, own_nginx

CALLERS = 50
QUEUEING_CALLERS = 8
REPLY_BYTES, REPLAY_BYTES, QUEUED_BYTES = 15 * 2**20, 8 * 2**20, 8 * 2**20
LENGTH_FACTOR = 10
"""A turn is this many times as long as the settings' `seconds`, since each caller waits for 49 others."""
SMALL_PAUSE_S = 0.02
SMALL_P99 = "Small write, p99, ms"
QUEUED, REPLIES, REPLAYS, SMALL = "Queued writes", "Large replies", "Large replays", "Small writes"


@dataclass
class Load:
    """The callers of one turn. Each answer is checked as it comes."""

    url: str
    ends_at: float = 0
    done: Counter[str] = field(default_factory=Counter)
    expected_effects: set[str] = field(default_factory=set)

    async def run(self, seconds: float, on_start: Callable[[], None]) -> None:
        timeout, connector = aiohttp.ClientTimeout(total=300), aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(self.url, timeout=timeout, connector=connector) as client:
            for number in range(CALLERS):
                await self._call(client, "first", f"replay-{number}")
            on_start()
            self.ends_at = time.monotonic() + seconds
            kinds = {QUEUED: QUEUEING_CALLERS, REPLIES: CALLERS, REPLAYS: CALLERS}
            await asyncio.gather(
                *(self._keep_calling(client, kind, number) for kind in kinds for number in range(kinds[kind]))
            )

    async def _keep_calling(self, client: aiohttp.ClientSession, kind: str, caller: int) -> None:
        for number in count():
            if time.monotonic() >= self.ends_at:
                return
            name = f"replay-{caller}" if kind == REPLAYS else f"{kind.replace(' ', '-')}-{caller}-{number}"
            await self._call(client, kind, name)

    async def _call(self, client: aiohttp.ClientSession, kind: str, name: str) -> None:
        path, length = {
            QUEUED: (f"/slow{SLOW}", None),
            REPLIES: (f"/large{FILES}/reply", REPLY_BYTES),
        }.get(kind, (f"/large{FILES}/replay", REPLAY_BYTES))
        headers = _headers(name)
        body = _in_pieces(_QUEUED_BODY) if kind == QUEUED else BODY.encode()
        if kind == QUEUED:
            headers |= {"Prefer": "respond-async", "Content-Length": str(QUEUED_BYTES)}
        async with client.post(path + PATH, data=body, headers=headers) as answer:
            if answer.status == 503 and json.loads(await answer.read())["code"] == "overloaded":
                self.done["`overloaded`"] += 1
                return
            if answer.status != (202 if kind == QUEUED else 200):
                require(False, f"{name} got {answer.status}: {(await answer.text())[:500]}")
            got_bytes = sum([len(chunk) async for chunk in answer.content.iter_any()])
        require(length in (None, got_bytes), f"{name} got {got_bytes} bytes.")
        require((kind == REPLAYS) == ("idempotent-replayed" in answer.headers), f"{name}: {answer.headers}")
        self.expected_effects.add(name)
        if kind != "first":
            self.done[kind] += 1


_QUEUED_BODY = one_string(QUEUED_BYTES)


async def _in_pieces(body: bytes) -> AsyncIterator[bytes]:
    """Written whole, a body would hold up this process's other callers."""
    for start in range(0, len(body), 2**18):
        yield body[start : start + 2**18]


def _small_writes_ms(url: str, started: threading.Event, ended: threading.Event) -> dict[str, float]:
    """They have a thread of their own, so that their times leave out this process's large transfers."""
    times_ms: dict[str, float] = {}
    prefix = Names.fresh().prefix
    started.wait()
    with httpx.Client(base_url=url + "/small", trust_env=False, timeout=120) as client:
        while not (times_ms and ended.wait(SMALL_PAUSE_S)):
            name, started_at = f"{prefix}{len(times_ms)}", time.perf_counter()
            answer = client.post(PATH, content=BODY, headers=_headers(name))
            require(answer.status_code == 200, f"A small write got {answer.text}")
            times_ms[name] = (time.perf_counter() - started_at) * 1e3
    return times_ms


def _headers(name: str) -> dict[str, str]:
    return {"Content-Type": "application/json", "Onceward-Workflow": name, "Idempotency-Key": name}


def run(rig: Rig) -> Result:
    samples = rig.interleave({name: partial(_turn, rig, name) for name in EMPTY_LEDGERS})
    targets = [
        target
        for name, rounds in samples.items()
        for target in (
            Target(f"Peak memory under large calls, {name}", column(rounds, MEMORY), "under", 350, " MB"),
            Target(
                f"A small write beside them, p99, {name}", column(rounds, SMALL_P99), "under", 1000, " ms"
            ),
        )
    ]
    return Result("Large queued writes, replies and replays at once", samples, targets)


def _turn(rig: Rig, ledger_name: str) -> Sample:
    files = {"reply": one_string(REPLY_BYTES), "replay": one_string(REPLAY_BYTES)}
    with own_nginx(files) as upstream, EMPTY_LEDGERS[ledger_name](rig) as ledger:
        upstreams = {name: {"url": upstream.url} for name in ("slow", "large")} | {"small": {}}
        with proxy_process(rig, ledger, upstreams) as proxy, ThreadPoolExecutor(1) as thread:
            load = Load(proxy.url)
            started, ended = threading.Event(), threading.Event()
            small_writes = thread.submit(_small_writes_ms, proxy.url, started, ended)
            try:
                uvloop.run(load.run(rig.settings.seconds * LENGTH_FACTOR * rig.settings.scale, started.set))
            finally:
                started.set()
                ended.set()
            rig.require_effects(Contender(ledger_name, proxy.url), list(small_writes.result()))
            wait_for(
                "the queue to drain", lambda: upstream.count_effects() >= len(load.expected_effects), 600
            )
            peak_mb = peak_memory_mb(proxy.pid)
            is_matched = sorted(upstream.take_effects()) == sorted(load.expected_effects)
            require(is_matched, f"The effects at the upstream do not match the answers of {ledger_name}.")
    small_ms = sorted(small_writes.result().values())
    load.done[SMALL] = len(small_ms)
    counts = {kind: load.done[kind] for kind in (QUEUED, REPLIES, REPLAYS, SMALL, "`overloaded`")}
    return {MEMORY: peak_mb, SMALL_P99: small_ms[len(small_ms) * 99 // 100], **counts}
