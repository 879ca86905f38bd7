"""The compensation audit: run a scenario up to one of its calls, abort, and look for what is left."""

import asyncio
import time
from collections.abc import Iterator
from random import Random
from typing import Any

from onceward.drills.agent import Agent, Rig, is_success, summary
from onceward.drills.errors import TrialError
from onceward.drills.exercise import Exercise, Sheet
from onceward.drills.scenario import Scenario
from onceward.drills.script import Script
from onceward.drills.stages import Protected, Stage, Unprotected
from onceward.drills.trial import fresh_workflow
from onceward.model.states import State, WorkflowState

ASKED_AGAIN_AFTER_S = 1

_View = dict[str, Any]


class Audit(Exercise):
    title = "Aborted after each call"

    def __init__(self, scenario_name: str, scenario: Scenario, last_step: str) -> None:
        self.name = f"{scenario_name}.{last_step}"
        self._scenario = scenario
        steps = list(scenario.calls)
        self._calls = {step: scenario.calls[step] for step in steps[: steps.index(last_step) + 1]}

    async def perform(self, rig: Rig, stage: Protected, sheet: Sheet) -> None:
        script = Script(rig, self._scenario, sheet.workflow)
        await self._go_forward(rig, stage, script)
        before = await self._standing(script)
        workflow = await stage.abort(sheet.workflow, script.within_s * len(self._calls))
        after = await self._standing(script)
        writes = {op["step"]: op for op in workflow["operations"] if not (op["undoes"] or op["confirms"])}
        undos = {op["undoes"]: op for op in workflow["operations"] if op["undoes"]}
        probed = {
            step: await _is_gone(rig, stage, op, undos[op["id"]], script.within_s)
            for step, op in writes.items()
            if op["state"] == State.UNDONE
        }

        sheet.seen |= {
            "ends": workflow["state"],
            "effects": sum(before.values()),
            "gone_by_probe": sum(each is True for each in probed.values()),
            "remaining": sum(after.values()),
        }
        if workflow["state"] != WorkflowState.COMPENSATED:
            sheet.problems.append(f"the workflow is {workflow['state']}. {workflow['reason']}")
        for step in before:
            was_held = step in writes and writes[step]["state"] == State.CANCELLED
            sheet.problems += _miscounts(step, before[step], after[step], expected=0 if was_held else 1)
        unfound = [step for step, is_gone in probed.items() if is_gone is False]
        sheet.problems += [
            f"{step}: it is recorded as undone, but no probe finds its undo" for step in unfound
        ]

    async def perform_control(self, rig: Rig, stage: Unprotected) -> tuple[int, int]:
        """The agent gives up, and nothing puts the world back."""
        script = Script(rig, self._scenario, fresh_workflow())
        await self._go_forward(rig, stage, script)
        left = await self._standing(script)
        return sum(left.values()), len(left)

    async def _go_forward(self, rig: Rig, stage: Stage, script: Script) -> None:
        for step, call in self._calls.items():
            async with Agent(rig, stage, script.errand(step, call), Random(0)) as agent:
                answer = await agent.finish()
            if not is_success(answer):
                raise TrialError(f"{step}: the agent got {summary(answer)}")
            script.remember(step, answer)

    async def _standing(self, script: Script) -> dict[str, int]:
        counted = [(step, call, call.remains) for step, call in self._calls.items() if call.remains]
        await asyncio.sleep(max((counter.settle for _, _, counter in counted), default=0))
        return {step: await script.count(call, counter) for step, call, counter in counted}


def _miscounts(step: str, before: int, after: int, expected: int) -> Iterator[str]:
    """A count that did not see the effect proves nothing by not seeing it now."""
    if before != expected:
        yield f"{step}: `remains` gave {before} before the abort, not {expected}"
    if after:
        yield f"{step}: `remains` gave {after} after the abort"


async def _is_gone(rig: Rig, stage: Protected, write: _View, undo: _View, within_s: float) -> bool | None:
    """What the probes say. None where they cannot: a refunded charge is rightly still listed."""
    if rig.route_of(undo).probe:
        return await _verify(stage, undo, within_s) is True
    if rig.route_of(write).probe and await _verify(stage, write, within_s) is False:
        return True
    return None


async def _verify(stage: Protected, op: _View, within_s: float) -> bool | None:
    """A probe says "absent" only once its `settle` has passed."""
    ends_at = time.monotonic() + within_s
    while True:
        present = await stage.verify(op["id"])
        if present is not None or time.monotonic() >= ends_at:
            return present
        await asyncio.sleep(ASKED_AGAIN_AFTER_S)
