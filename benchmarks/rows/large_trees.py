"""The CPU time for each item of work that could grow with a workflow, at 100 items and at 10,000."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from itertools import pairwise

import aiohttp

from benchmarks.contenders import on_postgres
from benchmarks.failure import require
from benchmarks.load import BODY, CONNECTIONS, PATH
from benchmarks.results import Result, Target
from benchmarks.rig import OWN_CPU, POSTGRES_CPU, Contender, Rig, Sample
from onceward.model.pages import PAGE_ROWS
from onceward.rules.delegation import MAX_TREE_WORKFLOWS
from onceward.rules.evaluation.variables import MAX_OPERATIONS
from onceward.rules.heartbeats import BEATS_WITHIN_S

FEW, MANY = 100, 10_000
ITEMS_PER_CHILD = 10
"""A tree holds 1,000 workflows, so one of 10,000 operations is at that limit."""
REPEATS = 5
"""Work on few items is done this often, because the kernel counts CPU time in hundredths of a second."""
READERS, PAGES = 8, 40
CHILDREN_ADDED = 100
"""They are shared among the small trees. In the large tree they are the last that it can hold."""
HEARTBEAT_GAP = "Longest time between heartbeats, s"
TIME = "Time per item, ms"


def _follow_up(verb: str) -> dict[str, object]:
    name = f"{{{{ args.metadata.order }}}}.{verb}"  # The name under which nginx logs it.
    return {
        "method": "POST",
        "path": f"/v1/{verb}",
        "headers": {"Idempotency-Key": name},
        "json": {"of": name},
    }


RULED = "/v1/ruled"
ROUTES = {
    "charge": {"match": f"POST {PATH}", "undo": _follow_up("undo"), "confirm": _follow_up("confirm")},
    "ruled": {
        "match": f"POST {RULED}",
        "require": [{"that": "workflow.operations.all(o, o.route != 'refund')", "message": "No refunds."}],
    },
}


def run(rig: Rig) -> Result:
    many = max(FEW, rig.settings.scaled(MANY))
    with on_postgres(rig, {"payments": {"mount": "/", "routes": ROUTES}}) as proxy:
        rig.warm_up(proxy)
        few_items, many_items, rules = asyncio.run(_measure_all(rig, proxy, many))
    samples = {
        f"{work}, {size:,} items": [by_work[work]]
        for work in few_items
        for size, by_work in ((FEW, few_items), (many, many_items))
    } | {name: [sample] for name, sample in rules.items()}
    targets = [
        Target(
            f"{work}: CPU per item, against {FEW} items", [_cpu(sample) / _cpu(few_items[work])], "at most", 2
        )
        for work, sample in many_items.items()
    ]
    longest_s = max(sample[HEARTBEAT_GAP] for [sample] in samples.values())
    targets.append(
        Target("The longest time between heartbeats", [longest_s], "at most", 2 * BEATS_WITHIN_S, " s")
    )
    return Result(
        f"Work on {FEW} and on {many:,} operations, on Postgres, in a single pass", samples, targets
    )


def _cpu(sample: Sample) -> float:
    return sample[OWN_CPU] + sample[POSTGRES_CPU]


async def _measure_all(rig: Rig, proxy: Contender, many: int) -> list[dict[str, Sample]]:
    async with aiohttp.ClientSession(proxy.url, timeout=aiohttp.ClientTimeout(total=None)) as session:
        trial = _Trial(rig, proxy, session)
        return [await trial.measure(FEW, REPEATS), await trial.measure(many, 1), await trial.measure_rule()]


class _Trial:
    def __init__(self, rig: Rig, proxy: Contender, session: aiohttp.ClientSession) -> None:
        self._rig, self._proxy, self._session = rig, proxy, session

    async def measure(self, size: int, repeats: int) -> dict[str, Sample]:
        """The commit is of one workflow, and the abort of a tree."""
        flat = [await self._workflow(size) for _ in range(repeats)]
        children = min(size // ITEMS_PER_CHILD, MAX_TREE_WORKFLOWS - 1 - CHILDREN_ADDED)
        trees = [await self._workflow(size, children) for _ in range(repeats)]
        samples: dict[str, Sample] = {}

        async with self._timed(samples, "Reading a page", PAGES * min(size, PAGE_ROWS)):
            await _together([partial(self._ask, "GET", flat[0])] * PAGES, READERS)
        async with self._timed(samples, "Adding a child", CHILDREN_ADDED):
            for root in trees:
                for number in range(CHILDREN_ADDED // repeats):
                    await self._ask("PUT", f"{root}-added-{number}", json={"parent": root})
        for work, names, ending, verb in (
            ("Commit", flat, "commit", "confirm"),
            ("Abort", trees, "abort", "undo"),
        ):
            async with self._timed(samples, work, size * repeats):
                for name in names:
                    await self._ask("POST", f"{name}/{ending}", headers={"Prefer": "wait=3600"})
            expected = sorted(f"{name}.{number}.{verb}" for name in names for number in range(size))
            require(sorted(self._rig.upstream.take_effects()) == expected, f"Not every {verb} arrived once.")
        return samples

    async def measure_rule(self) -> dict[str, Sample]:
        samples: dict[str, Sample] = {}
        for size, status in ((MAX_OPERATIONS - REPEATS, 200), (MAX_OPERATIONS + 1, 403)):
            name = await self._workflow(size)
            async with self._timed(samples, f"A write under `workflow.operations`, {size:,} items", REPEATS):
                for number in range(REPEATS):
                    await self._write(name, f"{name}.ruled.{number}", RULED, status)
            self._rig.upstream.take_effects()
        return samples

    async def _workflow(self, size: int, children: int = 0) -> str:
        name = secrets.token_hex(4)
        members = [name, *(f"{name}-{number}" for number in range(children))]
        for child in members[1:]:
            await self._ask("PUT", child, json={"parent": name})
        steps = [f"{name}.{number}" for number in range(size)]
        writes = [
            partial(self._write, members[number % len(members)], step) for number, step in enumerate(steps)
        ]
        await _together(writes, CONNECTIONS)
        self._rig.require_effects(self._proxy, steps)
        return name

    async def _write(self, workflow: str, step: str, path: str = PATH, status: int = 200) -> None:
        headers = {"Onceward-Workflow": workflow, "Onceward-Step": step, "Idempotency-Key": step}
        headers["Content-Type"] = "application/json"
        async with self._session.post(path, data=BODY.replace("NAME", step), headers=headers) as answer:
            require(answer.status == status, f"A write got {answer.status}: {await answer.text()}")

    async def _ask(self, method: str, rest: str, **options: object) -> None:
        async with self._session.request(method, f"/_onceward/v1/workflows/{rest}", **options) as answer:
            body = await answer.read()
            require(answer.status == 200, f"{method} {rest} got {answer.status}: {body[:300]!r}")

    @asynccontextmanager
    async def _timed(self, samples: dict[str, Sample], work: str, items: int):
        beats: set[float] = set()

        async def watch_heartbeats() -> None:
            while True:
                beats.add(await asyncio.to_thread(self._last_heartbeat))
                await asyncio.sleep(BEATS_WITHIN_S / 2)

        watching = asyncio.create_task(watch_heartbeats())
        before_s, started_at = self._rig.cpu_s(self._proxy), time.monotonic()
        yield
        took_ms = (time.monotonic() - started_at) * 1e3
        sample = {TIME: took_ms / items, **self._rig.cpu_per_call(self._proxy, before_s, items)}
        watching.cancel()
        times = [*sorted(beats | {self._last_heartbeat()}), time.time()]
        samples[work] = sample | {HEARTBEAT_GAP: max(later - at for at, later in pairwise(times))}

    def _last_heartbeat(self) -> float:
        return self._rig.value(self._proxy.database, "SELECT max(beat_at) FROM onceward_processes")


async def _together(calls: Iterable[Callable[[], Awaitable[None]]], at_once: int) -> None:
    remaining = iter(calls)

    async def caller() -> None:
        for call in remaining:
            await call()

    await asyncio.gather(*(caller() for _ in range(at_once)))
