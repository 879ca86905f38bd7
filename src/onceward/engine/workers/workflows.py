"""Moves workflows on: deadlines, plans, commits and compensation. What they send, the dispatcher delivers."""

import asyncio

from onceward.engine.calls import Caller, WriteResult
from onceward.engine.duties import Duty
from onceward.engine.runtime import Runtime
from onceward.engine.writes import PendingWrite
from onceward.model.records import Workflow
from onceward.model.refusals import Code, Refusal
from onceward.rules.workflows.planning import RunStep, StepOffered
from onceward.rules.workflows.progress import Progress

AT_ONCE = 64
POLL_S = 0.25

_ABOUT_ITS_OWN_OPERATION = (
    Code.APPROVAL_REQUIRED,
    Code.IN_PROGRESS,
    Code.OUTCOME_UNKNOWN,
    Code.RESULT_UNAVAILABLE,
    Code.CANCELLED,
    Code.UNDONE,
)


class WorkflowWorker:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.duty = Duty("move workflows on", self._conduct, POLL_S, first_pause_s=0, is_essential=True)
        self.duty.wake_on_commits(runtime.ledger, Workflow)
        self._offering: set[str] = set()

    async def _conduct(self) -> None:
        due = await self._runtime.ledger.store.due_workflows(AT_ONCE)
        if due:
            done, _ = await asyncio.wait([self._runtime.spawn(self._progress(workflow)) for workflow in due])
            if len(due) == AT_ONCE and not any(task.cancelled() or task.exception() for task in done):
                self.duty.wake()

    async def _progress(self, workflow: Workflow) -> None:
        runtime = self._runtime
        for step in await runtime.ledger.submit(Progress(runtime.policy, workflow)):
            if step.workflow_id not in self._offering:
                self._offering.add(step.workflow_id)
                runtime.spawn(self._offer(step))

    async def _offer(self, step: RunStep) -> None:
        """Make the step's call as a caller would, and note what came of it."""
        try:
            result = await self._call(step)
        finally:
            self._offering.discard(step.workflow_id)
        if result is not None:
            await self._runtime.ledger.submit(StepOffered(step, result))

    async def _call(self, step: RunStep) -> str | Refusal | None:
        """None for a refusal that will pass, after which the step is offered again."""
        try:
            answer = await PendingWrite(
                self._runtime, step.write, Caller(step.write.names, wait_s=0)
            ).answer()
        except Refusal as refusal:
            if refusal.operation and refusal.code in _ABOUT_ITS_OWN_OPERATION:
                return refusal.operation
            return None if refusal.should_retry or refusal.code is Code.WORKFLOW_PAUSED else refusal
        return answer.operation if isinstance(answer, WriteResult) else str(answer.operation["id"])
