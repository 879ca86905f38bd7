"""A trial that is about a whole workflow or a gate, rather than about one call under one fault."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from onceward.drills.drill.agent import Agent, DrillContext, describe_answer, is_success
from onceward.drills.drill.errors import TrialError
from onceward.drills.drill.fault_trials import new_workflow_name
from onceward.drills.drill.scenario import Scenario
from onceward.drills.drill.scenario_run import ScenarioRun
from onceward.drills.drill.targets import ProxyTarget, Target, UnprotectedTarget
from onceward.model.states import State, WorkflowState
from onceward.policy.expressions import ExpressionError


@dataclass(slots=True)
class WorkflowTrialResult:
    """What an exercise has seen so far."""

    title: str
    name: str
    workflow: str = field(default_factory=new_workflow_name)
    seen: dict[str, str | int] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    duration_s: float = 0


class WorkflowTrial(ABC):
    title: ClassVar[str]
    """Of the table in which it has a row."""
    name: str

    @abstractmethod
    async def perform(self, rig: DrillContext, stage: ProxyTarget, sheet: WorkflowTrialResult) -> None: ...

    @abstractmethod
    async def perform_control(self, rig: DrillContext, stage: UnprotectedTarget) -> tuple[int, int]:
        """The damage that the same agent does with no proxy: as counted, and as expected."""

    async def run(self, rig: DrillContext, stage: ProxyTarget, *, with_control: bool) -> WorkflowTrialResult:
        sheet, began_at = WorkflowTrialResult(self.title, self.name), time.monotonic()
        try:
            await self.perform(rig, stage, sheet)
            if with_control:
                counted, expected = await self.perform_control(rig, UnprotectedTarget(rig.relay))
                sheet.seen["unprotected"] = counted
                if counted != expected:
                    sheet.problems.append(f"unprotected, the count is {counted}, not {expected}")
        except (TrialError, ExpressionError) as error:
            sheet.problems.append(str(error))
        sheet.duration_s = time.monotonic() - began_at
        return sheet


ASKED_AGAIN_AFTER_S = 1

_View = dict[str, Any]


class CompensationAudit(WorkflowTrial):
    title = "Aborted after each call"

    def __init__(self, scenario_name: str, scenario: Scenario, last_step: str) -> None:
        self.name = f"{scenario_name}.{last_step}"
        self._scenario = scenario
        steps = list(scenario.calls)
        self._calls = {step: scenario.calls[step] for step in steps[: steps.index(last_step) + 1]}

    async def perform(self, rig: DrillContext, stage: ProxyTarget, sheet: WorkflowTrialResult) -> None:
        script = ScenarioRun(rig, self._scenario, sheet.workflow)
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

    async def perform_control(self, rig: DrillContext, stage: UnprotectedTarget) -> tuple[int, int]:
        """The agent gives up, and nothing puts the world back."""
        script = ScenarioRun(rig, self._scenario, new_workflow_name())
        await self._go_forward(rig, stage, script)
        left = await self._standing(script)
        return sum(left.values()), len(left)

    async def _go_forward(self, rig: DrillContext, stage: Target, script: ScenarioRun) -> None:
        for step, call in self._calls.items():
            async with Agent(rig, stage, script.errand(step, call), Random(0)) as agent:
                answer = await agent.finish()
            if not is_success(answer):
                raise TrialError(f"{step}: the agent got {describe_answer(answer)}")
            script.remember(step, answer)

    async def _standing(self, script: ScenarioRun) -> dict[str, int]:
        counted = [(step, call, call.remains) for step, call in self._calls.items() if call.remains]
        await asyncio.sleep(max((counter.settle for _, _, counter in counted), default=0))
        return {step: await script.count(call, counter) for step, call, counter in counted}


def _miscounts(step: str, before: int, after: int, expected: int) -> Iterator[str]:
    """A count that did not see the effect proves nothing by not seeing it now."""
    if before != expected:
        yield f"{step}: `remains` gave {before} before the abort, not {expected}"
    if after:
        yield f"{step}: `remains` gave {after} after the abort"


async def _is_gone(
    rig: DrillContext, stage: ProxyTarget, write: _View, undo: _View, within_s: float
) -> bool | None:
    """What the probes say. None where they cannot: a refunded charge is rightly still listed."""
    if rig.route_of(undo).probe:
        return await _verify(stage, undo, within_s) is True
    if rig.route_of(write).probe and await _verify(stage, write, within_s) is False:
        return True
    return None


async def _verify(stage: ProxyTarget, op: _View, within_s: float) -> bool | None:
    """A probe says "absent" only once its `settle` has passed."""
    ends_at = time.monotonic() + within_s
    while True:
        present = await stage.verify(op["id"])
        if present is not None or time.monotonic() >= ends_at:
            return present
        await asyncio.sleep(ASKED_AGAIN_AFTER_S)
