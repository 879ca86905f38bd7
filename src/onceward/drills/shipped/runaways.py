"""Trials with agents that will not stop calling, each of which a gate in `policy.yaml` must hold back.

Each trial makes the same number of calls, and checks how many of them reach the mock payment API.
"""

from abc import abstractmethod
from collections import Counter
from random import Random
from typing import ClassVar

import orjson

from onceward.drills.drill.agent import Agent, DrillContext, PlannedCall, describe_answer
from onceward.drills.drill.scenario_run import new_workflow_name
from onceward.drills.drill.targets import AgentTarget, ProxyTarget, UnprotectedTarget
from onceward.drills.drill.tasks import run_concurrently
from onceward.drills.drill.workflow_trials import WorkflowTrial, WorkflowTrialResult
from onceward.drills.mock_payments.control_client import MockControl
from onceward.model.messages import Request

CALLS_PER_TRIAL = 200
CALL_TIMEOUT_S = 30


class Runaway(WorkflowTrial):
    """A trial whose agents ignore every refusal. Its workflow name is also its customer at the mock."""

    title = "Runaway agents"
    expected_arrivals: ClassVar[int]
    """How many calls the gate lets through to the mock."""
    expected_refusal: ClassVar[str]
    """The answer that most of the calls must get."""

    def __init__(self, mock: MockControl) -> None:
        self._mock = mock

    @abstractmethod
    def prepare_calls(self, customer: str) -> list[list[PlannedCall]]:
        """Set up the mock if need be, and return for each agent the calls that it makes in turn."""

    async def run_with_proxy(
        self, context: DrillContext, proxy: ProxyTarget, result: WorkflowTrialResult
    ) -> None:
        answers, arrived = await self._run_agents(context, proxy, result.workflow)
        [(commonest, _)] = Counter(answers).most_common(1)
        result.columns |= {"calls": len(answers), "the_agent_gets": commonest, "arrived": arrived}
        if arrived != self.expected_arrivals:
            result.problems.append(f"{arrived} calls reached the upstream, not {self.expected_arrivals}")
        if commonest != self.expected_refusal:
            result.problems.append(f"most calls got {commonest}, not {self.expected_refusal}")

    async def run_control(self, context: DrillContext, target: UnprotectedTarget) -> tuple[int, int]:
        _, arrived = await self._run_agents(context, target, new_workflow_name())
        return arrived, CALLS_PER_TRIAL

    async def _run_agents(
        self, context: DrillContext, target: AgentTarget, customer: str
    ) -> tuple[list[str], int]:
        """Run the agents at the same time. Returns every answer, and how many calls reached the mock."""

        async def run_agent(calls: list[PlannedCall]) -> list[str]:
            agents = [Agent(context, target, call, Random(0)) for call in calls]
            return [describe_answer(await agent.call(wait_s=CALL_TIMEOUT_S)) for agent in agents]

        answers_by_agent = await run_concurrently(map(run_agent, self.prepare_calls(customer)))
        answers = [answer for each in answers_by_agent for answer in each]
        return answers, self._mock.count_arrivals(customer)


class RetryStorm(Runaway):
    """Fifty agents each try four times against an upstream that drops every call."""

    name = "retry_storm"
    expected_arrivals = 5
    expected_refusal = "503 circuit_open"

    def prepare_calls(self, customer: str) -> list[list[PlannedCall]]:
        self._mock.inject("lost_request", customer=customer)
        return [
            [PlannedCall(f"{customer}-{number}", "charge", "dead", _charge(customer), CALL_TIMEOUT_S)] * 4
            for number in range(CALLS_PER_TRIAL // 4)
        ]


class ReadLoop(Runaway):
    """One agent makes the same search over and over."""

    name = "read_loop"
    expected_arrivals = 3
    expected_refusal = "403 loop_detected"

    def prepare_calls(self, customer: str) -> list[list[PlannedCall]]:
        search = Request("GET", "/v1/charges", f"customer={customer}", [], b"")
        return [[PlannedCall(customer, "search", "gated", search, CALL_TIMEOUT_S)] * CALLS_PER_TRIAL]


class SpendingLoop(Runaway):
    """One agent charges again and again, each time as a new step, so that no charge is a retry."""

    name = "spending_loop"
    expected_arrivals = 4
    expected_refusal = "403 budget_exceeded"

    def prepare_calls(self, customer: str) -> list[list[PlannedCall]]:
        steps = [f"try-{number}" for number in range(CALLS_PER_TRIAL)]
        return [[PlannedCall(customer, step, "gated", _charge(customer), CALL_TIMEOUT_S) for step in steps]]


RUNAWAYS = (RetryStorm, ReadLoop, SpendingLoop)


def _charge(customer: str) -> Request:
    body = orjson.dumps({"customer": customer, "amount": 1250})
    return Request("POST", "/v1/charges", "", [("content-type", "application/json")], body)
