"""The simulation can be trusted: it repeats itself, its dead stay dead, and it notices a fault."""

import asyncio
import gc
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.simulation import soak
from tests.simulation.loop import Host, VirtualLoop
from tests.simulation.world import runs_of

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_seed_gives_the_same_run_whatever_the_hash_seed():
    command = [sys.executable, "-m", "tests.simulation.soak", "--seed", "7", "--seeds", "5", "--trace"]
    here = "\n".join(line for seed in range(7, 12) for history in runs_of(seed) for line in history.trace)

    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.run(
            command, cwd=ROOT, env=environment, capture_output=True, text=True, check=True
        )
        assert printed.stdout.splitlines()[1:-1] == here.splitlines()


def test_a_stopped_host_runs_nothing_until_it_is_resumed():
    loop, host, ran_at = VirtualLoop(), Host(), []

    async def process():
        try:
            await asyncio.sleep(1)
        finally:
            ran_at.append(loop.time())

    async def world():
        loop.create_task(process(), context=host.context())
        host.strike_after(0, lambda: loop.stop_host(host))
        await asyncio.sleep(3600)
        gc.collect()
        assert ran_at == []
        loop.resume_host(host)
        await asyncio.sleep(1)

    loop.run_until_complete(world())

    assert ran_at == [3600]


def test_a_fault_in_the_rules_is_reported_with_a_command_that_reproduces_it(monkeypatch, capsys):
    monkeypatch.setattr(
        "onceward.rules.operations.recovery.has_settle_time_passed", lambda op, probe_began_at: True
    )

    status = soak.main(["--seed", "0", "--seeds", "50"])
    first = capsys.readouterr().out
    [arguments] = re.findall(r"Reproduce it with: python -m tests.simulation.soak (.*)", first)
    status_again = soak.main(arguments.split())
    again = capsys.readouterr().out

    assert status == status_again == 1
    assert "A probe found no trace of it" in first
    assert again.splitlines()[1:-1] == first.splitlines()[1:-1]
