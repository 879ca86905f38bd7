"""A drill: every call of every scenario under every fault, all at once, and then its exercises.

A killed proxy's calls become unknown only after some seconds, so the trials that kill share one proxy and
one SIGKILL. The others share a second proxy, on a ledger of its own, which the kill cannot disturb.
"""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from onceward.drills.drill.agent import DrillContext
from onceward.drills.drill.fault_trials import FaultCase, FaultTrial, Findings
from onceward.drills.drill.faults import FAULTS
from onceward.drills.drill.policy_copy import copy_behind_relay
from onceward.drills.drill.relay import Relay
from onceward.drills.drill.scenario import Scenario
from onceward.drills.drill.targets import Target, UnprotectedTarget, running_proxy
from onceward.drills.drill.tasks import run_concurrently
from onceward.drills.drill.workflow_trials import CompensationAudit, WorkflowTrial, WorkflowTrialResult
from onceward.policy.schema import Policy
from onceward.transports import egress_of
from onceward.upstream.sender import HttpSender

_T = TypeVar("_T")

OnProgress = Callable[[int, int], None]
"""Is told how many trials are over, and how many there are."""


@dataclass(frozen=True, slots=True)
class FaultTrialResult:
    cell: FaultCase
    protected: Findings
    control: Findings | None

    @property
    def problems(self) -> list[str]:
        of_control = self.control.problems if self.control else []
        return self.protected.problems + [f"unprotected, {problem}" for problem in of_control]


@dataclass(frozen=True, slots=True)
class DrillResults:
    of_calls: list[FaultTrialResult]
    of_exercises: list[WorkflowTrialResult]

    @property
    def verdicts(self) -> list[bool]:
        """Whether each trial passed."""
        every: list[FaultTrialResult | WorkflowTrialResult] = [*self.of_calls, *self.of_exercises]
        return [not each.problems for each in every]


@dataclass(frozen=True, slots=True)
class Drill:
    policy: Policy
    scenarios: Mapping[str, Scenario]
    extras: Sequence[WorkflowTrial] = ()
    """Beside the audits that the scenarios ask for."""
    with_controls: bool = False
    """A control does real damage, so only the mock ever gets one."""

    def cells(self) -> list[FaultCase]:
        return [
            FaultCase(name, scenario, step, fault)
            for fault in FAULTS.values()
            for name, scenario in self.scenarios.items()
            for step, call in scenario.calls.items()
            if fault in call.tried_under
        ]

    def exercises(self) -> list[WorkflowTrial]:
        audits = [
            CompensationAudit(name, scenario, step)
            for name, scenario in self.scenarios.items()
            for step in scenario.aborted_after
        ]
        return [*audits, *self.extras]

    async def run(self, ledger_url: str | None, seed: int, on_progress: OnProgress) -> DrillResults:
        """Raises DrillError or ProxyFailed. However it ends, it leaves no process or ledger behind."""
        sender = HttpSender(time.monotonic, egress_of(self.policy))
        rig = DrillContext(self.policy, Relay(self.policy, sender), sender)
        try:
            async with rig.relay.serving():
                return await _Run(self, rig, ledger_url, seed, on_progress).results()
        finally:
            await sender.close()


class _Run:
    def __init__(
        self, drill: Drill, rig: DrillContext, ledger_url: str | None, seed: int, on_progress: OnProgress
    ) -> None:
        self._rig = rig
        self._policy = copy_behind_relay(rig.policy, rig.relay.url_of)
        self._ledger_url = ledger_url
        self._with_controls = drill.with_controls
        cells = drill.cells()
        self._trials = [FaultTrial(rig, cell, seed) for cell in cells]
        self._controls = [
            FaultTrial(rig, cell, seed, is_control=True) for cell in cells if drill.with_controls
        ]
        self._exercises = drill.exercises()
        self._sheets: list[WorkflowTrialResult] = []
        self._over = 0
        self._total = len(self._trials) + len(self._controls) + len(self._exercises)
        self._on_progress = on_progress

    async def results(self) -> DrillResults:
        self._on_progress(0, self._total)
        unprotected = self._try(self._controls, UnprotectedTarget(self._rig.relay))
        await run_concurrently([self._with_a_kill(), self._with_no_kill(), unprotected])
        of_calls = [
            FaultTrialResult(trial.cell, trial.findings, control.findings if control else None)
            for trial, control in zip_longest(self._trials, self._controls)
        ]
        return DrillResults(of_calls, self._sheets)

    async def _with_a_kill(self) -> None:
        if trials := [trial for trial in self._trials if trial.cell.fault.kills]:
            victims = [trial.findings.workflow for trial in trials]
            async with running_proxy(self._policy, self._ledger_url, self._rig.sender, victims) as stage:
                await self._try(trials, stage)

    async def _with_no_kill(self) -> None:
        trials = [trial for trial in self._trials if not trial.cell.fault.kills]
        if trials or self._exercises:
            async with running_proxy(self._policy, self._ledger_url, self._rig.sender, victims=()) as stage:
                await self._try(trials, stage)
                # Only now, since their load could upset the timing of a fault.
                self._sheets = await run_concurrently(
                    self._tallied(each.run(self._rig, stage, with_control=self._with_controls))
                    for each in self._exercises
                )

    async def _try(self, trials: list[FaultTrial], stage: Target) -> None:
        await run_concurrently(self._tallied(trial.run(stage)) for trial in trials)

    async def _tallied(self, work: Awaitable[_T]) -> _T:
        result = await work
        self._over += 1
        self._on_progress(self._over, self._total)
        return result
