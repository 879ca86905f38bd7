"""How soon a failing duty shows in readiness, and how soon it works again once the fault has gone.

No input makes a duty fail, so the engine runs in this process, where one query of its store is broken.
"""

import asyncio
import json
import time
from functools import partial
from unittest.mock import patch

from structlog.testing import capture_logs

from benchmarks.failure import require
from benchmarks.results import Result, Target, column
from benchmarks.rig import Rig, Sample
from onceward.app import open_engine
from onceward.engine.engine import Engine, Status
from onceward.policy.loading import load_policy

QUERIES = {"dispatch": "due_operations", "free abandoned operations": "claims"}
"""The method of the store with which each duty begins its round."""
UNREADY = "Seconds until unready"
RESUMED = "Seconds to resume"
LONGEST_WAIT_S = 10


def run(rig: Rig) -> Result:
    samples = rig.interleave({duty: partial(_turn, rig, query) for duty, query in QUERIES.items()})
    targets = [
        Target(f"Resuming `{duty}`", column(rounds, RESUMED), "under", 2, " s")
        for duty, rounds in samples.items()
    ]
    return Result("A background duty that fails, and then works again", samples, targets)


def _turn(rig: Rig, query: str) -> Sample:
    file = rig.folder / "policy.yaml"
    file.write_text(json.dumps({"version": 1, "upstreams": {"api": {"url": rig.upstream.url}}}))

    async def break_and_mend(ledger: str) -> Sample:
        async with open_engine(load_policy(file, {}), ledger) as engine:
            with patch.object(engine.ledger.store, query, side_effect=RuntimeError("A fault")):
                unready_s = await _seconds_until(engine, "duty_failing")
            return {UNREADY: unready_s, RESUMED: await _seconds_until(engine, "ready")}

    with rig.sqlite_file() as ledger, capture_logs():
        return asyncio.run(break_and_mend(ledger))


async def _seconds_until(engine: Engine, status: Status) -> float:
    began_at = time.perf_counter()
    while engine.status != status:
        require(time.perf_counter() - began_at < LONGEST_WAIT_S, f"The engine never became {status}.")
        await asyncio.sleep(0.002)
    return time.perf_counter() - began_at
