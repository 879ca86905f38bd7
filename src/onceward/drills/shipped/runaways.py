"""Agents that will not stop. The figure that counts is how many of their calls reach the mock."""

from abc import abstractmethod
from collections import Counter
from random import Random
from typing import ClassVar

import orjson

from onceward.drills.drill.agent import Agent, DrillContext, PlannedCall, describe_answer
from onceward.drills.drill.fault_trials import new_workflow_name
from onceward.drills.drill.targets import ProxyTarget, Target, UnprotectedTarget
from onceward.drills.drill.tasks import run_concurrently
from onceward.drills.drill.workflow_trials import WorkflowTrial, WorkflowTrialResult
from onceward.drills.mock_payments.control_client import MockControl
from onceward.model.messages import Request

CALLS = 200
PATIENCE_S = 30


class Runaway(WorkflowTrial):
    title = "Runaway agents"
    allowed: ClassVar[int]
    """What its gate in `policy.yaml` lets through."""
    refusal: ClassVar[str]

    def __init__(self, mock: MockControl) -> None:
        self._mock = mock

    @abstractmethod
    def errands(self, customer: str) -> list[list[PlannedCall]]:
        """For each agent, the calls that it makes one after another, whatever it is told."""

    async def perform(self, rig: DrillContext, stage: ProxyTarget, sheet: WorkflowTrialResult) -> None:
        answers, arrived = await self._run_away(rig, stage, sheet.workflow)
        [(usual, _)] = Counter(answers).most_common(1)
        sheet.seen |= {"calls": len(answers), "the_agent_gets": usual, "arrived": arrived}
        if arrived != self.allowed:
            sheet.problems.append(f"{arrived} calls reached the upstream, not {self.allowed}")
        if usual != self.refusal:
            sheet.problems.append(f"most calls got {usual}, not {self.refusal}")

    async def perform_control(self, rig: DrillContext, stage: UnprotectedTarget) -> tuple[int, int]:
        _, arrived = await self._run_away(rig, stage, new_workflow_name())
        return arrived, CALLS

    async def _run_away(self, rig: DrillContext, stage: Target, customer: str) -> tuple[list[str], int]:
        async def persist(errands: list[PlannedCall]) -> list[str]:
            return [
                describe_answer(await Agent(rig, stage, each, Random(0)).call(PATIENCE_S)) for each in errands
            ]

        answers = await run_concurrently(map(persist, self.errands(customer)))
        return [answer for each in answers for answer in each], self._mock.count_arrivals(customer)


class RetryStorm(Runaway):
    """Fifty agents each try four times against an upstream that drops every call."""

    name, allowed, refusal = "retry_storm", 5, "503 circuit_open"

    def errands(self, customer: str) -> list[list[PlannedCall]]:
        self._mock.inject("lost_request", customer=customer)
        return [
            [PlannedCall(f"{customer}-{number}", "charge", "dead", _charge(customer), PATIENCE_S)] * 4
            for number in range(CALLS // 4)
        ]


class ReadLoop(Runaway):
    """One agent makes the same search over and over."""

    name, allowed, refusal = "read_loop", 3, "403 loop_detected"

    def errands(self, customer: str) -> list[list[PlannedCall]]:
        search = Request("GET", "/v1/charges", f"customer={customer}", [], b"")
        return [[PlannedCall(customer, "search", "gated", search, PATIENCE_S)] * CALLS]


class SpendingLoop(Runaway):
    """One agent charges again and again, each time as a new step, so that none is a retry."""

    name, allowed, refusal = "spending_loop", 4, "403 budget_exceeded"

    def errands(self, customer: str) -> list[list[PlannedCall]]:
        return [
            [PlannedCall(customer, f"try-{n}", "gated", _charge(customer), PATIENCE_S) for n in range(CALLS)]
        ]


RUNAWAYS = (RetryStorm, ReadLoop, SpendingLoop)


def _charge(customer: str) -> Request:
    body = orjson.dumps({"customer": customer, "amount": 1250})
    return Request("POST", "/v1/charges", "", [("content-type", "application/json")], body)
