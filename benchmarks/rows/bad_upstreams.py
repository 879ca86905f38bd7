"""The cost of an upstream that refuses, fails or stalls: in calls, in stored bytes and in others' time."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

import aiohttp
from aiohttp import web

from benchmarks.contenders import onceward
from benchmarks.failure import require
from benchmarks.load import CONNECTIONS, Names
from benchmarks.programs import free_port
from benchmarks.results import Result, Target
from benchmarks.rig import P50, Contender, Rig, Sample, Samples

UNKNOWN_WRITES = 1_000
WATCHED_S = 25
WAITING_CALLERS = 2_500
ERROR_PAGE = b"x" * 50_000
CALLS = f"Probes or resends in {WATCHED_S} s"
LATE_CALLS = "Of those, a second or more after the first 429"
STORED = "Stored bodies, KB"


def run(rig: Rig) -> Result:
    samples = asyncio.run(_measure_all(rig))
    [paused], _, _, [alone], [beside] = samples.values()
    targets = [
        Target("Probes during a pause, but for those under way", [paused[LATE_CALLS]], "at most", 0, ""),
        Target("A write's time beside the waiting callers", [beside[P50] / alone[P50]], "at most", 2),
    ]
    return Result("Upstreams that refuse, fail or stall, on Postgres, in a single pass", samples, targets)


async def _measure_all(rig: Rig) -> Samples:
    writes, callers = rig.settings.scaled(UNKNOWN_WRITES), rig.settings.scaled(WAITING_CALLERS)
    samples = {
        f"{writes:,} unknown writes on two replicas, whose probes get {what}": await _probes(
            rig, writes, path
        )
        for what, path in (("429 and `Retry-After: 600`", "/limited"), ("500", "/failing"))
    }
    samples["One write, whose resends get an error page of 50 KB"] = await _resends(rig)
    alone, beside = await _beside_waiting_callers(rig, callers)
    samples |= {
        "Writes alone": alone,
        f"Writes beside {callers:,} callers who wait for another upstream": beside,
    }
    return {name: [sample] for name, sample in samples.items()}


async def _probes(rig: Rig, writes: int, path: str) -> Sample:
    routes = {
        "pay": {"match": "POST /failing", "wait": "0s", "probe": {"path": f"{path}/look", "found": "[]"}}
    }
    async with _scene(rig, {"routes": routes}, replicas=2) as scene:
        statuses = await scene.write("/failing", writes, CONNECTIONS)
        require(statuses == {409: writes}, f"Every write should have been unknown, but they got {statuses}.")
        await asyncio.sleep(WATCHED_S)
    times = scene.arrivals[f"{path}/look"]
    sample: Sample = {CALLS: sum(at < times[0] + WATCHED_S for at in times)}
    return sample | {LATE_CALLS: sum(at >= times[0] + 1 for at in times)} if path == "/limited" else sample


async def _resends(rig: Rig) -> Sample:
    routes = {"pay": {"match": "POST /failing", "wait": "0s", "safe_to_resend": True}}
    async with _scene(rig, {"routes": routes}) as scene:
        await scene.write("/failing", 1, 1)
        await asyncio.sleep(WATCHED_S)
        size_bytes = rig.value(scene.proxies[0].database, "SELECT sum(length(data)) FROM onceward_payloads")
    return {CALLS: len(scene.arrivals["/failing"]) - 1, STORED: size_bytes / 1e3}


async def _beside_waiting_callers(rig: Rig, callers: int) -> tuple[Sample, Sample]:
    async with _scene(rig, {"concurrency": 1, "defaults": {"timeout": "5m"}}) as scene:

        async def time_other_writes() -> Sample:
            return {P50: (await asyncio.to_thread(rig.measure, scene.proxies[0], 1))[P50]}

        await time_other_writes()
        alone = await time_other_writes()
        waiting = asyncio.create_task(scene.write("/stalled", callers, callers))
        await asyncio.sleep(callers / 250)  # By then all of them have arrived.
        beside = await time_other_writes()
        scene.released.set()
        statuses = await waiting
    require(statuses[200] == len(scene.arrivals["/stalled"]), "The effects do not match the answers.")
    require(statuses == {200: callers}, f"Every caller should have had its turn, but they got {statuses}.")
    return alone, beside


class _Scene:
    """An upstream that answers by its path, and the proxies in front of it."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session
        self.proxies: list[Contender] = []
        self.arrivals: dict[str, list[float]] = {}
        self.released = asyncio.Event()

    async def answer(self, request: web.BaseRequest) -> web.Response:
        await request.read()
        self.arrivals.setdefault(request.path, []).append(time.monotonic())
        if request.path.startswith("/limited"):
            return web.Response(status=429, headers={"Retry-After": "600"})
        if request.path.startswith("/failing"):
            return web.Response(status=500, body=ERROR_PAGE)
        await self.released.wait()
        return web.json_response({})

    async def write(self, path: str, count: int, at_once: int) -> Counter[int]:
        names, statuses = enumerate(Names.fresh(count).each()), Counter[int]()

        async def caller(delay_s: float) -> None:
            await asyncio.sleep(delay_s)  # A burst of thousands would be refused as `overloaded`.
            for number, name in names:
                url = f"{self.proxies[number % len(self.proxies)].url}/bad{path}"
                async with self._session.post(url, json={}, headers={"Onceward-Workflow": name}) as answer:
                    statuses[answer.status] += 1

        await asyncio.gather(*(caller(number / 500) for number in range(at_once)))
        return statuses


@asynccontextmanager
async def _scene(rig: Rig, settings: dict[str, object], replicas: int = 1) -> AsyncIterator[_Scene]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        scene, port = _Scene(session), free_port()
        server = await asyncio.get_running_loop().create_server(web.Server(scene.answer), "127.0.0.1", port)
        upstreams = {"good": {"mount": "/"}, "bad": {"url": f"http://127.0.0.1:{port}", **settings}}
        with rig.database() as database, ExitStack() as running:
            running.callback(server.close)
            for _ in range(replicas):
                scene.proxies.append(running.enter_context(onceward(rig, "Onceward", database, upstreams)))
            yield scene
            await asyncio.to_thread(running.close)  # A proxy that stops may still be calling the upstream.
