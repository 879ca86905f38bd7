"""Trials that test a whole workflow or a gate, rather than one call under one fault.

The undo audit is here, and the runaway agents are in `shipped/runaways.py`. The JSON report lists
both kinds under `exercises`.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar

from onceward.drills.drill.agent import Agent, DrillContext, describe_answer, is_success
from onceward.drills.drill.errors import TrialError
from onceward.drills.drill.scenario import Scenario
from onceward.drills.drill.scenario_run import ScenarioRun, new_workflow_name
from onceward.drills.drill.targets import AgentTarget, OperationJson, ProxyTarget, UnprotectedTarget
from onceward.model.states import State, WorkflowState
from onceward.policy.expressions import ExpressionError

VERIFY_INTERVAL_S = 1


@dataclass(slots=True)
class WorkflowTrialResult:
    """What a workflow trial found. The trial passed if it has no problems."""

    title: str
    name: str
    workflow: str = field(default_factory=new_workflow_name)
    columns: dict[str, str | int] = field(default_factory=dict)
    """What the trial measured. Each key becomes a column of its table and a member of its JSON."""
    problems: list[str] = field(default_factory=list)
    duration_s: float = 0


class WorkflowTrial(ABC):
    """A trial that drives its own agents and does its own checks."""

    title: ClassVar[str]
    """The heading of the report's table for trials of this kind."""
    name: str
    """The name of this trial's row in that table."""

    async def run(
        self, context: DrillContext, proxy: ProxyTarget, *, with_control: bool
    ) -> WorkflowTrialResult:
        result = WorkflowTrialResult(self.title, self.name)
        began_at = time.monotonic()
        try:
            await self.run_with_proxy(context, proxy, result)
            if with_control:
                counted, expected = await self.run_control(context, UnprotectedTarget(context.relay))
                result.columns["unprotected"] = counted
                if counted != expected:
                    result.problems.append(f"unprotected, the count is {counted}, not {expected}")
        except (TrialError, ExpressionError) as error:
            result.problems.append(str(error))
        result.duration_s = time.monotonic() - began_at
        return result

    @abstractmethod
    async def run_with_proxy(
        self, context: DrillContext, proxy: ProxyTarget, result: WorkflowTrialResult
    ) -> None:
        """Run the trial under the name `result.workflow`, and fill in the result's columns and problems."""

    @abstractmethod
    async def run_control(self, context: DrillContext, target: UnprotectedTarget) -> tuple[int, int]:
        """Run the same agent with no proxy, and return its damage as counted and as expected."""


class UndoAudit(WorkflowTrial):
    """Plays a scenario up to `last_step`, aborts the workflow, and checks that no effect remains."""

    title = "Aborted after each call"

    def __init__(self, scenario_name: str, scenario: Scenario, last_step: str) -> None:
        self.name = f"{scenario_name}.{last_step}"
        self._scenario = scenario
        steps = list(scenario.calls)
        self._calls = {step: scenario.calls[step] for step in steps[: steps.index(last_step) + 1]}

    async def run_with_proxy(
        self, context: DrillContext, proxy: ProxyTarget, result: WorkflowTrialResult
    ) -> None:
        run = ScenarioRun(context, self._scenario, result.workflow)
        await self._make_calls(context, proxy, run)
        before = await self._count_remaining(run)
        workflow = await proxy.abort(result.workflow, run.within_s * len(self._calls))
        after = await self._count_remaining(run)
        writes = {op["step"]: op for op in workflow["operations"] if not (op["undoes"] or op["confirms"])}
        undos = {op["undoes"]: op for op in workflow["operations"] if op["undoes"]}
        gone_by_step = {
            step: await _is_gone_by_probe(context, proxy, op, undos[op["id"]], run.within_s)
            for step, op in writes.items()
            if op["state"] == State.UNDONE
        }

        result.columns |= {
            "ends": workflow["state"],
            "effects": sum(before.values()),
            "gone_by_probe": sum(is_gone is True for is_gone in gone_by_step.values()),
            "remaining": sum(after.values()),
        }
        if workflow["state"] != WorkflowState.COMPENSATED:
            result.problems.append(f"the workflow is {workflow['state']}. {workflow['reason']}")
        for step in before:
            # The abort cancels a write that the proxy was still holding, so that write never had an effect.
            was_held = step in writes and writes[step]["state"] == State.CANCELLED
            result.problems += _count_problems(step, before[step], after[step], 0 if was_held else 1)
        for step, is_gone in gone_by_step.items():
            if is_gone is False:
                result.problems.append(f"{step}: it is recorded as undone, but no probe finds its undo")

    async def run_control(self, context: DrillContext, target: UnprotectedTarget) -> tuple[int, int]:
        """With no proxy nothing undoes the calls when the agent gives up, so every effect should remain."""
        run = ScenarioRun(context, self._scenario, new_workflow_name())
        await self._make_calls(context, target, run)
        remaining = await self._count_remaining(run)
        return sum(remaining.values()), len(remaining)

    async def _make_calls(self, context: DrillContext, target: AgentTarget, run: ScenarioRun) -> None:
        for step, call in self._calls.items():
            async with Agent(context, target, run.plan_call(step, call), Random(0)) as agent:
                answer = await agent.finish()
            if not is_success(answer):
                raise TrialError(f"{step}: the agent got {describe_answer(answer)}")
            run.remember_answer(step, answer)

    async def _count_remaining(self, run: ScenarioRun) -> dict[str, int]:
        """Return, for each step that has a `remains` counter, how many of its effects still stand."""
        counters = {step: call.remains for step, call in self._calls.items() if call.remains}
        await asyncio.sleep(max((counter.settle for counter in counters.values()), default=0))
        return {step: await run.count(self._calls[step], counter) for step, counter in counters.items()}


def _count_problems(step: str, before: int, after: int, expected_before: int) -> Iterator[str]:
    """Check both counts. A 0 after the abort proves nothing unless the count saw the effect before it."""
    if before != expected_before:
        yield f"{step}: `remains` gave {before} before the abort, not {expected_before}"
    if after:
        yield f"{step}: `remains` gave {after} after the abort"


async def _is_gone_by_probe(
    context: DrillContext, proxy: ProxyTarget, write: OperationJson, undo: OperationJson, within_s: float
) -> bool | None:
    """Return whether the policy's probes confirm that a write was undone, or None if they cannot tell.

    If the undo has a probe, that probe must find the undo. The write's own probe can only confirm, by finding
    the write absent. Finding it proves nothing, since an upstream rightly goes on listing a refunded charge.
    """
    if context.route_of(undo).probe:
        return await _verify(proxy, undo, within_s) is True
    if context.route_of(write).probe and await _verify(proxy, write, within_s) is False:
        return True
    return None


async def _verify(proxy: ProxyTarget, op: OperationJson, within_s: float) -> bool | None:
    """Ask until the probe can tell or the time is up. A probe reports absence only after its `settle`."""
    ends_at = time.monotonic() + within_s
    while True:
        present = await proxy.verify(op["id"])
        if present is not None or time.monotonic() >= ends_at:
            return present
        await asyncio.sleep(VERIFY_INTERVAL_S)
