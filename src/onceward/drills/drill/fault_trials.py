"""One trial: a whole scenario under a fresh workflow name, with one fault on one of its calls."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from onceward.drills.drill.agent import Agent, DrillContext, describe_answer, is_success
from onceward.drills.drill.errors import TrialError
from onceward.drills.drill.faults import NO_FAULT, Fault
from onceward.drills.drill.scenario import Scenario, ScenarioCall
from onceward.drills.drill.scenario_run import ScenarioRun
from onceward.drills.drill.targets import Target
from onceward.model.messages import Response, header
from onceward.model.states import Effect, State
from onceward.policy.expressions import ExpressionError


def new_workflow_name() -> str:
    """Never from the seed: an upstream still has the effects of earlier runs."""
    return f"drill-{secrets.token_hex(8)}"


@dataclass(frozen=True, slots=True)
class FaultCase:
    """A place in a drill's table."""

    scenario_name: str
    scenario: Scenario
    step: str
    fault: Fault


@dataclass(slots=True)
class Findings:
    workflow: str = field(default_factory=new_workflow_name)
    seen: "CallObservation | None" = None
    """Of the call that the fault struck."""
    problems: list[str] = field(default_factory=list)
    duration_s: float = 0


class FaultTrial:
    def __init__(self, rig: DrillContext, cell: FaultCase, seed: int, *, is_control: bool = False) -> None:
        self.cell = cell
        self.findings = Findings()
        self._rig = rig
        self._random = Random(f"{seed} {cell.scenario_name} {cell.step} {cell.fault.name}")
        self._judge: Callable[[Fault, ScenarioCall, CallObservation], Iterable[str]] = (
            problems_of_control if is_control else problems_under
        )
        self._script = ScenarioRun(rig, cell.scenario, self.findings.workflow)

    async def run(self, stage: Target) -> None:
        began_at = time.monotonic()
        for step, call in self.cell.scenario.calls.items():
            try:
                if not await self._make(stage, step, call):
                    break
            except (TrialError, ExpressionError) as error:
                self.findings.problems.append(f"{step}: {error}")
                break
        stage.leave(self.findings.workflow)
        self.findings.duration_s = time.monotonic() - began_at

    async def _make(self, stage: Target, step: str, call: ScenarioCall) -> bool:
        """Whether the agent would go on to its next call."""
        fault = self.cell.fault if step == self.cell.step else NO_FAULT
        if call.effect and (before := await self._script.count(call, call.effect)):
            raise TrialError(
                f"`count` gave {before} before the call was made; count only what this `workflow.id` did"
            )
        async with Agent(self._rig, stage, self._script.errand(step, call), self._random) as agent:
            await fault.strike(agent)
            answer = await agent.finish()
        self._script.remember(step, answer)
        if call.effect is None:
            if not is_success(answer):
                raise TrialError(f"the agent got {describe_answer(answer)}")
            return True

        await asyncio.sleep(call.effect.settle)
        seen = await _sighting(agent, answer, await self._script.count(call, call.effect))
        if step == self.cell.step:
            self.findings.seen = seen
        self.findings.problems += [f"{step}: {problem}" for problem in self._judge(fault, call, seen)]
        return not self.findings.problems and State.UNKNOWN not in seen.states[-1:]


async def _sighting(agent: Agent, answer: Response | None, effects: int) -> "CallObservation":
    op = await agent.operation()
    changes = [event for event in op["events"] if event["type"] == "changed"] if op else []
    results = {
        each.body for each in agent.answers if header(each.headers, "onceward-state") == State.SUCCEEDED
    }
    states = tuple(State(change["state"]) for change in changes)
    return CallObservation(states, describe_answer(answer), len(results), agent.deliveries, effects)


_EFFECTS_ALLOWED = {Effect.NONE: (0,), Effect.DONE: (1,), Effect.UNKNOWN: (0, 1)}


@dataclass(frozen=True, slots=True)
class CallObservation:
    states: tuple[State, ...]
    answer: str
    results: int
    """How many different successes the agent was told of."""
    deliveries: int
    effects: int


def problems_under(fault: Fault, call: ScenarioCall, seen: CallObservation) -> Iterator[str]:
    if seen.effects > 1:
        yield f"it took effect {seen.effects} times"
    if not seen.states:
        yield f"the proxy recorded no write, and answered {seen.answer}; is its route a read, or denied?"
        return
    continuation, last = call.under.get(fault), seen.states[-1]
    states = continuation.states if continuation else call.states
    if (continuation or fault is NO_FAULT) and seen.states != states:
        yield f"its states were {format_states(seen.states)}, not {format_states(states)}"
    elif last is not states[-1]:
        yield f"it ended {last}, not {states[-1]}"
    if seen.effects <= 1:
        if seen.effects not in _EFFECTS_ALLOWED[last.effect]:
            yield f"the ledger says {last}, but the count of its effects is {seen.effects}"
        elif continuation and continuation.effects not in (None, seen.effects):
            yield f"the count of its effects is {seen.effects}, not {continuation.effects}"
    if seen.results > 1:
        yield f"the agent was told of {seen.results} different results"


def problems_of_control(fault: Fault, call: ScenarioCall, seen: CallObservation) -> Iterator[str]:
    """A control that shows no damage means that the fault missed, or that the count is blind."""
    if seen.effects != fault.unprotected_effects:
        yield f"the count of its effects is {seen.effects}, not {fault.unprotected_effects}"


def format_states(states: Sequence[State]) -> str:
    return " > ".join(states)
