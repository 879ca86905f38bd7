"""The drill that `onceward drill` runs when it is given no policy, against the mock payment API.

It consists of `policy.yaml`, every scenario in `scenarios/`, and the runaway agents in `runaways.py`.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from onceward.drills.drill.policy_copy import load_for_drill
from onceward.drills.drill.runner import Drill
from onceward.drills.drill.scenario import load_scenario
from onceward.drills.mock_payments.control_client import MockControl
from onceward.drills.mock_payments.server import running_mock
from onceward.drills.shipped.runaways import RUNAWAYS

_FOLDER = Path(__file__).parent


@asynccontextmanager
async def shipped_drill() -> AsyncIterator[Drill]:
    """Start two mocks, of which one honours idempotency keys, and yield the drill that runs against them."""
    async with running_mock(honour_keys=True) as keyed_url, running_mock() as plain_url:
        policy = load_for_drill(_FOLDER / "policy.yaml", {"KEYED_URL": keyed_url, "PLAIN_URL": plain_url})
        files = sorted(_FOLDER.glob("scenarios/*.yaml"))
        scenarios = {file.stem: load_scenario(file, policy, {}) for file in files}
        with MockControl(plain_url) as mock:
            yield Drill(policy, scenarios, [runaway(mock) for runaway in RUNAWAYS], with_controls=True)
