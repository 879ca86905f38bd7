"""A fault trial, which plays a whole scenario under a new workflow name with one fault on one of its calls.

After each counted call, the trial compares the ledger's states and the upstream's count of effects with what
the scenario expects. A control is the same trial with no proxy, and it must show the damage of the fault.
"""

import asyncio
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from onceward.drills.drill.agent import Agent, DrillContext, describe_answer, is_success
from onceward.drills.drill.errors import TrialError
from onceward.drills.drill.faults import NO_FAULT, Fault
from onceward.drills.drill.scenario import Scenario, ScenarioCall
from onceward.drills.drill.scenario_run import ScenarioRun, new_workflow_name
from onceward.drills.drill.targets import AgentTarget
from onceward.model.messages import Response, header
from onceward.model.states import Effect, State
from onceward.policy.expressions import ExpressionError

_ALLOWED_COUNTS = {Effect.NONE: (0,), Effect.DONE: (1,), Effect.UNKNOWN: (0, 1)}
"""For each thing that the ledger can say about an effect, the counts at the upstream that agree with it."""


@dataclass(frozen=True, slots=True)
class FaultCase:
    """Which fault strikes which call of which scenario. Each case is one row of the drill's report."""

    scenario_name: str
    scenario: Scenario
    step: str
    fault: Fault


@dataclass(frozen=True, slots=True)
class CallObservation:
    """What happened to one call, according to the ledger, the agent, the relay and the upstream."""

    states: tuple[State, ...]
    """The states that its operation went through. Empty if the proxy recorded no operation."""
    answer: str
    """The agent's last answer, from `describe_answer`."""
    distinct_results: int
    """How many different successful responses the agent got."""
    deliveries: int
    """How many times the relay sent the call to the upstream."""
    effects: int


@dataclass(slots=True)
class Findings:
    """What one run of a fault trial found. The run passed if it has no problems."""

    workflow: str = field(default_factory=new_workflow_name)
    observed: CallObservation | None = None
    """What happened to the call that the fault struck, or None if the trial stopped before it was counted."""
    problems: list[str] = field(default_factory=list)
    duration_s: float = 0


class FaultTrial:
    """One run of a `FaultCase`. `run` fills in `findings`."""

    def __init__(
        self, context: DrillContext, case: FaultCase, seed: int, *, is_control: bool = False
    ) -> None:
        self.case = case
        self.findings = Findings()
        self._context = context
        self._is_control = is_control
        self._random = Random(f"{seed} {case.scenario_name} {case.step} {case.fault.name}")
        self._scenario_run = ScenarioRun(context, case.scenario, self.findings.workflow)

    async def run(self, target: AgentTarget) -> None:
        began_at = time.monotonic()
        for step, call in self.case.scenario.calls.items():
            try:
                if not await self._call_and_check(target, step, call):
                    break
            except (TrialError, ExpressionError) as error:
                self.findings.problems.append(f"{step}: {error}")
                break
        target.allow_kill(self.findings.workflow)
        self.findings.duration_s = time.monotonic() - began_at

    async def _call_and_check(self, target: AgentTarget, step: str, call: ScenarioCall) -> bool:
        """Make one call and record its problems. Returns whether the trial goes on to the next call."""
        run = self._scenario_run
        fault = self.case.fault if step == self.case.step else NO_FAULT
        if call.effect and (before := await run.count(call, call.effect)):
            raise TrialError(
                f"`count` gave {before} before the call was made; count only what this `workflow.id` did"
            )
        async with Agent(self._context, target, run.plan_call(step, call), self._random) as agent:
            await fault.strike(agent)
            answer = await agent.finish()
        run.remember_answer(step, answer)
        if call.effect is None:
            if not is_success(answer):
                raise TrialError(f"the agent got {describe_answer(answer)}")
            return True

        await asyncio.sleep(call.effect.settle)
        observed = await _observe(agent, answer, await run.count(call, call.effect))
        if step == self.case.step:
            self.findings.observed = observed
        if self._is_control:
            problems = _problems_without_proxy(fault, observed)
        else:
            problems = _problems_with_proxy(fault, call, observed)
        self.findings.problems += [f"{step}: {problem}" for problem in problems]
        ended_unknown = observed.states[-1:] == (State.UNKNOWN,)
        return not self.findings.problems and not ended_unknown


def format_states(states: Sequence[State]) -> str:
    """Return the states as the report shows them, such as `in_flight > succeeded`."""
    return " > ".join(states)


async def _observe(agent: Agent, answer: Response | None, effects: int) -> CallObservation:
    op = await agent.find_operation()
    events = op["events"] if op else []
    states = tuple(State(event["state"]) for event in events if event["type"] == "changed")
    results = {
        each.body for each in agent.answers if header(each.headers, "onceward-state") == State.SUCCEEDED
    }
    return CallObservation(states, describe_answer(answer), len(results), agent.deliveries, effects)


def _problems_with_proxy(fault: Fault, call: ScenarioCall, observed: CallObservation) -> Iterator[str]:
    """Yield each way in which a call through the proxy broke a guarantee or differed from the scenario."""
    if observed.effects > 1:
        yield f"it took effect {observed.effects} times"
    if not observed.states:
        yield f"the proxy recorded no write, and answered {observed.answer}; is its route a read, or denied?"
        return
    last_state = observed.states[-1]
    expectation = call.under.get(fault)
    expected_states = expectation.states if expectation else call.states
    # Under a fault that the scenario says nothing about, only the last state has to match.
    if (expectation or fault is NO_FAULT) and observed.states != expected_states:
        yield f"its states were {format_states(observed.states)}, not {format_states(expected_states)}"
    elif last_state is not expected_states[-1]:
        yield f"it ended {last_state}, not {expected_states[-1]}"
    if observed.effects <= 1:
        if observed.effects not in _ALLOWED_COUNTS[last_state.effect]:
            yield f"the ledger says {last_state}, but the count of its effects is {observed.effects}"
        elif expectation and expectation.effects not in (None, observed.effects):
            yield f"the count of its effects is {observed.effects}, not {expectation.effects}"
    if observed.distinct_results > 1:
        yield f"the agent was told of {observed.distinct_results} different results"


def _problems_without_proxy(fault: Fault, observed: CallObservation) -> Iterator[str]:
    """Check a control. If it lacks the expected damage, the fault missed or the count cannot see it."""
    if observed.effects != fault.unprotected_effects:
        yield f"the count of its effects is {observed.effects}, not {fault.unprotected_effects}"
