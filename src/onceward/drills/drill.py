"""A drill: every call of every scenario under every fault, all at once, and then its exercises.

A killed proxy's calls become unknown only after some seconds, so the trials that kill share one proxy and
one SIGKILL. The others share a second proxy, on a ledger of its own, which the kill cannot disturb.
"""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from onceward.drills.agent import Rig
from onceward.drills.audit import Audit
from onceward.drills.exercise import Exercise, Sheet
from onceward.drills.faults import FAULTS
from onceward.drills.policy_copy import copy_behind
from onceward.drills.relay import Relay
from onceward.drills.scenario import Scenario
from onceward.drills.stages import Stage, Unprotected, protected
from onceward.drills.tasks import side_by_side
from onceward.drills.trial import Cell, Findings, Trial
from onceward.policy.schema import Policy
from onceward.transports import egress_of
from onceward.upstream.sender import HttpSender

_T = TypeVar("_T")

OnProgress = Callable[[int, int], None]
"""Is told how many trials are over, and how many there are."""


@dataclass(frozen=True, slots=True)
class Result:
    cell: Cell
    protected: Findings
    control: Findings | None

    @property
    def problems(self) -> list[str]:
        of_control = self.control.problems if self.control else []
        return self.protected.problems + [f"unprotected, {problem}" for problem in of_control]


@dataclass(frozen=True, slots=True)
class Results:
    of_calls: list[Result]
    of_exercises: list[Sheet]

    @property
    def verdicts(self) -> list[bool]:
        """Whether each trial passed."""
        every: list[Result | Sheet] = [*self.of_calls, *self.of_exercises]
        return [not each.problems for each in every]


@dataclass(frozen=True, slots=True)
class Drill:
    policy: Policy
    scenarios: Mapping[str, Scenario]
    extras: Sequence[Exercise] = ()
    """Beside the audits that the scenarios ask for."""
    with_controls: bool = False
    """A control does real damage, so only the mock ever gets one."""

    def cells(self) -> list[Cell]:
        return [
            Cell(name, scenario, step, fault)
            for fault in FAULTS.values()
            for name, scenario in self.scenarios.items()
            for step, call in scenario.calls.items()
            if fault in call.tried_under
        ]

    def exercises(self) -> list[Exercise]:
        audits = [
            Audit(name, scenario, step)
            for name, scenario in self.scenarios.items()
            for step in scenario.aborted_after
        ]
        return [*audits, *self.extras]

    async def run(self, ledger_url: str | None, seed: int, on_progress: OnProgress) -> Results:
        """Raises DrillError or ProxyFailed. However it ends, it leaves no process or ledger behind."""
        sender = HttpSender(time.monotonic, egress_of(self.policy))
        rig = Rig(self.policy, Relay(self.policy, sender), sender)
        try:
            async with rig.relay.serving():
                return await _Run(self, rig, ledger_url, seed, on_progress).results()
        finally:
            await sender.close()


class _Run:
    def __init__(
        self, drill: Drill, rig: Rig, ledger_url: str | None, seed: int, on_progress: OnProgress
    ) -> None:
        self._rig = rig
        self._policy = copy_behind(rig.policy, rig.relay.url_of)
        self._ledger_url = ledger_url
        self._with_controls = drill.with_controls
        cells = drill.cells()
        self._trials = [Trial(rig, cell, seed) for cell in cells]
        self._controls = [Trial(rig, cell, seed, is_control=True) for cell in cells if drill.with_controls]
        self._exercises = drill.exercises()
        self._sheets: list[Sheet] = []
        self._over = 0
        self._total = len(self._trials) + len(self._controls) + len(self._exercises)
        self._on_progress = on_progress

    async def results(self) -> Results:
        self._on_progress(0, self._total)
        unprotected = self._try(self._controls, Unprotected(self._rig.relay))
        await side_by_side([self._with_a_kill(), self._with_no_kill(), unprotected])
        of_calls = [
            Result(trial.cell, trial.findings, control.findings if control else None)
            for trial, control in zip_longest(self._trials, self._controls)
        ]
        return Results(of_calls, self._sheets)

    async def _with_a_kill(self) -> None:
        if trials := [trial for trial in self._trials if trial.cell.fault.kills]:
            victims = [trial.findings.workflow for trial in trials]
            async with protected(self._policy, self._ledger_url, self._rig.sender, victims) as stage:
                await self._try(trials, stage)

    async def _with_no_kill(self) -> None:
        trials = [trial for trial in self._trials if not trial.cell.fault.kills]
        if trials or self._exercises:
            async with protected(self._policy, self._ledger_url, self._rig.sender, victims=()) as stage:
                await self._try(trials, stage)
                # Only now, since their load could upset the timing of a fault.
                self._sheets = await side_by_side(
                    self._tallied(each.run(self._rig, stage, with_control=self._with_controls))
                    for each in self._exercises
                )

    async def _try(self, trials: list[Trial], stage: Stage) -> None:
        await side_by_side(self._tallied(trial.run(stage)) for trial in trials)

    async def _tallied(self, work: Awaitable[_T]) -> _T:
        result = await work
        self._over += 1
        self._on_progress(self._over, self._total)
        return result
