"""Runs a drill: first all of its fault trials at once, and then its workflow trials.

A killed proxy's calls become unknown only after some seconds, so the trials that kill share one proxy and
one SIGKILL. The others share a second proxy, on a ledger of its own, which the kill cannot disturb.
"""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from onceward.drills.drill.agent import DrillContext
from onceward.drills.drill.errors import DrillError
from onceward.drills.drill.fault_trials import FaultCase, FaultTrial, Findings
from onceward.drills.drill.faults import FAULTS
from onceward.drills.drill.policy_copy import copy_behind_relay
from onceward.drills.drill.relay import Relay
from onceward.drills.drill.scenario import Scenario
from onceward.drills.drill.targets import AgentTarget, UnprotectedTarget, running_proxy
from onceward.drills.drill.tasks import run_concurrently, run_to_completion
from onceward.drills.drill.workflow_trials import UndoAudit, WorkflowTrial, WorkflowTrialResult
from onceward.policy.schema import Policy
from onceward.transports import egress_of, stop_commands, transports_for
from onceward.upstream.mcp.session import McpError
from onceward.upstream.mcp.transport import LIST_TOOLS_TIMEOUT_S
from onceward.upstream.sender import HttpSender
from onceward.upstream.stdio.transport import CommandTransport
from onceward.upstream.transport import Transport

_T = TypeVar("_T")

OnProgress = Callable[[int, int], None]
"""A callback that gets the number of finished trials and the total number."""


@dataclass(frozen=True, slots=True)
class Drill:
    """A policy and the trials to run on it."""

    policy: Policy
    scenarios: Mapping[str, Scenario]
    extra_trials: Sequence[WorkflowTrial] = ()
    """Workflow trials to run in addition to the audits that the scenarios ask for."""
    with_controls: bool = False
    """Whether each trial also runs with no proxy. That causes real duplicates, so it is only for the mock."""

    def fault_cases(self) -> list[FaultCase]:
        """Return a case for each call of each scenario, under each fault that applies to the call."""
        return [
            FaultCase(name, scenario, step, fault)
            for fault in FAULTS.values()
            for name, scenario in self.scenarios.items()
            for step, call in scenario.calls.items()
            if fault in call.faults_to_try
        ]

    def workflow_trials(self) -> list[WorkflowTrial]:
        audits = [
            UndoAudit(name, scenario, step)
            for name, scenario in self.scenarios.items()
            for step in scenario.audited_steps
        ]
        return [*audits, *self.extra_trials]

    def commands(self) -> list[str]:
        """Return the names of the upstreams that the scenarios call, and that are commands."""
        called = {call.upstream for scenario in self.scenarios.values() for call in scenario.calls.values()}
        return [name for name, each in self.policy.upstreams.items() if each.command and name in called]

    async def run(self, ledger_url: str | None, seed: int, on_progress: OnProgress) -> "DrillResults":
        """Run every trial, on scratch ledgers beside `ledger_url`. Raises DrillError or ProxyFailed.

        However the drill ends, cancellation included, it leaves no process or ledger behind.
        """
        sender = HttpSender(time.monotonic, egress_of(self.policy))
        transports = transports_for(self.policy, sender, time.monotonic)
        context = DrillContext(self.policy, Relay(self.policy, transports), sender, transports)
        try:
            await run_concurrently(_start_command(name, transports[name]) for name in self.commands())
            async with context.relay.serving():
                return await _DrillRun(self, context, ledger_url, seed, on_progress).run()
        finally:
            await run_to_completion(stop_commands(transports))
            await sender.close()


async def _start_command(name: str, transport: Transport) -> None:
    """Start a server before the trials, whose timing a slow start would upset. Raises DrillError."""
    assert isinstance(transport, CommandTransport)
    try:
        await transport.start(time.monotonic() + LIST_TOOLS_TIMEOUT_S)
    except McpError as error:
        raise DrillError(f"The MCP server of the upstream {name} is not running: {error}.") from None


@dataclass(frozen=True, slots=True)
class FaultTrialResult:
    """What one fault case found through the proxy, and what its control found, if it had one."""

    case: FaultCase
    protected: Findings
    control: Findings | None

    @property
    def problems(self) -> list[str]:
        control_problems = self.control.problems if self.control else []
        return self.protected.problems + [f"unprotected, {problem}" for problem in control_problems]


@dataclass(frozen=True, slots=True)
class DrillResults:
    """The result of every trial of a drill."""

    fault_trials: list[FaultTrialResult]
    workflow_trials: list[WorkflowTrialResult]
    commands: list[str]
    """The upstreams whose servers the drill started, and kept running throughout."""

    @property
    def passed(self) -> bool:
        """Whether every trial passed."""
        every: list[FaultTrialResult | WorkflowTrialResult] = [*self.fault_trials, *self.workflow_trials]
        return not any(each.problems for each in every)


class _DrillRun:
    """One run of a drill, which shares the trials out among the proxies and reports progress."""

    def __init__(
        self, drill: Drill, context: DrillContext, ledger_url: str | None, seed: int, on_progress: OnProgress
    ) -> None:
        self._context = context
        self._policy = copy_behind_relay(context.policy, context.relay.url_of)
        self._ledger_url = ledger_url
        self._with_controls = drill.with_controls
        self._commands = drill.commands()
        cases = drill.fault_cases()
        self._fault_trials = [FaultTrial(context, case, seed) for case in cases]
        self._controls = [
            FaultTrial(context, case, seed, is_control=True) for case in cases if drill.with_controls
        ]
        self._workflow_trials = drill.workflow_trials()
        self._workflow_results: list[WorkflowTrialResult] = []
        self._finished = 0
        self._total = len(self._fault_trials) + len(self._controls) + len(self._workflow_trials)
        self._on_progress = on_progress

    async def run(self) -> DrillResults:
        self._on_progress(0, self._total)
        controls = self._run_fault_trials(self._controls, UnprotectedTarget(self._context.relay))
        await run_concurrently([self._run_trials_that_kill(), self._run_other_trials(), controls])
        fault_results = [
            FaultTrialResult(trial.case, trial.findings, control.findings if control else None)
            for trial, control in zip_longest(self._fault_trials, self._controls)
        ]
        return DrillResults(fault_results, self._workflow_results, self._commands)

    async def _run_trials_that_kill(self) -> None:
        if trials := [trial for trial in self._fault_trials if trial.case.fault.kills]:
            workflows = [trial.findings.workflow for trial in trials]
            async with running_proxy(
                self._policy, self._ledger_url, self._context.sender, workflows
            ) as proxy:
                await self._run_fault_trials(trials, proxy)

    async def _run_other_trials(self) -> None:
        trials = [trial for trial in self._fault_trials if not trial.case.fault.kills]
        if trials or self._workflow_trials:
            async with running_proxy(self._policy, self._ledger_url, self._context.sender) as proxy:
                await self._run_fault_trials(trials, proxy)
                # The workflow trials come afterwards, because their load could upset the timing of a fault.
                self._workflow_results = await run_concurrently(
                    self._with_progress(trial.run(self._context, proxy, with_control=self._with_controls))
                    for trial in self._workflow_trials
                )

    async def _run_fault_trials(self, trials: list[FaultTrial], target: AgentTarget) -> None:
        await run_concurrently(self._with_progress(trial.run(target)) for trial in trials)

    async def _with_progress(self, trial: Awaitable[_T]) -> _T:
        result = await trial
        self._finished += 1
        self._on_progress(self._finished, self._total)
        return result
